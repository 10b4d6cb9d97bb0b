"""Judging a player by the best reply to the opponent's chances, and never by how they fell."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial

from ccq_tui.engine.centipede.game import Centipede
from ccq_tui.engine.play.account import Account, Slip
from ccq_tui.engine.play.centipede_series import Series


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


def plan_worth(game: Centipede, seat: int, chances: Sequence[float], takes_at: int | None) -> float:
    """What it earns on average to pass until that node, and then take."""
    onward: float = game.floats[-1, seat]
    for node in reversed(range(game.nodes)):
        chance = float(node == takes_at) if node % 2 == seat else chances[node]
        onward = chance * game.floats[node, seat] + (1 - chance) * onward
    return float(onward)


def account(series: Series) -> Account | None:
    """Of a lone person's rounds."""
    if (seat := series.person) is None:
        return None
    par, slips, reply_to = 0.0, [], cache(partial(best_reply, series.game, seat))
    for number, played in enumerate(series.rounds, 1):
        reply = reply_to(tuple(played.chances[1 - seat] or ()))
        par += reply.par
        for choice, cost in reply.costs(played.ending).items():
            if cost:
                moves = ("Take", "Pass") if choice.node == played.ending else ("Pass", "Take")
                slips.append(Slip(f"at move {choice.node + 1} of round {number}", *moves, cost))
    return Account(float(series.scores[seat]), par, tuple(slips))
