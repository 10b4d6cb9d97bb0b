"""The goal of training an agent in the Lab."""

from collections.abc import Sequence
from statistics import median

from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.learning.markov.run import Run
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.play.account import figure
from ccq_tui.engine.teaching.goal import Goal, Judgement, number
from ccq_tui.engine.teaching.terms import Terms

SEEDS = 3  # The median of so many runs is judged, so that no one seed can be lucky.


class TrainGoal(Goal):
    KEYS, par = "target steps", 0.0

    def __init__(self, game: MarkovGame, terms: Terms) -> None:
        if (target := terms.number("target")) <= 0:
            raise InputError("The target is an exploitability to get under, so it is more than 0.")
        self.game, self.target = game, float(target)
        self.steps = terms.whole("steps", 1_000_000, 1, 10**9)
        self.aim = f"Train an agent that is exploitable for less than {number(target)}."
        self.stretch = f"Use at most {self.steps:,} steps."

    def judge(self, work: Sequence[Sequence[Run]]) -> Judgement:
        """The best of several trials, each of which has a run for every seed."""
        return max(map(self._judge, work), key=lambda x: (x.won, x.flawless, -x.result))

    def _judge(self, work: Sequence[Run]) -> Judgement:
        gain, steps = median(run.exploitability for run in work), max(run.steps for run in work)
        told = (
            f"After {steps:,} steps, {work[0].name} is exploitable for {figure(gain)}, at the "
            f"median of {len(work)} runs."
        )
        return Judgement(won := gain < self.target, won and steps <= self.steps, gain, (told,))
