"""Who plays a Markov game, on the ladder or off it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Self

from ccq_tui.app.play.setup import Asked, Reading, Setup
from ccq_tui.app.requests import LadderRequest, PlayRequest
from ccq_tui.app.shared.fields import Field, field_for
from ccq_tui.app.shared.roster import game_source
from ccq_tui.app.shared.shell import Shell
from ccq_tui.app.soccer.ladder import rung_series
from ccq_tui.engine.catalogue.resolver import markov_game
from ccq_tui.engine.core.settings import SEED
from ccq_tui.engine.play.kinds.markov_rules import has_ball
from ccq_tui.engine.play.ladder import READER, RUNGS
from ccq_tui.engine.play.roster import EQUILIBRIUM
from ccq_tui.engine.play.series import PERSON
from ccq_tui.engine.play.settings import GOALS
from ccq_tui.storage.library import storage_key
from ccq_tui.storage.progress import Ladder


class SoccerSetup(Setup):
    @classmethod
    def of(cls, app: Shell, asked: Asked, last: Setup | None, seed: int) -> Self:
        if not isinstance(asked, LadderRequest):
            return super().of(app, asked, last, seed)
        rung = app.load(Ladder.load, Ladder()).climbed if asked.rung is None else asked.rung
        rung = min(rung, len(RUNGS) - 1)
        seats = PERSON, EQUILIBRIUM if RUNGS[rung].agent == READER else RUNGS[rung].agent
        setup = super().of(app, PlayRequest(markov_game("soccer"), seats), None, seed)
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
