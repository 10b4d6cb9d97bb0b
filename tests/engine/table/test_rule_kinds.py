"""Rules with more players, draws, `knowing`, crowds and real numbers."""

import random
from fractions import Fraction
from itertools import permutations, product

import pytest

import ccq_tui as ccq
from ccq_tui.engine.tree.game import CHANCE, LEAF


def plays(tree):
    """For each leaf: its chance, its payoffs, and each player's move and information set."""
    for leaf in (node for node in range(tree.nodes) if tree.set_of[node] == LEAF):
        chance, drawn, moves, sets = Fraction(1), {}, {}, {}
        for node in tree.path(leaf):
            where = tree.mover(parent := tree.parent[node])
            if where.player == CHANCE:
                chance *= where.chances[tree.branch[node]]
                name, value = tree.move_to(node).split("=")
                drawn[name] = int(value)
            else:
                moves[where.player], sets[where.player] = (
                    int(tree.move_to(node)),
                    tree.set_of[parent],
                )
        yield chance, drawn, moves, sets, tree.payoffs[leaf]


@pytest.mark.parametrize("seed", range(25))
def test_a_rule_s_tree_has_its_payoffs_and_hides_just_what_is_not_known(seed):
    rng = random.Random(seed)
    order, knows, earlier = rng.sample("xyz", 3), {}, ["v", "w"]
    for name in order:
        knows[name] = rng.sample(earlier, rng.randint(0, len(earlier)))
        earlier.append(name)
    ranges = [f"{x} in 0..1 knowing {', '.join(knows[x])}".removesuffix(" knowing ") for x in "xyz"]
    for draw in ("v from {1: 1/4, 2: 75%}", "w from 3..5"):
        ranges.insert(rng.randint(0, len(ranges)), draw)
    tree = ccq.game("; ".join([*ranges, "v*x + y, w*y - z, x + 2y + 4z"]))
    seen, count = set(), 0
    for count, (chance, drawn, moves, sets, paid) in enumerate(plays(tree), 1):  # noqa: B007
        at = drawn | {name: moves[seat] for seat, name in enumerate("xyz")}
        v, w, x, y, z = (at[name] for name in "vwxyz")
        assert paid == (v * x + y, w * y - z, x + 2 * y + 4 * z)
        assert chance == Fraction(1 if v == 1 else 3, 12)
        seen |= {(sets[n], (x, *(at[k] for k in knows[x]))) for n, x in enumerate("xyz")}
    assert count == 48
    assert len(seen) == len(dict(seen)) == len({known for _, known in seen})


def test_a_player_may_know_a_defined_name_and_not_what_it_came_from():
    tree = ccq.game("v from 1..4; high = v > 2; x in 0..1 knowing high; x*(v - 2)")
    assert [tree.sets[key].label for key in tree.members] == ["high=0", "high=1"]
    assert list(map(len, tree.members.values())) == [2, 2]


def test_two_who_move_in_turn_may_share_one_payoff():
    shared = ccq.game("x in 0..3; y in 0..2 knowing x; p = 9 - 2x - y; x*p")
    assert shared == ccq.game("x in 0..3; y in 0..2 knowing x; x*(9-2x-y), y*(9-2y-x)")


@pytest.mark.parametrize("names", ["u1 u2 u3", "u_x u_y u_z", "π₁ π₂ π₃", "Ann profit_bob u_Cy"])
def test_named_payoffs_go_to_their_players_in_any_order(names):
    for lines in permutations(map("{} = {}".format, names.split(), ["x*y", "y - z", "3z + x"])):
        game = ccq.game("\n".join(["players: Ann, Bob, Cy", "x, y and z in 0..2", *lines]))
        for x, y, z in product(range(3), repeat=3):
            assert tuple(game.payoffs[:, x, y, z]) == (x * y, y - z, 3 * z + x)


@pytest.mark.parametrize(
    ("text", "kind", "players"),
    [
        ("players: 30; x in 0..9; x - max(others)", "crowd", 30),
        ("Team\nplayers: n\nx in {0, 1}\nn = 7\n2 min(others) - x", "crowd", 7),
        ("x in 0..9; Players: 4; x*(9 - Mean( others ))", "crowd", 4),
        ("players: 3; x, y, z in 0..1; x, y, z", "many-player table", 3),
        ("players: 5\nx in [0, 9]\nx*(9 - x - sum(others))", "continuous game", 5),
        ("players: 1,000; x in 0..1; x*(1/2 - average(other))", "crowd", 1000),
        ("q2, q1, q3 in 0..1; u_q1 = q1; u_q2 = q2; u_q3 = q3", "many-player table", 3),
        ("x in [0, 9]\nx*(9 - x)", "continuous game", 1),
        ("x in [0..3]; y in [1, 2, 5]; x*y", "table", 2),
    ],
)
def test_the_text_says_which_kind_of_game_it_is(text, kind, players):
    game = ccq.game(text)
    assert (game.KIND, len(game.players)) == (kind, players)


