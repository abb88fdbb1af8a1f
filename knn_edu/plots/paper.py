"""Figures and Axes that carry the course's look, so that matplotlib's settings stay as they are."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.cbook import normalize_kwargs
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Text
lazy from matplotlib import pyplot

from knn_edu.plots.fonts import add_chinese
from knn_edu.plots.style import COLOURS

DPI, TEXT_SIZE = 90, 12
LEGEND: dict[str, Any] = {"fontsize": 11, "framealpha": 0.9}


def _preset(method: Callable[..., Any], kind: type[Artist] = Artist, **defaults: Any) -> Any:
    """`method` with other defaults. `kind` knows their short names, such as lw."""

    @wraps(method)
    def preset(*arguments: Any, **options: Any) -> Any:
        return method(*arguments, **defaults | normalize_kwargs(options, kind))

    return preset


class Panel(Axes):
    plot = _preset(Axes.plot, Line2D, linewidth=2)
    axhline = _preset(Axes.axhline, Line2D, linewidth=2)
    axvline = _preset(Axes.axvline, Line2D, linewidth=2)
    text = _preset(Axes.text, Text, fontsize=TEXT_SIZE)
    annotate = _preset(Axes.annotate, Text, fontsize=TEXT_SIZE)
    set_title = _preset(Axes.set_title, Text, fontsize=13)
    legend = _preset(Axes.legend, **LEGEND)
    imshow = _preset(Axes.imshow, interpolation="nearest")

    def __init__(self, *arguments: Any, **options: Any) -> None:
        options.setdefault("facecolor", "white")
        super().__init__(*arguments, **options)
        self.set_prop_cycle(color=COLOURS)
        self.spines[["top", "right"]].set_visible(False)
        self.tick_params(which="both", labelsize=TEXT_SIZE)
        for axis in (self.xaxis, self.yaxis):
            axis.label.set_fontsize(TEXT_SIZE)


class Paper(Figure):
    """An opaque white card, which reads the same in JupyterLab's light and dark themes."""

    adds_chinese = True
    text = _preset(Figure.text, Text, fontsize=TEXT_SIZE)
    legend = _preset(Figure.legend, **LEGEND)
    add_axes = _preset(Figure.add_axes, axes_class=Panel)

    def __init__(self, **options: Any) -> None:
        options |= {"facecolor": "white", "dpi": options.get("dpi") or DPI}
        super().__init__(**options)

    def add_subplot(self, *arguments: Any, **options: Any) -> Any:
        if not {"projection", "polar"} & options.keys():
            options.setdefault("axes_class", Panel)
        return super().add_subplot(*arguments, **options)

    def draw(self, renderer: RendererBase) -> None:
        add_chinese(self)
        super().draw(renderer)

    def draw_artist(self, a: Artist) -> None:
        add_chinese(a)
        super().draw_artist(a)


def panels(
    columns: int = 1, rows: int = 1, size: tuple[float, float] | None = None, **options: Any
) -> Any:
    """The Axes of a new notebook figure: one, or an array. `size` is the whole, in inches."""
    size = size or (min(9.6, 2.0 + 4.0 * columns), 3.7 * rows)
    options |= {"figsize": size, "layout": "constrained", "FigureClass": Paper}
    figure, axes = pyplot.subplots(rows, columns, **options)
    # After each cell, pyplot would redraw the figure's window. In a notebook it has none.
    if type(figure.canvas) is FigureCanvasAgg:
        vars(figure.canvas)["draw_idle"] = lambda: None
    return axes
