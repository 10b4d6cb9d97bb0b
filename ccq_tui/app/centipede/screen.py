"""The centipede on the play screen: its growing pot, backward induction, and where games end."""

import re
import secrets
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from textwrap import wrap

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from ccq_tui.app.centipede.history import export_history, listing, who
from ccq_tui.app.centipede.setup import EVERYONE, CentipedeSetup, PayoffEditor
from ccq_tui.app.play.rounds import RoundsScreen
from ccq_tui.app.play.screen import PLAY_HELP, PLAY_KEYS, snapshot
from ccq_tui.app.play.setup import Setup
from ccq_tui.app.shared.boxes import Row
from ccq_tui.app.shared.buttons import button
from ccq_tui.app.shared.drawing import Drawing, notice, panel
from ccq_tui.app.shared.jobs import Job
from ccq_tui.app.shared.page import COMMON_KEYS, key
from ccq_tui.engine.centipede.game import Centipede
from ccq_tui.engine.centipede.normal_form import normal_form
from ccq_tui.engine.centipede.people import POPULATIONS, THEIR_GAME
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.learning.bandits.training import train_bandits
from ccq_tui.engine.play.roster import EQUILIBRIUM, MYSTERY
from ccq_tui.engine.play.series import PERSON, YOU, AnySeries
from ccq_tui.storage.history import Past, past_series, record_round
from ccq_tui.views.canvas import Canvas, clip
from ccq_tui.views.centipede import narration, tree
from ccq_tui.views.centipede.histogram import comparison, draw_histograms

TOOLS = (
    "[@click=screen.swap]b swap seats[/]  [@click=screen.edit]i edit payoffs[/]  "
    "[@click=screen.table]e as a table[/]  [@click=screen.new]n new series[/]"
)
PEOPLE = "People played 6 moves, doubling: Palacios-Huerta and Volij 2009"
FEATURED = "students-1992", "bandit", EQUILIBRIUM, MYSTERY


