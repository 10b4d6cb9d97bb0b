"""Tables in which the players' payoffs stand apart: in columns of their own, or two matrices."""

import re
from itertools import dropwhile, pairwise

from ccq_tui.engine.catalogue.layouts.block import Layout
from ccq_tui.engine.catalogue.layouts.grid import DIVIDER, GridRow, corner_of, players_in
from ccq_tui.engine.catalogue.layouts.notes import COMMENT, captions_backwards, owners
from ccq_tui.engine.catalogue.layouts.payoffs import is_number, is_pair
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.text import plural
from ccq_tui.engine.table.game import require_size

_PAIRS_IN_DISGUISE = {
    r"-?[$£]\d+,\d{3}": "Each cell could be a pair, or thousands. Write $100, $100 or $100100.",
    r"-?\d+ ?/ ?-?\d+": "Each cell could be a pair, or a fraction. Write a pair as 3,2.",
}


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


class Stack(Layout):
    """Rows of single numbers, which may be two matrices with one above the other.

    `height` and `width` are 0, unless the first row could be lrsnash's line of sizes.
    """

    def __init__(self, rows: list[GridRow], zero_sum: bool) -> None:
        super().__init__(rows, pairs=False)
        self._given, self._zero_sum = rows, zero_sum
        self.body = [n for n in self.holding if not self.has_corner(self.rows[n])] or self.holding
        self.gaps = [j - i for i, j in pairwise(self.body)]
        first = self.rows[self.body[0]].cells
        sized = self.gaps and re.fullmatch(r"[1-9]\d{0,17}\t[1-9]\d{0,17}", "\t".join(first))
        self.height, self.width = map(int, first) if sized and len(first) == 2 else (0, 0)

    def matrices(self) -> list[list[GridRow]]:
        """Split at the line of sizes, a caption, a header, a gap or repeated labels, if any."""
        if self.height and (sized := self._by_sizes()):
            return sized
        cut = self._cut()
        return [self._given[:cut], self._given[cut:]] if cut else [self._given]

    def doubt(self) -> str:
        """A reason to doubt that this is one matrix, such as a gap in it, if there is one."""
        body, gaps = self.body, self.gaps
        if self.width == self.length and 1 < self.height < len(body) - 1:
            return self._announcement()
        cells = [cell for n in body for cell in self.rows[n].cells[self.start :]]
        for pattern, doubt in _PAIRS_IN_DISGUISE.items():
            if all(re.fullmatch(pattern, cell) for cell in cells):
                return doubt
        if max(gaps, default=1) > 1 and (len(set(gaps)) > 1 or len(gaps) == 1):
            second = gaps.index(max(gaps)) + 1
            return (
                f"There is a gap before {self.rows[body[second]].place.lower()}, with "
                f"{plural(second, 'row')} above it and {len(body) - second} below. Two matrices "
                "need the same shape, and a line of sizes if each is one row."
            )
        return ""

    def _cut(self) -> int:
        """The row at which a second matrix starts, or else 0."""
        body, half = self.body, len(self.body) // 2
        between = [self.rows[i + 1 : j] for i, j in pairwise(body)]
        blanks = [sum(map(_is_blank, rows)) for rows in between]
        if worded := [n for n, rows in enumerate(between) if blanks[n] < len(rows)]:
            # Text that is shaped like a row may be a damaged one, unless it is at the middle.
            widest = max(worded, key=blanks.__getitem__)
            text = [row for row in between[widest] if row.cells]
            damaged = len(text) == 1 and len(text[0].filled) == self.length > 1
            return 0 if damaged and 2 * (widest + 1) != len(body) else body[widest] + 1
        if half < 2 or len(body) % 2:
            return 0
        labels = [self.rows[n].cells[: self.start] for n in body]
        repeated = self.start and labels[:half] == labels[half:]
        parted = blanks.pop(half - 1) > max(blanks) and not (self._zero_sum and self.start)
        return body[half - 1] + 1 if repeated or parted else 0

    def _by_sizes(self) -> list[list[GridRow]]:
        height, width, rows, body, gaps = self.height, self.width, self.rows, self.body, self.gaps
        # With two columns, the line could be the first row of one matrix.
        evident = self.length != 2 or (gaps[0] > 1 and 1 in gaps)
        lines = [row for row in rows[body[0] + 1 : body[-1] + 1] if not _is_blank(row)]
        if len(lines) == 2 and all(len(row.cells) == height * width for row in lines):
            starts = range(0, height * width, width)  # Each matrix is on one line.
            lines = [GridRow(row.place, row.cells[n : n + width]) for row in lines for n in starts]
        follows = (gaps[0] > 1 or len(lines) > 2) and len(lines) == len(body) - 1
        if len(lines) == 2 * height and sum(len(row.cells) != width for row in lines) < 2:
            likely = height > 1 and (not self._zero_sum or _are_opposite(lines, height))
            if evident or len(set(gaps)) > 1 or likely:
                return [rows[: body[0]] + lines[:height], lines[height:] + rows[body[-1] + 1 :]]
        elif evident and not self.start and not (self._zero_sum and self.length == 2) and follows:
            require_size(height, width)
            raise InputError(self._announcement())
        return []

    def _announcement(self) -> str:
        return (
            f"{self.rows[self.body[0]].place} announces two {self.height}x{self.width} matrices, "
            f"but {plural(len(self.gaps), 'row')} of {self.length} follow."
        )


def _is_blank(row: GridRow) -> bool:
    return not row.cells or bool(COMMENT.match(row.text))


def _are_opposite(lines: list[GridRow], height: int) -> bool:
    ours, theirs = ([x for row in y for x in row.cells] for y in (lines[:height], lines[height:]))
    return all(a == b == "0" or f"-{a}" == b or a == f"-{b}" for a, b in zip(ours, theirs))
