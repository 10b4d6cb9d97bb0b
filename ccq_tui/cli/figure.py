"""Draw Greenwald and Hall's convergence figure, for their four learners or any runs."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from ccq_tui.cli import arguments, output
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.files import is_file, write_atomically
from ccq_tui.engine.learning.markov.learners import get_learner
from ccq_tui.engine.learning.markov.settings import Y_MAX, Settings
lazy from ccq_tui.engine.catalogue.resolver import markov_game
lazy from ccq_tui.engine.learning.markov.learning_curves import runs_csv, train_all, with_updates
lazy from ccq_tui.engine.learning.markov.lesson import Lesson
lazy from ccq_tui.engine.learning.markov.saved import load_trained
lazy from ccq_tui.views.markov.figure import PAPER, convergence_figure, require_figure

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
    names, given = options.runs, arguments.given(options, _SETTINGS)
    if options.game.lower().endswith(".npz"):
        game, names = load_trained(options.game).game, [options.game, *names]
    else:
        game = markov_game(options.game)
    require_figure(options.out.suffix, len(names or PAPER))
    arguments.require_files(options, "out", "csv")
    saved = {x: load_trained(x, game) for x in names if is_file(x) or x.lower().endswith(".npz")}
    taught = {
        word: Lesson.of(game, get_learner(word), given).keeping_updates()
        for word in names or PAPER
        if word not in saved
    }
    if given and not taught:
        raise InputError(f"{arguments.flag(next(iter(given)))} cannot change a saved run.")
    output.compile_kernels()
    with output.progress("Training", 1):
        found = dict(zip(taught, train_all(list(taught.values()))))
        found |= {word: with_updates(run) for word, run in saved.items()}
    runs = [found[x] for x in names] or [replace(found[x], name=PAPER[x]) for x in PAPER]
    picture = convergence_figure(runs, options.out.suffix, options.y_max)
    write_atomically(options.out, picture, overwrite=options.force)
    if options.csv:
        write_atomically(options.csv, runs_csv(runs), overwrite=options.force)
    print(f"Wrote {options.out}")
