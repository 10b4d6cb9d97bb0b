"""Find every equilibrium of a two-player table, exactly."""

import re
import sys
from argparse import ArgumentParser, Namespace
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from ccq_tui.cli import output
from ccq_tui.engine.errors import InputError

if TYPE_CHECKING:
    from ccq_tui.engine.matrix.game import MatrixGame

_SILENCED = {"check": ("only",), "json": ("why", "decimals")}


def add_arguments(parser: ArgumentParser) -> None:
    about = 'a preset such as chicken, a file, - for standard input, or a table: "3,3 0,5; 5,0 1,1"'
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
        "--out", metavar="FILE", type=Path, help="write the table, as .nfg, .csv, .md or .tex"
    )
    output.add_force(parser)
    output.add_json(parser)


def find_game(source: str, zero_sum: bool) -> "MatrixGame":
    from ccq_tui.engine.matrix.formats.grid import LoneMatrixError

    try:
        return _find_game(source, zero_sum)
    except LoneMatrixError as error:
        # Where the table may just be damaged, the option would solve another game.
        if error.doubt:
            raise InputError(
                f"{error} For one zero-sum matrix, see ccq-tui solve --help."
            ) from None
        raise InputError(f"{error} Or add --zero-sum, if that player gets the negatives.") from None


def _find_game(source: str, zero_sum: bool) -> "MatrixGame":
    from ccq_tui.engine.files import is_file
    from ccq_tui.engine.matrix.formats import parse_game, read_game, read_stream
    from ccq_tui.engine.matrix.presets import PRESETS
    from ccq_tui.engine.matrix.solution import named_or_typed

    if source == "-":
        return parse_game(read_stream(sys.stdin.buffer), zero_sum)
    for path in (source, source.removeprefix(" ")):
        if is_file(path) and source.lower() not in PRESETS:
            return read_game(path, zero_sum)
    if re.fullmatch(r"[^,;\n]*\.[a-z]+", source, re.I):
        raise InputError(f"There is no file {source}.")
    return named_or_typed(source, zero_sum)


def _point_out_idle_options(options: Namespace) -> None:
    for option, silenced in _SILENCED.items():
        for other in silenced:
            if getattr(options, option) and getattr(options, other):
                print(f"--{other} has no effect beside --{option}.", file=sys.stderr)


def run(options: Namespace) -> None:
    from ccq_tui.engine.matrix.checker import read_joint
    from ccq_tui.engine.matrix.solution import Solution

    _point_out_idle_options(options)
    game = find_game(options.game, options.zero_sum)
    for note in game.skipped:
        print(f"Skipped {note}", file=sys.stderr)
    if options.out:
        from ccq_tui.engine.matrix.formats.export import write_game

        write_game(game, options.out, overwrite=options.force)
        if not any(getattr(options, name) for name in ("why", "json", "check", "only", "decimals")):
            return
    solution, checked = Solution(game), read_joint(game, options.check) if options.check else None
    parts = ["nash", "correlated", "other"] + ["polygon"] * (not options.no_polygon)
    parts = [] if checked else [options.only] if options.only else parts

    def working(part: str) -> AbstractContextManager[object]:
        return (
            output.progress(f"Solving: {part}", None) if len(game.cells()) > 36 else nullcontext()
        )

    if options.json:
        from ccq_tui.cli.solve_json import solution_json

        output.print_json(solution_json(solution, parts, checked, working))
    else:
        from ccq_tui.cli.solve_text import print_solution

        print_solution(
            solution, parts, checked, working, why=options.why, decimals=options.decimals
        )
