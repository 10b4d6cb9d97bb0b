"""Keys in a Lab that holds hundreds of runs."""

import tempfile
from collections.abc import Iterator
from statistics import median

from benchmarks.measure import Row, within
from benchmarks.terminal import APP, KEYS, Terminal

RUNS = 400


def run() -> Iterator[Row]:
    seeds = " ".join(map(str, range(RUNS // 2)))
    for size in ((80, 24), (200, 50)):
        with (
            tempfile.TemporaryDirectory() as home,
            Terminal(*APP, "open", "lab", size=size, CCQ_TUI_HOME=home) as terminal,
        ):
            terminal.until("Tick learners")
            terminal.press("o").until("Steps")
            terminal.press(f"5000{KEYS['down'] * 3}\x1b[200~{seeds}\x1b[201~\r").until(
                "200 settings"
            )
            terminal.press("t").until(f"Run {RUNS}.")
            for _ in range(5):  # The runs are being written to disk.
                terminal.rest()
            times = []
            for key in ["tab", "home", *["down", "down", "enter"] * 3]:
                terminal.rest()
                times.append(terminal.press(KEYS[key]).until(""))
        note = f" (median {1000 * median(times):.3g} ms)"
        yield within(
            "The slowest key in a Lab of {} runs at {}x{}".format(RUNS, *size),
            max(times),
            0.05,
            note,
        )
