"""Edits to a sheet, against the same edits to an array."""

import json
from dataclasses import asdict

import numpy as np
import pytest

from ccq_tui import InputError, MatrixGame
from ccq_tui.engine.catalogue.resizing import resized, with_strategy, without_strategy
from ccq_tui.engine.catalogue.sheet import Sheet, Spot

PAYOFFS = np.arange(1, 13).reshape(2, 2, 3)
SHEET = Sheet.of(MatrixGame.of(*PAYOFFS, title="Title"), "A story")


@pytest.mark.parametrize(("player", "index"), [(0, 0), (0, 1), (1, 0), (1, 2)])
def test_strategies_are_added_removed_and_renamed_in_place(player, index):
    added, removed = with_strategy(SHEET, player, index), without_strategy(SHEET, player, index)
    assert np.array_equal(added.table().payoffs, np.insert(PAYOFFS, index, 0, axis=1 + player))
    assert np.array_equal(removed.table().payoffs, np.delete(PAYOFFS, index, axis=1 + player))
    assert added.labels[player][index] == ("C4" if player else "R3")
    assert without_strategy(added, player, index) == SHEET
    labels = list(map(list, SHEET.labels))
    labels[player][index] = "New"
    renamed = SHEET.relabelled(player, index, "New")
    assert (renamed.cells, list(map(list, renamed.labels))) == (SHEET.cells, labels)


@pytest.mark.parametrize("player", [0, 1])
def test_a_sheet_keeps_from_one_to_2000_strategies(player):
    def line(length):
        return Sheet.of(MatrixGame.of(*np.zeros((2, 1, length) if player else (2, length, 1))))

    assert max(with_strategy(line(1999), player, 0).shape) == 2000
    assert without_strategy(line(2), player, 0).shape == (1, 1)
    with pytest.raises(InputError, match="2,000 strategies"):
        with_strategy(line(2000), player, 0)
    with pytest.raises(InputError, match="at least one"):
        without_strategy(line(1), player, 0)


def test_a_bad_payoff_is_found_at_its_spot_and_survives_saving():
    for spot in (Spot(*place) for place in np.ndindex(2, 3, 2)):
        sheet = SHEET.typed(spot, "x")
        assert list(sheet.problems()) == [spot]
        assert sheet.typed(spot, SHEET.text(spot)) == SHEET
        assert Sheet.from_json(json.loads(json.dumps(asdict(sheet)))) == sheet


@pytest.mark.parametrize("seed", range(20))
def test_resizing_keeps_each_payoff_that_still_fits_and_fills_the_rest_with_zeros(seed):
    rng = np.random.default_rng(seed)
    old, new = (tuple(rng.integers(1, 4, rng.integers(2, 5)).tolist()) for _ in range(2))
    paid, sheet = rng.integers(1, 99, (len(old), *old)), resized(SHEET, old)
    for player, *profile in np.ndindex(paid.shape):
        spot = Spot(sheet.row_of(profile), profile[1], player)
        assert sheet.profile(spot.row, spot.column) == tuple(profile)
        sheet = sheet.typed(spot, str(paid[player, *profile]))
    sheet = Sheet.from_json(json.loads(json.dumps(resized(sheet, new).to_json())))
    game = sheet.game()
    assert game.shape == new and all(len(set(x)) == len(x) for x in game.labels)
    for profile in np.ndindex(new):
        before = (*profile, 0, 0)[: len(old)]
        fits = np.less(before, old).all() and not any(profile[len(old) :])
        kept = [paid[n, *before] if fits and n < len(old) else 0 for n in range(len(new))]
        assert list(game.cell(*profile)) == kept
