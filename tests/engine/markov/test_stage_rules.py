"""An audit of the compiled stage solvers against HiGHS."""

from fractions import Fraction
from functools import cache
from itertools import permutations

import numpy as np
import pytest

from ccq_tui.engine.catalogue.resolver import markov_game
from ccq_tui.engine.learning.markov.learners import LEARNERS
from ccq_tui.engine.learning.markov.learning_curves import begin
from ccq_tui.engine.learning.markov.lesson import Lesson
from ccq_tui.engine.learning.markov.settings import Settings
from ccq_tui.engine.markov.solver import StageSolver
from ccq_tui.engine.markov.stage_game import solve_exactly, stage_game
from tests.oracles import best_floor, gains


@cache
def tables(kind):
    rng = np.random.default_rng(0)
    if kind in ("soccer", "gg3", "gg2"):
        training, found = (
            begin(Lesson(markov_game(kind), LEARNERS["uce-q"], Settings(steps=100_000))),
            [],
        )
        for step in (300, 3000, 30_000, 100_000):
            training.advance(step)
            found += list(training.tables[0].solver.q[rng.choice(56, 12, replace=False)])
        return np.array(found)
    noise = rng.normal(size=(30, 2, 5, 5))
    return {
        "random": noise,
        "oblong": noise[:, :, :2, :],
        "tall": noise[:, :, :, :3],
        "tied": rng.integers(0, 3, noise.shape).astype(float),
        "zero": np.zeros((1, 2, 5, 5)),
        "tiny": noise * 1e-12,
        "huge": noise * 1e12,
        "offset": noise + 1e6,
        "lopsided": noise * np.array([1e6, 1e-3])[:, None, None],
        "outliers": noise * 10.0 ** rng.integers(-2, 3, noise.shape),
    }[kind]


def solved(learner, q):
    """Warm-started from other tables' bases, as in training."""
    solver = StageSolver(LEARNERS[learner].rule, LEARNERS[learner].selection, q[::-1]).solve()
    solver.q[:], solver.tables.stale[:] = q, True
    return solver.solve()


def unit(table):
    return (table - table.min()) / (np.ptp(table) or 1)


KINDS = [
    "soccer",
    "gg2",
    "gg3",
    "random",
    "oblong",
    "tall",
    "tied",
    "zero",
    "tiny",
    "huge",
    "offset",
    "lopsided",
    "outliers",
]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("learner", ["uce-q", "ece-q", "rce-q"])
def test_correlated_rules(kind, learner):
    solver = solved(learner, tables(kind))
    assert solver.rescues <= 1
    for q, joint, values in zip(tables(kind), solver.joint, solver.tables.values):
        limits, (a, b) = gains(unit(q[0]), unit(q[1])), unit(q)
        assert joint.min() >= 0 and joint.sum() == pytest.approx(1)
        assert (limits @ joint.ravel()).max() < 1e-8
        assert values == pytest.approx((q * joint).sum(axis=(1, 2)), abs=1e-9 * abs(q).max())
        welfare, programmes = {
            "uce-q": (sum, [[a + b]]),
            "ece-q": (min, [[a, b]]),
            "rce-q": (max, [[a], [b]]),
        }[learner]
        # A tolerance on the constraints can move the optimum, so HiGHS brackets it.
        low, high = (max(best_floor(limits, o, slack) for o in programmes) for slack in (0, 1e-8))
        assert low - 1e-5 <= welfare([(a * joint).sum(), (b * joint).sum()]) <= high + 1e-5


@pytest.mark.parametrize("kind", KINDS)
def test_minimax_rule(kind):
    solver = solved("foe-q", tables(kind))
    assert solver.rescues == 0
    for q, joint, values in zip(tables(kind), solver.joint, solver.tables.values):
        for view, mix, value in zip((q[0], q[1].T), (joint.sum(axis=1), joint.sum(axis=0)), values):
            assert (mix @ unit(view)).min() == pytest.approx(best_floor([], unit(view).T), abs=1e-7)
            assert value == pytest.approx((mix @ view).min(), abs=1e-7 * abs(view).max())


