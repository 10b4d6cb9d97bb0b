"""What a kind of game supplies to a room: words and a grid for a phone, and questions to chart."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from ccq_tui.engine.play.roster import EQUILIBRIUM
from ccq_tui.engine.play.rules import AnyRules
from ccq_tui.engine.play.series import YOU, AnySeries
from ccq_tui.engine.room.group import Played
from ccq_tui.engine.room.terms import MAX_PLAYERS
from ccq_tui.views.centipede.histogram import Group
from ccq_tui.views.look import TERMINAL, Look
from ccq_tui.views.play import words

PARTNER = "Partner"
YOUR_SEAT = "Your seat"  # in place of "You", where an agent stood in


class Box(NamedTuple):
    """A cell of a grid. Its `marks` are any of: head, mine, theirs, lit, and field."""

    text: str
    marks: str = ""


class BoxGrid(NamedTuple):
    caption: str
    rows: Sequence[Sequence[Box]]
    folded: bool = False  # until a player asks to see it


class Vote(NamedTuple):
    """The answer to a question that the class's results ask, and where that came up."""

    question: str
    answer: int
    state: Any
    seat: int


class Portrait:
    """The defaults suit any game. All that a seat is shown comes from its view."""

    other = PARTNER  # what the second of two players is called
    legend = ""  # what a chart's labels leave unsaid

    def __init__(self, rules: AnyRules, story: str = "") -> None:
        self.rules, self.title, self.story = rules, rules.roster.title, story
        self.parts = rules.roster.players
        self.told = lru_cache(2 * MAX_PLAYERS)(self.outcome)  # It goes into every message.

    def scene(self, series: AnySeries, seat: int) -> dict[str, Any]:
        """A position, as plain data."""
        view = self.view(series, seat)
        return {
            "part": self.parts[seat],
            "says": [] if series.round_over else self.situation(series, view),
            "grid": self.grid(series, view),
            "moves": self.labels(series.state, seat) if series.moves(seat) else [],
        }

    def view(self, series: AnySeries, seat: int) -> words.View:
        return self.rules.view(series.state, seat) | {"seat": seat}

    def names(self, seat: int | None, you: str = YOU) -> list[str]:
        """What this seat calls each seat. Players never learn each other's real names."""
        names = [self.other] * 2 if len(self.parts) == 2 and seat is not None else self.parts
        return [you if n == seat else name for n, name in enumerate(names)]

    def names_after(self, played: Played, seat: int) -> list[str]:
        return self.names(seat, YOUR_SEAT if seat in played.stood_in else YOU)

    def situation(self, series: AnySeries, view: words.View) -> list[str]:
        return [x.plain for x in words.situation(series, view, self.names(view["seat"]), TERMINAL)]

    def grid(self, series: AnySeries, view: words.View) -> BoxGrid | None:
        return None

    def overview(self) -> BoxGrid | None:
        """The payoffs, for the whole room to see."""
        return None

    def labels(self, state: Any, seat: int) -> Sequence[str]:
        return self.rules.legal(state, seat)

    def outcome(self, played: Played, seat: int) -> list[str]:
        names = self.names_after(played, seat)
        return [words.outcome(played.series, names, TERMINAL, played.number).plain]

    def choices(self, played: Played) -> Iterator[Vote]:
        """The choices that players made themselves, and not by a stand-in."""
        for state, seat, move in played.own_moves():
            yield self.choice(state, seat, move)

    def choice(self, state: Any, seat: int, move: int) -> Vote:
        return Vote(self.rules.roster.players[seat], move, state, seat)

    def answers(self, choice: Vote) -> Sequence[str]:
        """Every answer that could be given to the same question."""
        return self.labels(choice.state, choice.seat)

    def theory(self, choice: Vote, look: Look) -> list[Group]:
        """For a job's thread: what to set beside the class's answers to that question."""
        policy = self.rules.roster.entrant(EQUILIBRIUM).policy()
        return [Group("Theory", [float(x) for x in self.mix(policy, choice)], look.ink)]

    def mix(self, policy: Any, choice: Vote) -> Sequence[Any]:
        """An agent's chance of each answer, if that can be told."""
        return [0] * len(self.answers(choice))
