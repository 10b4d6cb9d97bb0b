"""Is a joint distribution a correlated equilibrium, and if not, who would deviate?"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import lcm

import numpy as np

from ccq_tui.engine.errors import InputError
from ccq_tui.engine.incentives import deviations, fill_gains
from ccq_tui.engine.matrix.game import Integers, Matrix, MatrixGame, marginals
from ccq_tui.engine.numbers import fitted_text, parse_number, to_fraction


@dataclass(frozen=True)
class Incentive:
    """What a player who is told one strategy gains, on average, by playing another instead."""

    player: int
    told: int
    instead: int
    chance: Fraction
    gain: Fraction


def gain_table(payoffs: Integers) -> Integers:
    """A row for each cell and a column for each incentive constraint."""
    _, rows, columns = payoffs.shape
    gains = np.zeros((rows * columns, rows * (rows - 1) + columns * (columns - 1)), dtype=object)
    fill_gains(payoffs.reshape(2, -1), rows, columns, gains)
    return gains


def incentives(game: MatrixGame, joint: Matrix) -> list[Incentive]:
    """Every constraint for a strategy that is ever recommended. Each gain is given that advice."""
    flat = [p for line in joint for p in line]
    scale = lcm(*(p.denominator for p in flat))
    played = [cell for cell, p in enumerate(flat) if p]
    weights = np.array([int(flat[cell] * scale) for cell in played], dtype=object)
    totals = weights @ gain_table(game.integers())[played]
    scale *= game.denominator
    chances = marginals(joint)
    return [
        Incentive(player, told, instead, chance, Fraction(total, scale) / chance)
        for (player, told, instead), total in zip(deviations(*game.shape), totals)
        if (chance := chances[player][told])
    ]


def is_correlated(game: MatrixGame, joint: Matrix) -> bool:
    return all(incentive.gain <= 0 for incentive in incentives(game, joint))


def read_joint(game: MatrixGame, joint: str | Iterable[Iterable[object]]) -> Matrix:
    """From rows of numbers, or from text such as `0 1/2; 50% 0`."""
    rows, columns = game.shape
    try:
        if isinstance(joint, str):
            flat = [_probability(word) for word in re.findall(r"[^\s,;()\[\]]+", joint)]
        else:
            table = np.array(joint, dtype=object)
            if table.ndim != 1 and table.shape != game.shape:
                raise InputError(f"the shape must be {rows}x{columns}")
            flat = list(map(to_fraction, table.flat))
    except InputError as error:
        raise InputError(f"In the distribution, {error}.") from None
    if len(flat) != rows * columns:
        raise InputError(f"Give {rows * columns} probabilities, row by row; found {len(flat)}.")
    if min(flat) < 0:
        raise InputError("A probability cannot be negative.")
    if (total := sum(flat, Fraction())) != 1:
        raise InputError(f"The probabilities add up to {fitted_text(total, 20)}, not 1.")
    return tuple(tuple(flat[i * columns : (i + 1) * columns]) for i in range(rows))


def _probability(word: str) -> Fraction:
    return parse_number(word[:-1]) / 100 if word.endswith("%") else parse_number(word)
