"""Attempts as a CSV file, and a class's files summed up."""

import csv
import io
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from ccq_tui.engine.errors import InputError
from ccq_tui.engine.files import read_file, require_path
from ccq_tui.engine.tabular import Record, Tabular
from ccq_tui.engine.text import decoded, quoted, records_csv, visible

VERSION, MAX_BYTES = 1, 20_000_000
_ENDINGS = ".csv", ".tsv", ".txt", ".xlsx", ".ods"
_NEEDED = "set", "challenge", "prediction", "prediction_right", "won", "stars"
_TRUTH = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}


class _NotAnExport(InputError):
    pass


class Attempt(NamedTuple):
    """At a challenge or a practice problem. `id` tells the same one in two files."""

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
    skipped: tuple[str, ...] = ()  # files in a folder that are no exports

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
        for (title, name), done in sorted(
            found.items(), key=lambda x: (x[0][0], x[0][1].casefold())
        ):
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
        for (title, challenge), students in self._by_challenge().items():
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

    def records(self) -> Iterator[Record]:
        """A gradebook: the best stars at each challenge, which are None if it was never tried."""
        best = {
            f"{title}: {challenge}": {
                x: max(t.stars for t in tries) for x, tries in students.items()
            }
            for (title, challenge), students in self._by_challenge().items()
        }
        predicted = Counter[object]()
        for row in self.students():
            predicted[row["name"]] += int(str(row["predicted"]))
        for name in sorted({x.name for x in self.attempts}, key=str.casefold):
            stars = {column: found.get(name) for column, found in best.items()}
            total = sum(filter(None, stars.values()))
            yield {"name": name, "stars": total, "predicted": predicted[name], **stars}

    def __repr__(self) -> str:
        students = len({x.name for x in self.attempts})
        return f"ClassResults({students:,} students, {len(self.attempts):,} attempts)"


def class_results(*paths: str | os.PathLike[str]) -> ClassResults:
    """From exported files, or folders of them. A row with no name takes its file's."""
    found: dict[object, Attempt] = {}
    spelling: dict[str, str] = {}
    named, skipped = list(map(require_path, paths)), []
    for path in _files(named):
        try:
            for number, attempt in enumerate(_attempts(path)):
                name = spelling.setdefault(attempt.name.casefold(), attempt.name)
                key = (name, attempt.id) if attempt.id else (path, number)
                found.setdefault(key, attempt._replace(name=name))
        except InputError as error:
            if path in named or not isinstance(error, _NotAnExport):
                raise InputError(f"{path}: {error}") from None
            skipped.append(visible(str(path)))
    return ClassResults(tuple(sorted(found.values(), key=lambda x: x.played)), tuple(skipped))


def _files(paths: Sequence[Path]) -> list[Path]:
    files = []
    for path in paths:
        inside = sorted(path.rglob("[!.~]*")) if os.path.isdir(path) else None
        files += [path] if inside is None else [x for x in inside if x.suffix.lower() in _ENDINGS]
    if not files:
        raise InputError("There are no results files there.")
    return list(dict.fromkeys(files))


def _attempts(path: Path) -> Iterator[Attempt]:
    header, unnamed = list[str](), visible(path.stem)
    for number, cells in enumerate(_rows(path), 1):
        if "stars" in "".join(cells).lower() and {*_NEEDED} <= {*_column_names(cells)}:
            header = _column_names(cells)
        elif header:
            row = dict(zip(header, map(_text, cells)))
            if not (row.get("set") or row.get("challenge") or row.get("id")):
                continue  # It is empty, or someone's total.
            try:
                yield _attempt(row, unnamed)
            except InputError as error:
                raise InputError(f"row {number}: {error}") from None
    if not header:
        raise _NotAnExport(
            f"it is not an export of results, with the columns {', '.join(_NEEDED)}."
        )


def _rows(path: Path) -> Iterable[list[str]]:
    if len(content := read_file(path, MAX_BYTES)) > MAX_BYTES:
        raise InputError(f"a results file has up to {MAX_BYTES:,} bytes.")
    if content.startswith(b"PK"):
        from ccq_tui.engine.matrix.formats.workbook import parse_workbook

        return [row.cells for row in parse_workbook(content).rows]
    text = decoded(content)
    after_column = re.search(r"prediction.right\W*?([,;\t|])", text, re.I)
    try:
        return list(
            csv.reader(
                io.StringIO(text, newline=None),
                delimiter=after_column[1] if after_column else ",",
                skipinitialspace=True,
            )
        )
    except csv.Error as error:
        raise InputError(f"{error}.") from None


@lru_cache(maxsize=4096)
def _text(cell: str) -> str:
    """Without the mark that kept a spreadsheet from running it."""
    return normalize("NFC", visible(cell)).removeprefix("'")


def _column_names(cells: list[str]) -> list[str]:
    return [visible(cell).lower().replace(" ", "_") for cell in cells]


def _whole(cell: str) -> int | None:
    found = re.fullmatch(r"([0-9]{1,9})([.,]0+)?", cell)
    return int(found[1]) if found else None


def _attempt(row: dict[str, str], unnamed: str) -> Attempt:
    for column in (x for x in _NEEDED if not row.get(x)):
        raise InputError(f"there is nothing under {column}.")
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
