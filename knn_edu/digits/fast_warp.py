"""The distance of `warp`, from many queries to their candidates, in machine code.

A picture lies in one flat array, 32 places to a row. A shift is then an offset, and each step
is a single long loop over 16-bit numbers, which the processor does many at a time. The four
blank places after each row serve as its right margin and as the next row's left margin.
"""

import numpy as np

from knn_edu.digits.edges import ROW, in_long_rows
from knn_edu.digits.pixels import SIDE, as_digits
from knn_edu.digits.settings import Settings
from knn_edu.digits.warp import STRONGEST, shifts_within
from knn_edu.search.compiled import borrowed, compiled
from knn_edu.search.storage import aligned
from knn_edu.search.workers import run_blocks

PICTURE = SIDE * ROW
START = 6 * ROW  # blank rows above the picture, and as many below
SPAN = PICTURE + 4 * ROW  # the picture, and two rows on either side for its patches
ROOM = PICTURE + 2 * START
PAIRS_IN_A_BLOCK = 8192
PAIRS_AT_ONCE = 64


def warp_distances(
    queries: np.ndarray, digits: np.ndarray, candidates: np.ndarray, settings: Settings
) -> np.ndarray:
    """out[q, j] = warp_distance(queries[q], digits[candidates[q, j]])"""
    shifts = shifts_within(settings.reach)
    offsets, prices = shifts @ [ROW, 1], settings.penalty * np.square(shifts).sum(axis=1)
    softness = np.float32(settings.softness)
    squares = np.empty(candidates.shape)

    def work(block: slice, stop: np.ndarray) -> None:
        (g, h), scratch = aligned((2, 2, ROOM), np.int16), aligned((3, SPAN + ROW), np.uint16)
        g[:] = h[:] = scratch[:] = 0
        for q, gradient in enumerate(in_long_rows(as_digits(queries[block])), block.start):
            _lay_out(gradient, softness, g)
            for start in range(0, candidates.shape[1], PAIRS_AT_ONCE):
                part = slice(start, start + PAIRS_AT_ONCE)
                others = in_long_rows(as_digits(digits[candidates[q, part]]))
                _measure(g, others, softness, offsets, prices, h, scratch, squares[q, part])

    size = max(1, PAIRS_IN_A_BLOCK // candidates.shape[1])
    run_blocks(work, len(queries), size, quick=len(queries) <= size)
    return np.sqrt(squares)


@compiled()
def _lay_out(gradient: np.ndarray, softness: np.float32, out: np.ndarray) -> None:
    """Put `warp.soften(gradient)` into the flat layout."""
    gradient, out = borrowed((gradient, out))
    right, down = out[0, START:], out[1, START:]
    for i in range(PICTURE):
        u, v = np.float32(gradient[0, i]), np.float32(gradient[1, i])
        factor = np.float32(STRONGEST) / (np.sqrt(u * u + v * v) + softness)
        right[i], down[i] = np.int32(np.rint(u * factor)), np.int32(np.rint(v * factor))


@compiled()
def _measure(
    g: np.ndarray,
    others: np.ndarray,
    softness: np.float32,
    offsets: np.ndarray,
    prices: np.ndarray,
    h: np.ndarray,
    scratch: np.ndarray,
    out: np.ndarray,
) -> None:
    """The squared distance from g to each of `others`.

    Rounded gradients are under 81.5 apart, so a cost is under 9 * 81.5² + 18 * 300 < 2¹⁶.
    """
    g, h, others, scratch = borrowed((g, h, others, scratch))
    misfit, columns, best = scratch[0], scratch[1], scratch[2]
    first = START - 2 * ROW
    g_right, g_down = g[0, first:], g[1, first:]
    before, middle, after = columns[ROW - 1 :], columns[ROW:], columns[ROW + 1 :]
    for j in range(len(others)):
        _lay_out(others[j], softness, h)
        for i in range(PICTURE):
            best[i] = 2**16 - 1
        for s in range(len(offsets)):
            moved, price = first + offsets[s], prices[s]
            h_right, h_down = h[0, moved:], h[1, moved:]
            for i in range(SPAN):
                misfit[i] = (g_right[i] - h_right[i]) ** 2 + (g_down[i] - h_down[i]) ** 2
            for i in range(SPAN - ROW):  # a patch is three columns of three
                columns[i] = misfit[i] + misfit[i + ROW] + misfit[i + 2 * ROW]
            for i in range(PICTURE):
                best[i] = min(best[i], np.uint16(before[i] + middle[i] + after[i] + price))
        total = np.int32(0)
        for i in range(PICTURE):
            total = np.int32(total + best[i] * (np.int32(i % ROW) < SIDE))
        out[j] = total
