"""Rank agents in a round robin, from exact probabilities."""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from ccq_tui.cli import output


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help=output.GAME_HELP)
    parser.add_argument(
        "agents",
        metavar="AGENT",
        nargs="*",
        help=f"{output.AGENT_HELP} (default: the built-in ones)",
    )
    output.add_json(parser)


def run(options: Namespace) -> None:
    from ccq_tui.engine.markov.games import get_game
    from ccq_tui.engine.markov.tournament import default_entrants, require_entrants, round_robin

    game = get_game(options.game)
    if options.agents:
        require_entrants(len(options.agents))
    output.check_agents(game, options.agents)
    output.compile_kernels()
    with output.progress("Solving", 1) as report:
        table = round_robin(game, options.agents or default_entrants(game), report)
    if options.json:
        entrants = zip(table.entrants, table.names, table.scores, table.exploitability)
        output.print_json(
            {
                "game": game.name,
                "agents": [
                    dict(zip(("agent", "name", "score", "exploitability"), row)) for row in entrants
                ],
                "results": [[result and asdict(result) for result in row] for row in table.results],
            }
        )
        return
    from ccq_tui.views.look import TERMINAL
    from ccq_tui.views.markov.standings import draw_standings, standings_size

    console = output.console()
    width, height = standings_size(table, console.width)
    console.print(f"{game.title}: A's mean score a game", style="bold")
    console.print(draw_standings(table, None, width, height, TERMINAL), crop=False)
