"""The play screen of a game in short rounds, which may need a curtain, and ends in a result."""

from string import ascii_uppercase

from rich.text import Text
from textual.app import ComposeResult

from ccq_tui.app.play.screen import PlayScreen, snapshot
from ccq_tui.app.shared.boxes import Column
from ccq_tui.app.shared.drawing import Drawing, notice, panel
from ccq_tui.app.shared.reader import Reader
from ccq_tui.engine.play.series import AnySeries
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.play import words
from ccq_tui.views.play.drawings import Pick, Result


class RoundsScreen[Prepared](PlayScreen[Prepared]):
    THINKING = 0.0  # seconds that an agent seems to take over a move against a person
    pace, REST = 0.45, 1.35  # seconds for a move and between rounds, where only agents play

    def forget_series(self) -> None:
        super().forget_series()
        self.result: Result | None = None
        self.showing_result = False
        self._looking: int | None = None  # the seat that has the keyboard

    def body(self) -> ComposeResult:
        yield Column(*self.picture(panel(self._draw_result, "result", "Series over")), id="picture")
        yield Drawing(self.drawer(self._draw_curtain), "curtain")

    def picture(self, result: Drawing) -> ComposeResult:
        """The game's widgets, with the panel for the result among them."""
        raise NotImplementedError

    @property
    def distinct_names(self) -> list[str]:
        """Namesakes go by their parts or letters, as a number would run into their scores."""

        def marked(seat: int, name: str) -> str:
            assert self.series
            if self.series.rules.rotate:
                return f"{name} {ascii_uppercase[seat % 26]}"
            part = self.series.rules.roster.players[seat]
            return part if seat in self.series.people else f"{part} ({name})"

        names = self.names
        return [marked(seat, x) if names.count(x) > 1 else x for seat, x in enumerate(names)]

    @property
    def news(self) -> Text | None:
        """Who the mystery was, or else how the last round went."""
        if self.unmasking:
            return Text(self.unmasking, "bold")
        if self.series and self.series.endings:
            return words.outcome(self.series, self.distinct_names, self.app.look)
        return None

    @property
    def handing_over(self) -> bool:
        """Where people share the keyboard and have secrets, the screen is blank between turns."""
        series = self.series
        if not (series and series.rules.secret and len(series.people) > 1 and series.waiting):
            return False
        return series.waiting[0] != self._looking

    @property
    def settled(self) -> bool:
        return not self.handing_over

    def captions(self, series: AnySeries) -> tuple[str | Text, Text]:
        names = [name.partition(" (")[0] for name in self.distinct_names]
        return series.rules.roster.title, words.standing(series, names, self.app.look)

    def offers(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "view":
            return bool(self.result) and self.has_class("-short")
        if action in ("go_on", "pause") and not (self.onward or self.handing_over):
            return False
        return super().offers(action, parameters)

    def redraw(self) -> None:
        self.set_class(self.handing_over, "-curtain")
        self.set_class(self.showing_result and self.settled, "-result")
        delay = self._delay(self.series) if self.series else 0
        self.keep_time(delay > 0, 1 / (delay or 1), self._step)
        super().redraw()

    def _delay(self, series: AnySeries) -> float:
        """The seconds until play goes on by itself, or 0 if it does not."""
        held = series.waiting or series.remote or self.busy or self.paused
        if series.finished or held or not self.settled:
            return 0
        if self.watching:
            return self.REST if series.round_over else self.pace
        return 0 if series.round_over else self.THINKING

    def _step(self) -> None:
        self.stop_clock()
        if not (series := self.series) or not self._delay(series):
            return
        if series.round_over:
            self.next_round(series, self.moved)
        else:
            series.step()
            self.moved(series)

    def moved(self, series: AnySeries) -> None:
        at_once = not (self.THINKING or self.watching or series.remote)
        while at_once and series.to_move and not series.waiting:
            series.step()
        if series.legal and self.chosen >= len(series.legal):
            self.chosen = 0
        if series.round_over:
            self._looking = None
        if series.finished and series.person is None and not series.mysteries:
            self.revealed = True
        self.redraw()

    def lesson(self, series: AnySeries, seat: int) -> tuple[str, str]:
        """For a job's thread: what the series has to teach, and a note on the score."""
        return words.lesson(series, self.app.look), ""

    def judge(self, series: AnySeries) -> None:
        def work() -> Result | None:
            if (seat := series.person) is None or not (account := series.review()):
                return None
            return Result(account, seat, *self.lesson(series, seat), series.adapts)

        def show(result: Result | None) -> None:
            self.result, self.showing_result = result, result is not None
            self.refresh_bindings()
            self.redraw()

        self.run_job(work, show)

    def _draw_result(self, width: int, height: int) -> Canvas | None:
        return self.result.draw(width, height, self.app.look) if self.result else None

    def _draw_curtain(self, series: AnySeries, width: int, height: int) -> Canvas | None:
        if not self.handing_over:
            return None
        name = self.distinct_names[seat := series.waiting[0]]
        style = f"bold {self.app.look.player(seat)}"
        return notice(f"Only {name} should look now.\nPress space.", width, height, style)

    def on_drawing_picked(self, event: Drawing.Picked) -> None:
        if isinstance(event.target, Pick) and not event.dragged:
            self.action_move(event.target.move)

    def action_pause(self) -> None:
        self.paused = not self.paused
        self.redraw()

    def action_go_on(self) -> None:
        series = self.series
        assert series
        if series.finished:
            self.finish(series)
        elif self.watching:
            self.action_pause()
        elif series.round_over:
            self.next_round(series, self.moved)
        else:
            self._looking = series.waiting[0]
            self.moved(series)

    def action_view(self) -> None:
        self.showing_result = not self.showing_result
        self.redraw()

    def action_why(self) -> None:
        def mistakes() -> list[Text]:
            if not (account := series.review()):
                return [Text("Choices are judged where one person plays agents.")]
            worst = sorted(account.slips, key=lambda slip: -slip.cost)[:50]
            said = [*map(str, worst)] or ["No choice so far has cost you anything."]
            return [Text(str(account), "bold"), Text(), *map(Text, said)]

        if self.series:
            series = snapshot(self.series)
            self.show_dialog(mistakes, lambda lines: Reader("Mistakes and luck", lines))
