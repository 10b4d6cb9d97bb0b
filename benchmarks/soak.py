"""An hour of matches, played at eight times the speed. Run it by name."""

from collections.abc import Iterator

from benchmarks.measure import Row
from benchmarks.terminal import Terminal


def run() -> Iterator[Row]:
    with Terminal("-m", "ccq_tui", "open", "soccer", "soccer-4x5", size=(200, 50)) as terminal:
        terminal.until("coin says")
        terminal.press("+++i").drain(10)
        before = terminal.megabytes()
        for _ in range(45):
            terminal.press("n").drain(3600 / 8 / 45)
        after = terminal.megabytes()
    yield Row(
        "Memory before and after an hour of matches",
        f"{before:.0f} and {after:.0f} MB",
        "under 300 MB",
        after < 300,
    )
