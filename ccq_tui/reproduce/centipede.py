"""The centipede paper's six learning figures."""

import numpy as np

from ccq_tui.engine.centipede.game import Centipede
from ccq_tui.engine.centipede.settings import Schedule
from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.cancel import share_of_progress
from ccq_tui.engine.learning.bandits.training import PAPER, train_bandits
from ccq_tui.reproduce.report import Finding, summary

_AXES = {"xlabel": "Batch", "ylabel": "Share that takes first", "ylim": (0, 1)}
_OVER_90 = "over 0.90", 0.9, 1.0
PUBLISHED = {
    2: (_OVER_90, _OVER_90),
    6: (_OVER_90, ("just under 0.80", 0.7, 0.8)),
    20: (_OVER_90, _OVER_90),
}


def run(seeds: int) -> Finding:
    method = (
        f"Linear payoffs, nine batches of 1,000 games, {10 * seeds} seeds. The figure is the "
        "share of games in which a player's strategy takes in its first turn; exploration caps "
        "it at 0.95. A claim holds if the median is in the published range, with "
        '"just under 0.80" read as 0.70 to 0.80.'
    )
    header = "turns", "player", "seed", "batch", "take_first"
    found = Finding("centipede", "Centipede learning (Whybra 2022)", method, [header])

    def shares(
        turns: int, payoffs: str = "linear", schedule: Schedule = PAPER, runs: int = 10 * seeds
    ) -> Floats:
        """Indexed by player, seed and batch."""
        with share_of_progress(1 / 6):
            trained = train_bandits(Centipede.of(turns, payoffs), schedule, runs, compiled=True)
        return np.array([run.take_first for run in trained]).swapaxes(0, 1)

    results = {turns: shares(turns) for turns in PUBLISHED}
    for turns, players in results.items():
        for player, (samples, (text, low, high)) in enumerate(zip(players, PUBLISHED[turns]), 1):
            last, title = samples[:, -1], f"Player {player}, {turns} turns"
            found.claim(f"{title}, last batch", text, summary(last), low < np.median(last) <= high)
            name = f"{turns}-turns-player-{player}"
            found.draw(name, np.arange(1.0, 10), samples, title=title, **_AXES)
            for (seed, batch), share in np.ndenumerate(samples):
                found.rows.append([turns, player, seed, batch + 1, share])
    medians = np.median(results[20][0], axis=0)
    dip = int(medians.argmin())
    falls = medians[dip] < min(medians[0], medians[-1]) - 0.1
    lowest = f"{summary(results[20][0][:, dip])} in batch {dip + 1}"
    found.claim("Player 1, 20 turns, dips and recovers", "a dip", lowest, falls)
    longer, smaller = shares(6, schedule=Schedule(games=100_000), runs=seeds), shares(10)
    doubling = shares(6, "doubling")
    found.notes = [
        "**Player 2.** Once player 1 takes first, player 2 earns 0 whatever it does. The average "
        "of its favourite strategy then sinks as it is played, and the lead passes round among "
        "good and bad strategies alike. Whybra suggests that more training would lift it. "
        f"With 100 times the games at 6 turns it is {summary(longer[1, :, -1])}.",
        "**20 turns.** Of a million strategies, almost every one explored is new. One lucky "
        "payoff makes it the favourite until its average falls back, so exploration costs more "
        "than epsilon. At 10 turns, where strategies do recur, player 1 reaches "
        f"{summary(smaller[0, :, -1])}. Whybra gives no payoffs beyond two turns, so "
        "its longer games may also differ from ours.",
        "**Doubling payoffs,** which Whybra did not try, reverse that conclusion: at 6 turns the "
        f"shares are {summary(doubling[0, :, -1])} and {summary(doubling[1, :, -1])}, which is "
        "exploration alone.",
    ]
    return found
