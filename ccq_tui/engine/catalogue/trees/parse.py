"""Reading trees, and telling them from tables."""

import re
from collections.abc import Mapping

from ccq_tui.engine.catalogue.trees.efg import parse_efg
from ccq_tui.engine.catalogue.trees.outline import NO_VALUE, parse_outline, read_outline
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.text import decoded
from ccq_tui.engine.tree.game import Tree

MAX_BYTES = 128_000_000
_EFG = re.compile(r"\s*EFG\s+\d", re.I)
_INDENTED_MOVE = re.compile(r"^([ \t\u00a0]+|[-*•] )\S[^\n]*?(?::|→|[-=]>)", re.M)


def tree_text(content: str | bytes) -> str:
    if len(content) > MAX_BYTES:
        raise InputError(f"The input is past the limit of {MAX_BYTES:,} bytes.")
    text = decoded(content) if isinstance(content, bytes) else content
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def is_efg(content: str | bytes) -> bool:
    return bool(_EFG.match(_start(content)))


def _start(content: str | bytes) -> str:
    """The start of a file, roughly decoded, which is enough to tell its format."""
    start = content[:20_000]
    if isinstance(start, bytes):
        start = start.replace(b"\0", b"").lstrip(b"\xff\xfe").decode("utf-8-sig", "replace")
    return start.removeprefix("\ufeff").replace("\r", "\n")


def parse_tree(content: str | bytes, parameters: Mapping[str, object] | None = None) -> Tree:
    """Read an outline or Gambit's .efg. The content says which it is."""
    text = tree_text(content)
    return parse_efg(text) if is_efg(text) else parse_outline(text, parameters)


def resembles_outline(content: str | bytes) -> bool:
    """Whether text that is no table was more likely meant for a tree: a line ends in a mover."""
    mover = r"^[ \t]*\S[^\n,;|\t]*(?::|→|=>?|->) *(?:[\d./]+ )?[^\W\d][^\n,;|\t]{0,40}\n+[ \t]+\S"
    start = _start(content)
    return any(
        not re.match(r"\s*(#|(title|notes?|source|table \w+|game) ?:)", line[0], re.I)
        for line in re.finditer(mover, start, re.M)
        if line.start() > len(start) - len(start.lstrip())
    )


def is_tree(content: str | bytes) -> bool:
    """Whether this is a tree. A table with indented labels has one level, and is no sound tree."""
    if is_efg(start := _start(content)):
        return True
    levels = set(_INDENTED_MOVE.findall(start))
    if not levels or re.match(r"\s*(NFG\b|PK|[\[{(\\])", start):
        return False
    try:
        draft = read_outline(start)
    except InputError:  # It has more players than any table could.
        return True
    if not draft.tree:
        return False
    nested = re.search(r"(?::|→|[-=]>) *[^\W\d][^\n]*\n+\s+\S[^\n]*[:→>]", start)
    deep = bool(nested) and len(levels) > 1 and len(draft.tree.sets) > 1
    sound = all(problem.endswith(NO_VALUE) for problem in draft.problems.values())
    return deep or sound or len(content) > 1_000_000
