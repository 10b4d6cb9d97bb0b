"""Where in a series the pitch is, and how far through the animation of a move."""

from ccq_tui.app.shared.lists import Option
from ccq_tui.engine.agents.value_iteration import Solved
from ccq_tui.engine.markov.board import Position
from ccq_tui.engine.play.kinds.markov_rules import MarkovSeries, MarkovState, Move, rules_of
from ccq_tui.engine.play.prospects import Prospects
from ccq_tui.views.markov.pitch import position_of

_REST, _CELEBRATION = 0.35, 2.0  # in moves


class Playback:
    """`shown` moves have begun. `time` passes 1 when the last has finished moving."""

    def __init__(self, series: MarkovSeries, solution: Solved | None) -> None:
        self.series, self.rules, self.solution = series, rules_of(series), solution
        self.game, self.shown, self.time, self.restarted = self.rules.game, 0, 1.0, False
        self.playing = self.animating = not series.people
        self._prospects = Prospects(series, solution) if solution and self.rules.goals else None
        self._chances: list[tuple[float, float]] = []
        self.noted: Option | None = None  # a line of the review, keyed by its move

    @property
    def latest(self) -> int:
        return len(self.series.turns)

    @property
    def behind(self) -> bool:
        return self.shown < self.latest

    @property
    def over(self) -> bool:
        """Whether the move that ended the series is on show."""
        return self.series.finished and self.finished == self.latest

    @property
    def move(self) -> Move | None:
        shown = self.shown and not self.restarted
        return self.series.turns[self.shown - 1].after.last if shown else None

    @property
    def ended(self) -> Move | None:
        """The move that ended a game, while its result is on show."""
        return self.move if self.move and self.move.winner is not None and self.time >= 1 else None

    @property
    def finished(self) -> int:
        return self.shown - 1 if self.time < 1 else self.shown

    @property
    def under_way(self) -> Move | None:
        """The move that the picture is about, while it is made or its result is on show."""
        return self.move if self.time < 1 or self.ended else None

    def before(self, count: int) -> MarkovState:
        """The state from which the next move starts, after `count` moves."""
        series = self.series
        if count < self.latest:
            return series.turns[count].before
        return self.rules.begin(series.state, series.dice) if series.round_over else series.state

    @property
    def state(self) -> int:
        """The live state that the picture is about."""
        return self.under_way.before if self.under_way else self.before(self.shown).at

    @property
    def position(self) -> Position:
        return position_of(self.game, self.state)

    @property
    def chances(self) -> list[tuple[float, float]]:
        """Each side's chance of winning after each move so far, if that is known."""
        if self._prospects:
            del self._chances[self.finished :]  # Moves may have been taken back.
            known = range(len(self._chances), self.finished + 1)
            self._chances += [self._prospects.at(self.before(count)) for count in known]
        return self._chances

    def forward(self) -> None:
        """Show the next move, which has been made."""
        self.shown, self.time, self.animating, self.restarted = self.shown + 1, 0.0, True, False

    def seek(self, shown: int, *, before_next: bool = False) -> None:
        """`before_next` shows where the next move starts, and not a goal just scored."""
        self.shown, self.time = min(max(shown, 0), self.latest), 1.0
        self.playing, self.animating = False, False
        self.restarted = before_next and not self.over

    def tick(self, moves: float) -> bool:
        """Whether it is time for the next move."""
        self.time += moves
        rested = self.time >= 1 + (_CELEBRATION if self.ended and self.playing else _REST)
        self.animating = self.playing or not rested
        return rested and self.playing
