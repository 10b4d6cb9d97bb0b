"""How good an agent is, measured against best responses and the game's solution."""

from dataclasses import dataclass

from ccq_tui.engine.markov.agent import Agent, independent
from ccq_tui.engine.markov.duration import depths
from ccq_tui.engine.markov.exact import policy_values, response_values
from ccq_tui.engine.markov.roster import exact_solution


@dataclass(frozen=True)
class Evaluation:
    """Values are A's and B's, at the start and at the agent's own discount.

    Only a zero-sum game has one true value, and so a `distance`: the largest error in any state
    that play can reach. In another, `exact_values` are those of one equilibrium, if any is found.
    """

    values: tuple[float, float]
    exact_values: tuple[float, float] | None
    distance: float | None
    exploitability: float


def exploitability(agent: Agent) -> float:
    """What best responses gain at the start, summed over both players, at the game's discount.

    In a zero-sum game the opponent faces the agent's own mix. Otherwise a player hears its part
    of the signal and may disobey it.
    """
    game = agent.game
    joint = independent(agent.mix(0), agent.mix(1)) if game.zero_sum else agent.joint
    gains = response_values(game, joint)
    if not game.zero_sum:
        gains = gains - policy_values(game, joint, game.discount)
    return max(0.0, float(game.at_start(gains).sum()))


def evaluate(agent: Agent) -> Evaluation:
    """An agent with no values of its own is given those of playing against itself."""
    game, values = agent.game, agent.values
    if values is None:
        values = policy_values(game, agent.joint, agent.discount)
    a, b = values[game.home].tolist()
    if not (exact := exact_solution(game, agent.discount)).converged:
        return Evaluation((a, b), None, None, exploitability(agent))
    exact_a, exact_b = exact.values[game.home].tolist()
    distance = float(abs(values - exact.values)[depths(game) >= 0].max()) if game.zero_sum else None
    return Evaluation((a, b), (exact_a, exact_b), distance, exploitability(agent))
