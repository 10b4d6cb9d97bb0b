"""Who can play the centipede. Each is a chance of taking at every node, for both seats."""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from functools import lru_cache, partial
from typing import Any

import numpy as np

from ccq_tui.engine.agents.tree_agent import TreeAgent
from ccq_tui.engine.centipede.game import Centipede, take_chances
from ccq_tui.engine.centipede.induction import backward_induction
from ccq_tui.engine.centipede.people import POPULATIONS, THEIR_GAME
from ccq_tui.engine.centipede.settings import BATCH, LAMBDA
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.learning.bandits import kernel
from ccq_tui.engine.learning.bandits.training import PAPER, Bandit, train_pair
from ccq_tui.engine.play.kinds.tree_roster import TreeRoster
from ccq_tui.engine.play.roster import EQUILIBRIUM, RANDOM, Adapt, Entrant, fixed
from ccq_tui.engine.play.settings import ROUNDS
from ccq_tui.engine.tree.game import Tree
from ccq_tui.engine.tree.sequences import Profile


class CentipedeRoster(TreeRoster):
    """The bandits have trained for so many batches. At 0 they explore as little as at 9."""

    SUSPECTS = EQUILIBRIUM, "bandit", RANDOM, "students-1992", "chess-players"

    def __init__(
        self,
        game: Centipede,
        batch: int = BATCH.default,
        lambda_: float = LAMBDA.default,
        rounds: int = 1,
    ) -> None:
        super().__init__(game.tree, lambda_=lambda_, rounds=rounds)
        self.game = self.centipede = game
        self.title = f"Centipede, {game.nodes} moves, {game.family} payoffs"
        self.batch = BATCH.check(batch)
        self._epsilon = PAPER.epsilons[self.batch - 1]

    def _theory(self) -> TreeAgent:
        return TreeAgent(self.tree, _profile(backward_induction(self.centipede).takes))

    def _agents(self) -> Iterable[Entrant[TreeAgent]]:
        about, paper = "Pure logic: it reasons back from the last move.", "Whybra 2022"
        yield fixed(EQUILIBRIUM, "Equilibrium", about, self._theory, source="Selten 1965")
        about = "It taught itself, by trial and error against a copy."
        yield fixed("bandit", "Trained agent", about, self._bandit, source=paper)
        about = "The trained agent, which goes on learning from you."
        yield Entrant("learning", "Learning agent", about, learn=self._learner, source=paper)
        yield self._quantal()
        for name, people in POPULATIONS.items() if self.centipede == THEIR_GAME else ():
            about = f"Takes as often as they did in {sum(people.endings)} games."
            make = partial(_as_people, self.tree, people.endings)
            yield fixed(name, people.title, about, make, source=people.source)

    def own(self, source: object, name: str) -> Entrant[TreeAgent] | None:
        if isinstance(source, str) and source.lower() in POPULATIONS:
            raise InputError(
                "Those people played only centipede-1992: the doubling game of 6 moves."
            )
        return super().own(source, name)

    def random(self) -> TreeAgent:
        return TreeAgent(self.tree, _profile([0.5] * self.centipede.nodes))

    def _bandit(self) -> TreeAgent:
        return TreeAgent(self.tree, self._chances(_trained(self.centipede, self.batch)))

    def _chances(self, bandits: Sequence[Bandit]) -> Profile:
        take = np.zeros(self.centipede.nodes)
        take[::2], take[1::2] = (bandit.take(self._epsilon) for bandit in bandits)
        return _profile(take.tolist())

    def _learner(self, seed: int) -> Adapt[TreeAgent]:
        bandits, rng = deepcopy(_trained(self.centipede, self.batch)), np.random.default_rng(seed)
        slots: list[int] = []

        def adapt(turns: Sequence[Any], seat: int) -> TreeAgent:
            memory = bandits[seat].memory
            if slots:
                kernel.reward(memory, slots.pop(), float(turns[-1].after.payoffs[seat]))
            chances = self._chances(bandits)
            slots.append(kernel.choose(memory, self._epsilon, rng))
            plan = (n // 2 >= memory.first_take[slots[0]] for n in range(self.centipede.nodes))
            return TreeAgent(self.tree, chances, _profile(plan))

        return adapt


@lru_cache(maxsize=8)
def _trained(game: Centipede, batch: int) -> tuple[Bandit, Bandit]:
    return train_pair(game, PAPER, 0, batches=batch, spare=int(ROUNDS.between[1]))[1]


def _as_people(tree: Tree, endings: Sequence[int]) -> TreeAgent:
    # No chess player's game reached the last node, where taking is plainly best.
    return TreeAgent(tree, _profile(take_chances(np.array(endings, float), unreached=1.0)))


def _profile(takes: Iterable[float]) -> Profile:
    return {node: (float(take), 1 - float(take)) for node, take in enumerate(takes)}
