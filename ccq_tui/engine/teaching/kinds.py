"""Which kind of goal a challenge's keys describe."""

from collections.abc import Sequence
from typing import Any

from ccq_tui.engine.catalogue.resolver import written
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.teaching import design
from ccq_tui.engine.teaching.goal import Goal
from ccq_tui.engine.teaching.playing import PlayGoal
from ccq_tui.engine.teaching.terms import Terms, place_of
from ccq_tui.engine.teaching.training import TrainGoal

MAX_CELLS, MAX_NODES = 100, 1000
# By the goal's name, and the kind of game.
_GOALS: dict[str, dict[str, Any]] = {
    "play": dict.fromkeys(("table", "centipede", "tree", "Markov game"), PlayGoal),
    "edit": {"table": design.EditPayoffs},
    "referee": {"table": design.DesignReferee},
    "mix": {"table": design.DesignMix},
    "train": {"Markov game": TrainGoal},
}


def make_goal(terms: Terms, other_keys: Sequence[str]) -> Goal:
    name = list(_GOALS)[place_of(terms.text("goal", default="play"), list(_GOALS), "goal")]
    game = written(terms.raw("game"))
    if not (kind := _GOALS[name].get(game.KIND)):
        raise InputError(
            f"The goal '{name}' needs a {next(iter(_GOALS[name]))}, not a {game.KIND}."
        )
    if getattr(game, "size", 0) > MAX_CELLS or getattr(game, "nodes", 0) > MAX_NODES:
        raise InputError(f"A challenge's game has up to {MAX_CELLS} cells or {MAX_NODES:,} nodes.")
    for key in (x for x in ("equilibrium", "column_plays") if x in terms and name != "edit"):
        raise InputError(f'With {key}, add the line: goal = "edit"')
    terms.allow_only([*other_keys, *kind.keys(game).split()])
    goal: Goal = kind(game, terms)
    return goal
