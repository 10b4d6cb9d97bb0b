"""Subgame perfection, under imperfect information too.

A Nash outcome is subgame perfect if nobody gains by leaving it when each subgame off its path is
played in that subgame's worst perfect equilibrium for whoever strays there.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.table.finder import MAX_LISTED_CELLS
from ccq_tui.engine.table.game import Mix, pure_mix
from ccq_tui.engine.tree.deterrence import deterrence
from ccq_tui.engine.tree.game import CHANCE, LEAF, Budget, OutOfReach, Payoffs, Tree
from ccq_tui.engine.tree.normal_form import MAX_LISTED, Known, Listed, NormalForm, require_recall
from ccq_tui.engine.tree.one_equilibrium import one_equilibrium
from ccq_tui.engine.tree.sequences import Profile, Sequences, SolvedTable, average, is_exact, reach

MAX_SUBGAMES = 10_000
MAX_WORK = 600_000  # in nodes visited
TOO_MANY = "Its subgames have too many equilibria to combine."
Found = dict[Payoffs, Profile]
Split = tuple[list[int], list[int]]  # the subgames that play enters, and those made leaves
Promise = dict[int, SolvedTable]  # the play that is to follow in a subgame


class Straying(NamedTuple):
    """Straying to these subgames pays a player, however the others play off the path."""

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
    def __init__(
        self, form: Sequences, whole: NormalForm | None = None, known: SolvedTable | None = None
    ) -> None:
        """`whole` is the whole tree's table and `known` an equilibrium, if they are at hand."""
        require_recall(form)
        self.tree, self.sequences, self._whole, self._known = form.tree, form, whole, known
        tree, self.roots = form.tree, subgame_roots(form.tree)
        if (count := len(self.roots)) > MAX_SUBGAMES:
            raise OutOfReach(f"It has {count:,} subgames, past the limit of {MAX_SUBGAMES:,}.")
        self._solving, self._sampling = Budget(MAX_WORK, TOO_MANY), Budget(MAX_WORK, TOO_MANY)
        self.judging = Budget(MAX_WORK // 3, "It has too many Nash outcomes to judge them all.")
        self._tables: dict[object, Listed] = {}
        self._mixes: Known = {}
        self.partial: dict[int, str] = {}  # subgames that may have other perfect payoffs, and why
        self._solved: dict[int, list[SolvedTable]] = {}
        self.inside: dict[int, list[int]] = {node: [] for node in (0, *self.roots)}
        around = [0]
        for root in filter(None, self.roots):
            while tree.end[around[-1]] <= root:
                around.pop()
            self.inside[around[-1]].append(root)
            around.append(root)

    def perfect(self, root: int = 0) -> list[SolvedTable]:
        """One perfect equilibrium of the subgame for each extreme payoff that is found."""
        if root not in self._solved:
            for inner in reversed(self.roots):
                if root <= inner < self.tree.end[root] and inner not in self._solved:
                    self._solved[inner] = self._solve(inner)
        return self._solved[root]

    def worst(self, root: int, player: int) -> SolvedTable:
        return min(self.perfect(root), key=lambda solved: solved.payoffs[player])

    def is_open(self, node: int) -> bool:
        """Whether a subgame starts here that may have more than one perfect payoff."""
        return node in self.inside and bool(self.perfect(node)[1:] or node in self.partial)

    def _floor(self, root: int) -> Payoffs:
        return tuple(map(min, zip(*(solved.payoffs for solved in self.perfect(root)))))

    def _form(self, root: int, leaves: Mapping[int, Payoffs]) -> Sequences:
        return Sequences(self.tree.cut(root, leaves)[0]) if root or leaves else self.sequences

    def table(self, root: int, leaves: Mapping[int, Payoffs], budget: Budget) -> Listed:
        """The extreme equilibria of a subgame, with some of those inside it made leaves."""
        if (key := (root, *sorted(leaves.items()))) not in self._tables:
            budget.spend(200)
            whole = None if root or leaves else self._whole
            form = whole or NormalForm(self._form(root, leaves), known=self._mixes)
            found, _ = self._tables[key] = form.equilibria
            # Charged afterwards, so only the next table is refused. Hidden moves cost the most.
            part, size = form.form.tree, form.cells[0].size
            budget.left -= (3 + len(found)) * part.nodes + size
            budget.left -= 0 if part.perfect_information else min(size, MAX_LISTED_CELLS) ** 2
        return self._tables[key]

    def _solve(self, root: int) -> list[SolvedTable]:
        """A subgame with one perfect payoff is a leaf. Any other is tried on the path, and off."""
        found: Found = {}
        inside = self.inside[root]
        try:
            gap = next((self.partial[node] for node in inside if node in self.partial), "")
            for split in () if gap else self._splits(root):
                if gap := self._add(found, root, split, {}, self._solving):
                    break
        except OutOfReach as error:
            gap = str(error)
        if gap:
            self.partial[root] = gap
            # Paths into just one subgame need only small tables: promise each of its equilibria.
            promises = [{x: one} for x in inside if self._solved[x][1:] for one in self._solved[x]]
            with suppress(OutOfReach):
                for chosen in promises or [{}]:
                    self._add(found, root, ([], inside), chosen, self._sampling)
        return [SolvedTable(*pair) for pair in found.items()] or [self._any(root)]

    def _add(self, found: Found, root: int, split: Split, chosen: Promise, budget: Budget) -> str:
        """Add the equilibria that avoid the subgames held as threats. Say why any are missed."""
        entered, closed = split
        leaves = {x: chosen[x].payoffs if x in chosen else self._floor(x) for x in closed}
        equilibria, note = self.table(root, leaves, budget)
        part, origin = self.tree.cut(root, leaves)
        places = {node: place for place, node in enumerate(origin)}
        threats = {node: places[node] for node in closed if node not in chosen}
        avoided = [place for node, place in threats.items() if len(self._solved[node]) > 1]
        promised = {key: mix for x in chosen.values() for key, mix in x.profile.items()}
        for payoffs, profile in equilibria:
            chance = reach(part, profile)
            on_path = all(chance[places[node]] for node in entered)
            if payoffs not in found and on_path and not any(chance[x] for x in avoided):
                found[payoffs] = self._filled(part, profile, threats) | promised
        rough = root and not all(is_exact(x.profile) for x in equilibria)
        return note or ("A subgame's equilibria are only approximate." if rough else "")

    def _any(self, root: int) -> SolvedTable:
        """One equilibrium, given the first of each subgame inside."""
        firsts = {node: self._solved[node][0] for node in self.inside[root]}
        leaves = {node: solved.payoffs for node, solved in firsts.items()}
        known = None if root or leaves else self._known
        paid, profile = known or one_equilibrium(self._form(root, leaves))
        inner = {key: mix for x in firsts.values() for key, mix in x.profile.items()}
        return SolvedTable(paid, {**profile, **inner})

    def _splits(self, root: int) -> Iterator[Split]:
        """Each way to split the subgames inside."""
        waiting: list[tuple[list[int], list[int], list[int]]] = [([], [], self.inside[root])]
        while waiting:
            entered, closed, undecided = waiting.pop()
            closed = closed + [node for node in undecided if len(self._solved[node]) <= 1]
            if undecided := [node for node in undecided if len(self._solved[node]) > 1]:
                node, *rest = undecided
                waiting.append((entered, [*closed, node], rest))
                waiting.append(([*entered, node], closed, rest + self.inside[node]))
            else:
                yield entered, closed

    def _filled(self, part: Tree, profile: Profile, leaves: dict[int, int]) -> dict[int, Mix]:
        """Add play for each subgame that was cut off: the worst for whoever can stray into it."""
        players, filled = range(len(part.players) if leaves else 0), dict(profile)
        aims = [reach(part, profile, aiming=player) for player in players]
        for root, place in leaves.items():
            filled |= self.worst(root, next((p for p in players if aims[p][place]), -1)).profile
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
        self.judging.spend(tree.nodes)
        floors = {root: self._floor(root) for root in unreached}
        part, origin = tree.cut(leaves=floors)
        places = {node: place for place, node in enumerate(origin) if node in floors}
        unseen = [key for key in part.members if not any(chance[x] for x in tree.members[key])]
        allowed = {key: range(len(tree.sets[key].moves)) for key in unseen}
        self.judging.spend(3 * part.nodes if unseen else 0)
        found, tempted = deterrence(part, profile, allowed)
        if not tempted:
            return self._filled(part, found, places)
        for root in self.partial.keys() & unreached:
            raise OutOfReach(self.partial[root])
        form = Sequences(part)
        player = min(set(tempted).intersection(form.gainers(profile)))
        strayed = reach(part, {**profile, **form.best_reply(profile, player)[1]})
        return Straying(player, [root for root in unreached if strayed[places[root]]])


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
            inner = (x for x in tree.children[root] if tree.children[x])
            if subgames and not all(x in subgames.inside for x in inner):
                leaves = {x: worth[x] for x in subgames.inside[root]}
                found, note = subgames.table(root, leaves, budget)
                if note:
                    subgames.partial.setdefault(0, note)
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
    best = max(own := [paid[infoset.player] for paid in ahead])
    moves = [move for move, x in enumerate(own) if x is best or x == best]
    return [
        SolvedTable(ahead[move], {tree.set_of[node]: pure_mix(move, len(ahead))})
        for move in moves[: MAX_LISTED + 1]
    ]
