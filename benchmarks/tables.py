"""`load_table` against plain `pandas.read_csv`, on MNIST's 60,000 training digits as CSV,
and on a million rows of eight measurements.

python benchmarks/tables.py [ROUNDS]
"""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from knn_edu import load_mnist

# Each reading has a process of its own, so that its peak memory is its own too.
READ = """
import re, sys, time, pandas, knn_edu
read = {reader}
start = time.perf_counter()
read(sys.argv[1])
seconds = time.perf_counter() - start
print(seconds, re.findall(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[0])
"""
READERS = ("pandas.read_csv", "knn_edu.load_table")
WORDS = np.array(["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"])


def forms() -> Iterator[tuple[str, np.ndarray]]:
    """Each has its label first."""
    train, _test = load_mnist()
    cells = np.array(list(map(str, range(256))), object)[np.column_stack([train.y, train.X])]
    yield "clean", cells
    whole, cells[41_234, 400] = cells[41_234, 400], ""
    yield "one gap", cells
    cells[41_234, 400], cells[:, 0] = whole, WORDS[train.y]
    yield "word labels", cells
    cells[:, 1:][np.random.default_rng(0).random(train.X.shape) < 0.01] = ""
    yield "and 1% gaps", cells
    cells[:, 1:] = np.array([f"{n / 255:.4g}" for n in range(256)], object)[train.X]
    yield "fractions", cells
    tall = np.random.default_rng(0).normal(size=(10**6, 9)).round(4).astype(str).astype(object)
    tall[:, 0] = np.resize(WORDS[train.y], len(tall))
    yield "tall", tall


def measure(reader: str, path: Path) -> list[float]:
    """Seconds, and peak memory in MB as Linux counts it."""
    output = subprocess.check_output([sys.executable, "-c", READ.format(reader=reader), path])
    seconds, kilobytes = map(float, output.split())
    return [seconds, kilobytes / 1000]


def main(rounds: int) -> None:
    print(f"best of {rounds}       pandas.read_csv      load_table    time  memory")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "mnist_train.csv"
        for name, cells in forms():
            header = ["label", *(f"pixel{n}" for n in range(cells.shape[1] - 1))]
            path.write_text("".join(",".join(row) + "\n" for row in [header, *cells]))
            in_turns = [[measure(reader, path) for reader in READERS] for _round in range(rounds)]
            theirs, ours = np.min(in_turns, axis=0)
            figures = "".join(
                f"{seconds:8.2f} s {peak:4.0f} MB" for seconds, peak in (theirs, ours)
            )
            print(f"{name:12}{figures}", *(f"{ratio:6.2f}x" for ratio in ours / theirs))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 3)
