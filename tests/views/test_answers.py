"""Each answer's line, count and payoffs are true of the game."""

import re
from fractions import Fraction as F
from itertools import product

import numpy as np
import pytest
from hypothesis import example, given, settings

from ccq_tui import solve
from ccq_tui.engine.table.correlated import CorrelatedSet
from ccq_tui.views.look import DARK
from ccq_tui.views.table.answers import PARTS, checked_answers, nash_answers
from ccq_tui.views.table.words import TableWords
from tests import oracles
from tests.views.samples import NAMES, PLAYERS, games, named, random_joint, seeds
from tests.views.sentences import parts, read_cell, read_joint, read_mix

few = settings(max_examples=30)
PLAIN = {"u": "best total", "e": "fairest", "r": "best for one", "l": "each its own"}


def answers(part, game):
    return {answer.key: answer for answer in PARTS[part](solve(game), TableWords(game), DARK)}


def paid(game, joint):
    return tuple((np.array(game.payoffs) * joint).sum(axis=(1, 2)))


def bullets(answer):
    return [parts("• (.*)", line)[0] for line in list(answer.why())[1:]]


def read_mixes(text, game):
    first, second = parts(r"(?:† )?(?:Ann: )?(.*)(?:, |\nBob: )(.*)", text)
    return read_mix(first, game, 0), read_mix(second, game, 1)


@given(games(1, 3))
def test_the_nash_list_is_every_extreme_equilibrium_under_its_component(game):
    heading, *rest = answers("nash", game).values()
    listed = [answer for answer in rest if answer.mark == "●"]
    mixes = [read_mixes(answer.text, game) for answer in listed]
    assert sorted(mixes) == sorted(oracles.extreme_nash(*game.payoffs))
    linked = np.array([[x == u or y == v for u, v in mixes] for x, y in mixes])
    joined = np.linalg.matrix_power(linked, len(mixes))
    count = len(np.unique(joined, axis=0))
    if count == len(mixes):
        assert heading.text.plain == f"{count} Nash equilibri{'um' if count == 1 else 'a'}"
    else:
        said = parts(r"Nash: (\d+) extreme, in (\d+) components?", heading.text)
        assert said == (str(len(mixes)), str(count))
    under, headings, numbers = "", [], []
    for answer in (answer for answer in rest if not answer.is_note):
        if answer.why is None:
            headings.append(under := parts("Mixed, (.*)", answer.text)[0])
        elif answer.mark == "●":
            x, y = mixes[len(numbers)]
            assert np.array_equal(answer.joint, np.outer(x, y))
            assert answer.payoffs == paid(game, np.outer(x, y))
            assert ("\n" not in answer.text) == (1 in x and 1 in y) and not (
                under and answer.detail
            )
            numbers.append(under or answer.detail)
    if 1 < count < len(mixes):
        assert set(numbers) == {f"in component {n + 1}" for n in range(count)}
        assert [[m == n for m in numbers] for n in numbers] == joined.tolist()
        assert len(set(headings)) == len(headings)
    else:
        assert not any(numbers)


def test_a_mix_that_both_play_is_given_once():
    *_, mixed = answers("nash", solve("chicken").game).values()
    # Swerving pays 6p + 2(1 - p), and daring 7p.
    assert mixed.text.plain == "Both: 2/3 Swerve + 1/3 Dare"


@pytest.mark.parametrize(("limit", "shown"), [(None, 31), (31, 31), (30, 30), (12, 12), (5, 7)])
def test_a_limit_keeps_the_pure_equilibria_and_some_more_and_counts_the_rest(limit, shown):
    solution = solve(np.eye(5, dtype=int), np.eye(5, dtype=int))
    listed = list(nash_answers(solution, TableWords(solution.game), DARK, limit))
    assert sum(answer.mark == "●" for answer in listed) == shown
    more = [int(*parts(r"… (\d+) more.*", x.text)) for x in listed if x.key == "more"]
    assert more == ([2**5 - 1 - shown] if shown < 31 else [])


