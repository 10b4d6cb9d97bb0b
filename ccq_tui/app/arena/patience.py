"""The folk theorem: choose a cell, and see how patient the players must be to stay there."""

from functools import partial

from rich.text import Text

from ccq_tui.app.arena.pane import Pane, Size
from ccq_tui.app.shared.reader import Reader
from ccq_tui.engine.table.folk import Grim
from ccq_tui.engine.table.formulas.sheet import Sheet, Spot
from ccq_tui.engine.table.roles import roles
from ccq_tui.views.arena.figures import folk_figure
from ccq_tui.views.arena.folk import draw_folk, grim_sentence, why_grim
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.table.answer_list import MORE, draw_working
from ccq_tui.views.table.table import TableMarks, draw_table


class PatiencePane(Pane):
    TITLE = "Patience"
    grim: Grim | None = None

    def enter(self) -> None:
        def work() -> tuple[Grim, Sheet]:
            _ = self.venue.solution.sustainable, self.table.hull
            return self.venue.solution.grim(*roles(self.table).cooperate), Sheet.of(self.table)

        def show(found: tuple[Grim, Sheet]) -> None:
            self.grim, self._sheet = found
            self.page.redraw()

        if not self.grim:
            self.page.run_job(work, show)

    def headline(self) -> Text:
        if not self.grim:
            return Text()
        term = " Grim trigger: if anyone strays, stop cooperating for ever."
        return Text.assemble(
            (grim_sentence(self.grim, self.words), "bold"), (term, self.look.muted)
        )

    def frames(self) -> tuple[str, str, str, str]:
        return (
            "Arrows choose a cell",
            "w more",
            "What patience can sustain",
            "▒ sustainable  ● Nash  + this cell",
        )

    def draw_left(self, size: Size) -> Canvas | None:
        if not (grim := self.grim):
            return None
        (width, height), canvas = size, Canvas(*size)
        rows = min(2 * self.table.shape[0] + 3, max(height // 2, 7) | 1)
        marks = TableMarks(self.table, Spot(*grim.cell, 0))
        canvas.paste(0, 0, draw_table(self._sheet, marks, width, rows, self.look))
        canvas.paste(
            0,
            rows,
            draw_working(why_grim(grim, self.words, self.look), width, height - rows, self.look),
        )
        return canvas

    def draw_right(self, size: Size) -> Canvas | None:
        return (
            draw_folk(self.venue.solution, self.grim.cell, size, self.look) if self.grim else None
        )

    def picked(self, target: object) -> None:
        if isinstance(target, Spot):
            self.grim = self.venue.solution.grim(target.row, target.column)
        elif target == MORE:
            self.do_why()

    def do_move(self, down: int, across: int) -> None:
        if self.grim:
            (row, column), (rows, columns) = self.grim.cell, self.table.shape
            self.picked(Spot((row + down) % rows, (column + across) % columns, 0))

    def do_why(self) -> None:
        if self.grim:
            self.page.app.push_screen(Reader("Why", why_grim(self.grim, self.words, self.look)))

    def do_figure(self) -> None:
        self.save_figure("folk-theorem", partial(folk_figure, self.venue.solution))
