"""Type a game, and see its answers move."""

from dataclasses import replace

from textual import events
from textual.app import ComposeResult
from textual.widgets import Static

from ccq_tui.app.equilibria import files
from ccq_tui.app.equilibria.analysis import Analysis
from ccq_tui.app.equilibria.brief import PRESS_K, Brief
from ccq_tui.app.equilibria.editor import TableEditor
from ccq_tui.app.equilibria.forms import check_form, referee_values, rule_form
from ccq_tui.app.equilibria.help import BINDINGS, HELP_TEXT, OTHER_HELP, frame_of, suits
from ccq_tui.app.equilibria.results import PANELS, Results, arrange, views
from ccq_tui.app.requests import ArenaRequest, PlayRequest, TableRequest, TreeRequest
from ccq_tui.app.shared.boxes import Column, Row
from ccq_tui.app.shared.drafts import Drafts
from ccq_tui.app.shared.drawing import Drawing
from ccq_tui.app.shared.page import Page
from ccq_tui.app.shared.reader import Reader
from ccq_tui.app.shared.sweep import SweepScreen
from ccq_tui.engine.catalogue.presets.tables import preset_sheet
from ccq_tui.engine.catalogue.sheet import Sheet, Spot
from ccq_tui.engine.catalogue.tables.rules import rule_text
from ccq_tui.engine.core.text import size_text
from ccq_tui.engine.many.game import ManyTable
from ccq_tui.engine.table.game import Matrix, MatrixGame, Mix
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.solved import view_of
from ccq_tui.views.table.answer_list import MORE
from ccq_tui.views.table.answers import TableAnswer
from ccq_tui.views.table.heat_map import draw_heat_map
from ccq_tui.views.table.table import TableMarks, draw_table


