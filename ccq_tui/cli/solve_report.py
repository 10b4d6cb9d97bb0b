"""What `solve` does, once its options are checked: the files that it writes, and its answer."""

import json
import sys
from argparse import Namespace
from contextlib import suppress
from fractions import Fraction
from functools import partial

from ccq_tui.cli import arguments, games, output, solve_text
from ccq_tui.engine.api.solving import solve, write_game
from ccq_tui.engine.catalogue.resolver import other_form
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.files import write_atomically
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.table.checker import read_joint
from ccq_tui.engine.table.folk import cell_named
from ccq_tui.engine.table.formulas.sheet import Sheet
from ccq_tui.engine.table.formulas.sweep import sweep_csv
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.engine.table.solution import JSON_PARTS, Solution
from ccq_tui.engine.tree.game import Tree
from ccq_tui.views.table import figures

_FOR_TABLES = "check", "only", "no_polygon", "sweep", "grim", "plane", "replies", "folk"
_FOR_ANSWERS = "why", "json", "check", "only", "decimals", "sweep", "grim"


def report(options: Namespace) -> None:
    game = _find(options)
    if isinstance(game, MatrixGame):
        for note in game.skipped:
            print(f"Skipped {note}", file=sys.stderr)
        if options.grim:
            cell_named(game, options.grim)  # Refuse a bad one before any file is written.
    else:
        for name in (name for name in _FOR_TABLES if getattr(options, name)):
            hint = other_form(options.game, ["table"])
            raise InputError(
                f"{arguments.flag(name)} is for tables, and this is a {game.KIND}.{hint}"
            )
    if isinstance(game, MarkovGame):
        arguments.refuse(options, ["out", "why"])
    if options.out:  # Given a built-in name, an error can point to the game's other form.
        named = other_form(options.game, ["table", "tree"]) and not options.set
        write_game(options.game if named else game, options.out, overwrite=options.force)
    wrote = options.out or options.plane or options.replies or options.folk
    answers = not wrote or any(getattr(options, name) for name in _FOR_ANSWERS)
    if isinstance(game, MatrixGame):
        solution = solve(game)
        output.draw(options.plane, partial(figures.plane_figure, solution), options)
        output.draw(options.replies, partial(figures.replies_figure, solution), options)
        if options.folk:
            from ccq_tui.views.arena.figures import folk_figure  # It loads the learners.

            output.draw(options.folk, partial(folk_figure, solution), options)
        if answers:
            (_grim if options.grim else _sweep if options.sweep else _table)(solution, options)
    elif answers:
        _tree_or_markov(game, options)


def _find(options: Namespace) -> MatrixGame | Tree | MarkovGame:
    """A parameter that is swept needs no value of its own."""
    name = (options.sweep or "").partition("=")[0].strip()
    find = partial(
        games.find_game, options.game, games.reading(options), "table", "tree", "Markov game"
    )
    game: MatrixGame | Tree | MarkovGame | Sheet = find(ask=bool(name))
    for value in (1, 2, Fraction(1, 3)):
        if isinstance(game, Sheet) and game.unknown == [name]:
            with suppress(InputError):
                return game.with_values({name: value}).game()
    return find() if isinstance(game, Sheet) else game


def _tree_or_markov(game: Tree | MarkovGame, options: Namespace) -> None:
    if isinstance(game, Tree) and not options.json:
        solve_text.print_tree(solve(game), options.why, options.decimals)
        return
    with output.progress("Solving", None):
        solution = solve(game)
        answer = json.dumps(solution.to_json()) if options.json else repr(solution)
    print(answer, file=options.results)


def _table(solution: Solution, options: Namespace) -> None:
    checked = read_joint(solution.game, options.check) if options.check else None
    parts = [part for part in JSON_PARTS if not (options.no_polygon and part == "polygon")]
    parts = [] if checked else [options.only] if options.only else parts
    if "nash" in parts:
        with solve_text.working(solution, "nash"):
            if not solution.search(options.effort):
                solution.notes["nash"] += f" --effort {10 * (options.effort or 1):g} looks further."
    if options.json:
        with solve_text.working(solution, ", ".join(parts)):
            answer = solution.to_json(parts, options.check or None)
        output.print_json(options, answer)
    else:
        solve_text.print_table(solution, parts, checked, options.why, options.decimals)


def _grim(solution: Solution, options: Namespace) -> None:
    grim = solution.grim(*cell_named(solution.game, options.grim))
    if options.json:
        output.print_json(options, grim.to_json())
    else:
        solve_text.print_grim(grim, solution.game, options.decimals)


def _sweep(solution: Solution, options: Namespace) -> None:
    name, _, values = options.sweep.partition("=")
    with output.progress("Solving", 1):
        sweep = solution.sweep(name.strip(), values or None)
    if options.csv:
        write_atomically(options.csv, sweep_csv(sweep), overwrite=options.force)
    output.draw(options.chart, partial(figures.sweep_figure, sweep), options)
    if options.json:
        output.print_json(options, sweep.to_json())
    else:
        solve_text.print_sweep(sweep, options.decimals)
