"""The words around payoffs: which lines are notes, and which player a caption or a name means.

In doubt, a line is part of the table.
"""

import re
from collections.abc import Sequence
from itertools import takewhile
from unicodedata import normalize

from ccq_tui.engine.catalogue.layouts.grid import GridRow
from ccq_tui.engine.catalogue.layouts.payoffs import is_payoff

_PARTS = "player|table|figure|fig|section|page|game|matrix|problem|exercise|question|week"
_TOPIC = re.compile(
    rf"\b({_PARTS}|payoffs?|notes?|source|nash|ne|equilibri\w+|value|solution|answer|exported)\b",
    re.I,
)
_WORD = re.compile(r"[^\W\d_]{2,}")
COMMENT = re.compile(r"(#+|//|%)( |[a-z]{2}|$)")
NUMBERED = re.compile(rf"\b(?:{_PARTS})\.? \d[\d.]*[a-z]?\b", re.I)  # as in "Table 4.2"
_OWNERS = r"row|first|(player|p|u|payoff)? ?1|a", r"col(umn)?|second|(player|p|u|payoff)? ?2|b"
_FILLER = r"player|payoffs?|matrix|utility|reward|move|action|strategy|pay|for|to|of|the|and"
_USUAL = "1 2, 0 1, a b, x y, u v, f g, i j, row col, one two"
_SERIAL = r"\b(table|figure|fig|sheet|page|game|problem|exercise|question|week)\.? ?\d[\d.]*"
_MARK = re.compile(r"\b(?:\d|[A-Z]|(?i:first|second|row|column|one|two))\b")


def is_remark(row: GridRow, labels: Sequence[str], detached: bool) -> bool:
    """Whether a line is plainly about the table, so that it may quote a payoff.

    `labels` are those of the full rows: beside `Game 1`, `Game 2` is one more strategy.
    """
    text = row.text
    topics = {topic.lower() for topic in _TOPIC.findall(text)}
    topics -= {topic.lower() for label in labels for topic in _TOPIC.findall(label)}
    words = len(_WORD.findall(text))
    # A label and then payoffs alone is a short row, unless the label leads up to them.
    announced = re.search(r"([:=]|\b(is|are|at|of|be|gets?))$", row.cells[0])
    leads = announced or not is_payoff(row.cells[-1])
    if topics and (detached or (leads and (words > 2 or re.search("[:=]", text)))):
        return True
    ends_in_words = re.search(r"([^\W\d_]{2,}\W+){2}$", f"{text[-200:]} ")
    return words > 3 and bool(text.endswith(".") or (detached and ends_in_words))


def is_prose(row: GridRow) -> bool:
    """Whether a line with no payoffs is more than the label of a row that lost them."""
    text = row.text
    sentence = len(_WORD.findall(text)) > 3 and re.search(r"\w", text.split()[-1])
    return bool(sentence or re.search(r":|\.$", text) or (" " in text and _TOPIC.search(text)))


def is_sentence(text: str) -> bool:
    """Whether a line is a sentence, or a note such as `Source: lecture 3`."""
    topic, colon, _ = text.partition(": ")
    ending = re.search(r"[^\W\d]{2}\.$|( [^\W\d]{2,}){3}$", text[-200:])
    return bool((colon and _TOPIC.search(topic)) or (ending and len(text.split()) > 3))


def is_numbered_title(row: GridRow) -> bool:
    """Such as `Homework 3` or `January 2, 2027`."""
    return bool(re.fullmatch(r"[A-ZÀ-Þ][^\W\d]{2,}[^\d,]* \d+(, ?\d{4})?", row.text))


def _words(text: str) -> str:
    return re.sub(r"[_\W]+", " ", text.lower().replace("'s", "")).strip()


def named_in(text: str, players: Sequence[str]) -> list[int]:
    words, names = _words(text[:200]), map(_words, players)
    return [n for n, name in enumerate(names) if name and f" {name} " in f" {words} "]


def owner(text: str, players: Sequence[str] = ()) -> int | None:
    """The player that a caption names, by name or as `row`, `A` or `Player 2`."""
    if len(named := named_in(text, players)) == 1:
        return named[0]
    words = _words(text[:200])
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

    (a, b), (c, d) = distinguishing(pair), distinguishing(others)
    straight, crosswise = alike(a, c) and alike(b, d), alike(a, d) and alike(b, c)
    return None if straight == crosswise else crosswise


def distinguishing(names: Sequence[str]) -> list[str]:
    """What is left of some names without the start and the end that they share."""
    marks = [re.sub(r"[\W_]", "", normalize("NFKC", name)).lower() for name in names]
    for _ in range(2):
        shared = len(list(takewhile(lambda letters: len(set(letters)) == 1, zip(*marks))))
        marks = [mark[shared:][::-1] for mark in marks]
    return marks
