"""A measure over seeds, with a bootstrap interval, as a table for a paper."""

from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile
from pathlib import Path

import numpy as np

from ccq_tui.engine.core.files import require_path, write_atomically
from ccq_tui.engine.core.settings import typed
from ccq_tui.engine.core.tabular import Record, Records, aligned
from ccq_tui.engine.core.text import visible
from ccq_tui.engine.learning.markov.run import Run
lazy from ccq_tui.engine.catalogue.tables.latex import to_latex

MEASURES: dict[str, tuple[str, Callable[[Run], float]]] = {
    "exploitability": ("Exploitability", lambda run: run.exploitability),
    "value_a": ("A earns", lambda run: run.earned[0]),
    "value_b": ("B earns", lambda run: run.earned[1]),
    "steps_taken": ("Steps", lambda run: run.steps),
    "seconds": ("Seconds", lambda run: run.seconds),
}
_RESAMPLES = 10_000


def bootstrap(values: Sequence[float], confidence: float) -> tuple[float | None, float | None]:
    """The percentile interval of the mean. The same values, in any order, give the same one."""
    if len(values) < 2:
        return None, None
    means = np.random.default_rng(0).choice(sorted(values), (_RESAMPLES, len(values))).mean(axis=1)
    low, high = np.quantile(means, [(1 - confidence) / 2, (1 + confidence) / 2]).tolist()
    return low, high


class Summary(Records):
    """A row for each learner and choice of settings. `heading` says what was measured."""

    def __init__(self, rows: Iterable[Record], heading: str) -> None:
        super().__init__(rows)
        self.heading = heading

    def to_latex(self, path: str | Path | None = None, *, overwrite: bool = False) -> str:
        """A tabular for the booktabs package, which is also written to the path if there is one."""
        names = [*takewhile(lambda name: name != "seeds", self[0]), "seeds", "converged"]
        rows = [[*map(to_latex, [*names, self.heading])]]
        for row in self:
            mean, low, high = (_number(row[name]) for name in ("mean", "ci_low", "ci_high"))
            labels = (to_latex(visible(typed(row[name]))) for name in names)
            rows.append([*labels, f"${mean}$ $[{low}, {high}]$" if low else f"${mean}$"])
        header, *body = (" & ".join(row) + r" \\" for row in rows)
        top = rf"\begin{{tabular}}{{l{'r' * len(names)}}}", r"\toprule", header, r"\midrule"
        text = "\n".join([*top, *body, r"\bottomrule", r"\end{tabular}", ""])
        if path is not None:
            write_atomically(require_path(path), text, overwrite=overwrite)
        return text

    def __repr__(self) -> str:
        return aligned(self)


def _number(value: object) -> str:
    """To three figures, for maths mode."""
    if not isinstance(value, float):
        return ""
    digits, _, power = f"{value:#.3g}".partition("e")
    return digits.rstrip(".") + (rf" \times 10^{{{int(power)}}}" if power else "")
