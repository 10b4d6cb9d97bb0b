"""Like players, each of whose payoffs turns on their own choice and a summary of the others'."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import TYPE_CHECKING, ClassVar, Literal

import numpy as np

from ccq_tui.engine.core.arrays import Floats, Ints
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import as_fraction, typed_text
from ccq_tui.engine.core.text import numbered_players
from ccq_tui.engine.table.formulas.syntax import OTHERS
from ccq_tui.engine.table.game import Mix, TableText
lazy from ccq_tui.engine.crowd.quick import LARGEST, Ratio, nearest_payoffs
lazy from ccq_tui.engine.table.formulas.evaluation import exact

if TYPE_CHECKING:
    from ccq_tui.engine.table.formulas.ranges import Parameters
    from ccq_tui.engine.table.formulas.rule import Rule

MAX_CELLS, MAX_SLOW_CELLS = 20_000_000, 500_000  # own choices, times summaries of the others'


class TooManyCases(InputError):
    def __init__(self) -> None:
        super().__init__(
            "The others' choices can fall in too many ways to go through. Use fewer choices or "
            "fewer players."
        )


@dataclass(frozen=True)
class Crowd:
    """`size` players each pick one of the `choices`. It is never expanded to a table.

    A summary is the sum, the least and the most of the others' choices, in whole `units`. An array
    of summaries has a row for each of the three.
    """

    KIND: ClassVar[Literal["crowd"]] = "crowd"

    rule: Rule = field(repr=False)
    values: Parameters
    size: int
    choices: Mix
    title: str = ""
    sheet: TableText | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        if len(set(self.choices)) < len(self.choices):
            raise InputError("a choice is listed twice")
        if (max(map(abs, self.choices)) + 1) * self.scale * self.size >= LARGEST:
            raise InputError("the choices have too many digits for a crowd of this size")

    @property
    def players(self) -> tuple[str, ...]:
        return numbered_players(self.size)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Each choice as text."""
        return tuple(map(typed_text, self.choices))

    @cached_property
    def scale(self) -> int:
        """How many units make 1."""
        return lcm(*(x.denominator for x in self.choices))

    @cached_property
    def units(self) -> Ints:
        return np.array([int(x * self.scale) for x in self.choices])

    @cached_property
    def uses(self) -> list[str]:
        """Which of sum, mean, min and max the payoff turns on."""
        names = {name for formula in self.rule.formulas for name in formula.names}
        return [word for word, name in OTHERS.items() if name in names]

    def summaries(self, counts: Ints, among: Sequence[int] | Ints) -> Ints:
        """Each row of `counts` says how many of the others make each of these choices."""
        units = self.units[among]
        least = np.where(counts, units, units.max()).min(axis=1)
        return np.array([counts @ units, least, np.where(counts, units, units.min()).max(axis=1)])

    def _given(self, own: Sequence[int] | Ints, summaries: Ints) -> dict[str, Ratio]:
        tops = dict(zip(("sum", "min", "max"), summaries), mean=summaries[0])
        found = {self.rule.ranges[0].name: (self.units[own], self.scale)}
        for word in self.uses:
            found[OTHERS[word]] = tops[word], self.scale * (self.size - 1 if word == "mean" else 1)
        return found

    def exact_payoffs(self, own: Sequence[int] | Ints, summaries: Ints) -> Mix:
        """What `own[n]` pays against the nth summary, for each n."""
        given = {
            name: top.astype(object) * exact(Fraction(1, bottom))
            for name, (top, bottom) in self._given(own, summaries).items()
        }
        return tuple(map(as_fraction, self.rule.at(given, self.values)[1][0]))

    def payoffs(self, own: Ints, summaries: Ints) -> Floats:
        """A row for each choice, against every summary. Each is the nearest float."""
        if len(own) * summaries.shape[1] > MAX_CELLS:
            raise TooManyCases
        given = {
            k: (x * 1.0, y * 1.0) for k, (x, y) in self._given(own[:, None], summaries).items()
        }
        found = np.zeros((len(own), summaries.shape[1]))
        found += nearest_payoffs(self.rule, self.values, given)
        rows, columns = np.nonzero(np.isnan(found))
        if len(rows) > MAX_SLOW_CELLS:
            raise TooManyCases
        paid = self.exact_payoffs(own[rows], summaries[:, columns]) if len(rows) else ()
        if any(abs(x) > 1e300 for x in paid):
            raise InputError("A crowd's payoffs must be smaller than 1e300.")
        found[rows, columns] = paid
        return found

    def outcome(self, counts: Ints) -> dict[int, Fraction]:
        """What each choice that is made pays, when so many players make each."""
        made = np.flatnonzero(counts)
        others = self.summaries(counts[made] - np.eye(len(made), dtype=int), made)
        return dict(zip(made.tolist(), self.exact_payoffs(made, others)))
