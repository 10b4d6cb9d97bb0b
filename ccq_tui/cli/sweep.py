"""Train every combination of learners, settings and seeds, and tabulate them."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from ccq_tui.cli import arguments, output
from ccq_tui.cli.train import prepare
from ccq_tui.engine.core.numbers import gain_text
from ccq_tui.engine.core.tabular import aligned
from ccq_tui.engine.learning.markov.settings import SEEDS, Settings
lazy from ccq_tui.engine.api.training import sweep
lazy from ccq_tui.engine.catalogue.resolver import markov_game


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "Example: ccq-tui sweep soccer --learner foe-q q --alpha-end 0.1 0.01 --seeds 5"
    parser.add_argument("game", metavar="GAME", help=arguments.GAME_HELP)
    parser.add_argument(
        "--learner", metavar="NAME", nargs="+", action="extend", help=arguments.LEARNER_HELP
    )
    for name, details in arguments.PARTNERS.items():
        parser.add_argument(arguments.flag(name), **details)
    arguments.add_settings(parser, [SEEDS])
    parser.add_argument("--csv", metavar="FILE", type=Path, help="write a row for each run")
    arguments.add_force(parser)
    arguments.add_json(parser)
    group = parser.add_argument_group("settings, each with one value or several")
    for setting in Settings.declared():
        details = arguments.details(setting, several=True)
        group.add_argument(arguments.flag(setting.name), nargs="+", action="extend", **details)


def run(options: Namespace) -> None:
    game = markov_game(options.game)
    arguments.require_files(options, "csv")
    names = dict.fromkeys(x for word in options.learner or () for x in word.split(",") if x)
    grid: dict[str, Any] = {
        name: list(dict.fromkeys(value for values in typed for value in values))
        for name, typed in arguments.given(options, Settings.declared()).items()
    }
    learners, partners = prepare(game, options, list(names), grid)
    with output.progress("Training", 1):
        runs = sweep(game, learners, seeds=arguments.value(options, SEEDS), **partners, **grid)
    output.write_csv(options.csv, runs, options)
    if options.json:
        output.print_json(options, runs.to_json())
    else:
        title, limit = runs[0].game.title, gain_text(runs.verdicts[0].tolerance, 0)
        print(f"{title}: exploitability over the seeds. Converged means at most {limit}.")
        print(aligned(runs.summary()))
