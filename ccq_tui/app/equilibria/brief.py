"""What a challenge asks of this screen: to edit the payoffs, or to design chances for them."""

from collections.abc import Callable
from dataclasses import replace

from ccq_tui.app.equilibria.analysis import Analysis
from ccq_tui.app.shared.fields import Field, Values
from ccq_tui.app.shared.form import Form
from ccq_tui.engine.catalogue.sheet import Sheet
from ccq_tui.engine.core.errors import located
from ccq_tui.engine.table.checker import probability, read_joint, read_mix
from ccq_tui.engine.table.game import Matrix, Mix
from ccq_tui.engine.teaching.course import Challenge
from ccq_tui.engine.teaching.design import DesignReferee, EditPayoffs
from ccq_tui.engine.teaching.goal import number
from ccq_tui.views.canvas import clip

PRESS_K = "Press k to type your chances."


class FormBeside(Form):
    """A narrow form, which leaves the table in view."""

    WIDTH, DEFAULT_CLASSES = 39, "-beside"


class Brief:
    def __init__(self, challenge: Challenge) -> None:
        goal = self._goal = challenge.goal
        self.edits = isinstance(goal, EditPayoffs)
        sheet = replace(Sheet.of(replace(goal.game, sheet=None)), title=challenge.title)
        symmetric = isinstance(goal, EditPayoffs) and goal.symmetric
        self.sheet = sheet.symmetric() if symmetric else sheet
        self.actions = "nudge undo answer why" if self.edits else "check why"
        self._typed: dict[str, str] = {}

    def story(self, analysis: Analysis) -> str:
        how = "● marks a Nash equilibrium: there, neither player gains by switching alone."
        if not self.edits:
            how = "Only what you hand in counts."
        if isinstance(self._goal, DesignReferee) and analysis.checked:
            paid = map(number, self._goal.game.expected(analysis.checked))
            how = "If both obey, they average {} and {}.".format(*paid)
        again = " k tries other chances." if analysis.checked else ""
        return f"{how}{again}\nFor another star: {self._goal.stretch}"

    def frame(self, title: str) -> tuple[str, str]:
        return (title, "u undoes") if self.edits else ("Payoffs  ↑ chance", "")

    def form(self, check: Callable[[Matrix | Mix], None]) -> Form:
        """A field for each cell, or for each row. What is typed is there next time."""
        game, by_cell, typed = self._goal.game, isinstance(self._goal, DesignReferee), self._typed
        rows, columns = game.names(0), game.names(1)
        names = [f"{rows[i]}, {columns[j]}" for i, j in game.cells()] if by_cell else list(rows)

        def read(values: Values) -> Matrix | Mix:
            with located("Give one chance on each line:"):
                text = " ".join(str(probability(chance or "0")) for chance in values.values())
            return read_joint(game, text) if by_cell else read_mix(game, 0, text)

        def apply(values: Values) -> None:
            typed.update(values)
            check(read(values))

        hint = "Such as 1/4, 0.25 or 25%. They must add up to 1."
        lines = [Field(x, clip(x, 18), typed.get(x, ""), hint=hint, placeholder="0") for x in names]
        return FormBeside(f"The chance of each {'cell' if by_cell else 'move'}", lines, apply, read)

    def work(self, analysis: Analysis) -> object:
        if not self.edits:
            return analysis.checked
        game = analysis.matrix_game
        return game if game and game.payoffs != self._goal.game.payoffs else None
