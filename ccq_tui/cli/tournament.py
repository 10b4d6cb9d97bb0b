"""Rank agents in a round robin, from exact probabilities."""

from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from ccq_tui.cli import arguments, games, output
from ccq_tui.engine.agents.sampling import MAX_MOVES
from ccq_tui.engine.api.playing import tournament
from ccq_tui.engine.play.kinds.choosing import unused
from ccq_tui.engine.play.settings import Conditions
from ccq_tui.engine.play.tournament import Tournament, require_entrants
from ccq_tui.views.look import TERMINAL
from ccq_tui.views.play.league import (
    draw_league,
    draw_margins,
    league_figure,
    league_note,
    margins_size,
    margins_title,
)
lazy from ccq_tui.engine.play.population import Population
lazy from ccq_tui.views.arena.population import draw_shares, population_figure

_SETTINGS = *Conditions.declared(), MAX_MOVES


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help=arguments.ANY_GAME_HELP)
    about = f"{arguments.AGENT_HELP} (default: the built-in ones)"
    parser.add_argument("agents", metavar="AGENT", nargs="*", help=about)
    parser.epilog = arguments.AGENTS_BY_GAME
    arguments.add_settings(parser, _SETTINGS)
    about = "in a table, let the entrants evolve by score"
    parser.add_argument("--evolve", action="store_true", help=about)
    parser.add_argument("--csv", metavar="FILE", type=Path, help="write the scores, or the shares")
    arguments.add_figure(parser, "figure", "draw them")
    games.add_reading(parser)
    games.add_discount(parser)
    arguments.add_force(parser)
    arguments.add_json(parser)


def run(options: Namespace) -> None:
    arguments.require_files(options, "csv", figures=["figure"])
    if (game := games.any_game(options)).KIND != "table":
        arguments.refuse(options, ["evolve"])
    arguments.refuse(options, unused(game, (x.name for x in _SETTINGS)))
    if options.agents:
        require_entrants(len(options.agents))
    games.get_ready(game, options.agents, always=game.KIND == "Markov game")
    with output.progress("Solving", 1):
        result = tournament(game, options.agents, **arguments.given(options, _SETTINGS))
        population = Population(result) if options.evolve else None
    output.write_csv(options.csv, population or result, options)
    if population:
        output.draw(options.figure, partial(population_figure, population), options)
    else:
        output.draw(options.figure, partial(league_figure, result), options)
    if options.json:
        evolved = {"population": population.to_json()} if population else {}
        output.print_json(options, result.to_json() | evolved)
    else:
        _print(result, population)


def _print(result: Tournament, population: Population | None) -> None:
    out, count = output.console(), len(result.names)
    width = min(max(out.width, 70), 90)
    out.print(f"{result.roster.heading}. {result.verdict}\n", style="bold")
    out.print(draw_league(result, None, width, count + 2, TERMINAL), crop=False)
    out.print(f"{league_note(result)}\n", style="dim")
    if population:
        out.print(f"{population.verdict()}\n", style="bold")
        out.print(draw_shares(population, -1, (60, count + 1), TERMINAL))
    elif not result.roster.by_mean:
        out.print(margins_title(result), style="bold")
        size = margins_size(result, out.width)
        out.print(draw_margins(result, None, *size, TERMINAL), crop=False)
