"""SymPy's expressions: their signs, their length, and how they are written."""

from itertools import combinations
from math import prod
from typing import Any

from flint import fmpq_mat
lazy import sympy


def always_holds(margin: Any, strict: bool) -> bool:
    """Whether a factor that is not negative here never is, as with `d^2 - d + 1`."""
    letters = [x for x in margin.free_symbols if x.is_real is None]
    real = margin.xreplace({x: sympy.Dummy(real=True) for x in letters}).expand()
    if real.is_positive or (real.is_nonnegative and not strict):
        return True
    return len(real.free_symbols) == 1 and not sympy.Poly(real).count_roots()


def implied(margin: Any, others: list[Any]) -> bool:
    """Whether it is a sum of 1 and up to two of the others, with no negative weight."""
    for some in (*combinations(others, 1), *combinations(others, 2)):
        parts = [x.as_coefficients_dict() for x in (sympy.S.One, *some, margin)]
        terms = {term for part in parts for term in part}
        rows, _ = fmpq_mat([[int(x.get(term, 0)) for x in parts] for term in terms]).rref()
        if all(not weight or (weight > 0 and any(rest)) for *rest, weight in rows.tolist()):
            return True
    return False


def sum_text(value: Any) -> str:
    """With a positive term first, as in `100 - c`."""
    terms = sympy.Add(value).as_ordered_terms()
    if terms[0].could_extract_minus_sign():
        terms.sort(key=lambda x: x.could_extract_minus_sign())
    return " + ".join(map(str, terms)).replace("+ -", "- ").replace("**", "^")


def term_bound(value: Any) -> int:
    """A bound on the number of terms once it is multiplied out. A long number counts for many."""
    if value.is_Rational:
        return int(1 + (max(abs(value.p), value.q).bit_length() // 64) ** 4)
    if value.is_Pow:
        return int(term_bound(value.base) ** min(abs(value.exp), 20))
    return sum(map(term_bound, value.args)) if value.is_Add else prod(map(term_bound, value.args))
