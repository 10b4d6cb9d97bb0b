"""An outline's lines, nested by their indents, and what is said before its tree begins."""

import re
from dataclasses import dataclass, field

from ccq_tui.engine.catalogue.trees.names import (
    QUOTED,
    unquoted,
)
from ccq_tui.engine.catalogue.trees.parameters import OutlineNumbers
from ccq_tui.engine.core.text import visible
from ccq_tui.engine.tree.game import require_size

_BULLET = re.compile(r"(?:[-*•]|\d{1,3}[.)])\s+(?=\S)(?!:)")
MOVE = re.compile(rf"((?:{QUOTED}|[^:→=-]|[=-](?!>))*+)(?::|→|[=-]>)\s*(.*)")
_NOTE = re.compile(rf"^((?:{QUOTED}|[^#]|(?<=\S)#|(?<![\d)] )#(?=\S)|#(?=\d))*+)#.*")
_HEADER = re.compile(
    r"(title(?=\s*:)|players)(?:\s*[:=]|(?: are:?| [-–])? (?=\w.*(?:[,;]| and )))\s*(.*)", re.I
)


@dataclass(frozen=True, slots=True)
class OutlineLine:
    number: int
    indent: int
    text: str
    below: list[OutlineLine] = field(default_factory=list)


class OutlineLines:
    """The title, story, players and parameters, and the tree's first line, which is its `root`."""

    def __init__(self, text: str) -> None:
        self.problems: dict[int, str] = {}
        self.story: list[str] = []
        self.prose: dict[int, str] = {}  # the lines that might have been meant to list the players
        self.title, self.declared = "", False
        self.players: list[str] = []
        self.places: dict[str, int] = {}
        self.numbers = OutlineNumbers()
        self.tops = self._nested(text)
        self.root = self._root(self.tops)

    def _blame(self, line: OutlineLine, problem: str) -> None:
        self.problems[line.number] = problem

    def _nested(self, text: str) -> list[OutlineLine]:
        """The unindented lines, each with those below it."""
        rows = [row for row in enumerate(text.split("\n"), 1) if row[1] and not row[1].isspace()]
        require_size(len(rows) - 100)
        above = [OutlineLine(0, -1, "")]
        for number, raw in rows:
            words = raw.strip()
            if words.startswith(("#", "//", "```")):
                if words[0] != "`" and not any(line.below for line in above[1:]):
                    self.story.append(visible(words.lstrip("#/")))
                if re.search(r"payoffs|players\s*:", words, re.I):
                    self.prose[number] = words
                continue
            margin = raw[: len(raw) - len(raw.lstrip())]
            indent = len(margin.expandtabs(4)) if "\t" in margin else len(margin)
            if bullet := _BULLET.match(words):
                words, indent = words[bullet.end() :], indent + 1
            words = _NOTE.sub(r"\1", words).rstrip() if "#" in words else words
            line = OutlineLine(number, indent, words)
            while above[-1].indent >= indent:
                above.pop()
            if len(above) > 1 and above[-1].below and above[-1].below[0].indent != indent:
                fix = f"line it up with line {above[-1].below[0].number}"
                self.problems[number] = f"its indent matches no line above: {fix}"
            above[-1].below.append(line)
            above.append(line)
        return above[0].below

    def _root(self, tops: list[OutlineLine]) -> OutlineLine | None:
        """Find the tree's first line, reading any title and list of players on the way."""
        root = None
        for line in tops:
            header = _HEADER.fullmatch(line.text)
            if header and line.below:
                tops += line.below  # It is the whole tree that was indented.
            if header and header[1].lower() == "players":
                listed = header[2] if '"' in header[2] else re.sub(r",? and ", ", ", header[2])
                names = re.findall(rf"\s*({QUOTED}|[^,;]+)", listed)
                require_size(0, len(names) or 1)
                if self.declared:
                    self._blame(line, "list all of the players in one line")
                self.players, self.declared = [unquoted(x) for x in names if x.strip()], True
                self.places = {x.casefold(): n for n, x in enumerate(self.players)}
                if len(self.places) < len(self.players):
                    self._blame(line, "two players have the same name")
                self.places |= {x: n for n, x in enumerate(self.players)}
            elif header:
                self.story += [self.title] if self.title else []
                self.title = unquoted(header[2])
            elif not line.below and self.numbers.take_settings(line.text, line.number):
                continue
            elif root:
                self._blame(line, f"indent it: the tree began at line {root.number}")
            elif line.below:
                root = line
            elif self.title or (MOVE.fullmatch(line.text) and re.search(r"\d\W*$", line.text)):
                self._blame(line, "indent the first mover's moves below its name")
            else:
                self.title = self.prose[line.number] = visible(line.text)
        return root
