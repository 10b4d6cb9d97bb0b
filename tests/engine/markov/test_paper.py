"""What a researcher's experiment needs: own settings, summaries, figures, and other games."""

import doctest
import json
import re
import shlex
import zipfile
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from pettingzoo.test import parallel_api_test
from scipy import stats

import ccq_tui as ccq
from ccq_tui import InputError
from ccq_tui.cli.main import main
from ccq_tui.engine.learning.markov.summary import bootstrap
from ccq_tui.engine.markov import rules as tabulating
from ccq_tui.storage.library import storage_key

PAGE = Path(__file__).parents[3] / "docs" / "experiments.md"


def nim(heap, a, b):
    """A takes some and then B does. Whoever takes the last wins."""
    assert a in takes(heap, 0) and b in takes(heap, 1)
    if heap <= a + b:
        return ccq.Outcome(1, "over", (1, -1) if heap == a else (-1, 1), ends=True)
    return ccq.Outcome(1, heap - a - b)


def takes(heap, player):
    return [2, 1] if heap > 1 + player else [1]


NIM = ccq.MarkovGame.from_rules("nim", nim, actions=([2, 1], [2, 1]), start=8, legal=takes)


class Stubborn:
    def __init__(self, seat, pick=0, epsilon=None, value=None):
        self.seat, self.pick = seat, pick if epsilon is None else round(epsilon)

    def act(self, state):
        return self.seat.actions[self.pick]

    def observe(self, step):
        pass

    def policy(self, state):
        return self.act(state)


def test_the_page_runs():
    text = PAGE.read_text(encoding="utf-8")
    Path("mine.py").write_text(re.search(r"```python\n(.*?)```", text, re.S)[1])
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(Path.cwd())
        result = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert result.attempted > 20 and result.failed == 0
    commands = [shlex.split(x)[1:] for x in text.splitlines() if x.startswith("ccq-tui ")]
    assert [main(command) for command in commands] == [0] * 7
    for name, line in ("sweep", "Hysteretic, beta 1"), ("saved", "Hysteretic, beta 0.5"):
        assert line in Path(f"{name}.svg").read_text()
    assert "Median of 3 seeds" in Path("seeds.svg").read_text()
    assert Path("curves.csv").read_text().startswith("learner,beta,")
    assert "Hysteretic & 0.1 & 2 & 0 & $" in Path("sweep.tex").read_text()


def test_own_settings_reach_the_class_and_become_columns():
    runs = ccq.sweep(NIM, {"A_1 & co": Stubborn, "Base": "q"}, pick=[0, 1], steps=20, seeds=2)
    assert [(x["learner"], x["pick"], x["seeds"]) for x in runs.summary()] == [
        ("A_1 & co", 0, 2), ("A_1 & co", 1, 2), ("Base", None, 2),
    ]  # fmt: skip
    assert [runs[n].policy()["A"][1] for n in (0, 2)] == [0, 1]
    assert {x["learner"] for x in runs.curves() if x["measure"] == "exploitability"} == {
        "A_1 & co", "Base",
    }  # fmt: skip
    assert r"A\_1 \& co & 1 & 2 &" in runs.summary().to_latex()
    assert ccq.train(NIM, Stubborn, epsilon=1, steps=5).policy()["A"][1] == 1
    assert ccq.train(NIM, "q", Stubborn, pick=1, steps=5).own_settings == {"pick_b": 1}
    assert ccq.sweep(NIM, Stubborn, value=[7], steps=5).curves()[0]["own_value"] == 7
    with pytest.raises(InputError, match="no setting 'pik', and Stubborn"):
        ccq.sweep(NIM, Stubborn, pik=[1])


def test_saved_runs_are_grouped_as_they_were():
    runs = ccq.sweep(NIM, {"Ours": Stubborn}, pick=np.arange(2), steps=20, seeds=2)
    for number, run in enumerate(runs):
        ccq.save_run(run, f"{number}.npz")
    loaded = [ccq.load_run(f"{number}.npz", NIM) for number in (0, 2, 1, 3)]
    assert ccq.Sweep(loaded).summary() == runs.summary()
    assert [x["learner"] for x in ccq.Sweep({"X": runs, "Y": runs[0]}).summary()] == list("XXY")
    with pytest.raises(InputError, match="measure=True"):
        ccq.save_figure([ccq.train(NIM, partial(Stubborn, pick=1), steps=5)], "figure.svg")


