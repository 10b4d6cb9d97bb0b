import re
from dataclasses import replace
from itertools import product

import pytest

from ccq_tui import MarkovGame, Outcome
from ccq_tui.views.look import DARK
from ccq_tui.views.markov.plain import ACTION, draw_plain, state_name
from tests.engine.markov.samples import random_game
from tests.engine.play.samples import series_of, turn
from tests.views.screen import cells, find, lines, targets, text_at

GAME = random_game(4)
LARGE = MarkovGame.from_rules(
    "large",
    lambda _, a, b: [Outcome(1, "end", (int(a[1:]), -int(b[1:]) - 1), True)],
    states=["one\x1b"],
    actions=([f"r{n}" for n in range(14)], [f"c{n}" for n in range(15)]),
    start="one\x1b",
)


def move_in(game, *actions):
    return replace(turn(series_of(game, (None, None))).state.last, actions=actions)


def read_table(canvas, game, state):
    """Checks the headings and the rewards where they cross. Returns each cell's places."""
    shown, headings, found = cells(canvas), ({}, {}), {}
    for (kind, seat, action), places in targets(canvas).items():
        assert kind == ACTION and text_at(shown, places).strip("› ") == game.actions[seat][action]
        assert {shown[x].ink for x in places if shown[x].character != " "} == {DARK.players[seat]}
        headings[seat][action] = places
    for (i, ((_, y), *_)), (j, places) in product(headings[0].items(), headings[1].items()):
        found[i, j] = [(x, y) for x, _ in places]
        for seat, colour in enumerate(DARK.players):
            text = text_at(shown, [x for x in found[i, j] if shown[x].ink == colour])
            assert float(text) == pytest.approx(game.rewards[state, i, j, seat], 0.005, 0.005)
        assert len(text_at(shown, found[i, j]).split()) == 2
    return found


@pytest.mark.parametrize(("width", "height"), [(70, 6), (70, 9), (71, 10), (110, 25)])
def test_each_reward_is_where_its_actions_cross_and_the_last_move_is_lit(width, height):
    canvas = draw_plain(GAME, 2, move_in(GAME, 1, 2), None, None, width, height, DARK)
    table, shown, rows = read_table(canvas, GAME, 2), cells(canvas), lines(canvas)
    assert list(table) == list(product(range(2), range(3)))
    tall, papers = 3 if height >= 10 else 1, {}
    for (i, j), places in table.items():
        block = [(x, y + n - tall // 2) for x, y in places for n in range(tall)]
        (paper,) = {shown[place].paper for place in block}
        lit = (i, j) == (1, 2)
        assert any(shown[place].style.underline for place in places) == lit
        assert papers.setdefault("lit" if lit else (i + j) % 2, paper) == paper
    assert len(set(papers.values())) == 3 and papers["lit"] == DARK.tint(DARK.accent, 0.4)
    painted = [place for place, cell in shown.items() if cell.paper]
    assert len(painted) == tall * sum(map(len, table.values()))
    (left, top), (right, bottom) = painted[0], painted[-1]
    assert {y for x, y in targets(canvas)[ACTION, 1, 0]} == {top - 1}
    (a, a_row), (b, b_row) = (find(canvas, letter)[0] for letter in "AB")
    assert (a_row, b_row) == (top, top - 1) and a < b < left
    assert (shown[a, a_row].ink, shown[b, b_row].ink) == DARK.players
    assert a < targets(canvas)[ACTION, 0, 0][0][0] <= targets(canvas)[ACTION, 0, 0][-1][0] < left
    assert abs(a - (width - 1 - right)) <= 1 and abs(top - 1 - (height - 1 - bottom)) <= 1
    assert rows[0].strip() == "State s2" and "A's reward and B's" in rows[-1]
    for row in (rows[0], rows[-1]):
        assert abs(len(row.lstrip()) - len(row.rstrip())) <= 1
    assert not re.search("[◀▶▲▼›]", canvas.plain)


@pytest.mark.parametrize(
    ("played", "choice", "focus"),
    [
        (None, None, (0, 0)), ((13, 14), None, (13, 14)), ((7, 0), (1, 8), (7, 8)),
        ((0, 14), (0, 6), (6, 14)), (None, (0, 13), (13, 0)),
    ],
)  # fmt: skip
@pytest.mark.parametrize(("width", "height"), [(44, 8), (61, 12)])
def test_a_large_table_follows_the_choice_and_points_to_the_rest(
    played, choice, focus, width, height
):
    move = played and move_in(LARGE, *played)
    canvas = draw_plain(LARGE, 0, move, choice, None, width, height, DARK)
    table = read_table(canvas, LARGE, 0)
    (top, left), (bottom, right) = min(table), max(table)
    assert focus in table and bottom - top + 1 == height - 3
    assert (right - left + 2) * len(table[focus]) > width - 12
    (x0, y0), (x1, y1) = table[top, left][0], table[bottom, right][-1]
    for arrow, hidden, place in (
        ("◀", left > 0, (x0 - 1, y0 - 1)),
        ("▶", right < 14, (x1 + 1, y0 - 1)),
        ("▲", top > 0, (x0 - 1, y0)),
        ("▼", bottom < 13, (x0 - 1, y1)),
    ):
        assert find(canvas, arrow) == [place] * hidden
    chosen = [(ACTION, *choice)] if choice else []
    assert [canvas.at(*place) for place in find(canvas, "›")] == chosen


def test_a_banner_takes_the_last_line():
    canvas = draw_plain(GAME, 0, None, None, ("B wins", "#123456"), 60, 9, DARK)
    assert find(canvas, "B wins") == [(27, 8)] and cells(canvas)[27, 8].paper == "#123456"
    assert "reward" not in canvas.plain


def test_a_states_name_cannot_command_the_terminal():
    assert state_name(LARGE, 0) == "one␛"
