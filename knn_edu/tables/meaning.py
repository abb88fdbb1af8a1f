"""What a column's cells stand for. -999 may be a gap, and pear and Pear one word."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from knn_edu._support.language import _
from knn_edu.tables.cells import GAP_WORDS, GAPS, SURE_GAPS
from knn_edu.tables.columns import Column
from knn_edu.tables.options import Question
from knn_edu.tables.table import note_of, some

MISSING = "?"  # the category of the rows that have none


@dataclass
class Meaning:
    """Learned from a training file's column, and then applied to it and to a test file's."""

    unit: str
    spellings: dict[str, str]  # each word as written, and as meant; empty for numbers

    @classmethod
    def of(cls, column: Column, numeric: bool, gaps: set[str]) -> Meaning:
        return cls(column.unit, {} if numeric else _spellings(column, gaps))

    @property
    def categories(self) -> list[str]:
        return sorted(set(self.spellings.values()), key=lambda word: (word == MISSING, word))

    def numbers(self, column: Column, pixels: bool = False) -> tuple[np.ndarray, list[str]]:
        """Each row's number, and what the account must say."""
        numbers = column.checked_numbers()
        if not column.exact and column.unit != self.unit and column.kind != "empty":
            doubt = _(
                "Column {name!r} is in {unit}, but in {expected} in the training file. Write "
                "both alike, unless the numbers already mean the same."
            )
            own, expected = (unit or _("plain numbers") for unit in (column.unit, self.unit))
            doubt = doubt.format(name=column.name, unit=own, expected=expected)
            raise Question(doubt, ("exact", [column.name]))
        for end in () if column.exact else (np.fmin.reduce(numbers), np.fmax.reduce(numbers)):
            if not (pixels and 0 <= end <= 255):
                _check_gap_code(column, end)
        note = _("Numbers in {name}: read without their unit, {unit}")
        return numbers, [note.format(name=column.name, unit=column.unit)] if column.unit else []

    def words(self, column: Column, gaps: set[str]) -> tuple[np.ndarray, list[str]]:
        """Each row's word, spelled as in most training rows, and what the account must say."""
        meant, gaps, known = {}, SURE_GAPS | column.gaps | gaps, defaultdict(set)
        for text, word in self.spellings.items():
            known[_fold(text)].add(word)
        for text in column.values:
            twins = {MISSING} if text.lower() in gaps else known[_fold(text)]
            meant[text] = self.spellings.get(text, min(twins) if len(twins) == 1 else text)
        joined = [f"{text} = {word}" for text, word in meant.items() if word not in (text, MISSING)]
        unseen = sorted({*meant.values()} - {*self.categories, MISSING})
        name = column.name
        notes = note_of(_("Spellings joined in {name}: {list}"), joined, name=name)
        notes += note_of(_("Categories of {name} not seen in training: {list}"), unseen, name=name)
        return np.array(list(meant.values()), object)[column.codes], notes


def check_scale(column: Column, learned: np.ndarray) -> None:
    """Ask if a test file's numbers are of quite another size, as 0.1 is where training has 10."""
    samples = (np.abs(part[:: len(part) // 500 + 1]) for part in (column.numbers, learned))
    own, theirs = (sample[sample > 0].astype(float) for sample in samples)
    if column.exact or min(len(own), len(theirs)) < 8:
        return
    small, large = sorted([own, theirs], key=np.median)
    apart = np.quantile(small, 0.9) < np.quantile(large, 0.1)
    if apart and 8 * np.median(small) < np.median(large):
        doubt = _(
            "Column {name!r} is about {own:.3g}, but about {learned:.3g} in the training file. "
            "Write both in one unit, unless they already are."
        )
        doubt = doubt.format(name=column.name, own=np.median(own), learned=np.median(theirs))
        raise Question(doubt, ("exact", [column.name]))


def _check_gap_code(column: Column, end: float) -> None:
    """Ask if this lowest or highest value stands far from all the others."""
    text, rest = f"{end:.12g}", column.levels[column.levels != end]
    nines = re.fullmatch(r"-?99+(\.9+)?|-9", text)
    if len(rest) < 2:  # too few to compare it with, as in a short test file
        apart = bool(nines) and end <= -99
    else:
        distance = np.abs(rest - end).min() / np.ptp(rest)
        repeated = np.sum(column.numbers == end) > 1
        only_negative = end < 0 <= rest[0] and (nines or (end == -1 and repeated and rest[0] > 0))
        apart = bool(only_negative or (nines and distance > 2) or (repeated and distance > 10))
    if apart:
        line = column.lines[np.argmax(column.numbers == end)]
        doubt = _("Line {line}, column {name!r}: {text} could be a value, or a code for a gap.")
        doubt = doubt.format(line=line, name=column.name, text=text)
        raise Question(doubt, ("gaps", [text]), ("exact", [column.name]))


def gaps_among_numbers(columns: list[Column], also: set[str]) -> set[str]:
    """The words, such as NA, that this file is seen to use for a gap."""
    written = (column for column in columns if column.kind == "number" and not column.is_plain)
    return GAP_WORDS & set(map(str.lower, also.union(*(column.values for column in written))))


def label_gaps(label: Column, proven: set[str]) -> set[str]:
    """NA or - may be a class. It is a gap if rare and proven, a class if neither; else we ask."""
    for text, size in zip(label.values, np.bincount(label.codes), strict=True):
        if text.lower() in GAPS - SURE_GAPS - label.gaps and not label.exact:
            rare = size < min(label.counts.values(), default=0) / 2 or size == 1
            if rare != (text.lower() in proven):
                doubt = _("{place} could be a class, or a gap.").format(place=label.place(text))
                raise Question(doubt, ("gaps", [text]), ("exact", [label.name]))
    return proven


def _spellings(column: Column, gaps: set[str]) -> dict[str, str]:
    """pear, Pear and pear. are one word. Whether a and A are, or A and A+, is a question."""
    gaps = SURE_GAPS | column.gaps | (set() if column.exact else gaps)
    texts = [column.values[code] for code in np.argsort(-np.bincount(column.codes), kind="stable")]
    meant = {text: MISSING if text.lower() in gaps else text for text in texts}
    alike = defaultdict(list)
    for text in (text for text in texts if meant[text] != MISSING and not column.exact):
        alike[re.sub(r"(?<=\w)\W+$", "", _fold(text))].append(text)
    for stem, twins in alike.items():
        folded = set(map(_fold, twins))
        if len(folded) == len(twins) and stem not in folded:
            continue  # such as A+ and A-, with no A
        by_case = len(stem) < 3 and len({re.sub("[^A-Z]", "", text) for text in twins}) > 1
        if (by_case or len(folded) > 1) and not column.join:
            doubt = _("In column {name!r}, {texts} could be one value or several.")
            doubt = doubt.format(name=column.name, texts=some(map(repr, twins)))
            raise Question(doubt, ("exact", [column.name]), ("join", [column.name]))
        meant |= dict.fromkeys(twins, twins[0])
    return meant


def _fold(text: str) -> str:
    """A word without what people vary by accident: case, width, spacing and a final stop."""
    text = re.sub(r"(?<=\w)[.。]$", "", unicodedata.normalize("NFKC", text).casefold())
    return re.sub(r"(?<=[^\W\d])[\s_-]+(?=[^\W\d])|\s+", " ", text)
