"""A program in a pseudo-terminal, timed by what it draws. This needs a Unix."""

import os
import pty
import re
import select
import subprocess
import sys
import termios
import time

import psutil

APP = "-m", "ccq_tui"
# Escape is as terminals with the Kitty protocol send it, which needs no timeout.
KEYS = {
    "escape": "\x1b[27u", "enter": "\r", "space": " ", "tab": "\t", "delete": "\x1b[3~",
    "up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D", "home": "\x1b[H",
    "end": "\x1b[F", "f1": "\x1bOP", "ctrl+o": "\x0f",
    "ctrl+p": "\x10", "backspace": "\x7f", "shift+tab": "\x1b[Z",
}  # fmt: skip
_ESCAPE = re.compile(r"\x1b\[[0-9;?<>=]*[ -/]*[@-~]")


class Terminal:
    def __init__(self, *arguments: str, size: tuple[int, int] = (80, 24), **variables: str) -> None:
        self.master, slave = pty.openpty()
        termios.tcsetwinsize(slave, size[::-1])
        environment = os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor"} | variables
        environment |= {"COLUMNS": str(size[0]), "LINES": str(size[1])}
        self.sent = time.perf_counter()
        self.process = subprocess.Popen(
            [sys.executable, *arguments],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=environment,
            start_new_session=True,
        )
        os.close(slave)

    def __enter__(self) -> Terminal:
        return self

    def __exit__(self, *_: object) -> None:
        if self.process.poll() is None:
            self.press("\x11")
        while self.process.poll() is None:
            self.drain(0.05)
        os.close(self.master)

    def press(self, keys: str) -> Terminal:
        self.sent = time.perf_counter()
        os.write(self.master, keys.encode())
        return self

    def until(self, text: str, timeout: float = 30) -> float:
        """Seconds from the last key, or the launch, to the end of the frame that draws the text."""
        seen = ""
        while not (seen and text in _ESCAPE.sub("", seen)):
            if time.perf_counter() - self.sent > timeout:
                raise TimeoutError(text)
            if self.process.poll() is not None:
                raise ChildProcessError(f"The program ended before it drew {text!r}.")
            seen = seen[-2000:] + self._read(0.05)
        ended = time.perf_counter()
        while self._read(0.001):
            ended = time.perf_counter()
        return ended - self.sent

    def last_frame(self) -> float:
        """Seconds from the last key to the last thing drawn before the program comes to rest."""
        ended, process = self.sent, psutil.Process(self.process.pid)
        while True:
            used = sum(process.cpu_times()[:2])
            if self._read(0.3):
                ended = time.perf_counter()
            elif sum(process.cpu_times()[:2]) - used < 0.03:
                return ended - self.sent

    def rest(self, longest: float = 3) -> None:
        """Wait for the program to stop working, or for `longest` seconds if it is animating."""
        end = time.perf_counter() + longest
        while self.cpu_share(0.15) > 0.1 and time.perf_counter() < end:
            pass

    def drain(self, seconds: float) -> str:
        """What is drawn in that time."""
        end, seen = time.perf_counter() + seconds, []
        while (left := end - time.perf_counter()) > 0:
            seen.append(self._read(left))
        return _ESCAPE.sub("", "".join(seen))

    def cpu_share(self, seconds: float = 3) -> float:
        process = psutil.Process(self.process.pid)
        before = sum(process.cpu_times()[:2])
        self.drain(seconds)
        return (sum(process.cpu_times()[:2]) - before) / seconds

    def megabytes(self) -> float:
        return psutil.Process(self.process.pid).memory_info().rss / 1e6

    def _read(self, timeout: float) -> str:
        if not select.select([self.master], [], [], timeout)[0]:
            return ""
        try:
            return os.read(self.master, 1 << 16).decode(errors="replace")
        except OSError:  # The program has closed its end.
            return ""
