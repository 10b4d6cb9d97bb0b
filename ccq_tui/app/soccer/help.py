"""The Soccer screen's keys and help."""

from textual.binding import Binding, BindingType

from ccq_tui.app.play import help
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
    *help.KEYS,
    key("l", "ladder", "Ladder", "Climb the ladder of opponents", show=True),
    key("i", "inspect", "Inspect", "Show the Q tables and the signal", show=True),
    key("full_stop", "step(1)", "", "Step forward (also → when watching)"),
    key("comma", "step(-1)", "", "Step back (also ← when watching)"),
    key("plus,equals_sign", "speed(1)", "", "Faster"),
    key("minus", "speed(-1)", "", "Slower"),
    key("home", "step(-1000000)", "", "Go to the start of the match"),
    key("end", "step(1000000)", "", "Go to the latest move"),
    key("p", "place", "", "Put the players and the ball anywhere"),
    *(
        Binding(letter, f"friend('{way}')", show=False)
        for letter, way in zip("wsdaz", (*"NSEW", "stick"))
    ),
    *COMMON_KEYS,
]

HELP_TEXT = f"""\
Both players choose a move at once, and a coin decides whose goes first. Running into the other \
player fails, and loses the ball if you had it. The ball in the [$secondary]A[/] end is a goal for \
A, whoever carried it there. With the best play, whoever kicks off scores 2 times in 3, so \
kick-offs alternate. In the grid games both move together, there is no ball, and both can win.

To play, press [b]y[/], or climb the ladder with [b]l[/]. On a pitch the arrows move you, and \
space stays put. Of two people, A moves with w a s d and stays with z. In a game with no board the \
arrows pick an action, and Enter plays it. The timeline can be clicked and dragged, and the same \
seed replays the same match.

Often no fixed move is safe, so good play is a [b]mix[/] of moves. The bars show each side's. The \
[b]chance of winning[/] follows from those mixes. For you it takes those of [b]Equilibrium[/], the \
agent that plays by theory.

Most agents taught themselves, as in the Lab. [b]Q-learning[/] learns what each of its own moves \
earns, and the others what each pair of moves does.

In the inspector, a state's [b]value[/] is the payoff to expect from it, with later rewards \
counting for less. Its [b]Q table[/] holds that for each pair of moves. That table is a small game \
in its own right, and the learners differ only in how they solve it. The CE-Q learners solve it \
for a correlated equilibrium, so two from one run share a referee's [b]signal[/].
{help.HELP_TEXT}"""
