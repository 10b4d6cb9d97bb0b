"""Game trees, against OpenSpiel and pygambit."""

import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pygambit

import ccq_tui as ccq
from benchmarks.measure import Row, ahead, command, seconds, within

# OpenSpiel has no build for Python 3.15, so OPEN_SPIEL_PYTHON names an interpreter that has it.
OPEN_SPIEL = """
import statistics, timeit, pyspiel
solver = pyspiel.CFRPlusSolver(pyspiel.load_game("leduc_poker"))
times = timeit.repeat(solver.evaluate_and_update_policy, number=100, repeat=3)
print(statistics.median(times) / 100)
"""


def auction(values: int) -> str:
    """The first-price auction, with as many bids as private values."""
    top = values - 1
    return (
        f"v from 0..{top}; w from 0..{top}; x in 0..{top} knowing v; y in 0..{top} knowing w; "
        "(v-x)*((x>y)+(x=y)/2), (w-y)*((y>x)+(x=y)/2)"
    )


def auctions() -> Iterator[Row]:
    """`solve` starts from the rule and gives every verdict. pygambit's tree is built already."""
    with tempfile.TemporaryDirectory() as folder:
        ccq.write_game(ccq.solve(auction(8)).game, path := Path(folder, "auction.efg"))
        game = pygambit.read_efg(str(path))
    theirs = seconds(lambda: pygambit.nash.lcp_solve(game, rational=True), 1)
    ours = seconds(lambda: ccq.solve(auction(8)).outcomes, 5)
    yield ahead(
        "An exact equilibrium of an auction with 8 values, against pygambit", ours, theirs, 20
    )
    whole = seconds(lambda: command("solve", auction(16)))
    yield within("The same with 16 values, as a whole command", whole, 5)


def random_efg(nodes: int) -> str:
    """A binary tree of perfect information, with payoffs from 0 to 999."""
    rng, lines, sets = random.Random(nodes), ['EFG 2 R "" { "A" "B" } ""'], [0, 0]
    waiting = [(nodes // 2, 0)]  # decision nodes, and the mover
    while waiting:
        inner, player = waiting.pop()
        if inner:
            sets[player] += 1
            lines.append(f'p "" {player + 1} {sets[player]} "" {{ "L" "R" }} 0')
            waiting += [(inner // 2, 1 - player), ((inner - 1) // 2, 1 - player)]
        else:
            paid = f"{rng.randrange(1000)}, {rng.randrange(1000)}"
            lines.append(f't "" {len(lines)} "" {{ {paid} }}')
    return "\n".join(lines) + "\n"


def run() -> Iterator[Row]:
    ccq.train("leduc-poker", "cfr", steps=10)
    ours = seconds(lambda: ccq.train("leduc-poker", "cfr", steps=100_000)) / 100_000
    python = os.environ.get("OPEN_SPIEL_PYTHON", sys.executable)
    theirs = float(subprocess.check_output([python, "-c", OPEN_SPIEL]))
    yield ahead("An iteration of CFR+ on Leduc poker, against OpenSpiel", ours, theirs, 300)
    leduc = seconds(lambda: command("solve", "leduc-poker"))
    yield within("Leduc's exact value, as a whole command", leduc, 2)
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "tree.efg")).write_text(random_efg(100_000))
        ours = seconds(lambda: ccq.solve(path).subgame_perfect[0].profile)
        theirs = seconds(lambda: pygambit.read_efg(str(path)), 1)
    yield ahead("100,000 nodes read and solved, against pygambit's reading", ours, theirs, 2)
    yield from auctions()
