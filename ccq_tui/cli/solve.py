"""Find the equilibria of any game."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import Any
lazy from fractions import Fraction

from ccq_tui.cli import arguments, games, output
from ccq_tui.engine.core.errors import InputError, require_between
from ccq_tui.engine.core.files import write_atomically
from ccq_tui.engine.core.tabular import exact_json
from ccq_tui.engine.core.text import listed
lazy from ccq_tui.cli import solve_text
lazy from ccq_tui.engine.api.solving import played_for, solve, write_game
lazy from ccq_tui.engine.catalogue.resolver import TYPED, Game, other_form
lazy from ccq_tui.engine.many.game import ManyTable
lazy from ccq_tui.engine.many.solution import PARTS
lazy from ccq_tui.engine.table.folk import cell_named
lazy from ccq_tui.engine.table.formulas.parametric import Parametric
lazy from ccq_tui.engine.table.formulas.sweep import Sweepable, sweep_csv
lazy from ccq_tui.engine.table.game import MatrixGame
lazy from ccq_tui.engine.table.solution import JSON_PARTS, Solution
lazy from ccq_tui.views import continuous
lazy from ccq_tui.views.arena.figures import folk_figure
lazy from ccq_tui.views.solved import view_of
lazy from ccq_tui.views.sweep import sweep_figure
lazy from ccq_tui.views.table.figures import plane_figure, replies_figure
lazy from ccq_tui.views.tree.answers import first_equilibrium
lazy from ccq_tui.views.tree.strategies import strategy_figure

_TYPED = "table", "many-player table", "tree", "crowd", "continuous game"
# The options that only some kinds of game take.
_KINDS = {
    **dict.fromkeys(("check", "no_polygon", "plane", "folk"), ("table",)),
    **dict.fromkeys(("out", "why", "sweep"), _TYPED),
    "only": ("table", "many-player table"),
    "grim": ("table", "continuous game"),
    "replies": ("table", "tree", "crowd", "continuous game"),
}
_FOR_ANSWERS = "why", "all", "json", "check", "only", "decimals", "sweep", "grim"
_SOLVED_AT_ONCE = "Markov game", "continuous game"  # The others work each part out on demand.
_SILENCED = {"check": ("only",), "json": ("why", "decimals"), "sweep": ("why", "only", "check")}
_FILES = {
    "plane": "draw the payoff plane, as .svg, .png or .pdf",
    "replies": "draw the best replies, or a tree's choices against what is known",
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
    about = "solve a table that is played N times, as a tree"
    parser.add_argument("--rounds", metavar="N", type=int, help=about)
    about = "look N times as long for an equilibrium of a large table"
    parser.add_argument("--effort", metavar="N", type=float, default=1, help=about)
    arguments.add_force(parser)
    arguments.add_json(parser)


def run(options: Namespace) -> None:
    if options.game is None and isinstance(options.why, str):  # as in solve --why chicken
        options.game, options.why = options.why, True
    _check_options(options)
    game = _find(options) if options.rounds is None else played_for(_find(options), options.rounds)
    _check_game(game, options)
    if options.out:  # Given a built-in name, an error can point to the game's other form.
        named = other_form(options.game, ["table", "tree"]) and not _given(options, "set", "rounds")
        write_game(options.game if named else game, options.out, overwrite=options.force)
    if _given(options, "plane", "replies", "folk"):
        _draw(solve(game), options)
    if _given(options, "out", *_FILES) and not _given(options, *_FOR_ANSWERS):
        if sys.stderr.isatty():
            print("Written. Add --all to print the answers too.", file=sys.stderr)
        return
    with output.progress("Solving", None) if game.KIND in _SOLVED_AT_ONCE else nullcontext():
        solution = solve(game)
    if options.grim and game.KIND == "table":
        _grim(solution, options)
    elif options.grim:
        _real_grim(solution, options)
    elif options.sweep:
        _sweep(solution, options)
    elif game.KIND in ("table", "many-player table"):
        _table(solution, options)
    elif options.json:
        with output.progress("Solving", None):
            answer = solution.to_json()
        output.print_json(options, answer)
    elif game.KIND == "Markov game":
        print(solution)
    elif game.KIND == "tree":
        solve_text.print_tree(solution, options)
    else:
        solve_text.print_answers(solution, options)


def _draw(solution: Any, options: Namespace) -> None:
    if (game := solution.game).KIND == "table":
        output.draw(options.plane, partial(plane_figure, solution), options)
        output.draw(options.replies, partial(replies_figure, solution), options)
        output.draw(options.folk, partial(folk_figure, solution), options)
    elif game.KIND == "tree":
        output.draw(options.replies, partial(strategy_figure, first_equilibrium(solution)), options)
    else:
        output.draw(options.replies, partial(view_of(game).replies_figure, solution), options)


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
    for option in _given(options, *_KINDS):
        if game.KIND not in (kinds := _KINDS[option]):
            flag, hint = arguments.flag(option), other_form(options.game, ["table"])
            fitting = listed([f"{kind}s" for kind in kinds])
            raise InputError(f"{flag} is for {fitting}, and this is a {game.KIND}.{hint}")
    if options.grim and isinstance(game, MatrixGame):
        cell_named(game, options.grim)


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


def _table(solution: Any, options: Namespace) -> None:
    every = JSON_PARTS if solution.game.KIND == "table" else PARTS
    parts = [part for part in every if not (options.no_polygon and part == "polygon")]
    parts = [] if options.check else [options.only] if options.only else parts
    if "nash" in parts:
        with solve_text.solving(solution, "nash"):
            if not solution.search(options.effort) and solution.game.KIND == "table":
                solution.notes["nash"] += f" --effort {10 * (options.effort or 1):g} looks further."
    if not options.json:
        solve_text.print_table(solution, parts, options)
        return
    with solve_text.solving(solution, ", ".join(parts)):
        answer = (
            solution.to_json(parts, options.check) if options.check else solution.to_json(parts)
        )
    output.print_json(options, answer)


def _grim(solution: Solution, options: Namespace) -> None:
    grim = solution.grim(*cell_named(solution.game, options.grim))
    if options.json:
        output.print_json(options, grim.to_json())
    else:
        solve_text.print_grim(grim, solution.game, options.decimals)


def _real_grim(solution: Any, options: Namespace) -> None:
    grim = solution.grim(*options.grim.strip(" ()").split(","))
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
