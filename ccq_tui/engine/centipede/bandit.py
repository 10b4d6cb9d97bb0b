"""Training the paper's epsilon-greedy bandits against each other."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ccq_tui.engine.arrays import Floats, Ints
from ccq_tui.engine.cancel import checkpoint, on_all_cores
from ccq_tui.engine.centipede import kernel
from ccq_tui.engine.centipede.game import Centipede, take_chances
from ccq_tui.engine.centipede.kernel import Memory
from ccq_tui.engine.errors import require_between, require_whole
from ccq_tui.engine.text import csv_text

MAX_BATCHES, MAX_GAMES, MAX_RUNS = 100, 2_000_000, 1000
_WORTH_COMPILING = 20_000  # games; fewer are over before Numba has loaded


@dataclass(frozen=True)
class Schedule:
    """Epsilon falls in equal steps from one batch to the next. The defaults are the paper's."""

    batches: int = 9
    games: int = 1000
    epsilon: float = 0.9
    epsilon_end: float = 0.1

    def __post_init__(self) -> None:
        for name, most in (("batches", MAX_BATCHES), ("games", MAX_GAMES)):
            count = require_whole(f"The number of {name}", getattr(self, name), 1, most)
            object.__setattr__(self, name, count)
        require_between("The number of games in all", self.batches * self.games, 1, MAX_GAMES)
        require_between("Epsilon", self.epsilon, 0, 1)
        require_between("The last epsilon", self.epsilon_end, 0, 1)

    def is_worth_compiling(self, runs: int) -> bool:
        return runs * self.batches * self.games > _WORTH_COMPILING

    @property
    def epsilons(self) -> list[float]:
        return [float(x) for x in np.linspace(self.epsilon, self.epsilon_end, self.batches)]


PAPER = Schedule()


@dataclass(frozen=True, eq=False, repr=False)
class BanditRun:
    """`take_first[player, batch]` is a share of games, and `endings[batch, ending]` a count."""

    seed: int
    take_first: Floats
    endings: Ints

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
    play_games = kernel.play_games
    if compiled:
        from ccq_tui.engine.centipede.compiled import play_games
    epsilons, rng = schedule.epsilons[:batches], np.random.default_rng(seed)
    one, two = (Bandit(game.turns, len(epsilons) * schedule.games + spare) for _ in range(2))
    firsts = np.zeros((len(epsilons), 2), dtype=np.int64)
    endings = np.zeros((len(epsilons), game.nodes + 1), dtype=np.int64)
    for batch, epsilon in enumerate(epsilons):
        for done in range(0, schedule.games, 5000):
            checkpoint()
            count, counts = min(5000, schedule.games - done), (firsts[batch], endings[batch])
            play_games(one.memory, two.memory, game.floats, count, epsilon, rng, *counts)
    return BanditRun(seed, firsts.T / schedule.games, endings), (one, two)


def train_bandits(
    game: Centipede,
    schedule: Schedule = PAPER,
    runs: int = 1,
    seed: int = 0,
    report: Callable[[BanditRun], None] = lambda _: None,
    compiled: bool | None = None,
) -> list[BanditRun]:
    """One run for each seed from `seed` on. Compiled or not, the results are the same."""
    runs = require_whole("The number of runs", runs, 1, MAX_RUNS)
    seed = require_whole("The seed", seed, 0, 2**63 - 1)
    if compiled is None:
        compiled = schedule.is_worth_compiling(runs)

    def one(run_seed: int) -> BanditRun:
        run, _ = train_pair(game, schedule, run_seed, compiled=compiled)
        report(run)
        return run

    return on_all_cores(one, range(seed, seed + runs))


def bandit_csv(game: Centipede, runs: list[BanditRun]) -> str:
    header = ["payoffs", "turns", "seed", "batch", "take_first_1", "take_first_2"]
    return csv_text(
        [header + [f"ending_{n + 1}" for n in range(game.nodes + 1)]]
        + [
            [game.family, game.turns, run.seed, batch + 1, *run.take_first[:, batch].tolist(), *row]
            for run in runs
            for batch, row in enumerate(run.endings.tolist())
        ]
    )