def test_a_short_run_is_repeated_for_its_curve_however_long_it_took():
    run, measured = (ccq.train(NIM, "q", steps=50, measure=x) for x in (False, True))
    assert np.array_equal(ccq.Sweep(replace(run, seconds=60)).measured[0][0].curve, measured.curve)
    assert len(ccq.sweep(NIM, "q", steps=10**6 + 1)[0].curve) == 26


def test_a_run_of_version_4_opens_and_a_curve_keeps_to_its_discount():
    ccq.save_run(run := ccq.train(NIM, "q", steps=50, measure=True), "new.npz")
    with zipfile.ZipFile("new.npz") as new, zipfile.ZipFile("old.npz", "w") as old:
        header = json.loads(new.read("run.json")) | {"version": 4}
        added = "label", "own_settings", "game_discount"
        old.writestr("run.json", json.dumps({x: header[x] for x in header if x not in added}))
        for name in set(new.namelist()) - {"run.json"}:
            old.writestr(name, new.read(name))
    assert ccq.Sweep(ccq.load_run("old.npz", NIM)).curves() == ccq.Sweep(run).curves()
    given = {"actions": NIM.actions, "start": 8, "legal": takes, "discount": 0.5}
    assert not len(ccq.load_run("new.npz", ccq.MarkovGame.from_rules("nim", nim, **given)).curve)


def test_the_interval_is_scipys():
    values = np.random.default_rng(1).exponential(size=30)
    theirs = stats.bootstrap([values], np.mean, method="percentile", confidence_level=0.9, rng=2)
    assert bootstrap(values, 0.9) == pytest.approx(theirs.confidence_interval, rel=0.015)
    assert bootstrap(values[::-1], 0.9) == bootstrap(values, 0.9)
    assert bootstrap([1.0], 0.9) == (None, None)


def test_another_discount_is_another_game():
    usual, other = ccq.game("soccer"), ccq.game("soccer", discount=0.5)
    assert other is ccq.game("Soccer@1/2") and usual is ccq.game("soccer", discount=0.9)
    assert len({storage_key(ccq.game("soccer", discount=x)) for x in (0.5, 0.6, 0.9)}) == 3
    assert ccq.evaluate(other, "exact").exploitability < 1e-4
    assert ccq.evaluate(other, "exact").values[1] < ccq.evaluate(usual, "exact").values[1] / 2
    ccq.save_run(ccq.train(other, "q", steps=10), "run.npz")
    assert ccq.load_run("run.npz").game is other
    for game, agent in (usual, "run.npz"), (other, ccq.agent(usual, "q")):
        with pytest.raises(InputError, match="another discount"):
            ccq.evaluate(game, agent)
    for name, discount in ("soccer", 1), ("soccer", "high"), ("chicken", 0.5):
        with pytest.raises(InputError, match="discount"):
            ccq.game(name, discount=discount)


def test_a_match_and_an_environment_start_where_they_are_told():
    played = ccq.match(NIM, "exact", "random", start={1: 0.5, 3: 0.5}, games=50, moves=True)
    assert {x["state"] for x in played.moves if x["move"] == 1} == {1, 3}
    assert all(x["action_a"] in takes(x["state"], 0) for x in played.moves)
    env = ccq.env(NIM)
    for given in {"start": 1}, {"options": {"start": 1}}, {"options": {"state": 1}}:
        info = env.reset(**given)[1]["player_0"]
        assert (info["state"], info["action_mask"].tolist()) == (1, [0, 1])
    assert ccq.env("soccer").reset(start=np.int64(7))[0]["player_1"] == 7
    assert env.reset()[1]["player_0"]["state"] == 8
    for game, cause in (NIM, "not a live state"), ("chicken", "does not apply"):
        with pytest.raises(InputError, match=cause):
            ccq.match(game, "random", "random", start=99)


@pytest.mark.parametrize("learner", ["q", "foe-q", "model-based"])
def test_a_first_table_is_what_untried_moves_keep(learner):
    table = np.random.default_rng(0).random((NIM.shape[0], 2, 2, 2))
    run = ccq.train(NIM, learner, initial=table, steps=1)
    if learner == "q":
        table[:, 0], table[:, 1] = (table[:, p].mean(axis=2 - p, keepdims=True) for p in (0, 1))
    assert run.q[1:] == pytest.approx(table[1:])


