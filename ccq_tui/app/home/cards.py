"""What the home screen offers: the three games, the things to win, and the tools."""

from typing import NamedTuple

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
        Destination("f", "Play a friend", "Any game, at this keyboard."),
    ),
    (
        Destination("4", "Lab", "Train agents, and compare."),
        Destination("5", "Tournament", "Every agent meets the rest."),
        Destination("6", "Trees", "Games played in turns."),
        Destination("7", "Arena", "Repeat and evolve a table."),
    ),
)  # fmt: skip
