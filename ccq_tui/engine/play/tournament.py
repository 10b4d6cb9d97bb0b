"""A round robin in any game, in which each entrant meets each in every seat."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from functools import cached_property
from itertools import batched, chain, product
from math import inf
from typing import Any

import numpy as np

from ccq_tui.engine.agents.sampling import Odds, Totals
from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.cancel import checkpoint, on_all_cores, progress, share_of_progress
from ccq_tui.engine.core.errors import InputError, require_between
from ccq_tui.engine.core.numbers import gain_text
from ccq_tui.engine.core.tabular import Captioned, Record, aligned
from ccq_tui.engine.core.text import plural
from ccq_tui.engine.play.match import play_out
from ccq_tui.engine.play.roster import Entrant, Roster
from ccq_tui.engine.play.rules import AnyRules
lazy from ccq_tui.engine.play.nash_average import nash_average, own_average

MAX_ENTRANTS = 40


class Tournament(Captioned):
    """Everything lists the entrants best first, and `places` has where each one given came.

    `against[i, j]` is what i earns against j, averaged over the seats, and `scores` are the means
    of those. `margins[i][j]` is half of i's lead over j, or 0 if it is slight. In `totals[i][j]`, i
    has the first seat and j the rest. A best response cannot meet itself, and like an agent that
    learns as it plays, it has no one policy and so no exploitability.

    A repeated table is ranked by the scores. Any other game is ranked by `nash_averages`, how far
    each falls short against the field's equilibrium `mix`, and then by exploitability.
    """

    def __init__(self, rules: AnyRules, entrants: Sequence[Entrant[Any]]) -> None:
        require_entrants(len(entrants))
        if all(x.responds for x in entrants):
            raise InputError("Best responses cannot meet each other. Add another agent.")
        self.roster, self.tolerance = rules.roster, rules.roster.tolerance
        self._unit = self.roster.stakes * self.roster.rounds
        _train(entrants)
        self.entrants, self.names = tuple(entrants), _distinct_names(self.roster, entrants)
        self.totals, self.against = _round_robin(rules, entrants)
        met = np.maximum((~np.isnan(self.against)).sum(axis=1), 1)
        self.scores: tuple[float, ...] = tuple((np.nansum(self.against, axis=1) / met).tolist())
        order = sorted(range(len(entrants)), key=self._standing)
        self.places = tuple(map(order.index, range(len(order))))
        self._rearrange(order)

    def _rearrange(self, order: list[int]) -> None:
        def ranked(items: Sequence[Any]) -> tuple[Any, ...]:
            return tuple(items[n] for n in order)

        self.entrants, self.names = ranked(self.entrants), ranked(self.names)
        self.scores, self.against = ranked(self.scores), self.against[np.ix_(order, order)]
        self.totals = ranked([ranked(row) for row in self.totals])
        if not self.roster.by_mean:  # A table's are worked out only if they are asked for.
            self.exploitability = ranked(self.exploitability)
            self._nash = ranked(self.mix), ranked(self.nash_averages)

    def _standing(self, n: int) -> tuple[float, ...]:
        if self.roster.by_mean:
            return (-float(f"{self.scores[n]:.10g}"),)
        return round(-self.nash_averages[n] / self._unit, 7), *self._tie_break(n)

    def _tie_break(self, n: int) -> tuple[float, ...]:
        gain = self.exploitability[n]
        keys = inf if gain is None else gain, -self.scores[n]
        return tuple(round(x / self._unit, 7) for x in keys)

    @cached_property
    def exploitability(self) -> tuple[float | None, ...]:
        measure = self.roster.exploitability
        return tuple(on_all_cores(lambda x: x.make and measure(x.make()), self.entrants))

    @cached_property
    def margins(self) -> tuple[tuple[float, ...], ...]:
        return tuple(map(tuple, self._leads().tolist()))

    def _leads(self) -> Floats:
        leads = np.nan_to_num(self.against - self.against.T) / 2
        # Or two agents that have both converged would be ranked by a hair's breadth.
        slight = self._dust if self.roster.by_mean else self.tolerance * self.roster.rounds / 2
        return np.where(abs(leads) <= slight, 0.0, leads)

    @property
    def _dust(self) -> float:
        return 1e-9 * float(np.nanmax(abs(self.against)))

    @cached_property
    def _nash(self) -> tuple[tuple[float, ...], tuple[float, ...]]:
        if self.roster.constant_sum:
            mix, averages = nash_average(self._leads(), self._unit)
        else:  # Getting more than the other is no aim here, so each goes by its own score.
            preferred = sorted(range(len(self.names)), key=self._tie_break)
            mix, averages = own_average(np.nan_to_num(self.against), self._unit, preferred)
            averages[averages >= -self.tolerance * self.roster.rounds / 2] = 0
        return tuple(mix.tolist()), tuple(averages.tolist())

    @property
    def mix(self) -> tuple[float, ...]:
        return self._nash[0]

    @property
    def nash_averages(self) -> tuple[float, ...]:
        return self._nash[1]

    @property
    def results(self) -> tuple[tuple[Odds | None, ...], ...]:
        """In a Markov game, the odds of each entrant as A against each as B."""
        return tuple(tuple(x.odds if x else None for x in row) for row in self.totals)

    @cached_property
    def cooperation(self) -> Floats:
        """In a repeated table, the share of i's own moves that cooperate with j, in both seats."""
        unknown = np.nan, np.nan
        shares = np.array([[(x and x.cooperates) or unknown for x in row] for row in self.totals])
        return np.asarray((shares[..., 0] + shares[..., 1].T) / 2)

    @cached_property
    def par(self) -> float | None:
        """The first seat's score when everyone plays the game's solution, if it has one."""
        try:
            seats = [self.roster.entrant("exact").policy()] * len(self.roster.players)
        except InputError:
            return None
        return self.roster.expected([seats])[0].scores[0]

    def rank(self, place: int) -> int:
        """From 1. Where the scores decide, those that tie share one."""
        if self.roster.by_mean:
            return 1 + sum(x > self.scores[place] + self._dust for x in self.scores)
        return place + 1

    def tally(self, place: int) -> tuple[int, int, int]:
        """How many of the others it beats, draws with and loses to."""
        won, lost = (sum(sign * x > 0 for x in self.margins[place]) for sign in (1, -1))
        return won, len(self.names) - 1 - won - lost, lost

    @property
    def note(self) -> str:
        sampled = [name for name, x in zip(self.names, self.entrants) if x.varies]
        how = f" The matches of {' and '.join(sampled)} are sampled." if sampled else ""
        return (self.roster.note + how).strip()

    @property
    def verdict(self) -> str:
        """Who won, and why. Where all can gain, who gains most is another matter."""
        if self.roster.by_mean:
            return self._richest()
        richest = max(range(len(self.names)), key=self.scores.__getitem__)
        if self.roster.constant_sum or self.scores[richest] - self.scores[0] <= self.tolerance / 2:
            return self._winner()
        return f"{self._winner()} Nobody has a higher mean score than {self.names[richest]}."

    def _richest(self) -> str:
        name, count = self.names[0], len(self.names)
        if (tied := sum(self.rank(n) == 1 for n in range(count))) > 1:
            return f"{'All' if tied == count else f'{name} and {tied - 1} more'} tie for first."
        beaten, each = self.tally(0)[0], self.scores[0] / self.roster.rounds
        how = (
            f"outscores {beaten} of its {count - 1} rivals" if beaten else "never outscores a rival"
        )
        return f"{name} wins, with {each:.3g} a round. Head to head, it {how}."

    def _winner(self) -> str:
        name, gains, averages = self.names[0], self.exploitability, self.nash_averages
        level = [n for n in range(1, len(gains)) if not averages[n]]
        if not level:
            beats = self.roster.constant_sum and self.tally(0)[0] == len(gains) - 1
            why = "beats every other entrant" if beats else "does best against the field's best mix"
            return f"{name} wins: it {why}."

        def rivals(places: list[int]) -> str:
            return plural(len(places), "other") if len(places) > 1 else self.names[places[0]]

        mine, theirs, *_ = texts = [
            None if (x := gains[n]) is None else gain_text(x, self.tolerance) for n in (0, *level)
        ]
        if mine is None or theirs is None:
            return f"{name} is level with {rivals(level)} against the field's best mix."
        if equal := [n for n, text in zip(level, texts[1:]) if text == mine]:
            return (
                f"{name} ties with {rivals(equal)}: none does better against the field's best "
                f"mix, and each is exploitable for {mine}."
            )
        return (
            f"{name} wins: it is level with {rivals(level)} against the field's best mix, and "
            f"less exploitable ({mine}, against {theirs}{' or more' if len(level) > 1 else ''})."
        )

    def standings(self) -> list[Record]:
        places = range(len(self.names))
        if self.roster.by_mean:
            shares = [row[~np.isnan(row)] for row in self.cooperation]
            kind = [float(row.mean()) if len(row) else None for row in shares]
            columns: dict[str, Any] = {"rank": map(self.rank, places), "name": self.names}
            columns |= {"score": self.scores, "cooperation": kind}
        else:
            columns = {"name": self.names, "nash_average": self.nash_averages, "mix": self.mix}
            columns |= {"exploitability": self.exploitability, "score": self.scores}
        return [dict(zip(columns, row)) for row in zip(*columns.values())]

    def records(self) -> Iterator[Record]:
        """The ranking, with what each earns against each, over all the seats."""
        columns = self.places if self.roster.by_mean else range(len(self.names))
        for standing, row in zip(self.standings(), _listed(self.against)):
            yield {**standing, **{f"against {self.names[n]}": row[n] for n in columns}}

    def to_json(self) -> dict[str, Any]:
        """A repeated table's agents are in the order in which they were given."""
        agents = [{"agent": x.key, **row} for x, row in zip(self.entrants, self.standings())]
        name = getattr(self.roster.game, "name", self.roster.title)
        found = {"game": name, "verdict": self.verdict, "note": self.note}
        if self.roster.by_mean:
            scores = _listed(self.against[np.ix_(self.places, self.places)])
            agents = [agents[n] for n in self.places]
            return found | {"agents": agents, "scores": scores, "rounds": self.roster.rounds}
        results = [
            [x and (asdict(x.odds) if x.odds else {"scores": x.scores}) for x in row]
            for row in self.totals
        ]
        return found | {"agents": agents, "margins": self.margins, "results": results}

    def __repr__(self) -> str:
        return f"{self.verdict} {self.note}".strip() + f"\n{aligned(self.standings())}"


