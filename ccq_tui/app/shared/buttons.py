"""Buttons for the mouse. Each action has a key too, so they take no focus."""

from textual.content import Content
from textual.widgets import Button
from textual.widgets.button import ButtonVariant


def button(label: str, action: str, *, primary: bool = True, id: str | None = None) -> Button:
    variant: ButtonVariant = "primary" if primary else "default"
    made = Button(Content(label), variant, id=id, action=f"screen.{action}", compact=True)
    made.can_focus, made.active_effect_duration = False, 0
    return made
