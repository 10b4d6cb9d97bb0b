"""What a user says about a table, besides giving it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypedDict

from ccq_tui.engine.core.errors import InputError


class ReadingOptions(TypedDict, total=False):
    zero_sum: bool
    symmetric: bool
    parameters: Mapping[str, object] | None


@dataclass(frozen=True)
class Reading:
    """Whether one matrix stands for the whole game, and the values of its parameters.

    If those are `shared` among several games, each takes only its own.
    """

    zero_sum: bool = False
    symmetric: bool = False
    parameters: Mapping[str, object] = field(default_factory=dict)
    shared: bool = False
    discount: float | None = None  # for a Markov game

    def __post_init__(self) -> None:
        if not isinstance(self.parameters, Mapping):
            raise InputError('Give the parameters as a dictionary, such as {"V": 2}.')

    @property
    def means_table(self) -> bool:
        return not self.shared and (self.zero_sum or self.symmetric)


AS_IT_STANDS = Reading()
