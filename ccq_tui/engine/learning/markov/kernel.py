"""The compiled learning loop, which is the same for every built-in learner and every game."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ccq_tui.engine.core.arrays import Floats, Ints
from ccq_tui.engine.core.chance import ACTION, EXPLORE, OUTCOME, PURPOSES, RESTART, split_mix
from ccq_tui.engine.core.jit import allow_in_kernels, entry, inline, inner, spliced
from ccq_tui.engine.markov.kernel.layout import Scratch, Stage, Tables
from ccq_tui.engine.markov.kernel.stage import settle
from ccq_tui.engine.markov.rules import Model

# Plan.clock. The state, and the actions already chosen there, are -1 until they are drawn.
# At step HOLD the loop stops once it has chosen the actions, so that one can be replaced.
STEP, STATE, NEXT_A, NEXT_B, MOVES, UPDATES, HOLD = range(7)
ALPHA, EPSILON, DELTA = range(3)  # Side.rates
POLICY, TOTAL = range(2)  # rows of a state's mixes: the present one, and the sum of all so far
LOSING = 4  # times WoLF-PHC's step when it is winning
# The step, the state, both actions, both rewards, and the next state or -1.
Move = tuple[int, int, int, int, float, float, int]


class Side(NamedTuple):
    """One learner, with all that it works on. `signal` is the purpose of its referee's draw."""

    own_table: bool
    on_policy: bool
    climbs: bool
    by_visits: bool
    signal: int
    epsilon_decay: float
    rates: Floats
    visits: NDArray[np.int32]
    mixes: Floats  # for `climb`, by state and player
    stage: Stage
    tables: Tables
    scratch: Scratch


class Plan(NamedTuple):
    """All else that a run needs in order to go on exactly where it stopped."""

    key: np.uint64
    discount: float
    alpha_decay: float
    opponent: int  # the seat that follows `fixed`, or -1
    fixed: Floats
    starts: Floats  # cumulative chance of restarting in each state
    restart_after: int
    tracked_state: int
    tracked_cell: int
    clock: Ints
    seen: Ints  # how often each of the model's outcomes has happened
    updates: Floats  # the tracked entry's step, change and value, since the caller last took them


@entry
def learn(model: Model, first: Side, second: Side | None, plan: Plan, stop: int) -> int:
    """Run up to step `stop` and return -1, or stop short at a state that could not be solved.

    It also stops when there is no room for another update of the tracked entry.
    With no second side the first plays both seats, and Numba leaves the second's code out. A step
    changes nothing until its last solve is done, so it can simply be run again.
    """
    clock, columns = plan.clock, first.stage.columns
    live, _, cells = first.tables.q.shape
    while clock[STEP] < stop and clock[UPDATES] < len(plan.updates):
        step, state, a, b = clock[STEP], clock[STATE], clock[NEXT_A], clock[NEXT_B]
        if state < 0:
            state = np.searchsorted(plan.starts, uniform(plan.key, step, RESTART), "right")
        if a < 0:
            if follows_policy(first) and not is_solved(first, state):
                return int(state)
            a, reply = behave(first, plan, step, state)
            b = reply if second is None else b
        if second is not None and b < 0:
            if follows_policy(second) and not is_solved(second, state):
                return int(state)
            _, b = behave(second, plan, step, state)
        if step == clock[HOLD]:
            clock[STATE], clock[NEXT_A], clock[NEXT_B] = state, a, b
            break
        entry, draw = state * cells + a * columns + b, uniform(plan.key, step, OUTCOME)
        outcome = pick(model.chance, model.first[entry], model.first[entry + 1], draw)
        target = model.target[outcome] if model.target[outcome] < live else -1
        if target >= 0 and not first.own_table and not is_solved(first, target):
            return int(target)
        if second is not None and target >= 0 and not second.own_table:  # noqa: SIM102
            if not is_solved(second, target):
                return int(target)

        move = step, state, a, b, model.reward[outcome, 0], model.reward[outcome, 1], target
        change, next_a, next_b = teach(first, plan, move)
        if second is not None:
            _, _, next_b = teach(second, plan, move)
        tracked = a if first.own_table else a * columns + b
        if state == plan.tracked_state and tracked == plan.tracked_cell:
            row, updates = clock[UPDATES], plan.updates
            updates[row, 0], updates[row, 1] = step + 1, change
            updates[row, 2] = first.tables.q[state, 0, tracked]
            clock[UPDATES] += 1
        plan.seen[outcome] += 1
        clock[MOVES] += 1
        if target < 0 or clock[MOVES] == plan.restart_after:
            # The update has counted on what would have followed, so stopping here biases nothing.
            target, next_a, next_b, clock[MOVES] = -1, -1, -1, 0
        clock[STEP], clock[STATE], clock[NEXT_A], clock[NEXT_B] = step + 1, target, next_a, next_b
    return -1


@spliced
def follows_policy(side: Side) -> bool:
    return bool(side.rates[EPSILON] < 1 and not side.own_table)


@spliced
def is_solved(side: Side, state: int) -> bool:
    return not side.tables.stale[state] or settle(side.stage, side.tables, state, side.scratch)


