"""The list of trials. It draws only the rows that show, so hundreds cost no more than a few."""

from collections.abc import Callable
from typing import Any

from rich.text import Text
from textual.binding import Binding
from textual.message import Message

from ccq_tui.app.lab.bench import Bench, Trial
from ccq_tui.app.shared.drawing import Drawing
from ccq_tui.engine.core.text import visible
from ccq_tui.views.canvas import Canvas, clip, window
from ccq_tui.views.curves import series_colour
from ccq_tui.views.look import Look


class RunList(Drawing, can_focus=True):
    BINDINGS = [
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
        Binding("pageup", "move(-10)", show=False),
        Binding("pagedown", "move(10)", show=False),
        Binding("home", "move(-1000000)", show=False),
        Binding("end", "move(1000000)", show=False),
        Binding("enter", "hide", show=False),
    ]

    class Changed(Message):
        """Another trial was chosen, or one was hidden or shown."""

    def __init__(self, scene: Callable[[], tuple[Bench[Any], bool, Look]]) -> None:
        """`scene` gives the bench, whether it is training, and the look."""
        super().__init__(self._draw_rows, "trials", "panel")
        self._scene = scene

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

    def on_focus(self) -> None:
        self.redraw()

    def on_blur(self) -> None:
        self.redraw()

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
        self.post_message(self.Changed())

    def action_hide(self) -> None:
        if trial := self._scene()[0].trial:
            trial.hidden = not trial.hidden
            self.post_message(self.Changed())


def _state(trial: Trial[Any], training: bool) -> str:
    return "(hidden) " if trial.hidden else "" if trial.finished or training else "(stopped) "
