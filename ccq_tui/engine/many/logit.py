"""One equilibrium of a large table, in floating point.

Players who err by the logit rule grow more precise, and their equilibrium traces a path to a Nash
equilibrium (McKelvey and Palfrey 1995). Newton's method jumps to the end once it is near.
"""

from collections.abc import Iterator
from functools import reduce
from itertools import accumulate, combinations, pairwise

import numpy as np
lazy from numpy.random import default_rng

from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.cancel import checkpoint

REGRET = 1e-12  # the most that anyone could gain, as a share of the range of their payoffs
_STEPS, _NEWTON_STEPS, _NOISE = 2000, 8, (0, 1e-2, 1e-3, 1e-4, 1e-2, 1e-6)
_CLOSE, _STRATEGIES = 1e-4, 60  # to the path, and for each player at first


class LogitPath:
    """Each player's payoffs are within 1 of each other. All the mixes are joined in one vector."""

    def __init__(self, payoffs: Floats) -> None:
        shape = payoffs.shape[1:]
        self.parts = [slice(*ends) for ends in pairwise([0, *accumulate(shape)])]
        self.starts = [part.start for part in self.parts]
        self.owner = np.repeat(range(len(shape)), shape)
        self.rivals = self.owner[:, None] != self.owner
        self.pairs = {
            (i, j): np.moveaxis(payoffs[[i, j]], (i + 1, j + 1), (1, 2)).reshape(
                2 * shape[i] * shape[j], -1
            )
            for i, j in combinations(range(len(shape)), 2)
        }

    def _earnings(self, chances: Floats) -> tuple[Floats, Floats]:
        """What each strategy earns, and what it earns against each strategy of another player."""
        against, mixes = np.zeros(self.rivals.shape), [chances[part] for part in self.parts]
        for (i, j), table in self.pairs.items():
            others = reduce(np.multiply.outer, mixes[:i] + mixes[i + 1 : j] + mixes[j + 1 :])
            ours, theirs = (table @ others.ravel()).reshape(2, len(mixes[i]), -1)
            against[self.parts[i], self.parts[j]] = ours
            against[self.parts[j], self.parts[i]] = theirs.T
        return against @ chances / (len(mixes) - 1), against

    def best_replies(self, chances: Floats) -> list[int]:
        earned = self._earnings(chances)[0]
        return [part.start + int(earned[part].argmax()) for part in self.parts]

    def _chances(self, scores: Floats) -> Floats:
        weights = np.exp(scores - np.maximum.reduceat(scores, self.starts)[self.owner])
        return np.asarray(weights / np.add.reduceat(weights, self.starts)[self.owner])

    def points(self) -> Iterator[Floats]:
        """The mixes each time that the precision has grown by half.

        A point is each strategy's score, and then the precision. On the path, a score is the
        precision times what the strategy earns.
        """
        count = len(self.owner)
        point, identity = np.zeros(count + 1), np.eye(count + 1)
        tangent, step, goal, turn = identity[-1], 0.0, 10.0, 0.0
        system, right = identity.copy(), identity[:, [0, -1]].copy()
        for _ in range(_STEPS):
            checkpoint()
            trial, system[-1], allowed = point + step * tangent, tangent, 1.0
            for corrections in range(5):  # noqa: B007
                earned, against = self._earnings(chances := self._chances(trial[:-1]))
                slopes = (against - earned[:, None] * self.rivals) * (trial[-1] * chances)
                system[:-1, :-1], system[:-1, -1] = identity[:-1, :-1] - slopes, -earned
                right[:-1, 0] = trial[-1] * earned - trial[:-1]
                change, onward = _solved(system, right).T
                trial += change
                if not _CLOSE < (miss := abs(change).max()) < allowed:
                    break
                allowed = miss / 2
            # A sharp bend, or a change in the determinant's sign, may be a jump to another branch.
            sign, bend = np.linalg.slogdet(system).sign, np.linalg.norm(onward)
            if not miss <= _CLOSE or ((sign != turn or bend > 1.2) and step > _CLOSE):
                step /= 2
                continue
            point, tangent, turn = trial, onward / bend, sign
            step = max(step, _CLOSE) * (2 if corrections < 2 else 1.2) if step else 2.0
            if not 0 <= point[-1] < 1e9:
                return
            if point[-1] > goal:
                goal = 1.5 * point[-1]
                yield chances

    def finish(self, chances: Floats) -> list[Floats] | None:
        """An equilibrium near these mixes, where each strategy is either unused or a best reply."""
        count, members = len(chances), np.eye(len(self.parts))[self.owner]
        system = np.zeros((count + len(self.parts),) * 2)
        system[count:, :count] = members.T
        for _ in range(_NEWTON_STEPS):
            earned, against = self._earnings(chances)
            loss = np.maximum.reduceat(earned, self.starts)[self.owner] - earned
            if loss[chances > 0].max() < REGRET:
                return [chances[part] for part in self.parts]
            used = chances > loss
            system[:count] = np.hstack([against, -members]) * used[:, None]
            system[range(count), range(count)] += ~used
            right = np.append(np.where(used, loss, -chances), np.zeros(len(self.parts)))
            chances = chances + _solved(system, right)[:count]
            chances *= used & (chances > REGRET)
            if not (totals := np.add.reduceat(chances, self.starts)).all():
                break
            chances /= totals[self.owner]
        return None


def follow_logit(payoffs: Floats) -> list[Floats] | None:
    """A player with very many strategies starts with a few, and gains those that do better."""
    game, shape = LogitPath(payoffs), payoffs.shape[1:]
    kept = np.concatenate([np.arange(size) < _STRATEGIES for size in shape])
    while True:
        part = payoffs[np.ix_(range(len(shape)), *(kept[own] for own in game.parts))]
        if not (found := _end_of_path(part)):
            return None
        chances = np.zeros(len(kept))
        chances[kept] = np.concatenate(found)
        if kept[best := game.best_replies(chances)].all():
            return [chances[own] for own in game.parts]
        kept[best] = True


def _end_of_path(payoffs: Floats) -> list[Floats] | None:
    """Ties can break the path. It is then followed again, with a little noise in the payoffs."""
    game = LogitPath(payoffs)
    for attempt, noise in enumerate(_NOISE):
        shift = noise and noise * default_rng(attempt).random(payoffs.shape)
        for chances in LogitPath(payoffs + shift).points():
            if found := game.finish(chances):
                return found
    return None


def _solved(system: Floats, right: Floats) -> Floats:
    try:
        return np.asarray(np.linalg.solve(system, right), dtype=float)
    except np.linalg.LinAlgError:
        return np.asarray(np.linalg.lstsq(system, right)[0], dtype=float)
