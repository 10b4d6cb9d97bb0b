"""Type a game, and see its answers move."""

import secrets
from collections.abc import Callable
from dataclasses import replace

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.timer import Timer
from textual.widgets import Static

from ccq_tui.app.equilibria import files
from ccq_tui.app.equilibria.analysis import Analysis
from ccq_tui.app.equilibria.editor import Editor
from ccq_tui.app.equilibria.forms import check_form, rename_form
from ccq_tui.app.equilibria.help import BINDINGS, HELP_TEXT, HOW_TO_EDIT, TOOLS
from ccq_tui.app.equilibria.results import Results
from ccq_tui.app.requests import TableRequest
from ccq_tui.app.shared.boxes import Column, Row
from ccq_tui.app.shared.drawing import Drawing
from ccq_tui.app.shared.page import Page
from ccq_tui.app.shared.reader import Reader
from ccq_tui.engine.errors import InputError
from ccq_tui.engine.matrix.game import Matrix
from ccq_tui.engine.matrix.sheet import Sheet, Spot
from ccq_tui.engine.numbers import PLAIN_SIGNS
from ccq_tui.engine.resolver import table
from ccq_tui.engine.text import quoted
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.matrix.answer_list import MORE
from ccq_tui.views.matrix.answers import Answer
from ccq_tui.views.matrix.table import Marks, draw_table


