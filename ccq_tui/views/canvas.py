"""A grid of styled characters, with places that can be clicked."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby

from rich.cells import cell_len, set_cell_size, split_graphemes
from rich.console import Console, ConsoleOptions
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

Size = tuple[int, int]  # a width and a height
_WRAPPER = Console()


class Canvas:
    """A grid to draw on. Writing past its edges is ignored, and text keeps the background."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = max(width, 0), max(height, 0)
        self._characters = [[" "] * self.width for _ in range(self.height)]
        self._inks = [[""] * self.width for _ in range(self.height)]
        self._papers = [[""] * self.width for _ in range(self.height)]
        self._targets: list[tuple[range, range, object]] = []

    def put(self, x: int, y: int, text: str, style: str = "") -> int:
        """Write text from a place, and return the column after it."""
        cells: list[str] | str = text
        if not text.isascii() and cell_len(text) != len(text):
            cells = []
            for start, end, size in split_graphemes(text)[0]:
                cells += [text[start:end], ""][:size]
        left, right = max(x, 0), min(x + len(cells), self.width)
        if 0 <= y < self.height and left < right:
            self._characters[y][left:right] = cells[left - x : right - x]
            self._inks[y][left:right] = [style] * (right - left)
        return x + len(cells)

    def put_cells(self, x: int, y: int, characters: list[str], styles: list[str]) -> None:
        """Write a row of narrow characters, each in its own style, from a column on the canvas."""
        if 0 <= y < self.height and (room := min(len(characters), self.width - x)) > 0:
            self._characters[y][x : x + room] = characters[:room]
            self._inks[y][x : x + room] = styles[:room]

    def write(self, x: int, y: int, text: Text) -> None:
        """Write one line of styled text, whose styles are strings."""
        self.put(x, y, text.plain, str(text.style))
        for start, end, style in text.spans:
            self.put(x + cell_len(text.plain[:start]), y, text.plain[start:end], str(style))

    def paragraphs(self, x: int, y: int, width: int, texts: Iterable[Text]) -> int:
        """Write each text, wrapped, and return the row after the last."""
        for line in (line for text in texts for line in wrapped(text, width)):
            self.write(x, y, line)
            y += 1
        return y

    def centre(self, x: int, width: int, y: int, text: str, style: str = "") -> None:
        text = clip(text, width)
        self.put(x + (width - cell_len(text)) // 2, y, text, style)

    def right(self, end: int, y: int, text: str, style: str = "") -> None:
        self.put(end - cell_len(text), y, text, style)

    def fill(self, x: int, y: int, width: int, height: int, colour: str) -> None:
        left, right = max(x, 0), max(min(x + width, self.width), 0)
        for row in self._papers[max(y, 0) : max(y + height, 0)]:
            row[left:right] = [colour] * (right - left)

    def paste(self, x: int, y: int, other: Canvas) -> None:
        for xs, ys, meaning in other._targets:
            self.target(x + xs.start, y + ys.start, len(xs), len(ys), meaning)
        room = max(0, min(other.width, self.width - x))
        for mine, theirs in zip(self._layers(), other._layers()):
            for row, line in zip(mine[y:], theirs):
                row[x : x + room] = line[:room]

    def target(self, x: int, y: int, width: int, height: int, meaning: object) -> None:
        """Make an area clickable. A `meaning` that is a function is given the click's x and y."""
        self._targets.append((range(x, x + width), range(y, y + height), meaning))

    def at(self, x: int, y: int) -> object:
        hits = [meaning for xs, ys, meaning in self._targets if x in xs and y in ys]
        hit = hits[-1] if hits else None
        return hit(x, y) if callable(hit) else hit

    def line(self, y: int, base: Style | None = None) -> list[Segment]:
        segments, x = [], 0
        for (ink, paper), run in groupby(zip(self._inks[y], self._papers[y])):
            size = len(list(run))
            text = "".join(self._characters[y][x : x + size])
            # Half of a wide character may have been cut or covered.
            segments.append(Segment(set_cell_size(text, size), _style(base, ink, paper)))
            x += size
        return segments

    def changed_lines(self, old: Canvas) -> list[int]:
        lines = zip(zip(*self._layers()), zip(*old._layers()))
        return [y for y, (now, before) in enumerate(lines) if now != before]

    @property
    def plain(self) -> str:
        return "\n".join("".join(row).rstrip() for row in self._characters)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        for y in range(self.height):
            yield from self.line(y)
            yield Segment.line()

    def _layers(self) -> tuple[list[list[str]], ...]:
        return self._characters, self._inks, self._papers


@lru_cache(maxsize=4096)
def _style(base: Style | None, ink: str, paper: str) -> Style:
    return Style.chain(base or Style(), Style(bgcolor=paper or None), Style.parse(ink))


def clip(text: str, width: int) -> str:
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, width - 1) + "…" if width > 0 else ""


def wrapped(text: Text, width: int) -> list[Text]:
    return [text] if text.cell_len <= width else list(text.wrap(_WRAPPER, max(width, 2)))


def window(focus: int, count: int, room: int) -> range:
    """The places of as many items as fit, around the one in focus."""
    room = max(1, min(room, count))
    first = min(max(focus - room // 2, 0), count - room)
    return range(first, first + room)


def bar(share: float, width: int) -> str:
    full, part = divmod(round(min(max(share, 0), 1) * width * 8), 8)
    return "█" * full + " ▏▎▍▌▋▊▉"[part].strip()


def pile(eighths: int) -> str:
    """An upright bar's blocks, from the bottom."""
    full, part = divmod(eighths, 8)
    return "█" * full + " ▁▂▃▄▅▆▇"[part].strip()
