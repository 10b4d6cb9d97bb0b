"""Gambit's .efg format, OpenSpiel's exports included."""

import re
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from operator import add

from ccq_tui.engine.catalogue import gambit
from ccq_tui.engine.catalogue.trees.chances import as_chances, read_number
from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import exact_text, typed_text
from ccq_tui.engine.core.text import plural, visible
from ccq_tui.engine.tree.game import CHANCE, LEAF, Infoset, Payoffs, Tree, require_size

_NODE = re.compile(r'^[ \t]*[cpt][ \t]+"', re.M)
# A leaf, or a player's node with no outcome, as programs write them. Another node must follow.
_USUAL = re.compile(
    r'\s*+(?:t "([^"\\]*+)" (\d{1,18}+) "[^"\\]*+" \{([^{}"]++)\}'
    r'|p "([^"\\]*+)" ([1-9]) (\d{1,18}+) ("[^"\\]*+" \{(?: "[^"\\]*+")++) ++\} 0)(?=\s++[cpt] )'
)


class _EfgReader:
    def __init__(self, text: str) -> None:
        self.text, self.tokens = text, (tokens := gambit.Tokens(text, read_number))
        self.title, self.players = tokens.header("EFG", "2")
        require_size(0, len(self.players))
        self.comment = tokens.optional_label()
        self.keys: dict[tuple[int, int], int] = {}
        self.sets: dict[int, Infoset] = {}
        self.outcomes: dict[int, Payoffs] = {0: ()}
        self.node_names: dict[int, str] = {}
        self.place = tokens.place  # where the next node starts

    def nodes(self) -> tuple[list[int], list[Payoffs]]:
        """An outcome may sit on any node, and those along a path add up."""
        set_of, payoffs = list[int](), list[Payoffs]()
        nothing = (Fraction(),) * len(self.players)
        waiting: list[Payoffs] = [()]  # for each node that is yet to come, what is paid above it
        while waiting:
            if (node := len(set_of)) % 4096 == 0:
                checkpoint()
            name, key, own = self._usual_node() or self._any_node()
            if name:
                self.node_names[node] = visible(name)
            above = waiting.pop()
            paid = tuple(map(add, above, own)) if above and own else above or own
            set_of.append(key)
            payoffs.append(paid or nothing if key == LEAF else ())
            if key != LEAF:
                waiting += [paid] * len(self.sets[key].moves)
                require_size(node + 1 + len(waiting))
        self.tokens.seek(self.place)
        if self.tokens.next:
            raise self.tokens.expected("the end of the tree")
        return set_of, payoffs

    def _any_node(self) -> tuple[str, int, Payoffs]:
        tokens = self.tokens
        tokens.seek(self.place)
        if (kind := tokens.next.lower()) not in ("c", "p", "t"):
            raise tokens.expected("a node, starting with c, p or t")
        tokens.take()
        node = tokens.label(), LEAF if kind == "t" else self._infoset(kind), self._outcome()
        self.place = tokens.place
        return node

    def _usual_node(self) -> tuple[str, int, Payoffs] | None:
        """Matched whole, which is far quicker. None if it is in another form, or at fault."""
        if not (match := _USUAL.match(self.text, self.place)):
            return None
        leaf, outcome, payoffs, name, player, number, moves = match.groups()
        if payoffs:
            paid = _usual_payoffs(payoffs)
            fits = len(paid) == len(self.players)
            if fits and self.outcomes.setdefault(int(outcome), paid) == paid:
                self.place = match.end()
                return leaf, LEAF, paid
        elif (infoset := _usual_set(player, moves)).player < len(self.players):
            key = self.keys.setdefault((infoset.player, int(number)), len(self.keys))
            if self.sets.setdefault(key, infoset).moves == infoset.moves:
                self.place = match.end()
                return name, key, ()
        return None

    def _infoset(self, kind: str) -> int:
        tokens, player = self.tokens, CHANCE
        if kind == "p":
            player = tokens.whole("a player's number") - 1
            if not 0 <= player < len(self.players):
                raise tokens.error(f"there is no player {player + 1}")
        number = tokens.whole("the number of an information set")
        key = self.keys.setdefault((player, number), len(self.keys))
        label, known = tokens.optional_label(), self.sets.get(key)
        if tokens.next != "{":
            if not known:
                raise tokens.expected(f"the moves of information set {number}")
            return key
        tokens.take()
        moves, chances = [], []
        while tokens.next != "}":
            moves.append(visible(tokens.label()))
            if player == CHANCE:
                chances.append(tokens.number("a chance"))
        if not moves:
            raise tokens.error("a node needs at least one move")
        try:
            exact = as_chances(chances) if chances else ()
        except InputError as error:
            raise tokens.error(str(error)) from None
        renamed = known and any(moves) and tuple(moves) != known.moves
        if renamed or (known and (len(known.moves), known.chances) != (len(moves), exact)):
            raise tokens.error(
                f"information set {number} had other moves or chances before: repeat them in the "
                "same order, or give this set another number"
            )
        tokens.take()
        self.sets[key] = known or Infoset(player, tuple(moves), visible(label), exact)
        return key

    def _outcome(self) -> Payoffs:
        tokens = self.tokens
        number = tokens.whole("the number of an outcome")
        tokens.optional_label()
        if tokens.next != "{":
            if number not in self.outcomes:
                raise tokens.expected(f"the payoffs of outcome {number}")
            return self.outcomes[number]
        tokens.take()
        paid = []
        while tokens.next != "}":
            paid.append(tokens.number("a payoff"))
        if len(paid) != len(self.players):
            counts = plural(len(paid), "payoff"), plural(len(self.players), "player")
            raise tokens.error("there are {} for {}".format(*counts))
        if number and self.outcomes.setdefault(number, tuple(paid)) != tuple(paid):
            raise tokens.error(f"outcome {number} had other payoffs before")
        tokens.take()
        return self.outcomes[number] or tuple(paid)


