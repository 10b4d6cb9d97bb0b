"""Centipede players. Each is a chance of taking at every node, for both seats."""

from dataclasses import dataclass

import numpy as np

from ccq_tui.engine.centipede.game import Centipede, take_chances
from ccq_tui.engine.centipede.induction import backward_induction
from ccq_tui.engine.centipede.people import POPULATIONS, THEIR_GAME
from ccq_tui.engine.centipede.quantal import quantal_response
from ccq_tui.engine.centipede.settings import BATCH, LAMBDA, ROUNDS
from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.learning.bandits import kernel
from ccq_tui.engine.learning.bandits.training import PAPER, train_pair

# Title, description and source.
OPPONENTS = {
    "perfect": (
        "Subgame perfect",
        "Pure logic: it reasons back from the last move.",
        "Selten 1965",
    ),
    "bandit": (
        "Trained agent",
        "It taught itself, by trial and error against a copy.",
        "Whybra 2022",
    ),
    "learning": (
        "Learning agent",
        "The trained agent, which goes on learning from you.",
        "Whybra 2022",
    ),
    "quantal": ("Quantal response", "Errs, but less when it matters.", "McKelvey and Palfrey 1998"),
    "random": ("Random", "Tosses a coin at every move.", ""),
    **{
        name: (
            people.title,
            f"Takes as often as they did in {sum(people.endings)} games.",
            people.source,
        )
        for name, people in POPULATIONS.items()
    },
}


@dataclass
class Player:
    name: str
    take: Floats

    def plan(self, seat: int, rng: np.random.Generator) -> list[bool]:
        """Whether it will take at each node in the coming round. Only its own nodes count."""
        return [bool(takes) for takes in rng.random(len(self.take)) < self.take]

    def learn(self, seat: int, payoff: float) -> None:
        """Hear what a round paid. Only a bandit that goes on learning makes use of it."""


class BanditPlayer(Player):
    """The bandit after so many batches, at that batch's epsilon. It may go on learning."""

    def __init__(self, name: str, game: Centipede, batch: int, seed: int, learns: bool) -> None:
        batch = BATCH.check(batch)
        _, self.bandits = train_pair(game, PAPER, seed, batches=batch, spare=int(ROUNDS.between[1]))
        self.epsilon = PAPER.epsilons[batch - 1]
        self.learns, self.slots = learns, [0, 0]
        super().__init__(name, self._take())

    def plan(self, seat: int, rng: np.random.Generator) -> list[bool]:
        if not self.learns:
            return super().plan(seat, rng)
        memory = self.bandits[seat].memory
        self.slots[seat] = kernel.choose(memory, self.epsilon, rng)
        return [bool(n // 2 >= memory.first_take[self.slots[seat]]) for n in range(len(self.take))]

    def learn(self, seat: int, payoff: float) -> None:
        if self.learns:
            kernel.reward(self.bandits[seat].memory, self.slots[seat], payoff)
            self.take = self._take()

    def _take(self) -> Floats:
        first, second = (bandit.take(self.epsilon) for bandit in self.bandits)
        take = np.zeros(len(first) + len(second))
        take[::2], take[1::2] = first, second
        return take


def available(game: Centipede) -> list[str]:
    """People are offered only on the game that they played."""
    return [name for name in OPPONENTS if name not in POPULATIONS or game == THEIR_GAME]


def make_player(
    name: str,
    game: Centipede,
    *,
    batch: int = BATCH.default,
    lambda_: float = LAMBDA.default,
    seed: int = 0,
) -> Player:
    """Batch 0 is an untrained bandit, which explores as little as a fully trained one."""
    if name not in available(game):
        raise InputError(f"On this game, choose from {', '.join(available(game))}.")
    title = OPPONENTS[name][0]
    if name in ("bandit", "learning"):
        return BanditPlayer(title, game, batch, seed, learns=name == "learning")
    if name == "perfect":
        return Player(title, np.array(backward_induction(game).takes, dtype=float))
    if name == "quantal":
        return Player(title, quantal_response(game, LAMBDA.check(lambda_)))
    if name == "random":
        return Player(title, np.full(game.nodes, 0.5))
    # No chess player's game reached the last node, where taking is plainly best.
    return Player(title, take_chances(np.array(POPULATIONS[name].endings, float), unreached=1.0))
