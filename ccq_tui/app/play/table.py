"""A table on the play screen: its payoffs, the moves, and any referee's whisper."""

from dataclasses import replace
from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from ccq_tui.app.play.rounds import RoundsScreen
from ccq_tui.app.play.screen import PLAY_HELP, PLAY_KEYS
from ccq_tui.app.play.setup import Reading, Setup
from ccq_tui.app.requests import ArenaRequest, TableRequest, TournamentRequest
from ccq_tui.app.shared.boxes import Row
from ccq_tui.app.shared.dialogs import Confirm
from ccq_tui.app.shared.drawing import Drawing, panel
from ccq_tui.app.shared.fields import Field, Values, field_for
from ccq_tui.app.shared.lists import Option
from ccq_tui.app.shared.page import COMMON_KEYS, key
from ccq_tui.engine.catalogue.sheet import Sheet, Spot
from ccq_tui.engine.play.series import YOU, AnySeries
from ccq_tui.engine.play.settings import NOISE, ROUNDS
from ccq_tui.engine.table.checker import read_joint
from ccq_tui.views.canvas import Canvas, clip, wrapped
from ccq_tui.views.play import words
from ccq_tui.views.play.drawings import draw_moves, draw_scores, opponents
from ccq_tui.views.table.table import TableMarks, draw_table, table_size
from ccq_tui.views.table.why import SELECTIONS

_IN_VIEW = 4  # With more moves than this, the table follows the one being chosen.
_BESIDE = 32  # columns, for the moves and the scores
_REFEREES = [
    Option("none", "None"),
    *(
        Option(name, plain.capitalize(), f"{about.capitalize()}.")
        for name, (plain, about) in SELECTIONS.items()
    ),
    Option("own", "Your own", "Any distribution. Will it be obeyed?"),
]


class TableSetup(Setup):
    KIND, USUAL_GAME = "table", "prisoners-dilemma"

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


