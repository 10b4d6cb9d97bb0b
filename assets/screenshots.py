"""Regenerate the README's screenshots from the running app: python assets/screenshots.py"""

import asyncio
import os
import tempfile
from pathlib import Path

from matplotlib import get_data_path
from PIL import Image, ImageDraw, ImageFont
from rich.style import Style
from textual.geometry import Region

import ccq_tui as ccq
from ccq_tui.app.app import CcqApp
from ccq_tui.app.requests import LabRequest, PlayRequest, Request, TableRequest

FOLDER = Path(__file__).with_name("screenshots")
# What to show, the terminal's size, and the keys to press.
SHOTS = (
    ("challenges", (100, 30), "enter 2 2 2 2 2 2 2 enter"),
    ("centipede", (100, 30), "p p t space p p p space p p"),
    (PlayRequest(ccq.game("soccer"), ("uce-q", "q")), (120, 36), "home" + " right" * 16),
    (TableRequest("chicken"), (120, 36), "a a a"),
    (LabRequest("soccer"), (120, 36), "t"),
    ("home", (100, 30), ""),
)


def cell_at(app: CcqApp, x: int, y: int) -> tuple[str, Style]:
    widget, region = app.screen.get_widget_at(x, y)
    (strip,) = widget.render_lines(Region(x - region.x, y - region.y, 1, 1))
    return strip.text[:1] or " ", next(iter(strip)).style


def paint(app: CcqApp) -> Image.Image:
    """One glyph a cell, in the fonts that come with Matplotlib. An SVG would need the reader's."""
    plain, bold, braille = (
        ImageFont.truetype(Path(get_data_path(), "fonts", "ttf", f"DejaVuSans{name}.ttf"), 20)
        for name in ("Mono", "Mono-Bold", "")
    )
    wide, tall = 12, 23
    picture = Image.new("RGB", (wide * app.size.width, tall * app.size.height))
    draw = ImageDraw.Draw(picture)
    for row in range(app.size.height):
        for column in range(app.size.width):
            character, style = cell_at(app, column, row)
            ink, paper = (
                c.get_truecolor() if c else (0, 0, 0) for c in (style.color, style.bgcolor)
            )
            ink, paper = (paper, ink) if style.reverse else (ink, paper)
            x, y = column * wide, row * tall
            draw.rectangle((x, y, x + wide - 1, y + tall - 1), paper)
            heavy = style.bold and not "─" <= character <= "▟"
            font = braille if "⠀" <= character <= "⣿" else bold if heavy else plain
            draw.text((x + wide / 2, y + 18), character, ink, font, anchor="ms")
    return picture


async def photograph(request: Request | str, size: tuple[int, int], keys: str) -> None:
    app = CcqApp(None if request == "home" else request, seed=1)
    app.settings["lab soccer"] = {"seeds": "6"}
    async with app.run_test(size=size) as pilot:
        for key in [*keys.split(), None]:
            await pilot.pause(1)
            while app.screen.busy:
                await pilot.pause(0.2)
            await pilot.press(*filter(None, [key]))
        await pilot.pause(1)
        paint(app).save(FOLDER / f"{getattr(request, 'PAGE', request)}.png", optimize=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["CCQ_TUI_HOME"] = home
        for shot in SHOTS:
            asyncio.run(photograph(*shot))
