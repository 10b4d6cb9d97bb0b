"""What each player chooses in a tree, set against what it knows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.core.tabular import Record, Tabular
from ccq_tui.engine.table.formulas.rule import parse_rule
from ccq_tui.engine.table.formulas.sweep import Chooser, as_numbers
from ccq_tui.engine.table.game import Mix, pure_mix
from ccq_tui.engine.tree.game import Tree
from ccq_tui.engine.tree.sequences import Profile


class SetPlay(NamedTuple):
    """What is `known` at one information set, and each move that is made there, with its chance."""

    known: tuple[Fraction | str, ...]
    mix: dict[str, Fraction]
    on_path: bool


@dataclass(frozen=True)
class TreeStrategy(Tabular):
    """In a rule, `choice` and `knows` are its names. In an outline they are `move` and `where`."""

    player: int
    choice: str
    knows: tuple[str, ...]
    plans: tuple[SetPlay, ...]

    @classmethod
    def of(
        cls, tree: Tree, player: int, profile: Profile, reach: Sequence[Fraction]
    ) -> TreeStrategy:
        rule = parse_rule(tree.sheet.rule) if tree.sheet and tree.sheet.rule else None
        once = rule and rule.seats.count(player) == 1
        side = rule.ranges[rule.seats.index(player)] if rule and once else None
        plans = []
        for key in (key for key in tree.own_sets[player] if key in profile):
            infoset = tree.sets[key]
            values = (part.partition("=")[2] for part in infoset.label.split(", "))
            place = "at the start" if rule and not infoset.label else tree.set_name(key)
            known = as_numbers(values) if side else (place,)
            mix = {move: p for move, p in zip(infoset.names, profile[key]) if p}
            plans.append(SetPlay(known, mix, any(reach[node] for node in tree.members[key])))
        if not side:
            return cls(player, "move", ("where",), tuple(plans))
        return cls(player, side.name, side.knows, tuple(sorted(plans, key=lambda x: x.known)))

    @property
    def truthful(self) -> bool:
        """Whether the choice is always the one thing that is known, as a bid may be a value."""
        return all(as_numbers(x.mix) == x.known and len(x.known) == 1 for x in self.plans)

    def records(self) -> Iterator[Record]:
        """A row for each move that is made at each information set."""
        for known, mix, on_path in self.plans:
            for move, chance in zip(as_numbers(mix) or mix, mix.values()):
                case = dict(zip(self.knows, known))
                yield case | {self.choice: move, "chance": chance, "on_path": on_path}


def dominant_profile(tree: Tree) -> Profile | None:
    """A move at every set that is best whatever is drawn or chosen elsewhere, if there is one.

    Moves are compared ending by ending, so whoever moves later must not see which was made.
    """
    profile = {}
    for key, nodes in tree.members.items():
        player, count = tree.sets[key].player, len(tree.sets[key].moves)
        best = list(range(count))
        for node in nodes:
            checkpoint()
            spans = [slice(child, tree.end[child]) for child in tree.children[node]]
            if any(tree.set_of[span] != tree.set_of[spans[0]] for span in spans):
                return None
            for paid in zip(*(filter(None, tree.payoffs[span]) for span in spans)):
                most = max(x[player] for x in paid)
                best = [move for move in best if paid[move][player] == most]
            if not best:
                return None
        profile[key] = pure_mix(best[0], count)
    return profile


def amounts(moves: Sequence[str]) -> Mix:
    """The numbers in moves such as `Offer 2` and `Offer 4`, if they differ in nothing else."""
    parts = [move.rpartition(" ") for move in moves]
    return as_numbers(x[2] for x in parts) if len({x[0] for x in parts}) == 1 else ()


def first_choices(tree: Tree) -> list[Chooser]:
    """Each player, with the moves at its first information set."""
    moves = [tree.sets[keys[0]].names if keys else () for keys in tree.own_sets]
    return [Chooser(name, own, amounts(own)) for name, own in zip(tree.names, moves)]


def played_mixes(tree: Tree, reach: Sequence[Fraction]) -> list[list[Fraction]]:
    """Each player's mix over its first moves, averaged over the turns at which it has them."""
    mixes = []
    for keys in tree.own_sets:
        alike = [key for key in keys if tree.sets[key].moves == tree.sets[keys[0]].moves]
        forks = (tree.children[node] for key in alike for node in tree.members[key])
        weights = [sum(reach[x] for x in children) for children in zip(*forks)]
        mixes.append([x / (sum(weights, Fraction()) or Fraction(1)) for x in weights])
    return mixes
