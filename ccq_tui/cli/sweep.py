"""Train every combination of learners, settings and seeds, and tabulate them."""

from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path
from typing import Any

from ccq_tui.cli import arguments, output
from ccq_tui.cli.train import prepare
from ccq_tui.engine.core.numbers import gain_text
from ccq_tui.engine.core.tabular import aligned
from ccq_tui.engine.learning.markov.settings import SEEDS, Settings
lazy from ccq_tui.engine.api.training import sweep
lazy from ccq_tui.engine.catalogue.resolver import markov_game
lazy from ccq_tui.views.markov.figure import exploitability_figure


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "Example: ccq-tui sweep soccer --learner foe-q q --alpha-end 0.1 0.01 --seeds 5"
    parser.add_argument("game", metavar="GAME", help=arguments.GAME_HELP)
    parser.add_argument(
        "--learner", metavar="NAME", nargs="+", action="extend", help=arguments.LEARNER_HELP
    )
    for name, details in arguments.PARTNERS.items():
        parser.add_argument(arguments.flag(name), **details)
    parser.add_argument("--own", **arguments.OWN)
    arguments.add_settings(parser, [SEEDS])
    parser.add_argument("--csv", metavar="FILE", type=Path, help="write a row for each run")
    parser.add_argument("--curves", metavar="FILE", type=Path, help="write every run's curves")
    parser.add_argument("--latex", metavar="FILE", type=Path, help="write the summary as a table")
    arguments.add_figure(parser, "figure", "draw exploitability, with bands over the seeds")
    arguments.add_force(parser)
    arguments.add_json(parser)
    group = parser.add_argument_group("settings, each with one value or several")
    for setting in Settings.declared():
        details = arguments.details(setting, several=True)
        group.add_argument(arguments.flag(setting.name), nargs="+", action="extend", **details)


def run(options: Namespace) -> None:
    game = markov_game(options.game)
    arguments.require_files(options, "csv", "curves", "latex", figures=["figure"])
    names = dict.fromkeys(x for word in options.learner or () for x in word.split(",") if x)
    grid: dict[str, Any] = {
        name: list(dict.fromkeys(value for values in typed for value in values))
        for name, typed in arguments.given(options, Settings.declared()).items()
    }
    grid |= arguments.own(options)
    learners, partners = prepare(game, options, list(names), grid)
    partners["measure"] = bool(options.curves or options.figure)
    with output.progress("Training", 1):
        runs = sweep(game, learners, seeds=arguments.value(options, SEEDS), **partners, **grid)
    output.write_csv(options.csv, runs, options)
    if options.curves:
        output.write_csv(options.curves, runs.curves(), options)
    if options.latex:
        runs.summary().to_latex(options.latex, overwrite=options.force)
    output.draw(options.figure, partial(exploitability_figure, runs), options)
    if options.json:
        output.print_json(options, runs.to_json())
    else:
        title, limit = runs[0].game.title, gain_text(runs.verdicts[0].tolerance, 0)
        print(f"{title}: exploitability over the seeds. Converged means at most {limit}.")
        print(aligned(runs.summary()))
