"""Colours and display choices. Each player keeps one colour everywhere."""

from dataclasses import dataclass
from functools import lru_cache

from rich.color import Color, blend_rgb


@dataclass(frozen=True)
class Look:
    players: tuple[str, str]
    ink: str
    paper: str
    muted: str
    faint: str
    accent: str
    good: str
    bad: str
    grass: str
    series: tuple[str, ...]
    braille: bool = True
    decimals: bool = False

    @property
    def gold(self) -> str:
        return self.series[2 % len(self.series)]

    def player(self, number: int) -> str:
        """The colour of any of a game's players."""
        colours = (*self.players, *(self.series[1:] or self.series))
        return colours[number % len(colours)]

    def tint(self, colour: str, strength: float) -> str:
        """The background blended with a colour, or empty if the background is unknown."""
        return self.paper and blend(self.paper, colour, round(strength, 2))


@lru_cache(maxsize=2048)
def blend(base: str, colour: str, strength: float) -> str:
    below, above = (Color.parse(name).get_truecolor() for name in (base, colour))
    return blend_rgb(below, above, strength).hex


DARK = Look(
    players=("#5cc8ff", "#ffab5c"), ink="#e4e7f0", paper="#12151f", muted="#949cb5",
    faint="#465070", accent="#c3a0ff", good="#6fe0a0", bad="#ff9aa8", grass="#17402b",
    series=("#c3a0ff", "#6fe0a0", "#ffd866", "#ff8fc0", "#7fe7e0", "#a5b4ff", "#d0e070", "#e0b090"),
)  # fmt: skip
LIGHT = Look(
    players=("#0560b0", "#b04a00"), ink="#1d2230", paper="#fafaf7", muted="#5a6278",
    faint="#aab0c2", accent="#6b35c8", good="#0e7440", bad="#b81f3c", grass="#cde8c8",
    series=("#6b35c8", "#0e7440", "#8f6a00", "#c02878", "#00787c", "#3848c0", "#5c7000", "#8a4c28"),
)  # fmt: skip
# For a terminal whose background is unknown.
TERMINAL = Look(
    players=("cyan", "yellow"), ink="default", paper="", muted="dim", faint="dim",
    accent="magenta", good="green", bad="red", grass="green", series=("magenta",),
)  # fmt: skip
