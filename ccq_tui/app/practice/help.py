"""The Practice screen's keys and help."""

from textual.binding import BindingType

from ccq_tui.app.shared.page import COMMON_KEYS, key

BINDINGS: list[BindingType] = [
    key("enter,space", "go_on", "Next", "Go on to the next problem", show=True),
    key("c", "copy", "Copy", "Copy your result, to share", show=True),
    key("n", "new", "New set", "Start a new set of problems", show=True, priority=True),
    key("g", "code", "Code", "Type a set's code, or go to today's", show=True, priority=True),
    key("left", "look(-1)", "", "Look back at an earlier problem"),
    key("right", "look(1)", "", "Look at the problem after"),
    key("x", "export", "Export", "Export your results, to hand in", show=True, priority=True),
    *COMMON_KEYS,
]

HELP_TEXT = """\
Each set has five problems, made from its [b]code[/]. Whoever types the same code gets the same \
problems, and each day's code is its date. Your first answer stands.

A cell is a [b]pure Nash equilibrium[/] if neither player gains by switching alone. In a [b]mixed \
equilibrium[/] each plays at random, with the chances that make the other's moves pay the same. \
[b]Backward induction[/] finds the best last moves, and then works back. A referee's private \
advice is a [b]correlated equilibrium[/] if obeying pays best on average, whatever you are told.
"""
