"""Outlines damaged as people damage them are read as they were meant, or are not read."""

import re
from collections import Counter
from fractions import Fraction as F
from random import Random

import pytest

import ccq_tui as ccq
from ccq_tui import InputError
from ccq_tui.engine.catalogue.presets.trees import PRESETS
from ccq_tui.engine.catalogue.trees.export import write_outline
from ccq_tui.engine.catalogue.trees.parse import parse_tree
from ccq_tui.engine.tree.game import CHANCE, LEAF
from tests.engine.tree.samples import random_tree
from tests.engine.tree.test_outline import CLEAN, chances, later

ENTRY = "Bob\n  Out: 4, 0\n  In: Ann\n    Fight: -1, -1\n    Yield: 1, 2"
READ = [
    " ({pc}% likely)", "={x}", " = {x}", " ({pc} percent)", " with probability {f}", " @{x}",
    " (prob. {x})", " [P={f}]", " ({n} in {d})", ", {pc}% of the time", " w.p. {f}", " {c}",
    " (chance {f})", " ({pc}% chance)", " {n} out of {d}", " ({pc},0 %)",
]  # fmt: skip
UNCLEAR = [" ({pc}% or so)", " {x} maybe", " (odds {n} to {rest})", " ~{x}", "-{f}", " *{f}"]


def worded(form, p):
    n, d = p.numerator, p.denominator
    x = float(p)
    return form.format(pc=p * 100, x=x, c=str(x).replace(".", ","), f=p, n=n, d=d, rest=d - n)


@pytest.mark.parametrize("form", READ)
def test_a_chance_in_words_is_read(form):
    tree = parse_tree(chances(worded(form, F(1, 4)), worded(form, F(3, 4))))
    assert (tree, tree.warnings) == (parse_tree(CLEAN), ())


@pytest.mark.parametrize(
    "form", [": Ann ({x})", ": Ann {f}", ": {pc}% Ann", ": Ann (p = {x})", ": ({f}) Ann"]
)
def test_a_chance_after_the_colon_is_read(form):
    text = re.sub(r" (\d/4): Ann", lambda x: worded(form, F(x[1])), CLEAN)
    assert parse_tree(text) == parse_tree(CLEAN)


@pytest.mark.parametrize(
    "header", ["players Ann, Bob", "Players = Ann; Bob", "players are Ann and Bob"]
)
def test_players_need_no_colon(header):
    tree = parse_tree(f"{header}\n{ENTRY}")
    assert (tree.players, tree.title) == (("Ann", "Bob"), "")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((f"{x}\n{ENTRY}", "Line 1: payoffs are to Bob, Ann") for x in (
            "Ann, Bob", "player: Ann, Bob", "Payoffs (Ann, Bob)", "plyers: ann, bob",
        )),
        (f"players: Ann, Bob\nplayers: Bob, Ann\n{ENTRY}", "Line 2: list all"),
        ("Fate\n  Up 1/4: Ann\n    L: 1, 1\n  Down 3/4: 3, 0", "Line 1: .*write Chance"),
        ("Fate\n  Up: Ann (0.25)\n    L: 1, 1\n  Down: 3, 0 (0.75)", "Line 1: .*write Chance"),
        ("Coin toss\n  Up 1/4: Ann\n    L: 1, 1\n  Down: 3, 0", "Line 1: .*write Chance"),
        (chances(" (one third)", " (two thirds)"), "Line 1: write the chance in 'High"),
        (chances(" (twice as likely)", ""), "Line 1: write the chance"),
        (chances(" (20% or so)", " 1/2"), "Line 1: write the chance"),
        (chances("", "").replace("Chance", "Chance (1/4, 3/4)"), "Line 1: put each chance"),
        (chances("", "").replace(": Ann", ": Ann [0.25]", 1), "Line 1: write the chance"),
        (later("Raise: Bob [sees raise]", "Raise [sees raise]: Bob"), "Line 8: put the label"),
        ("A\n H (x): B\n  h: 1,0\n  t: 0,1\n T (x): B\n  h: 0,1\n  t: 1,0", "Line 2: put the"),
    ],
)  # fmt: skip
def test_what_could_mean_another_game_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_tree(text)


@pytest.mark.parametrize(
    "text",
    [
        "Ann\n  Offer 1/4: 1\n  Offer 3/4: 2",
        "Ann\n  0.2: 1\n  0.8: 2",
        "Ann\n  Bet 50%: 1\n  Pass: 2",
        "players: Ann\nAnn\n  Low 0.2: 1\n  High 0.8: 2",
        'Ann\n  "Up [x]": 1\n  "Down [x]": 2',
        "Ann\n  Up (free): 1\n  Down (free): 2",
    ],
)
def test_amounts_and_brackets_in_a_players_moves_are_names(text):
    tree = parse_tree(text)
    assert tree.mover(0).moves == tuple(re.findall(r'  "?(.*?)"?:', text))
    assert (parse_tree(write_outline(tree)), tree.warnings) == (tree, ())


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (ENTRY.replace("    Yield", "  Yield"), "Line 3: Ann has only one move"),
        (chances(" 1", " 3"), "Line 1: not every move has a chance, so they are even"),
        (f"# Payoffs are to Ann, then Bob.\n{ENTRY}", "Line 1: payoffs are to Bob, Ann"),
    ],
)
def test_a_likely_slip_is_pointed_out(text, warning):
    (found,) = parse_tree(text).warnings
    assert found.startswith(warning)


