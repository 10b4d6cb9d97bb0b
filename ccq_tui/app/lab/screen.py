"""Train learners, and chart them as they go."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from rich.text import Text
from textual.app import ComposeResult

from ccq_tui.app.lab.actions import RunActions
from ccq_tui.app.lab.bandit_bench import BanditBench
from ccq_tui.app.lab.bench import Bench, Trial
from ccq_tui.app.lab.help import BINDINGS, HELP_TEXT, MARKOV_ONLY, NEED_A_RUN
from ccq_tui.app.lab.markov_bench import MarkovBench
from ccq_tui.app.lab.panels import LabPanels
from ccq_tui.app.lab.tracker import tracker
from ccq_tui.app.lab.tree_bench import TreeBench
from ccq_tui.app.requests import LabRequest, Own
from ccq_tui.app.shared.compiler import will_compile
from ccq_tui.app.shared.dialogs import Picker
from ccq_tui.app.shared.fields import Field, Values
from ccq_tui.app.shared.files import ask_to_save
from ccq_tui.app.shared.form import Form
from ccq_tui.app.shared.jobs import Job, Saving
from ccq_tui.app.shared.lists import Option
from ccq_tui.app.shared.page import Page
from ccq_tui.app.shared.roster import game_options, game_source
from ccq_tui.engine.catalogue.resolver import resolve
from ccq_tui.engine.core.cancel import share_of_progress
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.jit_cache import COMPILING
from ccq_tui.engine.core.text import records_csv
from ccq_tui.engine.learning.markov.run import Run
from ccq_tui.engine.learning.markov.sweep import Sweep
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.teaching.training import SEEDS
from ccq_tui.engine.tree.game import Tree
from ccq_tui.views.canvas import bar

_VARIANTS = "sarsa", "nash-q", "ece-q", "rce-q", "lce-q"  # A challenge leaves them out.
_OTHERS = [
    Option("kuhn-poker", "Kuhn poker", "CFR+. Any other tree comes here from Trees, by t."),
    Option("leduc-poker", "Leduc poker", "CFR+, on 9,457 nodes."),
    Option(BanditBench.name, "Centipede", "Whybra's bandits, on two kinds of payoff."),
]


class LabScreen(Page[LabRequest]):
    TITLE = "Lab"
    AUTO_FOCUS = "Ticks"
    BINDINGS = BINDINGS
    HELP_TEXT = HELP_TEXT
    IN_A_CHALLENGE = "train pause cancel options rates chart"

    def __init__(self) -> None:
        super().__init__()
        self.bench: Bench[Any] = BanditBench()  # until `begin` has chosen
        self._benches: dict[str, Bench[Any]] = {}
        self.panels = LabPanels(lambda: (self.bench, self.busy, self.app.look))

    @property
    def _paused(self) -> bool:
        return bool(self.job and self.job.paused)

    @property
    def _is_markov(self) -> bool:
        return isinstance(self.bench, MarkovBench)

    @property
    def markov(self) -> MarkovBench:
        """For the actions that `check_action` allows only in a Markov game."""
        assert isinstance(self.bench, MarkovBench)
        return self.bench

    def body(self) -> ComposeResult:
        return self.panels.compose()

    def begin(self, request: LabRequest | None) -> None:
        if self.assignment:
            self.bench = bench = MarkovBench(self.assignment.goal.game, Own())
            bench.ticked[:] = ["q"]
            bench.values["seeds"] = bench.defaults["seeds"] = str(SEEDS)
            bench.limit = self.assignment.goal.target
            distinct = [x for x in bench.choices if x.key not in _VARIANTS]
            self.panels.ticks.offer(distinct, bench.ticked)
        elif request:
            self._set_up(request.game, request.runs)
        else:
            self.switch(self.app.settings.get("lab"))

    def switch(self, key: object) -> None:
        self._set_up(key if key in [x.key for x in _OTHERS] else game_source(self.app.own, key))

    def _set_up(self, source: object, runs: Sequence[Run] = ()) -> None:
        def bench() -> Bench[Any]:
            game = resolve(source, "Markov game", "centipede", "tree")
            if isinstance(game, Tree):
                return TreeBench(game)
            if isinstance(game, MarkovGame):
                return MarkovBench(game, self.app.own)
            return BanditBench()

        def use(fresh: Bench[Any]) -> None:
            self._use(fresh)
            if runs:
                RunActions(self, self.markov).add(runs)

        if self._benches:
            Job(self, bench, use, self.app.complain)
        else:  # There is nothing to show in the meantime.
            use(bench())

    def _use(self, fresh: Bench[Any]) -> None:
        def restore(trials: list[Trial[Any]]) -> None:
            fresh.enter(trials, earlier=True)
            self.redraw()

        name = fresh.name
        if self._benches and name != self.bench.name:
            self.action_cancel()
        if name not in self._benches:
            self._benches[name] = fresh
            fresh.values |= self.app.settings.get(f"lab {name}", {})
            Job(self, fresh.stored_trials, restore, self.app.complain)
        self.bench = self._benches[name]
        self.app.remember("lab", name)
        self.panels.ticks.offer(self.bench.choices, self.bench.ticked)
        self.redraw()

    def save_work(self) -> None:
        for bench in self._benches.values():
            self.app.keep(bench.store)

    def work(self) -> object:
        return None if self.busy else [x.runs for x in self.bench.trials if x.finished] or None

    def hostable(self) -> object:
        return getattr(self.bench, "game", None)

    def offers(self, action: str, parameters: tuple[object, ...]) -> bool:
        action = str(parameters[0]) if action == "do" else action
        if action in ("pause", "cancel"):
            return self.busy and self.is_active
        if action == "chart":
            return not self.has_class("-tall")  # A tall terminal shows all three.
        if action in MARKOV_ONLY and not self._is_markov:
            return False
        if action in NEED_A_RUN and not self.bench.trial:
            return False
        waits = "train", "options", "games", *MARKOV_ONLY, *NEED_A_RUN
        return not (self.busy and action in waits)

    def redraw(self) -> None:
        self.show("#context", self.bench.title)
        self.show("#status", self._status())
        self.show("#settings", self._settings())
        files = "l load · s save · f figure · " if self._is_markov else ""
        self.panels.update(self._paused, "" if self.assignment else f"{files}x export · Del")
        self.keep_time(self.busy and not self._paused, 12, self.tick)
        super().redraw()

    def _settings(self) -> Text:
        text, accent = Text(f"{self.bench.describe()}\n"), self.app.look.accent
        if self._is_markov:
            text.append("r", accent).append(" Rates  ")
        if self._is_markov and not self.assignment:
            text.append("p", accent).append(" Track")
        return text

    def tick(self) -> None:
        self.show("#status", self._status())
        self.panels.tick()

    def _status(self) -> str | Text:
        if not self.busy:
            return ""
        if not (done := self.share_done) and will_compile(self.bench.kernels):
            return COMPILING
        filled = bar(done, 20).ljust(20, "·"), self.app.look.accent
        return Text.assemble("Paused " if self._paused else "Training ", filled, f" {done:4.0%}")

    def on_option_list_option_highlighted(self) -> None:
        self.panels.verdict.redraw()

    def action_train(self) -> None:
        bench = self.bench
        try:
            if not bench.ticked:
                raise InputError("Tick at least one first: space ticks.")
            bench.enter(trials := bench.new_trials())
        except InputError as error:
            self.app.complain(error)
            return
        if not trials:
            self.notify("Those are trained already. Tick others, or press o for other settings.")
            return

        def train() -> None:
            for trial in trials:
                with share_of_progress(1 / len(trials)):
                    bench.train(trial)
                trial.finished = True

        self.run_job(train, lambda _: self.action_cancel())
        self.redraw()

    def action_pause(self) -> None:
        if self.job:
            self.job.paused = not self.job.paused
        self.redraw()

    def action_cancel(self) -> None:
        """What was learned so far stays on the charts."""
        self.cancel_job()
        self.bench.trials = [trial for trial in self.bench.trials if trial.by_seed]
        self._save(self.bench.store)

    def _save(self, work: Callable[[], None]) -> None:
        if not self.assignment:
            Saving(self, work, lambda _: None, self.app.complain)
        self.redraw()

    def job_failed(self, message: str) -> None:
        super().job_failed(message)
        self.action_cancel()

    def action_chart(self, chart: int | None = None) -> None:
        self.panels.chart = (self.panels.chart + 1) % 3 if chart is None else chart
        self.redraw()

    def _set(self, values: Values) -> None:
        bench = self.bench
        bench.values = bench.values | values
        if not self.assignment:
            self.app.remember(f"lab {bench.name}", bench.changed(bench.values))

    def _ask(self, title: str, fields: Sequence[Field]) -> None:
        def check(values: Values) -> None:
            self.bench.check(self.bench.values | values)

        sweep = " · several values make a sweep" if self._is_markov else ""
        self.app.push_screen(Form(f"{title}: {self.bench.title}{sweep}", fields, self._set, check))

    def action_options(self) -> None:
        fields = self.bench.fields()
        self._ask("Settings", fields[:2] if self.assignment else fields)

    def action_rates(self) -> None:
        self._ask("Rates", self.markov.rate_fields())

    def action_track(self) -> None:
        self.app.push_screen(tracker(self.markov, self.app.look, self._set))

    def action_games(self) -> None:
        options = [*game_options(self.app.own), *_OTHERS]
        self.app.push_screen(Picker("Games", options, self.switch, self.bench.name))

    def action_remove(self) -> None:
        self.bench.trials.remove(trial := self.bench.chosen)
        self._save(partial(self.bench.forget, trial))

    def action_export(self) -> None:
        bench, trial = self.bench, self.bench.chosen
        groups = [x.runs for x in bench.shown] or [trial.runs]

        def content(values: Values) -> str:
            table = values.get("what") == "table"
            return records_csv(Sweep(groups).records()) if table else bench.csv(trial)

        kinds = [
            Option("curves", "Curves", f"Each measurement of run {trial.number}."),
            Option("table", "Table", "A row for each seed of every run that is shown."),
        ]
        extra = [Field("what", "Contents", "curves", kinds)] if self._is_markov else []
        ask_to_save(self.app, "Export", f"{bench.name}-{trial.choice}", content, extra=extra)

    def action_do(self, name: str) -> None:
        getattr(RunActions(self, self.markov), name)()
