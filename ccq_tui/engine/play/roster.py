"""The one way from an AGENT, however it is given, to an object."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

import numpy as np

from ccq_tui.engine.agents.agent import Agent, from_mixes
from ccq_tui.engine.agents.habits import REMEMBERED, Choice, HabitReader
from ccq_tui.engine.agents.memory import common_game, lifted, remembering
from ccq_tui.engine.agents.scripted import scripted
from ccq_tui.engine.agents.strategies import own_strategy
from ccq_tui.engine.agents.value_iteration import Solved, best_response
from ccq_tui.engine.core import user_code
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.files import is_file
from ccq_tui.engine.core.text import quoted, visible
from ccq_tui.engine.learning.markov import shipped
from ccq_tui.engine.learning.markov.learners import LEARNERS, Learner, get_learner, require_suited
from ccq_tui.engine.learning.markov.learning_curves import begin
from ccq_tui.engine.learning.markov.lesson import Lesson
from ccq_tui.engine.learning.markov.run import Run
from ccq_tui.engine.learning.markov.saved import load_run
from ccq_tui.engine.learning.markov.shipped import game_solution
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.play.ladder import READER, READER_CLOCK
from ccq_tui.engine.play.markov_match import Match


@dataclass(frozen=True, eq=False)
class Entrant:
    """An agent that may yet have to be trained or solved for.

    A best response has nothing to `make` until it has an opponent. One that is `ready` needs no
    compiled kernel. `origin` is the file that it came from.
    """

    title: str
    description: str
    make: Callable[[], Agent] | None
    ready: bool = False
    origin: str = ""

    @property
    def responds(self) -> bool:
        return self.make is None

    def agent(self) -> Agent:
        if self.make is None:
            raise InputError("A best response needs a fixed agent in the other seat to respond to.")
        return self.make()


BEST_RESPONSE = Entrant("Best response", "Knows its opponent, and exploits it fully.", None)


def built_in_agents(game: MarkovGame) -> dict[str, Entrant]:
    """Those that can play the game. A learner's name means its default run with seed 0."""
    if "agents" not in game.cache:
        found = {name: _trained(game, x) for name, x in LEARNERS.items() if x.suits(game)}
        found["exact"] = Entrant(
            "Exact",
            "Plays by theory: the game's solution.",
            partial(_solved, game),
            shipped.has(game),
        )
        found["best-response"] = BEST_RESPONSE
        if game.board:
            about = "Runs for goal, or stands in the way."
            found["scripted"] = Entrant("Scripted", about, cache(partial(scripted, game)), True)
        random = cache(lambda: from_mixes(game, "Random", game.uniform(0), game.uniform(1)))
        found["random"] = Entrant("Random", "Every move is as likely.", random, True)
        if game.table:
            from ccq_tui.engine.agents.repeat import classic_entrants

            found |= classic_entrants(game)
        game.cache["agents"] = found
    agents: dict[str, Entrant] = game.cache["agents"]
    return agents


def get_entrant(game: MarkovGame, source: object) -> Entrant:
    """From a built-in name, a saved file, `my.py:name`, an agent, a policy or a learner."""
    if isinstance(source, str):
        if source.lower() in built_in_agents(game):
            return built_in_agents(game)[source.lower()]
        if source.lower() in LEARNERS:
            require_suited(get_learner(source), game)
        if game.table and (strategy := own_strategy(source)):
            from ccq_tui.engine.agents.repeat import entrant_for

            return entrant_for(game, strategy)
        if user_code.is_reference(source):
            found = user_code.made(source)
            return _from_object(game, found, source.rpartition(":")[2])
    if isinstance(source, str | os.PathLike):
        if not is_file(Path(source)):
            names = ", ".join(built_in_agents(game))
            raise InputError(
                f"{quoted(str(source))} is neither a saved run nor an agent. Give my.py:name, or "
                f"choose from {names}."
            )
        saved = _from_object(game, load_run(Path(source), game), "")
        return replace(saved, origin=visible(Path(source).stem))
    return _from_object(game, source, getattr(source, "__name__", "Policy").strip("<>"))


def get_agent(game: MarkovGame, source: object) -> Agent:
    return get_entrant(game, source).agent()


def pair_up(a: Entrant, b: Entrant) -> tuple[Agent, Agent]:
    """The agents for the two seats, where a best response answers the other one."""
    if a.responds:
        return best_response(opponent := b.agent()), opponent
    first = a.agent()
    second = best_response(first) if b.responds else b.agent()
    game = common_game(first.game, second)
    return lifted(first, game), lifted(second, game)


def get_pair(game: MarkovGame, a: object, b: object) -> tuple[Agent, Agent]:
    return pair_up(get_entrant(game, a), get_entrant(game, b))


def duel(
    game: MarkovGame, opponent: str, seed: int, goals: int, remembered: Sequence[Choice] = ()
) -> Match:
    """A soccer match in which a person is A, against a built-in agent or the habit reader."""
    if opponent != READER:
        return Match(game, (None, built_in_agents(game)[opponent].agent()), seed, goals=goals)
    reader = HabitReader.of(_solved(game), remembered[-REMEMBERED:])
    return Match(game, (None, reader), seed, goals=goals, clock=READER_CLOCK)


def _from_object(game: MarkovGame, found: object, name: str) -> Entrant:
    if isinstance(found, Entrant):
        return found
    if isinstance(found, Learner) or isinstance(getattr(found, "func", found), type):
        return _trained(game, get_learner(found))
    if not isinstance(found, Agent):
        if not (callable(found) or isinstance(found, np.ndarray | tuple | list)):
            kinds = "a name, a saved run, an Agent, a policy or a learner's class"
            raise InputError(f"An agent is {kinds}, not of type {type(found).__name__}.")
        found = Agent.from_policy(game, found, name=name)
    other = found.game
    game = remembering(game, other.memories) if game.rounds and game.table else game
    if other is not game and (
        why := game.mismatch(other.name, other.fingerprint(), other.listing())
    ):
        raise InputError(f"{found.name} {why}.")
    agent = found if found.game is game else replace(found, game=game)
    # Against a fixed opponent it learned only one seat, which a result in the other should show.
    seat = (
        f" (trained as {agent.settings.seat})" if isinstance(agent, Run) and agent.opponent else ""
    )
    return Entrant(agent.name + seat, "Your own.", lambda: agent, ready=True)


def _trained(game: MarkovGame, learner: Learner) -> Entrant:
    if shipped.has(game) and learner in LEARNERS.values():
        ready = cache(partial(shipped.run, game, learner))
        return Entrant(learner.title, learner.description, ready, True)
    require_suited(learner, game)
    train = cache(lambda: begin(Lesson.of(game, learner, {})).finish())
    return Entrant(learner.title, learner.description, train)


def _solved(game: MarkovGame) -> Solved:
    if (solved := game_solution(game)) is None:
        raise InputError(
            f"Value iteration does not settle on {game.name}, so it has no exact agent."
        )
    return solved
