"""`train` with learning dynamics on a table."""

from argparse import Namespace
from dataclasses import asdict
from functools import partial

from ccq_tui.cli import arguments, output
from ccq_tui.engine.learning.dynamics.settings import DYNAMICS, DynamicsSettings
from ccq_tui.engine.table.game import MatrixGame


def report_dynamics(table: MatrixGame, rule: str, options: Namespace) -> None:
    from ccq_tui.engine.learning.dynamics.training import run_dynamics

    with output.progress("Learning", 1) as report:
        run = run_dynamics(
            table,
            rule,
            DynamicsSettings(**arguments.given(options, DynamicsSettings.declared())),
            report,
        )
    output.write_csv(options.csv, run, options)
    if options.figure or options.plane:
        from ccq_tui.engine.table.solution import Solution
        from ccq_tui.views.arena.figures import dynamics_figure

        figure = partial(dynamics_figure, Solution(table), run.dynamics)
        output.draw(options.figure, figure, options)
        output.draw(options.plane, partial(figure, plane=True), options)
    payoffs = run.dynamics.trail[-1].payoffs
    if options.json:
        output.print_json(options, {
            "steps": run.steps, "seconds": round(run.seconds, 4), "joint": run.joint.tolist(),
            "exploitability": run.exploitability, "ce_gap": run.ce_gap, "payoffs": payoffs,
            "mixes": [mix.tolist() for mix in run.mixes], "verdict": run.verdict,
            "settings": asdict(run.settings),
        })  # fmt: skip
        return
    print(
        f"{DYNAMICS[rule][0]} in {table.title or 'the table'}: {run.steps:,} steps in "
        f"{run.seconds:.2f} s"
    )
    dust = 1e-12 * abs(run.dynamics.paid).max()
    print(
        "  The average play pays {:.4g} and {:.4g}".format(
            *(x if abs(x) > dust else 0 for x in payoffs)
        )
    )
    print(f"  Exploitability {run.exploitability:.3g}, CE gap {run.ce_gap:.3g}")
    output.print_wrapped(run.verdict)