class EquilibriaScreen(Page[TableRequest]):
    TITLE = "Equilibria"
    AUTO_FOCUS = "Editor"
    BINDINGS = BINDINGS
    HELP_TEXT = HELP_TEXT

    def __init__(self) -> None:
        super().__init__()
        self.editor = Editor(files.sheet_of(table("traffic-light")), self._draw_table, self._edited)
        self.results = Results()
        self.problems: dict[Spot, str] = {}
        self._solved: Sheet | None = None
        self._refusal, self._draft = "", secrets.token_hex(8)
        self._autosave: Timer | None = None
        self._unsaved: dict[str, Sheet] = {}
        self._borrowed: Sheet | None = None
        self._replies = self._table_only = False

    @property
    def analysis(self) -> Analysis | None:
        return self.results.analysis

    def body(self) -> ComposeResult:
        self.editor.border_title = "Payoffs  * best reply  ↑ chance"
        self.editor.border_subtitle = TOOLS
        yield Static(id="story")
        with Row():
            yield Column(self.editor, self.results.pictures(), id="left")
            yield self.results.lists()

    def begin(self, request: TableRequest | None) -> None:
        if self._solved is None:
            self.editor.sheet = self._borrowed = next(
                iter(files.drafts(self.app, 1)), self.editor.sheet
            )
        if request:
            # A game that another screen brings is not the user's work until it is edited.
            self.save_work()
            self._borrowed = files.sheet_of(table(request.game))
            self.load(self._borrowed)
        self._edited()

    def load(self, sheet: Sheet) -> None:
        """The table that was here stays among the user's games, and one undo away."""
        self.save_work()
        self._draft, self.results.wanted = secrets.token_hex(8), ""
        self.editor.change(sheet, Spot(0, 0, 0))

    def save_work(self) -> None:
        if self._autosave:
            self._autosave.stop()
            self._autosave = None
        # One that cannot be written now is tried again with the next.
        self._unsaved = {
            draft: sheet
            for draft, sheet in self._unsaved.items()
            if not files.keep_draft(self.app, draft, sheet)
        }

    def _edited(self) -> None:
        sheet = self.editor.sheet
        if sheet == self._solved:
            self._show_story()
            self.editor.redraw()
            return
        if sheet is not self._borrowed:
            self._unsaved[self._draft] = sheet
            self._autosave = self._autosave or self.set_timer(1, self.save_work)
        self.cancel_job()
        self._solved, self.problems = sheet, sheet.problems()
        self.results.analysis, self._refusal = None, ""
        if not self.problems:
            try:
                self.results.analysis = Analysis(sheet.game())
            except InputError as error:
                self._refusal = str(error)
        self._work()

    def _work(self) -> None:
        """Start on the next part of the answer. A small game is done before the next frame."""
        analysis, look = self.analysis, self.app.look
        while analysis and analysis.pending and analysis.is_instant:
            analysis.work_out(analysis.ready, look)
            analysis.ready += 1
        if analysis and analysis.pending:
            part = analysis.ready

            def arrived(_: None) -> None:
                analysis.ready = part + 1
                self._work()

            self.run_job(lambda: analysis.work_out(part, look), arrived)
        self.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        both_shown = self.editor.sheet.shape == (2, 2) and self.has_class("-wide")
        return action != "picture" or not both_shown

    def redraw(self) -> None:
        sheet, analysis = self.editor.sheet, self.analysis
        self.show("#context", "{}  {}x{}".format(sheet.title or "Untitled game", *sheet.shape))
        status = ""
        if analysis and analysis.pending:
            status = (
                f"Finding {analysis.pending}…  space stops"
                if self.busy
                else "Stopped: space resumes"
            )
        self.show("#status", status)
        self._arrange()
        self.results.update(self.app.look, digits=9 if self.has_class("-narrow") else 15)
        self._show_story()
        super().redraw()

    def _arrange(self) -> None:
        """Give the table its height, and show the panels that suit the game and the terminal."""
        rows, _ = shape = self.editor.sheet.shape
        square, wide = shape == (2, 2), self.has_class("-wide")
        table_only = self._table_only and not square
        roomy = 4 * rows + 5 <= 0.4 * self.size.height
        self.editor.styles.height = (4 if roomy else 2) * rows + 5
        self.editor.styles.max_height = "100%" if table_only else "60%"
        for panel, shown in {
            "#pictures": not table_only,
            "#plane": wide or not (square and self._replies),
            "#replies": square and (wide or self._replies),
            "#right": wide or not table_only,
        }.items():
            self.query_one(panel).display = shown

    def _show_story(self) -> None:
        sheet, cursor, look = self.editor.sheet, self.editor.cursor, self.app.look

        def about(spot: Spot) -> str:
            cell = f"({sheet.labels[0][spot.row]}, {sheet.labels[1][spot.column]})"
            return f"{sheet.players[spot.player]}'s payoff at {cell}"

        text = Text(sheet.story or HOW_TO_EDIT, look.muted)
        if self.problems:
            spot = cursor if cursor in self.problems else min(self.problems)
            text = Text(f"! {about(spot)}: {self.problems[spot]}.", look.bad)
        elif self._refusal:
            text = Text(f"! {self._refusal}", look.bad)
        elif len(sheet.text(cursor)) > 4:  # The table may have had to round it.
            text = Text(f"{about(cursor)} is {sheet.text(cursor)}")
        self.show("#story", text)

    def _draw_table(self, width: int, height: int) -> Canvas:
        editor, game = self.editor, self.analysis.game if self.analysis else None
        marks = Marks(game, editor.cursor, editor.typing, self.problems)
        if chosen := self.results.chosen:
            marks = replace(marks, joint=chosen.joint, lit=chosen.cells)
        return draw_table(editor.sheet, marks, width, height, self.app.look)

    def on_drawing_picked(self, event: Drawing.Picked) -> None:
        match event.target:
            case Spot() as spot:
                self.editor.go_to(spot)
            case Answer(key=key):
                self.results.wanted = key
                super().redraw()
            case str(target) if target == MORE and not event.dragged:
                self.action_why()
            case (_, int(player), int(index)) if not event.dragged:
                row, column, _ = self.editor.cursor
                self.editor.go_to(Spot(row, index, 1) if player else Spot(index, column, 0))
                self.action_rename(player)

    def on_drawing_wheeled(self, event: Drawing.Wheeled) -> None:
        if event.drawing is self.editor:
            self.editor.action_move(event.steps, 0)
        elif event.drawing.id == "answers":
            self.action_answer(event.steps)

    def on_paste(self, event: events.Paste) -> None:
        text = event.text.strip()
        if text and set(text.translate(PLAIN_SIGNS)) <= set("0123456789-+./eE"):
            self.editor.type(text)
        elif text:
            files.load_text(self.app, event.text, self.load)

    def _edit(self, change: Callable[[Sheet], Sheet], cursor: Spot | None = None) -> None:
        try:
            self.editor.change(replace(change(self.editor.sheet), story=""), cursor)
        except InputError as error:
            self.app.complain(error)

    def action_nudge(self, steps: int) -> None:
        self._edit(lambda sheet: sheet.nudged(self.editor.cursor, steps))

    def action_add(self, player: int) -> None:
        row, column, _ = cursor = self.editor.cursor
        place = Spot(row + 1 - player, column + player, 0)
        self._edit(lambda sheet: sheet.with_strategy(player, cursor[player] + 1), place)

    def action_remove(self, player: int) -> None:
        before, index = self.editor.sheet, self.editor.cursor[player]
        self._edit(lambda sheet: sheet.without_strategy(player, index))
        if self.editor.sheet is not before:
            name = f"{('row', 'column')[player]} {quoted(before.labels[player][index])}"
            self.notify(f"Removed the {name}. u brings it back.", markup=False, timeout=4)

    def action_undo(self, redo: bool = False) -> None:
        self.editor.undo(redo=redo)

    def action_rename(self, player: int = 0) -> None:
        editor = self.editor
        self.app.push_screen(rename_form(editor.sheet, editor.cursor, player, editor.change))

    def action_check(self) -> None:
        if analysis := self.analysis:

            def check(joint: Matrix) -> None:
                analysis.checked, self.results.wanted = joint, "checked"
                self.redraw()

            chosen = self.results.chosen
            self.app.push_screen(check_form(analysis.game, chosen.joint if chosen else None, check))

    def action_answer(self, by: int = 1) -> None:
        self.results.step(by)
        super().redraw()

    def action_previous_answer(self) -> None:
        self.action_answer(-1)

    def action_why(self) -> None:
        if (chosen := self.results.chosen) and chosen.why:
            self.app.push_screen(Reader("Why", chosen.why()))

    def action_picture(self) -> None:
        if self.editor.sheet.shape == (2, 2):
            self._replies = not self._replies
        else:
            self._table_only = not self._table_only
        self._arrange()

    def action_decimals(self) -> None:
        self.app.restyle(decimals=not self.app.look.decimals)

    def action_pause(self) -> None:
        if self.busy:
            self.cancel_job()
            self.redraw()
        else:
            self._work()

    def action_games(self) -> None:
        self.save_work()
        files.pick_game(self.app, self.load)

    def action_open_file(self) -> None:
        files.open_file(self.app, self.load)

    def action_save(self) -> None:
        if self.analysis:
            files.save_game(self.app, self.analysis.game)
        else:
            self.app.complain("Finish the marked payoff first. The table is kept as it is.")

    def action_back(self) -> None:
        if self.editor.typing:
            self.editor.undo()
        else:
            self.save_work()
            super().action_back()
