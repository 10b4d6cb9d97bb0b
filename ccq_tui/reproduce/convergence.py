"""The correlated-Q paper's four figures of the change in one Q value."""

import numpy as np

from ccq_tui.engine.api.training import train
from ccq_tui.engine.catalogue.resolver import markov_game
from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.cancel import share_of_progress
from ccq_tui.engine.learning.markov import shipped
from ccq_tui.engine.learning.markov.run import TRACE_POINTS, Run
from ccq_tui.engine.learning.markov.settings import Settings
from ccq_tui.reproduce.report import Finding, summary

LEARNERS = ("q", "sarsa", "friend-q", "foe-q", "uce-q")
STEPS = np.linspace(0, Settings.steps, TRACE_POINTS + 1)[1:]


def run(seeds: int) -> Finding:
    method = (
        f"2x4 soccer, 10^6 steps, {seeds} seeds. The entry is A's for (S, stick) in the start "
        "state. Converging means a median within 1.5 of the exact entry; not converging, late "
        "changes over ten times Foe-Q's at the same alpha."
    )
    header = "learner", "seed", "step", "q_difference"
    title = "Convergence in soccer (Dornala, after Greenwald and Hall 2003)"
    found = Finding("convergence", title, method, [header])
    game = markov_game("soccer")
    with share_of_progress(1 / len(LEARNERS)):
        runs = {name: train(game, name, seeds=seeds) for name in LEARNERS}
    changes = {name: np.array([_changes(run) for run in group]) for name, group in runs.items()}
    gains = {name: [run.exploitability for run in group] for name, group in runs.items()}
    final = {name: np.array([run.trace[-1, 2] for run in group]) for name, group in runs.items()}
    exact = float(shipped.require_solution(game).q[game.home, 0][game.tracked])

    alpha = Settings.alpha_end ** (STEPS / Settings.steps)
    surprise = {name: (table / alpha)[:, -100:].max(axis=1) for name, table in changes.items()}
    settled = [STEPS[np.flatnonzero(row > 0.01)[-1]] for row in changes["friend-q"]]
    gap = abs(changes["foe-q"] - changes["uce-q"]).max(axis=1)
    found.claim(
        "The on-policy Q-learner settles only because alpha shrinks",
        "no convergence",
        f"late changes are alpha times {summary(surprise['sarsa'], 0)}; Foe-Q's, "
        f"{summary(surprise['foe-q'], 1)}",
        np.median(surprise["sarsa"]) > 10 * np.median(surprise["foe-q"]),
    )
    found.claim(
        "Friend-Q converges quickly",
        "within 100,000 steps",
        f"last change over 0.01 by step {summary(settled, 0)}, at Q = "
        f"{summary(final['friend-q'], 1)}",
        np.median(settled) <= 100_000,
    )
    for name in ("foe-q", "uce-q"):
        measured = f"Q = {summary(final[name])}; exact {exact:.2f}"
        near = abs(np.median(final[name]) - exact) < 1.5
        found.claim(f"{runs[name][0].name} converges", "yes", measured, near)
    measured, same = f"largest gap at any step {summary(gap, 4)}", np.median(gap) < 0.01
    found.claim("Foe-Q and uCE-Q make the same updates", "after 200,000 steps", measured, same)
    for name, table in changes.items():
        if name != "q":  # The paper's Q-learner is on-policy.
            labels = {"xlabel": "Step", "ylabel": "Largest Q difference"}
            found.draw(name, STEPS, table, title=runs[name][0].name, **labels)
        for (seed, point), change in np.ndenumerate(table):
            found.rows.append([name, seed, int(STEPS[point]), change])
    listed = "; ".join(f"{runs[name][0].name} {summary(gains[name], 1)}" for name in LEARNERS)
    found.notes = [
        f"A figure that fades says little about the policy. Exploitability at the end: {listed}."
    ]
    return found


def _changes(run: Run) -> Floats:
    """Zero where the entry was not updated."""
    changes = np.zeros(len(STEPS))
    changes[np.searchsorted(STEPS, run.trace[:, 0] - 0.5)] = run.trace[:, 1]
    return changes
