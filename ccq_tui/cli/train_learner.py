"""`train` on a Markov game."""

from argparse import Namespace
from dataclasses import asdict

from ccq_tui.cli import arguments, output
from ccq_tui.engine.errors import InputError
from ccq_tui.engine.files import write_atomically
from ccq_tui.engine.markov.exploitability import Evaluation, evaluate
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.markov.learners import get_learner
from ccq_tui.engine.markov.learning_curves import runs_csv, train_measured
from ccq_tui.engine.markov.roster import get_entrant
from ccq_tui.engine.markov.run import Run
from ccq_tui.engine.markov.saved import save_run
from ccq_tui.engine.markov.settings import Settings
from ccq_tui.engine.markov.training import Lesson
from ccq_tui.engine.text import visible


def teach_and_report(game: MarkovGame, options: Namespace) -> None:
    if not options.learner:
        raise InputError(f"Choose a learner with --learner: {arguments.LEARNER_HELP}.")
    if options.seat and not options.opponent:
        raise InputError("--seat needs --opponent: in self-play the learner has both seats.")
    settings = Settings(**arguments.given(options, Settings.declared()))
    learner = get_learner(options.learner)
    second = get_learner(options.learner_b) if options.learner_b else None
    against = get_entrant(game, options.opponent) if options.opponent else None
    checked = Lesson(game, learner, settings, learner_b=second)
    output.compile_kernels(pair=bool(second) and checked.is_compiled)
    with output.progress("Training", settings.steps) as report:
        lesson = Lesson(game, learner, settings, against.agent() if against else None, second)
        trained = (
            train_measured([lesson], report)[0] if options.csv else lesson.begin().finish(report)
        )
    if options.csv:
        write_atomically(options.csv, runs_csv([trained]), overwrite=options.force)
    if options.out:
        save_run(trained, options.out, overwrite=options.force)
    if options.json:
        _print_json(options, trained, evaluate(trained))
    else:
        _print_text(trained, evaluate(trained))


def _policy(run: Run) -> dict[str, dict[str, float]]:
    return {
        seat: {visible(str(x)): p for x, p in mix.items()} for seat, mix in run.policy().items()
    }


def _print_json(options: Namespace, run: Run, result: Evaluation) -> None:
    output.print_json(
        options,
        {
            "steps": run.steps,
            "seconds": round(run.seconds, 4),
            "exploitability": result.exploitability,
            "distance": result.distance,
            "start": {
                "values": result.values,
                "exact_values": result.exact_values,
                "policy": _policy(run),
            },
            "settings": asdict(run.settings),
        },
    )


def _print_text(run: Run, result: Evaluation) -> None:
    game, known = run.game, result.exact_values if run.game.zero_sum else None
    against = f", as {run.settings.seat} against {run.opponent}" if run.opponent else ""
    print(f"{run.name} on {game.title}{against}: {run.steps:,} steps in {run.seconds:.2f} s")
    several = len(game.start) > 1 and not game.board
    where = f" in {visible(str(game.states[game.home]))}" if several else ""
    for seat, (player, mix) in enumerate(_policy(run).items()):
        plays = ", ".join(f"{action} {p:.0%}" for action, p in mix.items() if p >= 0.005)
        exact = f" (exact {known[seat]:.4g})" if known else ""
        print(
            f"  {player} at the start: value {result.values[seat]:.4g}{exact}, plays {plays}{where}"
        )
    own = "" if run.discount == game.discount else f", at the game's discount of {game.discount:g}"
    print(f"  Exploitability {result.exploitability:.4g}{own}")
    if result.distance is not None:
        print(f"  Largest error in any state's value {result.distance:.4g}")
