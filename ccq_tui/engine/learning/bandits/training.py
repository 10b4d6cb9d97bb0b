"""Training the paper's epsilon-greedy bandits against each other."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ccq_tui.engine.catalogue.resolver import centipede
from ccq_tui.engine.centipede.game import Centipede, take_chances
from ccq_tui.engine.centipede.settings import RUNS, Schedule
from ccq_tui.engine.core.arrays import Floats, Ints
from ccq_tui.engine.core.cancel import checkpoint, on_all_cores, progress
from ccq_tui.engine.core.settings import SEED
from ccq_tui.engine.core.tabular import Record, Tabular
from ccq_tui.engine.core.text import records_csv
from ccq_tui.engine.learning.bandits import kernel
from ccq_tui.engine.learning.bandits.kernel import Memory
lazy from ccq_tui.engine.learning.bandits.compiled import play_games as play_compiled

PAPER = Schedule()


@dataclass(frozen=True, eq=False, repr=False)
class BanditRun(Tabular):
    """`take_first[player, batch]` is a share of games, and `endings[batch, ending]` a count."""

    seed: int
    take_first: Floats
    endings: Ints

    def records(self) -> Iterator[Record]:
        batches = zip(self.take_first.T.tolist(), self.endings.tolist())
        for batch, (shares, counts) in enumerate(batches, 1):
            yield {
                "seed": self.seed,
                "batch": batch,
                **{f"take_first_{player}": share for player, share in enumerate(shares, 1)},
                **{f"ending_{ending}": count for ending, count in enumerate(counts, 1)},
            }

    def to_json(self) -> dict[str, Any]:
        """One of the runs that `ccq-tui train --json` prints. The endings are the last batch's."""
        shares, endings = self.take_first.tolist(), self.endings[-1].tolist()
        return {"seed": self.seed, "take_first": shares, "endings": endings}

    def __repr__(self) -> str:
        a, b = self.take_first[:, -1]
        return f"BanditRun(seed {self.seed}, last batch takes first {a:.3f} and {b:.3f})"


class Bandit:
    """One player, with room to try a new strategy in each of so many games."""

    def __init__(self, turns: int, games: int) -> None:
        slots = min(games, 2**turns)
        leaves = 1 << slots.bit_length()
        self.memory = Memory(
            sizes=2.0 ** np.append(np.arange(turns)[::-1], 0),
            tried=np.zeros(turns + 2, dtype=np.int64),
            first_take=np.zeros(slots, dtype=np.int64),
            plays=np.zeros(slots, dtype=np.int64),
            best=np.full(2 * leaves, -np.inf),
            ties=np.zeros(2 * leaves, dtype=np.int64),
            lookup=np.zeros((2 * leaves + 1, 2), dtype=np.int64),
        )

    def take(self, epsilon: float) -> Floats:
        """The chance that its epsilon-greedy strategy takes in each turn that is reached."""
        memory = self.memory
        estimates = memory.best[len(memory.best) // 2 :][: memory.tried[-1]]
        untried = memory.sizes - memory.tried[:-1]
        top = max(memory.best[1], 0.0) if untried.any() else memory.best[1]
        leaders = memory.first_take[: len(estimates)][estimates == top]
        greedy = np.bincount(leaders, minlength=len(untried)) + untried * (top == 0)
        mix = (1 - epsilon) * greedy / greedy.sum() + epsilon * memory.sizes / memory.sizes.sum()
        return take_chances(mix, unreached=0.5)


def train_pair(
    game: Centipede,
    schedule: Schedule,
    seed: int,
    *,
    batches: int | None = None,
    spare: int = 0,
    compiled: bool = False,
) -> tuple[BanditRun, tuple[Bandit, Bandit]]:
    """Train for the first `batches`, leaving room for `spare` games more."""
    play_games = play_compiled if compiled else kernel.play_games
    epsilons, rng = schedule.epsilons[:batches], np.random.default_rng(seed)
    one, two = (Bandit(game.moves_of(p), len(epsilons) * schedule.games + spare) for p in (0, 1))
    firsts = np.zeros((len(epsilons), 2), dtype=np.int64)
    endings = np.zeros((len(epsilons), game.nodes + 1), dtype=np.int64)
    for batch, epsilon in enumerate(epsilons):
        for done in range(0, schedule.games, 5000):
            checkpoint()
            count, counts = min(5000, schedule.games - done), (firsts[batch], endings[batch])
            play_games(one.memory, two.memory, game.floats, count, epsilon, rng, *counts)
    return BanditRun(seed, firsts.T / schedule.games, endings), (one, two)


def train_bandits(
    game: object,
    schedule: Schedule = PAPER,
    runs: int = 1,
    seed: int = 0,
    report: Callable[[BanditRun], None] = lambda _: None,
    compiled: bool | None = None,
) -> list[BanditRun]:
    """One run for each seed from `seed` on. `report` gets each as it ends."""
    played, runs, seed = centipede(game), RUNS.check(runs), SEED.check(seed)
    if compiled is None:
        compiled = schedule.is_worth_compiling(runs)

    def one(run_seed: int) -> BanditRun:
        run, _ = train_pair(played, schedule, run_seed, compiled=compiled)
        report(run)
        progress(1 / runs)
        return run

    return on_all_cores(one, range(seed, seed + runs))


def bandit_csv(game: Centipede, runs: list[BanditRun]) -> str:
    label = {"payoffs": game.family, "turns": game.turns}
    return records_csv({**label, **record} for run in runs for record in run.records())
