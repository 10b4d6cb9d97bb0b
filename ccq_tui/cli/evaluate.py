"""Say how far an agent can be exploited."""

from argparse import ArgumentParser, Namespace

from ccq_tui.cli import arguments, games, output
from ccq_tui.engine.api.playing import evaluate


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help=arguments.ANY_GAME_HELP)
    parser.add_argument("agent", metavar="AGENT", help=arguments.AGENT_HELP)
    parser.epilog = arguments.AGENTS_BY_GAME
    games.add_reading(parser)
    arguments.add_json(parser)


def run(options: Namespace) -> None:
    game = games.any_game(options)
    games.get_ready(game, [options.agent], always=game.KIND == "Markov game")
    with output.progress("Evaluating", None):
        result = evaluate(game, options.agent)
    if options.json:
        fields = "players", "values", "exploitability"
        output.print_json(options, {name: getattr(result, name) for name in fields})
        return
    print(f"Exploitability {result.exploitability:.10g}: what best responses gain, in all")
    for name, value in zip(result.players, result.values):
        print(f"  {name} earns {value:.6g}")
