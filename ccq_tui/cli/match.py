"""Play two agents against each other."""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from ccq_tui.cli import output


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help=output.GAME_HELP)
    parser.add_argument(
        "agents", metavar="AGENT", nargs=2, help=f"A and then B: {output.AGENT_HELP}"
    )
    parser.add_argument(
        "--games", metavar="N", type=output.count, default=1000, help="default 1000"
    )
    parser.add_argument("--seed", metavar="K", type=output.count, default=0, help="default 0")
    parser.add_argument("--exact", action="store_true", help="also solve for the exact odds")
    output.add_json(parser)


def run(options: Namespace) -> None:
    from ccq_tui.engine.markov.games import get_game
    from ccq_tui.engine.markov.match import play_series
    from ccq_tui.engine.markov.roster import get_pair

    game = get_game(options.game)
    if not output.check_agents(game, options.agents):
        output.compile_kernels()
    with output.progress("Playing", options.games) as report:
        a, b = get_pair(game, *options.agents)
        series = play_series(a, b, options.games, options.seed, None, report)
    exact = None
    if options.exact:
        from ccq_tui.engine.markov.odds import odds

        exact = odds(a, b)
    if options.json:
        output.print_json(asdict(series) | ({"exact": asdict(exact)} if exact else {}))
        return
    print(
        f"{series.games:,} games of {game.title}, {series.mean_moves:.1f} moves on average, "
        f"{series.draws:,} drawn"
    )
    for seat, agent, wins, score in zip("AB", (a, b), series.wins, series.scores):
        print(
            f"  {seat}: {agent.name} won {wins:,} ({wins / series.games:.1%}), mean score "
            f"{score:.4g}"
        )
    if series.cut_off:
        print(
            f"  {series.cut_off:,} reached the limit of {series.move_limit:,} moves, and were "
            "scored as they stood"
        )
    if exact:
        from ccq_tui.views.markov.standings import odds_sentence

        print(f"Exactly: {odds_sentence(exact)}")
