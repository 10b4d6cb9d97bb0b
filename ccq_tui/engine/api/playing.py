"""The public functions that play games."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from ccq_tui.engine.catalogue.resolver import resolve
from ccq_tui.engine.core.settings import SEED
from ccq_tui.engine.play.settings import Conditions

if TYPE_CHECKING:
    pass


def match(game: object, a: object, b: object, **settings: Any) -> Any:
    """Play a Markov game out, as a `Series`. On a table, a `Match` with its exact totals."""
    if (found := resolve(game, "Markov game", "table")).KIND == "table":
        from ccq_tui.engine.play.league import Contest, play_match

        seed = SEED.check(settings.pop("seed", 0))
        return play_match(Contest(found, Conditions.of(**settings)), a, b, seed)
    from ccq_tui.engine.api.markov import match_markov

    return match_markov(found, a, b, **settings)


def tournament(game: object, agents: Iterable[object] = (), **settings: Any) -> Any:
    """A round robin in both seats, by default among the built-in agents. A mapping names them."""
    from ccq_tui.engine.api.markov import named_entrants, tournament_markov

    if (found := resolve(game, "Markov game", "table")).KIND == "table":
        from ccq_tui.engine.play.league import Contest, play_league

        contest = Contest(found, Conditions.of(**settings))
        return play_league(contest, named_entrants(contest.game, agents))
    return tournament_markov(found, agents, **settings)
