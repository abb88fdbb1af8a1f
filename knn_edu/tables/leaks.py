"""Columns that say nothing of how alike two rows are, or that give the label away."""

import re
from collections import Counter
from typing import Any

import numpy as np

from knn_edu._support.language import N_, _
from knn_edu.tables.columns import Column
from knn_edu.tables.options import Question
from knn_edu.tables.table import some

# A name never decides alone. It settles what cells that all differ cannot: ages or row numbers?
KEY_NAME = re.compile(
    r"(?i:(.*[ _.-])?(id|no\.?|nr\.?|number|#)|id[ _.-].*|unnamed: 0|index|idx|row(.?names?)?)"
    r"|.*[a-z]I[dD]|.*(编号|序号|学号|工号)"
)
COUNTER_NAME = re.compile(r"(?i)n|num|obs|sample|case|item|record|serial|样本")
DAY = re.compile(r"(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])(\d{4}|\d{6})?")


def reason_to_leave_out(column: Column, is_first: bool, has_header: bool) -> str:
    """Why this column is plainly no feature, or "" if it may be one."""
    if column.kind == "empty":
        return N_("empty")
    if column.kind == "date":
        return N_("dates or times")
    if column.kind == "words":
        if len(set(column.values) - {""}) == 1:
            return N_("one value only")
        different, rows = len(column.counts), sum(column.counts.values())
        seldom_repeats = different > max(5, rows / 2) or different == rows > 3
        return N_("names or free text") if seldom_repeats else ""
    if column.numbers[0] > 1e7 and all(map(DAY.fullmatch, column.counts)):
        return N_("dates or times")
    if not _all_differ(column):
        return ""
    counts = _is_dense(column) and column.levels[0] in (0, 1)
    named = KEY_NAME.fullmatch(column.title) or (counts and COUNTER_NAME.fullmatch(column.title))
    unnamed = is_first and not column.title
    if named or (unnamed and (has_header or counts or np.median(column.levels) >= 10**5)):
        return N_("a row number") if counts else N_("an identifier")
    return ""


def check_leak(column: Column, label: Column, regression: bool, alone: bool) -> None:
    """Ask about a column that may give the label away. `alone`: it is the only feature."""
    answers: list[tuple[str, Any]] = [("ignore", [column.name])]
    if (not alone or column.is_whole) and _may_be_serial(column, label, regression):
        doubt = _("Column {name!r} could be a measurement, or a serial number or a date.")
    elif _names_groups(column, label):
        doubt = _("Column {name!r} seems to name groups of rows, such as one person's visits.")
        answers.insert(0, ("group", column.name))
    elif not alone and _repeats_label(column, label, regression):
        doubt = _("Column {name!r} gives {label!r} away. It may be the label in another form.")
    else:
        return
    keep = "numeric" if column.kind == "number" else "categorical"
    doubt = doubt.format(name=column.name, label=label.name)
    raise Question(doubt, *answers, (keep, [column.name]))


def check_one_hot_label(columns: list[Column], label: Column) -> None:
    """Ask about yes-or-no columns that the class decides, if together they tell the class."""
    if not 3 <= len(label.counts) <= len(label.cells) - 8:
        return
    is_class = np.array([text in label.counts for text in label.values])
    examples = np.unique(label.codes, return_index=True)[1]  # a row for each value of the label
    unlabelled, like_example = ~is_class[label.codes], examples[label.codes]
    copies = {
        column: marks
        for column in columns
        if len(set(marks := column.cells[examples[is_class]].tolist())) == 2
        and np.all((column.cells == column.cells[like_example]) | unlabelled)
    }
    if len(set(zip(*copies.values(), strict=True))) == len(label.counts):
        names = [column.name for column in copies]
        doubt = _("Columns {names} give {label!r} away. They may be the label, one-hot encoded.")
        doubt = doubt.format(names=some(map(repr, names)), label=label.name)
        keep = "numeric" if all(column.kind == "number" for column in copies) else "categorical"
        raise Question(doubt, ("ignore", names), (keep, names))


