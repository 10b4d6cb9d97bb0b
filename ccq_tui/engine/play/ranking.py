"""Ranking a table of results by Nash averaging, α-Rank and Elo, and saying if it is cyclic."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import NDArray
lazy from scipy.special import expit, logsumexp

from ccq_tui.engine.catalogue.cross_table import CrossTable
from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.core.errors import InputError, require_between
from ccq_tui.engine.core.tabular import Captioned, Record, aligned
from ccq_tui.engine.core.text import listed, plural, quoted
from ccq_tui.engine.play.nash_average import nash_average

ResultKind = Literal["win-rates", "percentages", "wins", "margins"]
POPULATION = 50  # of α-Rank's model, as in OpenSpiel
_SLIGHT = 0.04  # of the largest margin. A smaller lead counts as a draw in a cycle or an upset.
_SURE = 0.999  # Elo takes no win rate to be higher, or a perfect record would have no rating.


class Ranking(Captioned):
    """Everything lists the agents best first: by Nash average, then mix, then Elo.

    `margins[i, j]` is half of i's lead over j. For win rates, that is the rate less 1/2.
    """

    def __init__(self, table: CrossTable, kind: ResultKind | None, alpha: float) -> None:
        require_between("alpha", alpha, 0, 10**6)
        table = table if kind == "wins" else _without_padding(table)
        self.kind, self.notes = kind or _kind_of(table), [f"Skipped {x}" for x in table.skipped]
        margins = self._margins(table)
        largest = float(abs(margins).max())
        # Margins are put on the scale of win rates: as they are if they lie within ±1.
        edges = margins / (2 * max(largest, 1) if self.kind == "margins" else 1)
        mix, averages = nash_average(margins, largest)
        ratings = _elo(0.5 + edges)
        order = np.lexsort((-ratings.round(6), -mix.round(9), -averages))
        self.names = tuple(table.names[n] for n in order)
        self.margins, self._slight = margins[np.ix_(order, order)], _SLIGHT * largest
        self.mix: tuple[float, ...] = tuple(mix[order].tolist())
        self.nash_averages: tuple[float, ...] = tuple(averages[order].tolist())
        self.elo: tuple[float, ...] = tuple(ratings[order].tolist())
        self.alpha_rank: tuple[float, ...] = tuple(_alpha_rank(self.margins, alpha).tolist())

    def _margins(self, table: CrossTable) -> Floats:
        """A pair's result may be given either way round, or both."""
        if self.kind not in (kinds := get_args(ResultKind)):
            raise InputError(f"The kind of results is {listed(kinds, 'or')}.")
        scores = table.scores / (100 if self.kind == "percentages" else 1)
        np.fill_diagonal(scores, 0 if self.kind == "margins" else 0.5)

        def refuse(where: NDArray[np.bool_], fault: str) -> None:
            for i, j in np.argwhere(where):
                raise InputError(
                    f"{quoted(table.names[i])} against {quoted(table.names[j])} {fault}."
                )

        if self.kind == "wins":
            refuse(scores < 0, "has fewer than no wins")
            refuse(~(scores + scores.T > 0), "needs each one's wins, and at least one game")
            scores = scores / (scores + scores.T)
        refuse(np.isnan(scores) & np.isnan(scores.T), "has no result")
        if self.kind != "margins":
            refuse((scores < 0) | (scores > 1), "has a win rate that is not from 0 to 100%")
            scores = scores - 0.5
        scores = np.where(np.isnan(scores), -scores.T, scores)
        if (gap := float(abs(scores + scores.T).max())) > 1e-6 * abs(scores).max():
            self.notes.append(
                f"A pair's two results differ by up to {gap:.3g}, as with draws or an advantage "
                "of seat. Their average is used."
            )
        return np.asarray(scores - scores.T) / 2

    @cached_property
    def cycle(self) -> tuple[str, ...]:
        """Each beats the next, and the last beats the first. It is the clearest three, if any."""
        leads, best, found = self.margins, self._slight, list[int]()
        for first in range(len(leads)):
            weakest = np.minimum(leads, np.minimum.outer(leads[first], leads[:, first]))
            if weakest.max() > best:
                best, found = weakest.max(), [first, *divmod(int(weakest.argmax()), len(leads))]
        beaten_by = {n: np.flatnonzero(x > self._slight).tolist() for n, x in enumerate(leads.T)}
        try:
            TopologicalSorter(beaten_by).prepare()
        except CycleError as error:
            found = found or error.args[1][:-1]
        return tuple(self.names[n] for n in found)

    @property
    def cyclic(self) -> bool:
        return bool(self.cycle)

    @property
    def upsets(self) -> int:
        """The pairs in which the clear winner is not rated higher by Elo."""
        lead = np.subtract.outer(self.elo, self.elo)
        return int(((self.margins > self._slight) & (lead < 1e-6)).sum())

    @property
    def verdict(self) -> str:
        played = [name for name, share in zip(self.names, self.mix) if share]
        top = listed([*played[:3], f"{len(played) - 3} more"] if len(played) > 4 else played)
        lead = f"{top} share first place" if len(played) > 1 else f"{top} comes first"
        pairs = plural(len(self.names) * (len(self.names) - 1) // 2, "pair")
        misses = f"misses the winner in {self.upsets:,} of {pairs}"
        if not self.cyclic:
            return (
                f"{lead}. The results are not cyclic{f', but Elo {misses}' if self.upsets else ''}."
            )
        chain = ", which beats ".join((*self.cycle[1:], self.cycle[0]))
        cycle = f"The results are cyclic: {self.cycle[0]} beats {chain}"
        return f"{lead}. {cycle}. So Elo misleads, and {misses}."

    def records(self) -> Iterator[Record]:
        columns = self.names, self.mix, self.nash_averages, self.alpha_rank, self.elo
        for row in zip(*columns):
            yield dict(zip(("name", "mix", "nash_average", "alpha_rank", "elo"), row))

    def to_json(self) -> dict[str, Any]:
        """What `rank --json` prints."""
        names = "kind", "verdict", "cyclic", "cycle", "notes"
        return {name: getattr(self, name) for name in names} | {"agents": list(self.records())}

    def __repr__(self) -> str:
        rows = [dict(record) for record in self.records()]
        for row, share, rating in zip(rows, self.alpha_rank, self.elo):
            row.update(alpha_rank=round(share, 4), elo=round(rating))
        return "\n".join([self.verdict, aligned(rows), *self.notes])


def _without_padding(table: CrossTable) -> CrossTable:
    """A triangle of nothing but zeros is one that was never filled in."""
    below = np.tri(len(table.names), k=-1, dtype=bool)
    for empty, filled in ((below, below.T), (below.T, below)):
        if (table.scores[empty] == 0).all() and np.isfinite(table.scores[filled]).all():
            return replace(table, scores=np.where(empty, np.nan, table.scores))
    return table


def _kind_of(table: CrossTable) -> ResultKind:
    """What the results are, if their numbers leave no doubt."""
    scores = np.where(np.eye(len(table.names), dtype=bool), np.nan, table.scores)
    given, sums = scores[~np.isnan(scores)], (scores + scores.T)[~np.isnan(scores + scores.T)]
    if (given < 0).any() or not given.any():
        return "margins"
    if table.percentages or (sums.size and (abs(sums - 100) <= 1).all()):
        return "percentages"
    if (given <= 1).all() and (
        sums.size or (table.scores.diagonal() != 0).any() or (given == 1).all()
    ):
        return "win-rates"
    raise InputError(
        "These could be counts of wins, percentages or margins. Say which kind they are: wins, "
        "percentages, win-rates or margins."
    )


def _elo(rates: Floats) -> Floats:
    """The Bradley-Terry ratings that fit best, by Newton's method. They average 1500."""
    rates, count = np.clip(rates, 1 - _SURE, _SURE), len(rates)
    strength = np.zeros(count)
    for _ in range(100):
        expected = expit(np.subtract.outer(strength, strength))
        slopes = expected * (1 - expected)
        step = np.linalg.solve(
            np.diag(slopes.sum(1)) - slopes + 1 / count, (rates - expected).sum(1)
        )
        strength += step / max(abs(step).max(), 1)
        if abs(step).max() < 1e-12:
            break
    return np.asarray(1500 + 400 * strength / np.log(10))


def _alpha_rank(margins: Floats, alpha: float) -> Floats:
    """The time that one population spends on each agent (Omidshafiei and others, 2019).

    A mutant with a lead u takes over with chance (1 - e^-u) / (1 - e^-mu). Most such chances are
    too small for a float, so the chain is solved in logarithms, by removing one state at a time.
    """
    lead = 2 * alpha * margins.T  # of the mutant in each column, over the resident in each row
    size = np.maximum(abs(lead), 1e-300)
    moves = np.log(np.expm1(-size) / np.expm1(-POPULATION * size))
    moves += (POPULATION - 1) * np.minimum(lead, 0)
    for last in range(len(moves) - 1, 0, -1):
        checkpoint()
        moves[:last, last] -= logsumexp(moves[last, :last])
        through = np.add.outer(moves[:last, last], moves[last, :last])
        moves[:last, :last] = np.logaddexp(moves[:last, :last], through)
    time = np.zeros(len(moves))
    for state in range(1, len(moves)):
        time[state] = logsumexp(time[:state] + moves[:state, state])
    return np.asarray(np.exp(time - logsumexp(time)))
