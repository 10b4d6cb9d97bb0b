"""A challenge that a screen has been opened for."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from textual.content import Content

if TYPE_CHECKING:
    from ccq_tui.engine.teaching.course import Challenge


@dataclass(frozen=True)
class Assignment:
    """`leave` is called as the screen closes, with any work that is on it."""

    challenge: Challenge
    hand_in: Callable[[object], None]
    leave: Callable[[object], None]

    @property
    def goal(self) -> Any:
        return self.challenge.goal

    @property
    def help(self) -> Content:
        return Content.from_markup(
            "$story\n\n[b]$aim[/] $task\n\nWhere chance plays a part, each choice is judged by "
            "what it earns on average, and not by how it turned out. Enter hands in your work, "
            "and Esc leaves.\n\n[b]About this screen[/]",
            story=self.challenge.story,
            aim=self.goal.aim,
            task=self.challenge.task,
        )

    def banner(self, ready: bool) -> Content:
        onward = "[@click=screen.hand_in]Enter hands it in.[/]" if ready else "$task"
        return Content.from_markup(
            f"[b]⚑ $aim[/]\n{onward}", aim=self.goal.aim, task=self.challenge.task
        )
