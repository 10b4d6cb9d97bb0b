"""A trained agent with the record of its training, and the verdict on it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from html import escape
from math import floor, inf
from statistics import median
from typing import Any, NamedTuple

from ccq_tui.engine.agents.agent import Agent
from ccq_tui.engine.agents.exploitability import (
    exploitability,
    largest_error,
    least_without_mixing,
    stakes,
)
from ccq_tui.engine.agents.value_iteration import earnings
from ccq_tui.engine.core.arrays import Floats, Ints
from ccq_tui.engine.core.numbers import gain_text
from ccq_tui.engine.core.tabular import Record, Records, Tabular, plain
from ccq_tui.engine.core.text import visible
from ccq_tui.engine.learning.markov.learners import LEARNERS, MODEL_BASED, Q_LEARNERS
from ccq_tui.engine.learning.markov.settings import Settings
from ccq_tui.engine.learning.markov.shipped import game_solution
from ccq_tui.engine.markov.duration import depths
from ccq_tui.engine.markov.game import MarkovGame

TRACE_POINTS = 500
_CLOSE = 0.01  # of the stakes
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
    `label` is a name that the user gave its learner, and `own_settings` what its class was given.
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
    label: str = ""
    own_settings: Mapping[str, Any] = field(default_factory=dict)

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
        learner, seed = self.label or self.settings.learner, self.settings.seed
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
            "own_settings": dict(self.own_settings),
        }  # fmt: skip

    def _repr_html_(self) -> str:
        return f"<p>{escape(str(self.verdict))}</p>{super()._repr_html_()}"

    def __repr__(self) -> str:
        a, b = self.game.start_pair(self.values)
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
    game, settings, until, limit = run.game, run.settings, run.settings.until, tolerance(run.game)
    if gain <= limit and (until is None or gain < until):
        return "" if len(runs) > 1 else "One seed can flatter, so try ten."
    if until is not None and gain < until:
        return f"It stopped as asked. To go on, stop below {gain_text(limit, 0)}."
    if run.steps < settings.steps and not run.arrived:
        return "It was stopped early, so let it finish."
    if run.opponent:
        short = [x.shortfall for x in runs if x.shortfall is not None]
        gap = gain_text(median(short), limit) if short else ""
        near = f", and earns within {gap} of the best reply" if gap else ""
        return f"It met only {run.opponent}{near}. To be hard to exploit, it needs self-play."
    if run.discount != game.discount:
        return f"It learned at discount {run.discount:g}. Try the game's own, {game.discount:g}."
    names = _learners(run)
    other = MODEL_BASED.name if names != [MODEL_BASED.name] and MODEL_BASED.suits(game) else ""
    other += " in both seats" if other and settings.learner_b else ""
    if cause := obstacle(runs, min(limit, until or inf)):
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


def tolerance(game: MarkovGame) -> float:
    """The most exploitability that counts as converged."""
    return _CLOSE * stakes(game)


@dataclass(frozen=True, repr=False)
class Verdict(Tabular):
    """Over several seeds the figures are medians, and `spread` has the lowest and the highest.

    `visited` is a share of the `states` that play can reach, and `tried` of their pairs of
    actions. `reached` says whether exploitability got below `until`, if that was set.
    """

    converged: bool
    exploitability: float
    tolerance: float
    spread: tuple[float, float]
    seeds: int
    seeds_converged: int
    states: int
    visited: float | None
    tried: float | None
    until: float | None
    reached: bool | None
    advice: str

    @property
    def word(self) -> str:
        return "Converged" if self.converged else "Not converged"

    @property
    def evidence(self) -> str:
        gain, limit = _apart(self.exploitability, self.tolerance)
        low, high = (gain_text(x, self.tolerance) for x in self.spread)
        seeds = f" (median of {self.seeds} seeds, from {low} to {high})" if self.seeds > 1 else ""
        side = "within" if self.converged else "over"
        text = f"exploitable for {gain}{seeds}, {side} the limit of {limit}"
        text += f" ({_CLOSE:.0%} of what is at stake)."
        if 0 < self.seeds_converged < self.seeds:
            text += f" {self.seeds_converged} of the {self.seeds} converged."
        if self.until is not None:
            text += f" It {'got' if self.reached else 'did not get'} below {self.until:g}."
        return text

    @property
    def coverage(self) -> str:
        if self.visited is None or self.tried is None:
            return ""
        count = round(self.visited * self.states)
        states = f"{count:,} of {self.states:,} states" if self.states > 1 else "the one state"
        # Rounding up would claim that nothing was missed.
        return f"Visited {states}, and tried {floor(100 * self.tried)}% of the joint moves."

    def records(self) -> Iterator[Record]:
        yield asdict(self)

    def __repr__(self) -> str:
        return " ".join(filter(None, [f"{self.word}:", self.evidence, self.coverage, self.advice]))


def _apart(gain: float, limit: float) -> tuple[str, str]:
    """With more digits, where three would make the two look the same."""
    texts = [(f"{gain:.{digits}g}", f"{limit:.{digits}g}") for digits in range(4, 10)]
    texts.insert(0, (gain_text(gain, limit), gain_text(limit, limit)))
    return next((pair for pair in texts if pair[0] != pair[1]), texts[0])
