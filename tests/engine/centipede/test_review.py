from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ccq_tui import Centipede
from ccq_tui.engine.centipede.people import THEIR_GAME
from tests.engine.play.samples import (
    series_of,
    stand_at,
    taking,
)


def against_students(take, seed):
    series = series_of(THEIR_GAME, (None, "students-1992"), 10, seed)
    while not series.finished:
        series.move("Take" if take else "Pass")
    return series.review()


def cost_of(game, seat, chances, ending):
    """What the choices on the way to an ending gave up, against an agent with these chances."""
    agent = taking(chances)
    series = series_of(game, (agent, None) if seat else (None, agent), 1)
    cost = 0
    for node in range(seat, min(ending + 1, game.nodes), 2):
        worths = stand_at(series, 2 * node).worths(seat)
        cost += max(worths) - worths[node != ending]
    return cost, series.par()


@pytest.mark.parametrize("seed", range(3))
def test_passing_is_the_best_reply_to_the_students_however_the_rounds_fall(seed):
    passing, taking = against_students(False, seed), against_students(True, seed)
    assert (passing.worth, passing.slips) == (pytest.approx(33.49, abs=0.005), ())
    assert passing.luck == pytest.approx(passing.score - 33.49, abs=0.005)
    assert (taking.par, taking.worth, taking.luck) == (passing.par, pytest.approx(4), 0)
    assert str(taking) == "Your choices were worth 4, and luck played no part."


@given(st.integers(0, 10**6), st.integers(1, 3), st.integers(0, 1))
def test_par_less_the_costs_is_what_a_plan_earns_on_average(seed, turns, seat):
    rng = np.random.default_rng(seed)
    game = Centipede.custom(rng.integers(-5, 9, (2 * turns + 1, 2)).tolist())
    chances, earned = rng.random(2 * turns), []
    costs, pars = zip(*(cost_of(game, seat, chances, x) for x in range(2 * turns + 1)))
    for plan in product((0, 1), repeat=turns):
        chances[seat::2] = plan
        ends = np.append(chances, 1) * np.append(1, np.cumprod(1 - chances))
        earned.append(ends @ game.floats[:, seat])
        assert pars[0] - ends @ costs == pytest.approx(earned[-1])
    assert pars[0] == pytest.approx(max(earned))
