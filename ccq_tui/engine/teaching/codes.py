"""The codes that name practice sets. Each day's code is its date."""

import re
from collections.abc import Collection, Sequence
from datetime import date, timedelta
from random import Random

from ccq_tui.engine.core.errors import InputError

LENGTH = 5  # problems in a set
PRACTICE = "Practice "  # and the code, as the title of its set


def today() -> str:
    return date.today().isoformat()


def plain_code(typed: object) -> str:
    """The code in its usual form. Letter case, spaces and punctuation make no difference."""
    code = "-".join(re.findall(r"[^\W_]+", str(typed).casefold()))
    if not 0 < len(code) <= 30:
        raise InputError("A code is up to 30 letters and digits, such as week-3.")
    return today() if code == "today" else code


def new_code(seed: int) -> str:
    """A random code that is easy to say."""
    rng = Random(seed)
    return "".join(rng.choice("bdfgklmnprstvz") + rng.choice("aeiou") for _ in range(3))


def streak(finished: Collection[str]) -> int:
    """How many days in a row have been done, up to today or, if that is still to do, yesterday."""
    day = last = date.fromisoformat(today()) - timedelta(today() not in finished)
    while day.isoformat() in finished:
        day -= timedelta(1)
    return (last - day).days


def share_line(code: str, right: Sequence[bool]) -> str:
    marks = "".join("✓" if x else "✗" for x in right)
    return f"ccq-tui practice {code}: {marks} {sum(right)}/{len(right)}"
