"""A lower bound on any Lp distance, from groups of columns that move together.

The sketch of a point is the Lp length of each group of its coordinates. By the triangle
inequality, two lengths differ by no more than the distance within that group. So the Lp distance
between sketches is at most the distance between the points. Two cases borrow another bound:
below p = 1 the triangle inequality holds for Lp^p, so there we compare the groups' sums of
powers in L1; and above p = 16, where powers overflow, we use L∞, which no Lp is below.

Rounding. Sketches are computed in float64 and rounded once, so each is off by at most 2 u of its
length, where u is float32's step. A row within the radius r of a query has a sketch no longer
than the query's plus r, so together the two are off by at most 2 u (2 |query| + r). Comparing
m groups adds m + 2 roundings. In L1 the comparison subtracts, so there they come to at most
3 (m + 2) u (2 |query| + r). `limits` allows for these. A coordinate or its power that underflows
loses less than 2^-60, or 2^(-1000 p) for a tiny p, and the margin allows that for each column.
"""

from collections.abc import Iterator

import numpy as np

from knn_edu.search.compiled import borrowed, compiled
from knn_edu.search.measure import FLOAT32_STEP, low_power
from knn_edu.search.sieve import Pairs, by_tables
from knn_edu.search.sketch import Frame
from knn_edu.search.storage import aligned

PASS = 8  # sketch coordinates that `_compare` handles in one pass over the queries
STRIP = 16  # rows that share a pass, while its queries are in the nearest cache
MOST_COLUMNS_TO_PAIR = 2048
TELLING = 0.97  # the share of the gaps between near rows that keeps its own groups


