from dataclasses import replace
from itertools import product
from types import SimpleNamespace

import numpy as np
import pytest

from ccq_tui.engine.agents.sampling import Odds
from ccq_tui.engine.play.tournament import Tournament
from ccq_tui.views.look import DARK
from ccq_tui.views.play.league import (
    draw_league,
    draw_margins,
    margins_size,
    margins_title,
    signed,
)
from tests.views.screen import cells, find, lines, targets, text_at

ODDS = Odds((0.5, 0.375), 0.125, 0.0, (12.3456, -0.0004), 7.891, 0.0, 2000)


class Figures(SimpleNamespace):
    """A tournament's figures, chosen to try the layout."""

    rank, tally = Tournament.rank, Tournament.tally

    def but(self, **changes):
        return Figures(**vars(self) | changes)


def tournament(count, scale=90, constant_sum=True, **changes):
    upper = np.triu(scale * np.random.default_rng(count).uniform(-1, 1, (count, count)), 1)
    upper[0, 1] = 0
    return Figures(
        roster=SimpleNamespace(by_mean=False, rounds=1, constant_sum=constant_sum),
        names=tuple(f"entrant-{chr(97 + n)}" for n in range(count)),
        margins=(upper - upper.T).tolist(),
        tolerance=2,
        **dict.fromkeys(("scores", "exploitability", "mix", "nash_averages"), (0.0,) * count),
    ).but(**changes)


LEAGUE = tournament(
    4,
    margins=[[0, 0, 5, 40], [0, 0, 0, 30], [-5, 0, 0, 9], [-40, -30, -9, 0]],
    mix=(0.996, 0.004, 0, 0),
    nash_averages=(0, 0, -4.98, -39.96),
    exploitability=(2, None, 37.5, 150),
    scores=(11.25, 7.5, 1, -19.75),
)


def test_the_league_in_full():
    canvas = draw_league(LEAGUE, 1, 90, 6, DARK)
    assert canvas.plain.splitlines() == [
        "                won, drawn  share of   against  exploitable    mean",
        "                  and lost  best mix  best mix          for   score   how exploitable",
        "  1 entrant-a      2  1  0      100%         0            2 +11.250",
        "› 2 entrant-b      1  2  0       <1%         0            -  +7.500",
        "  3 entrant-c      1  1  1         -      -5.0         37.5  +1.000   ■■■■■",
        "  4 entrant-d      0  0  3         -     -40.0          150 -19.750   " + "■" * 20,
    ]
    shown = cells(canvas)
    assert {n: {y for _, y in x} for n, x in targets(canvas).items()} == {
        n: {n + 2} for n in range(4)
    }
    assert all(len(x) == 90 for x in targets(canvas).values())
    assert {y for (_, y), cell in shown.items() if cell.paper} == {3} and shown[0, 3].paper
    assert [shown[5, y].ink for y in (2, 3)] == [DARK.accent, DARK.ink]
    assert [shown[45, y].ink for y in (3, 4)] == [DARK.good, DARK.bad]
    assert [shown[58, y].ink for y in (2, 3, 4)] == [DARK.good, DARK.ink, DARK.ink]


def test_bars_need_room_and_something_to_show():
    assert ["how" in draw_league(LEAGUE, 0, x, 6, DARK).plain for x in (84, 85)] == [False, True]
    safe = LEAGUE.but(exploitability=(0, 2, 1e-9, None), names=("x" * 70,) * 4)
    rows = lines(draw_league(safe, None, 100, 6, DARK))
    assert "how" not in rows[1] and "…" in rows[2] and rows[2].endswith("+11.250")


@pytest.mark.parametrize(("chosen", "arrows", "first"), [(0, "▼", 1), (4, "▲▼", 4), (8, "▲", 7)])
def test_a_long_league_scrolls(chosen, arrows, first):
    rows = lines(draw_league(tournament(9), chosen, 78, 5, DARK))
    assert rows[1].startswith(f"{arrows} more") and [int(x[1:3]) - first for x in rows[2:]] == [
        0,
        1,
        2,
    ]


