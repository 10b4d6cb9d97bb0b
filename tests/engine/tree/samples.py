"""Small random trees, each drawn from a seed."""

from fractions import Fraction as F
from random import Random

from ccq_tui.engine.catalogue.presets.trees import PRESETS
from ccq_tui.engine.catalogue.trees.parse import parse_tree
from ccq_tui.engine.tree.game import CHANCE, LEAF, Infoset, Tree

NAMES = "Ann", "Bob", "Cy"


def preset(name):
    return PRESETS[name].game


def random_tree(seed, players=2, inner=6, chance=0.2, hidden=0.0, recall=True, top=2, pay=None):
    """Payoffs run from 0 to `top`, so ties are many. No two sets share the name of a move."""
    rng, sets, pasts, set_of, payoffs = Random(seed), {}, {}, [], []

    def infoset(past):
        player = CHANCE if rng.random() < chance else rng.randrange(players)
        known = [
            key
            for key, x in sets.items()
            if x.player == player != CHANCE and (not recall or pasts[key] == past[player])
        ]
        if known and rng.random() < hidden:
            return rng.choice(known)
        key, count = len(sets), rng.choice([1, 2, 2, 2, 2, 2, 2, 3, 3])
        weights = [rng.randint(1, 3) for _ in range(count)] if player == CHANCE else []
        moves = tuple(f"{letter}{key}" for letter in "LMR"[:count])
        sets[key] = Infoset(player, moves, "", tuple(F(x, sum(weights)) for x in weights))
        pasts[key] = past[player]
        return key

    def grow(left, past):
        if not left:
            set_of.append(LEAF)
            paid = pay(rng) if pay else [rng.randint(0, top) for _ in range(players)]
            payoffs.append(tuple(map(F, paid)))
            return
        set_of.append(key := infoset(past))
        payoffs.append(())
        player, count = sets[key].player, len(sets[key].moves)
        shares = [rng.randrange(count) for _ in range(left - 1)]
        for move in range(count):
            grow(shares.count(move), past | {player: (*past[player], (key, move))})

    grow(inner, dict.fromkeys(range(CHANCE, players), ()))
    return Tree(NAMES[:players], sets, set_of, payoffs)


def hidden_trees(count, **options):
    """Those of the first seeds that have a set with several nodes."""
    trees = (random_tree(seed, **{"hidden": 0.8, **options}) for seed in range(100 * count))
    hidden = (tree for tree in trees if not tree.perfect_information)
    return [next(hidden) for _ in range(count)]


def zero_sum(rng):
    return (paid := rng.randint(-5, 5)), -paid


def signalling_game(seed, types=2, replies=2):
    rng, lines = Random(seed), ["Chance"]
    weights = [rng.randint(1, 4) for _ in range(types)]
    for kind, weight in zip("XYZ", weights):
        lines.append(f"  {kind} {weight}/{sum(weights)}: Ann")
        for signal in ("Up", "Down"):
            lines.append(f"    {signal}: Bob [{signal.lower()}]")
            lines += [
                f"      {x}: {rng.randint(0, 4)}, {rng.randint(0, 4)}" for x in "abc"[:replies]
            ]
    return parse_tree("\n".join(lines))


def random_profile(tree, seed, least=0):
    """With `least` above 0, every move has some chance."""
    rng, profile = Random(seed), {}
    for key in tree.members:
        weights = [rng.randint(least, 2) for _ in tree.sets[key].moves]
        weights[rng.randrange(len(weights))] += 1
        profile[key] = tuple(F(x, sum(weights)) for x in weights)
    return profile


def table_tree(rows, columns):
    """Bob moves without seeing Ann's move."""
    lines = ["Ann"]
    for row in range(rows):
        lines.append(f"  r{row}: Bob [blind]")
        lines += [f"    c{column}: {row}, {column}" for column in range(columns)]
    return parse_tree("\n".join(lines))


def wide_tree(hidden=False):
    """Bob has 2^20 strategies, from one choice after each of Ann's moves."""
    lines = ["Ann"]
    for n in range(20):
        lines += [f"  m{n}: Bob", f"    Yes: {n}, 1", "    No: 0, 0"]
    if hidden:
        lines += [f"  {x}: Bob [unsure]\n    Yes: 0, 1\n    No: 0, 0" for x in "xy"]
    return parse_tree("\n".join(lines))


FORGETFUL = """
Ann
  Left: Ann [lost]
    Up: 1, -1
    Down: Bob
      Stop: 0, 0
      Go: 2, -2
  Right: Ann [lost]
    Up: 0, 0
    Down: 1, -1
"""