class Groups:
    dtype: type = np.float32
    bound_type: type = np.float32

    def __init__(self, sample: np.ndarray, p: float) -> None:
        self._p = np.inf if p > 16 else float(p)
        self._outer = max(self._p, 1.0)  # the p of the distance between sketches
        self._frame = Frame(sample[:256], sample.min(axis=0), 0.0)
        placed = self._frame(sample[:1024])
        self._group_of = _find_groups(placed)
        sketches = np.zeros((len(placed), self._group_of.max() + 1))
        _lengths(placed.astype(float), self._group_of, self._p, sketches)
        self._group_of = _join_the_quiet(sketches)[self._group_of]
        self.width = (int(self._group_of.max()) // PASS + 1) * PASS

    def sketch(self, points: np.ndarray, sketches: np.ndarray, sizes: np.ndarray) -> None:
        """A size is the power of two that the sketch's length is below."""
        exact = np.zeros(sketches.shape)
        _lengths(self._frame(points, float), self._group_of, self._p, exact)
        sketches[:] = exact
        lengths = np.linalg.norm(sketches.astype(float), ord=self._outer, axis=1)
        sizes[:] = np.frexp(lengths + 1e-300)[1]

    def sieve(
        self,
        known: tuple[np.ndarray, np.ndarray],
        queries: np.ndarray,
        route: np.ndarray,
        limits: np.ndarray,
    ) -> Iterator[Pairs]:
        lanes = aligned(queries.T.shape, np.float32)
        lanes[:], halves = queries.T, queries.sum(axis=1) / 2

        def bounds_of(rows: np.ndarray) -> np.ndarray:
            table, sketches = aligned((len(rows), len(queries)), np.float32), known[0].take(rows, 0)
            _compare(lanes, halves, sketches, self._outer, table)
            return table

        return by_tables(bounds_of, route, limits)

    def limits(self, radii: np.ndarray, sizes: np.ndarray) -> np.ndarray:
        underflow = len(self._group_of) * max(2.0**-60, 2.0 ** (-1000 * (self._p or 1)))
        slack = 4 * (self.width + 4) * FLOAT32_STEP
        margins = np.ldexp(2 * slack if self._outer == 1 else 4 * FLOAT32_STEP, sizes) + underflow
        widest = np.nextafter(radii, np.inf)  # the tiniest floats round by much of themselves
        reach = (widest * self._frame.scale + 1e-300) ** min(self._p, 1) if self._p else radii
        reach = (reach + margins) * (1 + slack)
        if self._outer == 1:
            return reach / 2
        return reach if self._outer == np.inf else reach**self._outer + 1e-30


def _find_groups(sample: np.ndarray) -> np.ndarray:
    """The group of each column.

    Pair up the columns that agree best, then pair the pairs, for as long as they do agree.
    """
    group_of = np.arange(sample.shape[1])
    sums = (sample - sample.mean(axis=0)).T
    for _ in range(3):  # up to eight in a group
        if not 16 < len(sums) <= MOST_COLUMNS_TO_PAIR:
            break
        covariance = sums @ sums.T
        first, second = _pairs(covariance)
        paired = second >= 0
        if 2 * covariance[first, second][paired].sum() < 0.25 * covariance.trace():
            break
        pair_of = np.empty(len(sums), dtype=np.intp)
        pair_of[first], pair_of[second[paired]] = range(len(first)), np.flatnonzero(paired)
        group_of = pair_of[group_of]
        sums = sums[first] + sums[second] * paired[:, None]
    return group_of


def _join_the_quiet(sketches: np.ndarray) -> np.ndarray:
    """A new number for each group. Those in which near rows hardly differ share the last few.

    They are not left out, since a rare query may be far from all rows in just such a group.
    """
    centred = sketches - sketches.mean(axis=0)
    apart = np.square(centred).sum(axis=1) - 2 * centred[:256] @ centred.T
    np.fill_diagonal(apart, np.inf)
    gaps = np.abs(centred[:256] - centred[apart.argmin(axis=1)]).sum(axis=0)
    needed = np.sum(np.cumsum(np.sort(gaps)[::-1]) <= TELLING * gaps.sum())
    ranks, width = np.argsort(np.argsort(-gaps)), (needed // PASS + 1) * PASS
    return np.where(ranks < width, ranks, width - 1 - ranks % 4)


def _pairs(covariance: np.ndarray) -> np.ndarray:
    """Let each column, widest first, take the free one it varies with most. -1 is no partner."""
    free = np.ones(len(covariance), dtype=bool)
    spread = np.sqrt(covariance.diagonal()) + 1e-20
    pairs = []
    for first in np.argsort(-spread):
        if free[first]:
            free[first] = False
            second = np.where(free, covariance[first] / spread, -np.inf).argmax()
            pairs.append((first, second if free[second] else -1))
            free[second] = False
    return np.array(pairs).T


@compiled()
def _lengths(points: np.ndarray, group_of: np.ndarray, p: float, out: np.ndarray) -> None:
    """The points are never negative, and `out` starts at 0."""
    for row in range(len(points)):
        for i in range(len(group_of)):
            value, group = points[row, i], np.uintp(group_of[i])
            if p == np.inf:
                out[row, group] = max(out[row, group], value)
            elif p == 1:
                out[row, group] += value
            elif value > 0:
                out[row, group] += value**p
        for i in range(out.shape[1] if 1 < p < np.inf else 0):
            if out[row, i] > 0:
                out[row, i] **= 1 / p


@compiled(any_order=True)
def _compare(
    queries: np.ndarray, halves: np.ndarray, sketches: np.ndarray, p: float, out: np.ndarray
) -> None:
    """For each sketch and each query: the largest gap, or Σ |gap|^p or a little less.

    For p = 1 it is half of that, Σ max(a, b) - Σ a / 2 - Σ b / 2: two instructions, not three.
    """
    (queries, sketches, out), exponent = borrowed((queries, sketches, out)), np.float32(p)
    for top in range(0, len(sketches), STRIP):
        for row in range(top, min(top + STRIP, len(sketches))):
            half = np.float32(0)
            for i in range(len(queries)):
                half += sketches[row, i] * np.float32(0.5)
            for q in range(len(halves)):
                out[row, q] = -half - halves[q] if p == 1 else np.float32(0)
        for first in range(0, len(queries), PASS):
            for row in range(top, min(top + STRIP, len(sketches))):
                x, lanes, totals = sketches[row, first:], queries[first:], out[row]
                held = (x[0], x[1], x[2], x[3], x[4], x[5], x[6], x[7])  # these stay in registers
                _one_pass(lanes, held, exponent, totals)


@compiled(any_order=True, inline=True)
def _one_pass(lanes: np.ndarray, held: tuple, p: np.float32, totals: np.ndarray) -> None:
    """A loop for each p, or the processor would work out every case and then pick one."""
    if p == 1:
        for q in range(len(totals)):
            total = totals[q]
            for i in range(PASS):
                total += max(lanes[i, q], held[i])
            totals[q] = total
    elif p == 3:
        for q in range(len(totals)):
            total = totals[q]
            for i in range(PASS):
                gap = lanes[i, q] - held[i]
                total += gap * gap * abs(gap)
            totals[q] = total
    else:
        for q in range(len(totals)):
            total = totals[q]
            if p == np.inf:
                for i in range(PASS):
                    total = max(total, abs(lanes[i, q] - held[i]))
            else:
                for i in range(PASS):
                    total += low_power(abs(lanes[i, q] - held[i]), p)
            totals[q] = total
