"""Type a tree, and see its equilibria."""

from collections.abc import Callable
from functools import partial

from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.timer import Timer
from textual.widgets import Static, TextArea

from ccq_tui.app.requests import LabRequest, PlayRequest, TableRequest, TreeRequest
from ccq_tui.app.shared.boxes import Row
from ccq_tui.app.shared.drafts import Drafts
from ccq_tui.app.shared.drawing import Drawing, panel
from ccq_tui.app.shared.jobs import Job
from ccq_tui.app.shared.lists import Listing
from ccq_tui.app.shared.page import Page
from ccq_tui.app.shared.reader import Reader
from ccq_tui.app.trees import files
from ccq_tui.app.trees.editor import OutlineEditor
from ccq_tui.app.trees.files import Source
from ccq_tui.app.trees.help import BINDINGS, HELP_TEXT
from ccq_tui.app.trees.view import Stepper, TreeView
from ccq_tui.engine.catalogue.trees.outline import Draft, read_outline
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.tree.game import Tree
from ccq_tui.engine.tree.solution import TreeSolution
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.table.answer_list import draw_working
from ccq_tui.views.tree.answers import TreeAnswer, answers
from ccq_tui.views.tree.diagram import DiagramMarks
from ccq_tui.views.tree.words import TreeWords, description

_LISTED, _EXPLAINED = 100, 200  # answers, and nodes
_NEED_A_SOLUTION = "why", "induction", "play", "table", "train"


