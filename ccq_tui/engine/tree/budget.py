"""A limit on work that is counted, not timed, so that every machine gives the same answer."""

from dataclasses import dataclass

from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.tree.game import OutOfReach


@dataclass
class Budget:
    left: int
    complaint: str

    def spend(self, work: int) -> None:
        checkpoint()
        self.left -= work
        if self.left < 0:
            raise OutOfReach(self.complaint)
