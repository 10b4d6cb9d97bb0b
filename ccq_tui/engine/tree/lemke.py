"""One equilibrium of a two-player tree, by Lemke's method on its sequence form.

Each player starts from its best reply to a random prior about the other, and the prior's weight
then falls to zero (von Stengel, van den Elzen and Talman 2002). So no weakly dominated plan is
played. Floats suggest the last basis and best replies prove it. Failing that, pivots are exact.
"""

from collections.abc import Sequence
from fractions import Fraction
from operator import truediv
from random import Random

import numpy as np
from flint import fmpq
lazy from scipy.linalg.blas import dger

from ccq_tui.engine.core.lp.elimination import solve_sparse
from ccq_tui.engine.core.lp.programme import Line
from ccq_tui.engine.table.game import Mix, whole_weights
from ccq_tui.engine.tree.game import Budget, OutOfReach
from ccq_tui.engine.tree.sequences import Sequences, SolvedTable

MAX_SIZE = 4000  # sequences and information sets, of both players
MAX_WORK = 4 * 10**10  # entries updated in floats, all at once
_SPARSE, _EXACT, _PIVOT = 25, 2000, 200_000  # the work of one float, one fraction, and a choice
_FLOAT_TRIES, _TRIES = 3, 6
_TOO_LONG = "Lemke's method did not reach an equilibrium within its limit on work."


def lemke(form: Sequences, pair: Sequence[int] = (0, 1)) -> SolvedTable:
    """An exact equilibrium of a tree with perfect recall, in which only this pair has choices."""
    problem, budget = _Complementarity(form, pair), Budget(MAX_WORK, _TOO_LONG)
    for seed in range(_TRIES):
        tableau = _Dictionary(problem, Random(seed), seed >= _FLOAT_TRIES, budget)
        if tableau.follow() and (found := problem.solved(set(tableau.basic.tolist()))):
            return found
    raise OutOfReach(_TOO_LONG)


class _Complementarity:
    """The variables are each sequence's chance, each set's worth, and the weight off the prior.

    Each has a row: what the sequence loses, the set's excess of chances, and the prior's weight.
    """

    def __init__(self, form: Sequences, pair: Sequence[int]) -> None:
        self.form, self.starts = form, {pair[0]: 0, pair[1]: form.sizes[pair[0]]}
        self.sequences = sum(form.sizes[player] for player in pair)
        self.weight = self.sequences + sum(len(form.tree.own_sets[p]) + 1 for p in pair)
        if self.weight > MAX_SIZE:
            raise OutOfReach(
                f"It has {self.weight:,} sequences and sets, past the limit of {MAX_SIZE:,}."
            )
        self.rows = [Line() for _ in range(self.sequences)]
        self.moves: dict[int, list[int]] = {}  # of each set, with later sets first
        for player, other in (pair, pair[::-1]):
            start = self.starts[player]
            paid, _ = whole_weights([x[player] for x in form.terms.values()])
            for at, x in zip(form.terms, paid):
                row, column = self.rows[start + at[player]], self.starts[other] + at[other]
                row[column] = row.get(column, 0) - x
            unit = max(map(abs, paid.tolist())) or 1
            for key in reversed(form.tree.own_sets[player]):
                self._add_set([start + x for x in form.moves(key)], start + form.parent[key], unit)
            self._add_set([start], self.weight, unit)
        self.rows.append({self.weight: -1})

    def _add_set(self, moves: list[int], parent: int, unit: int) -> None:
        place, row = len(self.rows), dict.fromkeys(moves, 1) | {parent: -1}
        for sequence in row.keys() - {self.weight}:
            self.rows[sequence][place] = row[sequence] * unit
        self.moves[place] = moves
        self.rows.append(row)

    def solved(self, basic: set[int]) -> SolvedTable | None:
        """The equilibrium at which these variables are basic, if there is one."""
        used = [variable for variable in range(self.weight) if variable in basic]
        equations = {v: {n: x for n, x in self.rows[v].items() if x and n in basic} for v in used}
        known = solve_sparse(equations | {self.weight: {self.weight: 1}}, self.weight)
        form, profile = self.form, dict[int, Mix]()
        for player, start in self.starts.items():
            plan = [known.get(start + n, Fraction()) for n in range(form.sizes[player])]
            profile |= form.behaviour(plan, player)
        valid = all(min(mix) >= 0 and sum(mix) == 1 for mix in profile.values())
        return form.proved(profile) if valid else None


