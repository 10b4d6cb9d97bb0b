"""Stopping at a target, tracking, sweeps, and training a run again."""

from dataclasses import replace

import numpy as np
import pytest

import ccq_tui as ccq
from ccq_tui import InputError
from ccq_tui.engine.core.cancel import reporting
from ccq_tui.engine.learning.markov.learners import LEARNERS, get_learner
from ccq_tui.engine.learning.markov.learning_curves import train_all, with_curve, with_updates
from ccq_tui.engine.learning.markov.lesson import (
    Lesson,
    Tracked,
    entry_text,
    state_text,
    tracked_by,
)
from ccq_tui.engine.learning.markov.settings import Settings
from tests.engine.markov.samples import Mimic, one_shot, random_game

GAME = random_game(0, zero_sum=True)
SOCCER = ccq.game("soccer")


def lesson(game=GAME, learner="foe-q", **given):
    return Lesson.of(ccq.game(game), get_learner(learner), given)


def test_until_stops_at_the_first_measurement_below_it():
    whole = ccq.train("soccer", "model-based", measure=True)
    target, shares = 1.01 * whole.curve[9, 1], []
    with reporting(shares.append):
        (run,) = train_all([lesson("soccer", "model-based", until=target)])
    first = np.flatnonzero(whole.curve[:, 1] < target)[0]
    assert run.curve.tolist() == whole.curve[: first + 1].tolist() and run.arrived
    assert run.steps == whole.curve[first, 0] and sum(shares) == pytest.approx(1)
    assert ccq.train(GAME, "q", until=1e9, steps=100).steps == 4


def test_until_tries_longer_runs_unless_the_steps_are_given():
    capped = ccq.train("soccer", "foe-q", until=10, steps=10_000)
    assert (capped.steps, capped.verdict.reached) == (10_000, False)
    shares = []
    start = replace(
        lesson("soccer", until=10), settings=Settings(steps=10_000, alpha_end=0.1, until=10)
    )
    with reporting(shares.append):
        (run,) = train_all([start])
    assert run.arrived and run.settings.steps > 10_000 and sum(shares) == pytest.approx(1)
    assert run.settings.alpha_end * run.settings.steps == pytest.approx(1000)


@pytest.mark.parametrize(
    ("learner", "given", "tries"),
    [
        ("q", {}, [(10**7, 1e-4), (10**8, 1e-5)]),
        ("q", {"alpha_end": 0.5}, [(10**7, 0.5), (10**8, 0.5)]),
        ("q", {"updates": "all"}, [(10**7, 1e-4)]),
        (Mimic, {}, [(10**7, 1e-4)]),
        ("q", {"steps": 10}, []),
    ],
)
def test_the_longer_tries_end(learner, given, tries):
    found, current = [], lesson(learner=learner, **given)
    while current := current.longer():
        found.append((current.settings.steps, current.settings.alpha_end))
    assert found == tries


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({}, (8_000_000, 1e-4, 0.2)), ({"steps": 10**6}, (10**6, 0.0064, 0.2)),
        ({"steps": 8 * 10**7}, (8 * 10**7, 1e-5, 0.2)), ({"steps": 10}, (10, 0.1, 0.2)),
        ({"steps": 10, "alpha": 0.01}, (10, 0.01, 0.2)),
        ({"steps": 10, "alpha_end": 0.5, "epsilon_end": 1}, (10, 0.5, 1)),
    ],
)  # fmt: skip
def test_4x5_has_defaults_of_its_own(given, expected):
    settings = lesson("soccer-4x5", **given).settings
    assert (settings.steps, settings.alpha_end, settings.epsilon_end) == expected
    assert lesson("soccer").settings == Settings()


def test_the_4x5_defaults_learn_it_and_are_the_ready_made_agent():
    run = ccq.train("soccer-4x5", "foe-q")
    assert run.exploitability < 0.04
    assert ccq.agent("soccer-4x5", "foe-q").q == pytest.approx(run.q, abs=1e-4)


@pytest.mark.parametrize("text", ["2,0 2,2 1", "2,0 2,2 1 1", "2,0 2"])
def test_a_position_with_too_many_numbers_or_too_few_is_refused(text):
    with pytest.raises(ccq.InputError, match="not a position"):
        tracked_by(ccq.game("gg1"), Settings(track_state=text))


