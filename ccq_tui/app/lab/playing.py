"""Sending the Lab's runs to the pitch."""

from typing import Any

from ccq_tui.app.lab.bench import Trial
from ccq_tui.app.lab.markov_bench import MarkovBench
from ccq_tui.app.requests import PlayRequest
from ccq_tui.app.shared.compiler import wait_for_kernels
from ccq_tui.app.shared.dialogs import Picker
from ccq_tui.app.shared.jobs import Job
from ccq_tui.app.shared.lists import Option
from ccq_tui.app.shared.page import Page
from ccq_tui.engine.agents.exploitability import weaker_seat
from ccq_tui.engine.core.text import visible
from ccq_tui.engine.learning.markov.run import Run
from ccq_tui.engine.markov.game import PLAYERS
from ccq_tui.engine.play.roster import BEST_RESPONSE


def as_trained(page: Page[Any], bench: MarkovBench, trial: Trial[Run]) -> None:
    """Against the agent that it trained with."""
    run = bench.agent(trial)
    other = trial.values.get("opponent", run) if run.opponent else run
    page.app.open(_request(run, PLAYERS.index(run.settings.seat), other))


def exploited(page: Page[Any], bench: MarkovBench, trial: Trial[Run]) -> None:
    """Against a best response, in the seat that it trained for or else in its weaker one."""
    run = bench.agent(trial)

    def seat() -> int:
        wait_for_kernels()
        return PLAYERS.index(run.settings.seat) if run.opponent else weaker_seat(run)

    def play(seat: int) -> None:
        if page.is_active:
            page.app.open(_request(run, seat, BEST_RESPONSE))

    Job(page, seat, play, page.app.complain)


def duel(page: Page[Any], bench: MarkovBench, trial: Trial[Run]) -> None:
    """Against another run, which is asked for if there is a choice."""
    rivals = {str(x.number): x for x in bench.trials if x is not trial and x.by_seed}

    def play(key: str) -> None:
        run, rival = bench.agent(trial), bench.agent(rivals[key])
        # One that learned a single seat keeps it.
        if run.opponent or not rival.opponent:
            page.app.open(_request(run, PLAYERS.index(run.settings.seat), rival))
        else:
            page.app.open(_request(rival, PLAYERS.index(rival.settings.seat), run))

    if len(rivals) > 1:
        options = [Option(key, f"Run {key}", visible(x.title)) for key, x in rivals.items()]
        page.app.push_screen(Picker(f"Who plays run {trial.number}?", options[::-1], play))
    elif rivals:
        play(*rivals)
    else:
        page.notify("A duel needs two runs. Train or load another.")


def _request(run: Run, seat: int, other: Run | str) -> PlayRequest:
    return PlayRequest(run.game, (other, run) if seat else (run, other))
