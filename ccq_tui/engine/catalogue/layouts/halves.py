"""Spreadsheets in which each player's payoffs have their own columns."""

from itertools import dropwhile

from ccq_tui.engine.catalogue.layouts.grid import DIVIDER, GridRow, corner_of, players_in
from ccq_tui.engine.catalogue.layouts.payoffs import is_number, is_pair
from ccq_tui.engine.catalogue.seats import captions_backwards, owners
from ccq_tui.engine.core.errors import InputError


def join_halves(rows: list[GridRow]) -> list[GridRow]:
    """Make pairs where the header gives each cell two columns of numbers."""
    numeric = [n for n, x in enumerate(rows) if x.cells[2:] and all(map(is_number, x.cells[1:]))]
    for index, (place, top) in enumerate(rows):
        below = list(dropwhile(lambda row: not row.cells, rows[index + 1 :]))
        sound = [rows[n] for n in numeric if n > index]
        if len(top) < 2 or not sound or any(map(is_pair, top)) or len(sound[0].cells) % 2 == 0:
            continue
        named = players_in(top[0]) or players_in(below[0].cells[0])
        length, under = len(sound[0].cells), below[0].cells[1:]
        count, upper = length // 2, list(dict.fromkeys(filter(None, top[1:])))
        two_headers = len(upper) == 2 and _is_twice(under, count)
        if _is_twice(top[1:], count):
            labels, players, apart = top[1 : 1 + count], [], True
        elif two_headers and _names_players(place, upper, under, sound):
            labels, players, apart, below = under[:count], upper, True, below[1:]
        elif labels := _labels_over(top, length):
            players, apart = [], False
            if under and under == under[:2] * count and not is_number(under[0]):
                players, below = under[:2], below[1:]
        else:
            continue
        halves = [(1 + n, 1 + count + n) if apart else (1 + 2 * n, 2 + 2 * n) for n in range(count)]
        if players and captions_backwards(players, named):
            halves, players = [(b, a) for a, b in halves], players[::-1]
        header = GridRow(place, [corner_of(named or players) if players else top[0], *labels])
        return [*rows[:index], header, *(_joined(row, halves) for row in below)]
    return rows


def _is_twice(labels: list[str], count: int) -> bool:
    """Whether the labels come twice over, as they do above two matrices side by side."""
    worded = all(labels) and not any(map(is_number, labels))
    return worded and labels == labels[:count] * 2 and len(set(labels)) == count > 1


def _names_players(place: str, upper: list[str], under: list[str], body: list[GridRow]) -> bool:
    """Of two headers, whether the upper names the players and the lower their strategies."""
    if len(under) > 4:
        return True
    strategies = {"l", "r", "left", "right", *(row.cells[0].lower() for row in body)}
    for first, second, answer in ((upper, under[:2], True), (under[:2], upper, False)):
        named = None not in owners(first) and not {x.lower() for x in first} <= strategies
        if named or {name.lower() for name in second} <= strategies:
            return answer
    raise InputError(
        f"{place} could name the players or their strategies. Call the players Player 1 and "
        "Player 2."
    )


def _labels_over(top: list[str], length: int) -> list[str]:
    """Labels that each span two columns. A merged cell is saved twice, or before a blank."""
    if not top[0] and len(top) == (length + 1) // 2 > 2 and all(top[1:]):
        return top[1:]
    labels, seconds = top[1::2], top[2::2]
    merged = len(top) == length - 1 and not any(seconds)
    twice = len(top) == length and seconds == labels and len(set(labels)) == len(labels)
    twice = twice and not (top[0] and is_number(top[-1]))
    return labels if (merged or twice) and len(labels) > 1 and all(labels) else []


def _joined(row: GridRow, halves: list[tuple[int, int]]) -> GridRow:
    if not any(map(is_number, row.cells[1:])) or len(row.cells) < 3:
        return row
    pairs = (f"{row.cell(a)}; {row.cell(b)}" for a, b in halves)
    return GridRow(row.place, [row.cells[0], *pairs, *row.cells[1 + 2 * len(halves) :]])


def stack_side_by_side(rows: list[GridRow]) -> list[GridRow]:
    """Put below the first a second matrix that stands beside it, past an empty column."""
    body = [row for row in rows if sum(map(is_number, row.cells)) > 2]
    if len(body) < 2 or any(is_pair(cell) and not is_number(cell) for cell in body[0].cells):
        return rows
    used = {index for row in body for index, cell in enumerate(row.cells) if cell}
    for gap in (n for n in range(min(used), max(used)) if n not in used):
        left, right = (sum(map(is_number, x)) for x in (body[-1].cells[:gap], body[-1].cells[gap:]))
        if left == right > 1 and not all(map(is_pair, body[-1].filled[-left:])):
            first = [GridRow(row.place, row.cells[:gap]) for row in rows]
            margin, start = [""] * min(used), min(n for n in used if n > gap)
            second = [GridRow(f"{x.place}, on the right", margin + x.cells[start:]) for x in rows]
            return [*first, GridRow("", [DIVIDER]), *second]
    return rows
