"""Training runs as figures: exploitability, and the correlated-Q paper's Q-value differences."""

from collections.abc import Sequence
from pathlib import Path
from string import ascii_lowercase
from typing import Any

lazy from matplotlib.figure import Figure

from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.files import require_path, write_atomically
from ccq_tui.engine.core.settings import typed
from ccq_tui.engine.core.text import visible
from ccq_tui.engine.learning.markov.learners import LEARNERS, Q_LEARNERS
from ccq_tui.engine.learning.markov.lesson import entry_text, tracked_by
from ccq_tui.engine.learning.markov.run import TRACE_POINTS, Run
from ccq_tui.engine.learning.markov.sweep import AnyRuns, Sweep
lazy from ccq_tui.views import figure
lazy from ccq_tui.views.canvas import clip
lazy from ccq_tui.views.curves import IN_FRONT, series_colour
lazy from ccq_tui.views.look import LIGHT
lazy from ccq_tui.views.markov.learning import Chart, curve_of, draw_chart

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


def require_lines(count: int) -> None:
    if count > IN_FRONT:
        raise InputError(f"A figure has up to {IN_FRONT} lines, not {count}. Choose fewer runs.")


def save_figure(runs: AnyRuns, path: str | Path, *, overwrite: bool = False) -> None:
    """Draw exploitability by step, with a band over the seeds, as .svg, .png or .pdf.

    The runs are a sweep, or anything that `Sweep` takes. Raises FileExistsError unless `overwrite`.
    """
    file, sweep = require_path(path), runs if isinstance(runs, Sweep) else Sweep(runs)
    write_atomically(file, exploitability_figure(sweep, file.suffix), overwrite=overwrite)


def exploitability_figure(sweep: Sweep, ending: str, names: Sequence[str] = ()) -> bytes:
    """The Lab's chart. Without `names`, a line is called by its learner and the settings."""
    figure.require_figure(ending)
    require_lines(len(sweep.groups))
    game, groups = sweep[0].game, sweep.measured
    if any(run.game.name != game.name for run in sweep):
        raise InputError("A figure shows the runs of one game.")
    for run in (run for group in groups for run in group if len(run.curve) < 2):
        raise InputError(f"{run.name} was not measured as it learned. Train it with measure=True.")
    curves = [curve_of(group, n, Chart.EXPLOITABILITY) for n, group in enumerate(groups, 1)]
    steps = int(max(curve.xs[-1] for curve in curves))
    drawn = draw_chart(
        game, curves, Chart.EXPLOITABILITY, steps, (), figure.SIZE, LIGHT, figure.Figure
    )
    assert isinstance(drawn, figure.Figure)
    drawn.axes.set(xlabel="Step", ylabel="Exploitability")
    names = names or [_line_name(sweep, group[0]) for group in groups]
    key = [("-", series_colour(n, LIGHT), clip(x, 90)) for n, x in enumerate(names, 1)]
    seeds = " or ".join(map(str, sorted(set(map(len, groups)))))
    band = "" if seeds == "1" else f"\nMedian of {seeds} seeds, and 5th to 95th percentile"
    return drawn.save(ending, game.title + band, key)


def _line_name(sweep: Sweep, run: Run) -> str:
    (_, *others), name = sweep.label(run).items(), run.settings.learner
    title = run.label or (LEARNERS[name].title if name in LEARNERS else name)
    return visible(", ".join([title, *(f"{x} {typed(y)}" for x, y in others if y is not None)]))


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
