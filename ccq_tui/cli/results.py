"""Sum up a class's exported results, by student and by challenge."""

import gc
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from rich.cells import cell_len

from ccq_tui.cli import arguments, output
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.tabular import Record
from ccq_tui.engine.teaching.results import class_results


def add_arguments(parser: ArgumentParser) -> None:
    about = "a file that x exported from Challenges or Practice, or a folder of them"
    about += ". With a set's .toml file, the challenges that nobody tried are named too."
    parser.add_argument("files", metavar="FILE", nargs="+", type=Path, help=about)
    about = "write a gradebook as CSV: each student's best stars at each challenge"
    parser.add_argument("--out", metavar="FILE", type=Path, help=about)
    arguments.add_json(parser)
    arguments.add_force(parser)


def run(options: Namespace) -> None:
    arguments.require_files(options, "out")
    gc.set_threshold(100_000)  # All that is read is kept, so collecting would find nothing.
    found = class_results(*options.files)
    for note in found.notes:
        print(note, file=sys.stderr)
    if not found.attempts:
        raise InputError("Those files hold no attempts.")
    output.write_csv(options.out, found, options)
    if options.json:
        output.print_json(options, found.to_json())
        return
    challenges = list(found.challenges())
    for title, rows in groupby(found.students(), lambda row: row["set"]):
        print(f"{title}\n")
        _print_table(list(rows))
        _print_table([row for row in challenges if row["set"] == title])
    print("Stars are each student's best. Predicted counts right predictions at the first try.")


def _print_table(rows: Sequence[Record]) -> None:
    columns = [name for name in rows[0] if name != "set"]
    lines = [[x.replace("_", " ").capitalize() for x in columns]]
    lines += [[str(row[x]) for x in columns] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*lines)]
    for line in lines:
        gaps = (" " * (width - cell_len(cell)) for cell, width in zip(line, widths))
        numeric = (isinstance(rows[0][x], int) for x in columns)
        print("  ".join(g + c if n else c + g for c, g, n in zip(line, gaps, numeric)).rstrip())
    print()
