"""Every centipede round that a person has played."""

from datetime import UTC, datetime
from fractions import Fraction

from ccq_tui.engine.centipede.series import Series
from ccq_tui.engine.numbers import decimal_text, typed_text
from ccq_tui.engine.text import csv_text, spreadsheet_text
from ccq_tui.storage import store

PERSON = "person"
_COLUMNS = (
    "name series round played payoffs turns player_1 player_2 ending payoff_1 payoff_2 "
    "custom_endings"
)


def record_round(series_id: str, series: Series, players: tuple[str, str]) -> None:
    """Store the round that has just ended."""
    game, ending = series.game, series.rounds[-1].ending
    listed = game.endings if game.family == "custom" else ()
    endings = "; ".join(f"({typed_text(a)}, {typed_text(b)})" for a, b in listed)
    now = datetime.now(UTC).isoformat(timespec="seconds")
    paid = map(typed_text, game.endings[ending])
    store.write(
        ("series", (series_id, game.family, game.turns, endings, *players)),
        ("rounds", (series_id, len(series.rounds), now, ending + 1, *paid)),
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


def past_series() -> list[tuple[str, str, int, str, str, int, float]]:
    """Newest first: the day, payoffs, turns, both players, rounds, and the mean ending."""
    return store.read(
        "SELECT substr(min(played), 1, 10), payoffs, turns, player_1, player_2, count(*),"
        " avg(ending) FROM rounds JOIN series ON id = series"
        " GROUP BY id ORDER BY max(rounds.rowid) DESC"
    )
