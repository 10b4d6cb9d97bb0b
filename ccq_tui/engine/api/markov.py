"""The public functions for Markov games. Each takes any GAME and any AGENT."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from ccq_tui.engine.agents.agent import Agent
from ccq_tui.engine.agents.odds import Odds
from ccq_tui.engine.agents.odds import odds as chain_odds
from ccq_tui.engine.agents.sampling import Series, play_series
from ccq_tui.engine.catalogue.resolver import markov_game
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.settings import SEED
from ccq_tui.engine.core.text import visible
from ccq_tui.engine.learning.markov.learners import get_learner
from ccq_tui.engine.learning.markov.run import Run
from ccq_tui.engine.learning.markov.settings import GAMES, SEEDS
from ccq_tui.engine.learning.markov.sweep import Sweep, lessons, run_sweep
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.play import evaluation
from ccq_tui.engine.play.roster import get_agent, get_entrant, get_pair
from ccq_tui.engine.play.tournament import Tournament, default_entrants, round_robin


def train_markov(
    game: object,
    learner: object,
    learner_b: object = None,
    *,
    seeds: int | None = None,
    opponent: object = None,
    measure: bool = False,
    **settings: Any,
) -> Run | Sweep:
    runs = sweep(
        game,
        [learner],
        learner_b,
        seeds=1 if seeds is None else seeds,
        opponent=opponent,
        measure=measure,
        **{name: [value] for name, value in settings.items()},
    )
    return runs[0] if seeds is None else runs


def sweep(
    game: object,
    learners: object,
    learner_b: object = None,
    *,
    seeds: int = SEEDS.default,
    opponent: object = None,
    measure: bool = False,
    **settings: Any,
) -> Sweep:
    """Train every combination. The learners, and any setting, may be a list."""

    def listed(value: Any) -> list[Any]:
        return list(value) if isinstance(value, list | range | np.ndarray) else [value]

    played = markov_game(game)
    groups = lessons(
        played,
        [get_learner(x) for x in (learners if isinstance(learners, tuple) else listed(learners))],
        {name: listed(value) for name, value in settings.items()},
        seeds,
        None if opponent is None else get_agent(played, opponent),
        None if learner_b is None else get_learner(learner_b),
    )
    return run_sweep(groups, measure=measure)


def agent(game: object, name: object) -> Agent:
    """A built-in agent, a learner after its default run, a saved run, or one of your own."""
    return get_agent(markov_game(game), name)


def evaluate(game: object, agent: object) -> evaluation.Evaluation:
    """An agent's exploitability and earnings, beside its own estimates and the exact values."""
    return evaluation.evaluate(get_agent(markov_game(game), agent))


def match_markov(
    game: object,
    a: object,
    b: object,
    *,
    games: int = GAMES.default,
    seed: int = SEED.default,
    max_moves: int | None = None,
    moves: bool = False,
) -> Series:
    """Play games out. With `moves`, the result keeps every one."""
    return play_series(*get_pair(markov_game(game), a, b), games, seed, max_moves, keep_moves=moves)


def odds(game: object, a: object, b: object, *, max_moves: int | None = None) -> Odds:
    """The exact chances of winning, drawing and losing."""
    return chain_odds(*get_pair(markov_game(game), a, b), max_moves)


def tournament_markov(
    game: object, agents: Iterable[object] = (), *, max_moves: int | None = None
) -> Tournament:
    played = markov_game(game)
    return round_robin(
        played, named_entrants(played, agents) or default_entrants(played), max_moves
    )


def named_entrants(played: MarkovGame, agents: Iterable[object]) -> list[object]:
    if isinstance(agents, str) or not isinstance(agents, Iterable):
        raise InputError("Give a tournament's agents as a list.")
    if isinstance(agents, Mapping):
        agents = [
            replace(get_entrant(played, x), title=visible(str(name))) for name, x in agents.items()
        ]
    return list(agents)


def env(game: object, *, max_moves: int | None = None, render_mode: str | None = None) -> Any:
    """The game as a PettingZoo parallel environment."""
    try:
        from ccq_tui.engine.learning.markov.environment import Environment
    except ImportError as error:
        raise InputError(f"env needs PettingZoo: pip install pettingzoo ({error}).") from error
    return Environment(markov_game(game), max_moves, render_mode)
