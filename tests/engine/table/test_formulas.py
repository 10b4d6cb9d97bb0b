"""Formulas and rules, against Python's own arithmetic on fractions."""

import random
from fractions import Fraction as F
from itertools import product

import pytest

import ccq_tui as ccq
from ccq_tui.engine.catalogue.presets.tables import PRESETS, preset_sheet
from ccq_tui.engine.catalogue.sheet import Sheet
from ccq_tui.engine.catalogue.tables.export import WRITERS
from tests.engine.table.syntaxes import SYNTAXES

FIGHT = "(V-C)/2,(V-C)/2 V,0; 0,V V/2,V/2"
VALUES = {"V": 2, "C": 4}
PAID = ((-1, 2), (0, 1)), ((-1, 0), (2, 1))


def value(formula, **values):
    return Sheet((), ((), ()), ("", ""), "").with_values(values).value(formula)


def random_formula(rng, depth):
    """Its text, and a function of x and y that is built alongside it."""
    if not depth:
        n = rng.randint(0, 3)
        return rng.choice(
            [("x", lambda x, y: x), ("y", lambda x, y: y), (str(n), lambda x, y: F(n))]
        )
    (a, f), (b, g), (c, h) = (random_formula(rng, rng.randrange(depth)) for _ in range(3))
    return rng.choice([
        (f"({a} + {b}*{c})", lambda *p: f(*p) + g(*p) * h(*p)),
        (f"({a} - {b} - {c})", lambda *p: f(*p) - g(*p) - h(*p)),
        (f"(-{a}^2)", lambda *p: -(f(*p) ** 2)),
        (f"({a}/{b} if {b} != 0 else {c})", lambda *p: f(*p) / g(*p) if g(*p) else h(*p)),
        (f"if({a} <= {b} < {c}, {a}, 1)", lambda *p: f(*p) if f(*p) <= g(*p) < h(*p) else F(1)),
        (f"min({a}, max({b}, {c}))", lambda *p: min(f(*p), max(g(*p), h(*p)))),
        (f"abs({a} - floor({b}))", lambda *p: abs(f(*p) - g(*p) // 1)),
        (f"({a} = {b} or not {c} > 1)", lambda *p: F(f(*p) == g(*p) or h(*p) <= 1)),
        (f"({a} and 1/{a} >= {b})", lambda *p: F(bool(f(*p)) and 1 / f(*p) >= g(*p))),
    ])  # fmt: skip


@pytest.mark.parametrize("seed", range(40))
def test_a_random_rule_gives_what_python_gives(seed):
    text, function = random_formula(random.Random(seed), 3)
    game = ccq.game(f"x in -1..1 step 0.5; y in {{0, 1/3, 2}}; {text}")
    xs, ys = [F(n, 2) for n in range(-2, 3)], [F(0), F(1, 3), F(2)]
    assert game.labels == (("-1", "-0.5", "0", "0.5", "1"), ("0", "1/3", "2"))
    for (i, x), (j, y) in product(enumerate(xs), enumerate(ys)):
        assert game.cell(i, j) == (function(x, y), function(y, x))


@pytest.mark.parametrize(
    ("formula", "expected"),
    [("2V", 6), ("V(V+1)", 12), ("(V)(2)V", 18), ("=0.1*V", F(3, 10)), ("2^V^2", 512),
     ("V**-1", F(1, 3)), ("V² − 1", 8), ("MAX(V, 4)", 4), ("lambda × δ", 35), ("1e2/V", F(100, 3))],
)  # fmt: skip
def test_formulas_as_people_type_them(formula, expected):
    assert value(formula, V=3, δ=5, **{"lambda": 7}) == expected


@pytest.mark.parametrize(
    ("formula", "cause"),
    [("1/2V", "could divide or multiply"), ("sqrt(V)", "no exact value"), ("V^0.5", "not whole"),
     ("9^9^9", "power past"), ("(10^300)^3", "400 digits"), ("10^300*10^300", "400 digits"),
     ("V/(V-3)", "divides by zero"), ("0^-1", "divides by zero"), ("V+", "not finished"),
     ("min(V)", "at least 2"), ("V 2", "lacks a sign"), ("W", "W has no value"),
     ("V+" * 150 + "V", "200 parts"), ("__import__('os')", "not a number"),
     ("V.real", "not a number"), ("(V, V)", "not a formula"), ("V*()", "not a formula")],
)  # fmt: skip
def test_a_bad_formula_names_its_fault(formula, cause):
    with pytest.raises(ccq.InputError, match=cause):
        value(formula, V=3)


def test_any_text_is_a_value_or_a_clear_error():
    rng, parts = random.Random(0), [*"xV12.+-*/^(),=<> ", " if ", " else ", "min", " and ", "not"]
    found = 0
    for _ in range(3000):
        try:
            found += isinstance(
                value("".join(rng.choices(parts, k=rng.randint(1, 7))), x=0, V=2), F
            )
        except ccq.InputError:
            continue
    assert found > 100


@pytest.mark.parametrize("syntax", SYNTAXES)
@pytest.mark.parametrize("form", ["{},{}", "({}, {})", "{}, {}"])
def test_formulas_are_read_in_every_syntax(syntax, form, tmp_path):
    cells = [[("(V - C)/2",) * 2, ("V", "0")], [("0", "V"), ("V/2",) * 2]]
    grid = [[name, *(form.format(*x) for x in line)] for name, line in zip(("Hawk", "Dove"), cells)]
    content = SYNTAXES[syntax]([["", "Hawk", "Dove"], *grid])
    (path := tmp_path / "game").write_bytes(
        content if isinstance(content, bytes) else content.encode()
    )
    game = ccq.game(path, parameters=VALUES)
    assert (game.payoffs, game.labels) == (PAID, (("Hawk", "Dove"),) * 2)
    with pytest.raises(ccq.InputError, match="V and C have no value"):
        ccq.game(path)


@pytest.mark.parametrize(
    "text",
    [f"{FIGHT}; V=2; C=4", f"V = 2, C = 4\n{FIGHT}", f"Fight\n{FIGHT}\nwhere V = 2 and C = 4.",
     r"\begin{tabular}{cc}$\frac{V-C}{2}, \frac{V-C}{2}$ & $V, 0$\\ $0, V$ & $1, 1$\end{tabular}"
     "\n% V=2, C=4"],
)  # fmt: skip
def test_values_may_come_with_the_table_and_be_overridden(text):
    assert ccq.game(text).payoffs == PAID
    assert ccq.game(text, parameters={"C": 2}).cell(0, 0) == (0, 0)


@pytest.mark.parametrize(
    "source", ["3 0; 5 1", [[3, 0], [5, 1]], "3,3 0,5; 5,0 1,1", "3 0; T 1; T=5"]
)
def test_one_matrix_can_be_a_symmetric_game(source):
    assert ccq.game(source, symmetric=True).payoffs == ccq.game("prisoners-dilemma").payoffs


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [("1 2 3; 4 5 6", {"symmetric": True}, "square"),
     ("1,2 3,4; 5,6 7,8", {"symmetric": True}, "not symmetric"),
     ("chicken", {"parameters": {"V": 1}}, "no parameter 'V'"),
     ("cournot", {"parameters": {"a": "lots"}}, "For a, 'lots'"),
     ("3-1 0; 5 1", {"zero_sum": True}, "'3-1'"),
     ("x in 0..3; y in 0..3; x/(x+y)", {}, "at x = 0 and y = 0"),
     ("x in 0..1e9; y in 0..1; x", {}, "2,000 values"),
     ("x in 0..999; y in 0..999; x", {}, "400,000 cells"),
     ("x in 0..3; x*y", {}, "y has no value"), ("x in 0..3; y in 0..x; 1", {}, "only parameters"),
     ("x, y in 0..3; c1 = 1; c2 = 4; x - c1", {}, "c2 is given a value"),
     ("x, y in 0..3; 10x - xy", {}, r"write x\*y"), ("x, y in 0..3; x - 0,5y", {}, "with a point"),
     ("x in (0,3); y in (0,3); x", {}, "0..10"), ("1/2V,1 0,0; 1,1 2,2", {}, "divide or multiply"),
     ("x, y in 0..3; p = q + x; q = p; p", {}, "circle: . needs . needs")],
)  # fmt: skip
def test_refusals(source, options, cause):
    with pytest.raises(ccq.InputError, match=cause):
        ccq.game(source, **options)


@pytest.mark.parametrize("ending", WRITERS)
def test_formulas_and_rules_survive_saving(ending):
    sources = [
        "first-price-auction",
        "δ^2*cost_1,min(δ,1) 1,-δ; 1/(1-δ),0 (δ<1),2; δ=0.5; cost_1=3",
    ]
    for source in sources[: 1 if ending == ".rule" else 2]:
        ccq.write_game(game := ccq.game(source), path := f"game{ending}", overwrite=True)
        changed = {game.sheet.names[0]: 7}
        assert ccq.read_game(path) == game and not ccq.read_game(path).skipped
        assert ccq.game(path, parameters=changed) == ccq.game(game, parameters=changed) != game


@pytest.mark.parametrize(
    "source",
    ["b-c -c; b 0", "b-c, -c; b, 0", "\tC\tD\nC\tb-c\t-c\nD\tb\t0", "b - c,-c\nb,0",
     [["b-c", "-c"], ["b", 0]], r"\begin{pmatrix} \frac{2}{3}b & -c \\ b & 0 \end{pmatrix}"],
)  # fmt: skip
def test_a_matrix_of_formulas_loses_no_cell_to_its_labels(source):
    game = ccq.game(source, symmetric=True, parameters={"b": 3, "c": 1})
    assert game.payoffs[0] == ((2, -1), (3, 0))


@pytest.mark.parametrize("source", ["b-c -c; b 0", "R S; T 1", "1-c -c; 1 0", "V/2-C V; V 1"])
@pytest.mark.parametrize("kind", ["symmetric", "zero_sum"])
def test_without_values_it_asks_for_them(source, kind):
    with pytest.raises(ccq.InputError, match="no value"):
        ccq.game(source, **{kind: True})


@pytest.mark.parametrize(
    "text",
    ["x in {0,1,...,4}; y in 0 to 4; ½|x-y|", "x,y in 0..4\nu1 = abs(x-y)/2\nu2 = abs(y-x)/2",
     "x ∈ 0..4; y ∈ 0..4; u(x,y) = max(x-y, y-x)/2"],
)  # fmt: skip
def test_rules_as_students_write_them(text):
    assert ccq.game(text) == ccq.game("x in 0..4; y in 0..4; abs(x-y)/2")


def test_two_matrices_of_formulas_from_python():
    assert ccq.solve([["V", 0]], [[1, "V^2"]], parameters={"V": 3}).game.payoffs == (
        ((3, 0),),
        ((1, 9),),
    )


def test_stars_between_names_are_products_in_markdown():
    game = ccq.game("| | L |\n|-|-|\n| U | a*b*a, 1 |\n| D | 2*3*4, b |\n\na = 2, b = 5")
    assert game.payoffs[0] == ((20,), (24,))


def test_numbers_that_were_edited_win_over_the_hidden_rule(tmp_path):
    ccq.write_game("minimum-effort", path := tmp_path / "game.csv")
    path.write_text(path.read_text().replace("(0.5, 0.5)", "(9, 9)"))
    game = ccq.read_game(path)
    assert game.cell(0, 0) == (9, 9) and game.sheet is None and "no longer" in game.skipped[0]


def test_the_reference_rules():
    assert ccq.solve("cournot").pure == ((33, 33), (33, 34), (34, 33))
    assert len(ccq.solve("divide-the-dollar").pure) == 12
    claims = ccq.solve("travellers-dilemma-full")
    assert [x.payoffs for x in claims.nash] == [(2, 2)] and claims.nash_complete
    assert ccq.solve("hotelling").pure == ((10, 10),)
    assert ccq.solve("bertrand").pure == ((4, 4), (5, 5))
    assert ccq.solve("minimum-effort").pure == tuple((n, n) for n in range(7))
    assert not ccq.solve("all-pay-auction").pure
    assert ccq.solve("first-price-auction").pure == ((5, 4), (6, 5), (7, 6))


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_has_a_two_line_story_that_fits_and_survives_the_store(name):
    sheet = preset_sheet(name)
    assert [len(line) <= 78 for line in sheet.story.split("\n")] == [True, True]
    assert Sheet.from_json(sheet.to_json()) == sheet
