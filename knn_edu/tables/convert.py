"""From columns to X and y: numbers stay, categories are one-hot encoded, gaps become NaN."""

from collections import defaultdict
from typing import Any

import numpy as np

from knn_edu._support.language import N_, _
from knn_edu.tables.cells import GAPS
from knn_edu.tables.columns import Column, read_columns
from knn_edu.tables.files import MOST_CELLS, check_limit
from knn_edu.tables.grid import Grid
from knn_edu.tables.meaning import MISSING, Meaning, check_scale, gaps_among_numbers, label_gaps
from knn_edu.tables.options import Options, Question
from knn_edu.tables.roles import Roles, roles_in_test, training_roles
from knn_edu.tables.summaries import summary_rows
from knn_edu.tables.table import WIDE, Schema, Table, describe_label, note_of, some, stack
from knn_edu.tables.words import count_words

MOST_CATEGORIES = 200
MOST_CLASSES = 1_000


def to_table(grid: Grid, options: Options, like: Table | None) -> Table:
    """A training file fills a new schema. A test file is read by its training file's."""
    schema = like.schema if like else None
    decimal = schema.decimal if schema else None
    columns = read_columns(grid, slice(None), options, decimal)
    others = [*options.skip, *(f"{n} ({next(filter(None, cells))})" for n, cells in grid.skipped)]
    if summaries := summary_rows(columns, options.keep):
        others += [_("{line} (a summary)").format(line=line) for line in grid.lines[summaries]]
        columns = read_columns(grid, ~np.isin(grid.lines, grid.lines[summaries]), options, decimal)
    if like and schema:
        roles = roles_in_test(grid, columns, options, like, schema)
    else:
        roles = training_roles(grid, columns, options)
        schema = Schema(tuple(grid.names), any(grid.titles), columns[-1].decimal, roles.names)

    lines, gaps = columns[0].lines, gaps_among_numbers(columns, grid.gaps)
    y, rows, notes = None, np.ones(len(lines), bool), [_("Label: none")]
    if roles.label:
        y, rows, notes = _labels(roles.label, roles, schema, gaps)
    fields = _text(roles, rows, like) if roles.is_text else _features(roles, rows, schema, gaps)
    if like:
        _check_scales(roles, like)
    if group := roles.group:  # a row with no group is one on its own
        names = np.array(group.values, object)[group.codes]
        fields["groups"] = np.where(names == "", [f"#{line}" for line in lines], names)[rows]
        note = _("Groups, which no split divides: {name} ({count:,})")
        notes.append(note.format(name=group.name, count=len(set(fields["groups"]))))
    left_out = [f"{column.name} ({_(why)})" for column, why in roles.left_out.items()]
    unlabelled = tuple(lines[~rows].tolist())
    notes += note_of(_("Columns left out: {list}"), left_out, 14)
    notes += note_of(_("Rows left out for lack of a label: line {list}"), unlabelled, 14)
    notes += note_of(_("Lines that are not data: {list}"), others, 14)
    notes += note_of(_("Features: {list}"), list(roles.features), 14)
    header = _("header on line {line}") if grid.header_line else _("no header")
    form = [grid.form, header.format(line=grid.header_line)]
    form += [_("decimal comma")] if any(column.decimal == "," for column in columns) else []
    notes += [*fields.pop("notes"), _("Read as: {form}").format(form=", ".join(form))]
    return Table(
        y=y, label=roles.label.name if roles.label else None, regression=roles.regression,
        lines=lines[rows], unlabelled_lines=unlabelled, notes=notes, schema=schema, **fields,
    )  # fmt: skip


