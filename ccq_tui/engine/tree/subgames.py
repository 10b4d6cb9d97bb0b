"""Subgame perfection with two players, under imperfect information too.

A Nash outcome is subgame perfect if nobody gains by leaving it when each subgame off its path is
played in that subgame's worst perfect equilibrium for whoever strays there.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.table.finder import MAX_LISTED_CELLS
from ccq_tui.engine.table.game import pure_mix
from ccq_tui.engine.tree.game import CHANCE, LEAF, Budget, OutOfReach, Payoffs, Tree
from ccq_tui.engine.tree.normal_form import MAX_LISTED, Listed, NormalForm, SolvedTable
from ccq_tui.engine.tree.sequences import Profile, Sequences, average, reach, sets_reached
lazy from ccq_tui.engine.tree.zero_sum import solve_zero_sum

MAX_NODES = 5000
MAX_WORK = 600_000  # in nodes visited
TOO_MANY = "Its subgames have too many equilibria to combine."


class Straying(NamedTuple):
    """Straying to these subgames pays a player, however the other plays off the path."""

    player: int
    subgames: list[int]


def subgame_roots(tree: Tree) -> list[int]:
    """The nodes at which a player or chance moves, and below which no information set is cut."""
    low, high = list(range(tree.nodes)), list(range(tree.nodes))
    for nodes in tree.members.values():
        for node in nodes:
            low[node], high[node] = nodes[0], nodes[-1]
    for node in reversed(range(1, tree.nodes)):
        parent = tree.parent[node]
        low[parent], high[parent] = min(low[parent], low[node]), max(high[parent], high[node])
    inner = (node for node, key in enumerate(tree.set_of) if key != LEAF)
    return [node for node in inner if low[node] == node and high[node] < tree.end[node]]


class Subgames:
    def __init__(self, tree: Tree, whole: NormalForm | None = None) -> None:
        """`whole` is the whole tree's normal form, if that has been made already."""
        if tree.nodes > MAX_NODES:
            raise OutOfReach(f"Subgames with hidden moves are solved in up to {MAX_NODES:,} nodes.")
        self.tree, self.sequences, self._whole = tree, Sequences(tree), whole
        self._solving = Budget(MAX_WORK, TOO_MANY)
        self._judging = Budget(MAX_WORK // 3, "It has too many Nash outcomes to judge them all.")
        self._tables: dict[object, Listed] = {}
        self.roots = subgame_roots(tree)
        self._solved: dict[int, list[SolvedTable]] = {}
        self.inside: dict[int, list[int]] = {node: [] for node in (0, *self.roots)}
        around = [0]
        for root in filter(None, self.roots):
            while tree.end[around[-1]] <= root:
                around.pop()
            self.inside[around[-1]].append(root)
            around.append(root)

    def perfect(self, root: int = 0) -> list[SolvedTable]:
        """One perfect equilibrium of the subgame for each extreme payoff."""
        if root not in self._solved:
            for inner in reversed(self.roots):
                if root <= inner < self.tree.end[root] and inner not in self._solved:
                    self._solved[inner] = self._solve(inner)
        return self._solved[root]

    def worst(self, root: int, player: int) -> SolvedTable:
        return min(self.perfect(root), key=lambda solved: solved.payoffs[player])

    def _floor(self, root: int) -> Payoffs:
        return tuple(self.worst(root, player).payoffs[player] for player in (0, 1))

    def table(self, root: int, leaves: Mapping[int, Payoffs], budget: Budget) -> Listed:
        """The extreme equilibria of a subgame, with some of those inside it made leaves."""
        if (key := (root, *sorted(leaves.items()))) not in self._tables:
            budget.spend(200)
            part, whole = self.tree.cut(root, leaves)[0], None if root or leaves else self._whole
            form = whole or NormalForm(Sequences(part))
            found, _ = self._tables[key] = form.equilibria
            # Charged afterwards, so only the next table is refused. Hidden moves cost the most.
            cells = min(form.table.size, MAX_LISTED_CELLS)
            budget.left -= (3 + len(found)) * part.nodes + form.table.size
            budget.left -= 0 if part.perfect_information else cells**2
        return self._tables[key]

    def _solve(self, root: int) -> list[SolvedTable]:
        """A subgame with one perfect payoff is a leaf. Any other is tried on the path, and off."""
        found: dict[Payoffs, Profile] = {}
        for entered, closed in self._splits(root):
            floors = {node: self._floor(node) for node in closed}
            part, origin = self.tree.cut(root, floors)
            places = {node: place for place, node in enumerate(origin)}
            avoided = [node for node in closed if self._solved[node][1:]]
            equilibria, count = self.table(root, floors, self._solving)
            if count > len(equilibria):
                raise OutOfReach(TOO_MANY)
            for payoffs, profile in equilibria:
                chance = reach(part, profile)
                on_path = all(chance[places[node]] for node in entered)
                if payoffs not in found and on_path and not any(chance[places[x]] for x in avoided):
                    found[payoffs] = self._filled(part, profile, {x: places[x] for x in closed})
        return [SolvedTable(*pair) for pair in found.items()]

    def _splits(self, root: int) -> Iterator[tuple[list[int], list[int]]]:
        """Each way to split the subgames into those that play enters and those made leaves."""
        waiting: list[tuple[list[int], list[int], list[int]]] = [([], [], self.inside[root])]
        while waiting:
            entered, closed, undecided = waiting.pop()
            closed = closed + [node for node in undecided if not self._solved[node][1:]]
            if undecided := [node for node in undecided if self._solved[node][1:]]:
                node, *rest = undecided
                waiting.append((entered, [*closed, node], rest))
                waiting.append(([*entered, node], closed, rest + self.inside[node]))
            else:
                yield entered, closed

    def _filled(self, part: Tree, profile: Profile, leaves: dict[int, int]) -> Profile:
        """Add play for each subgame that was cut off: the worst for whoever can stray into it."""
        first, filled = reach(part, profile, aiming=0), dict(profile)
        for root, place in leaves.items():
            filled |= self.worst(root, 0 if first[place] else 1).profile
        return filled

    def judge(self, profile: Profile) -> Profile | Straying:
        """A perfect equilibrium with the same outcome as this Nash one, or what rules one out."""
        tree, chance = self.tree, reach(self.tree, profile)
        unreached: list[int] = []  # the outermost subgames that play never enters
        for root in self.roots:
            if not chance[root] and (not unreached or root >= tree.end[unreached[-1]]):
                unreached.append(root)
        if not unreached:
            return profile
        self._judging.spend(tree.nodes)
        floors = {root: self._floor(root) for root in unreached}
        part, origin = tree.cut(leaves=floors)
        found, places = dict(profile), {node: origin.index(node) for node in unreached}
        for player in (0, 1):
            earned = sum(p * paid[player] for p, paid in zip(chance, tree.payoffs) if p and paid)
            gain, reply = Sequences(part).best_reply(profile, player)
            if gain <= earned:
                continue
            # The other may yet be able to deter it, by other moves off the path.
            self._judging.spend(100 + 3 * tree.nodes)
            theirs = set(tree.own_sets[1 - player])
            fixed = {key: profile[key] for key in sets_reached(tree, chance) if key in theirs}
            duel = _duel(part.cut(fixed=fixed)[0], player)
            held, punishment = solve_zero_sum(Sequences(duel))
            if held > earned:
                strayed = reach(part, {**profile, **reply})
                return Straying(player, [root for root in unreached if strayed[places[root]]])
            found |= {key: mix for key, mix in punishment.items() if key in theirs}
        return self._filled(part, found, places)


def _duel(tree: Tree, player: int) -> Tree:
    """The zero-sum game over one player's payoff, in which that player comes first."""
    sets = {
        key: x if x.player == CHANCE else replace(x, player=int(x.player != player))
        for key, x in tree.sets.items()
    }
    payoffs = [paid and (paid[player], -paid[player]) for paid in tree.payoffs]
    return Tree(("", ""), sets, tree.set_of, payoffs)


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
        SolvedTable(ahead[move], {tree.set_of[node]: pure_mix(move, len(ahead))})
        for move in moves[: MAX_LISTED + 1]
    ]
