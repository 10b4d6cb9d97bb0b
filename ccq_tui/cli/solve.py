"""Find every equilibrium of a table or a game tree, exactly."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ccq_tui.cli import arguments, output
from ccq_tui.engine.errors import InputError

if TYPE_CHECKING:
    from ccq_tui.engine.matrix.game import MatrixGame
    from ccq_tui.engine.resolver import Kind

_SILENCED = {"check": ("only",), "json": ("why", "decimals")}


def add_arguments(parser: ArgumentParser) -> None:
    about = 'a preset (chicken, kuhn-poker), a file, -, my.py:name, or "3,3 0,5; 5,0 1,1"'
    parser.add_argument("game", metavar="GAME", help=about)
    parser.add_argument(
        "--zero-sum", action="store_true", help="read one matrix, of the row player's payoffs"
    )
    parser.add_argument(
        "--only", choices=("nash", "correlated"), help="work out only these equilibria"
    )
    parser.add_argument(
        "--no-polygon", action="store_true", help="skip the CE payoff polygon, the slowest part"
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
        help="write a table as .nfg, .csv, .md or .tex, or a tree as .tree, .efg, .tex or .svg",
    )
    arguments.add_force(parser)
    arguments.add_json(parser)


def find_game(source: str, zero_sum: bool, *kinds: "Kind") -> Any:
    from ccq_tui.engine.matrix.formats.grid import LoneMatrixError
    from ccq_tui.engine.resolver import resolve

    try:
        return resolve(source, *kinds, zero_sum=zero_sum)
    except LoneMatrixError as error:
        # Where the table may just be damaged, the option would solve another game.
        if error.doubt:
            raise InputError(
                f"{error} For one zero-sum matrix, see ccq-tui solve --help."
            ) from None
        raise InputError(f"{error} Or add --zero-sum, if that player gets the negatives.") from None


def _point_out_idle_options(options: Namespace) -> None:
    for option, silenced in _SILENCED.items():
        for other in silenced:
            if getattr(options, option) and getattr(options, other):
                print(f"--{other} has no effect beside --{option}.", file=sys.stderr)


def run(options: Namespace) -> None:
    _point_out_idle_options(options)
    as_tree = options.out and options.out.suffix.lower() in (".tree", ".efg", ".svg")
    kinds: list[Kind] = ["tree", "table"] if as_tree else ["table", "tree"]
    game = find_game(options.game, options.zero_sum, *kinds)
    for note in game.skipped if game.KIND == "table" else ():
        print(f"Skipped {note}", file=sys.stderr)
    if options.out:
        from ccq_tui.engine.api import write_game

        write_game(game, options.out, overwrite=options.force)
        if not any(getattr(options, name) for name in ("why", "json", "check", "only", "decimals")):
            return
    if game.KIND == "tree":
        from ccq_tui.cli.solve_tree import report_tree

        report_tree(game, options)
    else:
        _report_table(game, options)


def _report_table(game: "MatrixGame", options: Namespace) -> None:
    from ccq_tui.engine.matrix.checker import read_joint
    from ccq_tui.engine.matrix.solution import Solution

    solution, checked = Solution(game), read_joint(game, options.check) if options.check else None
    parts = ["nash", "correlated", "other", *([] if options.no_polygon else ["polygon"])]
    parts = [] if checked else [options.only] if options.only else parts

    def working(part: str) -> AbstractContextManager[object]:
        return (
            output.progress(f"Solving: {part}", None) if len(game.cells()) > 36 else nullcontext()
        )

    if options.json:
        from ccq_tui.cli.solve_json import solution_json

        output.print_json(options, solution_json(solution, parts, checked, working))
    else:
        from ccq_tui.cli.solve_text import print_solution

        print_solution(
            solution, parts, checked, working, why=options.why, decimals=options.decimals
        )
