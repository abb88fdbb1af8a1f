"""The upload widget, against `evaluate`."""

import html
import io

import numpy as np
import openpyxl
import pytest
from uploads import ODD, ODD_TABLE, TWO_LABELS

from knn_edu import evaluate, load_table, widgets
from knn_edu.bundled import DATA


@pytest.fixture
def widget():
    made = widgets.upload()
    yield made
    made.close()


def send(widget, content, name="mine.csv"):
    data = content.encode("utf-8") if isinstance(content, str) else content
    widget.receive(name, len(data), data)
    assert widget.error == ""


@pytest.mark.parametrize("label", ["species", "sex", "body_mass_g"])
def test_the_scores_are_those_of_evaluates_cross_validation(widget, label):
    widget.label.value = label
    for standardize, trial in evaluate(DATA / "penguins.csv", label=label).trials.items():
        for k in (1, 12):
            widget.k.value, widget.standardize.value = k, standardize
            mean = trial.mean[k - 1]
            expected = f"RMSE {mean**0.5:.4g}" if trial.regression else f"Accuracy {mean:.1%}"
            assert widget.text.startswith(expected)


@pytest.mark.filterwarnings("error:Glyph")
def test_labels_stay_text_in_the_figure(widget):
    send(widget, ODD_TABLE.encode("gbk"))
    shown = [tick.get_text().replace(r"\$", "$") for tick in widget.detail.get_yticklabels()]
    assert shown == sorted(ODD)


@pytest.mark.filterwarnings("error:Glyph")
@pytest.mark.parametrize("names", [["桃", "梨"], ["Strongly agree <a>", "Strongly agree <b>"]])
def test_chinese_and_long_names_are_shown_in_html(widget, names):
    send(widget, "size,kind\n" + "".join(f"{n}.5,{names[n // 6]}\n" for n in range(12)))
    assert [tick.get_text() for tick in widget.detail.get_yticklabels()] == ["#1", "#2"]
    assert f"#2 {html.escape(names[1])}<" in widget.matrix.value


def test_every_question_has_a_control_and_the_call_does_the_same(widget, monkeypatch):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for page in (book.active, book.create_sheet("May")):
        page.append(["soil", "size", "plot", "tree"])
        for n in range(24):
            page.append(["aAb"[n % 3], -999 if n == 7 else n % 11 + 0.5, n % 5, "xy"[n // 12]])
    book.save(file)
    send(widget, file.getvalue(), "mine.xlsx")
    assert [name for name, _value in widget.form.menus["sheet"].options][1:] == ["Sheet", "May"]
    widget.form.menus["sheet"].value = "May"
    for doubt in ("The label could be", "could be one value", "a code for a gap"):
        assert doubt in widget.text and "=" not in widget.text
        widget.form.answers.children[0].click()
    widget.form.roles["plot"].value = "group"
    assert [role.value for role in widget.form.roles.values()] == [
        "categorical",
        "numeric",
        "group",
        "label",
    ]
    monkeypatch.chdir(widget.path.parent)
    scope = {"load_table": load_table}
    exec(html.unescape(widget.form.call.value[len("<code>") : -len("</code>")]), scope)
    assert repr(scope["table"]) == repr(widget.result.table)


def test_nothing_of_the_last_file_stays(widget):
    texts, show = [], widget.screen.show
    widget.screen.show = lambda frame, slide: texts.append(frame.text) or show(frame, slide)
    widget.form.roles["year"].value, widget.k.value = "ignore", 9
    widget.receive("large.csv", 10**8, b"")
    assert texts[-2] == "Reading large.csv ..." and "too large" in texts[-1]
    assert (widget.result, widget.k.value, len(widget.label.options)) == (None, 5, 1)
    assert not (widget.form.options or widget.form.preview.children or widget.form.call.value)


def test_a_label_in_doubt_can_be_chosen_from_the_menu(widget):
    widget.label.value = "sex"
    send(widget, TWO_LABELS)
    assert "could be any of 'tree', 'soil'" in widget.text
    widget.label.value = "tree"
    assert "Label: tree" in widget.text
    assert widget.k.max == 7  # 9 rows, less the largest fold


def test_a_bad_file_replaces_the_result_and_a_good_one_restores_it(widget):
    before = widget.png
    send(widget, ODD_TABLE.replace("0.3", "o.3", 1))
    assert widget.text.startswith("mine.csv: Line 5")
    assert widget.png != before
    send(widget, (DATA / "wine.csv").read_bytes())
    assert "Label: cultivar" in widget.text


def test_arrays_with_many_classes(widget):
    file = io.BytesIO()
    np.savez(file, x=np.arange(150.0)[:, None], y=np.arange(150) // 5)
    send(widget, file.getvalue(), "mine.npz")
    assert widget.text.startswith("Accuracy")
