"""`load_table` on text and workbooks, as people save them."""

import gzip
import io
import subprocess
import sys
import unicodedata

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knn_edu import load_table
from knn_edu.bundled import DATA
from knn_edu.tables import blocks, files, grid, quick

NAMES = ["height", "girth", "weight", "tree"]
X = np.array([[2.5, 0.4, 1200.5], [3.1, 0.6, 1350.5], [7.4, 1.1, 4100.5], [8.2, 1.3, 4420.5]] * 2)
X[4:] += 0.25
Y = ["ash", "ash", "oak", "oak"] * 2
ROWS = [[*(f"{value:g}" for value in x), label] for x, label in zip(X, Y, strict=True)]


def text(rows, separator=","):
    return "".join(separator.join(row) + "\n" for row in rows)


BODY, PLAIN = text(ROWS), text([NAMES, *ROWS])
GERMAN = text([NAMES, *ROWS], ";").replace(".", ",")
FRAME = pd.DataFrame(X, columns=NAMES[:3]).assign(tree=Y)


def with_column(name, values, first=False):
    rows = zip([NAMES, *ROWS], [name, *values], strict=True)
    return text([[cell, *row] if first else [*row[:3], cell, row[3]] for row, cell in rows])


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        page = book.create_sheet(name)
        for row in rows:
            page.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


CELLS = [NAMES, *FRAME.to_numpy().tolist()]
FORMS = {
    "plain": PLAIN,
    "no header": BODY,
    "tabs": text([NAMES, *ROWS], "\t"),
    "bars": text([NAMES, *ROWS], " | "),
    "aligned": "".join("".join(f"{cell:>9}" for cell in row) + "\n" for row in [NAMES, *ROWS]),
    "Chinese commas": text([NAMES, *ROWS], "，"),
    "decimal commas": GERMAN,
    "decimal commas, no header": GERMAN.split("\n", 1)[1],
    "decimal commas and spaces": GERMAN.replace(";", " ").split("\n", 1)[1],
    "thousands points": GERMAN.replace("1200", "1.200").replace("4100", "4.100"),
    "thousands commas": PLAIN.replace("1200.5", '"1,200.5"'),
    "thousands spaces": GERMAN.replace("1200", "1\xa0200"),
    "thousands spaces and tabs": text([[a, b, f"{c[0]} {c[1:]}", d] for a, b, c, d in ROWS], "\t"),
    "full-width digits": BODY.replace("2.5", "２．５"),
    "units": text([NAMES, *([f"{a} m", f"{b}%", f"${c}", d] for a, b, c, d in ROWS)]),
    "quotes and spaces": text([[f'"{cell}" ' for cell in row] for row in [NAMES, *ROWS]], ", "),
    "Windows": ("\ufeff" + BODY).replace("\n", "\r\n"),
    "old Mac": PLAIN.replace("\n", "\r"),
    "UTF-16": text([NAMES, *ROWS], "\t").encode("utf-16"),
    "gzip": gzip.compress(PLAIN.encode("utf-8")),
    "titles": "Wood survey,,,\nplot:,7\n,,,\n" + PLAIN + ",,,\n\n",
    "title of many words": "Trees of our old wood\n" + text([NAMES, *ROWS], " "),
    "comments": "# a, b\n" + text([NAMES, *ROWS[:3], ["# rain"], *ROWS[3:]]),
    "footer": PLAIN + "43.4,7.8,22145,Total\n\nSource: the ranger\n",
    "two files joined": text([NAMES, *ROWS[:4], NAMES, *ROWS[4:]]),
    "margins": text([["", *row, ""] for row in [NAMES, *ROWS]]),
    "separator after data only": text([NAMES, *([*row, ""] for row in ROWS)]),
    "pandas index": FRAME.to_csv(),
    "pandas numbered columns": FRAME.set_axis([0, 1, 2, "tree"], axis=1).to_csv(index=False),
    "years as names": PLAIN.replace("height,girth,weight", "2021,2022,2023"),
    "R row names": text([NAMES, *([f'"{n}"', *row] for n, row in enumerate(ROWS, 1))], " "),
    "label first": text([[row[3], *row[:3]] for row in ROWS]),
    "row numbers": with_column("n", "31245678", first=True),
    "row numbers inside": with_column("sample", "12345678"),
    "student numbers": with_column("Student No.", [str(2400 + n * n) for n in range(8)]),
    "ticks": with_column("checked", ["yes", ""] * 4),
    "identifier": with_column("TreeID", ["5", "90", "17", "3", "44", "8", "61", "2"]),
    "long codes": with_column("card", [f"11010119900307{n:04}" for n in range(8)]),
    "dates": with_column("seen", ["2024-05-01", "03.05.2024"] * 4),
    "free text": with_column("remark", [f'"leans, a bit\nto side {n}"' for n in range(8)]),
    "separator stated": "sep=~\n" + text([NAMES, *ROWS], "~"),
    "R row names of a subset": text(
        [NAMES, *([f'"{n * 3}"', *row] for n, row in enumerate(ROWS))], " "
    ),
    "ARFF": "% wood\n@relation t\n"
    + "".join(f"@attribute {name} real\n" for name in NAMES[:3])
    + "@attribute 树 {ash,oak}\n@data\n"
    + BODY,
    "workbook": workbook(notes=[["Measured in May"]], trees=[["Survey"], [], *CELLS]),
}


