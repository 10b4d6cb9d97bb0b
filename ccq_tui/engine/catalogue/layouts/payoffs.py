"""Telling a payoff from a label by its look, whatever stars or currency signs it wears."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import groupby
from unicodedata import normalize

from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import PLAIN_SIGNS, VULGAR, parse_number, plain_fraction
from ccq_tui.engine.core.text import quoted

CURRENCY = "[$£€¥₹₩₽₺₪]"
MARK = r"(?:\^?[*∗★⋆†]|[_`])"
_UNDERLINES = re.compile("\u0332|</?(?:[biu]|ins|strong|em)>")
# Looser than a valid number, so that 1/0 and nan are reported and never taken for labels.
_DIGITS = r"\d++ \d++/\d++|[.,]?\d[\d.,]*+(?:e[-+]?\d*+)?(?: ?/ ?[-+]?[\d.]*+)?|nan|inf|infinity"
_NUMBER = re.compile(
    rf"{MARK}*+(?:{CURRENCY} ?)?([-+]?) ?{MARK}*+(?:{CURRENCY} ?)?({_DIGITS})"
    rf"(?: ?{CURRENCY}|{MARK})*+",
    re.I,
)
_BARE = re.compile(r"-?[0-9]++(?:\.[0-9]++)?(?:e[-+][0-9]++)?")
_USUAL_PAIR = re.compile(rf"(\()?({_BARE.pattern})(?:[,;] |,(?!0[0-9]))({_BARE.pattern})(?(1)\))")
_THOUSANDS = re.compile(r"[$£]-?[1-9]\d{0,2}(,\d{3})+(?![\d,])|\b[1-9]\d{0,2}(,\d{3})+\.\d")
_BRACKETED = re.compile(rf"(?:{MARK}|\$)*+(?:\((.*)\)|\[(.*)\])(?:{MARK}|\$)*+")


@cache
def is_number(cell: str) -> bool:
    return bool(_BARE.fullmatch(cell) or _NUMBER.fullmatch(_plain(cell)))


@cache
def is_pair(cell: str) -> bool:
    return split_pair(cell) is not None


def forget_cells() -> None:
    """Each cell is asked about dozens of times, so the answers are kept while a table is read."""
    for function in (is_number, is_pair, split_pair, read_number):
        function.cache_clear()


def is_payoff(cell: str) -> bool:
    return is_pair(cell) or is_number(cell)


@cache
def split_pair(cell: str) -> tuple[str, str] | None:
    """The two halves of a cell such as `3,1`, `(3, 1)` or `1,5; 2,5`."""
    if _BARE.fullmatch(cell):
        return None
    if usual := _USUAL_PAIR.fullmatch(cell):
        return usual[2], usual[3]
    inner = _plain(cell)
    if bracketed := _BRACKETED.fullmatch(inner):
        inner = (bracketed[1] or bracketed[2] or "").strip()
    elif is_number(inner) and len(re.findall(CURRENCY, inner)) == 1:
        return None  # One sum of money, such as $1,200 or 1,5 €.
    for separator in (";", "|", ", ", None, ","):
        parts = [part.strip() for part in inner.split(separator)]
        if len(parts) == 2 and all(map(is_number, parts)):
            thousands = separator in (",", None) and re.fullmatch(r"0\d+", parts[1])
            two_pairs = separator is None and not bracketed and all("," in x for x in parts)
            if separator is None and "," in parts[0] and "/" in parts[1]:
                continue  # `3,2 1/2` ends in a mixed number.
            return None if thousands or two_pairs else (parts[0], parts[1])
    return None


def resembles_pair(cell: str) -> bool:
    """Whether a cell that is no pair may have been meant for one, as `3,x` and `k,-k` were."""
    halves = [half.strip(" ()[]") for half in re.split("[,;]", _plain(cell))]
    if len(halves) < 2 or cell.startswith("'") or " \\ " in cell:
        return False
    return any(map(is_number, halves)) or not re.search(r"[^\W\d_]{2}", cell)


def holds_pairs(lines: Sequence[Sequence[str]]) -> bool:
    """Whether a table is one of pairs. Full lines count for more than stray numbers."""
    pairs = sum(sum(map(is_pair, line)) ** 2 for line in lines)
    runs = (groupby(is_number(x) and not is_pair(x) for x in line) for line in lines)
    singles = sum(max((sum(run) for _, run in line), default=0) ** 2 for line in runs)
    return pairs > 0 and 2 * pairs >= singles


def in_order(cells: Sequence[str]) -> bool:
    """Whether the numbers rise or fall, as they do when they name strategies."""
    with suppress(InputError):
        numbers = [read_number(cell) for cell in cells if is_number(cell)]
        return sorted(set(numbers)) in (numbers, numbers[::-1])
    return False


@cache
def read_number(cell: str) -> Fraction:
    if _BARE.fullmatch(cell):
        return parse_number(cell)
    plain = _plain(cell)
    if _THOUSANDS.search(plain):
        plain = plain.replace(",", "")
    if number := _NUMBER.fullmatch(plain):
        return parse_number(number[1] + number[2])
    if not cell:
        raise InputError("it is empty")
    if (bracketed := re.fullmatch(r"\((.*)\)", plain)) and is_number(size := bracketed[1]):
        raise InputError(f"{quoted(cell)} could mean {size} or -{size}: write one of those")
    return parse_number(cell)


def has_decimal_commas(cells: Iterable[str]) -> bool:
    return any(re.fullmatch(r"\W?\d+,\d+", cell) for cell in cells if "," in cell)


def read_beside(cell: str, decimal_commas: bool) -> Fraction:
    """A number in a table that may have decimal commas elsewhere."""
    if decimal_commas and re.fullmatch(r"\D?[1-9]\d{0,2}\.\d{3}", cell):
        raise InputError(f"beside decimal commas, '{cell}' could mean thousands")
    return read_number(cell)


def read_pair(cell: str) -> tuple[str, str]:
    if pair := split_pair(cell):
        return pair
    if not cell:
        raise InputError("it is empty")
    raise InputError(f"{quoted(cell)} is not a pair of payoffs such as 3,1")


def _plain(cell: str) -> str:
    if not cell.isascii():
        if re.fullmatch(r"\W?\d{1,3}([\u00a0\u202f]\d{3})+([.,]\d+)?", cell):
            cell = "".join(cell.split())  # A space that does not break groups thousands.
        vulgar = rf"(?<![\d./])(?:\d++\s?)?(?:{VULGAR})(?!\d)"
        cell = re.sub(vulgar, lambda x: plain_fraction(x[0].translate(PLAIN_SIGNS)), cell)
        power = r"(?<![\w.])(\d{1,4})([⁰¹²³⁴-⁹]{1,2})(?![\w/\u2044])"
        cell = re.sub(power, lambda x: str(int(x[1]) ** int(normalize("NFKC", x[2]))), cell)
    return _UNDERLINES.sub("", cell.translate(PLAIN_SIGNS)).strip()
