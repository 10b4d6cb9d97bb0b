"""Where a series stands, and what there is to say about it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from rich.text import Text

from ccq_tui.app.centipede.setup import MYSTERY, Setup
from ccq_tui.engine.play.centipede_agents import OPPONENTS
from ccq_tui.engine.play.centipede_series import Series
from ccq_tui.storage.history import PERSON, Past
from ccq_tui.views.centipede import narration
from ccq_tui.views.centipede.result import Result
from ccq_tui.views.look import Look


@dataclass
class Scene:
    """`recorded` is who is really in each seat, and `past` the earlier series of this game.

    `induction` is the node being explained, and `learner` where the bandits' games end. Nothing is
    given away until the series has been `revealed`.
    """

    setup: Setup
    series: Series | None = None
    recorded: tuple[str, str] = ("", "")
    past: Sequence[Past] = ()
    learner: list[float] = field(default_factory=list)
    induction: int | None = None
    looking: int | None = None
    paused: bool = False
    revealed: bool = False
    guess: str = ""
    result: Result | None = None
    showing_result: bool = False

    @property
    def watching(self) -> bool:
        return PERSON not in self.setup.seats

    @property
    def may_move(self) -> bool:
        series = self.series if self.induction is None else None
        return bool(series and not series.round_over and not series.agent_to_move)

    @property
    def may_go_on(self) -> bool:
        series = self.series if self.induction is None else None
        return bool(series and (series.round_over or self.watching))

    @property
    def mysteries(self) -> list[str]:
        """Who they really are."""
        return [x.split()[0] for x, s in zip(self.recorded, self.setup.seats) if x and s == MYSTERY]

    @property
    def names(self) -> tuple[str, str]:
        if self.setup.seats.count(PERSON) != 1:
            return "P1", "P2"
        return (
            (narration.YOU, "Rival") if self.setup.seats[0] == PERSON else ("Rival", narration.YOU)
        )

    @property
    def endings(self) -> list[int]:
        """Of this series and, if a person plays, of every earlier one."""
        total = Counter(dict(enumerate(self.series.endings if self.series else ())))
        for past in () if self.watching else self.past:
            total.update(past.endings)
        return [total[ending] for ending in range(self.setup.game.nodes + 1)]

    def reveal(self, guess: str = "") -> None:
        assert self.series
        self.revealed, self.guess = True, guess
        if (seat := self.series.person) is not None:
            self.result, self.showing_result = Result(self.series, self._best(seat)), True

    def _best(self, seat: int) -> Fraction | None:
        alike = (
            x for x in self.past if (x.players, x.rounds) == (self.recorded, self.setup.rounds)
        )
        return max((past.scores[seat] for past in alike), default=None)

    def pairing(self, look: Look) -> Text:
        seats = (Text(f"P{n + 1} {self._title(n)}", f"bold {look.players[n]}") for n in (0, 1))
        return Text(" against ").join(seats)

    @property
    def message(self) -> str:
        if self.induction is not None:
            return narration.induction_step(self.setup.game, self.induction)
        if not (series := self.series):
            return ""
        if not series.round_over:
            return f"{self._introduction()}\n{narration.prompt(series, self.names)}".strip()
        outcome = narration.outcome(series, self.names)
        if self.revealed and self.mysteries:
            verdict = "Right! " if self.guess in self.mysteries else "No. " if self.guess else ""
            titles = " and ".join(OPPONENTS[name][0] for name in self.mysteries)
            return f"{verdict}The mystery was {titles}."
        if self.showing_result:
            return "Can you beat it? 1 to 4 choose another opponent."
        return f"{outcome}\nThat was the last round." if series.finished else outcome

    def _introduction(self) -> str:
        """Said until the first move."""
        series = self.series
        if not series or series.rounds or series.person is None or series.node > series.person:
            return ""
        return "Whoever takes ends the round, for that move's payoffs. Earn all you can."

    def _title(self, seat: int) -> str:
        series, chosen = self.series, self.setup.seats[seat]
        if chosen == PERSON:
            return "You" if self.names[seat] == narration.YOU else "Person"
        if chosen == MYSTERY and not self.revealed:
            return "Mystery"
        return agent.name if series and (agent := series.players[seat]) else "…"
