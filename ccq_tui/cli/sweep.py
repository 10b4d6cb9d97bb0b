"""Train every combination of learners, settings and seeds, and tabulate them."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ccq_tui.cli import arguments
from ccq_tui.engine.learning.markov.settings import SEEDS, Settings
lazy from ccq_tui.cli import training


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
    training.sweep_markov(options)
