"""One game, in every arrangement and at several shapes, reads the same with nothing left over."""

from itertools import product

import numpy as np
import pandas as pd
import pytest

import ccq_tui as ccq
from ccq_tui import InputError
from ccq_tui.engine.catalogue.tables.parse import parse_game
from ccq_tui.engine.catalogue.tables.reading import Reading
from tests.engine.table.syntaxes import SYNTAXES

SHAPES = [(2, 2), (2, 3), (3, 2), (3, 3), (4, 2), (2, 5), (5, 4)]
SHEETS = ["csv", "semicolons", "tabs"]


class Table:
    def __init__(self, height, width):
        numbers = np.random.default_rng([height, width]).permutation(range(-9, 60))
        self.matrices = numbers[: 2 * height * width].reshape(2, height, width)
        self.a, self.b = self.matrices.astype(str).tolist()
        self.rows = ["Top", "Mid", "Low", "Far", "Out"][:height]
        self.columns = ["West", "East", "Near", "Back", "Side"][:width]
        self.cells = list(product(range(height), range(width)))
        self.pairs = [[f"({x}, {y})" for x, y in zip(*z)] for z in zip(self.a, self.b)]

    def labelled(self, lines):
        return [[label, *line] for label, line in zip(self.rows, lines)]

    def headed(self, lines, corner=""):
        return [[corner, *self.columns], *self.labelled(lines)]

    def interleaved(self, first, second):
        return self.labelled([x for pair in zip(*z) for x in pair] for z in zip(first, second))

    def beside(self, first, second):
        return self.labelled([*x, *y] for x, y in zip(first, second))

    def over(self, *names):
        return ["", *(x for name in names for x in [name, *[""] * (len(self.columns) - 1)])]

    def outcomes(self, order):
        lines = ((self.rows[i], self.columns[j], self.a[i][j], self.b[i][j]) for i, j in self.cells)
        return [[line[n] for n in order] for line in lines]

    def check(self, game, rows=True, columns=True, players=("Row", "Column")):
        assert np.array_equal(np.array(game.payoffs, dtype=int), self.matrices)
        assert (game.labels[0] == tuple(self.rows)) == rows
        assert (game.labels[1] == tuple(self.columns)) == columns
        assert (game.players, game.skipped) == (players, ())


def spread(names, filler=None):
    return ["", *(x for name in names for x in (name, name if filler is None else filler))]


LABELLED = {
    "pairs": lambda t: t.headed(t.pairs),
    "pairs under a word": lambda t: t.headed(t.pairs, "Move"),
    "pairs with no corner": lambda t: [t.columns, *t.labelled(t.pairs)],
    "pairs in a margin": lambda t: [[], *(["", "", *line] for line in t.headed(t.pairs))],
    "pairs with gaps": lambda t: [x for line in t.headed(t.pairs) for x in (line, [])],
    "stacked": lambda t: [*t.headed(t.a), [], *t.headed(t.b)],
    "stacked with no gap": lambda t: t.headed(t.a) + t.headed(t.b),
    "stacked under one header": lambda t: t.headed(t.a) + t.labelled(t.b),
    "stacked, B first": lambda t: [["Player 2"], *t.headed(t.b), ["Player 1"], *t.headed(t.a)],
    "past an empty column": lambda t: [[*x, "", *y] for x, y in zip(t.headed(t.a), t.headed(t.b))],
    "past two, in a margin": lambda t: [
        ["", *x, "", "", *y] for x, y in zip(t.headed(t.a), t.headed(t.b))
    ],
    "side by side": lambda t: [["", *t.columns * 2], *t.beside(t.a, t.b)],
    "merged headings": lambda t: [spread(t.columns, ""), *t.interleaved(t.a, t.b)],
    "doubled headings": lambda t: [spread(t.columns), *t.interleaved(t.a, t.b)],
    "unquoted pairs": lambda t: [["", *t.columns], *t.interleaved(t.a, t.b)],
    "outcomes": lambda t: t.outcomes([0, 1, 2, 3]),
    "outcomes by column": lambda t: [["col", "row", "u2", "u1"], *t.outcomes([1, 0, 3, 2])],
    "outcomes by player": lambda t: [["a", "u1", "b", "u2"], *t.outcomes([0, 2, 1, 3])],
    "outcomes with pairs": lambda t: [[r, c, f"({x}, {y})"] for r, c, x, y in t.outcomes(range(4))],
    "outcomes, moves joined": lambda t: [[f"{r} {c}", *z] for r, c, *z in t.outcomes(range(4))],
    "outcomes, indexed": lambda t: [
        ["", "a", "b", "x", "y"],
        *([str(n), *line] for n, line in enumerate(t.outcomes(range(4)))),
    ],
}


