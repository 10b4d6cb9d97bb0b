"""A practice problem's game, with what has been ticked or, once it is marked, what is right."""

from collections.abc import Collection
from dataclasses import replace

from ccq_tui.engine.table.game import Matrix
from ccq_tui.engine.teaching.problems import Problem, PureProblem, RefereeProblem, TreeProblem
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.challenges.picture import draw_cells, draw_paths
from ccq_tui.views.look import Look
from ccq_tui.views.table import table
from ccq_tui.views.tree import diagram


def draw_problem(
    problem: Problem, ticked: Collection[int], marked: bool, width: int, height: int, look: Look
) -> Canvas:
    game, lit = problem.game, problem.right if marked else ticked
    if isinstance(problem, TreeProblem):
        path = {node for n in lit for node in (0, *game.path(problem.leaves[n]))}
        reach = [node in path for node in range(game.nodes)] if path else None
        return draw_paths(game, diagram.DiagramMarks(reach=reach), width, height, look)
    marks = table.TableMarks(game, stars=marked)
    if isinstance(problem, PureProblem):
        marks = replace(marks, lit=[game.cells()[n] for n in lit])
    elif isinstance(problem, RefereeProblem):
        joint: Matrix = problem.joint
        marks = replace(marks, chance=lambda row, column: joint[row][column])
    return draw_cells(game, marks, width, height, look)
