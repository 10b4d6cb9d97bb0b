"""The answers on show, which of them is chosen, and the panels that draw them."""

from collections.abc import Iterator
from itertools import tee

from rich.text import Text
from textual.geometry import Size

from ccq_tui.app.equilibria.analysis import Analysis
from ccq_tui.app.shared.drawing import Drawing, notice, panel
from ccq_tui.engine.catalogue.sheet import Sheet
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.look import DARK, Look
from ccq_tui.views.solved import view_of
from ccq_tui.views.table.answer_list import draw_answers, draw_working
from ccq_tui.views.table.answers import TableAnswer
from ccq_tui.views.table.pictures import draw_best_responses, draw_plane

_PICTURE, _WHY = 10, 7  # the fewest rows in which each is worth showing
_BELOW = "below", "plane", "replies", "why-below"
PANELS = *_BELOW, "right", "answers", "why", "plane-beside", "replies-beside"


class Results:
    """The answers and their panels. While `hidden`, only the user's own check is shown."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis, self.hidden, self.nash_only = analysis, False, False
        self.answers: list[TableAnswer] = []
        self.wanted, self._look = "", DARK
        self.why_hidden = "Hidden, until you press h."
        self._working: tuple[TableAnswer, Iterator[Text]] | None = None

    def plane(self, id: str) -> Drawing:
        key = "[$success]●[/] Nash  [$primary]▒[/] correlated equilibria"
        return panel(self._draw_plane, id, "[@click=screen.picture]Payoff plane[/]", key)

    def replies(self, id: str) -> Drawing:
        key = "best p [$secondary]──[/]  best q [$warning]╌╌[/]  [$success]●[/] Nash"
        return panel(self._draw_replies, id, "[@click=screen.picture]Best responses[/]", key)

    def why(self, id: str) -> Drawing:
        return panel(self._draw_working, id, "Why", "[@click=screen.why]w more[/]")

    def listing(self, with_tools: bool) -> Drawing:
        tools = (
            "[@click=screen.answer]a[/] [@click='screen.answer(-1)']A[/] choose  "
            "[@click=screen.hide]h hide[/]  [@click=screen.decimals]d decimals[/]"
        )
        title = "Answers, and what each pays"
        return panel(self._draw_answers, "answers", title, tools if with_tools else "")

    def update(self, look: Look, digits: int) -> None:
        self._look = look
        if self.hidden:
            self.answers = self.analysis.own_answers(look, digits)
        else:
            self.answers = self.analysis.answers(look, digits, self.nash_only)

    @property
    def chosen(self) -> TableAnswer | None:
        """The chosen answer. It stays chosen after an edit, if the new game has one like it."""
        choices = [answer for answer in self.answers if answer.why]
        first = choices[0] if choices else None
        return next((answer for answer in choices if answer.key == self.wanted), first)

    def step(self, by: int) -> None:
        if chosen := self.chosen:
            keys = [answer.key for answer in self.answers if answer.why]
            self.wanted = keys[(keys.index(chosen.key) + by) % len(keys)]

    def working(self) -> Iterator[Text]:
        """Each line is worked out once, as in a large game one can take a while."""
        if not ((chosen := self.chosen) and chosen.why):
            return iter(())
        known = self._working[1] if self._working and self._working[0] is chosen else chosen.why()
        kept, lines = tee(known)
        self._working = chosen, kept
        return lines

    def _draw_answers(self, width: int, height: int) -> Canvas:
        if self.hidden and not self.answers:
            return notice("What do you predict?\n\nh shows the answers.", width, height, "bold")
        if self.analysis.refusal:
            need = "every payoff has a value" if self.analysis.sheet.cells else "the rule is mended"
            waiting = f"The answers return when\n{need}."
            return notice(waiting, width, height, self._look.muted)
        return draw_answers(self.answers, self.chosen, width, height, self._look)

    def _draw_working(self, width: int, height: int) -> Canvas:
        if self.hidden and not self.answers:
            return notice(self.why_hidden, width, height, self._look.muted)
        return draw_working(self.working(), width, height, self._look)

    def picture(self, width: int, height: int) -> Canvas | None:
        """Of a crowd or a continuous game, in place of a table."""
        analysis = self.analysis
        if self.hidden:
            return notice(self.why_hidden, width, height, self._look.muted)
        if analysis.pending or not analysis.game:
            return None
        return view_of(analysis.game).draw(
            analysis.solution, self.chosen, (width, height), self._look
        )

    def _draw_plane(self, width: int, height: int) -> Canvas | None:
        if not (game := self.analysis.matrix_game):
            return None
        polygon = () if self.hidden else self.analysis.polygon
        shown = self.answers, polygon, self.chosen
        canvas: Canvas = draw_plane(game, *shown, width, height, self._look)
        return canvas

    def _draw_replies(self, width: int, height: int) -> Canvas | None:
        if self.hidden:
            return self._draw_working(width, height)
        if not (game := self.analysis.matrix_game) or game.shape != (2, 2):
            return None
        shown = self.answers, self.chosen
        canvas: Canvas = draw_best_responses(game, *shown, width, height, self._look)
        return canvas


def views(sheet: Sheet, size: Size) -> tuple[str, ...]:
    """In a short terminal the working comes first, as a picture would squeeze it."""
    if sheet.kind != "table":
        return "why", "table"
    shape = sheet.shape
    last = "table" if shape != (2, 2) else "replies"
    if size.height < 32:
        return "why", "plane", last
    return ("plane", "why") if shape == (2, 2) and size.width >= 110 else ("plane", "why", last)


def arrange(
    sheet: Sheet, pictured: bool, view: str, size: Size, taken: int
) -> tuple[int, set[str]]:
    """The table's height and the panels shown, if `taken` rows of the left column are in use."""
    room, shape = size.height - taken, sheet.shape
    lines = (4 if 4 * shape[0] + 5 <= 0.4 * size.height else 2) * shape[0]
    height = room if pictured else lines + (5 if sheet.kind == "table" else 6)
    spare, usual = room - height, {"right", "answers", "why"}
    if view == "table":
        return room, set()
    if view == "why":
        if spare >= _WHY:
            return height, {"below", "why-below", "right", "answers"}
        return room, usual
    pictures = {"plane", "replies"} if shape == (2, 2) and size.width >= 110 else {view}
    if spare >= _PICTURE:
        return height, {"below", *pictures, *usual}
    beside = {"right", f"{view}-beside", *(["answers"] if size.height >= 32 else [])}
    if spare >= _WHY:
        return height, {"below", "why-below", *beside}
    return room, beside
