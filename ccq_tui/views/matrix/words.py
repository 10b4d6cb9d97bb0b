"""Mixes, distributions and continua in plain words."""

from fractions import Fraction

from ccq_tui.engine.matrix.checker import Incentive
from ccq_tui.engine.matrix.game import Matrix, MatrixGame, Mix, Pair
from ccq_tui.engine.numbers import fitted_text


class Words:
    """Describes a game's parts. Numbers past `digits` characters are rounded, and marked so."""

    def __init__(self, game: MatrixGame, decimals: bool = False, digits: int = 24) -> None:
        self.game, self.decimals, self.digits = game, decimals, digits
        self.names = game.names(0), game.names(1)

    def number(self, value: Fraction) -> str:
        return fitted_text(
            value, min(self.digits, 12) if self.decimals else self.digits, decimals=self.decimals
        )

    def pair(self, pair: Pair) -> str:
        return ", ".join(map(self.number, pair))

    def cell(self, row: int, column: int) -> str:
        return f"({self.names[0][row]}, {self.names[1][column]})"

    def strategy(self, player: int, strategy: int) -> str:
        return f"{self.game.player(player)}'s {self.names[player][strategy]}"

    def mix(self, player: int, mix: Mix) -> str:
        played = [(name, p) for name, p in zip(self.names[player], mix) if p]
        if len(played) == 1:
            return played[0][0]
        return " + ".join(f"{self.number(p)} {name}" for name, p in played)

    def joint(self, joint: Matrix) -> str:
        played = [(i, j) for i, j in self.game.cells() if joint[i][j]]
        if len(played) == 1:
            return f"always {self.cell(*played[0])}"
        return ", ".join(f"{self.number(joint[i][j])} {self.cell(i, j)}" for i, j in played)

    def continuum(self, ranges: tuple[Pair, Pair]) -> str:
        def plays(player: int, low: Fraction, high: Fraction) -> str:
            if low == high:
                return self.mix(player, (low, 1 - low))
            span = f"from {self.number(low)} to {self.number(high)}"
            return f"{self.names[player][0]} with any probability {span}"

        return "; ".join(f"{self.game.player(p)} plays {plays(p, *ranges[p])}" for p in (0, 1))

    def deviation(self, incentive: Incentive) -> str:
        names = self.names[incentive.player]
        return (
            f"{self.game.player(incentive.player)}, told {names[incentive.told]}, gains "
            f"{self.number(incentive.gain)} by playing {names[incentive.instead]}."
        )

    def weighted(self, weights: Mix, values: Mix) -> str:
        """A sum of products written out, or just its total if there are many terms."""
        terms = [(p, x) for p, x in zip(weights, values) if p]
        total = self.number(sum((p * x for p, x in terms), Fraction()))
        if not 1 < len(terms) <= 4:
            return total
        return " + ".join(f"{self.number(p)}×{self.factor(x)}" for p, x in terms) + f" = {total}"

    def factor(self, value: Fraction) -> str:
        return f"({self.number(value)})" if value < 0 else self.number(value)
