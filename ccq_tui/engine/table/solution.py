"""Everything that can be said about one table, each part worked out when first asked for.

A part that is past its own limit is None, and `notes` then says why.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.incentives import SELECTIONS
from ccq_tui.engine.core.numbers import fitted_text
from ccq_tui.engine.core.tabular import MaybeNone, Record, Tabular, exact_json
from ccq_tui.engine.table.checker import Incentive, incentives, is_correlated, read_joint
from ccq_tui.engine.table.correlated import CorrelatedSet, Selection
from ccq_tui.engine.table.dominance import SolvedByDominance, Survivors
from ccq_tui.engine.table.finder import Finder
from ccq_tui.engine.table.formulas.sweep import Chooser, Point, Sweepable, as_numbers
from ccq_tui.engine.table.game import Matrix, MatrixGame, Mix, Pair
from ccq_tui.engine.table.nash import Nash
from ccq_tui.engine.table.polygon import payoff_outline, payoff_polygon
from ccq_tui.engine.table.security import Security, security_levels
from ccq_tui.engine.table.stability import Stability, stability
lazy from ccq_tui.engine.table.folk import Grim, grim_trigger, sustainable
lazy from ccq_tui.engine.table.formulas.regimes import mixed_formula

Table = Iterable[Iterable[object]]
JSON_PARTS = "nash", "correlated", "other", "polygon"
_SIDES = "row", "column"
_OTHER = "dominance", "pareto", "value", "stable", "stability", "sustainable"
MAX_GAINS = 2 * 64**3  # cells times strategies, which is the size of the constraints
MAX_VERTEX_CELLS, MAX_POLYGON_CELLS, MAX_OUTLINE_CELLS, MAX_SECURITY_CELLS = 10, 256, 441, 40_000
_TRACED_CELLS = 25  # up to which the whole polygon is as quick as its outline


class Solution(Sweepable, SolvedByDominance, Tabular):
    game: MatrixGame

    def __init__(self, game: MatrixGame) -> None:
        self.game = game
        self.notes: dict[str, str] = {}

    @property
    def pure(self) -> tuple[tuple[int, int], ...]:
        """The cells that are Nash equilibria."""
        return self.game.pure_equilibria

    @cached_property
    def nash(self) -> tuple[Nash, ...]:
        """Every extreme Nash equilibrium or, unless `nash_complete`, some of them."""
        return self.search()

    @cached_property
    def nash_complete(self) -> bool:
        return self._finder.complete

    def search(self, effort: float = 1) -> tuple[Nash, ...]:
        """Go on looking, if none has been found or the list was cut short.

        An effort of 1 takes some seconds.
        """
        if not vars(self).get("nash") or (effort > 1 and self._finder.gave_up_before(effort)):
            self.nash, self.nash_complete = self._finder.find(effort), self._finder.complete
            vars(self).pop("stability", None)
            self.notes.pop("stable", None)
            self.notes.pop("nash", None)
            if not self.nash_complete:
                self.notes["nash"] = self._finder.note
        return self.nash

    @cached_property
    def mixed_formula(self) -> dict[str, list[str]] | None:
        """In a 2x2 table of formulas, the completely mixed equilibrium in its parameters."""
        return mixed_formula(self.game) if self.game.sheet and self.game.shape == (2, 2) else None

    def one_equilibrium(self) -> Nash | None:
        """Find one Nash equilibrium, far sooner than `nash` lists them all."""
        return next(iter(Finder(self.game, self.pure, None).find(1, most=1)), None)

    @property
    def has_needless_referee(self) -> bool:
        """Whether it is a large constant-sum table, all of whose selections just pay the value."""
        return self.game.constant_sum and self.game.size > _TRACED_CELLS and bool(self.nash)

    def selection(self, name: str) -> Selection | None:
        if not self._fits_a_referee():
            return None
        if self.has_needless_referee and self.nash_complete and len(self.nash) == 1:
            # Each piece of advice leaves the other playing optimally, which is then one mix.
            return Selection(self.nash[0].joint, self.nash[0].payoffs, True, True)
        return self._correlated_set.selection(name)

    @cached_property
    def correlated(self) -> dict[str, Selection] | MaybeNone:
        """The utilitarian, egalitarian, republican and libertarian selections."""
        found = {name: self.selection(name) for name in SELECTIONS}
        return found if all(found.values()) else None

    @cached_property
    def coarse(self) -> Selection | None:
        """The coarse correlated equilibrium with the best total. It may not be a true CE."""
        game, (rows, columns) = self.game, self.game.shape
        if game.size * (rows + columns) > MAX_GAINS:
            self.notes["coarse"] = "Coarse equilibria are found in tables of up to about 64x64."
            return None
        everything = tuple(range(rows)), tuple(range(columns))
        best = CorrelatedSet(game, everything, self._advised, coarse=True).selection("utilitarian")
        return replace(best, is_equilibrium=is_correlated(game, best.joint))

    @cached_property
    def vertices(self) -> tuple[Matrix, ...] | None:
        """The vertices of the set of correlated equilibria, or None for a large game."""
        few = self._cells_left <= MAX_VERTEX_CELLS
        return self._correlated_set.vertices() if self._fits_a_referee() and few else None

    @cached_property
    def polygon(self) -> tuple[Pair, ...] | None:
        """The corners of the set of correlated equilibrium payoffs."""
        found = self._within("polygon", "The CE payoffs' corners are listed", MAX_POLYGON_CELLS)
        return payoff_polygon(found) if found else None

    @cached_property
    def outline(self) -> tuple[Pair, ...] | None:
        """The corners of the CE payoffs that would be visible in a picture."""
        if self.outline_complete:
            return self.polygon
        found = self._within("outline", "The CE payoffs are outlined", MAX_OUTLINE_CELLS)
        return payoff_outline(found) if found else None

    @property
    def outline_complete(self) -> bool:
        return self._cells_left <= _TRACED_CELLS

    @property
    def _cells_left(self) -> int:
        return len(self.survivors[0]) * len(self.survivors[1])

    @cached_property
    def security(self) -> tuple[Security, Security] | None:
        if self.game.size <= MAX_SECURITY_CELLS:
            return security_levels(self.game)
        if self.game.constant_sum:
            row, column = map(Security, self.nash[0].payoffs, self.nash[0].mixes)
            return row, column
        self.notes["security"] = f"Security levels are found in up to {MAX_SECURITY_CELLS:,} cells."
        return None

    @cached_property
    def pareto(self) -> tuple[tuple[int, int], ...]:
        """The cells that no other cell improves for one player at no cost to the other."""
        return tuple(divmod(cell, self.game.shape[1]) for cell in self.game.frontier().tolist())

    @property
    def value(self) -> Fraction | None:
        """The row player's value, if the payoffs add up to the same in every cell."""
        return self.security[0].level if self.game.constant_sum and self.security else None

    @cached_property
    def stability(self) -> tuple[Stability, ...] | None:
        """In a symmetric table, each symmetric extreme equilibrium, and any invader of it."""
        if not self.game.symmetric:
            return None
        if not self.nash_complete:
            self.notes["stable"] = "Evolutionary stability needs every Nash equilibrium."
            return None
        return tuple(stability(self.game, x.row) for x in self.nash if x.row == x.column)

    @property
    def stable(self) -> tuple[Mix, ...] | None:
        """The evolutionarily stable mixes."""
        found = self.stability
        return None if found is None else tuple(x.mix for x in found if x.invader is None)

    @cached_property
    def sustainable(self) -> tuple[Pair, ...] | None:
        """The corners of the payoffs that patient players can sustain, by the folk theorem."""
        levels = self.security
        return levels and sustainable(self.game, (levels[0].level, levels[1].level))

    def grim(self, row: int, column: int) -> Grim:
        """How patient both must be for grim trigger to keep them at this cell."""
        if not self.nash:
            raise InputError(self.notes["nash"])
        return grim_trigger(self.game, self.nash, row, column)

    def deviations(self, joint: str | Table) -> list[Incentive]:
        """The profitable deviations from a distribution: none if it is an equilibrium."""
        found = incentives(self.game, read_joint(self.game, joint), broken=True)
        return sorted(found, key=lambda i: -i.gain)

    def choosers(self) -> list[Chooser]:
        """In a 2x2 table, play is always the chance of the first strategy."""
        game = self.game
        numbers = [() if game.shape == (2, 2) else as_numbers(x) for x in game.labels]
        return [Chooser(game.player(n), game.names(n), numbers[n]) for n in (0, 1)]

    def points(self, value: Fraction) -> Iterator[Point]:
        for nash in self._finder.find(1):
            yield self._point(value, nash.mixes, nash.payoffs, self._finder.complete)

    @cached_property
    def _finder(self) -> Finder:
        return Finder(self.game, self.pure, lambda: self.survivors)

    def _fits_a_referee(self) -> bool:
        rows, columns = map(len, self.survivors)
        if rows * columns * (rows + columns) > MAX_GAINS:
            self.notes["correlated"] = (
                f"Correlated equilibria are found up to about 64x64, and {rows}x{columns} is left "
                "after dominance."
            )
            return False
        return True

    @cached_property
    def _correlated_set(self) -> CorrelatedSet:
        return CorrelatedSet(self.game, self.survivors, self._advised)

    @cached_property
    def _advised(self) -> Survivors | None:
        """In a large constant-sum table, a referee advises only best replies to optimal play."""
        if not self.has_needless_referee:
            return None
        nash = self.nash[0]
        earned = self.game.against(0, nash.column), self.game.against(1, nash.row)
        rows, columns = (
            tuple(n for n, x in enumerate(own) if x == best)
            for own, best in zip(earned, nash.payoffs)
        )
        return rows, columns

    def _within(self, part: str, lead: str, cells: int) -> CorrelatedSet | None:
        if self._cells_left <= cells:
            return self._correlated_set if self._fits_a_referee() else None
        self.notes[part] = f"{lead} where up to {cells} cells are left after dominance."
        return None

    def records(self) -> Iterator[Record]:
        """Each Nash equilibrium and correlated selection: its payoffs, and each cell's chance."""
        names = [f"{row}, {column}" for row in self.game.names(0) for column in self.game.names(1)]
        answers: list[tuple[str, Nash | Selection]] = [("Nash", nash) for nash in self.nash]
        for kind, answer in [*answers, *(self.correlated or {}).items()]:
            yield {
                "kind": kind,
                "is_equilibrium": isinstance(answer, Nash) or answer.is_equilibrium,
                **dict(zip(("row_payoff", "column_payoff"), answer.payoffs)),
                **dict(zip(names, (chance for line in answer.joint for chance in line))),
            }

    def to_json(
        self, parts: Collection[str] = JSON_PARTS, check: str | Table | None = None
    ) -> dict[str, Any]:
        """What `solve --json` prints: the table, these parts, and whether `check` is a CE."""
        for part in set(parts) - set(JSON_PARTS):
            raise InputError(f"The parts are {', '.join(JSON_PARTS)}, and not {part!r}.")
        game, sheet = self.game, self.game.sheet
        found: dict[str, Any] = {
            "title": game.title,
            "players": game.players,
            "rows": game.labels[0],
            "columns": game.labels[1],
            "payoffs": dict(zip(_SIDES, game.payoffs)),
            "skipped": game.skipped,
            "parameters": {name: sheet.values[name] for name in sheet.names} if sheet else {},
        }
        if check is not None:
            gains, paid = self.deviations(check), game.expected(read_joint(game, check))
            found["check"] = {"is_equilibrium": not gains, "payoffs": paid, "deviations": gains}
        if "nash" in parts:
            found |= {"pure": self.pure, "nash": self.nash, "nash_complete": self.nash_complete}
            found["mixed_formula"] = self.mixed_formula
        if "correlated" in parts:
            found["correlated"] = self.correlated and {**self.correlated, "vertices": self.vertices}
            found["coarse"] = self.coarse
        if "other" in parts:
            found["security"] = self.security and dict(zip(_SIDES, self.security))
            found |= {name: getattr(self, name) for name in _OTHER}
        if "polygon" in parts:
            corners = {"polygon": self.polygon}
            found["correlated"] = self.correlated and found.get("correlated", {}) | corners
        return exact_json(**found, notes=self.notes)

    def __getstate__(self) -> dict[str, object]:
        """The answers so far, without the solver's own state, which cannot be pickled."""
        return {name: part for name, part in vars(self).items() if not name.startswith("_")}

    def __repr__(self) -> str:
        def show(numbers: Mix, names: tuple[str, ...] = ()) -> str:
            if len(numbers) <= 16:
                return "(" + ", ".join(fitted_text(x, 15) for x in numbers) + ")"
            played = [f"{name}: {fitted_text(x, 15)}" for name, x in zip(names, numbers) if x]
            return "{" + ", ".join(played[:16]) + (", …}" if len(played) > 16 else "}")

        rows, columns = self.game.names(0), self.game.names(1)
        lines = ["{} {}x{}".format(self.game.title or "Game", *self.game.shape)]
        lines += [f"  Skipped {note}" for note in self.game.skipped]
        lines += [
            f"  Nash {show(e.row, rows)} {show(e.column, columns)} pays {show(e.payoffs)}"
            for e in self.nash
        ]
        if self.has_needless_referee:
            lines.append("  Every correlated equilibrium pays the same.")
        lines += [
            f"  {name} pays {show(s.payoffs)}{'' if s.is_equilibrium else ', not an equilibrium'}"
            for name, s in ({} if self.has_needless_referee else self.correlated or {}).items()
        ]
        return "\n".join([*lines, *(f"  {note}" for note in self.notes.values())])
