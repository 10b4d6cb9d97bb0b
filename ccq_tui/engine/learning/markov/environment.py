"""A Markov game as a PettingZoo parallel environment."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, cast

import numpy as np
from gymnasium.spaces import Box, Discrete
from pettingzoo import ParallelEnv

from ccq_tui.engine.agents.sampling import limit_for
from ccq_tui.engine.core.chance import choose
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.learning.markov.lesson import starting_in
from ccq_tui.engine.markov.board import Position
from ccq_tui.engine.markov.game import MarkovGame

AGENTS = "player_0", "player_1"


class Environment(ParallelEnv):  # type: ignore[misc]
    """Both players observe the same. Each info has the state itself."""

    def __init__(
        self, game: MarkovGame, observations: str, max_moves: int | None, render_mode: str | None
    ) -> None:
        if render_mode not in (None, "ansi"):
            raise InputError("The render mode must be None or 'ansi'.")
        self.metadata = {"name": game.name, "render_modes": ["ansi"], "is_parallelizable": True}
        self.game, self.render_mode, self.max_cycles = game, render_mode, limit_for(game, max_moves)
        self.possible_agents, self.agents = list(AGENTS), list[str]()
        self._observe, self.state_space = _observer(game, observations)
        self.observation_spaces = dict.fromkeys(AGENTS, self.state_space)
        self.action_spaces = {x: Discrete(len(side)) for x, side in zip(AGENTS, game.actions)}
        self._rng, self._state, self._moves = np.random.default_rng(), game.home, 0

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def observation(self, state: object) -> Any:
        """What the players observe in a live state."""
        return self._observe(self.game.number(state))

    def reset(
        self, seed: int | None = None, options: Mapping[str, Any] | None = None, start: Any = None
    ) -> tuple[dict[str, Any], ...]:
        """`start` is a state. A wrapper passes it on in the options, as "start" or "state"."""
        if start is None and options:
            start = options.get("start", options.get("state"))
        start = (self.game if start is None else starting_in(self.game, start)).start
        if seed is not None:
            self._rng = np.random.default_rng(seed)
        self._state = list(start)[choose(list(start.values()), self._rng.random())]
        self.agents, self._moves = list(AGENTS), 0
        return dict.fromkeys(AGENTS, self.state()), self._infos()

    def step(self, actions: Mapping[str, Any]) -> tuple[dict[str, Any], ...]:
        if not self.agents:
            raise InputError("No game is under way: call reset first.")
        (live, rows, columns), model = self.game.shape, self.game.model
        chosen = (np.ravel(actions.get(agent, ())) for agent in AGENTS)
        a, b = (x.item() if x.size == 1 else -1 for x in chosen)
        if a not in range(rows) or b not in range(columns):
            first = f"{AGENTS[0]} needs an action below {rows}"
            raise InputError(f"{first}, and {AGENTS[1]} one below {columns}.")
        span = self.game.span(self._state, int(a), int(b))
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

    def state(self) -> Any:
        return self._observe(self._state)

    def render(self) -> str | None:
        return repr(self.game.states[self._state]) if self.render_mode else None

    def _infos(self) -> dict[str, Any]:
        game, place = self.game, self._state
        infos: dict[str, Any] = {agent: {"state": game.states[place]} for agent in AGENTS}
        for player, agent in enumerate(AGENTS if game.stand_ins and place < game.shape[0] else ()):
            infos[agent]["action_mask"] = game.legal(player)[place].astype(np.int8)
        return infos


def _observer(game: MarkovGame, kind: str) -> tuple[Callable[[int], Any], Any]:
    """A function from a state's place to its observation, and the space that those lie in."""
    count = len(game.states)
    if kind == "index":
        return np.int64, Discrete(count)
    if kind == "one-hot":
        return lambda place: np.eye(1, count, place, np.float32)[0], Box(0, 1, (count,))
    if kind != "board" or not game.board:
        raise InputError('Observations are "index", "one-hot", or for a game with one, "board".')
    # A plane for where A is, one for B and one for the ball. They are empty once a game is over.
    planes = np.zeros((count, 3, game.board.rows, game.board.columns), np.float32)
    for own, (cells, ball) in zip(planes, cast(Iterable[Position], game.index)):
        for player, cell in enumerate(cells):
            own[player][cell], own[2][cell] = 1, ball == player
    return lambda place: planes[place].flatten(), Box(0, 1, (planes[0].size,))
