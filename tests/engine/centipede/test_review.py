from itertools import product

import numpy as np
import pytest
from ccq_tui.engine.play.centipede_agents import make_player
from ccq_tui.engine.play.centipede_review import account, best_reply
from ccq_tui.engine.play.centipede_series import Series
from hypothesis import given
from hypothesis import strategies as st

from ccq_tui import Centipede
from ccq_tui.engine.centipede.people import THEIR_GAME


def against_students(take, seed):
    series = Series(THEIR_GAME, (None, make_player("students-1992", THEIR_GAME)), 10, seed)
    while not series.finished:
        if series.round_over:
            series.next_round()
        series.step() if series.agent_to_move else series.move(take)
    return account(series)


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
    reply = best_reply(game, seat, chances)
    for plan in product((0, 1), repeat=turns):
        chances[seat::2] = plan
        ends = np.append(chances, 1) * np.append(1, np.cumprod(1 - chances))
        earned.append(ends @ game.floats[:, seat])
        lost = ends @ [sum(reply.costs(ending).values()) for ending in range(len(ends))]
        assert reply.par - lost == pytest.approx(earned[-1])
    assert reply.par == pytest.approx(max(earned))
