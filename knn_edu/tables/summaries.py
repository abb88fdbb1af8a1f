"""Rows that are no examples: their numbers are the sums, means or the like of other rows."""

from collections.abc import Sequence

import numpy as np

from knn_edu._support.language import _
from knn_edu.tables.columns import Column
from knn_edu.tables.options import Question

LONGEST_BLOCK = 12  # of summaries at the end of a table
SURE = 0.001  # a match that rows of data reach less often than this is no accident


def summary_rows(columns: list[Column], keep: Sequence[int]) -> list[int]:
    """Their positions. A row must also look unlike the others; if it does not, we ask."""
    numeric = [column for column in columns if column.kind == "number"]
    lines, count, found = columns[0].lines, len(columns[0].lines), list[int]()
    if not numeric or count < 4:
        return []
    numeric.sort(key=lambda column: -len(set(column.numbers[:50].tolist())))  # to fail soonest
    new, old, blank = _looks(columns)
    unlike, ends = (new | blank) & ~old, {0, *range(count)[-LONGEST_BLOCK:]}
    odd = np.flatnonzero(new | blank)  # among these, subtotals stand out by their size
    largest = odd[np.argsort(-np.abs(numeric[0].numbers[odd]))[:50]]
    for row in sorted({*ends, *largest, *np.flatnonzero(blank)[:50]}):
        above = np.delete(np.arange(row), found) if row else np.arange(1, count)
        block = list(range(row, count)) if row and row in ends else [row]
        chance = _chance_of_match(numeric, block, above) if row in ends else np.inf
        if chance > 1:  # a subtotal could stand anywhere, so a match is that much likelier
            block, sections = [row], [above, above[above > max(found)]] if found else [above]
            chance = count * min(_chance_of_match(numeric, block, s) for s in sections)
        if set(lines[block]) & set(keep):
            continue
        last, odd_too = block[-1] == count - 1, unlike[block].all()
        glaring = last and chance <= 1 and (new & blank)[block].all()  # such as "Total,,57"
        if odd_too and (glaring or chance * unlike.mean() < SURE):
            found += block
            if last:
                break
        elif chance < (0.05 if odd_too and last else SURE) or (
            odd_too
            and row in ends
            and any(_is_total(float(c.numbers[row]), _sorted_numbers(c, above)) for c in numeric)
        ):
            doubt = _("Line {line} could be data, or a summary such as the sum or mean of others.")
            doubtful = lines[block].tolist()
            raise Question(doubt.format(line=lines[row]), ("skip", doubtful), ("keep", doubtful))
    return found


def _looks(columns: list[Column]) -> np.ndarray:
    """Which rows have a word that is seen once, a word that is seen often, and an empty cell."""
    new, old, blank = looks = np.zeros((3, len(columns[0].lines)), bool)
    for column in (column for column in columns if not column.is_plain):
        word = np.array([text in column.counts for text in column.values])[column.codes]
        word &= column.kind != "number" or np.isnan(column.numbers)
        often = np.bincount(column.codes)[column.codes] > 1
        new |= word & ~often
        old |= word & often & (column.kind != "number") & (len(column.counts) <= len(word) / 2)
        blank |= column.cells == ""
    return looks


def _chance_of_match(columns: list[Column], rows: list[int], others: np.ndarray) -> float:
    """How likely rows of data are to match statistics of the others so well; inf if they do not."""
    chance, matched = 1.0, np.zeros(len(rows), bool)
    for column in columns:
        values, rest = column.numbers[rows].astype(float), _sorted_numbers(column, others)
        matched |= np.isfinite(values)
        if len(rest) < 2:
            return np.inf
        total, n, variance = rest.sum(), len(rest), rest.var(ddof=1)
        usual = [total, total / n, n, variance, variance**0.5, (variance * (n - 1) / n) ** 0.5]
        usual += list(np.percentile(rest, [0, 50, 100] if len(rows) == 1 else [0, 25, 50, 75, 100]))
        for value in values:
            if np.isnan(rounding := _rounding(value)):
                continue
            if _is_total(value, rest):
                chance *= SURE / len(others)
            elif np.abs(np.subtract(usual, value)).min() > rounding:
                return np.inf
            elif value not in rest:
                chance *= min(1, 8 * rounding / max(np.ptp(rest), rounding))
            elif len(column.levels) > len(column.cells) / 2:  # where values seldom repeat
                chance *= min(1, 3 * np.mean(rest == value))
    return chance if matched.all() else np.inf


def _sorted_numbers(column: Column, rows: np.ndarray) -> np.ndarray:
    numbers = column.numbers[rows].astype(float, copy=False)
    return np.sort(numbers[np.isfinite(numbers)])


def _is_total(value: float, rest: np.ndarray) -> bool:
    """Far above all the others, and their sum, though each of them may have been rounded since."""
    if len(rest) < 2 or not value > 1.5 * rest[-1] > 0:
        return False
    return abs(value - rest.sum()) <= min(2 * len(rest) ** 0.5 * _rounding(value), value / 100)


def _rounding(value: float) -> float:
    decimals = len(np.format_float_positional(value, trim="-").partition(".")[2])
    return 0.5 * 10.0**-decimals + 1e-9 * abs(value)
