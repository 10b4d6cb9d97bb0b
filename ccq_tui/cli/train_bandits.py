"""`train` on the centipede, which needs none of the other learners' modules."""

import sys
from argparse import Namespace

from ccq_tui.cli import arguments, output
from ccq_tui.engine.centipede.game import Centipede
from ccq_tui.engine.centipede.settings import RUNS, Schedule
from ccq_tui.engine.core.arrays import spread
from ccq_tui.engine.core.files import write_atomically
from ccq_tui.engine.core.jit_cache import BANDIT_KERNELS, COMPILING, is_compiled
from ccq_tui.engine.core.settings import SEED
from ccq_tui.engine.learning.bandits.training import bandit_csv, train_bandits


def train_and_report(game: Centipede, options: Namespace) -> None:
    if options.turns or options.payoffs:
        game = Centipede.of(options.turns or game.turns, options.payoffs or game.family)
    count, seed = (arguments.value(options, setting) for setting in (RUNS, SEED))
    schedule = Schedule(**arguments.given(options, Schedule.declared()))
    if schedule.is_worth_compiling(count) and not is_compiled(BANDIT_KERNELS):
        print(COMPILING, file=sys.stderr)
    with output.progress("Training", 1):
        runs = train_bandits(game, schedule, count, seed)
    if options.csv:
        write_atomically(options.csv, bandit_csv(game, runs), overwrite=options.force)
    if options.json:
        listed = [run.to_json() for run in runs]
        output.print_json(options, {"turns": game.turns, "payoffs": game.family, "runs": listed})
        return
    low, middle, high = spread([run.take_first for run in runs])

    def share(player: int, batch: int) -> str:
        band = f" ({low[player, batch]:.2f}-{high[player, batch]:.2f})" if count > 1 else ""
        return f"P{player + 1} {middle[player, batch]:.2f}{band}"

    title = "Share of games in which each player takes first"
    print(f"{title}: {game.turns} turns, {game.family} payoffs")
    if count > 1:
        print(f"Median (5th to 95th percentile) over {count} seeds")
    for batch, epsilon in enumerate(schedule.epsilons):
        print(f"  batch {batch + 1}, epsilon {epsilon:.2f}:  {share(0, batch)}  {share(1, batch)}")
