"""Whatever state the store of compiled code is in, the answer comes."""

import os
import subprocess
import sys

import pytest

LOOP = """
from knn_edu.search.compiled import compiled

@compiled()
def double(x):
    return 2 * x
"""
USE = "from loop import double; print(double(21), len(double.stats.cache_hits))"


@pytest.fixture
def run(tmp_path):
    (tmp_path / "loop.py").write_text(LOOP)

    def run(code=USE, **variables):
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "store")} | variables
        command = [sys.executable, "-B", "-c", code]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True).strip()

    return run


def test_a_damaged_store_is_mended(run, tmp_path):
    assert run() == "42 0"
    for pattern, length in [("*.nbi", 0), ("*.nbc", 100)]:
        (path,) = tmp_path.rglob(pattern)
        path.write_bytes(path.read_bytes()[:length])
        assert run() == "42 0"
    assert run() == "42 1"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on a file's size")
def test_a_full_disk_costs_only_the_compilation(run):
    full = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000));"
    assert run(full + USE) == "42 0"


def test_every_search_runs_under_a_debugger(run):
    code = """
import numpy as np
from knn_edu import KNNClassifier

X = np.random.default_rng(0).integers(256, size=(90, 30), dtype=np.uint8)
for options in [{}, {"p": 1}, {"p": 3}, {"metric": "cosine"}, {"metric": "hamming"}]:
    for points in (X, X / 7):
        plain, *others = (
            KNNClassifier(search=search, **options).fit(points, [0] * 90).kneighbors(points[:2])
            for search in ("plain", "auto", "kd_tree", "scan")
        )
        np.testing.assert_equal(others, [plain] * 3)
print("the same")
"""
    assert run(code, NUMBA_DISABLE_JIT="1") == "the same"


def test_the_warp_distance_runs_under_a_debugger(run):
    code = """
import numpy as np
from knn_edu.digits import Settings, gradients, warp_distance
from knn_edu.digits.fast_warp import warp_distances

X = np.random.default_rng(0).integers(256, size=(2, 784), dtype=np.uint8)
near = Settings(reach=1)
fast = warp_distances(X[:1], X, np.array([[1]]), near)[0, 0]
print(gradients(np.full(784, 255)).max(), fast == warp_distance(*X, near))
"""
    assert run(code, NUMBA_DISABLE_JIT="1") == f"{4 * 255} True"
