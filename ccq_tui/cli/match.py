"""Play two agents against each other."""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path

from ccq_tui.cli import arguments, games, output
from ccq_tui.engine.agents.settings import GAMES, MAX_MOVES
from ccq_tui.engine.core.settings import SEED
from ccq_tui.engine.play.settings import Conditions


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help=f"a table to repeat, {arguments.GAME_HELP}")
    parser.epilog = arguments.TABLE_AGENTS
    parser.add_argument(
        "agents", metavar="AGENT", nargs=2, help=f"A and then B: {arguments.AGENT_HELP}"
    )
    arguments.add_settings(parser, (GAMES, SEED, MAX_MOVES))
    parser.add_argument("--exact", action="store_true", help="also solve for the exact odds")
    parser.add_argument("--moves", metavar="FILE", type=Path, help="write every move, as CSV")
    arguments.add_settings(parser.add_argument_group("tables"), Conditions.declared())
    games.add_reading(parser)
    arguments.add_force(parser)
    arguments.add_json(parser)


def run(options: Namespace) -> None:
    from ccq_tui.engine.agents.sampling import play_series
    from ccq_tui.engine.core.files import write_atomically
    from ccq_tui.engine.core.text import plural, records_csv
    from ccq_tui.engine.play.roster import get_entrant, pair_up

    if options.moves:
        arguments.require_writable(options.moves, options.force)
    game = games.find_game(options.game, games.reading(options), "Markov game", "table")
    if game.KIND == "table":
        from ccq_tui.cli.arena import report_match

        arguments.refuse(options, ("games", "max_moves"))
        report_match(game, options)
        return
    arguments.refuse(options, (setting.name for setting in Conditions.declared()))
    entrants = [get_entrant(game, source) for source in options.agents]
    if not all(entrant.ready for entrant in entrants):
        output.compile_kernels()
    count, seed = (arguments.value(options, setting) for setting in (GAMES, SEED))
    with output.progress("Playing", count) as report:
        a, b = pair_up(*entrants)
        series = play_series(a, b, count, seed, options.max_moves, report, bool(options.moves))
    if series.moves:
        write_atomically(options.moves, records_csv(series.moves), overwrite=options.force)
    exact = None
    if options.exact:
        from ccq_tui.engine.agents.odds import odds

        exact = odds(a, b, options.max_moves)
    if options.json:
        fields = {name: x for name, x in vars(series).items() if name != "moves"}
        output.print_json(options, fields | ({"exact": asdict(exact)} if exact else {}))
        return
    print(
        f"{plural(series.games, 'game')} of {game.title}, {series.mean_moves:.1f} moves on "
        "average, "
        f"{series.draws:,} drawn"
    )
    for seat, entrant, wins, score in zip("AB", entrants, series.wins, series.scores):
        share = wins / series.games
        print(f"  {seat}: {entrant.title} won {wins:,} ({share:.1%}), mean score {score:.4g}")
    if series.cut_off:
        print(
            f"  {series.cut_off:,} reached the limit of {series.move_limit:,} moves, and were "
            "scored as they stood"
        )
    if exact:
        from ccq_tui.views.markov.margins import odds_sentence

        print(f"Exactly: {odds_sentence(exact)}")
