"""Train learners, and chart them as they go."""

from functools import partial
from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Button, OptionList, Static

from ccq_tui.app.lab.bandit_bench import BanditBench
from ccq_tui.app.lab.bench import Bench, Trial
from ccq_tui.app.lab.help import BINDINGS, HELP_TEXT
from ccq_tui.app.lab.keeper import Keeper
from ccq_tui.app.lab.markov_bench import MarkovBench
from ccq_tui.app.lab.progress import Progress
from ccq_tui.app.lab.saving import save_form
from ccq_tui.app.requests import LabRequest
from ccq_tui.app.shared.boxes import Column, Row
from ccq_tui.app.shared.buttons import button
from ccq_tui.app.shared.dialogs import Picker
from ccq_tui.app.shared.drawing import Drawing, notice, panel
from ccq_tui.app.shared.fields import Values
from ccq_tui.app.shared.files import ask_to_save
from ccq_tui.app.shared.form import Form
from ccq_tui.app.shared.jobs import Job, Saving
from ccq_tui.app.shared.lists import Listing, Option, Ticks
from ccq_tui.app.shared.page import Page
from ccq_tui.app.shared.roster import game_options, game_source
from ccq_tui.engine.jit_cache import COMPILING, is_compiled
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.resolver import resolve
from ccq_tui.engine.text import visible
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.curves import series_colour

_BANDITS = Option(BanditBench.name, "Centipede", "The paper's bandits, on two kinds of payoff.")


