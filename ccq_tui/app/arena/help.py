"""The Arena's keys and help."""

from textual.binding import Binding, BindingType

from ccq_tui.app.shared.page import COMMON_KEYS, key

BINDINGS: list[BindingType] = [
    key("tab", "tab(1)", "Tabs", "Go to the next tab", show=True),
    key("shift+tab", "tab(-1)", "", "Go to the tab before"),
    key("g", "games", "Game", "Choose a table", show=True),
    *(Binding(str(n), f"do('digit', [{n}])", show=False) for n in range(10)),
    Binding("enter", "do('pick')", show=False),
    Binding("up", "do('move', [-1, 0])", show=False),
    Binding("down", "do('move', [1, 0])", show=False),
    Binding("left", "do('move', [0, -1])", show=False),
    Binding("right", "do('move', [0, 1])", show=False),
    key("space", "do('pause')", "Pause", "Play or pause. → makes one step.", show=True),
    key("l", "do('rule')", "Learner", "Evolve by the next kind of learning", show=True),
    key("r", "do('referee')", "Referee", "Play with a referee, or without", show=True),
    key("n", "do('again')", "New", "Evolve from a new random start", show=True),
    key("n", "do('new')", "New", "Play a new series", show=True),
    key("m", "do('make')", "Make one", "Make a strategy of your own, or edit it", show=True),
    key("t", "do('train')", "Train", "Train learners on this table in the Lab", show=True),
    key("w", "do('why')", "Why", "The working, or in Evolve, who can invade", show=True),
    key("v", "do('view')", "View", "Switch between time and the payoff plane", show=True),
    key("o", "do('options')", "Options", "This tab's options", show=True),
    key("right_square_bracket", "do('noise', [1])", "", "More noise"),
    key("left_square_bracket", "do('noise', [-1])", "", "Less noise"),
    key("greater_than_sign", "do('patience', [1])", "", "A larger chance of going on"),
    key("less_than_sign", "do('patience', [-1])", "", "A smaller chance of going on"),
    key("delete", "do('delete')", "", "Delete the chosen strategy of your own"),
    key("f", "do('figure')", "Figure", "Save the picture as SVG, PNG or PDF", show=True),
    key("x", "do('export')", "CSV", "Export as CSV", show=True),
    key("e", "table", "", "Open the table in Equilibria"),
    *COMMON_KEYS,
]

HELP_TEXT = """\
[b]Play[/] rounds of any table. A [b]referee[/] draws a cell and tells each player only its own \
part. The advice is a [b]correlated equilibrium[/] if disobeying never pays on average.

In the [b]Tournament[/], strategies for repeated play all meet each other. With \
[b]noise[/], a move sometimes comes out wrong. [b]Patience[/] is the chance that a match goes on, \
and that tab shows how much of it keeps both players at a cell. In [b]Population[/], the \
strategies that score more spread.

[b]Evolve[/] shows players who learn, or populations that breed. Arrows show where play is pulled, \
and a click starts it there. A mix is [b]evolutionarily stable[/] if no small group of mutants can \
invade it.
"""
