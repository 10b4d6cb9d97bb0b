"""What an experiment hands to the report."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from numpy.typing import ArrayLike

from ccq_tui.engine.core.arrays import Floats, spread

Report = Callable[[float], None]


@dataclass(frozen=True)
class Claim:
    subject: str
    published: str
    measured: str
    holds: bool


@dataclass(frozen=True)
class Illustration:
    """`samples` has a row for each seed."""

    name: str
    title: str
    x_label: str
    y_label: str
    xs: Floats
    samples: Floats
    y_limits: tuple[float, float] | None = None


@dataclass(frozen=True)
class Finding:
    """`method` says when a claim holds. `notes` explain those that do not."""

    name: str
    title: str
    method: str
    claims: Sequence[Claim]
    notes: Sequence[str]
    rows: Sequence[Sequence[object]]
    figures: Sequence[Illustration] = ()


def summary(samples: ArrayLike, places: int = 2) -> str:
    """The median, and the 5th to 95th percentile where they differ."""
    low, middle, high = (f"{round(x, places) + 0:.{places}f}" for x in spread(samples))
    return middle if low == high else f"{middle} ({low} to {high})"
