"""The distances, in plain NumPy. This file defines them; `search` only finds the same sooner.

In each, the coordinates lie along the last axis and the other axes broadcast, so one point of
shape (n,) against N points of shape (N, n) gives N distances.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from knn_edu._support.checks import check_metric, check_p
from knn_edu._support.own_distance import OwnDistance
from knn_edu._support.pairs import as_pair, table_of

type Metric = str | Callable[[np.ndarray, np.ndarray], Any]
METRICS = ("minkowski", "cosine", "hamming")


@np.errstate(all="ignore")
def minkowski(a: ArrayLike, b: ArrayLike, p: float = 2) -> np.ndarray:
    """Lp(a, b) = (Σ_l |a_l - b_l|^p)^(1/p), and max_l |a_l - b_l| for p = inf.

    Any p > 0 works, but below 1 the triangle inequality fails: Lp is then not a metric.

    >>> minkowski([1, 1], [[5, 1], [4, 5]], p=2)
    array([4., 5.])
    """
    a, b, p = *as_pair(a, b), check_p(p)  # as floats: in uint8, 0 - 16 would be 240
    if p == np.inf:
        return np.abs(a - b).max(axis=-1)
    gaps = np.abs(a - b)
    total = _sum(_power(gaps, p))
    distance = _root(total, p)
    return _mend_extremes(distance, total, gaps, p)


def cosine(a: ArrayLike, b: ArrayLike) -> np.ndarray:
    """1 - cos(a, b) = 1 - a · b / (|a| |b|). A point of zeros is at distance 1 from every point.

    Only directions count, so this is no metric: [1, 1] is at distance 0 from [3, 3].

    >>> cosine([1, 1], [[3, 3], [1, -1], [-2, -2], [0, 0]])
    array([0., 1., 2., 1.])
    """
    a, b = map(_scaled_to_about_1, as_pair(a, b))
    dot, squared_lengths = _sum(a * b), _sum(a * a) * _sum(b * b)
    # One root, taken last, gives whole numbers at equal angles exactly equal distances.
    squared_cos = dot**2 / np.where(squared_lengths > 0, squared_lengths, 1)
    return 1 - np.sign(dot) * np.sqrt(np.minimum(squared_cos, 1))


def hamming(a: ArrayLike, b: ArrayLike) -> np.ndarray:
    """Σ_l I(a_l ≠ b_l): the number of coordinates that differ.

    >>> hamming([1, 2, 3], [[1, 2, 9], [3, 2, 1]])
    array([1., 2.])
    """
    a, b = as_pair(a, b)
    return np.sum(a != b, axis=-1, dtype=float)


def pairwise_distances(
    A: ArrayLike, B: ArrayLike | None = None, p: float = 2, metric: Metric = "minkowski"
) -> np.ndarray:
    """The table D[i, j] = distance(A[i], B[j]). Without B, the rows of A against each other.

    `metric` is "minkowski" (Lp, with this `p`), "cosine", "hamming", or your own f(a, b).

    >>> pairwise_distances([[0, 0], [1, 1]], [[1, 0], [2, 3]], p=1)
    array([[1., 5.],
           [1., 3.]])
    """
    B = A if B is None else B
    check_metric(metric, METRICS, p, A, B)
    if callable(metric):
        return table_of(OwnDistance(metric), A, B)
    if metric == "minkowski":
        return table_of(partial(minkowski, p=p), A, B)
    return table_of(cosine if metric == "cosine" else hamming, A, B)


# The rest of this file is care with floats.
#
# Unlike sum and **, cumsum and float_power round as a plain left-to-right loop does. That lets
# the fast search match this file to the last bit, and so agree with it on every tie.

SMALLEST_SAFE_SUM = 1e-280  # a sum of powers below this may have lost its terms to underflow


def _sum(terms: np.ndarray) -> np.ndarray:
    return np.cumsum(terms, axis=-1)[..., -1]


def _power(gaps: np.ndarray, p: float) -> np.ndarray:
    return gaps**p if p in (1, 2) else np.float_power(gaps, p)


def _root(total: np.ndarray, p: float) -> np.ndarray:
    return np.sqrt(total) if p == 2 else np.float_power(total, 1 / p)


def _mend_extremes(
    distance: np.ndarray, total: np.ndarray, gaps: np.ndarray, p: float
) -> np.ndarray:
    """Where the powers left the range of a float, measure again in units of the largest gap."""
    extreme = (total < SMALLEST_SAFE_SUM) | (total == np.inf)
    if not extreme.any():
        return distance
    distance, gaps = np.array(distance), gaps[extreme]
    unit = gaps.max(axis=-1)
    again = unit * _root(_sum(_power(gaps / unit[:, None], p)), p)
    distance[extreme] = np.where(np.isnan(again), unit, again)
    return distance[()]


def _scaled_to_about_1(points: np.ndarray) -> np.ndarray:
    """The same directions, where squares neither overflow nor vanish. Halving rounds nothing."""
    _, halvings = np.frexp(np.abs(points).max(axis=-1, keepdims=True))
    return points * np.ldexp(1.0, np.minimum(-halvings, 1000))
