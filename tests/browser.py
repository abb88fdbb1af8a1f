"""Drive the course in the system's Chromium, as a student would.

with open_lab(folder) as lab:  # `folder` is scratch: the lessons are copied into it
    notebook = lab.run_cells("from knn_edu import widgets", "widgets.playground()")
    widget = notebook.widgets()[0]  # or lab.open("02_model.ipynb").run_all().widgets()
    with widget.redrawn():
        widget.slider(0).press("ArrowRight")
    widget.box.screenshot(path="widget.png")
    assert notebook.problems() == []
"""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from textwrap import dedent
from urllib.parse import urlsplit

import nbformat
import pytest
from playwright.sync_api import expect, sync_playwright
lazy from jupyter_server.serverapp import shutdown_server

# The headless shell is the same engine without the browser around it, and a third less work.
BROWSERS = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "chrome",
    "msedge",
)
QUIET_BROWSER = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
QUIET_LAB = [
    "--no-browser",
    "--ip=127.0.0.1",
    "--port=0",
    "--expose-app-in-browser",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]
SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"},  # every cell in the page
}
SUBSHELLS = {
    "@jupyterlab/apputils-extension/kernels-settings": {"commsOverSubshells": "perCommTarget"}
}
SAVED_WIDGET_STATE = {"@jupyter-widgets/jupyterlab-manager/plugin": {"saveState": True}}
DARK = {"@jupyterlab/apputils-extension/themes": {"theme": "JupyterLab Dark"}}
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
WIDGET_TYPE = "application/vnd.jupyter.widget-view+json"
PATIENCE_SECONDS = int(os.environ.get("KNN_EDU_PATIENCE", 300))
SESSION = "window.jupyterapp?.shell.currentWidget?.sessionContext"
# anywidget gives up on a widget whose script takes 2 s to load, as it can on a busy machine.
PATIENT_PAGE = f"""{{
    const timeout = AbortSignal.timeout.bind(AbortSignal);
    AbortSignal.timeout = (ms) => timeout(Math.max(ms, {1000 * PATIENCE_SECONDS}));
}}"""
expect.set_options(timeout=1000 * PATIENCE_SECONDS)


def find_browser():
    """The path of Chromium. Without one, the test is skipped."""
    for name in filter(None, [os.environ.get("KNN_EDU_BROWSER"), *BROWSERS]):
        if path := shutil.which(name):
            return path
    pytest.skip(
        "No Chromium on PATH. Install it, or set KNN_EDU_BROWSER to Chrome's or Edge's path."
    )


@contextmanager
def open_lab(folder, words=("lab",)):
    """`knn-edu lab` on loopback, with settings of its own, and a browser."""
    executable = find_browser()
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
        _serve(folder, Path(home), words) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=executable, args=QUIET_BROWSER)
        yield Lab(folder, Path(home), server, browser)


@contextmanager
def _serve(folder, home, words, options=()):
    private = {
        f"JUPYTER_{name}_DIR": str(home / name.lower()) for name in ("CONFIG", "DATA", "RUNTIME")
    }
    private |= {"IPYTHONDIR": str(home / "ipython"), "JUPYTER_TOKEN": secrets.token_hex()}
    command = [sys.executable, "-m", "knn_edu", *words, str(folder), *QUIET_LAB, *options]
    log = home / "log.txt"
    with log.open("wb") as output:
        process = subprocess.Popen(
            command, cwd=home, env=os.environ | private, stdout=output, stderr=output
        )
    try:
        deadline = time.monotonic() + PATIENCE_SECONDS
        # The server writes this page just after the file that gives its address.
        while not list(home.glob("runtime/jpserver-*.html")):
            running = process.poll() is None and time.monotonic() < deadline
            assert running, log.read_text(errors="replace")
            time.sleep(0.1)
        server = json.loads(next(home.glob("runtime/jpserver-*.json")).read_bytes())
        try:
            yield server
        finally:
            shutdown_server(server, timeout=0)  # unlike a signal, this ends the kernels on Windows
            process.wait(PATIENCE_SECONDS)
    finally:
        process.kill()


class Lab:
    def __init__(self, folder, home, server, browser):
        self.folder, self.server, self.browser = folder, server, browser
        self._settings = home / "config/lab/user-settings"
        self._opened = []

    def notebooks(self):
        """Those that are still open."""
        return [notebook for notebook in self._opened if not notebook.page.is_closed()]

    def open(self, name, density=1, size=(1280, 720), settings=None):
        """A notebook of the folder in a window of its own, with its kernel ready."""
        shutil.rmtree(self._settings, ignore_errors=True)
        for plugin, values in (SETTINGS | (settings or {})).items():
            path = self._settings / f"{plugin}.jupyterlab-settings"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(values))
        viewport = {"width": size[0], "height": size[1]}
        page = self.browser.new_page(viewport=viewport, device_scale_factor=density)
        page.set_default_timeout(1000 * PATIENCE_SECONDS)
        page.add_init_script(PATIENT_PAGE)
        workspace = f"lab/workspaces/{secrets.token_hex(4)}"
        url = "{url}{0}/tree/{1}?token={token}".format(workspace, name, **self.server)
        self._opened.append(Notebook(page, url))
        return self._opened[-1]

    def run_cells(self, *sources, **options):
        """A new notebook of these code cells, opened and run."""
        name = f"scratch_{secrets.token_hex(4)}.ipynb"
        cells = [nbformat.v4.new_code_cell(source) for source in sources]
        notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
        nbformat.write(notebook, self.folder / name)
        return self.open(name, **options).run_all()


