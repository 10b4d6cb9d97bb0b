"""`train` on a tree."""

from argparse import Namespace
from dataclasses import asdict

from ccq_tui.cli import arguments, output
from ccq_tui.engine.core.files import write_atomically
from ccq_tui.engine.core.text import records_csv
from ccq_tui.engine.learning.cfr.settings import Iterations, require_learner
from ccq_tui.engine.learning.cfr.training import train_cfr
from ccq_tui.engine.tree.game import Tree


def train_tree(tree: Tree, options: Namespace) -> None:
    require_learner(options.learner or "cfr")
    if options.out:
        arguments.require_writable(options.out, options.force)
    with output.progress("Training", 1) as report:
        run = train_cfr(tree, Iterations(**arguments.given(options, Iterations.declared())), report)
    for path, records in ((options.csv, run.curves), (options.out, run.records)):
        if path:
            write_atomically(path, records_csv(records()), overwrite=options.force)
    if options.json:
        result = {"steps": run.steps, "seconds": round(run.seconds, 4), "values": run.values}
        result |= {"exploitability": run.exploitability, "converged": run.converged}
        output.print_json(options, {**result, "settings": asdict(run.settings)})
        return
    print(f"CFR+ on {tree.title or 'the tree'}: {run.steps:,} iterations in {run.seconds:.2f} s")
    for name, value in zip(tree.names, run.values):
        print(f"  {name} earns {value:.6g}")
    output.print_wrapped(run.verdict)
