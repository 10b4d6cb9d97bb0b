"""Getting games in and out: presets, earlier tables, pasted text and files."""

import re
from collections.abc import Callable
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from ccq_tui.app.equilibria.file_dialog import OpenDialog
from ccq_tui.app.shared.dialogs import Confirm, Picker
from ccq_tui.app.shared.files import ask_to_save, last_folder
from ccq_tui.app.shared.lists import Option
from ccq_tui.engine.errors import InputError
from ccq_tui.engine.matrix.formats import parse_game
from ccq_tui.engine.matrix.formats.export import WRITERS
from ccq_tui.engine.matrix.formats.table import LoneMatrixError
from ccq_tui.engine.matrix.game import MatrixGame
from ccq_tui.engine.matrix.presets import PRESETS
from ccq_tui.engine.matrix.sheet import Sheet
from ccq_tui.storage import store

if TYPE_CHECKING:
    from ccq_tui.app.app import CcqApp

Load = Callable[[Sheet], None]
FORMATS = [
    Option(".nfg", "Gambit (.nfg)", "Reads back here, and in Gambit."),
    Option(".csv", "CSV", "Reads back here, and in a spreadsheet."),
    Option(".md", "Markdown", "For handouts."),
    Option(".tex", "LaTeX", "For handouts."),
]


@cache
def preset_sheet(name: str) -> Sheet:
    return Sheet.of(PRESETS[name].game, PRESETS[name].story)


def drafts(app: "CcqApp", limit: int = -1) -> list[Sheet]:
    found: list[Sheet] = []
    app.keep(lambda: found.extend(map(Sheet.from_json, store.load_drafts(limit))))
    return found


def keep_draft(app: "CcqApp", draft: str, sheet: Sheet) -> None:
    app.keep(lambda: store.save_draft(draft, asdict(sheet)))


def pick_game(app: "CcqApp", load: Load) -> None:
    sheets = {name: preset_sheet(name) for name in PRESETS}
    options = [Option(name, sheet.title, sheet.story) for name, sheet in sheets.items()]
    earlier = [sheet for sheet in drafts(app) if sheet not in sheets.values()]
    for number, sheet in enumerate(earlier):
        sheets[f"draft {number}"] = sheet
        table = "; ".join(" ".join(map(",".join, line)) for line in sheet.cells)
        option = Option(f"draft {number}", f"Yours: {sheet.title or 'untitled'}"[:30], table[:140])
        options.insert(number if number < 3 else len(options), option)
    sheets["new"] = Sheet.of(MatrixGame.of([[0, 0], [0, 0]], [[0, 0], [0, 0]]))
    options[:0] = [
        Option("new", "New 2x2 game", "Start from zeros."),
        Option("file", "Open a file…", "Gambit .nfg, CSV, TSV or text. Also on Ctrl+O."),
    ]
    app.push_screen(
        Picker("Games", options, lambda k: load(sheets[k]) if k in sheets else open_file(app, load))
    )


def open_file(app: "CcqApp", load: Load) -> None:
    def opened(path: Path, text: str) -> None:
        app.remember("folder", str(path.parent))
        load_text(app, text, load)

    app.push_screen(OpenDialog(last_folder(app), opened))


def load_text(app: "CcqApp", text: str, load: Load, zero_sum: bool = False) -> None:
    try:
        load(Sheet.of(parse_game(text, zero_sum)))
    except LoneMatrixError:
        question = (
            "This is one matrix of single numbers. Does the column player get their negatives?"
        )
        app.push_screen(
            Confirm("Zero-sum?", question, "Zero-sum", lambda: load_text(app, text, load, True))
        )
    except InputError as error:
        app.complain(error)


def save_game(app: "CcqApp", game: MatrixGame) -> None:
    name = re.sub(r"\W+", "-", game.title.lower()).strip("-")[:50] or "game"
    ask_to_save(app, "Save the game", name, lambda values: WRITERS[values["format"]](game), FORMATS)
