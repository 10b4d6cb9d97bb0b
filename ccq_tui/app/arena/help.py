"""The Arena's keys and help."""

from textual.binding import Binding, BindingType

from ccq_tui.app.shared.page import COMMON_KEYS, key

BINDINGS: list[BindingType] = [
    key("tab", "tab(1)", "Tabs", "Go to the next tab", show=True),
    key("shift+tab", "tab(-1)", "", "Go to the tab before"),
    key("g", "games", "Game", "Choose a table", show=True),
    Binding("up", "do('move', [-1, 0])", show=False),
    Binding("down", "do('move', [1, 0])", show=False),
    Binding("left", "do('move', [0, -1])", show=False),
    Binding("right", "do('move', [0, 1])", show=False),
    key("space", "do('pause')", "Pause", "Play or pause. → makes one step.", show=True),
    key("l", "do('rule')", "Learner", "Evolve by the next kind of learning", show=True),
    key("n", "do('again')", "New", "Evolve from a new random start", show=True),
    key("w", "do('why')", "Why", "The working, or in Evolve, who can invade", show=True),
    key("v", "do('view')", "View", "Switch between time and the payoff plane", show=True),
    key("o", "do('options')", "Options", "This tab's options", show=True),
    key("right_square_bracket", "do('nudge', [1, 0])", "", "More noise"),
    key("left_square_bracket", "do('nudge', [-1, 0])", "", "Less noise"),
    key("greater_than_sign", "do('nudge', [0, 1])", "", "A larger chance of going on"),
    key("less_than_sign", "do('nudge', [0, -1])", "", "A smaller chance of going on"),
    key("y", "play", "Play", "Play this table yourself", show=True),
    key("r", "tournament", "Ranking", "Rank the strategies in a tournament", show=True),
    key("t", "train", "Train", "Train learners on this table in the Lab", show=True),
    key("f", "do('figure')", "Figure", "Save the picture as SVG, PNG or PDF", show=True),
    key("x", "do('export')", "CSV", "Export as CSV", show=True),
    key("e", "table", "", "Open the table in Equilibria"),
    *COMMON_KEYS,
]

HELP_TEXT = """\
[b]Patience[/] is the chance that a match goes on for another round. That tab shows how much of it \
keeps both players at a cell.

In [b]Population[/], strategies for repeated play all meet each other, and those that score more \
spread. With [b]noise[/], a move sometimes comes out wrong.

[b]Evolve[/] shows players who learn, or populations that breed. Arrows show where play is pulled, \
and a click starts it there. A mix is [b]evolutionarily stable[/] if no small group of mutants can \
invade it.
"""
