"""Find the equilibria of a table, a game tree or a Markov game."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ccq_tui.cli import arguments, games
from ccq_tui.engine.core.errors import InputError, require_between
lazy from ccq_tui.cli.solve_report import report

_SILENCED = {"check": ("only",), "json": ("why", "decimals"), "sweep": ("why", "only", "check")}
_FILES = {
    "plane": "draw the payoff plane, as .svg, .png or .pdf",
    "replies": "draw the best-response diagram, which past 2x2 is a heat map",
    "folk": "draw the payoffs that patience can sustain",
    "chart": "draw the sweep",
    "csv": "write the sweep's equilibria",
}


def add_arguments(parser: ArgumentParser) -> None:
    about = 'a preset (chicken, trust, soccer), a file, -, my.py:name, or "3,3 0,5; 5,0 1,1"'
    parser.add_argument("game", metavar="GAME", help=about)
    games.add_reading(parser)
    about = "work out only these equilibria"
    parser.add_argument("--only", choices=("nash", "correlated"), help=about)
    about = "skip the CE payoff polygon, the slowest part of --json"
    parser.add_argument("--no-polygon", action="store_true", help=about)
    parser.add_argument("--why", action="store_true", help="show the working for each answer")
    about = "print decimals in place of fractions"
    parser.add_argument("--decimals", action="store_true", help=about)
    about = 'only test whether a distribution is a CE: "0 1/2; 1/2 0"'
    parser.add_argument("--check", metavar="JOINT", help=about)
    about = "write a table (.nfg, .csv, .md, .tex, .rule) or a tree (.tree, .efg, .tex, .svg)"
    parser.add_argument("--out", metavar="FILE", type=Path, help=about)
    about = "solve at many values of a parameter: C, C=0..8 or 'C=0..8 step 2'"
    parser.add_argument("--sweep", metavar="NAME[=RANGE]", help=about)
    for name, about in _FILES.items():
        parser.add_argument(f"--{name}", metavar="FILE", type=Path, help=about)
    about = "only say how patient the players must be for grim trigger to keep them at a cell"
    parser.add_argument("--grim", metavar="ROW,COLUMN", help=about)
    about = "look N times as long for an equilibrium of a large table"
    parser.add_argument("--effort", metavar="N", type=float, default=1, help=about)
    arguments.add_force(parser)
    arguments.add_json(parser)


def run(options: Namespace) -> None:
    for option, silenced in _SILENCED.items():
        for other in silenced:
            if getattr(options, option) and getattr(options, other):
                print(f"--{other} has no effect beside --{option}.", file=sys.stderr)
    require_between("--effort", options.effort, 0, 10**6)
    for name in ("chart", "csv"):
        if getattr(options, name) and not options.sweep:
            raise InputError(f"--{name} needs --sweep.")
    arguments.require_files(options, "csv", figures=_FILES.keys() - {"csv"})
    report(options)
