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
# Each goal, with the kind of game that it needs.
_GOALS: dict[str, tuple[Any, str | None]] = {
    "play": (PlayGoal, None),
    "edit": (design.EditPayoffs, "table"),
    "referee": (design.DesignReferee, "table"),
    "mix": (design.DesignMix, "table"),
    "train": (TrainGoal, "Markov game"),
}


def make_goal(terms: Terms, other_keys: Sequence[str]) -> Goal:
    name = list(_GOALS)[place_of(terms.text("goal", default="play"), list(_GOALS), "goal")]
    game, (kind, needed) = written(terms.raw("game")), _GOALS[name]
    if needed not in (None, game.KIND):
        raise InputError(f"The goal '{name}' needs a {needed}, not a {game.KIND}.")
    if getattr(game, "size", 0) > MAX_CELLS or getattr(game, "nodes", 0) > MAX_NODES:
        raise InputError(f"A challenge's game has up to {MAX_CELLS} cells or {MAX_NODES:,} nodes.")
    for key in ("equilibrium", "column_plays"):
        if key in terms and name != "edit":
            raise InputError(f'With {key}, add the line: goal = "edit"')
    terms.allow_only([*other_keys, *kind.keys(game).split()])
    goal: Goal = kind(game, terms)
    return goal
