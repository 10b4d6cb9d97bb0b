"""The public functions that train learners."""

from collections.abc import Callable, Mapping, Sequence
from inspect import getdoc
from itertools import islice
from typing import Any, Concatenate, Literal, TypedDict, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from ccq_tui.engine.agents.repeat import repeat
from ccq_tui.engine.api.playing import agent as get_agent
from ccq_tui.engine.catalogue.resolver import markov_game, resolve, table
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.settings import Declared
from ccq_tui.engine.learning.cfr.training import Iterations, TreeRun, train_cfr
from ccq_tui.engine.learning.dynamics.run import DynamicsRun, run_dynamics
from ccq_tui.engine.learning.dynamics.settings import DYNAMICS, DynamicsSettings, rule_named
from ccq_tui.engine.learning.markov.learners import LEARNERS, Learner, get_learner, kinds_for
from ccq_tui.engine.learning.markov.learning_curves import SHORT, train_all
from ccq_tui.engine.learning.markov.protocol import LearnerProtocol, Seat
from ccq_tui.engine.learning.markov.run import Run
from ccq_tui.engine.learning.markov.settings import Settings
from ccq_tui.engine.learning.markov.sweep import SeedSweep, Sweep, lessons
lazy from ccq_tui.engine.learning.markov.environment import Environment

type Numbers = float | Sequence[float | None] | NDArray[Any]
type OwnLearner = Callable[Concatenate[Seat, ...], LearnerProtocol]
type AnyLearner = str | Learner | OwnLearner
type DynamicsName = Literal["replicator", "fictitious-play", "hedge", "regret-matching"]


class MarkovKeywords[Number, Word](TypedDict, total=False):
    """`train` takes one value for each setting, and `sweep` one or several."""

    steps: Number
    until: Number | None
    seed: Number
    discount: Number | None
    schedule: Word
    alpha: Number
    alpha_end: Number
    epsilon: Number | None
    epsilon_end: Number | None
    delta: Number | None
    initial: Number | NDArray[Any] | list[Any]
    restart: Word
    restart_after: Number | None
    seat: Word
    track_state: object
    track_a: object
    track_b: object
    updates: Word
    opponent: object
    measure: bool


class TrainKeywords(MarkovKeywords[float, str], total=False):
    noise: float
    one_shot: bool


@overload
def train(  # type: ignore[overload-overlap]
    game: object, learner: Literal["cfr", "cfr+"], learner_b: str | None = None, *,
    steps: float | None = None, until: float | None = None, measure: bool = True,
) -> TreeRun: ...  # fmt: skip
@overload
def train(  # type: ignore[overload-overlap]
    game: object, learner: DynamicsName, *, steps: float | None = None, seed: int = 0,
    populations: int | None = None, start: str | None = None,
) -> DynamicsRun: ...  # fmt: skip
@overload
def train(
    game: object, learner: AnyLearner, learner_b: AnyLearner | None = None, *,
    seeds: None = None, **settings: Unpack[TrainKeywords],
) -> Run: ...  # fmt: skip
@overload
def train(
    game: object, learner: AnyLearner, learner_b: AnyLearner | None = None, *,
    seeds: int, **settings: Unpack[TrainKeywords],
) -> Sweep: ...  # fmt: skip
@overload
def train(
    game: object, learner: OwnLearner, learner_b: AnyLearner | None = None, *,
    seeds: int, **settings: Any,
) -> Sweep: ...  # fmt: skip
@overload
def train(
    game: object, learner: OwnLearner, learner_b: AnyLearner | None = None, **settings: Any
) -> Run: ...
def train(
    game: object, learner: AnyLearner, learner_b: AnyLearner | None = None, **settings: Any
) -> Run | Sweep | TreeRun | DynamicsRun:
    """Train a learner on a game. The keywords are the settings that are listed below.

    On a Markov game it gives a `Run`, or with `seeds` a `Sweep`. The learner is a name, or a class
    that follows `LearnerProtocol`, and `learner_b` takes B's seat. Such a class's own keywords are
    settings too. `opponent` is a fixed agent to train against, and `measure` records exploitability
    along the way. These learners play a table repeatedly, with `noise` if that is given, or once
    with `one_shot`.

    On a tree, "cfr" gives a `TreeRun`. On a table, learning dynamics give a `DynamicsRun`.
    """
    found = resolve(game, *kinds_for(learner))
    if found.KIND == "tree":
        for name in (learner, learner_b or learner):
            if not (isinstance(name, str) and name.lower() in ("cfr", "cfr+")):
                raise InputError(f"The learner for a tree is cfr, not {name!r:.40}.")
        settings.pop("measure", None)  # CFR+ always measures.
        return train_cfr(found, Iterations.of(**settings))
    if rule := rule_named(learner):
        if learner_b:
            raise InputError("Both players follow the same dynamics.")
        return run_dynamics(table(found), rule, DynamicsSettings.of(**settings))
    if found.KIND == "table":
        found = repeat(found, settings.pop("noise", 0), one_shot=settings.pop("one_shot", False))
    seeds = settings.pop("seeds", None)
    # A list is no value for one setting, and must not turn into a sweep.
    settings |= {key: [x] for key, x in settings.items() if key not in ("opponent", "measure")}
    if seeds is None:
        settings.setdefault("measure", False)
    runs = sweep(found, [learner], learner_b, seeds=1 if seeds is None else seeds, **settings)
    return runs[0] if seeds is None else SeedSweep(runs.groups)


