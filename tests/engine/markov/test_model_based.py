"""The model-based learner, against answers worked out from the same samples."""

from dataclasses import replace

import numpy as np
import pytest

import ccq_tui as ccq
from ccq_tui.engine.agents.value_iteration import policy_values, solve_game
from ccq_tui.engine.learning.markov.learners import MODEL_BASED
from ccq_tui.engine.learning.markov.learning_curves import begin
from ccq_tui.engine.learning.markov.lesson import Lesson
from ccq_tui.engine.learning.markov.loops.plain import PlainTraining
from ccq_tui.engine.learning.markov.loops.planner import Planner, Samples
from ccq_tui.engine.markov.rules import Model
from tests.engine.markov.plain_learners import take_seat
from tests.engine.markov.samples import Mimic, lock, one_shot, random_game


def samples(*rows):
    """Each row is an entry, a target, two rewards and a count."""
    entry, target, a, b, times = np.array(rows).T
    return Samples(entry.astype(int), target.astype(int), np.c_[a, b] * 1.0, times.astype(int))


def test_it_solves_the_game_that_was_counted():
    seen = samples(
        (3, 1, 1, -1, 5), (0, 1, 4, -4, 3), (0, 1, 0, 0, 1), (1, 1, -1, 1, 9), (2, 1, -2, 2, 1)
    )
    learned = Planner((1, 2, 2), 100, 0.9, 0.0).learned(seen)
    assert learned.q[0, 0] == pytest.approx(np.array([[3, -1], [-2, 1]]))
    assert learned.joint[0] == pytest.approx(np.outer([3, 4], [2, 5]) / 49)
    assert learned.values[0] == pytest.approx([1 / 7, -1 / 7]) and not learned.signalled


def test_an_untried_move_pays_the_initial_value_and_what_follows_is_discounted():
    learned = Planner((1, 1, 2), 100, 0.5, -7.0).learned(samples((0, 0, 1, 2, 4)))
    assert learned.q[0, :, 0] == pytest.approx(np.array([[2, -7], [4, -7]]), abs=1e-4)
    assert learned.signalled


@pytest.mark.parametrize("zero_sum", [True, False])
@pytest.mark.parametrize("seed", range(3))
def test_it_converges_on_random_games(seed, zero_sum):
    game = random_game(seed, states=5, zero_sum=zero_sum)
    early, late = (ccq.train(game, "model-based", steps=n) for n in (300, 300_000))
    assert late.exploitability < ccq.evaluate(game, "random").exploitability / 15
    assert late.values == pytest.approx(policy_values(game, late.joint, 0.9), abs=0.2)
    assert late.signalled != zero_sum
    assert late.visits.min() > early.visits.max()


def test_it_comes_near_an_equilibrium_where_value_iteration_never_settles():
    game = random_game(2, states=5)
    model, times = game.model, np.rint(1e9 * game.model.chance).astype(int)
    seen = Samples(game.entries, model.target, model.reward, times)
    joint = Planner(game.shape, 100, 0.9, 0.0).learned(seen).joint
    assert solve_game(game) is None and ccq.evaluate(game, joint).exploitability < 0.1


def test_it_steers_through_a_lock_that_random_play_never_opens():
    game = lock(10)
    assert ccq.train(game, "friend-q", steps=200_000).verdict.visited < 1
    run = ccq.train(game, "model-based", steps=200_000)
    assert run.verdict.tried == 1 and run.values[0] == pytest.approx([0.9**9] * 2, rel=1e-3)


def test_it_spends_its_later_steps_on_the_solution_and_most_on_the_uncertain_part():
    def rules(_, a, b):
        paid = [[1, -1], [-1, 1], [-5, -5]][a][b]
        noise = 3 if (a, b) == (0, 0) else 0
        return [ccq.Outcome(0.5, 1, (paid + x, -paid - x), True) for x in (noise, -noise)]

    game = ccq.MarkovGame.from_rules("x", rules, states=[0], actions=(range(3), range(2)), start=0)
    visits = ccq.train(game, "model-based", steps=100_000).visits[0] / 100_000
    assert visits[0, 0] > 0.6 and 0.05 < visits[2].sum() < 0.12


def test_it_needs_nothing_of_the_game_but_what_it_is_shown():
    game = random_game(1, zero_sum=True)
    blind = replace(game, model=Model(None, None, None, None))
    lesson = Lesson.of(game, MODEL_BASED, {"steps": 2000})
    training = PlainTraining(lesson)
    for player, seat in training.seats.items():
        seat.game = blind
        training.learners[player] = take_seat(lesson, seat)
    assert training.finish().joint == pytest.approx(begin(lesson).finish().joint, abs=1e-7)


def test_it_faces_a_users_learner_and_plays_where_the_discount_is_1():
    run = ccq.train(random_game(2, discount=1), Mimic, "model-based", steps=500)
    assert run.name == "Mimic and Model-based" and run.visits.sum() == 500
    game = random_game(2, zero_sum=True, discount=1)
    assert ccq.train(game, "model-based", steps=200_000).exploitability < 0.1


def test_only_a_general_sum_game_limits_its_actions():
    table = np.random.default_rng(0).normal(size=(17, 2))
    assert ccq.train(one_shot(table), "model-based", steps=3000).exploitability < 1e-9
    with pytest.raises(ccq.InputError, match="up to 16 actions"):
        ccq.train(one_shot(table, table), "model-based")
    assert ccq.train(one_shot(table[1:], table[1:]), "model-based", steps=3000).converged


def test_its_trace_follows_each_new_solution():
    run = ccq.train(random_game(3, zero_sum=True), "model-based", steps=10_000, updates="all")
    steps, changes, values = run.updates.T
    assert steps.tolist() == list(range(1500, 10_001, 850))
    assert changes == pytest.approx(abs(np.diff(values, prepend=0)))
    assert values[-1] == pytest.approx(run.q[1, 0, 0, 0], abs=0.02)
