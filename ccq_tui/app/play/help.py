"""The keys and the help that every game's play screen has."""

from textual.binding import Binding, BindingType

from ccq_tui.app.shared.page import key

KEYS: list[BindingType] = [
    *(Binding(str(n), f"digit({n})", show=False) for n in range(10)),
    Binding("left,up", "choose(-1)", show=False),
    Binding("right,down", "choose(1)", show=False),
    key("space,enter", "go_on", "Go on", "Go on to the next round, or the next series", show=True),
    key("space,enter", "pause", "Pause", "Pause a game between agents", show=True),
    key("enter", "move", "Play it", "Make the chosen move, or type its number", show=True),
    key("y", "join(True)", "Play", "Play yourself", show=True),
    key("y", "join(False)", "", "Leave your seat to an agent, and watch"),
    key("w", "why", "Why", "See the reasoning behind the best moves", show=True),
    key("o", "options", "Options", "Choose who plays, and for how long", show=True),
    key("g", "games", "Game", "Choose another game, of any kind", show=True),
    key("v", "view", "View", "Switch between the result and the last round", show=True),
    key("n", "new", "New", "Start a new series"),
    key("b", "swap", "", "Swap sides"),
    key("e", "table", "", "Open it as a table in Equilibria"),
    key("x", "export", "", "Export the rounds as CSV"),
]

HELP_TEXT = """
Every game is played alike. [b]o[/] puts you, a friend or an agent in any seat, and space goes on \
to the next round. [b]Equilibrium[/] plays by theory, and [b]Best response[/] exploits whomever it \
faces. [b]Par[/] is what the best choices against your opponent earn on average. Your own are \
judged by what you could know, and never by how the chances fell.
"""
