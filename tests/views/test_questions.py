"""Each key answers its own question, on random games with ties."""

import re
from fractions import Fraction as F
from itertools import combinations, product
from math import prod
from random import Random

import numpy as np
from scipy.optimize import linprog

import ccq_tui as ccq
from ccq_tui.engine.catalogue.trees.parse import parse_tree
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.views.questions import tree_questions
from ccq_tui.views.table.questions import table_questions
from tests.engine.tree import oracles
from tests.engine.tree.samples import (
    FORGETFUL,
    hidden_trees,
    preset,
    random_tree,
    signalling_game,
    zero_sum,
)
from tests.oracles import extreme_nash

UNUSUAL = "weakly", "every pure", "Pareto", "How many"


def key(questions, words):
    """The usual question with these words, the parts of its working, and its answers."""
    for question in (x for x in questions if words in x.text and (x.usual or words in UNUSUAL)):
        working, answers = "\n".join(x.plain for x in question.working()).split("\nAnswer:")
        parts = re.split(r"\n(?=Consider)", working)
        return question.text, parts, [x.strip(" .") for x in answers.strip().split("\n")]
    return "", [], []


def mix(text, names):
    parts = {x.split()[-1]: F(x.split()[0]) if " " in x else F(1) for x in text.split(" + ")}
    return tuple(parts.get(name, F()) for name in names)


def tables(count):
    for seed in range(count):
        rng = Random(seed)
        shape = rng.choice([(2, 2), (2, 3), (3, 3), (4, 3)])
        a, b = (
            np.array([[rng.randint(0, 3) for _ in range(shape[1])] for _ in range(shape[0])])
            for _ in "ab"
        )
        b = b if seed % 4 else -a
        game = MatrixGame.of(a.tolist(), b.tolist())
        yield a, b, game, list(table_questions(game))


def is_dominated(paid, strategy, weak):
    """By a mix of the rows, which gains a margin everywhere, or if `weak`, somewhere."""
    rows, columns = paid.shape
    slack = np.eye(columns) if weak else np.ones((columns, 1))
    extra = slack.shape[1]
    limits = np.hstack([-paid.T, slack]), -paid[strategy]
    return -linprog([0] * rows + [-1] * extra, *limits, [[1] * rows + [0] * extra], [1]).fun > 1e-7


def test_the_keys_to_tables():
    continua = 0
    for a, b, game, questions in tables(40):
        names, left, views = (game.names(0), game.names(1)), [range(n) for n in a.shape], (a, b.T)
        for player in (0, 1) * 4:
            paid = views[player][np.ix_(left[player], left[1 - player])]
            left[player] = [
                x for n, x in enumerate(left[player]) if not is_dominated(paid, n, False)
            ]
        (survivors,) = key(questions, "strict")[2]
        kept = re.findall(r"keeps ([^;]*)", survivors) or list(map(", ".join, names))
        assert kept == [", ".join(names[p][n] for n in left[p]) for p in (0, 1)]
        weak = [
            x for p in (0, 1) for n, x in enumerate(names[p]) if is_dominated(views[p], n, True)
        ]
        assert re.findall(r"(?:'s|,) (\w+)", " ".join(key(questions, "weakly")[2])) == weak

        cells = {f"({names[0][i]}, {names[1][j]})": (i, j) for i, j in np.ndindex(a.shape)}
        _, (working,), answers = key(questions, "every pure")
        pure = [
            x for x, (i, j) in cells.items() if a[i, j] == max(a[:, j]) and b[i, j] == max(b[i])
        ]
        assert re.findall(r"\(.*?\)", " ".join(answers)) == pure
        replies = re.findall(r"'s (\w+), (\w+) does best with (.*), which", working)
        assert len(replies) == sum(a.shape)
        for faced, player, best in replies:
            p = int(player == "Column")
            line = views[p][:, names[1 - p].index(faced)]
            assert best == ", ".join(np.array(names[p])[line == line.max()])
        unbeaten = [
            x
            for x, c in cells.items()
            if not ((a >= a[c]) & (b >= b[c]) & (a + b > a[c] + b[c])).any()
        ]
        assert re.findall(r"\(.*?\)", key(questions, "Pareto")[2][0]) == unbeaten

        asked, _, answers = key(questions, "Nash")
        truth, points, blended = (
            {tuple(map(tuple, x[:2])) for x in extreme_nash(a.tolist(), b.tolist())},
            set(),
            set(),
        )
        for head in answers:
            if head.startswith("A continuum"):
                sides = [
                    [mix(x, own) for x in re.findall(r"\((.*?)\)", side)]
                    for side, own in zip(head.split(" and Column plays"), names)
                ]
                assert set(product(*sides)) <= truth
                blended |= set(map(frozenset, combinations(product(*sides), 2)))
            else:
                sides = re.match(r"\((.*?)\), paying", head)[1].split(", ")
                points.add(tuple(map(mix, sides, names)))
        if "every" in asked:
            joined = [
                (x, y) for x, y in combinations(truth, 2) if {(x[0], y[1]), (y[0], x[1])} <= truth
            ]
            assert (points, blended) == (truth, set(map(frozenset, joined)))
            continua += bool(joined) and a.size > 4
        else:
            assert points <= truth and f"Find {len(points)} " in asked

        if (a + b).any():
            assert not game.size <= 9 or "✗" not in key(questions, "referee")[1][0]
        else:
            sure = re.findall(r"sure of (\S+) with (.*):", key(questions, "value")[1][0])
            assert sum(F(level) for level, _ in sure) == 0 and len(sure) == 2
            for (level, text), view, own in zip(sure, views, names):
                assert min(np.array(mix(text, own)) @ view.astype(object)) == F(level)
    assert continua > 5


