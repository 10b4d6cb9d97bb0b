"""Getting games in and out: presets, earlier tables, pasted text and files."""

import re
from collections.abc import Callable
from dataclasses import asdict, replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from rich.text import Text

from ccq_tui.app.shared.dialogs import Confirm, Picker
from ccq_tui.app.shared.files import ask_to_save, last_folder
from ccq_tui.app.shared.lists import Option
from ccq_tui.app.shared.open_dialog import OpenDialog
from ccq_tui.app.shared.reader import Reader
from ccq_tui.engine.errors import InputError
from ccq_tui.engine.files import read_file
from ccq_tui.engine.matrix.formats import MAX_BYTES, parse_game
from ccq_tui.engine.matrix.formats.export import WRITERS
from ccq_tui.engine.matrix.formats.grid import LoneMatrixError
from ccq_tui.engine.matrix.game import MatrixGame
from ccq_tui.engine.matrix.presets import PRESETS
from ccq_tui.engine.matrix.sheet import Sheet
from ccq_tui.engine.text import plural
from ccq_tui.storage import store
from ccq_tui.views.canvas import clip

if TYPE_CHECKING:
    from ccq_tui.app.app import CcqApp

_ENDINGS = (".nfg", ".csv", ".tsv", ".txt", ".md", ".tex", ".xlsx", ".ods")
Load = Callable[[Sheet], None]
FORMATS = [
    Option(".nfg", "Gambit (.nfg)", "Reads back here, and in Gambit."),
    Option(".csv", "CSV", "Reads back here, and in a spreadsheet."),
    Option(".md", "Markdown", "For handouts. Reads back here."),
    Option(".tex", "LaTeX", "For handouts. Reads back here."),
]


@cache
def _presets() -> dict[str, Sheet]:
    return {name: Sheet.of(preset.game, preset.story) for name, preset in PRESETS.items()}


def sheet_of(game: MatrixGame) -> Sheet:
    """With its story if it is a classic game, and an account if notes were skipped to read it."""
    sheet = Sheet.of(game, _account_of(game) if game.skipped else "")
    return next((x for x in _presets().values() if replace(x, story="") == sheet), sheet)


def drafts(app: "CcqApp", limit: int = -1) -> list[Sheet]:
    found: list[Sheet] = []
    app.keep(lambda: found.extend(map(Sheet.from_json, store.load_drafts(limit))))
    return found


def keep_draft(app: "CcqApp", draft: str, sheet: Sheet) -> bool:
    return app.keep(lambda: store.save_draft(draft, asdict(sheet)))


def pick_game(app: "CcqApp", load: Load) -> None:
    sheets = dict(_presets())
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
        Option("file", "Open a file…", "Gambit, CSV, Excel, LaTeX or text. Also on Ctrl+O."),
    ]
    app.push_screen(
        Picker("Games", options, lambda k: load(sheets[k]) if k in sheets else open_file(app, load))
    )


def open_file(app: "CcqApp", load: Load) -> None:
    def opened(path: Path, content: bytes) -> None:
        app.remember("folder", str(path.parent))
        load_text(app, content, load)

    app.push_screen(
        OpenDialog(
            "Open a game", last_folder(app), _ENDINGS, partial(read_file, limit=MAX_BYTES), opened
        )
    )


def load_text(app: "CcqApp", content: str | bytes, load: Load, zero_sum: bool = False) -> None:
    try:
        game = parse_game(content, zero_sum)
    except LoneMatrixError as error:
        question = "Does the column player get the negatives of these numbers?"
        lead = "This is one matrix of single numbers."
        if error.doubt:
            lead = f"{error.doubt}\n\nOr is it one matrix, with nothing wrong?"
        again = partial(load_text, app, content, load, True)
        app.push_screen(Confirm("Zero-sum?", f"{lead} {question}", "Zero-sum", again))
    except InputError as error:
        app.complain(error)
    else:
        load(Sheet.of(game, _account_of(game)))
        if len(game.skipped) > 1:
            app.push_screen(Reader("Skipped as notes", map(Text, game.skipped)))


def _account_of(game: MatrixGame) -> str:
    """What was read, to be checked at a glance."""
    rows, columns = (clip(", ".join(labels), 27) for labels in game.labels)
    skipped = game.skipped[0] if len(game.skipped) == 1 else plural(len(game.skipped), "note")
    rest = f"Skipped {skipped}." if game.skipped else "Nothing was skipped."
    return "Read {}x{}: ".format(*game.shape) + f"{rows} against {columns}.\n{rest} u goes back."


def save_game(app: "CcqApp", game: MatrixGame) -> None:
    name = re.sub(r"\W+", "-", game.title.lower()).strip("-")[:50] or "game"
    ask_to_save(app, "Save the game", name, lambda values: WRITERS[values["format"]](game), FORMATS)
