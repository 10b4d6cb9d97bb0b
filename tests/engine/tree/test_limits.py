"""Small trees with very many equilibria are answered in part, and say so."""

import json
from threading import Event

import pytest

from ccq_tui.cli.main import main
from ccq_tui.engine.catalogue.trees.parse import parse_tree
from ccq_tui.engine.core.cancel import Cancelled, stop_flag
from ccq_tui.engine.tree import induction, normal_form, subgames
from ccq_tui.engine.tree.solution import TreeSolution
from tests.engine.tree import oracles
from tests.engine.tree.samples import preset
from tests.views.test_tree_answers import texts


def ties(count, base=2):
    """Ann is indifferent after each of chance's moves."""
    lines = [f" c{n}: Ann\n  l: 0, 0\n  r: 0, {base**n}" for n in range(count)]
    return "\n".join(["players: Ann, Bob", "Chance", *lines])


def test_ties_under_chance_give_each_payoff_with_the_moves_that_earn_it():
    solution = TreeSolution(tree := parse_tree(ties(9)))
    found = solution.subgame_perfect
    assert [9 * x.payoffs[1] for x in found] == list(range(512))[::-1]
    assert all(oracles.worth(tree, x.profile) == x.payoffs for x in found[::37])
    assert solution.subgame_perfect_complete


def test_a_list_that_is_cut_keeps_every_payoff_and_says_so(capsys):
    main(["solve", ties(12, base=1), "--json"])
    answer = json.loads(capsys.readouterr().out)
    assert len(answer["subgame_perfect"]) == 100 and not answer["subgame_perfect_complete"]
    assert len({x["payoffs"][1] for x in answer["subgame_perfect"]}) == 13
    assert texts(parse_tree(ties(12, base=1)))[-1] == (
        "There may be more subgame perfect equilibria. "
        "The list stops at 100, but has every payoff that a pure one gives."
    )


def test_with_too_many_payoffs_some_equilibria_are_still_listed(monkeypatch):
    monkeypatch.setattr(induction, "MAX_WORK", 1000)
    solution = TreeSolution(parse_tree(ties(40)))
    assert len({x.payoffs for x in solution.subgame_perfect}) == 100
    assert solution.notes["subgame_perfect"] == "The list stops at 100."


def test_of_too_many_nash_equilibria_the_pure_ones_are_kept(monkeypatch):
    monkeypatch.setattr(normal_form, "MAX_COVERED", 0)
    lines = ["Ann"]
    for row in range(7):
        lines.append(f" r{row}: Bob [blind]")
        lines += [f"  c{n}: {int(n == row)}, {int(n == row)}" for n in range(7)]
    solution = TreeSolution(parse_tree("\n".join(lines)))
    assert [x.payoffs for x in solution.nash].count((1, 1)) == 7
    assert solution.notes["nash"] == "Of 127, the list has the 101 that mix least."
    assert solution.subgame_perfect
    assert not (solution.nash_complete or solution.subgame_perfect_complete)


def test_an_outcome_that_was_not_judged_is_not_blamed(monkeypatch):
    monkeypatch.setattr(subgames, "MAX_WORK", 0)
    assert texts(preset("entry-tree"))[1:] == [
        "Entrant: Out  0, 4  a Nash equilibrium",
        "Which are subgame perfect is not always decided. "
        "It has too many Nash outcomes to judge them all.",
    ]


def test_spelling_out_an_equilibrium_can_be_cancelled():
    first, flag = TreeSolution(parse_tree(ties(3))).subgame_perfect[0], Event()
    flag.set()
    token = stop_flag.set(flag)
    with pytest.raises(Cancelled):
        first.records()
    stop_flag.reset(token)
