"""Crowds against brute force on their expanded tables, where ties are many."""

import json
import re
from fractions import Fraction
from itertools import product
from math import comb, prod
from random import Random

import numpy as np
import pytest

import ccq_tui as ccq
from ccq_tui.engine.crowd.others import Others, expected_payoffs
from ccq_tui.engine.crowd.roots import binomial_average, inner_roots
from ccq_tui.views import crowd as view
from ccq_tui.views.look import DARK

# Each is a term of a rule, and the same in Python.
TERMS = {
    "x": lambda x, rest: x,
    "x*sum(others)": lambda x, rest: x * sum(rest),
    "abs(x - mean(others))": lambda x, rest: abs(x - sum(rest) / len(rest)),
    "(x > max(others))": lambda x, rest: x > max(rest),
    "(x = min(others))": lambda x, rest: x == min(rest),
    "min(x, max(others), 1)": lambda x, rest: min(x, max(rest), 1),
    "x*floor(sum(others)/2)": lambda x, rest: x * (sum(rest) // 2),
    "(x/sum(others) if sum(others) else 1)": lambda x, rest: x / sum(rest) if sum(rest) else 1,
    "(x - min(others))^2": lambda x, rest: (x - min(rest)) ** 2,
    "(x and not 1 <= sum(others) < 3)": lambda x, rest: bool(x and not 1 <= sum(rest) < 3),
    "(x < 0 or (2 + x*x)^(0 - 1) > 1/3)": lambda x, rest: x < 0 or 2 + x * x < 3,
}
CHOICES = ["0, 1", "1, 0", "-1, 1/2", "0, 1, 2", "3, 0, 1", "-1, 0, 1/2, 2"]


def random_crowd(seed, choices=CHOICES):
    rng = Random(seed)
    terms = {x: rng.choice([-2, -1, 1, 2]) for x in rng.sample(list(TERMS), 3)}
    rule = " + ".join(f"({weight})*{x}" for x, weight in terms.items())
    game = ccq.game(f"players: {rng.randint(2, 4)}; x in {{{rng.choice(choices)}}}; {rule}")

    def paid(own, others):
        x, rest = game.choices[own], [game.choices[n] for n in others]
        return sum(weight * TERMS[term](x, rest) for term, weight in terms.items())

    return game, paid


def earnings(game, paid, mixes):
    moves = range(len(game.choices))
    cells = {x: prod(mix[n] for mix, n in zip(mixes, x)) for x in product(moves, repeat=len(mixes))}
    return [sum(chance * paid(own, x) for x, chance in cells.items() if chance) for own in moves]


def is_stable(paid, cell, moves):
    rests = ((own, cell[:n] + cell[n + 1 :]) for n, own in enumerate(cell))
    return all(paid(own, rest) >= paid(x, rest) for own, rest in rests for x in moves)


@pytest.mark.parametrize("seed", range(60))
def test_symmetric_equilibria_and_dominance_agree_with_brute_force(seed):
    game, paid = random_crowd(seed)
    solution, moves = ccq.solve(game), range(len(game.choices))
    pure = [x.support[0] for x in solution.symmetric if len(x.support) == 1]
    assert pure == [x for x in moves if is_stable(paid, (x,) * game.size, moves)]
    assert solution.symmetric and len(set(solution.symmetric)) == len(solution.symmetric)
    for found in solution.symmetric:
        earned = earnings(game, paid, [found.mix] * (game.size - 1))
        slack = 1e-9 * any(isinstance(x, float) for x in found.mix)
        assert all(max(earned) - earned[x] <= slack for x in found.support)
        assert abs(found.payoff - max(earned)) <= slack and abs(sum(found.mix) - 1) <= slack
    left = set(moves)
    for gone in solution.dominance:
        rests = list(product(left, repeat=game.size - 1))
        assert all(paid(y, rest) > paid(x, rest) for x, y in gone.items() for rest in rests)
        left -= gone.keys()
    if len(set(np.diff(sorted(game.choices[x] for x in left)))) <= 1:
        rests = list(product(left, repeat=game.size - 1))
        assert not any(all(paid(y, z) > paid(x, z) for z in rests) for x in left for y in left)


@pytest.mark.parametrize("seed", range(40))
def test_with_two_choices_nothing_is_missed(seed):
    game, paid = random_crowd(seed, CHOICES[:3])
    solution, cells = ccq.solve(game), list(product((0, 1), repeat=game.size))
    totals = {sum(x): sum(paid(x[n], x[:n] + x[n + 1 :]) for n in range(len(x))) for x in cells}
    stable = {sum(x) for x in cells if is_stable(paid, x, (0, 1))}
    assert {x.counts[1]: x.total for x in solution.pure} == {x: totals[x] for x in stable}
    best = {count for count, total in totals.items() if total == max(totals.values())}
    assert {x.counts[1] for x in solution.optimum} == best
    grid = [Fraction(n, 23) for n in range(1, 23)]
    gains = [np.diff(earnings(game, paid, [(1 - p, p)] * (game.size - 1)))[0] for p in grid]
    assert solution.complete == any(gains) != bool(solution.continua)
    for low, high, a, b in zip(grid, grid[1:], gains, gains[1:]):
        assert a * b >= 0 or any(low < x.mix[1] < high for x in solution.symmetric)


@pytest.mark.parametrize("seed", range(25))
def test_payoffs_against_unlike_mixes_agree_with_brute_force(seed):
    (game, paid), rng = random_crowd(seed), np.random.default_rng(seed)
    weights = rng.integers(0, 3, (game.size - 1, len(game.choices))) + np.eye(len(game.choices))[1]
    mixes = [tuple(x / x.sum()) for x in weights]
    found = expected_payoffs(game, {x: mixes.count(x) for x in mixes})
    assert found == pytest.approx(earnings(game, paid, mixes), abs=1e-10)
    cell = tuple(rng.integers(len(game.choices), size=game.size).tolist())
    series = ccq.play(game, seats=[f"always:{game.names[x]}" for x in cell], rounds=1)
    assert series.state.payoffs == tuple(
        paid(x, cell[:n] + cell[n + 1 :]) for n, x in enumerate(cell)
    )


def test_quick_payoffs_are_the_nearest_floats_even_past_the_size_of_a_float():
    game = ccq.game("players: 5; x in 0..9; (x + 1/3)^25/(1 + sum(others)) - (0.1*x = 0.3)")
    summaries = Others(game, own := np.arange(10)).summaries
    exact = [[float(x) for x in game.exact_payoffs([n] * 37, summaries)] for n in own]
    assert game.payoffs(own, summaries).tolist() == exact


@pytest.mark.parametrize("trials", [5, 70])
def test_roots_are_found_once_each_and_exact_where_rational(trials):
    """The values are the Bernstein coefficients of (2p - 1)(3p - 1)²(2p² - 1)."""
    powers = np.poly1d([2, -1]) * np.poly1d([3, -1]) ** 2 * np.poly1d([2, 0, -1])
    values = [
        sum(Fraction(int(powers[j]) * comb(k, j), comb(trials, j)) for j in range(6))
        for k in range(trials + 1)
    ]
    third, half, (last, is_exact) = sorted(inner_roots(binomial_average(values)))
    assert (third, half) == ((Fraction(1, 3), True), (Fraction(1, 2), True))
    assert not is_exact and last == pytest.approx(0.5**0.5, rel=1e-12)


def test_textbook_crowds():
    (found,) = ccq.solve("volunteers-dilemma", parameters={"n": 1000}).symmetric
    assert found.mix[0] == pytest.approx(0.5 ** (1 / 999), rel=1e-13) and found.payoff == 1
    assert ccq.solve("public-goods").survivors.tolist() == [0]
    assert ccq.solve("beauty-contest").complete
    assert [x.counts for x in ccq.solve("el-farol").pure] == [(4, 6)]
    assert [x.mix.index(1) for x in ccq.solve("commons").symmetric] == [10]
    closed, opened = (ccq.solve("braess", parameters={"t": t}).symmetric for t in (99, 0))
    assert closed[0].payoff > opened[0].payoff
    (bids,) = ccq.solve("players: 4; x in 0..9; 10*(x > max(others)) - x - x/10").symmetric
    assert np.cumsum(bids.mix)[:9] ** 3 == pytest.approx(np.arange(1, 10) * 0.11)


def test_a_mix_that_only_rounding_supports_is_not_listed():
    rule = "players: 40; x in 0..5; m = min(others); x*(x < m) + x*(x = m)/40"
    assert all(len(x.support) <= 2 for x in ccq.solve(rule).symmetric)


def test_other_sizes_follow_a_parameter_or_a_typed_number():
    for rule in ("volunteers-dilemma", "players: 5; x in {0, 1}; 2*(x + sum(others) > 0) - x"):
        waits = {x.game.size: x.symmetric[0].mix[0] for x in ccq.solve(rule).other_sizes}
        assert waits == pytest.approx({n: 0.5 ** (1 / (n - 1)) for n in (2, 20, 100)})


def test_results_are_written_out(tmp_path):
    solution = ccq.solve("volunteers-dilemma", parameters={"n": 2})
    found = json.loads(json.dumps(solution.to_json()))
    assert found["symmetric"] == [{"mix": ["1/2", "1/2"], "payoff": "1"}]
    assert found["pure"] == [{"counts": [1, 1], "payoffs": ["2", "1"], "total": "3"}]
    assert list(solution.records()) == [{"payoff": 1, "0": 0.5, "1": 0.5}]
    ccq.write_game(solution.game, tmp_path / "help.rule")
    assert ccq.read_game(tmp_path / "help.rule") == solution.game


@pytest.mark.parametrize("seed", range(20))
def test_the_words_agree_with_brute_force_and_every_answer_draws(seed):
    game, paid = random_crowd(seed)
    solution, moves = ccq.solve(game), range(len(game.choices))
    solution.other_sizes = solution.other_sizes if seed < 3 else []
    verdict, *rest = view.answers(solution, DARK, 100)
    if "the only equilibrium" in verdict.text.plain:
        assert sum(is_stable(paid, x, moves) for x in product(moves, repeat=game.size)) == 1
    for answer in (x for x in rest if x.why):
        working = " ".join(x.plain for x in answer.why())
        for own, now, then in re.findall(r"chooses (\S+) gets (\S+), .*? get (\S+)\. ", working):
            choice, counts = game.names.index(own), answer.subject.counts
            others = [x for x in (0, 1) for _ in range(counts[x] - (x == choice))]
            assert (Fraction(now), Fraction(then)) == (
                paid(choice, others),
                paid(1 - choice, others),
            )
        drawn = view.draw(solution, answer, (38, 14), DARK).plain
        assert not answer.subject or answer.mark in drawn


@pytest.mark.parametrize(
    ("rule", "complaint"),
    [
        ("players: 3; x in {0, 1, 1}; x", "listed twice"),
        ("players: 3; x in {0, 1e20}; x", "too many digits"),
        ("players: 3; x in 0..2; x/sum(others)", r"sum\(others\) = 0, .* divides by zero"),
    ],
)
def test_a_bad_crowd_is_refused(rule, complaint):
    with pytest.raises(ccq.InputError, match=complaint):
        ccq.solve(rule).to_json()
