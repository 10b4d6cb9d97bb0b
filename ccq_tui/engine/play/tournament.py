"""A round robin, from exact probabilities."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import inf
from statistics import fmean

import numpy as np

from ccq_tui.engine.agents.agent import Agent
from ccq_tui.engine.agents.exploitability import exploitability, stakes
from ccq_tui.engine.agents.odds import Odds, odds
from ccq_tui.engine.core.cancel import checkpoint, on_all_cores
from ccq_tui.engine.core.errors import require_between
from ccq_tui.engine.core.numbers import gain_text
from ccq_tui.engine.core.tabular import Record, Tabular, aligned
from ccq_tui.engine.core.text import plural
from ccq_tui.engine.learning.markov.run import Run
from ccq_tui.engine.learning.markov.settings import Settings
from ccq_tui.engine.learning.markov.shipped import game_solution
from ccq_tui.engine.learning.markov.verdict import tolerance
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.play.nash_average import nash_average, own_average
from ccq_tui.engine.play.roster import Entrant, built_in_agents, get_entrant, pair_up

MAX_ENTRANTS = 40


@dataclass(frozen=True, repr=False)
class Tournament(Tabular):
    """`results[i][j]` has entrant i as A and entrant j as B.

    `margins[i][j]` is half of i's lead over j, averaged over both seats, or 0 if it is slight.
    Entrants are ranked by
    `nash_averages`, how far each falls short against the field's equilibrium `mix`, and then by
    exploitability. `scores` are plain means over all opponents.

    A best response has no one policy, so it has no exploitability and cannot meet itself.
    `par` is A's score when both play the exact solution, if the game has one.
    """

    entrants: tuple[object, ...]
    names: tuple[str, ...]
    results: tuple[tuple[Odds | None, ...], ...]
    scores: tuple[float, ...]
    exploitability: tuple[float | None, ...]
    par: float | None
    margins: tuple[tuple[float, ...], ...]
    mix: tuple[float, ...]
    nash_averages: tuple[float, ...]
    zero_sum: bool
    tolerance: float  # the most exploitability that counts as none

    def tally(self, entrant: int) -> tuple[int, int, int]:
        """How many of the others it beats, draws with and loses to, over both seats."""
        won, lost = (sum(sign * x > 0 for x in self.margins[entrant]) for sign in (1, -1))
        return won, len(self.names) - 1 - won - lost, lost

    @property
    def verdict(self) -> str:
        """Who won, and why. Where both players can gain, who gains most is another matter."""
        richest = max(range(len(self.names)), key=self.scores.__getitem__)
        if self.zero_sum or self.scores[richest] - self.scores[0] <= self.tolerance / 2:
            return self._winner()
        return f"{self._winner()} Nobody has a higher mean score than {self.names[richest]}."

    def _winner(self) -> str:
        name, gains = self.names[0], self.exploitability
        level = [n for n in range(1, len(gains)) if not self.nash_averages[n]]
        if not level:
            beats = self.zero_sum and self.tally(0)[0] == len(gains) - 1
            why = "beats every other entrant" if beats else "does best against the field's best mix"
            return f"{name} wins: it {why}."

        def rivals(places: list[int]) -> str:
            return plural(len(places), "other") if places[1:] else self.names[places[0]]

        mine, theirs = gains[0], gains[level[0]]
        if mine is None or theirs is None:
            return f"{name} is level with {rivals(level)} against the field's best mix."
        low, high = gain_text(mine, self.tolerance), gain_text(theirs, self.tolerance)
        equal = [
            n for n in level if (x := gains[n]) is not None and gain_text(x, self.tolerance) == low
        ]
        if equal:
            return (
                f"{name} ties with {rivals(equal)}: none does better against the field's best "
                f"mix, and each is exploitable for {low}."
            )
        return (
            f"{name} wins: it is level with {rivals(level)} against the field's best mix, and "
            f"less exploitable ({low}, against {high}{' or more' if level[1:] else ''})."
        )

    def records(self) -> Iterator[Record]:
        """The ranking, with each entrant's mean score against each, over both seats."""
        for standing, as_a, as_b in zip(self.standings(), self.results, zip(*self.results)):
            against = {
                f"against {other}": (a.scores[0] + b.scores[1]) / 2 if a and b else None
                for other, a, b in zip(self.names, as_a, as_b)
            }
            yield {**standing, **against}

    def standings(self) -> list[Record]:
        keys = "name", "nash_average", "mix", "exploitability", "score"
        columns = self.names, self.nash_averages, self.mix, self.exploitability, self.scores
        return [dict(zip(keys, row)) for row in zip(*columns)]

    def __repr__(self) -> str:
        return f"{self.verdict}\n{aligned(self.standings())}"


