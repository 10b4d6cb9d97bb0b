"""Who can play a Markov game."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path

import numpy as np

from ccq_tui.engine.agents import repeat
from ccq_tui.engine.agents.agent import Agent, from_mixes
from ccq_tui.engine.agents.exploitability import exploitability, largest_error, stakes
from ccq_tui.engine.agents.sampling import Totals, play_out
from ccq_tui.engine.agents.strategies import STRATEGIES, Strategy, own_strategy
from ccq_tui.engine.agents.value_iteration import best_response, earnings, policy_values
from ccq_tui.engine.core.cancel import checkpoint, progress
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.files import is_file
from ccq_tui.engine.core.text import visible
from ccq_tui.engine.learning.markov import shipped
from ccq_tui.engine.learning.markov.learners import LEARNERS, Learner, get_learner, require_suited
from ccq_tui.engine.learning.markov.run import Run, tolerance
from ccq_tui.engine.learning.markov.settings import Settings
from ccq_tui.engine.markov.game import PLAYERS, MarkovGame, once_per_game
from ccq_tui.engine.markov.identity import fingerprint, listing, mismatch
from ccq_tui.engine.play.roster import (
    EQUILIBRIUM,
    RANDOM,
    Entrant,
    Evaluation,
    Policies,
    Roster,
    fixed,
    opponent,
)
lazy from ccq_tui.engine.agents.odds import odds
lazy from ccq_tui.engine.agents.scripted import scripted
lazy from ccq_tui.engine.learning.markov.learning_curves import begin
lazy from ccq_tui.engine.learning.markov.lesson import Lesson, starting_in
lazy from ccq_tui.engine.learning.markov.saved import load_run


class MarkovRoster(Roster[Agent]):
    """A learner's name means its default run with seed 0. Games are cut off at `max_moves`.

    A match may have another `start`. The agents are still those of the game as it stands.
    """

    game: MarkovGame
    players = tuple(PLAYERS)
    responds_at_once = False
    SUSPECTS = EQUILIBRIUM, "friend-q", "q", "scripted", RANDOM

    def __init__(
        self, game: MarkovGame, max_moves: int | None = None, start: object = None
    ) -> None:
        self.game, self.title, self.max_moves = game, game.title, max_moves
        self.constant_sum, self.start = game.zero_sum, start
        if start is not None:
            self.title += f", from {visible(str(start))}"
        self.stakes, self.tolerance = stakes(game), tolerance(game)

    def usual_entrants(self) -> list[str]:
        names, theory = super().usual_entrants(), "exact" if self.game.table else EQUILIBRIUM
        if shipped.game_solution(self.game) is None:
            names.remove(theory)
        return ["exact" if name == theory else name for name in names]

    def _agents(self) -> list[Entrant[Agent]]:
        return _built_in(self.game)

    def own(self, source: object, name: str) -> Entrant[Agent] | None:
        """From a saved run, an agent, a policy or a learner."""
        game = self.game
        if isinstance(source, str) and source.lower() in LEARNERS:
            require_suited(get_learner(source), game)
        if isinstance(source, str) and game.table and (strategy := own_strategy(source)):
            return _playing(game, source, strategy)
        if isinstance(source, str | PathLike):
            if not is_file(path := Path(source)):
                return None
            return replace(_entered(game, load_run(path, game)), origin=visible(path.stem))
        if isinstance(source, Learner) or isinstance(getattr(source, "func", source), type):
            return _trained(game, get_learner(source))
        if callable(source) or isinstance(source, np.ndarray | tuple | list):
            source = Agent.from_policy(game, source, name=name)
        if not isinstance(source, Agent):
            kinds = "a name, a saved run, an Agent, a policy or a learner's class"
            raise InputError(f"An agent is {kinds}, not of type {type(source).__name__}.")
        return _entered(game, source)

    def random(self) -> Agent:
        return from_mixes(self.game, "Random", self.game.uniform(0), self.game.uniform(1))

    def best_response(self, policies: Policies[Agent], seat: int) -> Agent:
        return best_response(opponent(policies, seat))

    def _together(self, agents: Sequence[Agent]) -> tuple[Agent, Agent]:
        """Both in a game whose state holds all that either remembers."""
        game = repeat.common_game(self.game, *agents)
        a, b = (repeat.lifted(agent, game) for agent in agents)
        if self.start is None:
            return a, b
        game = starting_in(game, self.start)
        return replace(a, game=game), replace(b, game=game)

    def expected(self, seatings: Sequence[Sequence[Agent]]) -> list[Totals]:
        found = []
        for agents in seatings:
            checkpoint()
            found.append(odds(*self._together(agents), self.max_moves))
            progress(1 / len(seatings))
        return [Totals(x.scores, odds=x) for x in found]

    def sample(self, agents: Sequence[Agent], games: int, seed: int, keep: bool) -> Totals:
        return play_out(*self._together(agents), games, seed, self.max_moves, keep)

    def exploitability(self, policy: Agent) -> float:
        return exploitability(policy)

    def self_play(self, policy: Agent) -> tuple[float, ...]:
        if isinstance(policy, Run):
            return policy.earned
        return earnings(policy.game, policy.joint, policy.discount)

    def evaluate(self, policy: Agent) -> Evaluation:
        """At the agent's own discount. It plays both seats, unless it trained against another."""
        game, values, discount = policy.game, policy.values, policy.discount
        estimates = None if values is None else game.start_pair(values)
        found = Evaluation(self.self_play(policy), None, None, exploitability(policy), estimates)
        if (exact := shipped.game_solution(game, discount)) is None:
            return found
        if values is None:
            values = policy_values(game, policy.joint, discount)
        distance = largest_error(values, exact)
        return replace(found, exact_values=game.start_pair(exact.values), distance=distance)

    def mark(self, entrant: Entrant[Agent], namesakes: Sequence[Entrant[Agent]]) -> str:
        """The settings in which a run differs."""
        policy, *alike = (x.make and x.make() for x in (entrant, *namesakes))
        if not isinstance(policy, Run):
            return ""
        usual = replace(Settings.of(**self.game.defaults), learner=policy.settings.learner)
        others = [vars(x.settings if isinstance(x, Run) else usual) for x in alike]
        own = {name: x for name, x in vars(policy.settings).items() if x is not None}
        return ", ".join(f"{k} {x}" for k, x in own.items() if any(o[k] != x for o in others))


