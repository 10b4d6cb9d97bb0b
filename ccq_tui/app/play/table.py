"""A table on the play screen: its payoffs, the moves, and any referee's whisper."""

from dataclasses import replace
from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from ccq_tui.app.play import help
from ccq_tui.app.play.picture import Picture
from ccq_tui.app.play.screen import PlayScreen
from ccq_tui.app.play.setup import Reading, Setup
from ccq_tui.app.requests import ArenaRequest, TournamentRequest
from ccq_tui.app.shared.boxes import Row
from ccq_tui.app.shared.dialogs import Confirm
from ccq_tui.app.shared.drawing import notice, panel
from ccq_tui.app.shared.fields import Field, Values, field_for
from ccq_tui.app.shared.lists import Option
from ccq_tui.app.shared.page import COMMON_KEYS, key
from ccq_tui.engine.play.series import AnySeries
from ccq_tui.engine.play.settings import NOISE, ROUNDS
from ccq_tui.engine.table.checker import read_joint
from ccq_tui.engine.table.formulas.sheet import Sheet, Spot
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.views.canvas import Canvas, clip, wrapped
from ccq_tui.views.play import words
from ccq_tui.views.play.drawings import draw_moves, draw_scores
from ccq_tui.views.table.table import TableMarks, draw_table
from ccq_tui.views.table.why import SELECTIONS

_IN_VIEW = 4  # With more moves than this, the table follows the one being chosen.
_REFEREES = [
    Option("none", "None"),
    *(
        Option(name, plain.capitalize(), f"{about.capitalize()}.")
        for name, (plain, about) in SELECTIONS.items()
    ),
    Option("own", "Your own", "Any distribution. Will it be obeyed?"),
]


class TableSetup(Setup):
    USUAL_GAME = "prisoners-dilemma"

    def first_values(self) -> Values:
        return {"rounds": ROUNDS.text, "referee": "none", "joint": "", "noise": NOISE.text}

    def fields(self) -> list[Field]:
        now, obeys = self.values, "With a referee, an agent always obeys."
        hint = "A chance for each cell, row by row, such as  0 1/2; 1/2 0"
        return [
            Field("referee", "Referee", now["referee"], _REFEREES, obeys),
            Field("joint", "Distribution", now["joint"], (), hint, lambda x: x["referee"] == "own"),
            field_for(NOISE, now, lambda x: x["referee"] == "none"),
            field_for(ROUNDS, now),
        ]

    def read(self) -> Reading:
        now = self.values
        options: dict[str, Any] = {"referee": now["referee"]}
        if now["referee"] == "none":
            options = {"noise": NOISE.parse(now["noise"])}
        elif now["referee"] == "own":
            options = {"referee": read_joint(self.game, now["joint"])}
        return self.game, options, ROUNDS.parse(now["rounds"])


