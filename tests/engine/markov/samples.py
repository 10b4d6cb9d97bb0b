"""Small games and learners, as a user would write them."""

from collections import Counter

import numpy as np

from ccq_tui import MarkovGame, Outcome

ROWS, COLUMNS = ["up", "down"], ["left", "middle", "right"]


def random_game(seed, states=3, zero_sum=False, **options):
    """Lopsided in every way, so that no mix-up of seats, actions or states goes unseen."""
    rng = np.random.default_rng(seed)

    def rules(state, a, b):
        chances, paid = rng.dirichlet(np.ones(states + 1)), rng.normal(size=(states + 1, 2))
        if zero_sum:
            paid[:, 1] = -paid[:, 0]
        return [
            Outcome(chances[n], f"s{n}", tuple(paid[n]), ends=n == states)
            for n in range(states + 1)
        ]

    listed = [f"s{n}" for n in range(states)]
    return MarkovGame.from_rules(
        "sample", rules, states=listed, actions=(ROWS, COLUMNS), start="s1", **options
    )


def random_mixes(game, seed):
    rng = np.random.default_rng(seed)
    return tuple(rng.dirichlet(np.ones(count), game.shape[0]) for count in game.shape[1:])


def earnings(game, a, b, discount):
    """Each state's discounted reward for each player, by one linear solve."""
    live = game.shape[0]
    chain = np.einsum("sa,sb,sabt->st", a, b, game.transitions)[:, :live]
    paid = np.einsum("sa,sb,sabp->sp", a, b, game.rewards)
    return np.linalg.solve(np.eye(live) - discount * chain, paid)


class Mimic:
    """Plays at random, and is judged on how often it played each action."""

    def __init__(self, seat):
        self.seat, self.steps, self.rates = seat, [], []

    def act(self, state):
        self.rates.append((self.seat.step, self.seat.alpha, self.seat.epsilon))
        return self.seat.rng.choice(self.seat.actions)

    def observe(self, step):
        self.steps.append(step)

    def policy(self, state):
        seen = Counter(step.action for step in self.steps if step.state == state)
        total = seen.total() + len(self.seat.actions)
        return {action: (seen[action] + 1) / total for action in self.seat.actions}


def one_shot(mine, theirs=None):
    """A table played once. With one matrix, it is zero-sum."""
    a = np.array(mine, dtype=float)
    b = -a if theirs is None else np.array(theirs, dtype=float)
    return MarkovGame.from_rules(
        "table",
        lambda _, i, j: Outcome(1, "end", (a[i, j], b[i, j]), True),
        states=[0],
        actions=tuple(map(range, a.shape)),
        start=0,
    )


def lock(depth, **options):
    """One of nine joint moves leads on in each state, and any other goes back to the start."""

    def rules(state, a, b):
        if (a, b) != (state % 3, state // 3 % 3):
            return Outcome(1, 0)
        return Outcome(1, state + 1, (1, 1), True) if state + 1 == depth else Outcome(1, state + 1)

    return MarkovGame.from_rules(
        "lock", rules, states=range(depth), actions=(range(3), range(3)), start=0, **options
    )
