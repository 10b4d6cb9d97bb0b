"""Keeping users' text as text, wherever it ends up."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Literal

lazy from ftfy import guess_bytes

from ccq_tui.engine.core.errors import InputError

_VISIBLE = {
    **{code: 0x2400 + code for code in range(0x20)},
    **dict.fromkeys([*range(0x7F, 0xA0), *range(0xD800, 0xE000)], 0xFFFD),
    **dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)], 0xFFFD),
    **dict.fromkeys(map(ord, "\t\n\r\u2028\u2029\ufeff"), ord(" ")),
}
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_NOT_TEXT = re.compile(rf"[=+\-@'\d]|\.\d|(true|false)$|({_MONTHS})[a-z]*\W*\d", re.I)


def visible(text: str) -> str:
    """One line in which control characters are symbols, so that no terminal obeys them."""
    return (text if text.isprintable() else text.translate(_VISIBLE)).strip()


def decoded(data: bytes) -> str:
    with suppress(UnicodeDecodeError):
        if "\0" not in (text := guess_bytes(data)[0]):
            return text.removeprefix("\ufeff")
    raise InputError("This is not a text file. Save a table as CSV, .xlsx or .ods.")


def quoted(text: str) -> str:
    """A short, harmless copy of the text for an error message."""
    shown = visible(text)
    return f"'{shown[:37]}...'" if len(shown) > 40 else f"'{shown}'"


def spreadsheet_text(text: str) -> str:
    """Mark text that a spreadsheet would otherwise run as a formula, or turn into a date."""
    return f"'{text}" if _NOT_TEXT.match(text) and not is_plain_number(text) else text


def is_plain_number(text: str) -> bool:
    """Whether a spreadsheet would save the text again just as it is."""
    return bool(re.fullmatch(r"0|-?(0(?=\.)|[1-9][0-9]{0,9})(\.[0-9]{0,3}[1-9])?", text))


def markdown_text(text: str) -> str:
    return "".join(f"\\{c}" if c in "\\`*_{}[]<>|#&~$!" else c for c in text)


def csv_text(rows: Iterable[Iterable[object]], *, quote_all: bool = False) -> str:
    out = io.StringIO()
    quoting: Literal[0, 1] = csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL
    csv.writer(out, lineterminator="\n", quoting=quoting).writerows(rows)
    text = out.getvalue()
    return text if text.isascii() else f"\ufeff{text}"  # Excel needs the mark to read UTF-8.


def records_csv(records: Iterable[Mapping[str, object]]) -> str:
    """Records as CSV, under a header of their keys. All but numbers are marked as text."""

    def cell(value: object) -> object:
        if value is None:
            return ""
        return value if isinstance(value, int | float) else spreadsheet_text(visible(str(value)))

    rows = list(records)
    return csv_text(map(cell, x) for x in [*rows[:1], *(row.values() for row in rows)])


def textbook(formula: str) -> str:
    """`2*b*(a - c)^2` as `2b(a - c)²`. A dot stays where two names could be read as one."""
    formula = re.sub(r"\^(\d+)", lambda x: x[1].translate(_RAISED), formula)
    long_names = re.search(r"[^\W\d⁰¹²³⁴-⁹]{2}|_", formula)
    joined = r"(?<=\))\*|\*(?=\()" if long_names else r"(?<!\d)\*|\*(?=\()"
    return re.sub(rf"{joined}|\b(\d+)\*(?![eE]\d)", r"\1", formula).replace("*", "·")


def plural(count: float, noun: str, many: str = "") -> str:
    return f"{count:,} {noun if count == 1 else many or noun + 's'}"


def listed(parts: Sequence[str], word: str = "and") -> str:
    """Such as "x, y and z"."""
    return f"{', '.join(parts[:-1])} {word} {parts[-1]}" if len(parts) > 1 else "".join(parts)


def distinct_names(labels: Sequence[str]) -> tuple[str, ...]:
    """The labels, with a number added to each that is empty or repeated."""
    if all(labels) and len(set(labels)) == len(labels):
        return tuple(labels)
    counts = Counter(labels)
    return tuple(x if x and counts[x] == 1 else f"{x}#{n}" for n, x in enumerate(labels, 1))


def numbered_players(count: int) -> tuple[str, ...]:
    return tuple(f"Player {n + 1}" for n in range(count))


def size_text(shape: Iterable[int]) -> str:
    """Such as "2x3x2"."""
    return "x".join(map(str, shape))
