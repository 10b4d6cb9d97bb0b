"""Training learners on a Markov game."""

import io
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from statistics import median

from ccq_tui.app.lab.bench import Bench, Trial
from ccq_tui.app.requests import MatchRequest, Own
from ccq_tui.app.shared.compiler import wait_for_kernels
from ccq_tui.app.shared.fields import Field, Values, field_for
from ccq_tui.app.shared.lists import Option
from ccq_tui.app.shared.roster import Offer, agent_offers
from ccq_tui.engine.jit_cache import MARKOV_KERNELS, PAIR_KERNELS
from ccq_tui.engine.markov.duration import horizon
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.markov.learners import LEARNERS
from ccq_tui.engine.markov.learning_curves import runs_csv, train_measured
from ccq_tui.engine.markov.roster import BEST_RESPONSE, game_solution, get_agent
from ccq_tui.engine.markov.run import Run
from ccq_tui.engine.markov.saved import load_run, run_bytes
from ccq_tui.engine.markov.settings import SEEDS, Settings
from ccq_tui.engine.markov.training import Lesson
from ccq_tui.engine.settings import default_texts
from ccq_tui.engine.text import plural, visible
from ccq_tui.storage.library import shelf
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.look import Look
from ccq_tui.views.markov.inspector import points
from ccq_tui.views.markov.learning import draw_chart
from ccq_tui.views.plot import short

_ITSELF = Option("self", "Itself", "Both seats learn at once.")


class MarkovBench(Bench[Run]):
    heading = "Learners"
    charts = (
        ("Q difference", "change in A's tracked entry, by step"),
        ("Tracked Q", "that entry beside its exact value"),
        ("Exploitability", "what best responses would gain"),
    )
    advice = "Tick learners, then press t to train them.\nEach run adds a line, so you can compare."

    def __init__(self, game: MarkovGame, own: Own) -> None:
        self.game, self.name, self.title, self._own = game, shelf(game), game.title, own
        named = {f"own {x.name}": x for x in own.learners if x not in LEARNERS.values()}
        self.learners = {key: x for key, x in (named | LEARNERS).items() if x.suits(game)}
        self.partners = {f"learning {key}": learner for key, learner in self.learners.items()}
        self.choices = [Option(key, x.title, x.description) for key, x in self.learners.items()]
        self.defaults = default_texts([*Settings.declared(), SEEDS])
        self.defaults |= {"discount": f"{game.discount:.12g}", "opponent": _ITSELF.key}
        asked = [key for key, learner in self.learners.items() if learner in own.learners]
        super().__init__(asked or ["q", "uce-q" if "uce-q" in self.learners else "foe-q"])

    @property
    def kernels(self) -> Mapping[str, int]:
        return PAIR_KERNELS if self.values["opponent"] in self.partners else MARKOV_KERNELS

    def _fixed_agents(self) -> dict[str, Offer]:
        offers = agent_offers(self._own, self.game)
        return {key: offer for key, offer in offers.items() if offer.source is not BEST_RESPONSE}

    def _opponents(self) -> list[Option]:
        learning = [
            Option(key, f"{learner.title}, learning too", "It learns in B's seat.")
            for key, learner in self.partners.items()
        ]
        return [_ITSELF, *(offer.option for offer in self._fixed_agents().values()), *learning]

    def fields(self) -> list[Field]:
        steps, *others, seat = Settings.declared()
        fixed = self._fixed_agents()
        return [
            *(field_for(setting, self.values) for setting in (steps, SEEDS, *others)),
            Field("opponent", "Against", self.values["opponent"], self._opponents()),
            field_for(seat, self.values, when=lambda now: now["opponent"] in fixed),
        ]

    def changes(self) -> list[str]:
        titles = {option.key: option.title for option in self._opponents()}
        if self.values["opponent"] not in titles:  # It was a run that has since been deleted.
            self.values = self.values | {"opponent": _ITSELF.key}
        against = (
            []
            if self.values["opponent"] == _ITSELF.key
            else [f"against {titles[self.values['opponent']]}"]
        )
        return [*against, *(text for text in super().changes() if not text.startswith("opponent "))]

    def check(self, values: Values) -> tuple[Settings, int]:
        settings = Settings.parse(values)
        horizon(self.game, self.game.discount if settings.discount is None else settings.discount)
        return settings, SEEDS.parse(values["seeds"])

    def train(self, trial: Trial[Run], report: Callable[[float], None]) -> None:
        wait_for_kernels(self.kernels)
        game, (settings, seeds), against = (
            self.game,
            self.check(trial.values),
            trial.values["opponent"],
        )
        fixed = self._fixed_agents().get(against)
        opponent = get_agent(game, fixed.source) if fixed else None
        lesson = Lesson(
            game, self.learners[trial.choice], settings, opponent, self.partners.get(against)
        )
        # Any other game has many equilibria, and so no one true value.
        if game.zero_sum and (solution := game_solution(game, lesson.discount)):
            tracked = solution.q[game.home, 0][game.tracked]
            trial.exact = float(tracked), float(game.start_values(solution.values)[0])
        train_measured(
            lesson.over_seeds(seeds),
            lambda steps: report(steps / (seeds * settings.steps)),
            lambda run: trial.by_seed.update({run.settings.seed: run}),
        )

    def match(self, trial: Trial[Run]) -> MatchRequest:
        """Of several seeds, the first plays, against the agent that it trained with."""
        run = replace(trial.runs[0], name=visible(trial.title))
        other = trial.values["opponent"] if run.opponent else run
        return MatchRequest(
            self.game, *((run, other) if run.settings.seat == "A" else (other, run))
        )

    def describe(self) -> str:
        settings, seeds = self.check(self.values)
        return f"{short(settings.steps)} steps\n{plural(seeds, 'seed')}"

    def summary(self, trial: Trial[Run]) -> str:
        runs, figure = trial.runs, partial(points, self.game)
        value = figure(median(self.game.start_values(run.values)[0] for run in runs))
        gain = figure(median(run.curve[-1, 1] for run in runs))
        exact = f" (exact {figure(trial.exact[1])})" if trial.exact else ""
        seconds = median(run.seconds for run in runs)
        return f"value {value:>6}{exact}  exploitable {gain:>6} {seconds:5.2f} s"

    def draw(self, chart: int, width: int, height: int, look: Look) -> Canvas:
        exact = sorted({trial.exact[0] for trial in self.shown if trial.exact})
        studies = {trial.number: trial.runs for trial in self.shown}
        return draw_chart(studies, chart, exact, width, height, look)

    def pack(self, run: Run) -> bytes:
        return run_bytes(run)

    def unpack(self, content: bytes) -> Run:
        run: Run = load_run(io.BytesIO(content), self.game)
        return run

    def csv(self, trial: Trial[Run]) -> str:
        return runs_csv(trial.runs)
