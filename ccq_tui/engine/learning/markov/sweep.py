"""Runs over learners, settings and seeds, as one tidy table."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import prod
from statistics import median, median_low
from typing import Any

from ccq_tui.engine.agents.agent import Agent
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.tabular import Record, Records, Tabular, aligned, plain
from ccq_tui.engine.learning.markov.learners import Learner
from ccq_tui.engine.learning.markov.lesson import Lesson
from ccq_tui.engine.learning.markov.run import Run, Verdict, judge
from ccq_tui.engine.learning.markov.settings import SEEDS, Settings
from ccq_tui.engine.markov.game import MarkovGame

MAX_RUNS = 2000


@dataclass(frozen=True, repr=False)
class Sweep(Tabular):
    """A list of runs. Each of the `groups` holds one learner and one choice of settings."""

    groups: Sequence[Sequence[Run]]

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
                **self._label(run), "seed": run.settings.seed, "steps_taken": run.steps,
                "exploitability": verdict.exploitability, "converged": verdict.converged,
                "value_a": run.earned[0], "value_b": run.earned[1], "estimate_a": a,
                "estimate_b": b, "visited": verdict.visited, "tried": verdict.tried,
                "seconds": run.seconds,
            }  # fmt: skip

    def curves(self) -> Records:
        """Every run's curves, each with the settings that tell it from the others."""
        labelled = ((run, self._label(run)) for run in self)
        return Records({**label, **x} for run, label in labelled for x in run.curves())

    def summary(self) -> Records:
        """A row for each group: its exploitability over the seeds, and how many converged."""
        return Records(
            {
                **self._label(group[0]), "seeds": x.seeds, "converged": x.seeds_converged,
                "median": x.exploitability, "lowest": x.spread[0], "highest": x.spread[1],
            }
            for group, x in zip(self.groups, self.verdicts)
        )  # fmt: skip

    def to_json(self) -> dict[str, Any]:
        """What `ccq-tui sweep --json` prints."""
        return {"game": self[0].game.name, "runs": list(self.records()), "summary": self.summary()}

    @cached_property
    def _varied(self) -> list[str]:
        names = (x.name for x in Settings.declared() if x.name != "seed")
        return [name for name in names if len({getattr(run.settings, name) for run in self}) > 1]

    def _label(self, run: Run) -> Record:
        settings = run.settings
        label: dict[str, object] = {"learner": settings.learner}
        if any(group[0].settings.learner_b for group in self.groups):
            label["learner_b"] = settings.learner_b
        if any(group[0].opponent for group in self.groups):
            label["opponent"] = run.opponent
        return label | {name: getattr(settings, name) for name in self._varied}

    def __repr__(self) -> str:
        return aligned(self.summary()) if self.groups[1:] else repr(self.verdict)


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
    """Each learner with each choice of settings, over the seeds. Several `seed`s are one group."""
    firsts, seeds = grid.get("seed", [Settings.seed]), SEEDS.check(seeds)
    if len(firsts) > 1 and seeds > 1:
        raise InputError("Give a list of seeds or a number of them, but not both.")
    others = {name: values for name, values in grid.items() if name != "seed"}
    choices, groups = combinations(others, len(learners) * len(firsts) * seeds), []
    for learner, given in product(learners, choices):
        group = [Lesson.of(game, learner, given | {"seed": x}, opponent, learner_b) for x in firsts]
        groups.append([lesson for first in group for lesson in first.over_seeds(seeds)])
    return groups
