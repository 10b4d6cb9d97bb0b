import re
from types import SimpleNamespace

import numpy as np
import pytest

import ccq_tui as ccq
from ccq_tui.views.curves import Curve, draw_curves, series_colour
from ccq_tui.views.look import DARK
from ccq_tui.views.markov.learning import Standing, curve_of, draw_chart, headline, verdict_text
from ccq_tui.views.plot import Axis
from tests.views.screen import cells, dots, find, frame, is_at, lines

X = Axis.around(100, 200, 4)


GAME = ccq.game("soccer")


def run(steps, level=1, arrived=False):
    """The change in Q and the tracked Q are 1 and 2 times a line, and exploitability 10 to it."""
    steps = np.array(steps, dtype=float)
    line = level * steps / 100
    trace, curve = np.c_[steps, line, 2 * line], np.c_[steps, 10**line]
    return SimpleNamespace(trace=trace, curve=curve, arrived=arrived, game=GAME)


@pytest.mark.parametrize("chart", [1, 2])
def test_seeds_share_the_steps_of_the_slowest_that_has_nearly_kept_up(chart):
    runs = [run([0, 40, 100]), run([]), run([10, 30, 60, 90], 2), run([0, 89], 3), run([5, 95], 4)]
    curve = curve_of(runs, 7, chart)
    assert (curve.number, curve.xs.tolist()) == (7, [10, 30, 60, 90])
    assert curve.ys == pytest.approx(chart * np.outer([1, 2, 4], curve.xs) / 100)
    empty = curve_of([run([])], 7, chart)
    assert empty.xs.size == empty.ys.size == 0


@pytest.mark.parametrize("arrived", [True, False])
def test_a_seed_that_has_reached_its_target_stays_there(arrived):
    curve = curve_of([run([0, 50], arrived=True), run([0, 50, 100], -9, arrived)], 1, 0)
    floor = np.log10(0.02)
    assert curve.ys[np.argsort(curve.ys[:, 1])] == pytest.approx(
        np.array([[0, floor, floor], [0, 0.5, 0.5]])
    )


@pytest.mark.parametrize("chart", [1, 2])
def test_a_chart_spans_the_whole_run_and_only_the_value_has_an_exact_line(chart):
    canvas = draw_chart(
        GAME, [curve_of([run([0, 50, 100])], 2, chart)], chart, 200, [4.0], (70, 18), DARK
    )
    assert ("exact 4" in canvas.plain) == (chart == 2)
    assert lines(canvas)[-1].split() == ["0", "50", "100", "150", "200"]
    line = dots(canvas, DARK.series[1])
    assert len(line) > 20 and max(x for x, _ in line) == pytest.approx(0.5, abs=0.04)
    assert all(abs(y - x * (1 if chart == 2 else 2)) < 0.03 for x, y in line)


def test_exploitability_is_on_a_log_scale_beside_the_limit():
    curve = curve_of([run([0, 100, 200, 300])], 2, 0)
    canvas = draw_chart(GAME, [curve], 0, 300, [4.0], (70, 18), DARK)
    assert [row.split("┤")[0].strip() for row in lines(canvas) if "┤" in row] == [
        "1k",
        "100",
        "10",
        "1",
    ]
    low = np.log10(2 / 3)
    assert all(abs(low + y * (3 - low) - 3 * x) < 0.12 for x, y in dots(canvas, DARK.series[1]))
    assert all(abs(low + y * (3 - low) - np.log10(2)) < 0.04 for _, y in dots(canvas, DARK.ink))
    assert "converged: 2 " in canvas.plain and "exact" not in canvas.plain


@pytest.mark.parametrize(
    ("low", "high", "count", "ticks"),
    [(0.2, 0.3, 5, ["1"]), (-4, 2, 3, ["100", "0.1", "0.0001"]), (-4, 2, 7, 7)],
)
def test_a_log_axis_has_a_tick_and_not_too_many(low, high, count, ticks):
    axis = Axis.logarithmic(low, high, count)
    assert axis.low <= low and high <= axis.high
    assert all(axis.low <= power <= axis.high for power, _ in axis.ticks)
    labels = [label for _, label in axis.ticks]
    assert len(labels) == ticks if ticks == 7 else set(ticks) <= set(labels) and len(labels) <= 3


