"""The centipede on the play screen: its growing pot, backward induction, and where games end."""

import re
import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from ccq_tui.app.centipede import history
from ccq_tui.app.centipede.help import PEOPLE, TOOLS
from ccq_tui.app.centipede.payoff_editor import PayoffEditor
from ccq_tui.app.centipede.setup import EVERYONE
from ccq_tui.app.play.picture import Picture
from ccq_tui.app.play.screen import PlayScreen
from ccq_tui.app.shared.boxes import Row
from ccq_tui.app.shared.buttons import button
from ccq_tui.app.shared.drawing import Drawing, panel
from ccq_tui.app.shared.jobs import Job
from ccq_tui.engine.centipede.game import Centipede
from ccq_tui.engine.centipede.normal_form import normal_form
from ccq_tui.engine.centipede.people import POPULATIONS, THEIR_GAME
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.learning.bandits.training import train_bandits
from ccq_tui.engine.play.roster import EQUILIBRIUM, MYSTERY
from ccq_tui.engine.play.series import PERSON, YOU, AnySeries
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.storage.history import Past, past_series, record_round
from ccq_tui.views.canvas import Canvas, clip, wrapped
from ccq_tui.views.centipede import narration
from ccq_tui.views.centipede.histogram import comparison, draw_histograms
from ccq_tui.views.centipede.tree import (
    TreeMarks,
    draw_rounds,
    draw_tree,
    induction_marks,
    play_marks,
)
from ccq_tui.views.play.drawings import Result

FEATURED = "students-1992", "bandit", EQUILIBRIUM, MYSTERY


class Featured(NamedTuple):
    """One of the opponents on offer, by its place. It can be clicked."""

    place: int