@pytest.mark.parametrize("content", FORMS.values(), ids=FORMS)
def test_every_form_gives_the_same_table(read, content):
    table = read(content)
    np.testing.assert_allclose(table.X, X)
    assert table.y.tolist() == Y


@pytest.mark.parametrize(
    ("encoding", "name", "label"),
    [
        ("gbk", "高度", "橡树"),
        ("cp1252", "Höhe", "chêne"),
        ("utf-8", "高度", "chêne"),
        ("utf-8", "größe µm", "ééé àèù"),
    ],
)
def test_encodings(read, encoding, name, label):
    table = read(PLAIN.replace("height", name).replace("oak", label).encode(encoding))
    assert (table.feature_names[0], table.y[2]) == (name, label)


def test_both_ways_to_store_an_accent_are_one_class(read):
    content = PLAIN.replace("oak", unicodedata.normalize("NFD", "é"), 1).replace("oak", "é")
    assert set(read(content).y) == {"ash", "é"}


ROUND = "mass\ttree\n1.234\tash\n2.500\tash\n7.125\toak\n9.750\toak\n"
FAULTS = {
    "typo": (PLAIN.replace("1.1", "l.1"), "Line 4, column 'girth': 'l.1'"),
    "infinity": (PLAIN.replace("1.1", "1e999"), "Line 4, column 'girth': '1e999'"),
    "two decimal marks": (GERMAN.replace("1,1", "1.1"), "Line 4, column 'girth': '1.1'"),
    "two units": (with_column("age", [*(f"{n}k" for n in range(7)), "80"]), "Line 9.*'80'"),
    "long row": (PLAIN.replace("1.1", "1,1"), "Line 4 has 5 cells"),
    "short first row": (BODY.replace("0.4,1200.5,", ""), "Line 1 has 2 cells"),
    "truncated": (PLAIN[:-9], "Line 9 has 3 cells.*truncated"),
    "open quote": (PLAIN.replace("oak", '"oak', 1), "Line 4 cannot be split"),
    "point or thousands": (ROUND, "Line 2, column 'mass': '1.234'.*--decimal"),
    "comma or thousands": (ROUND.replace(".", ","), "'1,234'.*--decimal"),
    "header or typo": (BODY.replace("0.4", "o.4"), "Line 1 could be data.*--no-header"),
    "header or counting": ("1,2,3\n4,1,3\n5,0,2\n2,2,2\n", "Line 1 could be data"),
    "two labels": (with_column("soil", "aabbabab", first=True), "'tree', 'soil'.*--label"),
    "label never filled": (text([NAMES, *([*r[:3], ""] for r in ROWS)]), "'weight', 'tree'"),
    "a few remarks": (
        text(
            [*row, note]
            for row, note in zip([NAMES, *ROWS], ["note", *"aab", *[""] * 5], strict=True)
        ),
        "'tree', 'note'.*label=\"tree\"",
    ),
    "row of units": (text([NAMES, ["m", "m", "kg", ""], *ROWS]), "Line 2.*--skip 2"),
    "two sheets": (workbook(may=CELLS, june=CELLS), "'may', 'june'.*--sheet"),
    "JSON": (FRAME.to_json(orient="records"), "not a table"),
    "JSON lines": (FRAME.to_json(orient="records", lines=True), "not a table"),
    "HTML": (FRAME.to_html(), "not a table"),
    "prose": ('"Come in," she said, and he did.\nIt was late in the day by then.\n', "not a table"),
    "formulas": (
        workbook(a=[NAMES, *([*r[:2], "=A2*2", r[3]] for r in CELLS[1:])]),
        "Column C holds formulas",
    ),
    "empty": ("\n", "empty"),
    "only a header": (text([NAMES]), "no rows of data"),
    "one column": ("a\n1\n2\n", "a label and a feature"),
    "binary": (bytes(range(256)), "Save it as CSV"),
    "cut gzip": (gzip.compress(PLAIN.encode("utf-8"))[:-12], "truncated"),
    "cut workbook": (workbook(trees=CELLS)[:-200], "truncated"),
    "many categories": (
        "town,label\n" + "".join(f"t{n % 201},{n % 2}\n" for n in range(900)),
        "201 categories.*--ignore",
    ),
}


