"""The public functions that take more than one kind of game."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ccq_tui.engine.catalogue.resolver import Kind, from_content, read_content, resolve, tree
from ccq_tui.engine.catalogue.tables.reading import Reading
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.files import require_path, write_atomically
from ccq_tui.engine.core.settings import SEED
from ccq_tui.engine.play.settings import Conditions, Course, rule_named

if TYPE_CHECKING:
    from ccq_tui.engine.learning.cfr.training import TreeRun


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


def train(game: object, learner: object, learner_b: object = None, **settings: Any) -> Any:
    """On a Markov game, a `Run`, or with `seeds` a list of them. On a tree, a `TreeRun` of CFR+.

    A second learner takes B's seat. The keywords are the settings, and in a Markov game also
    `opponent`, a fixed agent, and `measure`, to record exploitability along the way. A table is
    repeated for a Markov learner, and learning dynamics on it give a `DynamicsRun`.
    """
    found = resolve(game, *kinds_for(learner))
    if found.KIND == "tree":
        return _train_tree(found, learner, learner_b, settings)
    if rule := rule_named(learner):
        from ccq_tui.engine.learning.dynamics.training import run_dynamics

        if learner_b:
            raise InputError("Both players follow the same dynamics.")
        return run_dynamics(found, rule, Course.of(**settings))
    from ccq_tui.engine.api.markov import train_markov

    if found.KIND == "table":
        from ccq_tui.engine.agents.repeat import repeat

        found = repeat(found, settings.pop("noise", 0), one_shot=settings.pop("one_shot", False))
    return train_markov(found, learner, learner_b, **settings)


def kinds_for(learner: object) -> tuple[Kind, ...]:
    """What it can train on. Where a table and a tree share a name, this says which is meant."""
    if rule_named(learner):
        return ("table",)
    cfr = isinstance(learner, str) and learner.lower().startswith("cfr")
    return ("tree",) if cfr else ("Markov game", "table", "tree")


def match(game: object, a: object, b: object, **settings: Any) -> Any:
    """Play a Markov game out, as a `Series`. On a table, a `Match` with its exact totals."""
    if (found := resolve(game, "Markov game", "table")).KIND == "table":
        from ccq_tui.engine.play.league import Contest, play_match

        seed = SEED.check(settings.pop("seed", 0))
        return play_match(Contest(found, Conditions.of(**settings)), a, b, seed)
    from ccq_tui.engine.api.markov import match_markov

    return match_markov(found, a, b, **settings)


def tournament(game: object, agents: Iterable[object] = (), **settings: Any) -> Any:
    """A round robin in both seats, by default among the built-in agents. A mapping names them."""
    from ccq_tui.engine.api.markov import named_entrants, tournament_markov

    if (found := resolve(game, "Markov game", "table")).KIND == "table":
        from ccq_tui.engine.play.league import Contest, play_league

        contest = Contest(found, Conditions.of(**settings))
        return play_league(contest, named_entrants(contest.game, agents))
    return tournament_markov(found, agents, **settings)


def _train_tree(
    game: object, learner: object, second: object, settings: dict[str, Any]
) -> "TreeRun":
    from ccq_tui.engine.learning.cfr.settings import Iterations, require_learner
    from ccq_tui.engine.learning.cfr.training import train_cfr

    for name in (learner, second or learner):
        require_learner(name)
    settings.pop("measure", None)  # It always is.
    return train_cfr(tree(game), Iterations.of(**settings))
