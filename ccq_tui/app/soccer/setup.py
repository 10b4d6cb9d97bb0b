"""Who plays which game on the pitch."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from ccq_tui.app.shared.compiler import wait_for_kernels
from ccq_tui.app.shared.fields import Field, Values, whole
from ccq_tui.app.shared.form import Form
from ccq_tui.app.shared.lists import Option
from ccq_tui.app.shared.roster import agent_options
from ccq_tui.engine.errors import InputError, require_between
from ccq_tui.engine.markov.agent import Agent
from ccq_tui.engine.markov.games import get_game
from ccq_tui.engine.markov.match import Match
from ccq_tui.engine.markov.roster import (
    AGENTS,
    AgentLike,
    game_solution,
    get_agent,
    get_pair,
    is_best_response,
    is_ready_made,
)
from ccq_tui.engine.markov.settings import MAX_SEED
from ccq_tui.engine.markov.value_iteration import Solved
from ccq_tui.storage.history import PERSON


@dataclass(frozen=True)
class Setup:
    game: str = "soccer"
    a: AgentLike = "uce-q"
    b: AgentLike = "q"
    seed: int = 0

    def on(self, game: str) -> "Setup":
        """Saved runs belong to their own game, so on another they give way."""
        a, b = (agent if agent in (*AGENTS, PERSON) else "uce-q" for agent in (self.a, self.b))
        return replace(self, game=game, a=a, b=b)

    def joined(self) -> "Setup":
        """With a person as A, or with the person replaced."""
        if PERSON in (self.a, self.b):
            return replace(self, a="uce-q") if self.a == PERSON else replace(self, b="uce-q")
        return replace(self, a=PERSON, b="exact" if is_best_response(self.b) else self.b)

    def start(self) -> tuple[Match, Solved]:
        """For a job's thread: agents may have to be trained."""
        game = get_game(self.game)
        if not all(is_ready_made(game, agent) for agent in (self.a, self.b, "exact")):
            wait_for_kernels()
        agents: tuple[Agent | None, Agent | None]
        if self.a == PERSON:
            agents = None, get_agent(game, self.b)
        elif self.b == PERSON:
            agents = get_agent(game, self.a), None
        else:
            agents = get_pair(game, self.a, self.b)
        return Match(game, agents, self.seed), game_solution(game)

    def form(self, apply: Callable[["Setup"], None]) -> Form:
        fresh = {
            f"run {id(agent)}": agent for agent in (self.a, self.b) if isinstance(agent, Agent)
        }
        options = [
            Option(PERSON, "You", "Play with the arrow keys."),
            *(Option(key, agent.name, "From the Lab.") for key, agent in fresh.items()),
            *agent_options(self.game),
        ]

        def read(values: Values) -> Setup:
            a, b, seed = values["a"], values["b"], whole(values, "seed")
            require_between("The seed", seed, 0, MAX_SEED)
            if all(name == PERSON or is_best_response(name) for name in (a, b)):
                raise InputError("A person or a best response needs an agent to play against.")
            return Setup(self.game, fresh.get(a, a), fresh.get(b, b), seed)

        a, b = (
            f"run {id(agent)}" if isinstance(agent, Agent) else str(agent)
            for agent in (self.a, self.b)
        )
        fields = [
            Field("a", "A", a, options),
            Field("b", "B", b, options),
            Field("seed", "Seed", str(self.seed), hint="The same seed replays the same match."),
        ]
        return Form("Agents", fields, lambda values: apply(read(values)), read)
