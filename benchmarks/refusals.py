"""Extreme inputs, each given to the command line under a cap on memory and time."""

import io
import resource
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import ccq_tui as ccq
from benchmarks.measure import Row, within

MEMORY_CAP = 2**30
TABLES = (
    "1/0,1", "nan,1", "1e999999999,1", "9" * 900_000 + ",1", "100000 100000\n\n1 2 3\n",
    'NFG 1 R "" { "a" "b" } { 100000 100000 }', 'NFG 1 R "' + "\\" * 900_001,
    'NFG 1 R "" { "a" "b" } { 1 1 } { ' + '{ "" 1 2 } ' * 80_000,
    "1,1 " * 200_000,
    "1,1\n" * 200_000, ("1,1 " * 1000 + "\n") * 1900,
    "x in 0..1e9; y in 0..9; x", "x in 0..9; y in 0..9; 9^9^9^9",
    "x, y in 0..600; " + "x*" * 90 + "y",
    "(" * 900_000, '"' * 900_001,
    "\n" * 900_000, "," * 900_000, ";" * 900_000, " " * 900_000 + "x",
    "a" * 900_000 + " 1", "x" * 40_000_000,
    'EFG 2 R "" { "a" "b" }\n' + 'p "" 1 1 "" { "x" "y" } 0\nt "" 0\n' * 300_000,
    'EFG 2 R "" { "a" "b" }\n' + 'p "" 1 1 "" { ' + '"x" ' * 300_000 + "} 0",
    "Ann\n" + "  Move: 1, 2\n" * 600_000,
)  # fmt: skip


def run_that_claims_huge_arrays(path: Path) -> None:
    ccq.save_run(ccq.train("soccer", "q", steps=1), path)
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    claim = {"descr": "<f8", "fortran_order": False, "shape": (10**9, 2, 5, 5)}
    np.lib.format.write_array_header_1_0(header := io.BytesIO(), claim)
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in (members | {"q.npy": header.getvalue()}).items():
            archive.writestr(name, data)


def time_to_refuse(*arguments: str | Path) -> float:
    started = time.perf_counter()
    result = subprocess.run(
        [sys.executable, "-m", "ccq_tui", *arguments],
        capture_output=True,
        timeout=20,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP)),
    )
    assert result.returncode == 2, result.stderr[-300:]
    return time.perf_counter() - started


def run() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        run_that_claims_huge_arrays(path := Path(folder, "input"))
        times = [time_to_refuse("match", "soccer", path, "random")]
        for table in TABLES:
            path.write_text(table)
            times.append(time_to_refuse("solve", path))
    yield within(f"The slowest refusal of {len(times)} extreme inputs, in 1 GB", max(times), 2)
