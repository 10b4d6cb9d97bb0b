"""Agents against each other: exactly where that can be worked out, and otherwise played out."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from itertools import groupby
from random import Random
from statistics import fmean
from typing import Any

import numpy as np

from ccq_tui.engine.agents.sampling import GAMES, MAX_KEPT, Odds, Totals
from ccq_tui.engine.core.cancel import progress
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.settings import SEED
from ccq_tui.engine.core.tabular import Captioned, Record, Records
from ccq_tui.engine.core.text import plural
from ccq_tui.engine.play.roster import Entrant
from ccq_tui.engine.play.rules import AnyRules
from ccq_tui.engine.play.settings import ROUNDS
lazy from ccq_tui.engine.play.series import AnySeries, Series

_SAMPLED_ROUNDS = 2000  # for agents that learn, unless a number of games is given


@dataclass(frozen=True, repr=False, kw_only=True)
class Match(Totals, Captioned):
    """`scores` are each seat's total, on average.

    They are exact if no `games` were played out. Otherwise the largest total wins a game, and
    `cut_off` counts those that reached `move_limit` and were scored as they stood. A Markov game is
    always played out, and has its `exact` odds if they were asked for.
    """

    rules: AnyRules = field(compare=False)
    entrants: Sequence[Entrant[Any]] = field(compare=False)
    seed: int

    @property
    def exact(self) -> Odds | None:
        return self.odds

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(entrant.title for entrant in self.entrants)

    @cached_property
    def moves(self) -> Any:
        """Every move of a Markov game, if they were kept. Elsewhere, every round of the games.

        An exact match has no games, so one is drawn from the seed.
        """
        roster = self.rules.roster
        if self.move_limit:
            return self.kept
        if self.games:
            played = (_played(self.rules, self.entrants, self.seed + n) for n in range(self.games))
            numbered = enumerate(played, 1)
            return Records({"game": n, **row} for n, x in numbered for row in x.records())
        drawn = roster.moves(roster.policies(self.entrants), self.seed)
        return drawn or Records(_played(self.rules, self.entrants, self.seed).records())

    def records(self) -> Iterable[Record]:
        """A row for each seat. A repeated table has one for each round of a match."""
        if self.cooperation is not None:
            return list(self.moves)
        seats = zip(self.rules.roster.players, self.names, self.scores)
        if not self.games:
            return [{"seat": seat, "agent": name, "score": score} for seat, name, score in seats]
        shared = {"draws": self.draws, "mean_moves": self.mean_moves, "cut_off": self.cut_off}
        return [
            {"seat": seat, "games": self.games, "wins": wins, "score": score, **shared}
            for (seat, _, score), wins in zip(seats, self.wins)
        ]

    def to_json(self) -> dict[str, Any]:
        roster = self.rules.roster
        found: dict[str, Any] = {"scores": self.scores, "rounds": roster.rounds}
        if self.cooperation is not None:
            found["cooperation"] = self.cooperation
        if self.games:
            counted = "games", "wins", "draws", "mean_moves", "cut_off", "move_limit"
            found |= {name: getattr(self, name) for name in counted}
        if self.exact or not self.games:
            found["exact"] = asdict(self.exact) if self.exact else dict(found)
        return found | {"names": self.names, "note": roster.note}

    def __str__(self) -> str:
        roster = self.rules.roster
        heading = roster.heading
        if self.games:
            heading = f"{plural(self.games, 'game')} of {heading}, "
            heading += f"{self.mean_moves:.1f} moves on average, {self.draws:,} drawn"
        lines = [f"{heading}. {roster.note}" if roster.note else heading]
        for seats in self._blocks():
            who = (
                f"Players {seats[0] + 1} to {seats[-1] + 1}"
                if len(seats) > 1
                else roster.players[seats[0]]
            )
            lines.append(f"  {who}: {self.entrants[seats[0]].title} {self._result(seats)}")
        if self.cooperation is not None:
            lines.append(f"  {self.cooperation:.1%} of moves cooperate")
        if roster.by_mean and any(x.responds for x in self.entrants):
            lines.append("  The best response plays each round as if another may follow")
        if self.cut_off:
            lines.append(
                f"  {self.cut_off:,} reached the limit of {self.move_limit:,} moves, and were "
                "scored as they stood"
            )
        return "\n".join([*lines, f"Exactly: {self.exact}"] if self.exact else lines)

    def _blocks(self) -> list[list[int]]:
        """Each seat alone, but for neighbours in a crowd who have the same agent."""
        same = self.entrants.__getitem__ if self.rules.roster.alike else None
        return [list(seats) for _, seats in groupby(range(len(self.entrants)), same)]

    def _score(self, seats: list[int]) -> float:
        return fmean(self.scores[seat] for seat in seats)

    def _result(self, seats: list[int]) -> str:
        score, rounds = self._score(seats), self.rules.roster.rounds
        if self.games:
            wins = sum(self.wins[seat] for seat in seats)
            return f"won {wins:,} ({wins / self.games:.1%}), mean score {score:.4g}"
        each = f", or {score / rounds:.4g} a round" if rounds != 1 else ""
        return f"totals {score:.7g} on average{each}"

    def __repr__(self) -> str:
        roster = self.rules.roster
        scores = " to ".join(f"{self.names[x[0]]} {self._score(x):.6g}" for x in self._blocks())
        terms = plural(self.games, "game") if self.games else roster.heading
        return f"Match({scores}; {terms}) {roster.caveat}".strip()


def play_match(
    rules: AnyRules, agents: Sequence[object], games: int | None, seed: int, keep: bool, exact: bool
) -> Match:
    """With `games`, or with an agent that learns as it plays, the match is played out."""
    roster, seed = rules.roster, SEED.check(seed)
    games = None if games is None else GAMES.check(games)
    if len(agents) > len(roster.players) or not (roster.alike or agents[len(roster.players) - 1 :]):
        raise InputError(f"Give an agent for each of the game's {len(roster.players)} players.")
    if keep and (games or 0) * roster.rounds > MAX_KEPT:
        raise InputError(f"At most {MAX_KEPT:,} rounds can be kept. Play fewer games.")
    rng = Random(seed)
    entrants = [roster.unmasked(x, rng) for x in roster.entrants(agents)]
    entrants += entrants[-1:] * (len(roster.players) - len(entrants))  # The last fills a crowd.
    policies = None if any(x.varies for x in entrants) else roster.policies(entrants)
    if policies and (totals := roster.sample(policies, games or GAMES.default, seed, keep)):
        totals = replace(totals, odds=roster.expected([policies])[0].odds if exact else None)
    elif policies and not games:
        (totals,) = roster.expected([policies])
    elif exact:
        why = "leave out the number of games" if policies else "choose agents that do not learn"
        raise InputError(f"This match would be played out. For exact scores, {why}.")
    else:
        totals = play_out(rules, entrants, games, seed)
    return Match(**vars(totals), rules=rules, entrants=entrants, seed=seed)


def play_out(
    rules: AnyRules, entrants: Sequence[Entrant[Any]], games: int | None, seed: int
) -> Totals:
    """So many series, with seeds that follow each other."""
    rounds = _SAMPLED_ROUNDS / max(len(entrants) // 3, 1)  # A crowd's rounds take longer.
    games = games or min(max(int(rounds / rules.roster.rounds), 1), GAMES.default)
    scores, moves = np.zeros((games, len(entrants))), 0
    for number in range(games):
        series = _played(rules, entrants, seed + number)
        scores[number] = [float(series.score(seat)) for seat in range(len(entrants))]
        moves += len(series.turns)
        progress(1 / games)
    best = scores >= scores.max(axis=1, keepdims=True) - 1e-9 * rules.roster.stakes
    wins = best[best.sum(axis=1) == 1].sum(axis=0).tolist()
    means = tuple(scores.mean(axis=0).tolist())
    return Totals(means, games, tuple(wins), games - sum(wins), moves / games)


def _played(rules: AnyRules, entrants: Sequence[Entrant[Any]], seed: int) -> AnySeries:
    if (rounds := rules.roster.length(seed)) > ROUNDS.between[1] * 10:
        raise InputError(f"A match is played out for up to {ROUNDS.between[1] * 10:,} rounds.")
    series = Series(rules, entrants, rounds, seed)
    series.advance()
    return series
