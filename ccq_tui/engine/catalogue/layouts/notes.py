"""The words around a table: which lines are notes, and which player a caption is about.

In doubt, a line is part of the table.
"""

import re
from collections.abc import Sequence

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
