"""The ways to solve one state of a Markov game, which learning and value iteration share."""

from enum import IntEnum

MAX_FOR_EQUILIBRIA = 16  # actions; a correlated programme grows as the fourth power of this


class StageRule(IntEnum):
    """How a state's Q tables turn into values and a joint policy."""

    FRIEND = 0
    FOE = 1
    NASH = 2
    CORRELATED = 3
    LIBERTARIAN = 4
    FOLLOW = 5  # keep to the policy that is already there
    RESPOND = 6  # each player's best reply to it, on seeing only its own part of the signal
