"""Saying what an input seems to be, when it is no game at all."""

import re

from ccq_tui.engine.core.errors import InputError

_SAVE = "Save the table as CSV, .xlsx or .ods."
_COPY = "Copy the table out of it, and paste that."
_SIGNATURES = {
    r"%PDF-": f"a PDF. {_COPY}",
    r"\W?PNG\r|GIF8|\ufffd.{1,6}(JFIF|Exif)": "a picture. Type the table out.",
    r"\ufffd+\x11": f"an old Office file, such as .xls. {_SAVE}",
    r"PK\x03\x04.*word/(_rels/)?document|\{\\rtf": f"a word processor's document. {_COPY}",
    r"PK\x03\x04.{26}(run\.json|\w+\.npy)": "a saved run or a NumPy archive, and not a game.",
    r"\s*(<\?xml[^>]*>\s*)?<(?i:!doctype html|html|body|table|div)\b": f"HTML. {_COPY}",
    r"\s*<(\?xml|(?!(b|i|u|em|ins|strong)>)(?P<tag>[\w:]+)[ >].*</(?P=tag)>\s*$)": f"XML. {_SAVE}",
}
_LIKENESSES = {
    r"^\[\[challenges?\]\]": "a set of challenges. Open it with ccq-tui challenges FILE.",
    r"^\[\[?[a-zA-Z][\w.-]*\]\]?\s*\n[\w-]+ *=": "a file of settings (TOML or INI), not a game.",
    r'^\s*"(nbformat|cell_type)":': f"a Jupyter notebook. {_COPY}",
    r"^(def \w+\(|class \w+[(:]|(from [\w.]+ )?import \w(?![\s\S]*\[\s*[\[(]))": (
        "Python source. Name a game in it as my.py:name."
    ),
}


def refuse_by_signature(content: str | bytes) -> None:
    """Refuse a file whose first bytes show that it is no game, such as a PDF."""
    start = _start(content)
    if re.search(r"^\|.*\|\s*$", start, re.M) and start.lstrip().startswith("<"):
        return  # A Markdown table may be wrapped in HTML.
    for pattern, kind in _SIGNATURES.items():
        if re.match(pattern, start, re.S):
            raise InputError(f"This seems to be {kind}")


def refuse_by_likeness(content: str | bytes) -> None:
    """Say what unreadable text looks like, such as settings, source code or prose."""
    start = _start(content)
    for pattern, kind in _LIKENESSES.items():
        if re.search(pattern, start, re.M):
            raise InputError(f"This seems to be {kind}") from None
    sentences = re.search(r"([^\W\d]+,? ){5}[^\W\d]+[.?!]", start)
    if sentences and not re.search(r"\d[ ,;|&\t]+\W?\d|[=\t]|\.\.|^ +\S|: *\W?\d", start, re.M):
        raise InputError(
            "This seems to be prose, with no payoffs in rows. A table looks like: 3,3 0,5; 5,0 1,1"
        ) from None


def _start(content: str | bytes) -> str:
    start = content[:5000]
    text = start if isinstance(start, str) else start.decode("utf-8", "replace")
    return text.removeprefix("\ufeff")
