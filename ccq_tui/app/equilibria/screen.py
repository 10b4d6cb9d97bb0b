"""Type a game, and see its answers move."""

import secrets
from collections.abc import Callable
from dataclasses import replace

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.timer import Timer
from textual.widgets import Static

from ccq_tui.app.equilibria import files
from ccq_tui.app.equilibria.analysis import Analysis
from ccq_tui.app.equilibria.editor import Editor
from ccq_tui.app.equilibria.help import BINDINGS, HELP_TEXT
from ccq_tui.app.shared.dialogs import Reader
from ccq_tui.app.shared.drawing import Drawing, notice
from ccq_tui.app.shared.form import Field, Form, Values
from ccq_tui.app.shared.page import Page
from ccq_tui.engine.errors import InputError
from ccq_tui.engine.matrix.checker import read_joint
from ccq_tui.engine.matrix.game import MatrixGame
from ccq_tui.engine.matrix.sheet import Sheet, Spot
from ccq_tui.engine.numbers import PLAIN_SIGNS, exact_text
from ccq_tui.engine.text import visible
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.matrix.answer_list import MORE, draw_answers, draw_working
from ccq_tui.views.matrix.answers import Answer
from ccq_tui.views.matrix.pictures import draw_best_responses, draw_plane
from ccq_tui.views.matrix.table import Marks, draw_table

_TOOLS = " ".join(
    f"[@click=screen.{action}]{label}[/]"
    for label, action in (
        ("+row", "add(0)"),
        ("-row", "remove(0)"),
        ("+col", "add(1)"),
        ("-col", "remove(1)"),
        ("undo", "undo"),
    )
)


