"""A user's own policy in a tree: given, evaluated, saved and loaded."""

import doctest
import json
import pickle
import re
import shlex
import zipfile
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

import ccq_tui as ccq
from ccq_tui import InputError
from ccq_tui.cli.main import main
from ccq_tui.engine.tree.sequences import Sequences, expected
from tests.test_docs import ROOT, opened

EFG = """EFG 2 R "Guess" { "A" "B" }
c "deal" 1 "" { "High" 1/3 "Low" 2/3 } 0
p "h" 1 1 "holds\nhigh" { "Bet" "Fold" } 0
p "hb" 2 7 "" { "Call" "Fold" } 0
t "" 1 "" { 2 -2 }
t "" 2 "" { 1 -1 }
t "" 3 "" { -1 1 }
p "l" 1 2 "holds low" { "Bet" "Fold" } 0
p "lb" 2 7 "" { "Call" "Fold" } 0
t "" 4 "" { -2 2 }
t "" 2 "" { 1 -1 }
t "" 3 "" { -1 1 }
"""
GUESS = ccq.game(EFG)
BOLD = {"holds\nhigh": "Bet", "holds low": {"Bet": 1}, "B 1": [1, 0]}


@pytest.mark.parametrize("name", ["kuhn-poker", "seltens-horse", "pirates-gold", "job-market"])
def test_evaluation_agrees_with_exact_arithmetic(name):
    tree, rng, profile = ccq.game(name), Random(name), {}

    def policy(where, player):
        weights = [rng.randrange(3) for _ in where.moves]
        weights[rng.randrange(len(weights))] += 1
        profile[where.key] = tuple(Fraction(x, sum(weights)) for x in weights)
        return dict(zip(where.moves, profile[where.key]))

    found, paid = ccq.evaluate(tree, policy), expected(tree, profile)
    best = sum(Sequences(tree).worth(profile, player)[0] for player in range(len(paid)))
    assert found.values == pytest.approx(paid)
    assert found.exploitability == pytest.approx(best - sum(paid))


def test_a_set_is_described_by_the_files_names():
    seen = []
    ccq.Agent.from_policy(GUESS, lambda where, player: seen.append(where) or "Fold")
    assert [(x.player, x.name, x.label, x.nodes, x.history) for x in seen] == [
        (0, "holds high", "holds high", ["h"], ["High"]),
        (0, "holds low", "holds low", ["l"], ["Low"]),
        (1, "B 1", "", ["hb", "lb"], ["High", "Bet"]),
    ]
    by_set = ccq.Agent.from_policy(GUESS, dict.fromkeys(seen, "Fold"))
    assert by_set.policy(1) == {"B 1": {"Call": 0, "Fold": 1}}


def test_every_form_of_a_policy_is_the_same_agent(capsys):
    agent = ccq.Agent.from_policy(GUESS, BOLD)
    Path("guess.efg").write_text(EFG)
    Path("bold.json").write_text(json.dumps([agent.policy(0), agent.policy(1)]))
    Path("my.py").write_text("def bold(where, player):\n    return where.moves[0]")
    ccq.save_run(agent, "bold.npz")
    for source in ("bold.json", "my.py:bold", "bold.npz"):
        assert main(["evaluate", "guess.efg", source, "--json"]) == 0
        found = json.loads(capsys.readouterr().out)
        # A gains 1 by folding a low card, and B cannot gain.
        assert found["exploitability"] == pytest.approx(2 / 3)
        assert found["values"] == pytest.approx([-2 / 3, 2 / 3])
    assert ccq.match(GUESS, agent, lambda where, player: "Fold").scores == pytest.approx((1, -1))


@pytest.mark.parametrize(
    ("policy", "cause"),
    [
        ({"B 1": "Call"}, "leaves out 2 of the 3 information sets, such as 'holds high'"),
        (BOLD | {"B 2": "Call"}, "'B 2', which names no information set"),
        (BOLD | {"holds high": "Bet"}, "differ only in spaces"),
        (BOLD | {"B 1": {0: 1}}, "set 'B 1': 0 is not one of the actions 'Call', 'Fold'"),
        (BOLD | {"B 1": [0.5, 0.4]}, "add up to 0.9"),
        (BOLD | {"B 1": [1.5, -0.5]}, "negative"),
        (BOLD | {"B 1": [float("nan"), 1]}, "add up to nan"),
        (BOLD | {"B 1": [1, 0, 0]}, "3 probabilities for 2"),
        ([BOLD, BOLD], "'B 1', which names no"),
        (3, "is a function of an information set"),
    ],
)
def test_a_bad_policy_is_refused(policy, cause):
    with pytest.raises(InputError, match=cause):
        ccq.Agent.from_policy(GUESS, policy)


def test_a_run_is_saved_whole():
    run = ccq.train("kuhn-poker", "cfr", steps=50)
    ccq.save_run(run, "run.npz")
    loaded = ccq.load_run("run.npz")
    assert loaded.to_json() == run.to_json() and loaded.plans == pytest.approx(run.plans)
    found = ccq.evaluate("kuhn-poker", "run.npz")
    assert found.exploitability == pytest.approx(run.exploitability)
    assert pickle.loads(pickle.dumps(found)).exact_values == pytest.approx((-1 / 18, 1 / 18))


def test_an_agent_is_only_for_its_own_tree():
    ccq.save_run(agent := ccq.agent(GUESS, "equilibrium"), "a.npz")
    assert ccq.evaluate(replace(GUESS, title="Renamed"), agent).exploitability == 0
    for other in (EFG.replace("{ 2 -2 }", "{ 3 -3 }"), EFG.replace("Call", "See"), "kuhn-poker"):
        for source in (agent, "a.npz"):
            with pytest.raises(InputError, match="was made for a"):
                ccq.evaluate(other, source)
    for game, cause in ((None, "not built in"), ("soccer", "made for a tree")):
        with pytest.raises(InputError, match=cause):
            ccq.load_run("a.npz", game)
    ccq.save_run(ccq.agent("soccer", "random"), "soccer.npz")
    with pytest.raises(InputError, match="for a Markov game"):
        ccq.evaluate(GUESS, "soccer.npz")


def test_version_1_opens_and_a_later_one_is_refused():
    saved = Path(__file__).with_name("version-1-run.npz")
    assert ccq.evaluate("kuhn-poker", saved).exploitability == pytest.approx(
        ccq.train("kuhn-poker", "cfr", steps=10).exploitability
    )
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile("new.npz", "w") as new:
        new.writestr("run.json", json.dumps(json.loads(old.read("run.json")) | {"version": 2}))
    with pytest.raises(InputError, match="needs a newer"):
        ccq.load_run("new.npz")


async def test_the_manuals_examples_run():
    text = (path := ROOT / "docs" / "policies.md").read_text(encoding="utf-8")
    result = doctest.testfile(str(path), module_relative=False, encoding="utf-8")
    assert result.attempted > 10 and result.failed == 0
    commands = [shlex.split(x) for x in re.findall(r"^`?ccq-tui ([^`\n]*)", text, re.M)]
    assert [main(command) for command in commands if command[0] != "open"] == [0] * 4
    async with opened(commands, "play") as user:
        await user.see("CFR+")
