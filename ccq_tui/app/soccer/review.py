"""A dialog of the moves that cost the most and, for a person at soccer, the luckiest."""

from collections.abc import Callable, Iterator

from textual.content import Content

from ccq_tui.app.shared.compiler import wait_for_kernels
from ccq_tui.app.shared.dialogs import Dialog, Picker
from ccq_tui.app.shared.lists import Option
from ccq_tui.app.shared.reader import Reader
from ccq_tui.engine.markov.game import PLAYERS
from ccq_tui.engine.play.markov_match import Match
from ccq_tui.engine.play.markov_review import Mistake, Review, goals, mistakes, review
from ccq_tui.views.markov.commentary import move_name, story
from ccq_tui.views.markov.inspector import points

_TITLE = "Mistakes and luck, against this opponent"


def judged(match: Match) -> tuple[str, list[Option]]:
    """For a job's thread: a summary, and a line for each move of note, keyed by its index."""
    if not match.goals:
        wait_for_kernels()
    if not match.goals or match.person is None or not match.moves:
        return "", list(_mistakes(match, mistakes(match)[:12]))
    found = review(match, match.person)
    worst = sorted(found.mistakes, key=lambda mistake: -mistake.cost)[:8]
    return str(found), [*_mistakes(match, worst), *_luck(match, found)]


def review_dialog(summary: str, options: list[Option], go_to: Callable[[Option], None]) -> Dialog:
    if not options:
        return Reader(_TITLE, [Content(f"\n{summary or 'No move so far has cost anything.'}\n")])
    listed = [option._replace(key=str(place)) for place, option in enumerate(options)]
    return Picker(_TITLE, listed, lambda place: go_to(options[int(place)]), intro=summary)


def _mistakes(match: Match, found: list[Mistake]) -> Iterator[Option]:
    for mistake in found:
        state, seat = match.moves[mistake.index].before, mistake.seat
        who = PLAYERS[seat] if match.agents[seat] else "You"
        played, better = (
            move_name(match.game, state, seat, a) for a in (mistake.played, mistake.better)
        )
        cost = goals(mistake.cost) if match.goals else points(match.game, mistake.cost)
        heading = "Kick-off {}, move {}".format(*match.place_of(mistake.index))
        yield Option(
            str(mistake.index), heading, f"Cost {cost}. {who} chose {played}; {better} was better."
        )


def _luck(match: Match, found: Review) -> Iterator[Option]:
    swings = sorted(enumerate(found.swings), key=lambda swing: -round(abs(swing[1]), 6))
    for index, swing in (x for x in swings[:4] if abs(x[1]) >= 0.1):
        told = (
            f"Luck {'gave' if swing > 0 else 'took'} {goals(swing)}. "
            f"{story(match.game, match.moves[index])}"
        )
        yield Option(str(index), "Kick-off {}, move {}".format(*match.place_of(index)), told)
