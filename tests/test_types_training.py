"""The training functions' types, help and JSON."""

import json
import re
from pathlib import Path
from typing import get_args, get_overloads, get_type_hints

import pytest

import ccq_tui as ccq
from ccq_tui.cli.main import main
from ccq_tui.engine.api.training import DynamicsName, MarkovKeywords
from ccq_tui.engine.core.cancel import reporting
from ccq_tui.engine.learning.cfr.training import Iterations
from ccq_tui.engine.learning.dynamics.settings import DYNAMICS, DynamicsSettings
from ccq_tui.engine.learning.markov.learners import LEARNERS
from ccq_tui.engine.learning.markov.settings import Settings

RIGHT = """\
from functools import partial
from typing import assert_type
import ccq_tui as ccq

class Mine:
    def __init__(self, seat: ccq.Seat, rate: float = 0.1) -> None: ...
    def act(self, stock: int) -> str: return "fish"
    def observe(self, step: ccq.Step) -> None: ...
    def policy(self, stock: int) -> dict[str, float]: return {"fish": 1}

class Mute:
    def __init__(self, seat: ccq.Seat) -> None: ...
    def act(self, state: int) -> str: return "fish"

mine: type[ccq.LearnerProtocol] = Mine
counts = [10, 100]
assert_type(ccq.train("soccer", "foe-q", steps=1e6, until=None, track_state=(1, 2)), ccq.Run)
assert_type(ccq.train("soccer", Mine, partial(Mine, rate=1), measure=True).verdict, ccq.Verdict)
assert_type(ccq.train("chicken", "q", noise=0.1, opponent="grim", seat="B"), ccq.Run)
assert_type(ccq.train("soccer", "foe-q", seeds=3), ccq.Sweep)
assert_type(ccq.train("kuhn-poker", "cfr", until=0.01), ccq.TreeRun)
assert_type(ccq.train("chicken", "hedge", start="1 0"), ccq.DynamicsRun)
assert_type(ccq.sweep("gg2", ["q", Mine], steps=counts, seed=range(3), alpha=1)[0], ccq.Run)
assert_type(ccq.sweep("gg2", "q", restart=["start", "anywhere"], until=[None, 1]), ccq.Sweep)
assert_type(ccq.sweep("gg2", {"Ours": Mine, "Q": "q"}, rate=[1, 2]).summary().to_latex(), str)
assert_type(ccq.train("soccer", Mine, rate=1), ccq.Run)
assert_type(ccq.game("soccer", discount=0.5), ccq.MarkovGame)
assert_type(ccq.train_bandits("centipede")[0], ccq.BanditRun)
assert_type(ccq.env("soccer").game, ccq.MarkovGame)
"""
WRONG = """\
ccq.train("soccer", "foe-q", stepz=1000)
ccq.train("soccer", "foe-q", steps="many")
ccq.train("soccer", "foe-q", steps=[1, 2])
ccq.train("soccer", "foe-q", start="1 0")
ccq.train("soccer", "foe-q").verdikt
ccq.train("soccer", "foe-q", seeds=3).q
ccq.train("soccer", Mute)
ccq.train("kuhn-poker", "cfr").joint
ccq.train("chicken", "hedge").converged
ccq.sweep("gg2", "q", alpha_ned=[0.1])
ccq.sweep("gg2", "q", noise=0.1)
ccq.env("soccer", max_moves="9")
"""


def names(settings):
    return {setting.name for setting in settings.declared()}


def test_mypy_accepts_right_uses_and_refuses_wrong_ones(monkeypatch, pytestconfig):
    api = pytest.importorskip("mypy.api")
    root = pytestconfig.rootpath
    monkeypatch.setenv("MYPYPATH", str(Path(ccq.__file__).parents[1]))
    Path("uses.py").write_text(RIGHT + WRONG)
    options = f"--config-file={root / 'pyproject.toml'}", f"--cache-dir={root / '.mypy_cache'}"
    report, _, _ = api.run([*options, "uses.py"])
    refused = {int(line) for line in re.findall(r"^uses.py:(\d+): error", report, re.M)}
    first = RIGHT.count("\n") + 1
    assert refused == set(range(first, first + WRONG.count("\n"))), report


def test_the_keywords_are_the_declared_settings():
    tree, dynamics, *_ = (get_type_hints(x).keys() for x in get_overloads(ccq.train))
    others = {"game", "learner", "learner_b", "measure", "opponent", "return"}
    assert MarkovKeywords.__annotations__.keys() - others == names(Settings)
    assert (tree - others, dynamics - others) == (names(Iterations), names(DynamicsSettings))
    assert get_args(DynamicsName.__value__) == tuple(DYNAMICS)


def test_help_lists_every_learner_and_setting():
    listed = set(re.findall(r"^  ([\w-]+)(?: \(.*?\))?: \w", ccq.train.__doc__, re.M))
    settings = names(Settings) | names(Iterations) | names(DynamicsSettings)
    assert listed == {*LEARNERS, *DYNAMICS, "cfr", *settings}
    assert "steps: A step is one joint move. Default: 1000000." in ccq.train.__doc__


def untimed(value):
    if isinstance(value, dict):
        return {key: untimed(x) for key, x in value.items() if key != "seconds"}
    return list(map(untimed, value)) if isinstance(value, list) else value


@pytest.mark.parametrize(
    ("command", "game", "learner", "options"),
    [
        ("train", "soccer", "foe-q", {}),
        ("train", "gg2", "q", {"seeds": 2}),
        ("train", "kuhn-poker", "cfr", {}),
        ("train", "chicken", "hedge", {"seed": 3}),
        ("sweep", "gg2", "q", {"seeds": 2}),
    ],
)
def test_a_result_reports_all_its_progress_and_gives_the_json_that_the_command_prints(
    capsys, command, game, learner, options
):
    with reporting((shares := []).append):
        result = getattr(ccq, command)(game, learner, steps=300, **options)
    assert sum(shares) == pytest.approx(1)
    flags = [f"--{name}={value}" for name, value in options.items()]
    assert main([command, game, "--learner", learner, "--steps=300", "--json", *flags]) == 0
    assert untimed(json.loads(capsys.readouterr().out)) == untimed(result.to_json())


def test_a_runs_json_agrees_with_its_evaluation():
    run = ccq.train("soccer", "foe-q", steps=2000, opponent="random", seat="B")
    found, result = run.to_json(), ccq.evaluate("soccer", run)
    assert (found["distance"], found["exploitability"]) == (result.distance, result.exploitability)
    for name in ("values", "estimates", "exact_values"):
        assert found["start"][name] == list(getattr(result, name))


def test_a_sweep_takes_a_tuple_of_values_but_a_tracked_state_stays_whole():
    state = ccq.game("soccer").states[3]
    runs = ccq.sweep("soccer", ("q", "sarsa"), steps=(10, 20), track_state=state)
    assert [run.steps for run in runs] == [10, 20, 10, 20]
    assert {run.settings.track_state for run in runs} == {str(state)}
