"""Bars are as tall as their counts, and the caption names the tallest."""

from itertools import groupby
from math import ceil

import numpy as np
import pytest
from hypothesis import given

from ccq_tui.engine.centipede.people import POPULATIONS, THEIR_GAME
from ccq_tui.views.centipede.histogram import Group, comparison, draw_histograms
from ccq_tui.views.look import DARK
from tests.views.samples import seeds
from tests.views.screen import cells, find, lines
from tests.views.sentences import parts


@given(seeds)
def test_bars_are_to_scale_over_an_axis_from_the_first_ending_to_the_last(seed):
    rng = np.random.default_rng(seed)
    count, width, height = rng.choice([3, 5, 9, 41]), rng.integers(17, 50), rng.integers(4, 10)
    weights = rng.integers(0, 9, count) + 3 * (np.arange(count) == rng.integers(count))
    canvas = draw_histograms([Group("Title", weights.tolist(), "red")], width, height, DARK)
    title, *bars, axis, caption = lines(canvas)
    room = width - 1
    size = ceil(count / room)
    bins = [sum(weights[n : n + size]) for n in range(0, count, size)]
    (margin, ruler) = parts(rf"( *)(1┄+{count}) *", axis)
    thick = len(ruler) // len(bins)
    assert thick == min(room // len(bins), 6) and len(ruler) == thick * len(bins)
    for row in (title, axis, caption):
        assert abs(len(row[:room].lstrip()) - len(row[:room].rstrip())) <= 1
    eighths = [sum(" ▁▂▃▄▅▆▇█".index(c) for c in column) for column in zip(*bars)]
    for column in zip(*bars):
        parts(" *[▁-▇]?█*", "".join(column))
    expected = [0] * width
    for n, weight in enumerate(bins):
        start, filled = len(margin) + n * thick, thick - 1 if thick > 2 else thick
        expected[start : start + filled] = [8 * len(bars) * weight / max(bins)] * filled
    assert all(-0.051 <= drawn - exact < 0.951 for drawn, exact in zip(eighths, expected))
    percent, first, last = parts(r" *(\d+)% at (\d+)(?:-(\d+))? *", caption)
    assert bool(last) == (size > 1) and int(last or first) <= count
    assert sum(weights[int(first) - 1 : int(last or first)]) == max(bins)
    assert int(last or first) == min(int(first) + size - 1, count)
    assert int(percent) == pytest.approx(100 * max(bins) / sum(bins), abs=0.501)


def test_groups_stand_side_by_side_in_their_own_colours():
    groups = comparison(THEIR_GAME, "You", [0, 0, 0, 0, 0, 1, 3], [], DARK)
    canvas = draw_histograms(groups, 79, 6, DARK)
    people = [POPULATIONS[name].endings for name in ("students-1992", "chess-players")]
    peaks = [f"{max(x) / sum(x):.0%} at {np.argmax(x) + 1}" for x in people]
    captions = [lines(canvas)[-1][x : x + 16].strip() for x in range(0, 79, 16)]
    assert captions == ["75% at 7", "100% at 1", "none yet", *peaks]
    assert [find(canvas, group.title)[0][0] // 16 for group in groups] == list(range(5))
    shown = cells(canvas)
    inks = [ink for ink, _ in groupby(shown[x, 3].ink for x in range(79) if shown[x, 3].ink)]
    assert inks == [group.colour for group in groups if group.title != "Trained agent"]
    assert len({group.colour for group in groups}) == 5
    assert {len(group.weights) for group in groups} == {7}
    assert comparison(THEIR_GAME, "", [0] * 7, range(7), DARK)[2].weights == range(7)
