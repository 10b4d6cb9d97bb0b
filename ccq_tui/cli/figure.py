"""Draw Greenwald and Hall's convergence figure, for their four learners or any runs."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ccq_tui.cli import arguments
from ccq_tui.engine.learning.markov.settings import Y_MAX, Settings
lazy from ccq_tui.cli import training

_SETTINGS = [x for x in Settings.declared() if x.name not in ("until", "seat", "updates")]


def add_arguments(parser: ArgumentParser) -> None:
    about = f"{arguments.GAME_HELP} (default: soccer, or that of a saved run)"
    parser.add_argument("game", metavar="GAME", nargs="?", default="soccer", help=about)
    about = "a saved run, or a learner to train (default: Greenwald and Hall's four)"
    parser.add_argument("runs", metavar="RUN", nargs="*", help=about)
    about = ".png, .pdf or .svg"
    parser.add_argument("--out", metavar="FILE", type=Path, required=True, help=about)
    parser.add_argument("--csv", metavar="FILE", type=Path, help="write the points too")
    arguments.add_settings(parser, [Y_MAX])
    arguments.add_force(parser)
    group = parser.add_argument_group("settings for the learners that are trained")
    arguments.add_settings(group, _SETTINGS)


def run(options: Namespace) -> None:
    training.figure(options, arguments.given(options, _SETTINGS))
