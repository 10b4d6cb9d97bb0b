from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ccq_tui import Centipede
from ccq_tui.engine.centipede.agents import make_player
from ccq_tui.engine.centipede.people import THEIR_GAME
from ccq_tui.engine.centipede.review import best_reply
from ccq_tui.engine.centipede.series import Series
from ccq_tui.views.centipede import narration


def against_students(take, seed):
    series = Series(THEIR_GAME, (None, make_player("students-1992", THEIR_GAME)), 10, seed)
    said = set()
    while not series.finished:
        if series.round_over:
            series.next_round()
        series.step() if series.agent_to_move else series.move(take)
        said |= {narration.round_verdict(series)} if series.round_over else set()
    return said, narration.series_verdict(series)


@pytest.mark.parametrize("seed", range(3))
def test_passing_is_the_best_reply_to_the_students_however_the_rounds_fall(seed):
    assert against_students(False, seed) == (
        {"You chose what pays best, on average, against this opponent."},
        "Series over. You played the best reply, worth 3.35 a round on average.",
    )
    assert against_students(True, seed) == (
        {"Taking paid 0.4. Against this opponent, passing is worth 3.35 on average."},
        "Series over. Luck aside, your choices were worth 0.4 a round.\n"
        "The best reply to this opponent, always passing, is worth 3.35.",
    )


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
