"""The Centipede screen's keys and help."""

from textual.binding import BindingType

from ccq_tui.app.play import help
from ccq_tui.app.shared.page import COMMON_KEYS, key

BINDINGS: list[BindingType] = [
    key("t", "take(True)", "Take", "Take", show=True),
    key("p", "take(False)", "Pass", "Pass", show=True),
    key("1", "opponent(0)", "", "Play the students of 1992"),
    key("2", "opponent(1)", "", "Play the trained agent"),
    key("3", "opponent(2)", "", "Play the subgame perfect equilibrium"),
    key("4", "opponent(3)", "", "Play a mystery opponent"),
    key("left", "look(-1)", "", "Look left along the tree, or take the next induction step"),
    key("right", "look(1)", "", "Look right along the tree, or go an induction step back"),
    *help.KEYS,
    key("r", "history", "Results", "Show your earlier results", show=True),
    key("i", "edit", "", "Edit the payoffs"),
    *COMMON_KEYS,
]

TOOLS = (
    "[@click=screen.swap]b swap seats[/]  [@click=screen.edit]i edit payoffs[/]  "
    "[@click=screen.table]e as a table[/]  [@click=screen.new]n new series[/]"
)
PEOPLE = "People played 6 moves, doubling: Palacios-Huerta and Volij 2009"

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
{help.HELP_TEXT}"""
