"""The program as a process: its terminal, signals, encodings and compile cache."""

import os
import select
import signal
import subprocess
import sys
import time

import pytest

from ccq_tui.cli.main import COMMANDS
from ccq_tui.storage import store

PROGRAM = [sys.executable, "-m", "ccq_tui"]


def run(*arguments, **environment):
    return subprocess.run(
        [*PROGRAM, *arguments],
        capture_output=True,
        stdin=subprocess.DEVNULL,
        env=os.environ | environment,
    )


def test_redirected_output_is_utf_8():
    assert "α, ".encode() in run("solve", ',L\nα,"(1, 1)"', PYTHONIOENCODING="cp1252").stdout


def test_with_no_terminal_the_app_says_so():
    done = run()
    assert done.returncode == 2 and b"needs a terminal" in done.stderr


@pytest.mark.parametrize(
    ("words", "imported"), [(["--help"], []), (["practice", "--help"], ["ccq_tui.cli.practice"])]
)
def test_only_the_command_that_is_run_is_imported(words, imported):
    watched = [f"ccq_tui.cli.{name}" for name in COMMANDS] + ["numpy", "rich", "textual"]
    probe = (
        f"import atexit, sys; atexit.register(lambda: print([x for x in {watched} if x in "
        f"sys.modules])); from ccq_tui.cli.main import main; main({words})"
    )
    said = subprocess.check_output([sys.executable, "-c", probe], text=True)
    assert said.startswith("usage: ccq-tui") and said.endswith(f"{imported}\n")


def test_learning_works_with_the_compiler_switched_off():
    arguments = "train", "gg3", "--learner", "foe-q", "--steps", "300", "--json"
    plain, compiled = run(*arguments, NUMBA_DISABLE_JIT="1"), run(*arguments)
    assert plain.stderr == b""
    assert plain.stdout.partition(b"start")[2] == compiled.stdout.partition(b"start")[2] != b""


def test_a_damaged_cache_is_rebuilt_and_stale_ones_are_pruned(tmp_path):
    cache, arguments = tmp_path / "cache", ("train", "centipede", "--runs", "3")
    for folder, name in (
        ("0" * 16, "a.nbc"),
        ("1" * 16, "notes.txt"),
        ("2" * 16, "install"),
        ("3" * 16, "install"),
    ):
        (cache / folder).mkdir(parents=True)
        (cache / folder / name).write_text("another")
    os.utime(cache / ("3" * 16) / "install", (0, 0))
    first = run(*arguments, CCQ_TUI_CACHE=str(cache))
    assert [(cache / (n * 16)).exists() for n in "0123"] == [False, True, True, False]
    (compiled,) = cache.rglob("*.nbc")
    compiled.write_bytes(compiled.read_bytes()[:-5000])
    again, third = (run(*arguments, CCQ_TUI_CACHE=str(cache)) for _ in range(2))
    assert again.stdout == first.stdout != b"" and b"Compiling" in again.stderr and not third.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has neither signal")
@pytest.mark.parametrize("ending", ["SIGTERM", "SIGHUP", "closed", "continued"])
def test_an_edit_survives_a_signal_and_the_terminal_is_restored(ending):
    import pty
    import termios

    ours, theirs = pty.openpty()
    before = termios.tcgetattr(theirs)
    app = subprocess.Popen(
        [*PROGRAM, "open", "equilibria"], stdin=theirs, stdout=theirs, stderr=theirs
    )

    def wait_for(text):
        seen, deadline = b"", time.monotonic() + 60
        while text not in seen:
            assert time.monotonic() < deadline, seen[-500:]
            seen += os.read(ours, 65536) if select.select([ours], [], [], 0.1)[0] else b""

    try:
        wait_for(b"Nash equilibria")
        os.write(ours, b"7/")
        wait_for(b"not finished")
        if closed := not ending.startswith("SIG"):
            os.close(ours)
        app.send_signal(getattr(signal, ending, signal.SIGHUP))
        for _ in range(10 if ending == "continued" else 0):  # as `timeout` and shells send
            app.send_signal(signal.SIGCONT)
            time.sleep(0.001)
        if not closed:
            wait_for(b"\x1b[?1049l")
        assert app.wait(20) != 0
        assert closed or termios.tcgetattr(theirs) == before
    finally:
        app.kill()
    assert store.load_drafts()[0]["cells"][0][0][0] == "7/"
