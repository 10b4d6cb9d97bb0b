from itertools import product

import pytest

from ccq_tui.engine.catalogue.resolver import markov_game
from ccq_tui.views.look import DARK, LIGHT, TERMINAL, blend
from ccq_tui.views.markov.pitch import Arrow, Frame, Pitch, Trail, still
from tests.views.screen import cells, find, lines, targets, text_at

NAMES = ["soccer", "soccer-4x5", "gg1", "gg2"]
SIZES = [(44, 12), (61, 19), (90, 24), (51, 40)]


def drawn(name, size, frame=None, banner=None, selected=None):
    game = markov_game(name)
    return Pitch(game.board, *size, DARK).draw(frame or still(game, game.home), banner, selected)


def box(places):
    """Left, top, width and height."""
    xs, ys = zip(*places)
    return min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1


def figure(canvas, player):
    colour = DARK.players[player]
    return [
        place
        for place, cell in cells(canvas).items()
        if cell.paper == colour or (cell.ink == colour and not cell.style.bold)
    ]


@pytest.mark.parametrize(("name", "size"), list(product(NAMES, SIZES)))
def test_equal_cells_tile_a_framed_pitch_in_the_middle(name, size):
    board, canvas = markov_game(name).board, drawn(name, size)
    places, shown = targets(canvas), cells(canvas)
    inside = set(product(range(board.rows), range(board.columns)))
    assert set(places) == inside | board.goals[0] | board.goals[1]
    left, top, wide, tall = box(places[0, 0])
    for (row, column), found in places.items():
        # Of a goal that is off the board, at least half shows.
        x, end = max(left + column * wide, 0), min(left + (column + 1) * wide, size[0])
        assert box(found) == (x, top + row * tall, end - x, tall) and end - x >= wide // 2
    right, bottom = left + wide * board.columns, top + tall * board.rows
    assert size[0] - right - left in (0, 1) and size[1] - bottom - top in (0, 1)
    across = board.columns + (name == "soccer-4x5")
    widest = (size[0] - 2) // across
    assert wide == min(widest, 3 * tall + 2) and 3 * tall <= 2 * widest
    assert (tall + 1) * board.rows + 2 > size[1] or 3 * (tall + 1) > 2 * widest
    for x, side, corners in ((left - 1, "▐", "▗▝"), (right, "▌", "▖▘")):
        assert text_at(shown, [(x, top - 1), (x, bottom)]) == corners
        edge = [(x, y) for y in range(top, bottom) if canvas.at(x, y) is None]
        assert set(text_at(shown, edge)) == {side}
    for y, side in ((top - 1, "▄"), (bottom, "▀")):
        assert lines(canvas)[y].strip()[1:-1] == side * (right - left)