def _may_be_serial(column: Column, label: Column, regression: bool) -> bool:
    """Numbers that count, or that follow the label as the numbers of a sorted list would."""
    if column.kind != "number" or len(column.cells) < 6:
        return False
    if _all_differ(column) and _is_dense(column):
        return True
    long = column.numbers[0] > 10**4 and np.ptp(column.levels) < column.levels[0] / 10
    if not (long or _seldom_repeats(column)):
        return False
    steps = np.diff(column.numbers[np.isfinite(column.numbers)])
    in_order = (np.all(steps >= 0) or np.all(steps <= 0)) and len(column.levels) > 5
    many = len(column.levels) >= max(20, 0.9 * len(column.cells)) and not regression
    if (in_order and (long or many)) or (long and _all_differ(column)):
        return _follows(label, column, regression)
    if not (many and column.is_whole):
        return False
    changes = np.count_nonzero(np.diff(label.codes[np.argsort(column.numbers)]))
    return bool(changes < len(label.values))  # the list was shuffled afterwards


def _seldom_repeats(column: Column) -> bool:
    """A look at the first rows, which spares a wide table's columns the slower tests."""
    return len(set(column.numbers[:30].tolist())) >= len(column.cells[:30]) / 2


def _all_differ(column: Column) -> bool:
    """Whole numbers, hardly any of which comes twice."""
    if column.kind != "number" or not _seldom_repeats(column):
        return False
    return column.is_whole and len(column.levels) >= 0.9 * len(column.cells)


def _is_dense(column: Column) -> bool:
    """Each number once, with few left unused: a count, perhaps shuffled or with rows deleted."""
    rows = np.isfinite(column.numbers).sum()
    return len(column.levels) == rows and np.ptp(column.levels) < rows * (1.5 if rows > 19 else 1)


def _follows(label: Column, column: Column, regression: bool) -> bool:
    """Whether, in the order of this column, a label is more like the next than chance explains."""
    order = np.argsort(column.numbers, kind="stable")
    if regression:
        ranks = np.argsort(np.argsort(label.numbers, kind="stable"))[order]
        change, by_chance = np.abs(np.diff(ranks)).mean(), len(order) / 3
    else:
        change = np.mean(np.diff(label.codes[order]) != 0)
        by_chance = 1 - np.sum((np.bincount(label.codes) / len(order)) ** 2)
    return bool(change < by_chance * max(0.7, 1 - 4 / len(order) ** 0.5))


def _decides(column: Column, label: Column, slips: int = 0) -> bool:
    """Whether equal values have equal labels, but for a few slips, too often for chance."""
    if column.kind == "number" and _seldom_repeats(column) and not column.is_whole:
        return False
    for step in (len(label.cells) // 50 + 1, 1):  # a sample rules out nearly every column
        cells = zip(column.cells[::step].tolist(), label.cells[::step].tolist(), strict=True)
        # NaN, a gap, is not equal to itself.
        pairs = Counter((a, b) for a, b in cells if a == a and b == b and "" not in (a, b))
        usual = dict(sorted(pairs, key=pairs.__getitem__))  # each value's commonest label
        if pairs.total() - sum(pairs[pair] for pair in usual.items()) > slips:
            return False
    return pairs.total() - len(usual) >= 8 and len(set(usual.values())) > 1


def _repeats_label(column: Column, label: Column, regression: bool) -> bool:
    """Its own values for each class or, for a quantity, the same in another unit or scale."""
    if regression and column.kind == "number":
        if not _seldom_repeats(column):
            return False
        both = np.isfinite(column.numbers + label.numbers)
        x, y = column.numbers[both], label.numbers[both]
        in_step = (np.all(np.diff(y[np.lexsort((y, sign * x))]) >= 0) for sign in (1, -1))
        return len(set(x)) > 9 and len(set(y)) > 9 and any(in_step)
    slips = min(3, min(label.counts.values(), default=0) // 20)
    if not _decides(column, label, slips):  # first, as it spares a wide table all the counting
        return False
    return column.kind == "words" or len(column.counts) == len(label.counts)


def _names_groups(column: Column, label: Column) -> bool:
    if KEY_NAME.fullmatch(column.title) and column.title.lower().endswith(("id", "号")):
        return True
    if not _decides(column, label) or len(column.values) < max(10, 3 * len(label.values)):
        return False
    in_runs = np.count_nonzero(np.diff(column.codes)) < len(column.values) <= len(column.cells) / 2
    return column.kind == "words" or (column.is_whole and bool(in_runs))