@lru_cache(maxsize=4096)
def _usual_payoffs(text: str) -> Payoffs:
    try:
        return tuple(map(read_number, text.replace(",", " ").split()))
    except InputError:
        return ()


@lru_cache(maxsize=4096)
def _usual_set(player: str, text: str) -> Infoset:
    label, *moves = map(visible, text.split('"')[1::2])
    return Infoset(int(player) - 1, tuple(moves), label)


def parse_efg(text: str) -> Tree:
    if text.count("\n") > 100_000:  # Counting is far quicker than reading.
        require_size(len(_NODE.findall(text)))
    reader = _EfgReader(text)
    set_of, payoffs = reader.nodes()
    named = tuple(map(visible, reader.players))
    comment, hides, _ = reader.comment.partition(gambit.NAMES)
    story = "\n".join(filter(None, map(visible, comment.splitlines())))
    title, node_names = visible(reader.title), reader.node_names
    tree = Tree(named, reader.sets, set_of, payoffs, title, story, node_names=node_names)
    if not hides:
        return tree
    _, hidden = gambit.real_names(reader.comment, _names(tree), _stand_ins)
    (title,), players, labels, *moves = ([visible(name) for name in group] for group in hidden)
    sets = {
        key: Infoset(x.player, tuple(names), label, x.chances)
        for (key, x), label, names in zip(tree.sets.items(), labels, moves)
    }
    return replace(tree, players=tuple(players), sets=sets, title=title)


def write_efg(tree: Tree) -> str:
    """A name that Gambit would refuse gets a stand-in, and the comment holds the real ones."""
    names = _names(tree)
    (title,), players, labels, *moves = written = _stand_ins(names)
    comment = "\n".join(map(gambit.printable, tree.story.splitlines()))
    comment += "" if written == names else f"\n{gambit.hidden_names(names)}"
    lines, sets = [f'EFG 2 R "{title}" {gambit.braced(players)}', f'"{comment.strip()}"', ""], {}
    for number, (key, label, own) in enumerate(zip(_keys(tree), labels, moves), 1):
        infoset = tree.sets[key]
        chances = [f" {exact_text(chance)}" for chance in infoset.chances] or [""] * len(own)
        listed = " ".join(f'"{move}"{chance}' for move, chance in zip(own, chances))
        who = "" if infoset.player == CHANCE else f"{infoset.player + 1} "
        sets[key] = f'{who}{tree.numbers.get(key, number)} "{label}" {{ {listed} }} 0'
    outcomes: dict[str, int] = {}
    named = gambit.distinct([gambit.printable(name) for name in tree.node_names.values()])
    node_names = dict(zip(tree.node_names, named))
    for node, (key, paid) in enumerate(zip(tree.set_of, tree.payoffs)):
        name = f'"{node_names.get(node, "")}"'
        if key == LEAF:
            text = ", ".join(map(typed_text, paid))
            lines.append(f't {name} {outcomes.setdefault(text, len(outcomes) + 1)} "" {{ {text} }}')
        else:
            lines.append(f"{'c' if tree.sets[key].chances else 'p'} {name} {sets[key]}")
    return "\n".join(lines) + "\n"


def _keys(tree: Tree) -> list[int]:
    return [key for key in dict.fromkeys(tree.set_of) if key != LEAF]


def _names(tree: Tree) -> list[list[str]]:
    sets = [tree.sets[key] for key in _keys(tree)]
    labels, moves = [x.label for x in sets], [list(x.moves) for x in sets]
    return [[tree.title], list(tree.players), labels, *moves]


def _stand_ins(names: list[list[str]]) -> list[list[str]]:
    title, players, labels, *moves = ([gambit.printable(name) for name in group] for group in names)
    named = iter(gambit.distinct([label for label in labels if label]))
    labels = [label and next(named) for label in labels]
    return [title, gambit.distinct(players), labels, *map(gambit.distinct, moves)]
