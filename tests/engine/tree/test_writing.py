"""Round trips through both formats, and the exports for pages and slides."""

import re
from dataclasses import replace
from fractions import Fraction as F
from itertools import pairwise
from random import Random
from xml.etree import ElementTree

import pytest
from matplotlib.image import imread

import ccq_tui as ccq
from ccq_tui import InputError
from ccq_tui.engine.catalogue.presets.trees import PRESETS
from ccq_tui.engine.catalogue.trees.efg import write_efg
from ccq_tui.engine.catalogue.trees.export import write_outline
from ccq_tui.engine.catalogue.trees.parse import parse_tree
from ccq_tui.engine.catalogue.trees.picture import write_forest, write_svg
from ccq_tui.engine.tree.game import CHANCE
from tests.engine.tree.samples import hidden_trees, preset

AWKWARD = [
    "a: b", "x # y", "#1", 'say "no"', '"', "a -> b", "=>", "→", "- dash", "1. first", "3", "1/2",
    "50%", "1, 2", "(x)", "[y]", "z]", "{", "a\\", "a\\b", "Chance", "nature", "title", "?", "//",
    "players: A", "A and B", "a;b", "```", "é", "囚徒", "<b>&amp;", "$x_1^2$", "two  spaces", "-",
    "p=1",
]  # fmt: skip


def awkward_trees(count):
    def pay(rng):
        return [
            F(rng.randint(-9, 9), rng.choice([1, 3, 8])) * 10 ** rng.choice([0, 25]) for _ in "abc"
        ]

    for seed, tree in enumerate(hidden_trees(count, players=3, inner=7, recall=False, pay=pay)):
        rng = Random(seed)
        labels = iter(rng.sample(AWKWARD, len(tree.sets)))
        sets = {
            key: replace(
                x,
                moves=tuple(rng.sample(AWKWARD, len(x.moves))),
                label="" if x.player == CHANCE else next(labels),
            )
            for key, x in tree.sets.items()
        }
        players = tuple(rng.sample(AWKWARD, 3))
        yield replace(tree, players=players, sets=sets, title=rng.choice(AWKWARD))


def unlabelled(tree):
    return replace(tree, sets={key: replace(x, label="") for key, x in tree.sets.items()})


def test_efg_keeps_awkward_names_and_is_plain_ascii():
    for tree in awkward_trees(100):
        text = write_efg(tree)
        assert (parse_tree(text), text.isascii()) == (tree, True)


def test_an_outline_keeps_awkward_names():
    for tree in awkward_trees(100):  # A label has no quotes, so it may be respelled.
        assert unlabelled(parse_tree(write_outline(tree))) == unlabelled(tree)


def test_an_outline_labels_the_sets_that_had_no_label():
    for tree in hidden_trees(20):
        assert unlabelled(parse_tree(write_outline(tree))) == tree


@pytest.mark.parametrize("write", [write_outline, write_efg])
def test_presets_come_back_with_their_stories(write):
    for tree in (preset(name) for name in PRESETS if preset(name).nodes < 1000):
        again = parse_tree(write(tree))
        assert (again, again.story) == (tree, tree.story)


def test_forest_nests_its_brackets_as_the_tree_does():
    for tree in awkward_trees(30):
        body = write_forest(tree).split("\\begin{forest}")[1].removesuffix("}}%\n")
        body, _, links = re.sub(r"\\[^a-z]", "", body).partition("\\draw")
        while "{" in body and (bare := re.sub(r"\{[^{}]*\}", "", body)) != body:
            body = bare
        assert not set(body) & set("{}")
        parents, above = [], [-1]
        for mark in re.findall(r"[\[\]]", body):
            if mark == "[":
                parents.append(above[-1])
                above.append(len(parents) - 1)
            else:
                above.pop()
        assert (parents, above) == (tree.parent, [-1])
        pairs = [(str(a), str(b)) for x in tree.members.values() for a, b in pairwise(x)]
        assert re.findall(r"\(n(\d+).*\) to.*\(n(\d+)", links) == pairs


def test_forest_escapes_what_latex_would_obey():
    text = write_forest(parse_tree('R&D\n  "50% #1": 1/2\n  $a_b{: 2'))
    for escaped in (r"{R\&D}", r"{50\% \#1}", r"{\$a\_b\{}"):
        assert escaped in text


def test_svg_is_xml_with_each_name_as_text_inside_the_page():
    for tree in awkward_trees(20):
        root = ElementTree.fromstring(write_svg(tree))
        texts = root.findall("{*}text")
        words = [x.text for x in texts]
        assert words[0] == tree.title
        assert len(root.findall("{*}circle")) == sum(map(bool, tree.children))
        for key, nodes in tree.members.items():
            x = tree.sets[key]
            assert words.count(f"{tree.players[x.player]} [{x.label}]") == len(nodes)
            assert set(x.moves) <= set(words)
        for x in texts:
            assert 0 < float(x.get("x")) < float(root.get("width"))
            assert 0 < float(x.get("y")) < float(root.get("height"))


@pytest.mark.parametrize("write", [write_forest, write_svg])
def test_a_large_tree_is_not_drawn(write):
    with pytest.raises(InputError, match="this tree has 9,457"):
        write(preset("leduc-poker"))


@pytest.mark.parametrize("name", ["entry-tree", "pirates-gold", "centipede-tree"])
def test_a_png_and_a_pdf_fit_the_page(name, tmp_path):
    for ending in ("png", "pdf"):
        ccq.write_game(name, tmp_path / f"a.{ending}")
    box = re.search(rb"MediaBox \[ 0 0 (\S+) (\S+) \]", (tmp_path / "a.pdf").read_bytes())
    assert float(box[1]) < 520 and float(box[2]) < 700  # points, inside A4's and letter's margins
    ink = imread(tmp_path / "a.png")[:, :, :3].min(axis=2) < 0.9
    assert ink.any() and not (ink[[0, -1]].any() or ink[:, [0, -1]].any())
