"""Attempts as a CSV file, and a class's files summed up."""

import glob
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize

from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.files import require_path
from ccq_tui.engine.core.tabular import Record, Tabular
from ccq_tui.engine.core.text import quoted, records_csv, visible
from ccq_tui.engine.teaching.codes import PRACTICE
from ccq_tui.engine.teaching.course import MAX_CHALLENGES, STARS, Course, built_in, read_course
from ccq_tui.engine.teaching.dates import When, settle
from ccq_tui.engine.teaching.rows import read_rows

VERSION = 1
_NEEDED = "set", "challenge", "prediction", "prediction_right", "won", "stars"
_TRUTH = dict.fromkeys(("yes", "true", "1", "1.0"), True)
_TRUTH |= dict.fromkeys(("no", "false", "0", "0.0"), False)


class Attempt(NamedTuple):
    """One try at a challenge or practice problem. `id` identifies it across files."""

    name: str
    set: str
    challenge: str
    prediction: str
    prediction_right: bool
    won: bool
    stars: int
    result: float | None = None
    played: str = ""
    id: str = ""
    number: int = 0  # the challenge's, in its set


def attempts_csv(attempts: Iterable[Attempt]) -> str:
    def row(attempt: Attempt) -> Record:
        flags = {x: ("no", "yes")[getattr(attempt, x)] for x in ("prediction_right", "won")}
        return attempt._asdict() | flags | {"version": VERSION}

    return records_csv(map(row, attempts))


@dataclass(frozen=True, repr=False)
class ClassResults(Tabular):
    """`attempts` are in the order of play. As a table, it has a row for each student."""

    attempts: tuple[Attempt, ...]
    skipped: tuple[str, ...] = ()  # the files and rows that were not counted
    notes: tuple[str, ...] = ()  # why each was not, and whatever else should be checked
    sets: tuple[Course, ...] = ()  # whose challenges are known by name, tried or not

    @cached_property
    def _tries(self) -> dict[tuple[str, str], dict[str, list[Attempt]]]:
        """By set and challenge, in their order, and then by student. Untried ones are there too."""
        numbers = {(x.set, x.challenge): x.number for x in self.attempts}
        numbered = defaultdict[str, set[int]](set)
        for x in self.attempts:
            numbered[x.set].add(min(x.number, MAX_CHALLENGES))
        for title, tried in numbered.items():
            sets = [x.challenges for x in self.sets if x.title == title]
            listed = [(x.title, n) for one in sets for n, x in enumerate(one, 1)]
            # Without its set, an untried challenge shows only as a gap in the numbers.
            gaps = [(f"Number {n}", n) for n in range(1, max(tried)) if n not in tried]
            for challenge, number in listed or gaps:
                numbers.setdefault((title, challenge), number)
        found: dict[tuple[str, str], dict[str, list[Attempt]]]
        found = {key: {} for key in sorted(numbers, key=lambda key: (key[0], numbers[key]))}
        for x in self.attempts:
            found[x.set, x.challenge].setdefault(x.name, []).append(x)
        return found

    def students(self) -> Iterator[Record]:
        """Each student's best stars in each set, and first predictions."""
        found: dict[tuple[str, str], list[list[Attempt]]] = defaultdict(list)
        for (title, _), students in self._tries.items():
            for name, tries in students.items():
                found[title, name].append(tries)
        for title, name in sorted(found, key=lambda key: (key[0], key[1].casefold())):
            done = found[title, name]
            about = {"set": title, "name": name, "stars": sum(map(_best, done))}
            yield about | _counts(done) | {"attempts": sum(map(len, done))}

    def challenges(self) -> Iterator[Record]:
        """How many tried each, won it and predicted it at first, and the commonest wrong answer."""
        for (title, challenge), students in self._tries.items():
            done = list(students.values())
            wrong = Counter(first.prediction for first, *_ in done if not first.prediction_right)
            commonest = "{} ({})".format(*wrong.most_common(1)[0]) if wrong else ""
            about = {"set": title, "challenge": challenge}
            yield about | _counts(done) | {"commonest_wrong": commonest}

    def records(self) -> Iterator[Record]:
        """A gradebook: the best stars at each challenge, which are None if it was never tried."""
        columns = {": ".join(key): students for key, students in self._tries.items() if students}
        for name in sorted({x.name for x in self.attempts}, key=str.casefold):
            done = [students[name] for students in self._tries.values() if name in students]
            totals = {"stars": sum(map(_best, done)), "predicted": _counts(done)["predicted"]}
            stars = {column: _best(x[name]) if name in x else None for column, x in columns.items()}
            yield {"name": name, **totals, **stars}

    def to_json(self) -> dict[str, Any]:
        """What `results --json` prints."""
        tables = {"students": list(self.students()), "challenges": list(self.challenges())}
        return {**tables, "skipped": list(self.skipped), "notes": list(self.notes)}

    def __repr__(self) -> str:
        students = len({x.name for x in self.attempts})
        return f"ClassResults({students:,} students, {len(self.attempts):,} attempts)"


