"""Rounds of a tree between people and agents. A person is shown only what their set tells them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from random import Random
from typing import NamedTuple

from ccq_tui.engine.play.account import Account, Slip
from ccq_tui.engine.tree.game import CHANCE, Tree
from ccq_tui.engine.tree.sequences import Profile, Sequences, float_payoffs, mix_at, reach


class Seen(NamedTuple):
    """A move on the way here, as the node that it led to. If hidden, it is one of the `options`."""

    node: int
    options: tuple[str, ...]


@dataclass(frozen=True)
class Choice:
    """A person's move, and what it gave up on average against the agents faced."""

    node: int
    move: int
    best: int
    cost: float


@dataclass(frozen=True)
class Round:
    """`seats[player]` is the entrant who sat there."""

    leaf: int
    seats: tuple[int, ...]


class Series:
    """An entrant with no profile is a person. If they `rotate`, all move on a seat each round."""

    def __init__(
        self, tree: Tree, entrants: Sequence[Profile | None], length: int, seed: int, rotate: bool
    ) -> None:
        self.tree, self.entrants, self.length, self._rotate = tree, entrants, length, rotate
        float_payoffs(tree)
        self.rounds: list[Round] = []
        self._rng, self._form = Random(seed), Sequences(tree)
        self._worth = cache(self._worth_from)
        for turn in range(len(entrants) if rotate else 1):
            self._worth(self._seats(turn))
        self.next_round()

    @property
    def round_over(self) -> bool:
        return not self.tree.children[self.node]

    @property
    def finished(self) -> bool:
        return len(self.rounds) == self.length

    @property
    def to_move(self) -> int:
        """The entrant, who is a person."""
        return self.seats[self.tree.mover(self.node).player]

    def paid(self, played: Round, entrant: int) -> Fraction:
        return self.tree.payoffs[played.leaf][played.seats.index(entrant)]

    def score(self, entrant: int) -> Fraction:
        return sum((self.paid(played, entrant) for played in self.rounds), Fraction())

    def next_round(self) -> None:
        self.seats = self._seats(len(self.rounds) if self._rotate else 0)
        self._go(0)

    def move(self, move: int) -> None:
        self._go(self.tree.children[self.node][move])

    def _seats(self, turn: int) -> tuple[int, ...]:
        return tuple((player - turn) % len(self.entrants) for player in range(len(self.entrants)))

    def _go(self, node: int) -> None:
        """On to a person's turn, or to the end."""
        tree = self.tree
        while children := tree.children[node]:
            player = tree.mover(node).player
            profile = {} if player == CHANCE else self.entrants[self.seats[player]]
            if profile is None:
                break
            (node,) = self._rng.choices(
                children, list(map(float, mix_at(tree, profile, tree.set_of[node])))
            )
        self.node = node
        if self.round_over:
            self.rounds.append(Round(node, self.seats))

    def seen(self) -> list[Seen]:
        """The moves so far. Until the end, one shows only if the whole set agrees on it."""
        tree, path = self.tree, self.tree.path(self.node)
        if self.round_over:
            return [Seen(node, (tree.move_to(node),)) for node in path]
        paths = [path, *map(tree.path, tree.members[tree.set_of[self.node]])]
        steps = [
            [(tree.mover(tree.parent[x]).player, tree.move_to(x)) for x in one] for one in paths
        ]
        if all([who for who, _ in other] == [who for who, _ in steps[0]] for other in steps):
            options = (sorted({move for _, move in column}) for column in zip(*steps))
            return [Seen(node, tuple(moves)) for node, moves in zip(path, options)]
        # Even who has moved is hidden, so only what happened on every way here can be told.
        common = Counter(steps[1])
        for other in steps:
            common &= Counter(other)
        known = []
        for node, step in zip(paths[1], steps[1]):
            if common[step]:
                common[step] -= 1
                known.append(Seen(node, (step[1],)))
        return known

    def _worth_from(self, seats: tuple[int, ...]) -> tuple[int, list[float], list[float]] | None:
        """A lone person's seat, each sequence's worth, and the others' chance of each node."""
        people = [player for player, entrant in enumerate(seats) if self.entrants[entrant] is None]
        if len(people) != 1 or self._form.forgetful is not None:
            return None
        profile = {
            key: tuple(map(float, mix_at(self.tree, self.entrants[entrant] or {}, key)))
            for keys, entrant in zip(self.tree.own_sets, seats)
            for key in keys
        }
        worth = [float(x) for x in self._form.worth(profile, people[0])]
        return people[0], worth, reach(self.tree, profile, aiming=people[0])

    def par(self, played: Round) -> float | None:
        """What a lone person's best reply would earn in such a round, on average."""
        known = self._worth(played.seats)
        return known[1][0] if known else None

    def choices(self, played: Round) -> list[Choice]:
        """A lone person's, judged by what they could know, and never by how the cards fell."""
        if not (known := self._worth(played.seats)):
            return []
        tree, (player, worth, chance), found = self.tree, known, []
        for child in tree.path(played.leaf):
            if tree.mover(node := tree.parent[child]).player == player:
                key, move = tree.set_of[node], tree.branch[child]
                paid = [worth[sequence] for sequence in self._form.moves(key)]
                cost = (max(paid) - paid[move]) / (sum(chance[x] for x in tree.members[key]) or 1)
                real = cost > 1e-9 * tree.payoff_range
                found.append(Choice(node, move, paid.index(max(paid)), cost if real else 0.0))
        return found

    def review(self) -> Account | None:
        """Of a lone person's rounds, in a tree of perfect recall."""
        pars, slips = [self.par(played) for played in self.rounds], []
        if None in pars or not pars:
            return None
        for number, played in enumerate(self.rounds, 1):
            for choice in (x for x in self.choices(played) if x.cost):
                names = self.tree.mover(choice.node).names
                slips.append(
                    Slip(f"in round {number}", names[choice.move], names[choice.best], choice.cost)
                )
        score = self.score(self.entrants.index(None))
        return Account(float(score), sum(filter(None, pars)), tuple(slips))
