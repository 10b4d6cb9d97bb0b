"""A round robin as a heat map, in which any cell can be played."""

from pathlib import Path
from typing import TYPE_CHECKING

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from ccq_tui.app.requests import MatchRequest, TournamentRequest
from ccq_tui.app.shared.compiler import wait_for_kernels
from ccq_tui.app.shared.dialogs import Checklist, Picker
from ccq_tui.app.shared.drawing import Drawing, notice, panel
from ccq_tui.app.shared.page import COMMON_KEYS, Page, key
from ccq_tui.app.shared.roster import agent_offers, game_options, game_source
from ccq_tui.engine.errors import InputError
from ccq_tui.engine.jit_cache import COMPILING, is_compiled
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.markov.roster import Entrant, built_in_agents, game_solution, get_entrant
from ccq_tui.engine.resolver import markov_game
from ccq_tui.storage.library import shelf
from ccq_tui.views.canvas import Canvas, bar
from ccq_tui.views.markov.standings import draw_standings, odds_sentence

if TYPE_CHECKING:
    from ccq_tui.engine.markov.tournament import Tournament


class TournamentScreen(Page[TournamentRequest]):
    TITLE = "Tournament"
    BINDINGS = [
        Binding("up", "move(-1, 0)", show=False),
        Binding("down", "move(1, 0)", show=False),
        Binding("left", "move(0, -1)", show=False),
        Binding("right", "move(0, 1)", show=False),
        key("enter,m", "match", "Watch this match", "Play this match on the pitch", show=True),
        key("c", "cancel", "Cancel", "Cancel the tournament", show=True),
        key("o", "options", "Entrants", "Choose who takes part", show=True),
        key("g", "games", "Game", "Choose another game", show=True),
        key("n", "new", "", "Run the tournament again"),
        *COMMON_KEYS,
    ]
    HELP_TEXT = """\
Every entrant meets every other in both seats. Each cell is the mean score a game for the row's \
agent, playing as A. No games are sampled: the figures come from solving the [b]Markov chain[/] \
that the two agents make. The larger total wins a game, and one that reaches the move \
limit is scored as it stands.

Entrants are ranked by their mean score over both seats. That rewards beating weak agents, so \
compare it with [b]exploitability[/]: how much a perfect opponent would gain. The exact solution \
cannot be exploited, but it does not go out of its way to exploit anyone either.

Runs saved in the Lab can take part. Click a cell twice to watch that match.
"""

    def __init__(self) -> None:
        super().__init__()
        self.game: MarkovGame | None = None
        self.entrants: list[str] = []
        self.tournament: Tournament | None = None
        self.cursor = (0, 1)
        self._shares: list[float] = []

    def body(self) -> ComposeResult:
        yield panel(self._draw_table, "standings", "A's mean score a game, exactly")
        yield Static(id="pairing", classes="panel")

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
        chosen = self.app.settings.get(f"tournament {shelf(game)}", usual)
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
            from ccq_tui.engine.markov.tournament import round_robin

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

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self.busy if action == "cancel" else action != "match" or self.tournament is not None

    def redraw(self) -> None:
        self.show(
            "#context", f"{self.game.title}, {len(self.entrants)} entrants" if self.game else ""
        )
        text, look = Text(), self.app.look
        if tournament := self.tournament:
            a, b = (
                (f"{tournament.names[n]} as {seat}", f"bold {c}")
                for n, seat, c in zip(self.cursor, "AB", look.players)
            )
            result = tournament.results[self.cursor[0]][self.cursor[1]]
            verdict = odds_sentence(result) if result else "A best response needs a fixed opponent."
            par = (
                f"Exact against exact scores {tournament.par:.3g} for A. Green is above that, "
                "and red below."
                if tournament.par is not None
                else ""
            )
            text = Text.assemble(a, " against ", b, f"\n{verdict}\n", (par, look.muted))
        self.show("#pairing", text)
        self.keep_time(self.busy, 8, self.redraw)
        super().redraw()

    def _draw_table(self, width: int, height: int) -> Canvas:
        if self.tournament:
            return draw_standings(self.tournament, self.cursor, width, height, self.app.look)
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
        if event.target == self.cursor and not event.dragged:
            self.action_match()
        elif isinstance(event.target, tuple):
            self.action_move(event.target[0] - self.cursor[0], event.target[1] - self.cursor[1])

    def on_drawing_wheeled(self, event: Drawing.Wheeled) -> None:
        self.action_move(event.steps, 0)

    def action_move(self, down: int, across: int) -> None:
        if self.tournament:
            count = len(self.tournament.names)
            self.cursor = (self.cursor[0] + down) % count, (self.cursor[1] + across) % count
            self.redraw()

    def action_match(self) -> None:
        if (
            self.game
            and self.tournament
            and self.tournament.results[self.cursor[0]][self.cursor[1]]
        ):
            a, b = (get_entrant(self.game, self.tournament.entrants[n]) for n in self.cursor)
            self.app.open(MatchRequest(self.game, a, b))

    def action_options(self) -> None:
        if game := self.game:

            def enter(entrants: list[str]) -> None:
                self.app.remember(f"tournament {shelf(game)}", entrants)
                self._enter(game)

            options = [offer.option for offer in agent_offers(self.app.own, game).values()]
            self.app.push_screen(Checklist("Entrants", options, self.entrants, enter))

    def action_games(self) -> None:
        own, current = self.app.own, shelf(self.game) if self.game else ""
        self.app.push_screen(
            Picker(
                "Games", game_options(own), lambda key: self.switch(game_source(own, key)), current
            )
        )
