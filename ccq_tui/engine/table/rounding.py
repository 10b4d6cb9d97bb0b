"""Recognising a constant sum that floating point has blurred, as in win rates W and 1 - W."""

from fractions import Fraction

import numpy as np

from ccq_tui.engine.core.numbers import decimal_text

Matrix = tuple[tuple[Fraction, ...], ...]


def without_dust(a: Matrix, b: Matrix, single: bool) -> tuple[Matrix, Matrix]:
    """If each pair adds up to one short number but for its last digit, it is made to do so exactly.

    The numbers must be as a program prints its floats, or else come from `single`-precision ones.
    """
    pairs = (pair for lines in zip(a, b) for pair in zip(*lines))
    x, y = a[0][0], b[0][0]
    total = Fraction(decimal_text(x + y, 5))
    tolerance, blurred = abs(total) / (10**6 if single else 10**14), 0
    for x, y in pairs if total else ():
        if (miss := x + y - total) and (blurred := blurred + 1):
            printed = single or blurred > 100 or (_is_printed(x) and _is_printed(y))
            if abs(miss) > tolerance or not printed:
                return a, b
    if not blurred:
        return a, b
    # Of each pair, the shorter number is the one that was meant.
    a = tuple(
        tuple(x if x.denominator <= y.denominator else total - y for x, y in zip(*lines))
        for lines in zip(a, b)
    )
    return a, tuple(tuple(total - x for x in line) for line in a)


def is_single(matrix: object) -> bool:
    return np.float32 in (getattr(matrix, "dtype", None), *getattr(matrix, "dtypes", ()))


def _is_printed(value: Fraction) -> bool:
    """Whether Python, a spreadsheet, C or NumPy would print a float as this number."""
    if not abs(value) < 10**300:
        return False
    return any(Fraction(f"{float(value):{form}}") == value for form in ("", ".15g", ".17g", ".18e"))
