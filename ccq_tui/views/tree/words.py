"""A tree's numbers, players and beliefs in plain words."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from rich.text import Text

from ccq_tui.engine.core.numbers import fitted_text
from ccq_tui.engine.core.text import plural
from ccq_tui.engine.tree.bayesian import Unsupported
from ccq_tui.engine.tree.game import CHANCE, Tree
from ccq_tui.engine.tree.signalling import OffPath
from ccq_tui.engine.tree.threats import Beaten
from ccq_tui.views.look import Look


def player_colour(player: int, look: Look) -> str:
    return look.muted if player == CHANCE else look.player(player)


class TreeWords:
    """Numbers past `digits` characters are rounded, and marked so."""

    def __init__(self, tree: Tree, look: Look, digits: int = 12) -> None:
        self.tree, self.look, self.digits = tree, look, digits

    def number(self, value: Fraction | float) -> str:
        digits = min(self.digits, 12) if self.look.decimals else self.digits
        shown = value if isinstance(value, float) else Fraction(value)
        return fitted_text(shown, digits, decimals=self.look.decimals)

    def payoffs(self, paid: Iterable[Fraction | int]) -> Text:
        parts = ((self.number(x), player_colour(p, self.look)) for p, x in enumerate(paid))
        return Text.assemble(*(x for part in parts for x in (", ", part)))[2:]

    def player(self, player: int) -> tuple[str, str]:
        name = "Chance" if player == CHANCE else self.tree.names[player]
        return name, f"bold {player_colour(player, self.look)}"

    @property
    def legend(self) -> Text:
        names = (Text(*self.player(n)) for n in range(len(self.tree.players)))
        return Text("Payoffs to ") + Text(", ").join(names)

    def where(self, key: int) -> str:
        return self.tree.set_place(key)

    def cases(self, nodes: Sequence[int]) -> list[str]:
        """What tells the nodes of one information set apart."""
        tree = self.tree
        paths = [[tree.move_to(step) for step in tree.path(node, 12)] for node in nodes]
        if len(set(map(len, paths))) == 1:
            differs = [len(set(column)) > 1 for column in zip(*paths)]
            paths = [[move for move, keep in zip(path, differs) if keep] for path in paths]
        return [" then ".join(path) or "the start" for path in paths]

    def off_path(self, unseen: OffPath) -> str:
        """Such as "at [quiche], Rival must give Weak a chance of at least 1/2"."""
        player = self.tree.sets[unseen.infoset].player
        where, name = self.where(unseen.infoset), self.tree.names[player]
        if not unseen.regions:
            return f"no belief {where} makes {name} reply so as to keep every type away"
        if any(sum(max(corner) == 1 for corner in x) == len(unseen.types) for x in unseen.regions):
            return f"any belief of {name}'s {where} will do"
        if len(unseen.types) == 2:
            spans = " or ".join(self._span(x[-1][1], x[0][1]) for x in unseen.regions[::-1])
            return f"{where}, {name} must give {unseen.types[1]} a chance of {spans}"
        corners = ([f"({self.payoffs(corner).plain})" for corner in x] for x in unseen.regions)
        hulls = ", or else ".join(map(" and ".join, corners))
        return f"{where}, {name}'s chances of ({', '.join(unseen.types)}) must blend {hulls}"

    def senseless(self, beaten: Beaten) -> str:
        infoset = self.tree.sets[beaten.infoset]
        better, played = infoset.mix_text(beaten.better), infoset.mix_text(beaten.played)
        name = self.tree.names[infoset.player]
        return f"{self.where(beaten.infoset)}, {better} beats {played} whatever {name} believes"

    def unsupported(self, verdict: Unsupported) -> str:
        names = " or ".join(self.tree.names[player] for player in verdict.tempted)
        return f"{names} would stray, against any play off the path that beliefs can justify"

    def moves(self, key: int, moves: Iterable[int]) -> str:
        return " or ".join(self.tree.sets[key].names[move] for move in moves)

    def _span(self, low: Fraction, high: Fraction) -> str:
        a, b = self.number(low), self.number(high)
        if low == high:
            return a
        if high == 1:
            return f"at least {a}"
        return f"{a} to {b}" if low else f"at most {b}"


def description(tree: Tree) -> str:
    kind = "perfect information" if tree.perfect_information else "hidden moves"
    return f"{plural(len(tree.players), 'player')}, {plural(tree.nodes, 'node')}, {kind}"
