"""What one column holds: numbers, dates or words."""

import re
from collections import Counter
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np
lazy import pandas as pd

from knn_edu._support.language import _
from knn_edu.tables import cells as cell
from knn_edu.tables.grid import Grid
from knn_edu.tables.options import Options, Question


class Column:
    """Each different value is examined once: row i holds values[codes[i]]."""

    decimal: str | None = None
    exact = join = False  # whether those options name this column

    def __init__(self, name: str, title: str, cells: np.ndarray, lines: np.ndarray, gaps: set[str]):
        self.name, self.title, self.cells, self.lines, self.gaps = name, title, cells, lines, gaps
        self.is_plain = cells.dtype != object  # already read as numbers

    @cached_property
    def codes(self) -> np.ndarray:
        return pd.factorize(self.cells, use_na_sentinel=False)[0]

    @cached_property
    def values(self) -> list[str]:
        values = pd.unique(self.cells).tolist()
        if self.is_plain:
            return [str(value).removesuffix(".0").removesuffix("nan") for value in values]
        return values

    @cached_property
    def counts(self) -> dict[str, int]:
        """How many rows hold each value that does not look like a gap."""
        pairs = zip(self.values, np.bincount(self.codes).tolist(), strict=True)
        gaps = cell.GAPS | self.gaps
        return {text: count for text, count in pairs if text.lower() not in gaps}

    @cached_property
    def _quantities(self) -> tuple[dict[str, str], str]:
        """The digits of each value that is a number, and the unit that most of them carry."""
        if all(map(cell.SIMPLE.fullmatch, self.counts)):
            return {text: text for text in self.counts}, ""
        parts = {text: cell.split_unit(text) for text in self.counts}
        parts = {text: part for text, part in parts.items() if cell.spells_number(part[0])}
        units = Counter(unit for _digits, unit in parts.values())
        unit, count = units.most_common(1)[0] if units else ("", 0)
        unit = unit if count > 2 or count == len(self.counts) else ""  # 1st, 2nd, 3rd have none
        return {text: digits for text, (digits, own) in parts.items() if own == unit}, unit

    @property
    def unit(self) -> str:
        return "" if self.is_plain else self._quantities[1]

    @cached_property
    def kind(self) -> str:
        """One of "empty", "date", "words" and "number". A few typing errors do not change it."""
        if self.is_plain:
            return "number"
        if not self.counts:
            return "empty"
        numbers, rows = self._quantities[0], sum(self.counts.values())
        odd = {text: count for text, count in self.counts.items() if text not in numbers}
        if sum(count for text, count in odd.items() if cell.DATE.fullmatch(text)) > rows / 2:
            return "date"
        mostly_words = len(odd) > len(numbers) and sum(odd.values()) > rows / 2
        mixed_codes = len(odd) > 20 and sum(odd.values()) > rows / 10  # such as ticket numbers
        padded = sum(self.counts[text] for text in filter(cell.CODE.fullmatch, numbers))
        habit = padded > rows / 10 or len(set(map(len, numbers))) == 1  # and not one stray 07
        codes = padded and habit and all(map(str.isdecimal, numbers))
        return "words" if mostly_words or mixed_codes or codes else "number"

    @cached_property
    def decimal_marks(self) -> Counter[str]:
        """Of the first different values, how many prove each decimal mark to be in use."""
        digits = () if self.is_plain else self._quantities[0].values()
        return Counter(filter(None, map(cell.decimal_mark, islice(digits, 1000))))

    @cached_property
    def _readings(self) -> np.ndarray:
        digits, mark = self._quantities[0], self.decimal or "."
        return np.array([cell.to_number(digits.get(text, ""), mark) for text in self.values], float)

    @cached_property
    def numbers(self) -> np.ndarray:
        """The column as numbers, with NaN for gaps and for whatever is no number."""
        numbers = self.cells if self.is_plain else self._readings[self.codes]
        for gap in self.gaps:  # -999 also stands for -999.0
            if (code := cell.to_number(gap, ".")) is not None and code in numbers:
                numbers = np.where(numbers == code, np.nan, numbers)
        return numbers

    @cached_property
    def levels(self) -> np.ndarray:
        """The different numbers, in rising order."""
        return np.unique(self.numbers[np.isfinite(self.numbers)].astype(float))

    @property
    def is_whole(self) -> bool:
        return self.kind == "number" and bool(len(self.levels) and np.all(self.levels % 1 == 0))

    def checked_numbers(self) -> np.ndarray:
        """The numbers, once it is sure that every cell is a number or a gap."""
        for text, number in () if self.is_plain else zip(self.values, self._readings, strict=True):
            if text in self.counts and not np.isfinite(number):
                answers: list[tuple[str, Any]] = [("gaps", [text])]
                if self.counts[text] == 1:  # perhaps a row of units, or a note
                    answers.append(("skip", [self.line_of(text)]))
                answers += [("categorical", [self.name]), ("ignore", [self.name])]
                doubt = _("{place} is not a number like the rest of its column. Is it a typo?")
                raise Question(doubt.format(place=self.place(text)), *answers)
            if not self.decimal and cell.EITHER_WAY.fullmatch(self._quantities[0].get(text, "")):
                doubt = _("{place} could have a decimal mark or a thousands separator.")
                doubt = doubt.format(place=self.place(text))
                raise Question(doubt, ("decimal", "."), ("decimal", ","))
        return self.numbers

    def line_of(self, text: str) -> int:
        return int(self.lines[np.argmax(self.codes == self.values.index(text))])

    def place(self, text: str) -> str:
        place = _("Line {line}, column {name!r}: {text!r}")
        return place.format(line=self.line_of(text), name=self.name, text=text[:40])


def read_columns(
    grid: Grid, rows: slice | np.ndarray, options: Options, decimal: str | None
) -> list[Column]:
    """These rows' columns, each with the decimal mark that it, or else the file, proves."""
    gaps, lines = {str(gap).lower() for gap in options.gaps}, grid.lines[rows]
    parts = zip(grid.names, grid.titles, grid.cells, strict=True)
    columns = [Column(name, title, cells[rows], lines, gaps) for name, title, cells in parts]
    written = [column for column in columns if column.kind == "number" and not column.is_plain]
    marks = {mark for column in written for mark in column.decimal_marks}
    if marks:
        decimal = marks.pop() if len(marks) == 1 else None
    elif not any("," in text for column in written for text in column.values):
        decimal = grid.decimal or decimal
    for column in columns:
        own = max(column.decimal_marks, key=column.decimal_marks.__getitem__, default=None)
        column.decimal = options.decimal or own or decimal
        column.exact, column.join = column.name in options.exact, column.name in options.join
    return columns


def find_column(columns: list[Column], wanted: object) -> Column:
    """The column with this name or, failing that, at this position: 0 is first and -1 last."""
    name = " ".join(str(wanted).split())
    for spelling in (str, str.casefold):
        matches = [column for column in columns if spelling(column.name) == spelling(name)]
        if len(matches) == 1 and isinstance(wanted, str):
            return matches[0]
    if re.fullmatch(r"-?\d+", name) and -len(columns) <= int(name) < len(columns):
        return columns[int(name)]
    message = _("It has no column {wanted!r}. Choose from {names}.")
    raise ValueError(message.format(wanted=wanted, names=listed(columns)))


def listed(columns: list[Column]) -> str:
    names = [repr(column.name) for column in columns]
    return ", ".join(names if len(names) <= 16 else [*names[:12], "...", *names[-3:]])
