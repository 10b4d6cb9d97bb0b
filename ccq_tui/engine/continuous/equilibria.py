"""Every pure equilibrium, by backward induction over regions of the choices.

Within one piece of its payoff, a player's best choice has a slope of 0 or lies against a wall.
A candidate takes one such option for each player. It is then compared with all their other options.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import combinations, groupby, product
from math import prod
from typing import Any, NamedTuple

from flint import fmpq_mat

from ccq_tui.engine.continuous.game import ContinuousGame, NotCovered, PlayerType
from ccq_tui.engine.continuous.pieces import Case, Expansion, Piece, Pieces
from ccq_tui.engine.continuous.regions import (
    Condition,
    Corner,
    Polynomial,
    Region,
    substituted,
    zero,
)
from ccq_tui.engine.core.cancel import spend
from ccq_tui.engine.table.formulas.evaluation import exact

MAX_SEARCHED = 8  # variables, unless the equilibrium is known to be unique
MAX_PLANNED = 6  # variables, for the best total


class Branch(NamedTuple):
    """Where the conditions on earlier choices hold, every variable has its value in `replies`."""

    conditions: Sequence[Condition]
    replies: Sequence[Polynomial]


class LocalBest(NamedTuple):
    """Where the `conditions` hold, the player has no better choice nearby, and earns `payoff`."""

    conditions: list[Condition]
    payoff: Polynomial


class Deviation(NamedTuple):
    """Where the others' choices meet the `conditions`, the player can get as near as it likes."""

    conditions: list[Condition]
    choice: Polynomial
    payoff: Polynomial


