"""Who can play a tree."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ccq_tui.engine.agents.sampling import Totals
from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.learning.cfr.training import Iterations, TreeRun, tolerance, train_cfr
from ccq_tui.engine.play.roster import EQUILIBRIUM, RANDOM, Entrant, Policies, Roster, fixed
from ccq_tui.engine.play.settings import TRAINING, TREE_LAMBDA, Conditions
from ccq_tui.engine.tree.game import OutOfReach, Tree
from ccq_tui.engine.tree.normal_form import require_recall
from ccq_tui.engine.tree.quantal import quantal_profile
from ccq_tui.engine.tree.sequences import Profile, Sequences, float_payoffs, mix_at, reach
from ccq_tui.engine.tree.solution import TreeSolution


@dataclass(frozen=True, eq=False)
class TreeAgent:
    """Its `profile` covers every seat, and is even where it says nothing.

    One that draws a whole plan for each round has that as its `plan`.
    """

    profile: Profile
    plan: Profile | None = None


def combined(tree: Tree, agents: Policies[TreeAgent]) -> Profile:
    """Each player's part of the agent in its place, in floats. A player with none is left out."""
    return {
        key: tuple(map(float, mix_at(tree, agent.profile, key)))
        for keys, agent in zip(tree.own_sets, agents)
        if agent
        for key in keys
    }


class TreeRoster(Roster[TreeAgent]):
    """The agent `equilibrium` plays the one that is given, or else the first that is found."""

    SUSPECTS: Sequence[str] = EQUILIBRIUM, "quantal", RANDOM

    def __init__(
        self,
        tree: Tree,
        training: int = TRAINING.default,
        lambda_: float = TREE_LAMBDA.default,
        equilibrium: Profile | None = None,
        rounds: int = 1,
    ) -> None:
        self.game = self.tree = tree
        self.title, self.players = tree.title or "Your tree", tree.names
        self.constant_sum, self.rounds = tree.constant_sum, Conditions(rounds=rounds).length
        self._paid = float_payoffs(tree)
        self.stakes, self.tolerance = tree.payoff_range or 1.0, tolerance(tree)
        self._training, self.lambda_ = TRAINING.check(training), TREE_LAMBDA.check(lambda_)
        self._equilibrium = equilibrium

    @cached_property
    def form(self) -> Sequences:
        return Sequences(self.tree)

    def _agents(self) -> Iterable[Entrant[TreeAgent]]:
        def trained() -> TreeAgent:
            return TreeAgent(train_cfr(self.tree, Iterations(steps=self._training)).profile)

        about = "Plays by theory: it expects the best play from everyone."
        yield fixed(EQUILIBRIUM, "Equilibrium", about, self._theory)
        yield fixed("trained", "Trained", "Taught itself by CFR+.", trained)
        yield self._quantal()

    def _quantal(self) -> Entrant[TreeAgent]:
        def make() -> TreeAgent:
            return TreeAgent(quantal_profile(self.tree, self.lambda_))

        about, source = "Errs, but less when it matters.", "McKelvey and Palfrey 1998"
        return fixed("quantal", "Quantal response", about, make, source=source)

    def _theory(self) -> TreeAgent:
        if self._equilibrium is None:
            solution = TreeSolution(self.tree)
            found = [solution.optimal] if solution.optimal else solution.subgame_perfect
            if not (found := found or solution.nash):
                raise OutOfReach(f"{next(iter(solution.notes.values()))} Choose another agent.")
            self._equilibrium = found[0].profile
        return TreeAgent(self._equilibrium)

    def own(self, source: object, name: str) -> Entrant[TreeAgent] | None:
        if not isinstance(source, TreeRun):
            is_cfr = isinstance(source, str) and source.lower() in ("cfr", "cfr+")
            return self.built_in.get("trained") if is_cfr else None
        if source.game != self.tree:
            raise InputError("That run was trained on another tree.")
        return fixed("cfr", "CFR+", "Your own.", lambda: TreeAgent(source.profile))

    @property
    def suspects(self) -> Sequence[str]:
        playable = self.usual_entrants()
        return [name for name in super().suspects if name in playable]

    def usual_entrants(self) -> list[str]:
        names = super().usual_entrants()
        try:
            self._theory()
        except OutOfReach:
            names.remove(EQUILIBRIUM)
        return [x for x in names if x != "trained" or self.form.forgetful is None]

    def random(self) -> TreeAgent:
        return TreeAgent({})

    def best_response(self, policies: Policies[TreeAgent], seat: int) -> TreeAgent:
        require_recall(self.form)
        return TreeAgent(self.form.best_reply(combined(self.tree, policies), seat)[1])

    def expected(self, seatings: Sequence[Sequence[TreeAgent]]) -> list[Totals]:
        found = (self._values(combined(self.tree, agents)) for agents in seatings)
        return [Totals(tuple(self.rounds * x for x in values)) for values in found]

    def _values(self, profile: Profile) -> tuple[float, ...]:
        checkpoint()
        return tuple((np.array(reach(self.tree, profile), dtype=float) @ self._paid).tolist())

    def self_play(self, policy: TreeAgent) -> tuple[float, ...]:
        return self._values(combined(self.tree, [policy] * len(self.players)))

    def exploitability(self, policy: TreeAgent) -> float:
        require_recall(self.form)
        profile = combined(self.tree, [policy] * len(self.players))
        best = sum(float(self.form.worth(profile, p)[0]) for p in range(len(self.players)))
        gain = best - sum(self._values(profile))
        return gain if gain > 1e-12 * self.stakes else 0.0
