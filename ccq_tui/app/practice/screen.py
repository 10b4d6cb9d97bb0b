"""Generated problems, five to a set."""

from functools import partial
from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Input, Static

from ccq_tui.app.challenges.export import export_results
from ccq_tui.app.requests import PracticeRequest
from ccq_tui.app.shared.boxes import Row
from ccq_tui.app.shared.choices import Choices
from ccq_tui.app.shared.drawing import Drawing, panel
from ccq_tui.app.shared.fields import Field
from ccq_tui.app.shared.form import Entry, Form
from ccq_tui.app.shared.page import COMMON_KEYS, Page, key
from ccq_tui.engine.catalogue.sheet import Spot
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.text import plural
from ccq_tui.engine.teaching import codes
from ccq_tui.engine.teaching.codes import LENGTH, PRACTICE, today
from ccq_tui.engine.teaching.practice import Marking, Problem, TreeProblem, practice
from ccq_tui.engine.teaching.results import Attempt
from ccq_tui.storage.progress import Progress, record_attempt
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.challenges import draw_problem

HELP_TEXT = """\
Each set has five problems, made from its [b]code[/]. Whoever types the same code gets the same \
problems, and each day's code is its date. Your first answer stands.

A cell is a [b]pure Nash equilibrium[/] if neither player gains by switching alone. In a [b]mixed \
equilibrium[/] each plays at random, with the chances that make the other's moves pay the same. \
[b]Backward induction[/] finds the best last moves, and then works back. A referee's private \
advice is a [b]correlated equilibrium[/] if obeying pays best on average, whatever you are told.
"""


class Chance(Entry):
    def check_consume_key(self, key: str, character: str | None) -> bool:
        """Letters stay commands."""
        return character is not None and character.isprintable() and not character.isalpha()


