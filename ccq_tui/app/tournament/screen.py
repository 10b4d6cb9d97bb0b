"""A round robin in any game, as a league table and a heat map. Any pairing can be watched."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from ccq_tui.app.requests import ArenaRequest, PlayRequest, TournamentRequest
from ccq_tui.app.shared import repeating
from ccq_tui.app.shared.boxes import Column
from ccq_tui.app.shared.compiler import wait_for_kernels, will_compile
from ccq_tui.app.shared.dialogs import Checklist, Confirm
from ccq_tui.app.shared.drawing import Drawing, notice, panel
from ccq_tui.app.shared.files import file_stem, save_picture, save_records
from ccq_tui.app.shared.games import pick_any_game
from ccq_tui.app.shared.page import COMMON_KEYS, Page, arrow_keys, key
from ccq_tui.app.shared.roster import Offer, agent_offers
from ccq_tui.engine.catalogue.resolver import game as any_game
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.jit_cache import COMPILING
from ccq_tui.engine.core.settings import typed
from ccq_tui.engine.play.kinds.choosing import rules_for
from ccq_tui.engine.play.roster import BEST_RESPONSE, EQUILIBRIUM, MYSTERY, RANDOM, Entrant, Roster
from ccq_tui.engine.play.settings import Conditions
from ccq_tui.engine.play.tournament import Tournament, require_entrants
from ccq_tui.storage.library import storage_key
from ccq_tui.views.canvas import Canvas, bar, wrapped
from ccq_tui.views.play import league

_FOR_TABLES = "nudge", "conditions", "make", "delete", "arena"
_FOR_A_RESULT = "match", "export", "figure"


class TournamentScreen(Page[TournamentRequest]):
    TITLE = "Tournament"
    BINDINGS = [
        *arrow_keys(),
        key("enter", "match", "Watch", "Watch this match", show=True),
        key("v", "view", "View", "Switch between the league and the pairings", show=True),
        key("c", "cancel", "Cancel", "Cancel the tournament", show=True),
        key("o", "options", "Entrants", "Choose who takes part", show=True),
        key("g", "games", "Game", "Choose another game, of any kind", show=True),
        key("m", "make", "Make one", "Make a strategy of your own, or edit it", show=True),
        key("delete", "delete", "", "Delete the chosen strategy of your own"),
        key("r", "conditions", "", "Set the rounds and the noise"),
        *repeating.nudge_keys(),
        key("a", "arena", "Evolve", "Let the strategies spread by score, in the Arena", show=True),
        key("x", "export", "", "Export the table as CSV"),
        key("f", "figure", "", "Save a picture of the scores"),
        key("n", "new", "", "Run the tournament again"),
        *COMMON_KEYS,
    ]
    HELP_TEXT = """\
Every entrant meets every other in both seats, so that neither gains from a better start. No games \
are sampled: the figures come from the exact chance of every position, and are in the game's own \
payoffs, such as 100 for a goal. One [b]beats[/] another if its total over the two seats is \
larger.

Picking an entrant is itself a game, and the [b]best mix[/] is its equilibrium: a blend against \
which no entrant does better than it does itself. Entrants are ranked by their score against that \
mix, which is called [b]Nash averaging[/]. Beating a weak entrant hard raises the mean score, but \
wins nothing here.

Those that are level are ranked by [b]exploitability[/]: how much a perfect opponent, who need not \
be in the field, would gain. Where one's gain is not always the other's loss, the ranking goes by \
each entrant's own score, and not by its lead.

A [b]table[/] is repeated, and there the best mean score wins, as in Axelrod's tournaments. With \
[b]noise[/], a move sometimes comes out wrong. [b]Patience[/] is the chance that a match goes on.

