"""The goal that is won by playing, in any game. A score counts with its luck taken out."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from ccq_tui.engine.agents.strategies import own_strategy
from ccq_tui.engine.catalogue.resolver import Game
from ccq_tui.engine.centipede.game import Centipede
from ccq_tui.engine.centipede.people import POPULATIONS, THEIR_GAME
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.text import plural
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.play.account import figure
from ccq_tui.engine.play.kinds.choosing import rules_for
from ccq_tui.engine.play.kinds.markov_rules import has_ball
from ccq_tui.engine.play.kinds.table_roster import TableRoster
from ccq_tui.engine.play.luck import goals, in_goals
from ccq_tui.engine.play.roster import EQUILIBRIUM, OTHER_NAMES, Entrant
from ccq_tui.engine.play.series import AnySeries, Series
from ccq_tui.engine.table.checker import read_mix
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.engine.teaching.goal import Goal, Judgement, require_reachable
from ccq_tui.engine.teaching.terms import Terms, place_of


class PlayGoal(Goal):
    """With no target, only par wins. At soccer, the target is the most that mistakes may cost."""

    rounds: int | None = None
    goals: int | None = None

    @classmethod
    def keys(cls, game: Game) -> str:
        if isinstance(game, MarkovGame):
            return "opponent target goals"
        own = {"table": "referee", "centipede": "moves"}.get(game.KIND, "")
        return f"opponent target seat rounds {own}"

    def __init__(self, game: Game, terms: Terms) -> None:
        if isinstance(game, MarkovGame):
            if not has_ball(game):
                raise InputError("Of the Markov games, only soccer and soccer-4x5 can be played.")
            self.goals = terms.whole("goals", 3, 1, 10)
        if isinstance(game, Centipede):
            game = Centipede.of(terms.whole("moves", 6, 2, 100) / 2, game.family)
        players, seat = rules_for(game).roster.players, terms.text("seat", default="1")
        numbers = [str(n + 1) for n in range(len(players))]
        self.seat = place_of(seat, numbers if seat.isdigit() else players, "seat")
        if isinstance(game, MatrixGame) and game.players == ("Row", "Column"):
            game = replace(game, players=("Other", "You") if self.seat else ("You", "Other"))
        if "referee" in terms and "opponent" in terms:
            raise InputError("Under a referee the other always obeys. Leave the opponent out.")
        referee = terms.raw("referee") if "referee" in terms else None
        self.game, self._rules = game, rules_for(game, referee=referee, goals=self.goals)
        opponent = self._opponent(terms.text("opponent", 400, EQUILIBRIUM))
        self._entrants = [None if n == self.seat else opponent for n in range(len(players))]
        if self.goals:
            self._limit_mistakes(terms.number("target", Fraction(1)))
        else:
            self.rounds = terms.whole("rounds", 8, 1, 100)
            self._set_target(terms, self.rounds)

    def _opponent(self, text: str) -> Entrant[Any]:
        """The file may be a stranger's, so only a built-in name or some chances will do."""
        roster, other = self._rules.roster, 1 - self.seat
        name = text.lower().replace(" ", "-")
        if isinstance(roster, TableRoster):
            if not any(map(str.isalpha, text)):
                mix = map(float, read_mix(roster.table, other, text))
                return roster.mixing(roster.players[other], mix, other)
            if name == EQUILIBRIUM:
                return replace(roster.entrant(name), title=roster.players[other])
            if own_strategy(text):
                return roster.entrant(text)
        if name in POPULATIONS and self.game.KIND == "centipede" and self.game != THEIR_GAME:
            raise InputError('Those people played game = "doubling", with 6 moves.')
        if name in roster.built_in and not roster.built_in[name].make:
            raise InputError("That opponent has no par. Choose one that neither learns nor hides.")
        names = [key for key, x in roster.built_in.items() if x.make and x.ready]
        name = EQUILIBRIUM if name in OTHER_NAMES else name
        return roster.entrant(names[place_of(name, names, "opponent")])

    def _limit_mistakes(self, target: Fraction) -> None:
        """The coin decides too many goals for the score to count."""
        if target < 0:
            raise InputError("The target is the most that mistakes may cost, so it is 0 or more.")
        self.par, self.target = 0.0, float(target)
        self.aim = (
            f"Play to {self.goals} goals. Win or lose, give away at most {goals(self.target)} by "
            "mistakes."
        )

    def _set_target(self, terms: Terms, rounds: int) -> None:
        series = self.start(0)
        if (par := series.par(self.seat)) is None:
            raise InputError("A tree in which a player forgets has no par.")
        first = series.policies[0]
        if self.game.KIND == "centipede" and first and first.profile[0][0] == 1:
            raise InputError("That opponent always takes at once, so the second seat never moves.")
        self.par, target = par, terms.number("target", Fraction(par))
        require_reachable(target, par)
        self.target = float(target)
        self.aim = f"Earn {figure(self.target)} in {plural(rounds, 'round')}, luck aside."

    def start(self, seed: int) -> AnySeries:
        return Series(self._rules, self._entrants, self.rounds, seed)

    def judge(self, work: AnySeries) -> Judgement:
        if not (work.finished and (found := work.review())):
            raise InputError("The series is not over.")
        if self.goals:
            won, result = found.cost <= self.target + 1e-6, found.cost
            told = "The score was {} : {}. {}".format(*work.state.tally[:2], in_goals(work, 0))
        else:
            won, result = found.worth >= self.target - 1e-9 * max(abs(self.par), 1), found.worth
            told = f"The best choices average {figure(found.par)}. {found} "
            told += f"So you scored {figure(found.score)}."
        notes = (told, str(found.worst)) if found.worst else (told,)
        return Judgement(won, not found.slips, result, notes)
