"""Each documented limit admits its last case, and refuses the next by name."""

import numpy as np
import pytest

from ccq_tui import InputError, MatrixGame, solve
from ccq_tui.engine.catalogue.tables.parse import parse_game
from ccq_tui.engine.catalogue.tables.reading import Reading
from ccq_tui.engine.core.numbers import parse_number, parse_whole, to_fraction
from ccq_tui.engine.table.game import require_size


@pytest.mark.parametrize(
    ("read", "most", "cause"),
    [
        (lambda n: MatrixGame.of([[0] * n], [[0] * n]), 2000, "2,000 strategies"),
        (lambda n: require_size(n, 1000), 400, "400,000 cells"),
        (lambda n: parse_number(f"1e{n}"), 400, "400 digits"),
        (lambda n: parse_number(f"1e-{n}"), 400, "400 digits"),
        (lambda n: parse_number("9" * n), 400, "400 digits"),
        (lambda n: to_fraction(-(10**n)), 400, "400 digits"),
    ],
)
def test_a_limit_is_exact(read, most, cause):
    read(most)
    with pytest.raises(InputError, match=cause):
        read(most + 1)


def test_vertices_are_listed_for_up_to_ten_cells():
    assert len(solve(*np.zeros((2, 1, 10))).vertices) == 10
    assert solve(*np.zeros((2, 1, 11))).vertices is None


@pytest.mark.parametrize("excess", [-1, 1])
@pytest.mark.parametrize(("i", "j"), list(np.ndindex(2, 3)))
def test_a_game_said_to_be_zero_sum_is_refused_at_the_cell_that_is_not(i, j, excess):
    cells = [["(2,-2)"] * 3 for _ in range(2)]
    cells[i][j] = f"(2,{excess - 2})"
    with pytest.raises(InputError, match=f"not zero-sum: row {i + 1}, column {j + 1} "):
        parse_game("\n".join(map(" ".join, cells)), Reading(zero_sum=True))


def test_counts_are_whole_however_they_are_written():
    assert set(map(parse_whole, ["1e6", "1,000,000", "1_000_000", "1 000 000"])) == {10**6}
    with pytest.raises(InputError, match="not a whole number"):
        parse_whole("2.5")
