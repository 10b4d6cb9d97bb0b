"""Every sum, comparison and tick in the working is true of the game."""

import re
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import example, given, settings

from ccq_tui import MatrixGame, solve
from ccq_tui.views.look import DARK
from ccq_tui.views.table import why
from ccq_tui.views.table.why import why_removal
from ccq_tui.views.table.words import TableWords
from tests.views.samples import NAMES, PLAYERS, games, named, own_payoffs, random_joint, seeds
from tests.views.sentences import checked_sum, parts, read_joint, read_mix

few = settings(max_examples=30)


def check_indifference(lines, game, player, other):
    heading = next(lines)
    rival, first, letter, who = parts(
        r"If (\w+) plays (\w+) with chance (.), (\w+) is indifferent when", heading
    )
    assert (rival, first, who) == (PLAYERS[1 - player], NAMES[1 - player][0], PLAYERS[player])
    assert letter == ("p" if rival == PLAYERS[0] else "q")
    assert heading.style == DARK.players[player]
    side = rf"(\S+)·{letter} (\+ [\d/]+|- (?!0)[\d/]+)·\(1-{letter}\)"
    a, b, c, d = (F(x.replace(" ", "")) for x in parts(f" {side} = {side}", next(lines)))
    assert [[a, b], [c, d]] == own_payoffs(game, player).tolist()
    chance = F(*parts(rf" so {letter} = (\S+)", next(lines)))
    assert chance == other[0] and a * chance + b * (1 - chance) == c * chance + d * (1 - chance)


def check_equations(lines, game, player, other):
    """They are those of the best replies, and the stated chances are their only solution."""
    view, played = own_payoffs(game, player), np.flatnonzero(other)
    assert ", ".join(NAMES[1 - player][n] for n in played) in next(lines)
    best = np.flatnonzero(view @ other == max(view @ other))
    for reply in best:
        (terms,) = parts(rf" {NAMES[player][reply]}: (.*)", next(lines))
        factors = re.findall(r"(-? ?[\d/]+)·[pq]\d", terms)
        assert [F(x.replace(" ", "")) for x in factors] == view[reply, played].tolist()
    solved = re.findall(r"[pq]\d = ([\d/]+)", next(lines).plain.partition("so")[2])
    assert list(map(F, solved)) == [other[n] for n in played]
    system = np.vstack([view[best][:, played] - view[best[0], played], np.ones(len(played))])
    assert np.linalg.matrix_rank(system.astype(float)) == len(played)


@given(games(2, 2) | games())
@example(named([[1, -1], [-2, 0]], [[-1, 3], [F(1, 2), F(-1, 2)]]))
def test_the_ticks_are_on_exactly_the_best_replies(game):
    for nash in solve(game).nash:
        lines = why.why_nash(nash, TableWords(game), DARK)
        for player in (0, 1):
            view, other = own_payoffs(game, player), nash.mixes[1 - player]
            if game.shape == (2, 2) and 0 not in other:
                check_indifference(lines, game, player, other)
            elif 1 not in other:
                check_equations(lines, game, player, other)
            who, against = parts(r"(\w+), against (.*):", heading := next(lines))
            assert (who, heading.style) == (PLAYERS[player], DARK.players[player])
            assert read_mix(against, game, 1 - player) == other
            for name, payoffs, chance in zip(NAMES[player], view, nash.mixes[player]):
                working, tick = parts(rf" {name} pays (.*?)(  ✓)?", next(lines))
                assert bool(tick) == (checked_sum(working, other, payoffs) == max(view @ other))
                assert tick or not chance
        assert ["only best replies" in line for line in lines] == [True]


def check_constraints(lines, game, joint):
    """Returns the gains from disobeying, by who is told what and plays what instead."""
    gains = {}
    for player, chances in enumerate((np.array(joint), np.array(joint).T)):
        view, names = own_payoffs(game, player), NAMES[player]
        for told in np.flatnonzero(chances.any(axis=1)) if len(view) > 1 else ():
            belief, heading = chances[told] / chances[told].sum(), next(lines)
            (expects,) = parts(rf"{PLAYERS[player]}, told {names[told]}, expects (.*):", heading)
            assert read_mix(expects, game, 1 - player) == tuple(belief)
            assert heading.style == DARK.players[player]
            obeying = checked_sum(*parts(" obeying pays (.*)", next(lines)), belief, view[told])
            for other in (n for n in range(len(view)) if n != told):
                pattern = rf" {names[other]} pays (.*)  ([✓✗]) (\S+) (more|less)"
                working, verdict, slack, way = parts(pattern, next(lines))
                gain = checked_sum(working, belief, view[other]) - obeying
                assert (F(slack), verdict + way) == (abs(gain), "✗more" if gain > 0 else "✓less")
                gains[PLAYERS[player], names[told], names[other]] = gain
    assert not list(lines)
    return gains


