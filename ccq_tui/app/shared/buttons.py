"""A row of buttons for the mouse. Each action has a key too, so the row takes no focus."""

from typing import NamedTuple

from textual.content import Content
from textual.style import Style
from textual.widgets import Static


class Button(NamedTuple):
    label: str
    action: str
    primary: bool = True


class Buttons(Static):
    """One widget for them all, as Textual's own buttons are slow to style and to lay out."""

    def __init__(self, *buttons: Button) -> None:
        super().__init__(_row(buttons))
        self.auto_links = False

    def offer(self, *buttons: Button) -> None:
        row = _row(buttons)
        if not (isinstance(self.content, Content) and row.is_same(self.content)):
            self.update(row, layout=False)


def _row(buttons: tuple[Button, ...]) -> Content:
    def face(button: Button) -> Content:
        colours = "$background on $primary" if button.primary else "$foreground on $panel"
        clicked = Style.from_meta({"@click": f"screen.{button.action}"})
        return Content.styled(f"  {button.label}  ", f"bold {colours}").stylize(clicked)

    return Content(" ").join(map(face, buttons))
