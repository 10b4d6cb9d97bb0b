"""`match`, `tournament`, `train` and `solve --grim` on a table."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path

from ccq_tui.cli import arguments, output
from ccq_tui.engine.core.files import write_atomically
from ccq_tui.engine.core.settings import SEED
from ccq_tui.engine.core.tabular import Tabular
from ccq_tui.engine.core.text import records_csv
from ccq_tui.engine.play.settings import DYNAMICS, Conditions, Course
from ccq_tui.engine.table.game import MatrixGame


def _conditions(options: Namespace) -> Conditions:
    return Conditions(**arguments.given(options, Conditions.declared()))


def _write_csv(path: Path | None, result: Tabular, options: Namespace) -> None:
    if path:
        write_atomically(path, records_csv(result.records()), overwrite=options.force)


def _draw(path: Path | None, figure: Callable[[str], bytes], options: Namespace) -> None:
    if path:
        write_atomically(path, figure(path.suffix), overwrite=options.force)


def report_match(table: MatrixGame, options: Namespace) -> None:
    from ccq_tui.engine.play.league import Contest, play_match

    contest = Contest(table, _conditions(options))
    with output.progress("Playing", None):
        match = play_match(
            contest, options.agents[0], options.agents[1], arguments.value(options, SEED)
        )
    _write_csv(options.moves, match, options)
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
    _write_csv(options.csv, population or league, options)
    figure = (
        partial(figures.population_figure, population)
        if population
        else partial(figures.league_figure, league)
    )
    _draw(options.figure, figure, options)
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


def report_dynamics(table: MatrixGame, rule: str, options: Namespace) -> None:
    from ccq_tui.engine.learning.dynamics.training import run_dynamics

    with output.progress("Learning", 1) as report:
        run = run_dynamics(
            table, rule, Course(**arguments.given(options, Course.declared())), report
        )
    _write_csv(options.csv, run, options)
    if options.figure or options.plane:
        from ccq_tui.engine.table.solution import Solution
        from ccq_tui.views.arena.figures import dynamics_figure

        figure = partial(dynamics_figure, Solution(table), run.dynamics)
        _draw(options.figure, figure, options)
        _draw(options.plane, partial(figure, plane=True), options)
    payoffs = run.dynamics.trail[-1].payoffs
    if options.json:
        output.print_json(options, {
            "steps": run.steps, "seconds": round(run.seconds, 4), "joint": run.joint.tolist(),
            "exploitability": run.exploitability, "ce_gap": run.ce_gap, "payoffs": payoffs,
            "mixes": [mix.tolist() for mix in run.mixes], "verdict": run.verdict,
            "settings": asdict(run.settings),
        })  # fmt: skip
        return
    print(
        f"{DYNAMICS[rule][0]} in {table.title or 'the table'}: {run.steps:,} steps in "
        f"{run.seconds:.2f} s"
    )
    dust = 1e-12 * abs(run.dynamics.paid).max()
    print(
        "  The average play pays {:.4g} and {:.4g}".format(
            *(x if abs(x) > dust else 0 for x in payoffs)
        )
    )
    print(f"  Exploitability {run.exploitability:.3g}, CE gap {run.ce_gap:.3g}")
    output.print_wrapped(run.verdict)


def report_grim(table: MatrixGame, options: Namespace) -> None:
    from ccq_tui.cli.solve_json import plain
    from ccq_tui.engine.table.folk import cell_named
    from ccq_tui.engine.table.solution import Solution
    from ccq_tui.views.arena.folk import grim_sentence, why_grim
    from ccq_tui.views.look import TERMINAL
    from ccq_tui.views.table.words import Words

    grim, words = (
        Solution(table).grim(*cell_named(table, options.grim)),
        Words(table, options.decimals),
    )
    if options.json:
        players = [
            x._asdict() | {"threshold": x.threshold, "ceiling": x.ceiling} for x in grim.temptations
        ]
        patience = {"threshold": grim.threshold, "ceiling": grim.ceiling}
        output.print_json(options, plain({"cell": grim.cell, **patience, "players": players}))
        return
    out = output.console()
    for line in (grim_sentence(grim, words), *why_grim(grim, words, TERMINAL)):
        out.print(line)
