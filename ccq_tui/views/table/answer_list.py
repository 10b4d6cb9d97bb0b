"""The list of answers, and the working for the chosen one."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from rich.cells import cell_len
from rich.text import Text

from ccq_tui.engine.core.numbers import fitted_text
from ccq_tui.views.canvas import Canvas, wrapped
from ccq_tui.views.look import Look
from ccq_tui.views.table.answers import TableAnswer

MORE = "more"
_BETWEEN_TERMS = re.compile(r"(?<= \+ )|(?<=\) or )|(?<=, )|(?<= )(?=\(tied)")


def draw_answers(
    answers: Sequence[TableAnswer], chosen: TableAnswer | None, width: int, height: int, look: Look
) -> Canvas:
    """Draw the answers, scrolled only as far as shows the chosen one. Each answer is a target."""
    canvas, longest = Canvas(width, height), min(width // 5 - 1, 14)
    index = next((n for n, answer in enumerate(answers) if answer is chosen), 0)
    near = answers[max(0, index - height) : index + max(height, 4)]

    def paid(answer: TableAnswer) -> list[str]:
        """The payoffs of more than three players are left to the working."""
        shown = answer.payoffs if answer.payoffs and len(answer.payoffs) <= 3 else ()
        fit = min(longest, 6) if len(shown) > 2 else longest
        return [fitted_text(x, fit, decimals=look.decimals) for x in shown]

    room = 1 + max(4, *(len(text) for answer in near for text in paid(answer)), 0)
    lines = [x for answer in near for x in _rows(answer, paid(answer), width - 3, room, look)]
    end = max((y for y, line in enumerate(lines) if line[0] is chosen), default=0)
    first = max(0, min(end + 3 - height, len(lines) - height))
    for y, (answer, row, line, texts) in enumerate(lines[first : first + height]):
        if answer.why is None:
            canvas.put(0, y, line.plain, look.muted if answer.is_note else f"bold {look.accent}")
            continue
        canvas.write(2, y, line)
        canvas.target(0, y, width, 1, answer)
        if answer is chosen:
            canvas.fill(0, y, width, 1, look.tint(look.accent, 0.25))
        if row == 0:
            canvas.put(0, y, answer.mark or "·", answer.mark_style(chosen, look))
        for player, text in enumerate(texts):
            canvas.right(width - 1 - room * (len(texts) - 1 - player), y, text, look.player(player))
    if first > 0:
        canvas.put(width - 1, 0, "▲", look.accent)
    if first + height < len(lines):
        canvas.put(width - 1, height - 1, "▼", look.accent)
    return canvas


def _rows(
    answer: TableAnswer, paid: list[str], width: int, room: int, look: Look
) -> list[tuple[TableAnswer, int, Text, list[str]]]:
    """Each line of an answer, with the payoffs beside it. Three that do not fit go beneath."""
    beneath = len(paid) > 2 and answer.text.cell_len > width - room * len(paid)
    lines = _lines(answer, width, 1 if beneath else room * len(paid), look.muted)
    if beneath:
        lines.append(Text("pays", look.muted))
    last = len(lines) - 1 if beneath else 0
    return [(answer, row, line, paid if row == last else []) for row, line in enumerate(lines)]


def _lines(answer: TableAnswer, width: int, room: int, muted: str) -> list[Text]:
    """`room` is what the payoffs take of the first line."""
    if not room:
        return wrapped(answer.text, width)
    if answer.term and answer.text.cell_len + len(answer.term) < width - room:
        return [Text.assemble(answer.text, (f" {answer.term}", muted))]
    # The payoffs share the first line, and a long mix goes on beneath them, a term at a time.
    lines: list[Text] = []
    for line in answer.text.split("\n"):
        terms = line.divide(x.start() for x in _BETWEEN_TERMS.finditer(line.plain))
        lines.append(terms[0])
        for term in terms[1:]:
            space = width if len(lines) > 1 else width - room
            if lines[-1].cell_len + cell_len(term.plain.removesuffix(" ")) <= space:
                lines[-1] += term
            else:
                lines.append(term)
    for number, line in enumerate(lines):
        line.rstrip()
        line.truncate(max(width if number else width - room, 1), overflow="ellipsis")
    return lines[:8]


def draw_working(working: Iterable[Text], width: int, height: int, look: Look) -> Canvas:
    """Draw as much of the working as fits. All of it is one target, MORE."""
    canvas = Canvas(width, height)
    lines = list(islice((x for text in working for x in wrapped(text, width - 1)), height + 1))
    for y, line in enumerate(lines):
        canvas.write(0, y, line)
    if len(lines) > height:
        canvas.put(width - 1, height - 1, "▼", look.accent)
    canvas.target(0, 0, width, height, MORE)
    return canvas
