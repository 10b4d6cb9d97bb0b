"""Rank agents in a round robin, from exact probabilities."""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from ccq_tui.cli import arguments, output
from ccq_tui.engine.markov.settings import MAX_MOVES


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help=arguments.GAME_HELP)
    parser.add_argument(
        "agents",
        metavar="AGENT",
        nargs="*",
        help=f"{arguments.AGENT_HELP} (default: the built-in ones)",
    )
    arguments.add_settings(parser, [MAX_MOVES])
    arguments.add_json(parser)


def run(options: Namespace) -> None:
    from ccq_tui.engine.markov.roster import get_entrant
    from ccq_tui.engine.markov.tournament import default_entrants, require_entrants, round_robin
    from ccq_tui.engine.resolver import markov_game

    game = markov_game(options.game)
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
