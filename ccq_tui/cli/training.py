"""The work of the commands that train, apart from their options so that `--help` is quick."""

from argparse import Namespace
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from ccq_tui.cli import arguments, output
from ccq_tui.cli import train_text as words
from ccq_tui.engine.agents.repeat import repeat
from ccq_tui.engine.api.training import sweep, train
from ccq_tui.engine.catalogue.resolver import markov_game
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.files import is_file, write_atomically
from ccq_tui.engine.learning.cfr.settings import Iterations
from ccq_tui.engine.learning.cfr.training import TreeRun
from ccq_tui.engine.learning.dynamics.run import DynamicsRun
from ccq_tui.engine.learning.dynamics.settings import DynamicsSettings
from ccq_tui.engine.learning.markov.learners import Learner, get_learner
from ccq_tui.engine.learning.markov.learning_curves import runs_csv, train_all
from ccq_tui.engine.learning.markov.lesson import Lesson
from ccq_tui.engine.learning.markov.replay import with_updates
from ccq_tui.engine.learning.markov.run import Run
from ccq_tui.engine.learning.markov.saved import load_trained, save_run
from ccq_tui.engine.learning.markov.settings import SEEDS, Settings
from ccq_tui.engine.learning.markov.sweep import Sweep, lessons
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.play.kinds.markov_roster import MarkovRoster
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.engine.tree.game import Tree
lazy from ccq_tui.engine.table.solution import Solution
lazy from ccq_tui.views.arena.figures import dynamics_figure
lazy from ccq_tui.views.markov.figure import PAPER, convergence_figure, require_figure


def cfr(tree: Tree, options: Namespace) -> None:
    arguments.require_files(options, "out")
    given = arguments.given(options, Iterations.declared())
    with output.progress("Training", 1):
        run: TreeRun = train(tree, options.learner or "cfr", **given)
    output.write_csv(options.csv, run.curves(), options)
    output.write_csv(options.out, run, options)
    _report(options, run, words.tree_lines(run))


def dynamics(table: MatrixGame, options: Namespace) -> None:
    given = arguments.given(options, DynamicsSettings.declared())
    with output.progress("Learning", 1):
        run: DynamicsRun = train(table, options.learner, **given)
    output.write_csv(options.csv, run, options)
    if options.figure or options.plane:
        draw = partial(dynamics_figure, Solution(table), run.dynamics)
        output.draw(options.figure, draw, options)
        output.draw(options.plane, partial(draw, plane=True), options)
    _report(options, run, words.dynamics_lines(run))


def markov(game: MarkovGame | MatrixGame, options: Namespace) -> None:
    if isinstance(game, MatrixGame):
        discount = 0.9 if options.discount is None else options.discount
        game = repeat(game, options.noise or 0, discount, options.one_shot)
    given, first = arguments.given(options, Settings.declared()), options.seed or 0
    count: int = arguments.value(options, SEEDS)
    files: list[Path] = [options.out] if options.out else []
    if options.out and count > 1:
        stem = options.out.stem
        files = [options.out.with_stem(f"{stem}-seed-{first + n}") for n in range(count)]
    for path in files:
        arguments.require_writable(path, options.force)
    names, grid = [options.learner] if options.learner else [], {x: [given[x]] for x in given}
    (learner,), partners = _prepare(game, options, names, grid)
    with output.progress("Training", 1):
        runs = train(game, learner, seeds=count, measure=bool(options.csv), **partners, **given)
    if options.csv:
        write_atomically(options.csv, runs_csv(list(runs)), overwrite=options.force)
    for run, path in zip(runs, files):
        save_run(run, path, overwrite=options.force)
    lines = words.seed_lines(runs) if count > 1 else words.run_lines(runs[0])
    _report(options, runs if options.seeds else runs[0], lines)


def sweep_markov(options: Namespace) -> None:
    game = markov_game(options.game)
    arguments.require_files(options, "csv")
    names = dict.fromkeys(x for word in options.learner or () for x in word.split(",") if x)
    grid: dict[str, Any] = {
        name: list(dict.fromkeys(value for values in typed for value in values))
        for name, typed in arguments.given(options, Settings.declared()).items()
    }
    learners, partners = _prepare(game, options, list(names), grid)
    with output.progress("Training", 1):
        runs = sweep(game, learners, seeds=arguments.value(options, SEEDS), **partners, **grid)
    output.write_csv(options.csv, runs, options)
    if options.json:
        output.print_json(options, runs.to_json())
    else:
        print(*words.sweep_lines(runs), sep="\n")


def figure(options: Namespace, given: Mapping[str, Any]) -> None:
    names = options.runs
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


def _prepare(
    game: MarkovGame, options: Namespace, names: Sequence[str], grid: Mapping[str, Sequence[Any]]
) -> tuple[list[Learner], dict[str, Any]]:
    """Find the learners and their partners, and refuse bad settings before the slow compiling."""
    if not names:
        raise InputError(f"Choose a learner with --learner: {arguments.LEARNER_HELP}.")
    if options.seat and not options.opponent:
        raise InputError("--seat needs --opponent: in self-play the learner has both seats.")
    learners = list(map(get_learner, names))
    second = get_learner(options.learner_b) if options.learner_b else None
    against = MarkovRoster(game).entrant(options.opponent) if options.opponent else None
    if against and not against.ready:
        output.compile_kernels()
    opponent = against.policy() if against else None
    groups = lessons(game, learners, grid, arguments.value(options, SEEDS), opponent, second)
    output.compile_kernels(pair=bool(second) and any(group[0].is_compiled for group in groups))
    return learners, {"learner_b": second, "opponent": opponent}


def _report(
    options: Namespace, result: Run | Sweep | TreeRun | DynamicsRun, lines: Iterable[str]
) -> None:
    if options.json:
        output.print_json(options, result.to_json())
    else:
        print(*lines, sep="\n")
        output.print_wrapped(str(result.verdict))
