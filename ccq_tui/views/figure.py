"""A picture for a file, drawn by the same calls as a `Plot` is. It needs matplotlib."""

import io
import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
lazy from matplotlib import figure
lazy from matplotlib.colors import LinearSegmentedColormap

from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.files import require_matplotlib
from ccq_tui.views.look import Look
from ccq_tui.views.plot import Axis

FORMATS = {".png": "PNG", ".pdf": "PDF", ".svg": "SVG"}
SIZE = 64, 26  # in characters, from which a drawing decides how much to label


def require_figure(ending: str) -> None:
    """A `Figure` checks this itself. Call it to refuse before any long work is done."""
    require_matplotlib()
    if ending.lower() not in FORMATS:
        raise InputError(f"A figure's file name ends in {', '.join(FORMATS)}.")


def saved(sheet: Any, ending: str) -> bytes:
    require_figure(ending)
    sheet.savefig(picture := io.BytesIO(), format=ending.lower()[1:])
    return picture.getvalue()


class Figure:
    def __init__(self, width: int, height: int, x: Axis, y: Axis, look: Look) -> None:
        require_matplotlib()
        self.sheet = figure.Figure((width / 11, height / 5.5), dpi=150, layout="constrained")
        self.axes, self.x, self.y, self.look = self.sheet.add_subplot(), x, y, look
        self.axes.set(xlim=(x.low, x.high), ylim=(y.low, y.high))
        self.axes.spines[["top", "right"]].set_visible(False)
        self.axes.axison = bool(x.ticks or y.ticks)
        for side, axis in ((self.axes.xaxis, x), (self.axes.yaxis, y)):
            side.set_ticks([at for at, _ in axis.ticks], [_text(text) for _, text in axis.ticks])
            side.set_label_text(_text(axis.title.strip("↑↓→ ")))

    def line(self, xs: ArrayLike, ys: ArrayLike, colour: str, *, dashed: bool = False) -> None:
        self.axes.plot(xs, ys, "--" if dashed else "-", color=colour)

    def lines(self, paths: Sequence[Floats], colour: str) -> None:
        for xs, ys in paths:
            self.line(xs, ys, colour)

    def dots(self, xs: ArrayLike, ys: ArrayLike, colour: str) -> None:
        size = 3 if np.size(xs) > 300 else 7
        self.axes.plot(xs, ys, ".", color=colour, markersize=size, clip_on=False)

    def arrows(self, xs: Floats, ys: Floats, across: Floats, up: Floats, colour: str) -> None:
        directions = np.array([across, up]) / np.maximum(np.hypot(across, up), 1e-300)
        self.axes.quiver(xs, ys, *directions, color=colour, pivot="mid", scale=30)

    def targets(self, shape: tuple[int, int], meaning: object) -> None:
        """Nothing in a file can be clicked."""

    def heat(self, shares: Floats, colour: str) -> None:
        tints = LinearSegmentedColormap.from_list("", ["white", self.look.tint(colour, 0.45)])
        extent = self.x.low, self.x.high, self.y.low, self.y.high
        self.axes.imshow(shares, tints, extent=extent, aspect="auto", interpolation="nearest")

    def shade(self, xs: ArrayLike, ys: ArrayLike, colour: str, strength: float) -> None:
        self.axes.fill(xs, ys, color=colour, alpha=strength, linewidth=0)

    def stipple(self, xs: ArrayLike, ys: ArrayLike, colour: str) -> None:
        self.shade(xs, ys, colour, 0.3)

    def mark(self, x: float, y: float, text: str, style: str) -> None:
        """A letter is a smaller dot, as a label names it."""
        self.axes.plot(x, y, "o", color=_colour(style), markersize=7 if text == "●" else 4)

    def label(self, x: float, y: float, text: str, style: str) -> None:
        left = self.x.share(x) > 0.6
        self.axes.annotate(
            _text(text), (x, y), (-7 if left else 7, 5), textcoords="offset points",
            ha="right" if left else "left", color=_colour(style),
        )  # fmt: skip

    def finish(self) -> Figure:
        return self

    def save(self, ending: str, title: str, key: Sequence[tuple[str, str, str]] = ()) -> bytes:
        """Each entry of the `key` has a matplotlib format, a colour and its meaning."""
        self.axes.set_title(_text(title), fontsize=11, pad=16, wrap=True)
        samples = [self.axes.plot([], [], form, color=colour)[0] for form, colour, _ in key]
        if key:
            names = [_text(name) for *_, name in key]
            count = min(4, max(1, 100 // (6 + max(map(len, names)))))  # as many as fit
            self.sheet.legend(
                samples, names, loc="outside lower center", ncols=count, frameon=False, fontsize=8
            )
        return saved(self.sheet, ending)


def _colour(style: str) -> str:
    return next(iter(re.findall(r"#\w{6}", style)), "black")


def _text(text: str) -> str:
    """Matplotlib would take what lies between two dollar signs for a formula."""
    return text.replace("$", r"\$")
