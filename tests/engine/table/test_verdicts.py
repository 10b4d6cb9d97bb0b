"""What is said of a table is true of it."""

import pickle
import tracemalloc

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.optimize import linprog

import ccq_tui as ccq
from ccq_tui.views.look import DARK
from ccq_tui.views.table.answers import nash_answers, other_answers
from ccq_tui.views.table.words import TableWords

games = arrays(
    int,
    st.tuples(st.just(2), st.integers(1, 5), st.integers(1, 5)),
    elements=st.integers(0, 4),
    fill=st.nothing(),
)


def is_weakly_dominated(view, strategy):
    margins = view - view[strategy]
    best = linprog(
        -margins.sum(axis=1), -margins.T, np.zeros(view.shape[1]), [[1] * len(view)], [1]
    )
    return -best.fun > 1e-9


@given(games)
def test_weak_dominance_agrees_with_a_linear_programme(game):
    solution, views = ccq.solve(*game), (game[0], game[1].T)
    weak = solution.dominance.weak
    expected = [
        (p, s) for p in (0, 1) for s in range(len(views[p])) if is_weakly_dominated(views[p], s)
    ]
    assert [(x.player, x.strategy) for x in weak] == expected
    for x in weak:
        margins = np.array(x.by) @ views[x.player] - views[x.player][x.strategy]
        assert sum(x.by) == 1 and min(x.by) == 0 and min(margins) >= 0 < max(margins)
    said = [
        answer.text.plain for answer in other_answers(solution, TableWords(solution.game), DARK)
    ]
    assert ("Nothing is dominated" in said) == (not expected)


def test_a_strategy_that_only_a_mix_weakly_dominates():
    (weak, *_) = ccq.solve("4,0 0,0 1,0; 0,0 4,0 1,0; 1,0 2,0 1,0").dominance.weak
    assert weak.strategy == 2 and all(weak.by[:2])


def test_the_even_split_of_a_dollar_is_among_the_first_answers():
    demands = np.arange(11)
    paid = np.where(demands[:, None] + demands <= 10, demands[:, None], 0)
    solution = ccq.solve(paid, paid.T)
    assert solution.pure == (*((n, 10 - n) for n in range(11)), (10, 10))
    listed = [x for x in nash_answers(solution, TableWords(solution.game), DARK, limit=4) if x.mark]
    assert {x.payoffs for x in listed[:12]} == {solution.game.cell(*x) for x in solution.pure}
    assert (5, 5) in [nash.payoffs for nash in solution.nash[:12]]


def test_the_identity_game_needs_no_table_of_all_pairs_of_vertices():
    tracemalloc.start()
    count = len(ccq.solve(np.eye(13, dtype=int), np.eye(13, dtype=int)).nash)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert count == 2**13 - 1 and peak < 4 * 2**12 * 2**12


def test_a_solution_pickles_with_its_answers():
    solution = ccq.solve("shapley")
    shown = repr(solution)
    copy = pickle.loads(pickle.dumps(solution))
    assert "correlated" in vars(copy) and repr(copy) == shown and copy.polygon == solution.polygon