def _labels(label: Column, roles: Roles, schema: Schema, proven: set[str]) -> tuple[Any, ...]:
    """y, which rows have a label, and the account. Classes are whole numbers or else text."""
    if not roles.regression and len(label.counts) > MOST_CLASSES:
        doubt = _("The label {name!r} has {count:,} classes, and the limit is {most:,}.")
        doubt = doubt.format(name=label.name, count=len(label.counts), most=MOST_CLASSES)
        raise Question(doubt, *[("regression", True)] * (label.kind == "number"))
    numeric = roles.regression or (label.is_whole and not label.unit)
    if schema.label is None:
        schema.label = Meaning.of(label, numeric, set() if numeric else label_gaps(label, proven))
    if numeric and not schema.label.categories:
        y, notes = schema.label.numbers(label)
        rows, kind = ~np.isnan(y), float if roles.regression else np.int64
    else:
        check_limit(max(map(len, label.values)), 200, N_("characters in one label"))
        y, notes = schema.label.words(label, GAPS)
        rows, kind = y != MISSING, str  # type: ignore[assignment]
    y = y[rows].astype(kind)
    return y, rows, describe_label(label.name, roles.how, y, roles.regression) + notes


def _text(roles: Roles, rows: np.ndarray, like: Table | None) -> dict[str, Any]:
    parts = zip(*(column.cells[rows] for column in roles.features.values()), strict=True)
    texts = np.array([" ".join(map(str, cells)) for cells in parts], object)
    X, words = count_words(texts, like.feature_names if like else None)
    note = _("Read as text: a column for each of {count:,} words").format(count=len(words))
    return {"X": X, "feature_names": words, "texts": texts, "notes": [note]}


def _features(roles: Roles, rows: np.ndarray, schema: Schema, proven: set[str]) -> dict[str, Any]:
    parts, names, sources, one_hot, notes = [], list[str](), list[int](), list[int](), []
    gaps, complete = defaultdict(list), rows.all()
    for place, (name, column) in enumerate(roles.features.items()):
        if name not in schema.features:
            schema.features[name] = Meaning.of(column, column not in roles.categorical, proven)
        meaning = schema.features[name]
        if categories := meaning.categories:
            _check_categories(name, len(categories), (len(names) + len(categories)) * len(rows))
            words, remarks = meaning.words(column, proven)
            _check_shared(column, set(words) - {MISSING}, categories)
            part, missing = [words == category for category in categories], words == MISSING
            one_hot += range(len(names), len(names) + len(categories))
            names += [f"{name}={category}" for category in categories]
            notes += note_of(_("Categories of {name}: {list}"), categories, name=name)
        else:
            numbers, remarks = meaning.numbers(column, pixels=len(roles.features) >= WIDE)
            part, missing = [numbers], np.isnan(numbers)
            names.append(name)
        parts += part if complete else [values[rows] for values in part]
        sources, notes = sources + [place] * len(part), notes + remarks
        if missing.any():
            gaps[some(column.lines[missing], 6)].append(name)
    note = _("Gaps in {name}: line {lines}")
    notes += [note.format(name=some(where), lines=lines) for lines, where in gaps.items()][:12]
    if len(gaps) > 12:
        count = sum(map(len, gaps.values()))
        notes.append(_("Columns with gaps, in all: {count:,}").format(count=count))
    layout = {"feature_names": tuple(names), "one_hot": tuple(one_hot), "sources": tuple(sources)}
    return {"X": stack(parts), "notes": notes, **layout}


def _check_scales(roles: Roles, like: Table) -> None:
    for place, name in enumerate(() if roles.is_text else like.feature_names):
        if name in roles.features and place not in like.one_hot:
            check_scale(roles.features[name], like.X[:, place])
    if roles.label and like.regression and like.y is not None:
        check_scale(roles.label, like.y)


def _check_shared(column: Column, words: set[str], categories: list[str]) -> None:
    """Y and N in a test file would never match yes and no in the training file."""
    if len(words) > 1 and words.isdisjoint(categories) and not column.exact:
        doubt = _(
            "Column {name!r} has {own}, but {learned} in the training file. Write them alike."
        )
        doubt = doubt.format(name=column.name, own=some(sorted(words)), learned=some(categories))
        raise Question(doubt, ("ignore", [column.name]), ("exact", [column.name]))


def _check_categories(name: str, count: int, cells: int) -> None:
    if count > MOST_CATEGORIES:
        doubt = _("Column {name!r} has {count:,} categories, and the limit is {most}.")
        doubt = doubt.format(name=name, count=count, most=MOST_CATEGORIES)
        raise Question(doubt, ("ignore", [name]), ("group", name), ("text", [name]))
    check_limit(cells, MOST_CELLS, N_("cells once categories are encoded"))