class TablePlayScreen(RoundsScreen[Sheet]):
    TITLE, SETUP = "Play", TableSetup
    BINDINGS = [
        *PLAY_KEYS,
        key("r", "referee", "Referee", "Play with a referee, or without", show=True),
        key("t", "open(False)", "", "Hold a tournament on this table"),
        key("a", "open(True)", "", "Repeat and evolve this table in the Arena"),
        *COMMON_KEYS,
    ]
    HELP_TEXT = f"""\
Both players choose at once. A [b]referee[/] draws a cell, and tells each player only its own \
part. The advice is a [b]correlated equilibrium[/] if disobeying never pays on average. With \
[b]noise[/], a move sometimes comes out as another.
{PLAY_HELP}"""

    def picture(self, result: Drawing) -> ComposeResult:
        self._payoffs = panel(self.drawer(self._draw_payoffs), "payoffs")
        self._round = panel(self.drawer(self._draw_round, main=True), "round")
        yield from (Static(id="headline"), result, Row(self._payoffs, self._round))

    def prepare(self, series: AnySeries) -> Sheet:
        return Sheet.of(series.rules.roster.game)

    @property
    def may_hurry(self) -> bool:
        """Where each round is the same one choice, a move's key goes on and makes it."""
        return bool(self.series and not self.series.rules.secret) and self.onward == "Next round"

    def offers(self, action: str, parameters: tuple[object, ...]) -> bool:
        return (action == "digit" and self.may_hurry) or super().offers(action, parameters)

    def redraw(self) -> None:
        series = self.series
        self.show("#headline", (self.news or self._opening(series)) if series else "")
        title = "Payoffs  ↑ the referee's chances" if series and series.rules.secret else "Payoffs"
        part = YOU
        if series and series.person is not None:
            part = series.rules.roster.players[series.person]
        if series:  # A table gets more than half of the screen, if it then shows every column.
            half, most = self.app.size.width // 2, self.app.size.width - _BESIDE
            needed = 2 + table_size(self.prepared, most - 2, series.rules.roster.game)[0]
            self._payoffs.styles.width = needed if half < needed <= most else half
        self._payoffs.label(title, "" if part == YOU else f"You are {part}")
        hint = "←→ and Enter, or a number" if self.mover is not None else ""
        self._round.label("The series", "or your next move's number" if self.may_hurry else hint)
        super().redraw()

    def _opening(self, series: AnySeries) -> Text:
        if series.rules.secret:
            return Text(
                "A referee draws a cell by these chances, and tells each player only its own "
                "part. Obey, or do you know better?"
            )
        if self.watching:
            return Text(" against ".join(self.names))
        typed = words.are_numbers(series.legal)
        how = "Type a move, and Enter." if typed else "Pick a move by its number."
        if series.remote:
            return Text(f"Neither move is shown until both are made. {how}")
        if self.assignment:
            return Text(f"{how}\nLuck aside, a move counts for what it earns on average.")
        friends = "Each picks in turn, and neither move is shown until both are made."
        return Text(f"{opponents(series) or friends} {how} r brings in a referee.")

    def _draw_payoffs(self, series: AnySeries, width: int, height: int) -> Canvas:
        sheet, game, look = self.prepared, series.rules.roster.game, self.app.look
        cell, seat = list(series.endings[-1].played) if series.endings else [], self.mover
        if seat is not None and len(self.moves) > _IN_VIEW:
            cell = cell or [0, 0]
            cell[seat] = self.chosen
        spot = Spot(cell[0], cell[1], seat or series.person or 0) if cell else None
        marks = TableMarks(game, spot, stars=False)
        if referee := getattr(series.rules, "referee", None):
            marks = replace(marks, chance=lambda row, column: referee[row][column])
        canvas = draw_table(sheet, marks, width, height, look)
        story, top = wrapped(Text(sheet.story, look.muted), width - 2), 4 * game.shape[0] + 4
        if top + len(story) <= height and not (self.assignment or series.remote):
            canvas.paragraphs(1, top, width - 2, story)
        return canvas

    def _draw_round(self, series: AnySeries, width: int, height: int) -> Canvas:
        look, canvas = self.app.look, Canvas(width, height)
        y = canvas.paragraphs(1, 0, width - 2, self._texts(series))
        people = series.people if series.rules.secret and series.endings else ()
        told = [Text(words.obedience(series, seat, look)) for seat in people]
        foot = height - 3 - sum(len(wrapped(text, width - 2)) for text in told)
        canvas.paragraphs(1, foot, width - 2, told)
        if self.mover is not None:
            moves = draw_moves(series.legal, self.chosen, width - 2, foot - y - 1, look)
            canvas.paste(1, y, moves)
            y += moves.height
        if series.endings and (room := min(foot - y - 2, height - 8)) >= 7:
            canvas.paste(1, foot - 1 - room, draw_scores(series, width - 2, room, look))
        self._draw_history(canvas, series)
        return canvas

    def _texts(self, series: AnySeries) -> list[Text]:
        names, look = self.distinct_names, self.app.look
        if (seat := self.mover) is None:
            untold = self.revealed and not (self.result or self.busy)
            said = words.lesson(series, look) if untold else ""
            return [words.onward(self.onward, look), Text(said)]
        who = "Your"
        if series.person is None:
            who = f"{names[0]} has chosen. {names[1]}'s" if seat else f"{names[0]}'s"
        prompt = Text(f"{who} move:", f"bold {look.player(seat)}")
        return [*words.situation(series, series.view(seat), names, look), prompt]

    def _draw_history(self, canvas: Canvas, series: AnySeries) -> None:
        """A move that went against the advice is reversed."""
        look, names = self.app.look, self.distinct_names
        short = [_short_names(series.rules.roster.game.names(seat)) for seat in (0, 1)]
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

    def action_digit(self, digit: int) -> None:
        if self.may_hurry:
            self.action_go_on()
        super().action_digit(digit)

    def action_referee(self) -> None:
        def switch() -> None:
            referee = "egalitarian" if self.setup.values["referee"] == "none" else "none"
            self.choose(self.setup.renewed(referee=referee))

        if self.series and self.series.endings and not self.series.finished:
            ask = "That ends this series, and starts a new one."
            self.app.push_screen(Confirm("Referee", ask, "Start again", switch))
        else:
            switch()

    def action_table(self) -> None:
        self.app.open(TableRequest(self.setup.game))

    def action_open(self, arena: bool) -> None:
        self.app.open((ArenaRequest if arena else TournamentRequest)(self.setup.game))


def _short_names(names: tuple[str, ...]) -> list[str]:
    """As few first characters as tell them apart, or else their numbers."""
    for length in (1, 2, 3):
        if len({name[:length] for name in names}) == len(names):
            return [name[:length] for name in names]
    return [str(number) for number in range(1, len(names) + 1)]
