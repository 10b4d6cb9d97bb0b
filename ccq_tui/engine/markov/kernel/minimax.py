"""Foe-Q's rule: each player's maximin of its own table."""

from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.jit import inner, spliced
from ccq_tui.engine.markov.kernel.layout import COST, MIXES, VALUES, Bases, Scratch, Stage
from ccq_tui.engine.markov.kernel.payoffs import independent, normalise, rescale, seat
from ccq_tui.engine.markov.kernel.simplex import maximise


@spliced
def foe(
    stage: Stage, q: Floats, bases: Bases, scratch: Scratch, values: Floats, joint: Floats
) -> bool:
    mixes = scratch.vectors[MIXES]
    for player in range(2):
        mix = mixes[: stage.rows] if player == 0 else mixes[stage.rows : stage.rows + stage.columns]
        action, values[player] = saddle(stage, player, q[player])
        if action >= 0:
            for own in range(len(mix)):
                mix[own] = own == action
            continue
        low, spread = rescale(q[player], scratch.scaled[0])
        fill_maximin(stage, player, scratch.scaled[0], scratch.table, scratch.vectors[COST])
        if not maximise(scratch.table, bases[player], scratch.square, scratch.vectors):
            return False
        normalise(scratch.vectors[VALUES], mix)
        values[player] = low + spread * (scratch.vectors[VALUES, len(scratch.table) - 1] - 1)
    independent(stage, mixes, joint)
    return True


@inner
def saddle(stage: Stage, player: int, q: Floats) -> tuple[int, float]:
    """The safest action and its guarantee, or -1 if a mix would guarantee more."""
    count, stride, other_count, other_stride = seat(stage, player)
    action, floor = 0, -1e300
    for own in range(count):
        worst = q[own * stride]
        for other in range(other_count):
            worst = min(worst, q[own * stride + other * other_stride])
        if worst > floor:
            action, floor = own, worst
    for other in range(other_count):
        if q[action * stride + other * other_stride] == floor:
            best = floor
            for own in range(count):
                best = max(best, q[own * stride + other * other_stride])
            if best == floor:
                return action, floor
    return -1, floor


@inner
def fill_maximin(stage: Stage, player: int, scaled: Floats, table: Floats, cost: Floats) -> None:
    """Payoffs are lifted to 1 or more, so the value needs no sign.

    The table fits the player with more actions; the other repeats its last.
    """
    count, stride, other_count, other_stride = seat(stage, player)
    size = len(table) - 1
    for own in range(size):
        table[own, 0], cost[own] = own < count, 0
        for other in range(size):
            cell = own * stride + min(other, other_count - 1) * other_stride
            table[own, 1 + other] = -1 - scaled[cell] if own < count else 0
        table[size, 1 + own] = 1
    cost[size] = 1
