"""Find every equilibrium of a table or a game tree, exactly."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import AbstractContextManager, nullcontext, suppress
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ccq_tui.cli import arguments, games, output
from ccq_tui.engine.core.errors import InputError, require_between
from ccq_tui.engine.core.files import write_atomically

if TYPE_CHECKING:
    from ccq_tui.engine.catalogue.resolver import Kind
    from ccq_tui.engine.table.game import MatrixGame

_SILENCED = {"check": ("only",), "json": ("why", "decimals"), "sweep": ("why", "only", "check")}
_FILES = {
    "plane": "draw the payoff plane, as .svg, .png or .pdf",
    "replies": "draw the best-response diagram, which past 2x2 is a heat map",
    "folk": "draw the payoffs that patience can sustain",
    "chart": "draw the sweep",
    "csv": "write the sweep's equilibria",
}


def add_arguments(parser: ArgumentParser) -> None:
    about = 'a preset (chicken, kuhn-poker), a file, -, my.py:name, or "3,3 0,5; 5,0 1,1"'
    parser.add_argument("game", metavar="GAME", help=about)
    games.add_reading(parser)
    parser.add_argument(
        "--only", choices=("nash", "correlated"), help="work out only these equilibria"
    )
    parser.add_argument(
        "--no-polygon",
        action="store_true",
        help="skip the CE payoff polygon, the slowest part of --json",
    )
    parser.add_argument("--why", action="store_true", help="show the working for each answer")
    parser.add_argument(
        "--decimals", action="store_true", help="print decimals in place of fractions"
    )
    parser.add_argument(
        "--check", metavar="JOINT", help='only test whether a distribution is a CE: "0 1/2; 1/2 0"'
    )
    parser.add_argument(
        "--out",
        metavar="FILE",
        type=Path,
        help="write a table (.nfg, .csv, .md, .tex, .rule) or a tree (.tree, .efg, .tex, .svg)",
    )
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


def _point_out_idle_options(options: Namespace) -> None:
    for option, silenced in _SILENCED.items():
        for other in silenced:
            if getattr(options, option) and getattr(options, other):
                print(f"--{other} has no effect beside --{option}.", file=sys.stderr)


def run(options: Namespace) -> None:
    _point_out_idle_options(options)
    as_tree = options.out and options.out.suffix.lower() in (".tree", ".efg", ".svg")
    kinds: list[Kind] = ["tree", "table"] if as_tree else ["table", "tree"]
    _require_files(options)
    game = _find(options, kinds)
    for note in game.skipped if game.KIND == "table" else ():
        print(f"Skipped {note}", file=sys.stderr)
    if game.KIND == "tree":
        for name in ("check", "only", "no_polygon", "sweep", "grim", "plane", "replies", "folk"):
            if getattr(options, name):
                raise InputError(f"{arguments.flag(name)} is for tables, and this is a tree.")
    elif options.grim:
        from ccq_tui.engine.table.folk import cell_named

        cell_named(game, options.grim)  # Refuse a bad one before any file is written.
    if _write_files(game, options) and not any(
        getattr(options, name)
        for name in ("why", "json", "check", "only", "decimals", "sweep", "grim")
    ):
        return
    if game.KIND == "tree":
        from ccq_tui.cli.solve_tree import report_tree

        report_tree(game, options)
    elif options.grim:
        from ccq_tui.cli.solve_grim import report_grim

        report_grim(game, options)
    elif options.sweep:
        from ccq_tui.cli.solve_sweep import report_sweep

        report_sweep(game, options)
    else:
        _report_table(game, options)


def _find(options: Namespace, kinds: "list[Kind]") -> Any:
    """A parameter that is swept needs no value of its own."""
    reading, name = games.reading(options), (options.sweep or "").partition("=")[0].strip()
    game = games.find_game(options.game, reading, *kinds, ask=bool(name))
    if hasattr(game, "KIND"):
        return game
    for value in (1, 2, Fraction(1, 3)) if game.unknown == [name] else ():
        with suppress(InputError):
            return game.with_values({name: value}).game()
    return games.find_game(options.game, reading, *kinds)


def _require_files(options: Namespace) -> None:
    require_between("--effort", options.effort, 0, 10**6)
    for name in ("chart", "csv"):
        if getattr(options, name) and not options.sweep:
            raise InputError(f"--{name} needs --sweep.")
    arguments.require_files(options, "csv", figures=_FILES.keys() - {"csv"})


def _write_files(game: Any, options: Namespace) -> bool:
    if options.out:
        from ccq_tui.engine.api.solving import write_game

        write_game(game, options.out, overwrite=options.force)
    if drawn := options.plane or options.replies or options.folk:
        from ccq_tui.engine.table.solution import Solution
        from ccq_tui.views.arena.figures import folk_figure
        from ccq_tui.views.table.figures import plane_figure, replies_figure

        solution = Solution(game)
        for path, draw in (
            (options.plane, plane_figure),
            (options.replies, replies_figure),
            (options.folk, folk_figure),
        ):
            if path:
                write_atomically(path, draw(solution, path.suffix), overwrite=options.force)
    return bool(options.out or drawn)


def _report_table(game: "MatrixGame", options: Namespace) -> None:
    from ccq_tui.engine.table.checker import read_joint
    from ccq_tui.engine.table.solution import Solution

    solution, checked = Solution(game), read_joint(game, options.check) if options.check else None
    parts = ["nash", "correlated", "other", *([] if options.no_polygon else ["polygon"])]
    parts = [] if checked else [options.only] if options.only else parts

    def working(part: str) -> AbstractContextManager[object]:
        return output.progress(f"Solving: {part}", None) if game.size > 36 else nullcontext()

    if "nash" in parts:
        with working("nash"):
            if not solution.search(options.effort):
                solution.notes["nash"] += f" --effort {10 * (options.effort or 1):g} looks further."
    if options.json:
        from ccq_tui.cli.solve_json import solution_json

        output.print_json(options, solution_json(solution, parts, checked, working))
    else:
        from ccq_tui.cli.solve_text import print_solution

        print_solution(
            solution, parts, checked, working, why=options.why, decimals=options.decimals
        )
