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

# LoopState.clock. The state, and the actions already chosen there, are -1 until they are drawn.
# At step HOLD the loop stops once it has chosen the actions, so that one can be replaced.
STEP, STATE, NEXT_A, NEXT_B, MOVES, UPDATES, HOLD = range(7)
ALPHA, EPSILON, DELTA = range(3)  # Habits.rates
POLICY, TOTAL = range(2)  # rows of a state's mixes: the present one, and the sum of all so far
LOSING = 4  # times WoLF-PHC's step when it is winning
# The step, the state, both actions, both rewards, and the next state or -1.
Move = tuple[int, int, int, int, float, float, int]


class Habits(NamedTuple):
    """How one learner moves and updates. `signal` is the purpose of its referee's draw."""

    own_table: bool
    on_policy: bool
    climbs: bool
    by_visits: bool
    signal: int
    epsilon_decay: float
    rates: Floats
    visits: NDArray[np.int32]
    mixes: Floats  # for `climb`, by state and player


class Side(NamedTuple):
    """One learner, with all that it works on."""

    habits: Habits
    stage: Stage
    tables: Tables
    scratch: Scratch


class Plan(NamedTuple):
    """The fixed parts of a training run. `opponent` is the seat that follows `fixed`, or -1."""

    key: np.uint64
    discount: float
    alpha_decay: float
    rows: int
    columns: int
    opponent: int
    restart_after: int
    tracked_state: int
    tracked_cell: int


class LoopState(NamedTuple):
    """All else that a run needs in order to go on exactly where it stopped."""

    clock: Ints
    starts: Floats  # cumulative chance of restarting in each state
    fixed: Floats
    seen: Ints  # how often each of the model's outcomes has happened
    updates: Floats  # the tracked entry's step, change and value, since the caller last took them


@entry
def learn(
    model: Model, first: Side, second: Side | None, plan: Plan, progress: LoopState, stop: int
) -> int:
    """Run up to step `stop` and return -1, or stop short at a state that could not be solved.

    It also stops when there is no room for another update of the tracked entry.
    With no second side the first plays both seats, and Numba leaves the second's code out. A step
    changes nothing until its last solve is done, so it can simply be run again.
    """
    clock, columns, fixed = progress.clock, first.stage.columns, progress.fixed
    live, _, cells = first.tables.q.shape
    while clock[STEP] < stop and clock[UPDATES] < len(progress.updates):
        step, state, a, b = clock[STEP], clock[STATE], clock[NEXT_A], clock[NEXT_B]
        if state < 0:
            state = np.searchsorted(progress.starts, uniform(plan.key, step, RESTART), "right")
        if a < 0:
            if follows_policy(first.habits) and not is_solved(first, state):
                return int(state)
            a, reply = behave(first.habits, first.tables, plan, fixed, step, state)
            b = reply if second is None else b
        if second is not None and b < 0:
            if follows_policy(second.habits) and not is_solved(second, state):
                return int(state)
            _, b = behave(second.habits, second.tables, plan, fixed, step, state)
        if step == clock[HOLD]:
            clock[STATE], clock[NEXT_A], clock[NEXT_B] = state, a, b
            break
        entry, draw = state * cells + a * columns + b, uniform(plan.key, step, OUTCOME)
        outcome = pick(model.chance, model.first[entry], model.first[entry + 1], draw)
        target = model.target[outcome] if model.target[outcome] < live else -1
        if target >= 0 and not first.habits.own_table and not is_solved(first, target):
            return int(target)
        if second is not None and target >= 0 and not second.habits.own_table:  # noqa: SIM102
            if not is_solved(second, target):
                return int(target)

        move = step, state, a, b, model.reward[outcome, 0], model.reward[outcome, 1], target
        change, next_a, next_b = teach(first.habits, first.tables, plan, fixed, move)
        if second is not None:
            _, _, next_b = teach(second.habits, second.tables, plan, fixed, move)
        tracked = a if first.habits.own_table else a * columns + b
        if state == plan.tracked_state and tracked == plan.tracked_cell:
            row, updates = clock[UPDATES], progress.updates
            updates[row, 0], updates[row, 1] = step + 1, change
            updates[row, 2] = first.tables.q[state, 0, tracked]
            clock[UPDATES] += 1
        progress.seen[outcome] += 1
        clock[MOVES] += 1
        if target < 0 or clock[MOVES] == plan.restart_after:
            # The update has counted on what would have followed, so stopping here biases nothing.
            target, next_a, next_b, clock[MOVES] = -1, -1, -1, 0
        clock[STEP], clock[STATE], clock[NEXT_A], clock[NEXT_B] = step + 1, target, next_a, next_b
    return -1


