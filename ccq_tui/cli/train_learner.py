"""`train` on a Markov game."""

from argparse import Namespace
from dataclasses import asdict
from pathlib import Path
from statistics import median, median_low
from typing import Any

from ccq_tui.cli import arguments, output
from ccq_tui.cli.training import lessons_from, train_lessons
from ccq_tui.engine.api.playing import evaluate
from ccq_tui.engine.core.files import write_atomically
from ccq_tui.engine.core.tabular import aligned
from ccq_tui.engine.core.text import visible
from ccq_tui.engine.learning.markov.learning_curves import runs_csv
from ccq_tui.engine.learning.markov.run import Run
from ccq_tui.engine.learning.markov.saved import save_run
from ccq_tui.engine.learning.markov.settings import Settings
from ccq_tui.engine.learning.markov.sweep import Sweep
from ccq_tui.engine.markov.game import MarkovGame


def teach_and_report(game: MarkovGame, options: Namespace) -> None:
    grid = {name: [x] for name, x in arguments.given(options, Settings.declared()).items()}
    (lessons,) = lessons_from(game, options, [options.learner] if options.learner else [], grid)
    files: list[Path] = [options.out] if options.out else []
    if options.out and lessons[1:]:
        stem = options.out.stem
        files = [options.out.with_stem(f"{stem}-seed-{x.settings.seed}") for x in lessons]
    for path in files:
        arguments.require_writable(path, options.force)
    runs = train_lessons([lessons], measure=bool(options.csv))
    if options.csv:
        write_atomically(options.csv, runs_csv(list(runs)), overwrite=options.force)
    for run, path in zip(runs, files):
        save_run(run, path, overwrite=options.force)
    if options.json:
        output.print_json(options, _seeds_json(runs) if options.seeds else _json(runs[0]))
        return
    if len(runs) > 1:
        _print_seeds(runs)
    else:
        _print_run(runs[0])
    output.print_wrapped(str(runs.verdict))


def _policy(run: Run) -> dict[str, dict[str, float]]:
    return {
        seat: {visible(str(x)): p for x, p in mix.items()} for seat, mix in run.policy().items()
    }


def _json(run: Run) -> dict[str, Any]:
    result = evaluate(run.game, run)
    return {
        "seed": run.settings.seed,
        "steps": run.steps,
        "seconds": round(run.seconds, 4),
        "exploitability": run.exploitability,
        "converged": run.converged,
        "distance": result.distance,
        "start": {
            "values": result.values,
            "estimates": result.estimates,
            "exact_values": result.exact_values,
            "policy": _policy(run),
        },
        "verdict": asdict(run.verdict),
        "settings": asdict(run.settings),
    }


def _seeds_json(runs: Sweep) -> dict[str, Any]:
    return {
        "steps": median_low(run.steps for run in runs),
        "seconds": round(median(run.seconds for run in runs), 4),
        "exploitability": runs.verdict.exploitability,
        "converged": runs.verdict.converged,
        "verdict": asdict(runs.verdict),
        "runs": list(map(_json, runs)),
    }


def _heading(run: Run) -> str:
    against = f", as {run.settings.seat} against {run.opponent}" if run.opponent else ""
    return f"{run.name} on {run.game.title}{against}"


def _print_seeds(runs: Sweep) -> None:
    print(f"{_heading(runs[0])}: {len(runs)} seeds")
    rows = [
        {
            "seed": run.settings.seed,
            "steps": f"{run.steps:,}",
            "seconds": f"{run.seconds:.2f}",
            "A earns": run.earned[0],
            "exploitability": run.exploitability,
            "converged": "yes" if run.converged else "no",
        }
        for run in runs
    ]
    print(aligned(rows))


def _print_run(run: Run) -> None:
    game, result = run.game, evaluate(run.game, run)
    known = result.exact_values if game.zero_sum else None
    print(f"{_heading(run)}: {run.steps:,} steps in {run.seconds:.2f} s")
    several = len(game.start) > 1 and not game.board
    where = f" in {visible(str(game.states[game.home]))}" if several else ""
    for seat, (player, mix) in enumerate(_policy(run).items()):
        if run.opponent and player != run.settings.seat:
            continue
        earned, estimate = (
            x[seat] if abs(x[seat]) > 1e-9 * game.reward_scale else 0
            for x in (run.earned, game.start_pair(run.values))
        )
        plays = ", ".join(f"{action} {p:.0%}" for action, p in mix.items() if p >= 0.005)
        exact = f", exact {known[seat]:.4g}" if known else ""
        value = f"earns {earned:.4g} (its estimate {estimate:.4g}{exact})"
        print(f"  {player} at the start: {value}, plays {plays}{where}")
    own = "" if run.discount == game.discount else f", at the game's discount of {game.discount:g}"
    print(f"  Exploitability {result.exploitability:.4g}{own}")
    if result.distance is not None:
        print(f"  Largest error in any state's estimate {result.distance:.4g}")
