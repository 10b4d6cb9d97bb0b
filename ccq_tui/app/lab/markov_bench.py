"""Training the nine learners on a Markov game."""

import io
from collections.abc import Callable
from functools import partial
from statistics import median

from ccq_tui.app.lab.bench import Bench, Trial
from ccq_tui.app.shared.compiler import wait_for_kernels
from ccq_tui.app.shared.fields import Field, Values, number, whole
from ccq_tui.app.shared.lists import Option
from ccq_tui.app.shared.roster import agent_options
from ccq_tui.engine.markov.games import GAMES, get_game
from ccq_tui.engine.markov.learners import LEARNERS
from ccq_tui.engine.markov.learning_curves import runs_csv, seed_settings, train_measured
from ccq_tui.engine.markov.roster import BEST_RESPONSE, game_solution, get_agent
from ccq_tui.engine.markov.saved import load_run, run_bytes
from ccq_tui.engine.markov.settings import Settings
from ccq_tui.engine.markov.training import Run
from ccq_tui.engine.text import plural
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.look import Look
from ccq_tui.views.markov.inspector import points
from ccq_tui.views.markov.learning import draw_chart
from ccq_tui.views.plot import short

_SCHEDULES = [
    Option("decay", "Exponential decay", "From the first alpha to the last, as in the 2003 paper."),
    Option("visits", "1 / visits", "As in the 2005 report."),
]
_RESTARTS = [Option("start", "At the start"), Option("anywhere", "In any state")]
_SEATS = [Option("A", "A"), Option("B", "B")]


class MarkovBench(Bench[Run]):
    heading = "Learners"
    choices = [
        Option(name, learner.title, learner.description) for name, learner in LEARNERS.items()
    ]
    charts = (
        ("Q difference", "change in A's tracked entry, by step"),
        ("Tracked Q", "that entry beside its exact value"),
        ("Exploitability", "what best responses would gain"),
    )
    advice = "Tick learners, then press t to train them.\nEach run adds a line, so you can compare."
    defaults = {
        "steps": "1000000", "seeds": "1", "seed": "0", "discount": "0.9", "schedule": "decay",
        "alpha": "1", "alpha_end": "0.001", "epsilon": "", "epsilon_end": "", "initial": "0",
        "restart": "start", "opponent": "self", "seat": "A",
    }  # fmt: skip

    def __init__(self, name: str) -> None:
        super().__init__(["q", "uce-q"])
        self.name, self.title = name, GAMES[name][0]

    def fields(self) -> list[Field]:
        def field(
            key: str, label: str, hint: str = "", when: Callable[[Values], bool] = bool
        ) -> Field:
            return Field(
                key,
                label,
                self.values[key],
                hint=hint,
                when=when,
                placeholder="the paper's" * ("epsilon" in key),
            )

        def decays(values: Values) -> bool:
            return values["schedule"] == "decay"

        fixed = [option for option in agent_options(self.name) if option.key != BEST_RESPONSE]
        opponents = [Option("self", "Itself", "Both seats learn at once."), *fixed]
        usual = (
            "Leave empty for the paper's: Q and SARSA go from 1 to 0.001, and the rest stay at 1."
        )
        return [
            field("steps", "Steps", "A step is one joint move. 1e6 is the paper's run."),
            field("seeds", "Seeds", "More than one gives a median and a band, on all cores."),
            field("seed", "First seed"),
            field("discount", "Discount"),
            Field("schedule", "Alpha schedule", self.values["schedule"], _SCHEDULES),
            field("alpha", "First alpha", "The learning rate.", decays),
            field("alpha_end", "Last alpha", "", decays),
            field("epsilon", "First epsilon", f"The chance of a random move. {usual}"),
            field("epsilon_end", "Last epsilon", usual),
            field("initial", "Initial Q"),
            Field("restart", "Restart", self.values["restart"], _RESTARTS),
            Field("opponent", "Against", self.values["opponent"], opponents),
            Field(
                "seat",
                "Learner's seat",
                self.values["seat"],
                _SEATS,
                when=lambda v: v["opponent"] != "self",
            ),
        ]

    def check(self, values: Values, learner: str = "q") -> list[Settings]:
        epsilon, epsilon_end = (
            number(values, k) if values[k] else None for k in ("epsilon", "epsilon_end")
        )
        settings = Settings(
            learner, whole(values, "steps"), whole(values, "seed"), number(values, "discount"),
            number(values, "alpha"), number(values, "alpha_end"), values["schedule"], epsilon,
            epsilon_end, number(values, "initial"), values["restart"], values["seat"],
        )  # fmt: skip
        return seed_settings(settings, whole(values, "seeds"))

    def train(self, trial: Trial[Run], report: Callable[[float], None]) -> None:
        wait_for_kernels()
        game = get_game(self.name)
        jobs = self.check(trial.values, trial.choice)
        against = trial.values["opponent"]
        exact, steps = game_solution(game, jobs[0].discount), len(jobs) * jobs[0].steps
        if game.zero_sum:  # Any other game has many equilibria, and so no one true value.
            trial.exact = (
                float(exact.q[game.home, 0][game.tracked]),
                float(exact.values[game.home, 0]),
            )
        opponent = None if against == "self" else get_agent(game, against)
        train_measured(
            game,
            jobs,
            opponent,
            lambda n: report(n / steps),
            lambda r: trial.by_seed.update({r.settings.seed: r}),
        )

    def describe(self) -> str:
        jobs = self.check(self.values)
        return f"{short(jobs[0].steps)} steps\n{plural(len(jobs), 'seed')}"

    def summary(self, trial: Trial[Run]) -> str:
        runs = trial.runs
        figure = partial(points, runs[0].game)
        value = figure(median(run.values[run.game.home, 0] for run in runs))
        gain = figure(median(run.curve[-1, 1] for run in runs))
        exact = f" (exact {figure(trial.exact[1])})" if trial.exact else ""
        seconds = median(run.seconds for run in runs)
        return f"value {value:>6}{exact}  exploitable {gain:>6} {seconds:5.2f} s"

    def draw(self, chart: int, width: int, height: int, look: Look) -> Canvas:
        exact = sorted({trial.exact[0] for trial in self.shown if trial.exact})
        return draw_chart(
            {trial.number: trial.runs for trial in self.shown}, chart, exact, width, height, look
        )

    def pack(self, run: Run) -> bytes:
        return run_bytes(run)

    def unpack(self, content: bytes) -> Run:
        return load_run(io.BytesIO(content), self.name)

    def csv(self, trial: Trial[Run]) -> str:
        return runs_csv(trial.runs)
