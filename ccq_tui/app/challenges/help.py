"""The Challenges screen's keys and help."""

from textual.binding import Binding, BindingType

from ccq_tui.app.shared.page import COMMON_KEYS, key

BINDINGS: list[BindingType] = [
    key("enter", "play", "Play", "Play the chosen challenge", show=True, priority=True),
    Binding("y,space", "play", show=False),
    key("x", "export", "Export", "Export your results, to hand in", show=True),
    key("ctrl+o", "open", "Open a set", "Open a set of challenges from a file", show=True),
    key("g", "games", "Sets", "Choose among the sets that you have opened", show=True),
    *COMMON_KEYS,
]

_GO_ON = "Go on to the next challenge, or try a lost one again"
_WHY = "Hear the idea and the answer. Your prediction then stands."
VERDICT_BINDINGS: list[BindingType] = [
    key("enter", "go_on", "Go on", _GO_ON, show=True),
    key("w", "why", "Why", _WHY, show=True),
    key("n", "new", "Again", "Try this challenge again", show=True),
    *COMMON_KEYS,
]

HELP_TEXT = """\
A challenge asks for your prediction, lets you play, and then names the idea. Each has three \
stars. The first is for reaching the goal. With that, you get one for flawless play, and one for a \
right prediction. Your best is kept, and you can try as often as you like, but a prediction \
stands once you have been told the answer.

A score counts [b]luck aside[/]: each choice is judged by what it earns on average, given what you \
could know. So a lucky gamble wins nothing, and a sound move that goes wrong loses nothing. \
[b]Par[/] is what the best choices earn.

An instructor can write a set in a text file, which Ctrl+O opens. [b]x[/] exports your results, \
and [b]ccq-tui results[/] sums up a class's files.
"""
