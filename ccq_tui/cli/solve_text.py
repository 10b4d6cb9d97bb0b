"""The output of `solve`, for people."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from typing import Any

lazy from rich.console import Console
lazy from rich.text import Text

from ccq_tui.cli import output
from ccq_tui.engine.catalogue.sheet import Sheet
from ccq_tui.engine.core.text import size_text
from ccq_tui.engine.table.checker import read_joint
from ccq_tui.engine.table.folk import Grim
from ccq_tui.engine.table.formulas.parametric import Parametric
from ccq_tui.engine.table.formulas.sweep import ParameterSweep
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.engine.table.solution import Solution
lazy from ccq_tui.cli import answer_lines as lines
lazy from ccq_tui.engine.many.solution import ManySolution
lazy from ccq_tui.engine.tree.solution import TreeSolution
lazy from ccq_tui.views import many
lazy from ccq_tui.views.arena.folk import grim_sentence, why_grim
lazy from ccq_tui.views.look import TERMINAL
lazy from ccq_tui.views.solved import view_of
lazy from ccq_tui.views.sweep import draw_sweep, sweep_lines
lazy from ccq_tui.views.table import answers
lazy from ccq_tui.views.table.table import TableMarks, draw_table, table_size
lazy from ccq_tui.views.table.words import TableWords
lazy from ccq_tui.views.tree.answers import answers as tree_answers
lazy from ccq_tui.views.tree.diagram import Diagram, DiagramMarks
lazy from ccq_tui.views.tree.strategies import strategy_groups, strategy_table
lazy from ccq_tui.views.tree.why import induction_step
lazy from ccq_tui.views.tree.words import TreeWords, description

_MANY_TOPICS = "nash", "correlated", "dominance"
_TOPICS = *_MANY_TOPICS, "value", "stable", "pareto"
_ROWS = 60  # of a diagram, unless --all
_QUICK, _DRAWN = 36, 150  # cells that need no progress bar, and nodes that fit a diagram


def solving(solution: Solution | ManySolution, part: str) -> AbstractContextManager[object]:
    slow = solution.game.size > _QUICK
    return output.progress(f"Solving: {part}", None) if slow else nullcontext()


def print_table(solution: Any, parts: Sequence[str], options: Namespace) -> None:
    """Each part prints as soon as it is known."""
    out, game = output.console(), solution.game
    checked = options.check and read_joint(game, options.check)
    words = TableWords(game, options.decimals, lines.DIGITS, in_full=lines.in_full(options))
    view, topics = (answers, _TOPICS) if game.KIND == "table" else (many, _MANY_TOPICS)
    sheet, topic = Sheet.of(game), lines.asked_topic(options, topics)
    if topic:  # A topic without a part of its own is in the other one.
        parts = [part for part in parts if part == (topic if topic in view.PARTS else "other")]
    _print_heading(out, game.title, size_text(game.shape), sheet)
    width, height = table_size(sheet, out.width, game)
    if width <= out.width and height <= 40:
        shown = sheet.slices if options.all else min(sheet.slices, 40 // height)
        for number in range(shown):
            marks, room = TableMarks(game, number=number), out.width if sheet.slices > 1 else width
            out.print(draw_table(sheet, marks, room, height, TERMINAL))
        out.print(Text("* best response", "dim"))
        if shown < sheet.slices:
            out.print(Text(f"… and {sheet.slices - shown:,} more. --all draws every slice.", "dim"))
    if view is answers and topic not in ("", "nash", "correlated"):  # It has no heading.
        out.print()
    if checked:
        found = list(answers.checked_answers(checked, words, TERMINAL))
        lines.print_lines(out, found, Namespace(why=True, all=True, decimals=options.decimals))
    for part in parts:
        with solving(solution, part):
            found = list(view.PARTS[part](solution, words, TERMINAL))
        lines.print_lines(out, found, options)


def print_answers(solution: Any, options: Namespace) -> None:
    """For a crowd or a continuous game."""
    out, game, look = output.console(), solution.game, replace(TERMINAL, decimals=options.decimals)
    view = view_of(game)
    _print_heading(out, game.title, view.description(game), game.sheet)
    with output.progress("Solving", None):
        found = list(view.answers(solution, look, lines.DIGITS))
    lines.asked_topic(options, [answer.topic for answer in found if answer.why])
    lines.print_lines(out, found, options)
    if game.KIND == "continuous game":
        out.print(Text(), view.draw(solution, None, (min(out.width, 72), 16), look))


def _print_heading(out: Console, title: str, size: str, sheet: Parametric | None) -> None:
    out.print(Text(f"{title or 'Game'}  {size}", "bold"))
    if sheet and (said := "; ".join(filter(None, [sheet.rule, *sheet.settings]))):
        out.print(Text(said, "dim"), soft_wrap=True)


def print_grim(grim: Grim, game: MatrixGame, decimals: bool) -> None:
    out, words = output.console(), TableWords(game, decimals)
    for line in (grim_sentence(grim, words), *why_grim(grim, words, TERMINAL)):
        out.print(line)


def print_sweep(sweep: ParameterSweep, decimals: bool) -> None:
    out = output.console()
    for line in sweep_lines(sweep, replace(TERMINAL, decimals=decimals), 12 if decimals else 10**6):
        out.print(line, soft_wrap=True)
    if out.is_terminal:
        out.print(draw_sweep(sweep, 0, False, (min(out.width, 80), 14), TERMINAL))


def print_tree(solution: TreeSolution, options: Namespace) -> None:
    tree, out, look = solution.game, output.console(), replace(TERMINAL, decimals=options.decimals)
    topics = ["nash", "induction"] if tree.perfect_information else ["nash"]
    topic = lines.asked_topic(options, topics)
    words = TreeWords(tree, look, digits=10**6)
    out.print(Text(f"{tree.title or 'Tree'}: {description(tree)}", "bold"))
    given = f" Here {', '.join(tree.sheet.settings)}." if tree.sheet and tree.sheet.names else ""
    out.print(Text(f"Payoffs are to {', '.join(tree.names)}.{given}\n", "dim"))
    with output.progress("Solving", None):
        found = list(tree_answers(solution, words, 500 if lines.in_full(options) else lines.LISTED))
    play = next((x.equilibrium for x in found if x.equilibrium), None)
    if play and tree.sheet and tree.sheet.rule and (groups := strategy_groups(play)):
        out.print(Text("Choices in the first equilibrium below", "bold"))
        for group in groups:
            table = strategy_table(group, words, tree.nodes if options.all else _ROWS)
            out.print(Text("\n").join([*table, Text()]), soft_wrap=True)
    elif tree.nodes <= _DRAWN:
        marks = DiagramMarks(play.profile, play.reach) if play else DiagramMarks()
        diagram = Diagram(tree, look, marks, lambda *_: True)
        if diagram.width <= out.width and (len(diagram.rows) <= _ROWS or options.all):
            out.print(diagram.draw(0, 0, diagram.width, len(diagram.rows)))

    def answer_lines() -> Iterator[Text]:
        for answer in found:
            yield answer.text
            for line in lines.working(answer.why, options, "nash") if topic != "induction" else ():
                yield Text("    ") + line
        induction = solution.induction if options.why and topic != "nash" else None
        if induction and tree.nodes <= 10 * _DRAWN:
            yield Text("\nBackward induction", "bold")
            for node in induction.order:
                yield Text("    ") + induction_step(induction, node, words)

    lines.print_many(out, answer_lines())
