"""The Lab's widgets, which show whichever bench they are handed."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.timer import Timer
from textual.widgets import Static

from ccq_tui.app.lab.bench import Bench, Trial
from ccq_tui.app.shared.boxes import Column, Row
from ccq_tui.app.shared.buttons import button
from ccq_tui.app.shared.drawing import ROW_KEYS, Drawing, notice, panel
from ccq_tui.app.shared.lists import Ticks
from ccq_tui.engine.core.text import visible
from ccq_tui.views.canvas import Canvas, clip, window
from ccq_tui.views.curves import series_colour
from ccq_tui.views.look import Look

type LabScene = Callable[[], tuple[Bench[Any], bool, Look]]  # with whether it is training


class LabPanels:
    def __init__(self, scene: LabScene) -> None:
        self._scene, self.chart, self._turn = scene, 0, 0
        self._drawn: dict[int, tuple[object, Canvas]] = {}
        self._pause: Timer | None = None
        self.ticks, self.runs = Ticks(compact=True), RunList(scene, self._follow_choice)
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

    @property
    def _all_charts(self) -> bool:
        return self.runs.screen.has_class("-tall")

    def update(self, paused: bool, hints: str) -> None:
        bench, training, _ = self._scene()
        self.choices.border_title = bench.heading
        self.pause.label = "space Go on" if paused else "space Pause"
        self.pause.display, self.train.display = training, not training
        count = f"{len(bench.trials)} runs" if len(bench.trials) > 3 else "Runs"
        self.runs.frame(f"{count} · Tab comes here", hints)
        self._name_charts()

    def _name_charts(self) -> None:
        bench = self._scene()[0]
        tabs = "".join(
            f"[{'b reverse' if n == self.chart else f'@click=screen.chart({n})'}] {name} [/]"
            for n, (name, _) in enumerate(bench.charts)
        )
        for n, (chart, (title, _)) in enumerate(zip(self.charts, bench.charts)):
            chart.set_class(n == self.chart, "-chosen")
            chart.frame(f"[b]{title}[/]" if self._all_charts else tabs, Text(bench.subtitle(n)))

    def tick(self) -> None:
        """The charts take turns, so that no key has to wait for all three."""
        self._turn = (self._turn + 1) % 3 if self._all_charts else self.chart
        self._redraw(self.charts[self._turn])

    def _follow_choice(self) -> None:
        """The main chart answers the key at once, and the others when the keys pause."""
        self.runs.refresh_bindings()
        self._name_charts()
        self._redraw(self.charts[self.chart])
        if self._pause:
            self._pause.stop()
        self._pause = self.runs.set_timer(0.1, partial(self._redraw, *self.charts))

    def _redraw(self, *charts: Drawing) -> None:
        for drawing in (self.headline, self.runs, self.verdict, *charts):
            drawing.redraw()

    def _draw_headline(self, width: int, height: int) -> Canvas:
        canvas, (bench, _, look) = Canvas(width, height), self._scene()
        text = bench.headline(width, look) if bench.shown else Text(bench.question, "bold")
        canvas.write(0, 0, text)
        return canvas

    def _draw_verdict(self, width: int, height: int) -> Canvas:
        """Until there is a run to judge, it says what the highlighted choice is."""
        canvas, (bench, training, look) = Canvas(width, height), self._scene()
        if (trial := bench.trial) and (trial.finished or not training):
            verdict = bench.verdict(trial, (width - 5) * height - 8, look)
            text = Text.assemble((f"Run {trial.number}. ", "bold"), verdict)
        else:
            choice = bench.choices[min(self.ticks.highlighted or 0, len(bench.choices) - 1)]
            text = Text.assemble((f"{choice.title}: ", "bold"), (choice.description, look.muted))
        canvas.paragraphs(0, 0, width, [text])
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


class RunList(Drawing, can_focus=True):
    """The list of trials. It draws only the rows that show, so hundreds cost no more than a few."""

    BINDINGS = [*ROW_KEYS, Binding("enter", "hide", show=False)]

    def __init__(self, scene: LabScene, changed: Callable[[], None]) -> None:
        super().__init__(self._draw_rows, "trials", "panel")
        self._scene, self._changed = scene, changed

    def _draw_rows(self, width: int, height: int) -> Canvas:
        canvas, (bench, training, look) = Canvas(width, height), self._scene()
        trials = bench.trials
        for y, place in enumerate(window(bench.place, len(trials), height) if trials else ()):
            trial = trials[place]
            if place == bench.place:
                canvas.fill(0, y, width, 1, look.tint(look.accent, 0.3 if self.has_focus else 0.12))
                canvas.put(0, y, "›", f"bold {look.accent}")
            waiting = Text("waiting", look.muted)
            summary = bench.summary(trial, width, look) if trial.by_seed else waiting
            start = width - summary.cell_len
            canvas.write(start, y, summary)
            colour = series_colour(trial.number, look)
            x = canvas.put(1, y, f"{trial.number:^3}", f"bold reverse {colour}") + 1
            title = clip(_state(trial, training) + visible(trial.title), start - x - 1)
            canvas.put(x, y, title, look.muted if trial.hidden else look.ink)
            canvas.target(0, y, width, 1, trial)
        return canvas

    def on_drawing_picked(self, event: Drawing.Picked) -> None:
        """A second click hides a line. The list may have changed since it was drawn."""
        bench = self._scene()[0]
        if event.target is bench.trial and not event.dragged:
            self.action_hide()
        elif isinstance(event.target, Trial) and event.target in bench.trials:
            self.action_move(bench.trials.index(event.target) - bench.place)

    def on_drawing_wheeled(self, event: Drawing.Wheeled) -> None:
        self.action_move(event.steps)

    def action_move(self, by: int) -> None:
        bench = self._scene()[0]
        bench.choose(bench.place + by)
        self._changed()

    def action_hide(self) -> None:
        if trial := self._scene()[0].trial:
            trial.hidden = not trial.hidden
            self._changed()


def _state(trial: Trial[Any], training: bool) -> str:
    if trial.hidden:
        return "(hidden) "
    return "" if trial.finished or training else "(stopped) "
