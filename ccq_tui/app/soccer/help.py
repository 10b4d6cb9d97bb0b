"""The Soccer screen's keys and help."""

from textual.binding import Binding, BindingType

from ccq_tui.app.shared.page import COMMON_KEYS, key

BINDINGS: list[BindingType] = [
    *(
        Binding(arrow, f"arrow('{way}')", show=False)
        for arrow, way in zip(("up", "down", "right", "left"), "NSEW")
    ),
    Binding("tab", "other_player", "Other player"),
    Binding("space", "give_ball", "Give ball"),
    Binding("enter", "done", "Done"),
    Binding("space", "stay", "Stay"),
    Binding("enter,space", "act", "Play it"),
    key("space", "pause", "Pause", "Pause", show=True),
    key("space", "play", "Play", "Play on", show=True),
    key("full_stop", "step(1)", "", "Step forward (also → when watching)"),
    key("comma", "step(-1)", "", "Step back (also ← when watching)"),
    key("plus,equals_sign", "speed(1)", "", "Faster"),
    key("minus", "speed(-1)", "", "Slower"),
    key("home", "step(-1000000)", "", "Go to the start of the match"),
    key("end", "step(1000000)", "", "Go to the latest move"),
    key("o", "options", "Agents", "Choose the agents and the seed", show=True),
    key("y", "join(True)", "You play", "Play yourself", show=True),
    key("y", "join(False)", "Watch", "Go back to watching", show=True),
    key("w", "why", "Why", "See which moves cost the most", show=True),
    key("i", "inspect", "Inspect", "Show the Q tables and the signal", show=True),
    key("g", "games", "Game", "Choose another game", show=True),
    key("e", "table", "", "Open this state's stage game in Equilibria"),
    key("p", "place", "", "Put the players and the ball anywhere"),
    key("b", "swap", "", "Swap sides"),
    key("n", "new", "", "New match, with a new seed"),
    *COMMON_KEYS,
]

HELP_TEXT = """\
Both players choose a move at once. Often no fixed move is safe, so good play is a [b]mix[/] of \
moves. The bars show each side's mix. A state's [b]value[/] is the discounted payoff to expect \
from it, and its [b]Q table[/] holds that for each pair of moves. That table is a small game in \
its own right, and the learners differ only in how they solve it.

To play, press [b]y[/]. On a pitch the arrows move you, and space stays put. A game with no board \
shows its state and rewards: the arrows pick an action, and Enter plays it. The timeline can be \
clicked and dragged, and the same seed replays the same match.

In soccer a coin decides whose move goes first. Running into the other player fails, and loses \
the ball if you had it. The ball in the [$secondary]A[/] end is a win for A, whoever carried it \
there. In the grid games both move together, there is no ball, and both can win.

When both sides come from one CE run, a referee draws one [b]signal[/] for both. Otherwise each \
draws alone.
"""