def test_sound_trees_have_no_warning():
    assert not parse_tree("Chance\n  Card 1: 1\n  Card 2: Ann\n    a: 1\n    b: 2").warnings
    assert {name: x.game.warnings for name, x in PRESETS.items() if x.game.warnings} == {}


@pytest.mark.parametrize("moves", ['"b" "a"', '"a" "c"', '"a" "b" "c"'])
@pytest.mark.parametrize("node", ['p "" 1', 'c ""'])
def test_an_efg_set_must_be_restated_with_its_own_moves(node, moves):
    def restated(moves):
        sets = [f'{node} 2 "" {{ {x} }} 0' for x in ('"a" "b"', moves)]
        sets = (
            [re.sub(r'("[ab]")', r"\1 1/2", x).replace('"c"', '"c" 1/2') for x in sets]
            if node[0] == "c"
            else sets
        )
        body = "".join(f'{x}\nt "" 1 "" {{ 1 }}\nt "" 0\n' for x in sets)
        return f'EFG 2 R "" {{ "A" }}\np "" 1 1 "" {{ "l" "r" }} 0\n{body}'

    assert parse_tree(restated('"a" "b"')).set_of == [0, 1, LEAF, LEAF, 1, LEAF, LEAF]
    with pytest.raises(InputError, match=r"Line 6: .*(other moves|add up)"):
        parse_tree(restated(moves))


def meaning(tree):
    """The game, whatever the case of its names and the wording of its chance moves."""
    first = {key: node for node, key in reversed(list(enumerate(tree.set_of)))}
    return [x.casefold() for x in tree.players], [
        paid
        or (first[key], tree.sets[key].player, tree.sets[key].chances, len(tree.sets[key].moves))
        for key, paid in zip(tree.set_of, tree.payoffs)
    ]


def reworded(text, rng):
    form = rng.choice(READ + UNCLEAR)
    return re.sub(r" \(([\d/.]+)\)(?=:)", lambda x: worded(form, F(x[1])), text)


def once(pattern, *changes):
    def damage(text, rng):
        found = rng.choice(list(re.finditer(pattern, text, re.M)) or [None])
        if not found:
            return text
        change = rng.choice(changes)
        new = change(found[0]) if callable(change) else found.expand(change)
        return text[: found.start()] + new + text[found.end() :]

    return damage


def everywhere(pattern, *changes):
    return lambda text, rng: re.sub(pattern, rng.choice(changes), text)


LABEL = r": (\w+) \[(\w+)\]"
MOVED = r" [\2]: \1", r": [\2] \1", r": \1 \2", r": \1 [\2", r": \1 {\2}"
SPELLING = {
    "a colon": once(":", "", ";", " -", ","),
    "a comma": once(", ", " ", "", ".", ","),
    "case": once(r"[A-Za-z]\w+", str.upper, str.lower),
    "chances": reworded,
    "a chance moved": everywhere(r" (\([\d/.]+\)): (.*)", r": \2 \1", r": \1 \2"),
    "chance renamed": once("Chance", "Coin", "Nature moves", "Dice"),
    "a label moved": once(LABEL, *MOVED, r" (\2): \1"),
    "the labels moved": everywhere(LABEL, MOVED[0], MOVED[1], MOVED[4], r" (\2): \1"),
    "the players": once("^players: ", "", "players ", "player: ", "Payoffs: "),
}
LAYOUT = {
    "an indent": once("^ *", r"\g<0> ", r"\g<0>  ", "\t", "", lambda x: x[1:], lambda x: x[2:]),
    "a line deleted": once(r"^.*:.*\n", ""),
}


def damaged(damage):
    """Each tree, with what is accepted in silence once its outline is damaged."""
    tried = 0
    for seed in range(400):
        tree = random_tree(seed, inner=4, chance=0.25, hidden=0.7, top=9)
        sets = tree.sets.values()
        if all(tree.own_sets) and all(x.moves[1:] for x in sets):
            clean = write_outline(tree)
            if (text := damage(clean, Random(seed))) != clean:
                tried += 1
                try:
                    read = ccq.game(text)
                except InputError as error:
                    assert str(error).startswith("Line "), text
                    continue
                assert read.KIND == "tree", text
                if not read.warnings:
                    yield tree, text, read
    assert tried > 20


@pytest.mark.parametrize("kind", SPELLING)
def test_a_slip_of_spelling_gives_no_other_game(kind):
    for tree, text, read in damaged(SPELLING[kind]):
        assert meaning(read) == meaning(tree), text


@pytest.mark.parametrize("kind", LAYOUT)
def test_a_slip_of_layout_gives_only_a_game_that_is_well_formed(kind):
    """Every line is a node, under the nearest line with less indent, and level with its kin."""
    for _, text, read in damaged(LAYOUT[kind]):
        lines = [x for x in text.expandtabs(4).splitlines() if x.strip() and "players:" not in x]
        depth = [len(x) - len(x.lstrip()) for x in lines]
        parents = [
            max((k for k in range(n) if depth[k] < depth[n]), default=-1) for n in range(len(lines))
        ]
        assert read.parent == parents, text
        assert len(set(zip(parents, depth))) == len(set(parents)), text
        assert min(Counter(parents[1:]).values()) > 1, text
        for node, line in enumerate(lines):
            target = line.split(": ")[-1].strip()
            if read.children[node]:
                assert target.split(" [")[0] == read.mover_name(node), text
                assert read.mover(node).player == CHANCE or "(" not in lines[node + 1], text
            else:
                assert read.payoffs[node] == tuple(map(F, target.split(", "))), text