@pytest.mark.parametrize(("content", "message"), FAULTS.values(), ids=FAULTS)
def test_doubt_is_an_error_that_names_the_file_and_the_place(read, content, message):
    with pytest.raises(ValueError, match="^树 1.csv: .*" + message):
        read(content)


def test_options_settle_the_doubts(read):
    assert read(ROUND, decimal=".").X[0, 0] == 1.234
    assert read(ROUND, decimal=",").X[0, 0] == 1234
    assert read(FAULTS["long row"][0], skip=4).lines.tolist() == [2, 3, 5, 6, 7, 8, 9]
    assert np.isnan(read(FAULTS["typo"][0], gaps="l.1").X[2, 1])
    assert np.isnan(read(PLAIN.replace("1.1", "-99.0"), gaps=-99).X[2, 1])
    assert "girth=l.1" in read(FAULTS["typo"][0], "tree", categorical="girth").feature_names
    assert read(FAULTS["typo"][0], ignore="girth").feature_names == ("height", "weight")
    assert read(FAULTS["two labels"][0], "soil").label == "soil"
    assert read(FAULTS["two labels"][0], -1).label == "tree"
    assert len(read(FAULTS["header or counting"][0], -1, header=False).X) == 4
    assert len(read(FAULTS["header or counting"][0], -1, header=1).X) == 3
    assert len(read(workbook(may=CELLS, june=CELLS[:5]), sheet="june").X) == 4
    assert read(FORMS["row numbers"], numeric="n").feature_names[0] == "n"
    assert read(PLAIN.replace(",", ":"), separator=":").label == "tree"
    assert read(PLAIN.replace("oak", "дуб").encode("cp1251"), encoding="cp1251").y[2] == "дуб"
    assert read(PLAIN, False).y is None
    assert read(PLAIN, "height").regression
    assert read(PLAIN, "height", regression=False).y[0] == "2.5"


def test_a_number_stored_in_a_workbook_is_never_in_doubt(read):
    rows = [["mass", "tree"], [1.234, "a"], [2.125, "a"], [7.125, "b"], [9.875, "b"]]
    assert read(workbook(trees=rows)).X[:, 0].tolist() == [1.234, 2.125, 7.125, 9.875]


