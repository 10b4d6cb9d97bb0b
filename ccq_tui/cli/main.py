"""Parsing the command line, and turning bad input into one message."""

import io
import os
import re
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from contextlib import nullcontext, redirect_stdout
from importlib import import_module
from typing import Any, NoReturn
lazy from importlib.metadata import version

from ccq_tui.cli import open_app
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.text import visible

# Each is a module with `add_arguments(parser)` and `run(options)`.
COMMANDS = {
    "open": "Open the app at one screen.",
    "solve": "Find the equilibria of a table, a tree, a crowd or a game in real numbers.",
    "handout": "Write a problem set on some games, and on request its worked key.",
    "train": "Train on a Markov game or a table, CFR+ on a tree, or bandits on the centipede.",
    "sweep": "Train every combination of learners, settings and seeds, and tabulate them.",
    "figure": "Draw Greenwald and Hall's convergence figure, or exploitability over seeds.",
    "match": "Play agents against each other.",
    "evaluate": "Say how far an agent can be exploited, and what it earns against itself.",
    "play": "Play rounds of any game, typing a move on each line.",
    "host": "Open a room, in which a class or two friends play each other.",
    "join": "Join a room, to play in this terminal or to enter an agent.",
    "tournament": "Rank agents in a round robin, from exact probabilities.",
    "rank": "Rank agents from a table of their results: Nash averaging, α-Rank and Elo.",
    "reproduce": (
        "Rerun the experiments of Whybra, Greenwald and Hall, and Littman, "
        "beside their own results."
    ),
    "challenges": "Check a set of challenges, and list each one's aim and par.",
    "practice": "Print the practice problems for a code, and on request their key.",
    "results": "Sum up a class's exported results, by student and by challenge.",
}


class Parser(ArgumentParser):
    """A command's parser imports its module only when that command is chosen."""

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[:300]} (see {self.prog} --help)")

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        if not self.get_default("run"):
            name = self.prog.split()[-1]
            module = open_app if name == "open" else import_module(f"ccq_tui.cli.{name}")
            module.add_arguments(self)
            self.set_defaults(run=module.run)
        return super().parse_known_args(args, namespace)


def build_parser() -> Parser:
    parser = Parser(
        prog="ccq-tui", description="A game-theory playground. With no command, opens the app."
    )
    parser.add_argument("--version", action="store_true", help="show the version")
    open_app.add_display_options(parser, default=None)
    parser.set_defaults(run=open_app.run, screen=None, game=None)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary, description=summary)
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
        name = visible(error.filename)
        print(f"ccq-tui: {name} exists. Add --force to replace it.", file=sys.stderr)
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
