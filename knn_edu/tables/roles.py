"""What each column of a training file is for, and which they are in a test file."""

from dataclasses import dataclass

from knn_edu._support.language import N_, _
from knn_edu.tables.columns import Column, find_column, listed
from knn_edu.tables.grid import Grid
from knn_edu.tables.labels import LABEL_NAMES, guess_label, is_quantity
from knn_edu.tables.leaks import check_leak, check_one_hot_label, reason_to_leave_out
from knn_edu.tables.options import Options, Question
from knn_edu.tables.table import Schema, Table

ASKED = N_("as you asked")


@dataclass
class Roles:
    features: dict[str, Column]  # by their names in the training file
    label: Column | None
    how: str  # how the label was found
    regression: bool
    group: Column | None
    left_out: dict[Column, str]
    is_text: bool
    categorical: set[Column]

    @property
    def names(self) -> dict[str, str]:
        roles = {}
        for name, column in self.features.items():
            kind = "categorical" if column in self.categorical else "numeric"
            roles[name] = "text" if self.is_text else kind
        others = [(self.label, "label"), (self.group, "group")]
        return roles | {column.name: role for column, role in others if column}


def training_roles(grid: Grid, columns: list[Column], options: Options) -> Roles:
    numeric, categorical, text, ignored = (
        [find_column(columns, name) for name in names]
        for names in (options.numeric, options.categorical, options.text, options.ignore)
    )
    label, group = (
        None if name is None or name is False else find_column(columns, name)
        for name in (options.label, options.group)
    )
    left_out = {column: ASKED for column in ignored if column is not label}
    settled = {label, group, *numeric, *categorical, *text, *ignored}
    for column in [column for column in columns if column not in settled]:
        reason = reason_to_leave_out(column, column is columns[0], bool(grid.header_line))
        if reason and column.title.casefold() not in LABEL_NAMES:
            left_out[column] = reason
    no_features = {*left_out, group, *text}
    usable = [column for column in columns if column not in no_features]
    how = ASKED
    if options.label is None and len(usable) > (not text):
        rest = [column for column in columns if column not in (*ignored, *text)]
        label, how = guess_label(usable, rest)
    regression = options.regression
    if regression is None:
        classes = label in categorical or (label is not None and label.name in grid.nominal)
        regression = label is not None and not classes and is_quantity(label)

    features = [column for column in usable if column is not label]
    if text:
        left_out |= dict.fromkeys(features, N_("text is searched alone"))
        features = text
    if not features or (options.label is None and len(usable) + bool(text) < 2):
        raise _too_few_columns(usable, left_out)
    if label is not None:
        unsettled = [column for column in features if column not in settled]
        for column in unsettled:
            check_leak(column, label, regression, alone=len(features) == 1)
        if not regression and len(unsettled) > 1:
            check_one_hot_label(unsettled, label)
    words = {c for c in features if c.kind != "number" or c.name in grid.nominal}
    by_name = {column.name: column for column in features}
    categories = words - {*numeric} | {*categorical}
    return Roles(by_name, label, how, regression, group, left_out, bool(text), categories)


def _too_few_columns(usable: list[Column], left_out: dict[Column, str]) -> Question:
    doubt = _("It needs a label and a feature, but has only [{names}].")
    doubt = doubt.format(names=listed(usable))
    answers: list[tuple[str, str | list[str]]] = []
    for column, why in left_out.items():
        doubt += " " + _("{name!r} is left out: {why}.").format(name=column.name, why=_(why))
        if column.kind != "empty":
            answers.append(("numeric" if column.kind == "number" else "text", [column.name]))
    if len(usable) + len(left_out) == 1:
        marks = [mark for mark in str([*usable, *left_out][0].cells[0]) if not mark.isalnum()]
        answers = [("separator", mark) for mark in dict.fromkeys(marks) if mark not in ".-"]
    return Question(doubt, *answers)


def roles_in_test(
    grid: Grid, columns: list[Column], options: Options, like: Table, schema: Schema
) -> Roles:
    """Columns are matched by name if both files have names, and otherwise by position."""
    if options.names or (schema.has_header and grid.header_line):
        found = {column.name.casefold(): column for column in columns}
        found |= {column.name: column for column in columns}
        by_name = {name: found.get(name) or found.get(name.casefold()) for name in schema.columns}
    else:
        by_name = dict(zip(_layout(columns, like, schema), columns, strict=True))
    features, others = {}, dict[str, Column | None]()
    for name, role in schema.roles.items():
        if role in ("label", "group"):
            others[role] = by_name.get(name)
        elif column := by_name.get(name):
            features[name] = column
        else:
            doubt = _("It lacks the training file's column {name!r}; it has {names}.")
            raise Question(doubt.format(name=name, names=listed(columns)), ("ignore", [name]))
    used, label = {*features.values(), *others.values()}, others.get("label")
    left_out = {column: N_("not used in training") for column in columns if column not in used}
    if options.label is False or (label and label.kind == "empty"):
        label = None
    how, group, is_text = N_("as in training"), others.get("group"), like.texts is not None
    return Roles(features, label, how, like.regression, group, left_out, is_text, set())


def _layout(columns: list[Column], like: Table, schema: Schema) -> tuple[str, ...]:
    """The training file's columns, with or without the label and those that were left out."""
    unused = {name for name in schema.columns if schema.roles.get(name) in (None, "group")}
    absent: list[set[str | None]] = [set(), {like.label}, {*unused}, {*unused, like.label}]
    layouts = dict.fromkeys(tuple(n for n in schema.columns if n not in gone) for gone in absent)
    fits = [names for names in layouts if len(names) == len(columns)]
    if not fits:
        message = _(
            "It has {count} columns, but the training file has {expected}. Give both the same "
            "columns; only the label may be missing."
        )
        raise ValueError(message.format(count=len(columns), expected=len(schema.columns)))

    def could_be(name: str, column: Column) -> bool:
        if name != like.label or like.y is None:
            return column.kind != "words" or schema.roles.get(name) != "numeric"
        if column.kind != "number":
            return like.y.dtype.kind == "U"
        return like.regression or set(column.levels) <= set(like.y.tolist())

    fits = [names for names in fits if all(map(could_be, names, columns, strict=True))] or fits
    if len(fits) > 1:
        doubt = _("It has no header, and its columns fit the training file's in two ways.")
        raise Question(doubt, *(("names", list(names)) for names in fits))
    return fits[0]
