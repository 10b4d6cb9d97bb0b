"""Results on standard output, and progress on standard error."""

import json
import shutil
import sys
import textwrap
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

lazy from rich.console import Console
lazy from rich.progress import Progress

from ccq_tui.engine.core.cancel import reporting
from ccq_tui.engine.core.files import write_atomically
from ccq_tui.engine.core.tabular import Tabular
from ccq_tui.engine.core.text import records_csv
lazy from ccq_tui.engine.core.jit_cache import COMPILING, MARKOV_KERNELS, PAIR_KERNELS, is_compiled
lazy from ccq_tui.engine.learning.markov.warm_up import warm_up


def print_json(options: Namespace, result: object) -> None:
    print(json.dumps(result), file=options.results)


def print_wrapped(text: str) -> None:
    """In a terminal, break lines between words."""
    print(textwrap.fill(text, shutil.get_terminal_size().columns) if sys.stdout.isatty() else text)


def console() -> Console:
    return Console(markup=False, highlight=False, emoji=False)


@contextmanager
def progress(label: str, total: float | None) -> Iterator[Callable[[float], None]]:
    """Yields a function to call with each amount done. It shows only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=total)
        with reporting(lambda share: bar.advance(task, share * (total or 0))):
            yield lambda amount: bar.advance(task, amount)


def compile_kernels(pair: bool = False) -> None:
    """Compile now, in the main thread, where it can say so and Ctrl+C can stop it."""
    if not is_compiled(PAIR_KERNELS if pair else MARKOV_KERNELS):
        print(COMPILING, file=sys.stderr)
        warm_up(pair)


def write_csv(path: Path | None, result: Tabular, options: Namespace) -> None:
    if path:
        write_atomically(path, records_csv(result.records()), overwrite=options.force)


def draw(path: Path | None, figure: Callable[[str], bytes], options: Namespace) -> None:
    if path:
        write_atomically(path, figure(path.suffix), overwrite=options.force)
