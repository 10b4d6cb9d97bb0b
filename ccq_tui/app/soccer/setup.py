"""Who plays a Markov game, on the ladder or off it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Self

from ccq_tui.app.play.setup import Asked, Reading, Setup
from ccq_tui.app.requests import LadderRequest, PlayRequest
from ccq_tui.app.shared.dialogs import Picker
from ccq_tui.app.shared.fields import Field, field_for
from ccq_tui.app.shared.lists import Option
from ccq_tui.app.shared.roster import game_source
from ccq_tui.app.shared.shell import Shell
from ccq_tui.engine.agents.agent import Agent
from ccq_tui.engine.agents.habits import REMEMBERED, HabitReader
from ccq_tui.engine.catalogue.resolver import markov_game
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.settings import SEED
from ccq_tui.engine.learning.markov.shipped import require_solution
from ccq_tui.engine.play.kinds.markov_roster import MarkovRoster
from ccq_tui.engine.play.kinds.markov_rules import MarkovRules, has_ball, rules_of, sightings
from ccq_tui.engine.play.ladder import READER, READER_CLOCK, RUNGS
from ccq_tui.engine.play.roster import EQUILIBRIUM, fixed
from ccq_tui.engine.play.series import PERSON, AnySeries, Series
from ccq_tui.engine.play.settings import GOALS
from ccq_tui.storage.library import storage_key
from ccq_tui.storage.progress import Ladder, record_match


class SoccerSetup(Setup):
    KIND = "Markov game"

    @classmethod
    def of(cls, app: Shell, asked: Asked, last: Setup, seed: int) -> Self:
        if not isinstance(asked, LadderRequest):
            return super().of(app, asked, last, seed)
        rung = app.load(Ladder.load, Ladder()).climbed if asked.rung is None else asked.rung
        rung = min(rung, len(RUNGS) - 1)
        seats = PERSON, EQUILIBRIUM if RUNGS[rung].agent == READER else RUNGS[rung].agent
        setup = super().of(app, PlayRequest(markov_game("soccer"), seats), cls(app), seed)
        return replace(setup, fixed=partial(rung_series, rung), rung=rung)

    @classmethod
    def usual_request(cls, app: Shell) -> PlayRequest:
        game, *agents = app.settings.get("soccer", [None])
        return PlayRequest(markov_game(game_source(app.own, game)), agents)

    def usual_seats(self) -> Sequence[str]:
        return "uce-q" if "uce-q" in self.roster.built_in else "foe-q", "q"

    def fields(self) -> list[Field]:
        return [field_for(SEED, self.values)]

    def read(self) -> Reading:
        return self.game, {"goals": GOALS.default if has_ball(self.game) else None}, None

    def remember(self) -> None:
        self.app.remember("soccer", [storage_key(self.game), *self.seats])


def ladder_picker(ladder: Ladder, play: Callable[[int], None]) -> Picker:
    """The top rung is listed first."""
    options: list[Option] = []
    for number, rung in enumerate(RUNGS):
        wins, played = ladder.wins(rung.agent), len(ladder.scores.get(rung.agent, ()))
        best = ", best {}:{}".format(*min(wins, key=lambda score: score[1])) if wins else ""
        record = f"Won {len(wins)} of {played}{best}. " if played else ""
        mark = "✓" if wins else "▸" if number == ladder.climbed else " "
        options.append(Option(str(number), f"{mark} {number + 1} {rung.title}", record + rung.hint))
    intro = f"Win a match to {GOALS.default} goals, and the next rung opens."
    current = str(min(ladder.climbed, len(RUNGS) - 1))
    locked = {option.key for option in options[ladder.climbed + 1 :]}
    return Picker("The ladder", options[::-1], lambda x: play(int(x)), current, intro, locked)


def rung_series(rung: int, seed: int) -> AnySeries:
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


def record_rung(app: Shell, rung: int, series: AnySeries) -> None:
    """Every match feeds the last opponent."""
    reader = HabitReader.of(require_solution(rules_of(series).game))
    noticed, (ours, theirs, _) = reader.notices(0, sightings(series.turns, 0)), series.state.tally
    app.keep(lambda: record_match(RUNGS[rung].agent, (ours, theirs), noticed))


def ladder_step(rung: int, series: AnySeries) -> tuple[int, str]:
    """The rung that follows a match, and the words that offer it."""
    if rules_of(series).winner(series.state) != 0:
        return rung, "Space: play it again."
    if rung + 1 == len(RUNGS):
        return rung, "You have climbed the whole ladder! Space: play it again."
    return rung + 1, f"Space: on to rung {rung + 2}, {RUNGS[rung + 1].title}."
