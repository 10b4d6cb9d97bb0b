"""A dialog of the moves that cost the most and, for a person at soccer, the luckiest."""

from collections.abc import Callable, Iterator

from textual.content import Content

from ccq_tui.app.shared.dialogs import Dialog, Picker
from ccq_tui.app.shared.lists import Option
from ccq_tui.app.shared.reader import Reader
from ccq_tui.engine.markov.game import PLAYERS
from ccq_tui.engine.play.kinds.markov_rules import MarkovSeries, has_ball, rules_of
from ccq_tui.engine.play.luck import goals, in_goals, swings
from ccq_tui.views.markov.commentary import story
from ccq_tui.views.markov.inspector import points

_TITLE = "Mistakes and luck, against this opponent"


def judged(series: MarkovSeries) -> tuple[str, list[Option]]:
    """For a job's thread: a summary, and a line for each move of note, keyed by its index."""
    rules, person = rules_of(series), series.person
    found = [(seat, series.slips(seat)) for seat in ((0, 1) if person is None else (person,))]
    if any(slips is None for _, slips in found):
        return "Moves are judged only against an agent, in a game of modest size.", []
    worst = sorted(
        ((x, seat) for seat, slips in found for x in slips or ()), key=lambda x: -x[0].cost
    )
    options = []
    for slip, seat in worst[: 12 if person is None else 8]:
        cost = goals(slip.cost) if rules.goals else points(rules.game, slip.cost)
        who = PLAYERS[seat] if person is None else "You"
        said = f"Cost {cost}. {who} chose {slip.played}; {slip.better} was better."
        options.append(_line(series, slip.turn, said))
    if person is None or not rules.goals:
        return "", options
    return in_goals(series, person) if series.endings else "", [*options, *_luck(series, person)]


def review_dialog(go_to: Callable[[Option], None], found: tuple[str, list[Option]]) -> Dialog:
    summary, options = found
    if not options:
        return Reader(_TITLE, [Content(f"\n{summary or 'No move so far has cost anything.'}\n")])
    listed = [option._replace(key=str(place)) for place, option in enumerate(options)]
    return Picker(_TITLE, listed, lambda place: go_to(options[int(place)]), intro=summary)


def _line(series: MarkovSeries, index: int, said: str) -> Option:
    turn, game = series.turns[index], "Kick-off" if has_ball(rules_of(series).game) else "Game"
    return Option(str(index), f"{game} {turn.round + 1}, move {turn.after.number}", said)


def _luck(series: MarkovSeries, seat: int) -> Iterator[Option]:
    lucks = [luck for luck, _ in swings(series, seat)]
    for index, luck in sorted(enumerate(lucks), key=lambda x: -round(abs(x[1]), 6))[:4]:
        if abs(luck) >= 0.1 and (move := series.turns[index].after.last):
            said = f"Luck {'gave' if luck > 0 else 'took'} {goals(luck)}."
            yield _line(series, index, f"{said} {story(rules_of(series).game, move)}")