@pytest.mark.parametrize(("scale", "slack"), [(1, 0.0005), (90, 0.05)])
@pytest.mark.parametrize(
    ("width", "height", "wide", "tall"), [(41, 5, 7, 1), (47, 12, 8, 2), (100, 30, 12, 3)]
)
def test_every_margin_is_under_its_heading_and_beside_its_name(
    scale, slack, width, height, wide, tall
):
    table = tournament(4, scale)
    canvas = draw_margins(table, (1, 2), width, height, DARK)
    shown, places, rows = cells(canvas), targets(canvas), lines(canvas)
    left, largest = (width - 13 - 4 * wide) // 2, np.max(table.margins)
    assert set(places) == set(product(range(4), repeat=2))
    for (i, j), found in places.items():
        x, y, margin = left + 13 + j * wide, 1 + i * tall, table.margins[i][j]
        assert set(found) == set(product(range(x, x + wide), range(y, y + tall)))
        tint = DARK.tint(DARK.good if margin > 0 else DARK.bad, (abs(margin) / largest) ** 0.6 / 2)
        assert {shown[place].paper for place in found} == {tint}
        text = rows[y + tall // 2][x : x + wide]
        assert text[-1] != " " and text.strip() == text_at(shown, found).strip()
        assert text.strip() == "·" if i == j else abs(float(text) - margin) <= slack
        assert any(shown[place].style.reverse for place in found) == ((i, j) == (1, 2))
        assert shown[x + wide - 1, y + tall // 2].ink == (DARK.ink if margin else DARK.muted)
        assert rows[0][x : x + wide] == {7: str(j + 1), 8: "entran…", 12: table.names[j]}[
            wide
        ].rjust(wide)
        assert find(canvas, f" {i + 1} {table.names[i]}") == [(left, y + tall // 2)]
    assert "more" not in canvas.plain


@pytest.mark.parametrize("cursor", [None, (0, 8), (8, 0), (4, 5), (2, 2)])
def test_a_large_table_scrolls_to_the_cursor_and_points_to_the_rest(cursor):
    canvas = draw_margins(tournament(9), cursor, 29, 5, DARK)
    rows, columns = map(set, zip(*targets(canvas)))
    assert (cursor or (0, 0)) in targets(canvas) and (len(rows), len(columns)) == (4, 3)
    hidden = 0 not in columns, 8 not in columns, 0 not in rows, 8 not in rows
    assert tuple(arrow in lines(canvas)[0] for arrow in "◀▶▲▼") == hidden


@pytest.mark.parametrize(
    ("margin", "scale", "narrow", "roomy"),
    [
        (0.256, 1, "+.26", "+0.256"), (-1, 19, "-1.0", "-1.000"), (0, 1, "0", "0"),
        (-0.5, 20, "-.50", "-0.50"), (1, 20, "+1.0", "+1.0"), (-20.6, 90, "-21", "-20.6"),
        (999, 999, "+999", "+999.0"), (999.5, 1e4, "+1k", "+1k"), (-12_345, 1e5, "-10k", "-12.3k"),
    ],
)  # fmt: skip
def test_figures_suit_their_size_and_room(margin, scale, narrow, roomy):
    assert (signed(margin, scale, 4), signed(margin, scale, 7)) == (narrow, roomy)


@pytest.mark.parametrize(("room", "width"), [(20, 38), (50, 48), (200, 73)])
def test_the_suggested_size_shows_every_cell(room, width):
    table = tournament(5)
    assert margins_size(table, room) == (width, 6)
    assert len(targets(draw_margins(table, None, width, 6, DARK))) == 25
    long = table.but(names=("x" * 50, *table.names[1:]))
    assert f" 1 {'x' * 21}… " in draw_margins(long, None, *margins_size(long, room), DARK).plain
    assert "score" in margins_title(table) and "lead" in margins_title(
        tournament(5, constant_sum=False)
    )


def test_the_odds_in_a_sentence():
    chances, rest = "A wins 50.0%, B wins 37.5%, draw 12.5%", ". Scores 12.35 and 0; 7.89 moves."
    assert str(replace(ODDS, cut_off=0.0004)) == chances + rest
    assert str(replace(ODDS, sampled=True)) == f"{chances} (from sampled games){rest}"
    cut = str(replace(ODDS, cut_off=0.0005, scores=(0.1234, 1)))
    assert cut.endswith("0.123 and 1; 7.89 moves. 0.1% are cut off at 2,000 moves.")
