"""What patience can sustain, as a picture and as working."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from rich.text import Text

from ccq_tui.engine.table.folk import Grim
from ccq_tui.engine.table.solution import Solution
from ccq_tui.views.canvas import Size
from ccq_tui.views.look import Look
from ccq_tui.views.plot import Plot
from ccq_tui.views.table.pictures import Plane
from ccq_tui.views.table.words import TableWords


def grim_sentence(grim: Grim, words: TableWords) -> str:
    cell, threshold = words.cell(*grim.cell), grim.threshold
    if threshold is None:
        return f"No patience lets grim trigger keep both at {cell}."
    if not threshold:
        return f"{cell} needs no patience: it is a Nash equilibrium of one round."
    least = words.number(threshold)
    if grim.ceiling is None:
        needed = f"at least {least}"
    elif grim.ceiling == threshold:
        needed = f"exactly {least}"
    else:
        needed = f"from {least} to {words.number(grim.ceiling)}"
    return f"Grim trigger keeps both at {cell} if the chance of going on is {needed}."


def why_grim(grim: Grim, words: TableWords, look: Look) -> Iterator[Text]:
    def term(value: Fraction) -> str:
        text = words.number(value)
        return f"({text})" if value < 0 or "/" in text else text

    for player, tempted in enumerate(grim.temptations):
        name, colour = words.game.player(player), look.players[player]
        k, g, p = tempted.kept, tempted.grabbed, tempted.punished
        kept, grabbed, punished = map(words.number, (k, g, p))
        if g == k >= p:
            yield Text(f"{name} gets {kept} a round, and nothing else pays more.", colour)
            continue
        row, column = (words.mix(p, mix) for p, mix in enumerate(tempted.punishment.mixes))
        once = f"{words.names[player][tempted.strategy]} would pay {grabbed} once"
        then = f"and then {punished} a round, as both turn to {row} against {column}"
        yield Text(f"{name} gets {kept} a round. {once}, {then}.", colour)
        if tempted.threshold is None:
            yield Text(f" {punished} ≥ {kept}, so that is no punishment.")
            continue
        if tempted.ceiling is not None:
            yield Text(f" {punished} > {kept}, so {name} prefers the punishment.")
        yield Text(f" {kept} ≥ (1-δ)·{term(g)} + δ·{term(p)}")
        if tempted.ceiling is None:
            sign, bound, top, bottom = "≥", tempted.threshold, (g, k), (g, p)
        else:
            sign, bound, top, bottom = "≤", tempted.ceiling, (k, g), (p, g)
        ratio = "/".join(f"({words.number(a)} - {words.factor(b)})" for a, b in (top, bottom))
        yield Text(f" so δ {sign} {ratio} = {words.number(bound)}", "bold")
    yield Text(
        "δ is the chance of going on, so the first round is 1-δ of an average match. The "
        "punishment is the Nash equilibrium that is worst for whoever strays, so it is no empty "
        "threat. Harsher ones can sustain any payoffs above what each could be sure of alone.",
        look.muted,
    )


def draw_folk(
    solution: Solution, cell: tuple[int, int] | None, size: Size, look: Look, surface: Any = Plot
) -> Any:
    """The dotted payoffs are feasible, and give each player what it could be sure of alone."""
    plane = Plane(solution.game, *size, look, surface)
    plane.fill(solution.sustainable or (), look.accent)
    for nash in solution.nash[:100]:
        plane.plot.mark(*plane.at(nash.payoffs), "●", f"bold {look.good}")
    if cell:
        plane.plot.mark(*plane.at(solution.game.cell(*cell)), "+", f"bold reverse {look.ink}")
    return plane.plot.finish()
