import re
from dataclasses import replace

import numpy as np
import pytest

from ccq_tui import Agent, MarkovGame, Outcome
from ccq_tui.engine.catalogue.resolver import markov_game
from ccq_tui.views.look import DARK
from ccq_tui.views.markov.inspector import draw_inspector, draw_mixes, inspected, points
from tests.engine.markov.samples import COLUMNS, ROWS, random_game, random_mixes
from tests.engine.play.samples import series_of
from tests.views.screen import cells, find, lines

SOCCER = markov_game("soccer")


def mixes_of(series, *rest):
    return draw_mixes(series, [x.name if x else "You" for x in series.policies], *rest)


def agent_for(game, seed, mixes=None, scale=1):
    """With tables that have nothing to do with its policy, so that neither can stand in."""
    rng, (states, *actions) = np.random.default_rng(seed), game.shape
    agent = Agent.from_policy(game, mixes or random_mixes(game, seed), f"Agent{'XYZ'[seed]}")
    q, values = (scale * rng.uniform(-1, 1, (states, 2, *more)) for more in (actions, ()))
    return replace(agent, q=q, values=values)


def steady(game, *mixes):
    return tuple(np.tile(mix, (game.shape[0], 1)) for mix in mixes)


def halves(canvas):
    """The lines under A's heading, and under B's."""
    rows, (_, split) = lines(canvas), min(find(canvas, " B "))
    return [[row.strip() for row in part if row.strip()] for part in (rows[:split], rows[split:])]


def heat_map(canvas, number):
    """The title, and each figure's text and background by its row's and its column's names."""
    corners, rows, shown = find(canvas, "A╲B"), lines(canvas), cells(canvas)
    (left, top), right = corners[number], [*corners, (canvas.width, 0)][number + 1][0]
    headings, found = list(re.finditer(r"\S+", rows[top][left:right]))[1:], {}
    for y in range(top + 1, canvas.height):
        if words := list(re.finditer(r"\S+", rows[y][left:right])):
            assert shown[left, y].ink == DARK.players[0]
        for heading, word in zip(headings, words[1:], strict=bool(words)):
            x = left + word.end() - 1
            assert heading.end() == word.end() and shown[x, top].ink == DARK.players[1]
            found[words[0][0], heading[0]] = word[0], shown[x, y].paper
    return rows[top - 1][left:right].strip(), found


@pytest.mark.parametrize("zero_sum", [True, False])
@pytest.mark.parametrize(("width", "height"), [(40, 12), (61, 15)])
def test_each_seat_shows_its_own_mix_and_value(zero_sum, width, height):
    game = random_game(0, zero_sum=zero_sum)
    mixes = steady(game, [0.3, 0.7], [0.15, 0.6, 0.25])
    agents, exact = (agent_for(game, 0, mixes), agent_for(game, 1, mixes)), agent_for(game, 2)
    canvas = mixes_of(series_of(game, agents), 2, exact, False, width, height, DARK)
    for seat, (heading, *bars, worth) in enumerate(halves(canvas)):
        assert heading.split() == ["AB"[seat], agents[seat].name]
        expected = sorted(zip(mixes[seat][2], (ROWS, COLUMNS)[seat]), reverse=True)
        for line, (chance, name) in zip(bars, expected, strict=True):
            assert line.split()[::2] == [name, f"{chance:.0%}"]
            start = line.index("█")
            assert abs(line.count("█") - chance * (width - start - 5)) < 1.5
            assert cells(canvas)[find(canvas, line)[0]].ink == DARK.players[seat]
        values = [agents[seat].values[2, seat], exact.values[2, seat]][: 1 + zero_sum]
        assert re.findall("[a-z]+", worth) == ["expects", "exact"][: 1 + zero_sum]
        figures = map(float, re.findall(r"-?[\d.]+", worth))
        assert list(figures) == pytest.approx(values, abs=0.005)


def test_a_short_panel_counts_the_moves_that_it_leaves_out():
    game = random_game(0)
    agent = agent_for(game, 0, steady(game, [0.996, 0.004], [0.006, 0.694, 0.3]))
    for height, last in ((8, ["middle", "and 2 more"]), (10, ["middle", "right", "left"])):
        a, b = halves(mixes_of(series_of(game, (agent, agent)), 0, None, False, 30, height, DARK))
        assert len(a) == 3 and a[1].startswith("up") and a[2].startswith("expects")
        assert all(x.startswith(start) for x, start in zip(b[1:-1], last, strict=True))


def test_a_short_panel_puts_a_board_games_moves_on_one_line():
    agent = agent_for(SOCCER, 0, steady(SOCCER, [0.2, 0.3, 0.15, 0, 0.35], [0, 0, 0, 1, 0]))
    match, roomy = series_of(SOCCER, (agent, agent)), "stay 55%, ↓ S 30%, → E 15%"
    for width, line in ((len(roomy), roomy), (len(roomy) - 1, "·55% ↓30% →15%")):
        a, b = halves(mixes_of(match, SOCCER.home, None, False, width, 8, DARK))
        assert a[1] == line and re.fullmatch("← W +█+ +100%", b[1])
    assert len(halves(mixes_of(match, SOCCER.home, None, False, 30, 10, DARK))[0]) == 5


