"""What an experiment finds, and writing that as Markdown, CSV and PNG."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from numpy.typing import ArrayLike
lazy from matplotlib.figure import Figure

from ccq_tui.engine.core.arrays import Floats, spread
from ccq_tui.engine.core.files import write_atomically
from ccq_tui.engine.core.text import csv_text
from ccq_tui.views.figure import saved


@dataclass
class Finding:
    """`method` says when a claim holds, and `notes` explain those that do not.

    `rows` are the CSV file, and begin with its header. `claims` and `figures` are Markdown.
    """

    name: str
    title: str
    method: str
    rows: list[Sequence[object]]
    claims: list[str] = field(default_factory=list)
    held: int = 0
    notes: list[str] = field(default_factory=list)
    figures: list[str] = field(default_factory=list)
    files: dict[str, str | bytes] = field(default_factory=dict)

    def claim(self, subject: str, published: str, measured: str, holds: object) -> None:
        verdict = "Reproduces" if holds else "**Does not reproduce**"
        self.claims.append(f"| {subject} | {published} | {measured} | {verdict} |")
        self.held += bool(holds)

    def draw(self, name: str, xs: Floats, samples: Floats, **labels: Any) -> None:
        """Plot a median and a band, from a row for each seed. The labels are matplotlib's."""
        if not can_plot():
            return
        sheet = Figure(figsize=(6, 3.6), dpi=130, layout="constrained")
        axes, (low, middle, high) = sheet.subplots(), spread(samples)
        axes.fill_between(xs, low, high, alpha=0.25, lw=0, label="5th to 95th percentile")
        axes.plot(xs, middle, label=f"median of {len(samples)} seeds")
        axes.set(**labels)
        axes.legend(frameon=False)
        self.files[file := f"{self.name}-{name}.png"] = saved(sheet, ".png")
        self.figures.append(f"![{labels['title']}]({file})")

    def section(self) -> Iterator[str]:
        yield from ("", f"## {self.title}", "", self.method, "")
        yield from ("| Claim | Published | Measured | Verdict |", "|---|---|---|---|", *self.claims)
        for paragraph in (*self.notes, *self.figures):
            yield from ("", paragraph)


def summary(samples: ArrayLike, places: int = 2) -> str:
    """The median, and the 5th to 95th percentile where they differ."""
    low, middle, high = (f"{round(x, places) + 0:.{places}f}" for x in spread(samples))
    return middle if low == high else f"{middle} ({low} to {high})"


def can_plot() -> bool:
    return find_spec("matplotlib") is not None


def write_report(findings: Sequence[Finding], folder: Path, *, overwrite: bool) -> None:
    files: dict[str, str | bytes] = {}
    about = "Figures are medians over seeds, with the 5th to 95th percentile in brackets."
    lines = ["# Reproduction", "", about]
    for finding in findings:
        lines += finding.section()
        files |= {f"{finding.name}.csv": csv_text(finding.rows), **finding.files}
    files["report.md"] = "\n".join(lines) + "\n"
    for name, content in files.items():
        write_atomically(folder / name, content, overwrite=overwrite)
