"""Which player a caption or a heading is about, so that the second may come first."""

import re
from collections.abc import Sequence

_OWNERS = r"row|first|(player|p|u|payoff)? ?1|a", r"col(umn)?|second|(player|p|u|payoff)? ?2|b"
_FILLER = r"player|payoffs?|matrix|utility|reward|move|action|strategy|pay|for|to|of|the|and"


def owner(text: str, players: Sequence[str] = ()) -> int | None:
    """By one of the players' names, or by a word such as `row`, `A` or `Player 2`."""
    words = re.sub(r"[_\W]+", " ", text[:200].lower().replace("'s", ""))
    names = [re.sub(r"[_\W]+", " ", name.lower()).strip() for name in players]
    named = [n for n, name in enumerate(names) if name and f" {name} " in f" {words} "]
    if len(named) == 1:
        return named[0]
    rest = " ".join(re.sub(rf"\b({_FILLER})\b", " ", words).split())
    return next((n for n, pattern in enumerate(_OWNERS) if re.fullmatch(pattern, rest)), None)


def owners(texts: Sequence[str], players: Sequence[str] = ()) -> tuple[int | None, ...]:
    return tuple(owner(text, players) for text in texts)
