"""Runs over learners, settings and seeds, as one tidy table."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import product
from math import prod
from statistics import fmean, median, median_low
from typing import Any

from ccq_tui.engine.agents.agent import Agent
from ccq_tui.engine.core.errors import InputError, require_between
from ccq_tui.engine.core.tabular import Record, Records, Tabular, aligned, plain
from ccq_tui.engine.core.text import visible
from ccq_tui.engine.learning.markov.learners import Learner
from ccq_tui.engine.learning.markov.learning_curves import with_curve
from ccq_tui.engine.learning.markov.lesson import Lesson
from ccq_tui.engine.learning.markov.run import Run, Verdict, judge
from ccq_tui.engine.learning.markov.settings import SEEDS, Settings
from ccq_tui.engine.learning.markov.summary import MEASURES, Summary, bootstrap
from ccq_tui.engine.markov.game import MarkovGame

MAX_RUNS = 2000
_SETTINGS = [x.name for x in Settings.declared() if x.name != "seed"]
# The columns that a learner's own setting must not replace.
_TAKEN = {
    *MEASURES, "run", "game", "learner", "seed", "seeds", "measure", "step", "value", "converged",
    "median", "lowest", "highest", "mean", "ci_low", "ci_high", "visited", "tried",
}  # fmt: skip
type AnyRuns = Run | Iterable[Run | Iterable[Run]] | Mapping[str, Run | Iterable[Run]]


class Sweep(Tabular):
    """A list of runs. Each of the `groups` holds one learner and one choice of settings.

    `Sweep(runs)` groups those that differ only in their seeds. A list within the list stays one
    group, and a dictionary names its runs.
    """

    def __init__(self, runs: AnyRuns) -> None:
        if isinstance(runs, Mapping):
            named = [(visible(str(name)), run) for name, x in runs.items() for run in Sweep(x)]
            runs = [replace(run, label=name) for name, run in named]
        groups: dict[object, list[Run]] = {}
        for place, part in enumerate(runs if isinstance(runs, Iterable) else [runs]):
            together = isinstance(part, list | tuple)
            for run in part if isinstance(part, list | tuple | Sweep) else [part]:
                if not isinstance(run, Run):
                    kind = type(run).__name__
                    raise InputError(f"Give runs of learners on a Markov game, not a {kind}.")
                alike = run.game.name, run.game.discount, frozenset(_choices(run).items())
                groups.setdefault(place if together else alike, []).append(run)
        if not groups:
            raise InputError("Give at least one run.")
        self.groups: Sequence[Sequence[Run]] = list(groups.values())

    def __iter__(self) -> Iterator[Run]:
        return (run for group in self.groups for run in group)

    def __len__(self) -> int:
        return sum(map(len, self.groups))

    def __getitem__(self, index: int) -> Run:
        return list(self)[index]

    @cached_property
    def verdicts(self) -> list[Verdict]:
        return list(map(judge, self.groups))

    @property
    def verdict(self) -> Verdict:
        if len(self.groups) > 1:
            raise InputError("Each learner and choice of settings has its own: see verdicts.")
        return self.verdicts[0]

    def records(self) -> Iterator[Record]:
        """A row for each run, with the settings that differ between them."""
        for run in self:
            verdict, (a, b) = run.verdict, run.game.start_pair(run.values)
            yield {
                **self.label(run), "seed": run.settings.seed, "steps_taken": run.steps,
                "exploitability": verdict.exploitability, "converged": verdict.converged,
                "value_a": run.earned[0], "value_b": run.earned[1], "estimate_a": a,
                "estimate_b": b, "visited": verdict.visited, "tried": verdict.tried,
                "seconds": run.seconds,
            }  # fmt: skip

    def curves(self) -> Records:
        """Every run's curves, each with the settings that tell it from the others."""
        labelled = ((run, self.label(run)) for group in self.measured for run in group)
        return Records({**label, **x} for run, label in labelled for x in run.curves())

    @cached_property
    def measured(self) -> list[list[Run]]:
        """The groups, with exploitability along the way wherever that can be had."""
        return [list(map(with_curve, group)) for group in self.groups]

    def summary(self, of: str = "exploitability", *, confidence: float = 0.95) -> Summary:
        """A row for each group: a measure over its seeds, with a bootstrap interval of the mean."""
        if of not in MEASURES:
            raise InputError(f"There is no measure {of!r:.40}. Choose from {', '.join(MEASURES)}.")
        require_between("The confidence", confidence, 0.5, 0.999)
        rows = []
        for group in self.groups:
            values = [MEASURES[of][1](run) for run in group]
            low, high = bootstrap(values, confidence)
            rows.append({
                **self.label(group[0]), "seeds": len(group),
                "converged": sum(run.converged for run in group), "median": median(values),
                "lowest": min(values), "highest": max(values), "mean": fmean(values),
                "ci_low": low, "ci_high": high,
            })  # fmt: skip
        return Summary(rows, f"{MEASURES[of][0]}: mean [{100 * confidence:g}% CI]")

    def to_json(self) -> dict[str, Any]:
        """What `ccq-tui sweep --json` prints."""
        return {"game": self[0].game.name, "runs": list(self.records()), "summary": self.summary()}

    @cached_property
    def _varied(self) -> list[str]:
        rows = list(map(_choices, self))
        names = dict.fromkeys(name for row in rows for name in row)
        usual = {"game", *_SETTINGS}
        found = {name: {row.get(name) for row in rows} for name in names}
        return [x for x in names if (len(found[x]) > 1 if x in usual else found[x] != {None})]

    def label(self, run: Run) -> Record:
        """Its learner, partner and own settings, and the other settings that vary."""
        choices = _choices(run)
        return {name: choices.get(name) for name in self._varied}

    def __repr__(self) -> str:
        return aligned(self.summary()) if len(self.groups) > 1 else repr(self.verdict)


