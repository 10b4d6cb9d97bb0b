"""The nine learners, and the stage rule behind each."""

from dataclasses import dataclass
from enum import IntEnum

from ccq_tui.engine.errors import InputError
from ccq_tui.engine.text import quoted


class Rule(IntEnum):
    """How a state's Q tables turn into values and a joint policy."""

    FRIEND = 0
    FOE = 1
    NASH = 2
    CORRELATED = 3
    LIBERTARIAN = 4
    FOLLOW = 5  # keep to the policy that is already there
    RESPOND = 6  # each player's best reply to it, on seeing only its own part of the signal


@dataclass(frozen=True)
class Learner:
    """With `own_table`, each player's Q ignores what the other did."""

    name: str
    title: str
    description: str
    source: str
    rule: Rule
    selection: str = ""
    own_table: bool = False
    on_policy: bool = False

    @property
    def signalled(self) -> bool:
        """Whether its two sides obey one referee."""
        return self.rule == Rule.CORRELATED


_CEQ = "Greenwald and Hall 2003"
LEARNERS = {
    learner.name: learner
    for learner in (
        Learner("q", "Q-learning", "Learns as if it were alone.", "Watkins 1989",
                Rule.FRIEND, own_table=True),
        Learner("sarsa", "SARSA", "Learns alone, from the moves it really makes.",
                "Rummery and Niranjan 1994", Rule.FRIEND, own_table=True, on_policy=True),
        Learner("friend-q", "Friend-Q", "Expects the other player to help.", "Littman 2001",
                Rule.FRIEND),
        Learner("foe-q", "Foe-Q", "Expects the worst: minimax in every state.", "Littman 1994",
                Rule.FOE),
        Learner("nash-q", "Nash-Q", "Plays a Nash equilibrium in every state.",
                "Hu and Wellman 2003", Rule.NASH),
        Learner("uce-q", "uCE-Q", "Follows the signal with the largest total.", _CEQ,
                Rule.CORRELATED, "utilitarian"),
        Learner("ece-q", "eCE-Q", "Follows the signal best for the worse off.", _CEQ,
                Rule.CORRELATED, "egalitarian"),
        Learner("rce-q", "rCE-Q", "Follows the signal best for the better off.", _CEQ,
                Rule.CORRELATED, "republican"),
        Learner("lce-q", "lCE-Q", "Each follows the signal best for itself.", _CEQ,
                Rule.LIBERTARIAN, "libertarian"),
    )
}  # fmt: skip


def get_learner(name: str) -> Learner:
    if name.lower() not in LEARNERS:
        raise InputError(f"There is no learner {quoted(name)}. Choose from {', '.join(LEARNERS)}.")
    return LEARNERS[name.lower()]
