"""The verdicts and numbers in a tree's answers, and in the working for each, are true."""

import re
from fractions import Fraction as F
from functools import cache

import pytest

from ccq_tui.engine.catalogue.trees.parse import parse_tree
from ccq_tui.engine.tree.induction import Induction
from ccq_tui.engine.tree.signalling import OffPath
from ccq_tui.engine.tree.solution import TreeSolution
from ccq_tui.views.look import DARK
from ccq_tui.views.tree.answers import answers
from ccq_tui.views.tree.why import induction_step
from ccq_tui.views.tree.words import TreeWords
from tests.engine.tree import oracles, samples
from tests.engine.tree.samples import hidden_trees, preset, random_tree


def listed(tree, most=99):
    return list(answers(TreeSolution(tree), TreeWords(tree, DARK, 40), most))


def texts(tree, most=99):
    return [x.text.plain for x in listed(tree, most)]


@cache
def cases():
    """Each answer's tree, profile, text and working."""
    trees = [
        *(random_tree(seed, 2 + (seed % 4 == 0), inner=5, top=4) for seed in range(24)),
        *hidden_trees(40, top=5),
        *hidden_trees(5, pay=samples.zero_sum),
        *map(samples.signalling_game, range(5)),
    ]
    return [
        (tree, x.equilibrium.profile, x.text.plain, "\n".join(line.plain for line in x.why()))
        for tree in trees
        for x in listed(tree)
        if x.equilibrium
    ]


def blocks():
    """What the working says at each set: its first line, and then the indented ones."""
    for tree, profile, _, why in cases():
        for key in profile.keys() & tree.members.keys():
            where = re.escape(TreeWords(tree, DARK).where(key))
            who = tree.names[tree.sets[key].player]
            (block,) = re.findall(rf"(?m)^{who} {where}: (.*)((?:\n  .*)*)", why)
            chances = [oracles.chance_of(tree, profile, node) for node in tree.members[key]]
            yield tree, profile, key, chances, *block


def test_each_answer_has_true_payoffs_and_a_true_verdict():
    kinds = set()
    for tree, profile, text, why in cases():
        paid = oracles.worth(tree, profile)
        assert oracles.is_nash(tree, profile)
        if text.startswith("The value"):
            kinds.add("value")
            assert text.startswith(f"The value to Ann is {paid[0]}: ")
            assert re.findall(r"best reply earns \w+ only (\S+)\.", why) == list(map(str, paid))
            continue
        _, payoffs, verdict = text.split("  ")
        assert payoffs == ", ".join(map(str, paid))
        empty = verdict.startswith("needs an empty threat")
        assert oracles.is_perfect(tree, profile) == ("It is subgame perfect" in why) == (not empty)
        kinds.add(re.split(r"[,:]| \(", verdict)[0])
    assert kinds >= {"value", "subgame perfect", "needs an empty threat", "pooling"}


def test_a_threat_holds_its_victim_to_what_is_said():
    threats = [x for x in cases() if "empty threat" in x[2]]
    assert len(threats) >= 5
    for tree, profile, _, why in threats:
        pattern = r"plans (.*) would hold (\w+) to (\S+), .* at least (\S+)\."
        place, name, held, least = re.search(pattern, why).groups()
        (root,) = (node for node in range(tree.nodes) if tree.place(node) == place)
        player, part = tree.names.index(name), tree.cut(root)[0]
        assert F(held) == oracles.best(tree, profile, player, root) < F(least)
        assert all(oracles.worth(part, x)[player] >= F(least) for x in oracles.pure_perfect(part))


def test_the_working_gives_each_mix_and_what_each_move_pays():
    for tree, profile, key, chances, lead, rest in blocks():
        moves = tree.sets[key].moves
        mix = " + ".join(f"{p} {x}" if p < 1 else x for p, x in zip(profile[key], moves) if p)
        assert lead == f"{'plays' if any(chances) else 'off the path, would play'} {mix}"
        said = [(move, F(x)) for move, x in re.findall(r"(\w+) pays ([-\d/]+)", rest)]
        if any(chances):
            assert said == list(zip(moves, oracles.move_worths(tree, profile, key, replan=True)))
        elif said:
            (node,), player = tree.members[key], tree.sets[key].player
            paid = [oracles.worth(tree, profile, x)[player] for x in tree.children[node]]
            assert said == list(zip(moves, paid))


