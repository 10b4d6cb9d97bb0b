"""Everything that can be said about one table, each part worked out when first asked for."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cached_property

from ccq_tui.engine.matrix.checker import Incentive, incentives, read_joint
from ccq_tui.engine.matrix.correlated import CorrelatedSet, Selection
from ccq_tui.engine.matrix.dominance import (
    Dominance,
    Removal,
    Survivors,
    iterated_removal,
    weakly_dominated,
)
from ccq_tui.engine.matrix.game import Matrix, MatrixGame, Mix, Pair
from ccq_tui.engine.matrix.nash import Nash, nash_equilibria
from ccq_tui.engine.matrix.polygon import payoff_polygon
from ccq_tui.engine.matrix.security import Security, security_levels
from ccq_tui.engine.numbers import fitted_text
from ccq_tui.engine.tabular import Record, Tabular

Table = Iterable[Iterable[object]]


class Solution(Tabular):
    def __init__(self, game: MatrixGame) -> None:
        self.game = game

    @cached_property
    def nash(self) -> tuple[Nash, ...]:
        """Every extreme Nash equilibrium."""
        return nash_equilibria(self.game)

    @cached_property
    def pure(self) -> tuple[tuple[int, int], ...]:
        """The cells that are Nash equilibria."""
        return tuple(sorted(self.game.best_responses(0) & self.game.best_responses(1)))

    @cached_property
    def correlated(self) -> dict[str, Selection]:
        """The utilitarian, egalitarian, republican and libertarian selections."""
        return self._correlated_set.selections()

    @cached_property
    def vertices(self) -> tuple[Matrix, ...] | None:
        """The vertices of the set of correlated equilibria, or None for a large game."""
        return self._correlated_set.vertices()

    @cached_property
    def polygon(self) -> tuple[Pair, ...]:
        """The corners of the set of correlated equilibrium payoffs."""
        return payoff_polygon(self._correlated_set)

    @cached_property
    def dominance(self) -> Dominance:
        return Dominance(*self._removal, weakly_dominated(self.game))

    @cached_property
    def security(self) -> tuple[Security, Security]:
        return security_levels(self.game)

    @cached_property
    def pareto(self) -> tuple[tuple[int, int], ...]:
        """The cells that no other cell improves for one player at no cost to the other."""
        frontier: list[Pair] = []
        for pair in sorted({self.game.cell(*cell) for cell in self.game.cells()}, reverse=True):
            if not frontier or pair[1] > frontier[-1][1]:
                frontier.append(pair)
        return tuple(cell for cell in self.game.cells() if self.game.cell(*cell) in frontier)

    @property
    def value(self) -> Fraction | None:
        """The row player's value, if the payoffs add up to the same in every cell."""
        totals = {sum(self.game.cell(*cell)) for cell in self.game.cells()}
        return self.security[0].level if len(totals) == 1 else None

    def deviations(self, joint: str | Table) -> list[Incentive]:
        """The profitable deviations from a distribution: none if it is an equilibrium."""
        found = incentives(self.game, read_joint(self.game, joint))
        return sorted((i for i in found if i.gain > 0), key=lambda i: -i.gain)

    @cached_property
    def _correlated_set(self) -> CorrelatedSet:
        return CorrelatedSet(self.game, self._removal[1])

    @cached_property
    def _removal(self) -> tuple[tuple[Removal, ...], Survivors]:
        return iterated_removal(self.game)

    def records(self) -> Iterator[Record]:
        """Each Nash equilibrium and correlated selection: its payoffs, and each cell's chance."""
        names = [f"{row}, {column}" for row in self.game.names(0) for column in self.game.names(1)]
        answers: list[tuple[str, Nash | Selection]] = [("Nash", nash) for nash in self.nash]
        for kind, answer in [*answers, *self.correlated.items()]:
            yield {
                "kind": kind,
                "is_equilibrium": isinstance(answer, Nash) or answer.is_equilibrium,
                **dict(zip(("row_payoff", "column_payoff"), answer.payoffs)),
                **dict(zip(names, (chance for line in answer.joint for chance in line))),
            }

    def __getstate__(self) -> dict[str, object]:
        """The answers so far, without the solver's own state, which cannot be pickled."""
        return {name: part for name, part in vars(self).items() if not name.startswith("_")}

    def __repr__(self) -> str:
        def show(numbers: Mix) -> str:
            return "(" + ", ".join(fitted_text(x, 15) for x in numbers) + ")"

        lines = ["{} {}x{}".format(self.game.title or "Game", *self.game.shape)]
        lines += [f"  Skipped {note}" for note in self.game.skipped]
        lines += [
            f"  Nash {show(e.row)} {show(e.column)} pays {show(e.payoffs)}" for e in self.nash
        ]
        lines += [
            f"  {name} pays {show(s.payoffs)}{'' if s.is_equilibrium else ', not an equilibrium'}"
            for name, s in self.correlated.items()
        ]
        return "\n".join(lines)
