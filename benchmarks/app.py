"""The app in a terminal: from a key to the text that answers it."""

import asyncio
import tempfile
import time
from collections.abc import Iterator
from statistics import median

from benchmarks.features import table
from benchmarks.measure import Row, duration, within
from benchmarks.terminal import APP, KEYS, Terminal
from ccq_tui.app.app import CcqApp
from ccq_tui.app.requests import LabRequest
from ccq_tui.engine.learning.markov.warm_up import warm_up
from ccq_tui.storage.store import save_setting

EMPTY = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self): yield Static("playground")
Empty().run()
"""


def first_frame(*arguments: str) -> float:
    with Terminal(*arguments) as terminal:
        return terminal.until("playground")


def features() -> Iterator[Row]:
    """From launch, at the usual size and ten times it."""

    def launch(words: str, settings: dict[str, object], key: str, ready: str) -> str:
        for name, value in settings.items():
            save_setting(name, value)
        with Terminal(*APP, "open", *words.split()) as terminal:
            waited = terminal.until("Tick learners") if key else 0
            if key:
                terminal.press(key).until("Cancel")
            return duration(waited + terminal.until(ready))

    for name, cases in {
        "a centipede of 6 and 60 turns": [
            ("centipede", {"centipede": {"turns": n, "two": "bandit"}}, "", "Take 0.4")
            for n in ("6", "60")
        ],
        "a match with 56 and 760 states": [
            (f"soccer {game}", {}, "", "coin says") for game in ("soccer", "soccer-4x5")
        ],
        "two learners trained, 10^6 and 10^7 steps": [
            ("lab soccer", {"lab soccer": {"steps": n}}, "t", "Run 2.") for n in ("1e6", "1e7")
        ],
        "a tournament with 56 and 760 states": [
            (f"tournament {game}", {}, "", "wins") for game in ("soccer", "soccer-4x5")
        ],
    }.items():
        yield Row(f"Launch to {name}", " and ".join(launch(*case) for case in cases))


async def while_training() -> tuple[float, float]:
    """Frames a second for an animation that asks for 60, and the time to cancel."""
    app = CcqApp(LabRequest("soccer"))
    app.settings["lab soccer"] = {"steps": "1e7", "seeds": "4"}
    async with app.run_test(size=(120, 36)) as pilot:
        await pilot.pause()
        lab = app.screen
        lab.bench.ticked[:] = ["uce-q"]
        lab.action_train()
        while not lab.share_done:
            await asyncio.sleep(0.05)
        frames, started = 0, time.perf_counter()
        while (elapsed := time.perf_counter() - started) < 5:
            drawn = asyncio.Event()
            lab.show("#context", str(frames))
            lab.call_after_refresh(drawn.set)
            await drawn.wait()
            frames += 1
        started = time.perf_counter()
        lab.action_cancel()
        await asyncio.to_thread(lab.job.thread.join)
        return frames / elapsed, time.perf_counter() - started


def run() -> Iterator[Row]:
    warm_up()
    ours, empty = (
        median(first_frame(*arguments) for _ in range(5)) for arguments in (APP, ("-c", EMPTY))
    )
    result = f"{ours / empty:.2f} ({duration(ours)} against {duration(empty)})"
    yield Row(
        "The first frame, in an empty Textual app's time", result, "at most 2", ours <= 2 * empty
    )
    with (
        tempfile.TemporaryDirectory() as fresh,
        Terminal(*APP, CCQ_TUI_CACHE=fresh, CCQ_TUI_HOME=fresh) as terminal,
    ):
        terminal.until("playground")
        yield within(
            "Opening Soccer to the first move, nothing compiled",
            terminal.press("2").until("coin says"),
            1,
        )
        terminal.press(KEYS["escape"]).drain(1)
        share = terminal.cpu_share()
        yield Row("CPU at home, with a match covered", f"{share:.1%}", "none", share < 0.01)
    with Terminal(*APP) as terminal:
        terminal.until("playground")
        yield Row(
            "Opening Equilibria on the first frame, while the screens still load",
            duration(terminal.press("3").until("11/15")),
        )
    with Terminal(*APP, "open", "equilibria", size=(120, 60)) as terminal:
        terminal.until("Answers")
        pasted = []
        for size in (5, 7):
            terminal.drain(1)
            pasted.append(terminal.press(f"\x1b[200~{table(size)}\x1b[201~").until("best total"))
        yield Row(
            "Pasting 25 and 49 cells, to the correlated equilibria",
            " and ".join(map(duration, pasted)),
        )
    yield from features()
    frames, cancel = asyncio.run(while_training())
    yield Row("Frames a second while training on all cores", f"{frames:.0f}", "30", frames >= 30)
    yield within("Cancelling that training", cancel, 0.2)
    with Terminal(*APP, "open", "lab", "gg1") as terminal:
        terminal.until("Tick learners")
        terminal.press("o").until("Steps")
        terminal.drain(0.3)
        terminal.press("1e9\r").drain(0.5)
        terminal.press("t").until("exploitable")
        terminal.press("\x03")
        while terminal.process.poll() is None:
            terminal.drain(0.01)
        yield within("Ctrl+C to exit, while training", time.perf_counter() - terminal.sent, 1)
