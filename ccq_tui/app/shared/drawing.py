"""A widget that shows a canvas, drawn afresh for its size."""

from collections.abc import Callable
from dataclasses import dataclass

from rich.style import Style
from rich.text import Text
from textual import events, on
from textual.binding import Binding
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from ccq_tui.views.canvas import Canvas

_ROWS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10, "home": -(10**6), "end": 10**6}
ROW_KEYS = [Binding(key, f"move({by})", show=False) for key, by in _ROWS.items()]


class Drawing(Widget):
    @dataclass
    class Picked(Message):
        """A target on the canvas was clicked, or dragged over."""

        drawing: Drawing
        target: object
        dragged: bool

    @dataclass
    class Wheeled(Message):
        drawing: Drawing
        steps: int

    def __init__(
        self, draw: Callable[[int, int], Canvas | None], id: str | None = None, classes: str = ""
    ) -> None:
        super().__init__(id=id, classes=classes)
        self._draw, self._base = draw, Style()
        self._titles: tuple[str | Text, str | Text] = "", ""
        self._canvas, self._stale = Canvas(0, 0), True

    def frame(self, title: str | Text, subtitle: str | Text = "") -> None:
        """Put markup on its frame. That repaints all of it, so it is done only for a change."""
        if self._titles != (title, subtitle):
            self._titles = title, subtitle
            self.border_title, self.border_subtitle = title or None, subtitle or None

    def label(self, title: str, subtitle: str = "") -> None:
        """Put plain text on its frame."""
        self.frame(Text(title), Text(subtitle))

    @on(events.Focus)
    @on(events.Blur)
    def redraw(self) -> None:
        """Draw again before the next frame, once however often this is called."""
        self._stale = True
        self.check_idle()

    def on_idle(self) -> None:
        if self._stale and self.is_on_screen:
            self._update()

    def _update(self) -> None:
        """Repaint only the lines that have changed."""
        (width, height), old = self.size, self._canvas
        drawn = self._draw(width, height) if width and height else None
        self._canvas, self._stale = drawn or Canvas(width, height), False
        same_size = (old.width, old.height) == (width, height)  # Otherwise all is repainted anyway.
        if same_size and (lines := self._canvas.changed_lines(old)):
            self.refresh(*(Region(0, y, width, 1) for y in lines))

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._stale or (self._canvas.width, self._canvas.height) != self.size:
            self._update()
        self._base = self.rich_style  # Too slow to work out for every line.
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        canvas = self._canvas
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
        if offset is not None and (target := self._canvas.at(*offset)) is not None:
            self.post_message(self.Picked(self, target, dragged))


def panel(
    draw: Callable[[int, int], Canvas | None], id: str, title: str = "", subtitle: str = ""
) -> Drawing:
    """A drawing in a frame. The titles are markup."""
    drawing = Drawing(draw, id, "panel")
    drawing.frame(title, subtitle)
    return drawing


def notice(text: str, width: int, height: int, style: str) -> Canvas:
    """A canvas with nothing on it but a message."""
    canvas, lines = Canvas(width, height), text.split("\n")
    for y, line in enumerate(lines, (height - len(lines)) // 2):
        canvas.centre(0, width, y, line, style)
    return canvas
