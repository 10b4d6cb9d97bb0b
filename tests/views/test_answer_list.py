"""The list keeps the chosen answer in sight, and the working says when there is more."""

from fractions import Fraction as F

import pytest
from rich.text import Text

from ccq_tui.views.look import DARK
from ccq_tui.views.table.answer_list import MORE, draw_answers, draw_working
from ccq_tui.views.table.answers import TableAnswer
from tests.views.screen import cells, find, lines, targets

ANSWERS = [TableAnswer("top", Text("Heading"))] + [
    TableAnswer(str(n), Text(f"answer{n}"), list, "●U"[n % 2] if n % 3 else "", (F(n), F(-n, 11)))
    for n in range(1, 10)
]


@pytest.mark.parametrize("height", [4, 5, 6, 10, 12])
def test_each_line_is_its_answers_and_the_chosen_one_is_always_shown(height):
    for index, chosen in enumerate(ANSWERS[1:], 1):
        canvas = draw_answers(ANSWERS, chosen, 40, height, DARK)
        shown, rows = cells(canvas), lines(canvas)
        # Two more lines show beneath the chosen one, if there are any.
        first = max(0, min(index + 3, len(ANSWERS)) - height)
        assert find(canvas, "▲") == ([(39, 0)] if first else [])
        assert find(canvas, "▼") == ([(39, height - 1)] if first + height < len(ANSWERS) else [])
        for y, answer in enumerate(ANSWERS[first : first + height]):
            words, clicked = rows[y].strip("▲▼").split(), [canvas.at(x, y) for x in range(40)]
            if not answer.why:
                assert rows[y].rstrip() == "Heading" and not any(clicked)
                continue
            assert words == [answer.mark or "·", answer.text.plain, *map(str, answer.payoffs)]
            assert all(hit is answer for hit in clicked) and rows[y].startswith(" ".join(words[:2]))
            assert {bool(shown[x, y].paper) for x in range(40)} == {answer is chosen}
            assert bool(shown[0, y].style.reverse) == (answer is chosen)
            assert (shown[0, y].ink == DARK.good) == (answer.mark == "●")
            assert rows[y][:39].endswith(words[3].rjust(len(" -1/11")))
            assert (shown[32, y].ink, shown[38, y].ink) == DARK.players


def test_a_long_mix_breaks_between_terms_and_keeps_clear_of_the_payoffs():
    mix = " + ".join(f"1/6 S{n}" for n in range(6))
    answer = TableAnswer("mix", Text(f"{mix}\nUp"), list, "●", (F(1234), F(5678)))
    for width in range(25, 60):
        canvas = draw_answers([answer], None, width, 8, DARK)
        first, *rest, last = (row[2:].rstrip() for row in lines(canvas) if row.strip())
        assert first.endswith(" 1234 5678") and last == "Up"
        rows = [first[:-10].rstrip(), *rest]
        assert " ".join(rows) == mix and all(row.endswith("+") for row in rows[:-1])
        for row, below, room in zip(rows, rest, [width - 13] + [width - 3] * 9):
            term = below[: len("1/6 S0 +")]
            assert len(row) <= room < len(f"{row} {term}")


def test_text_that_cannot_break_is_cut_and_a_sentence_is_wrapped():
    cut = TableAnswer("cut", Text("x" * 50 + "\ny" * 20), list, "U", (F(1), F(1, 3**40)))
    rows = [row.split() for row in lines(draw_answers([cut], None, 40, 12, DARK)) if row.strip()]
    assert rows[0][1].endswith("x…") and rows[0][2] == "1" and len(rows) == 8
    assert float(rows[0][3].lstrip("≈")) == pytest.approx(3**-40, rel=0.3, abs=0)
    sentence = TableAnswer("words", Text("word " * 19 + "end"), list)
    assert draw_answers([sentence], None, 30, 9, DARK).plain.count("word") == 19


@pytest.mark.parametrize("count", [1, 2, 3])
@pytest.mark.parametrize("height", [3, 4])
def test_the_working_wraps_and_points_to_what_does_not_fit(count, height):
    canvas = draw_working([Text("abcd efghi jklm")] * count, 10, height, DARK)
    expected = ["abcd", "efghi", "jklm"] * count
    assert [row[:9].strip() for row in lines(canvas)] == [*expected, ""][:height]
    assert find(canvas, "▼") == ([(9, height - 1)] if len(expected) > height else [])
    assert len(targets(canvas)[MORE]) == 10 * height
