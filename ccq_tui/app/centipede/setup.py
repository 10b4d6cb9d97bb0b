"""Which centipede is played, as its form and the stored settings say."""

from collections.abc import Sequence
from dataclasses import replace

from ccq_tui.app.play.setup import Setup
from ccq_tui.app.shared.fields import Field, Values, field_for
from ccq_tui.app.shared.lists import Option
from ccq_tui.engine.catalogue.layouts.payoffs import split_pair
from ccq_tui.engine.centipede.game import Centipede
from ccq_tui.engine.centipede.people import POPULATIONS, THEIR_GAME
from ccq_tui.engine.centipede.settings import BATCH, LAMBDA, MOVES, PAYOFFS, TURNS
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import typed_text
from ccq_tui.engine.core.settings import default_texts
from ccq_tui.engine.core.text import quoted
from ccq_tui.engine.play.series import PERSON
from ccq_tui.engine.play.settings import ROUNDS

VALUES = {"payoffs": "doubling", "endings": ""} | default_texts((MOVES, ROUNDS, BATCH, LAMBDA))
FAMILIES = [
    Option("linear", "Linear", "Taking in turn k pays the taker k and the other nothing."),
    Option("doubling", "Doubling", "Both piles double at every pass."),
]


def game_of(seats: Sequence[str], values: Values) -> Centipede:
    """Those people played only their own game, so choosing them chooses it."""
    if POPULATIONS.keys() & set(seats):
        return THEIR_GAME
    if values["payoffs"] == "custom":
        return read_endings(values["endings"])
    return Centipede.of(MOVES.parse(values["moves"]) / 2, values["payoffs"])


def values_of(game: Centipede) -> Values:
    own = {"endings": endings_text(game)} if game.family == "custom" else {}
    return {"payoffs": game.family, "moves": str(game.nodes), **own}


def from_stored(stored: Values) -> tuple[tuple[str, str], Values]:
    """The seats and the values. The store counts turns, of two moves each."""
    values = VALUES | {name: text for name, text in stored.items() if name in VALUES}
    values["moves"] = f"{2 * TURNS.parse(stored.get('turns', '3')):g}"
    return (stored.get("one", PERSON), stored.get("two", "students-1992")), values


def to_store(setup: Setup) -> Values:
    values = {name: text for name, text in setup.values.items() if name in VALUES}
    turns = f"{MOVES.parse(values.pop('moves')) / 2:g}"
    return values | {"one": setup.seats[0], "two": setup.seats[1], "turns": turns}


def fields(setup: Setup) -> list[Field]:
    def free(now: Values) -> bool:
        return not POPULATIONS.keys() & {now["seat 0"], now["seat 1"]}

    values, own = (
        setup.values,
        [Option("custom", "Your own", "Press i on the screen to edit them.")],
    )
    families = FAMILIES + own if values["endings"] else FAMILIES
    return [
        field_for(BATCH, values, setup.seated("bandit", "learning")),
        field_for(LAMBDA, values, setup.seated("quantal")),
        replace(field_for(PAYOFFS, values, free), options=families),
        field_for(MOVES, values, lambda now: free(now) and now["payoffs"] != "custom"),
        field_for(ROUNDS, values),
    ]


def endings_text(game: Centipede) -> str:
    return "\n".join(f"{typed_text(a)}, {typed_text(b)}" for a, b in game.endings)


def read_endings(text: str) -> Centipede:
    pairs = []
    for line_number, line in enumerate(text.splitlines(), 1):
        if pair := split_pair(line.strip()):
            pairs.append(pair)
        elif line.strip():
            raise InputError(f"Line {line_number}: {quoted(line)} is not a pair such as 3, 1.")
    return Centipede.custom(pairs)