class CentipedeScreen(RoundsScreen[list[Past]]):
    """`prepared` holds the earlier series of this game."""

    TITLE, SETUP = "Centipede", CentipedeSetup
    BINDINGS = [
        key("t", "move(0)", "Take", "Take", show=True),
        key("p", "move(1)", "Pass", "Pass", show=True),
        key("1", "opponent(0)", "", "Play the students of 1992"),
        key("2", "opponent(1)", "", "Play the trained agent"),
        key("3", "opponent(2)", "", "Play the subgame perfect equilibrium"),
        key("4", "opponent(3)", "", "Play a mystery opponent"),
        key("left", "look(-1)", "", "Look left along the tree, or take the next induction step"),
        key("right", "look(1)", "", "Look right along the tree, or go an induction step back"),
        *PLAY_KEYS,
        key("r", "history", "Results", "Show your earlier results", show=True),
        key("i", "edit", "", "Edit the payoffs"),
        *COMMON_KEYS,
    ]
    HELP_TEXT = f"""\
Two players take turns. At each move you [b]take[/], which ends the round with the payoffs below \
it, or [b]pass[/], which lets the pot grow.

[b]Backward induction[/] starts at the last move: the mover there does best to take. Knowing that, \
so does the one before, and so on to the start. This [b]subgame perfect equilibrium[/] ends the \
round at once, although both could have had more.

The students whom McKelvey and Palfrey recorded in 1992 rarely played that way. The chess players \
of Palacios-Huerta and Volij ("Field Centipedes", 2009) came close. Both played the doubling game \
of 6 moves.

The [b]trained agent[/] is the [b]bandit[/] of Whybra ("The Centipede Game: Nash Equilibria versus \
Machine Learning", 2022): it tries whole plans, and keeps their average payoffs. With [b]linear[/] \
payoffs, which grow by 1 a turn, it learns to take at once; with doubling payoffs it learns to \
pass. [b]Quantal response[/] makes mistakes, and fewer as its [b]lambda[/] grows.
{PLAY_HELP}"""
    THINKING, IN_A_CHALLENGE = 0.45, "move look go_on pause"

    def forget_series(self) -> None:
        super().forget_series()
        self.induction: int | None = None  # the node that is being explained
        self._in_view: int | None = None
        self._learner, self._likeness = list[float](), ""
        # A spreadsheet would take an id such as 12e3 for a number.
        self._series_id, self._recorded = f"s{secrets.token_hex(6)}", 0

    def start(self, setup: Setup) -> None:
        self.pace = self.THINKING * min(1, 12 / setup.game.nodes)
        super().start(setup)

    def _train_learner(self) -> None:
        """Not before it may be shown, as this holds up the interpreter for a moment."""

        def compare(endings: list[float]) -> None:
            if self.series is series:
                self._learner = endings
                self.redraw()

        series = self.series
        Job(self, partial(_learned, self.game), compare, self.app.complain)

    @property
    def game(self) -> Centipede:
        return self.setup.game or THEIR_GAME

    @property
    def settled(self) -> bool:
        return self.induction is None

    @property
    def _sides(self) -> tuple[str, str]:
        seat = self.series.person if self.series else None
        return ("P1", "P2") if seat is None else ("Rival", YOU) if seat else (YOU, "Rival")

    @property
    def _compared(self) -> bool:
        return self.revealed or self.watching

    def picture(self, result: Drawing) -> ComposeResult:
        self._opponents = Drawing(self._draw_opponents, "opponents")
        self._tree = panel(self._draw_tree, "tree")
        self._rounds = Drawing(self.drawer(self._draw_rounds), "rounds")
        about = "The move at which games end. Yours are all that you ever played."
        self._endings = panel(self.drawer(self._draw_endings), "endings", about)
        actions = "move(0)", "move(1)", "go_on", "pause", "look(-1)", "why"
        self._buttons = [button("", action, primary=action != "why") for action in actions]
        yield from (self._opponents, self._tree, result, Static(id="message"))
        yield from (Row(*self._buttons, classes="buttons"), self._rounds, self._endings)

    def prepare(self, series: AnySeries) -> list[Past]:
        with suppress(InputError):  # Recording a round will say what is wrong with the store.
            return past_series(series.rules.roster.game)
        return []

    def moved(self, series: AnySeries) -> None:
        self._in_view = None
        first_round_over = series.round_over and len(series.endings) == 1 and not series.remote
        if first_round_over or (self.watching and not series.turns):
            self.call_after_refresh(self._train_learner)
        if series.people and not series.remote and self._recorded < (number := len(series.endings)):
            self._recorded, played = number, (self.game, narration.node(series))
            self.app.keep(lambda: record_round(self._series_id, number, *played, who(series)))
        super().moved(series)

    def captions(self, series: AnySeries) -> tuple[Text, Text]:
        look = self.app.look
        seats = (Text(f"P{n + 1} {name}", look.players[n]) for n, name in enumerate(self.names))
        return Text(" against ").join(seats), narration.score(series, look)

    def lesson(self, series: AnySeries, seat: int) -> tuple[str, str]:
        terms = who(series), series.length
        earlier = [x.scores[seat] for x in self.prepared if (x.players, x.rounds) == terms]
        record = narration.record(series.score(seat), max(earlier, default=None))
        return narration.lesson(series), record

    def offers(self, action: str, parameters: tuple[object, ...]) -> bool:
        listed = action in ("digit", "choose") or (action == "move" and not parameters)
        return not listed and super().offers(action, parameters)  # Each move has its own key.

    def redraw(self) -> None:
        free, tall = not (self.assignment or self.setup.fixed), self.has_class("-tall")
        result = self.showing_result and self.settled
        self.show("#message", self._message(self.series) if self.series else self.waiting_text)
        self._tree.border_title = f"{self.game.nodes} moves, {self.game.family} payoffs"
        self._tree.border_subtitle = TOOLS if free else None
        self._endings.border_subtitle = PEOPLE if self._compared else None
        self._opponents.display, self._tree.display = free, tall or not result
        self._endings.display = (tall and free) or result or (self.watching and self.settled)
        self._rounds.display = tall or not self._endings.display
        faces = (
            ("t Take", self.mover is not None),
            ("p Pass", self.mover is not None),
            (f"space {self.onward}", self.offers("go_on", ())),
            ("space Pause", self.offers("pause", ())),
            ("← Next step", bool(self.induction)),
            ("w Why?", self._compared) if self.settled else ("w Back to the game", True),
        )
        for shown, (label, offered) in zip(self._buttons, faces):
            if offered and str(shown.label) != label:
                shown.label = label
                shown.refresh(layout=True)
            shown.display = offered
        super().redraw()

    def _message(self, series: AnySeries) -> str:
        if self.induction is not None:
            return narration.induction_step(self.game, self.induction)
        if not series.round_over:
            prompt = narration.prompt(series, self._sides)
            first = not series.endings and narration.node(series) == series.person
            about = "Whoever takes ends the round, for that move's payoffs. Earn all you can."
            return f"{about}\n{prompt}" if first else prompt
        if self.unmasking or self.showing_result:
            return self.unmasking or "Can you beat it? 1 to 4 choose another opponent."
        last = "\nThat was the last round." if series.finished else ""
        return narration.outcome(series, self._sides) + last

    def _draw_opponents(self, width: int, height: int) -> Canvas:
        canvas, look = Canvas(width, height), self.app.look
        seats, offers = self.setup.seats, self.setup.offers
        x = canvas.put(1, 0, "Against ", look.muted)
        for number, name in enumerate(FEATURED, 1):
            text = f" {number} {EVERYONE.built_in[name].title} "
            canvas.target(x, 0, len(text), 1, name)
            x = canvas.put(x, 0, text, f"bold reverse {look.accent}" if name in seats else "") + 1
        for name in set(seats) - {PERSON} if PERSON in seats else ():
            about = re.sub(r", via .*", ")", offers[name].option.description)
            canvas.put(1, 1, clip(about, width - 2), look.muted)
        return canvas

    def _draw_tree(self, width: int, height: int) -> Canvas:
        marks = tree.TreeMarks(0)
        if self.induction is not None:
            marks = tree.induction_marks(self.game, self.induction)
        elif series := self.series:
            known = self.revealed or (self.watching and not series.mysteries)
            marks = tree.play_marks(series, self._in_view, known)
        return tree.draw_tree(self.game, self._sides, marks, width, height, self.app.look)

    def _draw_rounds(self, series: AnySeries, width: int, height: int) -> Canvas:
        if self.settled:
            return tree.draw_rounds(series, self._sides, width, self.app.look)
        said = "\n".join(wrap(self._likeness, max(width - 2, 1))[:height])
        return notice(said, width, height, self.app.look.muted)

    def _draw_endings(self, series: AnySeries, width: int, height: int) -> Canvas:
        """Where the rounds ended, in this series and, if a person plays, in every earlier one."""
        title, earlier = ("These games", []) if self.watching else ("Your games", self.prepared)
        counts = enumerate(narration.endings(series))
        played = [count + sum(x.endings[n] for x in earlier) for n, count in counts]
        groups = comparison(self.game, title, played, self._learner, self.app.look)
        if not self._compared:
            nothing = [0] * len(played)
            groups[1:] = (replace(x, weights=nothing, empty="shown later") for x in groups[1:])
        return draw_histograms(groups, width, height, self.app.look)

    def on_drawing_picked(self, event: Drawing.Picked) -> None:
        """A click on the mover's node takes, and one further on passes."""
        match None if event.dragged else event.target:
            case str(name) if self.setup.seats:
                self.action_opponent(FEATURED.index(name))
            case int(node) if self.induction is not None:
                self.action_look(node - self.induction)
            case int(node) if self.series and node >= narration.node(self.series):
                self.action_move(0 if node == narration.node(self.series) else 1)

    def on_drawing_wheeled(self, event: Drawing.Wheeled) -> None:
        self.action_look(event.steps)

    def action_look(self, by: int) -> None:
        if self.induction is not None:
            self.induction = min(max(self.induction + by, 0), self.game.nodes - 1)
        elif self.series:
            here = narration.node(self.series) if self._in_view is None else self._in_view
            self._in_view = min(max(here + 4 * by, 0), self.game.nodes)
        self.redraw()

    def action_why(self) -> None:
        def tell(likeness: str) -> None:
            self._likeness = likeness
            self.redraw()

        self.induction, self._likeness = self.game.nodes - 1 if self.settled else None, ""
        if self.series and not self.settled:
            Job(self, partial(narration.likeness, snapshot(self.series)), tell, self.app.complain)
        self.redraw()

    def action_back(self) -> None:
        if self.settled:
            super().action_back()
        else:
            self.action_why()

    def action_opponent(self, place: int) -> None:
        seats, second = (PERSON, FEATURED[place]), self.series and self.series.person == 1
        self.choose(self.setup.renewed(seats[::-1] if second else seats))

    def action_edit(self) -> None:
        def play(text: str) -> None:
            seats = [EQUILIBRIUM if name in POPULATIONS else name for name in self.setup.seats]
            self.choose(self.setup.renewed(seats, payoffs="custom", endings=text))

        self.app.push_screen(PayoffEditor(self.game, play))

    def action_history(self) -> None:
        self.show_dialog(past_series, partial(listing, self.app))

    def action_table(self) -> None:
        self.open_table(partial(normal_form, self.game))

    def action_export(self) -> None:
        export_history(self.app)


@lru_cache(maxsize=8)
def _learned(game: Centipede) -> list[float]:
    """Where the bandits' games end, in their last batch."""
    return list(train_bandits(game)[0].endings[-1].tolist())
