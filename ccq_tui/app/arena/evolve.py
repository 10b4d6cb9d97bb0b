"""Learning dynamics, animated."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.text import Text

from ccq_tui.app.arena.pane import Pane, Size
from ccq_tui.app.shared.fields import Values, field_for
from ccq_tui.app.shared.form import Form
from ccq_tui.app.shared.reader import Reader
from ccq_tui.engine.learning.dynamics.run import DynamicsRun, what_happened
from ccq_tui.engine.learning.dynamics.settings import DYNAMICS, DynamicsSettings
from ccq_tui.engine.learning.dynamics.training import Dynamics, begin, starting_mixes
from ccq_tui.views.arena.dynamics import Start, draw_approach, draw_map, draw_over_time, has_map
from ccq_tui.views.arena.figures import dynamics_figure
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.table.answers import stability_answers

Picture = Callable[..., Canvas]
_FRAMES, _STEPS, _WORK = 1200, 10**7, 3 * 10**6  # the most in a run, and entries in a frame


class EvolvePane(Pane):
    TITLE = "Evolve"
    dynamics: Dynamics | None = None
    rule, _view = "replicator", 0
    values = {"populations": "", "start": ""}

    def enter(self) -> None:
        if not self.dynamics:
            self._reseed()

    def _reseed(self) -> None:
        self._seed = self.page.app.new_seed()
        self._restart()

    def _settings(self, values: Values) -> DynamicsSettings:
        populations = values["populations"] if self.rule == "replicator" else ""
        chosen = {"populations": populations, "seed": str(self._seed)}
        return DynamicsSettings.parse(values | chosen)

    def _restart(self) -> None:
        def work() -> Dynamics:
            _ = solution.nash, solution.outline, solution.stability, self.table.hull
            return begin(self.table, rule, settings)

        def show(dynamics: Dynamics) -> None:
            self.dynamics, self.playing = dynamics, True
            self.page.redraw()

        solution, rule, settings = self.venue.solution, self.rule, self._settings(self.values)
        self.playing = False
        self.page.run_job(work, show)

    def tick(self) -> None:
        """Learners slow down, so their steps come ever faster."""
        if dynamics := self.dynamics:
            cost = 10 * self.table.size if dynamics.smooth else sum(self.table.shape)
            steps = 4 if dynamics.rule == "replicator" else dynamics.steps // 40
            dynamics.advance(max(min(steps, _WORK // cost), 1))
            self.playing = self.playing and not self._is_over

    @property
    def _is_over(self) -> bool:
        now = self.dynamics
        return now is not None and (len(now.trail) > _FRAMES or now.steps > _STEPS)

    def headline(self) -> Text:
        title, about = DYNAMICS[self.rule]
        if not (dynamics := self.dynamics) or dynamics.rule != self.rule:
            return Text.assemble((title, "bold"), (": getting ready…", self.look.muted))
        verdict = what_happened(self.table, dynamics)
        return Text.assemble((f"{title}: {about}", self.look.muted), "\n", (verdict, "bold"))

    def status(self) -> str:
        paused = "" if self.playing else ", paused"
        return f"Step {self.dynamics.steps:,}{paused}" if self.dynamics else ""

    @property
    def _plane(self) -> bool:
        """Regret matching opens on the payoff plane, where its average enters the CE region."""
        return (self._view % 2 == 1) != (self.rule == "regret-matching" or not has_map(self.table))

    def frames(self) -> tuple[str, str, str, str]:
        whose = "The mixes now" if not self.dynamics or self.dynamics.smooth else "The mixes so far"
        left = whose, "click to start there  ● Nash" if has_map(self.table) else ""
        if self._plane:
            return *left, "What the average play pays", "▒ correlated equilibria  ● Nash"
        return *left, "Over time", ""

    def draw_left(self, size: Size) -> Canvas | None:
        picture = draw_map if has_map(self.table) else None
        return self._draw(picture, (0, 1) if self._plane else (0,), size)

    def draw_right(self, size: Size) -> Canvas | None:
        picture = draw_approach if self._plane else None
        return self._draw(picture, (int(not has_map(self.table)),), size)

    def _draw(self, picture: Picture | None, players: Sequence[int], size: Size) -> Canvas | None:
        """The picture, or with none, these players' shares over time."""
        if not self.dynamics:
            return None
        if picture:
            return picture(self.venue.solution, self.dynamics, size, self.look)
        canvas: Canvas = draw_over_time(self.table, self.dynamics, players, size, self.look)
        return canvas

    def picked(self, target: object) -> None:
        if isinstance(target, Start):
            row, column = (" ".join(f"{x:.3f}" for x in mix) for mix in target.mixes)
            alone = row == column and self.values["populations"] != "2"
            self.values = {"populations": "", "start": row if alone else f"{row}; {column}"}
            self._restart()

    def do_pause(self) -> None:
        if self._is_over:
            self._restart()
        else:
            self.playing = not self.playing

    def do_move(self, down: int, across: int) -> None:
        if down:
            self.do_rule(down)
        elif across > 0 and not self._is_over:
            self.playing = False
            self.tick()

    def do_rule(self, by: int = 1) -> None:
        rules = list(DYNAMICS)
        self.rule, self._view = rules[(rules.index(self.rule) + by) % len(rules)], 0
        self._restart()

    def do_view(self) -> None:
        self._view += 1

    def do_again(self) -> None:
        self.values = self.values | {"start": ""}
        self._reseed()

    def do_options(self) -> None:
        def apply(values: Values) -> None:
            self.values = values
            self._restart()

        def check(values: Values) -> None:
            # Another rule may come to use this setting, so it is checked under any.
            DynamicsSettings.parse({"populations": values["populations"]})
            starting_mixes(self.table, self.rule, self._settings(values))

        asked = (x for x in DynamicsSettings.declared() if x.name in self.values)
        fields = [field_for(x, self.values) for x in asked]
        self.page.app.push_screen(Form("Where it starts", fields, apply, check))

    def do_why(self) -> None:
        if self.dynamics:
            found = stability_answers(self.venue.solution, self.words, self.look)
            lines = [line for x in found for line in (x.text, *(x.why() if x.why else ()))]
            none = Text("Evolutionary stability is for symmetric tables, and this is not one.")
            self.page.app.push_screen(Reader("Who can invade", lines or [none]))

    def do_export(self) -> None:
        if self.dynamics:
            run = DynamicsRun(self.table, self.dynamics, DynamicsSettings(), 0)
            self.export(self.dynamics.rule, run)

    def do_figure(self) -> None:
        if self.dynamics:
            self.playing = False
            draw = partial(dynamics_figure, self.venue.solution, self.dynamics, plane=self._plane)
            self.save_figure(self.dynamics.rule, draw)
