"""Play agents against each other."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ccq_tui.cli import arguments, games, output
from ccq_tui.engine.agents.sampling import GAMES, MAX_MOVES
from ccq_tui.engine.api.playing import match
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.settings import SEED, Setting
from ccq_tui.engine.play.kinds.choosing import unused
from ccq_tui.engine.play.settings import Conditions

_START = Setting(
    None, "Start", "A Markov game's first state, as in 0,2 0,1 B.", free=True, unset="its own",
    name="start",
)  # fmt: skip
_CONDITIONS = *Conditions.declared(), MAX_MOVES, _START
_SETTINGS = GAMES, SEED, *_CONDITIONS


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help=arguments.ANY_GAME_HELP)
    about = f"one for each player, in order: {arguments.AGENT_HELP}"
    parser.add_argument("agents", metavar="AGENT", nargs="+", help=about)
    parser.epilog = arguments.AGENTS_BY_GAME
    arguments.add_settings(parser, _SETTINGS)
    parser.add_argument("--exact", action="store_true", help="add a Markov game's exact odds")
    parser.add_argument("--moves", metavar="FILE", type=Path, help="write every move, as CSV")
    games.add_reading(parser)
    games.add_discount(parser)
    arguments.add_force(parser)
    arguments.add_json(parser)


def run(options: Namespace) -> None:
    if len(options.agents) < 2:
        raise InputError("Give an agent for each player (see ccq-tui match --help).")
    arguments.require_files(options, "moves")
    game, settings = games.any_game(options), arguments.given(options, _SETTINGS)
    arguments.refuse(options, unused(game, (x.name for x in _CONDITIONS)))
    games.get_ready(game, options.agents)
    with output.progress("Playing", 1):
        result = match(
            game, *options.agents, **settings, moves=bool(options.moves), exact=options.exact
        )
    if options.moves:
        output.write_csv(options.moves, result.moves, options)
    if options.json:
        output.print_json(options, result.to_json())
    else:
        print(result)
