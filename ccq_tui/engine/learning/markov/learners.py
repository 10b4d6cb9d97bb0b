"""The built-in learners, and a user's own class as one more."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from inspect import signature
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any

from ccq_tui.engine.core import user_code
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.spelling import known_as, suggestion
from ccq_tui.engine.core.text import quoted, visible
from ccq_tui.engine.learning.dynamics.settings import DYNAMICS, rule_named
from ccq_tui.engine.learning.markov.settings import Settings
from ccq_tui.engine.markov.stage_rules import MAX_FOR_EQUILIBRIA, StageRule

if TYPE_CHECKING:
    from ccq_tui.engine.catalogue.resolver import Kind
    from ccq_tui.engine.markov.game import MarkovGame


@dataclass(frozen=True)
class Learner:
    """A Q learner solves each state by its `rule`. With `own_table`, Q ignores what the other did.

    One that `climbs` keeps a mixed policy too, and moves it a little towards the best action. One
    that `plans` follows the solution of the game that it has seen. A user's own has only `make`,
    a class or any function that takes a seat. `label` is a name that the user gave it.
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
    make: Callable[..., object] | None = None
    label: str = ""

    @property
    def own_settings(self) -> dict[str, Any]:
        """The keywords that its class is given, as plain values."""
        return {name: _plain(x) for name, x in getattr(self.make, "keywords", {}).items()}

    def takes(self, names: Iterable[str]) -> list[str]:
        """Those that its class has as keywords, and that are not fixed already.

        A seat has its own generator, so the run's seed is not among them.
        """
        rest = list(signature(self.make).parameters.values())[1:] if self.make else []
        usual = {x.name for x in Settings.declared()}
        named = {x.name for x in rest} - {"seed"} - (usual & self.own_settings.keys())
        anything = any(x.kind == x.VAR_KEYWORD for x in rest)
        return [x for x in names if x in named or (anything and x not in usual)]

    def given(self, settings: Mapping[str, Any]) -> Learner:
        """With those of the settings that its class takes."""
        own = {name: settings[name] for name in self.takes(settings)}
        return _own(partial(self.make, **own), self.label) if self.make and own else self

    def called(self, label: object) -> Learner:
        return replace(self, label=visible(str(label)), title=visible(str(label)))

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
    if isinstance(source, str) and (known := known_as(source, LEARNERS)):
        return LEARNERS[known]
    if isinstance(source, str) and not user_code.is_reference(source):
        near = suggestion(source, [*LEARNERS, *DYNAMICS])
        advice = f"Give my.py:name, or choose from {', '.join(LEARNERS)}"
        raise InputError(f"There is no learner {quoted(source)}.{near} {advice}.")
    found = user_code.load(source) if isinstance(source, str) else source
    if isinstance(found, Learner):
        return found
    if not callable(found):
        hint = " Pass its class, so that each seat gets its own." if hasattr(found, "act") else ""
        kind = type(found).__name__
        raise InputError(f"A learner is a name or a class, not of type {kind}.{hint}")
    try:
        signature(found).bind_partial(None)
    except TypeError, ValueError:
        raise InputError("A learner is a class that is made from one argument, its seat.") from None
    return _own(found)


def _own(make: Callable[..., object], label: str = "") -> Learner:
    """`functools.partial` gives a class settings of its own, and these go in its title."""
    made = getattr(make, "func", make)
    name = visible(str(getattr(made, "name", getattr(made, "__name__", "Learner"))))
    about = (made.__doc__ or "").strip().partition("\n")[0] or "Your own."
    learner = Learner(name, label or name, visible(about), make=make, label=label)
    own = ", ".join(f"{key} {x}" for key, x in learner.own_settings.items())
    return replace(learner, title=visible(f"{learner.title} ({own})")) if own else learner


def _plain(value: object) -> object:
    """As a table or a file can hold it."""
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, Real):
        return int(value) if isinstance(value, Integral) else float(value)
    return visible(str(getattr(value, "__name__", value)))[:200]


def kinds_for(learner: object) -> tuple[Kind, ...]:
    """The kinds of game that a learner trains on. The first wins where two share a name."""
    if rule_named(learner):
        return ("table",)
    cfr = isinstance(learner, str) and learner.lower().startswith("cfr")
    return ("tree",) if cfr else ("Markov game", "table", "tree")


def require_suited(learner: Learner, game: MarkovGame) -> None:
    if learner.make and not user_code.takes(learner.make, 1):
        own = "Give each of its other arguments a value or a default."
        raise InputError(f"{learner.name} must be made from one argument, its seat. {own}")
    if not learner.suits(game):
        others = ", ".join(name for name, other in LEARNERS.items() if other.suits(game))
        raise InputError(
            f"{learner.title} takes up to {MAX_FOR_EQUILIBRIA} actions a player. For "
            f"{game.title}, choose from {others}, or a learner of your own."
        )
