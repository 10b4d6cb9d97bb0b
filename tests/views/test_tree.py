"""The tree shows each node's payoffs, and marks the path that was played or should be."""

import re
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given, settings

from ccq_tui import Centipede, backward_induction
from ccq_tui.views.centipede.tree import TreeMarks, draw_tree, induction_marks, play_marks
from ccq_tui.views.look import DARK
from tests.engine.play.samples import series_of, taking, turn
from tests.views.samples import PLAYERS, centipedes, seeds
from tests.views.screen import cells, find, lines, targets


def columns(canvas):
    """The columns that a click gives each node, from the top to the bottom."""
    found = {node: sorted({x for x, _ in places}) for node, places in targets(canvas).items()}
    assert all(canvas.at(xs[0], y) == n for n, xs in found.items() for y in range(canvas.height))
    return found


@settings(max_examples=30)
@given(centipedes(), seeds)
def test_each_column_holds_its_nodes_payoffs_edges_and_notes(game, seed):
    rng = np.random.default_rng(seed)
    current, ending = rng.integers(0, game.nodes + 1, 2).tolist()
    passes, takes = (frozenset(np.flatnonzero(rng.random(game.nodes) < 0.4).tolist()) for _ in "pt")
    notes = {"one": {0: "a"}, "two": {1: "b"}}
    width, height = rng.integers((56, 9), (110, 10)).tolist()
    marks = TreeMarks(0, current, ending, passes, takes, notes)
    canvas = draw_tree(game, PLAYERS, marks, width, height, DARK)
    shown, rows, spans = cells(canvas), lines(canvas), columns(canvas)
    assert list(spans) == list(range(game.nodes + 1)) and not set("◀▶") & set(canvas.plain)
    left, right = spans[0][0], spans[game.nodes][-1]
    titles = {row[:left].strip(): y for y, row in enumerate(rows) if row[:left].strip()}
    assert list(titles) == ["move", *PLAYERS, *notes]
    assert all(rows[y][:left].endswith(f"{title} ") for title, y in titles.items())
    assert abs(left - 9 - (width - 1 - right)) <= 1
    assert abs(titles["move"] - (height - 1 - titles["two"])) <= 1
    spine, payoffs = titles["move"] + 2, titles["Ann"]
    for node, xs in spans.items():
        texts = [row[xs[0] : xs[-1] + 1].strip() for row in rows]
        last, taken = node == game.nodes, node in takes or node == ending
        labels = ["end", ""] if last else [str(node + 1), f"P{node % 2 + 1}"]
        assert texts[spine - 2 : spine] == labels
        assert set(texts[spine + 1 : payoffs]) == {"┃" if taken else "│"}
        assert tuple(map(F, texts[payoffs : payoffs + 2])) == game.endings[node]
        assert texts[payoffs + 2 : payoffs + 4] == [x.get(node, "") for x in notes.values()]
        (x,) = (x for x in xs if rows[spine + 1][x] != " ")
        assert abs(2 * x - xs[0] - xs[-1]) <= 1
        for player in (0, 1):
            cell = next(shown[x, payoffs + player] for x in xs if rows[payoffs + player][x] != " ")
            assert (cell.ink, bool(cell.style.underline)) == (DARK.players[player], node == ending)
        if last:
            assert rows[spine][x:].strip() == ("┓" if taken else "╮")
            continue
        dot = "◆" if node == current else "●" if taken or node in passes else "○"
        assert (rows[spine][x], shown[x, spine].ink) == (dot, DARK.players[node % 2])
        edge = rows[spine][x + 1 : x + len(xs)].strip()
        assert set(edge) == {"━" if node in passes else "─"} and len(edge) >= len(xs) - 3
    lit = {(x, y) for x in spans[ending] for y in (payoffs, payoffs + 1)}
    assert {place for place, cell in shown.items() if cell.paper} == lit


