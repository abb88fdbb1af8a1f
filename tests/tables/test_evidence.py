"""The reader decides by what the cells show, asks where two readings fit, and loses nothing."""

import io

import numpy as np
import openpyxl
import pandas as pd
import pytest
from sklearn import datasets

from knn_edu.tables import Question, has_heading, read_cells

random, N = np.random.default_rng(0), 60
ROW = np.arange(N)
KIND = np.repeat(["fig", "pear", "plum"], N // 3)
NOISE = pd.DataFrame({name: random.normal(9, 2, N).round(2) for name in ("width", "height")})


def csv(kind=KIND, header=True, **columns):
    return NOISE.assign(**columns, kind=kind).to_csv(index=False, header=header)


def swap(values, changes):
    return [changes.get(row, value) for row, value in enumerate(values)]


def line(*cells):
    return ",".join(map(str, cells)) + "\n"


W, H = NOISE.width, NOISE.height
LEAKS = {
    "student numbers": 20230001 + ROW,
    "student numbers with holes": 20230001 + ROW**2,
    "short sorted codes": 100 + ROW**2,
    "a count that follows the label": 1 + ROW,
    "ages": 3 + ROW,
    "a spreadsheet's day numbers": 45292 + ROW // 2,
    "seconds": 1_700_000_000 + 3600 * ROW,
    "the label as numbers": ROW // 20,
    "the label in other words": np.char.upper(KIND),
    "the label in other words, with a slip": swap(np.char.upper(KIND), {3: "PEAR"}),
    "the label, divided further": [f"{kind} {n % 2}" for n, kind in enumerate(KIND)],
    "days with the time of day": 45292 + 0.73 * ROW,
    "a clock": 1.37 * ROW,
    "a count with a gap": swap(1001 + ROW, {4: ""}),
    "doses from 0, which the label ignores": random.permutation(N),
    "one tree for each few rows": [f"tree {n // 4}" for n in ROW],
}
QUESTIONS = {
    name: (csv(extra=cells), {"label": "kind"}, "'extra'") for name, cells in LEAKS.items()
}
QUESTIONS |= {
    "the quantity in another unit": (csv(W * 100 + 1), {}, "'width' gives 'kind' away"),
    "the label, one-hot": (
        csv(**pd.get_dummies(KIND, dtype=int)),
        {},
        "'fig', 'pear', 'plum' give",
    ),
    "the label, one-hot in words, less a column and a label": (
        csv(swap(KIND, {0: ""}), **pd.get_dummies(KIND, drop_first=True)),
        {"label": "kind"},
        "'pear', 'plum' give 'kind' away",
    ),
    "the quantity's logarithm": (csv(np.exp(W / 4)), {}, "'width' gives 'kind' away"),
    "sorted codes, shuffled afterwards": (
        NOISE.assign(code=1000 + 7 * ROW, kind=KIND).sample(N, random_state=0).to_csv(index=False),
        {},
        "'code' could be a measurement",
    ),
    "a total of one column only": (csv() + line(W.sum(), 7.77, "all"), {}, "Line 62"),
    "-999": (csv(width=swap(W, {3: -999})), {}, "Line 5, column 'width': -999"),
    "9999": (csv(width=swap(W, {3: 9999})), {}, "9999 could be"),
    "-1": (csv(width=swap(W, {3: -1, 9: -1})), {}, "-1 could be"),
    "-999 as a quantity": (csv(swap(W * H, {3: -999})), {}, "'kind': -999"),
    "a and A": (csv(["a", "A", "b"] * 20), {}, "'a', 'A'"),
    "genotypes": (csv(["AA", "Aa", "aa"] * 20), {}, "'AA', 'Aa', 'aa'"),
    "A and A+": (csv(["A", "A+", "B"] * 20), {}, r"'A', 'A\+'"),
    "a rare dash": (csv(swap(KIND, {5: "-"})), {}, "a class, or a gap"),
    "a quantity after classes": (csv(W * H, town=KIND), {}, "any of 'kind', 'town'"),
    "abalone": (
        pd.DataFrame({"s": KIND, **NOISE, "r": ROW % 25}).to_csv(index=False, header=False),
        {},
        "any of 'D', 'A'",
    ),
    "Pima": (
        pd.DataFrame({"n": ROW % 9, **NOISE, "y": ROW % 2}).to_csv(index=False, header=False),
        {},
        "any of 'D', 'A'",
    ),
    "a mean that looks like data": (csv() + line(W.mean(), H.mean(), "fig"), {}, "Line 62"),
}


@pytest.mark.parametrize(("content", "options", "doubt"), QUESTIONS.values(), ids=QUESTIONS)
def test_a_question_names_the_place_and_each_answer_settles_it(read, content, options, doubt):
    with pytest.raises(Question, match=doubt) as asked:
        read(content, **options)
    assert len(asked.value.answers) > 1
    for name, value in asked.value.answers:
        assert len(read(content, **options, **{name: value}).X) >= N - 1


def with_subtotals():
    parts = [NOISE[kind == KIND].assign(kind=kind) for kind in np.unique(KIND)]
    rows = (part.to_csv(index=False, header=False) + line(*part.sum()[:2], "") for part in parts)
    return line("width", "height", "kind") + "".join(rows) + line(W.sum(), H.sum(), "all")


SAME = {
    "a total": csv() + line(round(W.sum(), 2), round(H.sum(), 2), "Insgesamt"),
    "a rounded mean": csv() + line(round(W.mean(), 1), round(H.mean(), 1), "平均"),
    "a total with its name among the numbers": csv() + line("all", H.sum(), ""),
    "many statistics": csv()
    + NOISE.describe().assign(kind=lambda f: f.index).to_csv(index=False, header=False),
    "a total on top": csv().replace("kind\n", "kind\n" + line(W.sum(), H.sum(), "all")),
    "subtotals": with_subtotals(),
    "day numbers": csv(day=20240101 + ROW % 28),
    "a total from before rounding": csv() + line(*(NOISE.sum() + 0.02).round(2), "all"),
    "a count of the samples": csv(sample=1 + random.permutation(N)),
    "a deviation": csv() + line(*NOISE.std().round(3), "SD"),
    "spellings": csv(swap(KIND, {0: "FIG", 1: "Fig", 30: "pear."})),
}


@pytest.mark.parametrize("content", SAME.values(), ids=SAME)
def test_what_is_no_data_goes_and_the_account_says_so(read, content):
    table = read(content)
    np.testing.assert_array_equal(table.X, NOISE)
    assert table.y.tolist() == KIND.tolist()
    assert any(map(repr(table).count, ["a summary", "left out", "joined"]))


def test_one_leading_zero_makes_codes_only_of_numbers_that_are_equally_long(read):
    counts = random.integers(1, 400, N)
    assert read(csv(pips=swap(counts, {5: "07"}))).X[:, 2].tolist() == swap(counts, {5: 7})
    assert "zip=02134" in read(csv(zip=swap([90210, 10001] * 30, {5: "02134"}))).feature_names


def test_a_row_is_no_summary_for_its_name(read):
    assert len(read(csv(name=swap(["a", "b"] * 30, {59: "total"}))).X) == N


def test_a_named_row_that_happens_to_be_average_stays(read):
    frame = NOISE.round(1).set_axis([f"town {n}" for n in ROW])
    frame.iloc[40] = frame[:40].mean().round(1)
    assert len(read(frame.to_csv()).X) == N


@pytest.mark.parametrize(
    "content",
    [
        'He said "no, thanks" and left.\nIt was late, and cold too.\n"Never," she said, "again.\n',
        'In 2020, we measured all the pears.\n"They were 5 cm wide," said the farmer then.\n',
        "今天天气很好，我们去公园。\n他说你好，然后走了。\n这是第三行，没有数字。\n",
        '<meta charset="utf-8">\n<p class="a">x</p>\n',
        "<p>pears</p>\n<p>plums</p>\n",
    ],
)
def test_prose_and_markup_are_no_tables(read, content):
    with pytest.raises(ValueError, match="not a table"):
        read(content)


def test_sentences_of_one_length_are_not_split_at_their_spaces(read):
    content = "review,label\n" + "".join(f"my order {n} came late,{'ab'[n % 2]}\n" for n in ROW)
    with pytest.raises(Question, match="free text") as asked:
        read(content)
    assert asked.value.answers == (("text", ["review"]),)


def test_a_table_may_be_sorted_by_its_only_measurement(read):
    content = pd.DataFrame({"width": np.sort(W), "kind": KIND}).to_csv(index=False)
    assert read(content).feature_names == ("width",)


def test_signs_are_classes_even_if_one_is_a_gap_among_numbers(read):
    table = read(csv(["-", "+", "++"] * 20, width=swap(W, {1: "-"})))
    assert np.unique(table.y, return_counts=True)[1].tolist() == [20, 20, 20]


def test_r_writes_na_for_a_missing_label(read):
    assert read(csv(swap(KIND, {0: "NA"}), width=swap(W, {1: "NA"}))).unlabelled_lines == (2,)


def test_whole_numbers_are_classes_however_they_are_written(read):
    table = read(csv([f"{n % 12:.18e}" for n in ROW]).replace("kind", "class_id"))
    assert (table.label, table.y.tolist()) == ("class_id", (ROW % 12).tolist())


@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", "digits", "diabetes"])
def test_well_known_tables_raise_no_question(read, name):
    frame = getattr(datasets, f"load_{name}")(as_frame=True).frame
    table = read(frame.to_csv())
    np.testing.assert_allclose(np.column_stack([table.X, table.y]), frame)


def test_a_test_file_is_read_with_its_training_files_meaning(read):
    train = read(csv(share=[f"{n % 17}%" for n in ROW]))
    assert read("9,9,3%,Pear.\n9,9,4%,fig.\n", like=train).y.tolist() == ["pear", "fig"]
    with pytest.raises(Question, match="'share' is in plain numbers, but in %"):
        read(csv(share=0.1), like=train)
    with pytest.raises(ValueError, match="shares no class"):
        read("9,9,3%,apple\n", like=train)


def test_a_test_file_with_other_words_or_a_gap_code_is_questioned(read):
    train = read(csv(ripe=["yes", "no"] * 30))
    with pytest.raises(Question, match="'ripe' has N, Y, but no, yes"):
        read(csv(ripe=["Y", "N"] * 30), like=train)
    with pytest.raises(Question, match="-999 could be"):
        read("width,height,ripe\n-999,8,no\n", like=train)


@pytest.mark.parametrize("factor", [0.01, 10, 1000])
@pytest.mark.parametrize("name", ["width", "price"])
def test_a_test_file_in_another_unit_that_it_does_not_name(read, name, factor):
    frame = NOISE.assign(price=W * H)
    train = read(frame.to_csv(index=False), "price")
    content = frame.assign(**{name: frame[name] * factor})[:20].to_csv(index=False)
    with pytest.raises(Question, match=f"'{name}' is about .*, but about"):
        read(content, like=train)
    assert len(read(content, like=train, exact=name).X) == 20


def test_a_test_file_may_hold_only_the_largest_or_smallest_rows(read):
    frame = datasets.load_breast_cancer(as_frame=True).frame
    train, by_size = read(frame.to_csv()), frame.sort_values("mean area")
    for part in (by_size[:100], by_size[-100:]):
        assert len(read(part.to_csv(), like=train).X) == 100


def test_a_trait_of_one_class_among_several_is_a_feature(read):
    assert "stone" in read(csv(stone=(KIND == "plum") * 1), "kind").feature_names


def test_a_test_file_that_fits_two_layouts(read):
    train = read(NOISE.assign(label=ROW % 2).to_csv(index_label="id"))
    assert read("61,8.5,7.5\n", like=train).X.tolist() == [[8.5, 7.5]]
    with pytest.raises(Question, match="two ways") as asked:
        read("5,9,0\n9,5,1\n", like=train)
    assert read("5,9,0\n9,5,1\n", like=train, **dict(asked.value.answers[1:])).y.tolist() == [0, 1]


def test_merged_cells_fill_their_range_and_errors_are_gaps(read):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [
        ["Orchard"],
        ["width", "height", "kind"],
        *zip(W, H, swap(KIND, {59: "#VALUE!"}), strict=True),
    ]:
        book.active.append(row)
    for cells in ("A1:C1", "C3:C22", "C23:C42"):
        book.active.merge_cells(cells)
    book.save(file)
    table = read(file.getvalue())
    assert (table.y.tolist(), table.unlabelled_lines) == (KIND[:-1].tolist(), (62,))


def test_arff_declares_its_categories(read):
    head = "@RELATION r\n@ATTRIBUTE 'bus route' {7,12}\n@ATTRIBUTE class {是,否}\n@DATA\n"
    table = read(head + "7,是\n12,否\n% rain\n?,否\n")
    assert table.feature_names == ("bus route=12", "bus route=7", "bus route=?")
    assert table.y.tolist() == ["是", "否", "否"]


@pytest.mark.parametrize(
    ("content", "firsts", "heading"),
    [
        ("id\n007\n\n012\n", ["id", "007", "012"], True),
        ("s01;A\ns02;B\n", ["s01", "s02"], False),
        ("a b\nc d\n", ["a b", "c d"], None),
    ],
)
def test_a_list_keeps_its_cells_as_text(tmp_path, content, firsts, heading):
    (tmp_path / "list.csv").write_text(content)
    rows = read_cells(tmp_path / "list.csv")
    assert ([cells[0] for _line, cells in rows], has_heading(rows)) == (firsts, heading)
