"""The widgets in JupyterLab, used through Chromium as a student would.

One window and kernel serve many tests. KNN_EDU_LIVE_LESSONS=1 also runs each lesson here.
"""

import os
import re
import time

import pen
import pytest
from browser import DARK, PATIENCE_SECONDS, SAVED_WIDGET_STATE, SESSION, SUBSHELLS, open_lab
from playwright.sync_api import expect
from uploads import ODD, ODD_TABLE, TWO_LABELS

from knn_edu.bundled import NOTEBOOKS

LESSONS = sorted(path.name for path in NOTEBOOKS.glob("*.ipynb"))
START = "from pathlib import Path\nfrom knn_edu import widgets"

# A widget that writes down each x that it draws.
LOGGED = """
from knn_edu.widgets.base import Widget
from knn_edu.widgets.controls import menu, slider

class Logged(Widget):
    def __init__(self):
        self.x, self.y = slider("x", 0, 8, 0), slider("y", 0, 8, 0)
        self.z = menu("z", {"a": "a", "b": "b"}, "a")
        super().__init__("A dot", [self.x, self.y, self.z], size=(2, 0.5))

    def background(self, figure):
        figure.set_layout_engine("none")
        self.ax = figure.add_axes((0, 0, 1, 1), xlim=(0, 8), ylim=(0, 8), xticks=[], yticks=[])

    def draw(self):
        self.ax.plot(self.x.value, self.y.value, "o")
        text = f"{self.x.value} {self.y.value} {self.z.value}"
        Path(f"drawn {text}").touch()
        return text

logged = Logged()
logged
"""
BUSY = """
import time
print("computing")
while not Path("go").exists():
    time.sleep(0.01)
"""

# A widget that cannot finish its second picture until the test makes the file "go".
GATED = """
import time
from pathlib import Path
from knn_edu.widgets.base import Widget
from knn_edu.widgets.controls import slider

class Gated(Widget):
    def __init__(self):
        self.x, self.draws = slider("x", 0, 100, 0), 0
        super().__init__("A dot", [self.x], size=(6, 1))

    def background(self, figure):
        self.ax = figure.subplots(subplot_kw={"xlim": (0, 100), "ylim": (-1, 1)})

    def on_pointer(self, event):
        self.x.value = round(event.x)

    def draw(self):
        while self.draws and not Path("go").exists():
            time.sleep(0.01)
        if self.x.value == 1:
            raise ValueError("<b>one</b> is not allowed")
        self.draws += 1
        self.ax.plot(self.x.value, 0, "o")
        return f"x = {self.x.value}, picture {self.draws}"

Gated()
"""


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with open_lab(tmp_path_factory.mktemp("course")) as lab:
        yield lab


@pytest.fixture(scope="module")
def windows(lab):
    """A usual window, and one with every setting that could matter turned the other way."""
    unusual = {"density": 2, "settings": SUBSHELLS | SAVED_WIDGET_STATE | DARK}
    return {"usual": lab.run_cells(START), "unusual": lab.run_cells(START, **unusual)}


@pytest.fixture
def notebook(request, lab, windows):
    """Afterwards, it may not show an error or have asked another machine for anything."""
    for path in [lab.folder / "go", *lab.folder.glob("drawn *")]:
        path.unlink(missing_ok=True)
    notebook = windows[getattr(request, "param", "usual")]
    yield notebook
    (lab.folder / "go").touch()  # so that a failure leaves no cell waiting
    assert notebook.problems() == []
    assert notebook.hosts == {"127.0.0.1"}


both_ways = pytest.mark.parametrize("notebook", ["usual", "unusual"], indirect=True)
unusual = pytest.mark.parametrize("notebook", ["unusual"], indirect=True)


def wait_for_file(lab, pattern):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := next(lab.folder.glob(pattern), None)):
        assert time.monotonic() < deadline, f"No file {pattern}"
        time.sleep(0.02)
    return found.name


def use_every_control(notebook):
    """The canvas counts only pictures that differ from the last, so `redrawn` proves a change."""
    widgets = notebook.widgets()
    assert notebook.page.locator(".knn-widget").count() == len(widgets)
    for widget in widgets:
        for slider in widget.box.locator(".knn-track:visible").all():
            at_the_end = slider.input_value() == slider.get_attribute("max")
            with widget.redrawn():
                slider.press("ArrowLeft" if at_the_end else "ArrowRight")
            slider.blur()
        if widget.canvas.evaluate("canvas => canvas.onpointerdown !== null"):
            with widget.redrawn():  # in each half, since either may hold the panel that listens
                widget.drag((0.2, 0.45), (0.3, 0.6), steps=1)
                widget.drag((0.75, 0.4), (0.85, 0.45), steps=1)
    return len(widgets)


