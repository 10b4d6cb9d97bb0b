"""`match`, `tournament`, `train` and `solve --grim` on a table."""

from argparse import Namespace
from functools import partial

from ccq_tui.cli import arguments, output
from ccq_tui.engine.core.settings import SEED
from ccq_tui.engine.play.settings import Conditions
from ccq_tui.engine.table.game import MatrixGame


def _conditions(options: Namespace) -> Conditions:
    return Conditions(**arguments.given(options, Conditions.declared()))


def report_match(table: MatrixGame, options: Namespace) -> None:
    from ccq_tui.engine.play.league import Contest, play_match

    contest = Contest(table, _conditions(options))
    with output.progress("Playing", None):
        match = play_match(
            contest, options.agents[0], options.agents[1], arguments.value(options, SEED)
        )
    output.write_csv(options.moves, match, options)
    if options.json:
        result = {
            "scores": match.scores,
            "rounds": contest.conditions.length,
            "cooperation": match.cooperation,
        }
        output.print_json(options, {**result, "exact": result, "note": contest.note})
        return
    print(f"{contest.game.title}: {contest.conditions}. {contest.note}")
    for player, (agent, score) in enumerate(zip(match.agents, match.scores)):
        each = score / contest.conditions.length
        print(
            f"  {table.player(player)}: {agent.name} totals {score:.7g} on average, or {each:.4g} "
            "a round"
        )
    print(f"  {match.cooperation:.1%} of moves cooperate")


def report_league(table: MatrixGame, options: Namespace) -> None:
    from ccq_tui.engine.play.league import CLASSICS, Contest, play_league
    from ccq_tui.views.arena import figures

    contest, sources = Contest(table, _conditions(options)), options.agents or CLASSICS
    with output.progress("Solving", None):
        league, population = play_league(contest, sources), None
        if options.evolve:
            from ccq_tui.engine.play.population import evolve

            population = evolve(league)
    output.write_csv(options.csv, population or league, options)
    figure = (
        partial(figures.population_figure, population)
        if population
        else partial(figures.league_figure, league)
    )
    output.draw(options.figure, figure, options)
    if options.json:
        agents = [
            {
                "agent": source,
                "name": league.names[n],
                "rank": league.rank(n),
                "score": league.means[n],
                "cooperation": league.cooperation[n].mean(),
            }
            for n, source in enumerate(sources)
        ]
        result = {"verdict": league.verdict, "agents": agents, "scores": league.scores.tolist()}
        if population:
            result["population"] = {
                "verdict": population.verdict(),
                "shares": population.shares.tolist(),
                "cooperation": population.cooperation.tolist(),
            }
        output.print_json(
            options, {**result, "rounds": contest.conditions.length, "note": contest.note}
        )
        return
    from ccq_tui.views.arena.league import draw_ranking, draw_shares
    from ccq_tui.views.look import TERMINAL

    out, size = output.console(), (60, len(sources) + 1)
    out.print(f"{contest.game.title}: {contest.conditions}. {contest.note}")
    out.print(f"{league.verdict}\n", style="bold")
    out.print(draw_ranking(league, None, size, TERMINAL))
    if population:
        out.print(f"{population.verdict()}\n", style="bold")
        out.print(draw_shares(population, -1, size, TERMINAL))