@pytest.mark.parametrize("layout", LABELLED)
def test_labelled_layouts(layout):
    for shape, syntax, title in product(SHAPES, SHEETS, ("", "Entry")):
        table = Table(*shape)
        grid = [[title], [], *LABELLED[layout](table)]
        table.check(game := parse_game(SYNTAXES[syntax](grid[0 if title else 2 :])))
        assert game.title == title


UNLABELLED = {
    "pairs": lambda t: t.pairs,
    "stacked": lambda t: [*t.a, [], *t.b],
    "captioned": lambda t: [["A"], *t.a, ["B"], *t.b],
    "captioned, B first": lambda t: [["Column player"], *t.b, [], ["Row player"], *t.a],
    "commented": lambda t: [*t.a, [], [], *t.b],
    "sized": lambda t: [[str(len(t.rows)), str(len(t.columns))], [], *t.a, [], *t.b],
}


@pytest.mark.parametrize("layout", UNLABELLED)
def test_unlabelled_layouts(layout):
    for shape, syntax in product(SHAPES, [*SHEETS, "spaces"]):
        table = Table(*shape)
        grid = UNLABELLED[layout](table)
        write = SYNTAXES.get(syntax, lambda grid: "\n".join(map(" ".join, grid)))
        table.check(parse_game(write(grid)), rows=False, columns=False)


NAMED = {
    "in the corner": lambda t: t.headed(t.pairs, "Ann \\ Bob"),
    "as in a textbook": lambda t: [
        ["", "", "Bob"],
        *([name, *line] for name, line in zip(["", "Ann", "", "", "", ""], t.headed(t.pairs))),
    ],
    "over the halves": lambda t: [t.over("Ann", "Bob"), ["", *t.columns * 2], *t.beside(t.a, t.b)],
    "under the headings": lambda t: [
        spread(t.columns, ""),
        ["", *["Ann", "Bob"] * len(t.columns)],
        *t.interleaved(t.a, t.b),
    ],
}


@pytest.mark.parametrize("layout", NAMED)
def test_layouts_that_name_the_players(layout):
    for shape, syntax in product([x for x in SHAPES if x[1] > 2], SHEETS):
        table = Table(*shape)
        table.check(parse_game(SYNTAXES[syntax](NAMED[layout](table))), players=("Ann", "Bob"))


@pytest.mark.parametrize("shape", SHAPES)
def test_typed_tables(shape):
    table = Table(*shape)
    for gap, indent in product((" ", "  ", "\t"), ("", "      ")):
        pairs = [gap.join(x).replace(", ", ",") for x in table.labelled(table.pairs)]
        table.check(parse_game("\n".join([indent + gap.join(table.columns), *pairs])))
        table.check(parse_game("\n".join(pairs)), columns=False)
    lines = [*table.columns, *(cell for line in table.labelled(table.pairs) for cell in line)]
    table.check(parse_game("\n".join(lines)))
    bare = "; ".join(" ".join(f"{x},{y}" for x, y in zip(*z)) for z in zip(table.a, table.b))
    table.check(parse_game(bare), rows=False, columns=False)


