"""A crowd's equilibria. Each part is worked out when it is first asked for."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, combinations_with_replacement, islice
from math import comb, lcm, prod
from typing import Any

import numpy as np

from ccq_tui.engine.core.arrays import Floats, Ints
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import as_fraction
from ccq_tui.engine.core.tabular import Captioned, Record, exact_json
from ccq_tui.engine.core.text import plural
from ccq_tui.engine.crowd.dominance import eliminations
from ccq_tui.engine.crowd.game import Crowd, TooManyCases
from ccq_tui.engine.crowd.mixed import SymmetricPath
from ccq_tui.engine.crowd.others import expected_payoffs
from ccq_tui.engine.table.formulas.sweep import Chooser, Point, Sweepable
from ccq_tui.engine.table.game import Mix, pure_mix
lazy from ccq_tui.engine.crowd.roots import binomial_average, inner_roots
lazy from ccq_tui.engine.table.formulas.evaluation import exact
lazy from ccq_tui.engine.table.formulas.ranges import numbers

SIZES = 2, 5, 20, 100
_EXACT_CELLS = 30_000  # about the most that are worked out in rationals, to try or prove mixes


@dataclass(frozen=True)
class Symmetric:
    """Everyone plays the `mix`, which has a chance for each choice. Floats are approximate."""

    mix: tuple[Fraction | float, ...]
    payoff: Fraction | float

    @property
    def support(self) -> list[int]:
        return [choice for choice, chance in enumerate(self.mix) if chance]


@dataclass(frozen=True)
class Split:
    """`counts` players make each of two choices. One that nobody makes has no payoff."""

    counts: tuple[int, int]
    payoffs: tuple[Fraction | None, Fraction | None]
    total: Fraction


class CrowdSolution(Sweepable, Captioned):
    """`symmetric` has the equilibria in which all play alike, and `complete` says if that is all.

    With two choices, `pure` has every pure equilibrium, and `optimum` the best total.
    """

    game: Crowd

    def __init__(self, game: Crowd) -> None:
        self.game, self._all = game, np.arange(len(game.choices))

    @cached_property
    def dominance(self) -> list[dict[int, int]]:
        """For each round of strict dominance, the choices that go, each with one that beats it."""
        return eliminations(self.game)

    @cached_property
    def survivors(self) -> Ints:
        return np.setdiff1d(self._all, [x for gone in self.dominance for x in gone])

    @cached_property
    def alike(self) -> Floats:
        """`alike[i, j]` is what choice i earns when all the others choose j."""
        return self.game.payoffs(self._all, self._unanimous)

    @property
    def _unanimous(self) -> Ints:
        return np.outer([self.game.size - 1, 1, 1], self.game.units)

    @cached_property
    def common_payoffs(self) -> Mix:
        """What each player gets when all make the same choice, for each choice."""
        return self.game.exact_payoffs(self._all, self._unanimous)

    def against(self, own: int, pair: Sequence[int] | Ints) -> Mix:
        """What a choice pays when 0, 1, 2 and so on of the others make the second of a pair."""
        seconds = np.arange(self.game.size)
        summaries = self.game.summaries(np.column_stack([seconds[::-1], seconds]), list(pair))
        return self.game.exact_payoffs([own] * len(seconds), summaries)

    @cached_property
    def lines(self) -> tuple[Mix, Mix]:
        """With two choices, what each pays, by how many of the others make the second."""
        return self.against(0, (0, 1)), self.against(1, (0, 1))

    @cached_property
    def continua(self) -> list[tuple[int, int]]:
        """The two choices that are left, if every mix of them is an equilibrium."""
        pair = tuple(self.survivors.tolist())
        flat = len(pair) == 2 and self.against(pair[0], pair) == self.against(pair[1], pair)
        return [(pair[0], pair[1])] if flat else []

    @property
    def complete(self) -> bool:
        """Whether the symmetric equilibria are finitely many, and surely all listed."""
        return len(self.survivors) <= 2 and not self.continua

    @cached_property
    def symmetric(self) -> tuple[Symmetric, ...]:
        """The pure ones, of which none is missed, and then the mixed ones."""
        found = list(self._unanimous_equilibria())
        for pair in self._pairs_to_try():
            found += self._mixing_two(pair)
        if len(self.survivors) > 2:
            with suppress(TooManyCases):
                found += self._mixing_more(found)
        return tuple(found)

    def _unanimous_equilibria(self) -> Iterator[Symmetric]:
        for choice in np.flatnonzero(self.alike.diagonal() == self.alike.max(axis=0)).tolist():
            tied = np.flatnonzero(self.alike[:, choice] == self.alike[choice, choice])
            paid = self.game.exact_payoffs(tied, self._unanimous[:, [choice] * len(tied)])
            if max(paid) == self.common_payoffs[choice]:
                yield Symmetric(pure_mix(choice, len(self._all)), max(paid))

    def _pairs_to_try(self) -> list[tuple[int, int]]:
        """Neighbours come first, and above all those where each is worth switching to."""
        left, gains = self.survivors.tolist(), self.alike > self.alike.diagonal()
        pairs = (pair for gap in range(1, len(left)) for pair in zip(left, left[gap:]))
        ranked = sorted(islice(pairs, 2 * len(left)), key=lambda x: not gains[x] & gains[x[::-1]])
        return ranked[: 1 + _EXACT_CELLS // (self.game.size * len(left))]

    def _mixing_two(self, pair: tuple[int, int]) -> Iterator[Symmetric]:
        first, second = (self.against(x, pair) for x in pair)
        if len({(a > b) - (a < b) for a, b in zip(first, second)} - {0}) < 2:
            return
        lower, upper = binomial_average(first), binomial_average(second)
        own = min(lower, upper, key=len)  # If either is constant, the payoff is exact.
        for root, is_exact in sorted(inner_roots(upper - lower)):
            chances, paid = dict(zip(pair, (1 - root, root))), as_fraction(own(exact(root)[0]))
            mix = tuple(chances.get(x, Fraction()) for x in range(len(self._all)))
            near = Symmetric(tuple(map(float, mix)), paid if len(own) < 2 else float(paid))
            if len(self.survivors) == 2:
                yield Symmetric(mix, paid) if is_exact else near
                continue
            earned = self.earned(mix)
            if earned.max() - earned[list(pair)].max() <= 1e-10 * abs(earned).max():
                yield (self._proved(mix) if is_exact else None) or near

    def _mixing_more(self, known: Sequence[Symmetric]) -> Iterator[Symmetric]:
        path = SymmetricPath(self.game, self.survivors)
        mixes = list({mix.round(7).tobytes(): mix for mix in path.isolated()}.values())
        if not (known or mixes) and (end := path.end()) is not None:
            mixes.append(end)
        for mix in mixes:
            near = tuple(np.bincount(self.survivors, mix, len(self._all)).tolist())
            simple = tuple(Fraction(x).limit_denominator(10**5) for x in near)
            yield self._proved(simple) or Symmetric(near, float(self.earned(near).max()))

    def _proved(self, mix: Mix) -> Symmetric | None:
        """The mix as an exact equilibrium, if it is one, and that is quick to check."""
        used, count = [x for x, chance in enumerate(mix) if chance], self.game.size - 1
        if sum(mix) != 1 or comb(count + len(used) - 1, count) * len(mix) > _EXACT_CELLS:
            return None
        picks = combinations_with_replacement(range(len(used)), count)
        counts = np.array([np.bincount(x, minlength=len(used)) for x in picks])
        # Each chance is a whole number over `scale**count`, as long fractions are slow to add.
        scale = lcm(*(chance.denominator for chance in mix))
        weights = [int(mix[x] * scale) for x in used]
        chances = [
            prod(map(comb, accumulate(row), row)) * prod(map(pow, weights, row))
            for row in counts.tolist()
        ]
        summaries = np.tile(self.game.summaries(counts, used), len(mix))
        paid = self.game.exact_payoffs(self._all.repeat(len(counts)), summaries)
        earned = exact(*paid).reshape(len(mix), -1) @ exact(*map(Fraction, chances))
        if earned[used].min() < earned.max():
            return None
        return Symmetric(mix, as_fraction(earned.max()) / scale**count)

    def earned(self, mix: Sequence[Fraction | float]) -> Floats:
        """What each choice earns on average, when all the others play this mix."""
        return expected_payoffs(self.game, {tuple(map(float, mix)): self.game.size - 1})

    @cached_property
    def _splits(self) -> list[Split]:
        """By how many make the second choice. There are none unless there are two choices."""
        size, (first, second) = self.game.size, self.lines if len(self._all) == 2 else ((), ())
        pairs = zip([*first, None], [None, *second]) if first else ()
        return [
            Split((size - k, k), (a, b), Fraction((size - k) * (a or 0) + k * (b or 0)))
            for k, (a, b) in enumerate(pairs)
        ]

    @cached_property
    def pure(self) -> tuple[Split, ...] | None:
        """With two choices, how many choose what in every pure equilibrium."""
        if not self._splits:
            return None
        gains = [Fraction(), *(b - a for a, b in zip(*self.lines)), Fraction()]
        return tuple(x for k, x in enumerate(self._splits) if gains[k] >= 0 >= gains[k + 1])

    @cached_property
    def optimum(self) -> tuple[Split, ...] | None:
        """With two choices, every split that pays most in total."""
        best = max((x.total for x in self._splits), default=None)
        return tuple(x for x in self._splits if x.total == best) or None

    @cached_property
    def other_sizes(self) -> list[CrowdSolution]:
        """The same rule with other numbers of players, as far as it can be solved at each.

        If the size is a formula, its first parameter takes these values.
        """
        rule, found = self.game.rule, []
        assert rule.headcount
        written = {atom for formula in rule.formulas for atom in formula.atoms.values()}
        if not rule.headcount.names and written & {self.game.size, self.game.size - 1}:
            return []  # The payoff may mean the size by that number, which would not change.
        for size in SIZES:
            values = {**self.game.values, **dict.fromkeys(rule.headcount.names[:1], Fraction(size))}
            with suppress(InputError):
                count = numbers([rule.headcount], values)[0] if rule.headcount.names else size
                other = Crowd(rule, values, int(count), rule.ranges[0].values(values))
                solved = CrowdSolution(other)
                if self.game.size != count == other.size >= 2 and solved.symmetric:
                    found.append(solved)
        return found

    def choosers(self) -> Sequence[Chooser]:
        return [Chooser("Everyone", self.game.names, self.game.choices)]

    def points(self, value: Fraction) -> Iterator[Point]:
        """The symmetric equilibria, and then each pure one that splits the crowd, on average."""
        size, names = self.game.size, self.game.names
        yield from (self._point(value, [x.mix], [x.payoff], self.complete) for x in self.symmetric)
        for split in (x for x in self.pure or () if all(x.counts)):
            shares = [Fraction(count, size) for count in split.counts]
            said = f"exactly {split.counts[1]:,} choosing {names[1]}"
            yield self._point(value, [shares], [split.total / size], self.complete, said)

    def records(self) -> Iterator[Record]:
        """A row for each symmetric equilibrium, with the chance of each choice."""
        for found in self.symmetric:
            chances = dict(zip(self.game.names, map(float, found.mix)))
            yield {"payoff": float(found.payoff), **chances}

    def to_json(self) -> dict[str, Any]:
        return exact_json(
            size=self.game.size, choices=self.game.names, symmetric=self.symmetric,
            symmetric_complete=self.complete, continua=self.continua,
            undominated=self.survivors.tolist(), pure=self.pure, optimum=self.optimum,
        )  # fmt: skip

    def __repr__(self) -> str:
        found = plural(len(self.symmetric), "symmetric equilibrium", "symmetric equilibria")
        more = "" if self.complete else ", and perhaps more"
        return f"CrowdSolution({self.game.title or 'a crowd'} of {self.game.size:,}: {found}{more})"
