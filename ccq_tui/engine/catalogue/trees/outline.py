"""Reading an indented outline. A bad line is noted, and the rest of the tree still comes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

from ccq_tui.engine.catalogue.trees import chances
from ccq_tui.engine.catalogue.trees.lines import MOVE, OutlineLine, OutlineLines
from ccq_tui.engine.catalogue.trees.names import (
    QUOTED,
    folded,
    is_chance,
    lettered_backwards,
    misspellings,
    move_order,
    numbered_order,
    unquoted,
)
from ccq_tui.engine.catalogue.trees.parameters import are_numbers, payoff_parts
from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.text import plural, quoted, visible
from ccq_tui.engine.table.formulas.parametric import Parametric
from ccq_tui.engine.tree.game import CHANCE, LEAF, Infoset, Payoffs, Tree, require_size

_MOVER = re.compile(rf"({QUOTED}|[^\[\]({{]*?)\s*(?:\[(.*)\]|\((.*)\)|\{{(.*)\}})?\s*:?")
_BRACKETED = re.compile(r"[\[{]([^\]}]+)[\]}]|\(([^)]+)\)$")
_BARE_LEAF = re.compile(r"([^\d(=][^(=]*?)\s*(?:=\s*|(?=\())(\(?\W?\d[^a-z]*)", re.I)
_UNREAD = re.compile(r"\b\d|[(=]| [pq]$")  # in a move, what may have been meant for its chance
NO_VALUE = "has no value"
_WARNINGS = 5  # the most that are spelled out


@dataclass(frozen=True)
class Outline(Parametric):
    """Its `parameters` overrule the values in its `text`. `used` has a line that uses each."""

    text: str
    used: Mapping[str, int] = field(default_factory=dict)
    parameters: tuple[tuple[str, str], ...] = ()
    rule: str = ""

    @property
    def names(self) -> list[str]:
        return list(self.used)

    def game(self) -> Tree:
        return parse_outline(self.text, dict(self.parameters))


class Draft(NamedTuple):
    """`lines` has each node's line. With `problems` or unknown names, a leaf may lack payoffs."""

    tree: Tree | None
    lines: list[int]
    problems: dict[int, str]
    sheet: Parametric = Outline("")


def parse_outline(text: str, parameters: Mapping[str, object] | None = None) -> Tree:
    tree, _, problems, sheet = _OutlineReader(text, parameters or {}).draft()
    for line, problem in sorted(problems.items()):
        raise InputError(f"Line {line}: {problem}.")
    assert tree and isinstance(sheet, Outline)
    if sheet.unknown and (fuller := sheet.with_own_values(parameters or {})) != sheet:
        return fuller.game()  # A Greek letter was spelled out.
    sheet.require_values("".join(f"Line {sheet.used[x]}: " for x in sheet.unknown[:1]))
    return tree


def read_outline(text: str) -> Draft:
    """A parameter with no value is one of the problems."""
    draft = _OutlineReader(text, {}).draft()
    sheet = draft.sheet
    assert isinstance(sheet, Outline)
    missing = {sheet.used[x]: f"{x} {NO_VALUE}" for x in reversed(sheet.unknown)}
    return draft._replace(problems=missing | draft.problems)