def _best(tries: list[Attempt]) -> int:
    return max(x.stars for x in tries)


def _counts(done: list[list[Attempt]]) -> dict[str, Any]:
    """Each list is one student's tries at one challenge."""
    won = sum(any(x.won for x in tries) for tries in done)
    return {"tried": len(done), "won": won, "predicted": sum(x[0].prediction_right for x in done)}


def class_results(*paths: str | os.PathLike[str]) -> ClassResults:
    """Read exported files, folders or patterns. A set's .toml file names its challenges."""
    tally, sets = _Tally(), [built_in()]
    for path in _files(named := list(map(require_path, paths))):
        try:
            if path.suffix.lower() == ".toml":
                sets.append(read_course(path))
            else:
                tally.read(path)
        except InputError as error:
            if named == [path] or (path in named and not os.path.exists(path)):
                raise InputError(f"{path}: {error}") from None
            tally.skip(str(path), error)
    for name, files in tally.files.items():
        if len(files) > 1:
            tally.notes.append(f"Counted as one student: {name}, in {' and '.join(files)}.")
    attempts = tally.in_order_of_play()
    skipped, notes = (tuple(map(visible, x)) for x in (tally.skipped, tally.notes))
    return ClassResults(attempts, skipped, notes, tuple(sets))


def _files(paths: Sequence[Path]) -> list[Path]:
    files = []
    for named in paths:
        # Windows leaves it to each program to expand *.csv.
        matches = [] if os.path.exists(named) else sorted(glob.glob(str(named)))  # noqa: PTH207
        for path in map(Path, matches or [str(named)]):
            inside = sorted(path.rglob("*")) if os.path.isdir(path) else None
            files += [path] if inside is None else [x for x in inside if not os.path.isdir(x)]
    if not files:
        raise InputError("There are no results files there.")
    return list(dict.fromkeys(files))


class _Entry(NamedTuple):
    """An attempt as one file has it. `place` is the file and the row."""

    attempt: Attempt
    place: str
    when: When


class _Tally:
    """Each row of each file ends up among the attempts, or is named with the reason."""

    def __init__(self) -> None:
        self.skipped, self.notes = list[str](), list[str]()
        self.files = defaultdict[str, dict[str, None]](dict)  # for each student
        self._entries: dict[object, _Entry] = {}
        self._copies: list[tuple[object, _Entry]] = []  # of entries, with their keys
        self._spelling: dict[str, str] = {}

    def skip(self, place: str, reason: object) -> None:
        self.skipped.append(place)
        self.notes.append(f"Skipped {place}: {reason}")

    def read(self, path: Path) -> None:
        """Sorting can leave rows above the header, so the first header serves for those too."""
        rows, dates = list(read_rows(path)), defaultdict[str, list[When]](list)
        headers = [_header(cells) for _, cells, _ in rows]
        if any(x.count("challenge") > 1 for x in headers if x):
            raise InputError("it has exports side by side. Put one below the other.")
        if all(headers) and rows:
            self.skip(str(path), "it has a header, and no attempts.")
        header = next(filter(None, headers), None)
        if not header and not any(len(x) > 6 and x[5] in ("yes", "no") for _, x, _ in rows):
            columns = ", ".join(_NEEDED)
            raise InputError(f"it is not an export of results, with the columns {columns}.")
        header, file, stem = header or [*Attempt._fields, "version"], str(path), visible(path.stem)
        for (place, cells, mended), found in zip(rows, headers):
            if found:
                header = found
                continue
            row = dict(zip(header, cells))
            try:
                attempt, clash = self._attempt(row, stem)
                self._count(_Entry(attempt, place, when := When(attempt.played, file)))
            except InputError as error:
                self.skip(place, error)
                continue
            dates[attempt.name].append(when)
            if mended:
                self._doubt(place, "has a stray quotation mark")
            if not row.get("version") and "version" in header:
                self._doubt(place, "is cut short")
            if any(cells[len(header) :]):
                self._doubt(place, "has more cells than the header")
            if not row.get("name"):
                self._doubt(place, "has no name, and takes its file's")
            if clash:
                self._doubt(place, f"contradicts itself: {clash}")
        settle(dates.values())

    def _doubt(self, place: str, doubt: str) -> None:
        self.notes.append(f"Counted {place}, which {doubt}.")

    def _attempt(self, row: dict[str, str], unnamed: str) -> tuple[Attempt, str]:
        """The attempt under its student's first spelling, and any contradiction in it."""
        needed, played = tuple(map(row.get, _NEEDED)), row.get("played", "")
        if not row.get("version") and all(needed) and re.fullmatch(r"r[0-9a-f]+", played):
            raise InputError("a cell is missing, and the rest have moved left.")
        outcome, clash = _outcome(needed, row.get("version"))
        name = self._spelling.setdefault(*_spelled(row.get("name") or unnamed))
        number = _whole(row.get("number", "")) or 0
        return Attempt._make((name, *outcome, None, played, row.get("id", ""), number)), clash

    def _count(self, entry: _Entry) -> None:
        attempt, name = entry.attempt, entry.attempt.name
        self.files[name][entry.when.file] = None
        key = (name, attempt.id) if attempt.id else entry.place
        if (first := self._entries.setdefault(key, entry)) is not entry:
            if any(getattr(first.attempt, x) != getattr(attempt, x) for x in _NEEDED):
                raise InputError(f"it differs from another row of {name}'s with the same id.")
            self._copies.append((key, entry))

    def in_order_of_play(self) -> tuple[Attempt, ...]:
        """Notes each first try that is in doubt, if the other try has another prediction."""
        for kept, copy in self._copies:
            self._entries[kept] = max(self._entries[kept], copy, key=lambda x: x.when.precision)
        entries = sorted(self._entries.values(), key=lambda x: x.when.time)
        firsts, doubts = dict[object, _Entry](), dict[object, str]()
        for entry in entries:
            x = entry.attempt
            first = firsts.setdefault(key := (x.name, x.set, x.challenge), entry)
            if x.prediction == first.attempt.prediction or key in doubts:
                continue
            if not first.when.precedes(entry.when):
                doubts[key] = (
                    f"Assumed that {x.name}'s first try at {x.challenge} is {first.place}, and not "
                    f"{entry.place}: played is {quoted(first.attempt.played)} and "
                    f"{quoted(x.played)}."
                )
        self.notes += doubts.values()
        return tuple(x.attempt for x in entries)


