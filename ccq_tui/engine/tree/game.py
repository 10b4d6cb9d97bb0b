"""A game in extensive form. Nodes are numbered in preorder, so nothing needs to recurse."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import zip_longest
from math import inf
from typing import Any, ClassVar, Literal

from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import fitted_text
from ccq_tui.engine.core.tabular import Record, Tabular
from ccq_tui.engine.core.text import distinct_names, plural
from ccq_tui.engine.table.formulas.parametric import Parametric

MAX_NODES, MAX_PLAYERS = 500_000, 64
CHANCE = LEAF = -1
Payoffs = tuple[Fraction, ...]


class OutOfReach(InputError):
    """An answer that cannot be had for this tree. The message says why."""


class Budget:
    """A limit on work that is counted, not timed, so that every machine gives the same answer."""

    def __init__(self, left: int, complaint: str) -> None:
        self.left, self.complaint = left, complaint

    def spend(self, work: int) -> None:
        checkpoint()
        self.left -= work
        if self.left < 0:
            raise OutOfReach(self.complaint)


def require_size(nodes: int, players: int = 1) -> None:
    if nodes > MAX_NODES:
        raise InputError(f"The tree is past the limit of {MAX_NODES:,} nodes.")
    if not 1 <= players <= MAX_PLAYERS:
        raise InputError(f"A tree has from 1 to {MAX_PLAYERS} players, not {players:,}.")


@dataclass(frozen=True)
class Infoset:
    """Nodes that the player who moves there cannot tell apart. Only chance's have `chances`."""

    player: int
    moves: tuple[str, ...]
    label: str = ""
    chances: tuple[Fraction, ...] = ()

    @cached_property
    def names(self) -> tuple[str, ...]:
        return distinct_names(self.moves)

    def mix_text(self, mix: Sequence[Fraction]) -> str:
        """Such as "Fight", "1/3 Bet + 2/3 Check", or "4 (chance 1/3) or 5 (chance 2/3)"."""
        moves = [(fitted_text(p, 9), name) for p, name in zip(mix, self.names) if p]
        if len(moves) <= 1:
            return moves[0][1]
        if all(name[0].isalpha() for _, name in moves):
            return " + ".join(f"{p} {name}" for p, name in moves)
        return " or ".join(f"{name} (chance {p})" for p, name in moves)


