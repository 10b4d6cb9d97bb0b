"""Any game as plain data, to be stored or sent. Reading it opens no file and runs no code."""

from collections.abc import Mapping
from itertools import product
from typing import Any

from ccq_tui.engine.catalogue.presets.boards import is_built_in
from ccq_tui.engine.catalogue.resolver import Game, written
from ccq_tui.engine.catalogue.sheet import Sheet
from ccq_tui.engine.catalogue.tables.export import write_rule
from ccq_tui.engine.catalogue.tables.nfg import write_nfg
from ccq_tui.engine.catalogue.trees.efg import write_efg
from ccq_tui.engine.centipede.game import Centipede
from ccq_tui.engine.core.tabular import plain
from ccq_tui.engine.core.text import visible
from ccq_tui.engine.many.game import ManyTable
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.markov.rules import Outcome
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.engine.tree.game import Tree


def packed(game: Game) -> dict[str, Any]:
    if isinstance(game, Centipede):
        return {"endings": plain(game.endings)}
    if isinstance(game, Tree):
        return {"text": write_efg(game), "story": game.story}
    if isinstance(game, MarkovGame):
        return {"text": game.name} if is_built_in(game) else _packed_markov(game)
    sheet = Sheet.of(game)
    if isinstance(game, MatrixGame | ManyTable) and not sheet.rule:
        return {"text": write_nfg(game), "story": sheet.story}
    return {"text": write_rule(game), "story": sheet.story}


def unpacked(data: Mapping[str, Any]) -> Game:
    if "endings" in data:
        return Centipede.custom(data["endings"])
    return written(data["text"]) if "text" in data else _unpacked_markov(data)


def _packed_markov(game: MarkovGame) -> dict[str, Any]:
    """A user's own. Its states and actions keep their values if JSON has such, or else are text."""
    entries = product(game.index, *game.actions)
    return {
        "title": game.title,
        "states": _data(tuple(game.index)),
        "actions": _data(game.actions),
        "start": _data(tuple(game.start.items())),
        "discount": game.discount,
        "outcomes": [[_data(x[:4]) for x in game.outcomes(*entry)] for entry in entries],
    }


def _unpacked_markov(data: Mapping[str, Any]) -> MarkovGame:
    states, actions, title = _value(data["states"]), _value(data["actions"]), data["title"]
    outcomes = dict(zip(product(states, *actions), _value(data["outcomes"])))
    return MarkovGame.from_rules(
        title,
        lambda *entry: [Outcome(*x[:4]) for x in outcomes[entry]],
        states=states,
        actions=actions,
        start={states[number]: chance for number, chance in data["start"]},
        discount=data["discount"],
    )


def _data(value: object) -> object:
    if isinstance(value, tuple):
        return [_data(x) for x in value]
    return value if isinstance(value, int | float | None) else str(value)


def _value(data: Any) -> Any:
    if isinstance(data, list):
        return tuple(map(_value, data))
    return visible(data) if isinstance(data, str) else data
