"""What `solve` gives for a Markov game."""

from typing import Any

from ccq_tui.engine.agents.value_iteration import Solved
from ccq_tui.engine.learning.markov.shipped import require_solution
from ccq_tui.engine.markov.game import MarkovGame


class MarkovSolution(Solved):
    """The game's exact agent. `values` and `q` cover every state, and `policy()` is the start's."""

    @property
    def start_values(self) -> tuple[float, float]:
        """What A and B earn from the start."""
        return self.game.start_pair(self.values)

    def to_json(self) -> dict[str, Any]:
        """What `solve --json` prints."""
        game = self.game
        start = {
            "values": list(self.start_values),
            "policy": self.policy(),
            "joint": self.joint[game.home].round(12).tolist(),
        }
        about = {"game": game.name, "states": game.shape[0], "discount": self.discount}
        return about | {"zero_sum": game.zero_sum, "correlated": self.signalled, "start": start}

    def __repr__(self) -> str:
        kind = "minimax" if self.game.zero_sum else "Nash equilibrium"
        kind = "correlated equilibrium" if self.signalled else kind
        lines = [f"{self.game.title or self.game.name}: {kind}, by value iteration"]
        for (seat, mix), value in zip(self.policy().items(), self.start_values):
            terms = [move if p == 1 else f"{p:.3g} {move}" for move, p in mix.items() if p]
            played = " + ".join(terms)
            lines.append(f"  From the start, {seat} earns {value + 0.0:.6g} and plays {played}")
        return "\n".join(lines)


def solve_markov(game: MarkovGame) -> MarkovSolution:
    return MarkovSolution(**vars(require_solution(game)))
