"""Solving one state by a stage rule, and every state by value iteration."""

from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.jit import entry, inner
from ccq_tui.engine.markov.kernel.correlated import correlated
from ccq_tui.engine.markov.kernel.layout import Scratch, Stage, Tables
from ccq_tui.engine.markov.kernel.minimax import foe
from ccq_tui.engine.markov.kernel.nash import nash
from ccq_tui.engine.markov.kernel.payoffs import follow, respond
from ccq_tui.engine.markov.rules import Model
from ccq_tui.engine.markov.stage_rules import StageRule

FRIEND, FOE, NASH, CORRELATED, LIBERTARIAN, FOLLOW, RESPOND = map(int, StageRule)


@inner
def settle(stage: Stage, tables: Tables, state: int, scratch: Scratch) -> bool:
    """Solve one state. On False the state is still stale, and the caller must solve it."""
    q, values, joint = tables.q[state], tables.values[state], tables.joint[state]
    rule, solved = stage.rule, True
    if rule == FRIEND:
        friend(stage, q, values, joint)
    elif rule == FOE:
        solved = foe(stage, q, tables.bases[state], scratch, values, joint)
    elif rule == RESPOND:
        values[0], values[1] = respond(stage, 0, q, joint), respond(stage, 1, q, joint)
    else:
        if rule == NASH:
            solved = nash(stage, q, scratch, joint)
        elif rule != FOLLOW:
            solved = correlated(stage, rule == LIBERTARIAN, q, tables.bases[state], scratch, joint)
        values[0], values[1] = follow(q, joint)
    tables.stale[state] = not solved
    return solved


@inner
def friend(stage: Stage, q: Floats, values: Floats, joint: Floats) -> None:
    """Each player takes its own part of the cell that it likes best."""
    best_a = best_b = 0
    top_a, top_b = q[0, 0], q[1, 0]
    for cell in range(len(joint)):
        joint[cell] = 0
        if q[0, cell] > top_a:
            best_a, top_a = cell, q[0, cell]
        if q[1, cell] > top_b:
            best_b, top_b = cell, q[1, cell]
    values[0], values[1] = top_a, top_b
    joint[best_a - best_a % stage.columns + best_b % stage.columns] = 1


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
