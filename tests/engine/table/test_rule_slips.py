"""Rules in any order, and with the slips that people make."""

import random
import re
from itertools import permutations

import pytest

import ccq_tui as ccq
from ccq_tui.engine.catalogue.sheet import Sheet

PAID = (
    tuple(tuple(x * (9 - x - y) for y in range(3)) for x in range(4)),
    tuple(tuple(y * (7 - x - y) for y in range(3)) for x in range(4)),
)
NAMES = [
    "x y u1 u2", "x y u_1 u_2", "x y pi1 pi2", "x y π₁ π₂", "q1 q2 profit1 profit2", "x y uA uB",
    "x y payoff_x payoff_y", "x y ux uy", "x y row column", "x y row_payoff col_payoff", "x y u v",
    "x y Ann Bob", "x y profit_ann profit_bob", "a b Ann Bob", "qL qF piL piF", "x y first second",
    "b s buyer seller", "x y U1 u2",
]  # fmt: skip


def read(text):
    try:
        return ccq.game(text).payoffs
    except ccq.InputError:
        return None


def named(names):
    x, y, u, v = names.split()
    players = ["players: Ann, Bob"] * ("bob" in v.lower())
    return [
        *players, f"{x} in 0..3", f"{y} in 0..2", "P = 9 - Q", f"Q = {x} + {y}", "c = 2",
        f"{u} = {x}*P", f"{v} = {y}*(P - c)",
    ]  # fmt: skip


@pytest.mark.parametrize("names", NAMES)
def test_definitions_come_in_any_order(names):
    lines, rng = named(names), random.Random(names)
    for _ in range(6):
        text = "\n".join(lines[:-5] + rng.sample(lines[-5:], 5))
        assert read(text) == PAID, text
    assert Sheet.from_json(ccq.game(text).sheet.to_json()).table().payoffs == PAID


def test_ranges_that_share_their_payoffs_names_come_in_any_order():
    for lines in permutations(["q1 in 0..3", "q2 in 0..2", "u1=q1(9-q1-q2)", "u2=q2(7-q1-q2)"]):
        assert read("\n".join(lines)) == PAID


@pytest.mark.parametrize("paid", ["u1 = x*y; u2 = -u1", "u2 = -x*y; u1 = -u2", "A = x*y; B = -A"])
def test_one_payoff_may_use_the_other(paid):
    assert ccq.game(f"x, y in 0..3; {paid}").cell(2, 3) == (6, -6)


@pytest.mark.parametrize(
    ("paid", "cell"),
    [("x (9 - x - y)", (8, 12)), ("(9 - x - y) x", (8, 12)), ("2 x - y", (1, 4)),
     ("x (9 - x - y) - c x; c = 1", (6, 9)), ("v = x + y; u = x*v", (10, 15)),
     ("x*y -x", (4, 3)), ("p2 = y; u1 = x - p2", (-1, 1)),
     ("a*x - c; a = 2, c = 1", (3, 5)), ("(1-x)(1-y)", (2, 2))],
)  # fmt: skip
def test_one_payoff_for_both(paid, cell):
    assert ccq.game(f"x, y in 0..3; {paid}").cell(2, 3) == cell


@pytest.mark.parametrize(
    ("rule", "cause"),
    [("x, y in 0..3; Bob = y; Ann = x", "do not say whose"),
     ("x, y in 0..3; cost = 2x; profit = x*y", "cost and profit are never used"),
     ("x, y in 0..3; cost = 2x; u1 = x; u2 = y", "cost, u1, u2 are never used"),
     ("x, y in 0..3; u2 = y", "Give the row player's too"),
     ("y in 0..3; x in 0..2; x, y", "seems to be x"),
     ("x, y in 0..3; c = 1; c = x; c*y", "c is defined twice"),
     ("x, y in 0..3; p = p + x; p", "circle: p needs p"),
     ("players: A, B\nplayers: B, A\nx, y in 0..3; x", "two lines")],
)  # fmt: skip
def test_refusals(rule, cause):
    with pytest.raises(ccq.InputError, match=cause):
        ccq.game(rule)


def damaged(lines, rng):
    """One slip: in a comma or another sign, in the order of lines, in a line, or in a letter."""
    lines, (i, j) = list(lines), rng.sample(range(len(lines)), 2)
    match rng.randrange(6):
        case 0:
            lines[i], lines[j] = lines[j], lines[i]
        case 1:
            del lines[i]
        case 2:
            lines.insert(j, lines[i])
        case 3:
            lines[i : i + 2] = [" ".join(lines[i : i + 2])]
        case kind:
            text = "\n".join(lines)
            spot = rng.choice(list(re.finditer(r", |[:=()]" if kind == 4 else r"[a-zA-Z]", text)))
            forms = ["", " ", spot[0] * 2] if kind == 4 else [spot[0].swapcase()]
            return text[: spot.start()] + rng.choice(forms) + text[spot.end() :]
    return "\n".join(lines)


RULES = [
    ["x in 0..3", "y in {0, 1, 2}", "x*(9-x-y), y*(7-x-y)"],
    ["x in 0..3", "y in 0..2", "x(9-x-y), y(7-x-y)"],
    ["x in 0..3", "y in 0..2", "P = 9 - x - y", "(x*P, y*(P - 2))"],
    ["Duopoly", "x in 0..3", "y in 0..2", "P = a - x - y", "P*x, (P - c)*y", "a = 9, c = 2"],
    ["x in 0..3", "y in 0..2", "9x - x^2 - x*y, -y^2 + 7y - x*y"],
    *map(named, ["x y u1 u2", "q1 q2 pi1 pi2", "x y Ann Bob", "x y payoff_x payoff_y"]),
]
# Two listed values run together, a sum with no gap, and a last definition left as the payoff.
WELL_FORMED = re.compile(r"\{01|12\}|y-y\^2|0\.\.2\nP = 9 - x - y$")


@pytest.mark.parametrize("lines", RULES, ids=lambda lines: lines[-1])
def test_a_slip_is_harmless_or_refused(lines):
    rng = random.Random(0)
    assert read("\n".join(lines)) == PAID
    texts = {x for _ in range(250) if not WELL_FORMED.search(x := damaged(lines, rng))}
    assert [text for text in sorted(texts) if read(text) not in (PAID, None)] == []


def test_a_stored_rule_keeps_its_meaning():
    stored = ccq.game("x, y in 0..3; x").sheet.to_json() | {"rule": "x, y in 0..3; p = y; q = x"}
    assert Sheet.from_json(stored).table().cell(2, 3) == (3, 2)


@pytest.mark.parametrize(
    "names", [("loss_ann", "loss_bob"), ("cost1", "cost2"), ("Loss_A", "Loss_B")]
)
def test_a_loss_is_not_made_as_large_as_possible(names):
    a, b = names
    rule = f"players: Ann, Bob\nx in 0..2; y in 0..2\n{a} = (x - 1)^2 + y\n{b} = (y - x)^2"
    for text in (rule, f"{rule}\n{a}, {b}"):
        with pytest.raises(ccq.InputError, match=f"end with the line -{a}, -{b}"):
            ccq.game(text)
    assert ccq.game(f"{rule}\n-{a}, -{b}").cell(2, 0) == (-1, -4)
