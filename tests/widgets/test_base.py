"""What every widget inherits: redrawing, errors, threads, the still picture and memory."""

import gc
import io
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import matplotlib.pyplot as plt
import numpy as np
import pytest
from PIL import Image

from knn_edu import widgets
from knn_edu.widgets import base, notebook
from knn_edu.widgets.base import Widget
from knn_edu.widgets.controls import slider


class Line(Widget):
    def __init__(self, slope=1, top=10):
        self.slope, self.top = slider("slope", 0, 9, slope), slider("top", 1, 20, top)
        self.draws, self.events = 0, []
        super().__init__("A line", [self.slope, self.top], size=(4, 2))

    def background(self, figure):
        figure.set_layout_engine("none")
        self.ax = figure.add_axes((0.25, 0.25, 0.5, 0.5), xlim=(0, 2))

    def draw(self):
        self.draws += 1
        self.ax.plot([0, 1], [0, self.slope.value])
        self.ax.set(title=f"${self.slope.value}x$", ylim=(0, self.top.value))
        return f"run {1 / self.slope.value:.2f}"

    def on_pointer(self, event):
        self.events.append((event.kind, round(event.x, 6), round(event.y, 6)))


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)))


def from_browser(widget, **message):
    widget.screen._handle_custom_msg(message, [])


def test_a_redrawn_picture_is_the_same_as_a_new_one():
    figures = plt.get_fignums()
    widget = Line()
    for slope, top in [(5, 10), (2, 4), (9, 4)]:
        widget.slope.value, widget.top.value = slope, top
        np.testing.assert_array_equal(
            pixels(widget.screen.frame["png"]), pixels(Line(slope, top).png)
        )
    assert plt.get_fignums() == figures


def test_the_panels_lie_where_they_are_shown_after_another_background_was_drawn_ahead():
    class Square(Line):
        def background_key(self):
            return self.top.value

        def background(self, figure):
            self.ax = figure.subplots(subplot_kw={"aspect": 1, "xlim": (0, 10)})

    widget = Square()
    shown = widget.ax.bbox.bounds
    widget.frame_at(widget.top, 0)
    assert widget.figure.axes[0].bbox.bounds == pytest.approx(shown)


def test_an_action_that_sets_two_controls_draws_once():
    widget = Line()
    widget.refresh(lambda: (widget.slope.set_trait("value", 4), widget.top.set_trait("value", 5)))
    assert (widget.draws, widget.text) == (2, "run 0.25")


def test_an_error_shows_until_the_next_good_picture():
    widget = Line()
    before = widget.png
    widget.slope.value = 0
    assert (widget.error, widget.png) == ("ZeroDivisionError: division by zero", before)
    widget.slope.value = 2
    assert (widget.error, widget.png) == ("", Line(2).png)
    with pytest.raises(ZeroDivisionError):
        Line(0)


@pytest.mark.parametrize("density", [1, 2])
def test_the_pointer_arrives_in_the_units_of_the_data(density):
    widget = Line()
    from_browser(widget, kind="density", density=density)
    assert pixels(widget.screen.frame["png"]).shape == (180 * density, 360 * density, 3)
    drag = [("down", [0.5, 0.5]), ("move", [1, 0.25]), ("up", [0.25, 0.75])]
    for kind, place in [*drag, ("down", [0.1, 0.1]), ("up", [0.5, 0.5])]:  # then one from outside
        from_browser(widget, kind=kind, place=place)
    assert widget.events == [("down", 1, 5), ("move", 3, 0), ("up", 0, 10)]


def test_a_picture_drawn_ahead_is_used_once_the_slider_gets_there_unless_it_is_stale(monkeypatch):
    widget, renders = Line(), []
    render = widget._painter.render
    monkeypatch.setattr(widget._painter, "render", lambda: renders.append(1) or render())
    for index in (2, 3):
        from_browser(widget, kind="ahead", slider=0, index=index)
    assert (widget.slope.value, widget.text) == (1, "run 1.00")
    from_browser(widget, kind="slide", slider=0, index=2)
    assert (len(renders), widget.png, widget.text) == (2, Line(2).png, "run 0.50")
    widget.top.value = 5
    from_browser(widget, kind="slide", slider=0, index=3)
    assert widget.png == Line(3, 5).png

    monkeypatch.setattr(base, "MOST_KEPT_BYTES", 2.5 * len(widget.png))
    for index in range(4, 9):
        from_browser(widget, kind="ahead", slider=0, index=index)
    assert list(widget._pngs) == [(0, 7), (0, 8)]


def test_two_threads_can_move_controls_at_once():
    widget, other = Line(), Line()

    def sweep(control):
        for value in [*range(1, 10)] * 2:
            control.value = value
            assert widget.error == other.error == ""

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(sweep, [widget.slope, widget.top, other.slope]))
    assert widget.png == Line(9, 9).png


def test_the_output_carries_a_still_picture(monkeypatch):
    outputs = []
    monkeypatch.setattr(notebook, "display", lambda data, **options: outputs.append(data))
    Line()._ipython_display_()
    assert set(outputs[-1]) == {notebook.VIEW, "image/png", "text/plain"}
    assert outputs[-1]["text/plain"] == "[A line]"


@pytest.fixture
def blocks_in_use():
    """Python's count of live objects. Every array and artist is at least one."""

    def count():
        gc.collect()
        return sys.getallocatedblocks()

    gc.collect()
    gc.freeze()  # so that each count need not visit the objects of every earlier test
    yield count
    gc.unfreeze()


def test_memory_does_not_grow_as_the_controls_move(blocks_in_use):
    points = np.random.default_rng(0).random((8, 2))
    widget = widgets.playground(points, np.arange(8) % 2)
    widget.figure.set_dpi(30)  # the same artists, drawn sooner

    def move(times):
        for number in range(times):
            if number % 50 == 0:
                widget.p.value = 3 - widget.p.value
            elif number % 2:
                widget.k.value = 1 + number % 7
            else:
                widget.point("move", widget.plane, *points[number % 5])
        assert widget.error == ""
        return blocks_in_use()

    warm = move(100)  # fills matplotlib's caches
    assert move(200) - warm < 400


def test_running_a_cell_again_frees_its_last_widgets(monkeypatch, blocks_in_use):
    shell, kept = SimpleNamespace(), []  # IPython's `Out` keeps every result
    monkeypatch.setattr(notebook, "get_ipython", lambda: shell)
    monkeypatch.setattr(notebook, "_made", {})

    def run(cell):
        shell.parent_header = {"metadata": {"cellId": cell}, "header": {"msg_id": len(kept)}}
        kept.extend([Line(), Line()])
        return blocks_in_use()

    first = run("above")
    one_run = run("below") - first
    sizes = [run("below") for _ in range(8)]
    assert sizes[-1] - sizes[1] < one_run / 2
    assert [repr(widget) for widget in kept[2:-2]] == ["[closed]"] * 16
    assert [widget.text for widget in kept[:2] + kept[-2:]] == ["run 1.00"] * 4
