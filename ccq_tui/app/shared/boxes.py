"""Containers that only arrange their children."""

from textual.containers import Horizontal, Vertical
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget


class Blank(Widget):
    """Paints one line and repeats it. Textual would paint each, even under the children."""

    def render_lines(self, crop: Region) -> list[Strip]:
        return super().render_lines(Region(crop.x, 0, crop.width, 1)) * crop.height


class Row(Horizontal, Blank):
    pass


class Column(Vertical, Blank):
    pass
