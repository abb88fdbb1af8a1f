"""Every search method against the plain definition, to the last bit."""

import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knn_edu import KDTree, KNNClassifier, cosine, pairwise_distances, top_k
from knn_edu.search import Search, kernel, principal, scan, sieve, triage, workers
from knn_edu.search.index import COSINE
from knn_edu.search.measure import at_least, low_power
from knn_edu.search.scan import Scan
from knn_edu.search.storage import narrow_copy

PS = st.sampled_from([2, 2, 2, 1, np.inf, 3, 1.5, 0.5, 0.1, 7.3, 16, 40, 200, 3000])
DISTANCES = PS | st.sampled_from([2, "cosine", "cosine", "hamming"])
SEEDS = st.integers(0, 2**32 - 1)


@pytest.fixture(autouse=True, scope="module")
def directions_even_for_few_rows():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(principal, "QUERY_COST", 0)
        yield


def correlated(rng, rows, columns):
    hidden = rng.normal(size=(rows, 3)) @ rng.normal(size=(3, columns))
    return hidden + rng.choice([0, 1e-4, 0.1]) * rng.normal(size=(rows, columns))


def with_outliers(rng, *shape):
    points = correlated(rng, *shape)
    points[rng.random(shape) < 0.003] = 10.0 ** rng.integers(3, 40)
    return points


KINDS = {
    "bytes": lambda rng, *shape: (correlated(rng, *shape) * 60 + 99).clip(0, 255).astype(np.uint8),
    "bits": lambda rng, *shape: rng.random(shape) < 0.2,
    "grid": lambda rng, *shape: rng.integers(-2, 3, shape),
    "tenths": lambda rng, *shape: rng.integers(0, 4, shape) / 10,
    "int16": lambda rng, *shape: rng.integers(-(2**15), 2**15, shape, dtype=np.int16),
    "float16": lambda rng, *shape: rng.normal(size=shape).astype(np.float16),
    "float32": lambda rng, *shape: correlated(rng, *shape).astype(np.float32),
    "huge float32": lambda rng, *shape: rng.uniform(-3e38, 3e38, shape).astype(np.float32),
    "tiny float32": lambda rng, *shape: (correlated(rng, *shape) * 1e-23).astype(np.float32),
    "far from 0": lambda rng, *shape: correlated(rng, *shape).round() + 1e9,
    "far apart": lambda rng, *shape: (
        correlated(rng, *shape) + 1e4 * rng.integers(2, size=(shape[0], 1))
    ),
    "any scale": lambda rng, *shape: correlated(rng, *shape) * 10.0 ** rng.integers(-315, 250),
    "mixed units": lambda rng, *shape: (
        correlated(rng, *shape) * 10.0 ** rng.integers(-9, 9, shape[1])
    ),
    "outliers": with_outliers,
    "noise": lambda rng, *shape: rng.normal(size=shape),
    "any length": lambda rng, *shape: (
        correlated(rng, *shape) * 10.0 ** rng.integers(-320, 200, (shape[0], 1))
    ),
    "parallel, or zeros": lambda rng, *shape: (
        rng.normal(size=(3, shape[1]))[rng.integers(3, size=shape[0])]
        * rng.integers(-2, 9, (shape[0], 1))
    ),
    "duplicates": lambda rng, *shape: correlated(rng, *shape)[
        rng.integers(min(5, shape[0]), size=shape[0])
    ],
    "constant": lambda rng, *shape: np.full(shape, 0.1),
}
LAYOUTS = [
    np.ascontiguousarray,
    np.asfortranarray,
    lambda points: np.repeat(points, 2, axis=1)[:, ::2],
    lambda points: points.astype(points.dtype.newbyteorder()),
    lambda points: np.broadcast_to(points, points.shape),  # read-only
]


@st.composite
def problems(draw, columns):
    rng = np.random.default_rng(draw(SEEDS))
    n_rows = draw(st.sampled_from([1, 2, 9, 70, 300, 700]))
    n_queries, n_columns = draw(st.sampled_from([1, 3, 3, 40, 90])), draw(st.sampled_from(columns))
    both = KINDS[draw(st.sampled_from(list(KINDS)))](rng, n_rows + n_queries, n_columns)
    points, queries = both[:n_rows], both[n_rows:]
    queries[0] = points[-1]
    if draw(st.integers(0, 3)) == 0:
        queries = KINDS[draw(st.sampled_from(list(KINDS)))](rng, n_queries, n_columns)
    layout = draw(st.sampled_from(LAYOUTS))
    return layout(points), layout(queries), min(n_rows, draw(st.sampled_from([1, 2, 7, 30, 700])))


