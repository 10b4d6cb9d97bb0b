"""Results on standard output, and progress on standard error."""

import errno
import json
import os
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from ccq_tui.engine.errors import InputError

if TYPE_CHECKING:
    from rich.console import Console

    from ccq_tui.engine.markov.game import MarkovGame

GAME_HELP = "soccer, soccer-4x5, gg1, gg2 or gg3"
AGENT_HELP = "a learner's name, exact, best-response, scripted, random, or a file from train --out"


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def add_force(parser: ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="replace files that exist")


def count(text: str) -> int:
    """A whole number, which may be written as 1e6 or 1,000,000."""
    from ccq_tui.engine.numbers import parse_whole

    try:
        return parse_whole(text)
    except InputError as error:
        raise ArgumentTypeError(str(error)) from None


def require_writable(path: Path, force: bool) -> None:
    """Refuse before the work is done, and not after."""
    if os.path.isdir(path):
        raise InputError(f"{path} is a folder.")
    if not force and os.path.lexists(path):
        raise FileExistsError(errno.EEXIST, "File exists", str(path))
    if not (os.access(path.parent, os.W_OK) and path.parent.is_dir()):
        raise InputError(f"Cannot write {path}: its folder is missing or read-only.")


def print_json(result: object) -> None:
    print(json.dumps(result))


def console() -> "Console":
    from rich.console import Console

    return Console(markup=False, highlight=False, emoji=False)


@contextmanager
def progress(label: str, total: float | None) -> Iterator[Callable[[float], None]]:
    """Yields a function to call with each amount done. It shows only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=total)
        yield lambda amount: bar.advance(task, amount)


def check_agents(game: "MarkovGame", names: Sequence[str]) -> bool:
    """Refuse a bad name or file before any compiling. True if none of them needs that."""
    from ccq_tui.engine.markov.roster import get_agent, is_ready_made

    ready = [get_agent(game, name) for name in names if is_ready_made(game, name.lower())]
    return len(ready) == len(names)


def compile_kernels() -> None:
    """Compile now, in the main thread, where it can say so and Ctrl+C can stop it."""
    from ccq_tui.engine.jit_cache import COMPILING, is_compiled
    from ccq_tui.engine.markov.warm_up import warm_up

    if not is_compiled():
        print(COMPILING, file=sys.stderr)
        warm_up()
