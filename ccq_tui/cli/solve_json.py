"""The output of `solve --json`. Exact numbers are strings."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from fractions import Fraction
from typing import Any

from ccq_tui.engine.matrix.game import Matrix
from ccq_tui.engine.matrix.solution import Solution
from ccq_tui.engine.numbers import exact_text

_SIDES = ("row", "column")


def solution_json(
    solution: Solution,
    parts: Sequence[str],
    checked: Matrix | None,
    working: Callable[[str], AbstractContextManager[object]],
) -> Any:
    game = solution.game
    result: dict[str, Any] = {
        "title": game.title,
        "players": game.players,
        "rows": game.labels[0],
        "columns": game.labels[1],
        "payoffs": dict(zip(_SIDES, game.payoffs)),
        "skipped": game.skipped,
    }
    if checked:
        gains = solution.deviations(checked)
        result["check"] = {
            "is_equilibrium": not gains,
            "payoffs": game.expected(checked),
            "deviations": gains,
        }
    for part in parts:
        with working(part):
            if part == "nash":
                result |= {"pure": solution.pure, "nash": solution.nash}
            elif part == "correlated":
                result["correlated"] = {**solution.correlated, "vertices": solution.vertices}
            elif part == "polygon":
                result["correlated"]["polygon"] = solution.polygon
            else:
                result["security"] = dict(zip(_SIDES, solution.security))
                result |= {
                    name: getattr(solution, name) for name in ("dominance", "pareto", "value")
                }
    return _plain(result)


def _plain(value: Any) -> Any:
    if isinstance(value, Fraction):
        return exact_text(value)
    if isinstance(value, tuple | list):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return _plain(vars(value)) if hasattr(value, "__dataclass_fields__") else value
