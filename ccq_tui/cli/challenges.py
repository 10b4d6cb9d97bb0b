"""Check a set of challenges, and list each one's aim and par."""

from argparse import ArgumentParser, Namespace
from itertools import groupby
from pathlib import Path

from ccq_tui.cli import arguments, output
from ccq_tui.engine.core.text import plural
from ccq_tui.engine.teaching.course import challenges


def add_arguments(parser: ArgumentParser) -> None:
    about = "a set, as TOML (default: the built-in one). ccq-tui open challenges FILE plays it."
    parser.add_argument("file", metavar="FILE", nargs="?", type=Path, help=about)
    about = "print the set's text, to copy from for one of your own"
    parser.add_argument("--source", action="store_true", help=about)
    arguments.add_json(parser)


def run(options: Namespace) -> None:
    with output.progress("Checking", None):
        course = challenges(options.file)
        if not options.source:
            course.checked()
    if options.source:
        print(course.text, end="")
    elif options.json:
        output.print_json(options, course.to_json())
    else:
        print(f"{course.title}: {plural(len(course.challenges), 'challenge')}")
        for chapter, rows in groupby(enumerate(course.records(), 1), lambda x: x[1]["chapter"]):
            print(f"\n{chapter}")
            for number, row in rows:
                print(f"{number:>3}. {row['title']}: {row['aim']} Par {row['par']:.6g}.")
