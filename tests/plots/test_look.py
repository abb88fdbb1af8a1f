"""The look and the Chinese font come with the figure, and matplotlib is left as it was."""

import io
import subprocess
import sys

import numpy as np
import pytest
from matplotlib import pyplot
from matplotlib.figure import Figure

from knn_edu import plots
from knn_edu.plots import ballot, fonts
from knn_edu.plots.paper import Paper
from knn_edu.plots.style import COLOURS, text_marker

needs_chinese = pytest.mark.skipif(not fonts.cjk_fonts(), reason="No Chinese font is installed")


def test_importing_and_drawing_change_nothing_and_load_nothing_unused():
    code = """if True:
        import sys, matplotlib
        from matplotlib.mathtext import MathTextParser
        def state():
            settings = [repr(matplotlib.rcParams._get(name)) for name in matplotlib.rcParams]
            return settings, MathTextParser.parse, MathTextParser._parser
        before = state()
        from knn_edu import plots, widgets
        widgets.unit_ball()
        assert state() == before
        print(*{"pandas", "sklearn", "matplotlib.pyplot"} & set(sys.modules))
    """
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b""


def test_a_students_own_calls_get_the_look_unless_they_ask_for_another():
    ax = Paper().subplots()
    (usual,), (thin,) = ax.plot([0, 1]), ax.plot([1, 0], lw=1)
    assert (usual.get_color(), usual.get_linewidth(), thin.get_linewidth()) == (COLOURS[0], 2, 1)
    assert (ax.text(0, 0, "a").get_size(), ax.text(0, 0, "a", size=7).get_size()) == (12, 7)


@needs_chinese
@pytest.mark.filterwarnings("error")  # matplotlib warns of each letter that it draws as a box
@pytest.mark.parametrize("kind", [Paper, Figure])
def test_chinese_labels_are_not_boxes(kind):
    figure, labels = kind(layout="constrained"), np.array(["苹果", "梨"])
    axes = figure.subplots(2, 3).ravel()
    plots.points(axes[0], [[0, 0], [1, 1]], labels, ["重量", "大小"], title="水果")
    plots.bars(axes[1], labels, [1, 2], "类别", "个数")
    plots.confusion(axes[2], labels, np.eye(2, dtype=int))
    plots.curves(axes[3], [1, 2], dict.fromkeys(labels, (1, 2)), "甲", "乙")
    plots.gallery(axes[4], np.zeros((2, 784)), labels)
    ballot.voters(axes[5], np.zeros((2, 784)), labels, "梨")
    if kind is Paper:
        axes[0].set_title("学生自己写的")
    figure.draw_without_rendering()
    assert len(text_marker("一").get_path()) < len(text_marker("梨").get_path())


@needs_chinese
@pytest.mark.filterwarnings("error")
def test_ticks_that_appear_only_while_drawing_show_chinese_too():
    figure = Paper(layout="constrained")
    ax = figure.subplots()
    ax.plot(list("甲乙丙丁戊己庚辛"), range(8))
    figure.draw_without_rendering()
    assert "".join(label.get_text() for label in ax.get_xticklabels()) == "甲乙丙丁戊己庚辛"


def test_a_figure_with_no_window_is_drawn_only_when_it_is_shown():
    pyplot.switch_backend("agg")
    draws = []
    figure = plots.panels().figure
    figure.canvas.mpl_connect("draw_event", draws.append)
    pyplot.draw_all()  # as after each cell
    assert not draws
    figure.savefig(io.BytesIO())
    assert draws
    pyplot.close(figure)


@needs_chinese
def test_a_chinese_font_of_any_name_is_found(monkeypatch):
    monkeypatch.setattr(fonts, "FAVOURITES", ())
    (name,) = fonts.cjk_fonts.__wrapped__()
    assert "Last Resort" not in name and "DejaVu" not in name
