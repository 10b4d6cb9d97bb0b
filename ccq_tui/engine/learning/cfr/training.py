"""Training every player of a tree by CFR+, with exploitability measured along the way."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ccq_tui.engine.agents.tree_agent import TreeAgent
from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.cancel import checkpoint, progress
from ccq_tui.engine.core.numbers import gain_text
from ccq_tui.engine.core.settings import Declared, Setting, declare
from ccq_tui.engine.core.tabular import Record, Records, Tabular, plain
from ccq_tui.engine.tree.float_form import FloatForm
from ccq_tui.engine.tree.game import Tree
from ccq_tui.engine.tree.sequences import Profile
lazy from ccq_tui.engine.learning.cfr import kernel
lazy from ccq_tui.engine.tree.normal_form import require_recall

MEASUREMENTS = 200
_WORK = 10_000_000  # terms between two chances to cancel


@dataclass(frozen=True)
class Iterations(Declared):
    steps: int | None = declare(Setting(
        None, "Iterations", "Each goes through the whole tree once for each player.", (1, 10**9),
        whole=True, unset="10,000, or up to a million to reach a target",
    ))  # fmt: skip
    until: float | None = declare(Setting(
        None, "Stop below", "Stop once exploitability is below this.", (1e-12, 1e100),
        unset="never",
    ))  # fmt: skip

    @property
    def most(self) -> int:
        return self.steps or (10**6 if self.until else 10_000)


@dataclass(frozen=True, eq=False, repr=False)
class TreeRun(Tabular):
    """CFR+'s result. `plans` holds each player's average realisation plan, end to end.

    A row of `curve` has the step, each player's gain from a best reply, and each one's value.
    """

    game: Tree
    settings: Iterations
    seconds: float
    plans: Floats
    curve: Floats

    @property
    def steps(self) -> int:
        return int(self.curve[-1, 0])

    @property
    def exploitabilities(self) -> Floats:
        """At each measurement, the players' gains, summed."""
        return np.asarray(self.curve[:, 1 : 1 + len(self.game.players)].sum(axis=1))

    @property
    def exploitability(self) -> float:
        return float(self.exploitabilities[-1])

    @property
    def values(self) -> tuple[float, ...]:
        return tuple(self.curve[-1, 1 + len(self.game.players) :].tolist())

    @property
    def converged(self) -> bool:
        return self.exploitability <= tolerance(self.game)

    @property
    def verdict(self) -> str:
        game, limit, until = self.game, tolerance(self.game), self.settings.until
        word, side = ("Converged", "within") if self.converged else ("Not converged", "over")
        text = (
            f"{word}: exploitable for {gain_text(self.exploitability, limit)}, {side} the limit of "
            f"{gain_text(limit, 0)} (0.1% of the payoffs' range)."
        )
        if until:
            got = "got" if self.exploitability < until else "did not get"
            text += f" It {got} below {until:g}."
        if self.converged:
            return text
        if len(game.players) == 2 and game.constant_sum:
            return f"{text} More iterations will get there."
        return f"{text} CFR+ is sure to get there only with two players and a constant sum."

    @cached_property
    def profile(self) -> Profile:
        form = FloatForm.of(self.game)
        plans = np.split(self.plans, np.cumsum(form.sizes)[:-1])
        mixes = (form.behaviour(plan.tolist(), player) for player, plan in enumerate(plans))
        return {key: mix for own in mixes for key, mix in own.items()}

    @cached_property
    def agent(self) -> TreeAgent:
        """The average policy."""
        return TreeAgent(self.game, self.profile, name="CFR+")

    def records(self) -> Iterator[Record]:
        return self.agent.records()

    def curves(self) -> Records:
        names = [f"{kind} {name}" for kind in ("gain", "value") for name in self.game.names]
        return Records(
            {"step": int(step), "exploitability": total, **dict(zip(names, row))}
            for (step, *row), total in zip(self.curve.tolist(), self.exploitabilities.tolist())
        )

    def to_json(self) -> dict[str, Any]:
        """What `ccq-tui train --json` prints."""
        return {
            "steps": self.steps, "seconds": round(self.seconds, 4), "values": list(self.values),
            "exploitability": self.exploitability, "converged": self.converged,
            "settings": plain(self.settings),
        }  # fmt: skip

    def __repr__(self) -> str:
        result = f"{self.steps:,} iterations, exploitability {self.exploitability:.3g}"
        return f"TreeRun(CFR+ on {self.game.title!r}, {result})"


def tolerance(tree: Tree) -> float:
    return tree.payoff_range / 1000 or 1e-9


def train_cfr(
    tree: Tree, settings: Iterations, publish: Callable[[TreeRun], None] = lambda _: None
) -> TreeRun:
    """`publish` gets the run at each measurement."""
    require_recall(sequences := FloatForm.of(tree))
    form, players = kernel.SequenceArrays(*_arrays(sequences)), len(tree.players)
    tables = np.zeros((kernel.WORTH + 1, sum(sequences.sizes)))
    tables[kernel.PLAN] = [float(x) for p in range(players) for x in sequences.plan({}, p)]
    for first, stop, _ in form.sets.tolist():
        tables[kernel.MIX, first:stop] = 1 / (stop - first)
    kernel.regret_matching(form, tables, 0, 0)  # Loading the kernel is not learning time.
    step, seconds, curve, most = 0, 0.0, [], settings.most
    piece = 1 + _WORK // (len(form.paid) * players + tables.size)
    for mark in np.unique(np.geomspace(1, most, MEASUREMENTS).round().astype(int)).tolist():
        while step < mark:
            checkpoint()
            started, stop = time.perf_counter(), min(step + piece, mark)
            kernel.regret_matching(form, tables, step, stop)
            seconds += time.perf_counter() - started
            progress((stop - step) / most)
            step = stop
        plans = tables[kernel.TOTAL] / (step * (step + 1) / 2)
        values, gains = np.zeros((2, players))
        kernel.best_replies(form, plans, tables[kernel.WORTH], values, gains)
        curve.append([step, *gains, *values])
        publish(run := TreeRun(tree, settings, seconds, plans, np.array(curve)))
        if settings.until and run.exploitability < settings.until:
            progress(1 - step / most)
            break
    return run


def _arrays(form: FloatForm) -> tuple[Any, ...]:
    tree, starts, (ends, paid) = form.tree, form.starts, form.leaves
    others = np.vstack([np.delete(ends.T, player, axis=1) for player in range(len(ends))])
    own, paid = ends.ravel(), paid.ravel()
    order = np.flatnonzero(paid)[np.argsort(own[paid != 0], kind="stable")]
    indices = (
        starts,
        np.cumsum([0, *map(len, tree.own_sets)]),
        form.sets,
        np.searchsorted(own[order], np.arange(starts[-1] + 1)),
        others[order],
    )
    return *(np.ascontiguousarray(x, dtype=np.uint32) for x in indices), paid[order]
