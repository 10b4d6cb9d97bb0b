"""Containers that only arrange their children."""

from textual.containers import Horizontal, Vertical
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget


class Blank(Widget):
    """Textual paints each line of a container, even under its children. Here one stands for all."""

    def render_lines(self, crop: Region) -> list[Strip]:
        return super().render_lines(Region(crop.x, 0, crop.width, 1)) * crop.height


class Row(Horizontal, Blank):
    pass


class Column(Vertical, Blank):
    pass
