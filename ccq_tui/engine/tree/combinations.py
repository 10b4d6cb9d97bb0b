"""Every way to pick an equilibrium in each subgame, given the picks in the subgames inside it."""

from collections.abc import Iterator

from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.tree.budget import Budget
from ccq_tui.engine.tree.game import CHANCE, Payoffs, Tree
from ccq_tui.engine.tree.induction import pure
from ccq_tui.engine.tree.normal_form import MAX_LISTED, SolvedTable
from ccq_tui.engine.tree.sequences import average
from ccq_tui.engine.tree.subgames import MAX_WORK, TOO_MANY, Subgames


def perfect_equilibria(tree: Tree, subgames: Subgames | None) -> Iterator[SolvedTable]:
    """Perfect equilibria, including every pure one. Only hidden moves call for `subgames`.

    It backtracks over the pick in each subgame, and every pick leads to an equilibrium.
    """
    roots = subgames.roots if subgames else [x for x in range(tree.nodes) if tree.children[x]]
    roots, worth, budget = roots[::-1], list(tree.payoffs), Budget(MAX_WORK, TOO_MANY)
    untried: list[list[SolvedTable]] = []
    while True:
        for root in roots[len(untried) :]:
            checkpoint()
            inner = {x for x in tree.children[root] if tree.children[x]}
            if subgames and not inner <= subgames.inside.keys():
                leaves = {x: worth[x] for x in subgames.inside[root]}
                found, _ = subgames.table(root, leaves, budget)
            else:
                found = _best_moves(tree, root, [worth[x] for x in tree.children[root]])
            untried.append(found[::-1])
            worth[root] = found[0].payoffs
        yield SolvedTable(worth[0], {k: mix for x in untried for k, mix in x[-1].profile.items()})
        while untried and len(untried[-1]) == 1:
            untried.pop()
        if not untried:
            return
        untried[-1].pop()
        worth[roots[len(untried) - 1]] = untried[-1][-1].payoffs


def _best_moves(tree: Tree, node: int, ahead: list[Payoffs]) -> list[SolvedTable]:
    infoset = tree.mover(node)
    if infoset.player == CHANCE:
        return [SolvedTable(average(infoset.chances, ahead), {})]
    best = max(paid[infoset.player] for paid in ahead)
    moves = [move for move, paid in enumerate(ahead) if paid[infoset.player] == best]
    return [
        SolvedTable(ahead[move], {tree.set_of[node]: pure(move, len(ahead))})
        for move in moves[: MAX_LISTED + 1]
    ]