@pytest.mark.parametrize("name", ["soccer", "soccer-4x5", "gg1"])
def test_every_position_can_be_tracked_by_its_text_or_as_it_is(name):
    game = ccq.game(name)
    for state, number in game.index.items():
        for given in (state, state_text(game, number), state_text(game, number).lower()):
            assert tracked_by(game, Settings(track_state=given)).state == number
    assert tracked_by(game, Settings(track_a="e", track_b=" w")) == (game.home, 2, 3)


def test_states_are_named_as_people_would():
    assert state_text(SOCCER, SOCCER.home) == "0,2 0,1 B"
    assert (
        tracked_by(SOCCER, Settings(track_state="A (0, 2), B (0, 1), ball B")).state == SOCCER.home
    )
    assert entry_text(SOCCER, tracked_by(SOCCER, Settings())) == "A S, B stick at the start"
    assert entry_text(GAME, Tracked(2, 1, 0)) == "A down, B left at s2"
    states = [("x", 1), "X1", "x1", ("y", 2)]
    game = ccq.MarkovGame.from_rules(
        "x", lambda s, a, b: ccq.Outcome(1, s), states=states, actions=([5], [6]), start="x1"
    )
    found = [
        tracked_by(game, Settings(track_state=x)).state for x in ("X, 1", "X1", "x1", states[3])
    ]
    assert found == [0, 1, 2, 3]
    with pytest.raises(InputError, match="more than one"):
        tracked_by(game, Settings(track_state="x 1"))


@pytest.mark.parametrize(
    ("game", "given", "cause"),
    [
        ("soccer", {"track_state": "0,1 0,1 B"}, "the start is 0,2 0,1 B"),
        ("soccer", {"track_state": "0,2 0,1"}, "not a position"),
        ("soccer", {"track_state": "0,2 0,1 1 B"}, "not a position"),
        ("soccer", {"track_b": "up"}, "not an action of B's. Choose from 'N', .*'stick'.$"),
        (GAME, {"track_state": "s3"}, "not a live state of sample"),
        (one_shot([range(7)]), {"track_b": 7}, r"'5', \.\.\."),
        (GAME, {"updates": "all", "steps": 20_000_001}, "up to 20,000,000 steps"),
    ],
)
def test_what_cannot_be_tracked_is_refused(game, given, cause):
    with pytest.raises(InputError, match=cause):
        lesson(game, **given)


@pytest.mark.parametrize(("learner", "cells"), [("foe-q", (2, 1, 2)), ("q", (2, 1))])
def test_every_update_of_the_chosen_entry_is_kept(learner, cells):
    given = {"track_state": "s2", "track_a": "down", "track_b": "right", "steps": 150_000}
    run = ccq.train(GAME, learner, updates="all", epsilon_end=1, **given)
    steps, changes, values = run.updates.T
    assert len(steps) == run.visits[cells].sum() > 4096 and (np.diff(steps) > 0).all()
    assert changes == pytest.approx(abs(np.diff(values, prepend=0)))
    assert values[-1] == run.q[2, 0, 1, 2]
    for end, largest, last in run.trace[::50]:
        inside = (steps > end - 300) & (steps <= end)
        assert (largest, last) == (changes[inside].max(), values[inside][-1])
    assert sum(x["measure"] == "tracked_q" for x in run.curves()) == len(steps)
    ccq.save_run(run, "run")
    assert np.array_equal(ccq.load_run("run", GAME).updates, run.updates)
    assert ccq.train(GAME, learner, **given).updates is None


