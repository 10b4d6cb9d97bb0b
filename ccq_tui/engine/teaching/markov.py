"""Goals on the pitch and in the Lab."""

from collections.abc import Sequence
from fractions import Fraction
from statistics import median

from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.learning.markov.run import Run
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.play.account import figure
from ccq_tui.engine.play.markov_match import Match, has_ball
from ccq_tui.engine.play.markov_review import goals, review
from ccq_tui.engine.play.roster import built_in_agents, duel
from ccq_tui.engine.teaching.goal import Goal, Judgement, number
from ccq_tui.engine.teaching.terms import Terms, place_of

SEEDS = 3  # The median of so many runs is judged, so that no one seed can be lucky.


class PlaySoccer(Goal):
    """The coin decides too many goals for the score to count. The cost of mistakes does."""

    KEYS, par = "opponent goals target", 0.0

    def __init__(self, game: MarkovGame, terms: Terms) -> None:
        if not has_ball(game):
            raise InputError("Of the Markov games, only soccer and soccer-4x5 can be played.")
        names = [name for name, x in built_in_agents(game).items() if not x.responds]
        self.opponent = names[place_of(terms.text("opponent", default="exact"), names, "opponent")]
        self.game, self.goals = game, terms.whole("goals", 3, 1, 10)
        if (target := terms.number("target", Fraction(1))) < 0:
            raise InputError("The target is the most that mistakes may cost, so it is 0 or more.")
        self.target = float(target)
        self.aim = (
            f"Play to {self.goals} goals. Win or lose, give away at most {goals(self.target)} by "
            "mistakes."
        )

    def start(self, seed: int) -> Match:
        return duel(self.game, self.opponent, seed, self.goals)

    def judge(self, work: Match) -> Judgement:
        if work.winner is None:
            raise InputError("The match is not over.")
        found = review(work, 0)
        account, told = found.account, "The score was {} : {}. {}".format(*work.tally[:2], found)
        notes = (told, str(account.worst)) if account.worst else (told,)
        return Judgement(account.cost <= self.target + 1e-6, not account.slips, account.cost, notes)


class Train(Goal):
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