class EquilibriaScreen(Page[TableRequest]):
    TITLE = "Equilibria"
    AUTO_FOCUS = "TableEditor"
    BINDINGS = BINDINGS
    HELP_TEXT = HELP_TEXT

    def __init__(self) -> None:
        super().__init__()
        self.editor = TableEditor(preset_sheet("traffic-light"), self._draw_table, self._edited)
        self.results, self.drafts = Results(Analysis(self.editor.sheet)), Drafts(self, "drafts")
        self._borrowed: Sheet | None = None  # not the user's work until it is edited
        self._solved: Sheet | None = None
        self._last_game: MatrixGame | ManyTable | None = None  # shown until the next is ready
        self._view, self._asked = 0, list[str]()
        self._brief: Brief | None = None

    @property
    def analysis(self) -> Analysis:
        return self.results.analysis

    def body(self) -> ComposeResult:
        results = self.results
        yield Static(id="story")
        with Row():
            with Column(id="left"):
                yield self.editor
                yield self.editor.strip
                below = results.plane("plane"), results.replies("replies"), results.why("why-below")
                yield Row(*below, id="below")
            beside = results.plane("plane-beside"), results.replies("replies-beside")
            listing = results.listing(not self.assignment)
            yield Column(listing, results.why("why"), *beside, id="right")

    def begin(self, request: TableRequest | None) -> None:
        if self.assignment:
            brief = self._brief = Brief(self.assignment.challenge)
            self.editor.sheet, self.results.nash_only = brief.sheet, True
            if not brief.edits:
                self.editor.locked = self.results.why_hidden = PRESS_K
                self.results.hidden = True
        elif self._solved is None:
            last = next(iter(files.drafts(self.app, 1)), self.editor.sheet)
            self.editor.sheet = self._borrowed = last
        if request:
            given = request.game
            sheet = given if isinstance(given, Sheet) else files.sheet_of(given)
            self._borrowed = None if request.own else sheet
            self.load(sheet)
        self._edited()

    def allows(self, action: str, parameters: tuple[object, ...]) -> bool:
        name = parameters[0] if action == "do" else action
        return bool(self._brief and name in self._brief.actions.split())

    def help_text(self) -> str:
        return OTHER_HELP.get(self.editor.sheet.kind, HELP_TEXT)

    def work(self) -> object:
        """Enter first ends any typing."""
        return None if self.editor.typing else self._brief and self._brief.work(self.analysis)

    def load(self, sheet: Sheet) -> None:
        """The table that was here stays among the user's games, and one undo away."""
        if sheet.kind == "tree":
            self.app.open(TreeRequest(rule_text(sheet).encode(), own=True))
            return
        self.drafts.begin_another()
        self.results.wanted, self._last_game, self._asked = "", None, []
        self.editor.zoomed = False
        self.editor.change(sheet, Spot(0, 0, 0))

    def save_work(self) -> None:
        self.drafts.save()

    def _edited(self) -> None:
        sheet = self.editor.sheet
        if sheet is not self._solved and sheet != self._solved:
            if not (self.assignment or sheet is self._borrowed or sheet.fixed):
                self.drafts.keep(sheet.to_json())
            self.cancel_job()
            self._solved, self.results.analysis = sheet, Analysis(sheet)
            self._work()
        else:
            self._show_table()
        if not (self.editor.typing or self.assignment) and sheet.unknown not in ([], self._asked):
            self._asked = sheet.unknown
            self.editor.strip.ask()

    def _work(self) -> None:
        """Start on the next part of the answer. A small game is done before the next frame."""
        analysis, style = self.analysis, (self.app.look, self._digits)
        while analysis.pending and analysis.is_instant:
            analysis.work_out(analysis.ready, *style)
            analysis.ready += 1
        if analysis.pending:

            def arrived(ready: int) -> None:
                analysis.ready = ready
                self._work()

            self.run_job(lambda: analysis.work_on(*style), arrived)
        if analysis.ready >= 0:
            self._last_game = analysis.table
        self.redraw()

    @property
    def _digits(self) -> int:
        return 9 if self.has_class("-narrow") else 15

    def offers(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """A key that has no use here stays bound, or it would be typed into the table."""
        name = parameters[0] if action == "do" else action
        name = "save_figure" if name == "save" and parameters else name
        return True if suits(str(name), self.editor.sheet) else None

    def redraw(self) -> None:
        sheet, analysis = self.editor.sheet, self.analysis
        size = size_text(sheet.sizes) + (", symmetric" if sheet.mirrored else "")
        if not sheet.is_table:
            size = view_of(analysis.game).description(analysis.game) if analysis.game else ""
        self.show("#context", f"{sheet.title or 'Untitled game'}  {size}")
        status = "Stopped: space resumes" if analysis.pending else ""
        if self.busy:
            status = f"Finding {analysis.pending or 'an equilibrium'}…  space stops"
        self.show("#status", status)
        # A designer's targets are decimals.
        look = replace(self.app.look, decimals=True) if self.editor.locked else self.app.look
        self.results.update(look, self._digits)
        self._arrange()
        self._show_table()
        super().redraw()

    def _arrange(self) -> None:
        sheet, size = self.editor.sheet, self.app.size
        choices, strip = views(sheet, size), self.editor.strip
        if strip.display != bool(sheet.names):
            strip.display = bool(sheet.names)
            self.refresh_bindings()
        taken = 4 + (3 if strip.display else 0) + (2 if self.assignment else 0)
        view = choices[self._view % len(choices)]
        height, shown = arrange(sheet, self.editor.mapped or not sheet.is_table, view, size, taken)
        shown = {"right", "why"} if self.editor.locked else shown
        self.editor.styles.height = height if "below" in shown else "1fr"
        for name in PANELS:
            self.query_one(f"#{name}").display = name in shown

    def _show_table(self) -> None:
        editor, brief = self.editor, self._brief
        title, tools = frame_of(editor.sheet, editor.mapped, editor.cursor.player)
        task, look = brief.story(self.analysis) if brief else "", self.app.look
        self.show("#story", editor.caption(self.analysis, self.results.hidden, look, task))
        editor.frame(*(brief.frame(title) if brief else (title, tools)))
        self.show_task()
        editor.redraw()
        editor.strip.redraw()

    def _draw_table(self, width: int, height: int) -> Canvas | None:
        editor, results, look, game = self.editor, self.results, self.app.look, self._last_game
        if not editor.sheet.is_table:
            return results.picture(width, height)
        game, chosen = game if game and game.shape == editor.sheet.sizes else None, results.chosen
        if editor.mapped and isinstance(game, MatrixGame):
            found, size = None if results.hidden else results.answers, (width, height)
            canvas: Canvas = draw_heat_map(game, found, chosen, editor.cursor, size, look)
            return canvas
        if not game and (editor.mapped or not editor.sheet.cells) and not self.analysis.problems:
            return None
        cursor, problems = None if editor.locked else editor.cursor, self.analysis.problems
        marks = TableMarks(game, cursor, editor.typing, problems, stars=not results.hidden)
        marks = replace(marks, chance=chosen.chance, lit=chosen.cells) if chosen else marks
        return draw_table(editor.sheet, marks, width, height, look)

    def on_drawing_picked(self, event: Drawing.Picked) -> None:
        match event.target:
            case Spot() as spot:
                self.editor.go_to(spot)
            case TableAnswer(key=key):
                self.results.wanted = key
                self._follow_answer()
            case str(target) if target == MORE and not event.dragged:
                self.action_why()
            case (_, int(player), int(index)) if not (event.dragged or self.assignment):
                row, column, _ = self.editor.cursor
                self.editor.go_to(Spot(row, index, 1) if player else Spot(index, column, 0))
                self.editor.rename(player)

    def on_drawing_wheeled(self, event: Drawing.Wheeled) -> None:
        if event.drawing is self.editor:
            self.editor.action_move(event.steps, 0)
        elif event.drawing.id == "answers":
            self.action_answer(event.steps)

    def on_paste(self, event: events.Paste) -> None:
        if not (self.editor.takes(event.text.strip()) or self.assignment):
            files.load_text(self, event.text, self.load)

    def action_do(self, name: str, *arguments: int) -> None:
        """An edit, which works whichever widget has the focus."""
        getattr(self.editor, name)(*arguments)

    def action_parameters(self, name: str, *arguments: int) -> None:
        self.editor.strip.do(name, *arguments)

    def action_zoom(self) -> None:
        editor, chosen = self.editor, self.results.chosen
        editor.zoomed = not editor.zoomed
        if not any(editor.cursor) and chosen and chosen.played and not editor.mapped:
            editor.go_to(Spot(*chosen.played[0], 0))
        self.redraw()

    def action_rule(self) -> None:
        if self.editor.sheet.rule:
            self.app.push_screen(rule_form(self.editor.sheet, self._rule_changed))
        else:
            files.pick_rule(self.app, self.load)

    def _rule_changed(self, sheet: Sheet) -> None:
        if sheet.kind == "tree":
            self.load(sheet)
        else:
            self.editor.change(sheet)

    def action_sweep(self) -> None:
        if self.results.hidden:
            self.notify("The answers are hidden. h shows them.")
        elif game := self.analysis.game:
            self.app.push_screen(SweepScreen(game, self.editor.strip.chosen))

    def hostable(self) -> object:
        return self.analysis.game

    def action_play(self) -> None:
        """A chosen correlated equilibrium comes along as the referee."""
        if game := self.analysis.game:
            chosen = self.results.chosen if game.KIND == "table" else None
            self.app.open(PlayRequest(game, values=referee_values(chosen)))

    def action_arena(self) -> None:
        if game := self.analysis.matrix_game:
            self.app.open(ArenaRequest(game))

    def action_check(self) -> None:
        if game := (analysis := self.analysis).matrix_game:

            def check(chances: Matrix | Mix) -> None:
                analysis.checked = chances
                self.results.wanted = "checked" if isinstance(chances[0], tuple) else "mix"
                self.redraw()

            chosen = self.results.chosen if game.size <= 1000 else None
            start = chosen.joint if chosen else None
            form = self._brief.form(check) if self._brief else check_form(game, start, check)
            self.app.push_screen(form)

    def action_answer(self, by: int = 1) -> None:
        self.results.step(by)
        self._follow_answer()

    def _follow_answer(self) -> None:
        """Show a slice in which the chosen answer is played."""
        chosen, sheet = self.results.chosen, self.editor.sheet
        if sheet.kind == "many-player table" and chosen and chosen.cells:
            first = next(iter(chosen.cells))
            self.editor.go_to(Spot(sheet.row_of(first), first[1], 0))
        super().redraw()

    def action_why(self) -> None:
        if self.results.chosen:
            self.app.push_screen(Reader("Why", self.results.working()))

    def action_hide(self) -> None:
        self.results.hidden, self.analysis.checked = not self.results.hidden, None
        self.redraw()

    def action_picture(self) -> None:
        self._view += 1
        self._arrange()

    def action_decimals(self) -> None:
        self.app.restyle(decimals=not self.app.look.decimals)

    def action_pause(self) -> None:
        if self.busy:
            self.cancel_job()
        elif self.analysis.pending:
            self._work()
        elif self.analysis.stuck:
            self.run_job(self.analysis.search_on, lambda _: self.redraw())
        self.redraw()

    def action_games(self) -> None:
        self.save_work()
        files.pick_game(self, self.load, any_kind=True)

    def action_open_file(self) -> None:
        files.open_file(self, self.load)

    def action_save(self, figure: bool = False) -> None:
        if game := self.analysis.game:
            save = files.save_figure if figure else files.save_game
            save(self.app, game)
        else:
            self.app.complain("Every payoff needs a value first. The table is kept as it is.")

    def action_back(self) -> None:
        if self.editor.typing:
            self.editor.undo()
        else:
            self.save_work()
            super().action_back()
