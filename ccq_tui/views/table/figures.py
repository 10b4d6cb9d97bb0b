"""A table's pictures as files."""

from ccq_tui.engine.table.solution import Solution
from ccq_tui.views.figure import SIZE, Figure
from ccq_tui.views.look import LIGHT
from ccq_tui.views.table import answers
from ccq_tui.views.table.heat_map import draw_heat_map
from ccq_tui.views.table.pictures import draw_best_responses, draw_plane
from ccq_tui.views.table.words import TableWords

_NASH = "o", LIGHT.good, "Nash equilibrium"


def plane_figure(solution: Solution, ending: str) -> bytes:
    game, found = solution.game, _answers(solution)
    found += answers.correlated_answers(solution, TableWords(game), LIGHT)
    figure: Figure = draw_plane(game, found, solution.outline or (), None, *SIZE, LIGHT, Figure)
    correlated = [("s", LIGHT.tint(LIGHT.accent, 0.4), "correlated equilibria")]
    key = [_NASH, *(correlated if solution.outline else ()), ("s", LIGHT.faint, "feasible")]
    return figure.save(ending, game.title, key)


def replies_figure(solution: Solution, ending: str) -> bytes:
    """Past 2x2, the heat map, in which the row player's better payoffs are darker."""
    game, found, square = solution.game, _answers(solution), solution.game.shape == (2, 2)
    if square:
        figure: Figure = draw_best_responses(game, found, None, *SIZE, LIGHT, Figure)
    else:
        figure = draw_heat_map(game, found, None, None, SIZE, LIGHT, Figure)
    lines = "-", "--" if square else "-"
    key = [(lines[n], LIGHT.players[n], f"{game.player(n)}'s best reply") for n in (0, 1)]
    tint = [("s", LIGHT.tint(LIGHT.accent, 0.45), f"pays {game.player(0)} more")]
    return figure.save(ending, game.title, [*key, _NASH, *([] if square else tint)])


def _answers(solution: Solution) -> list[answers.TableAnswer]:
    return list(answers.nash_answers(solution, TableWords(solution.game), LIGHT, limit=300))
