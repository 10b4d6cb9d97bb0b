"""Whose a caption, a heading or a name is: the row player's or the column player's."""

import re
from collections.abc import Sequence
from unicodedata import normalize

_OWNERS = r"row|first|(player|p|u|payoff)? ?1|a", r"col(umn)?|second|(player|p|u|payoff)? ?2|b"
_FILLER = r"player|payoffs?|matrix|utility|reward|move|action|strategy|pay|for|to|of|the|and"
_USUAL = "1 2, 0 1, a b, x y, u v, f g, i j, row col, one two"
_SERIAL = r"\b(table|figure|fig|sheet|page|game|problem|exercise|question|week)\.? ?\d[\d.]*"
_MARK = re.compile(r"\b(?:\d|[A-Z]|(?i:first|second|row|column|one|two))\b")


def owner(text: str, players: Sequence[str] = ()) -> int | None:
    """The player that a caption names, by name or as `row`, `A` or `Player 2`."""
    words = re.sub(r"[_\W]+", " ", text[:200].lower().replace("'s", ""))
    names = [re.sub(r"[_\W]+", " ", name.lower()).strip() for name in players]
    named = [n for n, name in enumerate(names) if name and f" {name} " in f" {words} "]
    if len(named) == 1:
        return named[0]
    rest = " ".join(re.sub(rf"\b({_FILLER})\b", " ", words).split())
    return next((n for n, pattern in enumerate(_OWNERS) if re.fullmatch(pattern, rest)), None)


def owners(texts: Sequence[str], players: Sequence[str] = ()) -> tuple[int | None, ...]:
    return tuple(owner(text, players) for text in texts)


def backwards(pair: Sequence[str], players: Sequence[str], loosely: bool = True) -> bool | None:
    """Whether the column player's name comes first. None if the names do not say."""
    told = [crossed(pair, players, initials=loosely)] if players else []
    whose = owners(pair, players) if loosely else ()
    told.append(whose == (1, 0) if set(whose) == {0, 1} else None)
    told += [crossed(pair, usual.split()) for usual in _USUAL.split(", ")]
    return next((answer for answer in told if answer is not None), None)


def captions_backwards(captions: Sequence[str], players: Sequence[str] | None) -> bool | None:
    """The same for words over payoffs, such as `Profits of Firm 2` and `Firm 1's profits`."""
    captions = [re.sub(_SERIAL, "", caption[:200], flags=re.I) for caption in captions]
    if captions in (["A", "B"], ["B", "A"]):  # These name matrices, and are nobody's initials.
        return owner(captions[0], players or ()) == 1
    arabic = (re.sub(r"\bII?\b", lambda roman: str(len(roman[0])), text) for text in captions)
    marks = [" ".join(_MARK.findall(text)) for text in arabic]
    told = (backwards(pair, players or ()) for pair in (captions, marks))
    return next((answer for answer in told if answer is not None), None)


def crossed(pair: Sequence[str], others: Sequence[str], initials: bool = False) -> bool | None:
    """Whether two names match two others crosswise, as u2, u1 do q1, q2. None if neither way."""

    def alike(a: str, b: str) -> bool:
        return a == b or bool(initials and a and b and (a.startswith(b) or b.startswith(a)))

    (a, b), (c, d) = _marks(pair), _marks(others)
    straight, crosswise = alike(a, c) and alike(b, d), alike(a, d) and alike(b, c)
    return None if straight == crosswise else crosswise


def _marks(pair: Sequence[str]) -> list[str]:
    """What is left of two names without the start and the end that they share."""
    marks = [re.sub(r"[\W_]", "", normalize("NFKC", name)).lower() for name in pair]
    for _ in range(2):
        shared = next((n for n, (a, b) in enumerate(zip(*marks)) if a != b), min(map(len, marks)))
        marks = [mark[shared:][::-1] for mark in marks]
    return marks
