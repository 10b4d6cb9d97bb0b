"""The Nash equilibria of a table of three or more players, support by support."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from itertools import chain
from math import comb, prod

import numpy as np

from ccq_tui.engine.core.arrays import Floats, float_rows
from ccq_tui.engine.core.cancel import OutOfWork, allowance, checkpoint, spend
from ccq_tui.engine.core.text import plural, size_text
from ccq_tui.engine.many.cube import Surd, solve_cube
from ccq_tui.engine.many.game import Chances, ManyTable, contracted
from ccq_tui.engine.many.logit import follow_logit
from ccq_tui.engine.many.subdivision import Subdivision
from ccq_tui.engine.many.supports import Support, possible_supports, solve_linear
from ccq_tui.engine.table.dominance import Survivors
from ccq_tui.engine.table.game import Mix, pure_mix

MAX_SUPPORTS, MAX_PURE = 60_000, 1000
_WORK, _SUPPORT, _EQUILIBRIUM = 2 * 10**8, 5000, 30_000  # for an effort of 1, and for one of each
_CLEAR = 1e-8  # a chance or a loss that rounding cannot explain


@dataclass(frozen=True)
class ManyNash:
    """Each player's mix and payoff: fractions if it is `exact`, and otherwise floats.

    Where the chances are known as square roots, `radicals` spells them out, as in (3 - √5)/2.
    """

    mixes: tuple[Chances, ...]
    payoffs: Chances
    exact: bool
    radicals: tuple[tuple[str, ...], ...] | None = None

    @classmethod
    def of(cls, game: ManyTable, mixes: Sequence[Chances]) -> ManyNash:
        kinds = {type(chance) for mix in mixes for chance in mix}
        paid = tuple(max(game.against(player, mixes)) for player in range(len(mixes)))
        texts = (tuple(x.text if isinstance(x, Surd) else str(x) for x in mix) for mix in mixes)
        return cls(tuple(mixes), paid, kinds == {Fraction}, tuple(texts) if Surd in kinds else None)

    @classmethod
    def at(cls, game: ManyTable, cell: tuple[int, ...]) -> ManyNash:
        return cls(tuple(map(pure_mix, cell, game.shape)), game.cell(*cell), True)

    @property
    def is_pure(self) -> bool:
        return all(sum(map(bool, mix)) == 1 for mix in self.mixes)


@dataclass(frozen=True)
class Continuum:
    """Infinitely many equilibria: these `strategies`, with any `chances` that meet `conditions`.

    A player's chances are letters, such as p. Its last strategy has the chance that is left.
    """

    strategies: tuple[tuple[int, ...], ...]
    chances: tuple[tuple[str, ...], ...]
    conditions: tuple[str, ...]
    example: ManyNash


class NashSearch:
    """The equilibria that are `found` among the kept strategies. A `doubt` says what was missed."""

    def __init__(self, game: ManyTable, kept: Survivors, effort: float) -> None:
        self.game, self.kept, self.effort, self.continua = game, kept, effort, list[Continuum]()
        pure = (ManyNash.at(game, cell) for cell in game.pure_equilibria[:MAX_PURE])
        self.found = {nash.mixes: nash for nash in pure}
        try:
            with allowance.set(effort * _WORK):
                self.doubt = self._search()
        except OutOfWork:
            more = f"--effort {10 * (effort or 0.1):g}"
            self.doubt = f"The search for other equilibria was cut short. {more} looks further."
        nash = logit_equilibrium(game) if self.doubt and not self.continua else None
        if nash and not _is_among(nash.mixes, self.found, within=1e-3):
            self.found[nash.mixes] = nash

    def _search(self) -> str:
        """In a large table, only mixes of a few strategies are tried."""
        sizes = list(map(len, self.kept))
        counts = np.cumsum([[comb(k, n) for k in sizes] for n in range(1, 17)], 0, dtype=object)
        largest = sum(prod(each) <= MAX_SUPPORTS for each in counts.tolist())
        undecided, curved = 0, defaultdict(list)
        for support in possible_supports(self.game.part(self.kept), largest) if largest > 1 else ():
            checkpoint()
            spend(_SUPPORT)
            if len(support.mixers) > 2 and support.sizes != (2, 2, 2):
                curved[support.sizes].append(support)
                continue
            solve = solve_cube if len(support.mixers) == 3 else solve_linear
            solve(support)
            undecided += not self._record(support)
            spend(_EQUILIBRIUM * len(support.points))
        for group in curved.values():
            try:
                _subdivide(group, most=self.effort * 400 * 2 ** group[0].equations)
            finally:
                undecided += sum(not self._record(support) for support in group)
        if largest < max(sizes):
            left = size_text(sizes)
            return f"Dominance leaves {left}, too large to list every mixed equilibrium."
        if undecided:
            sets = plural(undecided, "choice")
            return f"Ties or near ties leave {sets} of strategies undecided, which may hold others."
        unlisted = self.game.pure_equilibria[MAX_PURE:]
        return f"Only the first {MAX_PURE:,} pure ones are listed." if unlisted else ""

    def _record(self, support: Support) -> bool:
        """Keep a support's equilibria. Returns whether none of them is missing."""
        used = tuple(tuple(own[n] for n in x) for own, x in zip(self.kept, support.strategies))
        for point in support.points:
            mixed = dict(zip(support.mixers, point))
            played = [dict(zip(own, mixed.get(n, [Fraction(1)]))) for n, own in enumerate(used)]
            mixes = tuple(
                tuple(chances.get(x, Fraction()) for x in range(size))
                for chances, size in zip(played, self.game.shape)
            )
            if mixes not in self.found:
                self.found[mixes] = ManyNash.of(self.game, mixes)
        if support.infinite:
            example = self.found[mixes]
            self.continua.append(Continuum(used, support.letters, support.conditions(), example))
        return support.decided or support.infinite


