"""Words for an information set and for a mix, which stay clear whatever the moves are called."""

from collections.abc import Sequence
from fractions import Fraction

from ccq_tui.engine.core.numbers import fitted_text
from ccq_tui.engine.tree.game import Infoset, Tree


def set_place(tree: Tree, key: int) -> str:
    """Such as "at [beer]" or "after In". A path that is cut short gets the set's number too."""
    name = tree.set_name(key)
    if name[0] == "[":
        return f"at {name}"
    return f"at [{tree.numbers[key]}], {name}" if name.startswith("after …") else name


def mix_text(infoset: Infoset, mix: Sequence[Fraction]) -> str:
    """Such as "Fight", "1/3 Bet + 2/3 Check", or for bids, "4 (chance 1/3) or 5 (chance 2/3)"."""
    moves = [(fitted_text(p, 9), name) for p, name in zip(mix, infoset.names) if p]
    if not moves[1:]:
        return moves[0][1]
    if all(name[0].isalpha() for _, name in moves):
        return " + ".join(f"{p} {name}" for p, name in moves)
    return " or ".join(f"{name} (chance {p})" for p, name in moves)