def assert_is_definition(found, points, queries, k, p):
    table = pairwise_distances(queries, points, **options(p))
    rows = top_k(table, k)
    np.testing.assert_array_equal(found[1], rows)
    np.testing.assert_array_equal(found[0], np.take_along_axis(table, rows, axis=1))


def options(p):
    return {"metric": p} if isinstance(p, str) else {"p": p}


@settings(max_examples=300)
@given(problems([1, 2, 3, 5, 11]), PS, st.sampled_from([1, 2, 48, 100]), st.booleans())
def test_the_tree_equals_the_definition(problem, p, leaf_size, in_turn):
    points, queries, k = problem
    tree = KDTree(points, leaf_size, "in turn" if in_turn else "widest")
    assert_is_definition(tree.query(queries, k, p), points, queries, k, p)


@settings(max_examples=200)
@given(problems([1, 2, 3, 9]), DISTANCES, st.sampled_from(["auto", "plain", "kd_tree", "scan"]))
def test_a_model_gives_one_answer_whatever_its_search(problem, p, search):
    points, queries, k = problem
    model = KNNClassifier(k, search=search, **options(p)).fit(points, np.zeros(len(points)))
    assert_is_definition(model.kneighbors(queries), points, queries, k, p)


@settings(max_examples=500)
@given(
    problems([1, 7, 20, 67, 128]),
    DISTANCES,
    st.sampled_from([1, 9, 256]),
    st.sampled_from([1, 3]),
    st.booleans(),
)
def test_the_scan_equals_the_definition_for_any_batches_threads_and_multiplier(
    problem, p, block, threads, by_blas
):
    points, queries, k = problem

    def threaded(work, total, size, quick=False):
        workers.run_blocks(work, total, size)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(scan, "BLOCK", block)
        patch.setattr(sieve, "ROWS_AT_ONCE", 250)
        patch.setattr(sieve, "TABLE", 4096)
        patch.setattr(triage, "WAITING_PER_QUERY", 30)
        patch.setattr(kernel, "FAST_PRODUCT", kernel.FAST_PRODUCT and not by_blas)
        patch.setattr(scan, "run_blocks", threaded)
        patch.setattr(workers, "thread_count", lambda: threads)
        found = Search(points, method="scan", **options(p)).nearest(queries, k)
    assert_is_definition(found, points, queries, k, p)


@settings(max_examples=400)
@given(problems([3, 20, 67, 200]), PS | st.sampled_from([2, "cosine"]), st.booleans())
def test_no_bound_rules_out_a_row_that_lies_exactly_on_the_radius(problem, p, by_blas):
    points, queries = narrow_copy(problem[0][:300]), narrow_copy(problem[1][:3])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(kernel, "FAST_PRODUCT", kernel.FAST_PRODUCT and not by_blas)
        index = Scan(points, COSINE if p == "cosine" else p)
    bound, (sketches, sizes) = index._bound, index._sketch(queries)
    padded = np.resize(sketches, (kernel.LANES, bound.width))
    everything = np.full(kernel.LANES, sieve.extremes(bound.bound_type)[1], bound.bound_type)
    bounds = np.full((len(points), kernel.LANES), np.nan)
    for rows, asked, found in bound.sieve(index._known, padded, np.arange(len(points)), everything):
        bounds[rows, asked[: len(rows)]] = found[: len(rows)]
    bounds, distances = bounds[:, : len(queries)], pairwise_distances(points, queries, **options(p))
    with np.errstate(over="ignore"):
        assert (bounds <= bound.limits(distances, sizes)).all()
        if p in (2, "cosine") and bound.directions is None:
            assert (bound.floors(bounds.T, sizes) <= distances.T).all()


@pytest.mark.parametrize("p", [1, 3, np.inf])
def test_quiet_columns_share_a_few_places_in_a_sketch_and_still_count(p):
    points = np.random.default_rng(0).random((300, 200)) * np.repeat([1, 1e-4], [20, 180])
    query = points.min(axis=0, keepdims=True) + 50 * np.eye(200)[[150]]
    index = scan.Scan(points, p)
    assert index._bound.width == 24
    assert index._sketch(query)[0].max() / index._bound._frame.scale == pytest.approx(50, 1e-3)
    found = Search(points, p=p, method="scan").nearest(query, 5)
    assert_is_definition(found, points, query, 5, p)