@pytest.mark.parametrize("payoffs", ["linear", "doubling"])
@pytest.mark.parametrize("width", [50, 63])
def test_a_long_tree_shows_the_focus_and_counts_the_nodes_out_of_sight(payoffs, width):
    game = Centipede.of(15, payoffs)
    for focus in (0, 5, 14, 25, 26, 30):
        canvas = draw_tree(game, ("A very long name", "Bob"), TreeMarks(focus), width, 9, DARK)
        spans, rows = columns(canvas), lines(canvas)
        first, last = min(spans), max(spans)
        assert focus in spans and (len(spans) + 1) * len(spans[focus]) > width - 9
        assert re.findall(r"◀ (\d+) ┄┄[○]", rows[2]) == ([str(first)] if first else [])
        assert find(canvas, "▶") == ([(width - 1, 2)] if last < game.nodes else [])
        ((_, y),) = find(canvas, "A very …")
        said = [float(word.lstrip("≈")) for word in rows[y][spans[first][0] :].split()]
        assert said == pytest.approx(game.floats[first : last + 1, 0], rel=0.001)


@pytest.mark.parametrize("seat", [0, 1])
def test_an_agents_plan_is_shown_after_the_round_and_its_chances_when_allowed(seat):
    agent = taking([0, 0, 1e-9, 1e-9, 1, 1])
    series = series_of(Centipede.of(3), (None, agent) if seat else (agent, None), 2, 0)
    plan = dict(zip(range(seat, 6, 2), ["pass", "pass", "take"]))
    chances = dict(zip(plan, ["0%", "0%", "100%"]))
    for _ in range(2):
        if series.round_over:
            series.next_round()
        for node in range(5 + seat):
            passed = frozenset(range(node))
            assert play_marks(series, None, False) == TreeMarks(node, node, passes=passed)
            assert play_marks(series, 0, False).focus == 0
            turn(series, "Pass")
        for allowed in (False, True):
            notes = {"its plan": plan} | ({"it takes": chances} if allowed else {})
            expected = TreeMarks(node, None, node, passed, notes=notes)
            assert play_marks(series, None, allowed) == expected


@given(centipedes())
def test_induction_marks_the_best_choices_back_to_the_node(game):
    steps = backward_induction(game).steps
    for node in range(game.nodes):
        marks = induction_marks(game, node)
        assert (marks.focus, marks.current, marks.ending) == (node, node, None)
        assert (
            set(marks.notes["best"]) == marks.takes | marks.passes == set(range(node, game.nodes))
        )
        for n, word in marks.notes["best"].items():
            may = {"take": (True, False), "pass": (False, True), "tie": (True, True)}[word]
            assert may == (n in marks.takes, n in marks.passes)
            assert may == (steps[n].may_take, steps[n].may_pass)


@pytest.mark.parametrize("node", range(7))
def test_the_pot_is_both_payoffs_to_scale_and_is_gold_as_far_as_play_has_come(node):
    game = Centipede.of(3, "doubling")
    canvas = draw_tree(game, PLAYERS, TreeMarks(node, node), 78, 17, DARK)
    shown, ((_, foot),) = cells(canvas), find(canvas, "pot")
    for n, xs in columns(canvas).items():
        pile = [shown[xs[len(xs) // 2], y] for y in range(foot + 1)]
        eighths = sum(" ▁▂▃▄▅▆▇█".find(x.character) for x in pile if x.character in "▁▂▃▄▅▆▇█")
        assert eighths == 2**n and (pile[-1].ink == DARK.series[2]) == (n <= node)
        above = " ".join(row[xs[0] : xs[-1] + 1] for row in lines(canvas)[:foot])
        assert F(re.search(r"[\d.]+", above)[0]) == sum(game.endings[n])
    losses = Centipede.custom([(1, -2), (0, 0), (3, 3)])
    assert "pot" not in draw_tree(losses, PLAYERS, TreeMarks(0), 78, 17, DARK).plain
