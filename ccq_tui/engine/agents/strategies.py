"""The classic strategies of repeated games. Each is a small state machine."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ccq_tui.engine.core.arrays import Floats, Ints
from ccq_tui.engine.core.errors import InputError, located
from ccq_tui.engine.core.numbers import parse_number
from ccq_tui.engine.core.text import visible
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.engine.table.roles import float_payoffs, roles

Chances = tuple[float, ...]  # of cooperating, in each state of a memory
AFTER = ("At first", "If both did", "If only I did", "If only they did", "If neither did")
LAST_ROUND = "last round"
# Each starts in state 0. A state's row has the next after (own move, other's) is CC, CD, DC and DD.
MEMORIES = {
    LAST_ROUND: [(1, 2, 3, 4)] * len(AFTER),
    "grudge": [(0, 1, 0, 1), (1, 1, 1, 1)],  # whether the other has ever defected
    "streak": [(0, 1, 0, 1), (0, 2, 0, 2), (0, 2, 0, 2)],  # the other's defections in a row
}


class Dilemma(NamedTuple):
    """A player's payoffs, and then the other's, after its own CC, CD, DC and DD."""

    own: Floats
    other: Floats


_USUAL = Dilemma(np.array([3.0, 0, 5, 1]), np.array([3.0, 5, 0, 1]))


@dataclass(frozen=True)
class Strategy:
    """`without_noise` has chances for the last round that play alike while no move goes wrong."""

    title: str
    description: str
    source: str
    rule: Chances | Callable[[Dilemma], Chances]
    memory: str = LAST_ROUND
    without_noise: Chances | None = None

    def chances(self, table: MatrixGame, player: int) -> Chances:
        """One that is tuned to the payoffs falls back on the usual dilemma's, if these are none."""
        if not callable(self.rule):
            return self.rule
        paid, sides = float_payoffs(table), list(zip(*roles(table)))
        cells = [(mine, theirs) for mine in sides[player] for theirs in sides[1 - player]]
        own, other = (
            np.array([paid[p][x[::-1] if player else x] for x in cells])
            for p in (player, 1 - player)
        )
        sound = own[2] > own[0] > own[3] > own[1] and other[1] > other[0] > other[3] > other[2]
        return self.rule(Dilemma(own, other) if sound else _USUAL)

    def mixes(self, table: MatrixGame, player: int) -> Floats:
        """In each state of its memory."""
        (cooperate, defect), chances = roles(table), np.array(self.chances(table, player))
        found = np.zeros((len(chances), table.shape[player]))
        found[:, cooperate[player]] += chances
        found[:, defect[player]] += 1 - chances
        return found


def transitions(table: MatrixGame, memory: str, player: int) -> Ints:
    """The next state of a player's memory, by its state and the cell, counted along the rows."""
    defected = np.not_equal(list(table.cells()), roles(table).cooperate)
    outcomes = 2 * defected[:, player] + defected[:, 1 - player]
    return np.asarray(np.take(MEMORIES[memory], outcomes, axis=1))


def together(*machines: Ints) -> tuple[Ints, Ints]:
    """Run several tables of transitions side by side, each from its state 0.

    This gives the combinations of states that play can reach, in order, and their own transitions.
    """
    sizes, codes, known = [len(x) for x in machines], np.zeros(1, int), 0
    while known < len(codes):
        states = np.unravel_index(codes, sizes)
        after = np.ravel_multi_index([x[n] for x, n in zip(machines, states)], sizes)
        known, codes = len(codes), np.flatnonzero(np.bincount(np.append(0, after)))
    return np.transpose(states), codes.searchsorted(after)


def _generous(paid: Dilemma) -> Chances:
    """The most forgiveness that neither defecting nor alternating can exploit."""
    both, tempted, cheated, neither = paid.other
    forgiving = min(1 - (tempted - both) / (both - cheated), (both - neither) / (tempted - neither))
    forgiving = max(float(forgiving), 0)
    return 1, 1, forgiving, 1, forgiving


