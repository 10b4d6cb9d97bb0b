"""What a kind of game supplies to be played: who moves, what each sees, and what follows."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from numbers import Integral
from random import Random
from typing import Any, NamedTuple, Protocol, Self

from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.tabular import Record
from ccq_tui.engine.core.text import quoted
from ccq_tui.engine.play.roster import Policies, Roster, Seats

Score = Fraction | float


class State(Protocol):
    """An immutable position in a round, including what is hidden from the players."""

    @property
    def to_move(self) -> tuple[int, ...]:
        """The seats that must choose now. There are none once the round is over."""

    @property
    def payoffs(self) -> tuple[Score, ...]:
        """What each seat has earned so far in this round."""


@dataclass(frozen=True)
class Turn[S: State]:
    """A move by each seat that had to choose. Rounds count from 0."""

    round: int
    before: S
    moves: Mapping[int, int]
    after: S


class Facing[Policy](NamedTuple):
    """What a seat is up against in a round, with so many rounds `left` after it."""

    seat: int
    policies: Policies[Policy]
    left: int = 0


class Dice:
    """All the chance in a series."""

    def __init__(self, seed: int) -> None:
        self.seed, self.stream = seed, Random(seed)

    def pick(self, weights: Sequence[Any], place: object = None) -> int:
        """A draw for a given `place` is the same whenever it is made. Others come in order."""
        source = self.stream if place is None else Random(f"{self.seed} {place}")
        places = range(len(weights))
        return self.fell(source.choices(places, list(map(float, weights)))[0], places)

    def fell(self, drawn: int, among: range) -> int:
        """Every draw that decides a state passes through here, for a room to note or replace."""
        return drawn


class Rules[S: State, Policy](ABC):
    """How a round of one game is played and judged. A series keeps all the state."""

    roster: Roster[Policy]
    secret = False  # whether a seat can know something that another must not see
    rotate = False  # whether seats take other players' parts from round to round
    editable = False  # whether moves can be taken back, and the players placed by hand
    slight = 0.0  # A move that costs no more than this is no mistake.

    def seated(self, entrants: Seats[Policy]) -> tuple[Self, Seats[Policy]]:
        """The rules and the entrants, once each has been fitted to the other."""
        return self, entrants

    @abstractmethod
    def begin(self, last: S | None, dice: Dice) -> S:
        """The first state of a round, given the one that ended the round before."""

    @abstractmethod
    def legal(self, state: S, seat: int) -> tuple[str, ...]:
        """The names of the moves of a seat that is to move."""

    @abstractmethod
    def choose(
        self, state: S, policies: Policies[Policy], turns: Sequence[Turn[S]], dice: Dice
    ) -> dict[int, int]:
        """The agents' moves, by seat. What people have chosen is hidden from them."""

    @abstractmethod
    def after(self, state: S, moves: Mapping[int, int], dice: Dice) -> S:
        """The next state at which someone is to move, or else the end of the round."""

    @abstractmethod
    def view(self, state: S, seat: int | None) -> dict[str, Any]:
        """What a seat may know, as plain data. With no seat, what an onlooker may."""

    def supposed(self, state: S, seat: int, view: Mapping[str, Any]) -> S:
        """This round's state, changed so that it gives a seat this view. Only secrets call for it.

        A player elsewhere is sent nothing but the view, and plays from this.
        """
        return state

    @abstractmethod
    def record(self, turns: Sequence[Turn[S]], end: S) -> Record:
        """A round that is over, as a row of a table."""

    @abstractmethod
    def observed(self, turns: Sequence[Turn[S]], seat: int) -> Policy:
        """A policy that makes each move about as often as that seat has."""

    def responding(self, policies: Policies[Policy], seat: int, number: int) -> Policy:
        """A seat's best response to the others, in the round with this number."""
        return self.roster.best_response(policies, seat)

    @abstractmethod
    def worths(self, state: S, facing: Facing[Policy], played: int | None) -> list[float] | None:
        """What each move earns on average with best play after it, if that can be worked out.

        Where agents share a signal, the move that was `played` says what the seat had been told.
        """

    @abstractmethod
    def par(self, start: S, end: S, facing: Facing[Policy]) -> float | None:
        """What the best choices earn in a round, on average."""

    def whole_par(self, start: S, facing: Facing[Policy]) -> float | None:
        """The same with the rounds that are left, if that is known before any is played."""
        return None

    def gained(self, end: S, seat: int) -> tuple[Fraction, Fraction]:
        """What disobeying a referee brought in a round, and what it brings on average."""
        return Fraction(), Fraction()

    def earned(self, end: S, seat: int) -> float:
        """A round's score, in the units of `worths`."""
        return float(end.payoffs[seat])

    def where(self, turn: Turn[S]) -> str:
        """Such as "in round 3"."""
        return f"in round {turn.round + 1}"

    def move_name(self, state: S, seat: int, move: int) -> str:
        """A move as a sentence would name it."""
        return self.legal(state, seat)[move]

    def is_won(self, end: S) -> bool:
        """Whether the series ends with this round, however many were to come."""
        return False

    def placed(self, state: S, position: int) -> S:
        """The state from which play goes on, once the players have been moved by hand."""
        raise InputError("In this game the players cannot be placed.")


AnyRules = Rules[Any, Any]


def move_number(move: object, names: Sequence[str]) -> int:
    """From a move's name, in any case, or from its number."""
    if isinstance(move, str):
        typed, folded = move.strip(), [name.casefold() for name in names]
        if typed.casefold() in folded:
            return names.index(typed) if typed in names else folded.index(typed.casefold())
    elif isinstance(move, Integral) and 0 <= int(move) < len(names):
        return int(move)
    raise InputError(f"{quoted(str(move))} is not one of the moves: {', '.join(names[:12])}.")
