"""The public functions for Markov games. Each takes any GAME and any AGENT."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from ccq_tui.engine.agents.agent import Agent
from ccq_tui.engine.agents.odds import Odds
from ccq_tui.engine.agents.odds import odds as chain_odds
from ccq_tui.engine.agents.sampling import Sample, play_series
from ccq_tui.engine.agents.settings import GAMES
from ccq_tui.engine.catalogue.resolver import markov_game
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.settings import SEED
from ccq_tui.engine.core.text import visible
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.play import evaluation
from ccq_tui.engine.play.roster import get_agent, get_entrant, get_pair
from ccq_tui.engine.play.tournament import Tournament, default_entrants, round_robin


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
) -> Sample:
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