class _OutlineReader(OutlineLines):
    def __init__(self, text: str, given: Mapping[str, object]) -> None:
        super().__init__(text)
        self.warnings: dict[int, str] = {}
        self.strays: dict[str, dict[int, str]] = {}  # by line, the moves with a text in brackets
        self.sets: dict[int, Infoset] = {}
        self.labelled: dict[tuple[int, str], tuple[int, int]] = {}  # its key, and its first line
        self.turns: dict[int, list[int]] = {}  # the lines at which each player moves
        self.sheet = Outline(text).with_values(self.numbers.readable | dict(given))
        self.numbers.values = self.sheet.values

    def draft(self) -> Draft:
        if not self.root:
            self.problems.setdefault(1, "start with who moves first, and indent their moves below")
            return Draft(None, [], self.problems)
        set_of, lines, leaves = [], [], []
        waiting = [(self.root, self.root.text)]
        while waiting:
            line, target = waiting.pop()
            if not target and len(line.below) == 1:  # The next mover has a line of its own.
                line, target = line.below[0], line.below[0].text
            lines.append(line.number)
            leaves.append(None if line.below else target)
            if line.below:
                checkpoint()
                key, moves = self._infoset(line, target)
                waiting += moves[::-1]
            set_of.append(key if line.below else LEAF)
        if not self.players:
            self._blame(self.root, "nobody moves: name the players, as in players: Ann, Bob")
        require_size(len(set_of), len(self.players) or 1)
        if not self.declared:
            self._blame_extra_player(list(filter(None, leaves)))
            self._order_players()
            self._blame_other_order()
        self._blame_stray_labels()
        for key, doubt in misspellings(self.sets, set_of, self.players, self.declared):
            self.warnings.setdefault(lines[set_of.index(key)], doubt)
        unfinished = not all(self.numbers.are_payoffs(x) for x in set(leaves) if x is not None)
        known: dict[str | None, Payoffs] = {None: ()}
        for number, leaf in zip(lines, leaves):
            if leaf is not None and not known.get(leaf):
                known[leaf] = self._payoffs(number, leaf, unfinished)
        payoffs, sheet = [known[leaf] for leaf in leaves], self._checked_sheet()
        warnings = [f"Line {number}: {x}." for number, x in sorted(self.warnings.items())]
        if rest := warnings[_WARNINGS:]:
            warnings[_WARNINGS:] = [f"And {plural(len(rest), 'more line')} to check."]
        told = self.title, "\n".join(self.story), tuple(warnings), sheet if sheet.names else None
        tree = Tree(tuple(self.players), self.sets, set_of, payoffs, *told)
        return Draft(tree, lines, self.problems, sheet)

    def _checked_sheet(self) -> Outline:
        """With no parameters, a first line such as `n = 2` is a title."""
        used, faults, first = self.numbers.used, self.numbers.faults(), self.tops[0]
        if not used and first.number in faults:
            del faults[first.number]
            self.story += [visible(first.text)] if self.title else []
            self.title = self.title or visible(first.text)
        self.problems = self.problems or faults  # A bad line may be the one that uses a value.
        values = tuple(pair for pair in self.sheet.parameters if pair[0] in used)
        return replace(self.sheet, used=used, parameters=values)

    def _blame_other_order(self) -> None:
        """A line that names the players in another order may be about the order of payoffs."""
        for number, text in self.prose.items():
            found = [re.search(rf"(?<!\w){re.escape(x)}(?!\w)", text, re.I) for x in self.players]
            if all(found) and (places := [x.start() for x in found if x]) != sorted(places):
                said = self.warnings if text.startswith(("#", "//")) else self.problems
                said[number] = f"{self._order_of_payoffs} (start a title with title:)"

    @property
    def _order_of_payoffs(self) -> str:
        order = ", ".join(self.players)
        return f"payoffs are to {order}, in that order, unless a line players: ... gives another"

    def _blame_stray_labels(self) -> None:
        """Flag a label before the colon, which would leave its node out of its set."""
        labels = {label for _, label in self.labelled}
        for label, moves in self.strays.items():
            # Round brackets on one move that is met again may well be part of its name.
            doubt = label not in labels and {x[-1] for x in moves.values()} == {")"}
            said = self.warnings if doubt and len(set(moves.values())) == 1 else self.problems
            for number in moves if len(moves) > 1 or label in labels else ():
                said[number] = (
                    f"put the label after who moves, as in Up: Bob [{label}], or if it is part of "
                    "the move's name, put that in double quotes"
                )

    def _blame_extra_player(self, leaves: list[str]) -> None:
        """If every leaf has too few payoffs, the rarest player is likely a slip."""
        count = len(self.players)
        sizes = {len(payoff_parts(leaf, count)) for leaf in leaves[:100]}
        if len(leaves) > 1 and sizes == {count - 1} and count > 2 and "?" not in self.players:
            rarest = min(reversed(self.turns), key=lambda player: len(self.turns[player]))
            self.problems[self.turns[rarest][0]] = (
                f"{quoted(self.players[rarest])} makes {count} players, with payoffs for "
                f"{count - 1}: check its spelling, or write Chance if it is not a player"
            )
            self.players[rarest] = "?"

    def _order_players(self) -> None:
        if (order := numbered_order(self.players)) != sorted(order):
            self.players = [self.players[player] for player in order]
            self.sets = {
                key: x if x.player == CHANCE else replace(x, player=order.index(x.player))
                for key, x in self.sets.items()
            }
        elif self.root and lettered_backwards(self.players):
            self.warnings[self.root.number] = self._order_of_payoffs

    def _infoset(self, line: OutlineLine, target: str) -> tuple[int, list[tuple[OutlineLine, str]]]:
        """The node's set, and the lines of its moves in that set's order, with where each leads."""
        parts = [self._move(below) for below in line.below]
        mover = _MOVER.fullmatch(target)
        name, label = (mover[1], visible("".join(mover.groups("")[1:]))) if mover else (target, "")
        paid = name[:1] != '"' and re.search(r":|\d\s*[,;]\s*-?\d", name)
        if name in ("", "?") or not mover or paid:
            self._blame(line, "moves are indented below it, so it must say who moves next")
            name = "?"
        elif re.match(r"[(\[]?(\d*[./,]\d+|[\d.]+ ?%)[)\],]*\s+\D", name):
            self._blame(line, "put the chance before the colon, as in Heads 1/2: Ann")
        if len(parts) == 1:
            self.warnings[line.number] = (
                f"{unquoted(name)} has only one move here: check the indents"
            )
        moves, shares, player = [move for move, _ in parts], Payoffs(), CHANCE
        # A listed player may be called Nature moves, but not just Nature.
        if is_chance(name) and not (" " in name and name.casefold() in self.places):
            moves, shares = self._chances(line, label, parts)
        else:
            player = self._player(line, unquoted(name), parts)
        names = tuple(map(unquoted, moves))
        steps = [(x, to) for x, (_, to) in zip(line.below, parts)]
        for move, (below, to) in zip(moves, steps):
            found = None if move.startswith('"') else _BRACKETED.search(move)
            if found and (found[1] or (below.below and not _BRACKETED.search(to))):
                self.strays.setdefault(folded(found[1] or found[2]), {})[below.number] = move
        if len(set(names)) < len(names):
            again = next(n for n, name in enumerate(names) if name in names[:n])
            self._blame(line.below[again], f"there is already a move {quoted(names[again])} here")
        key = len(self.sets)
        if label and player != CHANCE:
            known, first = self.labelled.setdefault((player, folded(label)), (key, line.number))
            if known != key:
                if (order := move_order(names, self.sets[known].moves)) is not None:
                    return known, [steps[n] for n in order]
                self._blame(line, f"[{label}] must offer the same moves as at line {first}")
        self.sets[key] = Infoset(player, names, label, shares)
        return key, steps

    def _move(self, line: OutlineLine) -> tuple[str, str]:
        if parts := MOVE.fullmatch(line.text):
            if not parts[1].strip():
                self._blame(line, "name the move before the colon")
            return parts[1].rstrip(), parts[2]
        if not line.below and (leaf := _BARE_LEAF.fullmatch(line.text)) and are_numbers(leaf[2]):
            return leaf[1], leaf[2]
        if len(line.below) != 1:
            self._blame(line, "write a move, a colon, and then payoffs or who moves next")
        return line.text, ""

    def _player(self, line: OutlineLine, name: str, parts: list[tuple[str, str]]) -> int:
        moves = (chances.chance_moved_back(*part)[0] for part in parts)
        if not self.declared and chances.resembles_chance(name, list(moves)):
            self.problems[line.number] = (
                f"the moves of {quoted(name)} seem to have chances: write Chance for its name, or "
                "if it is a player, list the players, as in players: Ann, Bob"
            )
        place = self.places.get(name, self.places.get(name.casefold()))
        if place is None:
            if self.declared:
                self.problems.setdefault(line.number, f"{quoted(name)} is not one of the players")
            place = self.places[name.casefold()] = len(self.players)
            self.players.append(name)
        self.turns.setdefault(place, []).append(line.number)
        return place

    def _chances(
        self, line: OutlineLine, label: str, parts: list[tuple[str, str]]
    ) -> tuple[list[str], Payoffs]:
        """The moves' names and chances. A chance that follows the colon is moved in `parts`."""
        try:
            moves, valued = self.numbers.with_chances([move for move, _ in parts], line.number)
        except InputError as error:
            self._blame(line, str(error))
            moves, valued = [move for move, _ in parts], False
        parts[:] = [chances.chance_moved_back(move, to) for move, (_, to) in zip(moves, parts)]
        names, written = chances.without_chances([move for move, _ in parts])
        even = (Fraction(1, len(names)),) * len(names)
        if not valued:
            return names, even
        beside = [
            f"{move}: {to or x.below[0].text}" if x.below else move
            for x, (move, to) in zip(line.below, parts)
        ]
        unread = [x for x, own in zip(names, written) if not own and _UNREAD.search(x)]
        if unread and len({re.sub(r"\d", "", name) for name in names}) > 1:  # unlike Card 1, Card 2
            rule = "the move with no chance gets the rest" if any(written) else "they are even"
            self.warnings[line.number] = f"not every move has a chance, so {rule}"
        try:
            if not any(written) and re.search(r"\d\W+\d|%|\.\d", label):
                raise InputError("put each chance beside its move, as in Heads 1/2: ...")
            chances.refuse_amounts([move for move, _ in parts], written)
            return names, chances.read_chances(written, beside)
        except InputError as error:
            self._blame(line, str(error))
            return names, even

    def _payoffs(self, number: int, text: str, unfinished: bool) -> Payoffs:
        """In an `unfinished` tree, some players may be yet to appear."""
        count = len(self.players)
        try:
            if not self.numbers.are_payoffs(text):
                name = quoted(text) if text else "who moves next"
                like = ", ".join(map(str, range(min(max(count, 2), 4), 0, -1)))
                raise InputError(
                    f"give payoffs such as {like}, or {name} with moves indented below"
                )
            paid = self.numbers.payoffs(text, count, number)
            known = tuple(x for x in paid if x is not None)
            if unfinished and len(paid) > count:
                return known
            if len(paid) != count and not ("?" in self.players and self.problems):
                who = ", ".join(self.players[:6]) + (", …" if count > 6 else "")
                others = not self.declared and len(paid) > count
                hint = " (list any others in a line players: ...)" if others else ""
                counts = f"{plural(len(paid), 'payoff')} for {plural(count, 'player')}"
                raise InputError(f"{counts}: {who}{hint}")
            return known if len(known) == len(paid) == count else ()
        except InputError as error:
            self.problems.setdefault(number, str(error))
            return ()
