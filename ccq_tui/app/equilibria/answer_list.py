"""The list of answers. Choosing one lights it up everywhere else."""

from collections.abc import Sequence

from rich.text import Text
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from ccq_tui.engine.numbers import fitted_text
from ccq_tui.views.look import Look
from ccq_tui.views.matrix.answers import Answer


class AnswerList(OptionList):
    def __init__(self) -> None:
        super().__init__(id="answers", classes="panel")
        self.answers: Sequence[Answer] = ()
        self.wanted = ""

    @property
    def chosen(self) -> Answer | None:
        return None if self.highlighted is None else self.answers[self.highlighted]

    def show(self, answers: Sequence[Answer], look: Look) -> None:
        """The choice stays on the same answer, if this game has one like it."""
        if self.chosen and self.chosen.key != self._first_choice():
            self.wanted = self.chosen.key
        self.answers, width = answers, max(self.size.width - 2, 30)
        paid = [value for answer in answers for value in answer.payoffs or ()]
        sizes = [len(fitted_text(x, min(width // 5 - 1, 14), decimals=look.decimals)) for x in paid]
        room = 1 + max([4, *sizes])
        self.set_options(
            Option(_entry(answer, width, room, look), disabled=answer.why is None)
            for answer in answers
        )
        keys = [answer.key for answer in answers]
        if key := self.wanted if self.wanted in keys else self._first_choice():
            self.highlighted = keys.index(key)
        if key == self._first_choice():
            self.scroll_home(animate=False)

    def forget(self) -> None:
        """Start from the top with the next answers."""
        self.wanted, self.highlighted = "", None

    def choose(self, key: str) -> None:
        self.wanted, self.highlighted = key, [answer.key for answer in self.answers].index(key)

    def _first_choice(self) -> str:
        return next((answer.key for answer in self.answers if answer.why), "")


def _entry(answer: Answer, width: int, room: int, look: Look) -> Text:
    if answer.why is None:
        return Text(answer.text.plain, f"bold {look.accent}")
    lines = answer.text.split("\n")
    if len(lines) > 1 and sum(line.cell_len + 2 for line in lines) <= width - 2 * room:
        lines = Text(", ").join(lines).split("\n")
    colour = look.good if answer.mark == "●" else look.ink
    entry = Text.assemble((f"{answer.mark or '·'} ", f"bold {colour}"))
    if not answer.payoffs:
        return entry + answer.text
    paid = [
        (fitted_text(value, room - 1, decimals=look.decimals).rjust(room), look.players[player])
        for player, value in enumerate(answer.payoffs)
    ]
    for line in lines:
        line.truncate(
            width - 2 - 2 * room if line is lines[0] else width - 2, overflow="ellipsis", pad=True
        )
    return Text("\n  ").join([Text.assemble(entry, lines[0], *paid), *lines[1:]])
