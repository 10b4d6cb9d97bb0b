"""A limit on work that is counted, not timed, so that every machine gives the same answer."""

from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.tree.game import OutOfReach


class Budget:
    def __init__(self, left: int, complaint: str) -> None:
        self.left, self.complaint = left, complaint

    def spend(self, work: int) -> None:
        checkpoint()
        self.left -= work
        if self.left < 0:
            raise OutOfReach(self.complaint)
