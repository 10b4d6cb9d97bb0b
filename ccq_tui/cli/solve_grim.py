"""`solve --grim`."""

from argparse import Namespace

from ccq_tui.cli import output
from ccq_tui.engine.table.game import MatrixGame


def report_grim(table: MatrixGame, options: Namespace) -> None:
    from ccq_tui.engine.core.tabular import plain
    from ccq_tui.engine.table.folk import cell_named
    from ccq_tui.engine.table.solution import Solution
    from ccq_tui.views.arena.folk import grim_sentence, why_grim
    from ccq_tui.views.look import TERMINAL
    from ccq_tui.views.table.words import TableWords

    grim, words = (
        Solution(table).grim(*cell_named(table, options.grim)),
        TableWords(table, options.decimals),
    )
    if options.json:
        players = [
            x._asdict() | {"threshold": x.threshold, "ceiling": x.ceiling} for x in grim.temptations
        ]
        patience = {"threshold": grim.threshold, "ceiling": grim.ceiling}
        output.print_json(options, plain({"cell": grim.cell, **patience, "players": players}))
        return
    out = output.console()
    for line in (grim_sentence(grim, words), *why_grim(grim, words, TERMINAL)):
        out.print(line)
