"""The public functions that read, solve and write games."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ccq_tui.engine.catalogue.resolver import from_content, read_content, resolve
from ccq_tui.engine.catalogue.tables.reading import Reading
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.files import require_path, write_atomically

if TYPE_CHECKING:
    pass


def solve(
    game: object,
    column: object = None,
    *,
    zero_sum: bool = False,
    symmetric: bool = False,
    parameters: Mapping[str, object] | None = None,
) -> Any:
    """A `Solution` of a table, or of both players' matrices, or a `TreeSolution` of a tree."""
    from ccq_tui.engine.catalogue.layouts.grid import LoneMatrixError
    from ccq_tui.engine.catalogue.tables.objects import from_matrices
    from ccq_tui.engine.table.solution import Solution
    from ccq_tui.engine.tree.solution import TreeSolution

    found: Any
    reading = Reading(zero_sum, symmetric, parameters or {})
    try:
        found = (
            resolve(game, "table", "tree", reading=reading)
            if column is None
            else from_matrices(game, column, reading)
        )
    except LoneMatrixError as error:
        if error.doubt:
            raise
        raise InputError(
            "One matrix of single numbers needs zero_sum=True, symmetric=True, or a second matrix."
        ) from None
    return TreeSolution(found) if found.KIND == "tree" else Solution(found)


def read_game(path: str | Path, zero_sum: bool = False) -> Any:
    """A table or a tree, from a file of any kind that can be read."""
    return from_content(read_content(require_path(path)), Reading(zero_sum), Path(path).suffix)


def write_game(game: object, path: str | Path, *, overwrite: bool = False) -> None:
    """The file's ending picks the format."""
    from ccq_tui.engine.catalogue.tables import export as tables
    from ccq_tui.engine.catalogue.trees import export as trees

    suffix = require_path(path).suffix.lower()
    only_trees = suffix in trees.WRITERS.keys() - tables.WRITERS.keys()
    found = resolve(game, "tree", "table") if only_trees else resolve(game, "table", "tree")
    writers: dict[str, Any] = trees.WRITERS if found.KIND == "tree" else tables.WRITERS
    if suffix not in writers:
        raise InputError(f"End the file's name with one of {', '.join(writers)}.")
    write_atomically(Path(path), writers[suffix](found), overwrite=overwrite)
