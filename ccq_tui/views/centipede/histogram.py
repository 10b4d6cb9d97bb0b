"""Where games end, for several groups side by side."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

import numpy as np

from ccq_tui.engine.centipede.game import Centipede
from ccq_tui.engine.centipede.induction import backward_induction
from ccq_tui.engine.centipede.people import POPULATIONS
from ccq_tui.engine.core.arrays import Floats
from ccq_tui.views.canvas import Canvas, pile
from ccq_tui.views.look import Look


@dataclass(frozen=True)
class Group:
    title: str
    weights: Sequence[float]
    colour: str
    empty: str = "none yet"
    labels: Sequence[str] = ()  # of the weights, unless they count from 1


def comparison(
    game: Centipede, title: str, played: Sequence[float], learner: Sequence[float], look: Look
) -> list[Group]:
    """The games played, beside theory, the learner's last batch, and people."""
    perfect = backward_induction(game).endings
    return [
        Group(title, played, look.accent),
        Group("Theory", [ending in perfect for ending in range(game.nodes + 1)], look.ink),
        Group("Trained agent", learner or [0] * len(played), look.good),
        Group("1992 students", POPULATIONS["students-1992"].endings, look.series[2]),
        Group("Chess players", POPULATIONS["chess-players"].endings, look.series[3]),
    ]


def draw_histograms(
    groups: Sequence[Group], width: int, height: int, look: Look, *, one_scale: bool = False
) -> Canvas:
    """Draw a chart for each group, with the share of its tallest bar."""
    canvas = Canvas(width, height)
    room = (width + 1) // max(len(groups), 1)
    each = max(room - 2, 1)
    top = max((_shares(x, each).max() for x in groups if one_scale), default=0)
    for index, group in enumerate(groups):
        canvas.paste(index * room, 0, _histogram(group, top, each, height, look))
    return canvas


def _shares(group: Group, width: int) -> Floats:
    """Each bar's. Neighbours share a bar if there is no room for them all."""
    weights, count = np.array(group.weights, dtype=float), len(group.weights)
    return np.add.reduceat(weights, range(0, count, ceil(count / width))) / (
        sum(group.weights) or 1
    )


def _histogram(group: Group, top: float, width: int, height: int, look: Look) -> Canvas:
    canvas, count, rows = Canvas(width, height), len(group.weights), max(height - 3, 1)
    binned, weights = ceil(count / width), _shares(group, width)
    thick = min(width // len(weights), 6)
    span, peak = thick * len(weights), int(weights.argmax())
    canvas.centre(0, width, 0, group.title, f"bold {group.colour}")
    left = (width - span) // 2
    filled = thick - 1 if thick > 2 else thick  # Thick bars leave a gap.
    for index, weight in enumerate(weights if weights.any() else []):
        eighths = ceil(round(8 * rows * weight / (top or weights[peak]), 1))
        for row, block in enumerate(pile(eighths)):
            canvas.put(left + index * thick, rows - row, block * filled, group.colour)
    labels = group.labels or [str(n + 1) for n in range(count)]
    if group.labels:  # Each stands at the start of its bar, and as many as fit are shown.
        step, end = ceil((max(map(len, labels)) + 1) / thick), span - max(thick, len(labels[-1]))
        for x in range(0, max(end - len(labels[-2]), 1), step * thick):
            canvas.put(left + x, rows + 1, labels[x // thick * binned], look.muted)
        canvas.put(left + end, rows + 1, labels[-1], look.muted)
    else:
        canvas.put(left, rows + 1, labels[0].ljust(span, "┄"), look.muted)
        canvas.right(left + span, rows + 1, labels[-1], look.muted)
    first, last = labels[peak * binned], labels[min((peak + 1) * binned, count) - 1]
    where = f"{first}-{last}" if binned > 1 else first
    note = f"{weights[peak]:.0%} at {where}" if weights.any() else group.empty
    canvas.centre(0, width, rows + 2, note, look.muted)
    return canvas
