"""A table as it is played, perhaps with a referee who whispers advice."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, Self

import numpy as np

from ccq_tui.engine.agents.machines import Machine, joint
from ccq_tui.engine.agents.repeat import trembles
from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.incentives import SELECTIONS
from ccq_tui.engine.core.tabular import Record, plain
from ccq_tui.engine.play.kinds.table_roster import TableRoster
from ccq_tui.engine.play.roster import Policies, Seats, fixed, opponent
from ccq_tui.engine.play.rules import Dice, Facing, Rules, Turn
from ccq_tui.engine.table.game import Matrix, MatrixGame, Mix, support
lazy from ccq_tui.engine.table.checker import is_correlated, read_joint
lazy from ccq_tui.engine.table.solution import Solution

Cell = tuple[int, int]


@dataclass(frozen=True)
class TableState:
    """`earlier` has the cell of each round before, counted along the rows."""

    earlier: tuple[int, ...]
    advice: Cell | None
    played: Cell | None = None
    payoffs: tuple[Fraction, ...] = Fraction(), Fraction()

    @property
    def to_move(self) -> tuple[int, ...]:
        return () if self.played else (0, 1)


def referee_of(table: MatrixGame, source: Any) -> Matrix:
    """From the name of a selection, or a distribution."""
    if isinstance(source, str) and source.lower() in (*SELECTIONS, "coarse"):
        solution, name = Solution(table), source.lower()
        if not (found := solution.coarse if name == "coarse" else solution.selection(name)):
            raise InputError(next(iter(solution.notes.values())))
        return found.joint
    return read_joint(table, source)


class TableRules(Rules[TableState, Machine]):
    """Under a referee, an agent always obeys."""

    roster: TableRoster

    def __init__(self, roster: TableRoster, referee: Matrix | None = None) -> None:
        if referee and roster.conditions.noise:
            raise InputError("Give a referee or noise, but not both.")
        self.roster, self.table, self.referee = roster, roster.table, referee
        self.secret, self.slight = bool(referee), 1e-9 * float(abs(roster.paid).max())
        self._ahead: dict[tuple[Machine, int], list[Floats]] = {}

    @cached_property
    def is_correlated(self) -> bool:
        return bool(self.referee and is_correlated(self.table, self.referee))

    def seated(self, entrants: Seats[Machine]) -> tuple[Self, Seats[Machine]]:
        obeys = fixed("obedient", "Agent", "Always obeys the referee.", self.roster.random)
        return self, [x and obeys for x in entrants] if self.referee else entrants

    def begin(self, last: TableState | None, dice: Dice) -> TableState:
        advice = None
        if referee := self.referee:
            cells = support(referee)
            advice = cells[dice.pick([referee[i][j] for i, j in cells])]
        return TableState(self._cells(last) if last else (), advice)

    def _cells(self, end: TableState) -> tuple[int, ...]:
        assert end.played
        return (*end.earlier, end.played[0] * self.table.shape[1] + end.played[1])

    def legal(self, state: TableState, seat: int) -> tuple[str, ...]:
        return self.table.names(seat)

    def choose(
        self, state: TableState, policies: Policies[Machine], turns: object, dice: Dice
    ) -> dict[int, int]:
        if state.advice:
            return dict(enumerate(state.advice))
        at = [x.state(seat, state.earlier) if x else 0 for seat, x in enumerate(policies)]
        row, column = policies
        if row and column:
            cell = dice.pick(joint((row, column), np.array([at])).ravel().tolist())
            return dict(enumerate(divmod(cell, self.table.shape[1])))
        return {n: dice.pick(x.mixes[n][at[n]].tolist()) for n, x in enumerate(policies) if x}

    def after(self, state: TableState, moves: Mapping[int, int], dice: Dice) -> TableState:
        row, column = moves[0], moves[1]
        if noise := self.roster.conditions.noise:
            row, column = (
                dice.pick(trembles(count, noise)[moves[seat]].tolist())
                for seat, count in enumerate(self.table.shape)
            )
        return TableState(state.earlier, state.advice, (row, column), self.table.cell(row, column))

    def belief(self, seat: int, told: int) -> Mix:
        """The chance of each piece of advice that the other has heard."""
        assert self.referee
        line = [row[told] for row in self.referee] if seat else self.referee[told]
        return tuple(chance / sum(line) for chance in line)

    def view(self, state: TableState, seat: int | None) -> dict[str, Any]:
        """Once the round is over, both moves are shown, and what each was `told`."""
        found: dict[str, Any] = {"advice": None, "belief": None, "played": None, "told": None}
        if state.played:
            return found | {"played": list(state.played), "told": plain(state.advice)}
        if state.advice and seat is not None:
            told = state.advice[seat]
            found["advice"] = self.table.names(seat)[told]
            found["belief"] = plain(self.belief(seat, told))
        return found

    def supposed(self, state: TableState, seat: int, view: Mapping[str, Any]) -> TableState:
        assert self.referee
        told = self.table.names(seat).index(view["advice"])
        return TableState(state.earlier, {x[seat]: x for x in support(self.referee)}[told])

    def record(self, turns: Sequence[Turn[TableState]], end: TableState) -> Record:
        assert end.played
        found: dict[str, object] = {}
        for seat, side in enumerate(("row", "column")):
            names = self.table.names(seat)
            found[side] = names[end.played[seat]]
            found[f"{side}_told"] = end.advice and names[end.advice[seat]]
            found[f"{side}_payoff"] = float(end.payoffs[seat])
        return found

    def observed(self, turns: Sequence[Turn[TableState]], seat: int) -> Machine:
        count = self.table.shape[seat]
        seen = Counter(x.after.played[seat] for x in turns if x.after.played)
        mix = ((seen[move] + 1 / count) / (len(turns) + 1) for move in range(count))
        return self.roster.mixing("", mix, seat).policy()

    def worths(self, state: TableState, facing: Facing[Machine], played: int | None) -> list[float]:
        seat, policies, left = facing
        if state.advice:
            belief = self.belief(seat, state.advice[seat])
            return [float(x) for x in self.table.against(seat, belief)]
        other = opponent(policies, seat)
        worths = self.roster.repetition.worths(other, seat, self._values(other, seat, left))
        return [float(x) for x in worths[other.state(1 - seat, state.earlier)]]

    def par(self, start: TableState, end: TableState, facing: Facing[Machine]) -> float:
        """What can still be earned from the later rounds is no part of it."""
        seat, policies, left = facing
        if self.referee:
            lines = zip(*self.referee) if seat else self.referee
            return float(sum(max(self.table.against(seat, tuple(x))) for x in lines if any(x)))
        other = opponent(policies, seat)
        later = self._values(other, seat, left)[other.state(1 - seat, self._cells(end))]
        return max(self.worths(start, facing, None)) - float(later)

    def whole_par(self, start: TableState, facing: Facing[Machine]) -> float:
        seat, policies, left = facing
        if self.referee:
            return (left + 1) * self.par(start, start, facing)
        best = max(self.worths(start, facing, None))
        return best * (left + 1) if len(opponent(policies, seat).mixes[1 - seat]) == 1 else best

    def _values(self, other: Machine, seat: int, rounds: int) -> Floats:
        """What best play earns in so many rounds, from each of the other's states."""
        if len(states := other.mixes[1 - seat]) == 1:  # Nothing played now changes what follows.
            return np.zeros(1)
        found = self._ahead.setdefault((other, seat), [np.zeros(len(states))])
        while len(found) <= rounds:
            checkpoint()
            found.append(self.roster.repetition.worths(other, seat, found[-1]).max(axis=1))
        return found[rounds]

    def gained(self, end: TableState, seat: int) -> tuple[Fraction, Fraction]:
        if not (end.advice and end.played) or end.played[seat] == end.advice[seat]:
            return Fraction(), Fraction()
        own, told, other = end.played[seat], end.advice[seat], end.played[1 - seat]
        paid, usual = self.table.own_view(seat), self.table.against(seat, self.belief(seat, told))
        return paid[own][other] - paid[told][other], usual[own] - usual[told]
