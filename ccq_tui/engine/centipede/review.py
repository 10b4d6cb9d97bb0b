"""Judging a player by the best reply to the opponent's chances, and never by how they fell."""

from collections.abc import Sequence
from dataclasses import dataclass

from ccq_tui.engine.centipede.game import Centipede


@dataclass(frozen=True)
class Choice:
    """What taking and passing are worth at a node, on average, with best play after a pass."""

    node: int
    take: float
    passing: float

    def cost(self, took: bool) -> float:
        loss = self.passing - self.take if took else self.take - self.passing
        return loss if loss > 1e-9 * max(abs(self.take), abs(self.passing)) else 0.0


@dataclass(frozen=True)
class BestReply:
    """`par` is what it earns a round, on average."""

    choices: tuple[Choice, ...]
    par: float

    @property
    def takes_at(self) -> int | None:
        """The first node at which passing would cost something."""
        return next((choice.node for choice in self.choices if choice.cost(took=False)), None)

    def costs(self, ending: int) -> dict[Choice, float]:
        """What each choice on the way to an ending gave up."""
        made = [choice for choice in self.choices if choice.node <= ending]
        return {choice: choice.cost(took=choice.node == ending) for choice in made}


def best_reply(game: Centipede, seat: int, chances: Sequence[float]) -> BestReply:
    """`chances` are the opponent's of taking, at every node."""
    payoffs = game.floats[:, seat].tolist()
    onward, choices = payoffs[-1], []
    for node in reversed(range(game.nodes)):
        if node % 2 == seat:
            choices.append(Choice(node, payoffs[node], onward))
            onward = max(payoffs[node], onward)
        else:
            onward = chances[node] * payoffs[node] + (1 - chances[node]) * onward
    return BestReply(tuple(reversed(choices)), onward)
