"""The Tournament's keys and help."""

from textual.binding import Binding, BindingType

from ccq_tui.app.shared.page import COMMON_KEYS, key

BINDINGS: list[BindingType] = [
    Binding("up", "move(-1, 0)", show=False),
    Binding("down", "move(1, 0)", show=False),
    Binding("left", "move(0, -1)", show=False),
    Binding("right", "move(0, 1)", show=False),
    key("enter", "match", "Watch", "Watch this match", show=True),
    key("v", "view", "View", "Switch between the league and the pairings", show=True),
    key("c", "cancel", "Cancel", "Cancel the tournament", show=True),
    key("o", "options", "Entrants", "Choose who takes part", show=True),
    key("g", "games", "Game", "Choose another game, of any kind", show=True),
    key("m", "make", "Make one", "Make a strategy of your own, or edit it", show=True),
    key("delete", "delete", "", "Delete the chosen strategy of your own"),
    key("r", "conditions", "", "Set the rounds and the noise"),
    key("right_square_bracket", "nudge(1, 0)", "", "More noise"),
    key("left_square_bracket", "nudge(-1, 0)", "", "Less noise"),
    key("greater_than_sign", "nudge(0, 1)", "", "A larger chance of going on"),
    key("less_than_sign", "nudge(0, -1)", "", "A smaller chance of going on"),
    key("a", "arena", "Evolve", "Let the strategies spread by score, in the Arena", show=True),
    key("x", "export", "", "Export the table as CSV"),
    key("f", "figure", "", "Save a picture of the scores"),
    key("n", "new", "", "Run the tournament again"),
    *COMMON_KEYS,
]

HELP_TEXT = """\
Every entrant meets every other in both seats, so that neither gains from a better start. No games \
are sampled: the figures come from the exact chance of every position, and are in the game's own \
payoffs, such as 100 for a goal. One [b]beats[/] another if its total over the two seats is \
larger.

Picking an entrant is itself a game, and the [b]best mix[/] is its equilibrium: a blend against \
which no entrant does better than it does itself. Entrants are ranked by their score against that \
mix, which is called [b]Nash averaging[/]. Beating a weak entrant hard raises the mean score, but \
wins nothing here.

Those that are level are ranked by [b]exploitability[/]: how much a perfect opponent, who need not \
be in the field, would gain. Where one's gain is not always the other's loss, the ranking goes by \
each entrant's own score, and not by its lead.

A [b]table[/] is repeated, and there the best mean score wins, as in Axelrod's tournaments. With \
[b]noise[/], a move sometimes comes out wrong. [b]Patience[/] is the chance that a match goes on.

[b]o[/] describes each entrant. Runs saved in the Lab can take part. Click a row or a cell twice \
to watch that match.
"""
