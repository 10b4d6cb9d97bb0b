"""Who can play a tree."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import astuple
from functools import cached_property
from os import PathLike
from pathlib import Path

import numpy as np

from ccq_tui.engine.agents.sampling import Totals
from ccq_tui.engine.agents.tree_agent import TreeAgent
from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.files import is_file, read_file
from ccq_tui.engine.core.text import visible
from ccq_tui.engine.learning.cfr.training import Iterations, TreeRun, tolerance, train_cfr
from ccq_tui.engine.play.roster import (
    EQUILIBRIUM,
    RANDOM,
    Entrant,
    Evaluation,
    Policies,
    Roster,
    fixed,
)
from ccq_tui.engine.play.settings import TRAINING, TREE_LAMBDA, Conditions
from ccq_tui.engine.tree.float_form import FloatForm
from ccq_tui.engine.tree.game import OutOfReach, Tree
from ccq_tui.engine.tree.normal_form import require_recall
from ccq_tui.engine.tree.quantal import quantal_profile
from ccq_tui.engine.tree.sequences import Profile, expected, mix_at, require_floats
from ccq_tui.engine.tree.solution import TreeSolution
lazy from ccq_tui.engine.agents.agent import Agent
lazy from ccq_tui.engine.learning.markov.saved import load_run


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
        require_floats(tree)
        self.stakes, self.tolerance = tree.payoff_range or 1.0, tolerance(tree)
        self._training, self.lambda_ = TRAINING.check(training), TREE_LAMBDA.check(lambda_)
        self._equilibrium = equilibrium

    @property
    def form(self) -> FloatForm:
        return FloatForm.of(self.tree)

    def _agents(self) -> Iterable[Entrant[TreeAgent]]:
        def trained() -> TreeAgent:
            return train_cfr(self.tree, Iterations(steps=self._training)).agent

        about = "Plays by theory: it expects the best play from everyone."
        yield fixed(EQUILIBRIUM, "Equilibrium", about, self._theory)
        yield fixed("trained", "Trained", "Taught itself by CFR+.", trained)
        yield self._quantal()

    def _quantal(self) -> Entrant[TreeAgent]:
        def make() -> TreeAgent:
            return TreeAgent(self.tree, quantal_profile(self.tree, self.lambda_))

        about, source = "Errs, but less when it matters.", "McKelvey and Palfrey 1998"
        return fixed("quantal", "Quantal response", about, make, source=source)

    def _theory(self) -> TreeAgent:
        if self._equilibrium is None:
            solution = TreeSolution(self.tree)
            found = [solution.optimal] if solution.optimal else solution.subgame_perfect
            if not (found := found or solution.nash):
                raise OutOfReach(f"{next(iter(solution.notes.values()))} Choose another agent.")
            self._equilibrium = found[0].profile
        return TreeAgent(self.tree, self._equilibrium)

    def own(self, source: object, name: str) -> Entrant[TreeAgent] | None:
        """From a run, an agent, a policy, or a file that holds any of them."""
        origin = ""
        if isinstance(source, str) and source.lower() in ("cfr", "cfr+"):
            return self.built_in.get("trained")
        if isinstance(source, str | PathLike):
            if not is_file(path := Path(source)):
                return None
            name = origin = visible(path.stem)
            source = _json(path) if path.suffix.lower() == ".json" else load_run(path, self.tree)
        if callable(source) or isinstance(source, Mapping | list | tuple):
            source = Agent.from_policy(self.tree, source, name)
        agent = source.agent if isinstance(source, TreeRun) else source
        if not isinstance(agent, TreeAgent):
            return None
        if agent.game is not self.tree:
            if FloatForm.of(agent.game).fingerprint != self.form.fingerprint:
                raise InputError(f"{agent.name} was made for another tree.")
            agent = TreeAgent(self.tree, self.form.profile(agent.mixes), name=agent.name)
        key = "cfr" if isinstance(source, TreeRun) else "policy"
        return Entrant(key, agent.name, "Your own.", lambda: agent, origin=origin)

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
        return TreeAgent(self.tree, {})

    def best_response(self, policies: Policies[TreeAgent], seat: int) -> TreeAgent:
        require_recall(self.form)
        return TreeAgent(self.tree, self.form.best_reply(combined(self.tree, policies), seat)[1])

    def expected(self, seatings: Sequence[Sequence[TreeAgent]]) -> list[Totals]:
        return [Totals(tuple(self.rounds * x for x in self._values(each))) for each in seatings]

    def _values(self, agents: Sequence[TreeAgent]) -> tuple[float, ...]:
        checkpoint()
        if self.form.forgetful is not None:
            return tuple(map(float, expected(self.tree, combined(self.tree, agents))))
        own = map(slice, self.form.starts, self.form.starts[1:])
        mixes = np.concatenate([agent.mixes[part] for agent, part in zip(agents, own)])
        return tuple(self.form.values(mixes).tolist())

    def self_play(self, policy: TreeAgent) -> tuple[float, ...]:
        return self._values([policy] * len(self.players))

    def exploitability(self, policy: TreeAgent) -> float:
        require_recall(self.form)
        gain = float(self.form.best_values(policy.mixes).sum()) - sum(self.self_play(policy))
        return gain if gain > 1e-12 * self.stakes else 0.0

    def evaluate(self, policy: TreeAgent) -> Evaluation:
        return TreeEvaluation(self, policy)


class TreeEvaluation(Evaluation):
    """Solving takes far longer than evaluating, so it waits until `exact_values` is read."""

    _roster: TreeRoster

    def __init__(self, roster: TreeRoster, policy: TreeAgent) -> None:
        gain, values = roster.exploitability(policy), roster.self_play(policy)
        vars(self).update(values=values, exploitability=gain, distance=None)
        vars(self).update(players=roster.players, _roster=roster)

    @cached_property
    def exact_values(self) -> tuple[float, ...] | None:
        return self._roster.exact_values()

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Evaluation, astuple(self)


def _json(path: Path) -> object:
    content = read_file(path)
    try:
        return json.loads(content)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not JSON: {error}.") from None
