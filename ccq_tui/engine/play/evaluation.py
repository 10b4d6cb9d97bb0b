"""How good an agent is, measured against best responses and the game's solution."""

from collections.abc import Iterator
from dataclasses import dataclass

from ccq_tui.engine.agents.agent import Agent
from ccq_tui.engine.agents.exploitability import exploitability, largest_error
from ccq_tui.engine.agents.value_iteration import earnings, policy_values
from ccq_tui.engine.core.tabular import Record, Tabular
from ccq_tui.engine.learning.markov.run import Run
from ccq_tui.engine.learning.markov.shipped import game_solution


@dataclass(frozen=True)
class Evaluation(Tabular):
    """`values` are what the policy earns, and `estimates` what the agent expects, if it has any.

    They are A's and B's, at the start and at the agent's own discount. Only a zero-sum game has
    one true value, and so a `distance`: the largest error of an estimate in any state that play
    can reach. In another, `exact_values` are those of one equilibrium, if any is found.
    """

    values: tuple[float, float]
    exact_values: tuple[float, float] | None
    distance: float | None
    exploitability: float
    estimates: tuple[float, float] | None

    def records(self) -> Iterator[Record]:
        estimates, exact = (x or (None, None) for x in (self.estimates, self.exact_values))
        for n, seat in enumerate("AB"):
            yield {
                "seat": seat, "value": self.values[n], "estimate": estimates[n],
                "exact_value": exact[n], "distance": self.distance,
                "exploitability": self.exploitability,
            }  # fmt: skip


def evaluate(agent: Agent) -> Evaluation:
    """It plays both seats, unless it is a run against a fixed opponent."""
    game, values = agent.game, agent.values
    earned = agent.earned if isinstance(agent, Run) else earnings(game, agent.joint, agent.discount)
    estimates = None if values is None else game.start_pair(values)
    if (exact := game_solution(game, agent.discount)) is None:
        return Evaluation(earned, None, None, exploitability(agent), estimates)
    if values is None:
        values = policy_values(game, agent.joint, agent.discount)
    distance = largest_error(values, exact)
    exact_values = game.start_pair(exact.values)
    return Evaluation(earned, exact_values, distance, exploitability(agent), estimates)