@given(games(2, 2))
def test_the_continua_in_words_hold_exactly_the_equilibria(game):
    def chances(player, text):
        if span := re.fullmatch(
            rf"{NAMES[player][0]} with any probability from (.*) to (.*)", text
        ):
            assert F(span[1]) < F(span[2])
            return F(span[1]), F(span[2])
        return (read_mix(text, game, player)[0],) * 2

    boxes, (a, b) = [], np.array(game.payoffs)
    for answer in answers("nash", game).values():
        if answer.mark == "~":
            said = parts("Ann plays (.*); Bob plays (.*)", answer.text)
            boxes.append([chances(player, text) for player, text in enumerate(said)])
        elif answer.mark:
            boxes.append([(mix[0], mix[0]) for mix in read_mixes(answer.text, game)])
    for p, q in product({F(1, 7), F(6, 7), *np.ravel(boxes)}, repeat=2):
        x, y = np.array([p, 1 - p]), np.array([q, 1 - q])
        stable = x @ a @ y == max(a @ y) and x @ b @ y == max(x @ b)
        assert stable == any(ps[0] <= p <= ps[1] and qs[0] <= q <= qs[1] for ps, qs in boxes)


@few
@given(games(1, 3))
@example(named([[-10, 3], [1, -1]], [[-10, 1], [3, -1]]))
def test_a_selection_is_flagged_if_it_is_tied_or_no_equilibrium(game):
    listed = answers("correlated", game)
    joints = [answer.joint for answer in listed.values() if answer.joint]
    assert len(set(joints)) == len(joints)
    for name, selection in solve(game).correlated.items():
        (answer,) = (x for x in listed.values() if name in x.term)
        joint = read_joint(answer.detail, game)
        assert answer.joint == joint == selection.joint and answer.payoffs == paid(game, joint)
        under_more = list(listed).index(answer.key) > list(listed).index("other")
        assert under_more == (answer.key[0] in "rl")
        assert under_more or (PLAIN[name[0]] in answer.text) == (name[0] in "ue")
        if answer.key == name:
            fails = max(oracles.gains(*game.payoffs) @ np.ravel(joint)) > 0
            flag = " ✗ not CE" if fails else "" if selection.unique else " (tied)"
            assert answer.mark == name[0].upper()
            assert answer.text.plain.replace(", fairest", "") == PLAIN[name[0]] + flag


@pytest.mark.parametrize("seed", range(6))
def test_in_a_large_zero_sum_table_every_selection_pays_the_value(seed):
    a = np.random.default_rng(seed).integers(0, 99 if seed % 2 else 3, (6, 5))
    solution = solve(a, -a)
    whole = CorrelatedSet(solution.game, solution.survivors)
    assert solution.correlated == {name: whole.selection(name) for name in solution.correlated}
    said = answers("correlated", solution.game)["correlated value"].payoffs
    assert {x.payoffs for x in solution.correlated.values()} == {said}


@few
@given(games())
def test_dominance_is_counted_named_and_lit(game):
    listed, dominance = answers("other", game), solve(game).dominance
    strict, weak = (
        {(x.player, x.strategy) for x in s} for s in (dominance.steps, dominance.weak_steps)
    )
    assert ("weak" in listed) == bool(weak - strict)
    kinds = {"dominance": (dominance.steps, dominance.survivors)}
    kinds |= {"weak": (dominance.weak_steps, dominance.weak_survivors)} if weak - strict else {}
    for key, (steps, survivors) in kinds.items():
        answer = listed[key]
        named = set(re.findall(r"\w+", answer.detail)) - {*PLAYERS, "s"}
        assert named == {NAMES[x.player][x.strategy] for x in steps}
        if steps:
            said = parts(r".*ominance removes (\d+), in (\d+) rounds?", answer.text)
            assert said == (str(len(steps)), str(max(x.round for x in steps)))
            assert set(answer.cells) == set(product(*survivors))
        else:
            assert not answer.cells and ("strictly" in answer.text) == bool(weak)


