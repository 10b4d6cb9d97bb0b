"""A dialog of the moves that cost the most."""

from collections.abc import Callable, Sequence

from textual.content import Content

from ccq_tui.app.shared.dialogs import Dialog, Picker
from ccq_tui.app.shared.lists import Option
from ccq_tui.app.shared.reader import Reader
from ccq_tui.engine.markov.game import PLAYERS
from ccq_tui.engine.markov.match import Match
from ccq_tui.engine.markov.review import Mistake
from ccq_tui.views.markov.commentary import move_name
from ccq_tui.views.markov.inspector import points


def review(match: Match, found: Sequence[Mistake], go_to: Callable[[int], None]) -> Dialog:
    title = "Costliest moves, on average against this opponent"
    if not found:
        return Reader(title, [Content("\nNo move so far has cost anything.\n")])
    options = []
    for mistake in found[:12]:
        state, seat = match.moves[mistake.index].before, mistake.seat
        who = PLAYERS[seat] if match.agents[seat] else "You"
        played, better = (
            move_name(match.game, state, seat, a) for a in (mistake.played, mistake.better)
        )
        heading = f"Move {mistake.index + 1} cost {points(match.game, mistake.cost)}"
        options.append(
            Option(str(mistake.index), heading, f"{who} chose {played}; {better} was better.")
        )
    return Picker(title, options, lambda index: go_to(int(index)))
