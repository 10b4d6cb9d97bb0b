"""The Lab's keys and help."""

from textual.binding import Binding, BindingType

from ccq_tui.app.shared.page import COMMON_KEYS, key

BINDINGS: list[BindingType] = [
    key("t", "train", "Train", "Train the ticked learners", show=True),
    Binding("space", "pause", "Pause", tooltip="Pause or resume training", priority=True),
    key("c", "cancel", "Cancel", "Cancel training", show=True),
    key("o", "options", "Options", "Settings: steps, target, seeds and opponent", show=True),
    key("k", "do('exploit')", "Beat it", "Watch a best response exploit the chosen run", show=True),
    key("u", "do('duel')", "Duel", "Play the chosen run against another", show=True),
    key("v", "chart", "Chart", "Next chart", show=True),
    key("g", "games", "Game", "Choose another game, or the centipede", show=True),
    key("m", "do('match')", "Match", "Watch the chosen run play as it trained", show=True),
    key("r", "rates", "", "Rates: alpha, epsilon and restarts"),
    key("p", "track", "", "Choose the Q value to track"),
    key("s,ctrl+s", "do('save')", "", "Name and save the chosen run"),
    key("l,ctrl+o", "do('load')", "", "Load a saved run"),
    key("f", "do('figure')", "", "Save a figure: exploitability, or Greenwald and Hall's"),
    key("x", "export", "", "Export the chosen run's curves, or a table of the runs, as CSV"),
    key("delete,backspace", "remove", "", "Remove the chosen run from the list"),
    *COMMON_KEYS,
]
MARKOV_ONLY = "exploit", "duel", "match", "rates", "track", "save", "load", "figure"
NEED_A_RUN = "exploit", "duel", "match", "save", "export", "remove"

HELP_TEXT = """\
[b]Exploitability[/] is what perfect opponents would gain against a run, and is 0 only at an \
equilibrium. A run has [b]converged[/] when that is within 1% of what is at stake. With several \
seeds, the line is the median and the band holds nine in ten.

Most learners keep a [b]Q table[/]: for each state and move, the payoff that they expect. Each \
step moves one entry, by a share [b]alpha[/], towards what just happened. [b]Q difference[/] is \
what Greenwald and Hall (2003) plot: how much one tracked entry changes. It fades for any learner \
as alpha does, so it proves little. [b]Tracked Q[/] shows whether that entry reaches its exact \
value.

A [b]seed[/] fixes a run's random draws, and [b]epsilon[/] is how often a learner tries a random \
move. The CE learners obey a [b]referee[/], whose private advice is a correlated equilibrium.

Space ticks a learner, and [b]a[/] all or none. Type several values in a setting, such as 0.1 \
0.01, to train with each. In the list of runs, Enter hides or shows a line. A saved run can play \
in Soccer and in tournaments. Under [b]g[/], the centipede's bandits train here too.
"""
