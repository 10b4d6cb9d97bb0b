"""The rules by which any game is played, with the options that its kind takes."""

from typing import Any

from ccq_tui.engine.catalogue.resolver import Game
from ccq_tui.engine.centipede.game import Centipede
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.play.kinds.centipede_roster import CentipedeRoster
from ccq_tui.engine.play.kinds.markov_roster import MarkovRoster
from ccq_tui.engine.play.kinds.markov_rules import MarkovRules, has_ball
from ccq_tui.engine.play.kinds.table_roster import TableRoster
from ccq_tui.engine.play.kinds.table_rules import TableRules, referee_of
from ccq_tui.engine.play.kinds.tree_roster import TreeRoster
from ccq_tui.engine.play.kinds.tree_rules import TreeRules
from ccq_tui.engine.play.rules import Rules
from ccq_tui.engine.play.settings import GOALS, Conditions
from ccq_tui.engine.table.game import MatrixGame


def rules_for(game: Game, **options: Any) -> Rules[Any, Any]:
    """An option that is None is left out. One that the game has no use for is refused."""
    given = {name: value for name, value in options.items() if value is not None}

    def taking(*names: str) -> dict[str, Any]:
        return {name: given.pop(name) for name in names if name in given}

    rules: Rules[Any, Any]
    if isinstance(game, MatrixGame):
        roster = TableRoster(game, Conditions(**taking("rounds", "going_on", "noise")))
        referee = given.pop("referee", None)
        rules = TableRules(roster, None if referee is None else referee_of(game, referee))
    elif isinstance(game, MarkovGame):
        goals = GOALS.check(given.pop("goals")) if has_ball(game) and "goals" in given else None
        rules = MarkovRules(MarkovRoster(game, **taking("max_moves")), goals)
    elif isinstance(game, Centipede):
        rules = TreeRules(CentipedeRoster(game, **taking("batch", "lambda_", "rounds")))
    else:
        agents = TreeRoster(game, **taking("training", "lambda_", "equilibrium", "rounds"))
        rules = TreeRules(agents, **taking("rotate"))
    for name in given:
        raise InputError(f"The setting {name.rstrip('_')} does not apply to this {game.KIND}.")
    return rules
