"""Every centipede round that a person has played."""

from datetime import UTC, datetime

from ccq_tui.engine.centipede.series import Series
from ccq_tui.engine.numbers import typed_text
from ccq_tui.engine.text import csv_text, spreadsheet_text
from ccq_tui.storage.store import transaction

PERSON = "person"


def record_round(series_id: str, series: Series, players: tuple[str, str]) -> None:
    """Store the round that has just ended."""
    game, ending = series.game, series.rounds[-1].ending
    listed = game.endings if game.family == "custom" else ()
    endings = "; ".join(f"({typed_text(a)}, {typed_text(b)})" for a, b in listed)
    now = datetime.now(UTC).isoformat(timespec="seconds")
    with transaction() as database:
        database.execute(
            "INSERT OR IGNORE INTO series VALUES (?, ?, ?, ?, ?, ?)",
            (series_id, game.family, game.turns, endings, *players),
        )
        database.execute(
            "INSERT INTO rounds VALUES (?, ?, ?, ?, ?, ?)",
            (
                series_id,
                len(series.rounds),
                now,
                ending + 1,
                *map(typed_text, game.endings[ending]),
            ),
        )


def history_csv(name: str = "") -> str:
    """The name, and each series' random id, let a class pool its files."""
    with transaction() as database:
        rows = database.execute(
            "SELECT series, round, played, payoffs, turns, player_1, player_2, ending,"
            " payoff_1, payoff_2, endings AS custom_endings"
            " FROM rounds JOIN series ON id = series ORDER BY rounds.rowid"
        )
        header = ["name", *(column[0] for column in rows.description)]
        return csv_text([header, *([spreadsheet_text(name), *row] for row in rows)])


def past_series() -> list[tuple[str, str, int, str, str, int, float]]:
    """Newest first: the day, payoffs, turns, both players, rounds, and the mean ending."""
    with transaction() as database:
        return database.execute(
            "SELECT substr(min(played), 1, 10), payoffs, turns, player_1, player_2, count(*),"
            " avg(ending) FROM rounds JOIN series ON id = series"
            " GROUP BY id ORDER BY max(rounds.rowid) DESC"
        ).fetchall()
