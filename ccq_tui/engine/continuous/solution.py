"""The answers for a game in real numbers."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from ccq_tui.engine.continuous.equilibria import Branch, Search
from ccq_tui.engine.continuous.game import ContinuousGame, NotCovered
from ccq_tui.engine.continuous.regions import Condition, Region, zero
from ccq_tui.engine.continuous.working import Working, working
from ccq_tui.engine.core.cancel import OutOfWork, allowance
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import as_fraction, to_fraction
from ccq_tui.engine.core.tabular import Record, Tabular, exact_json
from ccq_tui.engine.core.text import listed, plural
from ccq_tui.engine.table.formulas.evaluation import exact
from ccq_tui.engine.table.formulas.rule import parse_rule
from ccq_tui.engine.table.formulas.sweep import Chooser, Point, Sweepable
from ccq_tui.engine.table.game import Mix, TableText

WORK, MAX_FORMULAS = 10_000_000, 6  # The work takes a few seconds.
_MAX_UNLIKE = 5  # players in a crowd, up to which each gets a variable of its own


@dataclass(frozen=True)
class ContinuousEquilibrium:
    """A continuum is all that lies between its `corners`, and `choices` is then its middle.

    Unless it is `closed`, some of its edge is left out. The `idle` choices make no difference.
    """

    choices: Mix
    payoffs: Mix
    corners: tuple[Mix, ...] = ()
    closed: bool = True
    idle: tuple[str, ...] = ()


@dataclass(frozen=True)
class Lure:
    """A player gets `kept` a round, or `grabbed` once by this `choice` and then `punished`."""

    kept: Fraction
    grabbed: Fraction
    choice: Fraction
    punished: Fraction

    @property
    def threshold(self) -> Fraction:
        """The discount at which a tempted player is indifferent, or 1 if no discount deters it."""
        return (self.grabbed - self.kept) / (self.grabbed - min(self.punished, self.kept))


@dataclass(frozen=True)
class ContinuousGrim:
    """`threshold` is the least discount at which all keep to the choices, if any does."""

    choices: Mix
    threshold: Fraction | None
    players: tuple[Lure, ...]


@contextmanager
def _within(work: int) -> Iterator[None]:
    try:
        with allowance.set(work):
            yield
    except OutOfWork:
        raise NotCovered("it has too many corners and kinks to go through") from None


class ContinuousSolution(Sweepable, Tabular):
    """The pure equilibria. Each has a choice for each of the `names`, and each player's payoff."""

    game: ContinuousGame

    def __init__(self, game: ContinuousGame, work: int = WORK) -> None:
        self.game, self.notes = game, dict[str, str]()
        self._worked: dict[tuple[ContinuousEquilibrium, bool], Working] = {}
        with game.suggesting_a_grid(), _within(work):
            search = Search(game, game.choosers)
            self.names = [chooser.name for chooser in game.choosers]
            self.smooth = not (game.in_turn or any(len(own) > 1 for own in search.pieces))
            if game.rule.headcount:
                self.names = [f"{self.names[0]}{n + 1}" for n in range(len(game.players))]
                found = self._crowd(search)
            else:
                found = [self._equilibrium(search, region) for region in search.equilibria()]
        self.equilibria = tuple(sorted(found, key=lambda x: x.choices))
        if search.tied:
            self.notes["complete"] = (
                "After some choices a later player has several best replies. Breaking those ties "
                "against whoever deviates may give more equilibria."
            )
        self.complete = "complete" not in self.notes

    @property
    def nash(self) -> tuple[ContinuousEquilibrium, ...]:
        """The equilibria. If the moves are in turn, only the subgame perfect ones are listed."""
        return self.equilibria

    subgame_perfect = nash

    @cached_property
    def optimum(self) -> tuple[ContinuousEquilibrium, ...]:
        """The choices with the best total, fairest first. Without any, `notes` says why."""
        game, within = self.game, tuple[Condition, ...]()
        try:
            with _within(WORK // 2):
                search = Search(game, game.choosers)
                if game.rule.headcount:
                    (own, others), paid = search.variables, search.pieces[0][0].value
                    within = zero(others - (len(self.names) - 1) * own)
                    # If this is not positive, evening out the choices never lowers the total.
                    spread = paid[2, 0] - paid[1, 1] + paid[0, 2]
                    if not self.smooth or spread > 0:
                        self.notes["optimum"] = "Unlike choices may do better."
                found = [self._equilibrium(search, x) for x in search.optima(within)]
        except NotCovered as error:
            self.notes["optimum"] = f"No best total is given, as {error}."
            return ()
        return tuple(sorted(found, key=lambda x: (-min(x.payoffs), x.choices)))

    def _equilibrium(self, search: Search, region: Region) -> ContinuousEquilibrium:
        game, middle = self.game, tuple(sum(x) / len(x) for x in zip(*region.corners))
        paid, count = search.payoffs(middle), len(search.choosers)
        if not game.rule.headcount:
            paid = [sum(paid[n] for n in own) for own in game.earners]

        def everyone(values: Sequence[Any]) -> Mix:
            return tuple(map(as_fraction, values[:count])) * (len(self.names) // count)

        corners = sorted(map(everyone, region.corners)) if len(region.corners) > 1 else ()
        closed = not any(wall.strict for wall in region.walls)
        choices = everyone(middle)
        idle = tuple(self.names[n] for n in search.idle(choices))
        return ContinuousEquilibrium(choices, everyone(paid), tuple(corners), closed, idle)

    def _crowd(self, one: Search) -> list[ContinuousEquilibrium]:
        """All choose alike if no two can differ, whatever the rest do."""
        game, size, (own, others) = self.game, len(self.names), one.variables
        found = [self._equilibrium(one, x) for x in one.equilibria(zero(others - (size - 1) * own))]
        with suppress(NotCovered), _within(int(allowance.get())):
            pair = Search(game, game.choosers * 2)
            if not pair.equilibria([Condition(pair.variables[0] - pair.variables[1], True)]):
                return found
            if size <= _MAX_UNLIKE:
                each = Search(game, game.choosers * size)
                return [self._equilibrium(each, region) for region in each.equilibria()]
        note = "There may be more, in which players differ."
        slope = one.pieces[0][0].value.derivative(0)
        if self.smooth and slope.derivative(0) == slope.derivative(1) != 0:
            total = size * found[0].choices[0]
            if total / size in map(as_fraction, one.ends[0]):
                return found  # Only one set of choices has that total.
            note = f"Only the total matters, so infinitely many more add up to {total} too."
        self.notes["complete"] = f"In those listed, all choose alike. {note}"
        return found

    def working(self, outcome: ContinuousEquilibrium, planner: bool = False) -> Working:
        """Its first-order conditions and any formulas. For an optimum, they are the `planner`'s."""
        choices, key = outcome.choices, (outcome, planner)
        if self.game.rule.headcount and len(set(choices)) > 1:
            return Working()
        if key not in self._worked:
            self._worked[key] = working(self.game, choices, self.smooth and not planner, planner)
        found = self._worked[key]
        return Working(found.steps, found.replies) if outcome.corners and not planner else found

    def grim(self, *choices: object) -> ContinuousGrim:
        """How patient all must be for grim trigger to keep them at these choices."""
        game, wanted = self.game, tuple(map(to_fraction, choices))
        if game.in_turn or game.rule.draws or not self.equilibria:
            raise InputError("Grim trigger needs moves at once, no draws, and a pure equilibrium.")
        search, point = Search(game, game.choosers), tuple(exact(*wanted))
        if game.rule.headcount and len(set(point)) == 1:
            point = point[0], point[0] * (len(game.players) - 1)
        elif game.rule.headcount or len(point) != len(search.ends):
            raise InputError(f"Give one value each for {listed([x.name for x in game.choosers])}.")
        for chooser, value, (low, high) in zip(game.choosers, point, search.ends):
            if not low <= value <= high:
                raise InputError(f"{chooser.name} runs from {low} to {high}, so is never {value}.")
        for n in (n for n, values in game.finite.items() if wanted[n] not in values):
            raise InputError(f"{wanted[n]} is not one of the values of {self.names[n]}.")
        players = []
        for n, kept in enumerate(search.payoffs(point)):
            punished = min(x.payoffs[n] for x in self.equilibria)
            grabbed, choice = map(as_fraction, search.best(n, point))
            players.append(Lure(as_fraction(kept), grabbed, choice, punished))
        needed = [x.threshold for x in players if x.grabbed > x.kept]
        hopeless = needed and (1 in needed or any(x.punished > x.kept for x in players))
        least = None if hopeless else max(needed, default=Fraction())
        return ContinuousGrim(wanted, least, tuple(players))

    def choosers(self) -> Sequence[Chooser]:
        return [Chooser(name) for name in self.game.players[: len(self.game.earners)]]

    def points(self, value: Fraction) -> Iterator[Point]:
        """A player with several types plays their average. One who moves twice plays its first."""
        types = self.game.choosers
        for x in self.equilibria:
            play = tuple(sum(types[n].chance * x.choices[n] for n in y) for y in self.game.earners)
            said = self.said(x) + (", in a continuum" if x.corners else "")
            yield Point(value, ({},) * len(play), play, x.payoffs[: len(play)], self.complete, said)

    def records(self) -> Iterator[Record]:
        for x in self.equilibria:
            paid = {f"payoff {name}": y for name, y in zip(self.game.players, x.payoffs)}
            yield {**dict(zip(self.names, x.choices)), **paid, "is_continuum": bool(x.corners)}

    def to_json(self) -> dict[str, Any]:
        """What `solve --json` prints."""
        game = self.game

        def entries(outcomes: Sequence[ContinuousEquilibrium], planner: bool) -> list[Any]:
            found = [vars(x) | {"formula": None} for x in outcomes]
            for entry, x in zip(found[: MAX_FORMULAS if game.rule.names else 0], outcomes):
                entry["formula"] = worked if (worked := self.working(x, planner)).choices else None
            return found

        found, best = entries(self.equilibria, False), entries(self.optimum, True)
        kind = "subgame_perfect" if game.in_turn else "nash"
        return exact_json(
            title=game.title, players=game.players, names=self.names, notes=self.notes,
            parameters={name: game.values[name] for name in game.rule.names},
            **{kind: found, f"{kind}_complete": self.complete}, optimum=best,
        )  # fmt: skip

    def said(self, outcome: ContinuousEquilibrium, number: Callable[[Fraction], str] = str) -> str:
        """Such as "x = 40, y = 40"."""
        if self.game.rule.headcount and len(set(outcome.choices)) == 1:
            return f"each {self.game.choosers[0].name} = {number(outcome.choices[0])}"
        pairs = zip(self.names, outcome.choices)
        return ", ".join(f"{name} = {number(x)}" for name, x in pairs if name not in outcome.idle)

    def __repr__(self) -> str:
        lines = [self.game.title or "Game in real numbers"]
        for x in self.equilibria:
            paid = ", ".join(map(str, x.payoffs if len(x.payoffs) <= 24 else x.payoffs[:1]))
            among = ", in a continuum," if x.corners else ""
            lines.append(f"{self.said(x)}{among} pays ({paid})")
        return "\n  ".join([*lines, *self.notes.values()])


def best_replies(search: Search, number: int, free: Sequence[int], held: Mix) -> list[list[Mix]]:
    """The corners of a last mover's best replies. All but two `free` variables are `held`."""
    ends = list(search.ends)
    for n, x in enumerate(exact(*held[: len(ends)])):
        ends[n] = ends[n] if n in free else (x, x)
    with suppress(NotCovered), _within(WORK // 10):
        if number in search.stages[-1] and (held or len(ends) == 2):
            box, now = Region.box(search.variables, ends), Branch((), search.variables)
            parts = search.solved([number], box, [now])
            return [[tuple(map(as_fraction, x)) for x in part.corners] for part in parts]
    return []


def grid_note(sheet: TableText, players: tuple[str, ...], count: int) -> str | None:
    """A sentence, if a rule with `count` pure equilibria would have fewer in real numbers."""
    rule = parse_rule(sheet.rule).with_each_payoff()
    if any(side.listed for side in rule.ranges):
        return None
    real = tuple(replace(x, real=True, parts=x.parts[:2]) for x in rule.ranges)
    game = ContinuousGame(replace(rule, ranges=real), sheet.values, players)
    with suppress(InputError):
        twin = ContinuousSolution(game, WORK // 50)
        found = twin.equilibria
        if twin.complete and 0 < len(found) < count and not any(x.corners for x in found):
            ranges = (x.rewritten(f"[{x.parts[0].text}, {x.parts[1].text}]") for x in real)
            return (
                "The grid causes extra equilibria: real numbers give just "
                f"{plural(len(found), 'pure one')}. For that answer, write {'; '.join(ranges)}"
            )
    return None
