"""An agent in a tree, and the information sets as its policy sees them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.tabular import Record, Tabular
from ccq_tui.engine.tree.float_form import FloatForm
from ccq_tui.engine.tree.game import Tree
from ccq_tui.engine.tree.sequences import Profile, mix_at


@dataclass(frozen=True)
class InformationSet:
    """Its `name` is its label or, if it has none, its player and its number, as in "Ann 3"."""

    player: int
    number: int
    name: str
    moves: tuple[str, ...]
    tree: Tree = field(compare=False, repr=False)
    key: int = field(compare=False, repr=False)

    @property
    def label(self) -> str:
        return self.tree.sets[self.key].label

    @property
    def nodes(self) -> list[str]:
        """The names of its nodes."""
        return [self.tree.node_names.get(node, "") for node in self.tree.members[self.key]]

    @property
    def history(self) -> list[str]:
        """The moves that lead to its first node, some of which the player may not have seen."""
        return list(map(self.tree.move_to, self.tree.path(self.tree.members[self.key][0])))


def information_sets(tree: Tree) -> Iterator[InformationSet]:
    for key, number in tree.numbers.items():
        x = tree.sets[key]
        name = x.label or f"{tree.names[x.player]} {number}"
        yield InformationSet(x.player, number, name, x.names, tree, key)


@dataclass(frozen=True, eq=False, repr=False)
class TreeAgent(Tabular):
    """Its `profile` covers every seat, and is even where it says nothing.

    One that draws a whole plan for each round has that as its `plan`.
    """

    game: Tree
    profile: Profile
    plan: Profile | None = None
    name: str = "Policy"

    @cached_property
    def mixes(self) -> Floats:
        return FloatForm.of(self.game).mixes(self.profile)

    def policy(self, player: int | None = None) -> dict[str, dict[str, float]]:
        """Each move's probability, by the name of each set of one player's, or of everyone's."""
        found: dict[str, dict[str, float]] = {}
        for where in (x for x in information_sets(self.game) if player in (None, x.player)):
            mix = dict(zip(where.moves, map(float, mix_at(self.game, self.profile, where.key))))
            if found.setdefault(where.name, mix) != mix:
                raise InputError(f"Two sets are named {where.name!r}. Ask for one player's policy.")
        return found

    def records(self) -> Iterator[Record]:
        """Each move's probability at each set."""
        tree = self.game
        for key in tree.numbers:
            where = {"player": tree.names[tree.sets[key].player], "where": tree.set_name(key)}
            for move, chance in zip(tree.sets[key].names, mix_at(tree, self.profile, key)):
                yield {**where, "move": move, "probability": float(chance)}

    def __repr__(self) -> str:
        return f"TreeAgent({self.name!r} on {self.game.title!r})"
