"""Find the equilibria of a table, a game tree or a Markov game."""

import json
import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, cast
lazy from fractions import Fraction

from ccq_tui.cli import arguments, games, output
from ccq_tui.engine.core.errors import InputError, require_between
from ccq_tui.engine.core.files import write_atomically
from ccq_tui.engine.core.tabular import exact_json
lazy from ccq_tui.cli import solve_text
lazy from ccq_tui.engine.api.solving import solve, write_game
lazy from ccq_tui.engine.catalogue.resolver import TYPED, Game, other_form
lazy from ccq_tui.engine.continuous.game import ContinuousGame
lazy from ccq_tui.engine.many.game import ManyTable
lazy from ccq_tui.engine.many.solution import PARTS, ManySolution
lazy from ccq_tui.engine.markov.game import MarkovGame
lazy from ccq_tui.engine.table.folk import cell_named
lazy from ccq_tui.engine.table.formulas.parametric import Parametric
lazy from ccq_tui.engine.table.formulas.sweep import Sweepable, sweep_csv
lazy from ccq_tui.engine.table.game import MatrixGame
lazy from ccq_tui.engine.table.solution import JSON_PARTS, Solution
lazy from ccq_tui.engine.tree.game import Tree
lazy from ccq_tui.views import continuous
lazy from ccq_tui.views.arena.figures import folk_figure
lazy from ccq_tui.views.sweep import sweep_figure
lazy from ccq_tui.views.table.figures import plane_figure, replies_figure
lazy from ccq_tui.views.tree.answers import first_equilibrium
lazy from ccq_tui.views.tree.strategies import strategy_figure

_FOR_TABLES = "check", "only", "no_polygon", "grim", "plane", "replies", "folk"
_FOR_ANSWERS = "why", "all", "json", "check", "only", "decimals", "sweep", "grim"
_ALSO_FOR = ("tree", "replies"), ("continuous game", "grim"), ("continuous game", "replies")
_SILENCED = {"check": ("only",), "json": ("why", "decimals"), "sweep": ("why", "only", "check")}
_FILES = {
    "plane": "draw the payoff plane, as .svg, .png or .pdf",
    "replies": "draw a table's best responses, or a tree's choices against what is known",
    "folk": "draw the payoffs that patience can sustain",
    "chart": "draw the sweep",
    "csv": "write the sweep's equilibria",
}


def add_arguments(parser: ArgumentParser) -> None:
    about = 'a preset (chicken, trust, soccer), a file, -, my.py:name, or "3,3 0,5; 5,0 1,1"'
    parser.add_argument("game", metavar="GAME", nargs="?", help=about)
    games.add_reading(parser)
    games.add_discount(parser)
    about = "work out only these equilibria"
    parser.add_argument("--only", choices=("nash", "correlated"), help=about)
    about = "skip the CE payoff polygon, the slowest part of --json"
    parser.add_argument("--no-polygon", action="store_true", help=about)
    about = "show the working for each answer, or in full for one topic, such as nash or dominance"
    parser.add_argument("--why", metavar="TOPIC", nargs="?", const=True, help=about)
    parser.add_argument("--all", action="store_true", help="cut no list of answers short")
    about = "print decimals in place of fractions"
    parser.add_argument("--decimals", action="store_true", help=about)
    about = 'only test whether a distribution is a CE: "0 1/2; 1/2 0"'
    parser.add_argument("--check", metavar="JOINT", help=about)
    about = "write .rule, .tex, a table (.nfg, .csv, .md) or a tree (.tree, .efg, .svg, .png, .pdf)"
    parser.add_argument("--out", metavar="FILE", type=Path, help=about)
    about = "solve at many values of a parameter: C, C=0..8 or 'C=0..8 step 2'"
    parser.add_argument("--sweep", metavar="NAME[=RANGE]", help=about)
    for name, about in _FILES.items():
        parser.add_argument(f"--{name}", metavar="FILE", type=Path, help=about)
    about = "only say how patient the players must be for grim trigger to keep them at a cell"
    parser.add_argument("--grim", metavar="ROW,COLUMN", help=about)
    about = "look N times as long for an equilibrium of a large table"
    parser.add_argument("--effort", metavar="N", type=float, default=1, help=about)
    arguments.add_force(parser)
    arguments.add_json(parser)


def run(options: Namespace) -> None:
    if options.game is None and isinstance(options.why, str):  # as in solve --why chicken
        options.game, options.why = options.why, True
    _check_options(options)
    game = _find(options)
    _check_game(game, options)
    if options.out:  # Given a built-in name, an error can point to the game's other form.
        named = other_form(options.game, ["table", "tree"]) and not options.set
        write_game(options.game if named else game, options.out, overwrite=options.force)
    if isinstance(game, MatrixGame) and _given(options, "plane", "replies", "folk"):
        drawn = solve(game)
        output.draw(options.plane, partial(plane_figure, drawn), options)
        output.draw(options.replies, partial(replies_figure, drawn), options)
        output.draw(options.folk, partial(folk_figure, drawn), options)
    elif isinstance(game, ContinuousGame) and options.replies:
        output.draw(options.replies, partial(continuous.replies_figure, solve(game)), options)
    elif isinstance(game, Tree) and options.replies:
        play = first_equilibrium(solve(game))
        output.draw(options.replies, partial(strategy_figure, play), options)
    if _given(options, "out", *_FILES) and not _given(options, *_FOR_ANSWERS):
        return
    if options.sweep and not options.grim:
        _sweep(solve(cast(Any, game)), options)
    elif isinstance(game, MatrixGame):
        answer = _grim if options.grim else _table
        answer(solve(game), options)
    elif isinstance(game, ContinuousGame) and options.grim:
        _real_grim(game, options)
    elif isinstance(game, ManyTable):
        _many(solve(game), options)
    elif isinstance(game, Tree) and not options.json:
        solve_text.print_tree(solve(game), options)
    elif not (isinstance(game, MarkovGame) or options.json):
        solve_text.print_answers(solve(cast(Any, game)), options)
    else:
        with output.progress("Solving", None):
            solution = solve(cast(Any, game))
            text = json.dumps(solution.to_json()) if options.json else repr(solution)
        print(text, file=options.results)


