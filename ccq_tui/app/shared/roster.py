"""The games and agents that the screens offer.

A stored key is only ever looked up among these, so nothing in the store can run a Python file.
"""

from pathlib import Path
from typing import NamedTuple

from ccq_tui.app.requests import Own
from ccq_tui.app.shared.lists import Option
from ccq_tui.engine.catalogue.presets.boards import GAMES
from ccq_tui.engine.core.text import visible
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.play.roster import Entrant, built_in_agents
from ccq_tui.storage.library import saved_runs, storage_key


class Offer(NamedTuple):
    """`source` is an entrant, a saved run that is yet to be read, or None for a person."""

    option: Option
    source: Entrant | Path | None


def game_options(own: Own) -> list[Option]:
    options = [Option(name, game.title, game.description) for name, game in GAMES.items()]
    if own.game and storage_key(own.game) not in GAMES:
        options.insert(0, Option(storage_key(own.game), own.game.title, "Your own."))
    return options


def game_source(own: Own, key: object) -> MarkovGame | str:
    """What the resolver needs for one of the options. Any other key means soccer."""
    if own.game and key == storage_key(own.game):
        return own.game
    return key if isinstance(key, str) and key in GAMES else "soccer"


def offer(key: str, entrant: Entrant) -> Offer:
    return Offer(Option(key, entrant.title, entrant.description), entrant)


def agent_offers(own: Own, game: MarkovGame) -> dict[str, Offer]:
    built_in = built_in_agents(game)
    named = [x for x in own.agents if game is own.game and x not in built_in.values()]
    offers = [offer(f"own {number}", entrant) for number, entrant in enumerate(named)]
    offers += [offer(name, entrant) for name, entrant in built_in.items()]
    offers += [
        Offer(Option(str(path), visible(path.stem), "Saved in the Lab."), path)
        for path in saved_runs(game)
    ]
    return {x.option.key: x for x in offers}
