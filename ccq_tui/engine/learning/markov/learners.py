"""Learners as objects: the built-in ones, and a wrapper for a user's own class."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from ccq_tui.engine.core import user_code
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.text import quoted, visible
from ccq_tui.engine.learning.dynamics.settings import rule_named
from ccq_tui.engine.learning.markov.settings import Settings
from ccq_tui.engine.markov.stage_rules import MAX_FOR_EQUILIBRIA, StageRule

if TYPE_CHECKING:
    from ccq_tui.engine.catalogue.resolver import Kind
    from ccq_tui.engine.learning.markov.protocol import Seat
    from ccq_tui.engine.markov.game import MarkovGame


@dataclass(frozen=True)
class Learner:
    name: str
    title: str
    description: str
    epsilon: ClassVar = 1.0  # at the first step, unless the settings say otherwise

    @property
    def turns_greedy(self) -> bool:
        """Whether epsilon falls towards 0 unless the settings say otherwise."""
        return True

    def suits(self, game: MarkovGame) -> bool:
        return True

    def blind_spot(self, game: MarkovGame) -> str:
        """Why it may never reach an equilibrium of this game, or nothing if it should."""
        return ""

    def epsilons(self, settings: Settings) -> tuple[float, float]:
        """The first and the last. Neither is quite 0, so that one can decay to the other."""
        first = self.epsilon if settings.epsilon is None else settings.epsilon
        usual = min(first, 0.001) if self.turns_greedy else first
        last = usual if settings.epsilon_end is None else settings.epsilon_end
        return max(first, 1e-12), max(last, 1e-12)


@dataclass(frozen=True)
class OwnLearner(Learner):
    """A user's class, or any function from a seat to an object of one."""

    make: Callable[[Seat], object]


@dataclass(frozen=True)
class QLearner(Learner):
    """With `own_table`, each player's Q ignores what the other did.

    One that `climbs` keeps a mixed policy too, and moves it a little towards the best action.
    """

    source: str
    rule: StageRule
    selection: str = ""
    own_table: bool = False
    on_policy: bool = False
    climbs: bool = False

    @property
    def signalled(self) -> bool:
        """Whether its two sides obey one referee."""
        return self.rule == StageRule.CORRELATED

    @property
    def turns_greedy(self) -> bool:
        return self.own_table

    @property
    def never_mixes(self) -> bool:
        return self.own_table and not self.climbs

    def suits(self, game: MarkovGame) -> bool:
        scales = self.rule in (StageRule.FRIEND, StageRule.FOE)
        return scales or max(game.shape[1:]) <= MAX_FOR_EQUILIBRIA

    def blind_spot(self, game: MarkovGame) -> str:
        if self.rule == StageRule.FRIEND and not self.own_table:
            return "It expects the other player to help"
        if self.rule == StageRule.FOE and not game.zero_sum:
            why = "which need not be an equilibrium unless the game is zero-sum"
            return f"It expects the worst, {why}"
        if self.rule == StageRule.LIBERTARIAN and not game.zero_sum:
            return "It lets each side follow a different signal"
        return ""


@dataclass(frozen=True)
class ModelLearner(Learner):
    epsilon: ClassVar = 0.1

    @property
    def turns_greedy(self) -> bool:
        return False

    def suits(self, game: MarkovGame) -> bool:
        return game.zero_sum or max(game.shape[1:]) <= MAX_FOR_EQUILIBRIA


_CEQ = "Greenwald and Hall 2003"
Q_LEARNERS = {
    learner.name: learner
    for learner in (
        QLearner("q", "Q-learning", "Learns as if it were alone.", "Watkins 1989",
                 StageRule.FRIEND, own_table=True),
        QLearner("sarsa", "SARSA", "Learns alone, from the moves it really makes.",
                 "Rummery and Niranjan 1994", StageRule.FRIEND, own_table=True, on_policy=True),
        QLearner("friend-q", "Friend-Q", "Expects the other player to help.", "Littman 2001",
                 StageRule.FRIEND),
        QLearner("foe-q", "Foe-Q", "Expects the worst: minimax in every state.", "Littman 1994",
                 StageRule.FOE),
        QLearner("nash-q", "Nash-Q", "Plays a Nash equilibrium in every state.",
                 "Hu and Wellman 2003", StageRule.NASH),
        QLearner("uce-q", "uCE-Q", "Obeys the referee with the best total.", _CEQ,
                 StageRule.CORRELATED, "utilitarian"),
        QLearner("ece-q", "eCE-Q", "Obeys the referee best for the worse off.", _CEQ,
                 StageRule.CORRELATED, "egalitarian"),
        QLearner("rce-q", "rCE-Q", "Obeys the referee best for the better off.", _CEQ,
                 StageRule.CORRELATED, "republican"),
        QLearner("lce-q", "lCE-Q", "Each obeys the referee best for itself.", _CEQ,
                 StageRule.LIBERTARIAN, "libertarian"),
        QLearner("wolf-phc", "WoLF-PHC", "Mixes its moves, and adapts faster when losing.",
                 "Bowling and Veloso 2002", StageRule.FRIEND, own_table=True, climbs=True),
    )
}  # fmt: skip
MODEL_BASED = ModelLearner("model-based", "Model-based", "Counts outcomes, and solves that game.")
LEARNERS: dict[str, Learner] = {**Q_LEARNERS, MODEL_BASED.name: MODEL_BASED}


def get_learner(source: object) -> Learner:
    """From a built-in name, `my.py:name`, a class that acts and observes, or a learner."""
    if isinstance(source, str) and source.lower() in LEARNERS:
        return LEARNERS[source.lower()]
    if isinstance(source, str) and not user_code.is_reference(source):
        advice = f"Give my.py:name, or choose from {', '.join(LEARNERS)}"
        raise InputError(f"There is no learner {quoted(source)}. {advice}.")
    found = user_code.load(source) if isinstance(source, str) else source
    if isinstance(found, Learner):
        return found
    if not callable(found):
        hint = " Pass its class, so that each seat gets its own." if hasattr(found, "act") else ""
        kind = type(found).__name__
        raise InputError(f"A learner is a name or a class, not of type {kind}.{hint}")
    if not user_code.takes(found, 1):
        raise InputError("A learner is a class that is made from one argument, its seat.")
    # `functools.partial` gives a class settings of its own, and these go in its name.
    made, keywords = getattr(found, "func", found), getattr(found, "keywords", {})
    name = str(getattr(made, "name", getattr(made, "__name__", "Learner")))
    name += f" ({', '.join(f'{key} {x}' for key, x in keywords.items())})" if keywords else ""
    about = (made.__doc__ or "").strip().partition("\n")[0] or "Your own."
    return OwnLearner(visible(name), visible(name), visible(about), found)


def kinds_for(learner: object) -> tuple[Kind, ...]:
    """The kinds of game that a learner trains on. The first wins where two share a name."""
    if rule_named(learner):
        return ("table",)
    cfr = isinstance(learner, str) and learner.lower().startswith("cfr")
    return ("tree",) if cfr else ("Markov game", "table", "tree")


def require_suited(learner: Learner, game: MarkovGame) -> None:
    if not learner.suits(game):
        others = ", ".join(name for name, other in LEARNERS.items() if other.suits(game))
        raise InputError(
            f"{learner.title} takes up to {MAX_FOR_EQUILIBRIA} actions a player. For "
            f"{game.title}, choose from {others}, or a learner of your own."
        )
