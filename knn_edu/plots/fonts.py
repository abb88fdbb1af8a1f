"""Chinese in figures. matplotlib's own font would show it as empty boxes."""

from collections.abc import Callable, Iterator
from functools import cache, wraps
from pathlib import Path

import matplotlib
import numpy as np
from matplotlib import font_manager
from matplotlib.artist import Artist
from matplotlib.axis import Axis
from matplotlib.text import Text

FAVOURITES = (
    "Microsoft YaHei", "PingFang SC", "Hiragino Sans GB", "Noto Sans CJK SC", "Noto Sans SC",
    "Source Han Sans SC", "Noto Sans CJK JP", "WenQuanYi Micro Hei", "WenQuanYi Zen Hei",
    "SimHei", "Heiti TC", "Arial Unicode MS",
)  # fmt: skip


@cache
def cjk_fonts() -> list[str]:
    """The installed font that shows Chinese best, in a list that is empty if none can."""
    fonts = font_manager.fontManager.ttflist
    installed = {font.name for font in fonts}
    favourites = [name for name in FAVOURITES if name in installed]
    return favourites[:1] or [font.name for font in fonts if _has_chinese(font)][:1]


def _has_chinese(font: font_manager.FontEntry) -> bool:
    # One of matplotlib's own fonts claims every letter: it is the one that draws the boxes.
    if Path(font.fname).is_relative_to(matplotlib.get_data_path()):
        return False
    try:
        return bool(font_manager.get_font(font.fname).get_char_index(ord("邻")))
    except OSError, RuntimeError:  # it was removed after matplotlib listed it
        return False


def add_chinese(artist: Artist) -> None:
    """Let every text in `artist` fall back on the Chinese font."""
    for font in cjk_fonts():
        for text in _texts(artist):
            if font not in text.get_fontfamily():
                text.set_fontfamily([*text.get_fontfamily(), font])


def _texts(artist: Artist) -> Iterator[Text]:
    """`findobj` would make every tick, even of a hidden axis. Later ticks copy the first one."""
    if isinstance(artist, Text):
        yield artist
    if isinstance(artist, Axis):
        parts = [artist.label, artist.offsetText, *artist.majorTicks, *artist.minorTicks]
    else:
        parts = artist.get_children()
    for part in parts:
        yield from _texts(part)


def writes[**P](plot: Callable[P, None]) -> Callable[P, None]:
    """Marks a plot that writes text, so that its Chinese shows on anybody's Axes."""

    @wraps(plot)
    def legible(*arguments: P.args, **options: P.kwargs) -> None:
        plot(*arguments, **options)
        for ax in np.ravel(np.array(arguments[:1] or [options.get("ax")], dtype=object)):
            if isinstance(ax, Artist) and not getattr(ax.figure, "adds_chinese", False):
                add_chinese(ax.figure)

    return legible
