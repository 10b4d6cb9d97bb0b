"""Timing, and the rows that report it."""

import subprocess
import sys
import time
from collections.abc import Callable
from statistics import median
from typing import NamedTuple


class Row(NamedTuple):
    measure: str
    result: str
    target: str = ""
    met: bool = True


def seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The median."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return median(times)


def duration(time: float) -> str:
    return f"{time * 1000:.3g} ms" if time < 0.1 else f"{time:.2f} s"


def within(measure: str, time: float, limit: float, note: str = "") -> Row:
    return Row(measure, duration(time) + note, f"under {duration(limit)}", time < limit)


def ahead(measure: str, ours: float, theirs: float, factor: float, unit: str = "") -> Row:
    result = f"{theirs / ours:,.1f}x ({duration(ours)} against {duration(theirs)}{unit})"
    return Row(measure, result, f"{factor:g}x", theirs / ours >= factor)


def command(*arguments: str) -> None:
    subprocess.run([sys.executable, "-m", "ccq_tui", *arguments], check=True, capture_output=True)


def peak_megabytes(code: str) -> float:
    """Of a new process that runs the code."""
    probe = "\nimport resource; print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)"
    # Started from a shell, as a direct child would inherit this process's peak.
    launcher = ["sh", "-c", '"$0" -c "$1"; true', sys.executable, code + probe]
    unit = 1e6 if sys.platform == "darwin" else 1e3
    return int(subprocess.check_output(launcher).split()[-1]) / unit