class EquilibriaScreen(Page):
    TITLE = "Equilibria"
    CSS_PATH = "screen.tcss"
    AUTO_FOCUS = "Editor"
    BINDINGS = BINDINGS
    HELP_TEXT = HELP_TEXT

    def __init__(self) -> None:
        super().__init__()
        self.editor = Editor(files.preset_sheet("traffic-light"), self._draw_table, self._edited)
        self.answers: list[Answer] = []
        self.wanted = ""
        self.analysis: Analysis | None = None
        self.problems: dict[Spot, str] = {}
        self._solved: Sheet | None = None
        self._refusal, self._draft = "", secrets.token_hex(8)
        self._autosave: Timer | None = None

    def body(self) -> ComposeResult:
        yield Static(id="story")
        with Horizontal():
            with Vertical(id="left"):
                yield self.editor
                with Horizontal(id="pictures"):
                    yield Drawing(self._draw_plane, "plane", "panel")
                    yield Drawing(self._draw_replies, "replies", "panel")
            with Vertical(id="right"):
                yield Drawing(self._draw_answers, "answers", "panel")
                yield Drawing(self._draw_working, "working", "panel")

    def on_mount(self) -> None:
        for selector, title, subtitle in (
            ("#table", "Payoffs  [dim]* best response[/]", _TOOLS),
            (
                "#plane",
                "[@click=screen.picture]Payoff plane[/]",
                "[$success]●[/] Nash [$primary]▒[/] CE  U E R L",
            ),
            (
                "#replies",
                "[@click=screen.picture]Best responses[/]",
                "[$secondary]── row[/] [$warning]╌╌ column[/]",
            ),
            (
                "#answers",
                "Answers",
                "[@click=screen.answer]a next[/] [@click=screen.previous_answer]A previous[/]",
            ),
            ("#working", "Why", "[@click=screen.why]w more[/]"),
        ):
            panel = self.query_one(selector)
            panel.border_title, panel.border_subtitle = title, subtitle

    def begin(self, request: object) -> None:
        if self._solved is None:
            self.editor.sheet = next(iter(files.drafts(self.app)), self.editor.sheet)
        if isinstance(request, str):
            self.load(files.preset_sheet(request))
        elif isinstance(request, MatrixGame):
            self.load(Sheet.of(request))
        self._edited()

    def load(self, sheet: Sheet) -> None:
        """The table that was here stays among the user's games, and one undo away."""
        self.save_work()
        self._draft = secrets.token_hex(8)
        self.wanted = ""
        self.editor.change(sheet, Spot(0, 0, 0))
        self.editor.focus()

    def save_work(self) -> None:
        if self._autosave:
            self._autosave.stop()
            self._autosave = None
            files.keep_draft(self.app, self._draft, self.editor.sheet)

    def _edited(self) -> None:
        sheet = self.editor.sheet
        if sheet == self._solved:
            self._show_story()
            self.editor.redraw()
            return
        self._autosave = self._autosave or self.set_timer(1, self.save_work)
        self.cancel_job()
        self._solved, self.problems, self.analysis, self._refusal = (
            sheet,
            sheet.problems(),
            None,
            "",
        )
        if not self.problems:
            try:
                self.analysis = Analysis(sheet.game())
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

            def arrived(_: None) -> None:
                analysis.ready += 1
                self._work()

            self.run_job(lambda: analysis.work_out(analysis.ready, look), arrived)
        self.redraw()

    def redraw(self) -> None:
        sheet, analysis, look = self.editor.sheet, self.analysis, self.app.look
        self.show("#context", "{}  {}x{}".format(sheet.title or "Untitled game", *sheet.shape))
        status = ""
        if analysis and analysis.pending:
            status = f"Finding {analysis.pending}…" if self.busy else "Stopped"
            status += "  space " + ("stops" if self.busy else "resumes")
        self.show("#status", status)
        roomy = 4 * sheet.shape[0] + 5 <= 0.4 * self.size.height
        self.editor.styles.height = (4 if roomy else 2) * sheet.shape[0] + 5
        self.set_class(sheet.shape == (2, 2), "-square")
        digits = 9 if self.has_class("-narrow") else 15
        self.answers = analysis.answers(look, digits) if analysis else []
        self._show_story()
        super().redraw()

    def _show_story(self) -> None:
        sheet, look = self.editor.sheet, self.app.look
        text = Text(
            sheet.story
            or "Type over any payoff, or paste a table. Arrows and Tab move.\n"
            "] and [ nudge a payoff, r and c add a row or a column, and l renames.",
            look.muted,
        )
        if self.problems:
            spot = self.editor.cursor if self.editor.cursor in self.problems else min(self.problems)
            where = f"({sheet.labels[0][spot.row]}, {sheet.labels[1][spot.column]})"
            text = Text(
                f"! {sheet.players[spot.player]}'s payoff at {where}: {self.problems[spot]}.",
                look.bad,
            )
        self.show("#story", Text(f"! {self._refusal}", look.bad) if self._refusal else text)

    @property
    def chosen(self) -> Answer | None:
        """The choice outlasts an edit, if the new game has an answer like it."""
        choices = [answer for answer in self.answers if answer.why]
        return min(choices, key=lambda answer: answer.key != self.wanted, default=None)

    def _choose(self, key: str) -> None:
        self.wanted = key
        super().redraw()

    def _draw_answers(self, width: int, height: int) -> Canvas:
        if not self.analysis:
            waiting = "The answers return when\nevery payoff is a number."
            return notice(waiting, width, height, self.app.look.muted)
        return draw_answers(self.answers, self.chosen, width, height, self.app.look)

    def _draw_working(self, width: int, height: int) -> Canvas:
        working = chosen.why() if (chosen := self.chosen) and chosen.why else ()
        return draw_working(working, width, height, self.app.look)

    def on_resize(self) -> None:
        self.call_after_refresh(self.redraw)

    def _draw_table(self, width: int, height: int) -> Canvas:
        editor, chosen = self.editor, self.chosen
        marks = Marks(
            self.analysis.game if self.analysis else None,
            editor.cursor,
            editor.typing,
            self.problems,
        )
        if chosen:
            marks = replace(marks, joint=chosen.joint, lit=chosen.cells)
        return draw_table(editor.sheet, marks, width, height, self.app.look)

    def _draw_plane(self, width: int, height: int) -> Canvas | None:
        if not (analysis := self.analysis):
            return None
        return draw_plane(
            analysis.game,
            self.answers,
            analysis.polygon,
            self.chosen,
            width,
            height,
            self.app.look,
        )

    def _draw_replies(self, width: int, height: int) -> Canvas | None:
        if not self.analysis or self.analysis.game.shape != (2, 2):
            return None
        return draw_best_responses(
            self.analysis.game, self.answers, self.chosen, width, height, self.app.look
        )

    def on_drawing_picked(self, event: Drawing.Picked) -> None:
        match event.target:
            case Spot() as spot:
                self.editor.go_to(spot)
            case Answer(key=key):
                self._choose(key)
            case str(target) if target == MORE and not event.dragged:
                self.action_why()
            case (_, int(player), int(index)) if not event.dragged:
                cursor = self.editor.cursor
                self.editor.go_to(
                    cursor._replace(column=index) if player else cursor._replace(row=index)
                )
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
        self._edit(lambda sheet: sheet.without_strategy(player, self.editor.cursor[player]))

    def action_undo(self, redo: bool = False) -> None:
        self.editor.undo(redo=redo)

    def action_rename(self, first: int = 0) -> None:
        sheet, cursor = self.editor.sheet, self.editor.cursor

        def apply(typed: Values) -> None:
            values = {name: visible(text) for name, text in typed.items()}
            named = replace(sheet, title=values["title"], players=(values["one"], values["two"]))
            named = named.relabelled(0, cursor.row, values["row"]).relabelled(
                1, cursor.column, values["column"]
            )
            self.editor.change(named)

        strategies = [
            Field("row", f"Row {cursor.row + 1}", sheet.labels[0][cursor.row]),
            Field("column", f"Column {cursor.column + 1}", sheet.labels[1][cursor.column]),
        ]
        others = [
            Field("one", "Row player", sheet.players[0]),
            Field("two", "Column player", sheet.players[1]),
            Field("title", "Title", sheet.title),
        ]
        self.app.push_screen(
            Form("Names", [strategies[first], strategies[1 - first], *others], apply)
        )

    def action_check(self) -> None:
        if not (analysis := self.analysis):
            return
        chosen = self.chosen
        joint = chosen.joint if chosen and chosen.joint else ()
        start = "; ".join(" ".join(map(exact_text, line)) for line in joint)
        hint = "A probability for each cell, row by row, such as  0 1/2; 1/2 0"

        def apply(values: Values) -> None:
            analysis.checked = read_joint(analysis.game, values["joint"])
            self.wanted = "checked"
            self.redraw()

        field = Field("joint", "Distribution", start if len(start) < 2000 else "", hint=hint)
        self.app.push_screen(
            Form(
                "Is it a correlated equilibrium?",
                [field],
                apply,
                lambda v: read_joint(analysis.game, v["joint"]),
            )
        )

    def action_answer(self, by: int = 1) -> None:
        if chosen := self.chosen:
            keys = [answer.key for answer in self.answers if answer.why]
            self._choose(keys[(keys.index(chosen.key) + by) % len(keys)])

    def action_previous_answer(self) -> None:
        self.action_answer(-1)

    def action_why(self) -> None:
        if (chosen := self.chosen) and chosen.why:
            self.app.push_screen(Reader("Why", Text("\n").join(chosen.why())))

    def action_picture(self) -> None:
        self.toggle_class("-replies")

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
