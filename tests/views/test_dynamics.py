from types import SimpleNamespace

import numpy as np
import pytest

import ccq_tui as ccq
from ccq_tui.engine.learning.dynamics.settings import DynamicsSettings
from ccq_tui.engine.learning.dynamics.training import begin
from ccq_tui.views.arena.dynamics import draw_map
from ccq_tui.views.look import DARK
from tests.views.screen import cells, find

ARROWS = dict(zip("→↗↑↖←↙↓↘", np.arange(8) * np.pi / 4))


def drawn(name, start):
    table = ccq.game(name)
    dynamics = begin(table, "replicator", DynamicsSettings(start=start))
    return draw_map(SimpleNamespace(game=table, nash=()), dynamics, (70, 30), DARK)


@pytest.mark.parametrize(
    ("name", "start"),
    [("matching-pennies", "0.8 0.2; 0.3 0.7"), ("rock-paper-scissors", "0.6 0.3 0.1")],
)
def test_a_click_on_the_mark_starts_there_and_each_arrow_points_where_play_goes(name, start):
    canvas, table = drawn(name, start), ccq.game(name)
    (mark,) = find(canvas, "◆")
    typed = [list(map(float, part.split())) for part in start.split(";")]
    assert np.array(canvas.at(*mark).mixes[: len(typed)]) == pytest.approx(
        np.array(typed), abs=0.05
    )
    arrows = {
        place: x.character
        for place, x in cells(canvas).items()
        if x.character in ARROWS and x.ink == DARK.faint
    }
    assert len(arrows) > 40
    for place, arrow in arrows.items():
        text = "; ".join(" ".join(f"{x:.4f}" for x in mix) for mix in canvas.at(*place).mixes)
        dynamics = begin(table, "replicator", DynamicsSettings(start=text))
        dynamics.advance(1)
        row, column = np.subtract(dynamics.trail[1].mixes, dynamics.trail[0].mixes)
        way = (row[0], column[0]) if len(row) == 2 else (row[0] / 2 + row[2], row[0])
        assert np.cos(np.arctan2(way[1], way[0]) - ARROWS[arrow]) > 0.5
