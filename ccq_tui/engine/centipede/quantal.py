"""The lambda at which quantal response best fits a record of play."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

import numpy as np

from ccq_tui.engine.centipede.game import Centipede
from ccq_tui.engine.centipede.settings import LAMBDA
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.tabular import Record, Tabular
from ccq_tui.engine.tree.quantal import log_chances

MAX_LAMBDA = float(LAMBDA.between[1])


@dataclass(frozen=True)
class Fit(Tabular):
    """If `at_limit`, the choices fit any larger lambda at least as well."""

    lambda_: float
    log_likelihood: float
    at_limit: bool

    def records(self) -> list[Record]:
        return [asdict(self)]


def fit_lambda(game: Centipede, endings: Sequence[int], seats: Sequence[int] = (0, 1)) -> Fit:
    """Maximum likelihood, from the count of games at each ending, for the choices of some seats."""
    if len(endings) != game.nodes + 1 or min(endings) < 0 or not any(endings):
        raise InputError(f"Give {game.nodes + 1} counts, one for each ending, and not all zero.")
    ended = np.array(endings, dtype=float)
    own = np.isin(np.arange(game.nodes) % 2, seats)
    counts = np.where(own, [ended[:-1], ended[::-1].cumsum()[::-1][1:]], 0.0)  # takes and passes
    # The likelihood can have several peaks, so search a wide grid and then zoom in.
    smallest = min(1e-4, 1e-4 / max(float(abs(game.floats).max()), 1e-9))
    grid = np.append(0.0, np.geomspace(smallest, MAX_LAMBDA, 400))
    for _ in range(4):
        logs = log_chances(game.tree, grid)
        likelihood = counts[counts > 0] @ np.array([logs[1:-1:2], logs[2::2]])[counts > 0]
        best = len(grid) - 1 - int(likelihood[::-1].argmax())
        found = Fit(float(grid[best]), float(likelihood[best]), bool(grid[best] == MAX_LAMBDA))
        grid = np.linspace(grid[max(best - 1, 0)], grid[min(best + 1, len(grid) - 1)], 41)
    return found