def logit_equilibrium(game: ManyTable) -> ManyNash | None:
    paid = game.whole.reshape(len(game.shape), -1)
    scaled = float_rows(paid - paid.min(axis=1, keepdims=True)).reshape(game.whole.shape)
    if not (mixes := follow_logit(scaled - 0.5)):
        return None
    if (exact := _rational(mixes)) and game.is_equilibrium(exact):
        return ManyNash.of(game, exact)
    return ManyNash.of(game, [tuple(mix.tolist()) for mix in mixes])


def _subdivide(group: list[Support], most: float) -> None:
    """Solve supports of one size together."""
    gains = np.array([support.gains for support in group])
    systems = float_rows(gains.reshape(-1, gains[0, 0].size)).reshape(gains.shape)
    for number, mixes, proved in Subdivision(systems).roots(most):
        support, chances = group[number], np.concatenate(mixes)
        support.decided &= proved
        exact = _rational(mixes, within=1e-10 if proved else 1)
        if exact and not contracted(support.gains, exact)[: support.equations].any():
            for mixer in range(len(exact)):
                support.free(exact, mixer)
        elif proved:
            limits = systems[number, support.equations :]
            losses = -reduce(np.matmul, reversed(mixes), limits)
            slack = min(*chances, *losses[limits.any(axis=tuple(range(1, limits.ndim)))])
            support.decided &= abs(slack) > _CLEAR
            # A root on the border of two cells is found twice.
            point = [tuple(mix.tolist()) for mix in mixes]
            fresh = not _is_among(point, support.points, within=_CLEAR)
            if fresh and slack > -1e-13 and chances.min() > _CLEAR:
                support.points.append(point)


def _is_among(mixes: Sequence[Chances], known: Iterable[Sequence[Chances]], within: float) -> bool:
    pairs = (zip(chain(*mixes), chain(*other)) for other in known)
    return any(all(abs(float(p) - q) < within for p, q in chances) for chances in pairs)


def _rational(mixes: Sequence[Floats], within: float = 1) -> list[Mix] | None:
    """The short fractions that these mixes seem to be. They still need an exact check."""
    found = []
    for mix in mixes:
        found.append(near := tuple(Fraction(x).limit_denominator(10**6) for x in mix.tolist()))
        if sum(near) != 1 or min(near) < 0 or abs(mix - np.array(near)).max() > within:
            return None
    return found
