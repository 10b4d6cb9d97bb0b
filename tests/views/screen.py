"""Reading a canvas as a terminal would show it."""

from typing import NamedTuple

from rich.style import Style


class Cell(NamedTuple):
    character: str
    style: Style

    @property
    def ink(self):
        return self.style.color and self.style.color.name

    @property
    def paper(self):
        return self.style.bgcolor and self.style.bgcolor.name


def cells(canvas):
    """By (x, y), for a canvas of narrow characters."""
    return {
        (x, y): cell
        for y in range(canvas.height)
        for x, cell in enumerate(Cell(c, s.style) for s in canvas.line(y) for c in s.text)
    }


def lines(canvas):
    return ["".join(segment.text for segment in canvas.line(y)) for y in range(canvas.height)]


def find(canvas, text):
    """The (x, y) of each place where the text starts."""
    rows = enumerate(lines(canvas))
    return [(x, y) for y, row in rows for x in range(len(row)) if row.startswith(text, x)]


def targets(canvas):
    """The places that a click gives each meaning."""
    found = {}
    for y in range(canvas.height):
        for x in range(canvas.width):
            if (meaning := canvas.at(x, y)) is not None:
                found.setdefault(meaning, []).append((x, y))
    return found


def text_at(shown, places):
    return "".join(shown[place].character for place in places)


def frame(canvas):
    """The first and last columns, and the top and bottom rows, inside a plot's axes."""
    ((x, y),) = find(canvas, "└")
    rows = lines(canvas)
    top = min(n for n, row in enumerate(rows) if row[x] in "│┤")
    return x + 1, len(rows[y].rstrip()) - 1, top, y - 1


def dots(canvas, ink=None):
    """Each braille dot, as the shares of the way across and up a plot. Unicode gives the bits."""
    left, right, top, bottom = frame(canvas)
    bits = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]
    across, down = 2 * (right - left + 1) - 1, 4 * (bottom - top + 1) - 1
    return [
        ((2 * (x - left) + dx) / across, 1 - (4 * (y - top) + dy) / down)
        for (x, y), cell in cells(canvas).items()
        if "\u2800" <= cell.character <= "\u28ff" and ink in (None, cell.ink)
        for bit, (dx, dy) in enumerate(bits)
        if ord(cell.character) >> bit & 1
    ]


def is_at(canvas, place, across, up):
    """Whether a character covers the point that is these shares across and up a plot."""
    left, right, top, bottom = frame(canvas)
    x = left - 0.25 + across * (right - left + 0.5)
    y = bottom + 0.375 - up * (bottom - top + 0.75)
    return abs(place[0] - x) <= 0.501 and abs(place[1] - y) <= 0.501
