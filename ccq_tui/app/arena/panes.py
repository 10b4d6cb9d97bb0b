"""The Arena's tabs: the folk theorem, a population of strategies, and learning dynamics."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from rich.text import Text

from ccq_tui.app.equilibria.files import file_name
from ccq_tui.app.shared.fields import Values, field_for
from ccq_tui.app.shared.files import save_picture, save_records
from ccq_tui.app.shared.form import Form
from ccq_tui.app.shared.page import Page
from ccq_tui.app.shared.reader import Reader
from ccq_tui.app.shared.repeating import NUDGES, conditions_form, nudged, own_strategies
from ccq_tui.engine.catalogue.sheet import Sheet, Spot
from ccq_tui.engine.learning.dynamics.run import DynamicsRun, what_happened
from ccq_tui.engine.learning.dynamics.settings import DYNAMICS, DynamicsSettings
from ccq_tui.engine.learning.dynamics.training import Dynamics, begin, starting_mixes
from ccq_tui.engine.play.kinds.table_roster import TableRoster
from ccq_tui.engine.play.kinds.table_rules import TableRules
from ccq_tui.engine.play.population import GENERATIONS, Population
from ccq_tui.engine.play.settings import Conditions
from ccq_tui.engine.play.tournament import Tournament
from ccq_tui.engine.table.folk import Grim
from ccq_tui.engine.table.roles import roles
from ccq_tui.engine.table.solution import Solution
from ccq_tui.views.arena.dynamics import Start, draw_approach, draw_map, draw_over_time, has_map
from ccq_tui.views.arena.figures import dynamics_figure, folk_figure
from ccq_tui.views.arena.folk import draw_folk, grim_sentence, why_grim
from ccq_tui.views.arena.population import draw_population, draw_shares, population_figure
from ccq_tui.views.canvas import Canvas, Size
from ccq_tui.views.look import Look
from ccq_tui.views.table.answer_list import MORE, draw_working
from ccq_tui.views.table.answers import stability_answers
from ccq_tui.views.table.table import TableMarks, draw_table
from ccq_tui.views.table.words import TableWords

_MAP_KEY = "click to start there  ● Nash"
_FRAMES, _STEPS, _WORK = 1200, 10**7, 3 * 10**6  # the most in a run, and entries in a frame


class Half(NamedTuple):
    draw: Callable[[Size, Look], Canvas]
    title: str
    tools: str = ""


type Scene = tuple[Text, str, Half, Half]  # the headline, the status, the left and the right


class Pane[Found]:
    """A method `do_NAME` answers the action `do('NAME')`, whose key shows only where it exists.

    It is asked to draw only once it is `ready`, and so has what its `work` `found`.
    """

    TITLE, WAITING = "", "Getting ready…"
    found: Found

    def __init__(self, page: Page[Any], solution: Solution) -> None:
        self.page, self.app, self.solution, self.table = page, page.app, solution, solution.game
        self.ready = self.playing = False

    @property
    def words(self) -> TableWords:
        return TableWords(self.table, self.app.look.decimals, 9)

    def enter(self) -> None:
        """Called each time that it comes to the front."""
        if not self.ready:
            self.load()

    def load(self, play: bool = False) -> None:
        def show(found: Found) -> None:
            self.found, self.ready, self.playing = found, True, self.playing or play
            self.page.refresh_bindings()
            self.page.redraw()

        self.page.run_job(self.work, show)

    def work(self) -> Found:
        """For a job's thread."""
        raise NotImplementedError

    def scene(self, look: Look) -> Scene:
        raise NotImplementedError

    def picked(self, target: object) -> None:
        """Something that it drew was clicked."""

    def tick(self) -> None:
        """A frame of its animation, while it is `playing`."""

    def _file(self, kind: str) -> str:
        return f"{file_name(self.table)}-{kind}"