def _choices(run: Run) -> dict[str, object]:
    """All that tells a run from another, but its seed."""
    settings = run.settings
    own = {f"own_{name}" if name in _TAKEN else name: x for name, x in run.own_settings.items()}
    return {
        "learner": run.label or settings.learner, "learner_b": settings.learner_b,
        "opponent": run.opponent or None, "game": run.game.name,
        **{x: getattr(settings, x) for x in _SETTINGS}, **own,
    }  # fmt: skip


class SeedSweep(Sweep):
    """One learner with one choice of settings, over several seeds."""

    def to_json(self) -> dict[str, Any]:
        """What `ccq-tui train --seeds N --json` prints."""
        return {
            "steps": median_low(run.steps for run in self),
            "seconds": round(median(run.seconds for run in self), 4),
            "exploitability": self.verdict.exploitability, "converged": self.verdict.converged,
            "verdict": plain(self.verdict), "runs": [run.to_json() for run in self],
        }  # fmt: skip


def combinations(grid: Mapping[str, Sequence[Any]], each: int) -> list[dict[str, Any]]:
    """Every choice of one value for each setting, where a choice makes `each` runs."""
    count = each * prod(map(len, grid.values()))
    if not 1 <= count <= MAX_RUNS:
        raise InputError(f"A sweep has from 1 to {MAX_RUNS:,} runs, and this would have {count:,}.")
    return [dict(zip(grid, values)) for values in product(*grid.values())]


def lessons(
    game: MarkovGame,
    learners: Sequence[Learner],
    grid: Mapping[str, Sequence[Any]],
    seeds: int,
    opponent: Agent | None = None,
    learner_b: Learner | None = None,
) -> list[list[Lesson]]:
    """Each learner with each choice of settings, over the seeds. Several `seed`s are one group.

    A setting of one learner's own does not repeat the others.
    """
    firsts, seeds = grid.get("seed", [Settings.seed]), SEEDS.check(seeds)
    if len(firsts) > 1 and seeds > 1:
        raise InputError("Give a list of seeds or a number of them, but not both.")
    others = {name: values for name, values in grid.items() if name != "seed"}
    taken = [{*x.takes(others), *(learner_b or x).takes(others)} for x in learners]
    only_own, choices, groups = set[str]().union(*taken) - {*_SETTINGS}, [], []
    for learner, own in zip(learners, taken):
        its = {name: x for name, x in others.items() if name in own or name not in only_own}
        choices += [(learner, x) for x in combinations(its, len(firsts) * seeds)]
    combinations({}, len(choices) * len(firsts) * seeds)  # The limit is on all learners together.
    for learner, given in choices:
        group = [Lesson.of(game, learner, given | {"seed": x}, opponent, learner_b) for x in firsts]
        groups.append([lesson for first in group for lesson in first.over_seeds(seeds)])
    return groups
