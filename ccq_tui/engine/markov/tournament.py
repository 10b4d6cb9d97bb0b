"""A round robin, from exact probabilities."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from ccq_tui.engine.cancel import checkpoint, on_all_cores
from ccq_tui.engine.errors import require_between
from ccq_tui.engine.markov.agent import Agent
from ccq_tui.engine.markov.exploitability import exploitability
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.markov.odds import Odds, odds
from ccq_tui.engine.markov.roster import (
    BEST_RESPONSE,
    Entrant,
    built_in_agents,
    game_solution,
    get_entrant,
    pair_up,
)
from ccq_tui.engine.markov.run import Run
from ccq_tui.engine.markov.settings import Settings
from ccq_tui.engine.tabular import Record, Tabular

MAX_ENTRANTS = 40


@dataclass(frozen=True, repr=False)
class Tournament(Tabular):
    """`results[i][j]` has entrant i as A and entrant j as B. Entrants are ranked by `scores`.

    A best response has no one policy, so it has no exploitability and cannot meet itself.
    `par` is A's score when both play the exact solution, if the game has one.
    """

    entrants: tuple[object, ...]
    names: tuple[str, ...]
    results: tuple[tuple[Odds | None, ...], ...]
    scores: tuple[float, ...]
    exploitability: tuple[float | None, ...]
    par: float | None

    def records(self) -> Iterator[Record]:
        """The ranking, with each entrant's score as A against each as B."""
        for name, score, gain, row in zip(
            self.names, self.scores, self.exploitability, self.results
        ):
            against = {f"against {other}": x and x.scores[0] for other, x in zip(self.names, row)}
            yield {"name": name, "score": score, "exploitability": gain, **against}

    def __repr__(self) -> str:
        width = max(16, *map(len, self.names))
        return "\n".join(
            f"{name:<{width}} score {score:9.3f}"
            + ("" if gain is None else f"  exploitability {gain:.3f}")
            for name, score, gain in zip(self.names, self.scores, self.exploitability)
        )


def default_entrants(game: MarkovGame) -> list[object]:
    agents = {name: x for name, x in built_in_agents(game).items() if x is not BEST_RESPONSE}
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
    """An entrant's score is its mean over all opponents and both seats. `report` hears shares."""
    count = len(sources)
    require_entrants(count)
    entrants = [get_entrant(game, source) for source in sources]

    def enter(entrant: Entrant) -> tuple[Agent | None, float | None]:
        agent = None if entrant is BEST_RESPONSE else entrant.agent()
        report(0.5 / count)
        return agent, exploitability(agent) if agent else None

    def meet(a: Entrant, b: Entrant) -> Odds | None:
        checkpoint()
        report(0.5 / count**2)
        return None if a is b is BEST_RESPONSE else odds(*pair_up(a, b), max_moves)

    agents, gains = zip(*on_all_cores(enter, entrants))
    results = [[meet(a, b) for b in entrants] for a in entrants]

    def score(i: int) -> float:
        games = [(results[i][j], 0) for j in range(count)] + [(row[i], 1) for row in results]
        return fmean([result.scores[seat] for result, seat in games if result] or [0.0])

    order = sorted(range(count), key=lambda i: -round(score(i), 9))
    names, exact = _distinct_names(entrants, agents), game_solution(game)
    return Tournament(
        tuple(sources[i] for i in order),
        tuple(names[i] for i in order),
        tuple(tuple(results[i][j] for j in order) for i in order),
        tuple(map(score, order)),
        tuple(gains[i] for i in order),
        odds(exact, exact, max_moves).scores[0] if exact else None,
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
    usual = replace(Settings(), learner=agent.settings.learner)
    others = [vars(x.settings if isinstance(x, Run) else usual) for x in namesakes]
    own = {name: x for name, x in vars(agent.settings).items() if x is not None}
    return ", ".join(f"{name} {x}" for name, x in own.items() if any(o[name] != x for o in others))
