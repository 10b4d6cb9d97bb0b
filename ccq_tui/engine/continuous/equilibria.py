"""Every pure equilibrium, by backward induction over regions of the choices.

Within one piece of its payoff, a player's best choice has a slope of 0 or lies against a wall.
A candidate takes one such option for each player. It is then compared with all their other options.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations, groupby, product
from typing import Any, NamedTuple

from flint import fmpq_mat

from ccq_tui.engine.continuous.game import ContinuousGame, NotCovered, PlayerType
from ccq_tui.engine.continuous.pieces import Expansion
from ccq_tui.engine.continuous.regions import (
    Condition,
    Corner,
    Polynomial,
    Region,
    substituted,
    zero,
)
from ccq_tui.engine.table.formulas.evaluation import exact
from ccq_tui.engine.table.polytope import spend

MAX_SEARCHED = 8  # variables, unless the equilibrium is known to be unique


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
        self.ends = [tuple(exact(*game.rule.ranges[x.seat].values(game.values))) for x in choosers]
        if game.rule.headcount:
            self.ends.append(tuple((len(game.players) - len(choosers)) * x for x in self.ends[0]))
        self.pieces = [self.payoff(n) for n in range(len(choosers))]
        stages = groupby(range(len(choosers)), lambda n: choosers[n].stage)
        self.stages = [list(stage) for _, stage in stages]
        self.tied = False

    @cached_property
    def whole(self) -> Region:
        if len(self.ends) > MAX_SEARCHED:
            raise NotCovered(
                f"it has more than {MAX_SEARCHED} choices, with turns, kinks or perhaps several "
                "equilibria"
            )
        return Region.box(self.variables, self.ends)

    def equilibria(self, within: Sequence[Condition] = ()) -> list[Region]:
        branches = [Branch((), self.variables)]
        for stage in self.stages[:0:-1]:
            branches = self._replies(stage, branches)
        start = self._only_candidate() or self.whole.cut(within)
        return _distinct(self.solved(self.stages[0], start, branches))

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
            slope = self._slope(number, payoff)
            inside = [Condition(own - low), Condition(high - own), *branch.conditions]
            inside += substituted(conditions, branch.replies)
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
        left = [self.whole.cut(x for n in range(first, len(self.ends)) for x in self._lowest(n))]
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
        if len(self.stages[0]) < size or any(own[1:] for own in self.pieces):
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
