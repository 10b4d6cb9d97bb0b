"""What each player chooses in an equilibrium of a tree."""

from collections.abc import Sequence
from fractions import Fraction

from ccq_tui.engine.table.formulas.sweep import Chooser, as_numbers
from ccq_tui.engine.table.game import Mix
from ccq_tui.engine.tree.equilibrium import Equilibrium
from ccq_tui.engine.tree.game import Tree


def amounts(moves: Sequence[str]) -> Mix:
    """The numbers in moves such as `Offer 2` and `Offer 4`, if they differ in nothing else."""
    parts = [move.rpartition(" ") for move in moves]
    return as_numbers(x[2] for x in parts) if len({x[0] for x in parts}) == 1 else ()


def first_choices(tree: Tree) -> list[Chooser]:
    """Each player, with the moves at its first information set."""
    moves = [tree.sets[keys[0]].names if keys else () for keys in tree.own_sets]
    return [Chooser(name, own, amounts(own)) for name, own in zip(tree.names, moves)]


def played_mixes(play: Equilibrium) -> list[list[Fraction]]:
    """Each player's mix over its first moves, averaged over the turns at which it has them."""
    tree, mixes = play.tree, []
    for keys in tree.own_sets:
        alike = [key for key in keys if tree.sets[key].moves == tree.sets[keys[0]].moves]
        forks = (tree.children[node] for key in alike for node in tree.members[key])
        weights = [sum(play.reach[x] for x in children) for children in zip(*forks)]
        mixes.append([Fraction(x, sum(weights) or 1) for x in weights])
    return mixes
