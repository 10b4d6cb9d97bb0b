"""When attempts were played, from dates that a spreadsheet may have rewritten.

A time is ISO text with only the parts that are known, so that times sort as text.
"""

import re
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import cached_property
from itertools import product

_ORDERS = "dmy", "mdy", "ymd"  # of the day, the month and the year
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec"
_ISO = re.compile(r"(\d{4}-\d\d-\d\d)[T ](\d\d(?::[\d:.]+)?)(?:Z|\+00:00|([-+][\d:]+))?")
_CLOCK = re.compile(r"(\d\d?):(\d\d)(:\d\d)?(?:[.,]\d+)?(?: *([ap])\.? ?m\b)?")
_FILLER = re.compile(r"the date|\b(?:at|mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(?:st|nd|rd|th)")
_DAY_ZERO = datetime(1899, 12, 30, tzinfo=UTC)  # from which spreadsheets count days
_FIRST_YEAR = 2020  # Nothing was played earlier, so 1/9/27 is not in 2001.


class When:
    """Unless its `time` is `sure`, and so the same by every order, `settle` picks it."""

    def __init__(self, cell: str, file: str) -> None:
        self._cell, self.file, self.time = cell, file, _unambiguous(cell)
        self.sure = bool(self.time)

    @cached_property
    def readings(self) -> dict[str, str]:
        """The time by each order that makes sense."""
        return dict.fromkeys(_ORDERS, self.time) if self.sure else _readings(self._cell)

    @property
    def precision(self) -> int:
        return len(self.time) if self.readings else 0

    def precedes(self, other: When) -> bool:
        """Whether it is the earlier, however the two are read."""
        if self.sure and other.sure:
            return _before(self.time, other.time)
        ours, theirs = self.readings, other.readings
        if self.file == other.file and ours.keys() == theirs.keys():
            pairs = [(ours[order], theirs[order]) for order in ours]
        else:
            pairs = list(product(ours.values(), theirs.values()))
        return bool(pairs) and all(_before(*pair) for pair in pairs)


def _before(time: str, other: str) -> bool:
    """A day is not before a time on that day."""
    return time < other and not other.startswith(time)


def settle(students: Collection[list[When]]) -> None:
    """Tell days from months in one file, by each student's own dates if they allow only one way.

    Otherwise the file's other dates suggest a way, or else the order of the rows does.
    """
    if all(x.sure for own in students for x in own):
        return
    in_file = Counter(order for own in students for x in own for order in x.readings)
    for own in students:
        times = {
            order: [x.readings[order] for x in own if order in x.readings] for order in _ORDERS
        }
        most = max(map(len, times.values()))
        orders = [order for order in _ORDERS if len(times[order]) == most]
        orders.sort(key=lambda order: (-in_file[order], times[order] != sorted(times[order])))
        time = ""  # A row with no date follows the one above it.
        for x in own:
            kept = {order: x.readings[order] for order in orders if order in x.readings}
            x.readings = kept or x.readings
            x.time = time = next(iter(x.readings.values()), time)


def _readings(cell: str) -> dict[str, str]:
    """Such as 1/9/2027 9:00, 9 Jan 27 or 46396.375. `########` has none."""
    text, clock, found = _FILLER.sub("", cell.lower()), "", {}
    if match := _CLOCK.search(text):
        hours, minutes, seconds, half = match.groups("")
        hour = int(hours) % 12 + 12 * (half == "p") if half else int(hours)
        text, clock = text.replace(match[0], " "), f"T{hour:02}:{minutes}{seconds}"
    words = re.findall(r"\d+|[^\W\d]+", text)
    for order in _ORDERS:
        with suppress(ValueError, OverflowError):
            found[order] = f"{_day(dict(zip(order, words, strict=True)))}{clock}"
    return found


def _unambiguous(cell: str) -> str:
    if iso := _ISO.fullmatch(cell):
        if not iso[3]:
            return f"{iso[1]}T{iso[2]}"
        with suppress(ValueError, OverflowError):
            return f"{datetime.fromisoformat(cell).astimezone(UTC):%Y-%m-%dT%H:%M:%S}"
    if re.fullmatch(r"[4-9]\d{4}([.,]\d+)?", cell):
        time = _DAY_ZERO + timedelta(float(cell.replace(",", ".")))
        return f"{time.date()}" if cell.isdigit() else f"{time:%Y-%m-%dT%H:%M:%S}"
    return ""


def _day(parts: dict[str, str]) -> date:
    month = parts["m"]
    number = int(month) if month.isdigit() else _MONTHS.split().index(month[:3]) + 1
    if (year := int(parts["y"]) + (2000 if len(parts["y"]) == 2 else 0)) < _FIRST_YEAR:
        raise ValueError(year)
    return date(year, number, int(parts["d"]))
