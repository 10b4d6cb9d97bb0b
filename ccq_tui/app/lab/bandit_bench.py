"""Training the centipede paper's bandits."""

import io
from collections.abc import Callable

import numpy as np

from ccq_tui.app.centipede.setup import FAMILIES
from ccq_tui.app.lab.bench import Bench, Trial
from ccq_tui.app.shared.fields import Field, Values, number, whole
from ccq_tui.engine.centipede.bandit import MAX_RUNS, BanditRun, Schedule, bandit_csv, train_bandits
from ccq_tui.engine.centipede.game import Centipede
from ccq_tui.engine.errors import require_between
from ccq_tui.engine.jit_cache import BANDIT_KERNELS
from ccq_tui.engine.text import plural
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.centipede.histogram import Group, draw_histograms
from ccq_tui.views.curves import Curve, draw_curves, series_colour
from ccq_tui.views.look import Look
from ccq_tui.views.plot import Axis

_FIELDS = {
    "turns": ("Turns", "From 1 to 500. The paper uses 2, 6 and 20."),
    "batches": ("Batches", ""),
    "games": ("Games a batch", ""),
    "epsilon": ("First epsilon", "The chance of a random strategy. It falls in equal steps."),
    "epsilon_end": ("Last epsilon", ""),
    "seeds": ("Seeds", "The line is their median, and the band holds nine in ten."),
    "seed": ("First seed", ""),
}


class BanditBench(Bench[BanditRun]):
    name, title, heading = "centipede", "Centipede bandits", "Payoffs"
    choices, kernels = FAMILIES, BANDIT_KERNELS
    charts = (
        ("P1 takes first", "share of each batch's games"),
        ("P2 takes first", "share of each batch's games"),
        ("Endings", "where the last batch's games end"),
    )
    advice = (
        "The paper found that bandits learn to take at once.\nPress t: does that hold when the "
        "pot doubles?"
    )
    defaults = {
        "turns": "6", "batches": "9", "games": "1000", "epsilon": "0.9", "epsilon_end": "0.1",
        "seeds": "40", "seed": "0",
    }  # fmt: skip

    def __init__(self) -> None:
        super().__init__(["linear", "doubling"])

    def fields(self) -> list[Field]:
        return [
            Field(key, label, self.values[key], hint=hint) for key, (label, hint) in _FIELDS.items()
        ]

    def check(self, values: Values, payoffs: str = "linear") -> tuple[Centipede, Schedule]:
        require_between("The number of seeds", whole(values, "seeds"), 1, MAX_RUNS)
        epsilons = number(values, "epsilon"), number(values, "epsilon_end")
        require_between("The seed", whole(values, "seed"), 0, 2**62)
        schedule = Schedule(whole(values, "batches"), whole(values, "games"), *epsilons)
        return Centipede.of(whole(values, "turns"), payoffs), schedule

    def train(self, trial: Trial[BanditRun], report: Callable[[float], None]) -> None:
        seeds = whole(trial.values, "seeds")

        def publish(run: BanditRun) -> None:
            trial.by_seed[run.seed] = run
            report(1 / seeds)

        train_bandits(
            *self.check(trial.values, trial.choice), seeds, whole(trial.values, "seed"), publish
        )

    def describe(self) -> str:
        return (
            f"{plural(whole(self.values, 'turns'), 'turn')}\n"
            f"{plural(whole(self.values, 'seeds'), 'seed')}"
        )

    def summary(self, trial: Trial[BanditRun]) -> str:
        a, b = np.median([run.take_first[:, -1] for run in trial.runs], axis=0)
        return f"last batch takes first: P1 {a:4.0%}, P2 {b:4.0%}"

    def draw(self, chart: int, width: int, height: int, look: Look) -> Canvas:
        if chart == 2:
            groups = [
                Group(
                    f"{t.number} {t.title}",
                    np.sum([r.endings[-1] for r in t.runs], axis=0).tolist(),
                    series_colour(t.number, look),
                )
                for t in self.shown[-4:]
            ]
            return draw_histograms(groups, width, height, look)
        shares = {t.number: np.array([run.take_first[chart] for run in t.runs]) for t in self.shown}
        curves = [Curve(n, np.arange(1.0, ys.shape[1] + 1), ys) for n, ys in shares.items()]
        batches = max(2, *(len(curve.xs) for curve in curves))
        ticks = [(n, str(n)) for n in range(1, batches + 1, 1 + batches // 12)]
        return draw_curves(curves, width, height, look, Axis(1, batches, ticks), include=(0, 1))

    def pack(self, run: BanditRun) -> bytes:
        np.savez_compressed(content := io.BytesIO(), **vars(run))
        return content.getvalue()

    def unpack(self, content: bytes) -> BanditRun:
        with np.load(io.BytesIO(content)) as arrays:
            return BanditRun(int(arrays["seed"]), arrays["take_first"], arrays["endings"])

    def csv(self, trial: Trial[BanditRun]) -> str:
        return bandit_csv(self.check(trial.values, trial.choice)[0], trial.runs)
