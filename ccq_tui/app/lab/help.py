"""The Lab's keys and help."""

from textual.binding import Binding, BindingType

from ccq_tui.app.shared.page import COMMON_KEYS, key

BINDINGS: list[BindingType] = [
    key("t", "train", "Train", "Train the ticked learners", show=True),
    Binding("space", "pause", "Pause", tooltip="Pause or resume training", priority=True),
    key("c", "cancel", "Cancel", "Cancel training", show=True),
    key("o", "options", "Settings", "Settings: steps, seeds, schedules and opponent", show=True),
    key("v", "chart", "Chart", "Next chart", show=True),
    key("g", "games", "Game", "Choose another game, or the centipede", show=True),
    key("m", "match", "Match", "Send the chosen run to the pitch", show=True),
    key("s,ctrl+s", "save", "Save", "Name and save the chosen run", show=True),
    key("x", "export", "", "Export the chosen run as CSV"),
    key("delete,backspace", "remove", "", "Remove the chosen run from the list"),
    *COMMON_KEYS,
]

HELP_TEXT = """\
A learner keeps a [b]Q table[/]: for each state and move, the payoff that it expects. Each step \
moves one entry, by a share [b]alpha[/], towards what just happened.

[b]Q difference[/] is the paper's figure: how much one tracked entry changes. It fades for any \
learner as alpha does, so it proves little. [b]Tracked Q[/] shows whether that entry reaches its \
exact value. [b]Exploitability[/] is what perfect opponents would gain, and is 0 only at an \
equilibrium. With several seeds, the line is the median and the band holds nine in ten.

Space ticks a learner. In the list of runs, Enter hides or shows a line. A saved run can play in \
Soccer and in tournaments. Under [b]g[/], the centipede's bandits train here too.
"""
