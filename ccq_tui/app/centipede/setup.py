"""Who plays which centipede game, and the dialogs that choose."""

import random
from collections.abc import Callable
from dataclasses import dataclass

from ccq_tui.app.shared.fields import Field, Values, number, whole
from ccq_tui.app.shared.lists import Option
from ccq_tui.engine.centipede.agents import MAX_ROUNDS, OPPONENTS, available, make_player
from ccq_tui.engine.centipede.game import Centipede
from ccq_tui.engine.centipede.people import POPULATIONS, THEIR_GAME
from ccq_tui.engine.centipede.quantal import MAX_LAMBDA
from ccq_tui.engine.centipede.series import Series
from ccq_tui.engine.errors import InputError, require_between
from ccq_tui.engine.matrix.formats.payoffs import split_pair
from ccq_tui.engine.text import quoted
from ccq_tui.storage.history import PERSON

MYSTERY = "mystery"
DEFAULTS = {
    "one": PERSON,
    "two": "bandit",
    "payoffs": "linear",
    "turns": "6",
    "rounds": "10",
    "batch": "9",
    "lambda": "1",
    "endings": "",
}
PLAYERS = [
    Option(PERSON, "You", "Choose this for both seats to play a friend at this keyboard."),
    *(
        Option(name, title, about + f" ({source})" * bool(source))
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
            game = Centipede.of(whole(values, "turns"), values["payoffs"])
        setup = cls(
            game, seats, whole(values, "rounds"), whole(values, "batch"), number(values, "lambda")
        )
        require_between("Rounds", setup.rounds, 1, MAX_ROUNDS)
        require_between("The batch", setup.batch, 0, 9)
        require_between("Lambda", setup.lambda_, 0, MAX_LAMBDA)
        return setup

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

    families = FAMILIES + [
        Option("custom", "Your own", "Press g on the screen to edit them.")
    ] * bool(values["endings"])
    return [
        Field("one", "Player 1", values["one"], PLAYERS),
        Field("two", "Player 2", values["two"], PLAYERS),
        Field(
            "batch",
            "Training batches",
            values["batch"],
            hint="From 0, untrained, to the paper's 9.",
            when=seated("bandit", "learning"),
        ),
        Field(
            "lambda",
            "Lambda",
            values["lambda"],
            hint="0 tosses a coin; large is rational. Students fit 0.59.",
            when=seated("quantal"),
        ),
        Field(
            "payoffs", "Payoffs", values["payoffs"], families, when=lambda now: not _has_people(now)
        ),
        Field(
            "turns",
            "Turns",
            values["turns"],
            hint="From 1 to 500. The paper uses 2, 6 and 20.",
            when=lambda now: not _has_people(now) and now["payoffs"] != "custom",
        ),
        Field("rounds", "Rounds", values["rounds"], hint="The length of the series."),
    ]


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