@pytest.mark.parametrize(
    ("game", "keys"),
    [(SOCCER, "move, space stays"), (markov_game("gg1"), "move"), (random_game(0), "Enter plays")],
)
def test_a_person_sees_the_keys_and_not_the_opponents_mix(game, keys):
    agent, exact = agent_for(game, 0), agent_for(game, 1, scale=90)
    you, rival = halves(mixes_of(series_of(game, (None, agent)), 1, exact, True, 40, 12, DARK))
    assert you[0].split() == ["A", "You"] and you[1].endswith(keys)
    assert "hidden" in rival[1] and "%" not in "".join(rival)
    assert you[2:] == [f"best play is worth {points(game, exact.values[1, 0])}"] * game.zero_sum


@pytest.mark.parametrize(("scale", "slack"), [(1, 0.0051), (90, 0.51)])
@pytest.mark.parametrize("width", [100, 131])
def test_the_maps_show_each_seats_table_and_the_joint_chances(scale, slack, width):
    game = random_game(0)
    a, b = agents = agent_for(game, 0, scale=scale), agent_for(game, 1, scale=scale)
    canvas = draw_inspector(series_of(game, agents), 2, agent_for(game, 2), width, 6, DARK)
    joint = 100 * np.outer(random_mixes(game, 0)[0][2], random_mixes(game, 1)[1][2])
    titles = "Q for A: AgentX", "Q for B: AgentY", "No signal: joint %"
    for number, table in enumerate((a.q[2, 0], b.q[2, 1], joint)):
        title, found = heat_map(canvas, number)
        assert title == titles[number]
        for ((row, column), (text, paper)), (i, j) in zip(
            found.items(), np.ndindex(2, 3), strict=True
        ):
            assert row == ROWS[i] and COLUMNS[j].startswith(column.rstrip("…"))
            value = table[i, j]
            assert abs(float(text.replace("·", "0")) - value) < (slack if number < 2 else 0.51)
            colour = DARK.accent if number == 2 else DARK.good if value > 0 else DARK.bad
            assert paper == DARK.tint(colour, 0.45 * abs(value) / abs(table).max())
    starts = [x for x, _ in find(canvas, "A╲B")]
    assert starts[2] - starts[1] == starts[1] - starts[0] and 0 < starts[0] < width / 8


def test_a_shared_signal_shows_with_moves_that_do_the_same_as_one():
    joint = np.zeros(SOCCER.shape)
    joint[:, 0, 1], joint[:, 4, 1], joint[:, 2, 0], joint[:, 3, 3] = 0.25, 0.35, 0.396, 0.004
    agent = replace(Agent.from_policy(SOCCER, joint), q=agent_for(SOCCER, 0, scale=90).q)
    canvas = draw_inspector(series_of(SOCCER, (agent, agent)), SOCCER.home, None, 90, 7, DARK)
    title, found = heat_map(canvas, 2)
    assert title == "Shared CE signal, %" and len(found) == 25
    chances = {names: text for names, (text, _) in found.items() if text != "·"}
    assert chances == {("·", "S"): "60", ("E", "·"): "40"}


def test_a_large_table_keeps_the_likeliest_actions_in_order():
    actions = [f"a{n}" for n in range(9)], [f"b{n}" for n in range(12)]
    game = MarkovGame.from_rules(
        "wide", lambda *_: [Outcome(1, 1, (1, 0), True)], states=[0], actions=actions, start=0
    )
    mixes, agent = random_mixes(game, 0), agent_for(game, 0)
    counts = []
    for width in (80, 140):
        canvas = draw_inspector(series_of(game, (agent, agent)), 0, None, width, 5, DARK)
        for number in range(3):
            rows, columns = (list(dict.fromkeys(x)) for x in zip(*heat_map(canvas, number)[1]))
            assert len(rows) == 3 and len(columns) > 1
            for names, every, mix in zip((rows, columns), actions, mixes):
                assert names == [every[n] for n in sorted(mix[0].argsort()[-len(names) :])]
        counts.append(len(columns))
    assert counts[0] < counts[1]


def test_a_seat_without_tables_borrows_the_exact_ones_or_the_rewards():
    game = random_game(0)
    exact, bare = agent_for(game, 2), Agent.from_policy(game, random_mixes(game, 0))
    match = series_of(game, (None, bare))
    for seat in (0, 1):
        assert inspected(match, seat, exact)[1] is exact.q
        name, q = inspected(match, seat, None)
        assert name == "One move" and np.array_equal(q[:, seat], game.rewards[..., seat])
    assert len(find(draw_inspector(match, 0, exact, 100, 6, DARK), "A╲B")) == 2


def test_points_suit_the_size_of_the_rewards():
    small = markov_game("soccer-4x5")
    assert (points(SOCCER, 26.9103), points(small, 0.26913)) == ("26.9", "0.269")
    assert "-" not in points(SOCCER, -1e-9) + points(small, -1e-9)


@pytest.mark.parametrize("width", [24, 37])
def test_a_long_name_uses_all_its_room_and_never_runs_into_the_next_map(width):
    game = random_game(0)
    agent = replace(agent_for(game, 0), name="x" * 60)
    match = series_of(game, (agent, agent))
    for heading, *_ in halves(mixes_of(match, 0, None, False, width, 12, DARK)):
        assert heading.endswith("x…") and len(f" {heading}") == width
    canvas = draw_inspector(match, 0, None, width + 42, 5, DARK)
    assert re.fullmatch(r" *Q for A: x+… +Q for B: x+… +No signal: joint % *", lines(canvas)[0])
