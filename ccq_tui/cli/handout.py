"""Write a problem set on some tables and trees, and on request its worked key."""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from ccq_tui.cli import arguments, games, output
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.files import write_atomically
from ccq_tui.engine.core.text import quoted, visible
lazy from ccq_tui.views.handout import handout


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("games", metavar="GAME", nargs="+", help="a table or a tree, as for solve")
    parser.add_argument("--key", action="store_true", help="add the worked answers, on a new page")
    parser.add_argument("--title", default="Problem set", help="the heading")
    about = "write a .tex or .md file. Without it, Markdown is printed."
    parser.add_argument("--out", metavar="FILE", type=Path, help=about)
    games.add_reading(parser)
    arguments.add_force(parser)


def run(options: Namespace) -> None:
    if options.out:
        if options.out.suffix.lower() not in (".tex", ".md"):
            raise InputError("End the file's name with .tex or .md.")
        arguments.require_writable(options.out, options.force)
    reading, found, used = games.reading(options), [], set[str]()
    for source in options.games:  # Each game takes those of the values that it has a name for.
        game = games.find_game(source, replace(reading, shared=True), "table", "tree")
        used.update(game.sheet.names if game.KIND == "table" and game.sheet else ())
        found.append(game)
        for warning in game.warnings if game.KIND == "tree" else ():
            print(f"{visible(source)}: {warning}", file=sys.stderr)
    for name in reading.parameters.keys() - used:
        raise InputError(f"None of these games has a parameter {quoted(name)}.")
    latex = bool(options.out) and options.out.suffix.lower() == ".tex"
    with output.progress("Solving", None):
        text = handout(found, visible(options.title), options.key, latex)
    if options.out:
        write_atomically(options.out, text, overwrite=options.force)
    else:
        print(text, end="")
