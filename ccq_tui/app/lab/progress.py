"""How far a training job has got. The threads that report to it are also paused by it."""

from collections.abc import Callable
from threading import Event, get_ident

from rich.text import Text

from ccq_tui.engine.core.cancel import checkpoint, reporting
from ccq_tui.views.canvas import bar
from ccq_tui.views.look import Look


class TrainingProgress:
    def __init__(self, trials: int) -> None:
        self._trials, self._going = trials, Event()
        self._shares: dict[int, float] = {}
        self._going.set()

    @property
    def done(self) -> float:
        return sum(self._shares.copy().values()) / self._trials

    @property
    def paused(self) -> bool:
        return not self._going.is_set()

    def toggle(self) -> None:
        if self.paused:
            self._going.set()
        else:
            self._going.clear()

    def follow[T](self, work: Callable[[], T]) -> T:
        with reporting(self._report):
            return work()

    def _report(self, share_of_a_trial: float) -> None:
        # Each thread adds to an entry of its own, so no update is lost.
        self._shares[get_ident()] = self._shares.get(get_ident(), 0.0) + share_of_a_trial
        while not self._going.wait(0.1):
            checkpoint()

    def text(self, look: Look) -> Text:
        filled = bar(self.done, 20).ljust(20, "·"), look.accent
        word = "Paused " if self.paused else "Training "
        return Text.assemble(word, filled, f" {self.done:4.0%}")
