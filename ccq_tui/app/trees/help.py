"""The Trees screen's keys and help."""

from textual.binding import Binding, BindingType

from ccq_tui.app.shared.page import COMMON_KEYS, key
from ccq_tui.app.shared.parameters import PARAMETER_KEYS

BINDINGS: list[BindingType] = [
    Binding("left", "step(-1)", "Last step", priority=True),
    Binding("right,space", "step(1)", "Next step", priority=True),
    key("n", "edit", "Edit", "Edit the outline or the rule", show=True),
    key("i", "sweep", "What if", "Chart the outcomes against a parameter", show=True),
    Binding("i", "edit", show=False),  # With no parameter, there is one to add first.
    key("w", "why", "Why", "Why the chosen answer holds", show=True),
    key("r", "induction", "Roll back", "Roll back: step through backward induction", show=True),
    key("y", "play", "Play", "Play this tree", show=True),
    key("g", "games", "Game", "Choose a classic tree, or an earlier one of yours", show=True),
    key("e", "table", "Table", "Open the reduced normal form in Equilibria", show=True),
    key("t", "train", "Train", "Train CFR+ on it in the Lab", show=True),
    key("s,ctrl+s", "save", "Save", "Save as text, .efg, LaTeX, SVG, PNG or PDF", show=True),
    key("v", "picture", "", "Switch between the tree and each player's choices"),
    key("f", "figure", "", "Save the chart of choices as SVG, PNG or PDF"),
    *PARAMETER_KEYS,
    key("ctrl+o", "open", "", "Open a file"),
    key("h", "hide", "", "Hide or show the answers"),
    key("d", "decimals", "", "Fractions or decimals"),
    *COMMON_KEYS,
]

HELP_TEXT = """\
Name who moves first, and indent their moves below. After each move's colon come the payoffs, one \
for each player, or else who moves next. Lines that start with # tell the story.

  Chance
    Strong 9/10: Guest
      Beer: Rival \\[sees beer]
        Duel: 1, 0
        Leave: 3, 1

[b]Chance[/] moves by the chances that you give, or evenly. Nodes at which one player has the same \
label in brackets are an [b]information set[/]: that player cannot tell them apart.

Payoffs and chances may be formulas, such as 5-k or 1-p, and a line k = 3 gives a \
[b]parameter[/] its value. A [b]rule[/] needs no outline: [b]from[/] is a draw by chance, and \
[b]knowing[/] says what a player has seen.

  v from 0..4; x in 0..4 knowing v; y in 0..1 knowing x; (x-v)*y, (2v-x)*y

Each point of choice, and each ending, is a [b]node[/]. With [b]perfect information[/], everyone \
sees every move. A [b]subgame[/] is all that follows one such node. The [b]normal form[/] is a \
table of whole plans, and [b]CFR+[/] is a learner that shifts towards the moves that it regrets \
not making.

A [b]Nash equilibrium[/] may rest on a threat that nobody would carry out. One that is an \
equilibrium in every subgame, reached or not, is [b]subgame perfect[/]. It is [b]perfect \
Bayesian[/] if each move is also best for some belief about where play is. The [b]intuitive \
criterion[/] bars belief in a type that could only lose by its signal. In the picture, heavy \
moves are played, and dashed ones would be. Tab goes to the picture, where the arrows move, space \
folds, and + and - fold whole levels.
"""
