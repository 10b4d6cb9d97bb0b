"""What a handout can ask about a table, and a worked solution to each question."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import combinations, groupby, islice
from math import prod
from operator import ge

import numpy as np
from rich.text import Text

from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.text import listed, plural
from ccq_tui.engine.table.dominance import MAX_MIXED_CELLS
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.engine.table.nash import Nash
from ccq_tui.engine.table.solution import Solution
from ccq_tui.views.arena.folk import grim_sentence, why_grim
from ccq_tui.views.look import LIGHT
from ccq_tui.views.questions import ALL, SOME, Question, conclusion, steps
from ccq_tui.views.sweep import sweep_lines
from ccq_tui.views.table import why
from ccq_tui.views.table.answers import formula_answers
from ccq_tui.views.table.words import TableWords

_REMOVALS = 8  # past which only the first are shown to be dominated
_REPLIES = 8  # strategies, against each of which the best replies are listed


def table_questions(game: MatrixGame) -> Iterator[Question]:
    """Only what the key can answer in full is offered."""
    key = _Key(solution := Solution(game), TableWords(game, digits=100, in_full=True))
    if prod(map(len, solution.survivors)) <= MAX_MIXED_CELLS:
        text = "Which strategies survive iterated strict dominance?"
        yield Question("dominance", text, key.dominance)
    if solution.dominance.complete:
        survive = {(n, x) for n, own in enumerate(solution.survivors) for x in own}
        usual = any((x.player, x.strategy) in survive for x in solution.dominance.weak)
        yield Question("weak", "Which strategies are weakly dominated?", key.weak, usual)
    if len(solution.pure) <= 4 * ALL:
        yield Question("pure", "Find every pure Nash equilibrium.", key.pure, usual=False)
    if solution.nash_complete and len(solution.nash) <= ALL:
        yield Question("nash", "Find every Nash equilibrium, pure or mixed.", key.nash)
    elif count := min(len(solution.nash), SOME):
        text = f"Find {plural(count, 'Nash equilibrium', 'Nash equilibria')}. There may be more."
        yield Question("nash", text, partial(key.some_nash, count))
    if solution.security:
        text = "What can each player make sure of alone, and how?"
        text = (
            "What is the value, and how is each player sure of it?" if game.constant_sum else text
        )
        yield Question("value", text, key.value, game.constant_sum)
    if game.size <= 25:
        text = (
            "A referee advises each player in private. Find a correlated equilibrium with the "
            "best total, and check that nobody gains by disobeying."
        )
        yield Question("correlated", text, key.correlated, game.size <= 9 and not game.constant_sum)
        yield Question("pareto", "Which cells are Pareto-optimal?", key.pareto, usual=False)
        if solution.stability:
            text = "Which strategies, pure or mixed, are evolutionarily stable?"
            yield Question("stable", text, key.stable, usual=False)
    if solution.nash:
        cell = key.words.cell(*key.best_cell)
        text = f"The game is repeated. How patient must both be for grim trigger to sustain {cell}?"
        yield Question("grim", text, key.grim, usual=False)
    if game.sheet and game.sheet.names and game.sheet.cells and game.shape == (2, 2):
        with suppress(InputError):
            if (sweep := solution.sweep(name := game.sheet.names[-1])).regimes:
                text = f"How do the equilibria depend on {name}, if nothing else changes?"
                method = Text(
                    f"The best replies change only where two payoffs cross, as {name} moves."
                )
                yield Question(
                    "parameter", text, lambda: [method, *steps(sweep_lines(sweep, LIGHT))]
                )


class _Key:
    """Each solution says how it goes about the question, does so, and ends with the answer."""

    def __init__(self, solution: Solution, words: TableWords) -> None:
        self.solution, self.words, self.game = solution, words, solution.game

    @property
    def best_cell(self) -> tuple[int, int]:
        """The one with the largest total, and of those the fairest."""
        paid = self.game.cell
        return max(self.solution.pareto, key=lambda cell: (sum(paid(*cell)), min(paid(*cell))))

    def dominance(self) -> Iterator[Text]:
        found, words = self.solution.dominance, self.words
        yield Text(
            "A strategy is strictly dominated if another, or a mix of others, always pays more. "
            "Remove any such strategy, and look again."
        )
        for number, removed in groupby(found.steps, lambda step: step.round):
            yield Text(f" Round {number}:")
            for player, group in groupby(removed, lambda step: step.player):
                own, name = list(group), self.game.player(player)
                yield Text(f"  {name} drops {words.listed(player, [x.strategy for x in own])}.")
                worked = own if len(found.steps) <= _REMOVALS else own[-1:] if number == 1 else []
                for step in worked:
                    beaten = (
                        f"{words.mix(player, step.by)} beats {words.names[player][step.strategy]}"
                    )
                    yield Text(f"  {'For example, ' if len(worked) < len(own) else ''}{beaten}:")
                    yield from steps(steps(why.cases(step, words, LIGHT)))
        kept = [
            f"{self.game.player(n)} keeps {words.listed(n, found.survivors[n])}" for n in (0, 1)
        ]
        yield from conclusion("; ".join(kept) if found.steps else "Every strategy survives")

    def weak(self) -> Iterator[Text]:
        found, words = self.solution.dominance.weak, self.words
        yield Text("Look for a strategy, or a mix, that never pays less and sometimes pays more.")
        for x in found[:_REPLIES]:
            better = words.mix(x.player, x.by)
            yield Text(
                f" {better} is such an improvement on {words.strategy(x.player, x.strategy)}."
            )
        own = ([x.strategy for x in found if x.player == n] for n in (0, 1))
        named = [f"{self.game.player(n)}'s {words.listed(n, x)}" for n, x in enumerate(own) if x]
        yield from conclusion(*named)

    def pure(self) -> Iterator[Text]:
        yield from self._pure_steps()
        yield from conclusion(*map(self._cell, self.solution.pure))

    def _pure_steps(self) -> Iterator[Text]:
        game, words, cells = self.game, self.words, self.solution.pure
        yield Text("In a pure equilibrium, each plays a best reply to the other.")
        for player in (0, 1):
            best = game.is_best[1] if player else game.is_best[0].T
            faced = sorted({cell[1 - player] for cell in cells})[:_REPLIES] or range(_REPLIES)
            for other in faced if len(best) > _REPLIES else range(len(best)):
                replies = np.flatnonzero(best[other]).tolist()
                paid = words.number(game.own_view(player)[replies[0]][other])
                yield Text(
                    f" Against {words.strategy(1 - player, other)}, {game.player(player)} does "
                    f"best with {words.listed(player, replies)}, which pays {paid}."
                )
        if max(game.shape) > _REPLIES:
            yield Text(" The other best replies are found in the same way.")
        where = listed([words.cell(*cell) for cell in cells])
        yield Text(
            f"The best replies meet at {where}." if cells else "The best replies never meet."
        )

    def nash(self) -> Iterator[Text]:
        found, pure = self.solution.nash, len(self.solution.pure)
        yield from self._pure_steps()
        if found[pure:]:
            yield Text("A player mixes only between best replies, so those must pay the same.")
        for nash in found[pure:]:
            yield from steps(list(why.why_nash(nash, self.words, LIGHT))[:-1])
        for x in formula_answers(self.solution):
            yield Text(f" {x.text}." if x.why else f"{x.text}:")
        continua = list(self._continua())
        if not (found[pure:] or continua):
            yield Text("No mix leaves both players content.")
        yield from conclusion(*map(self._said, found), *continua)

    def some_nash(self, count: int) -> Iterator[Text]:
        for nash in (found := self.solution.nash[:count]):
            yield Text(f"Check {self._said(nash)}.")
            yield from steps(why.why_nash(nash, self.words, LIGHT))
        yield from conclusion(*map(self._said, found))

    def _cell(self, cell: tuple[int, int]) -> str:
        return f"{self.words.cell(*cell)}, paying {self.words.pair(self.game.cell(*cell))}"

    def _said(self, nash: Nash) -> str:
        mixes = ", ".join(map(self.words.mix, (0, 1), nash.mixes))
        return f"({mixes}), paying {self.words.pair(nash.payoffs)}"

    def _continua(self) -> Iterator[str]:
        """The maximal Nash subsets: sets of mixes, of which any pair is an equilibrium."""
        pairs = [nash.mixes for nash in self.solution.nash]
        rows, columns = (list(dict.fromkeys(side)) for side in zip(*pairs))
        subsets = {}
        for size in range(1, len(rows) + 1):
            for own in combinations(rows, size):
                if other := tuple(y for y in columns if all((x, y) in pairs for x in own)):
                    subsets[other] = own  # The largest comes last.
        for other, own in subsets.items():
            row, column = (
                ("any blend of " if len(mixes) > 1 else "")
                + " and ".join(f"({self.words.mix(player, mix)})" for mix in mixes)
                for player, mixes in enumerate((own, other))
            )
            if len(own) > 1 or len(other) > 1:
                first, second = map(self.game.player, (0, 1))
                yield f"A continuum, in which {first} plays {row} and {second} plays {column}"

    def value(self) -> Iterator[Text]:
        levels = self.solution.security
        assert levels
        yield Text("Each player picks the mix whose worst case is best.")
        yield from steps(why.why_security(levels, self.words, LIGHT))
        sure = (
            f"{self.game.player(n)} is sure of {self.words.number(x.level)}"
            for n, x in enumerate(levels)
        )
        yield from conclusion(" and ".join(sure))

    def correlated(self) -> Iterator[Text]:
        best = self.solution.correlated["utilitarian"]
        joint = self.words.joint(best.joint)
        yield Text(
            "Give each cell a chance. Maximise the total payoff, subject to no player gaining by "
            f"disobeying. That linear programme gives {joint}. Check each piece of advice:"
        )
        yield from steps(islice(why.why_joint(best.joint, self.words, LIGHT), 1, None))
        yield from conclusion(f"{joint}, paying {self.words.pair(best.payoffs)}")

    def pareto(self) -> Iterator[Text]:
        paid, best = self.game.cell, self.solution.pareto
        yield Text(
            "Strike out a cell if another is better for one player, and no worse for the other."
        )
        for cell in (cell for cell in self.game.cells() if cell not in best):
            better = next(x for x in best if all(map(ge, paid(*x), paid(*cell))))
            yield Text(f" {self._cell(cell)}, is beaten by {self._cell(better)}.")
        yield from conclusion(listed([self.words.cell(*cell) for cell in best]))

    def stable(self) -> Iterator[Text]:
        found = self.solution.stability or ()
        yield Text("Only a symmetric equilibrium can be stable, so test each of those.")
        yield from steps(why.why_stable(found, self.words, LIGHT))
        stable = [self.words.mix(0, x.mix) for x in found if x.invader is None]
        yield from conclusion(*stable)

    def grim(self) -> Iterator[Text]:
        grim = self.solution.grim(*self.best_cell)
        yield Text(
            "With a chance δ of going on, keeping to the cell must pay as much as cheating once."
        )
        yield from steps(why_grim(grim, self.words, LIGHT))
        yield from conclusion(grim_sentence(grim, self.words))
