"""What an outline's names say: who is chance, who is paid first, and which may be misspelt."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import permutations

from ccq_tui.engine.core.text import quoted, visible
from ccq_tui.engine.tree.game import CHANCE, Infoset

QUOTED = r'"(?:[^"]|"")*+"'
_CHANCE = re.compile(r"(the )?(chance|nature)( (moves?|node|decides|chooses|picks|draws))?", re.I)
_NUMERALS = ("one", "two", "three", "four"), ("i", "ii", "iii", "iv")
_NUMBERS = {word: str(n) for words in _NUMERALS for n, word in enumerate(words, 1)}
_TYPED = 100  # sets, past which a program wrote them


def is_chance(name: str) -> bool:
    return bool(_CHANCE.fullmatch(name))


def numbered_order(names: Sequence[str]) -> list[int]:
    """Player 1 is paid first, even if Player 2 moves first. Other names keep their order."""
    digits = (re.sub(r"\b\w+$", lambda x: _NUMBERS.get(x[0], x[0]), y.casefold()) for y in names)
    found = [re.fullmatch(r"(\D*?) ?(\d\d?)", name) for name in digits]
    numbers = [int(x[2]) for x in found if x]
    alike = len(numbers) == len(names) and len({x[1] for x in found if x}) == 1
    return sorted(range(len(names)), key=numbers.__getitem__ if alike else int)


def lettered_backwards(names: Sequence[str]) -> bool:
    """Whether the players are A and B, or Firm A and Firm B, but not in that order."""
    lettered = sorted(name[-1:] for name in names) == list("ABCD"[: len(names)])
    return lettered and len({name[:-1] for name in names}) == 1 and list(names) != sorted(names)


def misspellings(
    sets: Mapping[int, Infoset], set_of: Sequence[int], players: Sequence[str], declared: bool
) -> Iterator[tuple[int, str]]:
    """By its key, each set of one node that seems meant to share another's player or label."""
    if len(sets) > _TYPED:
        return
    sizes, alike = Counter(set_of), dict[frozenset[str], list[int]]()
    for key, infoset in sets.items():
        if infoset.player != CHANCE:
            alike.setdefault(frozenset(infoset.moves), []).append(key)
    for keys in alike.values():
        for key, other in (pair for pair in permutations(keys, 2) if sizes[pair[0]] == 1):
            ours, theirs = sets[key], sets[other]
            name, rival = players[ours.player], players[theirs.player]
            if ours.player != theirs.player:
                if not declared and key > other and _near(name, rival):
                    yield key, f"{quoted(name)} and {quoted(rival)} are two players: check that"
            elif ours.label and (not theirs.label or _near(ours.label, theirs.label)):
                yield key, f"no other node has [{ours.label}], so {name} can tell this one apart"


@lru_cache(maxsize=1000)
def _near(a: str, b: str) -> bool:
    """Within a slip of the fingers, unlike names that differ in a number or a letter of its own."""
    a, b = a.casefold(), b.casefold()
    if a.translate(confused := str.maketrans("lo", "10")) == b.translate(confused):
        return True
    a, b = (re.sub(r"\d|\b\w\w?\b|\W", "", name) for name in (a, b))
    close = abs(len(a) - len(b)) <= 1 and SequenceMatcher(None, a, b).ratio() >= 0.75
    return a != b and close


def folded(label: str) -> str:
    return " ".join(visible(label).casefold().split())


def unquoted(text: str) -> str:
    text = text.strip()
    return visible(text[1:-1].replace('""', '"') if re.fullmatch(QUOTED, text) else text)


def move_order(names: tuple[str, ...], wanted: tuple[str, ...]) -> list[int] | None:
    """Where each of the wanted moves is among the names, if they are the same but for case."""
    for plain in (str, str.casefold):
        places = {plain(name): n for n, name in enumerate(names)}
        if len(places) == len(names) == len(wanted) and places.keys() == set(map(plain, wanted)):
            return [places[plain(name)] for name in wanted]
    return None
