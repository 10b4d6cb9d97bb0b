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

    def __enter__(self) -> "Terminal":
        return self

    def __exit__(self, *_: object) -> None:
        if self.process.poll() is None:
            self.press("\x11")
        while self.process.poll() is None:
            self.drain(0.05)
        os.close(self.master)

    def press(self, keys: str) -> "Terminal":
        self.sent = time.perf_counter()
        os.write(self.master, keys.encode())
        return self

    def until(self, text: str, timeout: float = 30) -> float:
        """Seconds from the last key, or the launch, until the text is drawn."""
        seen = ""
        while text not in _ESCAPE.sub("", seen):
            if time.perf_counter() - self.sent > timeout:
                raise TimeoutError(text)
            seen = seen[-20_000:] + self._read(0.05)
        return time.perf_counter() - self.sent

    def drain(self, seconds: float) -> None:
        end = time.perf_counter() + seconds
        while (left := end - time.perf_counter()) > 0:
            self._read(left)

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
