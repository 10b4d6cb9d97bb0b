"""Who plays which game."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from ccq_tui.app.shared.compiler import wait_for_kernels
from ccq_tui.app.shared.fields import Field, Values, field_for
from ccq_tui.app.shared.form import Form
from ccq_tui.app.shared.lists import Option
from ccq_tui.app.shared.roster import Offer, offer
from ccq_tui.engine.agents.agent import Agent
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.settings import SEED
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.play.ladder import GOALS, RUNGS
from ccq_tui.engine.play.markov_match import Match, has_ball
from ccq_tui.engine.play.roster import (
    BEST_RESPONSE,
    Entrant,
    duel,
    get_entrant,
    pair_up,
)
from ccq_tui.storage.history import PERSON
from ccq_tui.storage.progress import Ladder

YOU = Offer(Option(PERSON, "You", "Play with the arrow keys."), None)


@dataclass(frozen=True)
class Setup:
    """`a` and `b` are keys of the `offers`."""

    game: MarkovGame
    offers: dict[str, Offer]
    a: str
    b: str
    seed: int
    rung: int | None = None  # of the ladder

    @classmethod
    def of(
        cls, game: MarkovGame, offers: dict[str, Offer], a: object, b: object, seed: int
    ) -> "Setup":
        """An agent that is not on offer joins them. An unknown key gives way to the usual one."""
        offers, keys = {PERSON: YOU, **offers}, []
        for seat, wanted in enumerate((a, b)):
            key = wanted if isinstance(wanted, str) and wanted in offers else _usual(offers, seat)
            if isinstance(wanted, Agent | Entrant):
                known = (key for key, x in offers.items() if x.source is wanted)
                key = next(known, f"brought {id(wanted)}")
                offers.setdefault(key, offer(key, get_entrant(game, wanted)))
            keys.append(key)
        return cls(game, offers, keys[0], keys[1], seed)

    @property
    def title(self) -> str:
        if self.rung is not None:
            return f"Rung {self.rung + 1}/{len(RUNGS)}. {RUNGS[self.rung].hint}"
        length = f"first to {GOALS}, " if has_ball(self.game) else ""
        return f"{self.game.title}, {length}seed {self.seed}"

    @property
    def descriptions(self) -> list[str]:
        return ["" if x == PERSON else self.offers[x].option.description for x in (self.a, self.b)]

    @property
    def is_ready(self) -> bool:
        """Whether it can start with no compiled kernel."""
        sources = (self.offers[key].source for key in (self.a, self.b, "exact"))
        return all(x.ready for x in sources if isinstance(x, Entrant))

    @property
    def has_person(self) -> bool:
        return PERSON in (self.a, self.b)

    def joined(self) -> "Setup":
        """With a person as A, or with the person replaced."""
        if self.a == PERSON:
            return replace(self, a=_usual(self.offers, 0))
        if self.b == PERSON:
            return replace(self, b=_usual(self.offers, 0))
        responds = self.offers[self.b].source is BEST_RESPONSE
        return replace(self, a=PERSON, b=self.a if responds else self.b)

    def start(self) -> Match:
        """For a job's thread: agents may have to be trained."""
        game = self.game
        if self.rung is not None:
            with suppress(InputError):  # Without the store, it has nothing to remember.
                return duel(game, RUNGS[self.rung].agent, self.seed, GOALS, Ladder.load().choices)
            return duel(game, RUNGS[self.rung].agent, self.seed, GOALS)
        sources = (self.offers[key].source for key in (self.a, self.b))
        a, b = (get_entrant(game, source) if source else None for source in sources)
        if not self.is_ready:
            wait_for_kernels()
        agents = pair_up(a, b) if a and b else (a.agent() if a else None, b.agent() if b else None)
        return Match(game, agents, self.seed, goals=GOALS if has_ball(game) else None)

    def form(self, apply: Callable[["Setup"], None]) -> Form:
        def read(values: Values) -> Setup:
            if all(self.offers[values[seat]].source in (None, BEST_RESPONSE) for seat in "ab"):
                raise InputError("A person or a best response needs an agent to play against.")
            return replace(self, a=values["a"], b=values["b"], seed=SEED.parse(values["seed"]))

        options = [x.option for x in self.offers.values()]
        fields = [
            Field("a", "A", self.a, options),
            Field("b", "B", self.b, options),
            field_for(SEED, {"seed": str(self.seed)}),
        ]
        return Form("Agents", fields, lambda values: apply(read(values)), read)


def _usual(offers: dict[str, Offer], seat: int) -> str:
    return "q" if seat else "uce-q" if "uce-q" in offers else "foe-q"