class CentipedePicture(Picture):
    """`induction` is the node being explained, and `looking` the one in view."""

    screen: PlayScreen
    THINKING, IN_A_CHALLENGE = 0.45, "take look"
    induction: int | None
    looking: int | None = None

    @property
    def game(self) -> Centipede:
        game: Centipede = self.screen.setup.game if self.screen.setup else THEIR_GAME
        return game

    @property
    def pace(self) -> float:
        return self.THINKING * min(1, 12 / self.game.nodes)

    @property
    def settled(self) -> bool:
        return self.induction is None

    def compose(self) -> ComposeResult:
        self._opponents = Drawing(self._draw_opponents, "opponents")
        self._tree = panel(self._draw_tree, "tree")
        self._rounds = Drawing(self._draw_rounds, "rounds")
        about = "The move at which games end. Yours are all that you ever played."
        self._endings = panel(self._draw_endings, "endings", about)
        actions = "do('take', True)", "do('take', False)", "go_on", "do('look', -1)", "why"
        self._buttons = [button("", action, primary=action != "why") for action in actions]
        yield from (self._opponents, self._tree, self.screen.result_panel, Static(id="message"))
        yield from (Row(*self._buttons, classes="buttons"), self._rounds, self._endings)

    def prepare(self, series: AnySeries) -> list[Past]:
        with suppress(InputError):  # Recording a round will say what is wrong with the store.
            return past_series(series.rules.roster.game)
        return []

    def begin(self, series: AnySeries | None, prepared: list[Past] | None) -> None:
        def compare(endings: list[float]) -> None:
            if self.screen.series is series:
                self._learner = endings
                self.screen.redraw()

        self.induction, self._past, self._learner = None, prepared or [], list[float]()
        # A spreadsheet would take an id such as 12e3 for a number.
        self._id, self._recorded = f"s{secrets.token_hex(6)}", 0
        if series:
            Job(self.screen, partial(_learned, self.game), compare, self.screen.app.complain)

    def moved(self, series: AnySeries) -> None:
        self.looking = None
        if series.people and self._recorded < (number := len(series.endings)):
            self._recorded, played = number, (self.game, narration.node(series))
            self.screen.app.keep(
                lambda: record_round(self._id, number, *played, history.who(series))
            )

    def heading(self, series: AnySeries) -> Text:
        names = ["Person" if x in ("P1", "P2") else x for x in self.screen.names]
        seats = (Text(f"P{n + 1} {name}", self.look.players[n]) for n, name in enumerate(names))
        return Text(" against ").join(seats)

    def status(self, series: AnySeries, names: Sequence[str]) -> Text:
        return narration.score(series, self.look)

    def table(self, series: AnySeries) -> MatrixGame:
        return normal_form(series.rules.roster.game)

    def result(self, series: AnySeries) -> Result | None:
        if not (found := super().result(series)):
            return None
        terms = history.who(series), series.length
        earlier = [x.scores[found.seat] for x in self._past if (x.players, x.rounds) == terms]
        record = narration.record(series.score(found.seat), max(earlier, default=None))
        return replace(found, lesson=narration.lesson(series), record=record)

    def offers(self, action: str) -> bool:
        if action == "take":
            return self.screen.mover is not None
        return action not in ("move", "digit", "choose")

    @property
    def _names(self) -> tuple[str, str]:
        seat = self.screen.series.person if self.screen.series else None
        return ("P1", "P2") if seat is None else ("Rival", YOU) if seat else (YOU, "Rival")

    @property
    def _compared(self) -> bool:
        return self.screen.revealed or self.screen.watching

    def update(self) -> None:
        screen, explaining = self.screen, self.induction is not None
        tall, result = screen.has_class("-tall"), screen.has_class("-result")
        free = not screen.assignment
        screen.show("#message", self._message() or screen.waiting_text)
        self._tree.border_title = f"{self.game.nodes} moves, {self.game.family} payoffs"
        self._tree.border_subtitle = TOOLS if free else None
        self._endings.border_subtitle = PEOPLE if self._compared else None
        self._opponents.display, self._tree.display = free, tall or not result
        self._endings.display = (tall and free) or result or (screen.watching and not explaining)
        self._rounds.display = tall or not self._endings.display
        faces = (
            ("t Take", screen.mover is not None),
            ("p Pass", screen.mover is not None),
            (f"space {screen.onward}", bool(screen.onward)),
            ("← Next step", bool(self.induction)),
            ("w Back to the game" if explaining else "w Why?", explaining or self._compared),
        )
        for shown, (label, offered) in zip(self._buttons, faces):
            if offered and str(shown.label) != label:
                shown.label = label
                shown.refresh(layout=True)
            shown.display = offered

    def _message(self) -> str:
        screen, series = self.screen, self.screen.series
        if self.induction is not None:
            return narration.induction_step(self.game, self.induction)
        if not series:
            return ""
        if not series.round_over:
            first = not series.endings and narration.node(series) == series.person
            about = "Whoever takes ends the round, for that move's payoffs. Earn all you can.\n"
            return about * first + narration.prompt(series, self._names)
        if screen.unmasking or screen.showing_result:
            return screen.unmasking or "Can you beat it? 1 to 4 choose another opponent."
        last = "\nThat was the last round." if series.finished else ""
        return narration.outcome(series, self._names) + last

    def _draw_opponents(self, width: int, height: int) -> Canvas:
        canvas, look = Canvas(width, height), self.look
        seats, offers = (setup.seats, setup.offers) if (setup := self.screen.setup) else ((), {})
        x = canvas.put(1, 0, "Against ", look.muted)
        for place, name in enumerate(FEATURED):
            text = f" {place + 1} {EVERYONE.built_in[name].title} "
            canvas.target(x, 0, len(text), 1, Featured(place))
            x = canvas.put(x, 0, text, f"bold reverse {look.accent}" if name in seats else "") + 1
        for name in set(seats) - {PERSON} if PERSON in seats else ():
            about = re.sub(r", via .*", ")", offers[name].option.description)
            canvas.put(1, 1, clip(about, width - 2), look.muted)
        return canvas

    def _draw_tree(self, width: int, height: int) -> Canvas:
        screen, marks = self.screen, TreeMarks(0)
        if self.induction is not None:
            marks = induction_marks(self.game, self.induction)
        elif series := screen.series:
            known = screen.revealed or (screen.watching and not series.mysteries)
            marks = play_marks(series, self.looking, known)
        return draw_tree(self.game, self._names, marks, width, height, self.look)

    def _draw_rounds(self, width: int, height: int) -> Canvas | None:
        if not (series := self.screen.series):
            return None
        if self.induction is None:
            return draw_rounds(series, self._names, width, self.look)
        canvas = Canvas(width, height)
        for y, line in enumerate(wrapped(Text(narration.likeness(series)), width - 2)):
            canvas.centre(0, width, y, line.plain, self.look.muted)
        return canvas

    @property
    def endings(self) -> list[int]:
        """Of this series and, if a person plays, of every earlier one."""
        screen = self.screen
        counts = narration.endings(screen.series) if screen.series else [0] * (self.game.nodes + 1)
        earlier = () if screen.watching else self._past
        return [count + sum(x.endings[n] for x in earlier) for n, count in enumerate(counts)]

    def _draw_endings(self, width: int, height: int) -> Canvas:
        title = "These games" if self.screen.watching else "Your games"
        groups = comparison(self.game, title, self.endings, self._learner, self.look)
        if not self._compared:
            groups[1:] = (
                replace(x, weights=[0] * len(x.weights), empty="shown later") for x in groups[1:]
            )
        return draw_histograms(groups, width, height, self.look)

    def picked(self, target: object, dragged: bool) -> None:
        """A click on the mover's node takes, and one further on passes."""
        series = self.screen.series
        if isinstance(target, Featured) and not dragged:
            self.do_opponent(target.place)
        elif not isinstance(target, int) or dragged:
            return
        elif self.induction is not None:
            self.do_look(target - self.induction)
        elif series and target >= narration.node(series):
            self.do_take(target == narration.node(series))
        self.screen.redraw()

    def do_take(self, take: bool) -> None:
        self.screen.action_move(0 if take else 1)

    def do_look(self, by: int) -> None:
        if self.induction is not None:
            self.induction = min(max(self.induction + by, 0), self.game.nodes - 1)
        elif series := self.screen.series:
            here = narration.node(series) if self.looking is None else self.looking
            self.looking = min(max(here + 4 * by, 0), self.game.nodes)

    def why(self, series: AnySeries) -> None:
        self.induction = self.game.nodes - 1 if self.induction is None else None
        self.screen.redraw()

    def back(self) -> bool:
        explaining, self.induction = self.induction is not None, None
        return explaining

    def do_opponent(self, place: int) -> None:
        second = self.screen.series and self.screen.series.person == 1
        self.screen.reseat((FEATURED[place], PERSON) if second else (PERSON, FEATURED[place]))

    def do_edit(self) -> None:
        def play(text: str) -> None:
            self.screen.reseat(seats, payoffs="custom", endings=text)

        if setup := self.screen.setup:
            seats = [EQUILIBRIUM if name in POPULATIONS else name for name in setup.seats]
            self.screen.app.push_screen(PayoffEditor(self.game, play))

    def do_history(self) -> None:
        self.screen.show_dialog(past_series, partial(history.listing, self.screen.app))

    def export(self, series: AnySeries) -> None:
        history.export_history(self.screen.app)


@lru_cache(maxsize=8)
def _learned(game: Centipede) -> list[float]:
    """Where the bandits' games end, in their last batch."""
    return list(train_bandits(game)[0].endings[-1].tolist())
