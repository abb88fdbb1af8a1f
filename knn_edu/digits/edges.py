"""Describe a digit by its edges: roughly where they are, and which way they face."""

import numpy as np
from numpy.typing import ArrayLike

from knn_edu.digits.pixels import SIDE, as_digits, transform
from knn_edu.digits.settings import CHOSEN, Settings
from knn_edu.search.compiled import borrowed, compiled

DIRECTIONS = 8
ROW = 32  # the processor takes one long loop far sooner than 28 short ones
STEP_LENGTHS = np.sqrt([1, 2] * 4)
SPOTS = 3.5 * np.arange(1, 8)  # the rows, and the columns, around which edges are added up


def gradients(X: ArrayLike) -> np.ndarray:
    """How fast the ink grows to the right and downwards (Sobel's filter): (..., 2, 28, 28)."""
    digits = as_digits(X)
    wide = in_long_rows(digits.reshape(-1, SIDE * SIDE))
    return wide.reshape(*digits.shape[:-1], 2, SIDE, ROW)[..., :SIDE].copy()


def in_long_rows(digits: np.ndarray) -> np.ndarray:
    """The same gradients, each picture's in one run, with blanks that fill its rows up to 32."""
    framed = np.zeros((len(digits), SIDE + 3, ROW), dtype=np.int16)
    framed[:, 1 : SIDE + 1, 1 : SIDE + 1] = digits.reshape(-1, SIDE, SIDE)
    out = np.empty((len(digits), 2, SIDE * ROW), dtype=np.int16)
    _sobel(framed.reshape(len(digits), (SIDE + 3) * ROW), out)
    return out


def split_by_direction(gradient: np.ndarray) -> np.ndarray:
    """Write each gradient as so many straight steps plus so many diagonal ones.

    The two parts of the gradient give way to eight counts, clockwise from "right".

    >>> split_by_direction(np.array([[[5]], [[2]]])).ravel().tolist()
    [3, 2, 0, 0, 0, 0, 0, 0]
    """
    right, down = np.moveaxis(gradient, -3, 0)
    left, up = -right, -down
    steps = [
        right - np.abs(down), np.minimum(right, down),
        down - np.abs(right), np.minimum(left, down),
        left - np.abs(down), np.minimum(left, up),
        up - np.abs(right), np.minimum(right, up),
    ]  # fmt: skip
    zeros = np.zeros_like(gradient[..., :1, :, :])  # NumPy compares with a lone 0 far more slowly
    return np.maximum(np.stack(steps, axis=-3), zeros)


def edge_features(X: ArrayLike, settings: Settings = CHOSEN) -> np.ndarray:
    """How much edge faces each of 8 directions near each of 7 x 7 spots: (..., 392) uint8.

    Each is the square root of a weighted mean, so that having an edge matters more than its
    strength. The weights fall in a straight line, to 0 at `settings.blur` pixels from the spot.
    """
    tent = np.maximum(settings.blur - np.abs(np.arange(SIDE) - SPOTS[:, None]), 0)
    tent = (2 * tent).astype(np.float32)  # whole numbers, so every machine gets the same sums
    scale = (64 * STEP_LENGTHS / (2.0 * settings.blur**2) ** 2)[:, None, None, None]

    def describe(digits: np.ndarray) -> np.ndarray:
        # With the digits along the last axis, each weighted sum is one wide matrix product.
        side_by_side = np.moveaxis(gradients(digits), 0, -1).reshape(2, SIDE, -1)
        by_rows = tent @ split_by_direction(side_by_side).astype(np.float32)
        sums = tent @ by_rows.reshape(DIRECTIONS, len(SPOTS), SIDE, -1)
        return np.minimum(np.sqrt(scale * sums), 255).reshape(-1, len(digits)).T

    return transform(X, describe, DIRECTIONS * len(SPOTS) ** 2)


@compiled()
def _sobel(framed: np.ndarray, out: np.ndarray) -> None:
    """Each part is one side of the 3 x 3 pixels less the other, with the middle counted twice."""
    framed, out = borrowed((framed, out))
    for i in range(len(framed)):
        for part, (across, along) in enumerate(((1, ROW), (ROW, 1))):
            near, far, slope = framed[i], framed[i, 2 * across :], out[i, part]
            a, b, c, d = near[along:], near[2 * along :], far[along:], far[2 * along :]
            for n in range(SIDE * ROW):
                slope[n] = (far[n] + 2 * c[n] + d[n]) - (near[n] + 2 * a[n] + b[n])
            for row in range(SIDE):
                for n in range(row * ROW + SIDE, (row + 1) * ROW):
                    slope[n] = 0
