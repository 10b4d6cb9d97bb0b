"""The game of a challenge or a practice problem, with no mark that would give its answer away."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from ccq_tui.engine.catalogue.sheet import Sheet
from ccq_tui.engine.teaching.goal import Goal
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.centipede.tree import TreeMarks, draw_tree
from ccq_tui.views.look import Look
from ccq_tui.views.markov.pitch import Frame, Pitch, position_of
from ccq_tui.views.table import table
from ccq_tui.views.tree.diagram import Diagram, DiagramMarks
lazy from ccq_tui.engine.teaching.practice import Problem, PureProblem, RefereeProblem, TreeProblem


def draw_game(goal: Goal, width: int, height: int, look: Look) -> Canvas:
    game = goal.game
    if game.KIND == "table":
        return _draw_cells(game, table.TableMarks(game, stars=False), width, height, look)
    if game.KIND == "tree":
        return _draw_paths(game, DiagramMarks(), width, height, look)
    if game.KIND == "centipede":
        names = ("Rival", "You") if goal.seat else ("You", "Rival")
        return draw_tree(game, names, TreeMarks(0), width, height, look)
    cells, ball = position_of(game, game.home)
    return Pitch(game.board, width, height, look).draw(Frame(cells, ball and 0), None, None)


def _draw_cells(game: Any, marks: table.TableMarks, width: int, height: int, look: Look) -> Canvas:
    rows = game.shape[0]
    tall = next((x for x in (4 * rows + 3, 2 * rows + 3) if x <= height), height)
    drawn = table.draw_table(Sheet.of(game), marks, min(width, 110), tall, look)
    return _centred(drawn, width, height)


def _draw_paths(game: Any, marks: DiagramMarks, width: int, height: int, look: Look) -> Canvas:
    drawn = Diagram(game, look, marks, lambda node, depth: True)
    size = min(drawn.width, width), min(len(drawn.rows), height)
    return _centred(drawn.draw(0, 0, *size), width, height)


def _centred(picture: Canvas, width: int, height: int) -> Canvas:
    canvas = Canvas(width, height)
    canvas.paste((width - picture.width) // 2, (height - picture.height) // 2, picture)
    return canvas


def draw_problem(
    problem: Problem, ticked: Collection[int], marked: bool, width: int, height: int, look: Look
) -> Canvas:
    """With what has been ticked or, once it is marked, what is right."""
    game, lit = problem.game, problem.right if marked else ticked
    if isinstance(problem, TreeProblem):
        path = {node for n in lit for node in (0, *game.path(problem.leaves[n]))}
        reach = [node in path for node in range(game.nodes)] if path else None
        return _draw_paths(game, DiagramMarks(reach=reach), width, height, look)
    marks = table.TableMarks(game, stars=marked)
    if isinstance(problem, PureProblem):
        marks = replace(marks, lit=[game.cells()[n] for n in lit])
    elif isinstance(problem, RefereeProblem):
        marks = replace(marks, chance=lambda row, column: problem.joint[row][column])
    return _draw_cells(game, marks, width, height, look)