@pytest.mark.parametrize("lesson", LESSONS if os.environ.get("KNN_EDU_LIVE_LESSONS") else [])
def test_a_lesson_runs_and_its_widgets_answer(lab, lesson):
    notebook = lab.open(lesson).run_all()
    try:
        use_every_control(notebook)
        assert notebook.problems() == []
    finally:
        notebook.close()


def test_every_widget_answers(notebook):
    data = """
        from dataclasses import replace
        from knn_edu import KNNClassifier, datasets, load_mnist
        train, test = (replace(d, X=d.X[:200].copy(), y=d.y[:200]) for d in load_mnist())
        rows = KNNClassifier().fit(train.X, train.y).kneighbors(test.X)[1]
        moons = datasets.make_moons(30)
    """
    calls = [
        "neighbours(train, test)",
        "digit_browser(train)",
        "unit_ball()",
        "query_steps(train, test, k=7)",
        "confusion_explorer(train, test, rows)",
        "choose_k(moons.X, moons.y)",
        "dimensions()",
        "kd_steps()",
        "warp(train)",
    ]
    notebook.run_instead(data, *(f"widgets.{call}" for call in calls))
    assert use_every_control(notebook) == len(calls)


@both_ways
def test_frames_are_drawn_ahead_and_never_shown_stale(lab, notebook):
    (widget,) = notebook.run_instead(LOGGED).widgets()
    page, x = notebook.page, widget.slider(0)
    assert [path.name for path in lab.folder.glob("drawn *")] == ["drawn 0 0 a"]  # not yet in use

    def draw_ahead(last):
        x.focus()
        wait_for_file(lab, f"drawn {last}")

    draw_ahead("8 0 a")
    hold = f"void {SESSION}.session.kernel.requestExecute"
    page.evaluate(f"code => {hold}({{code}})", BUSY)
    for value in range(1, 6):  # in the usual window, Python cannot answer these
        x.press("ArrowRight")
        expect(widget.text).to_have_text(f"{value} 0 a")
    (lab.folder / "go").touch()

    page.evaluate(
        """text => new MutationObserver(() => seen.push(text.textContent))
            .observe(text, {childList: true}, window.seen = [])""",
        widget.text.element_handle(),
    )
    widget.slider(1).press("ArrowRight")
    x.press("ArrowLeft")  # a frame for x = 4 was in store, with the old y
    expect(widget.text).to_have_text("4 1 a")
    draw_ahead("8 1 a")
    widget.box.get_by_label("z").select_option("b")
    x.press("ArrowLeft")
    expect(widget.text).to_have_text("3 1 b")
    draw_ahead("8 1 b")
    page.evaluate(f"{hold}({{code: 'logged.y.value = 7'}})")
    expect(widget.readouts.nth(1)).to_have_value("7")
    x.press("ArrowLeft")
    expect(widget.text).to_have_text("2 7 b")
    assert set(page.evaluate("seen")) <= {"5 1 a", "4 1 a", "4 1 b", "3 1 b", "3 7 b", "2 7 b"}

    draw_ahead("8 7 b")
    x.press("ArrowRight")
    x.blur()
    page.evaluate(f"{hold}({{code: 'Path(f\"drawn state {{logged.text}}\").touch()'}})")
    assert wait_for_file(lab, "drawn state *") == "drawn state 3 7 b"


def test_a_typed_readout_moves_the_picture_or_gives_way(notebook):
    (widget,) = notebook.run_instead("widgets.unit_ball(2)").widgets()
    readout, keyboard = widget.readouts.first, notebook.page.keyboard
    for typed, shown, distance in [
        ("1", "1", "6.00"),
        ("0.3", "1", "6.00"),
        ("", "1", "6.00"),
        ("np.inf", "∞", "3.00"),
    ]:
        widget.slider(0).press("Tab")
        expect(readout).to_be_focused()
        keyboard.press("Backspace")
        keyboard.type(typed)
        expect(readout).to_have_value(typed)
        keyboard.press("Enter")
        expect(readout).to_have_value(shown)
        expect(widget.text).to_contain_text(f"to x₃: {distance}")


