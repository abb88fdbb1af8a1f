"""A quick way through a large text file. It gives up at anything unusual, for `grid` to look at."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

from knn_edu.tables.blocks import GAP, Block, by_digits, by_pandas
from knn_edu.tables.cells import CODE, GAPS, decimal_mark, to_number
from knn_edu.tables.files import Row
from knn_edu.tables.text import TextFile

SMALL_BLOCK = 3 * 10**5  # characters: so few stay in the processor's cache
LARGE_BLOCK = 8 * 10**6  # for pandas, which pays for each column of each block


def quick_columns(
    file: TextFile, head: list[Row]
) -> tuple[list[np.ndarray], np.ndarray, set[str]] | None:
    """The columns, each row's line, and how gaps are spelled among numbers.

    Columns that open with plain numbers are read as numbers.
    """
    texts = {cell for _line, cells in head for cell in cells}
    plain = {text for text in texts if "," not in text and to_number(text, ".") is not None}
    plain -= {text for text in plain if CODE.fullmatch(text)}
    point = file.separator == "," or b"." not in file.raw or "." in map(decimal_mark, plain)
    gaps = {text for text in texts if text.lower() in GAPS}
    tops = [set(cells) - gaps for cells in zip(*(cells for _line, cells in head), strict=False)]
    is_word = np.array([not top or not top <= plain for top in tops])
    if not point or is_word.all():
        return None
    first, layout = head[0][0], (file.separator, is_word)
    digits = by_digits(next(file.blocks(SMALL_BLOCK, first)), *layout) is not None

    def parse(text: str) -> Block:
        return (digits and by_digits(text, *layout)) or by_pandas(text, *layout)

    numbers = np.empty((np.sum(~is_word), file.line_count + 1), np.int16)
    done, filled, words, spellings = 0, [], [], set()
    try:
        with ThreadPoolExecutor(2) as pool:
            parts = file.blocks(SMALL_BLOCK if digits else LARGE_BLOCK, first)
            for block in pool.map(parse, parts, buffersize=3):
                numbers = numbers.astype(np.result_type(numbers, block.numbers), copy=False)
                numbers[:, done : done + block.filled.sum()] = block.numbers
                done += block.filled.sum()
                filled.append(block.filled)
                words.append(block.words)
                spellings |= block.gaps
    except ValueError:
        return None
    kinds = map(_with_nan, numbers[:, :done]), map(np.hstack, zip(*words, strict=True))
    columns = [next(kinds[kind]) for kind in is_word.tolist()]
    return columns, first + np.flatnonzero(np.hstack(filled)), spellings


def _with_nan(column: np.ndarray) -> np.ndarray:
    gaps = column == GAP
    return np.where(gaps, np.float32("nan"), column) if gaps.any() else column
