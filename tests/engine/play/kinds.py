"""One game of every kind, with the options by which it is played."""

import pytest

import ccq_tui as ccq
from tests.engine.markov.samples import random_game
from tests.engine.tree.samples import hidden_trees, preset, random_tree

LOPSIDED = "4,3 0,5 1,1; 6,0 1,2 0,0"
KINDS = {
    "table": (LOPSIDED, {}),
    "referee": (LOPSIDED, {"referee": "1/4 1/8 1/8; 1/8 1/8 1/4"}),
    "noise": (LOPSIDED, {"noise": 0.2}),
    "open tree": (preset("entry-tree"), {}),
    "kuhn": ("kuhn-poker", {}),
    "three players": (random_tree(1, players=3, inner=9), {}),
    "crowd": ("players: 4; x in 0..2; x*(5 - sum(others)) - x*x - max(others)", {}),
    "table of three": ("x in 0..1; y in 0..2; z in 0..1; x*(y - 1), y*(z - x), z*(1 - 2*x)", {}),
    "centipede": (ccq.Centipede.of(3), {}),
    "soccer": ("soccer", {"max_moves": 6}),
    "grid": ("gg2", {"max_moves": 5}),
    "own": (random_game(3), {"max_moves": 4}),
    "repeated": (ccq.repeat("4,3 0,5; 6,0 1,2", noise=0.1), {"max_moves": 3}),
}
# Trees with no equilibrium to hand, in which even who has moved may be hidden.
TANGLED = {f"tangled {n}": (tree, {}) for n, tree in enumerate(hidden_trees(4, players=3, inner=9))}


def each_of(kinds):
    return pytest.mark.parametrize(("game", "options"), kinds.values(), ids=kinds)


def seats_of(game):
    return len(getattr(ccq.game(game), "players", "AB"))