class TablePicture(Picture):
    screen: PlayScreen

    def compose(self) -> ComposeResult:
        self._payoffs = panel(self._draw_payoffs, "payoffs")
        self._round = panel(self._draw_round, "round", "The series")
        yield from (Static(id="headline"), self.screen.result_panel)
        yield Row(self._payoffs, self._round)

    def prepare(self, series: AnySeries) -> Sheet:
        return Sheet.of(series.rules.roster.game)

    def begin(self, series: AnySeries | None, prepared: Sheet) -> None:
        self._sheet = prepared

    def table(self, series: AnySeries) -> MatrixGame:
        table: MatrixGame = series.rules.roster.game
        return table

    def update(self) -> None:
        screen, series = self.screen, self.screen.series
        screen.show("#headline", self._headline(series) if series else "")
        refereed, seat = series and series.rules.secret, series.person if series else None
        you = f"You are {series.rules.roster.players[seat]}" if series and seat is not None else ""
        self._payoffs.label(
            "Payoffs  ↑ the referee's chances" if refereed else "Payoffs",
            "" if you == "You are You" else you,
        )
        picking = "←→ and Enter, or a number" if screen.mover is not None else ""
        hurrying = "or your next move's number" if screen.may_hurry else ""
        self._round.label("The series", picking or hurrying)

    def _headline(self, series: AnySeries) -> Text:
        screen = self.screen
        if screen.unmasking:
            return Text(screen.unmasking, "bold")
        if series.endings:
            return words.outcome(series, screen.names, self.look)
        if series.rules.secret:
            return Text(
                "A referee draws a cell by these chances, and tells each player only its own "
                "part. Obey, or do you know better?"
            )
        if screen.watching:
            return Text(" against ".join(screen.names))
        typed = words.are_numbers(series.legal)
        how = "Type a move, and Enter." if typed else "Pick a move by its number."
        if screen.assignment:
            return Text(f"{how}\nLuck aside, a move counts for what it earns on average.")
        against = "Each picks in turn, and neither move is shown until both are made."
        for agent in filter(None, series.entrants):
            about = f"{agent.title}: {agent.description}"
            against = "Who is the mystery opponent?" if series.mysteries else about
        return Text(f"{against} {how} r brings in a referee.")

    def _draw_payoffs(self, width: int, height: int) -> Canvas | None:
        if not (series := self.screen.series):
            return None
        cell, seat = list(series.endings[-1].played) if series.endings else [], self.screen.mover
        if seat is not None and len(self.screen.moves) > _IN_VIEW:
            cell = cell or [0, 0]
            cell[seat] = self.screen.chosen
        spot = Spot(cell[0], cell[1], seat or series.person or 0) if cell else None
        marks = TableMarks(self.table(series), spot, stars=False)
        if referee := getattr(series.rules, "referee", None):
            marks = replace(marks, chance=lambda row, column: referee[row][column])
        return draw_table(self._sheet, marks, width, height, self.look)

    def _draw_round(self, width: int, height: int) -> Canvas:
        screen, look, canvas = self.screen, self.look, Canvas(width, height)
        if not (series := screen.series):
            return notice(screen.waiting_text, width, height, look.muted)
        y = canvas.paragraphs(1, 0, width - 2, self._texts(series))
        people = series.people if series.rules.secret and series.endings else ()
        told = [Text(words.obedience(series, seat, look)) for seat in people]
        foot = height - 3 - sum(len(wrapped(text, width - 2)) for text in told)
        canvas.paragraphs(1, foot, width - 2, told)
        if screen.mover is not None:
            moves = draw_moves(series.legal, screen.chosen, width - 2, foot - y - 1, look)
            canvas.paste(1, y, moves)
            y += moves.height
        if series.endings and (room := min(foot - y - 2, height - 8)) >= 7:
            canvas.paste(1, foot - 1 - room, draw_scores(series, width - 2, room, look))
        self._draw_history(canvas, series)
        return canvas

    def _texts(self, series: AnySeries) -> list[Text]:
        screen, look = self.screen, self.look
        if (seat := screen.mover) is not None:
            who = "Your" if series.person is not None else f"{screen.names[seat]}'s"
            chosen = f"{screen.names[0]} has chosen. " * (seat and series.person is None)
            prompt = Text(f"{chosen}{who} move:", f"bold {look.player(seat)}")
            return [*words.situation(series, series.view(seat), screen.names, look), prompt]
        said = words.lesson(series, look) if screen.revealed and not screen.result else ""
        return [words.onward(screen.onward, look), Text(said)]

    def _draw_history(self, canvas: Canvas, series: AnySeries) -> None:
        """A move that went against the advice is reversed."""
        look, names = self.look, self.screen.names
        short = [_short_names(self.table(series).names(seat)) for seat in (0, 1)]
        step = 1 + max(len(name) for side in short for name in side)
        left = 2 + min(max(map(len, names)), 12)
        room = max((canvas.width - left) // step, 1)
        for seat, name in enumerate(names):
            y, colour = canvas.height - 2 + seat, look.player(seat)
            canvas.put(1, y, clip(name, 12), colour)
            for n, end in enumerate(series.endings[-room:]):
                strayed = end.advice and end.advice[seat] != end.played[seat]
                style = f"bold reverse {look.bad}" if strayed else f"bold {colour}"
                canvas.put(left + n * step, y, short[seat][end.played[seat]], style)
            for n in range(len(series.endings), min(series.length or 0, room)):
                canvas.put(left + n * step, y, "·", look.faint)

    def do_referee(self) -> None:
        screen = self.screen

        def switch() -> None:
            if setup := screen.setup:
                referee = "egalitarian" if setup.values["referee"] == "none" else "none"
                screen.reseat(referee=referee)

        if screen.series and screen.series.endings and not screen.series.finished:
            ask = "That ends this series, and starts a new one."
            screen.app.push_screen(Confirm("Referee", ask, "Start again", switch))
        else:
            switch()

    def do_open(self, arena: bool) -> None:
        if setup := self.screen.setup:
            self.screen.app.open((ArenaRequest if arena else TournamentRequest)(setup.game))


def _short_names(names: tuple[str, ...]) -> list[str]:
    """As few first characters as tell them apart, or else their numbers."""
    for length in (1, 2, 3):
        if len({name[:length] for name in names}) == len(names):
            return [name[:length] for name in names]
    return [str(number) for number in range(1, len(names) + 1)]


class TablePlayScreen(PlayScreen):
    TITLE, SETUP, PICTURE = "Play", TableSetup, TablePicture
    BINDINGS = [
        *help.KEYS,
        key("r", "do('referee')", "Referee", "Play with a referee, or without", show=True),
        key("t", "do('open', False)", "", "Hold a tournament on this table"),
        key("a", "do('open', True)", "", "Repeat and evolve this table in the Arena"),
        *COMMON_KEYS,
    ]
    HELP_TEXT = f"""\
Both players choose at once. A [b]referee[/] draws a cell, and tells each player only its own \
part. The advice is a [b]correlated equilibrium[/] if disobeying never pays on average. With \
[b]noise[/], a move sometimes comes out as another.
{help.HELP_TEXT}"""
