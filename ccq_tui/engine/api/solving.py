"""The public functions that read, solve and write games."""

# A built-in name is a string too, but says which kind of solution it gives.
# mypy: disable-error-code="overload-overlap"

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any, Unpack, overload

from ccq_tui.engine.catalogue.layouts.grid import LoneMatrixError
from ccq_tui.engine.catalogue.presets.names import (
    CentipedeName,
    ContinuousName,
    CrowdName,
    ManyName,
    MarkovName,
    TableName,
    TreeName,
)
from ccq_tui.engine.catalogue.resolver import (
    TYPED,
    Game,
    centipede,
    from_content,
    other_form,
    read_content,
    resolve,
    tree,
)
from ccq_tui.engine.catalogue.resolver import game as any_game
from ccq_tui.engine.catalogue.sheet import Sheet, SheetGame
from ccq_tui.engine.catalogue.tables.reading import Reading, ReadingOptions
from ccq_tui.engine.centipede.game import Centipede
from ccq_tui.engine.continuous.game import ContinuousGame
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.files import require_path, write_atomically
from ccq_tui.engine.crowd.game import Crowd
from ccq_tui.engine.many.game import ManyTable
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.engine.table.solution import Solution
from ccq_tui.engine.tree.game import Tree
lazy from ccq_tui.engine.api.markov_solution import MarkovSolution, solve_markov
lazy from ccq_tui.engine.catalogue.tables import export as tables
lazy from ccq_tui.engine.catalogue.tables.arrays import from_matrices
lazy from ccq_tui.engine.catalogue.trees import export as trees
lazy from ccq_tui.engine.centipede import induction, quantal
lazy from ccq_tui.engine.continuous.solution import ContinuousSolution, grid_note
lazy from ccq_tui.engine.crowd.solution import CrowdSolution
lazy from ccq_tui.engine.many.solution import ManySolution
lazy from ccq_tui.engine.tree.repeated import repeated_tree
lazy from ccq_tui.engine.tree.solution import TreeSolution

if TYPE_CHECKING:

    class AnySolution(Solution, TreeSolution, MarkovSolution):
        """Text or a file may hold any kind of game, so a type checker allows every kind's parts."""

        game: Any
        nash: Any
        to_json: Any
        # These are a many-player table's, a crowd's and a continuous game's.
        continua: Any
        symmetric: Any
        optimum: Any
        equilibria: Any
        complete: bool
        verdict: str
        working: Any


@overload
def solve(game: TableName | MatrixGame, **options: Unpack[ReadingOptions]) -> Solution: ...
@overload
def solve(game: TreeName | CentipedeName | Tree | Centipede) -> TreeSolution: ...
@overload
def solve(game: ManyName | ManyTable, **options: Unpack[ReadingOptions]) -> ManySolution: ...
@overload
def solve(game: CrowdName | Crowd, **options: Unpack[ReadingOptions]) -> CrowdSolution: ...
@overload
def solve(
    game: ContinuousName | ContinuousGame, **options: Unpack[ReadingOptions]
) -> ContinuousSolution: ...
@overload
def solve(game: MarkovName | MarkovGame) -> MarkovSolution: ...
@overload
def solve(game: str | PathLike[str] | Game, **options: Unpack[ReadingOptions]) -> AnySolution: ...
@overload
def solve(
    game: Iterable[object],
    column: Iterable[object] | None = None,
    **options: Unpack[ReadingOptions],
) -> Solution: ...
def solve(
    game: object,
    column: object = None,
    *,
    zero_sum: bool = False,
    symmetric: bool = False,
    parameters: Mapping[str, object] | None = None,
) -> Solution | TreeSolution | MarkovSolution | ManySolution | CrowdSolution | ContinuousSolution:
    """Solve any game, or the table of two players' matrices.

    A table gives a `Solution`, and a tree or a centipede a `TreeSolution`. The other kinds give a
    `ManySolution`, a `CrowdSolution`, a `ContinuousSolution` or a `MarkovSolution`.
    One matrix is a whole table if it is `zero_sum` or `symmetric`.
    """
    reading = Reading(zero_sum, symmetric, parameters or {})
    try:
        if column is not None:
            return Solution(from_matrices(game, column, reading))
        found = resolve(game, *TYPED, "Markov game", reading=reading)
    except LoneMatrixError as error:
        if error.doubt:
            raise
        raise InputError(
            "One matrix of single numbers needs zero_sum=True, symmetric=True, or a second matrix."
        ) from None
    if isinstance(found, MatrixGame):
        return _noting_the_grid(Solution(found))
    if isinstance(found, ManyTable):
        return _noting_the_grid(ManySolution(found))
    if isinstance(found, Crowd):
        return CrowdSolution(found)
    if isinstance(found, ContinuousGame):
        return ContinuousSolution(found)
    if isinstance(found, MarkovGame):
        return solve_markov(found)
    return _noting_the_grid(TreeSolution(tree(found)))


def _noting_the_grid[S: (Solution, ManySolution, TreeSolution)](solution: S) -> S:
    """Add a note if the game is a rule on a grid, which real numbers give fewer equilibria."""
    if isinstance(sheet := solution.game.sheet, Sheet) and sheet.rule:
        if isinstance(solution, Solution | ManySolution):
            count = len(solution.pure)
        else:
            count = len(solution.induction.outcomes[0]) if solution.induction else 0
        if count > 1 and (note := grid_note(sheet, solution.game.players, count)):
            solution.notes["grid"] = note
    return solution


def played_for(game: object, rounds: int, **options: Unpack[ReadingOptions]) -> Tree:
    """A table that is played for a few rounds, as a tree. Its payoffs are the totals."""
    found: Any = any_game(game, **options)
    if not isinstance(found, MatrixGame | ManyTable):
        raise InputError(f"Only a table can be played for some rounds, and this is a {found.KIND}.")
    return repeated_tree(found, rounds)


def backward_induction(game: Centipede | str) -> induction.CentipedeInduction:
    """A centipede's subgame perfect equilibria, by node and by ending."""
    return induction.backward_induction(centipede(game))


def fit_lambda(
    game: Centipede | str, endings: Sequence[int], seats: Sequence[int] = (0, 1)
) -> quantal.Fit:
    """The quantal response that best fits some seats' play, from the games at each ending."""
    return quantal.fit_lambda(centipede(game), endings, seats)


def read_game(path: str | PathLike[str], zero_sum: bool = False) -> SheetGame:
    """A game, from a file of any kind that can be read."""
    file = require_path(path)
    return from_content(read_content(file), Reading(zero_sum), file.suffix)


def write_game(game: object, path: str | PathLike[str], *, overwrite: bool = False) -> None:
    """Write any game but a Markov game. The file's ending picks the format."""
    file, found = require_path(path), resolve(game, *TYPED)
    writers: dict[str, Any] = trees.WRITERS if isinstance(found, Tree) else tables.WRITERS
    if isinstance(found, Crowd | ContinuousGame):
        writers = {".rule": tables.write_rule}
    if not (write := writers.get(file.suffix.lower())):
        hint = other_form(game, ["table" if isinstance(found, Tree) else "tree"])
        raise InputError(f"End the file's name with one of {', '.join(writers)}.{hint}")
    write_atomically(file, write(found), overwrite=overwrite)
