"""How good an agent is, measured against best responses and the game's solution."""

from collections.abc import Iterator
from dataclasses import dataclass

from ccq_tui.engine.markov.agent import Agent
from ccq_tui.engine.markov.duration import depths
from ccq_tui.engine.markov.exploitability import exploitability
from ccq_tui.engine.markov.roster import game_solution
from ccq_tui.engine.markov.value_iteration import policy_values
from ccq_tui.engine.tabular import Record, Tabular


@dataclass(frozen=True)
class Evaluation(Tabular):
    """Values are A's and B's, at the start and at the agent's own discount.

    Only a zero-sum game has one true value, and so a `distance`: the largest error in any state
    that play can reach. In another, `exact_values` are those of one equilibrium, if any is found.
    """

    values: tuple[float, float]
    exact_values: tuple[float, float] | None
    distance: float | None
    exploitability: float

    def records(self) -> Iterator[Record]:
        for seat, value, exact in zip("AB", self.values, self.exact_values or (None, None)):
            shared = {"distance": self.distance, "exploitability": self.exploitability}
            yield {"seat": seat, "value": value, "exact_value": exact, **shared}


def evaluate(agent: Agent) -> Evaluation:
    """An agent with no values of its own is given those of playing against itself."""
    game, values = agent.game, agent.values
    if values is None:
        values = policy_values(game, agent.joint, agent.discount)
    a, b = game.start_values(values).tolist()
    if (exact := game_solution(game, agent.discount)) is None:
        return Evaluation((a, b), None, None, exploitability(agent))
    exact_a, exact_b = game.start_values(exact.values).tolist()
    distance = float(abs(values - exact.values)[depths(game) >= 0].max()) if game.zero_sum else None
    return Evaluation((a, b), (exact_a, exact_b), distance, exploitability(agent))
