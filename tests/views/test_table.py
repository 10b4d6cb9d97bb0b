"""The table shows each payoff in its own cell, where a click finds it."""

import re
from dataclasses import replace
from fractions import Fraction as F
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given, settings

from ccq_tui import MatrixGame
from ccq_tui.engine.catalogue.sheet import Sheet, Spot
from ccq_tui.views.look import DARK
from ccq_tui.views.table.table import RENAME, TableMarks, draw_table, table_size
from tests.views.samples import NAMES, games, named, own_payoffs, random_joint, seeds
from tests.views.screen import cells, find, lines, targets, text_at

few = settings(max_examples=20)
SMALL = named([[1, 2], [3, 4]], [[5, 6], [7, 8]])


def boxes(canvas):
    """The columns and rows inside each ruled cell, whose rules must be unbroken."""
    ((left, top),), ((right, bottom),), rows = find(canvas, "╭"), find(canvas, "╯"), lines(canvas)
    xs = [x for x, c in enumerate(rows[top]) if c in "╭┬╮"]
    ys = [y for y, row in enumerate(rows) if row[left] in "╭├╰"]
    assert (xs[-1], ys[-1]) == (right, bottom) and not "".join(rows[bottom + 1 :]).strip()
    for y in range(top + 1, bottom + 1):
        pattern = "╰┴*╯" if y == bottom else "├┼*┤" if y in ys else "│+"
        assert re.fullmatch(pattern, "".join(rows[y][x] for x in xs))
    return {
        (i, j): (range(x + 1, next_x), range(y + 1, next_y))
        for i, (y, next_y) in enumerate(pairwise(ys))
        for j, (x, next_x) in enumerate(pairwise(xs))
    }


def payoff_text(canvas, spot):
    return text_at(cells(canvas), targets(canvas)[spot]).strip(" │─┼┴┤╯")


