"""Every centipede round that a person has played."""

from collections import Counter
from datetime import UTC, datetime
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from ccq_tui.engine.centipede.game import Centipede
from ccq_tui.engine.core.numbers import decimal_text, typed_text
from ccq_tui.engine.core.text import csv_text, spreadsheet_text
from ccq_tui.storage import store

_COLUMNS = (
    "name series round played payoffs turns player_1 player_2 ending payoff_1 payoff_2 "
    "custom_endings"
)


def record_round(
    series_id: str, number: int, game: Centipede, ending: int, players: tuple[str, str]
) -> None:
    """Rounds count from 1, and endings from 0."""
    now = datetime.now(UTC).isoformat(timespec="seconds")
    paid = map(typed_text, game.endings[ending])
    store.write(
        ("series", (series_id, *_key(game), *players)),
        ("rounds", (series_id, number, now, ending + 1, *paid)),
    )


def history_csv(name: str = "") -> str:
    """The name, and each series' random id, let a class pool its files."""
    rows = store.read(
        "SELECT series, round, played, payoffs, turns, player_1, player_2, ending, payoff_1,"
        " payoff_2, endings FROM rounds JOIN series ON id = series ORDER BY rounds.rowid"
    )
    lines = (
        [spreadsheet_text(name), *row, _decimal(first), _decimal(second), endings]
        for *row, first, second, endings in rows
    )
    return csv_text([_COLUMNS.split(), *lines])


def _decimal(payoff: str) -> str:
    """A spreadsheet would take 1/3 for a date."""
    return decimal_text(Fraction(payoff), 15) if "/" in payoff else payoff


class Past(NamedTuple):
    """A series as far as it was played. `game` is its payoffs, turns and any custom endings."""

    day: str
    game: tuple[str, float, str]
    players: tuple[str, str]
    endings: Counter[int]
    scores: tuple[Fraction, Fraction]

    @property
    def rounds(self) -> int:
        return self.endings.total()


def past_series(game: Centipede | None = None) -> list[Past]:
    """Newest first: all of them, or those of one game."""
    rows = store.read(
        "SELECT id, substr(min(played), 1, 10), payoffs, turns, endings, player_1, player_2,"
        " ending, count(*), payoff_1, payoff_2 FROM rounds JOIN series ON id = series"
        + (" WHERE payoffs = ? AND turns = ? AND endings = ?" if game else "")
        + " GROUP BY id, ending ORDER BY max(rounds.rowid) DESC",
        *(_key(game) if game else ()),
    )
    found: dict[str, Past] = {}
    number = cache(Fraction)
    for series, day, payoffs, turns, endings, one, two, ending, count, a, b in rows:
        fresh = Past(day, (payoffs, turns, endings), (one, two), Counter(), (number(0),) * 2)
        past = found.get(series, fresh)
        past.endings[ending - 1] = count
        scores = past.scores[0] + count * number(a), past.scores[1] + count * number(b)
        found[series] = past._replace(scores=scores)
    return list(found.values())


def _key(game: Centipede) -> tuple[str, float, str]:
    listed = game.endings if game.family == "custom" else ()
    endings = "; ".join(f"({typed_text(a)}, {typed_text(b)})" for a, b in listed)
    return game.family, game.turns, endings
