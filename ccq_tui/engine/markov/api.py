"""The public functions for Markov games. Each takes games and agents by name, or as objects."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from ccq_tui.engine.errors import InputError
from ccq_tui.engine.markov import exploitability
from ccq_tui.engine.markov.agent import Agent
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.markov.games import get_game
from ccq_tui.engine.markov.match import Series, play_series
from ccq_tui.engine.markov.odds import Odds
from ccq_tui.engine.markov.odds import odds as chain_odds
from ccq_tui.engine.markov.roster import AgentLike, get_agent, get_pair
from ccq_tui.engine.markov.settings import Settings
from ccq_tui.engine.markov.tournament import Tournament, default_entrants, round_robin
from ccq_tui.engine.markov.training import Run, Training


def train(
    game: MarkovGame | str, learner: str, *, opponent: AgentLike | None = None, **settings: Any
) -> Run:
    """Train in self-play, or against a fixed opponent. See `Settings` for the keywords."""
    game = get_game(game)
    known = [field.name for field in fields(Settings)]
    for name in settings.keys() - known:
        raise InputError(f"There is no setting {name!r}. Choose from {', '.join(known[1:])}.")
    fixed = None if opponent is None else get_agent(game, opponent)
    return Training(game, Settings(learner, **settings), fixed).finish()


def agent(game: MarkovGame | str, name: AgentLike) -> Agent:
    """A built-in agent, a learner after its default run, or a saved run."""
    return get_agent(get_game(game), name)


def evaluate(game: MarkovGame | str, agent: AgentLike) -> exploitability.Evaluation:
    """An agent's exploitability, and its values beside the exact ones."""
    return exploitability.evaluate(get_agent(get_game(game), agent))


def match(
    game: MarkovGame | str, a: AgentLike, b: AgentLike, *, games: int = 1000, seed: int = 0
) -> Series:
    """Play games out."""
    return play_series(*get_pair(get_game(game), a, b), games, seed)


def odds(game: MarkovGame | str, a: AgentLike, b: AgentLike) -> Odds:
    """The exact chances of winning, drawing and losing."""
    return chain_odds(*get_pair(get_game(game), a, b))


def tournament(game: MarkovGame | str, agents: Sequence[AgentLike] = ()) -> Tournament:
    """A round robin in both seats, by default among the built-in agents."""
    game = get_game(game)
    return round_robin(game, agents or default_entrants(game))
