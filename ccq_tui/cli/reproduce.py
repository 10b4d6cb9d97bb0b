"""Rerun the experiments of Whybra, Greenwald and Hall, and Littman, beside their own results."""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from ccq_tui.cli import arguments, output
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.files import make_folder
from ccq_tui.engine.core.text import quoted
from ccq_tui.engine.learning.markov.settings import SEEDS
lazy from ccq_tui.reproduce.report import can_plot, write_report

EXPERIMENTS = ("centipede", "convergence", "traffic-light", "grid-games", "littman")
_SEEDS = replace(SEEDS, default=10, help="The centipede runs ten times as many.")


def add_arguments(parser: ArgumentParser) -> None:
    about = f"{', '.join(EXPERIMENTS)} (default: all)"
    parser.add_argument("experiments", metavar="EXPERIMENT", nargs="*", help=about)
    about = "for the report, CSV and figures"
    parser.add_argument("--out", metavar="FOLDER", type=Path, required=True, help=about)
    arguments.add_settings(parser, [_SEEDS])
    arguments.add_force(parser)


def run(options: Namespace) -> None:
    names = list(dict.fromkeys(map(str.lower, options.experiments))) or EXPERIMENTS
    folder = options.out
    for name in names:
        if name not in EXPERIMENTS:
            choices = ", ".join(EXPERIMENTS)
            raise InputError(f"There is no experiment {quoted(name)}. Choose from {choices}.")
    make_folder(folder)
    earlier = [path for name in names for path in folder.glob(f"{name}*")]
    for path in (folder / "report.md", *earlier):
        arguments.require_writable(path, options.force)
    if set(names) - {"centipede", "traffic-light"}:
        output.compile_kernels()
    findings = []
    for number, name in enumerate(names, 1):
        print(f"{number}/{len(names)} {name}", file=sys.stderr)
        with output.progress(name, 1):
            module = import_module(f"ccq_tui.reproduce.{name.replace('-', '_')}")
            findings.append(module.run(arguments.value(options, _SEEDS)))
    write_report(findings, folder, overwrite=options.force)
    for finding in findings:
        print(f"{finding.title}: {finding.held} of {len(finding.claims)} claims reproduce")
    print(f"Report: {folder / 'report.md'}")
    if not can_plot():
        note = 'No PNG figures: they need the plotting extra, pip install ".[plot]".'
        print(note, file=sys.stderr)
