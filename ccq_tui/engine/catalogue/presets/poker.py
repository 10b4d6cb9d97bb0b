"""Kuhn poker (1950) and Leduc poker (Southey and others 2005), as outlines."""

from collections.abc import Iterator

_NAMES, _RANKS = ("Ann", "Bob"), "JQK"


def kuhn() -> Iterator[str]:
    yield "Chance"
    for ann in _RANKS:
        yield f"  {ann} to Ann: Chance"
        for bob in _RANKS.replace(ann, ""):
            won = 1 if _RANKS.index(ann) > _RANKS.index(bob) else -1
            called = f"Call: {2 * won}, {-2 * won}"
            yield f"""\
    {bob} to Bob: Ann [{ann}]
      Check: Bob [{bob}, check]
        Check: {won}, {-won}
        Bet: Ann [{ann}, check, bet]
          Fold: -1, 1
          {called}
      Bet: Bob [{bob}, bet]
        Fold: 1, -1
        {called}"""


def leduc() -> Iterator[str]:
    deck = [rank + suit for rank in _RANKS for suit in "sh"]

    def deal(lead: str, cards: list[str], staked: int, seen: str, depth: int) -> Iterator[str]:
        yield f"{'  ' * depth}{lead}Chance"
        place = ("to Ann", "to Bob", "face up")[len(cards)]
        for card in (card for card in deck if card not in cards):
            dealt, shown = f"{card} {place}: ", f"{seen} {card}" if len(cards) > 1 else seen
            if cards:
                yield from bet(dealt, [*cards, card], [staked] * 2, [], shown, depth + 1)
            else:
                yield from deal(dealt, [card], staked, seen, depth + 1)

    def bet(
        lead: str, cards: list[str], stakes: list[int], moves: list[str], seen: str, depth: int
    ) -> Iterator[str]:
        mover, indent = len(moves) % 2, "  " * (depth + 1)
        yield f"{'  ' * depth}{lead}{_NAMES[mover]} [{cards[mover]}{seen}]"
        facing = stakes[mover] < (level := max(stakes))
        if facing:
            yield f"{indent}Fold: {_paid(stakes[mover] * (1 if mover else -1))}"
        move = "Call" if facing else "Check"
        after = f"{seen} {move.lower()}"
        if not moves:
            yield from bet(f"{move}: ", cards, stakes, [move], after, depth + 1)
        elif len(cards) > 2:
            ann, bob = ((x[0] == cards[2][0], _RANKS.index(x[0])) for x in cards[:2])
            yield f"{indent}{move}: {_paid(level * ((ann > bob) - (ann < bob)))}"
        else:
            yield from deal(f"{move}: ", cards, level, after, depth + 1)
        if moves.count("Raise") < 2:
            raised = [level] * 2
            raised[mover] += 4 if len(cards) > 2 else 2
            yield from bet("Raise: ", cards, raised, [*moves, "Raise"], f"{seen} raise", depth + 1)

    return deal("", [], 1, "", 0)


def _paid(to_ann: int) -> str:
    return f"{to_ann}, {-to_ann}"
