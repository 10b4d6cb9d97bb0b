import numpy as np
import pytest

import ccq_tui as ccq
from ccq_tui.engine.learning.markov.kernel import climb
from ccq_tui.engine.learning.markov.settings import Settings
from tests.engine.markov.samples import one_shot

PENNIES, RPS = [[1, -1], [-1, 1]], [[0, -1, 1], [1, 0, -1], [-1, 1, 0]]


@pytest.mark.parametrize(
    ("table", "a", "b"),
    [
        (PENNIES, [1 / 2] * 2, [1 / 2] * 2),
        (RPS, [1 / 3] * 3, [1 / 3] * 3),
        # It starts from even mixes, so these show that it moves, and not only that it stays.
        ([[3, -1], [-2, 1]], [3 / 7, 4 / 7], [2 / 7, 5 / 7]),
        ([[0, -1, 2], [1, 0, -1], [-2, 1, 0]], [1 / 4, 1 / 2, 1 / 4], [1 / 4, 1 / 2, 1 / 4]),
    ],
)
def test_its_policy_nears_the_equilibrium(table, a, b):
    runs = ccq.train(one_shot(table), "wolf-phc", seeds=5)
    errors = [max(abs(run.mix(0)[0] - a).max(), abs(run.mix(1)[0] - b).max()) for run in runs]
    assert np.median(errors) < (0.02 if len(set(a)) == 1 else 0.08) and min(errors) > 0


def test_a_longer_run_takes_smaller_steps():
    deltas = [Settings(steps=10**n).first_delta(4) for n in (4, 6, 8)]
    assert deltas == pytest.approx([2e-3, 2e-3, 2e-4]) and Settings(delta=0.5).first_delta(4) == 0.5


def test_it_learns_the_best_reply_to_a_fixed_opponent():
    game = one_shot(RPS)
    rocky = ccq.Agent.from_policy(game, np.array([[0.6, 0.2, 0.2]]))
    run = ccq.train(game, "wolf-phc", opponent=rocky, seat="B", steps=200_000)
    assert run.mix(1)[0, 1] > 0.99


@pytest.mark.parametrize(
    ("past", "after"),
    [([2, 0, 0], [0.495, 0.01, 0.495]), ([0, 0, 2], [0.48, 0.0, 0.52])],
)
def test_it_takes_a_step_four_times_as_long_when_losing(past, after):
    now = [0.5, 0.015, 0.485, 0]
    mixes = np.array([now, [*past, 0]], dtype=float)
    climb(np.array([1.0, 2, 3, 9]), mixes, 3, 0.01)
    assert mixes[0] == pytest.approx([*after, 0])
    assert mixes[1] == pytest.approx(np.add(now, [*past, 0]))


def test_equally_good_actions_keep_their_weight():
    mixes = np.array([[0.2, 0.3, 0.5], [0, 0, 0]])
    climb(np.array([4.0, 4, 0]), mixes, 3, 0.01)
    assert mixes[0] == pytest.approx([0.22, 0.3, 0.48])
