"""The Equilibria screen's keys and help."""

from textual.binding import BindingType

from ccq_tui.app.shared.page import COMMON_KEYS, key

BINDINGS: list[BindingType] = [
    key("g", "games", "Games", "Choose a classic game, or one of your own", show=True),
    key("a,pagedown", "answer", "Answers", "Next answer", show=True),
    key("A,pageup", "previous_answer", "", "Previous answer"),
    key("w", "why", "Why", "Show all the working for this answer", show=True),
    key(
        "v", "picture", "View", "Switch pictures or, past 2x2, give the table more room", show=True
    ),
    key("k", "check", "Check", "Check whether a distribution is a CE", show=True),
    key("s,ctrl+s,x", "save", "Save", "Save as .nfg, CSV, Markdown or LaTeX", show=True),
    key("ctrl+o", "open_file", "", "Open a file"),
    key("right_square_bracket", "nudge(1)", "", "Nudge this payoff up"),
    key("left_square_bracket", "nudge(-1)", "", "Nudge this payoff down"),
    key("r", "add(0)", "", "Add a row"),
    key("c", "add(1)", "", "Add a column"),
    key("R", "remove(0)", "", "Remove this row"),
    key("C", "remove(1)", "", "Remove this column"),
    key("l", "rename", "", "Rename strategies, players and the game"),
    key("u,ctrl+z", "undo", "", "Undo"),
    key("U,ctrl+y", "undo(True)", "", "Redo"),
    key("d", "decimals", "", "Switch between fractions and decimals"),
    key("space", "pause", "", "Stop or resume a long calculation"),
    *COMMON_KEYS,
]

HOW_TO_EDIT = (
    "Type over any payoff, or paste a table. Arrows and Tab move.\n"
    "] and [ nudge a payoff, l renames things, and Ctrl+O opens a file."
)
TOOLS = (
    "row [@click=screen.add(0)]r+[/] [@click=screen.remove(0)]R-[/]  "
    "column [@click=screen.add(1)]c+[/] [@click=screen.remove(1)]C-[/]  "
    "[@click=screen.undo]u undo[/]"
)

HELP_TEXT = """\
One player picks a row and the other a column. Each cell shows what the [$secondary]row \
player[/] gets, and then the [$warning]column player[/]. A star marks a [b]best response[/].

In a [b]Nash equilibrium[/] (●) both play best responses, perhaps at random. In a [b]correlated \
equilibrium[/] (CE) a referee draws a cell and tells each player only its own part, and nobody \
gains by disobeying. U is the CE with the largest total, E the best for the worse off, and R the \
best for the better off. In L, each follows its own favourite CE, which may go wrong.

The [b]payoff plane[/] outlines all that is possible, and dots what a CE can give. In the \
[b]best-response diagram[/], equilibria lie where the two lines meet.

Type 3, -0.5 or 1/3 over a payoff. Tab or a comma moves on, Enter edits in place, and Esc \
abandons the typing. Pasting a table replaces this one, which stays under Games.
"""
