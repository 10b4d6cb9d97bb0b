from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from ccq_tui.engine.markov.odds import Odds
from ccq_tui.engine.markov.tournament import Tournament
from ccq_tui.views.look import DARK
from ccq_tui.views.markov.standings import draw_standings, odds_sentence, standings_size
from tests.views.screen import cells, find, lines, targets, text_at

ODDS = Odds((0.5, 0.375), 0.125, 0.0, (12.3456, -0.0004), 7.891, 0.0, 2000)


def tournament(scores, par=None):
    """The first entrant is like a best response: it has no exploitability or game with itself."""
    count = len(scores)
    results = [[replace(ODDS, scores=(x, 77.0)) for x in row] for row in scores]
    results[0][0] = None
    names = tuple(f"entrant-{chr(97 + n)}" for n in range(count))
    gains = None, *(abs(row[0]) / 2 for row in scores[1:])
    return Tournament(names, names, results, tuple(np.mean(scores, axis=1).tolist()), gains, par)


def random_scores(count, scale):
    return (scale * np.random.default_rng(count).uniform(-1, 1, (count, count))).tolist()


@pytest.mark.parametrize(("scale", "slack"), [(1, 0.005), (90, 0.05)])
@pytest.mark.parametrize(
    ("width", "height", "wide", "tall"), [(57, 6, 7, 1), (63, 13, 8, 2), (100, 30, 12, 3)]
)
def test_every_figure_is_under_its_heading_and_beside_its_name(
    scale, slack, width, height, wide, tall
):
    scores = random_scores(4, scale)
    table = tournament(scores)
    canvas = draw_standings(table, (1, 2), width, height, DARK)
    shown, places, rows = cells(canvas), targets(canvas), lines(canvas)
    assert set(places) == set(product(range(4), repeat=2))
    left = (width - 29 - 4 * wide) // 2
    start, end = left + 13, left + 13 + 4 * wide
    for (i, j), found in places.items():
        x, y = start + j * wide, 2 + i * tall
        assert set(found) == set(product(range(x, x + wide), range(y, y + tall)))
        assert len({shown[place].paper for place in found}) == 1 and shown[x, y].paper
        text = rows[y + tall // 2][x : x + wide]
        assert text[-1] != " " and text.strip() == text_at(shown, found).strip()
        assert text.strip() == "-" if i == j == 0 else abs(float(text) - scores[i][j]) <= slack
        assert any(shown[place].style.reverse for place in found) == ((i, j) == (1, 2))
        heading = {7: str(j + 1), 8: "entran…", 12: table.names[j]}[wide]
        assert rows[1][x : x + wide] == heading.rjust(wide)
        assert shown[x + wide - 1, 1].ink == DARK.players[1]
    for i, name in enumerate(table.names):
        y = 2 + i * tall + tall // 2
        assert rows[y][left:start] == f" {i + 1} {name} "
        assert shown[left + 3, y].ink == DARK.players[0]
        mean, gain = rows[y][end : end + 7], rows[y][end + 7 : end + 16]
        assert " " not in (mean[-1], gain[-1]) and abs(float(mean) - table.scores[i]) <= slack
        assert abs(float(gain) - table.exploitability[i]) <= slack if i else gain.strip() == "-"
    assert [row[end:].rstrip() for row in rows[:2]] == ["   both exploit-", "  seats  ability"]
    for text, place, colour in zip(
        ("as A", "as B"), ((left + 3, 1), ((start + end) // 2 - 2, 0)), DARK.players
    ):
        assert find(canvas, text) == [place] and shown[place].ink == colour
    assert not set("◀▶▲▼") & set(canvas.plain)


@pytest.mark.parametrize(("par", "reach"), [(None, 40), (10, 40), (-20, 60)])
def test_heat_shows_the_distance_from_par(par, reach):
    scores = [[0, 40, -90], [10, 5, -20], [25, -5, 0]]
    canvas = draw_standings(tournament(scores, par), None, 70, 5, DARK)
    shown = cells(canvas)
    for (i, j), (place, *_) in targets(canvas).items():
        lead = scores[i][j] - (par or 0)
        strength = min(abs(lead) / reach, 1) ** 0.7 / 2
        assert shown[place].paper == DARK.tint(DARK.good if lead > 0 else DARK.bad, strength)
    assert not any(cell.style.reverse for cell in shown.values())


@pytest.mark.parametrize("cursor", [None, (0, 8), (8, 0), (4, 5), (2, 2)])
def test_a_large_table_scrolls_to_the_cursor_and_points_to_the_rest(cursor):
    scores = random_scores(9, 90)
    canvas = draw_standings(tournament(scores), cursor, 45, 6, DARK)
    places, shown = targets(canvas), cells(canvas)
    rows, columns = map(set, zip(*places))
    assert (cursor or (0, 0)) in places and (len(rows), len(columns)) == (4, 3)
    hidden = 0 not in columns, 8 not in columns, 0 not in rows, 8 not in rows
    assert tuple(arrow in lines(canvas)[0] for arrow in "◀▶▲▼") == hidden
    for (i, j), found in places.items():
        assert text_at(shown, found).strip() == (str(round(scores[i][j])) if i or j else "-")
        assert shown[found[-1][0], 1].character == str(j + 1)


@pytest.mark.parametrize(
    ("score", "narrow", "roomy"),
    [
        (0.256, ".26", "0.26"), (-0.5, "-.50", "-0.50"), (-1, "-1.0", "-1.00"),
        (-0.001, ".00", "0.00"),
        (5, "5.00", "5.00"), (5.26, "5", "5.3"), (999, "999", "999.0"), (1000, "1k", "1k"),
        (-12_345, "-12k", "-12k"), (0, ".00", "0.00"),
    ],
)  # fmt: skip
def test_figures_suit_their_size_and_room(score, narrow, roomy):
    for width, text in ((39, narrow), (43, roomy)):
        canvas = draw_standings(tournament([[score] * 2] * 2), None, width, 4, DARK)
        assert text_at(cells(canvas), targets(canvas)[1, 1]).strip() == text


@pytest.mark.parametrize(("room", "width"), [(20, 54), (66, 64), (200, 89)])
def test_the_suggested_size_shows_every_cell(room, width):
    table = tournament(random_scores(5, 1))
    assert standings_size(table, room) == (width, 7)
    assert len(targets(draw_standings(table, None, width, 7, DARK))) == 25
    long = replace(table, names=("x" * 50, *table.names[1:]))
    assert f" 1 {'x' * 21}… " in draw_standings(long, None, *standings_size(long, room), DARK).plain


def test_the_odds_in_a_sentence():
    chances, rest = "A wins 50.0%, B wins 37.5%, draw 12.5%", ". Scores 12.35 and 0; 7.89 moves."
    assert odds_sentence(replace(ODDS, cut_off=0.0004)) == chances + rest
    assert odds_sentence(replace(ODDS, sampled=True)) == f"{chances} (from sampled games){rest}"
    cut = odds_sentence(replace(ODDS, cut_off=0.0005, scores=(0.1234, 1)))
    assert cut.endswith("0.123 and 1; 7.89 moves. 0.1% are cut off at 2,000 moves.")


def test_large_losses_keep_their_digits_in_narrow_columns():
    canvas = draw_standings(tournament([[0, 1], [-10, -20.6]]), None, 39, 4, DARK)
    assert lines(canvas)[3].split()[2:4] == ["-10", "-21"]
