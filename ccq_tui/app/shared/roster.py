"""The agents that the screens offer.

A stored key is only ever looked up among these, so nothing in the store can run a Python file.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ccq_tui.app.requests import Own
from ccq_tui.app.shared.lists import Option
from ccq_tui.engine.agents.strategies import own_strategy
from ccq_tui.engine.catalogue.presets.boards import GAMES
from ccq_tui.engine.core.text import visible
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.play.roster import Entrant, Roster
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.storage.library import saved_runs, storage_key


class Offer(NamedTuple):
    """`source` is a built-in name, an entrant, a saved run, or None for a person."""

    option: Option
    source: Entrant[Any] | Path | str | None


def game_options(own: Own) -> list[Option]:
    """The Markov games."""
    options = [Option(name, game.title, game.description) for name, game in GAMES.items()]
    if isinstance(own.game, MarkovGame) and storage_key(own.game) not in GAMES:
        options.insert(0, Option(storage_key(own.game), own.game.title, "Your own."))
    return options


def game_source(own: Own, key: object) -> MarkovGame | str:
    """What the resolver needs for one of those options. Any other key means soccer."""
    if isinstance(own.game, MarkovGame) and key == storage_key(own.game):
        return own.game
    return key if isinstance(key, str) and key in GAMES else "soccer"


def offer(key: str, entrant: Entrant[Any], source: str | None = None) -> Offer:
    about = f"{entrant.description} ({entrant.source})" if entrant.source else entrant.description
    return Offer(Option(key, entrant.title, about), source or entrant)


def agent_offers(own: Own, roster: Roster[Any], strategies: Sequence[str] = ()) -> dict[str, Offer]:
    """The user's own `strategies` are offered in a table."""
    game, built_in = roster.game, roster.built_in
    named = [x for x in own.agents if game is own.game and x.key not in built_in]
    offers = [offer(f"own {number}", entrant) for number, entrant in enumerate(named)]
    offers += [offer(name, entrant, name) for name, entrant in built_in.items()]
    if isinstance(game, MarkovGame):
        offers += [
            Offer(Option(str(path), visible(path.stem), "Saved in the Lab."), path)
            for path in saved_runs(game)
        ]
    if isinstance(game, MatrixGame):
        offers += [offer(x, roster.entrant(x), x) for x in strategies if own_strategy(x)]
    return {x.option.key: x for x in offers}
