"""Play rounds of a table, typing a move on each line."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ccq_tui.cli import arguments, games, output
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.settings import SEED
from ccq_tui.engine.play.settings import SERIES


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("game", metavar="TABLE", help="as for solve")
    about = "mystery, equilibrium, adaptive, a strategy such as tit-for-tat, or five chances"
    parser.add_argument("opponent", metavar="OPPONENT", nargs="?", default="mystery", help=about)
    about = 'a selection such as egalitarian, or a distribution: "0 1/2; 1/2 0". The other obeys.'
    parser.add_argument("--referee", metavar="ADVICE", help=about)
    parser.add_argument("--column", action="store_true", help="take the column player's seat")
    arguments.add_settings(parser, (SERIES, SEED))
    parser.add_argument("--csv", metavar="FILE", type=Path, help="write the rounds")
    games.add_reading(parser)
    arguments.add_force(parser)


def run(options: Namespace) -> None:
    from secrets import randbits

    from ccq_tui.engine.api.repeated import play
    from ccq_tui.engine.core.files import write_atomically
    from ccq_tui.engine.core.text import records_csv
    from ccq_tui.views.arena.bout import account, are_numbers, last_round, review, whisper
    from ccq_tui.views.look import TERMINAL
    from ccq_tui.views.table.words import TableWords

    arguments.require_files(options, "csv")
    table, out = games.find_game(options.game, games.reading(options), "table"), output.console()
    bout = play(
        table, options.opponent, referee=options.referee, rounds=arguments.value(options, SERIES),
        seat=int(options.column), seed=randbits(32) if options.seed is None else options.seed,
    )  # fmt: skip
    words = TableWords(table)
    moves = words.listed(bout.seat, range(table.shape[bout.seat]))
    by_place = not are_numbers(table.names(bout.seat))
    places = {str(n + 1): n for n in range(table.shape[bout.seat])} if by_place else {}
    while not bout.finished:
        for text in whisper(bout, words, TERMINAL):
            out.print(text)
        out.print(f"Round {len(bout.rounds) + 1}/{bout.length}. Your move ({moves}):")
        if not (line := sys.stdin.readline()):
            bout.length = len(bout.rounds)
            break
        try:
            bout.move(places.get(line.strip(), line))
            out.print(last_round(bout, words, TERMINAL))
        except InputError as error:
            out.print(str(error))
    for text in review(bout, words, TERMINAL):
        out.print(text)
    if bout.referee:
        out.print(account(bout, bout.seat, words))
    if options.csv:
        write_atomically(options.csv, records_csv(bout.records()), overwrite=options.force)
