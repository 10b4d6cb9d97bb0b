"""Goals that are won by playing. A score counts with its luck taken out."""

import re
from abc import abstractmethod
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import Any

from ccq_tui.engine.centipede.game import Centipede
from ccq_tui.engine.centipede.people import POPULATIONS, THEIR_GAME
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.text import plural
from ccq_tui.engine.learning.cfr.settings import LAMBDA, TRAINING
from ccq_tui.engine.play import centipede_agents as agents
from ccq_tui.engine.play import centipede_review as review
from ccq_tui.engine.play.account import Account, figure
from ccq_tui.engine.play.bout import Bout, referee_of
from ccq_tui.engine.play.centipede_series import Series as CentipedeSeries
from ccq_tui.engine.play.opponents import Opponent, make_opponent, mixing
from ccq_tui.engine.play.tree_agents import make_agent
from ccq_tui.engine.play.tree_series import Round
from ccq_tui.engine.play.tree_series import Series as TreeSeries
from ccq_tui.engine.table.checker import read_mix
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.engine.teaching.goal import Goal, Judgement, require_reachable
from ccq_tui.engine.teaching.terms import Terms, place_of
from ccq_tui.engine.tree.game import Tree
from ccq_tui.engine.tree.solution import TreeSolution

_centipede_agent = lru_cache(maxsize=32)(agents.make_player)  # Training takes a while.


class Earn(Goal):
    """With no target, only par wins."""

    KEYS = "opponent seat rounds target"

    def __init__(self, terms: Terms, players: tuple[str, ...]) -> None:
        self.rounds, seat = terms.whole("rounds", 8, 1, 100), terms.text("seat", default="1")
        numbers = [str(n + 1) for n in range(len(players))]
        self.seat = place_of(seat, numbers if seat.isdigit() else players, "seat")

    def _set_target(self, terms: Terms, par: float) -> None:
        self.par, target = par, terms.number("target", Fraction(par))
        require_reachable(target, par)
        self.target = float(target)
        self.aim = f"Earn {figure(self.target)} in {plural(self.rounds, 'round')}, luck aside."

    @abstractmethod
    def start(self, seed: int) -> Any:
        """A series to play."""

    @abstractmethod
    def _account(self, work: Any) -> Account | None: ...

    def judge(self, work: Any) -> Judgement:
        if not (work.finished and (found := self._account(work))):
            raise InputError("The series is not over.")
        won = found.worth >= self.target - 1e-9 * max(abs(self.par), 1)
        told = (
            f"The best choices average {figure(found.par)}. {found} So you scored "
            f"{figure(found.score)}."
        )
        notes = (told, str(found.worst)) if found.worst else (told,)
        return Judgement(won, not found.slips, found.worth, notes)


class EarnAtTable(Earn):
    KEYS = f"{Earn.KEYS} referee"

    def __init__(self, game: MatrixGame, terms: Terms) -> None:
        super().__init__(terms, (game.player(0), game.player(1)))
        if game.players == ("Row", "Column"):
            game = replace(game, players=("Other", "You") if self.seat else ("You", "Other"))
        if "referee" in terms and "opponent" in terms:
            raise InputError(
                "Under a referee the other player always obeys. Leave the opponent out."
            )
        self.game, self.opponent = (
            game,
            self._opponent(game, terms.text("opponent", 400, "equilibrium")),
        )
        self.referee = referee_of(game, terms.raw("referee")) if "referee" in terms else None
        if (par := self.start(0).par()) is None or self.opponent.secret:
            raise InputError("That opponent has no par. Choose one that neither learns nor hides.")
        self._set_target(terms, par)

    def _opponent(self, game: MatrixGame, text: str) -> Opponent:
        """By its name or, if it is all numbers, its mix."""
        other = 1 - self.seat
        if not re.search(r"[^\W\d]", text):
            return mixing(game.player(other), "", list(map(float, read_mix(game, other, text))))
        found = make_opponent(
            game, text if "=" in text else text.replace(" ", "-"), other, Random(0)
        )
        return replace(found, title=game.player(other)) if text.lower() == "equilibrium" else found

    def start(self, seed: int) -> Bout:
        return Bout(self.game, self.opponent, self.referee, self.rounds, self.seat, seed)

    def _account(self, work: Bout) -> Account | None:
        return work.review()


class EarnAtCentipede(Earn):
    KEYS = f"{Earn.KEYS} moves"

    def __init__(self, game: Centipede, terms: Terms) -> None:
        super().__init__(terms, ("P1", "P2"))
        self.game = Centipede.of(terms.whole("moves", 6, 2, 100) / 2, game.family)
        names = [name for name in agents.OPPONENTS if name != "learning"]
        self.opponent = names[
            place_of(terms.text("opponent", default="perfect"), names, "opponent")
        ]
        if self.opponent in POPULATIONS and self.game != THEIR_GAME:
            raise InputError('Those people played game = "doubling", with 6 moves.')
        self._agent = _centipede_agent(self.opponent, self.game)
        if self.seat and self._agent.take[0] == 1:
            raise InputError("That opponent always takes at once, so the second seat never moves.")
        reply = review.best_reply(self.game, self.seat, self._agent.take.tolist())
        self._set_target(terms, self.rounds * reply.par)

    def start(self, seed: int) -> CentipedeSeries:
        players = (self._agent, None) if self.seat else (None, self._agent)
        return CentipedeSeries(self.game, players, self.rounds, seed)

    def _account(self, work: CentipedeSeries) -> Account | None:
        return review.account(work)


class EarnAtTree(Earn):
    def __init__(self, game: Tree, terms: Terms) -> None:
        super().__init__(terms, game.names)
        names = "equilibrium", "quantal", "random"
        name = names[place_of(terms.text("opponent", default=names[0]), names, "opponent")]
        self.game = game
        self._agent = make_agent(name, TreeSolution(game), TRAINING.default, LAMBDA.default)
        series = self.start(0)
        if (par := series.par(Round(0, series.seats))) is None:
            raise InputError("A tree in which a player forgets has no par.")
        self._set_target(terms, self.rounds * par)

    def start(self, seed: int) -> TreeSeries:
        entrants = [None if n == self.seat else self._agent for n in range(len(self.game.players))]
        return TreeSeries(self.game, entrants, self.rounds, seed, rotate=False)

    def _account(self, work: TreeSeries) -> Account | None:
        return work.review()
