"""Redraw only what changes: a private figure, painted over a saved copy of its background."""

import io
import threading
from collections.abc import Callable

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.mathtext import MathTextParser
from PIL import Image

from knn_edu.plots.paper import DPI, Paper
from knn_edu.plots.style import COLOURS

# With subshells, widgets are called on other threads than cells are. They draw one at a time.
DRAWING = threading.RLock()


class _Formulas(MathTextParser):
    _parser = None  # each class makes its own, so a cell's figure never shares one with a widget


class _Canvas(FigureCanvasAgg):
    formulas = _Formulas("path")

    def get_renderer(self) -> RendererAgg:
        renderer = super().get_renderer()
        renderer.mathtext_parser = self.formulas
        return renderer


class Painter:
    """A figure that pyplot does not know of, so that no cell can show or close it."""

    def __init__(self, size: tuple[float, float]) -> None:
        self.pixels = [round(DPI * inches) for inches in size]
        self.figure = Paper(figsize=[side / DPI for side in self.pixels])
        self.canvas = _Canvas(self.figure)
        self._key: object = object()  # equal to no other key
        self._fixed: set[Artist] = set()
        self._look: object = None

    def set_density(self, density: float) -> bool:
        """Use this many pixels for each CSS pixel, and say whether that is a change."""
        before = self.figure.dpi
        self.figure.set_dpi(DPI * min(max(density, 1), 3))
        return self.figure.dpi != before

    def forget_background(self) -> None:
        self._key, self._look = object(), None

    def compose(
        self, key: object, background: Callable[[Figure], None], draw: Callable[[], str | None]
    ) -> str | None:
        """Call `background` if `key` is new, then `draw`, whose result is returned."""
        if key != self._key:
            self._start_again(background)
            self._key = key
        self._remove_foreground()
        result = draw()
        if self._look is None:
            self.figure.draw_without_rendering()
            self.figure.set_layout_engine("none")  # from now on the panels keep still
        return result

    def render(self) -> bytes:
        """What was composed, as a PNG that is packed for speed rather than size."""
        foreground = self._foreground()
        if self._look != self._look_now():
            self._save_background(foreground)
        self.canvas.restore_region(self._saved)
        for artist in foreground:
            self.figure.draw_artist(artist)
        pixels, file = self.canvas.buffer_rgba(), io.BytesIO()
        size = pixels.shape[1], pixels.shape[0]
        Image.frombytes("RGB", size, pixels, "raw", "RGBX").save(file, "png", compress_level=1)
        return file.getvalue()

    def _start_again(self, background: Callable[[Figure], None]) -> None:
        self.forget_background()
        self.figure.clear()
        self.figure.set_layout_engine("constrained")
        background(self.figure)
        for ax in self.figure.axes:
            if ax.has_data():
                ax.autoscale_view()
                ax.set_autoscale_on(False)
        self._fixed = set(self._artists())

    def _artists(self) -> list[Artist]:
        return [child for ax in self.figure.axes for child in ax.get_children()]

    def _remove_foreground(self) -> None:
        for artist in self._artists():
            if artist not in self._fixed:
                artist.remove()
        for ax in self.figure.axes:
            ax.containers.clear()
            ax.set_prop_cycle(color=COLOURS)
            ax.ignore_existing_data_limits = True

    def _foreground(self) -> list[Artist]:
        """What `draw` added, with the titles it may have set and the frames it may cover."""
        artists: list[Artist] = []
        for ax in self.figure.axes:
            added = [child for child in ax.get_children() if child not in self._fixed]
            frame = list(ax.spines.values()) if ax.axison else []
            artists += sorted([*added, *frame, ax.title], key=Artist.get_zorder)
        return [artist for artist in artists if artist.get_visible()]

    def _save_background(self, foreground: list[Artist]) -> None:
        # A full draw leaves out "animated" artists, all but images.
        images = [artist for artist in foreground if isinstance(artist, AxesImage)]
        for artist in foreground:
            artist.set_animated(True)
        for image in images:
            image.set_visible(False)
        self.canvas.draw()
        for image in images:
            image.set_visible(True)
        self._saved = self.canvas.copy_from_bbox(self.figure.bbox)
        self._look = self._look_now()

    def _look_now(self) -> object:
        return self.figure.dpi, [_look_of(ax) for ax in self.figure.axes]


def _look_of(ax: Axes) -> object:
    """The settings of an Axes that show in the background."""
    look: list[object] = [ax.get_visible(), ax.axison, ax.get_aspect(), ax.viewLim.bounds]
    for axis in (ax.xaxis, ax.yaxis):
        ticks = axis.get_major_formatter().format_ticks(list(axis.get_majorticklocs()))
        look += [axis.get_label_text(), axis.get_scale(), ticks]
    return look
