"""Goals that are won by designing something: a table's payoffs, a referee's advice, or a mix."""

from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.text import plural
from ccq_tui.engine.play.account import figure
from ccq_tui.engine.table.checker import read_mix
from ccq_tui.engine.table.game import Matrix, MatrixGame, Mix
from ccq_tui.engine.table.security import against_replies, security_levels
from ccq_tui.engine.table.solution import Solution
from ccq_tui.engine.teaching.deviations import cell_name, from_advice, from_cell
from ccq_tui.engine.teaching.goal import Goal, Judgement, number, require_reachable
from ccq_tui.engine.teaching.terms import Terms, place_of

MAX_STRATEGIES = 4


class Design(Goal):
    def __init__(self, game: MatrixGame) -> None:
        if max(game.shape) > MAX_STRATEGIES:
            raise InputError(f"This goal takes up to {MAX_STRATEGIES} strategies a player.")
        self.game = game


class EditPayoffs(Design):
    """In a `symmetric` table, a payoff and its mirror change together and count as one."""

    KEYS = "equilibrium column_plays symmetric changes"

    def __init__(self, game: MatrixGame, terms: Terms) -> None:
        super().__init__(game)
        self.symmetric = terms.flag("symmetric")
        if self.symmetric and not game.symmetric:
            raise InputError("The table is not symmetric.")
        if ("equilibrium" in terms) == ("column_plays" in terms):
            raise InputError("Give one thing to aim for: an equilibrium, or what column_plays.")
        self._cell, self._mix = (0, 0), Mix()
        if "equilibrium" in terms:
            if len(names := terms.texts("equilibrium", 80)) != 2:
                raise InputError("The equilibrium is a row's name and a column's.")
            row, column = (place_of(names[p], game.names(p), "strategy") for p in (0, 1))
            self._cell = row, column
            # Raising a player's own payoff there always does it.
            tempted = sum(bool(from_cell(game, self._cell, (p,), strict=True)) for p in (0, 1))
            fewest = 1 if self.symmetric and row == column else tempted or 1
            self.par = terms.whole("changes", fewest, 1, 32)
            if self.par < fewest:
                raise InputError(f"That needs {tempted} changes, one for each player.")
            self.aim = f"Make {cell_name(game, self._cell)} a cell that both would lose by leaving."
        else:
            self._mix = read_mix(game, 1, terms.raw("column_plays"))
            self.par = terms.whole("changes", 1, 1, 32)
            wanted = _mix_text(game, 1, self._mix)
            self.aim = f"In equilibrium, {game.player(1)} must play {wanted}."
        self.stretch = f"Change only {plural(self.par, 'payoff')}."
        if not self._fault(game):
            raise InputError("The table meets the goal as it stands.")

    def _fault(self, game: MatrixGame) -> str:
        if not self._mix:
            return from_cell(game, self._cell, strict=True)
        if found := next((x for x in Solution(game).nash if x.column != self._mix), None):
            plays = (f"{game.player(p)} plays {_mix_text(game, p, found.mixes[p])}" for p in (0, 1))
            return f"Nobody gains by switching when {' and '.join(plays)}."
        return ""

    def judge(self, work: MatrixGame) -> Judgement:
        if work.shape != self.game.shape:
            raise InputError("Keep the table's rows and columns.")
        changed = sum(
            work.cell(*cell)[player] != self.game.cell(*cell)[player]
            for cell in work.cells()
            for player in ((0,) if self.symmetric and work.symmetric else (0, 1))
        )
        fault, told = self._fault(work), f"You changed {plural(changed, 'payoff')}."
        notes = (f"{told} {fault or 'That does it.'}",)
        return Judgement(not fault, not fault and changed <= self.par, changed, notes)


class DesignReferee(Design):
    """Par is what the fairest correlated equilibrium gives the worse-off player."""

    KEYS = "target"

    def __init__(self, game: MatrixGame, terms: Terms) -> None:
        super().__init__(game)
        fairest = Solution(game).selection("egalitarian")
        assert fairest
        self._best = min(fairest.payoffs)
        self.par, self.target = float(self._best), terms.number("target", self._best)
        require_reachable(self.target, self.par)
        self.aim = f"Give advice that both obey, and that pays each {number(self.target)} or more."
        self.stretch = "Get the worse-off player as much as any referee can."

    def judge(self, work: Matrix) -> Judgement:
        paid, fault = self.game.expected(work), from_advice(self.game, work)
        told = "If both obey, they average {} and {}.".format(*map(number, paid))
        won = not fault and min(paid) >= self.target
        told += f" {fault or 'Nobody gains by disobeying.'}"
        notes = (f"{told} The best possible is {figure(self.par)} each." if won else told,)
        return Judgement(won, won and min(paid) == self._best, float(min(paid)), notes)


class DesignMix(Design):
    """The row player's mix is judged by the least that it can earn. Par is the security level."""

    KEYS = "target"

    def __init__(self, game: MatrixGame, terms: Terms) -> None:
        super().__init__(game)
        self._best, paid = security_levels(game)[0].level, [*line for line in game.payoffs[0]]
        self._near = self._best - (max(paid) - min(paid)) / 200  # so that 67% passes for 2/3
        self.par, self.target = float(self._best), terms.number("target", self._near)
        require_reachable(self.target, self.par)
        self.aim = f"Find a mix that averages {number(self.target)} or more, whatever the reply."
        self.stretch = "Find the safest mix of all."

    def judge(self, work: Mix) -> Judgement:
        game, paid = self.game, against_replies(self.game, work)
        reply = paid.index(least := min(paid))
        told = (
            f"You play {_mix_text(game, 0, work)}. If {game.player(1)} answers "
            f"{game.names(1)[reply]}, you average {figure(float(least))}, and no answer gives you "
            "less."
        )
        won = least >= self.target
        notes = (f"{told} The safest mix is sure of {figure(self.par)}." if won else told,)
        return Judgement(won, won and least >= self._near, float(least), notes)


def _mix_text(game: MatrixGame, player: int, mix: Mix) -> str:
    played = [(name, chance) for name, chance in zip(game.names(player), mix) if chance]
    return ", ".join(
        name if chance == 1 else f"{name} {chance if chance.denominator < 10 else number(chance)}"
        for name, chance in played
    )
