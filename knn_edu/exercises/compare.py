"""When two answers count as the same."""

from typing import Any

import numpy as np

SINGLE_PRECISION = 1e-5  # what float32 can lose over a long sum


def same(
    got: Any, expected: Any, tolerance: float = 1e-9, relative: float = SINGLE_PRECISION
) -> bool:
    """Equal in shape and, up to rounding, in value. Lists, tuples and arrays count alike."""
    try:
        if isinstance(expected, tuple):  # its parts may differ in shape and type
            pairs = zip(got, expected, strict=True)
            return all(same(mine, theirs, tolerance, relative) for mine, theirs in pairs)
        got, expected = as_array(got), as_array(expected)
        if got.shape != expected.shape:
            return False
        if np.array_equal(got, expected):
            return True
        kinds = {got.dtype.kind, expected.dtype.kind}
        if not kinds <= set("biufc"):
            return False
        rounding = relative if kinds & set("fc") else 0
        return np.allclose(got, expected, rtol=rounding, atol=tolerance, equal_nan=True)
    except TypeError, ValueError, OverflowError:
        return False


def as_array(value: Any) -> np.ndarray:
    """Fractions, decimals and other numbers that NumPy keeps as objects become floats."""
    array = np.asarray(value)
    if array.dtype == object and all(hasattr(item, "__float__") for item in array.flat):
        return array.astype(float)
    return array


def as_rows(value: Any) -> np.ndarray:
    """Row numbers as integers. They may come as floats, from a table begun with `np.zeros`."""
    array = as_array(value)
    if array.dtype.kind not in "iuf" or (array != np.abs(array.round())).any():
        raise ValueError("These are not row numbers.")
    return array.astype(int)
