"""Training Whybra's centipede bandits."""

import io
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from rich.text import Text

from ccq_tui.app.centipede.setup import FAMILIES
from ccq_tui.app.lab.bench import Bench, Trial
from ccq_tui.app.shared.fields import Values
from ccq_tui.engine.centipede.game import Centipede
from ccq_tui.engine.centipede.settings import PAYOFFS, RUNS, TURNS, Schedule
from ccq_tui.engine.core.jit_cache import BANDIT_KERNELS
from ccq_tui.engine.core.settings import SEED, default_texts
from ccq_tui.engine.core.text import plural
from ccq_tui.engine.learning.bandits.training import BanditRun, bandit_csv, train_bandits
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.centipede.histogram import Group, draw_histograms
from ccq_tui.views.curves import Curve, draw_curves, series_colour
from ccq_tui.views.look import Look
from ccq_tui.views.plot import Axis

_SEEDS = replace(
    RUNS, name="seeds", default=40, help="The line is their median, and the band holds nine in ten."
)


class BanditBench(Bench[BanditRun]):
    name, title, heading = "centipede", "Centipede bandits", "Payoffs"
    choices = FAMILIES
    charts = (
        ("P1 takes first", "share of each batch's games"),
        ("P2 takes first", "share of each batch's games"),
        ("Endings", "where the last batch's games end"),
    )
    question = "Do bandits learn to take at once, as theory says they should?"
    advice = (
        "Whybra (2022) found that bandits learn to take at once.\nPress t: does that hold when the "
        "pot doubles?"
    )
    settings = TURNS, *Schedule.declared(), _SEEDS, SEED
    defaults, kernels = default_texts(settings), BANDIT_KERNELS

    def __init__(self) -> None:
        super().__init__(list(PAYOFFS.choices))

    def check(self, values: Values) -> tuple[float, Schedule, int, int]:
        turns, seeds, seed = (x.parse(values[x.name]) for x in (TURNS, _SEEDS, SEED))
        return Centipede.of(turns).turns, Schedule.parse(values), seeds, seed

    def train(self, trial: Trial[BanditRun]) -> None:
        turns, schedule, seeds, seed = self.check(trial.values)
        game = Centipede.of(turns, trial.choice)
        train_bandits(game, schedule, seeds, seed, lambda run: trial.add(run.seed, run))

    def describe(self) -> str:
        turns, _, seeds, _ = self.check(self.values)
        return f"{plural(turns, 'turn')}\n{plural(seeds, 'seed')}"

    def summary(self, trial: Trial[BanditRun], width: int, look: Look) -> Text:
        a, b = trial.once(_last_shares)
        return Text.assemble(("takes first: ", look.muted), f"P1 {a:4.0%}, P2 {b:4.0%}")

    def headline(self, width: int, look: Look) -> Text:
        count = sum(trial.once(_last_shares)[0] > 0.5 for trial in self.shown)
        runs = f"{count} of {plural(len(self.shown), 'run')}"
        return Text(f"Player 1 learns to take at once, as theory says, in {runs}.", "bold")

    def verdict(self, trial: Trial[BanditRun], room: int, look: Look) -> Text:
        a, b = trial.once(_last_shares)
        return Text(
            f"In the last batch, player 1's plan takes at its first chance in {a:.0%} of games, "
            f"and player 2's in {b:.0%}. Theory says that both always should."
        )

    def draw(self, chart: int, size: tuple[int, int], look: Look) -> Canvas:
        if chart == 2:
            return draw_histograms([_endings(t, look) for t in self.shown[-4:]], *size, look)
        curves = [t.once(_curve, t.number, chart) for t in self.shown]
        batches = max(2, *(len(curve.xs) for curve in curves))
        ticks = [(n, str(n)) for n in range(1, batches + 1, 1 + batches // 12)]
        return draw_curves(curves, *size, look, Axis(1, batches, ticks), include=(0, 1))

    def pack(self, run: BanditRun) -> bytes:
        np.savez_compressed(content := io.BytesIO(), **vars(run))
        return content.getvalue()

    def unpack(self, content: bytes) -> BanditRun:
        with np.load(io.BytesIO(content)) as arrays:
            return BanditRun(int(arrays["seed"]), arrays["take_first"], arrays["endings"])

    def csv(self, trial: Trial[BanditRun]) -> str:
        return bandit_csv(Centipede.of(self.check(trial.values)[0], trial.choice), trial.runs)


def _endings(trial: Trial[BanditRun], look: Look) -> Group:
    counts = np.sum([run.endings[-1] for run in trial.runs], axis=0).tolist()
    return Group(f"{trial.number} {trial.title}", counts, series_colour(trial.number, look))


def _last_shares(runs: Sequence[BanditRun]) -> list[float]:
    return list(np.median([run.take_first[:, -1] for run in runs], axis=0))


def _curve(runs: Sequence[BanditRun], number: int, player: int) -> Curve:
    shares = np.array([run.take_first[player] for run in runs])
    return Curve(number, np.arange(1.0, shares.shape[1] + 1), shares)
