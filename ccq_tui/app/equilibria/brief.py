"""What a challenge asks of this screen: to edit the payoffs, or to design chances for them."""

from collections.abc import Callable
from dataclasses import replace

from ccq_tui.app.equilibria.analysis import Analysis
from ccq_tui.app.equilibria.forms import chances_form
from ccq_tui.app.shared.form import Form
from ccq_tui.engine.table.formulas.sheet import Sheet
from ccq_tui.engine.table.game import Matrix, Mix
from ccq_tui.engine.teaching.course import Challenge
from ccq_tui.engine.teaching.design import DesignReferee, EditPayoffs
from ccq_tui.engine.teaching.goal import number

PRESS_K = "Press k to type your chances."


class Brief:
    def __init__(self, challenge: Challenge) -> None:
        goal = self._goal = challenge.goal
        self.edits = isinstance(goal, EditPayoffs)
        sheet = replace(Sheet.of(replace(goal.game, sheet=None)), title=challenge.title)
        symmetric = isinstance(goal, EditPayoffs) and goal.symmetric
        self.sheet = sheet.symmetric() if symmetric else sheet
        self.actions = "nudge undo answer previous_answer why" if self.edits else "check why"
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
        by_cell = isinstance(self._goal, DesignReferee)
        return chances_form(self._goal.game, by_cell, self._typed, check)

    def work(self, analysis: Analysis) -> object:
        if not self.edits:
            return analysis.checked
        game = analysis.game
        return game if game and game.payoffs != self._goal.game.payoffs else None
