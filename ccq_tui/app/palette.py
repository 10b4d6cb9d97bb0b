"""Textual's command palette, made safe against a double click and a tiny terminal."""

from typing import Any

from textual.await_complete import AwaitComplete
from textual.command import CommandList, CommandPalette


class Palette(CommandPalette):
    def dismiss(self, result: Any = None) -> AwaitComplete:
        """A second click beside it would otherwise close the screen beneath as well."""
        return super().dismiss(result) if self.is_active else AwaitComplete()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """The page keys crash a list that has no room on the screen."""
        return action != "command_list" or any(
            x.scrollable_content_region.area for x in self.query(CommandList)
        )
