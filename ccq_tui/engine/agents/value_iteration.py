"""Solutions by value iteration: equilibria, best responses and the value of a policy."""

from dataclasses import dataclass, replace

import numpy as np

from ccq_tui.engine.agents.agent import Agent, independent
from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.markov.solver import StageSolver, constant_q
from ccq_tui.engine.markov.stage_rules import MAX_FOR_EQUILIBRIA, StageRule

_GENERAL_SUM = [
    *((StageRule.CORRELATED, name) for name in ("utilitarian", "egalitarian", "republican")),
    (StageRule.NASH, ""),
]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Solved(Agent):
    q: Floats
    values: Floats


def fixed_point(
    game: MarkovGame, rule: StageRule, selection: str = "", discount: float | None = None
) -> Solved | None:
    """The tables that a stage rule tends to, free of sampling noise, if it settles."""
    discount = game.discount if discount is None else discount
    solver = StageSolver(rule, selection, constant_q(game.shape))
    if not solver.converge(game.model, discount, game.horizon(discount)):
        return None
    solved = _agent(game, "Exact", solver.joint, solver)
    return replace(solved, discount=discount, signalled=rule == StageRule.CORRELATED)


def solve_game(game: MarkovGame, discount: float | None = None) -> Solved | None:
    """Minimax if the game is zero-sum, and otherwise the first equilibrium rule that settles."""
    if game.zero_sum:
        return fixed_point(game, StageRule.FOE, discount=discount)
    rules = _GENERAL_SUM if max(game.shape[1:]) <= MAX_FOR_EQUILIBRIA else []
    return next(filter(None, (fixed_point(game, *rule, discount) for rule in rules)), None)


def policy_values(game: MarkovGame, joint: Floats, discount: float) -> Floats:
    return _against(StageRule.FOLLOW, game, joint, discount).tables.values


def earnings(game: MarkovGame, joint: Floats, discount: float) -> tuple[float, float]:
    """What a policy earns A and B from the start."""
    return game.start_pair(policy_values(game, joint, discount))


def response_values(game: MarkovGame, joint: Floats) -> Floats:
    """The most that each player could get, while the other keeps to the policy."""
    return _against(StageRule.RESPOND, game, joint, game.discount).tables.values


def best_response(opponent: Agent) -> Solved:
    """In either seat, the agent that gets the most from this opponent."""
    game, a, b = opponent.game, opponent.mix(0), opponent.mix(1)
    solver = _against(StageRule.RESPOND, game, independent(a, b), game.discount)
    worths = (
        np.einsum("sab,sb->sa", solver.q[:, 0], b),
        np.einsum("sab,sa->sb", solver.q[:, 1], a),
    )
    replies = [np.eye(table.shape[1])[table.argmax(axis=1)] for table in worths]
    return _agent(game, "Best response", independent(*replies), solver)


def _agent(game: MarkovGame, name: str, joint: Floats, solver: StageSolver) -> Solved:
    q, values = solver.q, solver.tables.values
    return Solved(game=game, name=name, joint=joint, q=q, values=values, discount=game.discount)


def _against(rule: StageRule, game: MarkovGame, joint: Floats, discount: float) -> StageSolver:
    solver = StageSolver(rule, "", constant_q(game.shape), joint)
    solver.converge(game.model, discount, game.horizon(discount))
    return solver