class _Dictionary:
    """Each basic variable in terms of the others. The slack of row `n` is the variable `~n`.

    The last two columns are a constant, and a random perturbation that breaks its ties.
    """

    def __init__(self, problem: _Complementarity, rng: Random, exact: bool, budget: Budget) -> None:
        self.problem, self.exact, self.budget = problem, exact, budget
        number, self.tolerance = fmpq if exact else truediv, 0 if exact else 1e-10
        form, size, count = problem.form, problem.weight + 1, problem.sequences
        self.basic, self.places = ~np.arange(size), {n: n for n in range(size)}
        self.table = table = np.zeros((size, size + 2), dtype=object if exact else float)
        for line, row in zip(table, problem.rows):
            largest = max(map(abs, row.values()))
            line[list(row)] = [number(x, largest) for x in row.values()]
        shares = {key: [rng.randint(1000, 2000) for _ in form.moves(key)] for key in form.first}
        mixes = {key: tuple(Fraction(x, sum(own)) for x in own) for key, own in shares.items()}
        prior = [x for player in problem.starts for x in form.plan(mixes, player)]
        table[:count, -2] = table[:count, :count] @ [number(*x.as_integer_ratio()) for x in prior]
        table[:count, -3], table[-1, -2] = -table[:count, -2], 1
        noise = np.array([number(2**40 + rng.getrandbits(40), 2**40) for _ in range(size)])
        table[count:-1, -1] = -noise[count:-1] / size**2
        for place, moves in problem.moves.items():
            best = min(moves, key=lambda move: table[move, -2] / table[move, place])
            self._pivot(best, place)
            self._pivot(place, best)
        losing = np.flatnonzero(self.basic < 0)
        table[losing, -1] = noise[losing]

    def follow(self) -> bool:
        """Pivot until the prior has no weight. It is false if rounding has lost the path."""
        table, entering = self.table, self.problem.weight
        signed = self.basic < self.problem.sequences  # A set's worth may be negative.
        for _ in range(100 * len(table)):
            falls = -table[:, self.places[entering]]
            if not len(rows := np.flatnonzero(signed & (falls > self.tolerance))):
                break
            room = table[rows, -2]
            rows = rows[room / falls[rows] <= min((room + self.tolerance) / falls[rows])]
            done = rows[-1] == len(table) - 1
            row = rows[-1 if done else np.argmin(table[rows, -1] / falls[rows])]
            leaving = self._pivot(row, entering)
            if done or leaving == self.problem.weight:
                return bool(done)
            entering = ~leaving
        return False

    def _pivot(self, row: int, entering: int) -> int:
        """Returns the variable that leaves the basis."""
        table, place = self.table, self.places.pop(entering)
        column = table[:, place].copy()
        table[:, place], table[row, place] = 0, -1
        line = -table[row] / column[row]
        rows, across = (np.flatnonzero(abs(x) * 10 > self.tolerance) for x in (column, line))
        work = len(rows) * len(across) * (_EXACT if self.exact else _SPARSE)
        if self.exact or work < table.size:
            table[np.ix_(rows, across)] += np.outer(column[rows], line[across])
        else:
            work = dger(1, line, column, a=table.T, overwrite_a=True).size
        self.budget.spend(_PIVOT + work)
        table[row] = line
        leaving, self.basic[row] = int(self.basic[row]), entering
        self.places[leaving] = place
        return leaving
