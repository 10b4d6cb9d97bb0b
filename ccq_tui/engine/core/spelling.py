"""Finding a name however it was typed."""

import re
from collections.abc import Iterable
lazy from difflib import get_close_matches

# Each has one meaning in the literature. "minimax" and "iql" have several, and so are not here.
_ALIASES = {
    "q-learning": "q", "independent-q": "q", "minimax-q": "foe-q", "ce-q": "uce-q",
    "correlated-q": "uce-q", "tft": "tit-for-tat", "tf2t": "tit-for-two-tats",
    "gtft": "generous-tit-for-tat", "stft": "suspicious-tit-for-tat", "wsls": "pavlov",
    "win-stay-lose-shift": "pavlov", "grim-trigger": "grim", "grudger": "grim",
    "all-c": "always-cooperate", "all-d": "always-defect",
}  # fmt: skip


def known_as(typed: str, names: Iterable[str]) -> str | None:
    """The name that was meant: "Minimax_Q" is foe-q, and "Stag Hunt" is stag-hunt."""
    return _spellings(names).get(_letters(typed))


def suggestion(typed: str, names: Iterable[str]) -> str:
    """A sentence for an error, with a space before it, if one of the names is close."""
    spellings = _spellings(names)
    near = get_close_matches(_letters(typed)[:100], spellings, 1, 0.7)
    near = near or [x for x in spellings if len(typed) > 2 and x.startswith(_letters(typed))]
    return f" Did you mean {spellings[near[0]]}?" if near else ""


def _spellings(names: Iterable[str]) -> dict[str, str]:
    own = {_letters(name): name for name in names}
    return {_letters(alias): x for alias, x in _ALIASES.items() if x in own.values()} | own


def _letters(name: str) -> str:
    return re.sub(r"[\s_'’-]", "", name).casefold()
