"""Training over several seeds, with exploitability measured along the way."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ccq_tui.engine.cancel import on_all_cores
from ccq_tui.engine.errors import require_between
from ccq_tui.engine.markov.agent import Agent
from ccq_tui.engine.markov.exploitability import exploitability
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.markov.settings import Settings
from ccq_tui.engine.markov.training import TRACE_POINTS, Run, Training
from ccq_tui.engine.text import csv_text, spreadsheet_text

MAX_SEEDS = 100


def seed_settings(settings: Settings, seeds: int) -> list[Settings]:
    require_between("The number of seeds", seeds, 1, MAX_SEEDS)
    return [replace(settings, seed=settings.seed + offset) for offset in range(seeds)]


def train_all(
    game: MarkovGame, jobs: Sequence[Settings], report: Callable[[int], None] | None = None
) -> list[Run]:
    return on_all_cores(lambda settings: Training(game, settings).finish(report), jobs)


def train_measured(
    game: MarkovGame,
    jobs: Sequence[Settings],
    opponent: Agent | None = None,
    report: Callable[[int], None] | None = None,
    publish: Callable[[Run], None] = lambda _: None,
) -> list[Run]:
    """Train on all cores. `publish` gets each run again after every measurement."""

    def measured(settings: Settings) -> Run:
        training = Training(game, settings, opponent)
        # A long run is measured more often, so that its charts still move.
        count = min(max(settings.steps // 400_000, 25), TRACE_POINTS - 1)
        for step in sorted({settings.steps * k // count for k in range(count + 1)}):
            training.advance(step, report)
            run = training.result()
            training.curve.append((step, exploitability(run)))
            run = replace(run, curve=training.measurements())
            publish(run)
        return run

    return on_all_cores(measured, jobs)


def runs_csv(runs: Sequence[Run]) -> str:
    """One row a measurement, in the long form that plotting libraries expect."""
    rows: list[Sequence[object]] = [("run", "game", "learner", "seed", "measure", "step", "value")]
    for run in runs:
        label = spreadsheet_text(run.name), run.game.name, run.settings.learner, run.settings.seed
        for measure, points in (
            ("q_difference", run.trace[:, [0, 1]]),
            ("tracked_q", run.trace[:, [0, 2]]),
            ("exploitability", run.curve),
        ):
            rows += [(*label, measure, int(step), value) for step, value in points.tolist()]
    return csv_text(rows)
