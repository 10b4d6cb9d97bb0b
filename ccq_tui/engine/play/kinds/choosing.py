"""The rules by which any game is played, with the options that its kind takes."""

from collections.abc import Iterable
from typing import Any

from ccq_tui.engine.catalogue.resolver import Game
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.play.rules import AnyRules
from ccq_tui.engine.play.settings import GOALS, Conditions
from ccq_tui.engine.table.game import MatrixGame
lazy from ccq_tui.engine.catalogue.sheet import Sheet
lazy from ccq_tui.engine.catalogue.tables.rules import with_headcount
lazy from ccq_tui.engine.centipede.game import Centipede
lazy from ccq_tui.engine.play.kinds.centipede_roster import CentipedeRoster
lazy from ccq_tui.engine.play.kinds.many_roster import ManyRoster
lazy from ccq_tui.engine.play.kinds.many_rules import ManyRules
lazy from ccq_tui.engine.play.kinds.markov_roster import MarkovRoster
lazy from ccq_tui.engine.play.kinds.markov_rules import MarkovRules, has_ball
lazy from ccq_tui.engine.play.kinds.table_roster import TableRoster
lazy from ccq_tui.engine.play.kinds.table_rules import TableRules, referee_of
lazy from ccq_tui.engine.play.kinds.tree_roster import TreeRoster
lazy from ccq_tui.engine.play.kinds.tree_rules import TreeRules

_OPTIONS = {
    "table": ("rounds", "going_on", "noise", "referee"),
    "Markov game": ("max_moves", "goals", "start"),
    "centipede": ("rounds", "batch", "lambda_"),
    "tree": ("rounds", "training", "lambda_", "equilibrium", "rotate"),
    "many-player table": ("rounds",),
    "crowd": ("rounds", "group"),
}


def unused(game: Game, options: Iterable[str]) -> list[str]:
    """Those of the options that this kind of game has no use for."""
    if game.KIND == "continuous game":
        raise InputError(
            "A game of real numbers can be solved, but not played. Put its choices on a grid, as "
            "in x in 0..120 step 5."
        )
    return [name for name in options if name not in _OPTIONS[game.KIND]]


def rules_for(game: Game, **options: Any) -> AnyRules:
    """An option that is None is left out. One that the game has no use for is refused."""
    given = {name: value for name, value in options.items() if value is not None}
    for name in unused(game, given):
        raise InputError(f"The setting {name.rstrip('_')} does not apply to this {game.KIND}.")
    if isinstance(game, MatrixGame):
        referee = referee_of(game, given.pop("referee")) if "referee" in given else None
        return TableRules(TableRoster(game, Conditions(**given)), referee)
    if isinstance(game, MarkovGame):
        goals = GOALS.check(given.pop("goals")) if "goals" in given else None
        if goals and not has_ball(game):
            raise InputError("Only a game with a ball is played to a number of goals.")
        return MarkovRules(MarkovRoster(game, **given), goals)
    if isinstance(game, Centipede):
        return TreeRules(CentipedeRoster(game, **given))
    if game.KIND == "crowd" and "group" in given:
        return rules_for(with_headcount(Sheet.of(game), given.pop("group")).game(), **given)
    if game.KIND == "crowd" or game.KIND == "many-player table":
        return ManyRules(ManyRoster(game, **given))
    assert game.KIND == "tree"
    rotate = given.pop("rotate", False)
    return TreeRules(TreeRoster(game, **given), rotate)
