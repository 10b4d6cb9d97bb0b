"""Train a learner on a Markov game, or the paper's bandits on the centipede."""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ccq_tui.cli import output
from ccq_tui.engine.errors import InputError

_MARKOV: dict[str, dict[str, Any]] = {
    "learner": {
        "metavar": "NAME",
        "help": "q, sarsa, friend-q, foe-q, nash-q, uce-q, ece-q, rce-q or lce-q",
    },
    "steps": {"metavar": "N", "type": output.count, "help": "joint moves (default 1e6)"},
    "discount": {"type": float, "help": "default 0.9"},
    "alpha": {"type": float, "help": "the first learning rate (default 1)"},
    "alpha_end": {"type": float, "help": "the last (default 0.001)"},
    "schedule": {"choices": ("decay", "visits"), "help": "alpha decays, or is 1/visits"},
    "initial": {"type": float, "help": "every Q value at the start (default 0)"},
    "restart": {"choices": ("start", "anywhere"), "help": "where a new game begins"},
    "opponent": {"metavar": "AGENT", "help": "train against this fixed agent"},
    "seat": {"type": str.upper, "choices": ("A", "B"), "help": "the learner's seat against it"},
    "out": {"metavar": "FILE", "type": Path, "help": "save the run"},
}
_CENTIPEDE: dict[str, dict[str, Any]] = {
    "turns": {"metavar": "N", "type": output.count, "help": "from 1 to 500 (default 6)"},
    "payoffs": {"type": str.lower, "choices": ("linear", "doubling"), "help": "default linear"},
    "runs": {"metavar": "R", "type": output.count, "help": "seeds to run (default 1)"},
    "batches": {"type": output.count, "help": "default 9"},
    "games": {"type": output.count, "help": "games a batch (default 1000)"},
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help=f"centipede, {output.GAME_HELP}")
    parser.add_argument("--seed", metavar="K", type=output.count, default=0, help="default 0")
    parser.add_argument("--epsilon", type=float, help="the first chance of a random move")
    parser.add_argument("--epsilon-end", type=float, help="the last")
    parser.add_argument("--csv", metavar="FILE", type=Path, help="write the learning curves")
    output.add_force(parser)
    output.add_json(parser)
    for title, options in (("Markov games", _MARKOV), ("centipede", _CENTIPEDE)):
        group = parser.add_argument_group(title)
        for name, details in options.items():
            group.add_argument(f"--{name.replace('_', '-')}", **details)


def run(options: Namespace) -> None:
    centipede = options.game.lower() == "centipede"
    ours, others = (_CENTIPEDE, _MARKOV) if centipede else (_MARKOV, _CENTIPEDE)
    for name in others:
        if getattr(options, name) is not None:
            raise InputError(f"--{name.replace('_', '-')} does not apply to {options.game}.")
    if options.seat and not options.opponent:
        raise InputError("--seat needs --opponent: in self-play the learner has both seats.")
    if options.out and options.csv and options.out.resolve() == options.csv.resolve():
        raise InputError("--out and --csv name the same file.")
    for path in filter(None, (options.out, options.csv)):
        output.require_writable(path, options.force)
    given = {
        name: value
        for name in (*ours, "epsilon", "epsilon_end")
        if (value := getattr(options, name)) is not None
    }
    (_train_bandits if centipede else _train_learner)(options, given)


def _train_learner(options: Namespace, given: dict[str, Any]) -> None:
    from ccq_tui.engine.files import write_atomically
    from ccq_tui.engine.markov.exploitability import evaluate
    from ccq_tui.engine.markov.games import get_game
    from ccq_tui.engine.markov.learning_curves import runs_csv, train_measured
    from ccq_tui.engine.markov.roster import get_agent
    from ccq_tui.engine.markov.saved import save_run
    from ccq_tui.engine.markov.settings import Settings
    from ccq_tui.engine.markov.training import Training

    game, out, against = get_game(options.game), given.pop("out", None), given.pop("opponent", None)
    if "learner" not in given:
        raise InputError(f"Choose a learner with --learner: {_MARKOV['learner']['help']}.")
    settings = Settings(seed=options.seed, **given)
    opponent = get_agent(game, against) if against else None
    output.compile_kernels()
    with output.progress("Training", settings.steps) as report:
        if options.csv:
            (trained,) = train_measured(game, [settings], opponent, report)
            write_atomically(options.csv, runs_csv([trained]), overwrite=options.force)
        else:
            trained = Training(game, settings, opponent).finish(report)
    if out:
        save_run(trained, out, overwrite=options.force)
    truth, policy = evaluate(trained), trained.policy()
    if options.json:
        start = {"values": truth.values, "exact_values": truth.exact_values, "policy": policy}
        timing = {"steps": trained.steps, "seconds": round(trained.seconds, 4)}
        quality = {"exploitability": truth.exploitability, "distance": truth.distance}
        output.print_json({**timing, **quality, "start": start, "settings": asdict(settings)})
        return
    print(f"{trained.name} on {game.title}: {trained.steps:,} steps in {trained.seconds:.2f} s")
    for seat, (player, mix) in enumerate(policy.items()):
        plays = ", ".join(f"{action} {p:.0%}" for action, p in mix.items() if p >= 0.005)
        known = truth.exact_values if game.zero_sum else None
        exact = f" (exact {known[seat]:.4g})" if known else ""
        print(f"  {player} at the start: value {truth.values[seat]:.4g}{exact}, plays {plays}")
    own = (
        ""
        if trained.discount == game.discount
        else f", at the game's discount of {game.discount:g}"
    )
    print(f"  Exploitability {truth.exploitability:.4g}{own}")
    if truth.distance is not None:
        print(f"  Largest error in any state's value {truth.distance:.4g}")


def _train_bandits(options: Namespace, given: dict[str, Any]) -> None:
    from ccq_tui.engine.arrays import spread
    from ccq_tui.engine.centipede.bandit import MAX_RUNS, Schedule, bandit_csv, train_bandits
    from ccq_tui.engine.centipede.game import Centipede
    from ccq_tui.engine.files import write_atomically
    from ccq_tui.engine.jit_cache import BANDIT_KERNELS, COMPILING, is_compiled

    game = Centipede.of(given.pop("turns", 6), given.pop("payoffs", "linear"))
    count = given.pop("runs", 1)
    schedule = Schedule(**given)
    if count <= MAX_RUNS and schedule.is_worth_compiling(count) and not is_compiled(BANDIT_KERNELS):
        print(COMPILING, file=sys.stderr)
    with output.progress("Training", count) as report:
        runs = train_bandits(game, schedule, count, options.seed, lambda _: report(1))
    if options.csv:
        write_atomically(options.csv, bandit_csv(game, runs), overwrite=options.force)
    if options.json:
        listed = [
            {"seed": r.seed, "take_first": r.take_first.tolist(), "endings": r.endings[-1].tolist()}
            for r in runs
        ]
        output.print_json({"turns": game.turns, "payoffs": game.family, "runs": listed})
        return
    low, middle, high = spread([run.take_first for run in runs])
    print(
        f"Share of games in which each player takes first: {game.turns} turns, {game.family} "
        "payoffs"
    )
    if count > 1:
        print(f"Median (5th to 95th percentile) over {count} seeds")
    for batch, epsilon in enumerate(schedule.epsilons):
        shares = (
            f"P{p + 1} {middle[p, batch]:.2f}"
            + f" ({low[p, batch]:.2f}-{high[p, batch]:.2f})" * (count > 1)
            for p in (0, 1)
        )
        print(f"  batch {batch + 1}, epsilon {epsilon:.2f}:  {'  '.join(shares)}")
