"""The home screen: what there is to do."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Grid, Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from ccq_tui.app.shared.page import COMMON_KEYS, Page, key

_A, _B, _DIM, _LIT = "[$secondary]", "[$warning]", "[$text-muted]", "[$primary]"
LOGO = f"""\
{_A}▄▀▀▀ ▄▀▀▀[/] {_B}▄▀▀▄[/]    {_LIT}▀▀█▀▀ █  █ ▀█▀[/]
{_A}█    █   [/] {_B}█ ▄█[/] {_DIM}▀▀[/] {_LIT}  █   █  █  █ [/]
{_A} ▀▀▀  ▀▀▀[/] {_B} ▀▀▀▄[/]   {_LIT}  ▀    ▀▀  ▀▀▀[/]"""

# The key, the action, the title, a picture and a line about it.
CARDS = (
    ("1", "open('centipede')", "Centipede", f"""\
{_A}●[/]{_LIT}━━━[/]{_B}●[/]{_LIT}━━━[/]{_A}◆[/]{_DIM}───[/]{_B}○[/]{_DIM}───╮[/]
{_DIM}│   │   │   │   │[/]
{_A}1   0   2   0   1[/]
{_B}0   1   0   2   1[/]""", "Take or pass against theory, a learner or real people."),
    ("2", "open('soccer')", "Soccer", f"""\
{_DIM}╭──┬──────────┬──╮[/]
{_DIM}│[/]{_A}┼┼[/]{_DIM}│[/] [reverse $warning] B [/]● \
[reverse $secondary] A [/] {_DIM}│[/]{_B}┼┼[/]{_DIM}│[/]
{_DIM}│[/]{_A}┼┼[/]{_DIM}│  ·    ·  │[/]{_B}┼┼[/]{_DIM}│[/]
{_DIM}╰──┴──────────┴──╯[/]""", "Watch learned agents play, or take them on yourself."),
    ("3", "open('equilibria')", "Equilibria", f"""\
{_DIM}╭────────┬────────╮[/]
{_DIM}│[/] {_A}6[/]   {_B}6[/]  {_DIM}│[/] {_A}2*[/]  {_B}7*[/] {_DIM}│[/]
{_DIM}│[/] {_A}7*[/]  {_B}2*[/] {_DIM}│[/] {_A}0[/]   {_B}0[/]  {_DIM}│[/]
{_DIM}╰────────┴────────╯[/]""", "Type a game and see every equilibrium, exactly."),
    ("4", "open('lab')", "Lab", "", "Train learners, and see who is best."),
    ("5", "open('tournament')", "Tournament", "", "Every agent against every other."),
    ("6", "open('trees')", "Trees", "", "Type a game tree, solve it, and play it."),
    ("7", "open('arena')", "Arena", "", "Play, repeat and evolve any table."),
)  # fmt: skip


class Card(Widget, can_focus=True):
    BINDINGS = [Binding("enter,space", "press", "Open")]

    def __init__(self, shortcut: str, action: str, title: str, picture: str, about: str) -> None:
        super().__init__(classes="panel" if picture else "panel small")
        self.border_title, self._action = f"{shortcut}  {title}", action
        self._text = Content.from_markup(f"{picture}\n\n{about}".lstrip("\n"))

    def render(self) -> Content:
        return self._text

    async def action_press(self) -> None:
        await self.app.run_action(self._action)

    async def on_click(self) -> None:
        await self.action_press()


class HomeScreen(Page[None]):
    TITLE = "ccq-tui"
    AUTO_FOCUS = "Card"
    BINDINGS = [
        *(
            key(shortcut, f"app.{action}", title, about)
            for shortcut, action, title, _, about in CARDS
        ),
        key("t", "app.tour", "Tour", "Take the five-minute tour", show=True),
        Binding("left", "move(-1)", show=False),
        Binding("right", "move(1)", show=False),
        Binding("up,down", "other_row", show=False),
        key("o", "app.settings", "Settings", "Theme, chart dots and numbers", show=True),
        Binding("ctrl+p", "app.command_palette", "Commands"),
        Binding("q", "app.quit", "Quit"),
        COMMON_KEYS[0],
        *COMMON_KEYS[2:],
    ]
    HELP_TEXT = """\
Game theory asks what people should do when each one's best choice depends on the others'.

A [b]Nash equilibrium[/] is a plan for each player that nobody can improve on alone. A \
[b]correlated equilibrium[/] adds a referee, whose private advice nobody wants to disobey. \
[b]Learners[/] are programs that find such plans by trial and error, or fail to.

On every screen, [b]g[/] picks the game, [b]o[/] sets the options, [b]w[/] says why, and \
[b]Esc[/] goes back. The keys in the footer can be clicked.
"""

    def body(self) -> ComposeResult:
        with Vertical(id="welcome"):
            yield Static(LOGO, id="logo")
            yield Static(
                "A game-theory playground. Pick a card, or [@click=app.tour]press t for a "
                "five-minute tour[/].",
                id="motto",
            )
            yield Grid(*(Card(*card) for card in CARDS))

    def begin(self, request: None) -> None:
        self.show("#context", "Centipede, soccer and equilibria")

    def action_move(self, by: int) -> None:
        cards = list(self.query(Card))
        current = cards.index(self.focused) if isinstance(self.focused, Card) else -by
        cards[(current + by) % len(cards)].focus()

    def action_other_row(self) -> None:
        cards = list(self.query(Card))
        current = cards.index(self.focused) if isinstance(self.focused, Card) else 0
        cards[current + 3 if current < 3 else min(current - 3, 2)].focus()
