"""The output of `solve --json`. Exact numbers are strings."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import Any

from ccq_tui.engine.core.tabular import plain
from ccq_tui.engine.table.game import Matrix
from ccq_tui.engine.table.solution import Solution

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
        "parameters": {name: game.sheet.values[name] for name in game.sheet.names}
        if game.sheet
        else {},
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
                result |= {
                    "pure": solution.pure,
                    "nash": solution.nash,
                    "nash_complete": solution.nash_complete,
                }
            elif part == "correlated":
                found = solution.correlated
                result["correlated"] = found and {**found, "vertices": solution.vertices}
                result["coarse"] = solution.coarse
            elif part == "polygon":
                (result["correlated"] or {})["polygon"] = solution.polygon
            else:
                result["security"] = solution.security and dict(zip(_SIDES, solution.security))
                result |= {
                    name: getattr(solution, name)
                    for name in (
                        "dominance",
                        "pareto",
                        "value",
                        "stable",
                        "stability",
                        "sustainable",
                    )
                }
    return plain(result | {"notes": solution.notes})
