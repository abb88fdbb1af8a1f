"""A user's file as points and labels, with an account of how it was read."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from knn_edu._support.language import _

WIDE = 64  # a table with this many columns may well be pictures


@dataclass
class Schema:
    """What a test file needs in order to be read exactly as its training file was."""

    columns: tuple[str, ...]
    has_header: bool
    decimal: str | None
    roles: dict[str, str]  # of the columns in use: label, group, text, categorical or numeric
    features: dict[str, Any] = field(default_factory=dict)  # each one's `Meaning`
    label: Any = None


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """X has shape (N, n), with NaN for gaps. y has shape (N,), or is None without a label."""

    X: np.ndarray
    y: np.ndarray | None
    feature_names: tuple[str, ...] = ()
    label: str | None = None
    regression: bool = False  # whether y is a quantity and not a class
    lines: np.ndarray | None = None  # each row's line in the file
    unlabelled_lines: tuple[int, ...] = ()  # rows left out for want of a label
    notes: list[str] = field(default_factory=list)
    files: tuple[Path, ...] = ()
    schema: Schema | None = None
    one_hot: tuple[int, ...] = ()  # the columns of X that stand for categories
    sources: tuple[int, ...] = ()  # for each column of X, which of the file's features it is from
    groups: np.ndarray | None = None
    texts: np.ndarray | None = None  # if there are any, X is a sparse matrix of word counts
    name: str = ""  # where there is no file to name it

    def __repr__(self) -> str:
        size = _("{rows:,} rows, {features:,} feature(s)").format(
            rows=self.X.shape[0], features=self.X.shape[1]
        )
        name = self.files[0].name if self.files else self.name
        return "\n  ".join([f"{name}: {size}" if name else size, *self.notes])


def some(items: Iterable[object], most: int = 8) -> str:
    """A list for people to read, cut short if it is long."""
    texts = list(items)
    if len(texts) <= most:
        return ", ".join(map(shorten, texts))
    return _("{items} and {count:,} more").format(
        items=", ".join(map(shorten, texts[: most - 1])), count=len(texts) - most + 1
    )


def note_of(template: str, items: Sequence[object], most: int = 8, **values: object) -> list[str]:
    """A line of the account with `items` as its {list}, or no line if there are none."""
    return [template.format(list=some(items, most), **values)] if items else []


def shorten(item: object, longest: int = 60) -> str:
    """One line of printable text."""
    text = "".join(letter if letter.isprintable() else " " for letter in str(item)[: longest + 1])
    return text if len(text) <= longest else text[: longest - 3] + "..."


def describe_label(name: str, how: str, y: np.ndarray, regression: bool) -> list[str]:
    notes = [_("Label: {name} ({how})").format(name=shorten(name), how=_(how))]
    if not len(y):
        message = _("No row has a label. Fill in {name!r}, or choose another.")
        raise ValueError(message.format(name=name))
    if regression:
        span = _("To predict: a quantity, from {least:g} to {most:g}")
        return [*notes, span.format(least=y.min(), most=y.max())]
    classes, counts = np.unique(y, return_counts=True)
    sizes = (f"{label} ({count:,})" for label, count in zip(classes, counts, strict=True))
    return [*notes, _("Classes: {classes}").format(classes=some(sizes, 10))]


def stack(parts: Sequence[np.ndarray]) -> np.ndarray:
    """These columns side by side: as uint8 if they are pixels or the like, and else as floats."""
    kind: Any = float  # in a narrow table always, so that subtracting columns cannot wrap around
    if len(parts) >= WIDE:
        with np.errstate(invalid="ignore"):
            pixels = all(np.all(part.astype(np.uint8) == part) for part in parts)
        kind = np.uint8 if pixels else np.result_type(np.float32, *{part.dtype for part in parts})
    X = np.empty((len(parts[0]), len(parts)), kind)
    for row in range(0, len(X), 1000):  # in blocks that the processor's cache can hold
        X[row : row + 1000] = np.array([part[row : row + 1000] for part in parts], X.dtype).T
    return X
