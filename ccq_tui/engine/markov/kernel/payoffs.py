"""Small pieces that the stage rules share."""

from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.jit import inner
from ccq_tui.engine.markov.kernel.layout import Stage


@inner
def seat(stage: Stage, player: int) -> tuple[int, int, int, int]:
    """A player's number of actions and their stride through the cells, then the opponent's."""
    if player == 0:
        return stage.rows, stage.columns, stage.columns, 1
    return stage.columns, 1, stage.rows, stage.columns


@inner
def rescale(q: Floats, scaled: Floats) -> tuple[float, float]:
    """Map payoffs onto 0 to 1, which changes no equilibrium. Returns their least and spread."""
    low = high = q[0]
    for cell in range(len(q)):
        low, high = min(low, q[cell]), max(high, q[cell])
    factor = 1 / (high - low) if high - low > 1e-300 else 0.0
    for cell in range(len(q)):
        scaled[cell] = (q[cell] - low) * factor
    return low, high - low


@inner
def normalise(weights: Floats, out: Floats) -> None:
    """Copy a solution without its rounding dust, so that it is a distribution."""
    total = 0.0
    for i in range(len(out)):
        out[i] = weights[i] if weights[i] > 1e-11 else 0.0
        total += out[i]
    if total != 1:
        for i in range(len(out)):
            out[i] /= total


@inner
def independent(stage: Stage, mixes: Floats, joint: Floats) -> None:
    """The product of A's mix and B's, which follows it in `mixes`."""
    for a in range(stage.rows):
        for b in range(stage.columns):
            joint[a * stage.columns + b] = mixes[a] * mixes[stage.rows + b]


@inner
def follow(q: Floats, joint: Floats) -> tuple[float, float]:
    """What each player earns from a joint policy."""
    mine = theirs = 0.0
    for cell in range(len(joint)):
        mine += joint[cell] * q[0, cell]
        theirs += joint[cell] * q[1, cell]
    return mine, theirs


@inner
def respond(stage: Stage, player: int, q: Floats, joint: Floats) -> float:
    """What a player earns by its best reply to each thing that it may be told."""
    count, stride, other_count, other_stride = seat(stage, player)
    value = 0.0
    for told in range(count):
        best = -1e300
        for played in range(count):
            total = 0.0
            for other in range(other_count):
                offset = other * other_stride
                total += joint[told * stride + offset] * q[player, played * stride + offset]
            best = max(best, total)
        value += best
    return value
