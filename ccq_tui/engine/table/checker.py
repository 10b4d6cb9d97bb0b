"""Is a joint distribution a correlated equilibrium, and if not, who would deviate?"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.core.errors import InputError, located
from ccq_tui.engine.core.numbers import fitted_text, parse_number, to_fraction
from ccq_tui.engine.table.game import Matrix, MatrixGame, Mix, whole_weights

_WORD = r"[^\s,;()\[\]]+"


@dataclass(frozen=True)
class Incentive:
    """What a player who is told one strategy gains, on average, by playing another instead."""

    player: int
    told: int
    instead: int
    chance: Fraction
    gain: Fraction


def incentives(game: MatrixGame, joint: Matrix, broken: bool = False) -> Iterator[Incentive]:
    """Every constraint for a strategy that is ever recommended, or only the `broken` ones.

    Each gain is given that advice.
    """
    for player, view in enumerate((game.integers[0], game.integers[1].T)):
        for told, line in enumerate(zip(*joint) if player else joint):
            checkpoint()
            if not (played := [n for n, p in enumerate(line) if p]):
                continue
            weights, scale = whole_weights([line[n] for n in played])
            paid, total = view[:, played] @ weights, weights.sum()
            for instead, gain in enumerate(paid - paid[told]):
                if instead != told and (gain > 0 or not broken):
                    average = Fraction(gain, total * game.denominator)
                    yield Incentive(player, told, instead, Fraction(total, scale), average)


def is_correlated(game: MatrixGame, joint: Matrix) -> bool:
    return not any(incentives(game, joint, broken=True))


def read_joint(game: MatrixGame, joint: str | Iterable[Iterable[object]]) -> Matrix:
    """From rows of numbers, or from text such as `0 1/2; 50% 0`."""
    rows, columns = game.shape
    with located("In the distribution,"):
        if isinstance(joint, str):
            flat = [probability(word) for word in re.findall(_WORD, joint)]
        else:
            table = np.array(joint, dtype=object)
            if table.ndim != 1 and table.shape != game.shape:
                raise InputError(f"the shape must be {rows}x{columns}")
            flat = list(map(to_fraction, table.flat))
    if len(flat) != rows * columns:
        raise InputError(f"Give {rows * columns} probabilities, row by row; found {len(flat)}.")
    _require_distribution(flat)
    return tuple(tuple(flat[i * columns : (i + 1) * columns]) for i in range(rows))


def read_mix(game: MatrixGame, player: int, text: str) -> Mix:
    """From text such as `2/3 1/3`."""
    with located("In the mix,"):
        mix = tuple(map(probability, re.findall(_WORD, text)))
    if len(mix) != game.shape[player]:
        raise InputError(
            f"Give a chance for each of {game.player(player)}'s {game.shape[player]} moves; "
            f"found {len(mix)}."
        )
    _require_distribution(mix)
    return mix


def _require_distribution(chances: Sequence[Fraction]) -> None:
    if min(chances) < 0:
        raise InputError("A probability cannot be negative.")
    if (total := sum(chances, Fraction())) != 1:
        raise InputError(f"The probabilities add up to {fitted_text(total, 20)}, not 1.")


def probability(word: str) -> Fraction:
    return parse_number(word[:-1]) / 100 if word.endswith("%") else parse_number(word)
