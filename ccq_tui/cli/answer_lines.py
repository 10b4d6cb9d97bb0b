"""Printing a list of answers: a page or two, unless --all or a topic of --why asks for more."""

from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from rich.console import Console
from rich.text import Text

from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import fitted_text
from ccq_tui.engine.core.text import listed, quoted
from ccq_tui.views.table.answers import TableAnswer

LISTED, _WORKING = 12, 40  # answers on one topic, and lines of working for each
_COLOURED = 300  # lines of each part
DIGITS = 100  # past which a fraction is rounded, and marked so


def print_lines(out: Console, found: Sequence[TableAnswer], options: Namespace) -> None:
    print_many(out, _lines(found, options))


def print_many(out: Console, lines: Iterable[Text]) -> None:
    """Past a screenful or two nobody reads the colours, and they take ten times as long."""
    for number, line in enumerate(lines):
        if number < _COLOURED:
            out.print(line, soft_wrap=True)
        else:
            print(line.plain)


def in_full(options: Namespace) -> bool:
    return bool(options.all or isinstance(options.why, str))


def asked_topic(options: Namespace, topics: Iterable[str]) -> str:
    """The topic that --why names, if any. It must be one of these."""
    topic = options.why.lower() if isinstance(options.why, str) else ""
    known = list(dict.fromkeys(topics))
    if topic and topic not in known:
        fitting = listed(known, "or")
        raise InputError(f"For this game --why takes {fitting}, and not {quoted(topic)}.")
    return topic


def working(
    why: Callable[[], Iterable[Text]] | None, options: Namespace, topic: str
) -> Iterator[Text]:
    lines = iter(why() if why and options.why else ())
    yield from islice(lines, None if in_full(options) else _WORKING)
    if next(lines, None) is not None:
        yield Text(f"… --why {topic} has the rest.", "dim")


def _shortened(found: Sequence[TableAnswer], options: Namespace) -> Iterator[TableAnswer]:
    """Only the topic that was asked for, or else the first few answers on each."""
    topic, counts = str(options.why).lower(), Counter[str]()
    totals = Counter(answer.topic for answer in found if answer.why)
    for answer in found:
        counts[own := answer.topic] += bool(answer.why)
        if isinstance(options.why, str) and own != topic:
            continue
        if counts[own] - bool(answer.why) < LISTED or options.all or answer.is_note:
            yield answer
        elif counts[own] == LISTED + 1 and answer.why:
            text = Text(f"… and {totals[own] - LISTED:,} more. --all lists them.")
            yield TableAnswer("more", text, is_note=True)


def _lines(found: Sequence[TableAnswer], options: Namespace) -> Iterator[Text]:
    decimals = options.decimals
    for answer in _shortened(found, options):
        if answer.why is None:
            text = answer.text.plain
            yield Text(f"  {text}", "dim") if answer.is_note else Text(f"\n{text}", "bold")
            continue
        line = Text("  ") + Text("; ").join(answer.text.split("\n"))
        if answer.term:
            line.append(f" ({answer.term})")
        if answer.detail:
            line.append(f": {answer.detail}")
        if answer.payoffs:
            width = 12 if decimals else DIGITS
            paid = (fitted_text(x, width, decimals=decimals) for x in answer.payoffs)
            line.append(f"  → {', '.join(paid)}", "bold")
        yield line
        steps = working(answer.why, options, answer.topic)
        yield from (Text("      ") + step for step in steps if step.plain != answer.detail)
