"""Like players, each of whose payoffs turns on their own choice and a summary of the others'."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar, Literal

from ccq_tui.engine.table.game import Mix, TableText

if TYPE_CHECKING:
    from ccq_tui.engine.table.formulas.ranges import Parameters
    from ccq_tui.engine.table.formulas.rule import Rule


@dataclass(frozen=True)
class Crowd:
    """`size` players each pick one of the `choices`. It is never expanded to a table."""

    KIND: ClassVar[Literal["crowd"]] = "crowd"

    rule: Rule
    values: Parameters
    size: int
    choices: Mix
    title: str = ""
    sheet: TableText | None = field(default=None, compare=False, repr=False)

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(f"Player {n + 1}" for n in range(self.size))
