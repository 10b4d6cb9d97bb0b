"""Dots, marks and ticks land where their values are."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ccq_tui.views.curves import Curve, draw_curves, series_colour
from ccq_tui.views.look import DARK
from ccq_tui.views.plot import Axis, Plot, short
from tests.views.samples import seeds
from tests.views.screen import cells, dots, find, frame, is_at, lines

few = settings(max_examples=25)
X = Axis(10, 30, [(10, "ten"), (20, "score"), (30, "thirty")])
Y = Axis(-1, 3, [(-1, "-1"), (0, "nil"), (3, "3")])


def blank(width=45, height=14, look=DARK):
    return Plot(width, height, X, Y, look)


@given(seeds, st.integers(0, 9))
def test_ticks_are_round_even_and_cover_the_range(seed, count):
    rng = np.random.default_rng(seed)
    low, high = np.sort(rng.uniform(-40, 40, 2)) * 10.0 ** rng.integers(-5, 9)
    axis = Axis.around(low, high, count)
    values = [value for value, _ in axis.ticks]
    assert (axis.low, axis.high) == (low, high)
    steps = sorted(m * 10.0**power for m in (1, 2, 2.5, 5) for power in range(-8, 12))
    step = next(step for step in steps if step * max(count, 2) >= (high - low) * (1 - 1e-12))
    multiples = [
        n * step for n in range(-999, 999) if low - step / 1e6 <= n * step <= high + step / 1e6
    ]
    assert values == pytest.approx(multiples)
    assert [label for _, label in axis.ticks] == list(map(short, values))


@pytest.mark.parametrize(("value", "margin"), [(0, 1), (5, 1), (-300, 30), (1e9, 1e8)])
def test_a_flat_range_is_widened_by_a_tenth_or_by_one(value, margin):
    axis = Axis.around(value, value + abs(value) * 1e-9, 4)
    assert (axis.low, axis.high) == pytest.approx((value - margin, value + margin))


def test_short_numbers():
    values = [0.25, 999, 1000, -2500, 1e6, 2.5e7, 1e9, 1e12]
    assert list(map(short, values)) == ["0.25", "999", "1k", "-2.5k", "1M", "25M", "1G", "1.0e+12"]


@pytest.mark.parametrize(("width", "height", "title"), [(45, 14, ""), (30, 9, "up"), (31, 7, "")])
def test_the_axes_fill_the_canvas_and_each_tick_has_its_label(width, height, title):
    canvas = Plot(width, height, X, replace(Y, title=title), DARK).finish()
    left, right, top, bottom = frame(canvas)
    rows = lines(canvas)
    assert (left, right, top, bottom) == (len("nil") + 1, width - 2, bool(title), height - 3)
    assert rows[0].startswith(title) and {row[left - 1] for row in rows[top:-2]} == set("│┤")
    for (x, y), (value, label) in zip(find(canvas, "┤")[::-1], Y.ticks, strict=True):
        assert rows[y][:x] == label.rjust(x) and is_at(canvas, (left, y), 0, (value + 1) / 4)
    for (x, _), (value, label) in zip(find(canvas, "┬"), X.ticks, strict=True):
        assert is_at(canvas, (x, bottom), (value - 10) / 20, 0)
        assert rows[-1].index(label) == min(x - len(label) // 2, width - len(label))


def test_crowded_labels_are_left_out_whole_and_the_title_is_on_the_axis():
    for width in range(14, 40):
        ticks = [(n, f"<{n}>") for n in range(10)]
        rows = lines(Plot(width, 5, Axis(0, 9, ticks, "a long title"), Y, DARK).finish())
        assert {"<0>"} < set(rows[-1].split()) <= {label for _, label in ticks}
        assert "a" in rows[-2] and rows[-2].strip()[:3] == "└┬─"


@few
@given(seeds)
def test_a_line_is_unbroken_and_never_strays(seed):
    ends = np.random.default_rng(seed).random((3, 2))
    plot = blank()
    plot.line(10 + 20 * ends[:, 0], 4 * ends[:, 1] - 1, "red")
    drawn = np.array(dots(plot.finish(), "red"))
    path = np.vstack([np.linspace(*ends[:2], 400), np.linspace(*ends[1:], 400)])
    apart = (abs(drawn[:, None] - path) * (79, 47)).max(axis=2)  # in dots
    assert apart.min(axis=1).max() < 0.6 and apart.min(axis=0).max() < 1.01


def test_a_dashed_line_has_even_gaps_and_a_later_line_keeps_earlier_dots():
    plot = blank()
    plot.line([10, 30], [3, 3], "red", dashed=True)
    plot.line([10, 30], [-1, -1], "blue")
    plot.line([10, 20], [-1, -1], "blue")
    canvas = plot.finish()
    assert len(dots(canvas, "blue")) == 80
    assert sorted(round(x * 79) for x, _ in dots(canvas, "red")) == [
        n for n in range(80) if n % 4 < 2
    ]


def test_blocks_show_the_same_corners_as_braille():
    for (x, y), block in {(10, 3): "▘", (30, 3): "▝", (10, -1): "▖", (30, -1): "▗"}.items():
        plot = blank(look=replace(DARK, braille=False))
        plot.line([x], [y], "red")
        (place,) = find(canvas := plot.finish(), block)
        assert is_at(canvas, place, (x - 10) / 20, (y + 1) / 4)


def test_a_shape_is_shaded_and_stippled_inside_only():
    plot, triangle = Plot(45, 15, X, replace(Y, title="up"), DARK), ([10, 30, 30], [3, 3, -1])
    plot.shade(*triangle, "#ff0000", 0.4)
    plot.stipple(*triangle, "blue")
    canvas = plot.finish()
    left, right, top, bottom = frame(canvas)
    assert all(x + y > 0.97 for x, y in dots(canvas, "blue"))
    assert len(dots(canvas)) == pytest.approx(80 * 48 / 4, rel=0.06)
    shown, tints = cells(canvas), [DARK.tint("#ff0000", strength) for strength in (0.2, 0.4)]
    assert {cell.paper for cell in shown.values()} == {None, *tints}
    for (x, y), cell in shown.items():
        depth = (x - left + 0.5) / 40 + (bottom - y + 0.5) / 12 - 1
        if depth < -0.04 or not (left <= x <= right and top <= y <= bottom):
            assert cell.paper is None
        elif depth > 0.04:
            assert cell.paper == tints[1]


@few
@given(seeds)
def test_a_mark_is_at_its_point(seed):
    (x, y), plot = np.random.default_rng(seed).random(2), blank()
    plot.mark(10 + 20 * x, 4 * y - 1, "M", "red")
    (place,) = find(canvas := plot.finish(), "M")
    assert is_at(canvas, place, x, y) and cells(canvas)[place].ink == "red"


def test_labels_step_aside_and_stay_on_the_plot():
    for x, count in product((10, 20, 30), (1, 3)):
        plot = blank()
        plot.mark(x, 1, "mark", "")
        plot.label(x, 3, "OVER", "")
        for number in range(count):
            plot.label(x, 1, f"<{number}>", "")
        canvas = plot.finish()
        ((start, row),) = find(canvas, "mark")
        assert find(canvas, "OVER") == [(start, 0)]
        places = [place for number in range(count) for place in find(canvas, f"<{number}>")]
        assert len(places) == count and all(y == row and x >= 4 for x, y in places)
        assert places[0][0] - start in (-4, 5)


def test_a_curve_is_the_median_within_a_band_of_the_seeds():
    xs = np.linspace(10, 30, 5)
    rising = Curve(2, xs, np.array([xs / 10 + shift for shift in (-1, -1, 0, 1, 1)]))
    single, empty = Curve(9, xs, np.full((1, 5), 7.0)), Curve(3, xs[:0], np.zeros((1, 0)))
    canvas = draw_curves([rising, single, empty], 60, 26, DARK, X, levels={8: "exact 8"})
    left, right, top, bottom = frame(canvas)
    assert series_colour(9, DARK) == series_colour(1, DARK) == DARK.series[0]
    assert len(median := dots(canvas, DARK.series[1])) > 90
    assert all(abs(8 * up - (1 + 2 * across)) < 0.1 for across, up in median)
    assert {round(8 * up) for _, up in dots(canvas, DARK.series[0])} == {7}
    dashes = dots(canvas, DARK.ink)
    assert {up for _, up in dashes} == {1} and 30 < len(dashes) < 60
    shown = cells(canvas)
    labels = {cell.character: place for place, cell in shown.items() if cell.style.reverse}
    assert labels.keys() == {"2", "9"} and is_at(canvas, labels["2"], 1, 3 / 8)
    assert is_at(canvas, *find(canvas, " exact 8 "), 0.08, 1)
    for x, y in product(range(left, right + 1), range(top, bottom + 1)):
        value = 8 * (bottom - y + 0.5) / (bottom - top + 1)
        off = abs(value - 1 - 2 * (x - left) / (right - left))
        assert abs(off - 1) < 0.3 or bool(shown[x, y].paper) == (off < 1)


@pytest.mark.parametrize(
    ("options", "ends"), [({}, (0, 4)), ({"include": ()}, (2, 4)), ({"include": (8,)}, (2, 8))]
)
def test_the_y_axis_holds_the_curves_and_what_is_asked_for(options, ends):
    curve = Curve(1, np.array([10.0, 30.0]), np.array([[2.0, 4.0]]))
    rows = lines(draw_curves([curve], 40, 14, DARK, X, **options))
    ticks = [float(row.split("┤")[0]) for row in rows if "┤" in row]
    assert (ticks[-1], ticks[0]) == ends and 4 <= len(ticks) <= 5
