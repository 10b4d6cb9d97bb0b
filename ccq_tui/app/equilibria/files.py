"""Getting games in and out: presets, earlier tables, pasted text and files."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding

from ccq_tui.app.equilibria.forms import rule_form
from ccq_tui.app.shared.buttons import button
from ccq_tui.app.shared.dialogs import Confirm, MenuItem, menu
from ccq_tui.app.shared.drafts import stored
from ccq_tui.app.shared.fields import Field, Values
from ccq_tui.app.shared.files import FIGURES, OpenDialog, ask_to_save, file_stem, last_folder
from ccq_tui.app.shared.lists import Option
from ccq_tui.app.shared.page import Page
from ccq_tui.app.shared.reader import Reader
from ccq_tui.app.shared.shell import Shell
from ccq_tui.engine.api.solving import solve
from ccq_tui.engine.catalogue.layouts.grid import LoneMatrixError
from ccq_tui.engine.catalogue.presets.tables import PRESETS, preset_sheet
from ccq_tui.engine.catalogue.resizing import resized
from ccq_tui.engine.catalogue.resolver import BUILT_IN, Kind, resolve
from ccq_tui.engine.catalogue.sheet import VERSION, Sheet, SheetGame
from ccq_tui.engine.catalogue.tables.export import WRITERS
from ccq_tui.engine.catalogue.tables.parse import MAX_BYTES, parse_game
from ccq_tui.engine.catalogue.tables.reading import AS_IT_STANDS, Reading
from ccq_tui.engine.catalogue.tables.rules import rule_sheet
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.files import read_file
from ccq_tui.engine.core.text import plural, size_text
from ccq_tui.engine.many.game import ManyTable
from ccq_tui.engine.table.formulas.parametric import UnknownNames
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.views.canvas import clip
from ccq_tui.views.solved import view_of
from ccq_tui.views.table.figures import plane_figure, replies_figure

_ENDINGS = (".nfg", ".csv", ".tsv", ".txt", ".md", ".tex", ".xlsx", ".ods", ".rule")
_READ_AT_ONCE = 2000  # characters
_OTHER_KINDS: tuple[Kind, ...] = "many-player table", "crowd", "continuous game"
Load = Callable[[Sheet], None]
FORMATS = [
    Option(".nfg", "Gambit (.nfg)", "Reads back here, and in Gambit."),
    Option(".csv", "CSV", "Reads back here, and in a spreadsheet."),
    Option(".md", "Markdown", "For handouts. Reads back here."),
    Option(".tex", "LaTeX", "For handouts. Reads back here."),
]


_NEW_RULES = {
    "Two players": (
        "Two ranges, and a formula for the payoff.",
        "x in 0..10; y in 0..10; x*(10 - x - y)",
    ),
    "Three players": (
        "A range and a payoff for each.",
        "x in 0..4; y in 0..4; z in 0..4; p = 9 - x - y - z; x*p, y*p, z*p",
    ),
    "A crowd": (
        "Any number of like players, in one line.",
        "players: n; x in 0..10; 10 - x + 0.4*(x + sum(others)); n = 30",
    ),
    "Real numbers": (
        "Choices from an interval, solved by calculus.",
        "x in [0, 120]; y in [0, 120]; x*(a - x - y); a = 120",
    ),
    "In turn": (
        "The second sees the first's choice. It opens in Trees.",
        "x in 0..4; y in 0..4 knowing x; x*(8 - x - y)",
    ),
}


@cache
def _presets() -> list[Sheet]:
    others = (make() for kind in _OTHER_KINDS for make in BUILT_IN[kind].values())
    return [*map(preset_sheet, PRESETS), *map(sheet_of, others)]


def blank() -> Sheet:
    return Sheet.of(MatrixGame.of([[0, 0], [0, 0]], [[0, 0], [0, 0]]))


def sheet_of(source: object) -> Sheet:
    """A game's sheet, with an account of any notes that were skipped to read it."""
    game: Any = resolve(source, "table", *_OTHER_KINDS)
    return Sheet.of(game, _account_of(game) if getattr(game, "skipped", ()) else "")


def drafts(app: Shell, limit: int = -1) -> list[Sheet]:
    return list(map(Sheet.from_json, stored(app, "drafts", VERSION, limit)))


def pick_rule(app: Shell, load: Load) -> None:
    """Offer an example of each kind of rule, to be changed."""

    def start(example: str) -> None:
        app.push_screen(rule_form(rule_sheet(example), load))

    items = [MenuItem(name, about, partial(start, x)) for name, (about, x) in _NEW_RULES.items()]
    app.push_screen(menu("A new game from a rule", items))


