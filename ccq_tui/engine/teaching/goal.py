"""What every kind of challenge has: a game, an aim, a par, and a way to judge an attempt."""

from abc import ABC, abstractmethod
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple

from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import fitted_text


class Judgement(NamedTuple):
    """`result` is in the units of the par. The `notes` give the reasons."""

    won: bool
    flawless: bool
    result: float
    notes: tuple[str, ...]


class Goal(ABC):
    """`aim` says what wins, and `stretch` what is flawless. `par` is the best that can be done."""

    KEYS: ClassVar[str]
    game: Any
    aim: str
    stretch: str = "Make no mistake."
    par: float
    seat: int = 0

    @classmethod
    def keys(cls, game: Any) -> str:
        """The keys that a challenge with this goal may have in its file."""
        return cls.KEYS

    @abstractmethod
    def judge(self, work: Any) -> Judgement: ...


def number(value: Fraction) -> str:
    """A decimal, unless a short fraction is exact where that would not be."""
    return fitted_text(value, 9, decimals=value.denominator > 9 or 100 % value.denominator == 0)


def require_reachable(target: Fraction, par: float) -> None:
    if target > par + 1e-9 * max(abs(par), 1):
        raise InputError(f"The target, {number(target)}, is out of reach: par is {par:.6g}.")
