"""What can be said about a table of three or more players, each part worked out when asked for."""

from collections.abc import Collection, Iterator
from fractions import Fraction
from functools import cached_property
from itertools import chain
from math import prod
from typing import Any

from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import fitted_text
from ccq_tui.engine.core.tabular import Captioned, MaybeNone, Record, exact_json
from ccq_tui.engine.core.text import plural, size_text
from ccq_tui.engine.many.correlated import ManySelection, selections
from ccq_tui.engine.many.game import ManyTable
from ccq_tui.engine.many.nash import Continuum, ManyNash, NashSearch, logit_equilibrium
from ccq_tui.engine.many.pairs import mixes_of_two
from ccq_tui.engine.table.dominance import SolvedByDominance
from ccq_tui.engine.table.formulas.sweep import Chooser, Point, Sweepable, as_numbers
from ccq_tui.engine.table.solution import MAX_GAINS

PARTS = "nash", "correlated", "other"


class ManySolution(Sweepable, SolvedByDominance, Captioned):
    """A part that is past its own limit is None or incomplete, and `notes` then says why."""

    game: ManyTable

    def __init__(self, game: ManyTable) -> None:
        self.game, self.notes = game, {}

    @property
    def pure(self) -> tuple[tuple[int, ...], ...]:
        """The cells that are Nash equilibria."""
        return self.game.pure_equilibria

    @property
    def nash(self) -> tuple[ManyNash, ...]:
        """Every Nash equilibrium or, unless `nash_complete`, some. The pure ones come first."""
        return tuple(self._searched.found.values())

    @property
    def nash_complete(self) -> bool:
        """Whether the equilibria are finitely many, and `nash` has them all."""
        return self.all_described and not self.continua

    @property
    def continua(self) -> tuple[Continuum, ...]:
        """The infinite sets of equilibria that were proved, largest supports first."""
        return tuple(reversed(self._searched.continua))

    @property
    def all_described(self) -> bool:
        """Whether every equilibrium is in `nash` or in one of the `continua`."""
        return not self._searched.doubt

    @property
    def verdict(self) -> str:
        """Which it is: all of them, infinitely many, or these and possibly more."""
        count = max(len(self.nash), len(self.pure))
        counted = plural(count, "Nash equilibrium", "Nash equilibria")
        if self.continua:
            return "Infinitely many Nash equilibria"
        if self.nash_complete:
            return f"Exactly {counted}"
        return f"{counted}, and possibly more" if count else "No Nash equilibrium was found"

    def search(self, effort: float = 1) -> tuple[ManyNash, ...]:
        """Look for every equilibrium. An effort of 1 takes up to a few seconds."""
        self._searched = NashSearch(self.game, self.survivors, effort)
        self.notes.pop("nash", None)
        if self._searched.doubt:
            self.notes["nash"] = self._searched.doubt
        return self.nash

    def one_equilibrium(self) -> ManyNash | None:
        """Find one Nash equilibrium, far sooner than `nash` lists them all."""
        if self.pure:
            return ManyNash.at(self.game, self.pure[0])
        mixes = mixes_of_two(self.game)
        return ManyNash.of(self.game, mixes) if mixes else logit_equilibrium(self.game)

    @cached_property
    def correlated(self) -> dict[str, ManySelection] | MaybeNone:
        """The utilitarian and egalitarian correlated equilibria."""
        sizes = list(map(len, self.survivors))
        if prod(sizes) * sum(sizes) <= MAX_GAINS:
            return selections(self.game, self.survivors)
        self.notes["correlated"] = (
            "Correlated equilibria are found up to about 20x20x20, and "
            f"{size_text(sizes)} is left after dominance."
        )
        return None

    @cached_property
    def _searched(self) -> NashSearch:
        self.search()
        return self._searched

    def choosers(self) -> list[Chooser]:
        game = self.game
        numbers = [as_numbers(labels) for labels in game.labels]
        return [Chooser(game.player(n), game.names(n), own) for n, own in enumerate(numbers)]

    def points(self, value: Fraction) -> Iterator[Point]:
        for nash in self.search(effort=0.05):  # A sweep solves dozens of tables.
            yield self._point(value, nash.mixes, nash.payoffs, self.nash_complete)

    def records(self) -> Iterator[Record]:
        """Each Nash equilibrium: its payoffs, and each strategy's chance."""
        players = self.choosers()
        columns = [f"{who.name} payoff" for who in players]
        columns += [f"{who.name}: {label}" for who in players for label in who.labels]
        for nash in self.nash:
            numbers = dict(zip(columns, chain(nash.payoffs, *nash.mixes)))
            yield numbers | {"exact": nash.exact, "complete": self.nash_complete}

    def to_json(self, parts: Collection[str] = PARTS) -> dict[str, Any]:
        """What `solve --json` prints: the table, and these parts."""
        for part in set(parts) - set(PARTS):
            raise InputError(f"The parts are {', '.join(PARTS)}, and not {part!r}.")
        game, sheet = self.game, self.game.sheet
        names = {
            "nash": ("pure", "nash", "nash_complete", "continua", "all_described", "verdict"),
            "correlated": ("correlated",),
            "other": ("dominance",),
        }
        return exact_json(
            title=game.title,
            players=game.players,
            strategies=game.labels,
            payoffs=game.payoffs.tolist(),
            skipped=game.skipped,
            parameters={name: sheet.values[name] for name in sheet.names} if sheet else {},
            **{name: getattr(self, name) for part in parts for name in names[part]},
            notes=self.notes,
        )

    def __repr__(self) -> str:
        lines = [f"{self.game!r}: {self.verdict}"]
        for nash in self.nash[:20]:
            parts = (*nash.mixes, nash.payoffs)
            *mixes, paid = (", ".join(fitted_text(x, 15) for x in part) for part in parts)
            lines.append(f"Nash ({') ('.join(mixes)}) pays ({paid})")
        lines += ["… nash has the rest"] if len(self.nash) > 20 else []
        skipped = (f"Skipped {note}" for note in self.game.skipped)
        return "\n  ".join([*lines, *skipped, *self.notes.values()])