@pytest.mark.parametrize(
    "labels", [("NA", "EU"), ("None", "mild"), ("01", "1"), ("+", "-"), ("<$5", "=A1"), (3, 10)]
)
def test_labels_come_back_as_they_were_written(read, labels):
    table = read(PLAIN.replace("ash", str(labels[0])).replace("oak", str(labels[1])))
    assert table.y.tolist() == [labels[label == "oak"] for label in Y]


def test_all_that_is_left_out_or_missing_is_reported(read):
    content = "Survey\n" + with_column("id", "12345678").replace("0.6,", "?,").replace("ash", "", 1)
    table = read(content.replace("oak", "Oak", 1))
    assert len(table.X) == 7
    for fact in ("1 (Survey)", "label: line 3", "girth: line 4", "id (a row", "Oak = oak"):
        assert fact in repr(table)


def test_repeated_names_stay_apart(read):
    table = read(PLAIN.replace("girth", "height"))
    assert table.feature_names == ("height", "height (B)", "weight")
    np.testing.assert_allclose(table.X, X)


def test_penguins_agree_with_pandas():
    table, frame = load_table(DATA / "penguins.csv"), pd.read_csv(DATA / "penguins.csv")
    features = frame.drop(columns="species").fillna({"sex": "?"})
    expected = pd.get_dummies(features, prefix_sep="=", dtype=float)
    assert sorted(table.feature_names) == sorted(expected)
    np.testing.assert_array_equal(table.X, expected[list(table.feature_names)])
    assert table.y.tolist() == frame["species"].tolist()


@pytest.mark.parametrize(
    "content",
    [
        "SOIL,weight,extra,girth,height\nsand,9,x,2,1\npeat,8,y,,3\n",
        "1,2,9,sand\n3,,8,peat\n",
        "1,2,9,sand,?\n3,,8,peat,?\n",
    ],
)
def test_a_test_file_is_encoded_like_its_training_file(read, content):
    train = read(with_column("soil", ["clay", "sand"] * 4), "tree")
    test = read(content, like=train)
    np.testing.assert_array_equal(test.X, [[1, 2, 9, 0, 1], [3, np.nan, 8, 0, 0]])
    assert test.y is None
    assert "not seen in training: peat" in repr(test)


def test_a_test_file_of_one_row_keeps_its_gap_in_place(read):
    train = read(BODY.replace("ash", "1").replace("oak", "2"))
    test = read(",0.5,1300,2\n", like=train)
    np.testing.assert_array_equal(test.X, [[np.nan, 0.5, 1300]])
    assert test.y.tolist() == [2]


def test_a_test_file_that_lacks_a_feature_is_refused(read):
    with pytest.raises(ValueError, match="lacks the training file's column 'girth'"):
        read("height,weight\n1,2\n", like=read(PLAIN))


def test_a_test_file_must_agree_in_units_and_kind_of_label(read):
    train = read(FORMS["units"])
    with pytest.raises(ValueError, match="'height' is in cm, but in m"):
        read(FORMS["units"].replace(" m,", " cm,"), like=train)
    with pytest.raises(ValueError, match="shares no class"):
        read(PLAIN, like=read(PLAIN.replace("ash", "1").replace("oak", "2")))


def both_ways(read, monkeypatch, content):
    """What the quick way makes of it, in blocks of a few lines, and what the slow way does."""
    monkeypatch.setattr(quick, "SMALL_BLOCK", 700)
    monkeypatch.setattr(quick, "LARGE_BLOCK", 900)
    for threshold in (0, 10**9):
        monkeypatch.setattr(grid, "QUICK_FROM_BYTES", threshold)
        try:
            table = read(content)
            yield repr(table), table.X.tobytes(), table.y.tolist(), table.lines.tolist()
        except ValueError as error:
            yield str(error)


