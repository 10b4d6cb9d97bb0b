"""A crowd, or a table of three or more players, on the play screen."""

from collections.abc import Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from ccq_tui.app.play.rounds import RoundsScreen
from ccq_tui.app.play.screen import PLAY_HELP, PLAY_KEYS
from ccq_tui.app.play.setup import Reading, Setup
from ccq_tui.app.requests import TableRequest
from ccq_tui.app.shared.boxes import Row
from ccq_tui.app.shared.drawing import Drawing, panel
from ccq_tui.app.shared.fields import Field, Values, field_for
from ccq_tui.app.shared.page import COMMON_KEYS
from ccq_tui.engine.catalogue import resolver
from ccq_tui.engine.play.roster import BEST_RESPONSE
from ccq_tui.engine.play.series import PERSON, YOU, AnySeries
from ccq_tui.engine.play.settings import ROUNDS
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.play import words
from ccq_tui.views.play.drawings import draw_moves, draw_scores, opponents
from ccq_tui.views.play.many import draw_bars, draw_choices, last_round, prospects


class ManySetup(Setup):
    """The form has three seats for a crowd, and the game's parameters, such as its size."""

    KIND, USUAL_GAME = "crowd", "public-goods"

    @property
    def parts(self) -> Sequence[str]:
        return ("Player 1", "Player 2", "Everyone else") if self.roster.alike else super().parts

    def usual_seats(self) -> Sequence[str]:
        return PERSON, *[BEST_RESPONSE] * (len(self.parts) - 1)

    @property
    def _parameters(self) -> Values:
        return dict(self.game.sheet.parameters) if self.game.sheet else {}

    def first_values(self) -> Values:
        return {"rounds": ROUNDS.text} | {f"set {x}": v for x, v in self._parameters.items()}

    def fields(self) -> list[Field]:
        now, hint = self.values, getattr(self.game.sheet, "rule", "")
        own = [Field(f"set {x}", x, now[f"set {x}"], (), hint) for x in self._parameters]
        return [*own, field_for(ROUNDS, now)]

    def read(self) -> Reading:
        values = {name: self.values[f"set {name}"] for name in self._parameters}
        return resolver.game(self.game, parameters=values), {}, ROUNDS.parse(self.values["rounds"])


class ManyPlayScreen(RoundsScreen[None]):
    TITLE, SETUP = "Play", ManySetup
    BINDINGS = [*PLAY_KEYS, *COMMON_KEYS]
    HELP_TEXT = f"""\
Everyone chooses at once. While you choose, the bars show what your move would pay. In a crowd, \
[b]o[/] also sets the number of players.
{PLAY_HELP}"""

    def picture(self, result: Drawing) -> ComposeResult:
        self._round = panel(self.drawer(self._draw_round, main=True), "round")
        payoffs = panel(self.drawer(self._draw_payoffs), "payoffs", "The game")
        yield from (Static(id="headline"), result, Row(payoffs, self._round))

    @property
    def distinct_names(self) -> list[str]:
        assert self.series
        person, players = self.series.person, self.series.rules.roster.players
        return [YOU if seat == person else name for seat, name in enumerate(players)]

    def offers(self, action: str, parameters: tuple[object, ...]) -> bool:
        crowd = self.setup.roster and self.setup.roster.alike
        return not (crowd and action == "swap") and super().offers(action, parameters)

    def redraw(self) -> None:
        self.show("#headline", (self.news or self._opening(self.series)) if self.series else "")
        self._round.label("The series", "←→ or a number, and Enter" if self.moves else "")
        super().redraw()

    def _opening(self, series: AnySeries) -> Text:
        return Text(f"All {len(series.entrants):,} choose at once. {opponents(series)}")

    def _draw_payoffs(self, series: AnySeries, width: int, height: int) -> Canvas:
        look, canvas, sheet = self.app.look, Canvas(width, height), series.rules.roster.game.sheet
        story = sheet and (sheet.story.partition("\n")[0] or sheet.rule)
        told = [Text(story), Text(", ".join(sheet.settings), look.muted), Text()] if story else []
        y = canvas.paragraphs(1, 0, width - 2, told if not self.showing_result else [])
        if self.mover is not None:
            bars = prospects(series, self.mover, self.chosen, min(height - y - 1, 13))
            canvas.paste(1, y, drawn := draw_bars(bars, width - 2, look))
            y += drawn.height + 1
        if series.endings and (self.mover is None or height - y > 4):
            bars = last_round(series, self.distinct_names, height - y - 1)
            canvas.paste(1, y, draw_bars(bars, width - 2, look))
        return canvas

    def _draw_round(self, series: AnySeries, width: int, height: int) -> Canvas:
        look, canvas, y = self.app.look, Canvas(width, height), 2
        if (seat := self.mover) is None:
            canvas.write(1, 0, words.onward(self.onward, look))
        else:
            who = "Your" if series.person is not None else f"{self.distinct_names[seat]}'s"
            canvas.put(1, 0, f"{who} move:", f"bold {look.player(seat)}")
            room = height // 2 - 2 if series.endings else height - 1
            canvas.paste(1, 1, moves := draw_moves(self.moves, self.chosen, width - 2, room, look))
            y += moves.height
        if series.endings and height - y >= 6:
            chart = draw_choices if series.rules.roster.alike else draw_scores
            canvas.paste(1, y, chart(series, width - 2, height - y, look))
        return canvas

    def action_table(self) -> None:
        self.app.open(TableRequest(self.setup.game))