@unusual
def test_the_playground_by_pointer_and_keyboard_on_a_sharp_screen(notebook):
    cell = "widgets.playground([[0, 0], [1, 1]], ['a', 'b'], k=1)"
    (widget,) = notebook.run_instead(cell).widgets()
    expect(widget.canvas).to_have_js_property("width", 2 * widget.canvas.bounding_box()["width"])

    white_arrow = re.compile(r"gradient.*rgba?\(255, 255, 255")  # the theme is dark
    expect(widget.box.get_by_label("weights")).to_have_css("background-image", white_arrow)

    def choose(name):
        widget.box.get_by_role("button", name=name, exact=True).click()

    widget.drag((0.5, 0.8), (0.1, 0.2))
    expect(widget.text).to_contain_text("label a. With 2 points")
    choose("Add point")
    widget.box.get_by_label("class to add").select_option("b")
    widget.click(0.1, 0.2)
    expect(widget.text).to_contain_text("label b. With 3 points")
    choose("Move point")
    widget.drag((0.1, 0.2), (0.55, 0.3))
    expect(widget.text).to_contain_text("label a. With 3 points")
    choose("Remove point")
    widget.click(0.55, 0.3)
    expect(widget.text).to_contain_text("With 2 points")

    choose("Add point")
    widget.canvas.press("ArrowUp")
    widget.canvas.press("Enter")
    expect(widget.text).to_contain_text("With 3 points")
    widget.slider(0).press("End")  # the slider has grown with the points
    expect(widget.readouts.first).to_have_value("3")
    choose("Reset")
    expect(widget.text).to_contain_text("With 2 points")

    typed = widget.box.get_by_placeholder("type a p")
    typed.fill("2.7")
    typed.press("Enter")
    expect(widget.readouts.nth(1)).to_have_value("2.7")
    expect(typed).to_have_value("")
    with widget.redrawn():
        widget.box.get_by_label("metric").select_option("cosine")
    expect(typed).to_be_hidden()
    widget.box.get_by_label("data").select_option("penguins")
    expect(widget.text).to_contain_text("With 342 points")


def test_the_drawing_pad_by_mouse_and_finger_and_the_warp_sliders(notebook):
    load = "from knn_edu import load_mnist\ntrain = load_mnist()[0]"
    cells = load, "widgets.drawing_pad(train)", "widgets.warp(train)"
    (pad, warp), places = notebook.run_instead(*cells).widgets(), list(pen.PLACES)
    for turn, tool in enumerate([pen.mouse, pen.finger]):
        with pad.redrawn():  # an example must give way to the first stroke
            pad.box.get_by_role("button", name="Example").click()
        for label in range(10):
            pen.draw(pad, pen.placed(label, places[(label + turn) % len(places)]), tool)
            expect(pad.text).to_have_text(
                f"The plain distance says {label}. The warp distance says {label}."
            )
            pen.clear(pad)
            expect(pad.text).to_contain_text("The pad is empty.")
    tap, overrun = [(0.5, 0.5)], [(0.5, 0.1), (0.5, 1.2)]
    for stroke in (tap, overrun):
        pen.draw(pad, [stroke])
        expect(pad.text).to_contain_text("The warp distance says")
        pen.clear(pad)

    for number, key in enumerate(["ArrowRight", "ArrowRight", "ArrowLeft"]):
        before = warp.picture()
        with warp.redrawn():
            warp.slider(number).press(key)
        assert warp.picture() != before


def test_uploads(notebook, tmp_path):
    odd, large = tmp_path / "水果.csv", tmp_path / "large.csv"
    odd.write_bytes(ODD_TABLE.encode("gbk"))
    large.write_bytes(b"1,2\n" * 3_000_000)
    (live,) = notebook.run_instead("widgets.upload()").widgets()
    for file, text in [(large, "large.csv is over 10 MB"), (odd, "Label: <i>种类</i>")]:
        with notebook.page.expect_file_chooser() as chooser:
            live.box.get_by_text("Upload a file").click()
        chooser.value.set_files(file)
        expect(live.text).to_contain_text(text)
    for label in ODD:
        expect(live.text).to_contain_text(f"{label} (8)")
    before = live.picture()
    with live.redrawn():
        live.slider(0).press("End")
    assert live.picture() != before
    live.box.get_by_label("label", exact=True).select_option(label="<i>种类</i>")
    expect(live.text).to_contain_text("as you asked")
    odd.write_text(TWO_LABELS)
    live.box.locator("input[type=file]").set_input_files(odd)
    live.box.get_by_text("Predict 'tree'").press("Enter")
    expect(live.text).to_contain_text("Label: tree")
    live.box.locator(".knn-preview select").first.select_option(label="left out")
    expect(live.box).to_contain_text('label="tree", ignore=["soil"])')


