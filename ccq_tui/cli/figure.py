"""Draw Greenwald and Hall's convergence figure, for their four learners or any runs."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ccq_tui.cli import arguments, output
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.learning.markov.settings import Y_MAX, Settings

_SETTINGS = [x for x in Settings.declared() if x.name not in ("until", "seat", "updates")]


def add_arguments(parser: ArgumentParser) -> None:
    about = f"{arguments.GAME_HELP} (default: soccer, or that of a saved run)"
    parser.add_argument("game", metavar="GAME", nargs="?", default="soccer", help=about)
    about = "a saved run, or a learner to train (default: Greenwald and Hall's four)"
    parser.add_argument("runs", metavar="RUN", nargs="*", help=about)
    parser.add_argument(
        "--out", metavar="FILE", type=Path, required=True, help=".png, .pdf or .svg"
    )
    parser.add_argument("--csv", metavar="FILE", type=Path, help="write the points too")
    arguments.add_settings(parser, [Y_MAX])
    arguments.add_force(parser)
    group = parser.add_argument_group("settings for the learners that are trained")
    arguments.add_settings(group, _SETTINGS)


def run(options: Namespace) -> None:
    from dataclasses import replace

    from ccq_tui.engine.catalogue.resolver import markov_game
    from ccq_tui.engine.core.files import is_file, write_atomically
    from ccq_tui.engine.learning.markov.learners import get_learner
    from ccq_tui.engine.learning.markov.learning_curves import runs_csv, train_all
    from ccq_tui.engine.learning.markov.lesson import Lesson
    from ccq_tui.engine.learning.markov.replay import with_updates
    from ccq_tui.engine.learning.markov.saved import load_trained
    from ccq_tui.views.markov.figure import PAPER, convergence_figure, require_figure

    words = options.runs
    if options.game.lower().endswith(".npz"):
        game, words = load_trained(options.game).game, [options.game, *words]
    else:
        game = markov_game(options.game)
    require_figure(options.out.suffix, len(words or PAPER))
    for path in filter(None, (options.out, options.csv)):
        arguments.require_writable(path, options.force)
    given = arguments.given(options, _SETTINGS)
    saved = {x: load_trained(x, game) for x in words if is_file(x) or x.lower().endswith(".npz")}
    lessons = {
        word: Lesson.of(game, get_learner(word), given).keeping_updates()
        for word in words or PAPER
        if word not in saved
    }
    if given and not lessons:
        raise InputError(f"{arguments.flag(next(iter(given)))} cannot change a saved run.")
    output.compile_kernels()
    with output.progress("Training", 1) as report:
        found = dict(zip(lessons, train_all(list(lessons.values()), report)))
        found |= {word: with_updates(run) for word, run in saved.items()}
    runs = [found[x] for x in words] or [replace(found[x], name=PAPER[x]) for x in PAPER]
    picture = convergence_figure(runs, options.out.suffix, options.y_max)
    write_atomically(options.out, picture, overwrite=options.force)
    if options.csv:
        write_atomically(options.csv, runs_csv(runs), overwrite=options.force)
    print(f"Wrote {options.out}")
