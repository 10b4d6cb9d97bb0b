"""The pivot rule of the parametric self-dual simplex method.

The method starts from any basis. It adds `level` times a random positive shift to every basic
value and reduced cost, which makes the basis optimal and breaks all ties, and then lowers the
level to zero, pivoting whenever something would turn negative. Values and costs are treated
alike. The exact solver runs these functions on rationals, and learning compiles them.
"""

from typing import Any


def first_violated(values: Any, shifts: Any, tolerance: Any) -> tuple[int, Any]:
    """The entry that turns negative first as the level falls, or -1, and that level."""
    chosen, level = -1, 0 * tolerance
    for i in range(len(values)):
        if values[i] < -tolerance and shifts[i] > 0 and -values[i] > level * shifts[i]:
            chosen, level = i, -values[i] / shifts[i]
    return chosen, level


def ratio_test(values: Any, shifts: Any, level: Any, direction: Any, tolerance: Any) -> int:
    """The shifted entry that reaches zero first along the direction, or -1."""
    chosen, least = -1, level
    for i in range(len(values)):
        if direction[i] > tolerance:
            ratio = (values[i] + level * shifts[i]) / direction[i]
            if chosen < 0 or ratio < least:
                chosen, least = i, ratio
    return chosen


def exchange(values: Any, direction: Any, vanishing: int, appearing: int) -> None:
    """Move along the direction until one entry is zero; the distance goes to the other."""
    distance = values[vanishing] / direction[vanishing]
    for i in range(len(values)):
        values[i] -= distance * direction[i]
    values[vanishing] *= 0
    values[appearing] = distance