def require_entrants(count: int) -> None:
    require_between("The number of entrants", count, 2, MAX_ENTRANTS)


def _train(entrants: Sequence[Entrant[Any]]) -> None:
    """Make the slow policies side by side. Each entrant keeps its own."""

    def train(entrant: Entrant[Any]) -> None:
        if entrant.make:
            entrant.make()
        progress(0.5 / len(entrants))

    if all(x.ready for x in entrants):
        progress(0.5)
    else:
        on_all_cores(train, entrants)


def _distinct_names(roster: Roster[Any], entrants: Sequence[Entrant[Any]]) -> tuple[str, ...]:
    """Namesakes are told apart by their files, by the settings that differ, or by number."""
    names = []
    for entrant in entrants:
        alike = [x for x in entrants if x.title == entrant.title]
        mark = alike[1:] and (entrant.origin or roster.mark(entrant, alike))
        names.append(f"{entrant.title} ({mark})" if mark else entrant.title)
    return tuple(
        f"{name} #{names[:n].count(name) + 1}" if names.count(name) > 1 else name
        for n, name in enumerate(names)
    )


def _round_robin(
    rules: AnyRules, entrants: Sequence[Entrant[Any]]
) -> tuple[Sequence[Sequence[Totals | None]], Floats]:
    """With over two players, an entrant takes each seat in turn and its rival all the others."""
    roster, count, seats = rules.roster, len(entrants), len(rules.roster.players)
    pairs = list(product(entrants, repeat=2))
    taken = range(1 if roster.alike else seats)
    seatings = [[(y,) * n + (x,) + (y,) * (seats - n - 1) for x, y in pairs] for n in taken]
    matches, found, exact = dict.fromkeys(chain(*seatings)), {}, {}
    policies = {x: x.make() for x in entrants if x.make}
    for seated in matches:
        checkpoint()
        if None not in (known := list(map(policies.get, seated))):
            exact[seated] = known
        elif any(x.varies for x in seated):
            with share_of_progress(0.5 / len(matches)):
                found[seated] = play_out(rules, seated, None, 0)
        elif known.count(None) == 1:  # a best response
            exact[seated] = roster.policies(seated)
    with share_of_progress(0.5 * len(exact) / len(matches)):
        found |= zip(exact, roster.expected(list(exact.values())))
    totals = [list(map(found.get, seating)) for seating in seatings]
    own = [[x.scores[n] if x else np.nan for x in row] for n, row in enumerate(totals)]
    rows = list(batched(totals[0], count, strict=True))
    return rows, np.mean(own, axis=0).reshape(count, count)


def _listed(matrix: Floats) -> list[list[float | None]]:
    return [[None if np.isnan(x) else x for x in row] for row in matrix.tolist()]