def pick_game(page: Page[Any], load: Load, any_kind: bool) -> None:
    """Offer presets, earlier games and files. Unless `any_kind`, only tables of two."""

    def item(title: str, about: str, sheet: Sheet) -> MenuItem:
        return MenuItem(title, about, partial(load, sheet))

    about = "Gambit, CSV, Excel, LaTeX or text. Also on Ctrl+O."
    fresh = [MenuItem("Open a file…", about, partial(open_file, page, load))]
    if any_kind:
        symmetric = replace(blank(), labels=(("A", "B"),) * 2).symmetric()
        about = "Two players or three, a crowd, or real numbers."
        fresh = [
            item("New 2x2 game", "Start from zeros.", blank()),
            *fresh,
            item("New symmetric game", "Type one matrix, and the other follows.", symmetric),
            item(
                "New 2x2x2 game", "Three players, a slice at a time.", resized(blank(), (2, 2, 2))
            ),
            MenuItem("New game from a rule…", about, partial(pick_rule, page.app, load)),
        ]
    usual = [x for x in _presets() if any_kind or x.kind == "table"]
    earlier = [x for x in drafts(page.app) if x not in usual and (any_kind or x.kind == "table")]
    own = [item(f"Yours: {x.title or 'untitled'}"[:30], _gist(x), x) for x in earlier]
    presets = [item(sheet.title, sheet.story, sheet) for sheet in usual]
    page.app.push_screen(menu("Games", [*fresh, *own[:3], *presets, *own[3:]]))


def _gist(sheet: Sheet) -> str:
    table = "; ".join(" ".join(map(",".join, line[:40])) for line in sheet.cells[:40])
    return (sheet.rule or table)[:140]


def open_file(page: Page[Any], load: Load) -> None:
    def opened(path: Path, content: bytes) -> None:
        page.app.remember("folder", str(path.parent))
        load_text(page, content, load)

    read = partial(read_file, limit=MAX_BYTES)
    page.app.push_screen(OpenDialog("Open a game", last_folder(page.app), _ENDINGS, read, opened))


def load_text(
    page: Page[Any], content: str | bytes, load: Load, how: Reading = AS_IT_STANDS
) -> None:
    """A long text is read in the background, by a job that space stops."""

    def read() -> Callable[[], object]:
        try:
            game = parse_game(content, how)
            if not isinstance(game, MatrixGame | ManyTable):
                return partial(load, Sheet.of(game))
            return partial(loaded, Sheet.of(game, _account_of(game)), game.skipped)
        except UnknownNames as error:
            return partial(load, error.sheet)
        except LoneMatrixError as error:
            doubt, again = error.doubt, partial(load_text, page, content, load)
            return lambda: page.app.push_screen(_OneMatrix(doubt, again))
        except InputError as error:
            return partial(page.app.complain, error)

    def loaded(sheet: Sheet, skipped: tuple[str, ...]) -> None:
        load(sheet)
        if len(skipped) > 1:
            page.app.push_screen(Reader("Skipped as notes", map(Text, skipped)))

    def done(step: Callable[[], object]) -> None:
        step()
        page.redraw()

    if len(content) <= _READ_AT_ONCE:
        read()()
    else:
        page.run_job(read, done)
        page.show("#status", "Reading…  space stops")


class _OneMatrix(Confirm):
    BINDINGS = [Binding("s", "symmetric")]

    def __init__(self, doubt: str, read: Callable[[Reading], None]) -> None:
        lead = "This is one matrix of single numbers."
        if doubt:
            lead = f"{doubt}\n\nOr is it one matrix, with nothing wrong?"
        ask = "Does the column player get their negatives, or the same with the roles swapped?"
        zero_sum, self._read = partial(read, Reading(zero_sum=True)), read
        super().__init__("Zero-sum?", f"{lead} {ask}", "Zero-sum", zero_sum)

    def more_buttons(self) -> ComposeResult:
        yield button("s Symmetric", "symmetric")

    def action_symmetric(self) -> None:
        self.close_then(partial(self._read, Reading(symmetric=True)))


def _account_of(game: MatrixGame | ManyTable) -> str:
    """What was read, to be checked at a glance."""
    sides = (clip(", ".join(labels[:30]), 54 // len(game.labels)) for labels in game.labels)
    skipped = game.skipped[0] if len(game.skipped) == 1 else plural(len(game.skipped), "note")
    rest = f"Skipped {skipped}." if game.skipped else "Nothing was skipped."
    size = size_text(game.shape)
    return f"Read {size}: {' against '.join(sides)}.\n{rest} u goes back."


def file_name(game: SheetGame) -> str:
    return file_stem(game.title) or "game"


def save_game(app: Shell, game: SheetGame) -> None:
    def content(values: Values) -> str:
        return WRITERS[values["format"]](game)

    sheet = Sheet.of(game)
    rule = [Option(".rule", "Rule", "As it is typed.")] if sheet.rule else []
    formats = [*rule, *(FORMATS if sheet.is_table else ())]
    ask_to_save(app, "Save the game", file_name(game), content, formats)


def save_figure(app: Shell, game: Any) -> None:
    def content(values: Values) -> bytes:
        if game.KIND != "table":
            return view_of(game).replies_figure(solve(game), values["format"])
        draw = plane_figure if values["picture"] == "plane" else replies_figure
        return draw(solve(game), values["format"])

    pictures = [Option("replies", "Best responses"), Option("plane", "Payoff plane")]
    which = [Field("picture", "Picture", "replies", pictures)] if game.KIND == "table" else []
    ask_to_save(app, "Save a picture", file_name(game), content, FIGURES, which)
