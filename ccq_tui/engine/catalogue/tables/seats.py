"""Whose each choice and each payoff of a rule is, by their names."""

import re
from collections.abc import Sequence
from unicodedata import normalize

from ccq_tui.engine.catalogue.layouts.notes import owner, owners
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.table.formulas.rule import RANGE, Rule, parse_rule, range_statements

_USUAL = "1 2, 0 1, a b, x y, u v, f g, i j, row col, one two"


def seated(statements: list[str], players: Sequence[str]) -> list[str]:
    """The rule, with the row player's choice and payoff first."""
    rule = parse_rule("; ".join(statements))
    choices = [side.name for side in rule.ranges]
    paid = _payoff_names(rule, choices, players)
    if len(paid) == 2 and (crossed := _crossed(paid, choices, initials=True)) is not None:
        paid = paid[::-1] if crossed else paid
        backwards = _backwards(paid, players)
        if _backwards(choices, players) if backwards is None else backwards:
            paid, statements = paid[::-1], _with_ranges_swapped(statements)
    elif _backwards(choices, players):
        raise InputError(
            f"the row player's range comes first, and that seems to be {choices[1]}. Put it first, "
            f"or name the payoffs u_{choices[0]} and u_{choices[1]}"
        )
    elif len(paid) == 2:
        if (backwards := _backwards(paid, players)) is None:
            raise InputError(
                f"{paid[0]} and {paid[1]} are never used, and their names do not say whose payoffs "
                "they are. End with the two payoffs, the row player's first, and a comma between"
            )
        paid = paid[::-1] if backwards else paid
    return statements if paid == list(rule.payoff_names) else [*statements, ", ".join(paid)]


def _payoff_names(rule: Rule, choices: list[str], players: Sequence[str]) -> list[str]:
    """The names that define the payoffs. One may use the other, as in `u2 = -u1`."""
    if len(rule.payoff_names) != 1:
        return list(rule.payoff_names)
    (last,) = rule.payoff_names
    for name, _ in rule.definitions:
        backwards = _backwards(pair := [name, last], players, loosely=False)
        named = backwards is not None or _crossed(pair, choices) is not None
        if named and not (backwards and len(last) == 1):  # In `u = x*v`, v is no payoff.
            return pair
    second = rf".*(\D2|_{choices[1]})|u_?(b|{choices[1]})"
    if owner(last, players) == 1 or re.fullmatch(second, normalize("NFKC", last), re.I):
        raise InputError(f"{last} is the column player's payoff. Give the row player's too")
    return [last]


def _backwards(pair: list[str], players: Sequence[str], loosely: bool = True) -> bool | None:
    """Whether the column player's name comes first. None if the names do not say."""
    told = [_crossed(pair, players, initials=loosely)]
    whose = owners(pair, players) if loosely else ()
    told.append(whose == (1, 0) if set(whose) == {0, 1} else None)
    told += [_crossed(pair, usual.split()) for usual in _USUAL.split(", ")]
    return next((answer for answer in told if answer is not None), None)


def _crossed(pair: Sequence[str], others: Sequence[str], initials: bool = False) -> bool | None:
    """Whether two names match two others crosswise, as u2, u1 do q1, q2. None if neither way."""

    def alike(a: str, b: str) -> bool:
        return a == b or bool(initials and a and b and (a.startswith(b) or b.startswith(a)))

    (a, b), (c, d) = _marks(pair), _marks(others)
    straight, crossed = alike(a, c) and alike(b, d), alike(a, d) and alike(b, c)
    return None if straight == crossed else crossed


def _marks(pair: Sequence[str]) -> list[str]:
    """What is left of two names without the start and the end that they share."""
    marks = [re.sub(r"[\W_]", "", normalize("NFKC", name)).lower() for name in pair]
    for _ in range(2):
        shared = next((n for n, (a, b) in enumerate(zip(*marks)) if a != b), min(map(len, marks)))
        marks = [mark[shared:][::-1] for mark in marks]
    return marks


def _with_ranges_swapped(statements: list[str]) -> list[str]:
    return [*range_statements(statements)[::-1], *(x for x in statements if not RANGE.fullmatch(x))]
