"""Two ways to read many lines at once, when it is known which columns hold words."""

import csv
import re
from functools import cache, lru_cache
from io import BytesIO
from itertools import compress, islice
from typing import NamedTuple

import numpy as np
lazy import pandas as pd

from knn_edu.tables.cells import GAPS

GAP = -31_999  # stands in for NaN, so that a gap turns only its own column into floats
GAP_SPELLINGS = {"NaN", *(case(gap) for gap in GAPS for case in (str, str.upper, str.title))}


class Block(NamedTuple):
    filled: np.ndarray  # which lines are rows
    numbers: np.ndarray  # (columns, rows)
    words: list[np.ndarray]
    gaps: set[str]  # as they are spelled among the numbers


def by_pandas(text: str, separator: str, is_word: np.ndarray) -> Block:
    lines, codes = text.split("\n")[:-1], dict[str, int]()
    filled = [bool(line.lstrip(separator + " \t")) for line in lines]
    rows = list(compress(lines, filled))
    code = cache(lambda word: codes.setdefault(word.strip(), len(codes)))
    # pandas fills a short row with gaps, so each row gets a last cell that must stay last.
    cells = pd.read_csv(
        BytesIO(f"{separator}1\n".join([*rows, ""]).encode()), header=None, engine="c",
        sep=r"\s+" if separator == " " else separator, skipinitialspace=True, low_memory=False,
        na_values=GAP_SPELLINGS, keep_default_na=False,
        converters=dict.fromkeys(np.flatnonzero(is_word).tolist(), code),
    ).to_numpy().T  # fmt: skip
    if cells.shape != (len(is_word) + 1, len(rows)) or np.any(cells[-1] != 1):
        raise ValueError("the rows and the lines do not match")
    numbers = cells[:-1][~is_word]
    if cells.dtype.kind not in "if" or np.any((np.abs(numbers) >= 2**52) | (numbers == GAP)):
        raise ValueError("a cell is no number, or would not come back as it is")
    missing = np.isnan(numbers)
    gappy = islice(compress(rows, missing.any(axis=0)), 100)
    sample = csv.reader(gappy, delimiter=separator, skipinitialspace=True)
    gaps = {cell for row in sample for cell in compress(row, ~is_word)} & GAP_SPELLINGS
    numbers[missing] = GAP
    short = numbers.clip(GAP, -GAP).astype(np.int16)
    words = list(np.array(list(codes), object)[cells[:-1][is_word].astype(int)])
    return Block(np.array(filled), short if np.all(short == numbers) else numbers, words, gaps)


def by_digits(text: str, separator: str, is_word: np.ndarray) -> Block | None:
    """Pixels and counts have up to four digits, which NumPy adds up sooner than pandas parses."""
    raw, width = f"    \n{text}".encode(), len(is_word)  # every cell has five bytes before it
    codes = np.frombuffer(raw, np.uint8)
    is_last = codes[4:] == ord("\n")
    is_end = is_last | (codes[4:] == separator.encode()[0])
    ends = np.flatnonzero(is_end)  # cell i lies between ends[i] and ends[i + 1]
    if separator not in "\t;|," or not np.array_equal(ends[::width], np.flatnonzero(is_last)):
        return None

    def spelled(places: np.ndarray) -> list[str]:
        spans = zip((ends[places] + 5).tolist(), (ends[places + 1] + 4).tolist(), strict=True)
        return [_unquoted(raw[start:end]) for start, end in spans]

    digits = codes - ord("0")
    is_digit = digits < 10
    two = digits * is_digit
    two[1:] += 10 * two[:-1]  # what each digit and the one before it spell
    three = is_digit[2:] & is_digit[1:-1] & is_digit[:-2]  # whether that many stand in a row
    cells = (two[3:-1] + two[1:-3] * three[1:-1] * np.int16(100)).take(ends[1:])

    odd = ~(is_end | is_digit[4:]) | (three[2:] & three[:-2])  # no digit, or a fifth
    starts = (odd[1:] & ~odd[:-1]) | (is_end[1:] & is_end[:-1])  # of such bytes, or of no bytes
    others = np.searchsorted(ends, np.flatnonzero(starts), "right") - 1
    others = others[~is_word[others % width]]
    gaps, cells[others] = set(spelled(others[ends[others + 1] > ends[others] + 1])), GAP
    words = [spelled(np.arange(place, len(cells), width)) for place in np.flatnonzero(is_word)]
    numbers = cells.reshape(-1, width).T[~is_word]
    quoted, blank = any('"' in "".join(own) for own in words), np.any(numbers.max(axis=0) == GAP)
    if quoted or blank or not gaps <= GAP_SPELLINGS:
        return None
    return Block(np.ones(numbers.shape[1], bool), numbers, list(np.array(words, object)), gaps)


@lru_cache(1000)
def _unquoted(cell: bytes) -> str:
    return re.sub(r'^"(.*)"$', r"\1", cell.decode().strip()).strip()
