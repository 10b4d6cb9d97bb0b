"""Watch, play and inspect a match."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from textual.app import ComposeResult

from ccq_tui.app.requests import LadderRequest, MatchRequest, TableRequest
from ccq_tui.app.shared.dialogs import Picker
from ccq_tui.app.shared.lists import Option
from ccq_tui.app.shared.roster import agent_offers, game_options, game_source
from ccq_tui.app.soccer import ladder
from ccq_tui.app.soccer.contest import Contest
from ccq_tui.app.soccer.controls import Controls
from ccq_tui.app.soccer.help import BINDINGS, HELP_TEXT
from ccq_tui.app.soccer.panels import Scene
from ccq_tui.app.soccer.review import judged, review_dialog
from ccq_tui.app.soccer.setup import Setup
from ccq_tui.engine.catalogue.resolver import markov_game
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.jit_cache import COMPILING, is_compiled
from ccq_tui.engine.play.ladder import RUNGS
from ccq_tui.storage.history import PERSON
from ccq_tui.storage.library import storage_key
from ccq_tui.storage.progress import Ladder
from ccq_tui.views.markov.commentary import scoreboard
from ccq_tui.views.markov.inspector import inspected

_UNDER_WAY = "stay", "pause", "play", "act", "place"


class SoccerScreen(Controls):
    TITLE = "Soccer"
    BINDINGS = BINDINGS
    HELP_TEXT = HELP_TEXT
    IN_A_CHALLENGE = "arrow stay step speed"

    def __init__(self) -> None:
        super().__init__()
        self.setup: Setup | None = None

    @property
    def strict(self) -> bool:
        return bool(self.assignment or (self.setup and self.setup.rung is not None))

    def body(self) -> ComposeResult:
        return self.panels.compose()

    def begin(self, request: MatchRequest | LadderRequest | None) -> None:
        self.remove_class("-inspecting")
        if self.assignment:
            goal = self.assignment.goal
            self._arrange(MatchRequest(goal.game, PERSON, goal.opponent), self.start)
            return
        if isinstance(request, LadderRequest):
            self.climb(min(self.app.load(Ladder.load, Ladder()).climbed, len(RUNGS) - 1))
            return
        if request is None:
            game, *agents = self.app.settings.get("soccer", [None])
            request = MatchRequest(game_source(self.app.own, game), *agents)
        self._arrange(request, self.start)

    def _arrange(self, request: MatchRequest, then: Callable[[Setup], None]) -> None:
        seed = self.app.new_seed()

        def arrange() -> Setup:
            game = markov_game(request.game)
            return Setup.of(game, agent_offers(self.app.own, game), request.a, request.b, seed)

        self.setup = self.contest = self.placing = None
        self.run_job(arrange, then)
        self.redraw()

    def choose(self, setup: Setup) -> None:
        self.app.remember("soccer", [storage_key(setup.game), setup.a, setup.b])
        self.start(replace(setup, rung=None))

    def climb(self, rung: int) -> None:
        self.remove_class("-inspecting")
        request = MatchRequest("soccer", PERSON, RUNGS[rung].agent)
        self._arrange(request, lambda setup: self.start(replace(setup, rung=rung)))

    def start(self, setup: Setup) -> None:
        def kick_off(contest: Contest) -> None:
            self.contest = contest
            self.redraw()

        self.setup, self.contest, self.placing, self._action = setup, None, None, 0
        start = partial(self.assignment.goal.start, setup.seed) if self.assignment else setup.start
        self.run_job(lambda: Contest(start()), kick_off)
        self.redraw()

    def decided(self, contest: Contest) -> None:
        if self.setup and self.setup.rung is not None and contest.solution:
            ladder.record(self.app, self.setup.rung, contest.playback.match, contest.solution)

    def work(self) -> object:
        return self.playback.match if self.playback and self.playback.over else None

    def offers(self, action: str, parameters: tuple[object, ...]) -> bool:
        playback, placing = self.playback, self.placing
        if not self.setup:
            return action in ("help", "back")
        if self.strict and action in ("place", "inspect", "table", "swap"):
            return False
        if action == "go_on" or (playback and playback.over and action in _UNDER_WAY):
            return bool(playback and playback.over) and action == "go_on"
        if not self.setup.game.board and action in ("place", "stay", "act"):
            return action == "act" and bool(playback) and self.setup.has_person
        if action in ("other_player", "done", "act"):
            return bool(placing) and action != "act"
        if action == "give_ball":
            return bool(placing and placing.position.ball is not None)
        if action == "join":
            return not placing and parameters == (not self.setup.has_person,)
        if action in ("stay", "pause", "play"):
            watching = "pause" if playback and playback.playing else "play"
            wanted = watching if playback and playback.seat is None else "stay"
            return bool(playback and not placing and action == wanted)
        if action in ("games", "why", "inspect", "options", "ladder") and placing:
            return False
        return playback is not None or action not in ("arrow", "step", "why", "table", "place")

    def redraw(self) -> None:
        contest, playback, look = self.contest, self.playback, self.app.look
        score = scoreboard(playback.match, playback.finished, look) if playback else ""
        about = self.setup.title if self.setup else ""
        about = self.assignment.challenge.title if self.assignment else about
        self.show("#context", "Judging the moves…" if playback and self.busy else about)
        self.show("#status", score)
        self.panels.update(
            Scene(
                look=look,
                playback=playback,
                solution=contest.solution if contest else None,
                waiting="" if playback else self._waiting(),
                placing=self.placing.player if self.placing else None,
                inspecting=self.has_class("-inspecting"),
                speed=self.speed,
                action=self._action,
                chances=contest.chances if contest and not self.assignment else (),
                news=self._news(contest) if contest else (),
                strict=self.strict,
                about=self.setup.descriptions if self.setup else (),
                reviewable=not self.assignment,
            )
        )
        super().redraw()

    def _news(self, contest: Contest) -> list[str]:
        playback, rung = contest.playback, self.setup.rung if self.setup else None
        if (line := contest.noted) and int(line.key) == playback.shown < len(playback.match.moves):
            return [line.title, line.description, "Press . to see the move, or w for the others."]
        if not playback.over:
            return [] if playback.shown else contest.rules
        if self.assignment:
            return ["Full time. Press Enter to see how you did."]
        onward = "Enter: a new match." if rung is None else ladder.onward(rung, playback.match)
        return [f"{onward}  w: the moves that decided it.", contest.verdict]

    def _waiting(self) -> str:
        if not self.busy:
            return "Press o to choose the agents."
        ready = not self.setup or self.setup.is_ready or is_compiled()
        return "Getting ready…" if ready else f"Getting ready…\n{COMPILING}"

    def action_go_on(self) -> None:
        if self.setup and self.playback and self.setup.rung is not None:
            self.climb(ladder.next_rung(self.setup.rung, self.playback.match))
        else:
            self.action_new()

    def action_ladder(self) -> None:
        self.app.push_screen(ladder.picker(self.app.load(Ladder.load, Ladder()), self.climb))

    def action_inspect(self) -> None:
        self.toggle_class("-inspecting")
        self.redraw()

    def action_why(self) -> None:
        if (contest := self.contest) and (playback := self.playback):

            def go_to(line: Option) -> None:
                playback.seek(int(line.key), before_next=True)
                contest.noted = line

            def show(found: tuple[str, list[Option]]) -> None:
                self.redraw()
                if self.is_active:
                    self.app.push_screen(review_dialog(*found, go_to))

            if not (playback.match.goals or is_compiled()):
                self.notify(COMPILING)
            self.run_job(partial(judged, playback.match), show)
            self.redraw()

    def action_table(self) -> None:
        from ccq_tui.engine.markov.stage_game import stage_game

        if not (self.contest and (playback := self.playback)):
            return
        game, seat = playback.match.game, int(playback.match.agents[0] is None)
        name, q = inspected(playback.match, seat, self.contest.solution)
        title = f"{name}'s stage game after move {playback.finished}"
        try:
            self.app.open(TableRequest(stage_game(game, q[playback.state], title)))
        except InputError as error:
            self.app.complain(error)

    def action_options(self) -> None:
        if setup := self.setup:
            offers = setup.offers | agent_offers(self.app.own, setup.game)  # with any saved since
            self.app.push_screen(replace(setup, offers=offers).form(self.choose))

    def action_games(self) -> None:
        if setup := self.setup:

            def switch(key: str) -> None:
                self._arrange(
                    MatchRequest(game_source(self.app.own, key), setup.a, setup.b), self.choose
                )

            self.app.push_screen(
                Picker("Games", game_options(self.app.own), switch, storage_key(setup.game))
            )

    def action_join(self, _play: bool) -> None:
        if self.setup:
            self.choose(self.setup.joined())

    def action_swap(self) -> None:
        if self.setup:
            self.choose(replace(self.setup, a=self.setup.b, b=self.setup.a))

    def action_new(self) -> None:
        if self.setup:
            self.start(replace(self.setup, seed=self.app.new_seed()))
