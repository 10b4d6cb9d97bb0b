"""Formulas in an outline, checked against the same outline with the numbers written in."""

from fractions import Fraction as F

import pytest

import ccq_tui as ccq
from ccq_tui.engine.catalogue.trees.parameters import with_settings

SHOP = "Shop\n  Wait: 1, 1\n  Expand: Rival\n    Match: {}\n    Hold: 5-k, 2\n"
PLAIN = SHOP.replace("5-k", "2")


def lottery(first, second, values="p = 1/4"):
    return f"{values}\nNature\n  {first}: A\n    Go: 1\n  {second}: A\n    Go: 0"


@pytest.mark.parametrize(
    ("formulas", "numbers"),
    [
        ("2-k, 0", "-1, 0"),
        ("k, -k", "3, -3"),
        ("(k/2, 2k)", "3/2, 6"),
        ("(k+1)/2, (k-1)/2", "2, 1"),
        ("max(0, 1 - k); k^2", "0, 9"),
        ("$10 - k, 2 1/2", "7, 5/2"),
        ("0.5*6, 1", "3, 1"),
    ],
)
def test_payoffs_take_formulas(formulas, numbers):
    text, wanted = SHOP.format(formulas), ccq.game(PLAIN.format(numbers))
    assert ccq.game(f"{text}k = 3") == ccq.game(f"k=3\n{text}") == wanted
    assert ccq.game(text, parameters={"k": 3}) == wanted
    assert ccq.game(f"{text}k = 9", parameters={"k": 3}) == wanted


@pytest.mark.parametrize(
    ("high", "low"),
    [
        ("High p", "Low 1-p"),
        ("High (p)", "Low (1 - p)"),
        ("High(p)", "Low"),
        ("High [p]", "Low 3p"),
        ("High (probability p)", "Low (probability (1-p))"),
        ("High 1/4", "Low 3/4 + 0*p"),
        ("High, p", "Low 75%"),
    ],
)
def test_chances_take_formulas(high, low):
    chance = ccq.game(lottery(high, low)).mover(0)
    assert (chance.moves, chance.chances) == (("High", "Low"), (F(1, 4), F(3, 4)))


def test_a_chance_may_have_its_value_from_outside():
    tree = ccq.game(lottery("High q", "Low", ""), parameters={"q": 0.1})
    assert tree.mover(0).chances == (F(1, 10), F(9, 10))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SHOP.format("1, 0"), "Line 5: k has no value"),
        (SHOP.format("1O, 0") + "k = 3", "Line 4: O has no value"),
        (SHOP.format("K, 0") + "k = 3", "Line 4: K has no value"),
        (SHOP.format("Rivl") + "k = 3", "'Rivl' with moves indented below"),
        (SHOP.format("k, 1, 2") + "k = 3", "3 payoffs for 2 players"),
        (SHOP.format("1 -1, 2") + "k = 3", "3 payoffs for 2 players"),
        (SHOP.format("1/k, 0") + "k = 0", "Line 4: '1/k' divides by zero"),
        (SHOP.format("3e-1, e") + "k = 3, e = 1", "could be one number"),
        (SHOP.format("1, 0") + "k = 3, j = 1", "Line 6: j is given a value, but no"),
        (SHOP.format("1, 0") + "k = 3\nk = 4", "Line 7: k is given two values"),
        (SHOP.format("j, 0") + "k = 1-j\nj = 4", "Line 6: give k a number"),
        (lottery("High p", "Low 1-p", "p = 2"), "a chance is negative"),
        (lottery("High p", "Low p"), "add up to 0.5"),
        (lottery("High 1/4", "Low 3/4") + "\nq = 1", "q is given a value"),
    ],
)
def test_a_slip_is_named(text, cause):
    with pytest.raises(ccq.InputError, match=cause):
        ccq.game(text)


def test_what_only_looks_like_a_parameter_is_none():
    tree = ccq.game(lottery("Type A", "Type B", "n = 2"))
    assert (tree.title, tree.mover(0).moves, tree.sheet) == ("n = 2", ("Type A", "Type B"), None)
    tree = ccq.game(lottery("Type H (p = 0.9)", "Type L").replace("Go: 1", "Go: H*p\n") + "\nH = 2")
    assert (tree.mover(0).moves[0], tree.mover(0).chances[0]) == ("Type H", F(9, 10))
    assert "they are even" in ccq.game(lottery("High p", "Low", "")).warnings[0]


def test_a_greek_letter_may_be_spelled_out():
    patient = ccq.solve("alternating-offers", parameters={"delta": "0.2"})
    assert [x.payoffs for x in patient.subgame_perfect] == [(8, 2)]
    assert ccq.game(SHOP.format("λ, 0"), parameters={"k": 3, "lambda": 7}).payoffs[3] == (7, 0)
    with pytest.raises(ccq.InputError, match=r"no parameter 'd'\. It has δ"):
        ccq.game("alternating-offers", parameters={"d": 1})


@pytest.mark.parametrize(
    ("name", "file", "values", "others"),
    [
        ("job-market", "a.tree", {"p": "0.2"}, {"p": 1}),
        ("first-price-private", "a.rule", {"top": 2}, {"top": 1}),
    ],
)
def test_a_saved_tree_keeps_its_formulas(name, file, values, others, tmp_path):
    ccq.write_game(tree := ccq.game(name, parameters=values), path := tmp_path / file)
    assert ccq.read_game(path) == tree != ccq.game(name)
    assert ccq.game(path, parameters=others) == ccq.game(name, parameters=others)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("# k = 1\nj = 0,5, k = 3 # cost\n", "# k = 1\nj = 0,5, k = 4 # cost\n"),
        ("x in 0..2; if(x, k = 1, 0); k=3", "x in 0..2; if(x, k = 1, 0); k=4"),
        ("kk = 1\nA\n  a: k", "kk = 1\nA\n  a: k\nk = 4\n"),
    ],
)
def test_a_value_is_written_over_the_old_one(before, after):
    assert with_settings(before, [("k", "4")]) == after


def test_a_sweep_finds_where_the_entrant_stays_out():
    """Entering pays 2 - 3p, so it stops at p = 2/3."""
    found = ccq.solve("bayesian-entry").sweep("p")
    assert found.values == tuple(F(n, 20) for n in range(21))
    assert found.measures == ("chance of Out", "chance of Fight")
    inside = [x for x in found.points if 0 < x.value < 1]
    assert [(x.play, x.payoffs[0]) for x in inside if x.play[0] == 0] == [
        ((0, p), 2 - 3 * p) for p in found.values[1:14]
    ]
    assert all((1, None) in [x.play for x in inside if x.value == p] for p in found.values[14:20])


def test_a_sweep_follows_the_offer_that_patience_extracts():
    found = ccq.solve("alternating-offers").sweep("delta", "{0.25, 0.45, 0.65}")
    assert [(x.play[0], x.payoffs) for x in found.points] == [(n, (10 - n, n)) for n in (2, 4, 6)]
    assert list(found.to_frame())[:3] == ["value", "play Ann", "play Bob"]
