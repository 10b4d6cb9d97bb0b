"""Train every combination of learners, settings and seeds, and tabulate them."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ccq_tui.cli import arguments, output
from ccq_tui.engine.learning.markov.settings import SEEDS, Settings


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
    from ccq_tui.cli.training import lessons_from, train_lessons
    from ccq_tui.engine.catalogue.resolver import markov_game
    from ccq_tui.engine.core.files import write_atomically
    from ccq_tui.engine.core.numbers import gain_text
    from ccq_tui.engine.core.tabular import aligned
    from ccq_tui.engine.core.text import records_csv
    from ccq_tui.engine.learning.markov.verdict import tolerance

    game = markov_game(options.game)
    if options.csv:
        arguments.require_writable(options.csv, options.force)
    names = [name for word in options.learner or () for name in word.split(",") if name]
    grid = {
        name: list(dict.fromkeys(value for values in words for value in values))
        for name, words in arguments.given(options, Settings.declared()).items()
    }
    runs = train_lessons(lessons_from(game, options, list(dict.fromkeys(names)), grid))
    if options.csv:
        write_atomically(options.csv, records_csv(runs.records()), overwrite=options.force)
    if options.json:
        result = {"game": game.name, "runs": list(runs.records()), "summary": runs.summary()}
        output.print_json(options, result)
    else:
        limit = gain_text(tolerance(game), 0)
        print(f"{game.title}: exploitability over the seeds. Converged means at most {limit}.")
        print(aligned(runs.summary()))
