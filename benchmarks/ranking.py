"""Ranking a table of results, and how closely that agrees with OpenSpiel."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator

import numpy as np

import ccq_tui as ccq
from benchmarks.measure import Row, seconds, within

OPEN_SPIEL = """
import json, sys, numpy as np, pyspiel
from open_spiel.python.algorithms.nash_averaging import nash_averaging
from open_spiel.python.egt import alpharank
rates = np.array(json.load(sys.stdin))
margins = (rates - rates.T) / 2
game = pyspiel.create_matrix_game(margins, -margins)
mix, averages = nash_averaging(game)
wins = np.rint((rates - np.eye(len(rates)) / 2) * 10**6).astype(int).tolist()
elo = np.array(pyspiel.elo.compute_ratings_from_matrices(wins))
shares = alpharank.compute([rates], alpha=1)[2]
found = mix.ravel(), averages.ravel(), shares, elo - elo.mean() + 1500
print(json.dumps([x.tolist() for x in found]))
"""
PARTS = {"mix": 1e-3, "nash_averages": 1e-3, "alpha_rank": 1e-6, "elo": 0.1}  # and how close


def win_rates(count: int, spread: float) -> np.ndarray:
    """Each agent has a strength, and each pair a lead of its own."""
    rng = np.random.default_rng(count)
    strength, own = spread * rng.normal(size=count), rng.normal(size=(count, count))
    return 1 / (1 + np.exp(own.T - own - np.subtract.outer(strength, strength)))


def run() -> Iterator[Row]:
    for kind, spread in (("with no order", 0), ("of unequal strength", 3)):
        rates = win_rates(200, spread)
        time = seconds(lambda rates=rates: repr(ccq.rank(rates)))
        yield within(f"Ranking 200 agents {kind}", time, 2)
    rates, python = win_rates(15, 0.5), os.environ.get("OPEN_SPIEL_PYTHON", sys.executable)
    given = json.dumps(rates.tolist())
    theirs = json.loads(subprocess.check_output([python, "-c", OPEN_SPIEL], input=given, text=True))
    ours = ccq.rank(rates, alpha=1)
    order = list(map(int, ours.names))
    for (part, limit), values in zip(PARTS.items(), theirs):
        gap = abs(np.array(values)[order] - getattr(ours, part)).max()
        yield Row(
            f"`{part}` of 15 agents, less OpenSpiel's",
            f"{gap:.1g}",
            f"under {limit:g}",
            gap < limit,
        )
