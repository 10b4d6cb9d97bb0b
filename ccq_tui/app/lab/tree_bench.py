"""Training CFR+ on a tree."""

import hashlib
import io
from dataclasses import replace
from math import log10

import numpy as np
from rich.text import Text

from ccq_tui.app.lab.bench import Bench, Trial
from ccq_tui.app.shared.fields import Values
from ccq_tui.app.shared.lists import Option
from ccq_tui.engine.catalogue.trees.efg import write_efg
from ccq_tui.engine.core.jit_cache import TREE_KERNELS
from ccq_tui.engine.core.numbers import gain_text
from ccq_tui.engine.core.settings import default_texts
from ccq_tui.engine.core.text import records_csv
from ccq_tui.engine.learning.cfr.training import Iterations, TreeRun, tolerance, train_cfr
from ccq_tui.engine.tree.game import Tree
from ccq_tui.engine.tree.solution import TreeSolution
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.curves import Curve, draw_curves, exploitable
from ccq_tui.views.look import Look
from ccq_tui.views.plot import Axis, short

_VERSION = 1  # of a packed run
_VALUE = 1  # the chart that is not logarithmic


class TreeBench(Bench[TreeRun]):
    heading = "Learners"
    choices = [Option("cfr", "CFR+", "Plays each move as much as it regrets not having played it.")]
    question = "How close can regret alone come to an equilibrium?"
    advice = "Press t, and watch it become unbeatable."
    settings = Iterations.declared()
    defaults, kernels = default_texts(settings), TREE_KERNELS

    def __init__(self, tree: Tree) -> None:
        self.tree, self.title = tree, tree.title or "Your tree"
        text = write_efg(replace(tree, node_names={}))
        self.name = f"tree-{hashlib.sha256(text.encode()).hexdigest()[:8]}"
        self.charts = (
            ("Exploitability", "what best replies would gain, by iteration"),
            ("Value", f"what {tree.names[0]} earns, on average"),
            ("Gain", f"what a best reply would add for {tree.names[0]}"),
        )
        super().__init__(["cfr"])

    def check(self, values: Values) -> Iterations:
        return Iterations.parse(values)

    def train(self, trial: Trial[TreeRun]) -> None:
        train_cfr(self.tree, self.check(trial.values), lambda run: trial.add(0, run))
        if (value := TreeSolution(self.tree).value) is not None:
            trial.exact = float(value), float(value)
            trial.add(0, trial.runs[0])

    def describe(self) -> str:
        return f"{short(self.check(self.values).most)} iterations\n"

    def summary(self, trial: Trial[TreeRun], width: int, look: Look) -> Text:
        (run,) = trial.runs
        return exploitable(f"{self._gain(run):>9}", run.converged, look)

    def headline(self, width: int, look: Look) -> Text:
        best = min((trial.runs[0] for trial in self.shown), key=lambda run: run.exploitability)
        said = f"After {best.steps:,} iterations, CFR+ can be exploited for {self._gain(best)}"
        return Text.assemble((said, "bold"), (" (lower is better).", look.muted))

    def verdict(self, trial: Trial[TreeRun], room: int, look: Look) -> Text:
        return Text(f"{trial.runs[0].verdict} In Trees, y plays against it.")

    def draw(self, chart: int, size: tuple[int, int], look: Look) -> Canvas:
        """The progress of CFR+ is steady on logarithmic axes."""
        shown, limit, curves = self.shown, tolerance(self.tree), []
        for trial in shown:
            (run,) = trial.runs
            values, gains = run.curve[:, 1 + len(self.tree.players)], run.curve[:, 1]
            ys = (run.exploitabilities, values, gains)[chart]
            ys = ys if chart == _VALUE else np.log10(np.maximum(ys, limit / 10**5))
            curves.append(Curve(trial.number, np.log10(run.curve[:, 0]), ys[None]))
        x = Axis.powers(max(1, *(log10(trial.runs[0].settings.most) for trial in shown)))
        levels = {} if chart else {log10(limit): f"converged: {gain_text(limit, 0)}"}
        if chart == _VALUE:
            levels = {t.exact[1]: f"exact {t.exact[1]:.4g}" for t in shown if t.exact}
        logs = chart != _VALUE
        return draw_curves(curves, *size, look, x, include=(), levels=levels, logarithmic=logs)

    def pack(self, run: TreeRun) -> bytes:
        numbers = [_VERSION, run.settings.most, run.settings.until or 0, run.seconds]
        content = io.BytesIO()
        np.savez_compressed(content, numbers=numbers, plans=run.plans, curve=run.curve)
        return content.getvalue()

    def unpack(self, content: bytes) -> TreeRun:
        with np.load(io.BytesIO(content)) as arrays:
            version, steps, until, seconds = arrays["numbers"].tolist()
            if version != _VERSION:
                raise ValueError
            settings = Iterations(steps, until or None)
            return TreeRun(self.tree, settings, seconds, arrays["plans"], arrays["curve"])

    def csv(self, trial: Trial[TreeRun]) -> str:
        return records_csv(trial.runs[0].curves())

    def _gain(self, run: TreeRun) -> str:
        return gain_text(run.exploitability, tolerance(self.tree) / 10)
