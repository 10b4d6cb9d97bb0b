"""The correlated-Q paper's four figures of the change in one Q value."""

import numpy as np

from ccq_tui.engine.agents.exploitability import exploitability
from ccq_tui.engine.catalogue.resolver import markov_game
from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.learning.markov import shipped
from ccq_tui.engine.learning.markov.learners import get_learner
from ccq_tui.engine.learning.markov.learning_curves import train_all
from ccq_tui.engine.learning.markov.lesson import Lesson
from ccq_tui.engine.learning.markov.run import TRACE_POINTS, Run
from ccq_tui.engine.learning.markov.settings import Settings
from ccq_tui.reproduce.finding import Claim, Finding, Illustration, Report, summary

LEARNERS = ("q", "sarsa", "friend-q", "foe-q", "uce-q")
STEPS = np.linspace(0, Settings.steps, TRACE_POINTS + 1)[1:]


def run(seeds: int, report: Report) -> Finding:
    game = markov_game("soccer")
    runs = {
        name: train_all(
            Lesson(game, get_learner(name), Settings()).over_seeds(seeds),
            lambda share: report(share / len(LEARNERS)),
        )
        for name in LEARNERS
    }
    changes = {name: np.array([_changes(run) for run in group]) for name, group in runs.items()}
    gains = {name: [exploitability(run) for run in group] for name, group in runs.items()}
    final = {name: np.array([run.trace[-1, 2] for run in group]) for name, group in runs.items()}
    exact = float(shipped.solution(game).q[game.home, 0][game.tracked])

    alpha = Settings.alpha_end ** (STEPS / Settings.steps)
    surprise = {name: (table / alpha)[:, -100:].max(axis=1) for name, table in changes.items()}
    settled = [STEPS[np.flatnonzero(row > 0.01)[-1]] for row in changes["friend-q"]]
    gap = abs(changes["foe-q"] - changes["uce-q"]).max(axis=1)
    claims = [
        Claim(
            "The on-policy Q-learner settles only because alpha shrinks",
            "no convergence",
            f"late changes are alpha times {summary(surprise['sarsa'], 0)}; Foe-Q's, "
            f"{summary(surprise['foe-q'], 1)}",
            bool(np.median(surprise["sarsa"]) > 10 * np.median(surprise["foe-q"])),
        ),
        Claim(
            "Friend-Q converges quickly",
            "within 100,000 steps",
            f"last change over 0.01 by step {summary(settled, 0)}, at Q = "
            f"{summary(final['friend-q'], 1)}",
            bool(np.median(settled) <= 100_000),
        ),
        *(
            Claim(
                f"{runs[name][0].name} converges",
                "yes",
                f"Q = {summary(final[name])}; exact {exact:.2f}",
                bool(abs(np.median(final[name]) - exact) < 1.5),
            )
            for name in ("foe-q", "uce-q")
        ),
        Claim(
            "Foe-Q and uCE-Q make the same updates",
            "after 200,000 steps",
            f"largest gap at any step {summary(gap, 4)}",
            bool(np.median(gap) < 0.01),
        ),
    ]
    figures = [
        Illustration(
            f"convergence-{name}", runs[name][0].name, "Step", "Largest Q difference", STEPS, table
        )
        for name, table in changes.items()
        if name != "q"  # The paper's Q-learner is on-policy.
    ]
    rows: list[list[object]] = [["learner", "seed", "step", "q_difference"]]
    for name, table in changes.items():
        rows += [
            [name, seed, int(STEPS[point]), change]
            for (seed, point), change in np.ndenumerate(table)
        ]
    listed = "; ".join(f"{runs[name][0].name} {summary(gains[name], 1)}" for name in LEARNERS)
    notes = [
        f"A figure that fades says little about the policy. Exploitability at the end: {listed}."
    ]
    method = (
        f"2x4 soccer, 10^6 steps, {seeds} seeds. The entry is A's for (S, stick) in the start "
        "state. Converging means a median within 1.5 of the exact entry; not converging, late "
        "changes over ten times Foe-Q's at the same alpha."
    )
    return Finding(
        "convergence",
        "Convergence in soccer (Dornala, after Greenwald and Hall 2003)",
        method,
        claims,
        notes,
        rows,
        figures,
    )


def _changes(run: Run) -> Floats:
    """Zero where the entry was not updated."""
    changes = np.zeros(len(STEPS))
    changes[np.searchsorted(STEPS, run.trace[:, 0] - 0.5)] = run.trace[:, 1]
    return changes
