"""`solve --sweep`: a table's equilibria as one parameter moves."""

from argparse import Namespace

from ccq_tui.cli import output
from ccq_tui.engine.core.files import write_atomically
from ccq_tui.engine.core.tabular import plain
from ccq_tui.engine.table.formulas.sweep import sweep, sweep_csv
from ccq_tui.engine.table.game import MatrixGame


def report_sweep(game: MatrixGame, options: Namespace) -> None:
    name, _, values = options.sweep.partition("=")
    with output.progress("Solving", 1) as advance:
        found = sweep(game, name.strip(), values or None, advance)
    if options.csv:
        write_atomically(options.csv, sweep_csv(found), overwrite=options.force)
    if options.chart:
        from ccq_tui.views.table.figures import sweep_figure

        picture = sweep_figure(found, options.chart.suffix)
        write_atomically(options.chart, picture, overwrite=options.force)
    if options.json:
        regimes = found.regimes and [
            {"condition": x.condition, "equilibria": x.equilibria} for x in found.regimes
        ]
        points = [point._asdict() for point in found.points]
        result = {"parameter": found.parameter, "regimes": regimes, "equilibria": points}
        output.print_json(options, plain(result | {"notes": found.notes}))
        return
    from ccq_tui.views.look import TERMINAL
    from ccq_tui.views.table.sweep import draw_sweep, sweep_lines
    from ccq_tui.views.table.words import TableWords

    out = output.console()
    for line in sweep_lines(found, TableWords(game, options.decimals, 10**6), TERMINAL):
        out.print(line, soft_wrap=True)
    if out.is_terminal:
        out.print(draw_sweep(found, 0, False, (min(out.width, 80), 14), TERMINAL))
