"""The manual's examples run, and its links lead somewhere."""

import ast
import re
from pathlib import Path

import nbformat
import pytest

PROJECT = Path(__file__).parents[2]
PAGES = [*PROJECT.glob("*.md"), *PROJECT.glob("docs/**/*.md")]
# An example that two pages share, but for its comments, is run once.
EXAMPLES = {
    ast.unparse(ast.parse(code)): f"{page.relative_to(PROJECT).as_posix()}-{number}"
    for page in PAGES
    for number, code in enumerate(re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.S))
}


@pytest.mark.parametrize("code", EXAMPLES, ids=EXAMPLES.values())
def test_an_example_runs_in_an_empty_folder(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "assert " in code
    exec(code, {})


@pytest.mark.parametrize(
    "page",
    [*PAGES, *PROJECT.glob("notebooks/*.ipynb"), *PROJECT.glob("notebooks/zh/*.ipynb")],
    ids=lambda page: page.relative_to(PROJECT).as_posix(),
)
def test_links_lead_to_files(page):
    text = page.read_text("utf-8")
    if page.suffix == ".ipynb":
        cells = nbformat.reads(text, as_version=4).cells
        text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    targets = re.findall(r"\]\((?!https?:)([^)#\s]+)[^)]*\)", text)
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("name", ["pyproject.toml", "environment.yml", "tests/nbval_sanitize.cfg"])
def test_files_that_windows_may_read_as_gbk_are_ascii(name):
    assert (PROJECT / name).read_bytes().isascii()
