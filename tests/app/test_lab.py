import gc
import weakref
from pathlib import Path

import numpy as np

import ccq_tui as ccq
from ccq_tui.app.requests import LabRequest, Own
from ccq_tui.cli.main import build_parser
from ccq_tui.cli.open_app import wanted
from ccq_tui.engine.agents.exploitability import weaker_seat
from ccq_tui.engine.play.kinds.markov_rules import signal
from ccq_tui.storage.library import saved_runs
from tests.app.driver import launch
from tests.engine.markov.samples import random_game


async def test_train_compare_save_export_and_play():
    async with launch("lab") as user:
        await user.press("r")
        await user.fill(alpha="2")
        await user.see("Alpha must be")
        await user.fill(alpha="1")
        await user.press("o")
        await user.fill(steps="2e4", seeds="2")
        await user.click("t Train")
        await user.settled()
        assert "(lower is better)" in user.text and "Run 2. Not converged" in user.text
        lab = user.page
        assert np.array_equal(
            lab.bench.trial.runs[1].q, ccq.train("soccer", "uce-q", steps=20_000, seed=1).q
        )
        await user.press("v", "v")
        await user.see("exact -29.6")
        await user.press("s")
        await user.fill(run="[/] mine")
        await user.see("Saved 2 runs")
        assert [path.stem for path in saved_runs(lab.bench.game)] == ["mine-seed-0", "mine-seed-1"]
        await user.press("x")
        await user.fill()
        await user.until(lambda: user.app.settings.get("folder"))
        assert Path("soccer-uce-q.csv").read_text().count("exploitability") == 52
        await user.press("m")
        await user.see("[/] mine")
        await user.until(lambda: user.page.series)
        assert signal(user.page.series.policies)
        await user.press("escape", "delete")
        assert len(lab.bench.trials) == 1


async def test_pause_resume_and_cancel():
    async with launch("lab") as user:
        await user.press("o")
        await user.fill(steps="1e9")
        await user.press("t")
        lab = user.page
        await user.until(lambda: lab.share_done > 0)
        await user.press("space")
        await user.see("Paused")
        await user.pilot.pause(0.2)
        done = lab.share_done
        await user.pilot.pause(0.2)
        assert lab.share_done == done
        await user.press("space")
        await user.until(lambda: lab.share_done > done)
        await user.press("space", "c")
        await user.until(lambda: not lab.job.thread.is_alive())
        await user.see("stopped")


async def test_doubling_payoffs_reverse_the_bandits():
    async with launch("lab") as user:
        await user.press("g", "end", "enter")
        await user.settled()
        await user.press("t")
        await user.settled()
        assert "P1  95%" in user.text and "P1   5%" in user.text
        await user.click("Endings")
        await user.see("95% at 1")


async def test_runs_are_there_next_time_and_a_removed_one_is_freed():
    async with launch("lab") as user:
        await user.press("o")
        await user.fill(steps="2e4")
        await user.press("t")
        await user.settled()
        tables = [trial.runs[0].q for trial in user.page.bench.trials]
        await user.press("o")
        await user.fill(steps="1e9")
        await user.press("t")
        await user.until(lambda: user.page.bench.trials[2].by_seed)
    async with launch("lab") as user:
        await user.see("(stopped) Q-learn")
        assert np.array_equal([trial.runs[0].q for trial in user.page.bench.trials[:2]], tables)
        removed = weakref.ref(user.page.bench.trial.runs[0])
        await user.press("delete")
        await user.until(lambda: gc.collect() >= 0 and removed() is None, 10)
    async with launch("lab") as user:
        await user.see("uCE-Q, steps 2e4")
        assert len(user.page.bench.trials) == 2


async def trained(user, **settings):
    await user.press("o")
    await user.fill(**{"steps": "5000", **settings})
    await user.press("t")
    await user.settled()
    return user.page.bench


async def players(user):
    await user.until(lambda: getattr(user.page, "series", None))
    return user.page.names


async def test_a_run_is_exploited_and_duels_another():
    async with launch("lab") as user:
        bench = await trained(user)
        await user.press("k")
        names = await players(user)
        assert names.index("uCE-Q, steps 5000") == weaker_seat(bench.trial.runs[0])
        assert "Best response" in names
        await user.press("escape", "u")
        assert await players(user) == ["uCE-Q, steps 5000", "Q-learning, steps 5000"]
        await user.press("escape")
        await trained(user, opponent="random", seat="B")
        await user.press("u")
        await user.see("Who plays run 4?")
        await user.press("down", "enter")
        first, second = await players(user)
        assert first == "uCE-Q, steps 5000" and second.startswith("uCE-Q, against Random")


