"""Listing equilibria stops when its work is spent, and more effort takes it further."""

import numpy as np

import ccq_tui as ccq
from ccq_tui.engine.table import finder
from ccq_tui.engine.table.game import MatrixGame


def test_a_list_that_is_cut_short_says_so_and_can_be_finished(monkeypatch):
    monkeypatch.setattr(finder, "_LISTING_WORK", 10**6)
    same = np.eye(8, dtype=int).tolist()
    solution = ccq.solve(MatrixGame.of(same, same))
    assert not solution.nash_complete and len(solution.nash) == 8 and solution.stable is None
    assert "--effort 10" in solution.notes["nash"]
    assert len(solution.search(100)) == 2**8 - 1  # one for each set of strategies
    assert solution.nash_complete and len(solution.stable) == 8 and not solution.notes


def test_a_table_with_no_pure_equilibrium_still_gets_one(monkeypatch):
    monkeypatch.setattr(finder, "_LISTING_WORK", 10**4)
    solution = ccq.solve("all-pay-auction")
    (found,) = solution.nash
    assert not solution.nash_complete and not solution.deviations(found.joint)


def test_many_tied_vertices_are_all_paired():
    game = ccq.game("x in 0..11; y in 0..11; x if x + y <= 11 else 0")
    found = ccq.solve(game).nash
    assert len({x.mixes for x in found}) == len(found) == 3 * 2**10
