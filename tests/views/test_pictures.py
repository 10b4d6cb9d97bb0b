"""The payoff plane and the best-response diagram put things where they belong."""

from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import example, given, settings

from ccq_tui import solve
from ccq_tui.views.look import DARK
from ccq_tui.views.table.answers import PARTS
from ccq_tui.views.table.pictures import draw_best_responses, draw_plane
from ccq_tui.views.table.words import TableWords
from tests.views.samples import games, named, own_payoffs
from tests.views.screen import cells, dots, find, frame, is_at, lines

few = settings(max_examples=20)
CHICKEN = named([[6, 2], [7, 0]], [[6, 7], [2, 0]])


def answers_to(game):
    solution = solve(game)
    return [answer for part in PARTS.values() for answer in part(solution, TableWords(game), DARK)]


def inset(share):
    """Both pictures leave 3% of the range spare on each side."""
    return (float(share) + 0.03) / 1.06


def marks_on(canvas):
    left, _, top, bottom = frame(canvas)
    return {
        (x, y): cell
        for (x, y), cell in cells(canvas).items()
        if x >= left and top <= y <= bottom and cell.character in "●UERL"
    }


@few
@given(games(1, 3))
@example(CHICKEN)
@example(named([[F(1, 3), F(1, 3)]], [[F(2, 7) * 10**300, F(-1, 5)]]))
def test_each_answer_is_marked_at_its_payoffs_with_the_chosen_one_on_top(game):
    def shares(answer):
        ranges = [(min(x.flat), max(x.flat)) for x in np.array(game.payoffs)]
        return [
            inset((x - low) / (high - low) if high > low else 0.5)
            for x, (low, high) in zip(answer.payoffs, ranges)
        ]

    answers = answers_to(game)
    marked = [answer for answer in answers if answer.mark and answer.payoffs]
    chosen = marked[-2]
    canvas = draw_plane(game, answers, (), chosen, 44, 16, DARK)
    marks = marks_on(canvas)
    assert all(any(is_at(canvas, place, *shares(x)) for place in marks) for x in marked)
    (lit,) = (place for place, cell in marks.items() if cell.style.reverse)
    assert marks[lit].character == chosen.mark and is_at(canvas, lit, *shares(chosen))
    for place, cell in marks.items():
        here = [answer.mark for answer in marked if is_at(canvas, place, *shares(answer))]
        assert cell.character in here
        assert cell.ink == (DARK.good if cell.character == "●" else DARK.ink)
        if game is CHICKEN and place != lit:
            assert cell.character == here[0]


def test_the_plane_outlines_what_is_feasible_and_fills_what_a_referee_can_reach():
    game = named([[0, 4], [0, 1]], [[0, 0], [8, 1]])
    canvas = draw_plane(game, [], [(1, 1), (2, 1), (2, 3), (1, 3)], None, 70, 26, DARK)
    region, hull = (
        (np.array(dots(canvas, c)) * 1.06 - 0.03) * (4, 8) for c in (DARK.accent, DARK.faint)
    )
    assert [*region.min(axis=0), *region.max(axis=0)] == pytest.approx([1, 1, 2, 3], abs=0.06)
    assert (abs(region - (1.5, 2)) < 0.3).all(axis=1).any()
    edges = abs(np.c_[hull, 8 - 2 * hull[:, 0] - hull[:, 1]]) < 0.12
    assert edges.any(axis=1).all() and edges.sum(axis=0).min() > 60
    left, right, top, bottom = frame(canvas)
    assert cells(canvas)[left + 5, bottom - 3].paper and not cells(canvas)[right - 5, top + 3].paper


@pytest.mark.parametrize(
    ("low", "high", "labels"),
    [(-3, 9, "-3 0 9"), (1, 9, "1 9"), (-9, -1, "-9 -1"), (-1, 1, "-1 0 1")],
)
def test_the_planes_axes_give_the_extremes_and_zero(low, high, labels):
    canvas = draw_plane(named([[low, high]], [[high, low]]), [], (), None, 90, 14, DARK)
    rows = lines(canvas)
    assert rows[-1].split() == labels.split()
    assert [row.split("┤")[0].strip() for row in rows[::-1] if "┤" in row] == labels.split()
    assert "Bob's payoff" in rows[0] and "Ann's payoff" in rows[-2]


def test_an_extreme_covers_a_zero_on_its_row_and_a_low_picture_has_no_title():
    game = named([[0, 1]], [[-1, 900]])
    assert find(draw_plane(game, [], (), None, 40, 9, DARK), "-1┤")
    for height in (9, 10):
        plane = draw_plane(CHICKEN, [], (), None, 40, height, DARK)
        assert ("Bob" in plane.plain) == (height > 9)


def test_the_plane_names_the_selections_and_joins_those_that_pay_the_same():
    canvas = draw_plane(CHICKEN, answers_to(CHICKEN), (), None, 60, 20, DARK)
    ((_, row),) = find(canvas, "U")
    assert "U best total, fairest" in lines(canvas)[row] or "fairest U" in lines(canvas)[row]
    assert "each its own" in canvas.plain and "best for one" in canvas.plain


@few
@given(games(2, 2))
@example(named([[1, 1], [1, 1]], [[3, 0], [0, 1]]))
def test_curves_are_best_replies_and_equilibria_are_marked_on_them(game):
    answers = answers_to(game)
    chosen = next(answer for answer in answers if answer.key == "nash 0")
    canvas = draw_best_responses(game, answers, chosen, 50, 22, DARK)
    marks, found = marks_on(canvas), solve(game).nash
    near = np.array(
        [[is_at(canvas, p, inset(e.row[0]), inset(e.column[0])) for p in marks] for e in found]
    )
    assert near.any(axis=0).all() and near.any(axis=1).all()
    assert [cell.style.reverse or False for cell in marks.values()] == near[0].tolist()
    for player in (0, 1):
        leads = np.subtract(*own_payoffs(game, player)).astype(float)
        ink = DARK.players[player] if leads.any() else DARK.tint(DARK.players[player], 0.5)
        points = np.array(dots(canvas, ink)) * 1.06 - 0.03
        if not leads.any():
            assert len(points) > 1000 or not np.subtract(*own_payoffs(game, 1 - player)).any()
            continue
        # A character has one colour, so a dot may be the other player's, up to a character away.
        for own, other in points[:, ::-1] if player else points:
            lead = [leads @ (q, 1 - q) for q in (other - 0.06, other + 0.06)]
            assert (own < 0.06 or max(lead) >= 0) and (own > 0.94 or min(lead) <= 0)
        assert player == 0 or np.ptp(points[:, 0]) > 0.85


def test_the_diagram_names_p_and_q_and_labels_their_crossing():
    game = named([[3, 0], [0, 1]], [[1, 0], [0, 2]])
    rows = lines(canvas := draw_best_responses(game, answers_to(game), None, 50, 14, DARK))
    assert rows[-1].split() == ["0", "2/3", "1"] and "p: Ann plays Up" in rows[-2]
    assert [row.split("┤")[0].strip() for row in rows if "┤" in row] == ["1", "1/4", "0"]
    assert "q: Bob plays Left" in rows[0] and "p=2/3, q=1/4" in canvas.plain
