"""A two-player tree as a table, and that table's equilibria as behaviour in the tree."""

from collections.abc import Sequence
from fractions import Fraction

from ccq_tui.engine.matrix.game import MAX_CELLS, MatrixGame
from ccq_tui.engine.matrix.nash import nash_equilibria
from ccq_tui.engine.tree.game import OutOfReach, Payoffs
from ccq_tui.engine.tree.sequences import Profile, Sequences

Strategy = set[int]  # the sequences that it would play
_MANY = 10**9


def strategy_count(form: Sequences, player: int) -> int:
    """Of the reduced strategies, up to a thousand million."""
    counts = [1] * form.sizes[player]
    for key in reversed(form.tree.own_sets[player]):
        ways = sum(counts[sequence] for sequence in form.moves(key))
        counts[form.parent[key]] = min(counts[form.parent[key]] * ways, _MANY)
    return counts[0]


def require_recall(form: Sequences) -> None:
    if (key := form.forgetful) is not None:
        name = form.tree.names[form.tree.sets[key].player]
        raise OutOfReach(
            f"At {form.tree.set_name(key)}, {name} has forgotten something that it knew or did. "
            "Solving needs perfect recall."
        )


class NormalForm:
    """A reduced strategy says nothing at the sets that its own earlier moves rule out."""

    def __init__(self, form: Sequences) -> None:
        self.form, tree = form, form.tree
        require_recall(form)
        if len(tree.players) != 2:
            raise OutOfReach(f"A table needs two players, and this tree has {len(tree.players)}.")
        counts = [strategy_count(form, player) for player in (0, 1)]
        if counts[0] * counts[1] > MAX_CELLS:
            height, width = ("over 10^9" if n == _MANY else f"{n:,}" for n in counts)
            raise OutOfReach(
                f"Its table would be {height} by {width}, past the limit of {MAX_CELLS} cells."
            )
        self.strategies = [self._strategies(player) for player in (0, 1)]
        cells = [[self._paid(x, y) for y in self.strategies[1]] for x in self.strategies[0]]
        rows, columns = (
            [self._label(x, player) for x in self.strategies[player]] for player in (0, 1)
        )
        a, b = ([[cell[player] for cell in line] for line in cells] for player in (0, 1))
        self.table = MatrixGame.of(
            a, b, rows=rows, columns=columns, players=tree.names, title=tree.title
        )

    def equilibria(self) -> list[tuple[Payoffs, Profile]]:
        """The extreme ones."""
        return [
            (nash.payoffs, self._behaviour(0, nash.row) | self._behaviour(1, nash.column))
            for nash in nash_equilibria(self.table)
        ]

    def _strategies(self, player: int) -> list[Strategy]:
        form, found = self.form, [{0}]
        for key in form.tree.own_sets[player]:
            longer = []
            for strategy in found:
                longer.append(strategy)
                if form.parent[key] in strategy:
                    first, *others = form.moves(key)
                    longer += [strategy | {sequence} for sequence in others]
                    strategy.add(first)
            found = longer
        return found

    def _paid(self, row: Strategy, column: Strategy) -> list[Fraction]:
        terms = self.form.terms.items()
        paid = [x for (a, b), x in terms if a in row and b in column]
        return [sum(part, Fraction()) for part in zip(*paid)]

    def _label(self, strategy: Strategy, player: int) -> str:
        """Its moves, in the order in which the sets appear."""
        tree, moves = self.form.tree, self.form.moves
        choices = (key for key in tree.own_sets[player] if len(moves(key)) > 1)
        names = (
            x for key in choices for x, n in zip(tree.sets[key].names, moves(key)) if n in strategy
        )
        return "/".join(names) or "-"

    def _behaviour(self, player: int, mix: Sequence[Fraction]) -> dict[int, tuple[Fraction, ...]]:
        plan = [Fraction()] * self.form.sizes[player]
        for chance, strategy in zip(mix, self.strategies[player]):
            for sequence in strategy if chance else ():
                plan[sequence] += chance
        return self.form.behaviour(plan, player)
