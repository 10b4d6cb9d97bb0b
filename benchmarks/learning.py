"""The compiled learners against plain Python and GLPK, on one core."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial

import ccq_tui as ccq
from benchmarks import plain_learners
from benchmarks.features import ring
from benchmarks.measure import Row, ahead, duration, peak_megabytes, seconds, within
from ccq_tui.engine.agents.value_iteration import fixed_point
from ccq_tui.engine.catalogue.presets import soccer
from ccq_tui.engine.markov.stage_rules import StageRule

PEER_STEPS = 20_000


class Idle:
    """Learns nothing, so that only the loop around it is timed."""

    def __init__(self, seat: ccq.Seat) -> None:
        self.seat = seat

    def act(self, state: object) -> object:
        return self.seat.actions[self.seat.step % 5]

    def observe(self, step: ccq.Step) -> None:
        pass

    policy = act


def run() -> Iterator[Row]:
    def ours(game: str, learner: str) -> float:
        seeds = iter(range(100, 200))
        return seconds(lambda: ccq.train(game, learner, seed=next(seeds)))

    ccq.train("soccer", "uce-q", steps=1)
    for game, learner, factor in (
        ("soccer", "uce-q", 150), ("soccer", "foe-q", 75), ("soccer", "friend-q", 75),
        ("soccer", "q", 75), ("gg3", "uce-q", 150),
    ):  # fmt: skip
        peer = partial(plain_learners.train, ccq.agent(game, "random").game, learner, PEER_STEPS)
        theirs = seconds(peer) * 10**6 / PEER_STEPS
        yield ahead(
            f"{learner} on {game}, 10^6 steps, against plain Python",
            ours(game, learner),
            theirs,
            factor,
        )
    base = ours("soccer", "uce-q")
    for learner in ("ece-q", "rce-q", "lce-q", "nash-q"):
        ratio = ours("soccer", learner) / base
        yield Row(f"{learner} on soccer, in uce-q's time", f"{ratio:.2f}", "at most 4", ratio <= 4)

    own = seconds(lambda: ccq.train("soccer", Idle, steps=100_000)) * 10
    yield Row("The plain loop's own cost, 10^6 steps of a user's learner", duration(own))
    solve = seconds(lambda: fixed_point(soccer.littman("soccer-4x5", ""), StageRule.FOE))
    yield within("Build and solve 4x5 soccer exactly", solve, 0.5)

    code = "import ccq_tui as c; c.train('soccer', 'uce-q', steps=10**{})"
    short, long = (peak_megabytes(code.format(power)) for power in (6, 8))
    yield Row(
        "Memory at 10^6 and 10^8 steps",
        f"{short:.0f} and {long:.0f} MB",
        "flat",
        long < 1.05 * short,
    )

    code = (
        "import ccq_tui as c; from benchmarks.features import ring; c.train(ring({}), 'uce-q', "
        "steps=1000)"
    )
    empty, *peaks = (peak_megabytes(code.format(size)) for size in (10, 10_000, 40_000))
    times = [
        seconds(lambda n=n: ccq.train(ring(n), "uce-q", steps=100 * n), 1) for n in (10_000, 40_000)
    ]
    grown = times[1] / times[0], (peaks[1] - empty) / (peaks[0] - empty)
    yield Row(
        "A user's game of 10,000 states, 100 steps a state; then 4 times the states",
        f"{duration(times[0])} and {peaks[0] - empty:.0f} MB; then {grown[0]:.1f} and "
        f"{grown[1]:.1f} times those",
        "linear, within 15%",
        max(grown) < 4.6,
    )

    with tempfile.TemporaryDirectory() as cache:
        first = [sys.executable, "-m", "ccq_tui", "train", "gg1", "--learner", "q", "--steps", "1"]
        cold = partial(
            subprocess.run,
            first,
            env=os.environ | {"CCQ_TUI_CACHE": cache},
            capture_output=True,
            check=True,
        )
        yield within("The first `train`, which compiles", seconds(cold, 1), 15)
