"""Type a tree, and see its equilibria."""

from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.widgets import Static, TextArea

from ccq_tui.app.requests import LabRequest, PlayRequest, TableRequest
from ccq_tui.app.shared.boxes import Row
from ccq_tui.app.shared.drawing import Drawing, panel
from ccq_tui.app.shared.lists import Listing
from ccq_tui.app.shared.reader import Reader
from ccq_tui.app.shared.sweep import SweepScreen
from ccq_tui.app.trees import files
from ccq_tui.app.trees.editing import TreeEditingPage
from ccq_tui.app.trees.help import BINDINGS, HELP_TEXT
from ccq_tui.app.trees.view import Stepper, TreeView
from ccq_tui.engine.tree.solution import TreeSolution
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.table.answer_list import draw_working
from ccq_tui.views.tree.answers import TreeAnswer, answers
from ccq_tui.views.tree.diagram import DiagramMarks
from ccq_tui.views.tree.strategies import Group, strategy_groups, strategy_table
from ccq_tui.views.tree.words import TreeWords, description

_LISTED, _EXPLAINED, _TABULATED = 100, 200, 100_000  # answers, nodes and nodes
_NEED_A_SOLUTION = "why", "induction", "play", "table", "train", "picture", "figure"


class TreesScreen(TreeEditingPage):
    TITLE = "Trees"
    AUTO_FOCUS = "#answers"
    BINDINGS = BINDINGS
    HELP_TEXT = HELP_TEXT

    def __init__(self) -> None:
        super().__init__()
        self.view = TreeView(lambda: self.app.look)
        self.listing = Listing(id="answers", classes="panel")
        self.solution: TreeSolution | None = None
        self.answers: list[TreeAnswer] = []
        self.stepper: Stepper | None = None
        self._turned = 0  # how often v has been pressed
        self._listed: object = None
        self._hidden = False

    def body(self) -> ComposeResult:
        self.editor.border_subtitle = "n edits"
        yield Static(id="story")
        yield Row(self.editor, self.view, id="upper")
        yield self.strip
        yield Row(self.listing, panel(self._draw_why, "why", "Why", "w more"), id="lower")

    def loaded(self) -> None:
        self._turned, self.view.choices = 0, None
        self.redraw()
        self._fit()
        if self.editor.text == files.NEW:
            self.action_edit()
            self.editor.select_all()

    def drafted(self) -> None:
        """A rule's old picture stays until its new tree is built."""
        self.solution, self.answers, self.stepper = None, [], None
        if self.draft.tree or self.draft.problems:
            self.view.show(self.draft.tree)
        self.redraw()
        self._follow_cursor()

    @property
    def words(self) -> TreeWords:
        assert self.game
        return TreeWords(self.game, self.app.look)

    def solve(self) -> None:
        if (tree := self.game) and (self.is_active or self.solution):
            solution, words = self.solution or TreeSolution(tree), self.words

            def show(found: list[TreeAnswer]) -> None:
                self.solution, self.answers = solution, found
                self.redraw()
                self._fit()

            self.run_job(lambda: list(answers(solution, words, _LISTED)), show)
            self.redraw()

    def on_screen_suspend(self) -> None:
        self.cancel_job()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        if self.editor.text and not (self.solution or self.request):
            self.work_on()

    def offers(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "step":
            return bool(self.stepper and self.is_active and self.listing.has_focus)
        if action in ("sweep", "parameters"):
            return bool(self.draft.sheet.names)
        if action == "back":
            return not self.editor.has_focus
        return bool(self.solution) or action not in _NEED_A_SOLUTION

    def redraw(self) -> None:
        tree, look = self.draft.tree, self.app.look
        self.show("#context", f"{tree.title or 'Untitled'}: {description(tree)}" if tree else "")
        self.show("#status", "Solving…" if self.busy and not self.solution else "")
        story = tree.story or self.draft.sheet.rule if tree else ""
        self.show("#story", story.split("\n")[0] if self._hidden else story)
        self.editor.mark(self.draft.problems, look.bad)
        self.editor.border_title = "Rule" if self.draft.sheet.rule else "Outline"
        self.strip.display = bool(self.draft.sheet.names)
        if stepper := self.stepper:
            title = f"Backward induction, step {stepper.place + 1} of {len(stepper.nodes)}"
            self._list(title, [stepper.text(self.words)])
        elif problems := sorted(self.draft.problems.items()):
            said = (f"Line {n}: {x}" if tree or x[0].islower() else x for n, x in problems[:20])
            self._list("To mend", [Text(f"{x}.", look.bad) for x in said])
        elif self._hidden:
            self._list("Answers", [Text("What do you predict? h shows the answers.", "bold")])
        else:
            self._list("Answers", [answer.text for answer in self.answers])
        self._show_picture()
        self.refresh_bindings()
        super().redraw()

    @property
    def _groups(self) -> list[Group]:
        play = self.answer and self.answer.equilibrium
        return strategy_groups(play) if play and play.tree.nodes <= _TABULATED else []

    def _show_picture(self) -> None:
        """A rule opens on the players' choices, and an outline on its tree."""
        view, tree, groups = self.view, self.draft.tree, self._groups
        if self.solution or self.draft.problems or not self.draft.sheet.rule:
            pages = [*groups, None] if self.draft.sheet.rule else [None, *groups]
            group = None if self.stepper else pages[self._turned % len(pages)]
            view.choices = (group, self.words) if group else None
        if view.choices:
            view.frame("Choices in the chosen equilibrium", "v next view · f saves the chart")
        else:
            keys = "Tab comes here · space folds" + (" · v choices" if groups else "")
            view.frame(TreeWords(tree, self.app.look).legend if tree else "", keys)
        view.redraw()

    def _list(self, title: str, texts: list[Text]) -> None:
        if self._listed != (title, texts):
            self._listed, self.listing.border_title = (title, texts), title
            self.listing.set_options(texts).highlighted = 0 if texts else None

    def _fit(self) -> None:
        """A narrow screen gives a wide tree all of its width, except while you type."""
        room = self.app.size.width - (46 if self.has_class("-wide") else 34)
        diagram = self.view.diagram
        crowded = bool(self.stepper or self.view.choices or (diagram and diagram.width > room))
        hidden = self.editor.read_only or (crowded and room < 76)
        self.editor.display = self.editor.has_focus or not hidden

    @property
    def answer(self) -> TreeAnswer | None:
        place = self.listing.highlighted or 0
        return self.answers[place] if place < len(self.answers) and not self._hidden else None

    def _draw_why(self, width: int, height: int) -> Canvas:
        why = self.answer and self.answer.why
        quick = why and not self.stepper and self.game and self.game.nodes <= _EXPLAINED
        later = [Text("w shows the working.", self.app.look.muted)] if why else []
        return draw_working(why() if why and quick else later, width, height, self.app.look)

    def on_option_list_option_highlighted(self) -> None:
        self.query_one("#why", Drawing).redraw()
        self._show_picture()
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
        self.ask_for_values()

    def action_back(self) -> None:
        if self.stepper:
            self.action_induction()
        else:
            super().action_back()

    def action_why(self) -> None:
        if (answer := self.answer) and (answer.why or answer.equilibrium):
            why, shown = answer.why or tuple, self.view.choices
            table = [*strategy_table(*shown, 1000), Text()] if shown else []

            def show(lines: list[Text]) -> None:
                if self.is_active:
                    self.app.push_screen(Reader("Why", lines))

            self.run_job(lambda: [answer.text, Text(), *table, *why()], show)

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
            self.app.complain(self.solution.notes["normal_form"])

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
        self.solve()

    def action_picture(self) -> None:
        if not self._groups:
            self.notify("This needs an equilibrium, and a player with two information sets.")
        self._turned += 1
        self._show_picture()
        self._fit()

    def action_figure(self) -> None:
        groups, shown = self._groups, self.view.choices
        if groups and self.answer and (play := self.answer.equilibrium):
            files.save_choices(self.app, play, groups.index(shown[0]) if shown else 0)
        else:
            self.action_save()

    def action_sweep(self) -> None:
        if self._hidden:
            self.notify("The answers are hidden. h shows them.")
        elif self.game:
            self.app.push_screen(SweepScreen(self.game, self.strip.chosen))
