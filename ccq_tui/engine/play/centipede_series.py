"""Rounds of the centipede between two players, either of whom may be a person."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from ccq_tui.engine.centipede.game import Centipede
from ccq_tui.engine.centipede.settings import ROUNDS
from ccq_tui.engine.play.centipede_agents import Player


@dataclass(frozen=True)
class Round:
    """`plans` and `chances` are each agent's, at every node, as the round began."""

    ending: int
    plans: tuple[list[bool] | None, ...]
    chances: tuple[list[float] | None, ...]


class Series:
    """A seat with no player is a person's, who calls `move`. Agents move on `step`."""

    def __init__(
        self, game: Centipede, players: tuple[Player | None, Player | None], length: int, seed: int
    ) -> None:
        self.game, self.players, self.length = game, players, int(ROUNDS.check(length))
        self.rng = np.random.default_rng(seed)
        self.rounds: list[Round] = []
        self.next_round()

    @property
    def finished(self) -> bool:
        return len(self.rounds) == self.length

    @property
    def person(self) -> int | None:
        """The seat of a person who faces an agent."""
        return self.players.index(None) if self.players.count(None) == 1 else None

    @property
    def agent_to_move(self) -> bool:
        return not self.round_over and self.players[self.node % 2] is not None

    @property
    def scores(self) -> tuple[Fraction, Fraction]:
        paid = [self.game.endings[played.ending] for played in self.rounds]
        return sum((p[0] for p in paid), Fraction()), sum((p[1] for p in paid), Fraction())

    @property
    def endings(self) -> list[int]:
        played = Counter(played.ending for played in self.rounds)
        return [played[ending] for ending in range(self.game.nodes + 1)]

    def next_round(self) -> None:
        self.node, self.round_over = 0, False
        self._plans = tuple(p.plan(s, self.rng) if p else None for s, p in enumerate(self.players))

    def step(self) -> None:
        plan = self._plans[self.node % 2]
        assert plan is not None, "It is a person's move."
        self.move(plan[self.node])

    def move(self, take: bool) -> None:
        if not take:
            self.node += 1
        if take or self.node == self.game.nodes:
            self.round_over = True
            chances = tuple(player.take.tolist() if player else None for player in self.players)
            self.rounds.append(Round(self.node, self._plans, chances))
            for seat, player in enumerate(self.players):
                if player:
                    player.learn(seat, float(self.game.endings[self.node][seat]))
