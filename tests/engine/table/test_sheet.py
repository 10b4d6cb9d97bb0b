"""Edits to a sheet, against the same edits to an array."""

import json
from dataclasses import asdict

import numpy as np
import pytest

from ccq_tui import InputError, MatrixGame
from ccq_tui.engine.catalogue.sheet import Sheet, Spot

PAYOFFS = np.arange(1, 13).reshape(2, 2, 3)
SHEET = Sheet.of(MatrixGame.of(*PAYOFFS, title="Title"), "A story")


@pytest.mark.parametrize(("player", "index"), [(0, 0), (0, 1), (1, 0), (1, 2)])
def test_strategies_are_added_removed_and_renamed_in_place(player, index):
    added, removed = SHEET.with_strategy(player, index), SHEET.without_strategy(player, index)
    assert np.array_equal(added.table().payoffs, np.insert(PAYOFFS, index, 0, axis=1 + player))
    assert np.array_equal(removed.table().payoffs, np.delete(PAYOFFS, index, axis=1 + player))
    assert added.labels[player][index] == ("C4" if player else "R3")
    assert added.without_strategy(player, index) == SHEET
    labels = list(map(list, SHEET.labels))
    labels[player][index] = "New"
    renamed = SHEET.relabelled(player, index, "New")
    assert (renamed.cells, list(map(list, renamed.labels))) == (SHEET.cells, labels)


@pytest.mark.parametrize("player", [0, 1])
def test_a_sheet_keeps_from_one_to_2000_strategies(player):
    def line(length):
        return Sheet.of(MatrixGame.of(*np.zeros((2, 1, length) if player else (2, length, 1))))

    assert max(line(1999).with_strategy(player, 0).shape) == 2000
    assert line(2).without_strategy(player, 0).shape == (1, 1)
    with pytest.raises(InputError, match="2,000 strategies"):
        line(2000).with_strategy(player, 0)
    with pytest.raises(InputError, match="at least one"):
        line(1).without_strategy(player, 0)


def test_a_bad_payoff_is_found_at_its_spot_and_survives_saving():
    for spot in (Spot(*place) for place in np.ndindex(2, 3, 2)):
        sheet = SHEET.typed(spot, "x")
        assert list(sheet.problems()) == [spot]
        assert sheet.typed(spot, SHEET.text(spot)) == SHEET
        assert Sheet.from_json(json.loads(json.dumps(asdict(sheet)))) == sheet
