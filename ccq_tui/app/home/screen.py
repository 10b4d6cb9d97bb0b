"""The home screen: what there is to do, and how far you have come."""

from itertools import chain
from typing import NamedTuple

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.events import Click
from textual.widget import Widget
from textual.widgets import Static

from ccq_tui.app.shared.boxes import Row
from ccq_tui.app.shared.page import COMMON_KEYS, Page, arrow_keys, key
lazy from ccq_tui.app.home.standing import standing

_KINDS = "game", "prize", "tool"
_A, _B, _DIM, _LIT = "[$secondary]", "[$warning]", "[$text-muted]", "[$primary]"
LOGO = f"""\
{_A}▄▀▀▀ ▄▀▀▀[/] {_B}▄▀▀▄[/]    {_LIT}▀▀█▀▀ █  █ ▀█▀[/]
{_A}█    █   [/] {_B}█ ▄█[/] {_DIM}▀▀[/] {_LIT}  █   █  █  █ [/]
{_A} ▀▀▀  ▀▀▀[/] {_B} ▀▀▀▄[/]   {_LIT}  ▀    ▀▀  ▀▀▀[/]"""


class Destination(NamedTuple):
    """The picture is markup."""

    key: str
    title: str
    about: str
    picture: str = ""

    @property
    def action(self) -> str:
        own = {"Ladder": "ladder", "Play a friend": "friend"}
        return own.get(self.title, f"open('{self.title.lower()}')")


ROWS = (
    (
        Destination("1", "Centipede", "Take the growing pot, or pass and risk it.", f"""\
{_A}●[/]{_LIT}━━━[/]{_B}●[/]{_LIT}━━━[/]{_A}◆[/]{_DIM}───[/]{_B}○[/]{_DIM}───╮[/]
{_DIM}│   │   │   │   │[/]
{_A}4   2  16   8  64[/]
{_B}1   8   4  32  16[/]"""),
        Destination("2", "Soccer", "Watch learned agents, or take them on.", f"""\
{_DIM}╭──┬──────────┬──╮[/]
{_DIM}│[/]{_A}┼┼[/]{_DIM}│[/] [reverse $warning] B [/]● \
[reverse $secondary] A [/] {_DIM}│[/]{_B}┼┼[/]{_DIM}│[/]
{_DIM}│[/]{_A}┼┼[/]{_DIM}│  ·    ·  │[/]{_B}┼┼[/]{_DIM}│[/]
{_DIM}╰──┴──────────┴──╯[/]"""),
        Destination("3", "Equilibria", "Type any game, and see it solved.", f"""\
{_DIM}╭────────┬────────╮[/]
{_DIM}│[/] {_A}6[/]   {_B}6[/]  {_DIM}│[/] {_A}2*[/]  {_B}7*[/] {_DIM}│[/]
{_DIM}│[/] {_A}7*[/]  {_B}2*[/] {_DIM}│[/] {_A}0[/]   {_B}0[/]  {_DIM}│[/]
{_DIM}╰────────┴────────╯[/]"""),
    ),
    (
        Destination("c", "Challenges", "Predict, play, and win stars."),
        Destination("l", "Ladder", "Beat six opponents at soccer."),
        Destination("p", "Practice", "Five new problems every day."),
        Destination("f", "Play a friend", "Here, or host a whole class."),
    ),
    (
        Destination("4", "Lab", "Train agents, and compare."),
        Destination("5", "Tournament", "Every agent meets the rest."),
        Destination("6", "Trees", "Games played in turns."),
        Destination("7", "Arena", "Repeat and evolve a table."),
    ),
)  # fmt: skip


class Card(Widget, can_focus=True):
    BINDINGS = [Binding("enter,space", "press", "Open")]

    def __init__(self, offer: Destination) -> None:
        super().__init__(classes="panel")
        self.border_title, self.offer = f"{offer.key}  {offer.title}", offer
        self._text = Content.from_markup(f"{offer.picture}\n\n{offer.about}".lstrip("\n"))

    def render(self) -> Content:
        return self._text

    def tell(self, score: str, upcoming: str) -> None:
        if len(upcoming) > self.size.width > 0:
            upcoming = upcoming.removeprefix("Next: ")
        self._text = Content.assemble((score, "bold $warning"), f"\n{upcoming}")
        self.add_class("told").refresh()

    @on(Click)
    async def action_press(self) -> None:
        await self.app.run_action(self.offer.action)


class HomeScreen(Page[None]):
    TITLE = "ccq-tui"
    AUTO_FOCUS = "Card"
    BINDINGS = [
        *(key(x.key, f"app.{x.action}", x.title, f"{x.title}: {x.about}") for x in chain(*ROWS)),
        *arrow_keys(),
        key("o", "app.settings", "Settings", "Theme, chart dots and numbers", show=True),
        Binding("ctrl+p", "app.command_palette", "Commands"),
        Binding("q", "app.quit", "Quit"),
        COMMON_KEYS[0],
    ]
    HELP_TEXT = """\
Game theory asks what people should do when each one's best choice depends on the others'. The \
[b]challenges[/] teach it from the start.

A [b]Nash equilibrium[/] is a plan for each player that nobody can improve on alone. A \
[b]correlated equilibrium[/] adds a referee, whose private advice nobody wants to disobey. \
[b]Learners[/] are programs that find such plans by trial and error, or fail to, and an \
[b]agent[/] is any player that is not a person.

Each screen's footer shows its main keys, which can be clicked, and [b]F1[/] lists them all. On \
many, [b]g[/] picks the game, [b]o[/] sets the options, [b]w[/] says why, [b]y[/] lets you play, \
and [b]n[/] starts anew. [b]Esc[/] goes back.
"""

    def __init__(self) -> None:
        super().__init__()
        self._rows = [[Card(offer) for offer in row] for row in ROWS]

    def body(self) -> ComposeResult:
        with Vertical(id="welcome"):
            yield Static(LOGO, id="logo")
            yield Static(
                "A game-theory playground. New here? [@click=app.open('challenges')]Press c for "
                "your first challenge[/].",
                id="motto",
            )
            yield from (Row(*row, classes=kind) for row, kind in zip(self._rows, _KINDS))

    def take_request(self) -> None:
        """The first frame does not wait for the store."""

        def read() -> dict[str, tuple[str, str]]:
            return standing(self.app.settings.get("challenges"))

        def tell(found: dict[str, tuple[str, str]]) -> None:
            for card in self._rows[1][:3]:
                card.tell(*found[card.offer.title])
            if not found["Challenges"][0].startswith("★ 0"):
                self.show("#motto", "A game-theory playground.")

        super().take_request()
        self.show("#context", "Centipede, soccer and equilibria")
        self.run_job(read, tell)

    def job_failed(self, message: str) -> None:
        self.app.warn_once(message)

    def action_move(self, down: int, across: int) -> None:
        places = ((y, row.index(x)) for y, row in enumerate(self._rows) for x in row if x.has_focus)
        y, x = next(places, (0, 0))
        row = self._rows[(y + down) % len(self._rows)]
        row[(x + across) % len(row) if across else min(x, len(row) - 1)].focus()
