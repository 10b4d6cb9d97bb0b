from itertools import product

import numpy as np
import pytest

import ccq_tui as ccq


@pytest.mark.parametrize("seed", range(12))
def test_two_rounds_have_every_pure_outcome_that_a_punishment_sustains(seed):
    paid = np.random.default_rng(seed).integers(0, 6, (2, 2, 2))
    cells = list(product(range(2), range(2)))
    tempted = {(i, j): np.array([paid[0, :, j].max(), paid[1, i].max()]) for i, j in cells}
    last = [paid[:, *x] for x in cells if (tempted[x] == paid[:, *x]).all()]
    wanted = {
        tuple(paid[:, *x] + reward)
        for x, reward in product(cells, last)
        if (paid[:, *x] + reward >= tempted[x] + np.min(last, axis=0)).all()
    }
    tree = ccq.played_for(ccq.MatrixGame.of(*paid), 2)
    assert sorted(filter(None, tree.payoffs)) == sorted(
        tuple(paid[:, *x] + paid[:, *y]) for x, y in product(cells, cells)
    )
    assert list(map(len, tree.own_sets)) == [5, 5]
    assert wanted <= {x.payoffs for x in ccq.solve(tree).subgame_perfect}


@pytest.mark.parametrize(
    ("game", "rounds", "cause"),
    [("trust", 2, "this is a tree"), ("chicken", 0, "from 1 to 10"), ("cournot", 2, "limit")],
)
def test_refusals(game, rounds, cause):
    with pytest.raises(ccq.InputError, match=cause):
        ccq.played_for(game, rounds)
