"""Parsing the command line, and turning bad input into one message."""

import io
import os
import re
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from contextlib import nullcontext, redirect_stdout
from typing import NoReturn

from ccq_tui.cli import (
    challenges,
    figure,
    handout,
    match,
    open_app,
    play,
    practice,
    reproduce,
    results,
    solve,
    sweep,
    tournament,
    train,
)
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.text import visible

COMMANDS = {
    "open": open_app, "solve": solve, "handout": handout, "train": train, "sweep": sweep,
    "figure": figure, "match": match, "play": play,
    "tournament": tournament, "reproduce": reproduce,
    "challenges": challenges, "practice": practice, "results": results,
}  # fmt: skip


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[:300]} (see {self.prog} --help)")


def build_parser() -> Parser:
    parser = Parser(
        prog="ccq-tui", description="A game-theory playground. With no command, opens the app."
    )
    parser.add_argument("--version", action="store_true", help="show the version")
    open_app.add_display_options(parser, default=None)
    parser.set_defaults(run=open_app.run, screen=None, game=None)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, module in COMMANDS.items():
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    # The matrices are small, so BLAS threads only add start-up time; and the kernels run as
    # fast from Numba's lighter optimisation, which compiles sooner.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("NUMBA_OPT", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    words = sys.argv[1:] if arguments is None else arguments
    try:
        # The space keeps a table that starts with a minus sign from passing for an option.
        options = build_parser().parse_args(
            [f" {w}" if re.match(r"-[\d.(]|-\w\S*[,;]", w) else w for w in words]
        )
        if options.version:
            from importlib.metadata import version

            print(version("ccq-tui"))
        else:
            # What a user's own code prints would spoil the JSON.
            options.results = sys.stdout
            with redirect_stdout(sys.stderr) if vars(options).get("json") else nullcontext():
                options.run(options)
            sys.stdout.flush()
    except InputError as error:
        print(f"ccq-tui: {visible(str(error))}", file=sys.stderr)
        return 2
    except FileExistsError as error:
        print(
            f"ccq-tui: {visible(error.filename)} exists. Add --force to replace it.",
            file=sys.stderr,
        )
        return 2
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        # Python would try the failed output again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return 141
        print(f"ccq-tui: {visible(str(error))}", file=sys.stderr)
        return 1
    return 0
