"""Attempts as a CSV file, and a class's files summed up."""

import csv
import glob
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize

from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.files import read_file, require_path
from ccq_tui.engine.core.tabular import Record, Tabular
from ccq_tui.engine.core.text import decoded, quoted, records_csv, visible
from ccq_tui.engine.teaching.course import MAX_CHALLENGES, Course, built_in, read_course
lazy from ccq_tui.engine.catalogue.tables.workbook import parse_workbook

VERSION, MAX_BYTES, _MAX_LINE = 1, 20_000_000, 10_000
_SEPARATORS = ",;\t|"
_QUOTED = rf'(?<![^{_SEPARATORS} ])"(?:[^"]|"")*+"(?![^{_SEPARATORS} ])'  # a whole cell
# A quoted cell can hold a line break, but not so many separators that it swallows a row.
_WORDS = rf'(?:[^"{_SEPARATORS}]++|"")*+'
_CELL = rf'(?<![^{_SEPARATORS}\n])"{_WORDS}(?:[^"]{_WORDS}){{0,9}}+"(?![^{_SEPARATORS}\n])'
_ROW = rf"((?:{_CELL}|.)*+)\n"
_NEEDED = "set", "challenge", "prediction", "prediction_right", "won", "stars"
_TRUTH = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}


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

    def _by_challenge(self) -> dict[tuple[str, str], dict[str, list[Attempt]]]:
        found: dict[tuple[str, str], dict[str, list[Attempt]]] = defaultdict(dict)
        for x in self.attempts:
            found[x.set, x.challenge].setdefault(x.name, []).append(x)
        numbers = {(x.set, x.challenge): x.number for x in self.attempts}
        return {key: found[key] for key in sorted(found, key=lambda key: (key[0], numbers[key]))}

    def students(self) -> Iterator[Record]:
        """Each student's best stars in each set, and first predictions."""
        found: dict[tuple[str, str], list[list[Attempt]]] = defaultdict(list)
        for (title, _), students in self._by_challenge().items():
            for name, tries in students.items():
                found[title, name].append(tries)
        for title, name in sorted(found, key=lambda key: (key[0], key[1].casefold())):
            done = found[title, name]
            yield {
                "set": title,
                "name": name,
                "stars": sum(max(x.stars for x in tries) for tries in done),
                "tried": len(done),
                "won": sum(any(x.won for x in tries) for tries in done),
                "predicted": sum(tries[0].prediction_right for tries in done),
                "attempts": sum(map(len, done)),
            }

    def challenges(self) -> Iterator[Record]:
        """How many tried each, won it and predicted it at first, and the commonest wrong answer."""
        found, numbers = self._by_challenge(), self._untried()
        numbers |= {(x.set, x.challenge): x.number for x in self.attempts}
        for title, challenge in sorted(found | numbers, key=lambda key: (key[0], numbers[key])):
            students = found.get((title, challenge), {})
            firsts = [tries[0] for tries in students.values()]
            wrong = Counter(x.prediction for x in firsts if not x.prediction_right).most_common(1)
            yield {
                "set": title,
                "challenge": challenge,
                "tried": len(firsts),
                "won": sum(any(x.won for x in tries) for tries in students.values()),
                "predicted": sum(x.prediction_right for x in firsts),
                "commonest_wrong": "{} ({})".format(*wrong[0]) if wrong else "",
            }

    def _untried(self) -> dict[tuple[str, str], int]:
        """Each challenge's number. Without its set, an untried one shows only as a gap."""
        numbers, found = defaultdict[str, set[int]](set), dict[tuple[str, str], int]()
        for attempt in self.attempts:
            numbers[attempt.set].add(min(attempt.number, MAX_CHALLENGES))
        for title, tried in numbers.items():
            sets = [x.challenges for x in self.sets if x.title == title]
            listed = [(x.title, n) for one in sets for n, x in enumerate(one, 1)]
            gaps = [(f"Number {n}", n) for n in range(1, max(tried)) if n not in tried]
            found |= {(title, challenge): n for challenge, n in listed or gaps}
        return found

    def records(self) -> Iterator[Record]:
        """A gradebook: the best stars at each challenge, which are None if it was never tried."""
        best = {}
        for (title, challenge), tried in self._by_challenge().items():
            best[f"{title}: {challenge}"] = {x: max(t.stars for t in tried[x]) for x in tried}
        predicted = Counter[object]()
        for row in self.students():
            predicted[row["name"]] += int(str(row["predicted"]))
        for name in sorted({x.name for x in self.attempts}, key=str.casefold):
            stars = {column: found.get(name) for column, found in best.items()}
            total = sum(filter(None, stars.values()))
            yield {"name": name, "stars": total, "predicted": predicted[name], **stars}

    def to_json(self) -> dict[str, Any]:
        """What `results --json` prints."""
        tables = {"students": list(self.students()), "challenges": list(self.challenges())}
        return {**tables, "skipped": list(self.skipped), "notes": list(self.notes)}

    def __repr__(self) -> str:
        students = len({x.name for x in self.attempts})
        return f"ClassResults({students:,} students, {len(self.attempts):,} attempts)"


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
    attempts = tuple(sorted(tally.attempts.values(), key=lambda x: x.played))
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


