"""Tables typed with spaces, in which a label may have several words."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from ccq_tui.engine.catalogue.layouts import payoffs
from ccq_tui.engine.catalogue.layouts.grid import GridRow, Line, is_corner
from ccq_tui.engine.catalogue.layouts.notes import COMMENT, NUMBERED, is_sentence
from ccq_tui.engine.catalogue.layouts.outcomes import PAID
from ccq_tui.engine.catalogue.layouts.payoffs import is_number, is_pair, is_payoff
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import PLAIN_SIGNS, VULGAR
from ccq_tui.engine.core.text import quoted

Words = list[re.Match[str]]
_BRACKETS = r"\([^()]{0,900}\)|\[[^\[\]]{0,900}\]"
_THOUSANDS = r"[$£]\d{1,3}(?:,\d{3})+(?!\d)"
_PIECE = rf'(?:{_BRACKETS}|"[^"]*"|{_THOUSANDS}|[^\s,|])++(?: {payoffs.CURRENCY}(?![\d-]))?'
_WORD = re.compile(
    rf"{payoffs.MARK}*+(?:{_BRACKETS}){payoffs.MARK}*+(?![^\s,(\[])"
    rf"|{_PIECE},{_PIECE}(?=,\s)"  # a comma after each pair
    rf"|{_PIECE}(?:\s*+,++\s*+(?:[-+−–] )?{_PIECE})*+"
)


def words_of(text: str) -> Words:
    """Split a line at spaces, keeping `3, 1` and `(3, 1)` as one word each."""
    text = re.sub(r"(?<=\)) ?(->|=>|=|→) ", lambda arrow: " " * len(arrow[0]), text)
    return list(_WORD.finditer(text.rstrip(" ;").expandtabs()))


def parse_spaced(lines: list[Line]) -> list[GridRow]:
    aligned = _aligned_cells([text for _, text in lines])
    words = [words_of(text) for _, text in lines]
    pairs = payoffs.holds_pairs([aligned.get(n) or _each(line) for n, line in enumerate(words)])
    cut = [[] if n in aligned else _cut(lines[n][0], line, pairs) for n, line in enumerate(words)]
    is_paid = is_pair if pairs else is_number
    counts = [sum(is_paid(_text(cell)) for cell in line if len(cell) == 1) for line in cut]
    if not aligned and not any(counts):
        return [GridRow(place, _each(line)) for (place, _), line in zip(lines, words)]
    full = cut[max(reversed(range(len(cut))), key=counts.__getitem__)]
    labels = [_text(line[0]) for line, count in zip(cut, counts) if count]
    rows = []
    for number, (place, text) in enumerate(lines):
        line, below = cut[number], next(filter(None, cut[number + 1 :]), [])
        cells = list(map(_text, line))
        if COMMENT.match(text.strip()):
            cells = [text.strip()]
        elif number in aligned:
            cells = aligned[number]
        elif len(line) == 1 and not counts[number] and len(below) > 1:
            cells = _header(words[number], max(below, full, key=len), labels, pairs) or cells
        elif not (number and counts[number - 1]) and _is_header_of_payoffs(line, below):
            cells = ["", *cells]
        elif len(line) == len(full) - 1 > 0 and not is_payoff(_text(full[0])):
            cells = _with_damaged_cell(line)
        rows.append(GridRow(place, cells))
    _require_whole_numbers(loose := [row for n, row in enumerate(rows) if n not in aligned])
    if not pairs:
        _require_distinct_labels(loose)
    return rows


def _aligned_cells(texts: list[str]) -> dict[int, list[str]]:
    """By line number, each header and its rows, if two spaces or more divide their columns."""
    lines = [list(re.finditer(r"\S+(?: \S+)*", text.expandtabs())) for text in texts]
    found: dict[int, list[str]] = {}
    columns: Words = []
    for number, line in enumerate(lines):
        rows = list(takewhile(lambda row: len(row) > 1, lines[number + 1 : number + 300]))
        if header := _aligned_header(line, rows, first=not columns):
            found[number], columns = header, line[len(line) - len(header) + 1 :]
        elif columns and (cells := _aligned_row(line, columns)):
            found[number] = cells
        elif len(line) < 2:
            columns = []
    return found


def _aligned_header(line: Words, rows: list[Words], first: bool) -> list[str] | None:
    """The line as a header with a corner cell, if it has a label for each column below."""
    names, sound = _each(line), [row for row in rows if _is_sound(row)]
    if len(line) < 2 or not sound:
        return None
    length, worded = max(map(len, sound)), not any(map(is_payoff, names))
    indented = all(line[0].start() > row[0].end() for row in sound)
    if length == len(line) + 1 and (indented or (first and worded)):
        return ["", *names]
    # In `U 3  0`, the first gap is narrow by chance.
    crowded = all(is_payoff(row[0][0].split()[-1]) and " " in row[0][0] for row in sound)
    crowded = crowded and all(map(is_payoff, _each(sound[0][1:])))
    ended = is_payoff(names[-1].split()[-1]) and not re.match(r"[^\W\d]", names[-1])
    return names if length == len(line) and first and worded and not (crowded or ended) else None


def _is_sound(row: Words) -> bool:
    """Whether a row ends in payoffs, after at most two labels."""
    return is_payoff(row[-1][0]) and all(map(is_payoff, _each(row[2:])))


def _aligned_row(line: Words, columns: Words) -> list[str] | None:
    if len(line) == len(columns) + 1:
        return _each(line)
    if not 1 < len(line) <= len(columns) or line[0].end() >= columns[0].start():
        return None
    under = [
        [cell[0] for cell in line[1:] if cell.start() < name.end() and name.start() < cell.end()]
        for name in columns
    ]
    cells = [cell for found in under for cell in found]
    whole = cells == _each(line[1:]) and all(map(is_payoff, cells))
    return [line[0][0], *("".join(found) for found in under)] if whole else None


def _cut(place: str, words: Words, pairs: bool) -> list[Words]:
    """All the words before the first payoff are one label. A line with none is one cell."""
    texts = _each(words)
    if pairs:
        found = [is_pair(text) or payoffs.resembles_pair(text) for text in texts]
        is_row = any(map(is_pair, texts)) or (any(found[-1:]) and _is_formula(texts[-1]))
    else:
        found = [bool(re.match(r"\W{0,2}\d", text)) or is_number(text) for text in texts]
        is_row = any(map(is_number, _each(words_of(NUMBERED.sub("", _text(words))))))
    quoting = not pairs and sum(map(is_number, texts)) < 2 and is_sentence(_text(words))
    if not is_row or not any(found) or quoting:
        return [words] if words else []
    first = found.index(True)
    if any(text.translate(PLAIN_SIGNS) == "-" and paid for text, paid in zip(texts, found[1:])):
        fix = "Join it to its number, or remove it."
        raise InputError(f"{place} has a dash that stands apart. {fix}")
    return ([words[:first]] if first else []) + [[word] for word in words[first:]]


def _is_formula(text: str) -> bool:
    return not re.search(r"[^\W\d_]{2}", text) and not re.fullmatch(r"\(?[A-Z], ?[A-Z]\)?", text)


def _header(words: Words, row: list[Words], labels: Sequence[str], pairs: bool) -> list[str] | None:
    """A line of text as one label for each column of a row, if it divides so."""
    line, texts, width = _text(words), _each(words), len(row) - 1
    if is_corner(_text(row[0])) or re.search(r": |\d-\d", line) or NUMBERED.fullmatch(line):
        return None  # It is a title.
    over_outcomes = PAID.search(texts[-1]) and len(texts) == width + len(row[0]) > 2
    if over_outcomes and not any(map(is_number, texts)):
        return texts
    indented, initials = words[0].start() > row[0][-1].end(), max(map(len, texts)) < 3
    unlabelled = (is_pair if pairs else is_number)(_text(row[0]))
    if unlabelled and not indented and not (initials and len(texts) == width > 1):
        return texts if initials and len(texts) == len(row) else None
    if re.fullmatch(r".+ [\\/] \S+( \d+)?", corner := " ".join(texts[:-width])):
        return [corner, *texts[-width:]]
    own = list(labels[:width]) if " ".join(labels[:width]) == " ".join(texts) else []
    for names in (own, texts, _lined_up(words, row[1:])):
        if _are_names(names, width) and (width > 1 or len(texts) == 1 or indented):
            return ["", *names]
    if _are_names(texts[1:], width):
        return texts
    return ["", *texts] if 2 * len(texts) == width > 2 and (indented or initials) else None


def _are_names(names: list[str], count: int) -> bool:
    """Whether these are so many labels. A mixture of words and numbers is more likely a title."""
    return len(names) == count and sum(map(is_number, names)) in (0, count)


def _lined_up(words: Words, columns: list[Words]) -> list[str]:
    """Labels that each start, or each end, just where their column does."""
    starts = [n for n, word in enumerate(words) if word.start() in {c[0].start() for c in columns}]
    ends = [n + 1 for n, word in enumerate(words) if word.end() in {c[0].end() for c in columns}]
    for cuts in ([*starts, len(words)], [0, *ends]):
        if len(cuts) == len(columns) + 1 and (cuts[0], cuts[-1]) == (0, len(words)):
            return [_text(words[i:j]) for i, j in pairwise(cuts)]
    return []


def _is_header_of_payoffs(line: list[Words], below: list[Words]) -> bool:
    """Whether a line that looks like payoffs is a header, by its indent or its brackets."""
    if not line or len(line) != len(below) - 1 or not is_payoff(_text(line[0])):
        return False
    bracketed = [_text(cell).startswith("(") for cell in (line[-1], below[0], below[-1])]
    return line[0][0].start() > below[0][-1].end() or bracketed == [True, True, False]


def _with_damaged_cell(line: list[Words]) -> list[str]:
    """In a short row, a label's last word that has no letter is more likely the first payoff."""
    label, *rest = line
    if rest and len(label) > 1 and not any(map(str.isalpha, label[-1][0])):
        line = [label[:-1], label[-1:], *rest]
    return list(map(_text, line))


