"""Whether an outcome is perfect Bayesian.

Each move must then be a best reply to a belief. Bayes' rule gives that belief wherever play from
the start of a subgame reaches the set. Elsewhere any belief will do.
"""

from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter

import numpy as np

from ccq_tui.engine.core.arrays import Integers
from ccq_tui.engine.table.game import Mix, pure_mix, whole_table
from ccq_tui.engine.table.security import saddle_point
from ccq_tui.engine.tree.deterrence import Allowed, deterrence, require_exact
from ccq_tui.engine.tree.game import Budget, OutOfReach, Tree
from ccq_tui.engine.tree.sequences import Profile, mix_at, reach, sets_reached, values
from ccq_tui.engine.tree.subgames import Subgames

_IN_TURN = "That is left open where one choice off the path leads to another."


@dataclass(frozen=True)
class Supported:
    """A perfect Bayesian equilibrium, with its `beliefs` where Bayes' rule gives none."""

    profile: Profile
    beliefs: dict[int, Mix]


@dataclass(frozen=True)
class Unsupported:
    """Only these `replies` are best for some belief, and then one of the `tempted` would stray."""

    replies: Allowed
    tempted: list[int]


def perfect_bayesian(subgames: Subgames, perfect: Profile) -> Supported | Unsupported:
    """Judge the outcome of a profile from `subgames.judge`, one subgame at a time."""
    tree, profile, beliefs = subgames.tree, dict(perfect), dict[int, Mix]()
    chance = reach(tree, perfect)
    if len(sets_reached(tree, chance)) == len(tree.members):
        return Supported(perfect, {})
    require_exact(perfect)
    subgames.judging.spend(tree.nodes)
    worth = values(tree, perfect)
    for root, inside in subgames.inside.items():
        part, origin = tree.cut(root, {node: worth[node] for node in inside})
        stage = _Stage(part, perfect, subgames.judging)
        if isinstance(found := stage.support(), Unsupported):
            # Other play in a subgame off the path might change what an earlier move there earns.
            after = (origin[x] for key in stage.paid for x in _after(part, key))
            if stage.guessed or not chance[root] or any(map(subgames.is_open, after)):
                raise OutOfReach(_IN_TURN)
            return found
        profile |= {key: found.profile[key] for key in stage.paid}
        beliefs |= found.beliefs
    return Supported(profile, beliefs)


class _Stage:
    """A subgame with those inside it as leaves. Its sets off the path are taken last first.

    Where one leads to another with several justified replies, a reply there is `guessed`.
    """

    def __init__(self, tree: Tree, profile: Profile, budget: Budget) -> None:
        self.tree, self.budget, self.guessed = tree, budget, set[int]()
        self.profile = {key: tuple(mix_at(tree, profile, key)) for key in tree.members}
        self.paid: dict[int, Integers] = {}  # to the mover, by move and node
        self.replies: dict[int, list[int]] = {}
        unseen = tree.members.keys() - sets_reached(tree, reach(tree, self.profile))
        later = {
            key: unseen & {tree.set_of[x] for x in _after(tree, key)} for key in sorted(unseen)
        }
        try:
            order = list(TopologicalSorter(later).static_order())
        except CycleError:
            raise OutOfReach(_IN_TURN) from None
        for key in order:
            player, count = tree.sets[key].player, len(self.profile[key])
            unsure = {x for x in later[key] if len(self.replies[x]) > 1}
            if any(tree.sets[x].player == player for x in unsure):
                raise OutOfReach(_IN_TURN)
            self.guessed |= unsure
            budget.spend(10 * count + len(after := _after(tree, key)))
            worth = values(tree, self.profile, after)
            ahead = zip(*(tree.children[node] for node in tree.members[key]))
            self.paid[key] = np.array([[worth[x][player] for x in row] for row in ahead])
            self.replies[key] = [n for n in range(count) if self._belief(key, pure_mix(n, count))]
            if not self._belief(key, self.profile[key]):
                self.profile[key] = pure_mix(self.replies[key][0], count)

    def _belief(self, key: int, mix: Mix) -> Mix | None:
        """A belief to which the mix is a best reply, if there is one."""
        better, belief = saddle_point(whole_table(self.paid[key] - np.array(mix) @ self.paid[key]))
        return None if better.level > 0 else belief

    def support(self) -> Supported | Unsupported:
        """Find a deterrent. If no one belief justifies a mix, try without each of its moves."""
        if not self.paid:
            return Supported(self.profile, {})
        free = {key: x for key, x in self.replies.items() if len(x) > 1 and key not in self.guessed}
        waiting, tempted = [free], set[int]()
        while waiting:
            self.budget.spend(100 + 3 * self.tree.nodes)
            profile, strayers = deterrence(self.tree, self.profile, allowed := waiting.pop())
            tempted.update(strayers)
            if strayers:
                continue
            beliefs = {key: x for key in self.paid if (x := self._belief(key, profile[key]))}
            if (key := min(self.paid.keys() - beliefs.keys(), default=None)) is None:
                return Supported(profile, beliefs)
            played = (move for move in allowed[key] if profile[key][move])
            waiting += [allowed | {key: [x for x in allowed[key] if x != move]} for move in played]
        return Unsupported(self.replies, sorted(tempted))


def _after(tree: Tree, key: int) -> list[int]:
    return [x for node in tree.members[key] for x in range(node + 1, tree.end[node])]