def _given(options: Namespace, *names: str) -> list[str]:
    return [name for name in names if getattr(options, name)]


def _check_options(options: Namespace) -> None:
    if options.game is None:
        raise InputError("A GAME is required, such as chicken. See ccq-tui solve --help.")
    for option in _given(options, *_SILENCED):
        for other in _given(options, *_SILENCED[option]):
            print(f"--{other} has no effect beside --{option}.", file=sys.stderr)
    require_between("--effort", options.effort, 0, 10**6)
    if (files := _given(options, "chart", "csv")) and not options.sweep:
        raise InputError(f"--{files[0]} needs --sweep.")
    arguments.require_files(options, "csv", figures=_FILES.keys() - {"csv"})


def _check_game(game: Game, options: Namespace) -> None:
    """Refuse any option that does not fit the game, before a file is written."""
    for note in game.skipped if isinstance(game, MatrixGame | ManyTable) else ():
        print(f"Skipped {note}", file=sys.stderr)
    if isinstance(game, MatrixGame):
        if options.grim:
            cell_named(game, options.grim)
    elif isinstance(game, ManyTable):
        unfit = [name for name in _FOR_TABLES if name != "only"]
        arguments.refuse(options, unfit, "a table of three or more players")
    elif unfit := [x for x in _given(options, *_FOR_TABLES) if (game.KIND, x) not in _ALSO_FOR]:
        flag, hint = arguments.flag(unfit[0]), other_form(options.game, ["table"])
        raise InputError(f"{flag} is for tables, and this is a {game.KIND}.{hint}")
    elif isinstance(game, MarkovGame):
        arguments.refuse(options, ["out", "why", "sweep"])


def _find(options: Namespace) -> Game:
    """A parameter that is swept needs no value of its own."""
    name = (options.sweep or "").partition("=")[0].strip()
    find = partial(games.find_game, options.game, games.reading(options), *TYPED, "Markov game")
    game: Game | Parametric = find(ask=bool(name))
    for value in (1, 2, Fraction(1, 3)):
        if isinstance(game, Parametric) and game.unknown == [game.own_name(name)]:
            with suppress(InputError):
                game = game.with_values({name: value}).game()
    return find() if isinstance(game, Parametric) else game


def _table(solution: Solution, options: Namespace) -> None:
    parts = [part for part in JSON_PARTS if not (options.no_polygon and part == "polygon")]
    parts = [] if options.check else [options.only] if options.only else parts
    if "nash" in parts:
        with solve_text.solving(solution, "nash"):
            if not solution.search(options.effort):
                solution.notes["nash"] += f" --effort {10 * (options.effort or 1):g} looks further."
    if not options.json:
        solve_text.print_table(solution, parts, options)
        return
    with solve_text.solving(solution, ", ".join(parts)):
        answer = solution.to_json(parts, options.check or None)
    output.print_json(options, answer)


def _many(solution: ManySolution, options: Namespace) -> None:
    parts = [options.only] if options.only else PARTS
    with solve_text.solving(solution, ", ".join(parts)):
        if "nash" in parts:
            solution.search(options.effort)
        answer = solution.to_json(parts) if options.json else None
    if answer:
        output.print_json(options, answer)
    else:
        solve_text.print_table(solution, parts, options)


def _grim(solution: Solution, options: Namespace) -> None:
    grim = solution.grim(*cell_named(solution.game, options.grim))
    if options.json:
        output.print_json(options, grim.to_json())
    else:
        solve_text.print_grim(grim, solution.game, options.decimals)


def _real_grim(game: ContinuousGame, options: Namespace) -> None:
    grim = (solution := solve(game)).grim(*options.grim.strip(" ()").split(","))
    if options.json:
        output.print_json(options, exact_json(**vars(grim)))
    else:
        for line in continuous.grim_lines(solution, grim, options.decimals):
            output.print_wrapped(line)


def _sweep(solution: Sweepable, options: Namespace) -> None:
    name, _, values = options.sweep.partition("=")
    with output.progress("Solving", 1):
        sweep = solution.sweep(name.strip(), values or None)
    if options.csv:
        write_atomically(options.csv, sweep_csv(sweep), overwrite=options.force)
    if options.chart:
        output.draw(options.chart, partial(sweep_figure, sweep), options)
    if options.json:
        output.print_json(options, sweep.to_json())
    else:
        solve_text.print_sweep(sweep, options.decimals)
