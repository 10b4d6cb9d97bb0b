"""What an experiment hands to the report."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from numpy.typing import ArrayLike

from ccq_tui.engine.core.arrays import Floats, spread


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


@dataclass
class Finding:
    """`method` says when a claim holds, and `notes` explain those that do not.

    `rows` are the CSV file, and begin with its header.
    """

    name: str
    title: str
    method: str
    rows: list[Sequence[object]]
    claims: list[Claim] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    figures: list[Illustration] = field(default_factory=list)

    def claim(self, subject: str, published: str, measured: str, holds: object) -> None:
        self.claims.append(Claim(subject, published, measured, bool(holds)))


def summary(samples: ArrayLike, places: int = 2) -> str:
    """The median, and the 5th to 95th percentile where they differ."""
    low, middle, high = (f"{round(x, places) + 0:.{places}f}" for x in spread(samples))
    return middle if low == high else f"{middle} ({low} to {high})"
