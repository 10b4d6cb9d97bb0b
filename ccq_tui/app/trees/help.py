"""The Trees screen's keys and help."""

from textual.binding import Binding, BindingType

from ccq_tui.app.shared.page import COMMON_KEYS, key

BINDINGS: list[BindingType] = [
    Binding("left", "step(-1)", "Last step", priority=True),
    Binding("right,space", "step(1)", "Next step", priority=True),
    key("i", "edit", "Edit", "Edit the outline", show=True),
    key("w", "why", "Why", "Why the chosen answer holds", show=True),
    key("r", "induction", "Roll back", "Roll back: step through backward induction", show=True),
    key("y", "play", "Play", "Play this tree", show=True),
    key("g", "games", "Game", "Choose a classic tree, or an earlier one of yours", show=True),
    key("e", "table", "Table", "Open the reduced normal form in Equilibria", show=True),
    key("t", "train", "Train", "Train CFR+ on it in the Lab", show=True),
    key("s,ctrl+s", "save", "Save", "Save as an outline, .efg, LaTeX or SVG", show=True),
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

Each point of choice, and each ending, is a [b]node[/]. With [b]perfect information[/], everyone \
sees every move. A [b]subgame[/] is all that follows one such node. The [b]normal form[/] is a \
table of whole plans, and [b]CFR+[/] is a learner that shifts towards the moves that it regrets \
not making.

A [b]Nash equilibrium[/] may rest on a threat that nobody would carry out. One that is an \
equilibrium in every subgame, reached or not, is [b]subgame perfect[/]. In the picture, heavy \
moves are played, and dashed ones would be. Tab goes to the picture, where the arrows move, space \
folds, and + and - fold whole levels.
"""
