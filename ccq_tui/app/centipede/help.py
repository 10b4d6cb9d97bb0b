"""The Centipede screen's keys and help."""

from textual.binding import BindingType

from ccq_tui.app.shared.page import COMMON_KEYS, key

BINDINGS: list[BindingType] = [
    key("t", "take", "Take", "Take", show=True),
    key("p", "pass", "Pass", "Pass", show=True),
    key("space,enter", "go_on", "Go on", "Next round, or pause a game between agents", show=True),
    key("w", "why", "Why", "Step through backward induction", show=True),
    key("o", "options", "Opponent", "Choose the players, payoffs and length", show=True),
    key("e", "table", "Table", "Open the normal form in Equilibria", show=True),
    key("left", "look(-1)", "", "Look left along the tree, or take the next induction step"),
    key("right", "look(1)", "", "Look right along the tree, or go an induction step back"),
    key("g", "edit", "", "Edit the payoffs"),
    key("b", "swap", "", "Swap seats"),
    key("n", "new", "", "New series"),
    key("h", "history", "", "Show your history"),
    key("x", "export", "", "Export your history as CSV"),
    *COMMON_KEYS,
]

TOOLS = (
    "[@click=screen.swap]b swap seats[/]  [@click=screen.edit]g edit payoffs[/]  "
    "[@click=screen.history]h history[/]  [@click=screen.new]n new series[/]"
)

PEOPLE = "People: 3-turn doubling game, via Palacios-Huerta and Volij 2009"

HELP_TEXT = """\
Two players take turns. At each node the mover [b]takes[/], which ends the game with the payoffs \
below it, or [b]passes[/], which lets the stakes grow.

[b]Backward induction[/] starts at the last node: the mover there does best to take. Knowing \
that, so does the one before, and so on to the start. This [b]subgame perfect equilibrium[/] \
ends the game at once, although both could have had more.

People rarely play that way, though chess players come close. The [b]bandit[/] learns by trying \
whole strategies and keeping their average payoffs. With linear payoffs it learns to take at \
once; with doubling payoffs it learns to pass. [b]Quantal response[/] makes mistakes, and fewer \
as its [b]lambda[/] grows.

The people's charts are for the 3-turn doubling game that they played: McKelvey and Palfrey's \
students (1992) and Palacios-Huerta and Volij's chess players ("Field Centipedes", 2009).
"""
