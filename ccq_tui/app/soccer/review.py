"""A dialog of the moves that cost the most."""

from collections.abc import Callable

from textual.content import Content

from ccq_tui.app.shared.dialogs import Dialog, Picker
from ccq_tui.app.shared.lists import Option
from ccq_tui.app.shared.reader import Reader
from ccq_tui.engine.markov.exact import Solved
from ccq_tui.engine.markov.game import PLAYERS
from ccq_tui.engine.markov.match import Match
from ccq_tui.engine.markov.review import mistakes
from ccq_tui.views.markov.commentary import move_name
from ccq_tui.views.markov.inspector import points


def review(
    match: Match, seats: tuple[int, ...], exact: Solved, go_to: Callable[[int], None]
) -> Dialog:
    found = [(mistake, seat) for seat in seats for mistake in mistakes(match, seat, exact)]
    title = "Costliest moves, against the exact solution"
    if not found:
        return Reader(title, [Content("\nNo move so far has cost anything.\n")])
    options = []
    for mistake, seat in sorted(found, key=lambda item: -item[0].cost)[:12]:
        state = match.moves[mistake.index].before
        who = PLAYERS[seat] if match.agents[seat] else "You"
        played, better = (
            move_name(match.game, state, seat, a) for a in (mistake.played, mistake.better)
        )
        heading = f"Move {mistake.index + 1} cost {points(match.game, mistake.cost)}"
        options.append(
            Option(str(mistake.index), heading, f"{who} chose {played}; {better} was better.")
        )
    return Picker(title, options, lambda index: go_to(int(index)))