class PracticeScreen(Page[PracticeRequest]):
    TITLE = "Practice"
    BINDINGS = [
        key("enter,space", "go_on", "Next", "Go on to the next problem", show=True),
        key("c", "copy", "Copy", "Copy your result, to share", show=True),
        key("n", "new", "New set", "Start a new set of problems", show=True, priority=True),
        key("g", "code", "Code", "Type a set's code, or go to today's", show=True, priority=True),
        key("left", "look(-1)", "", "Look back at an earlier problem"),
        key("right", "look(1)", "", "Look at the problem after"),
        key("x", "export", "Export", "Export your results, to hand in", show=True, priority=True),
        *COMMON_KEYS,
    ]
    HELP_TEXT = HELP_TEXT

    def __init__(self) -> None:
        super().__init__()
        self.set, self.place = practice(), 0
        self.markings: list[Marking] = []
        self._choices, self._chance = Choices(), Chance("such as 3/7, and Enter")
        self._picture = panel(self._draw_problem, "problem")
        self._days, self._fault = set[str](), ""

    @property
    def problem(self) -> Problem:
        return self.set.problems[self.place]

    @property
    def marking(self) -> Marking | None:
        return self.markings[self.place] if self.place < len(self.markings) else None

    @property
    def finished(self) -> bool:
        return len(self.markings) == LENGTH

    def body(self) -> ComposeResult:
        side = Vertical(
            self._choices, self._chance, Static(id="marking"), id="side", classes="panel"
        )
        side.border_title = "Your answer"
        yield from (Static(id="question"), Row(self._picture, side), Static(id="reasons"))

    def begin(self, request: PracticeRequest | None) -> None:
        self.start(request.code if request else "today")

    def start(self, code: str) -> None:
        """A set that has been begun goes on from where it was left."""
        self.set, progress = practice(code), self.app.load(Progress.load, Progress())
        given = zip(self.set.problems, progress.answers.get(self.set.code, ()))
        self.markings = [  # A rounding that was once accepted stays right.
            x.mark(x.answer if right and not x.options else typed) for x, (typed, right) in given
        ]
        self._days = progress.finished_codes
        self._go_to(len(self.markings))

    def _go_to(self, place: int) -> None:
        self.place, self._fault = max(0, min(place, len(self.markings), LENGTH - 1)), ""
        problem, asking = self.problem, not self.marking
        self._choices.offer(problem.options if asking else (), problem.many and asking)
        self._chance.value = ""
        self._choices.display = asking and bool(problem.options)
        self._chance.display = asking and not problem.options
        self.set_focus((self._choices if problem.options else self._chance) if asking else None)
        self.refresh_bindings()
        self.redraw()

    def offers(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {"go_on": bool(self.marking), "copy": self.finished}.get(action, self.is_active)

    def redraw(self) -> None:
        problem, marking, look, code = self.problem, self.marking, self.app.look, self.set.code
        marks = [Text("✓", look.good) if x.right else Text("✗", look.bad) for x in self.markings]
        name = f"Today's set, {code}" if code == today() else f"Set {code}"
        self.show("#context", f"{name}  ·  problem {self.place + 1} of {LENGTH}")
        self.show("#status", Text(" ").join([*marks, *[Text("·")] * (LENGTH - len(marks))]))
        self.show("#question", problem.question)
        self._picture.border_title = problem.KIND
        starred = marking and problem.game.KIND == "table"
        self._picture.border_subtitle = "* best reply" if starred else None
        self.show("#marking", self._outcome(marking) if marking else Text(self._fault, look.bad))
        reasons = "\n".join(marking.reasons[:3]) if marking else ""
        self.show("#reasons", Text.assemble((self._summary(), f"bold {look.accent}"), reasons))
        super().redraw()

    def _outcome(self, marking: Marking) -> Text:
        look, last = self.app.look, self.finished and self.place == LENGTH - 1
        said = Text(f"✓ Right: {marking.given}", f"bold {look.good}")
        if not marking.right:
            wrong = f"✗ You said {marking.given}", f"bold {look.bad}"
            said = Text.assemble(wrong, f"\n\nIt is {self.problem.answer}")
        if last:
            score = f"{sum(x.right for x in self.markings)} of {LENGTH} right"
            said.append(f"\n\nSet done: {score}.\nc copies your result.", f"bold {look.accent}")
        onward = "a new set" if last else "next problem"
        return Text.assemble(said, (f"\n\nEnter: {onward}", look.muted))

    def _summary(self) -> str:
        if not self.finished:
            return ""
        days = codes.streak(self._days) if self.set.code == today() else 0
        return self._share() + (f"   {plural(days, 'day')} in a row\n" if days else "\n")

    def _share(self) -> str:
        return codes.share_line(self.set.code, [marking.right for marking in self.markings])

    def _draw_problem(self, width: int, height: int) -> Canvas:
        marked, ticked = bool(self.marking), self._choices.ticked
        return draw_problem(self.problem, ticked, marked, width, height, self.app.look)

    def on_drawing_picked(self, event: Drawing.Picked) -> None:
        problem = self.problem
        target: Any = event.target
        if self.marking or event.dragged:
            return
        if problem.many and isinstance(target, Spot):
            self._choices.action_pick(problem.game.cells().index(target[:2]))
        elif isinstance(problem, TreeProblem) and target in problem.leaves:
            self._choices.action_pick(problem.leaves.index(target))

    def on_choices_ticked(self) -> None:
        self._picture.redraw()

    def on_choices_chosen(self, event: Choices.Chosen) -> None:
        self._answer(" ".join(str(place + 1) for place in event.places) or "none")

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self._answer(event.value)

    def _answer(self, typed: str) -> None:
        if self.marking:
            return
        try:
            self.markings.append(marking := self.problem.mark(typed))
        except InputError as error:
            self._fault = f"\n{error}"
            self.redraw()
            return
        number, right = self.place + 1, marking.right
        where = PRACTICE + self.set.code, f"{number}. {self.problem.KIND}"
        attempt = Attempt("", *where, marking.given, right, right, int(right), number=number)
        self.app.keep(partial(record_attempt, attempt, typed))
        self._days |= {self.set.code} if self.finished else set()
        self._go_to(self.place)

    def action_go_on(self) -> None:
        if self.place == LENGTH - 1:
            self.action_new()
        else:
            self._go_to(self.place + 1)

    def action_look(self, by: int) -> None:
        self._go_to(self.place + by)

    def action_new(self) -> None:
        self.start(codes.new_code(self.app.new_seed()))

    def action_code(self) -> None:
        hint = "Any word or number. Whoever types it gets the same problems."
        fields = [Field("code", "Code", "today", hint=hint)]
        start, check = (lambda v: self.start(v["code"])), (lambda v: codes.plain_code(v["code"]))
        self.app.push_screen(Form("Practice", fields, start, check))

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._share())
        self.notify("Copied, if your terminal allows it. Shift and drag selects it too.")

    def action_export(self) -> None:
        export_results(self.app)
