"""Whether training converged and how much of the game it saw, as figures and sentences."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from math import floor

from ccq_tui.engine.agents.exploitability import stakes
from ccq_tui.engine.core.numbers import gain_text
from ccq_tui.engine.core.tabular import Record, Tabular
from ccq_tui.engine.markov.game import MarkovGame

_CLOSE = 0.01  # of the stakes


def tolerance(game: MarkovGame) -> float:
    """The most exploitability that counts as converged."""
    return _CLOSE * stakes(game)


@dataclass(frozen=True, repr=False)
class Verdict(Tabular):
    """Over several seeds the figures are medians, and `spread` has the lowest and the highest.

    `visited` is a share of the `states` that play can reach, and `tried` of their pairs of
    actions. `reached` says whether exploitability got below `until`, if that was set.
    """

    converged: bool
    exploitability: float
    tolerance: float
    spread: tuple[float, float]
    seeds: int
    seeds_converged: int
    states: int
    visited: float | None
    tried: float | None
    until: float | None
    reached: bool | None
    advice: str

    @property
    def word(self) -> str:
        return "Converged" if self.converged else "Not converged"

    @property
    def evidence(self) -> str:
        gain, limit = _apart(self.exploitability, self.tolerance)
        low, high = (gain_text(x, self.tolerance) for x in self.spread)
        seeds = f" (median of {self.seeds} seeds, from {low} to {high})" if self.seeds > 1 else ""
        side = "within" if self.converged else "over"
        text = f"exploitable for {gain}{seeds}, {side} the limit of {limit}"
        text += f" ({_CLOSE:.0%} of what is at stake)."
        if 0 < self.seeds_converged < self.seeds:
            text += f" {self.seeds_converged} of the {self.seeds} converged."
        if self.until is not None:
            text += f" It {'got' if self.reached else 'did not get'} below {self.until:g}."
        return text

    @property
    def coverage(self) -> str:
        if self.visited is None or self.tried is None:
            return ""
        count = round(self.visited * self.states)
        states = f"{count:,} of {self.states:,} states" if self.states > 1 else "the one state"
        # Rounding up would claim that nothing was missed.
        return f"Visited {states}, and tried {floor(100 * self.tried)}% of the joint moves."

    def records(self) -> Iterator[Record]:
        yield asdict(self)

    def __repr__(self) -> str:
        return " ".join(filter(None, [f"{self.word}:", self.evidence, self.coverage, self.advice]))


def _apart(gain: float, limit: float) -> tuple[str, str]:
    """With more digits, where three would make the two look the same."""
    texts = [(f"{gain:.{digits}g}", f"{limit:.{digits}g}") for digits in range(4, 10)]
    texts.insert(0, (gain_text(gain, limit), gain_text(limit, limit)))
    return next((pair for pair in texts if pair[0] != pair[1]), texts[0])
