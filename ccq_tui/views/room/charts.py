"""The class's choices: counted by question, set beside theory, and followed round by round."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.room.group import Played
from ccq_tui.engine.table.formulas.sweep import as_numbers
from ccq_tui.views.canvas import Canvas, bar, clip
from ccq_tui.views.centipede.histogram import Group, draw_histograms
from ccq_tui.views.look import Look
from ccq_tui.views.plot import Axis, Plot, short
from ccq_tui.views.room.portrait import Portrait, Vote

_LINES = 5  # in the chart of rounds, at most


@dataclass
class Poll:
    """How often each answer to one question was given, by round from 1. `sample` is any of them."""

    sample: Vote
    answers: Sequence[str]
    counts: dict[int, Floats] = field(default_factory=dict)

    @property
    def totals(self) -> Floats:
        return np.sum(list(self.counts.values()), axis=0, dtype=float)

    @property
    def values(self) -> Floats | None:
        """The answers as numbers, if they are amounts."""
        numbers = as_numbers(self.answers)
        return np.array(numbers, dtype=float) if len(numbers) > 2 else None

    def conclusion(self, theory: Sequence[Group]) -> str:
        totals, values, found = self.totals, self.values, f"{self.sample.question}: "
        expected = np.array(theory[0].weights if theory else [], dtype=float)
        if values is not None:
            found += f"the average is {values @ totals / totals.sum():.3g}."
            said = f"{values @ expected / expected.sum():.3g}" if expected.any() else ""
        else:
            most = int(totals.argmax())
            found += f"{totals[most] / totals.sum():.0%} chose {self.answers[most]}."
            said = f"{expected[most] / expected.sum():.0%}" if expected.any() else ""
        return f"{found} Theory says {said}." if said else found


class Tally:
    """It counts each round once, however often it is asked."""

    def __init__(self) -> None:
        self._counted = 0
        self._polls: dict[str, Poll] = {}
        self._ranked: list[Poll] = []

    def polls(self, portrait: Portrait, results: Sequence[Sequence[Played]]) -> list[Poll]:
        """The question that came up most often is first."""
        for number, groups in enumerate(results[self._counted :], self._counted + 1):
            for choice in (x for played in groups for x in portrait.choices(played)):
                if not (poll := self._polls.get(choice.question)):
                    poll = Poll(choice, portrait.answers(choice))
                    self._polls[choice.question] = poll
                poll.counts.setdefault(number, np.zeros(len(poll.answers)))[choice.answer] += 1
        if self._counted < len(results):
            self._counted = len(results)
            self._ranked = sorted(self._polls.values(), key=lambda x: -x.totals.sum())
        return self._ranked


def draw_poll(poll: Poll, beside: Sequence[Group], width: int, height: int, look: Look) -> Canvas:
    """Amounts get a histogram for each group. Named answers get a row, the commonest if need be."""
    totals = poll.totals
    groups = [Group("Your class", totals.tolist(), look.accent), *beside]
    if poll.values is not None:
        alike = [
            replace(x, labels=poll.answers) if len(x.weights) == len(totals) else x for x in groups
        ]
        return draw_histograms(alike, width, height, look, one_scale=True)
    canvas = Canvas(width, height)
    shown = sorted(np.argsort(-totals, kind="stable")[: max(height - 1, 1)].tolist())
    left = min(max(map(len, poll.answers)), 20) + 3
    room, step = (width - left) // len(groups), 2 if height > 2 * len(shown) else 1
    top = max(height - 1 - step * len(shown), 0) // 2
    for column, group in enumerate(groups):
        x, whole = left + column * room, sum(group.weights)
        canvas.put(x, top, group.title, f"bold {group.colour}")
        canvas.put(x, top + step, "" if whole else group.empty, look.muted)
        for row, answer in enumerate(shown if whole else [], 1):
            y, share = top + row * step, group.weights[answer] / whole
            canvas.put(1, y, clip(poll.answers[answer], 20), "bold")
            canvas.put(x, y, f"{share:4.0%} {bar(share, room - 7)}", group.colour)
    return canvas


def draw_trend(
    poll: Poll, theory: Sequence[Group], rounds: int, width: int, height: int, look: Look
) -> Canvas:
    """The average amount, or the share of each answer, in each round. Theory is dashed."""
    values, numbers = poll.values, list(poll.counts)
    if values is None:
        common = np.argsort(-poll.totals, kind="stable")[: 1 if len(poll.answers) == 2 else _LINES]
        lines = {poll.answers[n]: np.eye(1, len(poll.answers), n)[0] for n in sorted(common)}
        up = Axis(0, 1, [(0, "0%"), (0.5, "50%"), (1, "100%")])
    else:
        ends = [(x, short(x)) for x in (values.min(), values.max())]
        lines, up = {"average": values}, Axis.around(values.min(), values.max(), height // 2)
        # In a low chart a row spans much, so only the ends are marked.
        up = replace(up, ticks=[*(up.ticks if height > 9 else ()), *ends])
    ticks = [(n, str(n)) for n in range(1, rounds + 1, 1 + rounds // 12)]
    plot = Plot(width, height, Axis(1, max(rounds, 2), ticks, "round"), up, look)
    expected = np.array(theory[0].weights if theory else [], dtype=float)
    for (name, worth), colour in zip(lines.items(), look.series):
        if expected.any():
            plot.line(
                (1, max(rounds, 2)), [worth @ expected / expected.sum()] * 2, look.ink, dashed=True
            )
        heights = [worth @ x / x.sum() for x in poll.counts.values()]
        plot.line(numbers, heights, colour)
        for place in zip(numbers[-30:], heights[-30:]):
            plot.mark(*place, "●", colour)
        plot.label(numbers[-1], heights[-1], clip(name, 12), f"bold {colour}")
    return plot.finish()