# Without AVX-512, every other test here already runs the code for Haswell's AVX2.
@pytest.mark.parametrize("target", ["generic", *["haswell"] * (kernel.VECTORS > 1)])
def test_the_scan_is_exact_when_compiled_for_a_lesser_processor(target):
    code = """
import numpy as np
from knn_edu.search import Search, kernel

rng = np.random.default_rng(0)
X = (rng.random((900, 9)) @ rng.random((9, 100)) * 40).astype(np.uint8)
plain, scan = (Search(X, method=way).nearest(X[:70], 9) for way in ("plain", "scan"))
np.testing.assert_equal(plain, scan)
print(kernel.FAST_PRODUCT, kernel.VECTORS)
"""
    lesser = os.environ | {"NUMBA_CPU_NAME": target, "NUMBA_CPU_FEATURES": ""}
    printed = subprocess.check_output([sys.executable, "-c", code], env=lesser, text=True)
    assert printed.split() == [str(target == "haswell"), "1"]


@pytest.mark.parametrize("k", [270, 400])
@pytest.mark.parametrize("kind", ["noise", "grid"])
def test_hundreds_of_neighbours_by_the_tree_and_by_sorting(kind, k):
    points = KINDS[kind](np.random.default_rng(0), 5000, 3)
    assert_is_definition(KDTree(points).query(points[:30], k), points, points[:30], k, 2)


@pytest.mark.parametrize("size", [1, 1e-22])
def test_a_quick_cosine_is_never_too_large_for_float32_rows_and_float64_queries(size):
    rng = np.random.default_rng(0)
    query = rng.random(128) * size
    for row in (query * rng.uniform(1, 9, (400, 1))).astype(np.float32):
        assert at_least(row, query, COSINE) <= cosine(row, query)


@pytest.mark.filterwarnings("error")
def test_many_copies_of_the_query_under_cosine():
    points = correlated(np.random.default_rng(0), 2000, 128).astype(np.float32)
    points[::40] = points[0]
    found = Search(points, "cosine", method="scan").nearest(points[:2], 3)
    assert_is_definition(found, points, points[:2], 3, "cosine")


def test_a_tie_between_the_tiniest_floats_is_not_ruled_out():
    points = np.array([[1, 1], [23, 0], [90, 90]]) * 5e-324
    index, query = Scan(points, 0.22), np.zeros((1, 2))
    limit = index._bound.limits(
        pairwise_distances(query, points[:1], 0.22), index._sketch(query)[1]
    )
    assert index._known[0][0].sum() / 2 <= limit


@pytest.mark.parametrize("columns", [63, 64, 65, 4096, 4097])
def test_the_largest_gaps_between_bytes_are_cubed_exactly(columns):
    points = np.full((3, columns), [[0], [255], [254]], dtype=np.uint8)
    found = Search(points, p=3, method="scan").nearest(points, 3)
    assert_is_definition(found, points, points, 3, 3)


@pytest.mark.parametrize("p", [0.1, 0.5, 1, 1.5, 3, 16, 50])
def test_the_quick_power_never_overshoots(p):
    for x in np.geomspace(1e-36, 1e5, 3001, dtype=np.float32):
        assert low_power(x, np.float32(p)) <= float(x) ** p + 2.0**-126


@pytest.mark.parametrize(("columns", "method"), [(2, "kd_tree"), (30, "scan")])
@pytest.mark.parametrize("k", [1, 4, 2000])
def test_thousands_of_identical_rows_come_in_row_order(columns, method, k):
    rng = np.random.default_rng(0)
    points = rng.normal(size=(5000, columns))
    points[rng.random(5000) < 0.8] = points[0]
    queries = np.vstack([points[:6], rng.normal(size=(3, columns))])
    assert_is_definition(Search(points, method=method).nearest(queries, k), points, queries, k, 2)


@pytest.mark.parametrize("arrange", [np.asarray, lambda points: np.sort(points, axis=0)])
def test_a_tree_built_by_several_threads_is_right(arrange):
    rng = np.random.default_rng(1)
    points, queries = arrange(rng.random((70_000, 3))), rng.random((30, 3))
    assert_is_definition(KDTree(points).query(queries, 5), points, queries, 5, 2)


def test_byte_sums_do_not_overflow_in_very_wide_rows():
    points = np.zeros((3, 40_000), dtype=np.uint8)
    points[0], points[1, ::2] = 255, 255
    assert_is_definition(Scan(points, 2).nearest(points[2:], 3, 2), points, points[2:], 3, 2)


def test_distances_beyond_a_float_are_refused():
    with pytest.raises(ValueError, match="too large for a float"):
        KDTree(np.eye(9) + 1).query(np.zeros((1, 9)), p=0.001)