@pytest.mark.parametrize(("name", "size"), list(product(NAMES, SIZES[1:3])))
def test_goals_barriers_and_grass_are_marked(name, size):
    game, canvas = markov_game(name), drawn(name, size)
    board, shown, grass = game.board, cells(canvas), {}
    for cell, places in targets(canvas).items():
        if cell in game.states[game.home].cells:
            top = text_at(shown, places[: box(places)[2]])
            assert (top[0] == top[-1] == "╍") == (cell in board.barriers)
            continue
        (paper,), text = {shown[x].paper for x in places}, text_at(shown, places)
        scorers = [player for player in (0, 1) if cell in board.goals[player]]
        if not scorers:
            x, y, wide, tall = box(places)
            assert text.strip() == shown[x + wide // 2, y + tall // 2].character == "·"
            assert grass.setdefault(sum(cell) % 2, paper) == paper
            continue
        colour = DARK.accent if len(scorers) == 2 else DARK.players[scorers[0]]
        assert paper == DARK.tint(colour, 0.25 if sum(cell) % 2 else 0.2)
        label = "goal" if len(scorers) == 2 else f"{'AB'[scorers[0]]} scores"
        label = label if len(label) <= box(places)[2] else label[0]
        assert text.strip("┼") == (label if cell == min(board.goals[scorers[0]]) else "")
        assert text.find(label) < box(places)[2]
    assert grass == {0: DARK.grass, 1: blend(DARK.grass, DARK.good, 0.1)}


@pytest.mark.parametrize(
    ("size", "tall", "wide"),
    [
        ((30, 4), 1, 3), ((30, 6), 2, 3), ((29, 8), 2, 3), ((30, 8), 3, 5), ((45, 12), 3, 5),
        ((46, 12), 5, 7), ((66, 16), 5, 7), ((70, 16), 6, 9), ((121, 23), 6, 9),
    ],
)  # fmt: skip
@pytest.mark.parametrize("ball", [0, 1])
def test_players_grow_with_their_cells_and_the_ball_is_at_the_carriers_feet(size, tall, wide, ball):
    places = (0, 2), (1, 1)
    canvas = drawn("soccer", size, Frame(places, ball), selected=ball)
    shown, room = cells(canvas), targets(canvas)
    for player, cell in enumerate(places):
        x, y, *extent = box(figure(canvas, player))
        left, top, across, down = box(room[cell])
        assert extent == [wide, tall]
        assert (left + across - x - wide) - (x - left) in (0, 1)
        assert (y - top) - (top + down - y - tall) in (0, 1)
        shirt = [place for place in room[cell] if shown[place].paper == DARK.players[player]]
        assert text_at(shown, shirt) == ("[{}]" if player == ball else " {} ").format("AB"[player])
        assert shirt[1] == (x + wide // 2, y + tall // 2 - (tall == 2))
        if player == ball:
            found = [place for place, x in shown.items() if x.ink == DARK.ink]
            bx, by, b_wide, b_tall = box(found)
            assert text_at(shown, found) == ("▄██▄▀██▀" if tall == 6 else "●")
            assert bx == (x + wide if player else x - b_wide)
            assert by + b_tall == y + tall


def test_players_and_the_ball_move_smoothly_between_cells():
    def shirt_and_ball(*frame):
        canvas = drawn("soccer", (50, 10), Frame(*frame))
        return [*find(canvas, " A ")[0], *find(canvas, "●")[0]]

    start, end = shirt_and_ball(((0, 1), (1, 3)), 0), shirt_and_ball(((1, 2), (1, 3)), 0)
    assert shirt_and_ball(((0.5, 1.5), (1, 3)), 0) == [(a + b) / 2 for a, b in zip(start, end)]
    passed, passing = (shirt_and_ball(((0, 1), (1, 3)), share) for share in (1, 0.5))
    assert passing == [(a + b) / 2 for a, b in zip(start, passed)]


@pytest.mark.parametrize("player", [0, 1])
def test_only_the_runner_changes_its_legs(player):
    places = (0, 2), (1, 1)
    running = Frame(places, None, (player == 0, player == 1))
    before, after = (cells(drawn("soccer", (50, 10), x)) for x in (Frame(places, None), running))
    canvas = drawn("soccer", (50, 10), running)
    assert {canvas.at(*x) for x in before if before[x] != after[x]} == {places[player]}
    assert "●" not in canvas.plain


def test_both_players_show_in_a_shared_goal():
    canvas = drawn("gg2", (80, 17), Frame(((0, 1), (0, 1)), None))
    a, b = (box(figure(canvas, player)) for player in (0, 1))
    left, _, wide, _ = box(targets(canvas)[0, 1])
    assert a[1:] == b[1:] and b[0] - a[0] == 8
    assert a[0] + b[0] + b[2] == 2 * left + wide


@pytest.mark.parametrize(("size", "rows"), [((60, 8), 1), ((60, 10), 3), ((91, 25), 3)])
def test_the_banner_is_across_the_middle(size, rows):
    canvas = drawn("soccer", size, banner=("DRAW", "#123456"))
    x, y, wide, tall = box(place for place, x in cells(canvas).items() if x.paper == "#123456")
    assert (wide, tall) == (8, rows) and find(canvas, "DRAW") == [(x + 2, y + rows // 2)]
    assert size[0] - wide - 2 * x in (0, 1) and size[1] - tall - 2 * y in (1, 2)


def test_a_narrow_goal_has_a_shorter_label():
    assert "A scores" in drawn("soccer", (34, 8)).plain
    assert "┼B┼" in drawn("soccer", (33, 8)).plain
    assert "·" not in drawn("soccer", (33, 4)).plain and "·" in drawn("soccer", (33, 6)).plain


def test_tints_run_from_the_paper_to_the_colour():
    assert blend("#000000", "#c86428", 0.25) == "#32190a"
    for look in (DARK, LIGHT):
        assert (look.tint(look.good, 0.004), look.tint(look.good, 1)) == (look.paper, look.good)
        assert look.tint(look.good, 0.254) == blend(look.paper, look.good, 0.25)
    assert not TERMINAL.tint(TERMINAL.good, 0.5)


@pytest.mark.parametrize("size", [(50, 15), (100, 28)])
def test_a_trail_shows_the_coin_and_each_arrow_on_its_line(size):
    game = markov_game("soccer")
    trail = Trail((Arrow(0, (0, 2), "W", True), Arrow(1, (0, 1), "S", False)), 1)
    canvas = Pitch(game.board, *size, DARK).draw(Frame(((0, 2), (1, 1)), 1), None, None, trail)
    ((x, y),), ((across, down),) = find(canvas, "2◀✸"), find(canvas, "1▼")
    assert (canvas.at(x, y), canvas.at(x + 2, y)) == ((0, 1), (0, 2))
    assert (canvas.at(across, down), canvas.at(across, down + 1)) == ((0, 1), (1, 1))
    assert "The coin says B moves first" in canvas.plain