[b]o[/] describes each entrant. Runs saved in the Lab can take part. Click a row or a cell twice \
to watch that match.
"""

    def __init__(self) -> None:
        super().__init__()
        self.game: Any = None
        self.on_offer: Mapping[str, Offer] = {}
        self.entrants: list[str] = []
        self.tournament: Tournament | None = None
        self.conditions, self.cursor = Conditions(), (0, 1)

    def body(self) -> ComposeResult:
        self._league = panel(self._draw_league, "league")
        self._margins = panel(self._draw_margins, "margins")
        tables = Column(self._league, self._margins, id="tables")
        yield from (Static(id="verdict"), tables, Static(id="pairing"))

    def begin(self, request: TournamentRequest | None) -> None:
        self.conditions = (request and request.conditions) or self.conditions
        self.switch(request.game if request else self.app.own.game or "soccer")

    def switch(self, source: object) -> None:
        def find() -> tuple[Any, Mapping[str, Offer], list[str]]:
            roster = rules_for(any_game(source)).roster
            offers = agent_offers(self.app.own, roster, repeating.own_strategies(self.app))
            del offers[MYSTERY]
            return roster.game, offers, self._usual(roster, offers)

        def enter(found: tuple[Any, Mapping[str, Offer], list[str]]) -> None:
            self.game, self.on_offer, self.entrants = found
            self.action_new()

        self.game = self.tournament = None
        self.run_job(find, enter)
        self.redraw()

    def _usual(self, roster: Roster[Any], offers: Mapping[str, Offer]) -> list[str]:
        """Those chosen last time, or else the built-in ones and the user's own."""
        game, own = roster.game, self.app.own
        if game.KIND == "Markov game":
            wait_for_kernels()
        named = {x.key for x in own.agents} if game is own.game else set()
        usual = {EQUILIBRIUM, RANDOM}
        if not named:
            try:
                usual = set(roster.usual_entrants())
            except InputError:  # The classic strategies have no place in this table.
                usual.add(BEST_RESPONSE)
        if roster.constant_sum:  # The four CE learners end up alike, so one stands for them.
            usual -= {"ece-q", "rce-q", "lce-q"}
        usual |= offers.keys() - roster.built_in.keys()
        chosen = {*self.app.settings.get(_setting(game), usual), *named}
        if "exact" in chosen and "exact" not in offers:  # the name that earlier versions stored
            chosen.add(EQUILIBRIUM)
        return [name for name in offers if name in chosen or name.startswith("own ")]

    def action_new(self) -> None:
        if not (game := self.game):
            self.begin(None)
            return
        terms = vars(self.conditions) if game.KIND == "table" else {}
        sources = [self.on_offer[name].source for name in self.entrants]

        def play() -> Tournament:
            rules = rules_for(game, **terms)
            entrants = [x for source in sources if (x := self._usable(rules.roster, source))]
            if not all(x.ready for x in entrants if x.make):
                wait_for_kernels()
            tournament = Tournament(rules, entrants)
            _ = tournament.verdict, tournament.margins  # Or the first frame would work them out.
            return tournament

        def show(tournament: Tournament) -> None:
            following = [x.key for x in tournament.entrants]
            self.tournament = tournament
            self.cursor = (following.index(chosen), 0) if chosen in following[1:] else (0, 1)
            self.action_cancel()

        chosen = self._chosen if self.cursor[0] else ""
        if game.KIND != "table":  # A table's is soon replaced, so it stays until then.
            self.tournament = None
        self.run_job(play, show)
        self.redraw()

    def _usable(self, roster: Roster[Any], source: object) -> Entrant[Any] | None:
        """One damaged file, or an equilibrium that cannot be found, should not call it all off."""
        try:
            entrant = roster.entrant(source)
            if source in (EQUILIBRIUM, "exact"):
                entrant.policy()
        except InputError as error:
            self.app.complain(error)
            return None
        return entrant

    @property
    def _chosen(self) -> str:
        return self.tournament.entrants[self.cursor[0]].key if self.tournament else ""

    def action_cancel(self) -> None:
        self.cancel_job()
        self.refresh_bindings()
        self.redraw()

    def offers(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in _FOR_TABLES and not (self.game and self.game.KIND == "table"):
            return False
        if action == "delete":
            return self._chosen in repeating.own_strategies(self.app)
        if action == "view":
            return not self.has_class("-both")
        if action == "cancel":
            return self.busy
        return bool(self.tournament) or action not in _FOR_A_RESULT

    def redraw(self) -> None:
        tournament, count = self.tournament, len(self.entrants)
        self.show("#context", tournament.roster.heading if tournament else "")
        self.show("#status", "Working…" if tournament and self.busy else "")
        self.set_class(self.app.size.height >= 2 * count + 14, "-both")
        self._league.styles.height = count + 4 if self.has_class("-both") else "1fr"
        tools = repeating.NUDGES if tournament and tournament.roster.by_mean else ""
        if tournament and not (tournament.roster.by_mean or tournament.roster.constant_sum):
            tools = "All can gain, so the ranking goes by what each earns, and not by wins"
        self._league.label(f"League of {count}" if tournament else "League", tools)
        self._margins.label(league.margins_title(tournament) if tournament else "")
        self.show("#verdict", tournament.verdict if tournament else "")
        self.show("#pairing", said := self._pairing(tournament) if tournament else Text())
        lines = len(wrapped(said, self.app.size.width - 2))
        least = 3 if self.has_class("-wide") else 4
        self.query_one("#pairing").styles.height = min(max(lines, least), 6)
        self.keep_time(self.busy and not tournament, 8, self.redraw)
        super().redraw()

    @property
    def _shows_pairings(self) -> bool:
        return self.has_class("-both") or self.has_class("-margins")

    def _pairing(self, tournament: Tournament) -> Text:
        """The chosen pair in both seats, or who the chosen entrant is."""
        look, pair = self.app.look, self._pair()
        if self._shows_pairings:
            seatings = dict.fromkeys([pair, pair[::-1]])
            return Text("\n").join(league.pairing(tournament, *x, look) for x in seatings)
        name, entrant = tournament.names[pair[0]], tournament.entrants[pair[0]]
        return Text.assemble(
            (f"{name}: ", "bold"),
            f"{entrant.description} Enter plays it against {tournament.names[pair[1]]}.\n",
            (league.league_note(tournament), look.muted),
        )

    def _pair(self) -> tuple[int, int]:
        """In the league alone, the chosen entrant meets the winner, and the winner the next."""
        return self.cursor if self._shows_pairings else (self.cursor[0], 0 if self.cursor[0] else 1)

    def _draw_margins(self, width: int, height: int) -> Canvas | None:
        if self.tournament:
            return league.draw_margins(self.tournament, self.cursor, width, height, self.app.look)
        return None if self.has_class("-both") else self._draw_league(width, height)

    def _draw_league(self, width: int, height: int) -> Canvas:
        if self.tournament:
            return league.draw_league(self.tournament, self.cursor[0], width, height, self.app.look)
        said = f"Training the entrants and solving each pairing…\n{bar(self.share_done, 30):·<30}"
        said = f"Getting ready…\n{COMPILING}" if not self.game and will_compile() else said
        said = said if self.busy else "Press n to run the tournament."
        return notice(said, width, height, self.app.look.muted)

    def on_drawing_picked(self, event: Drawing.Picked) -> None:
        cell = (event.target, self.cursor[1]) if isinstance(event.target, int) else event.target
        if cell == self.cursor and not event.dragged:
            self.action_match()
        elif isinstance(cell, tuple):
            self.action_move(cell[0] - self.cursor[0], cell[1] - self.cursor[1])

    def on_drawing_wheeled(self, event: Drawing.Wheeled) -> None:
        self.action_move(event.steps, 0)

    def action_view(self) -> None:
        self.toggle_class("-margins")
        self.redraw()

    def action_move(self, down: int, across: int) -> None:
        if self.tournament:
            count = len(self.tournament.names)
            self.cursor = (self.cursor[0] + down) % count, (self.cursor[1] + across) % count
            self.redraw()

    def action_match(self) -> None:
        if not (tournament := self.tournament):
            return
        first, other = (tournament.entrants[n] for n in self._pair())
        seats = [x.key if x.key in self.on_offer else x for x in (first, other)]
        seats += seats[1:] * (len(tournament.roster.players) - 2)
        values = {"noise": typed(self.conditions.noise), "referee": "none"}
        self.app.open(PlayRequest(self.game, seats, values))

    def action_options(self) -> None:
        def enter(entrants: list[str]) -> None:
            self.entrants = entrants
            self.app.remember(_setting(self.game), entrants)
            self.action_new()

        def check(entrants: list[str]) -> None:
            require_entrants(len(entrants))

        if self.game:
            options = [offer.option for offer in self.on_offer.values()]
            self.app.push_screen(Checklist("Entrants", options, self.entrants, enter, check))

    def action_games(self) -> None:
        pick_any_game(self, "Games", self.switch)

    def _change(self, conditions: Conditions) -> None:
        self.conditions = conditions
        self.action_new()

    def action_nudge(self, noise: int, patience: int) -> None:
        self._change(repeating.nudged(self.conditions, noise, patience))

    def action_conditions(self) -> None:
        self.app.push_screen(repeating.conditions_form(self.conditions, self._change))

    def action_make(self) -> None:
        def made(text: str) -> None:
            if _setting(self.game) in self.app.settings:
                self.app.remember(_setting(self.game), [*self.entrants, text])
            self.switch(self.game)

        editing = self._chosen if self._chosen in repeating.own_strategies(self.app) else ""
        self.app.push_screen(repeating.strategy_form(self.app, editing, made))

    def action_delete(self) -> None:
        def delete() -> None:
            repeating.forget(self.app, text)
            self.switch(self.game)

        text = self._chosen
        self.app.push_screen(Confirm("Delete", f"Delete {text}?", "Delete", delete))

    def action_arena(self) -> None:
        self.app.open(ArenaRequest(self.game, self.conditions))

    def action_export(self) -> None:
        if self.tournament:
            save_records(self.app, _file_name(self.tournament), self.tournament)

    def action_figure(self) -> None:
        if found := self.tournament:
            save_picture(self.app, _file_name(found), partial(league.league_figure, found))


def _file_name(tournament: Tournament) -> str:
    return f"{file_stem(tournament.roster.title)}-tournament"


def _setting(game: Any) -> str:
    """Where the choice of entrants is kept: for each Markov game, and for each other kind."""
    return f"tournament {storage_key(game) if game.KIND == 'Markov game' else f'of a {game.KIND}'}"
