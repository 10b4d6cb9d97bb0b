"""Littman's table of minimax-Q and Q-learning in 4x5 soccer."""

from typing import Any

import numpy as np

from ccq_tui.engine.agents.agent import Agent
from ccq_tui.engine.agents.odds import odds
from ccq_tui.engine.agents.value_iteration import best_response
from ccq_tui.engine.api.playing import agent as get_agent
from ccq_tui.engine.api.training import train
from ccq_tui.engine.core.arrays import spread
from ccq_tui.engine.core.cancel import on_all_cores, share_of_progress
from ccq_tui.reproduce.report import Finding, summary

GAME = "soccer-4x5"
HIS_SETTINGS: dict[str, Any] = {
    "steps": 1_000_000, "initial": 1, "alpha_end": 0.9999954**1_000_000, "epsilon": 0.2,
    "epsilon_end": 0.2, "restart_after": 0,
}  # fmt: skip
# The learner, whether it trains against a random player, and its published shares.
PUBLISHED = {
    "MR": ("foe-q", True, 99.3, 35.0),
    "MM": ("foe-q", False, 99.3, 37.5),
    "QR": ("q", True, 99.4, 0.0),
    "QQ": ("q", False, 99.5, 0.0),
}


def run(seeds: int) -> Finding:
    method = (
        f"His settings, {seeds} seeds. Figures are percentages of decided games won, from the "
        "exact chain with a 0.1 chance of a draw at each step. MR and MM are Foe-Q trained "
        "against a random player and itself; QR and QQ, Q-learning. A claim holds if the "
        "published figure is within half a point of the seeds' range."
    )
    header = "agent", "seed", "random", "challenger", "best_response"
    found = Finding("littman", "4x5 soccer (Littman 1994)", method, [header])
    random, exact = get_agent(GAME, "random"), get_agent(GAME, "exact")

    def trained(learner: str, opponent: Agent | None, **changes: Any) -> Agent:
        with share_of_progress(1 / (2 * len(PUBLISHED) + 2) / seeds):
            run: Agent = train(GAME, learner, opponent=opponent, **HIS_SETTINGS | changes)
        return run

    def trial(job: tuple[str, int]) -> list[float]:
        name, seed = job
        learner, against_random, *_ = PUBLISHED[name]
        champion = trained(learner, random if against_random else None, seed=seed)
        challenger = trained("q", champion, seat="B", seed=seed + seeds)
        return [_share(champion, x) for x in (random, challenger, best_response(champion))]

    jobs = [(name, seed) for name in PUBLISHED for seed in range(seeds)]
    shares = on_all_cores(trial, jobs)
    table = dict(zip(PUBLISHED, np.array(shares).reshape(len(PUBLISHED), seeds, 3)))
    for column, opponent in enumerate(("random", "its challenger")):
        for name, (_, _, *published) in PUBLISHED.items():
            his, ours = published[column], table[name][:, column]
            low, _, high = spread(ours)
            holds = low - 0.5 <= his <= high + 0.5
            found.claim(f"{name} against {opponent}", f"{his:.1f}", summary(ours, 1), holds)

    def control(times: float, opponent: Agent | None) -> str:
        steps = times * HIS_SETTINGS["steps"]
        runs = on_all_cores(lambda n: trained("foe-q", opponent, steps=steps, seed=n), range(seeds))
        return summary([_share(run, best_response(run)) for run in runs], 1)

    found.notes = [
        "**Minimax-Q has not converged** after 10^6 steps, so the challenger rows measure how "
        "far one run got. Against an exact best response, the exact solution wins "
        f"{_share(exact, best_response(exact)):.1f}, MR {summary(table['MR'][:, 2], 1)} and MM "
        f"{summary(table['MM'][:, 2], 1)}. MR rises to {control(4, random)} with four "
        f"times the steps, and MM falls to {control(0.5, None)} with half of them. A small "
        "difference in the speed of learning would therefore account for the gap, but we have "
        "not found which one. His MR figure is within our spread only because that is so wide."
    ]
    found.rows += [[*job, *share] for job, share in zip(jobs, shares)]
    return found


def _share(a: Agent, b: Agent) -> float:
    won, lost = odds(a, b, stop=0.1).wins
    return 100 * won / (won + lost) if won else 0.0