@pytest.mark.parametrize("shape", SHAPES)
def test_python_objects_and_their_printed_forms(shape):
    table = Table(*shape)
    a, b = table.matrices.tolist()
    pairs = [list(zip(*lines)) for lines in zip(a, b)]
    frames = [pd.DataFrame(x, index=table.rows, columns=table.columns) for x in (a, b, pairs)]
    nested = frames[2].to_dict("index")
    flat = {(r, c): paid for r, line in nested.items() for c, paid in line.items()}
    long = pd.DataFrame([[*key, *paid] for key, paid in flat.items()], columns=[*"abxy"])
    for source in (frames[2], frames[2].reset_index(), long, repr(nested), repr(flat)):
        table.check(ccq.game(source))
    table.check(ccq.game(f"{frames[0]}\n\n{frames[1]}"))
    table.check(ccq.game(str(frames[2])))
    for text in (
        repr(pairs),
        f"A = {a}; B = {b}",
        f"B = np.array({b})\nA = {a}",
        str({"A": a, "B": b}),
    ):
        table.check(ccq.game(text), rows=False, columns=False)


@pytest.mark.parametrize("shape", SHAPES)
def test_one_matrix_is_zero_sum_only_on_request(shape):
    table = Table(*shape)
    table.matrices[1] = -table.matrices[0]
    outcomes = [["row", "column", "payoff"], *table.outcomes(range(3))]
    for grid, syntax in product((table.headed(table.a), outcomes), [*SHEETS, "right-aligned"]):
        table.check(parse_game(SYNTAXES[syntax](grid), Reading(zero_sum=True)))
        with pytest.raises(InputError, match="single numbers"):
            parse_game(SYNTAXES[syntax](grid))


@pytest.mark.parametrize("shape", SHAPES[1:])
def test_a_row_of_the_wrong_length_is_named_with_its_counts(shape):
    table, (height, width) = Table(*shape), shape
    for row, count in product(range(1, height + 1), (width - 1, width + 1)):
        grid = table.headed(table.pairs)
        grid[row] = [*grid[row], "(1, 1)"][: count + 1]
        with pytest.raises(InputError) as refusal:
            parse_game(SYNTAXES["csv"](grid))
        assert str(refusal.value) in (
            f"Line {row + 1}, cell {min(count, width) + 1}: the row has {count} payoff "
            f"cell{'s' if count > 1 else ''} after '{table.rows[row - 1]}', but the table has "
            f"{width} columns.",
            f"Line 1 has {width} labels for {count} columns.",
        )


@pytest.mark.parametrize("shape", SHAPES)
def test_two_matrices_that_differ_are_refused_with_both_shapes(shape):
    table, (height, width) = Table(*shape), shape
    grid = [["A"], *table.a, ["B"], *table.b, table.b[0]]
    cause = f"is {height}x{width}, but the one from line {height + 3} on is {height + 1}x{width}"
    with pytest.raises(InputError, match=cause):
        parse_game(SYNTAXES["csv"](grid))
    grid = [*table.headed(table.a), [], *table.headed(table.b)]
    grid[-1][0] = "Other"
    with pytest.raises(InputError, match="different labels"):
        parse_game(SYNTAXES["csv"](grid))


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(
    ("name", "summary"), [("Total", sum), ("Mean", np.mean), ("max", max), ("Minimum", min)]
)
def test_a_margin_is_refused_only_if_it_is_what_it_says(shape, name, summary):
    table = Table(*shape)
    matrix = table.matrices[0] * 60
    for flip, error in product((False, True), (0, 1)):
        margin = [int(summary(x)) + error for x in (matrix if flip else matrix.T)]
        lines = (np.column_stack if flip else np.vstack)([matrix, margin]).astype(str).tolist()
        rows, columns = [*table.rows, name][: len(lines)], [*table.columns, name][: len(lines[0])]
        text = SYNTAXES["csv"]([["", *columns], *([r, *x] for r, x in zip(rows, lines))])
        if error:
            assert parse_game(text, Reading(zero_sum=True)).labels == (tuple(rows), tuple(columns))
        else:
            place = f"The column '{name}' is a" if flip else f"Line {len(lines) + 1} is a"
            with pytest.raises(InputError, match=place):
                parse_game(text, Reading(zero_sum=True))
