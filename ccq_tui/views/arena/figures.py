"""The Arena's pictures as files."""

from ccq_tui.engine.learning.dynamics.settings import DYNAMICS
from ccq_tui.engine.learning.dynamics.training import Dynamics
from ccq_tui.engine.table.solution import Solution
from ccq_tui.views.arena.dynamics import draw_approach, draw_map, draw_over_time, has_map
from ccq_tui.views.arena.folk import draw_folk
from ccq_tui.views.figure import SIZE, Figure
from ccq_tui.views.look import LIGHT
from ccq_tui.views.table.words import TableWords

_NASH = "o", LIGHT.good, "Nash equilibrium"


def dynamics_figure(
    solution: Solution, dynamics: Dynamics, ending: str, plane: bool = False
) -> bytes:
    table, key = solution.game, [_NASH]
    if plane:
        figure: Figure = draw_approach(solution, dynamics, SIZE, LIGHT, Figure)
        key.append(("-", LIGHT.players[1], "average play"))
        key.append(("s", LIGHT.tint(LIGHT.accent, 0.3), "correlated equilibria"))
    elif has_map(table):
        figure = draw_map(solution, dynamics, SIZE, LIGHT, Figure)
    else:
        figure = draw_over_time(table, dynamics, (0, 1), SIZE, LIGHT, Figure)
        key = []
    return figure.save(ending, f"{DYNAMICS[dynamics.rule][0]} in {table.title or 'the table'}", key)


def folk_figure(solution: Solution, ending: str) -> bytes:
    figure: Figure = draw_folk(solution, None, SIZE, LIGHT, Figure)
    key = [_NASH, ("s", LIGHT.tint(LIGHT.accent, 0.4), "sustainable with patience")]
    title = f"What patience can sustain in {solution.game.title or 'the table'}"
    if security := solution.security:
        levels = (TableWords(solution.game).number(x.level) for x in security)
        title += "\nSecurity levels {} and {}".format(*levels)
    return figure.save(ending, title, key)
