"""The classic strategies as a population that evolves."""

from functools import partial

from rich.text import Text

from ccq_tui.app.arena.pane import Pane, Size
from ccq_tui.app.shared.conditions import NUDGES, conditions_form, nudged
from ccq_tui.app.shared.strategies import own_strategies
from ccq_tui.engine.play.kinds.table_roster import TableRoster
from ccq_tui.engine.play.kinds.table_rules import TableRules
from ccq_tui.engine.play.population import GENERATIONS, Population
from ccq_tui.engine.play.settings import Conditions
from ccq_tui.engine.play.tournament import Tournament
from ccq_tui.views.arena.population import draw_population, draw_shares, population_figure
from ccq_tui.views.canvas import Canvas


class PopulationPane(Pane):
    TITLE = "Population"
    population: Population | None = None
    generation = 0

    def enter(self) -> None:
        def show(population: Population) -> None:
            self.playing = self.playing or not self.population
            self.population = population
            self.page.redraw()

        def evolve() -> Population:
            rules = TableRules(roster := TableRoster(self.table, conditions))
            return Population(Tournament(rules, roster.entrants([*roster.usual_entrants(), *own])))

        conditions, own = self.venue.conditions, own_strategies(self.page.app)
        self.page.run_job(evolve, show)

    def status(self) -> str:
        return str(self.venue.conditions)

    def _change(self, conditions: Conditions) -> None:
        self.venue.conditions = conditions
        self.enter()

    def do_nudge(self, noise: int, patience: int) -> None:
        self._change(nudged(self.venue.conditions, noise, patience))

    def do_options(self) -> None:
        self.page.app.push_screen(conditions_form(self.venue.conditions, self._change))

    def headline(self) -> Text:
        lead = " Strategies that score more spread."
        said = self.population.verdict(self.generation) if self.population else ""
        return Text.assemble(
            (said, "bold"),
            (lead if said else "Compiling, the first time…" * self.page.busy, self.look.muted),
        )

    def frames(self) -> tuple[str, str, str, str]:
        of = ", with 2 moves each" if max(self.table.shape) > 2 else " of the population"
        return f"Shares{of}", NUDGES, f"Generation {self.generation}", ""

    def draw_left(self, size: Size) -> Canvas | None:
        found = self.population
        return draw_population(found, self.generation, size, self.look) if found else None

    def draw_right(self, size: Size) -> Canvas | None:
        found = self.population
        return draw_shares(found, self.generation, size, self.look) if found else None

    def tick(self) -> None:
        self.generation = min(self.generation + 1, GENERATIONS)
        self.playing = self.playing and self.generation < GENERATIONS

    def do_pause(self) -> None:
        self.playing = not self.playing
        self.generation %= GENERATIONS

    def do_move(self, down: int, across: int) -> None:
        self.playing = False
        self.generation = min(max(self.generation + across - 20 * down, 0), GENERATIONS)

    def do_export(self) -> None:
        if self.population:
            self.export("population", self.population)

    def do_figure(self) -> None:
        if self.population:
            self.save_figure("population", partial(population_figure, self.population))