@few
@given(games(1, 3), seeds)
def test_payoffs_stars_labels_and_targets_are_in_their_places(game, seed):
    rng, sheet = np.random.default_rng(seed), Sheet.of(game)
    room = int(rng.integers(50, 90))
    needed, height = table_size(sheet, room)
    height += int(rng.choice([0, 2 * game.shape[0] - 1, 2 * game.shape[0]]))
    canvas = draw_table(sheet, TableMarks(game), room, height, DARK)
    shown, clicks, inside, rows = cells(canvas), targets(canvas), boxes(canvas), lines(canvas)
    assert list(inside) == game.cells() and not set("▲▼◀▶") & set(canvas.plain)
    drawn = [x for (x, _), cell in shown.items() if cell.character != " "]
    assert max(drawn) + 1 - min(drawn) == needed
    assert abs(min(drawn) - (room - 1 - max(drawn))) <= 1
    for (i, j), (xs, ys) in inside.items():
        assert len(ys) == (3 if height >= 4 * game.shape[0] + 3 else 1)
        middle = ys[len(ys) // 2]
        assert {canvas.at(x, y) for x in xs for y in ys} == {Spot(i, j, 0), Spot(i, j, 1)}
        words = list(re.finditer(r"\S+", rows[middle][xs.start : xs.stop]))
        for player, word in zip((0, 1), words, strict=True):
            own, other = (j, i) if player else (i, j)
            replies = own_payoffs(game, player)[:, other]
            assert F(word[0].rstrip("*")) == replies[own]
            assert word[0].endswith("*") == (replies[own] == max(replies))
            for x in xs[word.start() : word.end()]:
                assert canvas.at(x, middle) == Spot(i, j, player)
                assert shown[x, middle].ink == DARK.players[player]
                assert not shown[x, middle].style.reverse and not shown[x, middle].paper
        assert rows[middle].split("│")[0].endswith(f"{NAMES[0][i]} ")
        assert clicks[RENAME, 0, i] == [(x, y) for y in ys for x in range(inside[0, 0][0][0] - 1)]
        before, after = rows[1][xs.start : xs.stop].split(NAMES[1][j])
        assert not (before + after).strip() and abs(len(before) - len(after)) <= 1
        assert {canvas.at(x, y) for x in xs for y in (0, 1)} == {(RENAME, 1, j)}
    (left, _), (right, _) = *find(canvas, "╭"), *find(canvas, "╮")
    ((x, y),) = find(canvas, "Bob")
    assert y == 0 and abs(x + 1 - (left + right) / 2) <= 0.5
    assert find(canvas, "Ann") == [(left - 4, 1)]


@few
@given(games(1, 3), seeds)
def test_exactly_the_cells_in_play_are_lit_with_their_chances(game, seed):
    joint, height = random_joint(game, seed), 9 + seed % 2 * 6
    canvas = draw_table(
        Sheet.of(game),
        TableMarks(game, chance=lambda i, j: joint[i][j], lit=[(0, 0)]),
        70,
        height,
        DARK,
    )
    shown, lit, brightness = cells(canvas), set(), {}
    for (i, j), (xs, ys) in boxes(canvas).items():
        chance, rule = joint[i][j], text_at(shown, [(x, ys.stop) for x in xs])
        note = "100%" if chance == 1 else chance or ""
        assert rule.strip("─") == (f" ↑{note} " if chance or (i, j) == (0, 0) else "")
        if "↑" in rule:
            assert abs(len(rule.lstrip("─")) - len(rule.rstrip("─"))) <= 1
            lit |= set(product(xs, ys))
            brightness[chance] = shown[xs[0], ys[0]].paper
    assert {place for place, cell in shown.items() if cell.paper} == lit
    tints = [DARK.paper, *(brightness[chance] for chance in sorted(brightness)), DARK.accent]
    assert all(dim < bright for dim, bright in pairwise(tints))


@few
@given(seeds)
def test_a_large_table_shows_all_that_fits_around_the_cursor_and_points_to_the_rest(seed):
    rng = np.random.default_rng(seed)
    numbers = np.arange(100, 148).reshape(6, 8)
    game, cursor = MatrixGame.of(numbers, numbers + 100), Spot(*rng.integers(0, (6, 8, 2)).tolist())
    width, height = rng.integers((32, 7), (70, 14)).tolist()
    canvas = draw_table(Sheet.of(game), TableMarks(game, cursor), width, height, DARK)
    shown, inside = cells(canvas), boxes(canvas)
    spots = [canvas.at(xs[0], ys[0]) for xs, ys in inside.values()]
    for spot, (xs, ys) in zip(spots, inside.values()):
        words = text_at(shown, [(x, ys[0]) for x in xs]).replace("*", " ").split()
        assert tuple(map(F, words)) == game.cell(spot.row, spot.column)
    assert width - 2 - xs[-1] < len(xs) and height - 2 - ys[-1] < 2
    reversed_ = [place for place, cell in shown.items() if cell.style.reverse]
    assert F(text_at(shown, reversed_).strip(" *")) == game.cell(*cursor[:2])[cursor.player]
    (top, left, _), (bottom, right, _) = spots[0], spots[-1]
    beyond = {
        "▲": (top - 1, left),
        "▼": (bottom + 1, left),
        "◀": (top, left - 1),
        "▶": (top, right + 1),
    }
    for arrow, cell in beyond.items():
        leads_to = [canvas.at(*place) for place in find(canvas, arrow)]
        assert leads_to == ([Spot(*cell, 0)] if cell in game.cells() else [])
    (x0, y0), (x1, y1) = *find(canvas, "╭"), *find(canvas, "╯")
    for arrow, place in zip(beyond, [(x0 - 2, y0), (x0 - 2, y1), (x0, 0), (x1, 0)]):
        assert find(canvas, arrow) in ([], [place])


def test_a_problem_is_flagged_and_nothing_is_starred_until_it_is_mended():
    spot = Spot(1, 0, 1)
    canvas = draw_table(Sheet.of(SMALL).typed(spot, "x"), TableMarks(problems=[spot]), 40, 7, DARK)
    (place,) = find(canvas, "x!")
    assert canvas.at(*place) == spot and cells(canvas)[place].ink == DARK.bad
    assert "*" not in canvas.plain


def test_a_long_payoff_is_rounded_but_shows_its_end_while_it_is_typed():
    spot, digits = Spot(0, 0, 0), "1234567890123456"
    sheet = Sheet.of(SMALL).typed(spot, digits).typed(Spot(0, 1, 1), "9" * 16)
    resting = draw_table(sheet, TableMarks(sheet.table(), spot), 40, 7, DARK)
    assert float(payoff_text(resting, spot).strip("≈*")) == pytest.approx(int(digits), rel=0.2)
    assert not any(cell.style.underline for cell in cells(resting).values())
    typing = draw_table(sheet, TableMarks(sheet.table(), spot, typing=True), 40, 7, DARK)
    end = payoff_text(typing, spot).rstrip("*")
    assert end[0] == "…" and len(end) > 4 and digits.endswith(end[1:])
    assert payoff_text(typing, Spot(0, 1, 1)).startswith("≈")
    sheet = sheet.typed(spot, digits[: len(end)])
    fitting = draw_table(sheet, TableMarks(sheet.table(), spot, typing=True), 40, 7, DARK)
    assert payoff_text(fitting, spot).rstrip("*") == digits[: len(end)]


def test_fractions_become_decimals_on_request():
    spot = Spot(0, 1, 0)
    sheet = Sheet.of(SMALL).typed(spot, "1/4")
    for decimals, text in ((False, "1/4"), (True, "0.25")):
        canvas = draw_table(
            sheet, TableMarks(sheet.table()), 60, 7, replace(DARK, decimals=decimals)
        )
        assert payoff_text(canvas, spot) == text


def test_empty_labels_are_numbered():
    game = MatrixGame.of(*np.zeros((2, 3, 2)), rows=["Up", "", ""], columns=["", ""])
    canvas = draw_table(Sheet.of(game), TableMarks(game), 60, 9, DARK)
    assert re.findall(r"#\d", canvas.plain) == ["#1", "#2", "#2", "#3"]


@pytest.mark.parametrize(("columns", "least"), [(2, 22), (3, 36), (5, 56)])
def test_labels_give_way_before_a_column_does(columns, least):
    long = "A very long name for a strategy"
    game = MatrixGame.of(*np.full((2, 1, columns), -1), rows=[long], columns=[long] * columns)
    for width in (*range(least, least + 12), 100):
        canvas = draw_table(Sheet.of(game), TableMarks(game), width, 5, DARK)
        assert canvas.plain.count("-1*") == 2 * columns and len(boxes(canvas)) == columns
        label = lines(canvas)[3].split("│")[0].strip()
        assert long.startswith(label.rstrip("…")) and len(label) >= 4
        assert label.endswith("…") != (label == long) == (width == 100)