class PatiencePane(Pane[Grim]):
    """Choose a cell, and see how patient the players must be to stay there."""

    TITLE = "Patience"

    def work(self) -> Grim:
        _ = self.solution.sustainable, self.table.hull
        self._sheet = Sheet.of(self.table)
        return self.solution.grim(*roles(self.table).cooperate)

    def scene(self, look: Look) -> Scene:
        term = " Grim trigger: if anyone strays, stop cooperating for ever."
        said = Text.assemble((grim_sentence(self.found, self.words), "bold"), (term, look.muted))
        folk = partial(draw_folk, self.solution, self.found.cell)
        right = Half(folk, "What patience can sustain", "▒ sustainable  ● Nash  + this cell")
        return said, "", Half(self._draw_working, "Arrows choose a cell", "w more"), right

    def _draw_working(self, size: Size, look: Look) -> Canvas:
        (width, height), canvas = size, Canvas(*size)
        rows = min(2 * self.table.shape[0] + 3, max(height // 2, 7) | 1)
        marks = TableMarks(self.table, Spot(*self.found.cell, 0))
        canvas.paste(0, 0, draw_table(self._sheet, marks, width, rows, look))
        working = why_grim(self.found, self.words, look)
        canvas.paste(0, rows, draw_working(working, width, height - rows, look))
        return canvas

    def picked(self, target: object) -> None:
        if isinstance(target, Spot):
            self.found = self.solution.grim(target.row, target.column)
        elif target == MORE:
            self.do_why()

    def do_move(self, down: int, across: int) -> None:
        (row, column), (rows, columns) = self.found.cell, self.table.shape
        self.found = self.solution.grim((row + down) % rows, (column + across) % columns)

    def do_why(self) -> None:
        self.app.push_screen(Reader("Why", why_grim(self.found, self.words, self.app.look)))

    def do_figure(self) -> None:
        save_picture(self.app, self._file("folk-theorem"), partial(folk_figure, self.solution))


class PopulationPane(Pane[Population]):
    TITLE, WAITING = "Population", "Compiling, the first time…"
    conditions, generation = Conditions(), 0

    def enter(self) -> None:
        """The user's own strategies may have changed."""
        self.load(play=not self.ready)

    def work(self) -> Population:
        roster = TableRoster(self.table, self.conditions)
        entrants = roster.entrants([*roster.usual_entrants(), *own_strategies(self.app)])
        return Population(Tournament(TableRules(roster), entrants))

    def scene(self, look: Look) -> Scene:
        found, now, lead = self.found, self.generation, " Strategies that score more spread."
        said = Text.assemble((found.verdict(now), "bold"), (lead, look.muted))
        of = ", with 2 moves each" if max(self.table.shape) > 2 else " of the population"
        left = Half(partial(draw_population, found, now), f"Shares{of}", NUDGES)
        right = Half(partial(draw_shares, found, now), f"Generation {now}")
        return said, str(self.conditions), left, right

    def tick(self) -> None:
        self.generation = min(self.generation + 1, GENERATIONS)
        self.playing = self.playing and self.generation < GENERATIONS

    def _change(self, conditions: Conditions) -> None:
        self.conditions = conditions
        self.enter()

    def do_nudge(self, noise: int, patience: int) -> None:
        self._change(nudged(self.conditions, noise, patience))

    def do_options(self) -> None:
        self.app.push_screen(conditions_form(self.conditions, self._change))

    def do_pause(self) -> None:
        self.playing = not self.playing
        self.generation %= GENERATIONS

    def do_move(self, down: int, across: int) -> None:
        self.playing = False
        self.generation = min(max(self.generation + across - 20 * down, 0), GENERATIONS)

    def do_export(self) -> None:
        save_records(self.app, self._file("population"), self.found)

    def do_figure(self) -> None:
        save_picture(self.app, self._file("population"), partial(population_figure, self.found))


class EvolvePane(Pane[Dynamics]):
    TITLE = "Evolve"
    rule, _other_view, _seed = "replicator", False, 0
    values = {"populations": "", "start": ""}

    def enter(self) -> None:
        if not self.ready or self.found.rule != self.rule:
            self._seed = self.app.new_seed()
            self._restart()

    def _restart(self, values: Values | None = None) -> None:
        self.values, self.playing = values or self.values, False
        self.load(play=True)

    def _settings(self, values: Values) -> DynamicsSettings:
        populations = values["populations"] if self.rule == "replicator" else ""
        chosen = {"populations": populations, "seed": str(self._seed)}
        return DynamicsSettings.parse(values | chosen)

    def work(self) -> Dynamics:
        _ = self.solution.nash, self.solution.outline, self.solution.stability, self.table.hull
        return begin(self.table, self.rule, self._settings(self.values))

    def tick(self) -> None:
        """Learners slow down, so their steps come ever faster."""
        dynamics = self.found
        cost = 10 * self.table.size if dynamics.smooth else sum(self.table.shape)
        steps = 4 if dynamics.rule == "replicator" else dynamics.steps // 40
        dynamics.advance(max(min(steps, _WORK // cost), 1))
        self.playing = self.playing and not self._is_over

    @property
    def _is_over(self) -> bool:
        return len(self.found.trail) > _FRAMES or self.found.steps > _STEPS

    @property
    def _plane(self) -> bool:
        """Regret matching opens on the payoff plane, where its average enters the CE region."""
        return self._other_view != (self.rule == "regret-matching" or not has_map(self.table))

    def scene(self, look: Look) -> Scene:
        """A side that has no map or plane to show has the shares over time."""

        def shares(*players: int) -> Callable[[Size, Look], Canvas]:
            return partial(draw_over_time, self.table, found, players)

        (title, about), found = DYNAMICS[self.rule], self.found
        verdict = what_happened(self.table, found) if found.rule == self.rule else self.WAITING
        said = Text.assemble((f"{title}: {about}", look.muted), "\n", (verdict, "bold"))
        whose = "The mixes now" if found.smooth else "The mixes so far"
        left = Half(shares(0, 1) if self._plane else shares(0), whose)
        right = Half(shares(0 if has_map(self.table) else 1), "Over time")
        if has_map(self.table):
            left = Half(partial(draw_map, self.solution, found), whose, _MAP_KEY)
        if self._plane:
            plane = partial(draw_approach, self.solution, found)
            right = Half(plane, "What the average play pays", "▒ correlated equilibria  ● Nash")
        return said, f"Step {found.steps:,}{'' if self.playing else ', paused'}", left, right

    def picked(self, target: object) -> None:
        if isinstance(target, Start):
            row, column = (" ".join(f"{x:.3f}" for x in mix) for mix in target.mixes)
            alone = row == column and self.values["populations"] != "2"
            self._restart({"populations": "", "start": row if alone else f"{row}; {column}"})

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
        self.rule, self._other_view = rules[(rules.index(self.rule) + by) % len(rules)], False
        self._restart()

    def do_view(self) -> None:
        self._other_view = not self._other_view

    def do_again(self) -> None:
        self._seed = self.app.new_seed()
        self._restart(self.values | {"start": ""})

    def do_options(self) -> None:
        def check(values: Values) -> None:
            # Another rule may come to use this setting, so it is checked under any.
            DynamicsSettings.parse({"populations": values["populations"]})
            starting_mixes(self.table, self.rule, self._settings(values))

        asked = (x for x in DynamicsSettings.declared() if x.name in self.values)
        fields = [field_for(x, self.values) for x in asked]
        self.app.push_screen(Form("Where it starts", fields, self._restart, check))

    def do_why(self) -> None:
        found = stability_answers(self.solution, self.words, self.app.look)
        lines = [line for x in found for line in (x.text, *(x.why() if x.why else ()))]
        none = Text("Evolutionary stability is for symmetric tables, and this is not one.")
        self.app.push_screen(Reader("Who can invade", lines or [none]))

    def do_export(self) -> None:
        run = DynamicsRun(self.table, self.found, DynamicsSettings(), 0)
        save_records(self.app, self._file(self.found.rule), run)

    def do_figure(self) -> None:
        self.playing = False
        draw = partial(dynamics_figure, self.solution, self.found, plane=self._plane)
        save_picture(self.app, self._file(self.found.rule), draw)