def default_entrants(game: MarkovGame) -> list[object]:
    agents = {name: x for name, x in built_in_agents(game).items() if not x.responds}
    if game_solution(game) is None:
        del agents["exact"]
    return list(agents)


def require_entrants(count: int) -> None:
    require_between("The number of entrants", count, 2, MAX_ENTRANTS)


def round_robin(
    game: MarkovGame,
    sources: Sequence[object],
    max_moves: int | None = None,
    report: Callable[[float], None] = lambda _: None,
) -> Tournament:
    """`report` hears each share of the work as it is done."""
    count = len(sources)
    require_entrants(count)
    entrants = [get_entrant(game, source) for source in sources]

    def enter(entrant: Entrant) -> tuple[Agent | None, float | None]:
        agent = None if entrant.responds else entrant.agent()
        report(0.5 / count)
        return agent, exploitability(agent) if agent else None

    def meet(a: Entrant, b: Entrant) -> Odds | None:
        checkpoint()
        report(0.5 / count**2)
        return None if a.responds and b.responds else odds(*pair_up(a, b), max_moves)

    agents, gains = zip(*on_all_cores(enter, entrants))
    results = [[meet(a, b) for b in entrants] for a in entrants]

    def score(i: int) -> float:
        games = [(results[i][j], 0) for j in range(count)] + [(row[i], 1) for row in results]
        return fmean([result.scores[seat] for result, seat in games if result] or [0.0])

    def gain(i: int) -> float:
        return inf if gains[i] is None else float(gains[i])

    leads = np.array([[x.scores[0] - x.scores[1] if x else 0.0 for x in row] for row in results])
    margins, unit = (leads - leads.T) / 4, stakes(game)
    # Or two agents that have both converged would be ranked by a hair's breadth.
    margins[abs(margins) <= tolerance(game) / 2] = 0
    if game.zero_sum:
        mix, averages = nash_average(margins, unit)
    else:  # Getting more than the other is no aim here, so each goes by its own score.
        own = np.array([[x.scores if x else (0, 0) for x in row] for row in results])
        preferred = sorted(range(count), key=lambda i: (round(gain(i) / unit, 7), -score(i)))
        mix, averages = own_average((own[..., 0] + own[..., 1].T) / 2, unit, preferred)
        averages[averages >= -tolerance(game) / 2] = 0

    def rank(i: int) -> tuple[float, ...]:
        return tuple(round(x / unit, 7) for x in (-averages[i], gain(i), -score(i)))

    order = sorted(range(count), key=rank)
    names, exact = _distinct_names(entrants, agents), game_solution(game)
    return Tournament(
        tuple(sources[i] for i in order),
        tuple(names[i] for i in order),
        tuple(tuple(results[i][j] for j in order) for i in order),
        tuple(map(score, order)),
        tuple(gains[i] for i in order),
        odds(exact, exact, max_moves).scores[0] if exact else None,
        tuple(map(tuple, margins[np.ix_(order, order)].tolist())),
        tuple(mix[order].tolist()),
        tuple(averages[order].tolist()),
        game.zero_sum,
        tolerance(game),
    )


def _distinct_names(entrants: Sequence[Entrant], agents: Sequence[Agent | None]) -> list[str]:
    """Namesakes are told apart by their files, by the settings that differ, or by number."""
    names = []
    for entrant, agent in zip(entrants, agents):
        namesakes = [x for other, x in zip(entrants, agents) if other.title == entrant.title]
        mark = entrant.origin or _own_settings(agent, namesakes)
        names.append(f"{entrant.title} ({mark})" if mark and len(namesakes) > 1 else entrant.title)
    return [
        f"{name} #{names[:n].count(name) + 1}" if names.count(name) > 1 else name
        for n, name in enumerate(names)
    ]


def _own_settings(agent: Agent | None, namesakes: Sequence[Agent | None]) -> str:
    if not isinstance(agent, Run):
        return ""
    usual = replace(Settings.of(**agent.game.defaults), learner=agent.settings.learner)
    others = [vars(x.settings if isinstance(x, Run) else usual) for x in namesakes]
    own = {name: x for name, x in vars(agent.settings).items() if x is not None}
    return ", ".join(f"{name} {x}" for name, x in own.items() if any(o[name] != x for o in others))
