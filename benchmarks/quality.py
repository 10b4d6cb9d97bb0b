"""How good an agent each learner gives, over seeds."""

from collections.abc import Iterator
from statistics import median

import numpy as np

import ccq_tui as ccq
from benchmarks.measure import Row, duration, seconds

SEEDS, STEPS = 10, 10**6


def random_game(seed: int) -> ccq.MarkovGame:
    """Zero-sum, with 20 to 200 states, 2 to 5 actions a side and three outcomes to a move."""
    rng = np.random.default_rng(seed)
    states, rows, columns = int(rng.integers(20, 201)), *rng.integers(2, 6, 2).tolist()

    def rules(state: int, a: int, b: int) -> list[ccq.Outcome]:
        parts = rng.dirichlet(np.ones(3)), rng.integers(states, size=3), rng.uniform(-1, 1, 3)
        return [ccq.Outcome(p, int(to), (x, -x), rng.random() < 0.05) for p, to, x in zip(*parts)]

    return ccq.MarkovGame.from_rules(
        "random", rules, states=range(states), actions=(range(rows), range(columns)), start=0
    )


def spread(game: object, learner: str, **settings: int) -> tuple[float, str]:
    verdict = ccq.train(game, learner, seeds=SEEDS, **settings).verdict
    return verdict.exploitability, "{:.3g} ({:.2g} to {:.2g})".format(
        verdict.exploitability, *verdict.spread
    )


def run() -> Iterator[Row]:
    for game, target in (("soccer", 0.5), ("soccer-4x5", 0.03)):
        gain, text = spread(game, "model-based", steps=STEPS)
        slowest = max(
            seconds(lambda g=game, s=seed: ccq.train(g, "model-based", steps=STEPS, seed=s), 1)
            for seed in range(SEEDS)
        )
        yield Row(
            f"Exploitability of model-based on {game} after 10^6 steps, and its slowest run",
            f"{text}; {duration(slowest)}",
            f"at most {target}; under 1 s",
            gain <= target and slowest < 1,
        )
        for learner in ("foe-q", "wolf-phc"):
            yield Row(f"Of {learner} there, with the game's defaults", spread(game, learner)[1])
    ratios = [
        ccq.train(game, "foe-q").exploitability / ccq.train(game, "model-based").exploitability
        for game in map(random_game, range(20))
    ]
    yield Row(
        "Foe-Q's exploitability over model-based's, on 20 random zero-sum games",
        f"{median(ratios):.1f}x ({min(ratios):.1f} to {max(ratios):.1f})",
        "over 1x",
        median(ratios) > 1,
    )
