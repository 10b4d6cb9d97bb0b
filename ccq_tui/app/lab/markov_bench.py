"""Training learners on a Markov game. Several values in one setting make a sweep."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import replace
from heapq import nsmallest
from statistics import median
from typing import Any

from rich.text import Text

from ccq_tui.app.lab.bench import Bench, Trial
from ccq_tui.app.requests import Own
from ccq_tui.app.shared.compiler import wait_for_kernels
from ccq_tui.app.shared.fields import Field, Values, field_for
from ccq_tui.app.shared.lists import Option
from ccq_tui.app.shared.roster import Offer, agent_offers
from ccq_tui.engine.api.playing import agent as get_agent
from ccq_tui.engine.core.jit_cache import MARKOV_KERNELS, PAIR_KERNELS
from ccq_tui.engine.core.numbers import gain_text
from ccq_tui.engine.core.settings import Setting, default_texts, typed
from ccq_tui.engine.core.text import plural, visible
from ccq_tui.engine.learning.markov.learners import LEARNERS
from ccq_tui.engine.learning.markov.learning_curves import runs_csv, train_all, with_curve
from ccq_tui.engine.learning.markov.lesson import Lesson, Tracked, entry_text, tracked_by
from ccq_tui.engine.learning.markov.run import Run, judge, obstacle, tolerance
from ccq_tui.engine.learning.markov.saved import load_trained, run_bytes
from ccq_tui.engine.learning.markov.settings import SEEDS, Settings
from ccq_tui.engine.learning.markov.shipped import game_solution
from ccq_tui.engine.learning.markov.sweep import combinations
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.play.kinds.markov_roster import MarkovRoster
from ccq_tui.engine.play.roster import BEST_RESPONSE, MYSTERY
from ccq_tui.storage.library import storage_key
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.curves import IN_FRONT, exploitable
from ccq_tui.views.look import Look
from ccq_tui.views.markov import learning
from ccq_tui.views.markov.inspector import points
from ccq_tui.views.markov.learning import Chart, Standing
from ccq_tui.views.plot import short

ITSELF = Option("self", "Itself", "Both seats learn at once.")
TRACKING = "track_state", "track_a", "track_b"
_MAIN = "steps", "until", "seeds", "seed", "discount", "updates"


class MarkovBench(Bench[Run]):
    heading = "Learners"
    charts = (
        ("Exploitability", "what a perfect opponent would gain, by step"),
        ("Q difference", "change in A's tracked entry"),
        ("Tracked Q", "that entry beside its exact value"),
    )
    question = "Which learner gives the agent that is hardest to exploit?"
    advice = "Tick learners, then press t to train them.\nEach run adds a line, so you can compare."

    def __init__(self, game: MarkovGame, own: Own) -> None:
        self.game, self.name, self.title, self._own = game, storage_key(game), game.title, own
        named = {f"own {x.title}": x for x in own.learners if x not in LEARNERS.values()}
        self.learners = {key: x for key, x in (named | LEARNERS).items() if x.suits(game)}
        self.choices = [Option(key, x.title, x.description) for key, x in self.learners.items()]
        self._partners = {f"learning {key}": learner for key, learner in self.learners.items()}
        self._settings, self.limit = _settings_for(game), tolerance(game)
        self.defaults = default_texts(self._settings.values())
        self.defaults |= {"opponent": ITSELF.key, "discount": f"{game.discount:.12g}"}
        asked = [key for key, learner in self.learners.items() if learner in own.learners]
        super().__init__(asked or ["q", "uce-q" if "uce-q" in self.learners else "foe-q"])

    @property
    def kernels(self) -> Mapping[str, int]:
        return PAIR_KERNELS if self.values["opponent"] in self._partners else MARKOV_KERNELS

    def fields(self) -> list[Field]:
        fixed, values = self.fixed_agents(), self.values
        *first, last = (field_for(self._settings[name], values) for name in _MAIN)
        return [
            *first,
            Field("opponent", "Against", values["opponent"], self._opponents()),
            field_for(self._settings["seat"], values, when=lambda now: now["opponent"] in fixed),
            last,
        ]

    def tracked(self, values: Values) -> Tracked:
        return tracked_by(self.game, Settings.parse({name: values[name] for name in TRACKING}))

    def fixed_agents(self) -> dict[str, Offer]:
        offers = agent_offers(self._own, MarkovRoster(self.game))
        return {key: offer for key, offer in offers.items() if key not in (BEST_RESPONSE, MYSTERY)}

    def rate_fields(self) -> list[Field]:
        rates = (x for x in self._settings.values() if x.name not in (*_MAIN, *TRACKING, "seat"))
        return [field_for(setting, self.values) for setting in rates]

    def given(self, values: Values) -> dict[str, Any]:
        """The settings of one variant that are not the defaults, and so were asked for."""
        parsed = {
            name: setting.parse(values[name])
            for name, setting in self._settings.items()
            if values[name] != self.defaults[name] and name != "seeds"
        }
        return {name: value for name, value in parsed.items() if value is not None}

    def _opponents(self) -> list[Option]:
        partners = [
            Option(key, f"{learner.title}, learning too", "It learns in B's seat.")
            for key, learner in self._partners.items()
        ]
        return [ITSELF, *(offer.option for offer in self.fixed_agents().values()), *partners]

    def swept(self, values: Values, learners: int = 1) -> list[Values]:
        """Each combination of the typed values. One that stands alone is kept as it was typed."""
        parsed = {name: x.parse_all(values[name]) for name, x in self._settings.items()}
        grid = {name: list(map(typed, found)) for name, found in parsed.items() if len(found) > 1}
        return [values | chosen for chosen in combinations(grid, learners * max(parsed["seeds"]))]

    def variants(self) -> list[Values]:
        self._against = {option.key: option.title for option in self._opponents()}
        if self.values["opponent"] not in self._against:  # It was a run, since deleted.
            self.values = self.values | {"opponent": ITSELF.key}
        return self.swept(self.values, len(self.ticked))

    def changes(self, values: Values) -> list[str]:
        changed = self.changed(values)
        opponent = changed.pop("opponent", "")
        against = [f"against {self._against[opponent]}"] if opponent else []
        tracking = [changed.pop(name) for name in TRACKING if name in changed]
        entry = entry_text(self.game, self.tracked(values))
        return [*against, *super().changes(changed), *([f"tracking {entry}"] if tracking else [])]

    def check(self, values: Values) -> None:
        for variant in self.swept(values):
            Lesson.of(self.game, LEARNERS["q"], self.given(variant))

    def train(self, trial: Trial[Run]) -> None:
        wait_for_kernels(self.kernels)
        values, against = trial.values, trial.values["opponent"]
        fixed = None if against == ITSELF.key else self.fixed_agents().get(against)
        opponent = get_agent(self.game, fixed.source) if fixed else None
        learner, partner = self.learners[trial.choice], self._partners.get(against)
        lesson = Lesson.of(self.game, learner, self.given(values), opponent, partner)
        trial.exact = self._exact(lesson.settings, lesson.discount)
        lessons = lesson.over_seeds(SEEDS.parse(values["seeds"]))
        train_all(lessons, measure=True, publish=lambda x: trial.add(x.settings.seed, x))
        trial.once(judge)

    def trial_of(self, run: Run) -> Trial[Run]:
        """For a job's thread: a saved run, made ready to show."""
        wait_for_kernels()
        trial = Trial[Run](run.settings.learner, {}, run.name)
        trial.add(run.settings.seed, with_curve(run))
        trial.exact = self._exact(run.settings, run.discount)
        trial.finished = run.steps == run.settings.steps or run.arrived
        trial.once(judge)
        return trial

    def _exact(self, settings: Settings, discount: float) -> tuple[float, float] | None:
        """Any game that is not zero-sum has many equilibria, and so no one true value."""
        game = self.game
        if not (game.zero_sum and (solution := game_solution(game, discount))):
            return None
        state, a, b = tracked_by(game, settings)
        return float(solution.q[state, 0, a, b]), game.start_pair(solution.values)[0]

    def describe(self) -> str:
        steps, seeds = (self._settings[x].parse_all(self.values[x]) for x in ("steps", "seeds"))
        count = len(self.swept(self.values))
        until = self.values["until"]
        length = f"until {until}" if until else f"{short(steps[0])} steps"
        return f"{f'{count} settings' if count > 1 else length}\n{plural(seeds[0], 'seed')}"

    def summary(self, trial: Trial[Run], width: int, look: Look) -> Text:
        runs, gain = trial.runs, trial.once(_gain)
        text = exploitable(f"{gain_text(gain, self.limit):>6}", gain <= self.limit, look)
        if width < 70:
            return text
        if width >= 110:
            value = points(self.game, median(self.game.start_pair(x.values)[0] for x in runs))
            exact = f" (exact {points(self.game, trial.exact[1])})" if trial.exact else ""
            text.append(f" expects {value:>6}{exact}", look.muted)
        return text.append(f" {median(run.seconds for run in runs):6.2f} s", look.muted)

    def headline(self, width: int, look: Look) -> Text:
        runs = [Standing(x.once(_gain), x.number, visible(x.title)) for x in self.shown]
        return learning.headline(self.game, runs, width, look)

    def verdict(self, trial: Trial[Run], room: int, look: Look) -> Text:
        return learning.verdict_text(trial.once(judge), room, look)

    def draw(self, chart: int, size: tuple[int, int], look: Look) -> Canvas:
        shown = self.shown
        if chart != Chart.EXPLOITABILITY:  # Values of different entries cannot be compared.
            entry = self._entry(shown)
            shown = [x for x in shown if x.once(_entry) == entry]
        curves = [x.once(learning.curve_of, x.number, chart) for x in shown]
        steps = max(trial.once(_steps) for trial in shown)
        exact = sorted({trial.exact[0] for trial in shown[-IN_FRONT:] if trial.exact})
        return learning.draw_chart(self.game, curves, chart, steps, exact, size, look)

    def _entry(self, shown: Sequence[Trial[Run]]) -> Tracked:
        """The tracked entry of the chosen trial, or else of the last one shown."""
        return next((x for x in shown if x is self.trial), shown[-1]).once(_entry)

    def subtitle(self, chart: int) -> str:
        if chart == Chart.EXPLOITABILITY or not (shown := self.shown):
            return super().subtitle(chart)
        return entry_text(self.game, self._entry(shown))

    def notable(self, shown: Sequence[Trial[Run]]) -> list[Trial[Run]]:
        """The two that the headline names, and the chosen one."""
        best = nsmallest(2, shown, key=lambda trial: (trial.once(_gain), trial.number))
        return [*best, *super().notable(shown)]

    def is_repeatable(self, trial: Trial[Run]) -> bool:
        """Not with a user's learner or opponent, whose file may have been edited since."""
        return trial.choice in LEARNERS and trial.values.get("opponent") == ITSELF.key

    def stored_trials(self) -> list[Trial[Run]]:
        """A verdict may have to solve the game, so that is done here, in the job's thread."""
        trials = super().stored_trials()
        for runs in filter(None, (trial.runs for trial in trials)):
            obstacle(runs, self.limit)
        return trials

    def pack(self, run: Run) -> bytes:
        return run_bytes(run)

    def unpack(self, content: bytes) -> Run:
        return load_trained(io.BytesIO(content), self.game)

    def csv(self, trial: Trial[Run]) -> str:
        return runs_csv(trial.runs)


def _settings_for(game: MarkovGame) -> dict[str, Setting]:
    """The settings, with the game's own defaults."""
    found = {x.name: x for x in (*Settings.declared(), SEEDS)}
    found |= {name: replace(found[name], default=value) for name, value in game.defaults.items()}
    found["discount"] = replace(found["discount"], unset=f"the game's, {game.discount:.12g}")
    if "alpha_end" in game.defaults:
        unset = f"{game.defaults['alpha_end']:g}, or more with fewer steps"
        found["alpha_end"] = replace(found["alpha_end"], default=None, unset=unset)
    return found


def _gain(runs: Sequence[Run]) -> float:
    return median(run.exploitability for run in runs)


def _entry(runs: Sequence[Run]) -> Tracked:
    return tracked_by(runs[0].game, runs[0].settings)


def _steps(runs: Sequence[Run]) -> int:
    return max(run.steps if run.arrived else run.settings.steps for run in runs)
