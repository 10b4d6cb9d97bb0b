"""Agents by name."""

from pathlib import Path

from ccq_tui.engine.errors import InputError
from ccq_tui.engine.files import is_file
from ccq_tui.engine.markov import shipped
from ccq_tui.engine.markov.agent import Agent, from_mixes
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.markov.games import is_built_in
from ccq_tui.engine.markov.learners import LEARNERS
from ccq_tui.engine.markov.saved import load_run
from ccq_tui.engine.markov.scripted import scripted
from ccq_tui.engine.markov.settings import Settings
from ccq_tui.engine.markov.training import Training
from ccq_tui.engine.markov.value_iteration import Solved, best_response, solve_game
from ccq_tui.engine.text import quoted

AgentLike = Agent | str | Path
BEST_RESPONSE = "best-response"
AGENTS = {
    **{name: (learner.title, learner.description) for name, learner in LEARNERS.items()},
    "exact": ("Exact", "The solution by value iteration."),
    BEST_RESPONSE: ("Best response", "Knows its opponent, and exploits it fully."),
    "scripted": ("Scripted", "Runs for goal, or stands in the way."),
    "random": ("Random", "Every move is as likely."),
}


def is_ready_made(game: MarkovGame, agent: AgentLike) -> bool:
    """Whether the agent can be had without the compiled kernels."""
    if not isinstance(agent, str) or agent not in AGENTS or agent in ("random", "scripted"):
        return True
    return agent != BEST_RESPONSE and game.name == shipped.GAME and is_built_in(game)


def game_solution(game: MarkovGame, discount: float | None = None) -> Solved:
    key = "exact", game.discount if discount is None else discount
    if key not in game.cache:
        ready = is_ready_made(game, "exact") and key[1] == game.discount
        game.cache[key] = shipped.load("exact") if ready else solve_game(game, discount)
    solved: Solved = game.cache[key]
    return solved


def get_agent(game: MarkovGame, agent: AgentLike) -> Agent:
    """A learner's name means its default run with seed 0. Any other text is a saved run's path."""
    if isinstance(agent, Agent):
        if agent.game is not game and agent.game.fingerprint() != game.fingerprint():
            raise InputError(f"{agent.name} plays {agent.game.name}, not {game.name}.")
        return agent
    if isinstance(agent, str) and (name := agent.lower()) in AGENTS:
        if name not in game.cache:
            game.cache[name] = _built_in(game, name)
        found: Agent = game.cache[name]
        return found
    if not is_file(agent):
        raise InputError(
            f"{quoted(str(agent))} is neither a saved run nor an agent: {', '.join(AGENTS)}."
        )
    return load_run(agent, game)


def get_pair(game: MarkovGame, a: AgentLike, b: AgentLike) -> tuple[Agent, Agent]:
    """The agents for the two seats, where `best-response` answers the other one."""
    if is_best_response(a):
        opponent = get_agent(game, b)
        return best_response(opponent), opponent
    first = get_agent(game, a)
    return first, best_response(first) if is_best_response(b) else get_agent(game, b)


def is_best_response(agent: AgentLike) -> bool:
    return isinstance(agent, str) and agent.lower() == BEST_RESPONSE


def _built_in(game: MarkovGame, name: str) -> Agent:
    if name == BEST_RESPONSE:
        raise InputError("A best response needs a fixed agent in the other seat to respond to.")
    if name == "random":
        return from_mixes(game, "Random", game.uniform(0), game.uniform(1))
    if name == "scripted":
        return scripted(game)
    if name == "exact":
        if not game_solution(game).converged:
            raise InputError(
                f"Value iteration does not settle on {game.name}, so it has no exact agent."
            )
        return game_solution(game)
    if is_ready_made(game, name):
        return shipped.load(name)
    return Training(game, Settings(name)).finish()