@lru_cache(maxsize=64)
def _spelled(typed: str) -> tuple[str, str]:
    """What all spellings of a name have in common, and this spelling."""
    name = " ".join(typed.split())
    return normalize("NFKC", name).casefold(), name


def _header(cells: list[str]) -> list[str] | None:
    """The columns' names, if this is a header with no row of results joined to it."""
    if "yes" in cells or "no" in cells or "stars" not in "".join(cells).lower():
        return None
    names = [re.sub(r"[ -]", "_", cell.lower()) for cell in cells]
    return names if {*_NEEDED} <= {*names} and not _TRUTH.keys() & {*names} else None


@lru_cache(maxsize=4096)
def _whole(cell: str) -> int | None:
    found = re.fullmatch(r"([0-9]{1,9})([.,]0+)?", cell)
    return int(found[1]) if found else None


@lru_cache(maxsize=4096)
def _outcome(cells: tuple[str, ...], version: str | None) -> tuple[tuple[object, ...], str]:
    """The values of the needed columns, and any contradiction. A class has few different ones."""
    for column, cell in zip(_NEEDED, cells):
        if not cell:
            raise InputError(f"there is nothing under {column}.")
    if version and _whole(version) != VERSION:
        raise InputError(f"version {quoted(version)} is not one that this ccq-tui reads.")
    title, challenge, prediction, right, won, typed = cells
    flags = _flag("prediction_right", right), _flag("won", won)
    if (stars := _whole(typed)) is None or stars > STARS:
        raise InputError(f"stars is {quoted(typed)}, and not 0, 1, 2 or 3.")
    practice = title.startswith(PRACTICE) and bool(re.match(r"\d\. ", challenge))
    return (title, challenge, prediction, *flags, stars), _contradiction(practice, *flags, stars)


def _flag(column: str, cell: str) -> bool:
    if cell.lower() not in _TRUTH:
        raise InputError(f"{column} is {quoted(cell)}, and not yes or no.")
    return _TRUTH[cell.lower()]


def _contradiction(practice: bool, right: bool, won: bool, stars: int) -> str:
    """Why no try could have ended so, or else empty."""
    if practice:
        if won != right:
            return "in practice, won and prediction_right are always the same"
        possible, what = [int(won)], "a right answer" if won else "a wrong answer"
    elif won:
        possible = [1 + right, 2 + right]
        what = "a win with a right prediction" if right else "a win with a wrong prediction"
    else:
        possible, what = [0], "a loss"
    if stars in possible:
        return ""
    return f"stars is {stars}, but {what} earns {' or '.join(map(str, possible))}"
