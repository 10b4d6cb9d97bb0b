"""Who plays which game, and the form that asks."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self

from ccq_tui.app.requests import LadderRequest, PlayRequest
from ccq_tui.app.shared.compiler import wait_for_kernels
from ccq_tui.app.shared.fields import Field, Values
from ccq_tui.app.shared.form import Form
from ccq_tui.app.shared.lists import Option
from ccq_tui.app.shared.repeating import own_strategies
from ccq_tui.app.shared.roster import Offer, agent_offers, offer
from ccq_tui.app.shared.shell import Shell
from ccq_tui.engine.catalogue import resolver
from ccq_tui.engine.core.settings import SEED
from ccq_tui.engine.play.kinds.choosing import rules_for
from ccq_tui.engine.play.roster import BEST_RESPONSE, EQUILIBRIUM, MYSTERY, OTHER_NAMES
from ccq_tui.engine.play.series import PERSON, AnySeries, Series
from ccq_tui.views.canvas import clip

Asked = PlayRequest | LadderRequest | None
Reading = tuple[Any, dict[str, Any], int | None]  # the game, its rules' options, and the rounds
_YOU = Offer(Option(PERSON, "You", "Choose this twice to play a friend at this keyboard."), None)


@dataclass(frozen=True)
class Setup:
    """`seats` are keys of the `offers`, and `values` are the rest of the form's.

    `options` go to the rules as they are. Where a challenge or a `rung` of the ladder sets the
    terms, `fixed` makes the series from a seed. Each kind of game has a subclass.
    """

    KIND: ClassVar[str]
    USUAL_GAME: ClassVar[str]

    app: Shell
    game: Any = None  # until it has been found
    roster: Any = None
    offers: Mapping[str, Offer] = field(default_factory=dict)
    seats: tuple[str, ...] = ()
    values: Values = field(default_factory=dict)
    options: Mapping[str, object] = field(default_factory=dict)
    fixed: Callable[[int], AnySeries] | None = None
    rung: int | None = None

    @classmethod
    def of(cls, app: Shell, asked: Asked, last: Setup, seed: int) -> Self:
        """For a job's thread. The same game again keeps its seats and values."""
        request = asked if isinstance(asked, PlayRequest) else cls.usual_request(app)
        roster = rules_for(request.game, **request.options).roster
        setup = cls(app, request.game, roster, options=request.options)
        kept = last if not last.fixed and last.game == request.game else setup
        values = setup.first_values() | kept.values | {"seed": str(seed), **request.values}
        friends = [PERSON] * (2 if roster.alike else len(roster.players))
        wanted = friends if request.friends else request.seats or kept.seats
        offers, seats = {PERSON: _YOU, **setup.agents()}, list(setup.usual_seats())
        for seat, source in enumerate(wanted[: len(seats)]):
            if not isinstance(source, str):  # An agent that is not on offer joins them.
                known = (name for name, x in offers.items() if x.source is source)
                seats[seat] = key = next(known, f"brought {id(source)}")
                offers.setdefault(key, offer(key, roster.entrant(source)))
            elif source in offers or source in OTHER_NAMES:
                seats[seat] = source if source in offers else EQUILIBRIUM
        return replace(setup, offers=offers, seats=tuple(seats), values=values)

    @classmethod
    def usual_request(cls, app: Shell) -> PlayRequest:
        return PlayRequest(resolver.game(cls.USUAL_GAME))

    @property
    def parts(self) -> Sequence[str]:
        """The names of the seats in the form. The last agent fills any that are left."""
        return tuple(self.roster.players)

    def usual_seats(self) -> Sequence[str]:
        return PERSON, MYSTERY

    def first_values(self) -> Values:
        return {}

    def agents(self) -> Mapping[str, Offer]:
        return agent_offers(self.app.own, self.roster, own_strategies(self.app))

    def fields(self) -> list[Field]:
        """Those of the form, after the seats."""
        raise NotImplementedError

    def read(self) -> Reading:
        raise NotImplementedError

    def remember(self) -> None:
        """Called when the user has chosen who plays."""

    def series(self, seed: int) -> AnySeries:
        """For a job's thread, as agents may have to be trained."""
        if self.fixed:
            return self.fixed(seed)
        game, options, rounds = self.read()
        rules = rules_for(game, **options, **self.options)
        sources = [self.offers[key].source for key in self.seats]
        entrants = [None if x is None else rules.roster.entrant(x) for x in sources]
        if not all(x.ready for x in entrants if x):
            wait_for_kernels()
        count = len(rules.roster.players)
        return Series(rules, (entrants + entrants[-1:] * count)[:count], rounds, seed)

    def renewed(self, seats: Sequence[str] = (), **values: str) -> Self:
        """With a new seed, unless the values give one."""
        values = self.values | {"seed": str(self.app.new_seed()), **values}
        return replace(self, seats=tuple(seats or self.seats), values=values)

    def joined(self) -> Self:
        """With a person in the first seat or, if people play, with agents in their place."""
        first, *others = self.seats
        if PERSON not in self.seats:
            return self.renewed([PERSON, *(first if x == BEST_RESPONSE else x for x in others)])
        agent = next(x for x in self.usual_seats() if x != PERSON)
        return self.renewed([agent if x == PERSON else x for x in self.seats])

    def seated(self, *names: str) -> Callable[[Values], bool]:
        """A test of the form's values: whether one of these agents may be in a seat."""
        seats = range(len(self.seats))
        return lambda now: any(now[f"seat {n}"] in (*names, MYSTERY) for n in seats)

    def form(self, apply: Callable[[Setup], None]) -> Form:
        offers = {**self.offers, **self.agents()}  # Runs and strategies may have been saved since.
        options = [x.option for x in offers.values()]
        seats = [
            Field(f"seat {n}", clip(player, 17), key, options)
            for n, (player, key) in enumerate(zip(self.parts, self.seats))
        ]

        def check(typed: Values) -> None:
            SEED.parse(typed.get("seed", "0"))
            replace(self, seats=chosen(typed), values=self.values | typed).read()

        def chosen(typed: Values) -> tuple[str, ...]:
            return tuple(typed[seat.key] for seat in seats)

        def done(typed: Values) -> None:
            apply(replace(self, offers=offers).renewed(chosen(typed), **typed))

        first = next((x for x, key in zip(seats, self.seats) if key != PERSON), seats[0])
        return Form("Who plays", [*seats, *self.fields()], done, check, first.key)
