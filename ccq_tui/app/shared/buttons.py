"""Buttons for the mouse. Each action has a key too, so they take no focus."""

from textual.widgets import Button


def button(label: str, action: str, *, primary: bool = True, id: str | None = None) -> Button:
    made = Button(
        label, "primary" if primary else "default", id=id, action=f"screen.{action}", compact=True
    )
    made.can_focus, made.active_effect_duration = False, 0
    return made
