"""The compiled loop against the plain one, and what the plain one tells a learner."""

from functools import partial
from itertools import count
from types import SimpleNamespace
from unittest import mock

import numpy as np
import pytest

import ccq_tui as ccq
from ccq_tui import InputError
from ccq_tui.engine.learning.markov import learning_curves, shipped
from ccq_tui.engine.learning.markov.learners import LEARNERS, get_learner
from ccq_tui.engine.learning.markov.learning_curves import begin
from ccq_tui.engine.learning.markov.lesson import Lesson
from ccq_tui.engine.learning.markov.loops import training
from ccq_tui.engine.learning.markov.loops.plain import PlainTraining
from ccq_tui.engine.learning.markov.settings import Settings
from tests.engine.markov.plain_learners import take_seat
from tests.engine.markov.samples import Mimic, earnings, random_game, random_mixes

GAME = random_game(0, tracked=("down", "middle"))
OPPONENT = ccq.Agent.from_policy(GAME, random_mixes(GAME, 1))
SETTINGS = [
    {},
    {"epsilon": 0.8, "epsilon_end": 0.05, "initial": 2.5, "discount": 0.5},
    {"schedule": "visits", "epsilon": 0.3, "restart": "anywhere", "restart_after": 2},
]


def assert_loops_agree(lesson):
    """With the learners written in plain Python, and with the compiled ones in its seats."""
    compiled = begin(lesson).finish()
    with mock.patch("ccq_tui.engine.learning.markov.loops.plain.BuiltInSeat", take_seat):
        assert_runs_agree(lesson, compiled, PlainTraining(lesson).finish())
    assert_runs_agree(lesson, compiled, PlainTraining(lesson).finish())


def assert_runs_agree(lesson, compiled, plain):
    seats = [0, 1] if lesson.opponent is None else ["AB".index(lesson.settings.seat)]
    for seat in seats:
        assert plain.mix(seat) == pytest.approx(compiled.mix(seat), abs=1e-7)
        assert plain.values[:, seat] == pytest.approx(compiled.values[:, seat], abs=1e-7)
    assert np.array_equal(plain.visits, compiled.visits) and plain.visits.sum() == plain.steps
    if lesson.opponent is None:
        assert plain.q == pytest.approx(compiled.q, abs=1e-7)
    if 0 in seats:
        assert len(plain.trace) > 5
        assert plain.trace == pytest.approx(compiled.trace, abs=1e-7)


@pytest.mark.parametrize("settings", SETTINGS)
@pytest.mark.parametrize("learner", LEARNERS)
def test_self_play(learner, settings):
    assert_loops_agree(Lesson(GAME, LEARNERS[learner], Settings(steps=600, seed=3, **settings)))


@pytest.mark.parametrize("settings", SETTINGS[1:])
@pytest.mark.parametrize(
    "pair",
    [
        "q foe-q",
        "uce-q sarsa",
        "friend-q ece-q",
        "sarsa q",
        "wolf-phc model-based",
        "model-based q",
    ],
)
def test_two_learners(pair, settings):
    a, b = (LEARNERS[name] for name in pair.split())
    assert_loops_agree(Lesson(GAME, a, Settings(steps=600, **settings), learner_b=b))


@pytest.mark.parametrize("seat", "AB")
@pytest.mark.parametrize("learner", ["q", "sarsa", "foe-q", "uce-q", "wolf-phc", "model-based"])
def test_a_fixed_opponent(learner, seat):
    settings = Settings(steps=600, seat=seat, **SETTINGS[1])
    assert_loops_agree(Lesson(GAME, LEARNERS[learner], settings, OPPONENT))


@pytest.mark.parametrize("learner", ["q", "foe-q"])
def test_an_entry_never_tried_keeps_the_initial_value(learner):
    run = ccq.train(GAME, learner, steps=1, initial=7)
    assert (run.q[[0, 2]] == 7).all() and (run.q[1] != 7).any()


@pytest.mark.parametrize("learner", ["q", "friend-q", "foe-q", "uce-q", "wolf-phc", "model-based"])
def test_ready_made_agents_are_what_a_fresh_run_gives(learner):
    fresh, ready = ccq.train("soccer", learner), shipped.run(ccq.game("soccer"), LEARNERS[learner])
    assert ready.q == pytest.approx(fresh.q, abs=1e-3)
    assert ready.signalled == fresh.signalled
    assert ready.values == pytest.approx(fresh.values, abs=1e-3)


def seated(*others, **settings):
    pupils = {}

    def make(seat):
        return pupils.setdefault(seat.player, Mimic(seat))

    return ccq.train(GAME, make, *others, **settings), pupils