class TreesScreen(Page[TreeRequest]):
    TITLE = "Trees"
    AUTO_FOCUS = "#answers"
    BINDINGS = BINDINGS
    HELP_TEXT = HELP_TEXT

    def __init__(self) -> None:
        super().__init__()
        self.editor, self.view = OutlineEditor(self._replaced), TreeView(lambda: self.app.look)
        self.listing = Listing(id="answers", classes="panel")
        self._text = ""  # the outline, which a tree that is too large to edit lacks
        self.draft = Draft(None, [], {})
        self.solution: TreeSolution | None = None
        self.answers: list[TreeAnswer] = []
        self.stepper: Stepper | None = None
        self.drafts, self._unedited = Drafts(self, "trees"), ""
        self._pause: Timer | None = None
        self._listed: object = None
        self._hidden = False

    def body(self) -> ComposeResult:
        self.editor.border_title, self.editor.border_subtitle = "Outline", "i edits"
        self.view.border_subtitle = "Tab comes here · space folds"
        yield Static(id="story")
        yield Row(self.editor, self.view, id="upper")
        yield Row(self.listing, panel(self._draw_why, "why", "Why", "w more"), id="lower")

    def begin(self, request: TreeRequest | None) -> None:
        if request:
            self.open(partial(files.requested, request.game), request.own)
        else:
            last = files.drafts(self.app, 1)
            self._load(last[0] if last else files.requested("entry-tree"), own=False)

    def open(self, work: Callable[[], Source], own: bool = True) -> None:
        """Reading a large tree is left to a job."""
        self.show("#status", "Reading…")
        Job(self, work, partial(self._load, own=own), self.job_failed)

    def _load(self, source: Source, own: bool) -> None:
        """A tree that is not the user's `own`, such as a preset, is stored only once edited."""
        self.drafts.begin_another()
        text = self._text = source if isinstance(source, str) else ""
        self._unedited = "" if own else text
        if own and text.strip():
            self._keep(text)
        large = self.editor.read_only = isinstance(source, Tree)
        self.editor.load_text("# It is too large to edit or keep here." if large else text)
        self._read(source)
        self._solve()
        self._fit()
        if text == files.NEW:
            self.action_edit()
            self.editor.select_all()

    def save_work(self) -> None:
        self.drafts.save()

    def _keep(self, text: str) -> None:
        self.drafts.keep({"version": files.VERSION, "text": text})

    def _replaced(self, earlier: str) -> None:
        if earlier != self._unedited:
            self._keep(earlier)
            self.drafts.begin_another()

    def on_text_area_changed(self) -> None:
        if self.editor.read_only or (text := self.editor.text) == self._text:
            return
        self._text = text
        self._keep(text)
        self._read(text)
        self._follow_cursor()
        self._pause = self.set_timer(0.25, self._solve)  # Answers wait for a pause in the typing.

    def on_paste(self, event: events.Paste) -> None:
        self.open(lambda: files.source_in(event.text))

    def _read(self, source: Source) -> None:
        self.cancel_job()
        if self._pause:
            self._pause.stop()
        try:
            self.draft = Draft(source, [], {}) if isinstance(source, Tree) else read_outline(source)
        except InputError as error:
            self.draft = Draft(None, [], {1: str(error).rstrip(".")})
        self.solution, self.answers, self.stepper = None, [], None
        self.view.show(self.draft.tree)
        self.redraw()

    @property
    def game(self) -> Tree | None:
        return None if self.draft.problems else self.draft.tree

    @property
    def words(self) -> TreeWords:
        assert self.game
        return TreeWords(self.game, self.app.look)

    def _solve(self) -> None:
        self.save_work()
        if (tree := self.game) and (self.is_active or self.solution):
            solution, words = self.solution or TreeSolution(tree), self.words

            def show(found: list[TreeAnswer]) -> None:
                self.solution, self.answers = solution, found
                self.redraw()

            self.run_job(lambda: list(answers(solution, words, _LISTED)), show)
            self.redraw()

    def on_screen_suspend(self) -> None:
        self.cancel_job()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        if self.game and not (self.solution or self.request):
            self._solve()

    def offers(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "step":
            return bool(self.stepper and self.is_active and self.listing.has_focus)
        if action == "back":
            return not self.editor.has_focus
        return bool(self.solution) or action not in _NEED_A_SOLUTION

    def redraw(self) -> None:
        tree, look = self.draft.tree, self.app.look
        self.show("#context", f"{tree.title or 'Untitled'}: {description(tree)}" if tree else "")
        self.show("#status", "Solving…" if self.busy and not self.solution else "")
        story = tree.story if tree else ""
        self.show("#story", story.split("\n")[0] if self._hidden else story)
        self.editor.mark(self.draft.problems, look.bad)
        self.view.border_title = TreeWords(tree, look).legend if tree else None
        if stepper := self.stepper:
            title = f"Backward induction, step {stepper.place + 1} of {len(stepper.nodes)}"
            self._list(title, [stepper.text(self.words)])
        elif problems := sorted(self.draft.problems.items()):
            self._list("To mend", [Text(f"Line {n}: {x}.", look.bad) for n, x in problems[:20]])
        elif self._hidden:
            self._list("Answers", [Text("What do you predict? h shows the answers.", "bold")])
        else:
            self._list("Answers", [answer.text for answer in self.answers])
        self.refresh_bindings()
        super().redraw()

    def _list(self, title: str, texts: list[Text]) -> None:
        if self._listed != (title, texts):
            self._listed, self.listing.border_title = (title, texts), title
            self.listing.set_options(texts).highlighted = 0 if texts else None

    def _fit(self) -> None:
        """A narrow screen gives a wide tree all of its width, except while you type."""
        room = self.app.size.width - (46 if self.has_class("-wide") else 34)
        crowded = bool(self.stepper or (self.view.diagram and self.view.diagram.width > room))
        hidden = self.editor.read_only or (crowded and room < 76)
        self.editor.display = self.editor.has_focus or not hidden

    @property
    def answer(self) -> TreeAnswer | None:
        place = self.listing.highlighted or 0
        return self.answers[place] if place < len(self.answers) and not self._hidden else None

    def _draw_why(self, width: int, height: int) -> Canvas:
        why = self.answer and self.answer.why
        quick = why and not self.stepper and self.game and self.game.nodes <= _EXPLAINED
        return draw_working(why() if why and quick else (), width, height, self.app.look)

    def on_option_list_option_highlighted(self) -> None:
        self.query_one("#why", Drawing).redraw()
        if not self.stepper and self.answer:
            play = self.answer.equilibrium
            self.view.mark(DiagramMarks(play.profile, play.reach) if play else DiagramMarks())

    def on_option_list_option_selected(self) -> None:
        if problems := sorted(self.draft.problems):
            self.action_edit()
            self.editor.move_cursor((problems[self.listing.highlighted or 0] - 1, 10**6))
        elif not self.stepper:
            self.action_why()

    @on(TextArea.SelectionChanged)
    def _follow_cursor(self) -> None:
        line = self.editor.cursor_location[0] + 1
        if self.editor.has_focus and line in self.draft.lines:
            self.view.point_at(self.draft.lines.index(line))

    def on_descendant_focus(self) -> None:
        self.view.pointing = bool(self.stepper) or self.editor.has_focus
        self.view.redraw()
        self._fit()

    def action_edit(self) -> None:
        if self.editor.read_only:
            most = f"{files.MAX_TYPED:,}"
            self.notify(f"Up to {most} nodes can be edited here. Save it, and use any editor.")
            return
        if self.stepper:
            self.action_induction()
        self.editor.display = True
        self.editor.focus()
        if self.draft.lines:
            self.editor.move_cursor((self.draft.lines[self.view.cursor] - 1, 10**6))

    def action_leave_editor(self) -> None:
        self.listing.focus()

    def action_back(self) -> None:
        if self.stepper:
            self.action_induction()
        else:
            super().action_back()

    def action_why(self) -> None:
        if (answer := self.answer) and (why := answer.why):

            def show(lines: list[Text]) -> None:
                if self.is_active:
                    self.app.push_screen(Reader("Why", lines))

            self.run_job(lambda: [answer.text, Text(), *why()], show)

    def action_induction(self) -> None:
        induction = self.solution and self.solution.induction
        if self.solution and not induction:
            why = self.solution.notes.get("induction")
            why = why or "Backward induction needs every move to be seen."
            self.notify(f"{why} w gives the working here.")
        starting = not self.stepper
        self.stepper = Stepper(induction) if starting and induction and induction.order else None
        self.view.pointing = bool(self.stepper)
        self.listing.focus()
        self.action_step(0)

    def action_step(self, by: int) -> None:
        if stepper := self.stepper:
            stepper.step(by)
            self.view.mark(stepper.marks())
            self.view.point_at(stepper.node)
        self.redraw()
        self._fit()

    def action_hide(self) -> None:
        self._hidden = not self._hidden
        self.view.mark(DiagramMarks())
        self.redraw()

    def action_table(self) -> None:
        if self.solution and (table := self.solution.normal_form):
            self.app.open(TableRequest(table))
        elif self.solution:
            self.app.complain(self.solution.notes["nash"])

    def action_play(self) -> None:
        if self.solution:
            chosen = self.answer.equilibrium if self.answer else None
            options = {"equilibrium": chosen.profile} if chosen else {}
            self.app.open(PlayRequest(self.solution.game, options=options))

    def action_train(self) -> None:
        if self.game:
            self.app.open(LabRequest(self.game))

    def action_decimals(self) -> None:
        self.app.restyle(decimals=not self.app.look.decimals)
        self._solve()

    def action_games(self) -> None:
        self.save_work()
        files.pick_tree(self.app, partial(self.open, own=False), self.action_open)

    def action_open(self) -> None:
        files.open_file(self.app, self.open)

    def action_save(self) -> None:
        files.save_tree(self.app, self._text, self.game)
