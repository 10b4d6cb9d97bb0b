"""A game in which each player chooses a real number from an interval."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar, Literal

from ccq_tui.engine.table.game import TableText

if TYPE_CHECKING:
    from ccq_tui.engine.table.formulas.ranges import Parameters
    from ccq_tui.engine.table.formulas.rule import Rule


@dataclass(frozen=True)
class ContinuousGame:
    """The `rule` has a payoff for each range. With a headcount, all the `players` share one."""

    KIND: ClassVar[Literal["continuous game"]] = "continuous game"

    rule: Rule
    values: Parameters
    players: tuple[str, ...]
    title: str = ""
    sheet: TableText | None = field(default=None, compare=False, repr=False)