async def test_an_entry_is_chosen_on_the_pitch_and_drawn_in_the_papers_figure():
    async with launch("lab") as user:
        await user.press("p", "up")
        await user.see("cannot go on")
        await user.press("down", "tab", "down", "space", "a")
        await user.click(" W ", last=True)
        await user.press("enter")
        run = (await trained(user)).trial.runs[0]
        assert (run.settings.track_state, run.settings.track_a, run.settings.track_b) == (
            "1,2 1,1 A",
            "E",
            "W",
        )
        exact = ccq.agent("soccer", "exact").q[run.game.index[((1, 2), (1, 1)), 0], 0, 2, 3]
        await user.press("v", "v")
        await user.see(f"exact {exact:.4g}")
        assert "A E, B W at 1,2 1,1 A ─" in user.text
        await user.press("f", "down", "enter")
        await user.see("A panel for each")
        await user.press("enter")
        await user.see("figure, for 2 runs")
        await user.fill(format=".svg")
        await user.see("Saved")
        assert "A E, B W at 1,2 1,1 A" in Path("soccer-convergence.svg").read_text()
        await user.press("f", "down", "down", "enter")
        await user.see("The chart of exploitability")
        await user.fill(format=".svg")
        await user.until(Path("soccer-exploitability.svg").exists)
        await user.settled()
        assert "uCE-Q, steps 5000" in Path("soccer-exploitability.svg").read_text()
        await user.press("p", "home", "enter")
        assert user.page.bench.changed(user.page.bench.values) == {"steps": "5000"}


async def test_the_papers_figure_needs_no_runs_and_nothing_is_trained_twice():
    async with launch("lab") as user:
        await user.press("o")
        await user.fill(steps="3000")
        await user.press("f", "enter")
        await user.see("figure, for 4 runs")
        await user.fill(format=".svg")
        await user.see("Saved")
        assert "(d) Q-learning (on-policy)" in Path("soccer-convergence.svg").read_text()
        await trained(user)
        await user.press("t")
        await user.see("trained already")
        await user.press("down", "space", "t")
        await user.settled()
        assert [x.choice for x in user.page.bench.trials] == ["q", "uce-q", "sarsa"]


async def test_an_entry_of_your_own_game_is_chosen_by_name():
    game = random_game(0)
    async with launch(LabRequest(game), own=Own(game)) as user:
        await user.press("p")
        await user.fill(track_state="s9")
        await user.see("not a live state")
        await user.fill(track_state="s2", track_b="right")
        assert (await trained(user)).trial.title.endswith("tracking A up, B right at s2")


async def test_a_sweep_is_typed_listed_and_exported():
    async with launch("lab") as user:
        await user.press("r")
        await user.fill(alpha="1 0.5 0.25", initial="0, 1")
        bench = await trained(user, steps="300", seeds="2")
        assert len(bench.trials) == 12 and "12 runs" in user.text and "6 settings" in user.text
        alone = ccq.train("soccer", "uce-q", steps=300, alpha=0.25, initial=1)
        assert np.array_equal(bench.trial.runs[0].q, alone.q)
        await user.press("tab", "home")
        await user.see("Run 1. ")
        assert bench.shown[-1] is bench.trials[0]
        await user.press("enter", "x")
        await user.fill(what="table")
        await user.see("Saved")
        header, *rows = Path("soccer-q.csv").read_text().splitlines()
        assert header.startswith("learner,alpha,initial,seed,") and len(rows) == 22


async def test_saved_runs_are_loaded_with_their_curves(home):
    run = ccq.train("soccer", "wolf-phc", steps=3000)
    ccq.save_run(run, "file.npz")
    ccq.save_run(ccq.agent("soccer", "random"), "random.npz")
    async with launch("lab") as user:
        await user.press("l", "down", "enter")
        await user.see("was not trained")
        await user.press("up", "enter")
        await user.see(f"WoLF-PHC can be exploited for {run.exploitability:.3g}")
        assert len(user.page.bench.trial.runs[0].curve) == 26
        await user.press("s")
        await user.fill(run="kept")
        await user.see("Saved")
        await user.press("l", "enter")
        await user.see("Run 2. Not converged")
    request, own = wanted(build_parser().parse_args(["open", "lab", "soccer", "file.npz"]))
    async with launch(request, own=own) as user:
        await user.until(lambda: len(user.page.bench.trials) == 3)
