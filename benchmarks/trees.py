"""Game trees, against OpenSpiel and pygambit."""

import json
import os
import random
import re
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
# This follows the manual's bridge.py. It prints NashConv and its time, in C++ and then in Python.
NASH_CONV = """
import sys, time, pyspiel
from open_spiel.python import policy
from open_spiel.python.algorithms import exploitability
game = pyspiel.load_game(sys.argv[1])
solver = pyspiel.CFRPlusSolver(game)
for _ in range(3):
    solver.evaluate_and_update_policy()
export(game, trained := solver.tabular_average_policy(), sys.argv[2])
in_python = policy.pyspiel_policy_to_python_policy(game, trained)
ways = (pyspiel.nash_conv, trained, 3), (exploitability.nash_conv, in_python, 1)
for measure, given, repeats in ways:
    times = []
    for _ in range(repeats):
        started = time.process_time()
        figure = measure(game, given)
        times.append(time.process_time() - started)
    print(figure, min(times))
"""
PYTHON = os.environ.get("OPEN_SPIEL_PYTHON", sys.executable)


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


def exploitabilities(name: str, title: str) -> Iterator[Row]:
    """Each side has the game loaded, and the policy in its own form.

    OpenSpiel walks the tree in each call. Here the first call builds the sequence form, and later
    ones reuse it, so the last row times everything from the files.
    """
    manual = (Path(__file__).parents[1] / "docs" / "policies.md").read_text(encoding="utf-8")
    (bridge,) = re.findall(r"```python\n(.*?)```", manual, re.S)
    with tempfile.TemporaryDirectory() as folder:
        stem = str(Path(folder, name))
        printed = subprocess.check_output([PYTHON, "-c", bridge + NASH_CONV, name, stem], text=True)
        tree = ccq.game(f"{stem}.efg")
        agent = ccq.Agent.from_policy(tree, json.loads(Path(f"{stem}.json").read_text()))
        whole = seconds(lambda: command("evaluate", f"{stem}.efg", f"{stem}.json"))
    found = ccq.evaluate(tree, agent).exploitability
    ours = seconds(lambda: ccq.evaluate(tree, agent).exploitability, 21)
    for language, line in zip(("C++", "Python"), printed.splitlines(), strict=True):
        figure, theirs = map(float, line.split())
        assert abs(found - figure) < 1e-9, f"{title}: {found} against OpenSpiel's {figure}"
        about = f"Exploitability in {title}, tree prepared, against OpenSpiel's {language}"
        yield ahead(about, ours, theirs, 20)
    yield within("The same from the two files, as a whole command", whole, 5)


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
    theirs = float(subprocess.check_output([PYTHON, "-c", OPEN_SPIEL]))
    yield ahead("An iteration of CFR+ on Leduc poker, against OpenSpiel", ours, theirs, 300)
    leduc = seconds(lambda: command("solve", "leduc-poker"))
    yield within("Leduc's exact value, as a whole command", leduc, 2)
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "tree.efg")).write_text(random_efg(100_000))
        ours = seconds(lambda: ccq.solve(path).subgame_perfect[0].profile)
        theirs = seconds(lambda: pygambit.read_efg(str(path)), 1)
    yield ahead("100,000 nodes read and solved, against pygambit's reading", ours, theirs, 2)
    yield from exploitabilities("leduc_poker", "Leduc poker")
    yield from exploitabilities("liars_dice", "Liar's Dice")
    yield from auctions()
