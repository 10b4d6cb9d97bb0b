"""The ladder: choosing a rung, and what its match leads to."""

from collections.abc import Callable
from contextlib import suppress

from ccq_tui.app.shared.dialogs import Picker
from ccq_tui.app.shared.lists import Option
from ccq_tui.app.shared.shell import Shell
from ccq_tui.engine.agents.agent import Agent
from ccq_tui.engine.agents.habits import REMEMBERED, HabitReader
from ccq_tui.engine.catalogue.resolver import markov_game
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.play.kinds.markov_roster import MarkovRoster, require_solution
from ccq_tui.engine.play.kinds.markov_rules import MarkovRules, MarkovSeries, rules_of, sightings
from ccq_tui.engine.play.ladder import READER, READER_CLOCK, RUNGS
from ccq_tui.engine.play.roster import EQUILIBRIUM, fixed
from ccq_tui.engine.play.series import Series
from ccq_tui.engine.play.settings import GOALS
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
        intro=f"Win a match to {GOALS.default} goals, and the next rung opens.",
        locked={str(number) for number in range(ladder.climbed + 1, len(RUNGS))},
    )


def rung_series(rung: int, seed: int) -> MarkovSeries:
    """For a job's thread. The habit reader remembers the earlier matches, if they can be read."""
    game, name = markov_game("soccer"), RUNGS[rung].agent
    roster = MarkovRoster(game, READER_CLOCK if name == READER else None)
    if name == READER:
        seen = Ladder().choices
        with suppress(InputError):
            seen = Ladder.load().choices[-REMEMBERED:]
        reader: Agent = HabitReader.of(require_solution(game), seen)
        opponent = fixed(READER, RUNGS[rung].title, "", lambda: reader)
    else:
        opponent = roster.entrant(EQUILIBRIUM if name == "exact" else name)
    return Series(MarkovRules(roster, GOALS.default), [None, opponent], None, seed)


def record(app: Shell, rung: int, series: MarkovSeries) -> None:
    """Every match feeds the last opponent."""
    reader = HabitReader.of(require_solution(rules_of(series).game))
    noticed, (ours, theirs, _) = reader.notices(0, sightings(series.turns, 0)), series.state.tally
    app.keep(lambda: record_match(RUNGS[rung].agent, (ours, theirs), noticed))


def next_rung(rung: int, series: MarkovSeries) -> int:
    return min(rung + (rules_of(series).winner(series.state) == 0), len(RUNGS) - 1)


def onward(rung: int, series: MarkovSeries) -> str:
    if (after := next_rung(rung, series)) > rung:
        return f"Space: on to rung {after + 1}, {RUNGS[after].title}."
    won = rules_of(series).winner(series.state) == 0
    return f"{'You have climbed the whole ladder! ' * won}Space: play it again."
