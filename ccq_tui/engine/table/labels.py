"""Matching one list of strategies with another that may be in a different order."""

from collections.abc import Sequence

from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.text import quoted


def symmetric_order(rows: Sequence[str], columns: Sequence[str]) -> list[int]:
    """The column for each row: the one of the same name or, failing names, in the same place."""
    if len(rows) != len(columns):
        raise InputError(f"A symmetric game is square, and this is {len(rows)}x{len(columns)}.")
    ours, theirs = ([label.casefold() for label in side] for side in (rows, columns))
    found = {i: i for i, (a, b) in enumerate(zip(ours, theirs)) if a == b}
    for alike in (str.__eq__, _abbreviates):
        free = set(range(len(rows))) - set(found.values())
        for i in (i for i in range(len(rows)) if i not in found):
            if len(matches := [j for j in free if alike(ours[i], theirs[j])]) == 1:
                found[i] = matches[0]
                free.remove(matches[0])
    order = [found.get(i, i) for i in range(len(rows))]
    for i in (i for i, j in found.items() if j not in found):
        raise InputError(
            f"{quoted(rows[i])} is row {i + 1} but column {found[i] + 1}, and other labels differ. "
            "Give the rows and columns of a symmetric game the same labels."
        )
    return order


def _abbreviates(a: str, b: str) -> bool:
    return a.isalpha() and b.isalpha() and (a.startswith(b) or b.startswith(a))