@dataclass(frozen=True, repr=False)
class Tree(Tabular):
    """Each node has the key of its information set in `set_of`, or else LEAF and its `payoffs`."""

    KIND: ClassVar[Literal["tree"]] = "tree"

    players: tuple[str, ...]
    sets: Mapping[int, Infoset]
    set_of: Sequence[int]
    payoffs: Sequence[Payoffs]
    title: str = ""
    story: str = field(default="", compare=False)
    warnings: tuple[str, ...] = field(default=(), compare=False)  # about likely slips in its text
    sheet: Parametric | None = field(default=None, compare=False)
    node_names: Mapping[int, str] = field(default_factory=dict, compare=False)  # from an .efg

    @property
    def nodes(self) -> int:
        return len(self.set_of)

    @cached_property
    def derived(self) -> dict[type, Any]:
        """Room for what other modules work out from the tree, by its class."""
        return {}

    @cached_property
    def children(self) -> Sequence[Sequence[int]]:
        found: list[Sequence[int]] = [()] * self.nodes
        vacant: list[list[int]] = []  # each node's children, once for each that is yet to come
        for node, key in enumerate(self.set_of):
            if vacant:
                vacant.pop().append(node)
            if key != LEAF:
                found[node] = own = list[int]()
                vacant += [own] * len(self.sets[key].moves)
        return found

    @cached_property
    def parent(self) -> Sequence[int]:
        found = {child: node for node, own in enumerate(self.children) for child in own}
        return [found.get(node, -1) for node in range(self.nodes)]

    @cached_property
    def branch(self) -> Sequence[int]:
        """Which of its parent's moves leads to each node."""
        found = {child: move for own in self.children for move, child in enumerate(own)}
        return [found.get(node, 0) for node in range(self.nodes)]

    @cached_property
    def end(self) -> list[int]:
        """For each node, the first node after its subtree."""
        end = list(range(1, self.nodes + 1))
        for node, children in zip(reversed(range(self.nodes)), reversed(self.children)):
            if children:
                end[node] = end[children[-1]]
        return end

    @cached_property
    def members(self) -> dict[int, list[int]]:
        """The nodes of each of the players' information sets, in the order in which sets appear."""
        found: dict[int, list[int]] = {}
        for node, key in enumerate(self.set_of):
            if key != LEAF and self.sets[key].player != CHANCE:
                found.setdefault(key, []).append(node)
        return found

    @cached_property
    def own_sets(self) -> list[list[int]]:
        found: list[list[int]] = [[] for _ in self.players]
        for key in self.members:
            found[self.sets[key].player].append(key)
        return found

    @cached_property
    def numbers(self) -> dict[int, int]:
        """Each set's place among its player's, from 1."""
        return {key: number for keys in self.own_sets for number, key in enumerate(keys, 1)}

    @cached_property
    def perfect_information(self) -> bool:
        return all(len(nodes) == 1 for nodes in self.members.values())

    @cached_property
    def constant_sum(self) -> bool:
        paid = {id(x): x for x in self.payoffs if x}.values()
        totals = (sum(x[1:], x[0]) for x in paid)
        first = next(totals)
        return all(total == first for total in totals)

    @cached_property
    def payoff_range(self) -> float:
        """The widest spread of one player's payoffs, or infinity if floats cannot hold them."""
        columns = list(zip(*{id(x): x for x in self.payoffs if x}.values()))
        ends = [(min(column), max(column)) for column in columns]
        if any(max(-low, high) > 10**303 for low, high in ends):
            return inf
        return float(max(high - low for low, high in ends))

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The players' names, made distinct."""
        return distinct_names([name or f"Player {n}" for n, name in enumerate(self.players, 1)])

    def mover(self, node: int) -> Infoset:
        return self.sets[self.set_of[node]]

    def mover_name(self, node: int) -> str:
        player = self.mover(node).player
        return "Chance" if player == CHANCE else self.names[player]

    def move_to(self, node: int) -> str:
        return self.mover(self.parent[node]).names[self.branch[node]]

    def path(self, node: int, most: int = MAX_NODES) -> list[int]:
        """The nodes from the root to this one, without the root. It keeps the last `most`."""
        found: list[int] = []
        while node and len(found) < most:
            found.append(node)
            node = self.parent[node]
        return found[::-1]

    def place(self, node: int) -> str:
        """Such as "after In then Fight"."""
        moves = [self.move_to(step) for step in self.path(node, 5)]
        shown = ["…", *moves[1:]] if len(moves) > 4 else moves
        return f"after {' then '.join(shown)}" if moves else "at the start"

    def set_name(self, key: int) -> str:
        """Such as "[sees beer]", or for a single node, its place."""
        nodes, label = self.members[key], self.sets[key].label
        return f"[{label or self.numbers[key]}]" if label or nodes[1:] else self.place(nodes[0])

    def set_place(self, key: int) -> str:
        """Such as "at [beer]" or "after In". A path that is cut short gets the set's number too."""
        name = self.set_name(key)
        if name[0] == "[":
            return f"at {name}"
        return f"at [{self.numbers[key]}], {name}" if name.startswith("after …") else name

    def cut(
        self, root: int = 0, leaves: Mapping[int, Payoffs] | None = None
    ) -> tuple[Tree, list[int]]:
        """The subtree with some nodes made leaves, and each node's old number. Keys are kept."""
        leaves, kept, node = leaves or {}, [], root
        while node < self.end[root]:
            kept.append(node)
            node = self.end[node] if node in leaves else node + 1
        set_of = [LEAF if node in leaves else self.set_of[node] for node in kept]
        sets = {key: self.sets[key] for key in set_of if key != LEAF}
        payoffs = [leaves.get(node) or self.payoffs[node] for node in kept]
        return Tree(self.players, sets, set_of, payoffs), kept

    def records(self) -> Iterator[Record]:
        columns = [f"payoff {name}" for name in self.names]
        for node, (key, paid) in enumerate(zip(self.set_of, self.payoffs)):
            yield {
                "node": node,
                "parent": self.parent[node] if node else None,
                "move": self.move_to(node) if node else None,
                "mover": None if key == LEAF else self.mover_name(node),
                "infoset": self.numbers.get(key),
                **({"name": self.node_names.get(node)} if self.node_names else {}),
                **dict(zip_longest(columns, paid)),
            }

    def __repr__(self) -> str:
        size = f"{plural(len(self.players), 'player')}, {plural(self.nodes, 'node')}"
        return f"Tree({self.title!r}: {size})"
