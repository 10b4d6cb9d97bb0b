"""Reading numbers back out of the text that a person sees."""

import re
from fractions import Fraction as F

from tests.views.samples import NAMES


def parts(pattern, text):
    """The groups of a pattern that the whole text must fit."""
    match = re.fullmatch(pattern, str(text), re.S)
    assert match, f"{str(text)!r} does not fit {pattern!r}"
    return match.groups()


def read_mix(text, game, player):
    """From `Up`, or `1/3 Up + 2/3 Down`."""
    terms = [term.split() for term in text.split(" + ")] if " " in text else [("1", text)]
    chances = {name: F(chance) for chance, name in terms}
    mix = tuple(chances.get(name, 0) for name in NAMES[player][: game.shape[player]])
    assert sum(mix) == 1 and all(chances.values()) and not text.startswith("1 ")
    return mix


def read_cell(text):
    row, column = parts(r"\((\w+), (\w+)\)", text)
    return NAMES[0].index(row), NAMES[1].index(column)


def read_joint(text, game):
    """From `always (Up, Left)`, or `1/2 (Up, Left), 1/2 (Down, Right)`."""
    terms = re.findall(r"(\S+) (\(.*?\))", text)
    assert (len(terms) == 1) == text.startswith("always ")
    chances = {read_cell(cell): F(chance.replace("always", "1")) for chance, cell in terms}
    assert all(chances.values())
    rows, columns = game.shape
    return tuple(tuple(chances.get((i, j), 0) for j in range(columns)) for i in range(rows))


def checked_sum(text, weights, values):
    """The total of a written-out sum, whose terms must be these products."""
    working, _, total = text.rpartition(" = ")
    terms = [(p, x) for p, x in zip(weights, values, strict=True) if p]
    assert F(total) == sum(p * x for p, x in terms)
    written = [parts(r"([\d/]+)×(\(-[\d/]+\)|[\d/]+)", t) for t in working.split(" + ") if t]
    assert [(F(p), F(x.strip("()"))) for p, x in written] == (terms if 2 <= len(terms) <= 4 else [])
    return F(total)