@overload
def sweep(
    game: object, learners: AnyLearner | Sequence[AnyLearner], learner_b: AnyLearner | None = None,
    *, seeds: int = 1, **settings: Unpack[MarkovKeywords[Numbers, str | Sequence[str]]],
) -> Sweep: ...  # fmt: skip
@overload
def sweep(
    game: object, learners: OwnLearner | list[Any] | tuple[Any, ...] | Mapping[str, Any],
    learner_b: AnyLearner | None = None, *, seeds: int = 1, **settings: Any,
) -> Sweep: ...  # fmt: skip
def sweep(
    game: object, learners: Any, learner_b: Any = None, *, seeds: int = 1, **settings: Any
) -> Sweep:
    """Train every combination. The learners, and any of `train`'s settings, may be a list.

    A keyword of a learner's own class is a setting too, and a dictionary names the learners. Runs
    that cannot be repeated later for their curves are measured as they go, unless `measure` is off.
    """
    played, opponent = markov_game(game), settings.pop("opponent", None)
    measure = settings.pop("measure", None)
    if isinstance(learners, Mapping):
        learners = [get_learner(x).called(name) for name, x in learners.items()]
    groups = lessons(
        played,
        list(map(get_learner, _listed("learners", learners))),
        {name: _listed(name, value) for name, value in settings.items()},
        seeds,
        None if opponent is None else get_agent(played, opponent),
        None if learner_b is None else get_learner(learner_b),
    )
    if measure is None:
        measure = any(
            x.opponent or x.own_settings or not x.is_compiled or x.settings.steps > SHORT
            for x, *_ in groups
        )
    runs = iter(train_all([lesson for group in groups for lesson in group], measure=measure))
    return Sweep([list(islice(runs, len(group))) for group in groups])


def _listed(name: str, value: Any) -> list[Any]:
    if isinstance(value, tuple) and name.startswith("track"):  # It is one state, or one action.
        return [value]
    if name == "initial" and isinstance(value, np.ndarray) and value.ndim > 1:  # It is one table.
        return [value]
    return list(value) if isinstance(value, list | tuple | range | np.ndarray) else [value]


def env(
    game: object,
    *,
    observations: Literal["index", "one-hot", "board"] = "index",
    max_moves: int | None = None,
    render_mode: str | None = None,
) -> Environment:
    """The game as a PettingZoo parallel environment."""
    try:
        make = Environment  # The import happens here.
    except ImportError as error:
        raise InputError(f"env needs PettingZoo: pip install pettingzoo ({error}).") from error
    return make(markov_game(game), observations, max_moves, render_mode)


def _reference(title: str, learners: dict[str, str], settings: type[Declared]) -> str:
    """A section of `help(train)`."""
    lines = [f"Learners for {title}:", *(f"  {name}: {x}" for name, x in learners.items())]
    lines.append("Their settings:")
    for x in settings.declared():
        choices = f" ({' or '.join(x.choices)})" if x.choices else ""
        lines.append(f"  {x.name}{choices}: {x.help} Default: {x.text or x.unset}.")
    return "\n".join(["", *lines, ""])


train.__doc__ = (
    f"{getdoc(train)}\n"
    + _reference("a Markov game", {name: x.description for name, x in LEARNERS.items()}, Settings)
    + _reference("a tree", {"cfr": "CFR+, for every player."}, Iterations)
    + _reference("a table", {name: x[1] for name, x in DYNAMICS.items()}, DynamicsSettings)
)
