"""The paper's bandit over all 2^n strategies, storing only those that have been tried.

A strategy matters only through the turn of its first take, so it is drawn as that turn and a
serial number within the turn's strategies. The functions run as they are, or compiled.
"""

from typing import NamedTuple

import numpy as np

from ccq_tui.engine.core.arrays import Floats, Ints


class Memory(NamedTuple):
    """One player's estimates. Tried strategies fill slots in order.

    `best` and `ties` are a tournament tree over the slots: node 1 is the root, and the second
    half holds the leaves. `lookup` is an open hash table from a strategy to its slot.
    """

    sizes: Floats  # strategies with each first take
    tried: Ints  # how many of them have a slot, and last the total
    first_take: Ints
    plays: Ints
    best: Floats
    ties: Ints
    lookup: Ints


def draw(memory: Memory, rng: np.random.Generator) -> tuple[int, int]:
    """A uniform strategy: its first take, and its serial number or -1 if it is untried."""
    turn = 0
    while turn < len(memory.sizes) - 1 and rng.random() < 0.5:
        turn += 1
    # Untried strategies are alike, so the tried ones may as well hold the lowest numbers.
    serial = rng.random() * memory.sizes[turn]
    return turn, int(serial) if serial < memory.tried[turn] else -1


def slot_of(memory: Memory, turn: int, serial: int) -> int:
    """A strategy's slot. An untried one gets the next, with an estimate of 0."""
    new = serial < 0
    key = 1 + turn + len(memory.sizes) * int(memory.tried[turn] if new else serial)
    place = key * 7919 % len(memory.lookup)
    while memory.lookup[place, 0] != (0 if new else key):
        place = (place + 1) % len(memory.lookup)
    if new:
        memory.lookup[place, 0], memory.lookup[place, 1] = key, memory.tried[-1]
        memory.first_take[memory.tried[-1]] = turn
        memory.tried[turn] += 1
        memory.tried[-1] += 1
        record(memory, memory.lookup[place, 1], 0.0)
    return int(memory.lookup[place, 1])


def record(memory: Memory, slot: int, estimate: float) -> None:
    best, ties = memory.best, memory.ties
    node = len(best) // 2 + slot
    best[node], ties[node] = estimate, 1
    while node > 1:
        node //= 2
        left, right = best[2 * node], best[2 * node + 1]
        top = max(left, right)
        count = (ties[2 * node] if left == top else 0) + (ties[2 * node + 1] if right == top else 0)
        if best[node] == top and ties[node] == count:
            break
        best[node], ties[node] = top, count


def choose(memory: Memory, epsilon: float, rng: np.random.Generator) -> int:
    """An epsilon-greedy strategy's slot. Ties are uniform, and untried strategies tie at 0."""
    best, leaves = memory.best, len(memory.best) // 2
    explores = rng.random() < epsilon
    if explores or (best[1] <= 0 and memory.tried[-1] < 2 * memory.sizes[0]):
        while True:
            turn, serial = draw(memory, rng)
            slot = slot_of(memory, turn, serial)
            if explores or best[leaves + slot] == 0:
                return slot
    node, skip = 1, int(rng.random() * memory.ties[1])
    while node < leaves:
        node *= 2
        on_left = memory.ties[node] if best[node] == best[1] else 0
        if skip >= on_left:
            node, skip = node + 1, skip - on_left
    return node - leaves


def reward(memory: Memory, slot: int, payoff: float) -> None:
    """The sample average."""
    memory.plays[slot] += 1
    estimate = memory.best[len(memory.best) // 2 + slot]
    record(memory, slot, estimate + (payoff - estimate) / memory.plays[slot])


def play_games(
    one: Memory,
    two: Memory,
    payoffs: Floats,
    games: int,
    epsilon: float,
    rng: np.random.Generator,
    take_first: Ints,
    endings: Ints,
) -> None:
    """Both players learn, and the games are added to the two counts."""
    for _ in range(games):
        a, b = choose(one, epsilon, rng), choose(two, epsilon, rng)
        ending = min(2 * one.first_take[a], 2 * two.first_take[b] + 1)
        reward(one, a, payoffs[ending, 0])
        reward(two, b, payoffs[ending, 1])
        take_first[0] += one.first_take[a] == 0
        take_first[1] += two.first_take[b] == 0
        endings[ending] += 1
