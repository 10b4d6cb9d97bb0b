"""The public functions for playing, repeating and evolving a table."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from ccq_tui.engine.agents.repeat import repeat as repeated
from ccq_tui.engine.catalogue.resolver import table
from ccq_tui.engine.core.errors import InputError, require_whole
from ccq_tui.engine.core.settings import SEED
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.play.bout import Bout, referee_of
from ccq_tui.engine.play.league import Contest, play_league
from ccq_tui.engine.play.settings import SERIES, Conditions

if TYPE_CHECKING:
    from ccq_tui.engine.play.population import Population


def repeat(
    game: object, *, noise: float = 0, discount: float = 0.9, one_shot: bool = False
) -> MarkovGame:
    """A table as a Markov game, whose state is the last round. With `one_shot` it ends at once."""
    return repeated(table(game), noise, discount, one_shot)


def evolve(game: object, agents: Iterable[object] = (), **conditions: Any) -> "Population":
    """Let the entrants of a tournament on a repeated table spread by how well they score."""
    from ccq_tui.engine.play import population

    return population.evolve(play_league(Contest(table(game), Conditions.of(**conditions)), agents))


def play(
    game: object,
    opponent: str | None = "mystery",
    *,
    referee: object = None,
    rounds: int = SERIES.default,
    seat: int = 0,
    seed: int = SEED.default,
) -> Bout:
    """A series that you play with `move`. With no opponent, you move for both in turn."""
    if not isinstance(opponent, str | None):
        raise InputError("An opponent is a name, or five chances as text.")
    played = table(game)
    advice = None if referee is None else referee_of(played, referee)
    seat = require_whole("The seat", seat, 0, 1)
    return Bout(played, opponent, advice, SERIES.check(rounds), seat, SEED.check(seed))
