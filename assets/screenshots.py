"""Regenerate the README's screenshots from the running app: python assets/screenshots.py"""

import asyncio
import os
import re
import tempfile
from pathlib import Path

from ccq_tui.app.app import CcqApp

FOLDER = Path(__file__).with_name("screenshots")
# The screen, what to show on it, the terminal's size, and the keys to press.
SHOTS = (
    ("equilibria", "chicken", (120, 36), "a a a"),
    ("soccer", ("soccer", "uce-q", "uce-q"), (100, 32), "home right right i"),
    ("centipede", {"two": "students-1992"}, (80, 24), "p p t t"),
    ("lab", "soccer", (120, 36), "t"),
)


async def photograph(page: str, request: object, size: tuple[int, int], keys: str) -> None:
    app = CcqApp(page, request, seed=1)
    app.settings["lab soccer"] = {"seeds": "6"}
    async with app.run_test(size=size) as pilot:
        for key in [*keys.split(), None]:
            await pilot.pause(1)
            while app.screen.busy:
                await pilot.pause(0.2)
            await pilot.press(*filter(None, [key]))
        # The picture should fetch nothing, so its web font goes.
        picture = re.sub(
            r"@font-face \{.*?\}", "", app.export_screenshot(simplify=True), flags=re.S
        )
        (FOLDER / f"{page}.svg").write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["CCQ_TUI_HOME"] = home
        for shot in SHOTS:
            asyncio.run(photograph(*shot))
