"""Write a problem set on some games, and on request its worked key."""

import re
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from ccq_tui.cli import arguments, games, output
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.files import write_atomically
from ccq_tui.engine.core.text import quoted, visible
lazy from ccq_tui.engine.catalogue.resolver import TYPED
lazy from ccq_tui.views.handout import handout
lazy from ccq_tui.views.questions import TOPICS


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("games", metavar="GAME", nargs="+", help="as for solve")
    about = (
        "the questions to ask, such as dominance,nash,grim, or for problem 2 alone 2:pure,pareto; "
        "may be repeated. The others are weak, value, correlated, stable, parameter, "
        "optimum, size, strategies, induction and perfect."
    )
    parser.add_argument("--ask", metavar="TOPICS", action="append", default=[], help=about)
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
    topics = _topics(options.ask, len(options.games))
    reading, found, used = games.reading(options), [], set[str]()
    for source in options.games:  # Each game takes those of the values that it has a name for.
        game = games.find_game(source, replace(reading, shared=True), *TYPED)
        used.update(game.sheet.names if game.sheet else ())
        found.append(game)
        for warning in game.warnings if game.KIND == "tree" else ():
            print(f"{visible(source)}: {warning}", file=sys.stderr)
    for name in reading.parameters.keys() - used:
        raise InputError(f"None of these games has a parameter {quoted(name)}.")
    latex = bool(options.out) and options.out.suffix.lower() == ".tex"
    with output.progress("Solving", None):
        text = handout(found, visible(options.title), topics, options.key, latex)
    if options.out:
        write_atomically(options.out, text, overwrite=options.force)
    else:
        print(text, end="")


def _topics(asked: list[str], problems: int) -> list[list[str]]:
    """For each problem: the topics that were named for it alone, or else those for all."""
    named: dict[str, list[str]] = {}
    for text in asked:
        number, _, topics = text.rpartition(":")
        if number and number.strip() not in map(str, range(1, problems + 1)):
            raise InputError(
                f"--ask {quoted(text)} needs a problem's number, from 1 to {problems}."
            )
        for topic in re.split(r"[,\s]+", topics.lower().strip(", ")):
            if topic not in TOPICS:
                raise InputError(
                    f"There is no topic {quoted(topic)}. Choose from {', '.join(TOPICS)}."
                )
            named.setdefault(number.strip(), []).append(topic)
    own = (named.get(str(number + 1)) or named.get("", []) for number in range(problems))
    return [list(dict.fromkeys(topics)) for topics in own]
