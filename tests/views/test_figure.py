from dataclasses import replace

import numpy as np
import pytest

import ccq_tui as ccq
from ccq_tui.views.markov import figure
from ccq_tui.views.markov.figure import convergence_figure, draw_figure

RUN = ccq.train("soccer", "foe-q", updates="all")


def texts(axes):
    return [text.get_text() for text in axes.texts]


def test_four_runs_are_on_the_papers_axes():
    sheet = draw_figure([replace(RUN, name=name) for name in "wxyz"])
    sheet.draw_without_rendering()
    for number, axes in enumerate(sheet.axes):
        assert axes.get_subplotspec().get_geometry()[:3] == (2, 2, number)
        assert axes.get_title() == f"({'abcd'[number]}) {'wxyz'[number]}"
        assert (axes.get_xlim(), axes.get_ylim()) == ((0, 10**6), (0, 0.5))
        assert np.allclose(axes.get_yticks(), np.arange(11) / 20)
        assert "10^{5}" in axes.xaxis.get_offset_text().get_text()
        assert np.array_equal(axes.lines[0].get_xydata(), RUN.updates[:, :2])
        assert texts(axes) == ["A S, B stick at the start, seed 0"]


@pytest.mark.parametrize(("count", "grid"), [(1, (1, 1)), (3, (2, 2)), (5, (2, 3))])
def test_any_number_of_runs_fill_a_grid(count, grid):
    sheet = draw_figure([RUN] * count, 7)
    assert sheet.axes[-1].get_subplotspec().get_geometry()[:2] == grid
    assert sheet.axes[0].get_ylim() == (0, 7)
    assert sheet.get_size_inches() == pytest.approx([4.6 * grid[1], 3.4 * grid[0]])


def test_a_panel_says_what_it_lacks():
    quick = ccq.train("soccer", "friend-q", updates="all")
    sliced, empty = replace(RUN, updates=None), replace(RUN, updates=None, trace=RUN.trace[:0])
    first, second, third = draw_figure([quick, sliced, empty]).axes
    last = quick.updates[quick.updates[:, 1] > 0.001][-1, 0]
    assert texts(first)[0] == f"No change over 0.001 after step {last:,.0f}"
    assert texts(second)[0].endswith("largest in each of 500 slices") and not second.lines
    assert second.collections[0].get_paths()[0].vertices[:, 1].max() == RUN.trace[:, 1].max()
    assert texts(third) == ["A S, B stick at the start: no update was recorded"]


@pytest.mark.parametrize(("ending", "start"), [(".PNG", b"\x89PNG"), (".pdf", b"%PDF")])
def test_a_name_is_only_text(ending, start):
    assert convergence_figure([replace(RUN, name=r"$\nonsense{$")], ending).startswith(start)


def test_what_cannot_be_drawn_is_refused(monkeypatch):
    for count, ending, cause in (
        (0, ".png", "not 0"),
        (13, ".svg", "not 13"),
        (12, ".gif", ".svg"),
    ):
        with pytest.raises(ccq.InputError, match=cause):
            convergence_figure([RUN] * count, ending)
    figure.require_figure(".png", 12)
    monkeypatch.setattr("ccq_tui.engine.core.files.find_spec", lambda _: None)
    with pytest.raises(ccq.InputError, match="pip install matplotlib"):
        convergence_figure([RUN], ".png")
