"""One name for each game, `solve` on every kind of game, and results that make their own JSON."""

import json
from typing import get_args

import numpy as np
import pytest

import ccq_tui as ccq
from ccq_tui.cli.main import main
from ccq_tui.engine.catalogue.presets import names
from ccq_tui.engine.catalogue.resolver import BUILT_IN, written


@pytest.fixture
def solve(capsys):
    def run(*arguments, status=0):
        assert main(["solve", *arguments]) == status
        out, error = capsys.readouterr()
        return error if status else json.loads(out) if "--json" in arguments else out

    return run


def test_no_two_games_share_a_name_and_the_types_list_them_all():
    every = [name for named in BUILT_IN.values() for name in named]
    assert len(every) == len(set(every))
    assert {kind: set(named) for kind, named in BUILT_IN.items() if named} == {
        "Markov game": set(get_args(names.MarkovName)),
        "centipede": set(get_args(names.CentipedeName)),
        "table": set(get_args(names.TableName)),
        "crowd": set(get_args(names.CrowdName)),
        "many-player table": set(get_args(names.ManyName)),
        "tree": set(get_args(names.TreeName)),
        "continuous game": set(get_args(names.ContinuousName)),
    }


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("centipede", ccq.Centipede),
        ("centipede-table", ccq.MatrixGame),
        ("centipede-tree", ccq.Tree),
        ("Entry", ccq.MatrixGame),
        ("entry-tree", ccq.Tree),
    ],
)
def test_a_name_means_the_same_in_python_and_in_a_challenge(name, kind):
    assert type(ccq.game(name)) is type(written(name)) is kind


def test_the_centipede_gets_its_trees_answers(solve):
    assert solve("centipede", "--json") == solve("centipede-tree", "--json")
    assert ccq.solve("centipede").game == ccq.game("centipede").tree


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("train entry --learner cfr", "entry-tree"),
        ("solve entry --out entry.efg", "entry-tree"),
        ("solve centipede --out centipede.nfg", "centipede-table"),
        ("solve centipede --only nash", "centipede-table"),
        ("solve entry-tree --grim In,Yield", "entry"),
        ("train centipede --learner hedge", "centipede-table"),
    ],
)
def test_an_error_names_the_other_form(command, name, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(command.split()) == 2 and not list(tmp_path.iterdir())
    assert capsys.readouterr().err.endswith(f"it is called {name}.\n")


def test_no_other_form_is_named_where_there_is_none(solve):
    assert "called" not in solve("trust", "--only", "nash", status=2)


def test_soccer_gets_its_exact_agent(solve):
    solution, exact = ccq.solve("soccer"), ccq.agent("soccer", "exact")
    assert isinstance(solution, ccq.MarkovSolution) and np.array_equal(solution.joint, exact.joint)
    # By the rules: each value is the reward and the next state's value, averaged over the policy.
    game, values = solution.game, solution.values[:, 0]
    ahead = game.rewards[..., 0] + game.discount * game.transitions[..., : len(values)] @ values
    assert (solution.joint * ahead).sum(axis=(1, 2)) == pytest.approx(values, abs=1e-6)
    assert solution.start_values == pytest.approx((values[game.home], -values[game.home]))
    start = solve("soccer", "--json")["start"]
    assert start["values"] == list(solution.start_values) and start["policy"] == exact.policy()
    assert f"A earns {values[game.home]:.6g} and plays" in solve("soccer")
    for option in (["--why"], ["--out", "a.csv"], ["--only", "nash"]):
        assert option[0] in solve("soccer", *option, status=2)


def test_a_markov_game_of_one_round_has_its_tables_value():
    paid = {"UL": 2, "UR": -1, "DL": -1, "DR": 1}

    def rules(state, a, b):
        return [ccq.Outcome(1, state, (paid[a + b], -paid[a + b]), True)]

    game = ccq.MarkovGame.from_rules(
        "once", rules, states=[0], actions=(["U", "D"], ["L", "R"]), start=0, discount=0
    )
    solution = ccq.solve(game)
    assert solution.start_values == pytest.approx((0.2, -0.2))
    assert solution.policy()["A"] == pytest.approx({"U": 0.4, "D": 0.6})


def test_value_iteration_that_does_not_settle_is_an_error(solve, monkeypatch):
    monkeypatch.setattr("ccq_tui.engine.learning.markov.shipped.game_solution", lambda _: None)
    assert "does not settle on gg1" in solve("gg1", status=2)


def test_the_command_prints_what_the_results_give(solve):
    chicken, joint = ccq.solve("chicken"), "0 1/2; 1/2 0"
    for arguments, result in (
        (["chicken"], chicken.to_json()),
        (["chicken", "--only", "nash"], chicken.to_json(["nash"])),
        (["chicken", "--check", joint], chicken.to_json([], check=joint)),
        (["chicken", "--grim", "Swerve,Swerve"], chicken.grim(0, 0).to_json()),
        (["hawk-dove", "--sweep", "C=1..3"], ccq.solve("hawk-dove").sweep("C", "1..3").to_json()),
        (["beer-quiche"], ccq.solve("beer-quiche").to_json()),
    ):
        assert solve(*arguments, "--json") == result
    assert chicken.to_json()["nash"][2]["row"] == ["2/3", "1/3"]
    with pytest.raises(ccq.InputError, match="not 'nahs'"):
        chicken.to_json(["nahs"])


def test_grim_trigger_speaks_of_no_picture(solve):
    said = " ".join(solve("prisoners-dilemma", "--grim", "Stay silent,Stay silent").split())
    assert "dotted" not in said
    assert said.endswith("can sustain any payoffs above what each could be sure of alone.")


@pytest.mark.parametrize("options", [[], ["--why"]])
def test_a_distribution_is_written_out_once(solve, options):
    said = solve("x in 1..4; y in 1..4; (x=y), 1-(x=y)", "--only", "correlated", *options)
    uniform = ", ".join(f"1/16 ({x}, {y})" for x in range(1, 5) for y in range(1, 5))
    assert said.count(uniform) == 1 and f"libertarian): {uniform}  → 1/4, 3/4" in said
    for name in ("egalitarian", "republican", "libertarian"):
        assert (f"{name.title()}: " in said) == bool(options)
    assert said.count("Row, told 1, expects") == len(options)
