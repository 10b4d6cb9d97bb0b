"""A tree's numbers, and the chances that an outline writes beside its moves."""

import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from unicodedata import normalize

from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import fitted_text, parse_number
from ccq_tui.engine.core.text import quoted

_OVER, _PERCENT = r" ?[/⁄] ?| in | out of ", r" ?(?:%|per ?cent)"
_NUMBER = rf"[\d.]+e-\d+|-?\d+(?:{_OVER})\d+|-?\d+(?:[.,]\d+)?{_PERCENT}|-?\d*[.,]\d+|[¼-¾⅐-⅞]"
_LEAD = r"(?:(?:with )?(?:probability|prob\.?|pr?|w\.p\.)|(?<=[(\[])chance)(?: of)? ?=? ?|[=@] ?"
_TAIL = r" (?:likely|chance|probability|of the time)"
_WHOLE = r"(?:(?<=[(\[=])|(?<== ))\d+"
_CHANCE = rf"[(\[]?(?:{_LEAD})?(?P<chance>{_NUMBER}|{_WHOLE})(?:{_TAIL})?[)\]]?"
_LAST = re.compile(rf"(?P<name>.*?)(?:^|,?\s|(?=[(\[=@])){_CHANCE}", re.I)
_FIRST = re.compile(rf"{_CHANCE}\s+(?P<name>\D.*)", re.I)
_UNREAD = re.compile(
    rf"{_NUMBER}|%|\d to \d|(?<!equally )\blikely\b|\b(?:prob(?:ab\w+)?|odds|per ?cent)\b|"
    r"(?:\(|\b(?:a|one|two|three|four|nine)[ -])(?:half|third|quarter|fifth|sixth|tenth)s?\b",
    re.I,
)
_CHANGE = r"\b(?:(?:rise|fall|grow|shrink|drop|jump|..crease|cut|gain|lose|raise)s?|up|down|by) {}$"
_LUCK = re.compile(r"\b(?:chance|nature|coin|dice|die|luck|lottery|random|weather)\b", re.I)


@lru_cache(maxsize=65_536)
def read_number(text: str) -> Fraction:
    """A float's worth of digits, such as 0.3333333333333333, means the fraction that it rounds."""
    value = parse_number(text)
    if 15 <= len(text.partition(".")[2]) <= 18 and "e" not in text.lower():
        near = value.limit_denominator(10_000)
        if near and abs(near - value) <= (abs(value) + 1) / 10**15:
            return near
    return value


def as_chances(given: Sequence[Fraction]) -> tuple[Fraction, ...]:
    """Exact chances. They must add up to 1, but for rounding in the sixth place or later."""
    if min(given) < 0:
        raise InputError("a chance is negative")
    if (total := sum(given, Fraction())) == 1:
        return tuple(given)
    if abs(total - 1) > Fraction(len(given), 10**6):
        hint = " (write a third as 1/3)" if abs(total - 1) < Fraction(1, 50) else ""
        raise InputError(
            f"the chances add up to {fitted_text(total, 12, decimals=True)}, not 1{hint}"
        )
    near = tuple(chance.limit_denominator(1000) for chance in given)
    close = all(abs(a - b) <= Fraction(1, 10**6) for a, b in zip(near, given))
    return near if close and sum(near) == 1 else tuple(chance / total for chance in given)


def without_chances(moves: Sequence[str]) -> tuple[list[str], list[str]]:
    """The names of the moves, and the chance beside each, which may be empty."""
    found = list(map(_LAST.fullmatch, moves))
    found = found if any(found) else list(map(_FIRST.fullmatch, moves))
    names = [x["name"] or move if x else move for x, move in zip(found, moves)]
    return names, [x["chance"] if x else "" for x in found]


def chance_moved_back(move: str, target: str) -> tuple[str, str]:
    """`Good: Ann (0.9)` is `Good (0.9): Ann`. A label may be a whole number, or in [ ]."""
    after = _LAST.fullmatch(target) if re.search(r"^[^\W\d].*[^\]]$|\d\)? \(", target) else None
    after = after or (_FIRST.fullmatch(target) if re.search(r"[\d%)] [^\W\d]", target) else None)
    if after and not after["chance"].isdecimal() and not any(without_chances([move])[1]):
        return f"{move} ({after['chance']})", after["name"]
    return move, target


def refuse_amounts(moves: Sequence[str], written: Sequence[str]) -> None:
    """`Rates rise 2%` may say how far. It is a chance only if every move has one."""
    for move, chance in zip(moves, written) if "" in written else ():
        if "%" in chance and re.search(_CHANGE.format(re.escape(chance)), move, re.I):
            raise InputError(
                f"{chance} in {quoted(move)} may be an amount or a chance: give every move its "
                "chance, as in Prices rise 5% (1/2): ..."
            )


def read_chances(written: Sequence[str], beside: Sequence[str]) -> tuple[Fraction, ...]:
    """With none written, all are as likely, and one that is left out gets the rest.

    Neither default applies if the text `beside` such a move could be its chance.
    """
    for chance, text in zip(written, beside):
        if not chance and _UNREAD.search(text):
            raise InputError(f"write the chance in {quoted(text)} as in Heads 1/3: Ann")
    if any(written):
        if written.count("") > 1:
            raise InputError("give every move its chance, as in Heads 1/2: ..., or none of them")
        rest = max(1 - sum(map(_value, filter(None, written)), Fraction()), Fraction())
        return as_chances([_value(x) if x else rest for x in written])
    moves = [text.partition(":")[0] for text in beside]
    ends = [re.search(r"\D (\d{1,2})$", move) for move in moves]
    if all(ends) and sum(int(x[1]) for x in ends if x) == 100:
        raise InputError("if those numbers are chances, add %; if not, give the chances after them")
    if any(re.search(r"\b1 ?[-−] ?[^\W\d]\)?$", move) for move in moves):
        raise InputError("put each chance after its move, as in Heads p: ... and Tails 1-p: ...")
    return (Fraction(1, len(moves)),) * len(moves)


def resembles_chance(mover: str, moves: Sequence[str]) -> bool:
    """Whether a player's moves have chances. `Offer 1/4` and `Offer 3/4` only have amounts."""
    names, written = without_chances(moves)
    if any(written) and _LUCK.search(mover):
        return True
    with suppress(InputError):
        if all(written) and len(set(names) - set(moves)) == len(moves) > 1:
            return all(read_chances(written, moves))
    return False


def _value(chance: str) -> Fraction:
    number, percent = re.subn(_PERCENT, "", normalize("NFKC", chance).lower())
    return read_number(re.sub(_OVER, "/", number)) / (100 if percent else 1)
