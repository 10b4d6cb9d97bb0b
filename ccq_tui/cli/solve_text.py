"""The output of `solve`, for people."""

from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from typing import Any

lazy from rich.console import Console
lazy from rich.text import Text

from ccq_tui.cli import output
from ccq_tui.engine.catalogue.sheet import Sheet
from ccq_tui.engine.core.numbers import fitted_text
from ccq_tui.engine.table.checker import read_joint
from ccq_tui.engine.table.folk import Grim
from ccq_tui.engine.table.formulas.sweep import ParameterSweep
from ccq_tui.engine.table.game import Matrix, MatrixGame
from ccq_tui.engine.table.solution import Solution
from ccq_tui.engine.tree.solution import TreeSolution
lazy from ccq_tui.views.arena.folk import grim_sentence, why_grim
lazy from ccq_tui.views.look import TERMINAL
lazy from ccq_tui.views.solved import view_of
lazy from ccq_tui.views.sweep import draw_sweep, sweep_lines
lazy from ccq_tui.views.table import answers
lazy from ccq_tui.views.table.table import TableMarks, draw_table, table_size
lazy from ccq_tui.views.table.words import TableWords
lazy from ccq_tui.views.tree.answers import answers as tree_answers
lazy from ccq_tui.views.tree.diagram import Diagram, DiagramMarks
lazy from ccq_tui.views.tree.why import induction_step
lazy from ccq_tui.views.tree.words import TreeWords, description

_DIGITS = 100  # past which a fraction is rounded, and marked so
_COLOURED = 300  # lines of each part
_REPEATED = 4  # cells, past which a distribution is written out only once
_QUICK, _DRAWN = 36, 150  # cells that need no progress bar, and nodes that fit a diagram


def solving(solution: Solution, part: str) -> AbstractContextManager[object]:
    slow = solution.game.size > _QUICK
    return output.progress(f"Solving: {part}", None) if slow else nullcontext()


def print_table(solution: Solution, parts: Sequence[str], options: Namespace) -> None:
    """Each part prints as soon as it is known."""
    out, game = output.console(), solution.game
    checked = options.check and read_joint(game, options.check)
    words, sheet = TableWords(game, options.decimals, digits=_DIGITS), Sheet.of(game)
    out.print(Text("{}  {}x{}".format(game.title or "Game", *game.shape), "bold"))
    if said := "; ".join(filter(None, [sheet.rule, *sheet.settings])):
        out.print(Text(said, "dim"), soft_wrap=True)
    width, height = table_size(sheet, out.width, game)
    if width <= out.width and height <= 40:
        table = draw_table(sheet, TableMarks(game), width, height, TERMINAL)
        out.print(table, Text("* best response", "dim"))
    if checked:
        _print(
            out, _lines(answers.checked_answers(checked, words, TERMINAL), options.decimals, True)
        )
    for part in parts:
        with solving(solution, part):
            found = list(answers.PARTS[part](solution, words, TERMINAL))
        _print(out, _lines(found, options.decimals, options.why))


def print_answers(solution: Any, options: Namespace) -> None:
    """For a many-player table, a crowd or a continuous game."""
    out, game, look = output.console(), solution.game, replace(TERMINAL, decimals=options.decimals)
    view = view_of(game)
    out.print(Text(f"{game.title or 'Game'}  {view.description(game)}", "bold"))
    if game.sheet and (said := "; ".join(filter(None, [game.sheet.rule, *game.sheet.settings]))):
        out.print(Text(said, "dim"), soft_wrap=True)
    with output.progress("Solving", None):
        found = list(view.answers(solution, look, _DIGITS))
    _print(out, _lines(found, options.decimals, options.why))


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


def print_tree(solution: TreeSolution, why: bool, decimals: bool) -> None:
    tree, out, look = solution.game, output.console(), replace(TERMINAL, decimals=decimals)
    words = TreeWords(tree, look, digits=10**6)
    out.print(Text(f"{tree.title or 'Tree'}: {description(tree)}", "bold"))
    out.print(Text(f"Payoffs are to {', '.join(tree.names)}.\n", "dim"))
    with output.progress("Solving", None):
        found = list(tree_answers(solution, words))
    if tree.nodes <= _DRAWN:
        play = next((x.equilibrium for x in found if x.equilibrium), None)
        marks = DiagramMarks(play.profile, play.reach) if play else DiagramMarks()
        diagram = Diagram(tree, look, marks, lambda *_: True)
        if diagram.width <= out.width:
            out.print(diagram.draw(0, 0, diagram.width, len(diagram.rows)))
    for answer in found:
        out.print(answer.text, soft_wrap=True)
        for line in answer.why() if why and answer.why else ():
            out.print(Text("    ") + line, soft_wrap=True)
    if why and (induction := solution.induction) and tree.nodes <= 10 * _DRAWN:
        out.print(Text("\nBackward induction", "bold"))
        for node in induction.order:
            out.print(Text("    ") + induction_step(induction, node, words), soft_wrap=True)


def _print(out: Console, lines: Iterator[Text]) -> None:
    """Past a screenful or two nobody reads the colours, and they take ten times as long."""
    for number, line in enumerate(lines):
        if number < _COLOURED:
            out.print(line, soft_wrap=True)
        else:
            print(line.plain)


def _lines(found: Iterable[answers.TableAnswer], decimals: bool, why: bool) -> Iterator[Text]:
    firsts: dict[Matrix, answers.TableAnswer] = {}
    for answer in found:
        if answer.why is None:
            text = answer.text.plain
            yield Text(f"  {text}", "dim") if answer.is_note else Text(f"\n{text}", "bold")
            continue
        detail, said = answer.detail, set[str]()
        if isinstance(answer.source, tuple) and len(answer.played) > _REPEATED:
            first, said = firsts.setdefault(answer.source, answer), {detail}
            if first is not answer and first.why:
                detail = f"the same as {first.term}"
                said = {step.plain for step in first.why()} if why else said
        line = Text("  ") + Text("; ").join(answer.text.split("\n"))
        if answer.term:
            line.append(f" ({answer.term})")
        if detail:
            line.append(f": {detail}")
        if answer.payoffs:
            width = 12 if decimals else _DIGITS
            paid = (fitted_text(x, width, decimals=decimals) for x in answer.payoffs)
            line.append(f"  → {', '.join(paid)}", "bold")
        yield line
        if why:
            yield from (Text("      ") + step for step in answer.why() if step.plain not in said)
