"""The answers on show, which of them is chosen, and the four panels that draw them."""

from ccq_tui.app.equilibria.analysis import Analysis
from ccq_tui.app.shared.boxes import Column, Row
from ccq_tui.app.shared.drawing import notice, panel
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.look import DARK, Look
from ccq_tui.views.matrix.answer_list import draw_answers, draw_working
from ccq_tui.views.matrix.answers import Answer
from ccq_tui.views.matrix.pictures import draw_best_responses, draw_plane, plane_legend


class Results:
    def __init__(self) -> None:
        self.analysis: Analysis | None = None
        self.answers: list[Answer] = []
        self.wanted, self._look = "", DARK
        self._plane = panel(self._draw_plane, "plane", "[@click=screen.picture]Payoff plane[/]")

    def pictures(self) -> Row:
        title = "[@click=screen.picture]Best responses[/]"
        legend = "[$secondary]── row[/] [$warning]╌╌ column[/]"
        replies = panel(self._draw_replies, "replies", title, legend)
        return Row(self._plane, replies, id="pictures")

    def lists(self) -> Column:
        tools = (
            "[@click=screen.answer]a next[/]  [@click=screen.previous_answer]A back[/]  "
            "[@click=screen.decimals]d decimals[/]"
        )
        answers = panel(self._draw_answers, "answers", "Answers, and what each pays", tools)
        working = panel(self._draw_working, "working", "Why", "[@click=screen.why]w more[/]")
        return Column(answers, working, id="right")

    def update(self, look: Look, digits: int) -> None:
        self._look = look
        self.answers = self.analysis.answers(look, digits) if self.analysis else []
        legend = plane_legend(self.answers)
        self._plane.border_subtitle = f"[$success]●[/] Nash [$primary]▒[/] CE  {legend}"

    @property
    def chosen(self) -> Answer | None:
        """The choice outlasts an edit, if the new game has an answer like it."""
        choices = [answer for answer in self.answers if answer.why]
        first = choices[0] if choices else None
        return next((answer for answer in choices if answer.key == self.wanted), first)

    def step(self, by: int) -> None:
        if chosen := self.chosen:
            keys = [answer.key for answer in self.answers if answer.why]
            self.wanted = keys[(keys.index(chosen.key) + by) % len(keys)]

    def _draw_answers(self, width: int, height: int) -> Canvas:
        if not self.analysis:
            waiting = "The answers return when\nevery payoff is a number."
            return notice(waiting, width, height, self._look.muted)
        return draw_answers(self.answers, self.chosen, width, height, self._look)

    def _draw_working(self, width: int, height: int) -> Canvas:
        working = chosen.why() if (chosen := self.chosen) and chosen.why else ()
        return draw_working(working, width, height, self._look)

    def _draw_plane(self, width: int, height: int) -> Canvas | None:
        if not self.analysis:
            return None
        game, polygon = self.analysis.game, self.analysis.polygon
        return draw_plane(game, self.answers, polygon, self.chosen, width, height, self._look)

    def _draw_replies(self, width: int, height: int) -> Canvas | None:
        if not self.analysis or (game := self.analysis.game).shape != (2, 2):
            return None
        return draw_best_responses(game, self.answers, self.chosen, width, height, self._look)
