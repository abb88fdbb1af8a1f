"""nbval as this project sets it up: what it forgives, and what one lesson leaves to the next."""

import subprocess
import sys
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_notebook, new_output

PROJECT = Path(__file__).parents[2]


def printing(code, text):
    return new_code_cell(code, outputs=[new_output("stream", text=text + "\n")], execution_count=1)


def test_only_a_changed_result_fails_and_each_lesson_starts_afresh(tmp_path):
    fresh = printing(
        "import os, sys, numpy\n"
        "print('knn_edu' in sys.modules, hasattr(numpy, 'mark'), sorted(os.listdir()))\n"
        "import knn_edu\n"
        "numpy.mark = 1",
        "False False ['a.ipynb', 'b.ipynb']",
    )
    timed = [
        printing(f"print({text!r})", "right: 9,609 samples in 0.9 s")
        for text in ("right: 9,609 samples in 12.5 s", "right: 9,608 samples in 0.9 s")
    ]
    nbformat.write(new_notebook(cells=[fresh]), tmp_path / "a.ipynb")
    nbformat.write(new_notebook(cells=[fresh, *timed]), tmp_path / "b.ipynb")
    command = [sys.executable, "-m", "pytest", "-q", "-c", "pyproject.toml", tmp_path]
    report = subprocess.run(command, cwd=PROJECT, capture_output=True).stdout
    assert report.startswith(b"...F"), report
