"""The Lab's widgets, which show whichever bench they are handed."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.timer import Timer
from textual.widgets import Static

from ccq_tui.app.lab.bench import Bench
from ccq_tui.app.lab.run_list import RunList
from ccq_tui.app.shared.boxes import Column, Row
from ccq_tui.app.shared.dialogs import button
from ccq_tui.app.shared.drawing import Drawing, notice, panel
from ccq_tui.app.shared.lists import Ticks
from ccq_tui.views.canvas import Canvas, wrapped
from ccq_tui.views.look import Look


class LabPanels:
    def __init__(self, scene: Callable[[], tuple[Bench[Any], bool, Look]]) -> None:
        """`scene` gives the bench, whether it is training, and the look."""
        self._scene, self.chart, self._turn = scene, 0, 0
        self._drawn: dict[int, tuple[object, Canvas]] = {}
        self._subtitles: dict[int, str] = {}
        self._pause: Timer | None = None
        self.ticks, self.runs = Ticks(compact=True), RunList(scene)
        self.headline = Drawing(self._draw_headline, "headline")
        self.verdict = Drawing(self._draw_verdict, "verdict")
        self.charts = [panel(partial(self._draw_chart, n), f"chart-{n}") for n in range(3)]
        self.train = button("t Train", "train", id="train")
        self.pause = button("space Pause", "pause", id="pause")
        self.choices = Vertical(id="choices", classes="panel")

    def compose(self) -> ComposeResult:
        yield self.headline
        with Row(id="middle"):
            with self.choices:
                yield from (self.ticks, Static(id="settings"), self.train, self.pause)
            with Column():
                yield Column(*self.charts, id="charts")
                yield self.runs
        yield self.verdict

    def update(self, paused: bool, all_charts: bool, hints: str) -> None:
        bench, training, _ = self._scene()
        self.choices.border_title = bench.heading
        self.pause.label = "space Go on" if paused else "space Pause"
        self.pause.display, self.train.display = training, not training
        count = f"{len(bench.trials)} runs" if len(bench.trials) > 3 else "Runs"
        self.runs.border_title, self.runs.border_subtitle = f"{count} · Tab comes here", hints
        tabs = "".join(
            f"[b reverse] {name} [/]"
            if n == self.chart
            else f"[@click=screen.chart({n})] {name} [/]"
            for n, (name, _) in enumerate(bench.charts)
        )
        for n, (frame, (title, _)) in enumerate(zip(self.charts, bench.charts)):
            frame.set_class(n == self.chart, "-chosen")
            frame.border_title = f"[b]{title}[/]" if all_charts else tabs
        self._name_charts()

    def _name_charts(self) -> None:
        for n, frame in enumerate(self.charts):
            if self._subtitles.get(n) != (subtitle := self._scene()[0].subtitle(n)):
                frame.border_subtitle, self._subtitles[n] = Content(subtitle), subtitle

    def tick(self, all_charts: bool) -> None:
        """The charts take turns, so that no key has to wait for all three."""
        self._turn = (self._turn + 1) % 3 if all_charts else self.chart
        for drawing in (self.headline, self.runs, self.verdict, self.charts[self._turn]):
            drawing.redraw()

    def follow_choice(self) -> None:
        """The main chart answers the key at once, and the others when the keys pause."""
        self._name_charts()
        for drawing in (self.headline, self.runs, self.verdict, self.charts[self.chart]):
            drawing.redraw()
        if self._pause:
            self._pause.stop()
        self._pause = self.runs.set_timer(0.1, self._redraw_charts)

    def _redraw_charts(self) -> None:
        for chart in self.charts:
            chart.redraw()

    def _draw_headline(self, width: int, height: int) -> Canvas:
        canvas, (bench, _, look) = Canvas(width, height), self._scene()
        canvas.write(0, 0, bench.headline(width, look))
        return canvas

    def _draw_verdict(self, width: int, height: int) -> Canvas:
        """Until there is a run to judge, it says what the highlighted choice is."""
        canvas, (bench, training, look) = Canvas(width, height), self._scene()
        if (trial := bench.trial) and (trial.finished or not training):
            text = Text.assemble(
                (f"Run {trial.number}. ", "bold"),
                bench.verdict(trial, (width - 5) * height - 8, look),
            )
        else:
            choice = bench.choices[min(self.ticks.highlighted or 0, len(bench.choices) - 1)]
            text = Text.assemble((f"{choice.title}: ", "bold"), (choice.description, look.muted))
        for y, line in enumerate(wrapped(text, width)):
            canvas.write(0, y, line)
        return canvas

    def _draw_chart(self, chart: int, width: int, height: int) -> Canvas:
        bench, training, look = self._scene()
        if not (shown := bench.shown):
            advice = "Starting…" if training else bench.advice
            return notice(advice if chart == self.chart else "", width, height, look.muted)
        # Bands over many seeds are slow to draw, and most redraws leave the runs as they were.
        shows = width, height, look, bench.subtitle(chart), [(x.name, x.version) for x in shown]
        if chart not in self._drawn or self._drawn[chart][0] != shows:
            self._drawn[chart] = shows, bench.draw(chart, (width, height), look)
        return self._drawn[chart][1]
