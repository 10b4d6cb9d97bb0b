"""A widget that shows a canvas, drawn afresh for its size."""

from collections.abc import Callable
from dataclasses import dataclass

from rich.style import Style
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from ccq_tui.views.canvas import Canvas


class Drawing(Widget):
    @dataclass
    class Picked(Message):
        """A target on the canvas was clicked, or dragged over."""

        drawing: "Drawing"
        target: object
        dragged: bool

        @property
        def control(self) -> "Drawing":
            return self.drawing

    @dataclass
    class Wheeled(Message):
        drawing: "Drawing"
        steps: int

    def __init__(
        self, draw: Callable[[int, int], Canvas | None], id: str | None = None, classes: str = ""
    ) -> None:
        super().__init__(id=id, classes=classes)
        self._draw = draw
        self._base = Style()
        self._canvas: Canvas | None = None

    @property
    def canvas(self) -> Canvas:
        if self._canvas is None or (self._canvas.width, self._canvas.height) != self.size:
            drawn = self._draw(*self.size) if self.size.area else None
            self._canvas = drawn or Canvas(*self.size)
        return self._canvas

    def redraw(self) -> None:
        self._canvas = None
        self.refresh()

    def render_lines(self, crop: Region) -> list[Strip]:
        self._base = self.rich_style  # Too slow to work out for every line.
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        canvas = self.canvas
        if y >= canvas.height:
            return Strip.blank(canvas.width, self._base)
        return Strip(canvas.line(y, self._base), canvas.width)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pick(event, dragged=False)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button:
            self._pick(event, dragged=True)

    def on_mouse_scroll_down(self) -> None:
        self.post_message(self.Wheeled(self, 1))

    def on_mouse_scroll_up(self) -> None:
        self.post_message(self.Wheeled(self, -1))

    def _pick(self, event: events.MouseEvent, dragged: bool) -> None:
        offset = event.get_content_offset(self)
        if offset is not None and (target := self.canvas.at(*offset)) is not None:
            self.post_message(self.Picked(self, target, dragged))


def notice(text: str, width: int, height: int, style: str) -> Canvas:
    """A canvas with nothing on it but a message."""
    canvas, lines = Canvas(width, height), text.split("\n")
    for y, line in enumerate(lines, (height - len(lines)) // 2):
        canvas.centre(0, width, y, line, style)
    return canvas
