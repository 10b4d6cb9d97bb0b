"""Writing findings as Markdown, CSV and PNG."""

from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path

lazy from matplotlib.figure import Figure as Sheet

from ccq_tui.engine.core.arrays import spread
from ccq_tui.engine.core.files import write_atomically
from ccq_tui.engine.core.text import csv_text
from ccq_tui.reproduce.finding import Finding, Illustration
from ccq_tui.views.figure import saved


def can_plot() -> bool:
    return find_spec("matplotlib") is not None


def write_report(findings: Sequence[Finding], folder: Path, *, overwrite: bool) -> None:
    files: dict[str, str | bytes] = {}
    about = "Figures are medians over seeds, with the 5th to 95th percentile in brackets."
    lines = ["# Reproduction", "", about]
    for finding in findings:
        lines += _section(finding)
        files[f"{finding.name}.csv"] = csv_text(finding.rows)
        for figure in finding.figures if can_plot() else ():
            files[f"{figure.name}.png"] = _png(figure)
            lines += ["", f"![{figure.title}]({figure.name}.png)"]
    files["report.md"] = "\n".join(lines) + "\n"
    for name, content in files.items():
        write_atomically(folder / name, content, overwrite=overwrite)


def _section(finding: Finding) -> Iterator[str]:
    yield from ("", f"## {finding.title}", "", finding.method, "")
    yield from ("| Claim | Published | Measured | Verdict |", "|---|---|---|---|")
    for claim in finding.claims:
        verdict = "Reproduces" if claim.holds else "**Does not reproduce**"
        yield f"| {claim.subject} | {claim.published} | {claim.measured} | {verdict} |"
    for note in finding.notes:
        yield from ("", note)


def _png(figure: Illustration) -> bytes:
    sheet = Sheet(figsize=(6, 3.6), dpi=130, layout="constrained")
    axes = sheet.subplots()
    low, middle, high = spread(figure.samples)
    axes.fill_between(figure.xs, low, high, alpha=0.25, linewidth=0, label="5th to 95th percentile")
    axes.plot(figure.xs, middle, label=f"median of {len(figure.samples)} seeds")
    axes.set(title=figure.title, xlabel=figure.x_label, ylabel=figure.y_label, ylim=figure.y_limits)
    axes.legend(frameon=False)
    return saved(sheet, ".png")
