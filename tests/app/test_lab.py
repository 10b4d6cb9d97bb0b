import gc
import weakref
from pathlib import Path

import numpy as np

import ccq_tui as ccq
from ccq_tui.storage.library import saved_runs
from tests.app.driver import launch


async def test_train_compare_save_export_and_play():
    async with launch("lab") as user:
        await user.press("o")
        await user.fill(alpha="2")
        await user.see("Alpha must be")
        await user.fill(alpha="1", steps="2e4", seeds="2")
        await user.click("t Train")
        await user.settled()
        assert "exact -26.9" in user.text
        lab = user.page
        assert np.array_equal(
            lab.trial.runs[1].q, ccq.train("soccer", "uce-q", steps=20_000, seed=1).q
        )
        await user.press("v")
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
        await user.until(lambda: user.page.playback)
        assert user.page.playback.match.signalled
        await user.press("escape", "delete")
        assert len(lab.bench.trials) == 1


async def test_pause_resume_and_cancel():
    async with launch("lab") as user:
        await user.press("o")
        await user.fill(steps="1e9")
        await user.press("t")
        lab = user.page
        await user.until(lambda: lab.progress.done > 0)
        await user.press("space")
        await user.see("Paused")
        await user.pilot.pause(0.2)
        done = lab.progress.done
        await user.pilot.pause(0.2)
        assert lab.progress.done == done
        await user.press("space")
        await user.until(lambda: lab.progress.done > done)
        await user.press("space", "c")
        await user.until(lambda: not lab.job.thread.is_alive())
        await user.see("stopped")


async def test_doubling_payoffs_reverse_the_bandits():
    async with launch("lab") as user:
        await user.press("g", "end", "enter", "t")
        await user.settled()
        assert "P1  95%" in user.text and "P1   5%" in user.text
        await user.click("Endings")
        await user.see("95% at 1")


async def test_a_tournament_cell_plays_its_match_and_a_damaged_run_harms_no_other(home):
    (home / "runs" / "soccer").mkdir(parents=True)
    (home / "runs" / "soccer" / "broken.npz").write_text("junk")
    ccq.save_run(ccq.train("soccer", "q", steps=100), home / "runs" / "soccer" / "good.npz")
    async with launch("tournament") as user:
        await user.see("damaged")
        table = user.page.tournament
        assert len(table.names) == 10
        await user.press("up", "right")
        await user.see(f"{table.names[-1]} as A against {table.names[2]} as B")
        await user.press("enter")
        await user.until(lambda: user.page.playback)
        assert [agent.name for agent in user.page.playback.match.agents] == [
            table.names[-1],
            table.names[2],
        ]
        await user.press("escape", "o", "space", "enter")
        await user.settled()
        assert "Q-learning" in table.names and len(user.page.tournament.names) == 9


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
        removed = weakref.ref(user.page.trial.runs[0])
        await user.press("delete")
        await user.until(lambda: gc.collect() >= 0 and removed() is None, 10)
    async with launch("lab") as user:
        await user.see("uCE-Q, steps 2e4")
        assert len(user.page.bench.trials) == 2
