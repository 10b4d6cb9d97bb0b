"""A trained agent with the record of its training, and the verdict on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from html import escape
from math import inf
from statistics import median
from typing import Any, NamedTuple

from ccq_tui.engine.agents.agent import Agent
from ccq_tui.engine.agents.exploitability import exploitability, largest_error, least_without_mixing
from ccq_tui.engine.agents.value_iteration import earnings
from ccq_tui.engine.core.arrays import Floats, Ints
from ccq_tui.engine.core.numbers import gain_text
from ccq_tui.engine.core.tabular import Records, plain
from ccq_tui.engine.core.text import visible
from ccq_tui.engine.learning.markov.learners import LEARNERS, MODEL_BASED, Q_LEARNERS
from ccq_tui.engine.learning.markov.settings import Settings
from ccq_tui.engine.learning.markov.shipped import game_solution
from ccq_tui.engine.learning.markov.verdict import Verdict, tolerance
from ccq_tui.engine.markov.duration import depths

TRACE_POINTS = 500
_WELL_TRIED = 0.9  # of the entries


class Learned(NamedTuple):
    joint: Floats
    q: Floats | None
    values: Floats
    rescues: int = 0
    signalled: bool = False


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Run(Agent):
    """A trained agent. `values` are the learner's own estimates.

    `trace` has a row (step, largest change, value) for each slice of the run in which the tracked
    entry was updated, and `updates` has one for every update, if they were kept. `curve` has a row
    (step, exploitability) for each measurement. `visits[state, a, b]` counts the steps, except in
    a run from an older file. `rescues` counts the stage games that needed the exact solver.
    """

    values: Floats
    settings: Settings
    opponent: str
    steps: int
    seconds: float
    rescues: int
    trace: Floats
    curve: Floats
    updates: Floats | None = None
    visits: Ints | None = None
    shortfall: float | None = None  # from a best response to its fixed opponent
    against_opponent: tuple[float, float] | None = None  # what A and B earn in that match

    @cached_property
    def earned(self) -> tuple[float, float]:
        """By A and B from the start, against its fixed opponent or else itself."""
        return self.against_opponent or earnings(self.game, self.joint, self.discount)

    @cached_property
    def exploitability(self) -> float:
        if len(self.curve) and self.curve[-1, 0] == self.steps:
            return float(self.curve[-1, 1])
        return exploitability(self)

    @cached_property
    def verdict(self) -> Verdict:
        return judge([self])

    @property
    def arrived(self) -> bool:
        """Whether it got below its `until`, and so had no need to go on."""
        return self.settings.until is not None and self.exploitability < self.settings.until

    @property
    def converged(self) -> bool:
        return self.verdict.converged

    def curves(self) -> Records:
        """A record for each measurement, in the long form that plotting libraries expect."""
        learner, seed = self.settings.learner, self.settings.seed
        label = {"run": self.name, "game": self.game.name, "learner": learner, "seed": seed}
        trace = self.trace if self.updates is None else self.updates
        measures = {
            "q_difference": trace[:, [0, 1]],
            "tracked_q": trace[:, [0, 2]],
            "exploitability": self.curve,
        }
        return Records(
            {**label, "measure": measure, "step": int(step), "value": value}
            for measure, points in measures.items()
            for step, value in points.tolist()
        )

    def start_policy(self) -> dict[str, dict[str, float]]:
        """The policy at the start, with each action as text that is safe to print."""
        mixes = self.policy().items()
        return {seat: {visible(str(x)): p for x, p in mix.items()} for seat, mix in mixes}

    def to_json(self) -> dict[str, Any]:
        """What `ccq-tui train --json` prints."""
        game, exact = self.game, game_solution(self.game, self.discount)
        start = {
            "values": self.earned, "estimates": game.start_pair(self.values),
            "exact_values": exact and game.start_pair(exact.values), "policy": self.start_policy(),
        }  # fmt: skip
        return {
            "seed": self.settings.seed, "steps": self.steps, "seconds": round(self.seconds, 4),
            "exploitability": self.exploitability, "converged": self.converged,
            "distance": exact and largest_error(self.values, exact), "start": plain(start),
            "verdict": plain(self.verdict), "settings": plain(self.settings),
        }  # fmt: skip

    def _repr_html_(self) -> str:
        return f"<p>{escape(str(self.verdict))}</p>{super()._repr_html_()}"

    def __repr__(self) -> str:
        a, b = self.game.start_values(self.values)
        return (
            f"Run({self.name!r} on {self.game.name}, {self.steps:,} steps, "
            f"seed {self.settings.seed}, estimates {a:.4g} and {b:.4g})"
        )


def judge(runs: Sequence[Run]) -> Verdict:
    """The verdict on one run, or on the same lesson over several seeds."""
    game, until = runs[0].game, runs[0].settings.until
    gains, reachable = [run.exploitability for run in runs], depths(game) >= 0
    seen = [run.visits[reachable] > 0 for run in runs if run.visits is not None]
    gain, tried = median(gains), median(float(x.mean()) for x in seen) if seen else None
    return Verdict(
        converged=gain <= tolerance(game),
        exploitability=gain,
        tolerance=tolerance(game),
        spread=(min(gains), max(gains)),
        seeds=len(runs),
        seeds_converged=sum(x <= tolerance(game) for x in gains),
        states=int(reachable.sum()),
        visited=median(float(x.any(axis=(1, 2)).mean()) for x in seen) if seen else None,
        tried=tried,
        until=until,
        reached=None if until is None else gain < until,
        advice=_advice(runs, gain, tried),
    )


def _advice(runs: Sequence[Run], gain: float, tried: float | None) -> str:
    run = runs[0]
    game, settings, until = run.game, run.settings, run.settings.until
    if gain <= tolerance(game) and (until is None or gain < until):
        return "" if runs[1:] else "One seed can flatter, so try ten."
    if until is not None and gain < until:
        return f"It stopped as asked. To go on, stop below {gain_text(tolerance(game), 0)}."
    if run.steps < settings.steps and not run.arrived:
        return "It was stopped early, so let it finish."
    if run.opponent:
        short = [x.shortfall for x in runs if x.shortfall is not None]
        gap = short and gain_text(median(short), tolerance(game))
        near = f", and earns within {gap} of the best reply" if short else ""
        return f"It met only {run.opponent}{near}. To be hard to exploit, it needs self-play."
    if run.discount != game.discount:
        return f"It learned at discount {run.discount:g}. Try the game's own, {game.discount:g}."
    names = _learners(run)
    other = MODEL_BASED.name if names != [MODEL_BASED.name] and MODEL_BASED.suits(game) else ""
    other += " in both seats" if other and settings.learner_b else ""
    if cause := obstacle(runs, min(tolerance(game), until or inf)):
        return f"{cause}. Try {other or 'another learner'}."
    if tried is not None and tried < _WELL_TRIED and settings.restart == "start":
        change = "more steps, or restarting in any state"
    elif Q_LEARNERS.keys() & names and settings.schedule == "decay":
        change = "ten times the steps with a tenth of the last alpha"
    else:
        change = "ten times the steps"
    if other and not game.zero_sum and _unmixed(runs):
        return f"It never mixes its moves, which some games need. Try {other}, or {change}."
    return f"Try {other}, or {change}." if other else f"Try {change}."


def obstacle(runs: Sequence[Run], target: float) -> str:
    """A reason why more steps would not bring exploitability down to the target, if any."""
    game, names = runs[0].game, _learners(runs[0])
    for learner in (LEARNERS[name] for name in names if name in LEARNERS):
        if cause := learner.blind_spot(game):
            return cause if len(names) == 1 else cause.replace("It", learner.title, 1)
    if game.zero_sum and _unmixed(runs) and (least := least_without_mixing(game)) > target:
        return f"It never mixes its moves, and no such agent gets below {gain_text(least, 0)}"
    return ""


def _learners(run: Run) -> list[str]:
    return sorted({run.settings.learner, run.settings.learner_b or run.settings.learner})


def _unmixed(runs: Sequence[Run]) -> bool:
    """Whether the policies are pure, and come from no built-in learner that could yet mix."""
    built_in = [LEARNERS[name] for name in _learners(runs[0]) if name in LEARNERS]
    could_mix = any(x.climbs or not x.own_table for x in built_in)
    return not could_mix and all((run.joint.max(axis=(1, 2)) == 1).all() for run in runs)
