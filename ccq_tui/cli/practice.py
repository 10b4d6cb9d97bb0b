"""Print the practice problems for a code, and on request their key."""

from argparse import ArgumentParser, Namespace

from ccq_tui.cli import arguments, output
lazy from ccq_tui.engine.teaching.practice import practice
lazy from ccq_tui.views.challenges import draw_problem
lazy from ccq_tui.views.look import TERMINAL


def add_arguments(parser: ArgumentParser) -> None:
    about = "any word or number (default: today). ccq-tui open practice CODE plays the first five."
    parser.add_argument("code", metavar="CODE", nargs="?", default="today", help=about)
    parser.add_argument("--count", metavar="N", type=int, default=5, help="how many (default: 5)")
    parser.add_argument("--key", action="store_true", help="add the answers, with their reasons")
    arguments.add_json(parser)


def run(options: Namespace) -> None:
    found = practice(options.code, options.count)
    if options.json:
        output.print_json(options, found.to_json())
        return
    print(f"Practice {found.code}")
    for number, problem in enumerate(found.problems, 1):
        print()
        output.print_wrapped(f"{number}. {problem.question}")
        picture = draw_problem(problem, (), False, 60, 9, TERMINAL).plain.strip("\n")
        print(f"\n{picture}")
    for number, problem in enumerate(found.problems if options.key else (), 1):
        print("\nKey\n" if number == 1 else "")
        output.print_wrapped(f"{number}. {problem.answer}. {' '.join(problem.working)}")
