"""Rank agents in a round robin, from exact probabilities."""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from ccq_tui.cli import arguments, games, output
from ccq_tui.engine.agents.settings import MAX_MOVES
from ccq_tui.engine.play.settings import Conditions

if TYPE_CHECKING:
    from ccq_tui.engine.markov.game import MarkovGame


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help=f"a table to repeat, {arguments.GAME_HELP}")
    parser.epilog = arguments.TABLE_AGENTS
    parser.add_argument(
        "agents",
        metavar="AGENT",
        nargs="*",
        help=f"{arguments.AGENT_HELP} (default: the built-in ones)",
    )
    arguments.add_settings(parser, [MAX_MOVES])
    arguments.add_settings(tables := parser.add_argument_group("tables"), Conditions.declared())
    tables.add_argument("--evolve", action="store_true", help="let the entrants evolve by score")
    tables.add_argument("--csv", metavar="FILE", type=Path, help="write the scores, or the shares")
    arguments.add_figure(tables, "figure", "draw them")
    games.add_reading(parser)
    arguments.add_force(parser)
    arguments.add_json(parser)


def run(options: Namespace) -> None:
    game = games.find_game(options.game, games.reading(options), "Markov game", "table")
    if game.KIND == "table":
        from ccq_tui.cli.arena import report_league

        arguments.refuse(options, ["max_moves"])
        arguments.require_files(options, "csv", figures=["figure"])
        report_league(game, options)
    else:
        arguments.refuse(
            options, ("evolve", "csv", "figure", *(x.name for x in Conditions.declared()))
        )
        _report(game, options)


def _report(game: "MarkovGame", options: Namespace) -> None:
    from ccq_tui.engine.play.roster import get_entrant
    from ccq_tui.engine.play.tournament import default_entrants, require_entrants, round_robin

    if options.agents:
        require_entrants(len(options.agents))
    # Bad names are refused before any compiling.
    named = [(get_entrant(game, source), source) for source in options.agents]
    output.compile_kernels()
    named = named or [(get_entrant(game, name), name) for name in default_entrants(game)]
    with output.progress("Solving", 1) as report:
        table = round_robin(game, [entrant for entrant, _ in named], options.max_moves, report)
    if options.json:
        sources = dict[object, object](named)
        agents = [
            {"agent": sources[entrant], **standing}
            for entrant, standing in zip(table.entrants, table.standings())
        ]
        output.print_json(
            options,
            {
                "game": game.name,
                "verdict": table.verdict,
                "agents": agents,
                "margins": table.margins,
                "results": [[result and asdict(result) for result in row] for row in table.results],
            },
        )
        return
    from ccq_tui.views.look import TERMINAL
    from ccq_tui.views.markov.league import LEAGUE_NOTE, draw_league
    from ccq_tui.views.markov.margins import draw_margins, margins_size, margins_title

    console = output.console()
    console.print(f"{game.title}. {table.verdict}\n", style="bold")
    width = min(max(console.width, 70), 90)
    console.print(draw_league(table, None, width, len(table.names) + 2, TERMINAL), crop=False)
    console.print(f"{LEAGUE_NOTE}\n", style="dim")
    console.print(margins_title(table), style="bold")
    size = margins_size(table, console.width)
    console.print(draw_margins(table, None, *size, TERMINAL), crop=False)