def check_verdict(lines, game, joint):
    verdict, *rest = lines
    pattern = r"(\w+), told (\w+), gains (\S+) by playing (\w+)\."
    listed = [m for line in rest if (m := re.fullmatch(pattern, line.plain))]
    gains = check_constraints(iter(rest[len(listed) :]), game, joint)
    broken = {deviation: gain for deviation, gain in gains.items() if gain > 0}
    assert verdict.plain.startswith("✗ Not a correlated" if broken else "✓ A correlated")
    assert {m.group(1, 2, 4): F(m[3]) for m in listed} == broken
    assert [F(m[3]) for m in listed] == sorted(broken.values(), reverse=True)


@few
@given(games(1, 6), seeds)
def test_the_verdict_on_any_distribution_follows_from_true_sums(game, seed):
    joint = random_joint(game, seed)
    check_verdict(why.why_joint(joint, TableWords(game), DARK), game, joint)


@few
@given(games(1, 3))
def test_a_selection_gives_its_aim_its_advice_and_any_tie_break(game):
    aims = {"uti": "total", "ega": "worse off", "rep": "better off", "lib": "itself"}
    for name, selection in solve(game).correlated.items():
        lines = why.why_selections({name: selection}, TableWords(game), DARK)
        assert aims[name[:3]] in next(lines)
        if not selection.unique:
            (rule,) = parts(r".*not unique: the (\w+) rule breaks the tie\.", next(lines))
            assert rule == ("egalitarian" if name == "utilitarian" else "utilitarian")
        assert read_joint(next(lines).plain, game) == selection.joint
        check_verdict(lines, game, selection.joint)


@pytest.mark.parametrize(("rows", "columns"), [(16, 16), (2, 23), (1, 40)])
def test_constraints_past_those_of_the_largest_square_game_are_counted(rows, columns):
    game = MatrixGame.of(*np.zeros((2, rows, columns), dtype=int))
    joint = ((F(1, rows * columns),) * columns,) * rows
    lines = [line.plain for line in why.why_joint(joint, TableWords(game), DARK)]
    shown = sum(line.endswith((" more", " less")) for line in lines)
    hidden = rows * (rows - 1) + columns * (columns - 1) - shown
    assert shown == 2 * 16 * 15
    assert [x for x in lines if "more" in x] == (
        [f"… and {hidden:,} more constraints."] if hidden else []
    )


@pytest.mark.parametrize("weak", [False, True])
@given(games(1, 4))
@example(named([[3, 0], [1, 1], [0, 3]], [[1, 0], [2, 3], [2, 1]]))
@example(named([[4, 0, 1], [0, 4, 1], [1, 2, 1]], [[0] * 3] * 3))
def test_each_removal_is_beaten_against_all_that_was_left_when_its_round_began(weak, game):
    found = solve(game).dominance
    steps = (found.weak_steps, found.weak_survivors) if weak else (found.steps, found.survivors)
    text = "\n".join(line.plain for line in why_removal(*steps, weak, TableWords(game), DARK))
    alive = [list(NAMES[player][: game.shape[player]]) for player in (0, 1)]
    for number, said in enumerate(text.split("Round ")[1:], 1):
        assert said.startswith(f"{number}\n")
        before = [list(side) for side in alive]
        for who, dropped, by, cases in re.findall(r"(\w+) drops (\w+) for (.*)((?:\n .*)+)", said):
            player = PLAYERS.index(who)
            view, mix = own_payoffs(game, player), read_mix(by, game, player)
            alive[player].remove(dropped)
            paid = dict(zip(NAMES[1 - player], view.T))
            own = NAMES[player].index(dropped)
            worse = re.findall(r"against (\w+): (.*) > (\S+)", cases)
            for name, working, beaten in worse:
                assert checked_sum(working, mix, paid[name]) > F(beaten) == paid[name][own]
            tied = re.findall(r"\w+", cases.partition("tie against")[2])
            assert all(mix @ paid[name] == paid[name][own] for name in tied) and (weak or not tied)
            assert worse and sorted([x[0] for x in worse] + tied) == sorted(before[1 - player])
    for who, left in zip(PLAYERS, alive):
        assert f"{who} keeps {', '.join(left)}." in text


@few
@given(games())
def test_a_security_level_is_the_least_of_its_sums(game):
    lines = why.why_security(solve(game).security, TableWords(game), DARK)
    for player in (0, 1):
        level, mix = parts(rf"{PLAYERS[player]} is sure of (\S+) with (.*):", next(lines))
        mix = read_mix(mix, game, player)
        assert F(level) == min(
            checked_sum(*parts(f" against {name}: (.*)", next(lines)), mix, paid)
            for name, paid in zip(NAMES[1 - player], own_payoffs(game, player).T)
        )
    assert not list(lines)
