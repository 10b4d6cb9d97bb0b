"""The canvas against a plain dictionary of characters."""

from dataclasses import replace
from itertools import product

import pytest
from rich.cells import cell_len
from rich.console import Console
from rich.style import Style
from rich.text import Text

from ccq_tui.views.canvas import Canvas, bar, clip, window, wrapped
from ccq_tui.views.look import DARK, LIGHT, TERMINAL
from tests.views.screen import cells, lines, targets

GRID = set(product(range(5), range(3)))
CORNERS = list(product(range(-4, 7), range(-3, 5)))


def written(canvas):
    shown = cells(canvas)
    assert set(shown) == GRID
    return {
        place: (c.character, c.ink) for place, c in shown.items() if c.character != " " or c.ink
    }


def test_text_is_cut_at_every_edge():
    for x, y in CORNERS:
        expected = {(x + n, y): (c, "red") for n, c in enumerate("abc") if (x + n, y) in GRID}
        assert (canvas := Canvas(5, 3)).put(x, y, "abc", "red") == x + 3
        assert written(canvas) == expected
        (canvas := Canvas(5, 3)).right(x + 3, y, "abc", "red")
        assert written(canvas) == expected
        (canvas := Canvas(5, 3)).centre(x - 2, 7, y, "abc", "red")
        assert written(canvas) == expected
        if x >= 0:
            (canvas := Canvas(5, 3)).put_cells(x, y, list("abc"), ["red"] * 3)
            assert written(canvas) == expected


def test_fills_and_targets_cover_their_rectangle_and_no_more():
    for x, y in CORNERS:
        canvas, inside = Canvas(5, 3), GRID & set(product(range(x, x + 3), range(y, y + 2)))
        canvas.fill(x, y, 3, 2, "blue")
        canvas.put(0, 1, "words")
        canvas.target(x, y, 3, 2, "it")
        assert {place for place, cell in cells(canvas).items() if cell.paper == "blue"} == inside
        assert set(targets(canvas).get("it", ())) == inside


def test_the_latest_target_wins():
    canvas = Canvas(3, 1)
    for width in (3, 2, 1):
        canvas.target(0, 0, width, 1, width)
    assert [canvas.at(x, 0) for x in range(4)] == [1, 2, 3, None]


def test_a_pasted_canvas_keeps_its_colours_and_is_cut_to_fit():
    stamp = Canvas(2, 2)
    stamp.put(0, 0, "ab", "red")
    stamp.put(0, 1, "cd", "red")
    for x, y in product(range(7), range(4)):
        (canvas := Canvas(5, 3)).paste(x, y, stamp)
        moved = {(x + n % 2, y + n // 2): (c, "red") for n, c in enumerate("abcd")}
        assert written(canvas) == {place: c for place, c in moved.items() if place in GRID}


def test_styled_text_lands_after_wide_characters():
    canvas = Canvas(9, 1)
    canvas.write(1, 0, Text.assemble("合e\u0301", ("ab", "red"), "c", style="blue"))
    runs = [(s.text, s.style.color and s.style.color.name) for s in canvas.line(0)]
    assert runs == [(" ", None), ("合e\u0301", "blue"), ("ab", "red"), ("c", "blue"), ("  ", None)]
    assert canvas.line(0, Style(color="green"))[0].style.color.name == "green"


def test_only_changed_lines_are_reported():
    old, new = Canvas(3, 5), Canvas(3, 5)
    new.put(0, 0, "x")
    new.put(0, 2, " ", "red")
    new.fill(0, 4, 1, 1, "red")
    assert new.changed_lines(old) == [0, 2, 4]


def test_a_canvas_prints_line_by_line_and_may_be_empty():
    canvas, console = Canvas(3, 2), Console()
    canvas.put(1, 1, "x")
    with console.capture() as printed:
        console.print(canvas)
    assert (printed.get(), canvas.plain) == ("   \n x \n", "\n x")
    assert (lines(Canvas(-1, 1)), lines(Canvas(1, -1)), Canvas(-1, 1).width) == ([""], [], 0)


@pytest.mark.parametrize("text", ["", "a", "abcde", "合作合"])
def test_clipped_text_fits_and_says_that_it_was_cut(text):
    for width in range(8):
        shown = clip(text, width)
        if cell_len(text) <= width:
            assert shown == text
        else:
            assert cell_len(shown) == width and shown.endswith("…") == (width > 0)
            assert text.startswith(shown.rstrip(" …"))


def test_wrapping_loses_no_letter():
    for width in range(12):
        rows = [line.plain.strip() for line in wrapped(Text("one 合 three"), width)]
        assert "".join(rows).replace(" ", "") == "one合three"
        assert len(rows) > 1 and max(map(cell_len, rows)) <= max(width, 2)


def test_a_window_is_as_large_as_fits_and_centred_where_it_can_be():
    for count, room in product(range(1, 9), range(-1, 10)):
        for focus in range(count):
            shown = window(focus, count, room)
            assert focus in shown and shown.start >= 0 and shown.stop <= count
            assert len(shown) == min(max(room, 1), count)
            before, after = focus - shown[0], shown[-1] - focus
            assert (before >= after or not shown[0]) and (before < after + 2 or shown.stop == count)


def test_a_bar_is_its_share_of_the_width_to_an_eighth():
    for percent, width in product(range(-20, 130, 3), (1, 7)):
        # Unicode counts down from the full block, an eighth at a time.
        length = sum(0x2590 - ord(block) for block in bar(percent / 100, width)) / 8
        assert abs(length - width * min(max(percent / 100, 0), 1)) <= 1 / 16


def test_a_tint_mixes_the_colour_into_the_paper_if_that_is_known():
    look = replace(DARK, paper="#0000c8")
    tints = [look.tint("#c86400", strength) for strength in (0, 0.25, 1)]
    assert tints == ["#0000c8", "#321996", "#c86400"]
    assert TERMINAL.tint("red", 0.5) == ""
    assert all(look.braille and not look.decimals for look in (DARK, LIGHT, TERMINAL))
