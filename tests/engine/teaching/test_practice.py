"""Practice problems against answers found by brute force, with every reason checked."""

import re
from datetime import date, timedelta
from fractions import Fraction as F
from hashlib import sha256
from itertools import product

import pytest

import ccq_tui as ccq
from ccq_tui.engine.teaching.codes import share_line, streak
from tests.views.sentences import parts

PROBLEMS = ccq.practice("tests", 150).problems


def of_kind(kind):
    return [problem for problem in PROBLEMS if kind == problem.KIND]


def test_pure_equilibria_and_the_switch_from_every_other_cell():
    for problem in of_kind("Pure equilibria"):
        (a, b), names = problem.game.payoffs, problem.game.labels
        cells = list(product(range(3), repeat=2))
        right = [
            n + 1
            for n, (i, j) in enumerate(cells)
            if a[i][j] == max(x[j] for x in a) and b[i][j] == max(b[i])
        ]
        assert problem.mark(right or "none").right and problem.mark(right[1:]).right == (not right)
        for n, (i, j) in enumerate(cells, 1):
            if n not in right:
                marking = problem.mark([n, *right])
                pattern = (
                    rf"At \({names[0][i]}, {names[1][j]}\), (\w+) gets (\d), .* (\d) .* (\w+)\."
                )
                who, now, then, move = parts(pattern, marking.reasons[0])
                paid = [x[j] for x in a] if who == "Row" else b[i]
                assert not marking.right and int(now) == paid[i if who == "Row" else j]
                assert int(now) < int(then) == paid[names[who == "Column"].index(move)]
    assert {len(problem.right) for problem in of_kind("Pure equilibria")} == {0, 1, 2, 3}


def test_a_mix_leaves_the_other_indifferent_and_any_other_does_not():
    for problem in of_kind("Mixed equilibrium"):
        (a, b), p = problem.game.payoffs, F(problem.answer)
        paid = list(zip(*b)) if "Row play" in problem.question else a

        def earned(chance, paid=paid):
            return [x * chance + y * (1 - chance) for x, y in paid]

        assert len(set(earned(p))) == 1 and 2 < p.denominator <= 6
        assert all(problem.mark(x).right for x in (p, f"{float(p):.2f}", f" {float(p):.0%} "))
        assert not problem.mark(f"{float(p) + 0.02:.2f}").right
        marking = problem.mark("1/2")
        first, x, second, y, move = parts(
            r".* (\S+) by (\w+) and (\S+) by (\w+), .* (\w+)\.", marking.reasons[0]
        )
        assert not marking.right and [F(first), F(second)] == earned(F(1, 2))
        assert move == (x if F(first) > F(second) else y)


def test_a_trees_path_and_the_last_move_that_nobody_would_make():
    for problem in of_kind("Backward induction"):
        tree = problem.game
        leaves = {
            tuple(x.split(", ")): tree.payoffs[n] for x, n in zip(problem.options, problem.leaves)
        }

        def solve(path, leaves=leaves):
            ahead = {x[: len(path) + 1] for x in leaves if x[: len(path)] == path != x}
            return max(map(solve, ahead), key=lambda x: leaves[x][len(path) % 2], default=path)

        assert problem.answer == ", ".join(solve(()))
        for number, path in enumerate(leaves, 1):
            marking = problem.mark(number)
            assert marking.right == (path == solve(()))
            if not marking.right:
                pattern = (
                    r"(?:After (.*)|At the start), (\w+) .* (\d) by (\w), and (\d) by (\w), so .*"
                )
                start, who, now, move, then, other = parts(pattern, *marking.reasons)
                start = tuple(start.split(", ")) if start else ()
                mover = len(start) % 2
                assert (*start, move) == path[: len(start) + 1] and who == ("Ann", "Bob")[mover]
                assert int(now) == leaves[path][mover] < int(then)
                assert int(then) == leaves[solve((*start, other))][mover]


def test_a_referee_is_obeyed_unless_the_player_named_gains():
    for problem in of_kind("Correlated equilibrium"):
        (a, b), joint, gains = problem.game.payoffs, problem.joint, {}
        for who, paid, chances in (("Row", a, joint), ("Column", [*zip(*b)], [*zip(*joint)])):
            for told, name in enumerate(problem.game.labels[who == "Column"]):
                means = [sum(map(F.__mul__, chances[told], x)) / sum(chances[told]) for x in paid]
                gains[who, name] = means[told], means[1 - told]
        tempted = {who for (who, _), (obey, stray) in gains.items() if stray > obey}
        assert problem.answer == (f"No: {tempted.pop()} disobeys" if tempted else "Yes")
        assert not tempted
        if problem.answer != "Yes":
            pattern = r"When told (\w+), (\w+) averages (\S+) by obeying, but (\S+) by .*"
            told, who, obey, stray = parts(pattern, problem.mark(1).reasons[0])
            assert (F(obey), F(stray)) == gains[who, told] and F(stray) > F(obey)
    assert len({x.answer for x in of_kind("Correlated equilibrium")}) == 3


def test_a_code_gives_everyone_the_same_set_in_every_release():
    def digest(code, count=20):
        found = ccq.practice(code, count).problems[:20]
        text = repr([(x.answer, x.options, *map(str, x.game.records())) for x in found])
        return sha256(text.encode()).hexdigest()[:12]

    assert digest("week-3") == digest(" Week 3 ", 30) == "b7f7e5e42811" != digest("week-4")
    assert ccq.practice().code == ccq.practice("Today").code == date.today().isoformat()


@pytest.mark.parametrize(("place", "answer"), [(0, "10"), (1, "1 2"), (2, "3"), (2, "x"), (3, "")])
def test_what_is_no_answer_is_refused_and_not_marked(place, answer):
    with pytest.raises(ccq.InputError):
        PROBLEMS[place].mark(answer)


@pytest.mark.parametrize(("ago", "days"), [((), 0), ((0, 1, 3), 2), ((1, 2, 3), 3), ((2, 3), 0)])
def test_a_streak_lasts_until_a_day_is_missed(ago, days):
    assert streak({"week-3", *(str(date.today() - timedelta(x)) for x in ago)}) == days


def test_the_line_to_share_gives_no_answer_away():
    assert re.fullmatch("ccq-tui practice x: ✓✗✓ 2/3", share_line("x", [True, False, True]))


def test_the_fifth_problem_is_any_of_the_first_three_kinds():
    problems = ccq.practice("week-3", 100).problems
    assert {type(x) for x in problems[4::5]} == {type(x) for x in problems[:3]}