def test_the_working_shows_bayes_rule_at_each_set_that_is_reached():
    shared = 0
    for *_, chances, _, rest in blocks():
        said = [tuple(map(F, x)) for x in re.findall(r"([\d/]+) ÷ ([\d/]+) = ([\d/]+)", rest)]
        total = sum(chances)
        assert said == [(x, total, F(x) / total) for x in chances if x and chances[1:]]
        shared += len(said) > 1
    assert shared >= 10


def test_each_step_of_induction_names_the_best_moves_and_the_worth():
    for seed in range(12):
        tree = random_tree(seed, inner=4)
        induction = Induction(tree)
        for node in induction.order:
            text = induction_step(induction, node, TreeWords(tree, DARK)).plain
            perfect = oracles.pure_perfect(tree.cut(node)[0])
            paid = {", ".join(map(str, oracles.worth(tree, x, node))) for x in perfect}
            said = set(re.findall(r"\((.*?)\)", text))
            assert said <= paid
            assert (len(said), "or others" in text) == (min(len(paid), 4), len(paid) > 4)
            if (key := tree.set_of[node]) in tree.members:
                infoset = tree.sets[key]
                best = [x for n, x in enumerate(infoset.moves) if any(p[key][n] for p in perfect)]
                assert re.search(r"chooses? (.*?)\.", text)[1] == " or ".join(best)
                for move, child in zip(infoset.moves, tree.children[node]):
                    gets = sorted({oracles.worth(tree, x, child)[infoset.player] for x in perfect})
                    assert re.search(rf"(gets|;) (from )?{gets[0]}( to \S+)? by {move}", text)


@pytest.mark.parametrize(
    ("fight", "doubt"),
    [
        (0, ", but not perfect Bayesian: at [in], Yield beats Fight whatever Bob believes"),
        (2, ", and a perfect Bayesian outcome"),
    ],
)
def test_a_threat_that_no_belief_justifies_is_pointed_out(fight, doubt):
    entry = "  {}: Bob [in]\n    Fight: -1, {}\n    Yield: 2, 1\n"
    tree = parse_tree("Ann\n  Out: 0, 4\n" + entry.format("Fast", 0) + entry.format("Slow", fight))
    assert f"Ann: Out  0, 4  subgame perfect{doubt} (with Bob: Fight at [in])" in texts(tree)


def test_the_entry_game_in_full():
    enter, out = listed(preset("entry-tree"))
    assert enter.text.plain == "Entrant: In; Incumbent: Yield  2, 1  subgame perfect"
    assert out.text.plain == (
        "Entrant: Out  0, 4  needs an empty threat: after In, Fight costs Incumbent 2"
    )
    assert "Incumbent would get 2 more by Yield than by Fight," in "".join(
        x.plain for x in out.why()
    )


def test_beer_and_quiche_names_the_beliefs_that_sustain_it():
    assert sorted(x.split("  ", 1)[1] for x in texts(preset("beer-quiche"))) == [
        f"{paid}, 9/10  pooling, perfect Bayesian {test} intuitive: "
        f"at [{x}], Rival must give Weak a chance of at least 1/2"
        for paid, test, x in (("21/10", "but not", "beer"), ("29/10", "and", "quiche"))
    ]


@pytest.mark.parametrize(
    ("spans", "ending"),
    [
        ([], "so as to keep every type away"),
        ([["1", "0"]], "any belief of Rival's at [beer] will do"),
        ([["1/4", "0"]], "Weak a chance of at most 1/4"),
        ([["3/4", "1/3"]], "Weak a chance of 1/3 to 3/4"),
        ([["1", "4/5"], ["1/3"]], "Weak a chance of 1/3 or at least 4/5"),
    ],
)
def test_regions_of_belief_in_words(spans, ending):
    regions = tuple(tuple((1 - F(weak), F(weak)) for weak in span) for span in spans)
    text = TreeWords(preset("beer-quiche"), DARK).off_path(OffPath(2, ("Strong", "Weak"), regions))
    assert text.endswith(ending)


def test_what_is_left_out_is_counted_or_explained():
    assert texts(preset("entry-tree"), 1)[1:] == [
        "And 1 more. ccq-tui solve --all lists up to 500."
    ]
    (forgetful,) = texts(parse_tree(samples.FORGETFUL))
    assert re.match(r"It is not solved\..*Ann has forgotten", forgetful)
    play, note = texts(samples.wide_tree())
    assert play == "Ann: m19; Bob: Yes  19, 1  subgame perfect"
    assert note.startswith("Not all Nash equilibria are listed. Its table would be 20 by 1,048,576")
