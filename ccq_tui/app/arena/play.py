"""Playing rounds of the table, with or without a referee."""

from dataclasses import replace

from rich.text import Text

from ccq_tui.app.arena.pane import Pane, Size
from ccq_tui.app.arena.strategies import own_strategies
from ccq_tui.app.shared.dialogs import Confirm
from ccq_tui.app.shared.drawing import notice
from ccq_tui.app.shared.fields import Field, Values, field_for
from ccq_tui.app.shared.form import Form
from ccq_tui.app.shared.lists import Option
from ccq_tui.engine.play.bout import Bout, referee_of
from ccq_tui.engine.play.opponents import OPPONENTS
from ccq_tui.engine.play.settings import SERIES
from ccq_tui.engine.table.checker import read_joint
from ccq_tui.engine.table.formulas.sheet import Sheet, Spot
from ccq_tui.storage.history import PERSON
from ccq_tui.views.arena.bout import are_numbers, draw_bout, last_round, names
from ccq_tui.views.canvas import Canvas, clip
from ccq_tui.views.table.table import TableMarks, draw_table
from ccq_tui.views.table.why import SELECTIONS

_REFEREES = [
    Option("none", "None"),
    *(
        Option(name, plain.capitalize(), f"{about.capitalize()}.")
        for name, (plain, about) in SELECTIONS.items()
    ),
    Option("own", "Your own", "Any distribution. Will it be obeyed?"),
]
_USUAL = {"opponent": "mystery", "referee": "none", "joint": "", "rounds": SERIES.text, "seat": "0"}