def test_first_tables_are_swept_and_checked():
    table, seats = np.arange(NIM.shape[0] * 4).reshape(NIM.shape), []
    assert len(ccq.sweep(NIM, "q", initial=table, steps=1)) == 1
    assert len(ccq.Sweep(ccq.sweep(NIM, "q", initial=[0, table, -table], steps=1)).groups) == 3
    ccq.train(NIM, lambda seat: seats.append(seat) or Stubborn(seat), initial=table, steps=1)
    assert np.array_equal(seats[1].initial, -table.swapaxes(1, 2))
    for wrong in table[:2], table * np.nan, [["x"]]:
        with pytest.raises(InputError, match="table of shape"):
            ccq.train(NIM, "q", initial=wrong)


@pytest.mark.parametrize("kind", ["one-hot", "board"])
def test_vectors_tell_every_state_apart(kind):
    parallel_api_test(env := ccq.env("soccer", observations=kind), num_cycles=50)
    seen = [env.observation(state) for state in env.game.index]
    assert len({x.tobytes() for x in seen}) == 56 and all(x in env.state_space for x in seen)
    env.reset()
    assert env.step({"player_0": np.array([4]), "player_1": np.array(4)})[1]["player_0"] == 0


def test_integers_are_places_unless_actions_are_numbers():
    for answer in 2, np.int64(2), np.array(2), {2: 1.0}:
        assert ccq.Agent.from_policy("soccer", lambda *_, x=answer: x).policy()["A"]["E"] == 1
    assert ccq.Agent.from_policy(NIM, lambda *_: 1).policy()["A"] == {2: 0, 1: 1}
    placed = type("Placed", (Stubborn,), {"act": lambda *_: np.int32(2)})
    assert ccq.train("soccer", placed, steps=5).visits[:, 2, 2].sum() == 5


def test_reachable_states_and_legal_actions(monkeypatch):
    assert NIM.states == (8, 4, 5, 6, 1, 2, 3, "over")
    assert NIM.outcomes(1, 1, 1) == [(1, "over", (1, -1), True, ())]
    assert ccq.agent(NIM, "random").policy(2) == {"A": {2: 0.5, 1: 0.5}, "B": {2: 0, 1: 1}}
    assert not ccq.train(NIM, Stubborn, steps=5).mix(0)[~NIM.legal(0)].any()
    with pytest.raises(InputError, match="in state 1: 2 is not legal"):
        ccq.Agent.from_policy(NIM, lambda *_: 2)
    build = partial(ccq.MarkovGame.from_rules, "count", actions=([1], [1]), start=0)
    with pytest.raises(InputError, match="legal gives"):
        build(nim, legal=lambda *_: [])
    monkeypatch.setattr(tabulating, "MAX_FOUND", 100)
    with pytest.raises(InputError, match="over 100 states"):
        build(lambda state, *_: ccq.Outcome(1, state + 1))


def test_names_as_people_type_them():
    learners = ["Minimax_Q", "qlearning", "CE Q", "WoLF PHC"]
    named = [x.settings.learner for x in ccq.sweep(NIM, learners, steps=1)]
    assert named == ["foe-q", "q", "uce-q", "wolf-phc"]
    league = ccq.tournament("Prisoner's Dilemma", ["TFT", "wsls", "grim_trigger", "AllD"])
    usual = ["tit-for-tat", "pavlov", "grim", "always-defect"]
    assert league.names == ccq.tournament("prisoners-dilemma", usual).names
    for call, near in (
        (lambda: ccq.train(NIM, "minimax"), "foe-q"),
        (lambda: ccq.game("socer"), "soccer"),
        (lambda: ccq.evaluate("chicken", "tit-for-tot"), "tit-for-tat"),
    ):
        with pytest.raises(InputError, match=f"Did you mean {near}\\?"):
            call()


def test_a_small_first_alpha_does_not_rise_unless_it_is_told_to():
    def last(**more):
        return ccq.train("soccer", "q", steps=10, alpha=1e-4, **more).settings.alpha_end

    assert (last(), last(alpha_end=0.01)) == (1e-4, 0.01)