@spliced
def follows_policy(habits: Habits) -> bool:
    return bool(habits.rates[EPSILON] < 1 and not habits.own_table)


@spliced
def is_solved(side: Side, state: int) -> bool:
    return not side.tables.stale[state] or settle(side.stage, side.tables, state, side.scratch)


@inline
def behave(
    habits: Habits, tables: Tables, plan: Plan, fixed: Floats, step: int, state: int
) -> tuple[int, int]:
    """Each player explores on its own. Otherwise both obey one draw from the joint policy."""
    told_a = told_b = -1
    if follows_policy(habits):
        joint, draw = tables.joint[state], uniform(plan.key, step, habits.signal)
        told_a, told_b = divmod(pick(joint, 0, len(joint), draw), plan.columns)
    a = act(habits, tables.q, plan, fixed, step, state, 0, told_a)
    return a, act(habits, tables.q, plan, fixed, step, state, 1, told_b)


@inline
def act(
    habits: Habits,
    q: Floats,
    plan: Plan,
    fixed: Floats,
    step: int,
    state: int,
    seat: int,
    told: int,
) -> int:
    """A player who is told nothing goes by the policy that it has climbed to, or by its table."""
    count, draw = plan.columns if seat else plan.rows, uniform(plan.key, step, ACTION + seat)
    if seat == plan.opponent:
        return pick(fixed[state], 0, count, draw)
    epsilon = habits.rates[EPSILON]
    if epsilon >= 1 or uniform(plan.key, step, EXPLORE + seat) < epsilon:
        return int(draw * count)
    if habits.climbs:
        return pick(habits.mixes[state, seat, POLICY], 0, count, draw)
    return greedy(q, state, seat, count, draw) if told < 0 else told


@spliced
def teach(
    habits: Habits, tables: Tables, plan: Plan, fixed: Floats, move: Move
) -> tuple[float, int, int]:
    """Update both players' tables. Returns A's change, and the actions chosen for the next step."""
    step, state, a, b, reward_a, reward_b, target = move
    q, next_a, next_b = tables.q, -1, -1
    if target < 0:
        value_a = value_b = 0.0
    elif habits.on_policy:
        next_a, next_b = behave(habits, tables, plan, fixed, step + 1, target)
        value_a, value_b = q[target, 0, next_a], q[target, 1, next_b]
    elif habits.own_table:
        value_a, value_b = own_best(q, target, 0, plan.rows), own_best(q, target, 1, plan.columns)
    else:
        value_a, value_b = tables.values[target, 0], tables.values[target, 1]
    cell_a = a if habits.own_table else a * plan.columns + b
    cell_b = b if habits.own_table else cell_a
    change = update(habits, q, state, 0, cell_a, reward_a + plan.discount * value_a)
    other = update(habits, q, state, 1, cell_b, reward_b + plan.discount * value_b)
    tables.stale[state] |= change + other > 0
    if habits.climbs:
        for player in range(2):
            count = plan.columns if player else plan.rows
            climb(q[state, player], habits.mixes[state, player], count, habits.rates[DELTA])
        habits.rates[DELTA] *= plan.alpha_decay
    habits.rates[ALPHA] *= plan.alpha_decay
    habits.rates[EPSILON] *= habits.epsilon_decay
    return change, next_a, next_b


@inline
def update(habits: Habits, q: Floats, state: int, player: int, cell: int, aim: float) -> float:
    """Move one entry towards its aim, and return how far it went."""
    alpha = habits.rates[ALPHA]
    if habits.by_visits:
        habits.visits[state, player, cell] += 1
        alpha = 1 / habits.visits[state, player, cell]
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
