"""What `train` and `sweep` share: from the options to lessons, and from those to runs."""

from argparse import Namespace
from collections.abc import Mapping, Sequence
from typing import Any

from ccq_tui.cli import arguments, output
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.learning.markov.learners import get_learner
from ccq_tui.engine.learning.markov.lesson import Lesson
from ccq_tui.engine.learning.markov.settings import SEEDS
from ccq_tui.engine.learning.markov.sweep import Sweep, lessons, run_sweep
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.play.kinds.markov_roster import MarkovRoster


def lessons_from(
    game: MarkovGame, options: Namespace, names: Sequence[str], grid: Mapping[str, Sequence[Any]]
) -> list[list[Lesson]]:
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
    return lessons(game, learners, grid, arguments.value(options, SEEDS), opponent, second)


def train_lessons(groups: Sequence[Sequence[Lesson]], measure: bool = False) -> Sweep:
    output.compile_kernels(pair=any(first.learner_b and first.is_compiled for first, *_ in groups))
    with output.progress("Training", 1) as report:
        return run_sweep(groups, report, measure=measure)
