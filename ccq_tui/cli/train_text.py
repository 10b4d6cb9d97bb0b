"""What `train` and `sweep` print, when it is not JSON."""

from collections.abc import Iterator

from ccq_tui.engine.api.playing import evaluate
from ccq_tui.engine.core.numbers import gain_text
from ccq_tui.engine.core.tabular import aligned
from ccq_tui.engine.core.text import visible
from ccq_tui.engine.learning.cfr.training import TreeRun
from ccq_tui.engine.learning.dynamics.run import DynamicsRun
from ccq_tui.engine.learning.dynamics.settings import DYNAMICS
from ccq_tui.engine.learning.markov.run import Run
from ccq_tui.engine.learning.markov.sweep import Sweep
from ccq_tui.engine.learning.markov.verdict import tolerance


def tree_lines(run: TreeRun) -> Iterator[str]:
    yield f"CFR+ on {run.game.title or 'the tree'}: {run.steps:,} iterations in {run.seconds:.2f} s"
    for name, value in zip(run.game.names, run.values):
        yield f"  {name} earns {value:.6g}"


def dynamics_lines(run: DynamicsRun) -> Iterator[str]:
    title, dust = DYNAMICS[run.dynamics.rule][0], 1e-12 * abs(run.dynamics.paid).max()
    a, b = (x if abs(x) > dust else 0 for x in run.dynamics.trail[-1].payoffs)
    yield f"{title} in {run.game.title or 'the table'}: {run.steps:,} steps in {run.seconds:.2f} s"
    yield f"  The average play pays {a:.4g} and {b:.4g}"
    yield f"  Exploitability {run.exploitability:.3g}, CE gap {run.ce_gap:.3g}"


def sweep_lines(runs: Sweep) -> Iterator[str]:
    title, limit = runs[0].game.title, gain_text(tolerance(runs[0].game), 0)
    yield f"{title}: exploitability over the seeds. Converged means at most {limit}."
    yield aligned(runs.summary())


def seed_lines(runs: Sweep) -> Iterator[str]:
    yield f"{_heading(runs[0])}: {len(runs)} seeds"
    yield aligned([
        {
            "seed": run.settings.seed, "steps": f"{run.steps:,}", "seconds": f"{run.seconds:.2f}",
            "A earns": run.earned[0], "exploitability": run.exploitability,
            "converged": "yes" if run.converged else "no",
        }
        for run in runs
    ])  # fmt: skip


def run_lines(run: Run) -> Iterator[str]:
    game, result = run.game, evaluate(run.game, run)
    known = result.exact_values if game.zero_sum else None
    yield f"{_heading(run)}: {run.steps:,} steps in {run.seconds:.2f} s"
    several = len(game.start) > 1 and not game.board
    where = f" in {visible(str(game.states[game.home]))}" if several else ""
    for seat, (player, mix) in enumerate(run.start_policy().items()):
        if run.opponent and player != run.settings.seat:
            continue
        earned, estimate = (
            x[seat] if abs(x[seat]) > 1e-9 * game.reward_scale else 0
            for x in (run.earned, game.start_pair(run.values))
        )
        plays = ", ".join(f"{action} {p:.0%}" for action, p in mix.items() if p >= 0.005)
        exact = f", exact {known[seat]:.4g}" if known else ""
        value = f"earns {earned:.4g} (its estimate {estimate:.4g}{exact})"
        yield f"  {player} at the start: {value}, plays {plays}{where}"
    own = "" if run.discount == game.discount else f", at the game's discount of {game.discount:g}"
    yield f"  Exploitability {result.exploitability:.4g}{own}"
    if result.distance is not None:
        yield f"  Largest error in any state's estimate {result.distance:.4g}"


def _heading(run: Run) -> str:
    against = f", as {run.settings.seat} against {run.opponent}" if run.opponent else ""
    return f"{run.name} on {run.game.title}{against}"