class _Tally:
    """Each row of each file ends up among the attempts, or is named with the reason."""

    def __init__(self) -> None:
        self.attempts: dict[object, Attempt] = {}
        self.skipped, self.notes = list[str](), list[str]()
        self.files = defaultdict[str, dict[str, None]](dict)  # for each student
        self._spelling: dict[str, str] = {}

    def skip(self, place: str, reason: InputError) -> None:
        self.skipped.append(place)
        self.notes.append(f"Skipped {place}: {reason}")

    def read(self, path: Path) -> None:
        """Sorting can leave rows above the header, so the first header serves for those too."""
        rows = list(_rows(path))
        header = next(filter(None, (_header(cells) for _, cells, _ in rows)), None)
        if not header and not any(len(x) > 6 and x[5] in ("yes", "no") for _, x, _ in rows):
            columns = ", ".join(_NEEDED)
            raise InputError(f"it is not an export of results, with the columns {columns}.")
        header = header or [*Attempt._fields, "version"]
        for place, cells, mended in rows:
            if found := _header(cells):
                header = found
                continue
            row = dict(zip(header, map(_text, cells)))
            doubts = {
                "has a stray quotation mark": mended,
                "is cut short": "version" in header and not row.get("version"),
                "has more cells than the header": any(cells[len(header) :]),
                "has no name, and takes its file's": not row.get("name"),
            }
            try:
                self._count(_attempt(row, visible(path.stem)), path, place)
            except InputError as error:
                self.skip(f"{path}, {place}", error)
            else:
                self.notes += [f"Counted {path}, {place}, which {x}." for x in doubts if doubts[x]]

    def _count(self, attempt: Attempt, path: Path, place: str) -> None:
        name = self._spelling.setdefault(attempt.name.casefold(), attempt.name)
        self.files[name][str(path)] = None
        key = (name, attempt.id) if attempt.id else (path, place)
        first = self.attempts.setdefault(key, attempt := attempt._replace(name=name))
        if any(getattr(first, x) != getattr(attempt, x) for x in _NEEDED):
            raise InputError(f"it differs from another row of {name}'s with the same id.")


def _rows(path: Path) -> Iterator[tuple[str, list[str], bool]]:
    """Each row's place, its cells, and whether it had a stray quotation mark."""
    if len(content := read_file(path, MAX_BYTES)) > MAX_BYTES:
        raise InputError(f"a results file has up to {MAX_BYTES:,} bytes.")
    if content.startswith(b"PK\3\4"):
        sheet = parse_workbook(content)
        rows = [(x.place.replace("Row", "row"), x.cells, False) for x in sheet.rows]
    else:
        lines = enumerate(re.findall(_ROW, re.sub(r"\r\n?|\Z", "\n", decoded(content))), 1)
        rows = [(f"row {number}", *_split(line)) for number, line in lines]
    for place, cells, mended in rows:
        if cells and not any(cells[1:]):  # A spreadsheet took a whole line for one cell.
            cells, again = _split(cells[0])
            mended |= again
        if mended or any(map(str.strip, cells)):
            yield place, cells, mended


def _split(line: str) -> tuple[list[str], bool]:
    """Each row has its own separator, as exports get pasted together."""
    line = line[:_MAX_LINE].lstrip("\ufeff").replace("\n", " ")
    outside = re.sub(_QUOTED, "x", line)
    separator = max(_SEPARATORS, key=(outside.rstrip(_SEPARATORS) or line).count)
    if outside.count('"') % 2:
        line = re.sub(f'({_QUOTED})|"', lambda found: found[1] or "", line)
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), []), '"' in outside


@lru_cache(maxsize=4096)
def _text(cell: str) -> str:
    """The cell without the apostrophe that kept a spreadsheet from taking it for a formula."""
    return normalize("NFC", visible(cell)).removeprefix("'")


def _header(cells: list[str]) -> list[str] | None:
    """The columns' names, if this is a header with no row of results joined to it."""
    if "stars" not in "".join(cells).lower():
        return None
    names = [re.sub(r"[ -]", "_", _text(cell).lower()) for cell in cells]
    return names if {*_NEEDED} <= {*names} and not {"yes", "no"} & {*names} else None


def _whole(cell: str) -> int | None:
    found = re.fullmatch(r"([0-9]{1,9})([.,]0+)?", cell)
    return int(found[1]) if found else None


def _attempt(row: dict[str, str], unnamed: str) -> Attempt:
    for column in (x for x in _NEEDED if not row.get(x)):
        raise InputError(f"there is nothing under {column}.")
    if row.get("version", "") == "" and re.fullmatch(r"r[0-9a-f]+", row.get("played", "")):
        raise InputError("a cell is missing, and the rest have moved left.")
    if _whole(row.get("version") or str(VERSION)) != VERSION:
        raise InputError(f"version {quoted(row['version'])} is not one that this ccq-tui reads.")
    for column in (x for x in ("prediction_right", "won") if row[x].lower() not in _TRUTH):
        raise InputError(f"{column} is {quoted(row[column])}, and not yes or no.")
    if (stars := _whole(row["stars"])) is None or stars > 3:
        raise InputError(f"stars is {quoted(row['stars'])}, and not 0, 1, 2 or 3.")
    return Attempt(
        " ".join((row.get("name") or unnamed).split()),
        row["set"],
        row["challenge"],
        row["prediction"],
        _TRUTH[row["prediction_right"].lower()],
        _TRUTH[row["won"].lower()],
        stars,
        played=row.get("played", ""),
        id=row.get("id", ""),
        number=_whole(row.get("number", "")) or 0,
    )