def test_a_fast_drag_leaves_no_backlog_and_an_error_shows_in_the_widget(lab, notebook):
    notebook.run_instead(GATED, "Gated()")
    (first, widget), mouse = notebook.widgets(), notebook.page.mouse
    for dragged, handle in [(first, first.slider(0)), (widget, widget.canvas)]:
        (lab.folder / "go").unlink(missing_ok=True)
        handle.hover()
        mouse.down()
        mouse.move(*dragged.place(1.1, 0.5), steps=30)
        (lab.folder / "go").touch()
        expect(dragged.text).to_contain_text("x = 100,")  # with the button still held
        assert int(dragged.text.inner_text().split()[-1]) <= 5
        mouse.up()
        expect(dragged.slider(0)).to_have_value("100")

    widget.slider(0).press("Home")
    expect(widget.text).to_contain_text("x = 0,")
    widget.slider(0).press("ArrowRight")
    expect(widget.error).to_have_text("ValueError: <b>one</b> is not allowed")
    widget.slider(0).press("ArrowRight")
    expect(widget.error).to_be_hidden()


@both_ways
def test_a_slider_can_move_while_a_cell_computes(lab, notebook):
    start = """
        import matplotlib.pyplot as plt
        from knn_edu import KNNClassifier, datasets
        moons = datasets.make_moons(30)
        model = KNNClassifier(search="kd_tree").fit(moons.X, moons.y)
        expected = model.predict(moons.X).tolist()
        widgets.choose_k(moons.X, moons.y)
    """
    busy = """
        figure, ax = plt.subplots(figsize=(1, 1))
        print("computing")
        while not Path("go").exists():
            assert model.predict(moons.X).tolist() == expected
            ax.set_title(f"$x^{{{hash(object())}}}$")
            figure.canvas.draw()
    """
    by_code = "moved = widgets.choose_k(moons.X, moons.y)\nmoved.k.value = 5\nmoved"
    (lab.folder / "go").touch()
    notebook.run_instead(start, busy, by_code)
    (lab.folder / "go").unlink()
    widget, reference = notebook.widgets()
    notebook.start_cell(1)
    output = notebook.page.locator(".jp-CodeCell").nth(1).locator(".jp-OutputArea")
    expect(output.locator("img")).to_have_count(0)
    expect(output).to_contain_text("computing")
    for _ in range(4):
        widget.slider(0).press("ArrowRight", delay=100)
    (lab.folder / "go").touch()
    expect(output.locator("img")).to_have_count(1)
    widget.wait_for_picture_of(reference)
    assert notebook.page.locator(".jp-OutputArea img:visible").count() == 1


def test_a_rerun_replaces_the_widget(notebook):
    count = "import gc\ngc.collect()\nsum(type(x).__name__ == 'Paper' for x in gc.get_objects())"
    notebook.run_instead("widgets.unit_ball()", count)
    output = notebook.page.locator(".jp-OutputArea-output").last
    figures = output.inner_text()
    assert len(notebook.run_all().run_all().widgets()) == 1
    expect(output).to_have_text(figures)
    expect(notebook.page.locator(".jp-OutputArea img:visible")).to_have_count(0)


@both_ways
def test_a_dead_widget_says_that_its_cell_must_be_run(request, notebook):
    """This ends the kernel, so it comes last."""
    (widget,) = notebook.run_instead("widgets.unit_ball()").widgets()
    page = notebook.page
    note = page.get_by_text("Run its cell")
    expect(page.locator(".knn-spare")).to_be_attached()
    expect(note).to_be_hidden()
    notebook.command("docmanager:save")
    page.evaluate(f"{SESSION}.session.kernel.restart()")
    expect(note).to_be_visible()
    expect(widget.slider(0)).to_be_hidden()

    notebook.reload()
    if request.node.callspec.id == "unusual":  # the saved state brings back the widget, dead
        expect(note).to_be_visible()
        expect(widget.slider(0)).to_be_hidden()
    else:  # the note is part of the still picture
        page.get_by_text("Error displaying widget").wait_for(state="attached")
        expect(page.locator(".jp-OutputArea img:visible")).to_have_count(1)
