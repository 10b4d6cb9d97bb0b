"""What patience can sustain, as a picture and as working."""

from collections.abc import Iterator
from typing import Any

from rich.text import Text

from ccq_tui.engine.arena.folk import Grim
from ccq_tui.engine.matrix.solution import Solution
from ccq_tui.views.look import Look
from ccq_tui.views.matrix.pictures import Plane
from ccq_tui.views.matrix.words import Words
from ccq_tui.views.plot import Plot


def grim_sentence(grim: Grim, words: Words) -> str:
    cell, threshold = words.cell(*grim.cell), grim.threshold
    if threshold is None:
        return f"No patience lets grim trigger keep both at {cell}."
    if not threshold:
        return f"{cell} needs no patience: it is a Nash equilibrium of one round."
    return (
        f"Grim trigger keeps both at {cell} if the chance of going on is at least "
        f"{words.number(threshold)}."
    )


def why_grim(grim: Grim, words: Words, look: Look) -> Iterator[Text]:
    for player, tempted in enumerate(grim.temptations):
        name, colour = words.game.player(player), look.players[player]
        paid = tempted.kept, tempted.grabbed, tempted.punished
        kept, grabbed, punished = map(words.number, paid)
        if tempted.grabbed == tempted.kept:
            yield Text(f"{name} gets {kept} a round, and nothing else pays more.", colour)
            continue
        row, column = (words.mix(p, mix) for p, mix in enumerate(tempted.punishment.mixes))
        yield Text(
            f"{name} gets {kept} a round. {words.names[player][tempted.strategy]} would pay "
            f"{grabbed} "
            f"once, and then {punished} a round, as both turn to {row} against {column}.",
            colour,
        )
        if tempted.threshold is None:
            yield Text(f" {punished} ≥ {kept}, so that is no punishment.")
        else:
            kept, grabbed, punished = map(words.factor, paid)
            yield Text(f" {kept}/(1-δ) ≥ {grabbed} + δ·{punished}/(1-δ)")
            yield Text(
                f" so δ ≥ ({grabbed} - {kept})/({grabbed} - {punished}) = "
                f"{words.number(tempted.threshold)}",
                "bold",
            )
    yield Text(
        "δ is the chance of going on. The punishment is the Nash equilibrium that is worst for "
        "whoever strays, so it is no empty threat. Harsher ones sustain all that is dotted.",
        look.muted,
    )


def draw_folk(
    solution: Solution,
    cell: tuple[int, int] | None,
    size: tuple[int, int],
    look: Look,
    surface: Any = Plot,
) -> Any:
    """The dotted payoffs are feasible, and give each player what it could be sure of alone."""
    plane = Plane(solution.game, *size, look, surface)
    plane.fill(solution.sustainable or (), look.accent)
    for nash in solution.nash[:100]:
        plane.plot.mark(*plane.at(nash.payoffs), "●", f"bold {look.good}")
    if cell:
        plane.plot.mark(*plane.at(solution.game.cell(*cell)), "+", f"bold reverse {look.ink}")
    return plane.plot.finish()
