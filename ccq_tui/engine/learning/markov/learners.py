"""The built-in learners, and a user's own class as one more."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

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
    """A Q learner solves each state by its `rule`. With `own_table`, Q ignores what the other did.

    One that `climbs` keeps a mixed policy too, and moves it a little towards the best action. One
    that `plans` follows the solution of the game that it has seen. A user's own has only `make`,
    a class or any function that takes a seat.
    """

    name: str
    title: str
    description: str
    source: str = ""
    rule: StageRule = StageRule.FOLLOW
    selection: str = ""
    own_table: bool = False
    on_policy: bool = False
    climbs: bool = False
    plans: bool = False
    make: Callable[[Seat], object] | None = None

    @property
    def signalled(self) -> bool:
        """Whether its two sides obey one referee."""
        return self.rule == StageRule.CORRELATED

    def suits(self, game: MarkovGame) -> bool:
        costly = self.rule in (StageRule.NASH, StageRule.CORRELATED, StageRule.LIBERTARIAN)
        needs_equilibria = not game.zero_sum if self.plans else costly
        return not needs_equilibria or max(game.shape[1:]) <= MAX_FOR_EQUILIBRIA

    def blind_spot(self, game: MarkovGame) -> str:
        """Why it may never reach an equilibrium of this game, or nothing if it should."""
        if self.rule == StageRule.FRIEND and not self.own_table:
            return "It expects the other player to help"
        if self.rule == StageRule.FOE and not game.zero_sum:
            why = "which need not be an equilibrium unless the game is zero-sum"
            return f"It expects the worst, {why}"
        if self.rule == StageRule.LIBERTARIAN and not game.zero_sum:
            return "It lets each side follow a different signal"
        return ""

    def epsilons(self, settings: Settings) -> tuple[float, float]:
        """The first and the last. Neither is quite 0, so that one can decay to the other."""
        first, last = settings.epsilon, settings.epsilon_end
        if first is None:
            first = 0.1 if self.plans else 1.0
        if last is None:
            last = min(first, 0.001) if self.own_table or self.make else first
        return max(first, 1e-12), max(last, 1e-12)


_CEQ = "Greenwald and Hall 2003"
Q_LEARNERS = {
    learner.name: learner
    for learner in (
        Learner("q", "Q-learning", "Learns as if it were alone.", "Watkins 1989",
                StageRule.FRIEND, own_table=True),
        Learner("sarsa", "SARSA", "Learns alone, from the moves it really makes.",
                "Rummery and Niranjan 1994", StageRule.FRIEND, own_table=True, on_policy=True),
        Learner("friend-q", "Friend-Q", "Expects the other player to help.", "Littman 2001",
                StageRule.FRIEND),
        Learner("foe-q", "Foe-Q", "Expects the worst: minimax in every state.", "Littman 1994",
                StageRule.FOE),
        Learner("nash-q", "Nash-Q", "Plays a Nash equilibrium in every state.",
                "Hu and Wellman 2003", StageRule.NASH),
        Learner("uce-q", "uCE-Q", "Obeys the referee with the best total.", _CEQ,
                StageRule.CORRELATED, "utilitarian"),
        Learner("ece-q", "eCE-Q", "Obeys the referee best for the worse off.", _CEQ,
                StageRule.CORRELATED, "egalitarian"),
        Learner("rce-q", "rCE-Q", "Obeys the referee best for the better off.", _CEQ,
                StageRule.CORRELATED, "republican"),
        Learner("lce-q", "lCE-Q", "Each obeys the referee best for itself.", _CEQ,
                StageRule.LIBERTARIAN, "libertarian"),
        Learner("wolf-phc", "WoLF-PHC", "Mixes its moves, and adapts faster when losing.",
                "Bowling and Veloso 2002", StageRule.FRIEND, own_table=True, climbs=True),
    )
}  # fmt: skip
MODEL_BASED = Learner(
    "model-based", "Model-based", "Counts outcomes, and solves that game.", plans=True
)
LEARNERS = {**Q_LEARNERS, MODEL_BASED.name: MODEL_BASED}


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
    return Learner(visible(name), visible(name), visible(about), make=found)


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
