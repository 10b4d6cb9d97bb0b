"""Who plays which centipede game, and the dialogs that choose."""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace

from ccq_tui.app.shared.fields import Field, Values, field_for
from ccq_tui.app.shared.lists import Option
from ccq_tui.engine.catalogue.layouts.payoffs import split_pair
from ccq_tui.engine.centipede.game import Centipede
from ccq_tui.engine.centipede.people import POPULATIONS, THEIR_GAME
from ccq_tui.engine.centipede.settings import BATCH, LAMBDA, MOVES, PAYOFFS, ROUNDS, TURNS
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import typed_text
from ccq_tui.engine.core.settings import default_texts
from ccq_tui.engine.core.text import quoted
from ccq_tui.engine.play.centipede_agents import OPPONENTS, available, make_player
from ccq_tui.engine.play.centipede_series import Series
from ccq_tui.storage.history import PERSON

MYSTERY = "mystery"
FEATURED = "students-1992", "bandit", "perfect", MYSTERY
_SUSPECTS = "perfect", "bandit", "random", "students-1992", "chess-players"
DEFAULTS = {"one": PERSON, "two": FEATURED[0], "payoffs": "doubling", "turns": "3", "endings": ""}
DEFAULTS |= default_texts((ROUNDS, BATCH, LAMBDA))
PLAYERS = [
    Option(PERSON, "You", "Choose this for both seats to play a friend at this keyboard."),
    *(
        Option(name, title, f"{about} ({source})" if source else about)
        for name, (title, about, source) in OPPONENTS.items()
    ),
    Option(MYSTERY, "Mystery", "Watch how it plays. At the end, you guess who it was."),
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

    @property
    def suspects(self) -> list[Option]:
        """Who a mystery may be. A few rounds can tell them apart."""
        return [x for x in PLAYERS if x.key in _SUSPECTS and x.key in available(self.game)]

    def start(
        self, seed: int, ready: Callable[[int], Series] | None = None
    ) -> tuple[Series, tuple[str, str]]:
        """A new series, unless one is `ready`, and who is really in each seat."""
        rng = random.Random(seed)
        one, two = (rng.choice(self.suspects).key if s == MYSTERY else s for s in self.seats)
        recorded = self._record(one), self._record(two)
        if ready:
            return ready(seed), recorded
        a, b = (
            None
            if name == PERSON
            else make_player(name, self.game, batch=self.batch, lambda_=self.lambda_, seed=seed)
            for name in (one, two)
        )
        return Series(self.game, (a, b), self.rounds, seed), recorded

    def _record(self, name: str) -> str:
        if name in ("bandit", "learning"):
            return f"{name} (batch {self.batch})"
        return f"{name} (lambda {self.lambda_:g})" if name == "quantal" else name


def fields(values: Values) -> list[Field]:
    def seated(*names: str) -> Callable[[Values], bool]:
        return lambda now: bool({now["one"], now["two"]} & {*names, MYSTERY})

    moves = {"moves": f"{2 * TURNS.parse(values['turns']):g}"}
    own = [Option("custom", "Your own", "Press g on the screen to edit them.")]
    families = FAMILIES + own if values["endings"] else FAMILIES
    return [
        Field("one", "Player 1", values["one"], PLAYERS),
        Field("two", "Player 2", values["two"], PLAYERS),
        field_for(BATCH, values, when=seated("bandit", "learning")),
        field_for(LAMBDA, values, when=seated("quantal")),
        replace(field_for(PAYOFFS, values, lambda now: not _has_people(now)), options=families),
        field_for(MOVES, moves, lambda now: not _has_people(now) and now["payoffs"] != "custom"),
        field_for(ROUNDS, values),
    ]


def in_turns(typed: Values) -> Values:
    """The form asks for moves. Settings and history count turns, of two moves each."""
    others = {name: text for name, text in typed.items() if name != "moves"}
    return others | {"turns": f"{MOVES.parse(typed['moves']) / 2:g}"}


def title_of(recorded: str) -> str:
    """Of a player, as the history has it."""
    name, space, settings = recorded.partition(" ")
    title = next((option.title for option in PLAYERS if option.key == name), name)
    return title + (space + settings).removesuffix(f" (batch {BATCH.default})")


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
