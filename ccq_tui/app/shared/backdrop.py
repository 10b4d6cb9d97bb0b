"""A modal screen over a dimmed picture of the one beneath."""

from functools import lru_cache

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.color import Color
from textual.geometry import Region
from textual.renderables.background_screen import BackgroundScreen
from textual.screen import ModalScreen
from textual.strip import Strip


class Backdrop(ModalScreen[None]):
    """A translucent background looks the same, but blends every cell again for every frame."""

    def __init__(self) -> None:
        super().__init__()
        self._beneath: list[Strip] | None = None

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # It was styled a moment ago, as it was mounted.

    def render_lines(self, crop: Region) -> list[Strip]:
        self._beneath = None
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        if self._beneath is None:
            # Textual has no public call for the cells of a whole screen.
            self._beneath = self.app.screen_stack[self._depth - 1]._compositor.render_strips()
        line = self._beneath[y] if y < len(self._beneath) else ()
        paper = self.styles.background
        return Strip([Segment(text, _dimmed(style, paper)) for text, style, _ in line])

    @property
    def _depth(self) -> int:
        stack = self.app.screen_stack
        return stack.index(self) if self in stack else len(stack)


@lru_cache(maxsize=2048)
def _dimmed(style: Style | None, paper: Color) -> Style | None:
    if paper.ansi is not None:  # The terminal's own colours are unknown, so it does the dimming.
        return (style or Style()).clear_meta_and_links() + Style(dim=True)
    (segment,) = BackgroundScreen.process_segments([Segment(" ", style)], paper.with_alpha(0.6))
    return segment.style
