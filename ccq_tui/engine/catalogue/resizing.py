"""Adding and removing a sheet's strategies and players. New payoffs are zeros."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, count, islice
from math import prod

import numpy as np

from ccq_tui.engine.catalogue.sheet import MAX_EDITED, Sheet, stacked
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.table.game import require_size

MAX_PLAYERS = 8


def with_strategy(sheet: Sheet, player: int, index: int) -> Sheet:
    texts, labels, own = sheet.array, list(sheet.labels), sheet.labels[player]
    label = _lengthened(own, len(own) + 1, 0 if sheet.mirrored else player)[-1]
    for axis in (0, 1) if sheet.mirrored else (player,):
        texts = np.insert(texts, index, "0", axis)
        labels[axis] = *own[:index], label, *own[index:]
    require_size(*texts.shape[:2])
    return replace(sheet, cells=stacked(texts), labels=tuple(labels))


def without_strategy(sheet: Sheet, player: int, index: int) -> Sheet:
    texts, labels, own = sheet.array, list(sheet.labels), sheet.labels[player]
    for axis in (0, 1) if sheet.mirrored else (player,):
        texts, labels[axis] = np.delete(texts, index, axis), (*own[:index], *own[index + 1 :])
    require_size(*texts.shape[:2])
    return replace(sheet, cells=stacked(texts), labels=tuple(labels))


def resized(sheet: Sheet, sizes: Sequence[int]) -> Sheet:
    """With so many strategies for each player. Those at the end come and go."""
    if len(sizes) < 2 or min(sizes) < 1:
        raise InputError("A table has two players or more, each with at least one strategy.")
    if prod(sizes) > MAX_EDITED or len(sizes) > MAX_PLAYERS:
        raise InputError(f"Up to {MAX_EDITED:,} cells and {MAX_PLAYERS} players can be typed here.")
    require_size(*sizes[:2])
    texts, labels, players = sheet.array, list(sheet.labels), list(sheet.players)
    for player in range(len(players), len(sizes)):
        texts = np.insert(np.expand_dims(texts, -2), player, "0", -1)
        labels.append(())
        players.append(f"Player {player + 1}")
    # A player who leaves is taken to pick their first strategy.
    kept: list[slice | int] = [*map(slice, sizes), *[0] * (len(players) - len(sizes))]
    texts = texts[tuple(kept)][..., : len(sizes)]
    room = [(0, size - old) for size, old in zip(sizes, texts.shape)]
    return replace(
        sheet,
        cells=stacked(np.pad(texts, [*room, (0, 0)], constant_values="0")),
        labels=tuple(map(_lengthened, labels, sizes, count())),
        players=tuple(players[: len(sizes)]),
        mirrored=False,
    )


def _lengthened(labels: tuple[str, ...], size: int, player: int) -> tuple[str, ...]:
    """Cut to that size, or made up to it with new labels such as R3, C3 or S3."""
    names = (f"{'RCS'[min(player, 2)]}{number}" for number in count(len(labels) + 1))
    return tuple(islice(chain(labels, (name for name in names if name not in labels)), size))
