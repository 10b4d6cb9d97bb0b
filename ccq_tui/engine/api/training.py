"""The public functions that train learners."""

from typing import TYPE_CHECKING, Any

from ccq_tui.engine.catalogue.resolver import Kind, resolve, table, tree
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.learning.dynamics.settings import DynamicsSettings, rule_named

if TYPE_CHECKING:
    from ccq_tui.engine.learning.cfr.training import TreeRun
import numpy as np

from ccq_tui.engine.api.playing import agent as get_agent
from ccq_tui.engine.catalogue.resolver import markov_game
from ccq_tui.engine.learning.markov.learners import get_learner
from ccq_tui.engine.learning.markov.run import Run
from ccq_tui.engine.learning.markov.settings import SEEDS
from ccq_tui.engine.learning.markov.sweep import Sweep, lessons, run_sweep


def train(game: object, learner: object, learner_b: object = None, **settings: Any) -> Any:
    """On a Markov game, a `Run`, or with `seeds` a list of them. On a tree, a `TreeRun` of CFR+.

    A second learner takes B's seat. The keywords are the settings, and in a Markov game also
    `opponent`, a fixed agent, and `measure`, to record exploitability along the way. A table is
    repeated for a Markov learner, and learning dynamics on it give a `DynamicsRun`.
    """
    found = resolve(game, *kinds_for(learner))
    if found.KIND == "tree":
        return _train_tree(found, learner, learner_b, settings)
    if rule := rule_named(learner):
        from ccq_tui.engine.learning.dynamics.training import run_dynamics

        if learner_b:
            raise InputError("Both players follow the same dynamics.")
        return run_dynamics(table(found), rule, DynamicsSettings.of(**settings))

    if found.KIND == "table":
        from ccq_tui.engine.agents.repeat import repeat

        found = repeat(found, settings.pop("noise", 0), one_shot=settings.pop("one_shot", False))
    return train_markov(found, learner, learner_b, **settings)


def kinds_for(learner: object) -> tuple[Kind, ...]:
    """What it can train on."""
    if rule_named(learner):
        return ("table",)
    cfr = isinstance(learner, str) and learner.lower().startswith("cfr")
    return ("tree",) if cfr else ("Markov game", "table", "tree")


def _train_tree(
    game: object, learner: object, second: object, settings: dict[str, Any]
) -> "TreeRun":
    from ccq_tui.engine.learning.cfr.settings import Iterations, require_learner
    from ccq_tui.engine.learning.cfr.training import train_cfr

    for name in (learner, second or learner):
        require_learner(name)
    settings.pop("measure", None)  # It always is.
    return train_cfr(tree(game), Iterations.of(**settings))


def train_markov(
    game: object,
    learner: object,
    learner_b: object = None,
    *,
    seeds: int | None = None,
    opponent: object = None,
    measure: bool = False,
    **settings: Any,
) -> Run | Sweep:
    runs = sweep(
        game,
        [learner],
        learner_b,
        seeds=1 if seeds is None else seeds,
        opponent=opponent,
        measure=measure,
        **{name: [value] for name, value in settings.items()},
    )
    return runs[0] if seeds is None else runs


def sweep(
    game: object,
    learners: object,
    learner_b: object = None,
    *,
    seeds: int = SEEDS.default,
    opponent: object = None,
    measure: bool = False,
    **settings: Any,
) -> Sweep:
    """Train every combination. The learners, and any setting, may be a list."""

    def listed(value: Any) -> list[Any]:
        return list(value) if isinstance(value, list | range | np.ndarray) else [value]

    played = markov_game(game)
    groups = lessons(
        played,
        [get_learner(x) for x in (learners if isinstance(learners, tuple) else listed(learners))],
        {name: listed(value) for name, value in settings.items()},
        seeds,
        None if opponent is None else get_agent(played, opponent),
        None if learner_b is None else get_learner(learner_b),
    )
    return run_sweep(groups, measure=measure)


def env(game: object, *, max_moves: int | None = None, render_mode: str | None = None) -> Any:
    """The game as a PettingZoo parallel environment."""
    try:
        from ccq_tui.engine.learning.markov.environment import Environment
    except ImportError as error:
        raise InputError(f"env needs PettingZoo: pip install pettingzoo ({error}).") from error
    return Environment(markov_game(game), max_moves, render_mode)