def test_parameters_reach_chances_ranges_and_payoffs():
    text = "t from {0: p, 1: 1 - p}; x in 0..m; x*(t - c); c = 1/2; m = 1"
    tree = ccq.game(text, parameters={"p": "1/4", "m": 4})
    assert sum(chance * paid[0] for chance, *_, paid in plays(tree)) == Fraction(10, 4)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x from 0..3; y from 0..3; x, y", "from is a draw by chance"),
        ("x in 0..3 knowing y; y in 0..3 knowing x; x, y", "choices go in a circle"),
        ("x in 0..3; y in 0..3 knowing q; x, y", "q, which is no choice or draw"),
        ("x in 0..3; y in 0..3 knowing; x, y", "after knowing, list names"),
        ("v from {1: 1/2, 2: 1/3}; x in 0..3; x*v", "add up to 5/6"),
        ("v from {1: 2, 2: -1}; x in 0..3; x*v", "chance of -1"),
        ("v from {1: 1/2, 2}; x in 0..3; x*v", "each value of v a chance"),
        ("v in {1: 1/2, 2: 1/2}; x in 0..3; x*v", "it is a draw"),
        ("v from [0, 1]; x in 0..3; x*v", "on a grid"),
        ("v from 0..1; x, y in 0..3; x*v", "2 payoffs, for x and y"),
        ("x, y, z in 0..3; x*y*z", "3 payoffs, for x, y and z"),
        ("x, y, z in 0..3; a = x; b = y; c = z", "do not say whose"),
        ("players: Ann, Bob; x, y, z in 0..1; x, y, z", "2 players are named, for 3 ranges"),
        ("players: 4; x, y in 0..1; x, y", "A crowd has one range"),
        ("players: 4; x in 0..1; x, 2x", "one payoff"),
        ("players: 4; x in 0..1; x*others", "as sum"),
        ("players: 1/2; x in 0..1; x", "from 2 to 10,000 players"),
        ("players: 4; v from 0..1; x in 0..1 knowing v; x*v", "no private draws"),
        ("x, y in 0..1; x - sum(others)", "others is for a crowd"),
        ("x in [0, inf]; y in [0, 1]; x, y", "two finite ends"),
        ("x, y, z in 0..1; x/z, y, z", "at x = 0, y = 0 and z = 0, 'x/z' divides by zero"),
        ("q2, q1, q3 in 0..3; u1 = q1; u2 = q2; u3 = q3", "those are q2, q1, q3"),
        ("x, z, y in [0, 3]; x, y, z", "those are x, z, y"),
        ("x, y in [0, 1,000]; x*(900 - x - y)", "a thousand as 1000"),
        ("players: 5; x in 0..3; x - mean(x, others)", "others stands alone"),
        ("players: 4; x in {stay, go}; x*sum(others)", "x must be a number"),
        ("x >= 0; y >= 0; x*(100 - x - y)", "two ends"),
        ("Ann,Bob,loss1,loss2\nhi,hi,9,9\nhi,lo,9,1\nlo,hi,1,9\nlo,lo,1,1", "'loss1' would be"),
        ("x, y, z in 0..999; x, y, z", "past the limit"),
        ("v from 0..999; x in 0..999 knowing v; x*v", "past the limit"),
    ],
)
def test_refusals_name_their_cause(text, cause):
    with pytest.raises(ccq.InputError, match=cause):
        ccq.game(text)


@pytest.mark.parametrize("paid", ["U, V", "U, V, V, U", "u_Bob = V; u_Ann = U"])
def test_a_player_who_is_named_twice_chooses_twice_and_remembers(paid, home):
    ranges = "v from 1..2; x in 0..1 knowing v; y in 0..1; w in 0..1; z in 0..1 knowing w"
    text = f"players: Ann, Bob, Bob, Ann; {ranges}; U = v*x + 4z; V = y + 2w; {paid}"
    tree = ccq.game(text)
    assert tree.players == ("Ann", "Bob") and list(map(len, tree.own_sets)) == [2 + 8, 1 + 2]
    for leaf in (node for node in range(tree.nodes) if tree.payoffs[node]):
        v, x, y, w, z = (int(tree.move_to(node)[-1]) for node in tree.path(leaf))
        assert tree.payoffs[leaf] == (v * x + 4 * z, y + 2 * w)
    assert ccq.solve(tree).nash[0].payoffs == (Fraction(11, 2), 3)
    ccq.write_game(tree, "twice.rule")
    assert ccq.read_game("twice.rule") == tree


@pytest.mark.parametrize(
    ("captions", "cause"),
    [
        ("loss1,loss2,loss3", "'loss1' would be"),
        ("u1,u2,u3,total", "one of payoffs, and no others"),
    ],
)
def test_a_list_of_outcomes_with_other_columns_than_payoffs_is_refused(captions, cause):
    paid = ",".join("1234"[: len(captions.split(","))])
    lines = (f"{','.join(moves)},{paid}" for moves in product("CD", repeat=3))
    with pytest.raises(ccq.InputError, match=cause):
        ccq.game("\n".join([f"Ann,Bob,Cy,{captions}", *lines]))