@pytest.mark.parametrize("kind", KINDS)
def test_nash_rule(kind):
    solver = solved("nash-q", tables(kind))
    assert solver.rescues == 0
    for (a, b), joint in zip(tables(kind), solver.joint):
        x, y, a, b = joint.sum(axis=1), joint.sum(axis=0), unit(a), unit(b)
        assert joint == pytest.approx(np.outer(x, y))
        assert max(a @ y) - x @ a @ y < 1e-7 and max(x @ b) - x @ b @ y < 1e-7


@pytest.mark.parametrize("learner", ["foe-q", "uce-q", "ece-q", "rce-q", "lce-q"])
def test_the_exact_solver_gives_the_same_values(learner):
    q = np.round(tables("random")[:10], 3)
    for table, values in zip(q, solved(learner, q).tables.values):
        exact, _ = solve_exactly(LEARNERS[learner].rule, LEARNERS[learner].selection, table)
        assert values == pytest.approx(exact, abs=1e-4)


@pytest.mark.parametrize("learner", ["ece-q", "rce-q"])
@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_ties_go_to_the_larger_total(learner, order):
    """B has one action and A is indifferent, so every outcome is an equilibrium."""
    paid = np.array({"ece-q": [1.0, 2.0, 3.0], "rce-q": [-3.0, -2.0, -1.0]}[learner])
    q = np.stack([np.zeros(3), paid[list(order)]]).reshape(1, 2, 3, 1)
    assert solved(learner, q).tables.values[0] == pytest.approx([0, paid.max()])


@pytest.mark.parametrize("kind", ["random", "oblong", "tall", "tied"])
def test_nash_q_takes_the_first_best_pure_equilibrium(kind):
    for (a, b), joint in zip(tables(kind), solved("nash-q", tables(kind)).joint):
        if (pure := (a == a.max(axis=0)) & (b == b.max(axis=1, keepdims=True))).any():
            assert joint.flat[np.where(pure, a + b, -np.inf).argmax()] == 1


@pytest.mark.parametrize("kind", ["random", "oblong", "tall", "tied"])
def test_friends_each_play_their_part_of_their_first_best_cell(kind):
    solver = solved("friend-q", tables(kind))
    for (a, b), joint, values in zip(tables(kind), solver.joint, solver.tables.values):
        (row, _), (_, column) = (np.unravel_index(x.argmax(), x.shape) for x in (a, b))
        assert (joint[row, column], joint.sum(), list(values)) == (1, 1, [a.max(), b.max()])


@pytest.mark.parametrize("kind", ["random", "oblong", "tall"])
@pytest.mark.parametrize("learner", ["foe-q", "uce-q", "ece-q", "rce-q", "lce-q"])
def test_a_rescue_gives_the_policy_that_the_kernel_would(learner, kind):
    q = np.round(tables(kind)[:4], 4)
    solver, rescued = solved(learner, q), solved(learner, np.zeros_like(q))
    rescued.q[:] = q
    for state in range(len(q)):
        rescued.rescue(state)
    assert (solver.rescues, rescued.rescues) == (0, 4) and not rescued.tables.stale.any()
    assert rescued.tables.values == pytest.approx(solver.tables.values, abs=1e-4)
    assert rescued.joint == pytest.approx(solver.joint, abs=1e-3)


def test_a_rescued_nash_equilibrium_is_the_one_with_the_largest_total():
    q = np.array([[[1.0, 0], [0, 4]], [[2, 0], [0, 3]]])
    values, joint = solve_exactly(LEARNERS["nash-q"].rule, "", q)
    assert (values.tolist(), joint.tolist()) == ([4, 3], [[0, 0], [0, 1]])


@pytest.mark.parametrize(("scale", "shown"), [(1, "1.2346"), (100, "123.46"), (1e6, "1234600")])
def test_a_stage_game_keeps_five_digits(scale, shown):
    q = np.arange(50).reshape(2, 5, 5) / 49 * 1.23456789 * scale
    table = stage_game(markov_game("soccer"), q, "")
    assert table.cell(4, 4)[1] == Fraction(shown) and table.labels[0][4] == "stick"
    assert np.array(table.payoffs, dtype=float) == pytest.approx(q, abs=scale * 1e-4)