def test_each_seat_sees_the_move_from_its_own_side():
    _, pupils = seated(steps=400, restart_after=3)
    moves, state = 0, "s1"
    for a, b in zip(pupils[0].steps, pupils[1].steps, strict=True):
        assert (a.action, a.reward) == (b.other_action, b.other_reward)
        assert (b.action, b.reward) == (a.other_action, a.other_reward)
        possible = [x[1:4] for x in GAME.outcomes(state, a.action, b.action)]
        assert a.state == b.state == state
        assert (a.next_state, (a.reward, b.reward), a.ended) in possible
        moves += 1
        assert a.cut_off == (moves == 3 and not a.ended)
        moves, state = (0, "s1") if a.ended or a.cut_off else (moves, a.next_state)


def test_rates_fall_from_the_first_to_the_last():
    _, pupils = seated(steps=100, alpha=0.5, alpha_end=0.005, epsilon=0.8, epsilon_end=0.2)
    assert pupils[1].rates[0] == (0, 0.5, 0.8)
    assert pupils[1].rates[50] == pytest.approx((50, 0.05, 0.4))


def test_a_learner_with_no_estimate_is_given_what_it_earns():
    run, pupils = seated(steps=300, discount=0.7)
    assert run.policy("s2")["B"] == pytest.approx(pupils[1].policy("s2"))
    assert run.values == pytest.approx(earnings(GAME, run.mix(0), run.mix(1), 0.7), abs=1e-6)
    assert run.q is None and not len(run.trace)


def test_a_seed_repeats_a_users_run_and_measuring_does_not_disturb_it():
    runs = [
        ccq.train(GAME, Mimic, steps=300, seed=s, measure=m) for s, m in ((1, 0), (1, 1), (2, 0))
    ]
    assert np.array_equal(runs[0].joint, runs[1].joint)
    assert not np.array_equal(runs[0].joint, runs[2].joint)
    assert runs[1].curve[-1] == pytest.approx([300, ccq.evaluate(GAME, runs[0]).exploitability])


def test_a_users_learner_takes_one_seat_against_an_opponent_or_another_learner():
    run, pupils = seated(steps=200, opponent=OPPONENT, seat="B")
    assert list(pupils) == [1] and run.mix(0) == pytest.approx(OPPONENT.mix(0))
    run, pupils = seated("foe-q", steps=200)
    assert list(pupils) == [0] and run.settings.learner_b == "foe-q"


def broken(**methods):
    return type("Broken", (Mimic,), methods)


@pytest.mark.parametrize(
    ("learner", "cause"),
    [
        (broken(observe=None), "has no observe"),
        (broken(act=lambda self, state: "up"), "Broken.act, for B in state 's1': 'up' is not"),
        (broken(policy=lambda self, state: [1, 1]), "for A.*add up to 2"),
        (broken(value=lambda self, state: float("nan")), "not a finite number"),
        (broken(value=lambda self, state: None), "not a finite number"),
        (lambda state, player: "up", "made from one argument"),
        (broken(observe=lambda self, step: 1 / 0), r"test_loops.py, line \d+: ZeroDivisionError"),
        (partial(Mimic, rate=1), "one argument"),
        (Mimic(None), "Pass its class"),
    ],
)
def test_a_learners_faults_are_named(learner, cause):
    with pytest.raises(InputError, match=cause):
        ccq.train(GAME, learner, steps=5)


def test_a_users_learner_hears_of_the_visits_schedule_and_the_initial_value():
    heard = []

    def observe(self, step):
        heard.append((self.seat.player, step.state, step.action))
        assert (self.seat.alpha, self.seat.initial) == (1 / heard.count(heard[-1]), 4)

    ccq.train(GAME, broken(observe=observe), steps=50, schedule="visits", initial=4)
    assert len(heard) == 100


def test_a_slow_run_is_shown_between_its_measurements(monkeypatch):
    lesson, shown = Lesson(GAME, get_learner(Mimic), Settings(steps=500)), []
    # Each look at the clock takes a second, and measuring takes no time.
    monkeypatch.setattr(training, "time", SimpleNamespace(perf_counter=count().__next__))
    monkeypatch.setattr(learning_curves, "time", SimpleNamespace(perf_counter=float))
    (run,) = learning_curves.train_all([lesson], measure=True, publish=shown.append)
    assert all(x.curve[-1, 0] == x.steps > 0 for x in shown) and len(shown) > 100
    assert run.curve[:, 0].tolist() == list(range(0, 501, 20))
    assert len(run.curves().to_frame()) == 26
