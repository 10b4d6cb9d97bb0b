"""Whether training got there, how much of the game it saw, and what to try next."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from math import floor, inf
from statistics import median
from typing import TYPE_CHECKING

from ccq_tui.engine.agents.exploitability import least_without_mixing, stakes
from ccq_tui.engine.core.numbers import gain_text
from ccq_tui.engine.core.tabular import Record, Tabular
from ccq_tui.engine.learning.markov.learners import LEARNERS, MODEL_BASED, Q_LEARNERS
from ccq_tui.engine.markov.duration import depths
from ccq_tui.engine.markov.game import MarkovGame

if TYPE_CHECKING:
    from ccq_tui.engine.learning.markov.run import Run

_CLOSE = 0.01  # of the stakes
_WELL_TRIED = 0.9  # of the entries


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


def judge(runs: Sequence["Run"]) -> Verdict:
    """Of one run, or of the same lesson over several seeds."""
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


def _apart(gain: float, limit: float) -> tuple[str, str]:
    """With more digits, where three would make the two look the same."""
    texts = [(f"{gain:.{digits}g}", f"{limit:.{digits}g}") for digits in range(4, 10)]
    texts.insert(0, (gain_text(gain, limit), gain_text(limit, limit)))
    return next((pair for pair in texts if pair[0] != pair[1]), texts[0])


def _advice(runs: Sequence["Run"], gain: float, tried: float | None) -> str:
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
        near = (
            f", and earns within {gain_text(median(short), tolerance(game))} of the best reply"
            if short
            else ""
        )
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


def obstacle(runs: Sequence["Run"], target: float) -> str:
    """A reason why more steps would not bring exploitability down to the target, if any."""
    game, names = runs[0].game, _learners(runs[0])
    for learner in (LEARNERS[name] for name in names if name in LEARNERS):
        if cause := learner.blind_spot(game):
            return cause if len(names) == 1 else cause.replace("It", learner.title, 1)
    if game.zero_sum and _unmixed(runs) and (least := least_without_mixing(game)) > target:
        return f"It never mixes its moves, and no such agent gets below {gain_text(least, 0)}"
    return ""


def _learners(run: "Run") -> list[str]:
    return sorted({run.settings.learner, run.settings.learner_b or run.settings.learner})


def _unmixed(runs: Sequence["Run"]) -> bool:
    """A built-in learner that can mix may only not have learned to yet. A user's is as it plays."""
    built_in = [name for name in _learners(runs[0]) if name in LEARNERS]
    return all(name in Q_LEARNERS and Q_LEARNERS[name].never_mixes for name in built_in) and all(
        (run.joint.max(axis=(1, 2)) == 1).all() for run in runs
    )
