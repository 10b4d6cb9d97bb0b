"""Who plays which game, and the form that asks."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ccq_tui.app.shared.fields import Field, Values
from ccq_tui.app.shared.lists import Option
from ccq_tui.app.shared.roster import Offer, offer
from ccq_tui.engine.play.roster import EQUILIBRIUM, MYSTERY, Roster
from ccq_tui.engine.play.series import PERSON, AnySeries
from ccq_tui.views.canvas import clip

_YOU = Offer(Option(PERSON, "You", "Choose this twice to play a friend at this keyboard."), None)


@dataclass(frozen=True)
class Setup:
    """`seats` are keys of the `offers`, and `values` are the rest of the form's.

    `options` go to the rules as they are. Where a challenge or the ladder sets the terms, `fixed`
    makes the series from a seed.
    """

    game: Any
    players: Sequence[str] = ()
    offers: Mapping[str, Offer] = field(default_factory=dict)
    seats: tuple[str, ...] = ()
    values: Values = field(default_factory=dict)
    options: Mapping[str, object] = field(default_factory=dict)
    fixed: Callable[[int], AnySeries] | None = None

    def seating(
        self, roster: Roster[Any], wanted: Sequence[object], usual: Sequence[str]
    ) -> "Setup":
        """An agent that is not on offer joins them. An unknown key gives way to the usual one."""
        offers, keys = {PERSON: _YOU, **self.offers}, []
        for seat, key in enumerate(usual):
            source = wanted[seat] if seat < len(wanted) else None
            if isinstance(source, str):
                theory = EQUILIBRIUM if source in ("exact", "perfect") else key
                key = source if source in offers else theory
            elif source is not None:
                known = (name for name, x in offers.items() if x.source is source)
                key = next(known, f"brought {id(source)}")
                offers.setdefault(key, offer(key, roster.entrant(source)))
            keys.append(key)
        return replace(self, players=roster.players, offers=offers, seats=tuple(keys))

    def seated(self, *names: str) -> Callable[[Values], bool]:
        """A test of the form's values: whether one of these agents may be in a seat."""
        seats = range(len(self.seats))
        return lambda now: any(now[f"seat {n}"] in (*names, MYSTERY) for n in seats)

    def seat_fields(self) -> list[Field]:
        options = [x.option for x in self.offers.values()]
        return [
            Field(f"seat {n}", clip(player, 17), key, options)
            for n, (player, key) in enumerate(zip(self.players, self.seats))
        ]

    def filled_in(self, typed: Values) -> "Setup":
        seats = tuple(typed[f"seat {n}"] for n in range(len(self.seats)))
        others = {name: x for name, x in typed.items() if not name.startswith("seat ")}
        return replace(self, seats=seats, values=self.values | others)
