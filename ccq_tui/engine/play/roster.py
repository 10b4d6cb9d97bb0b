"""The one way from an AGENT, however it is given, to something that can play a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from random import Random
from typing import Any

from ccq_tui.engine.agents.sampling import Totals
from ccq_tui.engine.core import user_code
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.files import is_file
from ccq_tui.engine.core.spelling import known_as, suggestion
from ccq_tui.engine.core.tabular import Record, Records, Tabular
from ccq_tui.engine.core.text import plural, quoted, visible

type Adapt[Policy] = Callable[[Sequence[Any], int], Policy]  # from the turns so far and a seat
type Seats[Policy] = Sequence[Entrant[Policy] | None]  # None is a person.
type Policies[Policy] = Sequence[Policy | None]  # by seat, likewise

EQUILIBRIUM, BEST_RESPONSE, RANDOM, MYSTERY = "equilibrium", "best-response", "random", "mystery"
OTHER_NAMES = {"exact": "Exact", "perfect": "Subgame perfect"}  # for the equilibrium


@dataclass(frozen=True, eq=False)
class Entrant[Policy]:
    """An agent that may yet have to be trained or solved for.

    Most `make` one fixed policy. One that learns as it plays has `learn`, which takes a seed and
    gives its policy for each round. A best response and a mystery have neither. One that is
    `ready` needs no compiled kernel. `origin` is the file that it came from, and `source` its
    literature.
    """

    key: str
    title: str
    description: str
    make: Callable[[], Policy] | None = None
    learn: Callable[[int], Adapt[Policy]] | None = None
    ready: bool = True
    origin: str = ""
    source: str = ""

    @property
    def responds(self) -> bool:
        return self.key == BEST_RESPONSE

    @property
    def varies(self) -> bool:
        """Whether its matches have to be played out."""
        return not (self.make or self.responds)

    def policy(self) -> Policy:
        if self.make is None:
            why = "depends on whom it faces" if self.responds else "changes from series to series"
            raise InputError(f"{self.title} has no one policy, as it {why}. Play it in a match.")
        return self.make()


def opponent[Policy](policies: Policies[Policy], seat: int) -> Policy:
    """The agent in the other of two seats."""
    other = policies[1 - seat]
    assert other is not None
    return other


def fixed[Policy](
    key: str, title: str, description: str, make: Callable[[], Policy], **more: Any
) -> Entrant[Policy]:
    """An entrant whose policy is made once, on first use."""
    return Entrant(key, title, description, cache(make), **more)


@dataclass(frozen=True)
class Evaluation(Tabular):
    """`values` are what each seat earns from the start, with the agent in all of them.

    `exact_values` are those of the game's solution, or of one equilibrium, if any is found. In a
    Markov game, `estimates` are what a learner itself expects. If the game is zero-sum too,
    `distance` is the largest error of an estimate in any state that play can reach.
    """

    values: tuple[float, ...]
    exact_values: tuple[float, ...] | None
    distance: float | None
    exploitability: float
    estimates: tuple[float, ...] | None = None
    players: tuple[str, ...] = ("A", "B")

    def records(self) -> Iterator[Record]:
        for seat, name in enumerate(self.players):
            yield {
                "seat": name,
                "value": self.values[seat],
                "estimate": self.estimates and self.estimates[seat],
                "exact_value": self.exact_values and self.exact_values[seat],
                "distance": self.distance,
                "exploitability": self.exploitability,
            }


class Roster[Policy](ABC):
    """Who can play one game, and exactly what they earn there.

    `stakes` is the size of the game's payoffs, and `tolerance` the most exploitability that counts
    as none.
    """

    SUSPECTS: Sequence[str] = ()  # agents that a few rounds can tell apart
    game: Any
    title: str
    players: tuple[str, ...]
    constant_sum: bool
    stakes: float
    tolerance: float
    rounds: float = 1  # in a match, on average
    alike = False  # whether every seat is like every other, as in a crowd
    by_mean = False  # whether a tournament goes by the mean score, and not by Nash averaging
    responds_at_once = True  # whether a best response needs no compiled kernel
    note = ""  # anything that a result should say about how the game was played
    caveat = ""  # the note, if it matters enough to show in a result of one line

    @property
    def heading(self) -> str:
        """The game, and what a match of it consists of."""
        return self.title if self.rounds == 1 else f"{self.title}: {plural(self.rounds, 'round')}"

    @cached_property
    def built_in(self) -> dict[str, Entrant[Policy]]:
        """By name: the game's own agents, and those that every game has."""
        about = "Exploits an agent fully. Against a person, it learns from the rounds so far."
        everywhere: list[Entrant[Policy]] = [
            fixed(RANDOM, "Random", "Every move is as likely.", self.random),
            Entrant(BEST_RESPONSE, "Best response", about, ready=self.responds_at_once),
            Entrant(MYSTERY, "Mystery", "Watch how it plays. Who it was is told at the end."),
        ]
        return {x.key: x for x in (*self._agents(), *everywhere)}

    def entrant(self, source: object) -> Entrant[Policy]:
        """From a built-in name, `my.py:name`, or whatever else the kind of game takes."""
        if isinstance(source, Entrant):
            return source
        name = source.strip().lower() if isinstance(source, str) else ""
        if name and name not in self.built_in and not is_file(str(source)):
            name = known_as(name, self.built_in) or name
        if name in self.built_in:
            return self.built_in[name]
        if name in OTHER_NAMES:
            return replace(self.built_in[EQUILIBRIUM], key=name, title=OTHER_NAMES[name])
        if isinstance(source, str) and user_code.is_reference(source):
            found = self.own(user_code.made(source), source.rpartition(":")[2])
        else:
            found = self.own(source, getattr(source, "__name__", "Policy").strip("<>"))
        if found is None:
            given = quoted(source) if isinstance(source, str) else f"This {type(source).__name__}"
            raise InputError(
                f"{given} is neither a saved run nor an agent of this game."
                f"{suggestion(name, self.built_in)} Choose from {', '.join(self.built_in)}."
            )
        return replace(found, key=source) if isinstance(source, str) else found

    def entrants(self, sources: Iterable[object]) -> list[Entrant[Policy]]:
        """A mapping gives each its title."""
        if isinstance(sources, str) or not isinstance(sources, Iterable):
            raise InputError("Give the agents as a list.")
        if isinstance(sources, Mapping):
            return [replace(self.entrant(x), title=visible(str(k))) for k, x in sources.items()]
        return [self.entrant(source) for source in sources]

    def policies(self, entrants: Sequence[Entrant[Policy]]) -> list[Policy]:
        """One for each seat, where a best response answers all the others."""
        known = [None if x.responds else x.policy() for x in entrants]
        if known.count(None) > 1:
            raise InputError("A best response needs a fixed agent in the other seat to respond to.")
        return [self.best_response(known, n) if x is None else x for n, x in enumerate(known)]

    @property
    def suspects(self) -> Sequence[str]:
        """Who a mystery may be."""
        return [x for x in self.SUSPECTS if x in self.built_in and self.built_in[x].ready]

    def unmasked(self, entrant: Entrant[Policy], rng: Random) -> Entrant[Policy]:
        return self.entrant(rng.choice(self.suspects)) if entrant.key == MYSTERY else entrant

    def usual_entrants(self) -> list[str]:
        """Those who take part in a tournament, unless others are named."""
        return [name for name, x in self.built_in.items() if x.make]

    @abstractmethod
    def _agents(self) -> Iterable[Entrant[Policy]]:
        """The equilibrium, and the agents that only this kind of game has."""

    @abstractmethod
    def own(self, source: object, name: str) -> Entrant[Policy] | None:
        """A user's agent, or None if the source is nothing of the sort."""

    @abstractmethod
    def random(self) -> Policy: ...

    @abstractmethod
    def best_response(self, policies: Policies[Policy], seat: int) -> Policy:
        """The policy that earns most in a seat, against those in the others."""

    @abstractmethod
    def expected(self, seatings: Sequence[Sequence[Policy]]) -> Sequence[Totals]:
        """For each way of filling the seats, what each earns on average."""

    @abstractmethod
    def self_play(self, policy: Policy) -> tuple[float, ...]:
        """What each seat earns with the policy in all of them."""

    @abstractmethod
    def exploitability(self, policy: Policy) -> float:
        """What best responses gain against it, summed over the seats."""

    def exact_values(self) -> tuple[float, ...] | None:
        try:
            return self.self_play(self.built_in[EQUILIBRIUM].policy())
        except InputError:
            return None

    def evaluate(self, policy: Policy) -> Evaluation:
        exact, gain = self.exact_values(), self.exploitability(policy)
        return Evaluation(self.self_play(policy), exact, None, gain, players=self.players)

    def sample(self, agents: Sequence[Policy], games: int, seed: int, keep: bool) -> Totals | None:
        """Many games played out at once, by a kind that has a quick way of doing so."""
        return None

    def moves(self, policies: Sequence[Policy], seed: int) -> Records | None:
        """The rounds of one match, by a kind that has a quick way of drawing them."""
        return None

    def mark(self, entrant: Entrant[Policy], namesakes: Sequence[Entrant[Policy]]) -> str:
        """What tells an agent from others of the same name."""
        return ""

    def length(self, seed: int) -> int:
        """The rounds in one match that is played out."""
        return int(self.rounds)
