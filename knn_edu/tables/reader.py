"""`load_table`: from a file, as people save it, to points and labels.

Decide by evidence in the data. Where two readings fit, ask. Always show what was decided.
The steps, in the order to read them:

    options, files        what is settled, questions, bytes and limits
    text, workbook, arff  bytes -> rows of cells
    header, grid          rows -> columns; `quick` and `blocks` do it for a large file
    cells, columns        text -> numbers, dates or words
    summaries             rows that are totals or means
    labels, leaks, roles  which column is the label, and which are features
    meaning, convert      columns -> X and y, and the account of what was done
    arrays                IDX and .npz, which need none of those steps
"""

from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from knn_edu._support.language import _
from knn_edu.datasets import idx
from knn_edu.tables import arff
from knn_edu.tables.arrays import idx_table, npz_table
from knn_edu.tables.convert import to_table
from knn_edu.tables.files import Row, read_bytes, zip_members
from knn_edu.tables.grid import Grid, read_grid
from knn_edu.tables.options import Name, Options, naming
from knn_edu.tables.table import Schema, Table, some
from knn_edu.tables.text import SEPARATORS, TextFile
from knn_edu.tables.workbook import is_workbook, read_sheet


def load_table(
    path: str | PathLike[str],
    label: Name | Path | None = None,
    *,
    like: Table | None = None,
    **options: Any,
) -> Table:
    """Read CSV or other text, a workbook, ARFF, IDX or .npz. Print the result to see how.

    A column is given by name, or by position: 0 is the first and -1 the last. Lines count from
    1, as in an editor. What you do not give is decided from the data, or else asked for.

    label        the column to predict, or False if there is none
    like         a training table: this file then gets the same features, encoded alike
    regression   whether the label is a quantity and not a class
    ignore       columns to leave out
    numeric      columns to keep, as numbers
    categorical  columns to keep, one-hot encoded
    text         columns of free text, which are then searched by their words
    group        a column, such as the patient, whose rows no split may divide
    exact        names of columns to take as written: -999 is a number, a and A are two words
    join         names of columns in which spellings such as a and A are one word
    header       the line that names the columns, or False if there is none
    names        the names of the columns, for a file without them
    skip, keep   lines to leave out, and lines to keep although they look like a total or a note
    separator    the character between cells, or "tab" or "space"
    decimal      the decimal mark, "." or ","
    gaps         words or numbers that stand for a missing value
    encoding     such as "utf-8" or "gbk"
    sheet        the sheet of a workbook, or the part of an .npz file: "train" or "test"
    """
    if like is not None and not isinstance(like, Table):
        raise TypeError(_("like takes the table that load_table returned for the training file."))
    file, settled = Path(path).expanduser(), Options(label, **options)
    with naming(file):
        raw = read_bytes(file)
        if raw.startswith(idx.SIGNATURE):
            table = idx_table(raw, file, settled)
        elif holds_arrays(raw):
            table = npz_table(raw, file, settled, settled.sheet or ("test" if like else "train"))
        else:
            grid = open_grid(raw, settled, like.schema if like else None)
            del raw  # a large file's bytes need not lie beside its X
            table = replace(to_table(grid, settled, like), files=(file,))
        if like is not None:
            check_alike(table, like)
    return table


def read_cells(path: str | PathLike[str], sheet: str | None = None) -> list[Row]:
    """Each row of a list, such as a roster, as its line and the text of its cells."""
    with naming(Path(path)):
        raw = read_bytes(Path(path))
        if is_workbook(raw):
            rows = read_sheet(raw, sheet)[1]
        else:
            rows = list(TextFile(raw, Options(), SEPARATORS.strip(" ")).rows())
    return [row for row in rows if any(row[1])]


def holds_arrays(raw: bytes) -> bool:
    return raw.startswith(idx.SIGNATURE) or any(name.endswith(".npy") for name in zip_members(raw))


def open_grid(raw: bytes, options: Options, like: Schema | None = None) -> Grid:
    if is_workbook(raw):
        sheet, rows = read_sheet(raw, options.sheet)
        form = _("workbook, sheet {sheet}").format(sheet=sheet)
        return replace(read_grid(rows, options, like), form=form)
    sentences = options.text or (like and "text" in like.roles.values())
    text = TextFile(raw, options, SEPARATORS.strip(" ") if sentences else SEPARATORS)
    if arff.SIGNATURE.match("".join(text.lines()) if text.start.startswith("%") else text.start):
        rows, nominal = arff.read_arff(list(text.lines()))
        grid = read_grid(rows, replace(options, header=True), like)
        return replace(grid, form="ARFF", decimal=".", nominal=nominal)
    if not (options.separator or sentences or like) and text.is_prose():
        raise ValueError(_("It is prose, not a table. A table has one row of cells on each line."))
    form = _("{encoding} text, split at {separator!r}")
    form = form.format(encoding=text.encoding, separator=text.separator)
    decimal = "." if text.separator == "," else None
    return replace(read_grid(text, options, like), form=form, decimal=decimal)


def check_alike(table: Table, like: Table) -> None:
    """Refuse a test table that could only be scored wrongly."""
    if table.X.shape[1] != like.X.shape[1]:
        message = _(
            "It has {count} features, but the training file has {expected}. Make them agree."
        )
        raise ValueError(message.format(count=table.X.shape[1], expected=like.X.shape[1]))
    if table.y is not None and like.y is not None and not like.regression:
        own, learned = np.unique(table.y).tolist(), np.unique(like.y).tolist()
        if not set(own) & set(learned):
            message = _(
                "It shares no class with the training file: it has {own}, and that has {learned}. "
                "Write them alike."
            )
            raise ValueError(message.format(own=some(own), learned=some(learned)))
