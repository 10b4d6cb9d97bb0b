"""Textual's command palette, made safe against a double click."""

from typing import Any

from textual.await_complete import AwaitComplete
from textual.command import CommandPalette


class Palette(CommandPalette):
    def dismiss(self, result: Any = None) -> AwaitComplete:
        """A second click beside it would otherwise close the screen beneath as well."""
        return super().dismiss(result) if self.is_active else AwaitComplete()
