"""Whether a policy that was made for one Markov game fits another."""

import hashlib
from collections.abc import Sequence

from ccq_tui.engine.core.text import quoted
from ccq_tui.engine.markov.game import MarkovGame


def fingerprint(game: MarkovGame) -> str:
    """Changes with the rules, so that a saved run is never read against the wrong game."""
    digest = hashlib.sha256(repr(game.shape).encode())
    for part in game.model:
        digest.update(part.astype("<f8").tobytes())
    return digest.hexdigest()[:16]


def listing(game: MarkovGame) -> list[str]:
    """Digests of the names of the states and actions, sorted and then as they were given."""
    names = [[str(x) for x in part] for part in (game.index, *game.actions)]
    orders = [list(map(sorted, names)), names]
    return [hashlib.sha256(repr(x).encode()).hexdigest()[:16] for x in orders]


def mismatch(game: MarkovGame, name: str, rules: str, digests: Sequence[str]) -> str:
    """Why a policy that was made for another game does not fit this one, or nothing.

    `rules` is the other's fingerprint, and `digests` its listing.
    Reordering a symmetric game keeps its fingerprint, but changes what a policy means.
    """
    if rules != fingerprint(game):
        other = "other rules" if name == game.name else quoted(name)
        return f"was made for {other}, not for {game.name}"
    if name != game.name and name.partition("@")[0] == game.name.partition("@")[0]:
        return f"was made for {quoted(name)}, and {game.name} has another discount"
    names, order = listing(game)
    if names == digests[0] and order != digests[1]:
        return "was made with the states or actions in another order"
    return ""