def _require_distinct_labels(rows: list[GridRow]) -> None:
    """`Plan 1` and `Plan 2` would otherwise be two rows named Plan, each with a payoff more."""
    for upper, lower in pairwise(rows):
        twins = len(lower.cells) > 2 and upper.cell(0) == lower.cell(0) != ""
        if twins and not is_number(lower.cell(0)) and is_number(lower.cell(1)):
            raise InputError(
                f"{lower.place} has the same label as the row above. If a number is part of a "
                "label, put the label in quotes."
            )


def _require_whole_numbers(rows: list[GridRow]) -> None:
    """In `Up 2 1/2,0`, the 2 is part of the label only if there is another such as `Up 3`."""
    stems = [row.cell(0).rstrip("0123456789") for row in rows]
    for row, stem in zip(rows, stems):
        ends_number = re.match(rf"\d+/|0\d\d|{VULGAR}", row.cell(1))
        if ends_number and re.search(r" -?\d+$", row.cell(0)) and stems.count(stem) == 1:
            raise InputError(
                f"{row.place}: {quoted(row.cell(0))} could end in part of the next number. "
                "Join the parts, as in 5/2 or 1000, or put commas or tabs between the columns."
            )


def _each(words: Words) -> list[str]:
    return [_text([word]) for word in words]


def _text(words: Words) -> str:
    text = words[0].string[words[0].start() : words[-1].end()] if words else ""
    return text[1:-1] if text[:1] == '"' and re.fullmatch(r'"[^"]*"', text) else text
