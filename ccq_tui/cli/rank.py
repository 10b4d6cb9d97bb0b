"""Rank agents from a table of their results: Nash averaging, α-Rank and Elo."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import get_args

from ccq_tui.cli import arguments, output
from ccq_tui.engine.api.playing import rank
from ccq_tui.engine.play.ranking import ResultKind


def add_arguments(parser: ArgumentParser) -> None:
    about = "a CSV file or a workbook of what each row's agent scores against each column's"
    parser.add_argument("file", metavar="FILE", type=Path, help=about)
    about = "what the numbers are, if they do not show it"
    parser.add_argument("--kind", type=str.lower, choices=get_args(ResultKind), help=about)
    about = "α-Rank's intensity of selection (default: 100)"
    parser.add_argument("--alpha", metavar="X", type=float, default=100, help=about)
    parser.add_argument("--csv", metavar="FILE", type=Path, help="write the ranking")
    arguments.add_force(parser)
    arguments.add_json(parser)


def run(options: Namespace) -> None:
    arguments.require_files(options, "csv")
    with output.progress("Ranking", None):
        ranking = rank(options.file, kind=options.kind, alpha=options.alpha)
    output.write_csv(options.csv, ranking, options)
    if options.json:
        output.print_json(options, ranking.to_json())
    else:
        print(ranking)