class Notebook:
    def __init__(self, page, url):
        self.page, self.name = page, urlsplit(url).path.split("/tree/")[1]
        self.hosts = set()  # every host that the page asks for anything
        page.on("request", lambda request: self._note_host(request.url))
        page.on("websocket", lambda socket: self._note_host(socket.url))
        page.goto(url)
        self._wait_for_kernel()

    def reload(self):
        self.page.once("dialog", lambda dialog: dialog.accept())
        self.page.reload()
        self._wait_for_kernel()

    def _wait_for_kernel(self):
        page = self.page
        # Ask, rather than wait for "idle": a page can miss the kernel's first status.
        connected = f"{SESSION}?.session?.kernel?.connectionStatus === 'connected'"
        page.wait_for_function(connected, polling=100)
        page.evaluate(f"{SESSION}.session.kernel.requestKernelInfo().then(() => null)")
        page.locator("#jupyterlab-splash").wait_for(state="detached")
        page.evaluate("jupyterapp.shell.collapseLeft()")

    def _note_host(self, url):
        if not url.startswith(("data:", "blob:")):
            self.hosts.add(urlsplit(url).hostname)

    def command(self, name, **arguments):
        """Run a JupyterLab command, and wait for it."""
        script = "async ([name, options]) => { await jupyterapp.commands.execute(name, options) }"
        self.page.evaluate(script, [name, arguments])

    def run_all(self):
        self.command("notebook:run-all-cells")
        return self

    def run_instead(self, *sources):
        """Replace the cells, and run them: far cheaper than another window and kernel."""
        script = """sources => {
            const cells = jupyterapp.shell.currentWidget.model.sharedModel;
            const old = cells.cells.length;
            cells.insertCells(old, sources.map(source => ({cell_type: "code", source})));
            cells.deleteCellRange(0, old);
        }"""
        self.page.evaluate(script, [dedent(source) for source in sources])
        return self.run_all()

    def start_cell(self, number):
        """Run one cell, without waiting for it."""
        self.page.evaluate(f"jupyterapp.shell.currentWidget.content.activeCellIndex = {number}")
        self.page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")

    def widgets(self):
        """Every live widget, once each has its first picture."""
        saved = json.loads(self.page.evaluate("jupyterapp.shell.currentWidget.model.toString()"))
        shown = [out.get("data", {}) for cell in saved["cells"] for out in cell.get("outputs", ())]
        count = sum(WIDGET_TYPE in data and "image/png" in data for data in shown)
        boxes = [self.page.locator(".knn-widget").nth(i) for i in range(count)]
        for box in boxes:
            box.locator(".knn-canvas[data-frame]").wait_for(state="attached")
        return [LiveWidget(box) for box in boxes]

    def problems(self):
        """The text of every error or warning that the reader can see."""
        marks = '.knn-error, [data-mime-type="application/vnd.jupyter.stderr"]'
        found = self.page.locator(marks).or_(self.page.get_by_text("Error displaying widget"))
        return [element.inner_text() for element in found.all() if element.is_visible()]

    def close(self):
        self.page.evaluate(f"{SESSION}.shutdown()")
        self.page.close()


class LiveWidget:
    def __init__(self, box):
        self.box, self.canvas = box, box.locator(".knn-canvas")
        self.text, self.error = box.locator(".knn-text"), box.locator(".knn-error")
        self.sliders = box.locator(".knn-track")
        self.readouts = box.locator(".knn-readout")

    def slider(self, number):
        return self.sliders.nth(number)

    def wait_for_picture_of(self, other):
        canvases = [self.canvas.element_handle(), other.canvas.element_handle()]
        same = "([a, b]) => a.toDataURL() === b.toDataURL()"
        self.box.page.wait_for_function(same, arg=canvases, polling=100)

    def picture(self):
        """The pixels on show, as text to compare."""
        return self.canvas.evaluate("canvas => canvas.toDataURL()")

    @contextmanager
    def redrawn(self):
        """Wait for a new frame after the block."""
        before = self.canvas.get_attribute("data-frame")
        yield
        expect(self.canvas).not_to_have_attribute("data-frame", before)

    def place(self, across, up):
        """The page's (x, y) at these fractions of the picture, from its bottom left corner."""
        self.canvas.scroll_into_view_if_needed()
        box = self.canvas.bounding_box()
        return box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"]

    def click(self, across, up):
        self.box.page.mouse.click(*self.place(across, up))

    def drag(self, start, end, steps=5):
        mouse = self.box.page.mouse
        mouse.move(*self.place(*start))
        mouse.down()
        mouse.move(*self.place(*end), steps=steps)
        mouse.up()
