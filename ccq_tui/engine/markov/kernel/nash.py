"""Nash-Q's rule: the pure equilibrium with the largest total, or else Lemke and Howson's."""

from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.jit import inner, spliced
from ccq_tui.engine.markov.kernel.layout import JITTER, MIXES, TOLERANCE, WORK, Scratch, Stage
from ccq_tui.engine.markov.kernel.payoffs import follow, independent, normalise, rescale, respond


@spliced
def nash(stage: Stage, q: Floats, scratch: Scratch, joint: Floats) -> bool:
    scaled, vectors = scratch.scaled, scratch.vectors
    rescale(q[0], scaled[0])
    rescale(q[1], scaled[1])
    cell = best_pure(stage, q, scaled, vectors[WORK])
    if cell >= 0:
        for other in range(len(joint)):
            joint[other] = other == cell
        return True
    mixes, labels = vectors[MIXES], stage.rows + stage.columns
    basic, nonbasic = vectors[WORK], vectors[WORK + 1]
    for dropped in range(labels):
        if lemke_howson(stage, scaled, dropped, scratch.table, basic, nonbasic):
            read_mixes(stage, scratch.table, basic, mixes)
            independent(stage, mixes, joint)
            mine, theirs = follow(scaled, joint)
            replies = respond(stage, 0, scaled, joint) + respond(stage, 1, scaled, joint)
            if replies - mine - theirs < 10 * TOLERANCE:
                return True
    return False


@inner
def best_pure(stage: Stage, q: Floats, scaled: Floats, tops: Floats) -> int:
    rows, columns = stage.rows, stage.columns
    for b in range(columns):
        tops[b] = scaled[0, b]
        for a in range(rows):
            tops[b] = max(tops[b], scaled[0, a * columns + b])
    chosen = -1
    for a in range(rows):
        top = scaled[1, a * columns]
        for b in range(columns):
            top = max(top, scaled[1, a * columns + b])
        for b in range(columns):
            cell = a * columns + b
            stable = min(scaled[0, cell] - tops[b], scaled[1, cell] - top) >= -TOLERANCE
            if stable and (chosen < 0 or q[0, cell] + q[1, cell] > q[0, chosen] + q[1, chosen]):
                chosen = cell
    return chosen


@inner
def lemke_howson(
    stage: Stage, scaled: Floats, dropped: int, tableau: Floats, basic: Floats, nonbasic: Floats
) -> bool:
    """Variable v is strategy v's weight, and v + labels its slack. The last column is the value."""
    rows, labels = stage.rows, stage.rows + stage.columns
    for i in range(labels):
        for j in range(labels):
            tableau[i, j] = 0
        # Uneven right-hand sides break the ties that would make the path cycle.
        tableau[i, labels] = 1 + TOLERANCE * JITTER[i]
        basic[i], nonbasic[i] = labels + i, i
    for a in range(rows):
        for b in range(stage.columns):
            tableau[a, rows + b] = 1 + scaled[0, a * stage.columns + b]
            tableau[rows + b, a] = 1 + scaled[1, a * stage.columns + b]
    entering = dropped
    for _ in range(20 * labels):
        column = 0
        while nonbasic[column] != entering:
            column += 1
        row, least = -1, 0.0
        for i in range(labels):
            if tableau[i, column] > 1e-11:
                ratio = tableau[i, labels] / tableau[i, column]
                if row < 0 or ratio < least:
                    row, least = i, ratio
        if row < 0:
            return False
        pivot(tableau, row, column)
        leaving = int(basic[row])
        basic[row], nonbasic[column] = entering, leaving
        if leaving == dropped or leaving == dropped + labels:
            return True
        entering = leaving + labels if leaving < labels else leaving - labels
    return False


@inner
def pivot(tableau: Floats, row: int, column: int) -> None:
    height, width = tableau.shape
    factor = 1 / tableau[row, column]
    tableau[row, column] = 1
    for j in range(width):
        tableau[row, j] *= factor
    for i in range(height):
        multiple = tableau[i, column]
        if i != row and multiple != 0:
            tableau[i, column] = 0
            for j in range(width):
                tableau[i, j] -= multiple * tableau[row, j]


@inner
def read_mixes(stage: Stage, tableau: Floats, basic: Floats, mixes: Floats) -> None:
    labels = len(tableau)
    for i in range(labels):
        mixes[i] = 0
    for i in range(labels):
        if basic[i] < labels:
            mixes[int(basic[i])] = tableau[i, labels]
    normalise(mixes, mixes[: stage.rows])
    normalise(mixes[stage.rows :], mixes[stage.rows : labels])
