"""The classic trees. Each is a rule, or an outline that is typed out or generated."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import cast

from ccq_tui.engine.catalogue.presets import poker
from ccq_tui.engine.tree.game import Tree
lazy from ccq_tui.engine.catalogue.tables.rules import rule_sheet
lazy from ccq_tui.engine.catalogue.trees.outline import parse_outline


@dataclass(frozen=True)
class TreePreset:
    """A text that starts with its title and story. The `rest` of it may be generated."""

    start: str
    rest: Callable[[], Iterable[str]]

    @property
    def title(self) -> str:
        return self.start.splitlines()[0].removeprefix("title: ")

    @property
    def story(self) -> str:
        return "\n".join(line[2:] for line in self.start.splitlines() if line.startswith("# "))

    @cached_property
    def text(self) -> str:
        return "\n".join([self.start, *self.rest()]) + "\n"

    @cached_property
    def game(self) -> Tree:
        if _AUCTION in self.start:
            return cast(Tree, rule_sheet(self.text).game())
        return parse_outline(self.text)


def _ultimatum() -> Iterator[str]:
    yield "Proposer"
    for offer in range(11):
        yield f"  Offer {offer}: Responder\n    Accept: {10 - offer}, {offer}\n    Reject: 0, 0"


def _stackelberg() -> Iterator[str]:
    yield "Leader"
    for first in (3, 4, 6):
        yield f"  Make {first}: Follower"
        for second in (3, 4, 6):
            price = 12 - first - second
            yield f"    Make {second}: {price * first}, {price * second}"


def _alternating_offers() -> Iterator[str]:
    yield "Ann"
    for offer in (2, 4, 6):
        yield f"  Offer {offer}: Bob\n    Accept: {10 - offer}, {offer}\n    Reject: Bob"
        for counter in (1, 3, 5):
            yield f"      Offer {counter}: Ann"
            yield f"        Accept: {counter}, 10δ - {counter}\n        Reject: 0, 0"


def _chain_store() -> Iterator[str]:
    def town(indent: str, store: int, first: int) -> Iterator[str]:
        yield f"{indent}Out: {store + 5}, {first}, 1\n{indent}In: Store"
        yield f"{indent}  Fight: {store}, {first}, 0\n{indent}  Share: {store + 2}, {first}, 2"

    yield "players: Store, First, Second\nFirst\n  Out: Second"
    yield from town("    ", 5, 1)
    yield "  In: Store"
    for move, paid in (("Fight", 0), ("Share", 2)):
        yield f"    {move}: Second"
        yield from town("      ", paid, paid)


def _pirates() -> Iterator[str]:
    yield "Captain"
    for mate, cook in sorted(product(range(5), repeat=2), key=sum):
        if (kept := 4 - mate - cook) >= 0:
            split = f"{kept}, {mate}, {cook}"
            yield f"  {kept}-{mate}-{cook}: Mate\n    Aye: {split}\n    No: Cook"
            yield f"      Aye: {split}\n      No: -10, 4.1, 0.1"


_AUCTION = """players: Ann, Bob
top = 5
v, w from 0..top
x in 0..top knowing v
y in 0..top knowing w
win = (x > y) + (x = y)/2"""
_TEXTS = {
    "entry-tree": """title: Entry
# The Incumbent swears to fight any firm that enters its market.
# But once the Entrant is in, would it really?
Entrant
  Out: 0, 4
  In: Incumbent
    Fight: -1, -1
    Yield: 2, 1""",
    "ultimatum": """title: Ultimatum
