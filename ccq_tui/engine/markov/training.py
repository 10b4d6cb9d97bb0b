"""Training a learner, in as many pieces as the caller likes."""

import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ccq_tui.engine.arrays import Floats
from ccq_tui.engine.cancel import checkpoint
from ccq_tui.engine.markov.agent import Agent, independent
from ccq_tui.engine.markov.duration import restart_after
from ccq_tui.engine.markov.game import PLAYERS, MarkovGame
from ccq_tui.engine.markov.kernel.layout import Plan, Progress
from ccq_tui.engine.markov.learners import LEARNERS
from ccq_tui.engine.markov.settings import Settings
from ccq_tui.engine.markov.solver import StageSolver

TRACE_POINTS = 500
_CHUNK = 20_000  # steps between two chances to cancel


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Run(Agent):
    """A trained agent, with how it got there.

    `trace` has a row (step, largest change, value) for each slice of the run in which the tracked
    entry was updated. `curve` has a row (step, exploitability) for each time that was measured.
    `rescues` counts the stage games that were handed to the exact solver.
    """

    q: Floats
    values: Floats
    settings: Settings
    opponent: str
    steps: int
    seconds: float
    rescues: int
    trace: Floats
    curve: Floats

    def __repr__(self) -> str:
        a, b = self.values[self.game.home]
        return (
            f"Run({self.name!r} on {self.game.name}, {self.steps:,} steps, "
            f"seed {self.settings.seed}, start values {a:.4g} and {b:.4g})"
        )


class Training:
    """The same seed gives the same tables, however the steps are cut up."""

    def __init__(self, game: MarkovGame, settings: Settings, opponent: Agent | None = None) -> None:
        self.game, self.settings, self.opponent = game, settings, opponent
        self.learner = learner = LEARNERS[settings.learner]
        live, rows, columns = game.shape
        initial = np.broadcast_to(settings.initial, (live, 2, rows, columns))
        self.solver = StageSolver(learner.rule, learner.selection, initial)
        fixed_seat = 1 - PLAYERS.index(settings.seat)
        epsilon, epsilon_end = (max(value, 1e-12) for value in settings.epsilons)
        a, b = game.tracked
        discount = float(game.discount if settings.discount is None else settings.discount)
        mixes = (
            opponent.mix(p) if opponent and p == fixed_seat else game.uniform(p) for p in (0, 1)
        )
        self.plan = Plan(
            key=np.random.SeedSequence(settings.seed).generate_state(1, np.uint64)[0],
            steps=settings.steps,
            discount=discount,
            alpha_decay=(settings.alpha_end / settings.alpha) ** (1 / settings.steps),
            by_visits=settings.schedule == "visits",
            epsilon_decay=(epsilon_end / epsilon) ** (1 / settings.steps),
            own_table=learner.own_table,
            on_policy=learner.on_policy,
            opponent=fixed_seat if opponent else -1,
            restart_after=restart_after(game, discount, independent(*mixes)),
            tracked_state=game.home,
            tracked_cell=a if learner.own_table else a * columns + b,
        )
        starts = np.full(live, float(settings.restart == "anywhere"))
        if settings.restart == "start":
            starts[list(game.start)] = list(game.start.values())
        self.progress = Progress(
            clock=np.array([0, -1, -1, -1, 0], dtype=np.int64),
            rates=np.array([settings.alpha, epsilon]),
            visits=np.zeros(self.solver.tables.q.shape, dtype=np.int32),
            starts=starts.cumsum() / starts.cumsum()[-1],
            fixed=np.ascontiguousarray(opponent.mix(fixed_seat)) if opponent else np.zeros((1, 1)),
            trace=np.full((TRACE_POINTS, 2), -1.0),
        )
        self.seconds = 0.0
        self.curve: list[tuple[float, float]] = []

    @property
    def step(self) -> int:
        return int(self.progress.clock[0])

    def advance(self, until: int, report: Callable[[int], None] | None = None) -> None:
        """Learn up to a step. `report` hears how many steps each piece added."""
        from ccq_tui.engine.markov.kernel.loop import learn

        solver = self.solver
        arguments = self.game.model, solver.stage, solver.tables, solver.scratch
        learn(*arguments, self.plan, self.progress, 0)  # Loading the kernel is not learning time.
        # Programmes over more cells take far longer a step.
        chunk = max(100, _CHUNK * 25**2 // max(25, solver.joint[0].size) ** 2)
        while (before := self.step) < min(until, self.settings.steps):
            checkpoint()
            started = time.perf_counter()
            stop = min(before + chunk, until, self.settings.steps)
            if (failed := learn(*arguments, self.plan, self.progress, stop)) >= 0:
                solver.rescue(failed)
            self.seconds += time.perf_counter() - started
            if report:
                report(self.step - before)

    def result(self) -> Run:
        """The agent so far. Asking does not disturb the run."""
        q, learner = self.solver.q, self.learner
        if learner.own_table:
            own, (_, rows, columns) = self.solver.tables.q, self.game.shape
            q = np.stack(np.broadcast_arrays(own[:, 0, :rows, None], own[:, 1, None, :columns]), 1)
        final = StageSolver(learner.rule, learner.selection, q)
        final.tables.bases[:] = self.solver.tables.bases
        final.solve()
        points = np.flatnonzero(self.progress.trace[:, 0] >= 0)
        ends = np.minimum(np.ceil((points + 1) * self.settings.steps / TRACE_POINTS), self.step)
        return Run(
            game=self.game,
            name=learner.title,
            joint=final.joint,
            q=final.q,
            values=final.tables.values,
            discount=self.plan.discount,
            signalled=learner.signalled,
            settings=self.settings,
            opponent=self.opponent.name if self.opponent else "",
            steps=self.step,
            seconds=self.seconds,
            rescues=self.solver.rescues + final.rescues,
            trace=np.column_stack([ends, self.progress.trace[points]]),
            curve=self.measurements(),
        )

    def measurements(self) -> Floats:
        return np.array(self.curve, dtype=float).reshape(-1, 2)

    def finish(self, report: Callable[[int], None] | None = None) -> Run:
        self.advance(self.settings.steps, report)
        return self.result()
