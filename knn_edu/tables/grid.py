"""From rows of cells to columns of equal length. Every line left out is reported."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from statistics import mode

import numpy as np

from knn_edu._support.language import N_, _
from knn_edu.tables.cells import is_number
from knn_edu.tables.files import MOST_CELLS, MOST_COLUMNS, Row, check_limit
from knn_edu.tables.header import column_names, filled, find_start
from knn_edu.tables.options import Options, Question
from knn_edu.tables.quick import quick_columns
from knn_edu.tables.table import Schema
from knn_edu.tables.text import TextFile

HEAD_ROWS = 100  # the layout is decided from this many
QUICK_FROM_BYTES = 10**6
MOST_DIFFERENT_CELLS = 10 * 10**6


@dataclass
class Grid:
    """cells[j] is column j: its text or, in a large file, its numbers."""

    titles: list[str]  # as in the header, so empty if there was none
    cells: list[np.ndarray]
    lines: np.ndarray  # each row's line in the file
    header_line: int | None
    skipped: list[Row]
    gaps: set[str]  # as they were spelled in the columns that are now numbers
    form: str = ""
    decimal: str | None = None  # the mark that this form of file implies
    nominal: Sequence[str] = ()  # columns that the file declares as categories

    @property
    def names(self) -> list[str]:
        return column_names(self.titles)


def read_grid(source: TextFile | list[Row], options: Options, like: Schema | None) -> Grid:
    every_row, skip = source.rows() if isinstance(source, TextFile) else source, set(options.skip)
    rows = (row for row in every_row if any(row[1]) and row[0] not in skip)
    head = list(islice(rows, HEAD_ROWS + (options.header or 0)))
    if not head:
        raise ValueError(_("It is empty."))
    check_limit(max(len(cells) for _line, cells in head), MOST_COLUMNS, N_("columns"))
    start, has_header = _start(head, options, like)
    skipped, body = head[:start], head[start + has_header :]
    header_line, header = head[start] if has_header else (None, [])
    if not body:
        raise ValueError(_("It has no rows of data."))
    width = mode(len(cells) for _line, cells in body)
    titles = _titles(header, body, width) if header else [""] * width

    quick, gaps = None, set[str]()
    if isinstance(source, TextFile):
        check_limit(source.line_count * width, MOST_CELLS, N_("cells"))
        usual = not skip and width >= len(titles) and options.decimal != ","
        if usual and len(source.raw) >= QUICK_FROM_BYTES:
            quick = quick_columns(source, body)
    if quick and not any(map(_has_cells, quick[0][len(titles) :])):
        columns, lines, gaps = quick
    else:
        data, others = _data_rows(_gather(chain(body, rows)), len(titles), header, options.keep)
        columns = list(np.array([cells for _line, cells in data], dtype=object).T)
        lines, skipped = np.array([line for line, _cells in data]), sorted(skipped + others)
    used = [place for place, title in enumerate(titles) if title or _has_cells(columns[place])]
    # Margins go, except where a test file's columns are known only by their position.
    by_position = like is not None and not header and used[-1] < len(like.columns)
    span = slice(0 if by_position else used[0], used[-1] + 1)
    titles, columns = list(options.names) or titles[span], columns[span]
    if len(titles) != len(columns):
        message = _("It has {count} columns. Give as many names.")
        raise ValueError(message.format(count=len(columns)))
    return Grid(titles, columns, lines, header_line, skipped, gaps)


def _has_cells(column: np.ndarray) -> bool:
    return bool(np.any(column != "" if column.dtype == object else ~np.isnan(column)))


def _start(head: list[Row], options: Options, like: Schema | None) -> tuple[int, bool]:
    header, lines = options.header, [line for line, _cells in head]
    if header is None:
        return find_start(head, None if like is None else like.columns * like.has_header)
    if isinstance(header, bool):
        return 0, header
    if header not in lines:
        raise ValueError(_("Line {line} is empty, so it cannot be the header.").format(line=header))
    return lines.index(header), True


def _titles(titles: list[str], body: list[Row], width: int) -> list[str]:
    firsts = {cells[0] for _line, cells in body if cells[0].isdecimal() or not is_number(cells[0])}
    if len(titles) == width - 1 and len(firsts) == len(body) and any(row[-1] for _n, row in body):
        return ["", *titles]  # R writes no name above its row names
    while len(titles) > width and not titles[-1]:
        titles = titles[:-1]
    return titles


def _gather(rows: Iterable[Row]) -> list[Row]:
    """The rows, with each different text kept in memory only once."""
    kept = []
    texts: dict[str, str] = {}
    for line, cells in rows:
        kept.append((line, list(map(texts.setdefault, cells, cells, strict=True))))
        check_limit(len(texts), MOST_DIFFERENT_CELLS, N_("different cells"))
    return kept


def _data_rows(
    rows: list[Row], width: int, header: list[str], keep: Sequence[int]
) -> tuple[list[Row], list[Row]]:
    """The rows of data, and the others: comments, repeated headers and footnotes."""
    end, firsts = len(rows), Counter(next(filter(None, cells)) for _line, cells in rows)
    while end > 1 and _is_note(rows[end - 2], rows[end - 1], width, firsts, keep):
        end -= 1
    data, others = [], rows[end:]
    for line, cells in rows[:end]:
        comment = cells[0].startswith("#") and (len(cells) != width or filled(cells) == 1 < width)
        if (comment or cells == header) and line not in keep:
            others.append((line, cells))
        elif len(cells) < width or any(cells[width:]):
            doubt = _("Line {line} has {count} cells, but the table has {width} columns.")
            doubt += " " + _("The file may be truncated.") if line == rows[-1][0] else ""
            raise Question(doubt.format(line=line, count=len(cells), width=width), ("skip", [line]))
        else:
            data.append((line, cells if len(cells) == width else cells[:width]))
    if not data:
        raise ValueError(_("It has no rows of data."))
    return data, others


def _is_note(above: Row, row: Row, width: int, firsts: Counter[str], keep: Sequence[int]) -> bool:
    """A sentence on its own, or a few words set apart by an empty line."""
    (line, cells), first = row, next(filter(None, row[1]))
    if line in keep or firsts[first] > 1 or is_number(first):
        return False
    apart, alone = line > above[0] + 1, filled(cells) == 1 < width
    return (alone and not first.isalnum()) or (apart and (alone or len(cells) < width))
