"""What `solve` does, once its options are checked: the files that it writes, and its answer."""

import json
import sys
from argparse import Namespace
from contextlib import AbstractContextManager, nullcontext, suppress
from fractions import Fraction
from functools import partial

from ccq_tui.cli import arguments, games, output
from ccq_tui.engine.api.solving import solve, write_game
from ccq_tui.engine.catalogue.resolver import other_form
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.files import write_atomically
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.table.checker import read_joint
from ccq_tui.engine.table.folk import Grim, cell_named
from ccq_tui.engine.table.formulas.sheet import Sheet
from ccq_tui.engine.table.formulas.sweep import ParameterSweep, sweep_csv
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.engine.table.solution import JSON_PARTS, Solution
from ccq_tui.engine.tree.game import Tree
lazy from ccq_tui.cli.solve_text import print_grim, print_sweep, print_table
lazy from ccq_tui.cli.solve_tree import print_tree
lazy from ccq_tui.views.arena.figures import folk_figure
lazy from ccq_tui.views.table.figures import plane_figure, replies_figure, sweep_figure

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
    if isinstance(game, MatrixGame) and (options.plane or options.replies or options.folk):
        _draw(solve(game), options)
    wrote = options.out or options.plane or options.replies or options.folk
    if wrote and not any(getattr(options, name) for name in _FOR_ANSWERS):
        return
    if not isinstance(game, MatrixGame):
        _tree_or_markov(game, options)
    elif options.grim:
        _show(solve(game).grim(*cell_named(game, options.grim)), game, options)
    elif options.sweep:
        _show(_sweep(solve(game), options), game, options)
    else:
        _table(solve(game), options)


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


def _draw(solution: Solution, options: Namespace) -> None:
    output.draw(options.plane, partial(plane_figure, solution), options)
    output.draw(options.replies, partial(replies_figure, solution), options)
    output.draw(options.folk, partial(folk_figure, solution), options)


def _tree_or_markov(game: Tree | MarkovGame, options: Namespace) -> None:
    if isinstance(game, Tree) and not options.json:
        print_tree(solve(game), options.why, options.decimals)
        return
    with output.progress("Solving", None):
        solution = solve(game)
        answer = json.dumps(solution.to_json()) if options.json else repr(solution)
    print(answer, file=options.results)


def _table(solution: Solution, options: Namespace) -> None:
    checked = read_joint(solution.game, options.check) if options.check else None
    parts = [part for part in JSON_PARTS if not (options.no_polygon and part == "polygon")]
    parts = [] if checked else [options.only] if options.only else parts

    def working(part: str) -> AbstractContextManager[object]:
        slow = solution.game.size > 36
        return output.progress(f"Solving: {part}", None) if slow else nullcontext()

    if "nash" in parts:
        with working("nash"):
            if not solution.search(options.effort):
                solution.notes["nash"] += f" --effort {10 * (options.effort or 1):g} looks further."
    if options.json:
        with working(", ".join(parts)):
            answer = solution.to_json(parts, options.check or None)
        output.print_json(options, answer)
    else:
        print_table(solution, parts, checked, working, options)


def _sweep(solution: Solution, options: Namespace) -> ParameterSweep:
    name, _, values = options.sweep.partition("=")
    with output.progress("Solving", 1):
        sweep = solution.sweep(name.strip(), values or None)
    if options.csv:
        write_atomically(options.csv, sweep_csv(sweep), overwrite=options.force)
    if options.chart:
        output.draw(options.chart, partial(sweep_figure, sweep), options)
    return sweep


def _show(result: Grim | ParameterSweep, game: MatrixGame, options: Namespace) -> None:
    if options.json:
        output.print_json(options, result.to_json())
        return
    if isinstance(result, Grim):
        print_grim(result, game, options.decimals)
    else:
        print_sweep(result, options.decimals)