class Search(Expansion):
    """`tied` says that a later player had several best replies, and each was taken as possible."""

    def __init__(self, game: ContinuousGame, choosers: Sequence[PlayerType]) -> None:
        super().__init__(game, choosers)
        values = [x.side.values(game.values) for x in choosers]
        self.ends = [tuple(exact(min(x), max(x))) for x in values]
        if game.rule.headcount:
            self.ends.append(tuple((len(game.players) - len(choosers)) * x for x in self.ends[0]))
        spend(100 * prod(map(len, game.finite.values())))
        self.cases = [dict(zip(game.finite, x)) for x in product(*game.finite.values())]
        self._idle: list[tuple[int, Case]] = []
        for number, own in enumerate(values):
            self._hold_if_idle(number, min(own))
        self.pieces = [self._in_each_case([n]) for n in range(len(choosers))]
        stages = groupby(range(len(choosers)), lambda n: choosers[n].stage)
        self.stages = [list(stage) for _, stage in stages]
        self.tied = False

    def _hold_if_idle(self, number: int, low: Fraction) -> None:
        """A choice that pays nobody, such as an offer after a deal, is held at its lowest value."""
        stage, kept = self.choosers[number].stage, []
        if not (earlier := [n for n in self.game.finite if self.choosers[n].stage < stage]):
            return
        for before, alike in groupby(self.cases, lambda case: {n: case[n] for n in earlier}):
            cases = list(alike)
            tests = product(cases, ([n] for n in range(len(self.choosers))))
            if all(self.payoff(n, x) == self.payoff(n, x | {number: low}) for x, n in tests):
                self._idle.append((number, before))
                cases = [x | {number: low} for x in cases if x.get(number, low) == low]
            kept += cases
        self.cases = kept

    def idle(self, choices: Sequence[Fraction]) -> list[int]:
        """The choosers whose choices make no difference, after those before them."""
        return [n for n, case in self._idle if all(choices[m] == x for m, x in case.items())]

    def _held(self, case: Case) -> list[Condition]:
        return [x for n, v in case.items() for x in zero(self.variables[n] - self.constant(v))]

    def _in_each_case(self, numbers: Sequence[int]) -> Pieces:
        found = ((case, piece) for case in self.cases for piece in self.payoff(numbers, case))
        return [Piece(value, (*self._held(case), *when)) for case, (value, when) in found]

    @cached_property
    def whole(self) -> Region:
        if len(self.ends) > MAX_SEARCHED:
            raise NotCovered(
                f"it has more than {MAX_SEARCHED} choices, with turns, kinks or perhaps several "
                "equilibria"
            )
        return Region.box(self.variables, self.ends)

    @cached_property
    def _later(self) -> list[list[Branch]]:
        """For each stage, how those after it respond."""
        found = [[Branch((), self.variables)]]
        for stage in self.stages[:0:-1]:
            found.insert(0, self._replies(stage, found[0]))
        return found

    def equilibria(self, within: Sequence[Condition] = ()) -> list[Region]:
        start = self._only_candidate() or self.whole.cut(within)
        return _distinct(self.solved(self.stages[0], start, self._later[0]))

    def after(self, number: int, point: Corner) -> Corner:
        """How play goes on from a chooser's stage. Ties go in its favour."""
        branches = next(x for x, stage in zip(self._later, self.stages) if number in stage)
        here = Region.box(self.variables, [(x, x) for x in point])
        found = (tuple(x(*point) for x in replies) for when, replies in branches if here.cut(when))
        return max(found, key=lambda outcome: self.payoffs(outcome)[number])

    def optima(self, within: Sequence[Condition] = ()) -> list[Region]:
        """Where the total is greatest, if one planner makes every choice."""
        if len(self.ends) > MAX_PLANNED:
            raise NotCovered(f"there are more than {MAX_PLANNED} choices")
        found = []
        for total, when in self._in_each_case([n for own in self.game.earners for n in own]):
            if total.total_degree() > 2:
                raise NotCovered("the total is not quadratic")
            if region := self.whole.cut([*within, *when]):
                parts = filter(None, region.level_parts(total))
                found += [(total(*next(iter(x.corners))), x, when) for x in parts]
        most = max(total for total, _, _ in found)
        best = [part.cut(when) for total, part, when in found if total == most]
        if not any(best):
            raise NotCovered("the total only gets near to its highest value")
        return _distinct(filter(None, best))

    def payoffs(self, point: Corner) -> list[Any]:
        """Each chooser's, times the chance that it is the one to choose."""
        here = Region.box(self.variables, [(x, x) for x in point])
        return [next(x(*point) for x, when in own if here.cut(when)) for own in self.pieces]

    def best(self, number: int, point: Corner) -> tuple[Any, Any]:
        """The most that a last mover can get, or get near to, and the choice that gives it."""
        here = Region.box(self.variables, [(x, x) for x in point])
        _, found = self.options(number, Branch((), self.variables))
        return max((x.payoff(*point), x.choice(*point)) for x in found if here.cut(x.conditions))

    def options(self, number: int, branch: Branch) -> tuple[list[LocalBest], list[Deviation]]:
        own, (low, high), options, deviations = self.variables[number], self.ends[number], [], []
        for value, conditions in self.pieces[number]:
            payoff = value.compose(*branch.replies)
            inside = [Condition(own - low), Condition(high - own), *branch.conditions]
            inside += substituted(conditions, branch.replies)
            if self.game.finite and not self.whole.cut(inside):
                continue
            slope = self._slope(number, payoff)
            rates = [x.margin.derivative(number).leading_coefficient() for x in inside]
            spend(20 * len(inside) ** 2)
            # Each wall, as the value at which it stops the choice, and whether from below.
            walls = [(own - x.margin / r, r > 0, x.strict) for x, r in zip(inside, rates) if r]
            room = [x for x, rate in zip(inside, rates) if not rate]
            for (a, below, strict), (b, also_below, also_strict) in product(walls, repeat=2):
                if below and not also_below and (strict or also_strict):
                    room.append(Condition(b - a, True))
            stops = [(x, Condition(-slope if below else slope)) for x, below, _ in walls]
            if (bend := slope.derivative(number).leading_coefficient()) < 0:
                stops.insert(0, (own - slope / bend, Condition(slope)))
            elif not bend:
                options.append(LocalBest([*zero(slope), *inside], payoff))
            for choice, pushing in (x for n, x in enumerate(stops) if x not in stops[:n]):
                options.append(LocalBest([*zero(own - choice), pushing, *inside], payoff))
                moved = [choice if x == own else x for x in self.variables]
                near = substituted([pushing, *(Condition(x.margin) for x in inside)], moved)
                deviations.append(Deviation([*near, *room], choice, payoff.compose(*moved)))
        return options, deviations

    def _slope(self, number: int, payoff: Polynomial) -> Polynomial:
        chooser, slope = self.choosers[number], payoff.derivative(number)
        who = "each player" if self.game.rule.headcount else self.game.players[chooser.seat]
        if slope.degrees()[number] > 1:
            raise NotCovered(f"{who}'s payoff is not quadratic in {chooser.name}")
        if slope.total_degree() > 1:
            raise NotCovered(f"{who}'s payoff multiplies {chooser.name} by two more choices")
        if number in self.stages[-1] and slope.derivative(number).leading_coefficient() > 0:
            raise NotCovered(f"{who}'s payoff is not concave in {chooser.name}")
        return slope

    def solved(self, stage: list[int], start: Region, branches: list[Branch]) -> Iterator[Region]:
        """Where all in a stage make best replies, given how later players respond."""
        offers = [[self.options(n, branch) for n in stage] for branch in branches]
        rivals = [[x for _, found in own for x in found] for own in zip(*offers)]
        for branch, offer in zip(branches, offers):
            later = (x for a, b in zip(self.variables, branch.replies) for x in zero(a - b))
            found = [(start.cut([*later, *branch.conditions]), list[Polynomial]())]
            for options, _ in offer:
                found = [
                    (part, [*paid, option.payoff])
                    for region, paid in found
                    for part, option in _parts(region, options, stage == self.stages[0])
                ]
            for region, paid in found:
                yield from self._unbeaten(region, list(zip(stage, paid, rivals)))

    def _unbeaten(
        self, region: Region, claims: list[tuple[int, Polynomial, list[Deviation]]]
    ) -> Iterator[Region]:
        """The parts of a region in which no deviation pays."""
        doubtful = ""
        for number, paid, deviations in claims:
            for deviation in deviations:
                if not (open_to := region.cut(deviation.conditions)):
                    continue
                if (gains := open_to.where_positive(deviation.payoff - paid)) is None:
                    doubtful = self.choosers[number].name
                for gain in filter(open_to.cut, gains or ()):
                    for part in region.without([*gain, *deviation.conditions]):
                        yield from self._unbeaten(part, claims)
                    return
        if doubtful:
            raise NotCovered(f"the best {doubtful} jumps at an irrational point or along a curve")
        yield region

    def _replies(self, stage: list[int], later: list[Branch]) -> list[Branch]:
        """How a stage, and all after it, respond to any earlier choices."""
        first, regions, branches = stage[0], [], []
        for region in self.solved(stage, self.whole, later):
            if any(region.hull[n] == self.variables[n] for n in stage):
                self.tied = True  # A whole interval is as good. Its ends are found on their own.
            else:
                regions.append(region)
        lowest = [x for n in range(first, len(self.ends)) for x in self._lowest(n)]
        earlier = {tuple((n, x) for n, x in case.items() if n < first) for case in self.cases}
        left = [self.whole.cut([*lowest, *self._held(dict(case))]) for case in earlier]
        for region in (regions := _distinct(regions)):
            replies = [*self.variables[:first], *region.hull[first:]]
            conditions = [x for x in substituted(region.walls, replies) if x.margin]
            branches.append(Branch(conditions, replies))
            left = [part for rest in left for part in rest.without(conditions)]
        if left:
            raise NotCovered(f"{self.choosers[first].name} has no best value after some choices")
        for (region, _), (_, other) in combinations(zip(regions, branches), 2):
            for point in region.cut(other.conditions).corners:
                self.tied |= point != tuple(reply(*point) for reply in other.replies)
        return branches

    def _lowest(self, number: int) -> tuple[Condition, ...]:
        return zero(self.variables[number] - self.ends[number][0])

    def _only_candidate(self) -> Region | None:
        """The equilibrium by Murty's pivoting, if Rosen's condition shows that it is unique."""
        size, ends = len(self.ends), self.ends
        if len(self.stages[0]) < size or any(len(own) > 1 for own in self.pieces):
            return None
        slopes = [self._slope(n, own[0].value) for n, own in enumerate(self.pieces)]
        rates = [[x.derivative(n).leading_coefficient() for n in range(size)] for x in slopes]
        # A symmetric matrix is negative definite if this polynomial has only positive terms.
        if min((fmpq_mat(rates) + fmpq_mat(rates).transpose()).charpoly().coeffs()) <= 0:
            return None
        held, unit = dict[int, Any](), [[int(n == m) for m in range(size)] for n in range(size)]
        while True:
            spend(100 + size**3 // 20)
            rows = [unit[n] if n in held else rates[n] for n in range(size)]
            right = [[held.get(n, -slope[(0,) * size])] for n, slope in enumerate(slopes)]
            point = fmpq_mat(rows).solve(fmpq_mat(right)).entries()
            pushed = [min(max(x + s(*point), a), b) for x, s, (a, b) in zip(point, slopes, ends)]
            if (wrong := next((n for n in range(size) if pushed[n] != point[n]), None)) is None:
                return Region.box(self.variables, [(x, x) for x in point])
            if held.pop(wrong, None) is None:
                held[wrong] = pushed[wrong]


def _parts(
    region: Region, options: list[LocalBest], once: bool
) -> Iterator[tuple[Region, LocalBest]]:
    """With `once`, an option that holds all over the region makes the rest needless."""
    for option in options:
        if part := region.cut(option.conditions):
            yield part, option
            if once and part is region:
                return


def _distinct(regions: Iterator[Region] | list[Region]) -> list[Region]:
    """Leave out each region that lies within another."""
    kept: list[Region] = []
    for region in regions:
        if all(region.without(other.walls) for other in kept):
            kept = [*(other for other in kept if other.without(region.walls)), region]
    return kept
