"""A series of rounds that a person plays, perhaps with a referee who whispers advice."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from random import Random

from ccq_tui.engine.agents.strategies import Strategy, transitions
from ccq_tui.engine.core.arrays import Floats, Ints
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.incentives import SELECTIONS
from ccq_tui.engine.core.tabular import Record, Tabular
from ccq_tui.engine.core.text import quoted
from ccq_tui.engine.play.account import Account, Slip
from ccq_tui.engine.play.opponents import Opponent, make_opponent, move_worths
from ccq_tui.engine.table.checker import is_correlated, read_joint
from ccq_tui.engine.table.game import Matrix, MatrixGame, Mix, support
from ccq_tui.engine.table.solution import Solution

Cell = tuple[int, int]


@dataclass(frozen=True)
class Round:
    played: Cell
    advice: Cell | None


def referee_of(table: MatrixGame, source: object) -> Matrix:
    """From the name of a selection, or a distribution."""
    if isinstance(source, str) and source.lower() in (*SELECTIONS, "coarse"):
        solution, name = Solution(table), source.lower()
        if not (found := solution.coarse if name == "coarse" else solution.selection(name)):
            raise InputError(next(iter(solution.notes.values())))
        return found.joint
    return read_joint(table, source)  # type: ignore[arg-type]


class Bout(Tabular):
    """`people` are the seats that people take. Under a referee, an agent always obeys."""

    def __init__(
        self,
        table: MatrixGame,
        opponent: str | Strategy | Opponent | None,
        referee: Matrix | None,
        length: int,
        seat: int,
        seed: int,
    ) -> None:
        self.table, self.referee, self.length, self.seat = table, referee, length, seat
        self.people = (seat,) if opponent else (0, 1)
        self._rng, self._states = Random(seed), [0]  # the opponent's, before each round
        free = opponent and not referee
        self.opponent = (
            make_opponent(table, opponent, 1 - seat, self._rng) if opponent and free else None
        )
        self.is_correlated = bool(referee and is_correlated(table, referee))
        self.rounds: list[Round] = []
        self._begin_round()

    @property
    def finished(self) -> bool:
        return len(self.rounds) == self.length

    @property
    def to_move(self) -> int:
        return self.people[len(self._moves)]

    @property
    def advice(self) -> str | None:
        """What the referee tells the person who is to move."""
        return self.table.names(self.to_move)[self.told] if self._advice else None

    @property
    def told(self) -> int:
        assert self._advice
        return self._advice[self.to_move]

    def belief(self, player: int, told: int) -> Mix:
        """The chance of each piece of advice that the other has heard."""
        assert self.referee
        line = [row[told] for row in self.referee] if player else self.referee[told]
        return tuple(chance / sum(line) for chance in line)

    def move(self, strategy: int | str) -> None:
        """By its number from 0, or its name."""
        if self.finished:
            raise InputError("The series is over.")
        names = [name.casefold() for name in self.table.names(self.to_move)]
        if isinstance(strategy, str) and strategy.strip().casefold() in names:
            strategy = names.index(strategy.strip().casefold())
        if not (isinstance(strategy, int) and 0 <= strategy < len(names)):
            known = ", ".join(self.table.names(self.to_move)[:12])
            raise InputError(f"{quoted(str(strategy))} is not one of the moves: {known}.")
        self._moves[self.to_move] = strategy
        if len(self._moves) == len(self.people):
            self._moves.setdefault(1 - self.seat, self._answer())
            self.rounds.append(Round((self._moves[0], self._moves[1]), self._advice))
            if self.opponent:
                cell = self._moves[0] * self.table.shape[1] + self._moves[1]
                self._states.append(self._leads_to.item(self._states[-1], cell))
            self._begin_round()

    def _begin_round(self) -> None:
        self._moves: dict[int, int] = {}
        self._advice: Cell | None = None
        if referee := self.referee:
            cells = support(referee)
            (self._advice,) = self._rng.choices(cells, [float(referee[i][j]) for i, j in cells])

    def _answer(self) -> int:
        if not (opponent := self.opponent):
            return self._advice[1 - self.seat] if self._advice else 0
        if opponent.mixes is not None:
            mix = opponent.mixes[self._states[-1]]
        else:
            assert opponent.learn
            mix = opponent.learn([played.played for played in self.rounds])
        return self._rng.choices(range(len(mix)), mix.tolist())[0]

    def paid(self, player: int, own: int, other: int) -> Fraction:
        return self.table.own_view(player)[own][other]

    def score(self, player: int) -> Fraction:
        return sum((self.table.cell(*x.played)[player] for x in self.rounds), Fraction())

    def gained(self, played: Round, player: int) -> tuple[Fraction, Fraction]:
        """What disobeying brought, as it turned out and on average if the other obeys."""
        if not played.advice or (own := played.played[player]) == (told := played.advice[player]):
            return Fraction(), Fraction()
        other, earnings = (
            played.played[1 - player],
            self.table.against(player, self.belief(player, told)),
        )
        return self.paid(player, own, other) - self.paid(player, told, other), earnings[
            own
        ] - earnings[told]

    def account(self, player: int) -> tuple[Fraction, Fraction]:
        gains = [self.gained(played, player) for played in self.rounds]
        return sum((x for x, _ in gains), Fraction()), sum((x for _, x in gains), Fraction())

    def par(self) -> float | None:
        """What the person's best reply earns on average, unless the other learns or is a person."""
        if self.referee and len(self.people) == 1:
            lines = zip(*self.referee) if self.seat else self.referee
            return float(
                self.length
                * sum(max(self.table.against(self.seat, tuple(x))) for x in lines if any(x))
            )
        return float(self._worths[0][0].max()) if self._worths else None

    @cached_property
    def _leads_to(self) -> Ints:
        assert self.opponent
        return transitions(self.table, self.opponent.memory, 1 - self.seat)

    @cached_property
    def _worths(self) -> list[Floats]:
        opponent = self.opponent
        return move_worths(self.table, opponent, self.seat, self.length) if opponent else []

    def review(self) -> Account | None:
        """Of the rounds so far, if there is a par. What can still be earned is no part of it."""
        if (par := self.par()) is None:
            return None
        if (done := len(self.rounds)) < self.length and self.referee:
            par *= done / self.length
        elif done < self.length:
            par -= float(self._worths[done][self._states[done]].max())
        seat, slips = self.seat, []
        for number, played in enumerate(self.rounds):
            if played.advice:
                belief = self.belief(seat, played.advice[seat])
                worth = list(map(float, self.table.against(seat, belief)))
            else:
                worth = self._worths[number][self._states[number]].tolist()
            own, best = played.played[seat], worth.index(max(worth))
            if (cost := worth[best] - worth[own]) > 1e-9 * max(map(abs, worth)):
                names = self.table.names(seat)
                slips.append(Slip(f"in round {number + 1}", names[own], names[best], cost))
        return Account(float(self.score(seat)), par, tuple(slips))

    def hindsight(self, player: int) -> tuple[int, Fraction]:
        """The one strategy that would have earned most against the same moves, and how much."""
        totals = [
            sum((line[x.played[1 - player]] for x in self.rounds), Fraction())
            for line in self.table.own_view(player)
        ]
        return totals.index(max(totals)), max(totals)

    def records(self) -> Iterator[Record]:
        names = self.table.names(0), self.table.names(1)
        for number, played in enumerate(self.rounds, 1):
            found: dict[str, object] = {"round": number}
            for player, side in enumerate(("row", "column")):
                found[side] = names[player][played.played[player]]
                found[f"{side}_told"] = played.advice and names[player][played.advice[player]]
                found[f"{side}_payoff"] = float(self.table.cell(*played.played)[player])
            yield found
