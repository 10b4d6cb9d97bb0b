"""Which Q value a run follows. Settings name it in text, so that it can be typed and saved."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.text import quoted, visible
from ccq_tui.engine.learning.markov.settings import Settings
from ccq_tui.engine.markov.board import Position
from ccq_tui.engine.markov.game import PLAYERS, MarkovGame


class Tracked(NamedTuple):
    """A state and the two actions, by number."""

    state: int
    a: int
    b: int


def tracked_by(game: MarkovGame, settings: Settings) -> Tracked:
    state, (a, b) = game.home, game.tracked
    if settings.track_state is not None:
        state = _state(game, settings.track_state)
    if settings.track_a is not None:
        a = _find(settings.track_a, game.actions[0], "an action of A's")
    if settings.track_b is not None:
        b = _find(settings.track_b, game.actions[1], "an action of B's")
    return Tracked(state, a, b)


def state_text(game: MarkovGame, state: int) -> str:
    """As it would be typed."""
    position = game.states[state]
    if not (game.board and isinstance(position, Position)):
        return str(position)
    holder = "" if position.ball is None else f" {PLAYERS[position.ball]}"
    return " ".join(f"{row},{column}" for row, column in position.cells) + holder


def entry_text(game: MarkovGame, tracked: Tracked, alone: bool = False) -> str:
    """`alone` is for a table that ignores B's move."""
    state = "the start" if tracked.state == game.home else visible(state_text(game, tracked.state))
    a, b = game.action_names(0)[tracked.a], game.action_names(1)[tracked.b]
    return f"A {a} at {state}" if alone else f"A {a}, B {b} at {state}"


def _state(game: MarkovGame, text: str) -> int:
    if not game.board:
        return _find(text, list(game.index), f"a live state of {game.name}")
    # A `Position` prints its numbers in this order too, with 0 or 1 for who has the ball.
    holder = re.search(r"(?<![a-z])[ab]\W*$", text, re.I)
    numbers = [int(number) for number in re.findall(r"-?\d{1,9}", text)]
    numbers += [PLAYERS.index(holder[0][0].upper())] if holder else []
    position = tuple(numbers[:2]), tuple(numbers[2:4])
    if len(numbers) > 5 or (state := (position, [*numbers[4:], None][0])) not in game.index:
        raise InputError(
            f"{quoted(text)} is not a position from which play goes on. Count rows and columns "
            f"from 0 at the top left: the start is {state_text(game, game.home)}."
        )
    return game.index[state]


def _find(text: str, among: Sequence[object], what: str) -> int:
    """By the text as it is, or else whatever its spaces, quotes, brackets and letter case."""
    for plain in (str, lambda x: re.sub(r"""[\s'"()\[\]]""", "", str(x)).casefold()):
        found = [number for number, x in enumerate(among) if plain(x) == plain(text)]
        if len(found) == 1:
            return found[0]
    some = ", ".join(quoted(str(x)) for x in among[:6]) + (", ..." if among[6:] else "")
    cause = f"could be more than one: give exactly {what}" if found else f"is not {what}"
    raise InputError(f"{quoted(text)} {cause}. Choose from {some}.")
