"""A Markov game as a PettingZoo parallel environment."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium.spaces import Discrete
from pettingzoo import ParallelEnv

from ccq_tui.engine.agents.sampling import limit_for
from ccq_tui.engine.core.chance import choose
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.markov.game import MarkovGame

AGENTS = "player_0", "player_1"


class Environment(ParallelEnv):  # type: ignore[misc]
    """Both players observe the state's place in `game.states`. Each info has the state itself."""

    def __init__(self, game: MarkovGame, max_moves: int | None, render_mode: str | None) -> None:
        if render_mode not in (None, "ansi"):
            raise InputError("The render mode must be None or 'ansi'.")
        self.metadata = {"name": game.name, "render_modes": ["ansi"], "is_parallelizable": True}
        self.game, self.render_mode, self.max_cycles = game, render_mode, limit_for(game, max_moves)
        self.possible_agents, self.agents = list(AGENTS), list[str]()
        self.observation_spaces = {agent: Discrete(len(game.states)) for agent in AGENTS}
        self.action_spaces = {x: Discrete(len(side)) for x, side in zip(AGENTS, game.actions)}
        self.state_space = Discrete(len(game.states))
        self._rng, self._state, self._moves = np.random.default_rng(), game.home, 0

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> tuple[dict[str, Any], ...]:
        if seed is not None:
            self._rng = np.random.default_rng(seed)
        start = self.game.start
        self._state = list(start)[choose(list(start.values()), self._rng.random())]
        self.agents, self._moves = list(AGENTS), 0
        return dict.fromkeys(AGENTS, self.state()), self._infos()

    def step(self, actions: Mapping[str, Any]) -> tuple[dict[str, Any], ...]:
        if not self.agents:
            raise InputError("No game is under way: call reset first.")
        (live, rows, columns), model = self.game.shape, self.game.model
        a, b = (actions.get(agent) for agent in AGENTS)
        if a not in range(rows) or b not in range(columns):
            first = f"{AGENTS[0]} needs an action below {rows}"
            raise InputError(f"{first}, and {AGENTS[1]} one below {columns}.")
        span = self.game.span(self._state, int(a), int(b))  # type: ignore[arg-type]
        outcome = span.start + choose(model.chance[span].tolist(), self._rng.random())
        self._state, self._moves = int(model.target[outcome]), self._moves + 1
        ended = self._state >= live
        cut_off = not ended and self._moves >= self.max_cycles
        if ended or cut_off:
            self.agents = []
        return (
            dict.fromkeys(AGENTS, self.state()),
            dict(zip(AGENTS, model.reward[outcome].tolist())),
            dict.fromkeys(AGENTS, ended),
            dict.fromkeys(AGENTS, cut_off),
            self._infos(),
        )

    def state(self) -> np.int64:
        return np.int64(self._state)

    def render(self) -> str | None:
        return repr(self.game.states[self._state]) if self.render_mode else None

    def _infos(self) -> dict[str, Any]:
        return {agent: {"state": self.game.states[self._state]} for agent in AGENTS}
