"""A round robin as a league table and a heat map, in which any pairing can be played."""

from pathlib import Path
from typing import TYPE_CHECKING

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from ccq_tui.app.requests import MatchRequest, TournamentRequest
from ccq_tui.app.shared.boxes import Column
from ccq_tui.app.shared.compiler import wait_for_kernels
from ccq_tui.app.shared.dialogs import Checklist, Picker
from ccq_tui.app.shared.drawing import Drawing, notice, panel
from ccq_tui.app.shared.page import Page
from ccq_tui.app.shared.roster import agent_offers, game_options, game_source
from ccq_tui.app.tournament.help import BINDINGS, HELP_TEXT
from ccq_tui.engine.catalogue.resolver import markov_game
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.jit_cache import COMPILING, is_compiled
from ccq_tui.engine.learning.markov.shipped import game_solution
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.play.roster import Entrant, built_in_agents, get_entrant
from ccq_tui.storage.library import storage_key
from ccq_tui.views.canvas import Canvas, bar
from ccq_tui.views.markov.league import LEAGUE_NOTE, draw_league
from ccq_tui.views.markov.margins import draw_margins, margins_title, odds_sentence

if TYPE_CHECKING:
    from ccq_tui.engine.play.tournament import Tournament


class TournamentScreen(Page[TournamentRequest]):
    TITLE = "Tournament"
    BINDINGS = BINDINGS
    HELP_TEXT = HELP_TEXT

    def __init__(self) -> None:
        super().__init__()
        self.game: MarkovGame | None = None
        self.entrants: list[str] = []
        self.tournament: Tournament | None = None
        self.cursor = (0, 1)
        self._shares: list[float] = []

    def body(self) -> ComposeResult:
        yield Static(id="verdict")
        with Column(id="tables"):
            yield panel(self._draw_league, "league", "League")
            yield panel(self._draw_margins, "margins")
        yield Static(id="pairing")

    def begin(self, request: TournamentRequest | None) -> None:
        self.switch(request.game if request else self.app.own.game or "soccer")

    def switch(self, source: MarkovGame | str) -> None:
        self.game = self.tournament = None
        self.run_job(lambda: markov_game(source), self._enter)
        self.redraw()

    def _enter(self, game: MarkovGame) -> None:
        offers, own = agent_offers(self.app.own, game), self.app.own
        # In a zero-sum game the four CE learners end up alike, so one stands for them.
        spare = (
            ("best-response", "ece-q", "rce-q", "lce-q") if game.zero_sum else ("best-response",)
        )
        named = own.agents if game is own.game and game is not self.game else ()
        saved = [key for key, offer in offers.items() if isinstance(offer.source, Path)]
        usual = {"exact", "random", *saved} if named else offers.keys() - spare
        chosen = self.app.settings.get(f"tournament {storage_key(game)}", usual)
        self.game, self.entrants = (
            game,
            [key for key, x in offers.items() if key in chosen or x.source in named],
        )
        self.action_new()

    def action_new(self) -> None:
        if not (game := self.game):
            self.begin(None)
            return
        offers, shares = agent_offers(self.app.own, game), list[float]()
        sources = [offers[key].source for key in self.entrants if key in offers]

        def play() -> "Tournament":
            from ccq_tui.engine.play.tournament import round_robin

            wait_for_kernels()
            return round_robin(game, [x for x in map(usable, sources) if x], report=shares.append)

        def usable(source: object) -> Entrant | None:
            """One damaged file should not call the whole tournament off."""
            try:
                entrant = get_entrant(game, source)
            except InputError as error:
                self.app.complain(error)
                return None
            unsolved = entrant is built_in_agents(game)["exact"] and game_solution(game) is None
            return None if unsolved else entrant

        def show(tournament: "Tournament") -> None:
            self.tournament, self.cursor = tournament, (0, 1)
            self.action_cancel()

        self.tournament, self._shares = None, shares
        self.run_job(play, show)
        self.redraw()

    def action_cancel(self) -> None:
        self.cancel_job()
        self.redraw()

    def offers(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "view":
            return not self.has_class("-both")
        return self.busy if action == "cancel" else action != "match" or self.tournament is not None

    def redraw(self) -> None:
        self.show(
            "#context", f"{self.game.title}, {len(self.entrants)} entrants" if self.game else ""
        )
        tournament, count = self.tournament, len(self.entrants)
        self.set_class(self.app.size.height >= 2 * count + 14, "-both")
        self.query_one("#league").styles.height = count + 4 if self.has_class("-both") else "1fr"
        self.query_one("#margins").border_title = margins_title(tournament) if tournament else ""
        self.show("#verdict", tournament.verdict if tournament else "")
        self.show("#pairing", self._pairing(tournament) if tournament else "")
        self.keep_time(self.busy, 8, self.redraw)
        super().redraw()

    def _pairing(self, tournament: "Tournament") -> Text:
        """The chosen pair in both seats, or what the league's columns mean."""
        look, (row, column) = self.app.look, self.cursor
        if not (self.has_class("-both") or self.has_class("-margins")):
            match = " against ".join(tournament.names[n] for n in self._pair())
            return Text.assemble((f"{LEAGUE_NOTE}\n", look.muted), f"Enter plays {match}.")
        lines = []
        for i, j in dict.fromkeys([(row, column), (column, row)]):
            result = tournament.results[i][j]
            a, b = (
                (f"{tournament.names[n]} as {seat}", f"bold {colour}")
                for n, seat, colour in zip((i, j), "AB", look.players)
            )
            odds = odds_sentence(result) if result else "A best response needs a fixed opponent."
            lines.append(Text.assemble(a, ", ", b, f": {odds}"))
        return Text("\n").join(lines)

    def _pair(self) -> tuple[int, int]:
        """In the league alone, the chosen entrant meets the winner, and the winner the next."""
        if self.has_class("-both") or self.has_class("-margins"):
            return self.cursor
        return self.cursor[0], 0 if self.cursor[0] else 1

    def _draw_margins(self, width: int, height: int) -> Canvas:
        if self.tournament:
            return draw_margins(self.tournament, self.cursor, width, height, self.app.look)
        return Canvas(width, height) if self.has_class("-both") else self._waiting(width, height)

    def _draw_league(self, width: int, height: int) -> Canvas:
        if self.tournament:
            return draw_league(self.tournament, self.cursor[0], width, height, self.app.look)
        return self._waiting(width, height)

    def _waiting(self, width: int, height: int) -> Canvas:
        progress = (
            f"Training the entrants and solving each pairing…\n{bar(sum(self._shares), 30):·<30}"
        )
        waiting = progress if self._shares or is_compiled() else COMPILING
        return notice(
            waiting if self.busy else "Press n to run the tournament.",
            width,
            height,
            self.app.look.muted,
        )

    def on_drawing_picked(self, event: Drawing.Picked) -> None:
        cell = (event.target, self.cursor[1]) if isinstance(event.target, int) else event.target
        if cell == self.cursor and not event.dragged:
            self.action_match()
        elif isinstance(cell, tuple):
            self.action_move(cell[0] - self.cursor[0], cell[1] - self.cursor[1])

    def action_view(self) -> None:
        self.toggle_class("-margins")
        self.redraw()

    def on_drawing_wheeled(self, event: Drawing.Wheeled) -> None:
        self.action_move(event.steps, 0)

    def action_move(self, down: int, across: int) -> None:
        if self.tournament:
            count = len(self.tournament.names)
            self.cursor = (self.cursor[0] + down) % count, (self.cursor[1] + across) % count
            self.redraw()

    def action_match(self) -> None:
        i, j = self._pair()
        if self.game and self.tournament and self.tournament.results[i][j]:
            a, b = (get_entrant(self.game, self.tournament.entrants[n]) for n in (i, j))
            self.app.open(MatchRequest(self.game, a, b))

    def action_options(self) -> None:
        if game := self.game:

            def enter(entrants: list[str]) -> None:
                self.app.remember(f"tournament {storage_key(game)}", entrants)
                self._enter(game)

            def check(entrants: list[str]) -> None:
                from ccq_tui.engine.play.tournament import require_entrants

                require_entrants(len(entrants))

            options = [offer.option for offer in agent_offers(self.app.own, game).values()]
            self.app.push_screen(Checklist("Entrants", options, self.entrants, enter, check))

    def action_games(self) -> None:
        own, current = self.app.own, storage_key(self.game) if self.game else ""
        self.app.push_screen(
            Picker(
                "Games", game_options(own), lambda key: self.switch(game_source(own, key)), current
            )
        )
