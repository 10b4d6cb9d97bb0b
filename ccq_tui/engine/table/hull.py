"""The convex hull of payoffs, exactly."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from flint import fmpq

Pair = tuple[Fraction, Fraction]


def convex_hull(points: Iterable[Pair]) -> tuple[Pair, ...]:
    """The corners, anticlockwise from the leftmost."""
    exact = {tuple(fmpq(x.numerator, x.denominator) for x in point): point for point in points}
    ordered = sorted(exact)

    def chain(run: Iterable[Any]) -> list[Any]:
        kept: list[Any] = []
        for x, y in run:
            while len(kept) > 1:
                (ax, ay), (bx, by) = kept[-2:]
                if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                    break
                kept.pop()
            kept.append((x, y))
        return kept[:-1]

    return tuple(exact[corner] for corner in chain(ordered) + chain(ordered[::-1]) or ordered)
