"""Textual's notifications, kept from freezing the app."""

from textual.notifications import Notification


class Notice(Notification):
    """A toast that is made just as its notice expires gets a negative delay, and spins for ever."""

    @property
    def time_left(self) -> float:
        return max(super().time_left, 0.01)

    @property
    def has_expired(self) -> bool:
        return super().time_left <= 0