class PlayPane(Pane):
    TITLE = "Play"
    bout: Bout | None = None
    values = _USUAL
    _chosen, _looking = 0, -1  # the move, and the seat that has the keyboard
    _typed = ""

    def enter(self) -> None:
        if not self.bout:
            self.do_new()

    def do_new(self) -> None:
        def begin() -> tuple[Bout, Sheet]:
            if self.page.assignment:
                return self.page.assignment.goal.start(seed), Sheet.of(self.table)
            advice = values["joint"] if values["referee"] == "own" else values["referee"]
            referee = None if advice == "none" else referee_of(self.table, advice)
            opponent = None if values["opponent"] == PERSON else values["opponent"]
            length, seat = SERIES.parse(values["rounds"]), int(values["seat"])
            return Bout(self.table, opponent, referee, length, seat, seed), Sheet.of(self.table)

        def show(made: tuple[Bout, Sheet]) -> None:
            (self.bout, self._sheet), self._chosen, self._looking = made, 0, -1
            self.page.redraw()

        values, seed, self.bout = self.values, self.page.app.new_seed(), None
        self.page.run_job(begin, show)

    @property
    def _handing_over(self) -> bool:
        """Two people must not hear each other's advice."""
        bout = self.bout
        shared = bout and bout.referee and len(bout.people) == 2 and not bout.finished
        return bool(bout and shared and bout.to_move != self._looking)

    def headline(self) -> Text:
        if not (bout := self.bout):
            return Text()
        if bout.rounds:
            return last_round(bout, self.words, self.look)
        if bout.referee:
            return Text(
                "A referee draws a cell by these chances, and tells each player only its own "
                "part. Obey, or do you know better?"
            )
        against = "Each picks in turn, while the other looks away."
        if opponent := bout.opponent:
            against = (
                "Who is the mystery opponent?"
                if opponent.secret
                else f"{opponent.title}: {opponent.description}"
            )
        typed = are_numbers(self.table.names(bout.to_move))
        how = "Type a move, and Enter." if typed else "Pick a move by its number."
        if self.page.assignment:
            return Text(f"{how}\nLuck aside, a move counts for what it earns on average.")
        return Text(f"{against} {how} r brings in a referee.")

    def status(self) -> str:
        if not (bout := self.bout):
            return ""
        stage = "Series over" if bout.finished else f"Round {len(bout.rounds) + 1}/{bout.length}"
        scores = (
            f"{clip(name, 12)} {self.words.number(bout.score(p))}"
            for p, name in enumerate(names(bout))
        )
        return f"{stage}  {' : '.join(scores)}"

    def frames(self) -> tuple[str, str, str, str]:
        bout = self.bout
        title = "Payoffs  ↑ the referee's chances" if bout and bout.referee else "Payoffs"
        you = f"You are {self.table.player(bout.seat)}" if bout and len(bout.people) == 1 else ""
        you = "" if you == "You are You" else you
        again = "" if self.page.assignment else "n plays again"
        return (
            title,
            you,
            "The series",
            again if bout and bout.finished else "↑↓ and Enter, or a number",
        )

    def draw_left(self, size: Size) -> Canvas | None:
        if not (bout := self.bout):
            return None
        last = bout.rounds[-1].played if bout.rounds else None
        marks = TableMarks(self.table, last and Spot(*last, bout.seat), stars=False)
        if referee := bout.referee:
            marks = replace(marks, chance=lambda row, column: referee[row][column])
        return draw_table(self._sheet, marks, *size, self.look)

    def draw_right(self, size: Size) -> Canvas | None:
        if not (bout := self.bout):
            return None
        if self._handing_over:
            return notice(
                f"Only {self.table.player(bout.to_move)} should look now.\nPress Enter.",
                *size,
                "bold",
            )
        return draw_bout(bout, self._chosen, self.words, size, self.look)

    def picked(self, target: object) -> None:
        if isinstance(target, int):
            self.do_pick(target)

    def do_move(self, down: int, across: int) -> None:
        if self.bout and not self.bout.finished:
            self._typed = ""
            self._chosen = (self._chosen + down + across) % self.table.shape[self.bout.to_move]

    def do_digit(self, digit: int) -> None:
        if not (bout := self.bout) or bout.finished:
            return
        if are_numbers(moves := self.table.names(bout.to_move)):
            for typed in (f"{self._typed}{digit}", str(digit)):
                if found := [move for move in moves if move.startswith(typed)]:
                    self._chosen, self._typed = moves.index(min(found, key=len)), typed
                    return
        elif digit:
            self.do_pick(digit - 1)

    def do_pick(self, move: int = -1) -> None:
        if not (bout := self.bout) or bout.finished:
            return
        if self._handing_over:
            self._looking = bout.to_move
        elif (move := self._chosen if move < 0 else move) < self.table.shape[bout.to_move]:
            bout.move(move)
            self._typed = ""
            self._chosen, self._looking = (move if len(bout.people) == 1 else 0), -1

    def do_referee(self) -> None:
        def switch() -> None:
            referee = "egalitarian" if self.values["referee"] == "none" else "none"
            self.values = self.values | {"referee": referee}
            self.do_new()

        if self.bout and self.bout.rounds and not self.bout.finished:
            ask = "That ends this series, and starts a new one."
            self.page.app.push_screen(Confirm("Referee", ask, "Start again", switch))
        else:
            switch()

    def do_options(self) -> None:
        def check(values: Values) -> None:
            SERIES.parse(values["rounds"])
            if values["referee"] == "own":
                read_joint(self.table, values["joint"])

        def apply(values: Values) -> None:
            self.values = values
            self.do_new()

        now, own = self.values, own_strategies(self.page.app)
        opponents = [
            *(Option(name, *about) for name, about in OPPONENTS.items()),
            *(Option(text, text.rpartition("=")[0], "Your own.") for text in own),
            Option(PERSON, "Another person", "Take turns at this keyboard."),
        ]
        seats = [Option(str(p), self.table.player(p)) for p in (0, 1)]
        hint = "A chance for each cell, row by row, such as  0 1/2; 1/2 0"
        fields = [
            Field("opponent", "Opponent", now["opponent"], opponents),
            Field(
                "referee",
                "Referee",
                now["referee"],
                _REFEREES,
                "With a referee, an agent always obeys.",
            ),
            Field(
                "joint",
                "Distribution",
                now["joint"],
                hint=hint,
                when=lambda v: v["referee"] == "own",
            ),
            Field("seat", "Your seat", now["seat"], seats),
            field_for(SERIES, now),
        ]
        self.page.app.push_screen(Form("Who plays", fields, apply, check))

    def do_export(self) -> None:
        if self.bout:
            self.export("series", self.bout)
