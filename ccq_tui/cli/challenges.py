"""Check a set of challenges, and list each one's aim and par."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ccq_tui.cli import arguments, output


def add_arguments(parser: ArgumentParser) -> None:
    about = "a set, as TOML (default: the built-in one). ccq-tui open challenges FILE plays it."
    parser.add_argument("file", metavar="FILE", nargs="?", type=Path, help=about)
    about = "print the set's text, to copy from for one of your own"
    parser.add_argument("--source", action="store_true", help=about)
    arguments.add_json(parser)


def run(options: Namespace) -> None:
    from ccq_tui.engine.core.text import plural
    from ccq_tui.engine.teaching.course import challenges

    with output.progress("Checking", None):
        course = challenges(options.file)
        rows = [] if options.source else list(course.records())
    if options.source:
        print(course.text, end="")
    elif options.json:
        output.print_json(options, {"title": course.title, "challenges": rows})
    else:
        print(f"{course.title}: {plural(len(rows), 'challenge')}")
        for number, row in enumerate(rows):
            if not number or row["chapter"] != rows[number - 1]["chapter"]:
                print(f"\n{row['chapter']}")
            print(f"{number + 1:>3}. {row['title']}: {row['aim']} Par {row['par']:.6g}.")
