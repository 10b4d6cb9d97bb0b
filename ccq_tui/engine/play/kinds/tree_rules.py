"""A tree as it is played. A seat is shown only what its information sets tell it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import takewhile
from math import fsum
from operator import and_
from typing import Any

from ccq_tui.engine.agents.tree_agent import TreeAgent
from ccq_tui.engine.core.tabular import Record
from ccq_tui.engine.play.kinds.tree_roster import TreeRoster, combined
from ccq_tui.engine.play.roster import Policies
from ccq_tui.engine.play.rules import Dice, Facing, Rules, Turn
from ccq_tui.engine.tree.game import CHANCE, Tree
from ccq_tui.engine.tree.sequences import mix_at, reach

Seen = tuple[int, list[str]]  # who moved, and the moves that it may have been
# The worth of each of a player's sequences, and the others' chance of each node.
_BestPlay = tuple[list[float], list[float]]


@dataclass(frozen=True)
class TreeState:
    """`seats[player]` is the seat that takes that player's part in this round."""

    round: int
    node: int
    seats: tuple[int, ...]
    to_move: tuple[int, ...]
    payoffs: tuple[Fraction, ...]


class TreeRules(Rules[TreeState, TreeAgent]):
    """If they `rotate`, everyone moves on to the next player's part after each round."""

    roster: TreeRoster

    def __init__(self, roster: TreeRoster, rotate: bool = False) -> None:
        self.roster, self.tree, self.rotate = roster, roster.tree, rotate
        self.secret, self.slight = not self.tree.perfect_information, 1e-9 * roster.stakes
        self._best_play = lru_cache(maxsize=1000)(self._best_play_against)

    def begin(self, last: TreeState | None, dice: Dice) -> TreeState:
        number = last.round + 1 if last else 0
        return self._reach(number, 0, self._seats(number), dice)

    def _seats(self, number: int) -> tuple[int, ...]:
        count, shift = len(self.tree.players), number if self.rotate else 0
        return tuple((player - shift) % count for player in range(count))

    def after(self, state: TreeState, moves: Mapping[int, int], dice: Dice) -> TreeState:
        node = self.tree.children[state.node][moves[state.to_move[0]]]
        return self._reach(state.round, node, state.seats, dice)

    def _reach(self, number: int, node: int, seats: tuple[int, ...], dice: Dice) -> TreeState:
        tree = self.tree
        while (children := tree.children[node]) and tree.mover(node).player == CHANCE:
            node = children[dice.pick(tree.mover(node).chances, (number, node))]
        if children:
            mover = seats[tree.mover(node).player]
            return TreeState(number, node, seats, (mover,), (Fraction(),) * len(seats))
        paid = tuple(tree.payoffs[node][seats.index(seat)] for seat in range(len(seats)))
        return TreeState(number, node, seats, (), paid)

    def legal(self, state: TreeState, seat: int) -> tuple[str, ...]:
        return self.tree.mover(state.node).names

    def choose(
        self, state: TreeState, policies: Policies[TreeAgent], turns: object, dice: Dice
    ) -> dict[int, int]:
        (seat,) = state.to_move
        agent = policies[seat]
        return {seat: self.intended(agent, state.round, state.node, dice)} if agent else {}

    def intended(self, agent: TreeAgent, number: int, node: int, dice: Dice) -> int:
        """The move that an agent makes at a node in a round, or would if play got there."""
        mix = mix_at(self.tree, agent.plan or agent.profile, self.tree.set_of[node])
        return dice.pick(mix, (number, node))

    def view(self, state: TreeState, seat: int | None) -> dict[str, Any]:
        """`set` is the mover's information set. Everything is shown once the round is over.

        A seat that waits in the dark has the set and the move of its `last` choice.
        """
        tree, player = self.tree, None if seat is None else state.seats.index(seat)
        path = tree.path(state.node)
        public = not (self.secret and state.to_move)
        own = [x for x in path if tree.mover(tree.parent[x]).player == player]
        last = None
        if public:
            seen = [(who, [move]) for who, move in _steps(tree, state.node)]
        elif seat in state.to_move:
            seen = _seen_from(tree, tree.set_of[state.node])
        elif own and player is not None and self.roster.form.forgetful is None:
            last = [tree.set_of[tree.parent[own[-1]]], tree.branch[own[-1]]]
            seen = [*_seen_from(tree, last[0]), (player, [tree.move_to(own[-1])])]
        else:
            seen = []
        return {
            "seats": list(state.seats),
            "seen": [{"player": who, "moves": moves} for who, moves in seen],
            "set": tree.set_of[state.node] if seat in state.to_move else None,
            "node": state.node if public else None,
            "last": last,
        }

    def supposed(self, state: TreeState, seat: int, view: Mapping[str, Any]) -> TreeState:
        tree, count, node = self.tree, len(state.seats), 0
        if view["set"] is not None:
            node = tree.members[view["set"]][0]
        elif view["last"]:
            key, move = view["last"]
            node = tree.children[tree.members[key][0]][move]
        mover = (seat + (view["set"] is None)) % count
        return TreeState(state.round, node, state.seats, (mover,), (Fraction(),) * count)

    def record(self, turns: Sequence[Turn[TreeState]], end: TreeState) -> Record:
        found: dict[str, object] = {"moves": " / ".join(x for _, x in _steps(self.tree, end.node))}
        for seat, paid in enumerate(end.payoffs):
            found[f"player_{seat + 1}"] = self.tree.names[end.seats.index(seat)]
            found[f"payoff_{seat + 1}"] = float(paid)
        return found

    def observed(self, turns: Sequence[Turn[TreeState]], seat: int) -> TreeAgent:
        counts: dict[int, list[float]] = {}
        for turn in (x for x in turns if seat in x.moves):
            key, moves = self.tree.set_of[turn.before.node], self.legal(turn.before, seat)
            counts.setdefault(key, [1 / len(moves)] * len(moves))[turn.moves[seat]] += 1
        profile = {key: tuple(x / sum(seen) for x in seen) for key, seen in counts.items()}
        return TreeAgent(self.tree, profile)

    def responding(self, policies: Policies[TreeAgent], seat: int, number: int) -> TreeAgent:
        seats = self._seats(number)
        return self.roster.best_response([policies[x] for x in seats], seats.index(seat))

    def worths(
        self, state: TreeState, facing: Facing[TreeAgent], played: int | None
    ) -> list[float] | None:
        """Judged by what the seat could know, and never by how the cards fell."""
        if not (known := self._best(state.seats, facing)):
            return None
        (worth, chance), key = known, self.tree.set_of[state.node]
        arrives = sum(chance[node] for node in self.tree.members[key]) or 1
        return [worth[sequence] / arrives for sequence in self.roster.form.moves(key)]

    def par(self, start: TreeState, end: TreeState, facing: Facing[TreeAgent]) -> float | None:
        known = self._best(start.seats, facing)
        return known[0][0] if known else None

    def whole_par(self, start: TreeState, facing: Facing[TreeAgent]) -> float | None:
        rounds = [self._best(self._seats(number), facing) for number in range(facing.left + 1)]
        return fsum(known[0][0] for known in rounds if known) if all(rounds) else None

    def _best(self, seats: tuple[int, ...], facing: Facing[TreeAgent]) -> _BestPlay | None:
        parts = tuple(None if x == facing.seat else facing.policies[x] for x in seats)
        return self._best_play(parts, seats.index(facing.seat))

    def _best_play_against(self, parts: Policies[TreeAgent], player: int) -> _BestPlay | None:
        if self.roster.form.forgetful is not None:
            return None
        profile = combined(self.tree, parts)
        worth = [float(x) for x in self.roster.form.worth(profile, player)]
        return worth, [float(x) for x in reach(self.tree, profile, aiming=player)]

    def where(self, turn: Turn[TreeState]) -> str:
        if self.secret:
            return super().where(turn)
        return f"at move {len(self.tree.path(turn.before.node)) + 1} of round {turn.round + 1}"


