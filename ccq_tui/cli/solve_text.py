"""The output of `solve`, for people. Each part prints as soon as it is known."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager

from rich.text import Text

from ccq_tui.cli.output import console
from ccq_tui.engine.matrix.game import Matrix
from ccq_tui.engine.matrix.sheet import Sheet
from ccq_tui.engine.matrix.solution import Solution
from ccq_tui.views.look import TERMINAL
from ccq_tui.views.matrix import answers
from ccq_tui.views.matrix.table import Marks, draw_table, table_size
from ccq_tui.views.matrix.words import Words


def print_solution(
    solution: Solution,
    parts: Sequence[str],
    checked: Matrix | None,
    working: Callable[[str], AbstractContextManager[object]],
    *,
    why: bool,
    decimals: bool,
) -> None:
    out, game = console(), solution.game
    words, sheet = Words(game, decimals, digits=10**6), Sheet.of(game)
    out.print(Text("{}  {}x{}".format(game.title or "Game", *game.shape), "bold"))
    width, height = table_size(sheet, out.width)
    if width <= out.width and height <= 40:
        out.print(
            draw_table(sheet, Marks(game), width, height, TERMINAL), Text("* best response", "dim")
        )
    if checked:
        out.print(
            _lines(list(answers.checked_answers(checked, words, TERMINAL)), words, why=True),
            soft_wrap=True,
        )
    for part in parts:
        with working(part):
            found = list(answers.PARTS[part](solution, words, TERMINAL))
        out.print(_lines(found, words, why), soft_wrap=True)


def _lines(found: Sequence[answers.Answer], words: Words, why: bool) -> Text:
    lines = []
    for answer in found:
        if answer.why is None:
            lines.append(Text(f"\n{answer.text.plain}", "bold"))
            continue
        line = Text.assemble(
            "  ",
            Text("; ").join(answer.text.split("\n")),
            f": {answer.detail}" * bool(answer.detail),
        )
        if answer.payoffs:
            line.append(f"  → {words.pair(answer.payoffs)}", "bold")
        lines.append(line)
        if why:
            lines += [Text("      ") + step for step in answer.why()]
    return Text("\n").join(lines)
