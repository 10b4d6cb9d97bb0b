"""Value iteration, with the same stage rules as learning."""

from ccq_tui.engine.core.jit import entry, inner
from ccq_tui.engine.markov.kernel.layout import Scratch, Stage, Tables
from ccq_tui.engine.markov.kernel.stage import settle
from ccq_tui.engine.markov.rules import Model


@entry
def iterate(
    model: Model,
    stage: Stage,
    tables: Tables,
    scratch: Scratch,
    discount: float,
    sweeps: int,
    tolerance: float,
) -> tuple[float, int]:
    """Solve the stale states, and then back up and solve again until Q stops changing.

    Returns the last change in Q, and the state that could not be solved or -1.
    """
    change = 1e300
    while True:
        for state in range(len(tables.q)):
            if tables.stale[state] and not settle(stage, tables, state, scratch):
                return change, state
        if sweeps == 0 or change <= tolerance:
            return change, -1
        change = back_up(model, tables, discount)
        sweeps -= 1


@inner
def back_up(model: Model, tables: Tables, discount: float) -> float:
    q = tables.q
    live, _, cells = q.shape
    largest = 0.0
    for state in range(live):
        change = 0.0
        for cell in range(cells):
            mine = theirs = 0.0
            entry = state * cells + cell
            for outcome in range(model.first[entry], model.first[entry + 1]):
                target, chance = model.target[outcome], model.chance[outcome]
                mine += chance * model.reward[outcome, 0]
                theirs += chance * model.reward[outcome, 1]
                if target < live:
                    mine += chance * discount * tables.values[target, 0]
                    theirs += chance * discount * tables.values[target, 1]
            change = max(change, abs(mine - q[state, 0, cell]) + abs(theirs - q[state, 1, cell]))
            q[state, 0, cell], q[state, 1, cell] = mine, theirs
        tables.stale[state] |= change > 0
        largest = max(largest, change)
    return largest
