"""Sets of choices that linear conditions mark out, kept exactly as their corners."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import prod
from typing import Any, NamedTuple

from flint import fmpq_mat

from ccq_tui.engine.core.cancel import checkpoint, spend

type Polynomial = Any  # in the choices: FLINT's, or SymPy's if it keeps the parameters
type Corner = tuple[Any, ...]  # of flint.fmpq


class Condition(NamedTuple):
    """`margin ≥ 0`, or `margin > 0` if it is strict."""

    margin: Polynomial
    strict: bool = False

    def opposite(self) -> Condition:
        return Condition(-self.margin, not self.strict)


def zero(margin: Polynomial) -> tuple[Condition, ...]:
    return Condition(margin), Condition(-margin)


def substituted(conditions: Iterable[Condition], values: Sequence[Polynomial]) -> list[Condition]:
    return [Condition(margin.compose(*values), strict) for margin, strict in conditions]


@dataclass(frozen=True)
class Region:
    """A polytope. Each corner has a bit for each condition that is tight there."""

    corners: dict[Corner, int]
    conditions: tuple[Condition, ...] = ()

    @classmethod
    def box(cls, variables: Sequence[Polynomial], ends: Sequence[Corner]) -> Region:
        margins = [m for x, (low, high) in zip(variables, ends) for m in (x - low, high - x)]
        points = product(*map(dict.fromkeys, ends))
        corners = {p: sum(1 << n for n, m in enumerate(margins) if not m(*p)) for p in points}
        return cls(corners, tuple(map(Condition, margins)))

    def __bool__(self) -> bool:
        return bool(self.corners)

    def cut(self, conditions: Iterable[Condition]) -> Region:
        """The part that meets the conditions."""
        region = self
        for condition in conditions:
            if not (region := region._cut(condition)):
                break
        return region

    def _cut(self, condition: Condition) -> Region:
        checkpoint()
        margins = {point: condition.margin(*point) for point in self.corners}
        inside = [point for point, margin in margins.items() if margin > 0]
        outside = [point for point, margin in margins.items() if margin < 0]
        spend(20 + 10 * len(margins) + len(inside) * len(outside))
        if len(inside) == len(margins) or not (outside or condition.strict):
            return self
        bit, masks = 1 << len(self.conditions), self.corners
        kept = {p: masks[p] | (0 if m else bit) for p, m in margins.items() if m >= 0}
        for a, b in product(inside, outside):
            shared = masks[a] & masks[b]  # They end an edge if no third corner has all of these.
            if shared.bit_count() + 1 >= len(a) and len(self._face(shared)) == 2:
                share = margins[a] / (margins[a] - margins[b])
                kept[tuple(x + share * (y - x) for x, y in zip(a, b))] = shared | bit
        part = Region(kept, (*self.conditions, condition))
        strict = (1 << n for n, x in enumerate(part.conditions) if x.strict)
        return Region({}) if any(part._face(bits) == kept for bits in strict) else part

    def _face(self, bits: int) -> dict[Corner, int]:
        spend(len(self.corners) // 4)
        return {point: mask for point, mask in self.corners.items() if mask & bits == bits}

    def without(self, conditions: Sequence[Condition]) -> list[Region]:
        """What is left, in parts, once the points that meet all the conditions are taken out."""
        if not self.cut(conditions):
            return [self]
        parts = (self.cut([*conditions[:n], x.opposite()]) for n, x in enumerate(conditions))
        return list(filter(None, parts))

    @cached_property
    def walls(self) -> list[Condition]:
        """The conditions that touch it, which are enough to describe it."""
        return [x for n, x in enumerate(self.conditions) if self._face(1 << n)]

    @cached_property
    def hull(self) -> list[Polynomial]:
        """Each variable in terms of those that are free here, which are the earliest possible."""
        first, ring = next(iter(self.corners)), self.conditions[0].margin.context()
        steps, rank = fmpq_mat([[x - y for x, y in zip(p, first)] for p in self.corners]).rref()
        found = [ring.constant(x) for x in first]
        for row in steps.tolist()[:rank]:
            free = row.index(1)
            found = [x + rate * (ring.gen(free) - first[free]) for x, rate in zip(found, row)]
        return found

    def where_positive(self, gain: Polynomial) -> list[list[Condition]] | None:
        """Sets of conditions that cover where `gain > 0`. None if no straight line bounds that."""
        scale, factors = (gain := gain.compose(*self.hull)).factor()
        if all(factor.total_degree() == 1 for factor, _ in factors):
            return [
                [Condition(sign * factor, True) for sign, (factor, _) in zip(signs, factors)]
                for signs in product((1, -1), repeat=len(factors))
                if scale * prod(sign**power for sign, (_, power) in zip(signs, factors)) > 0
            ]
        if gain.total_degree() > 2 or len({gain(*point) > 0 for point in self.corners}) > 1:
            return None
        signs = {gain(*point) > 0 for part in self.level_parts(gain) for point in part.corners}
        return None if len(signs) > 1 else [[]] if True in signs else []

    def level_parts(self, quadratic: Polynomial) -> Iterator[Region]:
        """Where it is level along a face. Its least and greatest values are among these parts."""
        closed = tuple(Condition(x.margin) for x in self.conditions)
        waiting, seen = [self.corners], {tuple[Corner, ...]()}
        while waiting:
            face = Region(waiting.pop(), closed)
            along = quadratic.compose(*face.hull)
            yield face.cut(x for n in range(len(face.hull)) for x in zero(along.derivative(n)))
            for smaller in (face._face(1 << n) for n in range(len(closed))):
                if tuple(smaller) not in seen and len(smaller) < len(face.corners):
                    seen.add(tuple(smaller))
                    waiting.append(smaller)
