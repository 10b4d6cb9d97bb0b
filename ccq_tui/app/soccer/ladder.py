"""The ladder on the Soccer screen: choosing a rung, and what its match leads to."""

from collections.abc import Callable

from ccq_tui.app.shared.dialogs import Picker
from ccq_tui.app.shared.lists import Option
from ccq_tui.app.shared.shell import Shell
from ccq_tui.engine.agents.habits import HabitReader
from ccq_tui.engine.agents.value_iteration import Solved
from ccq_tui.engine.play.ladder import GOALS, RUNGS
from ccq_tui.engine.play.markov_match import Match
from ccq_tui.storage.progress import Ladder, record_match


def picker(ladder: Ladder, play: Callable[[int], None]) -> Picker:
    """The top rung is listed first."""
    options: list[Option] = []
    for number, rung in enumerate(RUNGS):
        wins, played = ladder.wins(rung.agent), len(ladder.scores.get(rung.agent, ()))
        best = ", best {}:{}".format(*min(wins, key=lambda score: score[1])) if wins else ""
        record = f"Won {len(wins)} of {played}{best}. " if played else ""
        mark = "✓" if wins else "▸" if number == ladder.climbed else " "
        options.insert(
            0, Option(str(number), f"{mark} {number + 1} {rung.title}", record + rung.hint)
        )
    return Picker(
        "The ladder",
        options,
        lambda number: play(int(number)),
        str(min(ladder.climbed, len(RUNGS) - 1)),
        intro=f"Win a match to {GOALS} goals, and the next rung opens.",
        locked={str(number) for number in range(ladder.climbed + 1, len(RUNGS))},
    )


def record(app: Shell, rung: int, match: Match, exact: Solved) -> None:
    """Every match feeds the last opponent."""
    noticed, (ours, theirs, _) = HabitReader.of(exact).notices(0, match.choices), match.tally
    app.keep(lambda: record_match(RUNGS[rung].agent, (ours, theirs), noticed))


def next_rung(rung: int, match: Match) -> int:
    return min(rung + (match.winner == 0), len(RUNGS) - 1)


def onward(rung: int, match: Match) -> str:
    if (after := next_rung(rung, match)) > rung:
        return f"Enter: on to rung {after + 1}, {RUNGS[after].title}."
    top = "You have climbed the whole ladder! " if match.winner == 0 else ""
    return f"{top}Enter: play it again."
