"""Play rounds of any game, typing a move on each line."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from secrets import randbits

from ccq_tui.cli import arguments, games, output
from ccq_tui.engine.api.playing import play
from ccq_tui.engine.core.errors import InputError, require_whole
from ccq_tui.engine.core.settings import SEED
from ccq_tui.engine.play.kinds.choosing import unused
from ccq_tui.engine.play.series import PERSON, AnySeries
from ccq_tui.engine.play.settings import NOISE, ROUNDS
from ccq_tui.views.look import TERMINAL
from ccq_tui.views.play import words


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help=arguments.ANY_GAME_HELP)
    about = f"mystery, {PERSON} to move for everyone, or {arguments.AGENT_HELP}"
    parser.add_argument("opponent", metavar="OPPONENT", nargs="?", default="mystery", help=about)
    parser.epilog = arguments.AGENTS_BY_GAME
    seat = parser.add_mutually_exclusive_group()
    seat.add_argument("--seat", metavar="N", type=int, default=1, help="your seat, from 1")
    seat.add_argument("--column", dest="seat", action="store_const", const=2, help="the second")
    arguments.add_settings(parser, (ROUNDS, SEED))
    parser.add_argument("--csv", metavar="FILE", type=Path, help="write the rounds")
    tables = parser.add_argument_group("tables")
    about = 'a selection such as egalitarian, or a distribution: "0 1/2; 1/2 0". The other obeys.'
    tables.add_argument("--referee", metavar="ADVICE", help=about)
    arguments.add_settings(tables, [NOISE])
    games.add_reading(parser)
    games.add_discount(parser)
    arguments.add_force(parser)


def run(options: Namespace) -> None:
    arguments.require_files(options, "csv")
    game, out = games.any_game(options), output.console()
    arguments.refuse(options, unused(game, ("referee", "noise")))
    players = len(getattr(game, "players", "AB"))
    with output.progress("Getting ready", None):
        series = play(
            game,
            options.opponent,
            referee=options.referee,
            noise=options.noise,
            rounds=arguments.value(options, ROUNDS),
            seat=require_whole("The seat", options.seat, 1, players) - 1,
            seed=randbits(32) if options.seed is None else options.seed,
        )
    told = 0, 0
    while True:
        for text in words.events(series, *told, TERMINAL):
            out.print(text)
        told = len(series.turns), len(series.endings)
        if series.finished or not (_take_in_private if _hides(series) else _take_turn)(series):
            break
    for said in filter(None, words.closing(series, TERMINAL)):
        out.print(said)
    output.write_csv(options.csv, series, options)


def _hides(series: AnySeries) -> bool:
    """Whether people share a terminal, and one must not see what another is told or chooses."""
    secret = series.rules.secret or len(series.state.to_move) > 1
    return secret and series.person is None and sys.stdin.isatty()


def _take_in_private(series: AnySeries) -> bool:
    """On the terminal's other screen, which leaves nothing to scroll back to."""
    out, before = output.console(), series.log
    with out.screen(hide_cursor=False):
        out.print(f"Only {series.names()[series.waiting[0]]} should look now. Press Enter.")
        going = bool(sys.stdin.readline())
        while going and series.log == before:
            going = _take_turn(series)
    return going


def _take_turn(series: AnySeries) -> bool:
    """Ask for a move, and make it. False if the input has run out."""
    out, seat, names, moves = output.console(), series.waiting[0], series.names(), series.legal
    for text in words.situation(series, series.view(seat), names, TERMINAL):
        out.print(text)
    who = "Your" if series.person is not None else f"{names[seat]}'s"
    listed = ", ".join(moves if len(moves) <= 12 else [*moves[:3], "…", moves[-1]])
    out.print(f"Round {len(series.faced)}/{series.length}. {who} move ({listed}):")
    if not (line := sys.stdin.readline()):
        return False
    places = {} if words.are_numbers(moves) else {str(n + 1): n for n in range(len(moves))}
    try:
        series.move(places.get(line.strip(), line))
    except InputError as error:
        if not series.waiting:  # The move was sound, and an agent's own code failed.
            raise
        out.print(str(error))
    return True
