"""Who plays which centipede game, and the dialogs that choose."""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace

from ccq_tui.app.shared.fields import Field, Values, field_for
from ccq_tui.app.shared.lists import Option
from ccq_tui.engine.centipede.agents import OPPONENTS, available, make_player
from ccq_tui.engine.centipede.game import Centipede
from ccq_tui.engine.centipede.people import POPULATIONS, THEIR_GAME
from ccq_tui.engine.centipede.series import Series
from ccq_tui.engine.centipede.settings import BATCH, LAMBDA, PAYOFFS, ROUNDS, TURNS
from ccq_tui.engine.errors import InputError
from ccq_tui.engine.matrix.formats.payoffs import split_pair
from ccq_tui.engine.numbers import typed_text
from ccq_tui.engine.settings import default_texts
from ccq_tui.engine.text import quoted
from ccq_tui.storage.history import PERSON

MYSTERY = "mystery"
DEFAULTS = {"one": PERSON, "two": "bandit", "endings": ""}
DEFAULTS |= default_texts((PAYOFFS, TURNS, ROUNDS, BATCH, LAMBDA))
PLAYERS = [
    Option(PERSON, "You", "Choose this for both seats to play a friend at this keyboard."),
    *(
        Option(name, title, f"{about} ({source})" if source else about)
        for name, (title, about, source) in OPPONENTS.items()
    ),
    Option(MYSTERY, "Mystery", "One of the others, revealed when the series ends."),
]
FAMILIES = [
    Option("linear", "Linear", "Taking in turn k pays the taker k and the other nothing."),
    Option("doubling", "Doubling", "Both piles double at every pass."),
]


@dataclass(frozen=True)
class Setup:
    game: Centipede
    seats: tuple[str, str]
    rounds: int
    batch: int
    lambda_: float

    @classmethod
    def read(cls, values: Values) -> "Setup":
        seats = values["one"], values["two"]
        if not set(seats) <= {option.key for option in PLAYERS}:
            raise InputError("Choose a player for each seat.")
        if _has_people(values):
            game = THEIR_GAME
        elif values["payoffs"] == "custom":
            game = read_endings(values["endings"])
        else:
            game = Centipede.of(TURNS.parse(values["turns"]), values["payoffs"])
        rounds, batch, lambda_ = (x.parse(values[x.name]) for x in (ROUNDS, BATCH, LAMBDA))
        return cls(game, seats, rounds, batch, lambda_)

    def start(self, seed: int) -> tuple[Series, tuple[str, str]]:
        """A new series, and who is really in each seat."""
        rng = random.Random(seed)
        one, two = (rng.choice(available(self.game)) if s == MYSTERY else s for s in self.seats)
        a, b = (
            None
            if name == PERSON
            else make_player(name, self.game, batch=self.batch, lambda_=self.lambda_, seed=seed)
            for name in (one, two)
        )
        return Series(self.game, (a, b), self.rounds, seed), (self._record(one), self._record(two))

    def _record(self, name: str) -> str:
        if name in ("bandit", "learning"):
            return f"{name} (batch {self.batch})"
        return f"{name} (lambda {self.lambda_:g})" if name == "quantal" else name


def fields(values: Values) -> list[Field]:
    def seated(*names: str) -> Callable[[Values], bool]:
        return lambda now: bool({now["one"], now["two"]} & {*names, MYSTERY})

    own = [Option("custom", "Your own", "Press g on the screen to edit them.")]
    families = FAMILIES + own if values["endings"] else FAMILIES
    return [
        Field("one", "Player 1", values["one"], PLAYERS),
        Field("two", "Player 2", values["two"], PLAYERS),
        field_for(BATCH, values, when=seated("bandit", "learning")),
        field_for(LAMBDA, values, when=seated("quantal")),
        replace(field_for(PAYOFFS, values, lambda now: not _has_people(now)), options=families),
        field_for(TURNS, values, lambda now: not _has_people(now) and now["payoffs"] != "custom"),
        field_for(ROUNDS, values),
    ]


def values_of(game: Centipede) -> Values:
    own = {"endings": endings_text(game)} if game.family == "custom" else {}
    return {"payoffs": game.family, "turns": str(game.turns), **own}


def endings_text(game: Centipede) -> str:
    return "\n".join(f"{typed_text(a)}, {typed_text(b)}" for a, b in game.endings)


def _has_people(values: Values) -> bool:
    return values["one"] in POPULATIONS or values["two"] in POPULATIONS


def read_endings(text: str) -> Centipede:
    pairs = []
    for line_number, line in enumerate(text.splitlines(), 1):
        if pair := split_pair(line.strip()):
            pairs.append(pair)
        elif line.strip():
            raise InputError(f"Line {line_number}: {quoted(line)} is not a pair such as 3, 1.")
    return Centipede.custom(pairs)
