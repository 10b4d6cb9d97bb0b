"""The correlated-Q paper's convergence figure: a panel of Q-value differences for each run."""

from collections.abc import Sequence
from string import ascii_lowercase
from typing import Any

lazy from matplotlib.figure import Figure

from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.learning.markov.learners import Q_LEARNERS
from ccq_tui.engine.learning.markov.lesson import entry_text, tracked_by
from ccq_tui.engine.learning.markov.run import TRACE_POINTS, Run
from ccq_tui.views import figure
from ccq_tui.views.canvas import clip

PAPER = {
    "uce-q": "Correlated-Q", "foe-q": "Foe-Q", "friend-q": "Friend-Q",
    "sarsa": "Q-learning (on-policy)",
}  # fmt: skip
MAX_PANELS = 12
_INK = "#1f3f8f"


def require_figure(ending: str, panels: int) -> None:
    """Refuse before any training is done."""
    figure.require_figure(ending)
    if not 1 <= panels <= MAX_PANELS:
        raise InputError(f"A figure has from 1 to {MAX_PANELS} runs, not {panels}.")


def convergence_figure(runs: Sequence[Run], ending: str, top: float | None = None) -> bytes:
    require_figure(ending, len(runs))
    return figure.saved(draw_figure(runs, top), ending)


def draw_figure(runs: Sequence[Run], top: float | None = None) -> Any:
    """The paper's axes end at 0.5 where a goal pays 100. Other games get the same proportion."""
    columns = min(len(runs), 2 if len(runs) <= 4 else 3)
    rows = -(-len(runs) // columns)
    sheet = Figure(figsize=(4.6 * columns, 3.4 * rows), dpi=150, layout="constrained")
    for number, run in enumerate(runs):
        checkpoint()
        axes = sheet.add_subplot(rows, columns, number + 1)
        if run.updates is None:
            axes.fill_between(run.trace[:, 0], run.trace[:, 1], step="pre", color=_INK, linewidth=0)
        else:  # As vectors, a hundred thousand strokes make a file that is slow to open.
            axes.plot(*run.updates[:, :2].T, color=_INK, linewidth=0.5, rasterized=True, zorder=3)
        high = top or run.game.reward_scale / 200 or 1
        axes.set(xlim=(0, run.settings.steps), ylim=(0, high))
        _say_if_blank(axes, run, high)
        axes.set(xlabel="Simulation Iteration", ylabel="Q-value Difference")
        power = len(str(run.settings.steps - 1)) - 1
        axes.ticklabel_format(axis="x", scilimits=(power, power), useMathText=True)
        axes.locator_params(nbins=10)
        title = f"({ascii_lowercase[number]}) {clip(run.name, 48)}"
        axes.set_title(title, parse_math=False, fontsize=11, pad=16)
        axes.text(
            0.5, 1.02, _caption(run), transform=axes.transAxes, ha="center", fontsize=7,
            color="dimgray", parse_math=False,
        )  # fmt: skip
    return sheet


def _say_if_blank(axes: Any, run: Run, top: float) -> None:
    """Friend-Q can settle so soon that its line lies wholly under the axes."""
    points = run.trace if run.updates is None else run.updates
    last = max(points[points[:, 1] > top / 500, 0], default=0)
    if len(points) and last < run.settings.steps / 50:
        text = f"No change over {top / 500:g}" + (f" after step {last:,.0f}" if last else "")
        axes.text(0.5, 0.5, text, transform=axes.transAxes, ha="center", color=_INK)


def _caption(run: Run) -> str:
    alone = any(x.own_table for x in Q_LEARNERS.values() if x.name == run.settings.learner)
    entry = clip(entry_text(run.game, tracked_by(run.game, run.settings), alone), 44)
    if not len(run.trace):
        return f"{entry}: no update was recorded"
    sliced = f", largest in each of {TRACE_POINTS} slices" if run.updates is None else ""
    return f"{entry}, seed {run.settings.seed}{sliced}"
