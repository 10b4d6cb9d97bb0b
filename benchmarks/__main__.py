"""Run every benchmark, or those named. The exit status is 1 if a target is missed."""

import os
import sys
import tempfile
from importlib import import_module

USUAL = (
    "learning",
    "quality",
    "equilibria",
    "tables",
    "like_players",
    "many",
    "arena",
    "trees",
    "real_numbers",
    "centipede",
    "features",
    "ranking",
    "challenges",
    "refusals",
    "app",
    "keys",
    "crowd",
    "live",
)

if __name__ == "__main__":
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    missed = 0
    with tempfile.TemporaryDirectory() as home:
        os.environ["CCQ_TUI_HOME"] = home
        print("| Measure | Result | Target |\n|---|---|---|")
        for name in sys.argv[1:] or USUAL:
            for row in import_module(f"benchmarks.{name}").run():
                verdict = "" if row.met else " **missed**"
                print(f"| {row.measure} | {row.result} | {row.target}{verdict} |", flush=True)
                missed += not row.met
    sys.exit(bool(missed))
