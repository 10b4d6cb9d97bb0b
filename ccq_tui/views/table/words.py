"""Mixes, distributions and continua in plain words."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import groupby, islice, product

from ccq_tui.engine.core.numbers import fitted_text
from ccq_tui.engine.many.cube import Surd
from ccq_tui.engine.many.game import Chances, ManyTable
from ccq_tui.engine.table.checker import Incentive
from ccq_tui.engine.table.game import Matrix, MatrixGame, Mix, Pair, support, whole_weights

_TERMS = 24  # of a sum or a list, unless it is wanted in full


class TableWords[Game: MatrixGame | ManyTable = MatrixGame]:
    """Describes a game's parts. Numbers past `digits` characters are rounded, and marked so."""

    def __init__(
        self, game: Game, decimals: bool = False, digits: int = 24, in_full: bool = False
    ) -> None:
        self.game, self.decimals, self.digits = game, decimals, digits
        self.names = tuple(map(game.names, range(len(game.shape))))
        self.numeric = tuple(all(re.match(r"-?\.?\d", x) for x in side) for side in self.names)
        self._terms = 1000 if in_full else _TERMS

    def some(self, parts: Iterable[str], count: int, joint: str = ", ") -> str:
        """Join the first few of `count` parts, and say how many more there are."""
        rest = f"{joint}… {count - self._terms:,} more" if count > self._terms else ""
        return joint.join(islice(parts, self._terms)) + rest

    def listed(self, player: int, strategies: Sequence[int]) -> str:
        """Such as "Top, Bottom", or for a long run "0 to 32, 35"."""
        names, parts = self.names[player], list[str]()
        for _, group in groupby(enumerate(strategies), lambda pair: pair[1] - pair[0]):
            run = [names[strategy] for _, strategy in group]
            long = len(run) > (2 if self.numeric[player] else 4)
            parts += [f"{run[0]} to {run[-1]}"] if long else run
        return self.some(parts, len(parts))

    def number(self, value: Fraction | float) -> str:
        if (
            isinstance(value, Surd)
            and not self.decimals
            and len(value.text) <= max(self.digits, 16)
        ):
            return value.text
        width = min(self.digits, 12) if self.decimals else self.digits
        return fitted_text(value, width, decimals=self.decimals)

    def pair(self, pair: Sequence[Fraction | float]) -> str:
        return ", ".join(map(self.number, pair))

    def cell(self, *strategies: int) -> str:
        return f"({', '.join(names[x] for names, x in zip(self.names, strategies))})"

    def faced(self, player: int, columns: Sequence[int]) -> str:
        """Some of what a player may face: the other's strategies, or the others' cells."""
        if len(self.names) == 2:
            return self.listed(1 - player, columns)
        cells = list(product(*self.names[:player], *self.names[player + 1 :]))
        return self.some((f"({', '.join(cells[x])})" for x in columns), len(columns))

    def strategy(self, player: int, strategy: int) -> str:
        return f"{self.game.player(player)}'s {self.names[player][strategy]}"

    def mix(self, player: int, mix: Chances) -> str:
        played = [(name, p) for name, p in zip(self.names[player], mix) if p]
        if len(played) == 1:
            return played[0][0]
        form, joint = ("{0} ({1})", " or ") if self.numeric[player] else ("{1} {0}", " + ")
        return self.some((form.format(x, self.number(p)) for x, p in played), len(played), joint)

    def joint(self, joint: Matrix) -> str:
        played = support(joint)
        if len(played) == 1:
            return f"always {self.cell(*played[0])}"
        terms = (f"{self.number(joint[i][j])} {self.cell(i, j)}" for i, j in played)
        return self.some(terms, len(played))

    def continuum(self, ranges: tuple[Pair, Pair]) -> str:
        def plays(player: int, low: Fraction, high: Fraction) -> str:
            if low == high:
                return self.mix(player, (low, 1 - low))
            span = f"from {self.number(low)} to {self.number(high)}"
            return f"{self.names[player][0]} with any probability {span}"

        return "; ".join(f"{self.game.player(p)} plays {plays(p, *ranges[p])}" for p in (0, 1))

    def deviation(self, incentive: Incentive) -> str:
        names, gain = self.names[incentive.player], self.number(incentive.gain)
        who = f"{self.game.player(incentive.player)}, told {names[incentive.told]}"
        return f"{who}, gains {gain} by playing {names[incentive.instead]}."

    def weighted(self, weights: Mix, values: Mix, known: Fraction | None = None) -> str:
        """A sum of products written out, or just its total if there are many terms."""
        terms = [(p, x) for p, x in zip(weights, values) if p]
        if known is None:
            whole, scale = whole_weights([p for p, _ in terms])
            paid, unit = whole_weights([x for _, x in terms])
            known = Fraction(sum(whole * paid), scale * unit)
        total = self.number(known)
        if not 1 < len(terms) <= 4:
            return total
        return " + ".join(f"{self.number(p)}×{self.factor(x)}" for p, x in terms) + f" = {total}"

    def factor(self, value: Fraction) -> str:
        return f"({self.number(value)})" if value < 0 else self.number(value)