def profile_in(answer, tree):
    """The plans that a key spells out, with any move at a set that the player's own rule out."""
    profile = {}
    for text in re.findall(r": (?:plays|off the path, would play) (.*)", answer):
        number = int(text.rpartition(" ")[2][1:])
        profile[number] = mix(text, tree.sets[number].moves)
    return {x: profile.get(x) or oracles.only(tree, x, 0) for x in tree.members}


def test_the_keys_to_trees():
    trees = [*map(random_tree, range(25)), *hidden_trees(20), *hidden_trees(6, pay=zero_sum)]
    trees += [
        *(random_tree(x, players=3, inner=12, top=1, chance=0.4) for x in range(8)),
        *hidden_trees(3, players=3),
        parse_tree(FORGETFUL.replace("2, -2", "2, 2")),
    ]
    kinds = set()
    for tree in trees:
        questions = list(tree_questions(tree))
        kinds |= {re.sub(r"\d", "N", x.text)[:8] for x in questions if x.usual}
        if steps := key(questions, "backward")[1]:
            paid = {
                tuple(map(F, x.split(", ")))
                for x in re.findall(r"\((.*?)\)", steps[-1].split("worth")[-1])
            }
            assert paid == {tuple(oracles.worth(tree, x)) for x in oracles.pure_perfect(tree)}
        asked, answers, _ = key(questions, "Nash outcome")
        profiles = [profile_in(x, tree) for x in answers + key(questions, "value")[1]]
        assert all(oracles.is_nash(tree, x) for x in profiles)
        for answer in answers + key(questions, "Find a subgame")[1]:
            assert ("It is subgame perfect" in answer) != ("by a threat" in answer)
            assert "threat" in answer or oracles.is_perfect(tree, profile_in(answer, tree))
        if "every" in asked:
            endings = [oracles.ending(tree, x) for x in profiles]
            pure = [
                x
                for x in oracles.pure_profiles(tree, list(tree.members))
                if oracles.is_nash(tree, x)
            ]
            assert all(oracles.ending(tree, x) in endings for x in pure)
        elif asked:
            assert f"Find {len(answers)} " in asked
        counts = re.findall(r"([\d,]+) for", key(questions, "How many")[2][0])
        for player, said in zip(range(len(tree.players)), counts, strict=True):
            assert (
                said == f"{prod(len(x.moves) for x in tree.sets.values() if x.player == player):,}"
            )
    assert kinds == {"Solve it", "Find eve", "Find N N", "Find the", "Find a s", "How many"}


def test_a_continuum_of_outcomes_is_not_asked_for_whole():
    tree = ccq.game("Ann\n  a: Bob\n    x: 1, 1\n    y: 2, 1\n  b: 0, 0")
    assert key(tree_questions(tree), "Nash")[0].startswith("Find 2 Nash outcomes.")


def test_every_signalling_answer_has_its_kind():
    for seed in range(8):
        answers = key(tree_questions(signalling_game(seed)), "pool")[1]
        assert answers and all(
            re.search("It is (partly )?(pooling|separating)", x) for x in answers
        )


def test_the_key_to_kuhn_poker_has_every_choice():
    (answer,) = key(tree_questions(preset("kuhn-poker")), "value")[1]
    assert "Ann at [Q, check, bet]: plays 2/3 Fold + 1/3 Call" in answer
    assert answer.count("Bob at [") == 6
