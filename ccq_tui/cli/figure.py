"""Draw Greenwald and Hall's convergence figure, or exploitability over seeds."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from ccq_tui.cli import arguments, output
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.files import is_file, write_atomically
from ccq_tui.engine.core.settings import Setting
from ccq_tui.engine.learning.markov.learners import get_learner
from ccq_tui.engine.learning.markov.settings import SEEDS, Y_MAX, Settings
lazy from ccq_tui.engine.catalogue.resolver import markov_game
lazy from ccq_tui.engine.learning.markov.learning_curves import (
    runs_csv,
    train_all,
    with_curve,
    with_updates,
)
lazy from ccq_tui.engine.learning.markov.saved import load_trained
lazy from ccq_tui.engine.learning.markov.sweep import Sweep, lessons
lazy from ccq_tui.views.markov.figure import (
    PAPER,
    convergence_figure,
    exploitability_figure,
    require_figure,
    require_lines,
)

_SETTINGS = [x for x in Settings.declared() if x.name not in ("until", "seat", "updates")]
_CHART = Setting(
    None, "Chart", "What to draw.", choices={"q-difference": "", "exploitability": ""},
    unset="exploitability with --seeds, and otherwise q-difference", name="chart",
)  # fmt: skip


def add_arguments(parser: ArgumentParser) -> None:
    about = f"{arguments.GAME_HELP} (default: soccer, or that of a saved run)"
    parser.add_argument("game", metavar="GAME", nargs="?", default="soccer", help=about)
    about = "a saved run, or a learner to train (default: Greenwald and Hall's four)"
    parser.add_argument("runs", metavar="RUN", nargs="*", help=about)
    about = ".png, .pdf or .svg"
    parser.add_argument("--out", metavar="FILE", type=Path, required=True, help=about)
    parser.add_argument("--csv", metavar="FILE", type=Path, help="write the points too")
    arguments.add_settings(parser, [_CHART, SEEDS, Y_MAX])
    arguments.add_force(parser)
    group = parser.add_argument_group("settings for the learners that are trained")
    arguments.add_settings(group, _SETTINGS)
    group.add_argument("--own", **arguments.OWN)


def run(options: Namespace) -> None:
    names, given = options.runs, arguments.given(options, _SETTINGS) | arguments.one_each(options)
    banded = options.chart == "exploitability" if options.chart else bool(options.seeds)
    arguments.refuse(options, ["y_max" if banded else "seeds"], "this chart")
    if options.game.lower().endswith(".npz"):
        game, names = load_trained(options.game).game, [options.game, *names]
    else:
        game = markov_game(options.game)
    require_figure(options.out.suffix, 1 if banded else len(names or PAPER))
    arguments.require_files(options, "out", "csv")
    saved = {x: load_trained(x, game) for x in names if is_file(x) or x.lower().endswith(".npz")}
    words = [word for word in dict.fromkeys(names or PAPER) if word not in saved]
    if not words and (changes := given | arguments.given(options, [SEEDS])):
        raise InputError(f"{arguments.flag(next(iter(changes)))} cannot change a saved run.")
    learners, grid = list(map(get_learner, words)), {name: [x] for name, x in given.items()}
    groups = lessons(game, learners, grid, arguments.value(options, SEEDS)) if words else []
    taught = [x if banded else x.keeping_updates() for group in groups for x in group]
    if banded:
        require_lines(len(groups))
    output.compile_kernels()
    with output.progress("Training", 1):
        trained = train_all(taught, measure=banded)
        if banded:
            runs = [*trained, *map(with_curve, saved.values())]
            picture = exploitability_figure(Sweep(runs), options.out.suffix)
        else:
            found = dict(zip(words, trained)) | {x: with_updates(saved[x]) for x in saved}
            runs = [found[x] for x in names] or [replace(found[x], name=PAPER[x]) for x in PAPER]
            picture = convergence_figure(runs, options.out.suffix, options.y_max)
    write_atomically(options.out, picture, overwrite=options.force)
    if options.csv:
        write_atomically(options.csv, runs_csv(runs), overwrite=options.force)
    print(f"Wrote {options.out}")