class LabScreen(Page[LabRequest]):
    TITLE = "Lab"
    AUTO_FOCUS = "Ticks"
    BINDINGS = BINDINGS
    HELP_TEXT = HELP_TEXT

    def __init__(self) -> None:
        super().__init__()
        self.bench: Bench[Any] = BanditBench()  # until `begin` has chosen
        self._benches: dict[str, Bench[Any]] = {}
        self.chart = self._turn = 0
        self._drawn: dict[int, tuple[object, Canvas]] = {}
        self.progress, self._keeper = Progress(1), Keeper()

    def body(self) -> ComposeResult:
        with Row(id="upper"):
            with Vertical(id="choices", classes="panel"):
                yield Ticks(compact=True)
                yield Static(id="settings")
                yield button("t Train", "train", id="train")
                yield button("space Pause", "pause", id="pause")
            with Column(id="charts"):
                for chart in range(3):
                    yield panel(partial(self._draw_chart, chart), f"chart-{chart}")
        trials = Listing(id="trials", classes="panel")
        trials.border_title = "Runs"
        trials.border_subtitle = "Tab comes here · Enter hides · x exports · Del removes"
        yield trials

    def begin(self, request: LabRequest | None) -> None:
        if request:
            self._set_up(request.game)
        else:
            self.switch(self.app.settings.get("lab"))

    def switch(self, key: object) -> None:
        self._set_up(_BANDITS.key if key == _BANDITS.key else game_source(self.app.own, key))

    def _set_up(self, source: object) -> None:
        def bench() -> Bench[Any]:
            game = resolve(source, "Markov game", "centipede")
            return (
                MarkovBench(game, self.app.own) if isinstance(game, MarkovGame) else BanditBench()
            )

        if self._benches:
            Job(self, bench, self._use, self.app.complain)
        else:  # There is nothing to show in the meantime.
            self._use(bench())

    def _use(self, fresh: Bench[Any]) -> None:
        name = fresh.name
        if self._benches and name != self.bench.name:
            self.action_cancel()
        if name not in self._benches:
            self._benches[name] = fresh
            fresh.values |= self.app.settings.get(f"lab {name}", {})
            self._restore(fresh)
        self.bench = self._benches[name]
        self.app.remember("lab", name)
        self.query_one(Ticks).offer(self.bench.choices, self.bench.ticked)
        self.redraw()

    def _restore(self, bench: Bench[Any]) -> None:
        def add(trials: list[Trial[Any]]) -> None:
            last = max((trial.number for trial in bench.trials), default=0)
            for number, trial in enumerate(trials, last + 1):
                trial.number = number
            bench.trials = [*trials, *bench.trials]
            self.redraw()

        Job(self, partial(self._keeper.load, bench), add, self.app.complain)

    def _keep_trials(self) -> None:
        Saving(self, partial(self._keeper.save, self.bench), lambda _: None, self.app.complain)

    def save_work(self) -> None:
        for bench in self._benches.values():
            self.app.keep(partial(self._keeper.save, bench))

    @property
    def trial(self) -> Trial[Any] | None:
        """The chosen one, if it has anything to show."""
        index, trials = self.query_one("#trials", OptionList).highlighted, self.bench.trials
        if index is None or index >= len(trials) or not trials[index].by_seed:
            return None
        return trials[index]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("pause", "cancel"):
            return self.busy and self.is_active
        if action == "chart":
            return not self.has_class("-tall")  # A tall terminal shows all three.
        if action in ("match", "save"):
            return not self.busy and bool(self.bench.trials) and isinstance(self.bench, MarkovBench)
        return not self.busy or action not in ("train", "options", "games", "remove", "export")

    def redraw(self) -> None:
        bench = self.bench
        self.show("#context", bench.title)
        self.show("#settings", bench.describe())
        self.query_one("#choices").border_title = bench.heading
        pause = self.query_one("#pause", Button)
        pause.label = "space Go on" if self.progress.paused else "space Pause"
        pause.display, self.query_one("#train").display = self.busy, not self.busy
        for chart, (title, about) in enumerate(bench.charts):
            frame = self.query_one(f"#chart-{chart}").set_class(chart == self.chart, "-chosen")
            tabs = [
                f"[b reverse] {name} [/]"
                if n == chart
                else f"[@click=screen.chart({n})] {name} [/]"
                for n, (name, _) in enumerate(bench.charts)
            ]
            frame.border_title = f"[b]{title}[/]" if self.has_class("-tall") else "".join(tabs)
            frame.border_subtitle = about
        self._show_trials()
        self.keep_time(self.busy and not self.progress.paused, 12, self.tick)
        super().redraw()

    def tick(self) -> None:
        """The charts take turns, so that no key has to wait for all three."""
        self._show_trials()
        self._turn = (self._turn + 1) % 3 if self.has_class("-tall") else self.chart
        self.query_one(f"#chart-{self._turn}", Drawing).redraw()

    def _show_trials(self) -> None:
        self.show("#status", self._progress())
        listing, trials = self.query_one("#trials", OptionList), self.bench.trials
        entries = [self._entry(trial, listing.size.width - 1) for trial in trials]
        if entries != [option.prompt for option in listing.options]:
            chosen = listing.highlighted or 0
            listing.set_options(entries)
            listing.highlighted = min(chosen, len(trials) - 1) if trials else None

    def _progress(self) -> str | Text:
        if self.busy and not self.progress.done and not is_compiled(self.bench.kernels):
            return COMPILING
        return self.progress.text(self.app.look) if self.busy else ""

    def _entry(self, trial: Trial[Any], width: int) -> Text:
        look = self.app.look
        summary = self.bench.summary(trial) if trial.by_seed else "waiting"
        state = "(hidden) " if trial.hidden else "" if trial.finished or self.busy else "(stopped) "
        title = Text(state + visible(trial.title), look.muted if trial.hidden else "")
        title.truncate(max(width - len(summary) - 5, 8), overflow="ellipsis", pad=True)
        badge = f"{trial.number:^3}", f"bold reverse {series_colour(trial.number, look)}"
        return Text.assemble(badge, " ", title, " ", summary)

    def _draw_chart(self, chart: int, width: int, height: int) -> Canvas:
        if not self.bench.shown:
            advice = "Starting…" if self.busy else self.bench.advice
            return notice(advice if chart == self.chart else "", width, height, self.app.look.muted)
        # Bands over many seeds are slow to draw, and most redraws leave the runs as they were.
        shows = width, height, self.app.look, [(t.number, t.runs) for t in self.bench.shown]
        if chart not in self._drawn or self._drawn[chart][0] != shows:
            self._drawn[chart] = shows, self.bench.draw(chart, width, height, self.app.look)
        return self._drawn[chart][1]

    def on_option_list_option_selected(self) -> None:
        if trial := self.trial:
            trial.hidden = not trial.hidden
            self.redraw()

    def action_train(self) -> None:
        bench = self.bench
        if not bench.ticked:
            self.app.complain("Tick at least one first: space ticks.")
            return
        trials = [bench.new_trial(choice) for choice in bench.ticked]
        progress = self.progress = Progress(len(trials))

        def train() -> None:
            for trial in trials:
                bench.train(trial, progress.report)
                trial.finished = True

        self.run_job(train, lambda _: self.action_cancel())
        self.redraw()
        self.query_one("#trials", OptionList).highlighted = len(bench.trials) - 1

    def action_pause(self) -> None:
        self.progress.toggle()
        self.redraw()

    def action_cancel(self) -> None:
        """What was learned so far stays on the charts."""
        self.cancel_job()
        self.bench.trials = [trial for trial in self.bench.trials if trial.by_seed]
        self._keep_trials()
        self.redraw()

    def job_failed(self, message: str) -> None:
        super().job_failed(message)
        self.action_cancel()

    def action_chart(self, chart: int | None = None) -> None:
        self.chart = (self.chart + 1) % 3 if chart is None else chart
        self.redraw()

    def action_options(self) -> None:
        def apply(values: Values) -> None:
            self.bench.values = values
            self.app.remember(f"lab {self.bench.name}", values)

        self.app.push_screen(
            Form(f"Settings: {self.bench.title}", self.bench.fields(), apply, self.bench.check)
        )

    def action_games(self) -> None:
        self.app.push_screen(
            Picker("Games", [*game_options(self.app.own), _BANDITS], self.switch, self.bench.name)
        )

    def action_remove(self) -> None:
        if trial := self.trial:
            self.bench.trials.remove(trial)
            self._drawn.clear()
            Saving(
                self,
                partial(self._keeper.forget, self.bench, trial),
                lambda _: None,
                self.app.complain,
            )
            self.redraw()

    def action_export(self) -> None:
        if trial := self.trial:
            ask_to_save(
                self.app,
                "Export the run",
                f"{self.bench.name}-{trial.choice}",
                lambda _: self.bench.csv(trial),
            )

    def action_match(self) -> None:
        if (trial := self.trial) and isinstance(self.bench, MarkovBench):
            self.app.open(self.bench.match(trial))

    def action_save(self) -> None:
        if trial := self.trial:
            self.app.push_screen(save_form(self, trial))
