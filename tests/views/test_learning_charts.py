from types import SimpleNamespace

import numpy as np
import pytest

from ccq_tui.views.curves import Curve, draw_curves, series_colour
from ccq_tui.views.look import DARK
from ccq_tui.views.markov.learning import curve_of, draw_chart
from ccq_tui.views.plot import Axis
from tests.views.screen import cells, dots, find, frame, is_at, lines

X = Axis.around(100, 200, 4)


def run(steps, level=1, q=True):
    """The change in Q, the tracked Q and the exploitability are 1, 2 and 3 times one line."""
    steps = np.array(steps, dtype=float)
    line = level * steps / 100
    return SimpleNamespace(
        trace=np.c_[steps, line, 2 * line],
        curve=np.c_[steps, 3 * line],
        q=np.zeros(1) if q else None,
        settings=SimpleNamespace(steps=200),
    )


@pytest.mark.parametrize("chart", range(3))
def test_seeds_share_the_steps_of_the_slowest_that_has_nearly_kept_up(chart):
    runs = [run([0, 40, 100]), run([]), run([10, 30, 60, 90], 2), run([0, 89], 3), run([5, 95], 4)]
    curve = curve_of(7, runs, chart)
    assert (curve.number, curve.xs.tolist()) == (7, [10, 30, 60, 90])
    assert curve.ys == pytest.approx((chart + 1) * np.outer([1, 2, 4], curve.xs) / 100)
    empty = curve_of(7, [run([])], chart)
    assert empty.xs.size == empty.ys.size == 0


@pytest.mark.parametrize("chart", range(3))
def test_a_chart_spans_the_whole_run_and_only_the_value_has_an_exact_line(chart):
    canvas = draw_chart({2: [run([0, 50, 100])]}, chart, [4.0], 70, 18, DARK)
    assert ("exact 4" in canvas.plain) == (chart == 1)
    assert lines(canvas)[-1].split() == ["0", "50", "100", "150", "200"]
    line = dots(canvas, DARK.series[1])
    assert len(line) > 20 and max(x for x, _ in line) == pytest.approx(0.5, abs=0.04)
    assert all(abs(y - x * (1 if chart == 1 else 2)) < 0.03 for x, y in line)


def test_only_a_learner_without_tables_is_told_what_it_lacks():
    canvas = draw_chart({1: [run([], q=False)]}, 0, (), 60, 11, DARK)
    assert lines(canvas)[5] == "A learner needs a q_value method to show here.".center(60)
    for studies in ({}, {1: [run([])]}, {1: [run([], q=False)], 2: [run([0, 100])]}):
        assert "└" in draw_chart(studies, 0, (), 60, 11, DARK).plain
    assert lines(draw_chart({}, 0, (), 60, 11, DARK))[-1].split()[-1] == "1M"


def test_colours_follow_the_runs_number_and_come_round_again():
    assert tuple(series_colour(n, DARK) for n in range(1, 17)) == DARK.series * 2


@pytest.mark.parametrize(("width", "height"), [(50, 15), (90, 30)])
def test_seeds_give_a_median_line_in_a_band(width, height):
    xs, rise = np.array([100.0, 150, 200]), np.array([0, 2, 4])
    seeds = np.array([rise + level for level in (1, 1, 2, 6, 6)], dtype=float)
    canvas = draw_curves([Curve(3, xs, seeds)], width, height, DARK, X)
    (left, right, top, bottom), shown = frame(canvas), cells(canvas)
    line = dots(canvas, DARK.series[2])
    assert len(line) > width and all(abs(y - 0.2 - 0.4 * x) < 0.02 for x, y in line)
    (label,) = [place for place, cell in shown.items() if cell.style.reverse]
    assert shown[label].character == "3" and is_at(canvas, label, 1, 0.6)
    for x in range(left, right + 1):
        for y in range(top, bottom + 1):
            across, up = (x - left) / (right - left), (bottom - y + 0.5) / (bottom - top + 1)
            inside = 0.25 - abs(up - 0.35 - 0.4 * across)
            if abs(inside) > 0.06:
                assert shown[x, y].paper == (
                    DARK.tint(DARK.series[2], 0.22) if inside > 0 else None
                )
    for count in (1, 2):
        canvas = draw_curves([Curve(3, xs, seeds[2 : 2 + count])], width, height, DARK, X)
        assert any(cell.paper for cell in cells(canvas).values()) == (count == 2)


def test_an_exact_value_is_a_labelled_dashed_line():
    canvas = draw_curves([], 80, 20, DARK, X, include=(-10, 10), exact=[5])
    line = dots(canvas, DARK.ink)
    assert all(abs(y - 0.75) < 0.01 for _, y in line) and 50 < len(line) < 100
    assert min(line)[0] == 0 and max(line)[0] > 0.97
    assert is_at(canvas, find(canvas, " exact 5 ")[0], 0.7, 0.75)
    assert [row.split("┤")[0].strip() for row in lines(canvas) if "┤" in row] == [
        "10", "5", "0", "-5", "-10",
    ]  # fmt: skip
