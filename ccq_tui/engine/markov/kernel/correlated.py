"""CE-Q's rule: the selected correlated equilibrium of both players' tables."""

from ccq_tui.engine.core import incentives
from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.jit import inner, spliced
from ccq_tui.engine.markov.kernel.layout import COST, MIXES, VALUES, Bases, Scratch, Stage
from ccq_tui.engine.markov.kernel.payoffs import independent, normalise, rescale
from ccq_tui.engine.markov.kernel.simplex import maximise

fill_gains = inner(incentives.fill_gains)


@spliced
def correlated(
    stage: Stage, libertarian: bool, q: Floats, bases: Bases, scratch: Scratch, joint: Floats
) -> bool:
    """Of two programmes, the better is taken, or for libertarians one marginal of each."""
    scaled, table, vectors = scratch.scaled, scratch.table, scratch.vectors
    cells, cost, mixes = len(joint), vectors[COST], vectors[MIXES]
    low_a, spread_a = rescale(q[0], scaled[0])
    low_b, spread_b = rescale(q[1], scaled[1])
    fill_gains(scaled, stage.rows, stage.columns, table[:, 1:])
    if len(table) > cells:
        fill_floor(q, min(low_a, low_b), max(low_a + spread_a, low_b + spread_b), table)
    best = -1e300
    for programme in range(stage.programmes):
        weight_a, weight_b, cost[cells] = scratch.objectives[programme]
        unit = weight_a * spread_a + weight_b * spread_b
        unit += cost[cells] * (max(low_a + spread_a, low_b + spread_b) - min(low_a, low_b))
        factor = 1 / unit if unit > 1e-300 else 0.0
        for cell in range(cells):
            gain = weight_a * spread_a * scaled[0, cell] + weight_b * spread_b * scaled[1, cell]
            cost[cell] = gain * factor
        if not maximise(table, bases[programme], scratch.square, vectors):
            return False
        weights = vectors[VALUES]
        if libertarian:
            take_marginal(stage, programme, weights, joint, mixes)
            continue
        score = 0.0
        for cell in range(cells):
            score += weights[cell] * (weight_a * q[0, cell] + weight_b * q[1, cell])
        if programme == 0 or score > best + 1e-8 * unit:
            best = score
            normalise(weights, joint)
    if libertarian:
        independent(stage, mixes, joint)
    return True


@inner
def fill_floor(q: Floats, low: float, high: float, table: Floats) -> None:
    """The last variable may not exceed either payoff, on a common scale from 1 to 2."""
    floor, first = len(table) - 1, table.shape[1] - 2
    factor = 1 / (high - low) if high - low > 1e-300 else 0.0
    for player in range(2):
        for cell in range(floor):
            table[cell, first + player] = -1 - (q[player, cell] - low) * factor
        table[floor, first + player] = 1


@inner
def take_marginal(stage: Stage, player: int, weights: Floats, joint: Floats, mixes: Floats) -> None:
    normalise(weights, joint)
    if player == 0:
        for i in range(stage.rows + stage.columns):
            mixes[i] = 0
    for a in range(stage.rows):
        for b in range(stage.columns):
            mixes[stage.rows + b if player else a] += joint[a * stage.columns + b]