ODD_CELLS = [
    "7",
    "300",
    "9876",
    "12345",
    "-2",
    "2.5",
    "",
    " ",
    "NA",
    " ? ",
    "x",
    "1 2",
    "07",
    '"5"',
]
ODD_CELLS += ["1,1", "1\n", "inf", "True", "16777217", str(blocks.GAP)]


@pytest.mark.parametrize("odd", ODD_CELLS)
@pytest.mark.parametrize("word", ["NA", '"梨 "', '"b,c"', '"b,,c"', ' "b"', "", '"b\nc"', '"b""c"'])
def test_the_quick_way_through_a_large_file_changes_nothing(read, monkeypatch, odd, word):
    rows = [[str(n % 7), str(n * n % 90), ("a", "d", word)[n % 3]] for n in range(300)]
    rows[280][1], rows[150] = odd, ["", "", ""]
    quickly, slowly = both_ways(read, monkeypatch, text([["a", "b", "label"], *rows]))
    assert quickly == slowly


@pytest.mark.parametrize("separator", ",\t ")
@pytest.mark.parametrize("scale", [1, 11, -0.25])
def test_the_quick_way_reads_every_short_number(read, monkeypatch, separator, scale):
    numbers = np.random.default_rng(0).permutation(10_000).reshape(-1, 20) * scale
    monkeypatch.setattr(grid, "QUICK_FROM_BYTES", 0)
    monkeypatch.delattr(grid, "_data_rows")  # the slow way
    content = "Title\n\n" + text([list(map(str, row)) for row in numbers], separator)
    table = read(content.strip().replace("\n", "\r\n"), False)
    np.testing.assert_array_equal(table.X, numbers)
    assert table.lines.tolist() == list(range(3, 503))


def test_a_gap_in_a_large_table_of_pixels_widens_nothing_else(read, monkeypatch):
    pixels = np.random.default_rng(0).integers(0, 256, (600, 64)).astype(object)
    monkeypatch.setattr(grid, "QUICK_FROM_BYTES", 0)
    monkeypatch.delattr(grid, "_data_rows")  # the slow way
    pixels[400, 9] = ""
    table = read(text([["ab"[n % 2], *map(str, row)] for n, row in enumerate(pixels)]))
    pixels[400, 9] = np.nan
    np.testing.assert_array_equal(table.X, pixels.astype(np.float32), strict=True)


@pytest.mark.parametrize("pack", [bytes, gzip.compress, lambda _: workbook(trees=CELLS * 99)])
def test_the_size_limit_holds_packed_or_not(read, monkeypatch, pack):
    monkeypatch.setattr(files, "MOST_BYTES", 50_000)
    with pytest.raises(ValueError, match="more than 50,000 bytes"):
        read(pack(b"1,2\n" * 20_000))


@pytest.mark.parametrize(
    ("content", "what"),
    [
        (b"1,2\n" * 2_000_001, "2,000,000 lines"),
        (b"1," * 20_001 + b"\n", "20,000 columns"),
        ((b"1," * 999 + b"1\n") * 200 + b"\n" * 100_000, "100,000,000 cells"),
    ],
    ids=["lines", "columns", "cells"],
)
def test_other_limits(read, content, what):
    with pytest.raises(ValueError, match=f"more than {what}"):
        read(content)


@settings(max_examples=150)
@given(st.lists(st.sampled_from([*',,,;\t\n\n\n "#.-012a²', "NA", "label", "1.234"]), max_size=40))
def test_any_text_gives_a_table_or_a_plain_error(tmp_path_factory, pieces):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_text("".join(pieces))
    try:
        table = load_table(path)
    except ValueError as error:
        assert str(error).startswith("any.csv: ") and str(error).endswith(".")
    else:
        assert table.X.shape == (len(table.y), len(table.feature_names))


def test_pandas_waits_until_a_table_is_read():
    program = "import sys, knn_edu; knn_edu.load_mnist(); sys.exit('pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