def _linear(paid: Dilemma, base: int, strength: float) -> Chances:
    """It holds its own gap from the `base` outcome at twice the other's (Press and Dyson 2012)."""
    gaps = (paid.own - paid.own[base]) - 2 * (paid.other - paid.other[base])
    chances = np.array([1, 1, 0, 0]) + strength * gaps / abs(gaps).max()
    return 1, *chances.clip(0, 1).tolist()


STRATEGIES = {
    "always-cooperate": Strategy("Always cooperate", "Never retaliates.", "Axelrod 1984", (1,) * 5),
    "always-defect": Strategy("Always defect", "Never cooperates.", "Axelrod 1984", (0,) * 5),
    "tit-for-tat": Strategy(
        "Tit for tat", "Cooperates, and then copies the other's last move.",
        "Rapoport, in Axelrod 1980", (1, 1, 0, 1, 0),
    ),
    "generous-tit-for-tat": Strategy(
        "Generous tit for tat", "Copies the other, but sometimes forgives.",
        "Nowak and Sigmund 1993", _generous,
    ),
    "suspicious-tit-for-tat": Strategy(
        "Suspicious tit for tat", "Defects, and then copies the other's last move.",
        "Hilbe, Nowak and Traulsen 2013", (0, 1, 0, 1, 0),
    ),
    "grim": Strategy(
        "Grim", "Cooperates until the other defects, and never again.",
        "Friedman, in Axelrod 1980", (1, 0), "grudge", without_noise=(1, 1, 0, 0, 0),
    ),
    "pavlov": Strategy(
        "Pavlov", "Cooperates after both did the same: win, stay; lose, shift.",
        "Kraines and Kraines 1989", (1, 1, 0, 0, 1),
    ),
    "firm-but-fair": Strategy(
        "Firm but fair", "Retaliates, and then offers peace two times in three.", "Frean 1994",
        (1, 1, 0, 1, 2 / 3),
    ),
    "joss": Strategy(
        "Joss", "Tit for tat that cheats one time in ten.", "Joss, in Axelrod 1980",
        (1, 0.9, 0, 0.9, 0),
    ),
    "bully": Strategy(
        "Bully", "Exploits the meek, and gives way to the firm.", "Nachbar 1992", (0, 0, 1, 0, 1),
    ),
    "alternator": Strategy(
        "Alternator", "Cooperates and defects in turn.", "Axelrod 1984", (1, 0, 0, 1, 1),
    ),
    "extortioner": Strategy(
        "Extortioner", "In a dilemma, takes two thirds of any gain over mutual defection.",
        "Stewart and Plotkin 2012", lambda paid: _linear(paid, 3, 0.5),
    ),
    "generous-zd": Strategy(
        "Generous ZD", "In a dilemma, bears two thirds of any loss from cooperation.",
        "Stewart and Plotkin 2012", lambda paid: _linear(paid, 0, 1),
    ),
    "tit-for-two-tats": Strategy(
        "Tit for two tats", "Defects only after the other has defected twice in a row.",
        "Maynard Smith, in Axelrod 1984", (1, 1, 0), "streak",
    ),
}  # fmt: skip


def own_strategy(text: str) -> Strategy | None:
    """From five chances, as in `1,1,0,1,1/3` or `Mine=1,1,0,1,1/3`. None if it is no such list."""
    name, _, listed = text.rpartition("=")
    parts = re.split(r"[,;\s]+", listed.strip())
    if len(parts) < 2 or not re.fullmatch(r"[-\d\s.,;/¼-¾⅐-⅞]+", listed):
        return None
    if len(parts) != len(AFTER):
        raise InputError(
            "A strategy is five chances of cooperating: at first, and after both, only it, only "
            f"the other or neither did. This has {len(parts)}."
        )
    with located("In the strategy,"):
        chances = list(map(parse_number, parts))
    if min(chances) < 0 or max(chances) > 1:
        raise InputError("Each of a strategy's chances must be from 0 to 1.")
    about = f"Cooperates with chances {', '.join(parts)}."
    return Strategy(visible(name) or ",".join(parts), about, "Your own", tuple(map(float, chances)))
