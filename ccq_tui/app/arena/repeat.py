"""The classic strategies in a tournament, and as a population that evolves."""

from functools import partial

from rich.text import Text

from ccq_tui.app.arena.pane import Conditioned, Size
from ccq_tui.app.arena.strategies import forget, own_strategies, strategy_form
from ccq_tui.app.requests import LabRequest
from ccq_tui.app.shared.dialogs import Confirm, Picker
from ccq_tui.app.shared.lists import Option
from ccq_tui.engine.agents.repeat import repeat
from ccq_tui.engine.play.league import CLASSICS, Contest, League, play_league
from ccq_tui.engine.play.population import GENERATIONS, Population, evolve
from ccq_tui.views.arena.figures import league_figure, population_figure
from ccq_tui.views.arena.league import draw_entrant, draw_population, draw_ranking, draw_shares
from ccq_tui.views.canvas import Canvas

_NUDGES = "[ ] noise  < > patience"


def _titled(title: str, usually: str, league: League | None) -> str:
    """The headline may have no room to say that the table's other moves are left out."""
    cut = league and league.contest.is_cut
    return title + (", with 2 moves only" if cut else usually)


class LeaguePane(Conditioned):
    TITLE = "Tournament"
    league: League | None = None
    _chosen: int | None = None  # None follows the leader

    def enter(self) -> None:
        def show(league: League) -> None:
            self.league, self._own = league, own
            self.page.redraw()

        conditions, own = self.venue.conditions, own_strategies(self.page.app)
        self.page.run_job(
            lambda: play_league(Contest(self.table, conditions), [*CLASSICS, *own]), show
        )

    def chosen(self, league: League) -> int:
        return (
            league.ranking[0]
            if self._chosen is None or self._chosen >= len(league.names)
            else self._chosen
        )

    @property
    def _own_chosen(self) -> str:
        place = self.chosen(self.league) - len(CLASSICS) if self.league else -1
        return self._own[place] if place >= 0 else ""

    def headline(self) -> Text:
        if not (league := self.league):
            return Text()
        return Text.assemble((league.verdict, "bold"), (f" {league.contest.note}", self.look.muted))

    def frames(self) -> tuple[str, str, str, str]:
        name = self.league.names[self.chosen(self.league)] if self.league else ""
        return (
            _titled("Score a round", ", against all", self.league),
            _NUDGES,
            name and f"{name}, against each",
            "m edits  Delete removes" if self._own_chosen else "",
        )

    def draw_left(self, size: Size) -> Canvas | None:
        return (
            draw_ranking(self.league, self.chosen(self.league), size, self.look)
            if self.league
            else None
        )

    def draw_right(self, size: Size) -> Canvas | None:
        return (
            draw_entrant(self.league, self.chosen(self.league), size, self.look)
            if self.league
            else None
        )

    def picked(self, target: object) -> None:
        self._chosen = target if isinstance(target, int) else self._chosen

    def do_move(self, down: int, across: int) -> None:
        if league := self.league:
            order = league.ranking
            self._chosen = order[(order.index(self.chosen(league)) + down + across) % len(order)]

    def do_make(self) -> None:
        def made(text: str) -> None:
            self._chosen = len(CLASSICS) + own_strategies(self.page.app).index(text)
            self.enter()

        self.page.app.push_screen(strategy_form(self.page.app, self._own_chosen, made))

    def do_delete(self) -> None:
        def delete() -> None:
            forget(self.page.app, text)
            self._chosen = None
            self.enter()

        if text := self._own_chosen:
            self.page.app.push_screen(Confirm("Delete", f"Delete {text}?", "Delete", delete))

    def do_train(self) -> None:
        def go(how: str) -> None:
            conditions, app = self.venue.conditions, self.page.app
            work = partial(
                repeat, self.table, conditions.noise, conditions.discount, one_shot=how == "once"
            )
            self.page.run_job(work, lambda game: app.open(LabRequest(game)))

        options = [
            Option("repeated", "Repeated", "Learners remember the last round."),
            Option("once", "One shot", "Each game is a single round."),
        ]
        self.page.app.push_screen(Picker("Train in the Lab", options, go))

    def do_export(self) -> None:
        if self.league:
            self.export("tournament", self.league)

    def do_figure(self) -> None:
        if self.league:
            self.save_figure("tournament", partial(league_figure, self.league))


class PopulationPane(Conditioned):
    TITLE = "Population"
    population: Population | None = None
    generation = 0

    def enter(self) -> None:
        def show(population: Population) -> None:
            self.playing = self.playing or not self.population
            self.population = population
            self.page.redraw()

        conditions, entrants = self.venue.conditions, [*CLASSICS, *own_strategies(self.page.app)]
        self.page.run_job(
            lambda: evolve(play_league(Contest(self.table, conditions), entrants)), show
        )

    def headline(self) -> Text:
        lead = " Strategies that score more spread."
        said = self.population.verdict(self.generation) if self.population else ""
        return Text.assemble(
            (said, "bold"), (lead if said else "Compiling, the first time…", self.look.muted)
        )

    def frames(self) -> tuple[str, str, str, str]:
        league = self.population.league if self.population else None
        title = _titled("Shares", " of the population", league)
        return title, _NUDGES, f"Generation {self.generation}", ""

    def draw_left(self, size: Size) -> Canvas | None:
        return (
            draw_population(self.population, self.generation, size, self.look)
            if self.population
            else None
        )

    def draw_right(self, size: Size) -> Canvas | None:
        return (
            draw_shares(self.population, self.generation, size, self.look)
            if self.population
            else None
        )

    def tick(self) -> None:
        self.generation = min(self.generation + 1, GENERATIONS)
        self.playing = self.playing and self.generation < GENERATIONS

    def do_pause(self) -> None:
        self.playing = not self.playing
        self.generation %= GENERATIONS

    def do_move(self, down: int, across: int) -> None:
        self.playing, self.generation = (
            False,
            min(max(self.generation + across - 20 * down, 0), GENERATIONS),
        )

    def do_export(self) -> None:
        if self.population:
            self.export("population", self.population)

    def do_figure(self) -> None:
        if self.population:
            self.save_figure("population", partial(population_figure, self.population))
