"""Train on a Markov game or a table, CFR+ on a tree, or bandits on the centipede."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from ccq_tui.cli import arguments, games, output
from ccq_tui.engine.centipede.settings import PAYOFFS, RUNS, TURNS, Schedule
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.files import write_atomically
from ccq_tui.engine.core.jit_cache import BANDIT_KERNELS, COMPILING, is_compiled
from ccq_tui.engine.core.settings import SEED
from ccq_tui.engine.core.tabular import aligned
from ccq_tui.engine.core.text import visible
from ccq_tui.engine.learning.dynamics.settings import DYNAMICS, DynamicsSettings, rule_named
from ccq_tui.engine.learning.markov.learners import Learner, get_learner, kinds_for
from ccq_tui.engine.learning.markov.settings import SEEDS, Settings
from ccq_tui.engine.play.settings import Conditions
lazy from ccq_tui.engine.agents.repeat import repeat
lazy from ccq_tui.engine.api.playing import evaluate
lazy from ccq_tui.engine.api.training import train
lazy from ccq_tui.engine.centipede.game import Centipede
lazy from ccq_tui.engine.core.arrays import spread
lazy from ccq_tui.engine.learning.bandits.training import bandit_csv, train_bandits
lazy from ccq_tui.engine.learning.cfr.training import Iterations, TreeRun
lazy from ccq_tui.engine.learning.dynamics.run import DynamicsRun
lazy from ccq_tui.engine.learning.markov.learning_curves import runs_csv
lazy from ccq_tui.engine.learning.markov.run import Run
lazy from ccq_tui.engine.learning.markov.saved import save_run
lazy from ccq_tui.engine.learning.markov.sweep import Sweep, lessons
lazy from ccq_tui.engine.markov.game import MarkovGame
lazy from ccq_tui.engine.play.kinds.markov_roster import MarkovRoster
lazy from ccq_tui.engine.table.game import MatrixGame
lazy from ccq_tui.engine.table.solution import Solution
lazy from ccq_tui.engine.tree.game import Tree
lazy from ccq_tui.views.arena.figures import dynamics_figure
lazy from ccq_tui.views.markov.figure import require_lines

_RULES = ", ".join(DYNAMICS)
_MARKOV: dict[str, dict[str, Any]] = {
    "learner": {
        "metavar": "NAME",
        "help": f"{arguments.LEARNER_HELP}; for a tree, cfr; for a table, also {_RULES}",
    },
    **arguments.PARTNERS,
    "own": arguments.OWN,
    "out": {"metavar": "FILE", "type": Path, "help": "save the run, or one for each seed"},
    **{setting.name: arguments.details(setting) for setting in (SEEDS, *Settings.declared())},
}
_CENTIPEDE = {
    setting.name: arguments.details(setting)
    for setting in (TURNS, PAYOFFS, RUNS, SEED, *Schedule.declared())
}
_TREE = {name: _MARKOV[name] for name in ("learner", "steps", "until", "out")}
_REPEATED: dict[str, dict[str, Any]] = {
    "noise": arguments.details(Conditions.declared()[-1]),
    "one_shot": {"action": "store_true", "help": "a Markov learner plays it once, with no memory"},
}
_DYNAMICS: dict[str, dict[str, Any]] = {
    **{x.name: arguments.details(x) for x in DynamicsSettings.declared() if x.name not in _MARKOV},
    "figure": {"metavar": "FILE", "type": Path, "help": "draw the dynamics, as .svg, .png or .pdf"},
    "plane": {"metavar": "FILE", "type": Path, "help": "draw what their average play pays"},
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = arguments.DEFAULTS_NOTE
    about = f"a table, a tree, centipede, {arguments.GAME_HELP}"
    parser.add_argument("game", metavar="GAME", help=about)
    for name in sorted(_MARKOV.keys() & _CENTIPEDE.keys()):
        usual, other = _MARKOV[name]["help"], _CENTIPEDE[name]["help"]
        about = usual if usual == other else f"{usual} In the centipede: {other}"
        details: dict[str, Any] = {**_MARKOV[name], "help": about}
        parser.add_argument(arguments.flag(name), **details)
    parser.add_argument("--csv", metavar="FILE", type=Path, help="write the learning curves")
    games.add_reading(parser)
    arguments.add_force(parser)
    arguments.add_json(parser)
    for title, ours, theirs in (
        ("Markov games", _MARKOV, _CENTIPEDE),
        ("centipede", _CENTIPEDE, _MARKOV),
        ("tables", _REPEATED | _DYNAMICS, {}),
    ):
        group = parser.add_argument_group(title)
        for name in (name for name in ours if name not in theirs):
            group.add_argument(arguments.flag(name), **ours[name])


def run(options: Namespace) -> None:
    rule, kinds = rule_named(options.learner), kinds_for(options.learner)
    kinds = kinds if rule else ("centipede", *kinds)
    game = games.find_game(options.game, games.reading(options), *kinds)
    if game.KIND == "centipede" and (options.turns or options.payoffs):
        game = game.of(options.turns or game.turns, options.payoffs or game.family)
    if game.KIND == "centipede" and str(options.learner).lower().startswith("cfr"):
        game, options.turns, options.payoffs = game.tree, None, None
    ours = {"centipede": _CENTIPEDE, "tree": _TREE, "table": _MARKOV | _REPEATED}
    names = {"learner", "steps", "seed", *_DYNAMICS} if rule else ours.get(game.KIND, _MARKOV)
    others = (_MARKOV | _CENTIPEDE | _REPEATED | _DYNAMICS).keys() - names
    subject = f"this learner in {options.game}" if game.KIND == "table" else ""
    arguments.refuse(options, sorted(others), subject)
    if options.out and options.csv and options.out.resolve() == options.csv.resolve():
        raise InputError("--out and --csv name the same file.")
    arguments.require_files(options, "csv", figures=("figure", "plane"))
    if game.KIND == "centipede":
        _bandits(game, options)
    elif rule:
        _dynamics(game, options)
    elif game.KIND == "tree":
        _cfr(game, options)
    else:
        _markov(game, options)


def _bandits(game: Centipede, options: Namespace) -> None:
    count, seed = (arguments.value(options, setting) for setting in (RUNS, SEED))
    schedule = Schedule(**arguments.given(options, Schedule.declared()))
    if schedule.is_worth_compiling(count) and not is_compiled(BANDIT_KERNELS):
        print(COMPILING, file=sys.stderr)
    with output.progress("Training", 1):
        runs = train_bandits(game, schedule, count, seed)
    if options.csv:
        write_atomically(options.csv, bandit_csv(game, runs), overwrite=options.force)
    if options.json:
        listed = [run.to_json() for run in runs]
        output.print_json(options, {"turns": game.turns, "payoffs": game.family, "runs": listed})
        return
    low, middle, high = spread([run.take_first for run in runs])

    def share(player: int, batch: int) -> str:
        band = f" ({low[player, batch]:.2f}-{high[player, batch]:.2f})" if count > 1 else ""
        return f"P{player + 1} {middle[player, batch]:.2f}{band}"

    title = "Share of games in which each player takes first"
    print(f"{title}: {game.turns} turns, {game.family} payoffs")
    if count > 1:
        print(f"Median (5th to 95th percentile) over {count} seeds")
    for batch, epsilon in enumerate(schedule.epsilons):
        print(f"  batch {batch + 1}, epsilon {epsilon:.2f}:  {share(0, batch)}  {share(1, batch)}")


def _cfr(tree: Tree, options: Namespace) -> None:
    arguments.require_files(options, "out")
    given = arguments.given(options, Iterations.declared())
    with output.progress("Training", 1):
        run: TreeRun = train(tree, options.learner or "cfr", **given)
    output.write_csv(options.csv, run.curves(), options)
    if options.out and options.out.suffix.lower() != ".csv":
        save_run(run, options.out, overwrite=options.force)
    else:
        output.write_csv(options.out, run, options)
    title = f"CFR+ on {tree.title or 'the tree'}: {run.steps:,} iterations in {run.seconds:.2f} s"
    earnings = (f"  {name} earns {value:.6g}" for name, value in zip(tree.names, run.values))
    _report(options, run, [title, *earnings])


def _dynamics(table: MatrixGame, options: Namespace) -> None:
    given = arguments.given(options, DynamicsSettings.declared())
    with output.progress("Learning", 1):
        run: DynamicsRun = train(table, options.learner, **given)
    output.write_csv(options.csv, run, options)
    if options.figure or options.plane:
        draw = partial(dynamics_figure, Solution(table), run.dynamics)
        output.draw(options.figure, draw, options)
        output.draw(options.plane, partial(draw, plane=True), options)
    title, dust = DYNAMICS[run.dynamics.rule][0], 1e-12 * abs(run.dynamics.paid).max()
    a, b = (x if abs(x) > dust else 0 for x in run.dynamics.trail[-1].payoffs)
    lines = [
        f"{title} in {table.title or 'the table'}: {run.steps:,} steps in {run.seconds:.2f} s",
        f"  The average play pays {a:.4g} and {b:.4g}",
        f"  Exploitability {run.exploitability:.3g}, CE gap {run.ce_gap:.3g}",
    ]
    _report(options, run, lines)


def _markov(game: MarkovGame | MatrixGame, options: Namespace) -> None:
    if game.KIND == "table":
        discount = 0.9 if options.discount is None else options.discount
        game = repeat(game, options.noise or 0, discount, options.one_shot)
    given, first = arguments.given(options, Settings.declared()), options.seed or 0
    given |= arguments.one_each(options)
    count: int = arguments.value(options, SEEDS)
    files: list[Path] = [options.out] if options.out else []
    if options.out and count > 1:
        stem = options.out.stem
        files = [options.out.with_stem(f"{stem}-seed-{first + n}") for n in range(count)]
    for path in files:
        arguments.require_writable(path, options.force)
    names, grid = [options.learner] if options.learner else [], {x: [given[x]] for x in given}
    (learner,), partners = prepare(game, options, names, grid)
    with output.progress("Training", 1):
        runs = train(game, learner, seeds=count, measure=bool(options.csv), **partners, **given)
    if options.csv:
        write_atomically(options.csv, runs_csv(list(runs)), overwrite=options.force)
    for run, path in zip(runs, files):
        save_run(run, path, overwrite=options.force)
    lines = _seed_lines(runs) if count > 1 else _run_lines(runs[0])
    _report(options, runs if options.seeds else runs[0], lines)


def prepare(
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
    if options.figure:
        require_lines(len(groups))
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


def _seed_lines(runs: Sweep) -> Iterator[str]:
    yield f"{_heading(runs[0])}: {len(runs)} seeds"
    yield aligned([
        {
            "seed": run.settings.seed, "steps": f"{run.steps:,}", "seconds": f"{run.seconds:.2f}",
            "A earns": run.earned[0], "exploitability": run.exploitability,
            "converged": "yes" if run.converged else "no",
        }
        for run in runs
    ])  # fmt: skip


def _run_lines(run: Run) -> Iterator[str]:
    game, result = run.game, evaluate(run.game, run)
    known = result.exact_values if game.zero_sum else None
    yield f"{_heading(run)}: {run.steps:,} steps in {run.seconds:.2f} s"
    several = len(game.start) > 1 and not game.board
    where = f" in {visible(str(game.states[game.home]))}" if several else ""
    for seat, (player, mix) in enumerate(run.start_policy().items()):
        if run.opponent and player != run.settings.seat:
            continue
        earned, estimate = (
            x[seat] if abs(x[seat]) > 1e-9 * game.reward_scale else 0
            for x in (run.earned, game.start_pair(run.values))
        )
        plays = ", ".join(f"{action} {p:.0%}" for action, p in mix.items() if p >= 0.005)
        exact = f", exact {known[seat]:.4g}" if known else ""
        value = f"earns {earned:.4g} (its estimate {estimate:.4g}{exact})"
        yield f"  {player} at the start: {value}, plays {plays}{where}"
    own = "" if run.discount == game.discount else f", at the game's discount of {game.discount:g}"
    yield f"  Exploitability {result.exploitability:.4g}{own}"
    if result.distance is not None:
        yield f"  Largest error in any state's estimate {result.distance:.4g}"


def _heading(run: Run) -> str:
    against = f", as {run.settings.seat} against {run.opponent}" if run.opponent else ""
    return f"{run.name} on {run.game.title}{against}"