@given(games(1, 3))
def test_the_dagger_marks_exactly_the_equilibria_that_use_a_weakly_dominated_strategy(game):
    weak = solve(game).dominance.weak
    for answer in (x for x in answers("nash", game).values() if x.mark == "●"):
        assert ("†" in answer.text) == any(answer.source.mixes[x.player][x.strategy] for x in weak)


def test_the_second_price_auction_opens_on_truthful_bids_and_says_why():
    truthful = next(
        x for x in answers("nash", solve("second-price-auction").game).values() if x.why
    )
    assert truthful.text.plain == "8, 5"
    assert [line.plain for line in truthful.why()][:3] == [
        "Row's 8 is dominant: nothing ever pays more.",
        " 6 differs only against 6, 7, where it pays less: against 6, 1 < 2",
        " 10 differs only against 9, 10, where it pays less: against 9, -1 < 0",
    ]


def test_a_mix_of_numbers_keeps_its_chances_apart_from_them():
    words = TableWords(solve("x in 13..15; y in 0..1; x, y").game)
    assert words.mix(0, (F(2, 5), F(0), F(3, 5))) == "13 (2/5) or 15 (3/5)"


@few
@given(games(1, 3))
def test_the_title_of_the_security_levels_says_what_the_payoffs_add_up_to(game):
    a = np.array(game.payoffs[0])
    for b in (np.array(game.payoffs[1]), -a, 3 - a):
        answer, totals = answers("other", named(a, b))["security"], set((a + b).flat)
        title = "Value (zero-sum)" if totals == {0} else "Value (constant sum)"
        assert answer.text.plain == (title if len(totals) == 1 else "Security levels")
        assert answer.payoffs == pytest.approx([oracles.best_floor([], x) for x in (a.T, b)])


@few
@given(games(1, 3))
def test_listed_cells_vertices_and_corners_are_the_solutions_own(game):
    solution, listed = solve(game), answers("other", game) | answers("polygon", game)
    said = [parts(r"(.*) pays (\S+), (\S+)", line) for line in bullets(listed["pareto"])]
    assert [(read_cell(cell), F(x), F(y)) for cell, x, y in said] == [
        ((i, j), game.payoffs[0][i][j], game.payoffs[1][i][j]) for i, j in solution.pareto
    ]
    assert listed["pareto"].cells == set(solution.pareto)
    vertices = [read_joint(line, game) for line in bullets(listed["vertices"])]
    corners = [tuple(map(F, line.split(", "))) for line in bullets(listed["polygon"])]
    assert (tuple(vertices), tuple(corners)) == (solution.vertices, solution.polygon)
    for key, found in (("pareto", said), ("vertices", vertices), ("polygon", corners)):
        assert re.findall(r"\d+", listed[key].text.plain) == [str(len(found))]


@few
@given(games(), seeds)
def test_your_own_distribution_pays_its_average(game, seed):
    joint = random_joint(game, seed)
    (answer,) = checked_answers(joint, TableWords(game), DARK)
    assert (answer.joint, answer.payoffs) == (joint, paid(game, joint))


def test_numbers_are_exact_until_they_are_too_long():
    game = named([[0]], [[0]])
    exact, decimal, short = (
        TableWords(game),
        TableWords(game, decimals=True),
        TableWords(game, digits=6),
    )
    assert [words.number(F(1, 8)) for words in (exact, decimal)] == ["1/8", "0.125"]
    assert [words.number(F(1, 3000)) for words in (exact, short)] == ["1/3000"] * 2
    assert decimal.number(F(1, 3)) == "≈0.3333"
    for words, room in ((exact, 24), (decimal, 12), (short, 6)):
        assert words.number(F("1" * room)) == "1" * room
        assert words.number(F("1" * (room + 1))).startswith("≈1")
