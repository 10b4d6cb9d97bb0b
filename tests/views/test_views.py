from dataclasses import replace

import numpy as np
import pytest
from rich.cells import cell_len

from ccq_tui.engine.catalogue.presets.boards import GAMES
from ccq_tui.engine.catalogue.resolver import markov_game
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.curves import Curve, draw_curves
from ccq_tui.views.look import DARK
from ccq_tui.views.markov.commentary import commentary
from ccq_tui.views.markov.pitch import in_motion, still
from ccq_tui.views.plot import Axis
from tests.engine.play.samples import moves_of, played, series_of


def test_wide_characters_never_shift_a_line():
    canvas = Canvas(7, 1)
    canvas.put(0, 0, "合作合作")
    canvas.put(3, 0, "x", "bold")
    assert sum(cell_len(segment.text) for segment in canvas.line(0)) == 7


@pytest.mark.parametrize("ys", [[5, 5, 5], [0, 0, 0], [1, 1 + 1e-15, 1], [-1e100, 0, 1e100]])
@pytest.mark.parametrize("braille", [True, False])
def test_flat_and_huge_series_draw(ys, braille):
    curve = Curve(1, np.arange(3.0), np.array([ys], dtype=float))
    text = draw_curves(
        [curve], 40, 10, replace(DARK, braille=braille), Axis.around(0, 2, 3), include=()
    ).plain
    assert any("\u2801" <= c <= "\u28ff" for c in text) == braille
    assert any(c in "▀▄▘▝▖▗" for c in text) != braille


@pytest.mark.parametrize("name", GAMES)
def test_animation_and_commentary_follow_the_rules(name):
    game = markov_game(name)
    for move in moves_of(played(series_of(game, ("random", "scripted")), 400)):
        for time, state in ((0, move.before), (1, move.after)):
            frame, expected = in_motion(game, move, time), still(game, state)
            assert np.allclose(frame.players, expected.players) and frame.ball == expected.ball
        said, kinds = commentary(game, move, DARK).plain, {event.kind for event in move.events}
        assert ("!" in said) == bool(kinds & {"goal", "own goal"})
        assert ("own goal" in said) == ("own goal" in kinds)
        assert ("lost the ball" in said) == ("lost ball" in kinds)
        assert ("bumped into" in said) == ("blocked" in kinds)
