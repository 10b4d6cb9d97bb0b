"""The learning loop, which is the same for every learner and every game."""

from ccq_tui.engine.jit import entry, inline
from ccq_tui.engine.markov.game import Model
from ccq_tui.engine.markov.kernel.behaviour import (
    ACTION,
    EXPLORE,
    OUTCOME,
    RESTART,
    SIGNAL,
    greedy,
    own_best,
    pick,
    restart,
    uniform,
)
from ccq_tui.engine.markov.kernel.layout import Plan, Progress, Scratch, Stage, Tables
from ccq_tui.engine.markov.kernel.stage import settle


@entry
def learn(
    model: Model,
    stage: Stage,
    tables: Tables,
    scratch: Scratch,
    plan: Plan,
    progress: Progress,
    stop: int,
) -> int:
    """Run up to step `stop` and return -1, or stop short at a state that could not be solved.

    A step changes nothing until its last solve is done, so it can simply be run again.
    """
    q, clock, rates = tables.q, progress.clock, progress.rates
    live, _, cells = q.shape
    while clock[0] < stop:
        step, state, a, b = clock[0], clock[1], clock[2], clock[3]
        if state < 0:
            state = restart(progress.starts, uniform(plan.key, step, RESTART))
        if a < 0:
            follows = rates[1] < 1 and not plan.own_table
            if follows and tables.stale[state] and not settle(stage, tables, state, scratch):
                return int(state)
            a, b = behave(stage, tables, plan, progress, step, state)
        entry = state * cells + a * stage.columns + b
        first, last = model.first[entry], model.first[entry + 1]
        outcome = pick(model.chance, first, last, uniform(plan.key, step, OUTCOME))
        target, next_a, next_b = model.target[outcome], -1, -1
        if target >= live:
            target, value_a, value_b = -1, 0.0, 0.0
        elif plan.on_policy:
            next_a, next_b = behave(stage, tables, plan, progress, step + 1, target)
            value_a, value_b = q[target, 0, next_a], q[target, 1, next_b]
        elif plan.own_table:
            value_a = own_best(q, target, 0, stage.rows)
            value_b = own_best(q, target, 1, stage.columns)
        else:
            if tables.stale[target] and not settle(stage, tables, target, scratch):
                return int(target)
            value_a, value_b = tables.values[target, 0], tables.values[target, 1]

        if not plan.own_table:
            a = b = a * stage.columns + b
        aim_a = model.reward[outcome, 0] + plan.discount * value_a
        aim_b = model.reward[outcome, 1] + plan.discount * value_b
        change = update(tables, plan, progress, state, 0, a, aim_a)
        update(tables, plan, progress, state, 1, b, aim_b)
        if state == plan.tracked_state and a == plan.tracked_cell:
            point = step * len(progress.trace) // plan.steps
            progress.trace[point, 0] = max(progress.trace[point, 0], change)
            progress.trace[point, 1] = q[state, 0, a]
        clock[4] += 1
        if target < 0 or clock[4] == plan.restart_after:
            # The update has counted on what would have followed, so stopping here biases nothing.
            target, next_a, next_b, clock[4] = -1, -1, -1, 0
        clock[0], clock[1], clock[2], clock[3] = step + 1, target, next_a, next_b
        rates[0] *= plan.alpha_decay
        rates[1] *= plan.epsilon_decay
    return -1


@inline
def behave(
    stage: Stage, tables: Tables, plan: Plan, progress: Progress, step: int, state: int
) -> tuple[int, int]:
    """Each player explores on its own. Otherwise both obey one draw from the joint policy."""
    a = b = -1
    if progress.rates[1] < 1 and not plan.own_table:
        joint = tables.joint[state]
        a, b = divmod(pick(joint, 0, len(joint), uniform(plan.key, step, SIGNAL)), stage.columns)
    return (
        act(tables, plan, progress, step, state, 0, stage.rows, a),
        act(tables, plan, progress, step, state, 1, stage.columns, b),
    )


@inline
def act(
    tables: Tables,
    plan: Plan,
    progress: Progress,
    step: int,
    state: int,
    player: int,
    count: int,
    told: int,
) -> int:
    draw, epsilon = uniform(plan.key, step, ACTION + player), progress.rates[1]
    if player == plan.opponent:
        return pick(progress.fixed[state], 0, count, draw)
    if epsilon >= 1 or uniform(plan.key, step, EXPLORE + player) < epsilon:
        return int(draw * count)
    return greedy(tables.q, state, player, count, draw) if plan.own_table else told


@inline
def update(
    tables: Tables, plan: Plan, progress: Progress, state: int, player: int, cell: int, aim: float
) -> float:
    """Move one entry towards its aim, and return how far it went."""
    alpha = progress.rates[0]
    if plan.by_visits:
        progress.visits[state, player, cell] += 1
        alpha = 1 / progress.visits[state, player, cell]
    old = tables.q[state, player, cell]
    new = old + alpha * (aim - old)
    tables.q[state, player, cell] = new
    tables.stale[state] |= new != old
    return float(abs(new - old))
