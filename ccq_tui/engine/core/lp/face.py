"""Optimising one objective after another, each over the ties that the last one left."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING

from ccq_tui.engine.core.arrays import Integers
from ccq_tui.engine.core.lp.basis import Basis
from ccq_tui.engine.core.lp.programme import Programme
from ccq_tui.engine.core.lp.simplex import optimise

if TYPE_CHECKING:
    from ccq_tui.engine.core.lp.guess import Guesser

_WORTH_A_GUESS = 10  # weights; below this, exact pivots cost less than loading HiGHS


@dataclass(frozen=True)
class Face:
    """The feasible points at which the fixed variables are zero, and a basis among them."""

    basis: Basis
    fixed: frozenset[int]
    guesser: "Guesser | None"

    @classmethod
    def whole(cls, programme: Programme) -> "Face":
        """Everything feasible. Its basis is arbitrary until an objective is maximised."""
        guesser = None
        if programme.floor >= _WORTH_A_GUESS:
            from ccq_tui.engine.core.lp.guess import Guesser

            guesser = Guesser(programme)
        return cls(Basis(programme, [0], [0]), frozenset(), guesser)

    def free(self) -> list[int]:
        return [variable for variable in self.basis.nonbasic() if variable not in self.fixed]

    def maximise(self, cost: Integers) -> "Face":
        if not self.free():
            return self
        start = self.guesser.guess(self.basis, cost, self.fixed) if self.guesser else self.basis
        basis, losses = optimise(start, cost, self.fixed)
        costly = {variable for variable, loss in enumerate(losses) if loss}
        return replace(self, basis=basis, fixed=self.fixed | costly)

    def is_point(self) -> bool:
        """Whether the weights are unique. The floor is pinned first, as it does not count."""
        programme = self.basis.programme
        pinned = self.maximise(-programme.total_of(programme.floor))
        if not (free := pinned.free()):
            return True
        values, _ = pinned.maximise(programme.total_of(*free)).basis.point()
        return not any(values[variable] for variable in free)

    def first_point(self) -> "Face":
        """Settle any tie in favour of the earliest weights, whatever route led here."""
        face, programme, start = self, self.basis.programme, 0
        while not face.is_point():
            # The earliest weight that can be positive is this one, unless some before it can be.
            values, _ = face.basis.point()
            first = next((v for v in range(start, programme.floor) if values[v]), programme.floor)
            if before := [v for v in range(start, first) if v not in face.fixed]:
                best = face.maximise(programme.total_of(*before))
                if any(best.basis.point()[0][v] for v in before):
                    face = replace(face, basis=best.basis)
                    continue
                face = best
            face, start = face.maximise(programme.total_of(first)), first + 1
        return face

    def weights(self) -> tuple[Fraction, ...]:
        values, denominator = self.basis.point()
        count = self.basis.programme.floor
        zero, scale = Fraction(), int(denominator)
        return tuple(Fraction(int(value), scale) if value else zero for value in values[:count])