@once_per_game
def _built_in(game: MarkovGame) -> list[Entrant[Agent]]:
    """They are kept with the game, so that no learner is trained twice."""
    found = [_trained(game, x) for x in LEARNERS.values() if x.suits(game)]
    names = ("exact", "Exact") if game.table else (EQUILIBRIUM, "Equilibrium")
    about = "Plays by theory: the game's solution."
    solve = partial(shipped.require_solution, game)
    found.append(fixed(*names, about, solve, ready=shipped.has(game)))
    if game.board:
        about = "Runs for goal, or stands in the way."
        found.append(fixed("scripted", "Scripted", about, lambda: scripted(game)))
    if game.table:
        found += (_playing(game, name, strategy) for name, strategy in STRATEGIES.items())
        about = "Plays a Nash equilibrium of one round, whatever has happened."
        make = partial(repeat.equilibrium_agent, game)
        found.append(fixed(EQUILIBRIUM, "Equilibrium", about, make))
    return found


def _playing(game: MarkovGame, key: str, strategy: Strategy) -> Entrant[Agent]:
    make = partial(repeat.strategy_agent, game, strategy)
    return fixed(key, strategy.title, strategy.description, make, source=strategy.source)


def _trained(game: MarkovGame, learner: Learner) -> Entrant[Agent]:
    about = learner.name, learner.title, learner.description
    if shipped.has(game) and learner in LEARNERS.values():
        return fixed(*about, partial(shipped.run, game, learner))
    require_suited(learner, game)
    return fixed(*about, lambda: begin(Lesson.of(game, learner, {})).finish(), ready=False)


def _entered(game: MarkovGame, found: Agent) -> Entrant[Agent]:
    other = found.game
    game = repeat.remembering(game, other.memories) if game.rounds and game.table else game
    if other is not game and (
        why := mismatch(game, other.name, fingerprint(other), listing(other))
    ):
        raise InputError(f"{found.name} {why}.")
    agent = found if found.game is game else replace(found, game=game)
    title = agent.name
    if isinstance(agent, Run) and agent.opponent:  # It learned only one seat.
        title += f" (trained as {agent.settings.seat})"
    return Entrant(agent.name, title, "Your own.", lambda: agent)
