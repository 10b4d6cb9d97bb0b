"""The one plotting component: lines, bands, polygons and marks, in braille or block dots."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import ceil, floor, log10
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ccq_tui.engine.core.arrays import Floats, Ints
from ccq_tui.views.canvas import Canvas, clip
from ccq_tui.views.look import Look

# The bit for each dot of a cell, and the character for each sum of bits.
_BRAILLE = (
    np.array([[1, 8], [2, 16], [4, 32], [64, 128]]),
    np.array([" ", *map(chr, range(0x2801, 0x2900))]),
)
_BLOCKS = np.array([[1, 2], [4, 8]]), np.array(list(" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"))


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    ticks: Sequence[tuple[float, str]]
    title: str = ""

    @classmethod
    def around(cls, low: float, high: float, count: int, title: str = "") -> Axis:
        """A range that holds the values, with at most about `count` round ticks."""
        if high - low < 1e-6 * max(abs(low), abs(high), 1e-6):
            low, high = low - max(abs(low) / 10, 1), high + max(abs(high) / 10, 1)
        rough = (high - low) / max(count, 2)
        power = 10.0 ** floor(log10(rough))
        step = next(power * m for m in (1, 2, 2.5, 5, 10, 20) if power * m >= rough)
        marks = [n * step for n in range(ceil(low / step - 1e-9), floor(high / step + 1e-9) + 1)]
        return cls(low, high, [(mark, short(mark)) for mark in marks], title)

    @classmethod
    def logarithmic(cls, low: float, high: float, count: int) -> Axis:
        """For the common logarithms of the values, with ticks at powers of ten."""
        low, high = min(low, floor(high - 1e-9) - 0.5), max(high, ceil(low + 1e-9) + 0.1)
        powers = range(floor(high), ceil(low) - 1, -ceil((high - low + 1e-9) / max(count, 2)))
        return cls(low, high, [(power, short(10.0**power)) for power in powers])

    @classmethod
    def powers(cls, high: float, title: str = "") -> Axis:
        """For the logarithms of steps, from step 1, with a tick at every power of ten."""
        return cls(0, high, [(power, short(10.0**power)) for power in range(int(high) + 1)], title)

    def share(self, values: ArrayLike) -> Floats:
        return np.asarray(np.interp(np.asarray(values, dtype=float), (self.low, self.high), (0, 1)))


def short(value: float) -> str:
    for size, letter in ((1e12, ""), (1e9, "G"), (1e6, "M"), (1e3, "k")):
        if abs(value) >= size:
            return f"{value / size:.3g}{letter}" if letter else f"{value:.1e}"
    return f"{value:.4g}"


def _samples(count: int, room: int) -> Ints:
    return ((np.arange(room) + 0.5) * count / room).astype(np.int64)


class Plot:
    """Axes to draw on. Later marks and lines cover earlier ones."""

    def __init__(self, width: int, height: int, x: Axis, y: Axis, look: Look) -> None:
        self.canvas, self.x, self.y, self.look = Canvas(width, height), x, y, look
        self.left = 1 + max((len(label) for _, label in y.ticks), default=0)
        self.top = 1 if y.title else 0
        self.columns, self.rows = max(width - self.left - 1, 1), max(height - 2 - self.top, 1)
        self._bits, self._glyphs = _BRAILLE if look.braille else _BLOCKS
        self._dots = np.zeros((self.rows * len(self._bits), self.columns * 2), dtype=bool)
        self._colours = np.full((self.rows, self.columns), "", dtype=object)
        self._marks: list[tuple[int, int, str, str]] = []
        self._behind: list[tuple[int, int, str, str]] = []

    def line(self, xs: ArrayLike, ys: ArrayLike, colour: str, *, dashed: bool = False) -> None:
        self._draw(self._trace(xs, ys, dashed), colour)

    def lines(self, paths: Sequence[Floats], colour: str) -> None:
        """Draw many paths at once. Each has a row of xs and a row of ys."""
        xs, ys = np.hstack(paths)
        gaps = np.cumsum([path.shape[1] for path in paths[:-1]], dtype=np.int64) - 1
        self._draw(self._trace(xs, ys, gaps=gaps), colour)

    def dots(self, xs: ArrayLike, ys: ArrayLike, colour: str) -> None:
        x, y = np.rint(self._to_dots(xs, ys)).astype(int)
        self._draw((y, x), colour)

    def arrows(self, xs: Floats, ys: Floats, across: Floats, up: Floats, colour: str) -> None:
        """Each shows only a direction. Lines and marks cover them."""
        ways = np.rint(np.arctan2(up, across) / (np.pi / 4)).astype(int)
        still = np.hypot(across, up) <= 1e-9 * np.hypot(across, up).max(initial=0)
        for x, y, way, rests in zip(xs, ys, ways.tolist(), still):
            self._behind.append((*self._cell(x, y), "·" if rests else "→↗↑↖←↙↓↘"[way], colour))

    def heat(self, shares: Floats, colour: str) -> None:
        """Tint the whole background by a table of strengths from 0 to 1, whose top row is first."""
        rows, columns = (_samples(*pair) for pair in zip(shares.shape, (self.rows, self.columns)))
        self._tint(np.rint(shares[rows][:, columns] * 16), colour, 1 / 36)

    def targets(self, shape: tuple[int, int], meaning: Callable[[int, int], object]) -> None:
        """Make each character stand for the row and column of such a table that lies under it."""
        rows, columns = (_samples(*pair).tolist() for pair in zip(shape, (self.rows, self.columns)))

        def under(x: int, y: int) -> object:
            return meaning(rows[y - self.top], columns[x - self.left])

        self.canvas.target(self.left, self.top, self.columns, self.rows, under)

    def shade(self, xs: ArrayLike, ys: ArrayLike, colour: str, strength: float) -> None:
        """Tint the background of a polygon."""
        cover = self._by_cell(self._inside(xs, ys), 1 / self._bits.size)
        self._tint(np.digitize(cover, [0.25, 0.7]), colour, strength / 2)

    def _tint(self, levels: NDArray[Any], colour: str, step: float) -> None:
        for row, line in enumerate(levels.tolist(), self.top):
            x = self.left
            for level, run in groupby(line):
                width = len(list(run))
                if level:
                    self.canvas.fill(x, row, width, 1, self.look.tint(colour, level * step))
                x += width

    def stipple(self, xs: ArrayLike, ys: ArrayLike, colour: str) -> None:
        """Fill a polygon with dots, which show without colour."""
        rows, columns = np.indices(self._dots.shape)
        self._draw(self._inside(xs, ys) & ((rows + columns) % 2 == 0), colour)

    def mark(self, x: float, y: float, text: str, style: str) -> None:
        column, row = self._cell(x, y)
        self._marks.append((min(column, self.canvas.width - len(text)), row, text, style))

    def label(self, x: float, y: float, text: str, style: str) -> None:
        """Add a mark that moves along its row rather than cover or touch another."""
        column, row = self._cell(x, y)
        taken = {c + n for c, r, old, _ in self._marks if r == row for n in range(-1, len(old) + 1)}
        for shift in sorted(range(-32, 33), key=lambda n: (abs(n), -n)):
            span = range(column + shift, column + shift + len(text))
            if span[0] >= self.left and span[-1] < self.canvas.width and taken.isdisjoint(span):
                self._marks.append((span[0], row, text, style))
                return

    def finish(self) -> Canvas:
        canvas = self.canvas
        codes = self._by_cell(self._dots, self._bits)
        for row, line in enumerate(zip(self._glyphs[codes].tolist(), self._colours.tolist())):
            canvas.put_cells(self.left, self.top + row, *line)
        for column, row, text, style in self._behind:
            if not codes[row - self.top, column - self.left]:
                canvas.put(column, row, text, style)
        if self.x.ticks or self.y.ticks:
            self._draw_axes()
        for column, row, text, style in self._marks:
            canvas.put(column, row, text, style)
        return canvas

    def _draw_axes(self) -> None:
        canvas, look, base = self.canvas, self.look, self.top + self.rows
        for row in range(self.top, base):
            canvas.put(self.left - 1, row, "│", look.faint)
        canvas.put(self.left - 1, base, "└" + "─" * self.columns, look.faint)
        for value, text in self.y.ticks:
            _, row = self._cell(self.x.low, value)
            canvas.put(0, row, text.rjust(self.left - 1), look.muted)
            canvas.put(self.left - 1, row, "┤", look.faint)
        free = 0
        for value, text in self.x.ticks:
            column, _ = self._cell(value, self.y.low)
            start = min(column - len(text) // 2, canvas.width - len(text))
            if start >= free:
                canvas.put(column, base, "┬", look.faint)
                free = canvas.put(start, base + 1, text, look.muted) + 1
        if self.x.title:
            title = f" {clip(self.x.title, self.columns - 6)} "
            canvas.centre(self.left, self.columns, base, title, look.muted)
        canvas.put(0, 0, clip(self.y.title, canvas.width), look.muted)

    def _to_dots(self, xs: ArrayLike, ys: ArrayLike) -> tuple[Floats, Floats]:
        height, width = self._dots.shape
        return self.x.share(xs) * (width - 1), (1 - self.y.share(ys)) * (height - 1)

    def _trace(
        self, xs: ArrayLike, ys: ArrayLike, dashed: bool = False, gaps: Ints | None = None
    ) -> tuple[Ints, ...]:
        """The rows and columns of the dots along a path, which breaks after each of the `gaps`."""
        x, y = self._to_dots(xs, ys)
        lengths = np.maximum(abs(np.diff(x)), abs(np.diff(y)))
        if gaps is not None:
            lengths[gaps] = 0
        along = np.append(0, lengths.cumsum())
        steps = np.append(np.arange(0, along[-1], 0.5), along[-1])
        if dashed:
            steps = steps[steps % 4 < 1.5]
        return tuple(np.rint(np.interp(steps, along, v)).astype(np.int64) for v in (y, x))

    def _cell(self, x: float, y: float) -> tuple[int, int]:
        across, down = (round(float(dot)) for dot in self._to_dots(x, y))
        return self.left + across // 2, self.top + down // len(self._bits)

    def _by_cell(self, dots: NDArray[np.bool_], weights: ArrayLike) -> NDArray[Any]:
        """The weighted sum of each character's dots."""
        cells = dots.reshape(self.rows, len(self._bits), self.columns, 2).swapaxes(1, 2)
        flat = cells.reshape(self.rows, self.columns, -1)
        return np.asarray(flat @ np.broadcast_to(weights, self._bits.shape).ravel())

    def _draw(self, dots: tuple[Ints, ...] | NDArray[np.bool_], colour: str) -> None:
        mask = np.zeros_like(self._dots)
        mask[dots] = True
        self._dots |= mask
        self._colours[self._by_cell(mask, 1) > 0] = colour

    def _inside(self, xs: ArrayLike, ys: ArrayLike) -> NDArray[np.bool_]:
        """The dots in a shape, each column from top to bottom, which suits bands and hulls."""
        outline, (x, y) = np.zeros_like(self._dots), np.asarray([xs, ys])
        outline[self._trace(np.append(x, x[0]), np.append(y, y[0]))] = True
        below_top, above_bottom = (np.logical_or.accumulate(outline[::way]) for way in (1, -1))
        return np.asarray(below_top & above_bottom[::-1])
