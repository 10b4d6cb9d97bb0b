import numpy as np

import ccq_tui as ccq
from ccq_tui.engine.catalogue.sheet import Spot
from ccq_tui.views.look import DARK
from ccq_tui.views.sweep import draw_sweep
from ccq_tui.views.table.answers import nash_answers
from ccq_tui.views.table.heat_map import draw_heat_map
from ccq_tui.views.table.words import TableWords
from tests.views.screen import cells, dots, find, frame, is_at

SOLUTION = ccq.solve("x in 0..99; y in 0..99; x*(100 - x - y), y*(70 - x - y)")


def drawn(player=0, hidden=False):
    answers = None if hidden else list(nash_answers(SOLUTION, TableWords(SOLUTION.game), DARK))
    return draw_heat_map(SOLUTION.game, answers, None, Spot(99, 99, player), (60, 30), DARK)


def test_the_curves_are_the_best_replies_and_meet_at_the_equilibrium():
    canvas = drawn()
    for player, demand in enumerate((100, 70)):
        across, up = np.array(dots(canvas, DARK.players[player])).T
        x, y = (1 - up) * 100 - 0.5, across * 100 - 0.5
        own, other = (y, x) if player else (x, y)
        assert abs(own - np.maximum(demand - other, 0) / 2).max() < 4 and np.ptp(other) > 90
    assert any(is_at(canvas, place, 0.135, 1 - 0.435) for place in find(canvas, "●"))


def test_the_tint_follows_the_chosen_players_payoff_and_a_click_finds_its_cell():
    for player in (0, 1):
        canvas = drawn(player)
        (left, right, top, bottom), shown = frame(canvas), cells(canvas)
        places = [(x, y) for x in range(left, right, 5) for y in range(top, bottom, 3)]
        places.sort(key=lambda place: SOLUTION.game.cell(*canvas.at(*place)[:2])[player])
        tints = [shown[place].paper or "" for place in places]
        assert tints == sorted(tints) and len(set(tints)) > 10
        assert canvas.at(left, top) == Spot(1, 0, player)


def test_hidden_answers_leave_no_curve():
    assert not dots(canvas := drawn(hidden=True)) and "●" not in canvas.plain


def test_the_sweep_dots_each_equilibrium():
    sweep = ccq.solve("hawk-dove").sweep("C", "5..20")
    across, up = np.array(dots(draw_sweep(sweep, 0, False, (70, 24), DARK), DARK.players[0])).T
    cost, chance = 5 + 15 * across, up * 32 / 30 - 1 / 30
    misses = abs(np.array([chance, chance - 1, chance - 4 / cost])) < 0.03
    assert misses.any(axis=0).all() and misses.sum(axis=1).min() > 50