@inline
def behave(side: Side, plan: Plan, step: int, state: int) -> tuple[int, int]:
    """Each player explores on its own. Otherwise both obey one draw from the joint policy."""
    told_a = told_b = -1
    if follows_policy(side):
        joint, draw = side.tables.joint[state], uniform(plan.key, step, side.signal)
        told_a, told_b = divmod(pick(joint, 0, len(joint), draw), side.stage.columns)
    return act(side, plan, step, state, 0, told_a), act(side, plan, step, state, 1, told_b)


@inline
def act(side: Side, plan: Plan, step: int, state: int, player: int, told: int) -> int:
    """A player who is told nothing goes by the policy that it has climbed to, or by its table."""
    count = side.stage.columns if player else side.stage.rows
    draw = uniform(plan.key, step, ACTION + player)
    if player == plan.opponent:
        return pick(plan.fixed[state], 0, count, draw)
    epsilon = side.rates[EPSILON]
    if epsilon >= 1 or uniform(plan.key, step, EXPLORE + player) < epsilon:
        return int(draw * count)
    if side.climbs:
        return pick(side.mixes[state, player, POLICY], 0, count, draw)
    return greedy(side.tables.q, state, player, count, draw) if told < 0 else told


@spliced
def teach(side: Side, plan: Plan, move: Move) -> tuple[float, int, int]:
    """Update both players' tables. Returns A's change, and the actions chosen for the next step."""
    step, state, a, b, reward_a, reward_b, target = move
    tables, rows, columns = side.tables, side.stage.rows, side.stage.columns
    q, next_a, next_b = tables.q, -1, -1
    if target < 0:
        value_a = value_b = 0.0
    elif side.on_policy:
        next_a, next_b = behave(side, plan, step + 1, target)
        value_a, value_b = q[target, 0, next_a], q[target, 1, next_b]
    elif side.own_table:
        value_a, value_b = own_best(q, target, 0, rows), own_best(q, target, 1, columns)
    else:
        value_a, value_b = tables.values[target, 0], tables.values[target, 1]
    cell_a = a if side.own_table else a * columns + b
    cell_b = b if side.own_table else cell_a
    change = update(side, state, 0, cell_a, reward_a + plan.discount * value_a)
    other = update(side, state, 1, cell_b, reward_b + plan.discount * value_b)
    tables.stale[state] |= change + other > 0
    if side.climbs:
        for player in range(2):
            count = columns if player else rows
            climb(q[state, player], side.mixes[state, player], count, side.rates[DELTA])
        side.rates[DELTA] *= plan.alpha_decay
    side.rates[ALPHA] *= plan.alpha_decay
    side.rates[EPSILON] *= side.epsilon_decay
    return change, next_a, next_b


@inline
def update(side: Side, state: int, player: int, cell: int, aim: float) -> float:
    """Move one entry towards its aim, and return how far it went."""
    q, alpha = side.tables.q, side.rates[ALPHA]
    if side.by_visits:
        side.visits[state, player, cell] += 1
        alpha = 1 / side.visits[state, player, cell]
    old = q[state, player, cell]
    q[state, player, cell] = new = old + alpha * (aim - old)
    return float(abs(new - old))


def climb(q: Floats, mixes: Floats, count: int, delta: float) -> None:
    """WoLF-PHC moves a policy to its best action, further if its average would earn more."""
    best, now, usual, visits = 0, 0.0, 0.0, 0.0
    for action in range(count):
        mixes[TOTAL, action] += mixes[POLICY, action]
        visits += mixes[TOTAL, action]
        now += mixes[POLICY, action] * q[action]
        usual += mixes[TOTAL, action] * q[action]
        if q[action] > q[best]:
            best = action
    step = delta if now * visits > usual else LOSING * delta
    for action in range(count):
        if q[action] < q[best]:
            moved = min(mixes[POLICY, action], step / (count - 1))
            mixes[POLICY, action] -= moved
            mixes[POLICY, best] += moved


allow_in_kernels(climb, split_mix)


@inner
def uniform(key: np.uint64, step: int, purpose: int) -> float:
    return float(np.int64(split_mix(key, np.uint64(PURPOSES * step + purpose))) * 2.0**-53)


@inner
def pick(chances: Floats, first: int, stop: int, draw: float) -> int:
    chosen = first
    for i in range(first, stop - 1):
        draw -= chances[i]
        chosen += draw >= 0
    return chosen


@inner
def own_best(q: Floats, state: int, player: int, count: int) -> float:
    best: float = q[state, player, 0]
    for action in range(1, count):
        best = max(best, q[state, player, action])
    return best


@inner
def greedy(q: Floats, state: int, player: int, count: int, draw: float) -> int:
    """One of the best actions in a player's own table, each as likely."""
    best, ties, chosen = own_best(q, state, player, count), 0, 0
    for action in range(count):
        ties += q[state, player, action] == best
    skip = int(draw * ties)
    for action in range(count):
        skip -= q[state, player, action] == best
        chosen += skip >= 0
    return chosen
