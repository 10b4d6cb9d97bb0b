"""WoLF-PHC's step: win or learn fast (Bowling and Veloso 2002). Both loops use it."""

from ccq_tui.engine.core.arrays import Floats

POLICY, TOTAL = range(2)  # rows of a state's mixes: the present one, and the sum of all so far
LOSING = 4  # times the step when winning


def climb(q: Floats, mixes: Floats, count: int, delta: float) -> None:
    """Move a policy towards its best action, further if it earns less than its average would."""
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