# The Proposer offers a share of 10. If it is rejected, nobody gets anything.
# Theory says to accept a crumb, and people mostly do not.""",
    "trust": """title: Trust
# What the Investor sends is tripled, and the Trustee may then share it.
# Both could gain, if only a promise could be kept.
Investor
  Keep: 10, 0
  Send half: Trustee
    Share: 12, 8
    Take it: 5, 15
  Send all: Trustee
    Share: 15, 15
    Take it: 0, 30""",
    "stackelberg": """title: Stackelberg
# Two firms choose output in turn, and the price is 12 less the total.
# Choosing at once, each would make 4. Moving first is worth more.""",
    "alternating-offers": """title: Alternating offers
# Ann offers Bob part of 10. If he refuses, delta of it is left, and he offers.
# What he could get tomorrow sets what she must offer today.
δ = 0.6""",
    "chain-store": """title: Chain store
# A store faces an entrant in one town, and then another in the next.
# Fighting the first should scare the second, yet theory says it cannot.""",
    "pirates-gold": """title: Pirates' gold
# The Captain splits 4 coins, and walks the plank unless someone says aye.
# Then the Mate takes all. The crew enjoy a plank, but only a little.""",
    "seltens-horse": """title: Selten's horse
# Three is called on to move, and cannot tell who went down.
# It has no subgames, so subgame perfection rules nothing out.
players: One, Two, Three
One
  Down: Three [called on]
    Left: 3, 2, 2
    Right: 0, 0, 0
  Across: Two
    Down: Three [called on]
      Left: 4, 4, 0
      Right: 0, 0, 1
    Across: 1, 1, 1""",
    "beer-quiche": """title: Beer and quiche
# The strong like beer and the weak quiche, and nobody wants a duel.
# The Rival sees the breakfast, and wants to duel only the weak.
p = 0.9
Chance
  Strong p: Guest
    Beer: Rival [beer]
      Duel: 1, 0
      Leave: 3, 1
    Quiche: Rival [quiche]
      Duel: 0, 0
      Leave: 2, 1
  Weak 1-p: Guest
    Beer: Rival [beer]
      Duel: 0, 1
      Leave: 2, 0
    Quiche: Rival [quiche]
      Duel: 1, 1
      Leave: 3, 0""",
    "job-market": """title: Job market
# A degree teaches nothing, but costs an able worker 2 and any other 8.
# The Firm pays a manager 10 and a clerk 4, and wants only able managers.
p = 1/3
Chance
  Able p: Worker
    Degree: Firm [degree]
      Manager: 8, 2
      Clerk: 2, 1
    None: Firm [none]
      Manager: 10, 2
      Clerk: 4, 1
  Other 1-p: Worker
    Degree: Firm [degree]
      Manager: 2, 0
      Clerk: -4, 1
    None: Firm [none]
      Manager: 10, 0
      Clerk: 4, 1""",
    "bayesian-entry": """title: Bayesian entry
# With chance p the Incumbent is tough, and enjoys a fight.
# The Entrant must decide without knowing which kind it faces.
p = 0.25
Chance
  Tough p: Entrant [unsure]
    Out: 0, 4
    In: Incumbent
      Fight: -1, 2
      Yield: 2, 1
  Soft 1-p: Entrant [unsure]
    Out: 0, 4
    In: Incumbent
      Fight: -1, -1
      Yield: 2, 1""",
    "first-price-private": f"""title: First-price auction, private values
# Each knows only their own value. The higher bid wins, and is paid.
# Bidding your value earns nothing, so each shades it to about a half.
{_AUCTION}
win*(v - x), (1 - win)*(w - y)""",
    "second-price-private": f"""title: Second-price auction, private values
# Each knows only their own value. The higher bid wins, and pays the lower.
# Your bid decides whether you win, and never the price. So bid your value.
{_AUCTION}
win*(v - y), (1 - win)*(w - x)""",
    "kuhn-poker": """title: Kuhn poker
# Three cards, one each, an ante of 1 and one bet of 1. The higher card wins.
# It is the smallest game in which you have to bluff.""",
    "leduc-poker": """title: Leduc poker
# Six cards: one each, bets of 2, one on the table, and then bets of 4.
# A pair wins, or else the higher card. It is the test bed of poker programs.""",
}
_GENERATED = {
    "ultimatum": _ultimatum,
    "stackelberg": _stackelberg,
    "alternating-offers": _alternating_offers,
    "chain-store": _chain_store,
    "pirates-gold": _pirates,
    "kuhn-poker": poker.kuhn,
    "leduc-poker": poker.leduc,
}
PRESETS = {name: TreePreset(x, _GENERATED.get(name, tuple)) for name, x in _TEXTS.items()}