def _steps(tree: Tree, node: int) -> list[tuple[int, str]]:
    return [(tree.mover(tree.parent[x]).player, tree.move_to(x)) for x in tree.path(node)]


def deal(tree: Tree, node: int) -> list[tuple[int, str]]:
    """The draws on the way to a node that came before anyone's move, each with its number."""
    draws = takewhile(lambda step: step[0] == CHANCE, _steps(tree, node))
    return list(enumerate(move for _, move in draws))


def own_draws(tree: Tree, player: int) -> set[tuple[int, str]]:
    """The draws of a deal that none of a player's information sets is in doubt about."""
    known, doubted = set[tuple[int, str]](), set[tuple[int, str]]()
    for key in tree.own_sets[player]:
        deals = [set(deal(tree, node)) for node in tree.members[key]]
        known |= (shared := set.intersection(*deals))
        doubted |= set.union(*deals) - shared
    return known - doubted


def _seen_from(tree: Tree, key: int) -> list[Seen]:
    """The moves on the way to an information set. One is known if the whole set agrees on it."""
    first, *others = ways = [_steps(tree, node) for node in tree.members[key]]
    if all([who for who, _ in way] == [who for who, _ in first] for way in others):
        return [(step[0][0], sorted({move for _, move in step})) for step in zip(*ways)]
    # Even who has moved is hidden, so only what happened on every way here can be told.
    common = reduce(and_, map(Counter, ways))
    return [(x[0], [x[1]]) for n, x in enumerate(first) if first[:n].count(x) < common[x]]