def test_an_empty_chart_says_why():
    empty, full = curve_of([run([])], 1, 1), curve_of([run([0, 9])], 2, 1)
    rows = lines(draw_chart(GAME, [empty], 1, 9, (), (60, 11), DARK))
    assert rows[4].strip().startswith("No update") and rows[
        5
    ] == "Your own learner needs a q_value method.".center(60)
    assert "└" in draw_chart(GAME, [empty, full], 1, 9, (), (60, 11), DARK).plain


def test_of_many_curves_the_last_eight_are_in_colour_and_labelled_apart():
    xs = np.linspace(100, 200, 60)
    crowd = [Curve(n, xs, np.full((1, 60), 10.0 + 10 * (n % 2))) for n in range(1, 200)]
    front = [Curve(n, xs, np.zeros((1, 60))) for n in range(200, 208)]
    canvas = draw_curves([*crowd, *front], 80, 20, DARK, X)
    faint = dots(canvas, DARK.faint)
    assert {round(y, 1) for _, y in faint} == {0.5, 1} and len(faint) > 290
    assert sorted(re.findall(r"\d+", lines(canvas)[17])[1:]) == [str(n) for n in range(200, 208)]
    assert not dots(draw_curves(front, 80, 20, DARK, X), DARK.faint)


@pytest.mark.parametrize(
    ("game", "gains", "sentence"),
    [
        (GAME, [12.34], "a can be exploited for 12.3"),
        (GAME, [109, 1.1], "b is far harder to beat than a"),
        (GAME, [1, 3], "a is harder to beat than b"),
        (GAME, [2, 3, 50], "a (1) is about as hard to beat as the next, b (2)"),
        (GAME, [0, 0.6], "a is very hard to beat, as is b"),
        (GAME, [0, 0.7], "a is far harder to beat than b"),
        (ccq.game("gg1"), [9, 2], "b is far more stable than a"),
    ],
)
def test_the_headline_is_true(game, gains, sentence):
    standings = [Standing(gain, n + 1, "abc"[n]) for n, gain in enumerate(gains)]
    text = headline(game, standings, 80, DARK)
    assert text.plain == f"{sentence} (lower is better)."
    assert DARK.series["abc".index(sentence[0])] in text.spans[0].style


def test_the_headline_falls_back_on_numbers():
    standings = [Standing(1, 4, "long title"), Standing(9, 7, "another")]
    assert [headline(GAME, standings, n, DARK).plain[:5] for n in (63, 64)] == ["Run 4", "long "]
    same = [x._replace(title="x") for x in standings]
    assert headline(GAME, same, 80, DARK).plain.startswith("Run 4 is far harder to beat than run 7")


@pytest.mark.parametrize(("steps", "colour"), [(100, DARK.bad), (10**6, DARK.good)])
def test_a_verdict_reads_the_same_in_colour(steps, colour):
    verdict = ccq.train(GAME, "model-based", steps=steps).verdict
    text = verdict_text(verdict, len(str(verdict)), DARK)
    assert "Visited" not in verdict_text(verdict, len(str(verdict)) - 1, DARK).plain
    assert text.plain == str(verdict) and colour in text.spans[0].style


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
    canvas = draw_curves([], 80, 20, DARK, X, include=(-10, 10), levels={5: "exact 5"})
    line = dots(canvas, DARK.ink)
    assert all(abs(y - 0.75) < 0.01 for _, y in line) and 50 < len(line) < 100
    assert min(line)[0] == 0 and max(line)[0] > 0.97
    assert is_at(canvas, find(canvas, " exact 5 ")[0], 0.08, 0.75)
    assert [row.split("┤")[0].strip() for row in lines(canvas) if "┤" in row] == [
        "10", "5", "0", "-5", "-10",
    ]  # fmt: skip