def test_a_sweep_has_a_row_for_each_run_that_matches_training_it_alone():
    runs = ccq.sweep(GAME, ("q", "foe-q"), steps=500, alpha=[1, 0.5], seeds=3, seed=4)
    rows = list(runs.records())
    assert [(x["learner"], x["alpha"], x["seed"]) for x in rows] == [
        (name, alpha, seed) for name in ("q", "foe-q") for alpha in (1, 0.5) for seed in (4, 5, 6)
    ]
    alone = ccq.train(GAME, "foe-q", steps=500, alpha=0.5, seed=5)
    assert np.array_equal(runs[10].q, alone.q) and len(runs) == 12
    assert rows[10] | {"seconds": 0} == {
        "learner": "foe-q", "alpha": 0.5, "seed": 5, "steps_taken": 500, "seconds": 0,
        "exploitability": ccq.evaluate(GAME, alone).exploitability, "converged": alone.converged,
        "value_a": alone.earned[0], "value_b": alone.earned[1], "visited": 1, "tried": 1,
        "estimate_a": alone.values[1, 0], "estimate_b": alone.values[1, 1],
    }  # fmt: skip
    low, middle, high = sorted(x["exploitability"] for x in rows[9:])
    assert runs.summary()[3] == {
        "learner": "foe-q", "alpha": 0.5, "seeds": 3, "median": middle, "lowest": low,
        "highest": high, "converged": sum(x["converged"] for x in rows[9:]),
        "mean": pytest.approx((low + middle + high) / 3), "ci_low": pytest.approx(low),
        "ci_high": pytest.approx(high),  # One resample in 27 is all the lowest, or all the highest.
    }  # fmt: skip
    header, *lines = repr(runs).splitlines()
    assert header.split() == list(runs.summary()[0]) and {len(x) for x in lines} == {len(header)}
    assert lines[3].startswith("foe-q ") and lines[3].split()[4] == f"{middle:.3g}"
    with pytest.raises(InputError, match="see verdicts"):
        runs.verdict  # noqa: B018


def test_a_sweep_names_partners_and_takes_a_list_of_seeds():
    runs = ccq.sweep(GAME, "q", "sarsa", steps=np.array([10]), seed=range(2, 9, 3))
    assert [run.settings.seed for run in runs] == [2, 5, 8] and repr(runs) == repr(runs.verdict)
    assert runs.summary()[0]["learner_b"] == "sarsa"
    assert ccq.sweep(GAME, "q", opponent="random", steps=10).summary()[0]["opponent"] == "Random"


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"steps": range(1, 22), "seeds": 100}, "would have 2,100"),
        ({"steps": []}, "would have 0"),
        ({"seed": [1, 2], "seeds": 2}, "not both"),
        ({"alpha": [1, 2]}, "Alpha must be"),
        ({"speed": [1]}, "no setting 'speed'"),
        ({"seeds": 0}, "Seeds must be"),
    ],
)
def test_a_bad_sweep_is_refused_before_it_trains(given, cause):
    with pytest.raises(InputError, match=cause):
        ccq.sweep(GAME, "q", **given)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1,000", [1000]),
        ("10 20  10", [10, 20]),
        ("1e3,2e3", [1000, 2000]),
        ("1,000, 5", [1000, 5]),
    ],
)
def test_several_values_can_be_typed(text, values):
    assert Settings.declared()[0].parse_all(text) == values
    with pytest.raises(InputError, match="for one value write 100200, and for several 100, 200"):
        Settings.declared()[0].parse_all("100,200")


@pytest.mark.parametrize("learners", [["uce-q"], ["model-based", "wolf-phc"]])
def test_what_was_not_recorded_is_found_by_training_again(learners):
    run = ccq.train(GAME, *learners, steps=2000)
    full = ccq.train(GAME, *learners, steps=2000, updates="all", measure=True)
    assert np.array_equal(with_updates(run).updates, full.updates)
    assert np.array_equal(with_curve(replace(run, visits=None)).visits, full.visits)
    assert np.array_equal(with_curve(run).curve, full.curve)
    assert with_curve(full) is with_updates(full) is full


def test_a_run_that_cannot_be_repeated_is_not_made_up():
    usual = ccq.train(GAME, "q", steps=200)
    for run in (
        ccq.train(GAME, Mimic, steps=200),
        ccq.train(GAME, "q", Mimic, steps=200),
        ccq.train(GAME, "q", opponent="random", steps=200),
        replace(usual, settings=replace(usual.settings, seed=1)),
        replace(usual, settings=replace(usual.settings, steps=10**9), seconds=3),
    ):
        assert with_updates(run).updates is None
        assert with_curve(run).curve.tolist() == [[200, ccq.evaluate(GAME, run).exploitability]]


@pytest.mark.parametrize("learner", LEARNERS)
def test_measuring_disturbs_no_learner(learner):
    plain, measured = (ccq.train(GAME, learner, steps=999, measure=x) for x in (False, True))
    assert np.array_equal(plain.joint, measured.joint) and np.array_equal(plain.q, measured.q)
