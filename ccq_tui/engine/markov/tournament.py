"""A round robin, from exact probabilities."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from ccq_tui.engine.cancel import checkpoint, on_all_cores
from ccq_tui.engine.errors import require_between
from ccq_tui.engine.files import is_file
from ccq_tui.engine.markov.exploitability import exploitability
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.markov.odds import Odds, odds
from ccq_tui.engine.markov.roster import (
    AGENTS,
    BEST_RESPONSE,
    AgentLike,
    game_solution,
    get_agent,
    get_pair,
    is_best_response,
)
from ccq_tui.engine.markov.settings import Settings
from ccq_tui.engine.markov.training import Run
from ccq_tui.engine.text import visible

MAX_ENTRANTS = 40


@dataclass(frozen=True, repr=False)
class Tournament:
    """`results[i][j]` has entrant i as A and entrant j as B. Entrants are ranked by `scores`.

    A best response has no one policy, so it has no exploitability and cannot meet itself.
    `par` is A's score when both play the exact solution, if the game has one.
    """

    entrants: tuple[AgentLike, ...]
    names: tuple[str, ...]
    results: tuple[tuple[Odds | None, ...], ...]
    scores: tuple[float, ...]
    exploitability: tuple[float | None, ...]
    par: float | None

    def __repr__(self) -> str:
        return "\n".join(
            f"{name:<16} score {score:9.3f}"
            + ("" if gain is None else f"  exploitability {gain:.3f}")
            for name, score, gain in zip(self.names, self.scores, self.exploitability)
        )


def default_entrants(game: MarkovGame) -> list[AgentLike]:
    absent = {
        BEST_RESPONSE: True,
        "scripted": not game.board,
        "exact": not game_solution(game).converged,
    }
    return [name for name in AGENTS if not absent.get(name)]


def require_entrants(count: int) -> None:
    require_between("The number of entrants", count, 2, MAX_ENTRANTS)


def round_robin(
    game: MarkovGame,
    entrants: Sequence[AgentLike],
    report: Callable[[float], None] = lambda _: None,
) -> Tournament:
    """An entrant's score is its mean over all opponents and both seats. `report` hears shares."""
    count = len(entrants)
    require_entrants(count)

    def enter(entrant: AgentLike) -> tuple[AgentLike, str, float | None]:
        if is_best_response(entrant):
            return entrant, "Best response", None
        agent = get_agent(game, entrant)
        report(0.5 / count)
        return agent, agent.name, exploitability(agent)

    def meet(a: AgentLike, b: AgentLike) -> Odds | None:
        checkpoint()
        report(0.5 / count**2)
        return None if is_best_response(a) and is_best_response(b) else odds(*get_pair(game, a, b))

    agents, names, gains = zip(*on_all_cores(enter, entrants))
    names = _distinct(names, agents, entrants)
    results = [[meet(a, b) for b in agents] for a in agents]

    def score(i: int) -> float:
        games = [(results[i][j], 0) for j in range(count)] + [(row[i], 1) for row in results]
        return fmean([result.scores[seat] for result, seat in games if result] or [0.0])

    order = sorted(range(count), key=lambda i: -round(score(i), 9))
    exact = game_solution(game)
    return Tournament(
        tuple(entrants[i] for i in order),
        tuple(names[i] for i in order),
        tuple(tuple(results[i][j] for j in order) for i in order),
        tuple(map(score, order)),
        tuple(gains[i] for i in order),
        odds(exact, exact).scores[0] if exact.converged else None,
    )


def _distinct(
    names: Sequence[str], agents: Sequence[AgentLike], entrants: Sequence[AgentLike]
) -> tuple[str, ...]:
    """Namesakes are told apart by their files, by the settings that differ, or by number."""
    told = []
    for name, agent, entrant in zip(names, agents, entrants):
        if names.count(name) > 1 and isinstance(agent, Run):
            runs = [x for x, n in zip(agents, names) if n == name and isinstance(x, Run)]
            usual = [vars(run.settings) for run in runs] + [vars(Settings(agent.settings.learner))][
                len(runs) > 1 :
            ]
            own = [
                f"{k} {v}"
                for k, v in vars(agent.settings).items()
                if v is not None and any(x[k] != v for x in usual)
            ]
            if isinstance(entrant, str | Path) and is_file(entrant):
                own = [visible(Path(entrant).stem)]
            name = f"{name} ({', '.join(own)})" if own else name
        told.append(name)
    return tuple(
        f"{name} #{told[:n].count(name) + 1}" if told.count(name) > 1 else name
        for n, name in enumerate(told)
    )
