"""The Lab's settings for a Markov game, as they are typed. Several values make a sweep."""

from dataclasses import replace
from typing import Any

from ccq_tui.app.requests import Own
from ccq_tui.app.shared.fields import Field, Values, field_for
from ccq_tui.app.shared.lists import Option
from ccq_tui.app.shared.roster import Offer, agent_offers
from ccq_tui.engine.core.settings import default_texts, typed
from ccq_tui.engine.learning.markov.learners import Learner
from ccq_tui.engine.learning.markov.lesson import Tracked, tracked_by
from ccq_tui.engine.learning.markov.settings import SEEDS, Settings
from ccq_tui.engine.learning.markov.sweep import combinations
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.play.kinds.markov_roster import MarkovRoster
from ccq_tui.engine.play.roster import BEST_RESPONSE, MYSTERY

ITSELF = Option("self", "Itself", "Both seats learn at once.")
TRACKING = "track_state", "track_a", "track_b"
_MAIN = "steps", "until", "seeds", "seed", "discount", "updates"


class MarkovForm:
    def __init__(self, game: MarkovGame, own: Own, learners: dict[str, Learner]) -> None:
        self._game, self._own = game, own
        self.partners = {f"learning {key}": learner for key, learner in learners.items()}
        self.settings = {x.name: x for x in (*Settings.declared(), SEEDS)}
        for name, value in game.defaults.items():
            self._change(name, default=value)
        self._change("discount", unset=f"the game's, {game.discount:.12g}")
        if "alpha_end" in game.defaults:
            unset = f"{game.defaults['alpha_end']:g}, or more with fewer steps"
            self._change("alpha_end", default=None, unset=unset)
        self.defaults = default_texts(self.settings.values()) | {"opponent": ITSELF.key}
        self.defaults["discount"] = f"{game.discount:.12g}"

    def _change(self, name: str, **details: Any) -> None:
        self.settings[name] = replace(self.settings[name], **details)

    def tracked(self, values: Values) -> Tracked:
        return tracked_by(self._game, Settings.parse({name: values[name] for name in TRACKING}))

    def fixed_agents(self) -> dict[str, Offer]:
        offers = agent_offers(self._own, MarkovRoster(self._game))
        return {key: offer for key, offer in offers.items() if key not in (BEST_RESPONSE, MYSTERY)}

    def opponents(self) -> list[Option]:
        learning = [
            Option(key, f"{learner.title}, learning too", "It learns in B's seat.")
            for key, learner in self.partners.items()
        ]
        return [ITSELF, *(offer.option for offer in self.fixed_agents().values()), *learning]

    def main_fields(self, values: Values) -> list[Field]:
        fixed = self.fixed_agents()
        *first, last = (field_for(self.settings[name], values) for name in _MAIN)
        return [
            *first,
            Field("opponent", "Against", values["opponent"], self.opponents()),
            field_for(self.settings["seat"], values, when=lambda now: now["opponent"] in fixed),
            last,
        ]

    def rate_fields(self, values: Values) -> list[Field]:
        elsewhere = *_MAIN, *TRACKING, "seat"
        return [field_for(x, values) for name, x in self.settings.items() if name not in elsewhere]

    def variants(self, values: Values, learners: int) -> list[Values]:
        """A value that stands alone is kept as it was typed."""
        parsed = {name: x.parse_all(values[name]) for name, x in self.settings.items()}
        grid = {name: list(map(typed, found)) for name, found in parsed.items() if found[1:]}
        return [values | chosen for chosen in combinations(grid, learners * max(parsed["seeds"]))]

    def given(self, values: Values) -> dict[str, Any]:
        """The settings of one variant that are not the defaults, and so were asked for."""
        parsed = {
            name: setting.parse(values[name])
            for name, setting in self.settings.items()
            if values[name] != self.defaults[name] and name != "seeds"
        }
        return {name: value for name, value in parsed.items() if value is not None}
