"""Random tables in every syntax read back the same, and with one bad cell are refused by place."""

import re
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ccq_tui import InputError
from ccq_tui.engine.catalogue.layouts.grid import LoneMatrixError
from ccq_tui.engine.catalogue.tables.parse import parse_game
from tests.engine.table.syntaxes import SYNTAXES

LABELS = [
    "Up", "x", "Do not enter", "Don't talk", "Stay out of the market", "Plan 1", "Plan 2", "q = 3",
    "Note", "Value", "Table", "Player", "Source: wait", "Yes, please", "T,P", "50% off", "a_b & c",
    "[/]", "=1+1", "α", "Zoë", "尘挤", "#1", "7", "12", "Wait.", "Hawk (bold)", "$5 bid", "2nd",
]  # fmt: skip
PAIRS = ["{},{}", "{}, {}", "({}, {})", "({},{})", "{}*, {}", "**{}**, {}", "${}, ${}"]
BAD_PAIRS = ["", "6.6", "66", "3,x", "x", "?", "k,-k", "3,", "1,2,3", "3,1/0", "n/a", "O,4"]
BAD_NUMBERS = ["", "x", "?", "3x", "1/0", "3-", "l2", "3.4.5"]
numbers = st.integers(-20, 20).map(str) | st.sampled_from(["1/3", "-2/7", "0.5", "-12.25", "150"])


@st.composite
def tables(draw, least=1):
    rows, columns = (
        draw(st.lists(st.sampled_from(LABELS), min_size=least, max_size=4, unique=True))
        for _ in range(2)
    )
    a, b = ([[draw(numbers) for _ in columns] for _ in rows] for _ in range(2))
    return rows, columns, a, b


def exact(*matrices):
    return tuple(tuple(tuple(map(F, line)) for line in matrix) for matrix in matrices)


def grid_of(table, form):
    """`form` is how a pair is written, or None for two stacked matrices."""
    rows, columns, a, b = table
    pairs = [[form.format(*pair) for pair in zip(*lines)] for lines in zip(a, b)] if form else None
    first, *second = (
        [["", *columns], *([label, *line] for label, line in zip(rows, matrix))]
        for matrix in ([pairs] if form else [a, b])
    )
    return [*first, [], *second[0]] if second else first


@pytest.mark.parametrize("syntax", SYNTAXES)
@given(table=tables(least=2), form=st.sampled_from([*PAIRS, None, None]))
def test_a_table_reads_back_the_same(syntax, table, form):
    game = parse_game(SYNTAXES[syntax](grid_of(table, form)))
    assert game.payoffs == exact(*table[2:])
    assert game.labels == (tuple(table[0]), tuple(table[1]))


@pytest.mark.parametrize("syntax", SYNTAXES)
@given(table=tables(least=2), form=st.sampled_from([*PAIRS, None, None]), data=st.data())
def test_one_damaged_cell_is_refused_by_its_place(syntax, table, form, data):
    grid = grid_of(table, form)
    row = data.draw(st.sampled_from([n for n, cells in enumerate(grid) if cells and cells[0]]))
    column = data.draw(st.integers(1, len(table[1])))
    grid[row][column] = data.draw(st.sampled_from(BAD_PAIRS if form else BAD_NUMBERS))
    with pytest.raises(InputError) as refusal:
        parse_game(SYNTAXES[syntax](grid))
    second = row > len(table[0])
    line = row + 1 + {"markdown": 1, "latex": 1 + 2 * second}.get(syntax, 0)
    assert re.match(rf"(Line|Row) {line}, cell {column}:", str(refusal.value))
    assert not isinstance(refusal.value, LoneMatrixError) or refusal.value.doubt


@given(
    tables(), st.sampled_from(["lists", "named", "pairs", "numpy", "matlab", "lrsnash"]), st.data()
)
def test_matrices_in_code_read_back_and_are_refused_when_damaged(table, syntax, data):
    def write(a, b):
        if syntax == "pairs":
            lines = (", ".join(f"({x}, {y})" for x, y in zip(*pair)) for pair in zip(a, b))
            return "[" + ",\n ".join(f"[{line}]" for line in lines) + "]"
        if syntax == "lrsnash":
            return f"{len(a)} {len(a[0])}\n\n" + "\n".join(" ".join(line) for line in a + b)
        if syntax == "matlab":
            return "\n".join(
                f"{n} = [{'; '.join(map(' '.join, m))};];" for n, m in zip("AB", (a, b))
            )
        first, second = (
            str(np.array(m) if syntax == "numpy" else m).replace("'", "") for m in (a, b)
        )
        return f"A = np.array({first})\nB = {second}" if syntax == "named" else f"{first}\n{second}"

    a, b = table[2:]
    if syntax == "lrsnash" or len(a) > 1:
        assert parse_game(write(a, b)).payoffs == exact(a, b)
    if min(len(a), len(a[0])) > 1:
        i, j = (data.draw(st.integers(0, count - 1)) for count in (len(a), len(a[0])))
        data.draw(st.sampled_from([a, b]))[i][j] = bad = data.draw(st.sampled_from(["x", "1/0"]))
        with pytest.raises(InputError, match=f"(?i)(line|row) \\d.*'.*{bad}"):
            parse_game(write(a, b))


@given(tables(least=2), st.sampled_from(list(SYNTAXES)), st.data())
def test_a_line_for_each_outcome(table, syntax, data):
    rows, columns, a, b = table
    grid = [["first", "second", "payoff_1", "payoff_2"]]
    grid += [[r, c, a[i][j], b[i][j]] for i, r in enumerate(rows) for j, c in enumerate(columns)]
    game = parse_game(SYNTAXES[syntax](grid))
    assert (game.payoffs, game.labels) == (exact(a, b), (tuple(rows), tuple(columns)))
    row = data.draw(st.integers(1, len(grid) - 1))
    with pytest.raises(InputError, match="no line for the outcome"):
        parse_game(SYNTAXES[syntax](grid[:row] + grid[row + 1 :]))
    grid[row][3] = "3x"
    with pytest.raises(InputError, match="cell 4: '3x'"):
        parse_game(SYNTAXES[syntax](grid))


@given(tables(least=2), st.sampled_from([" ", ","]), st.booleans(), st.data())
def test_damage_with_no_header_to_go_by_never_gives_a_game(table, separator, labelled, data):
    grid = [row[not labelled :] for row in grid_of(table, "{},{}")[1:]]
    row = data.draw(st.sampled_from(grid))
    row[data.draw(st.integers(labelled, len(row) - 1))] = data.draw(st.sampled_from(BAD_PAIRS))
    text = SYNTAXES["csv"](grid) if separator == "," else "\n".join(map(" ".join, grid))
    with pytest.raises(InputError):
        parse_game(text)
