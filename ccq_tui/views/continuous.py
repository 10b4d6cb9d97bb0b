"""A game in real numbers: its equilibria with their formulas, and its best replies."""

import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache, partial
from itertools import pairwise
from typing import Any

import numpy as np
from rich.style import Style
from rich.text import Text

from ccq_tui.engine.continuous.equilibria import Search
from ccq_tui.engine.continuous.game import ContinuousGame
from ccq_tui.engine.continuous.solution import (
    MAX_FORMULAS,
    ContinuousEquilibrium,
    ContinuousGrim,
    ContinuousSolution,
    best_replies,
)
from ccq_tui.engine.continuous.working import Working
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import as_fraction, fitted_text
from ccq_tui.engine.core.text import listed, plural, textbook
from ccq_tui.engine.table.formulas.evaluation import exact
from ccq_tui.engine.table.game import Mix, Pair
from ccq_tui.engine.table.hull import convex_hull
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.figure import SIZE, Figure, require_figure
from ccq_tui.views.look import LIGHT, Look
from ccq_tui.views.plot import Axis, Plot
from ccq_tui.views.table.answers import TableAnswer, note

_NO_PICTURE = "A picture of best replies needs two real choices that matter."
_PROOF = "At the values given, no player gains by any other choice, near or far."


def description(game: ContinuousGame) -> str:
    order = ", in turn" if game.in_turn else ""
    return f"{plural(len(game.players), 'player')}, real numbers{order}"


def answers(solution: ContinuousSolution, look: Look, digits: int) -> Iterator[TableAnswer]:
    found, game = solution.equilibria, solution.game
    number = partial(fitted_text, width=12 if look.decimals else digits, decimals=look.decimals)
    kind = "pure subgame perfect" if game.in_turn else "pure Nash"
    kind = "pure Bayesian Nash" if game.rule.draws and not game.in_turn else kind
    heading = plural(len(found), f"{kind} equilibrium", f"{kind} equilibria")
    if not solution.complete:
        heading = f"At least {heading}" if found else f"No {kind} equilibrium was found"
    if any(x.corners for x in found):
        heading = f"Infinitely many {kind} equilibria"
    if found and len(game.players) == 1:
        heading = "The best choice"
    yield TableAnswer("nash", Text(heading))
    for n, x in enumerate(found):
        text, detail = _choices(said := solution.said(x, number)), ""
        if x.corners:
            ends = listed([f"({', '.join(map(number, corner))})" for corner in x.corners])
            detail = f"the middle is {said}" + ("" if x.closed else ", and some edges are left out")
            text = f"Every ({', '.join(solution.names)}) between {ends}"
        paid = x.payoffs[:1] if game.rule.headcount and len(set(x.choices)) == 1 else x.payoffs
        why = partial(_working, solution, x)
        yield TableAnswer(f"nash {n}", _typeset(text), why, "●", paid, detail=detail, subject=x)
    _layers(solution, next(iter(found), None))  # It may be slow, and drawing must not wait.
    if "complete" in solution.notes:
        yield note("complete", solution.notes["complete"])
    for n, x in enumerate(found[:MAX_FORMULAS]):
        lines = _formulas(game, work := solution.working(x))
        where = f" at {solution.said(x, number)}" if len(found) > 1 else ""
        if game.rule.names and not (lines or x.corners):
            yield note(f"no formula {n}", f"No formula is given{where}.")
        yield from _section("nash", f"As a formula{where}", lines, x)
        if not n and len(game.players) > 1:
            reach = "kept within each range" if solution.smooth else "near the equilibrium"
            lines = [f"`{name} = {reply}`" for name, reply in work.replies.items()]
            yield from _section("nash", f"Best replies, {reach}", lines, x)
    if len(game.players) > 1:
        yield from _optimum(solution, number)


def _optimum(
    solution: ContinuousSolution, number: Callable[[Fraction], str]
) -> Iterator[TableAnswer]:
    game, found = solution.game, solution.optimum
    doubt = solution.notes.get("optimum", "")
    yield TableAnswer("best", Text("The best total, if all act as one"))
    if not found:
        yield note("best note", doubt)
        return
    x = found[0]
    if found == solution.equilibria:
        yield note("best note", "No choices have a higher total than the equilibrium.")
        return
    work, total = solution.working(x, planner=True), number(sum(x.payoffs, Fraction()))
    text = _typeset(f"{_choices(solution.said(x, number))}, for {total} in all")
    why = [*map(_typeset, work.steps), Text(doubt or "No other choices have a higher total.")]
    detail = doubt or ("other choices do as well" if x.corners or len(found) > 1 else "")
    paid = x.payoffs[:1] if game.rule.headcount else x.payoffs
    yield TableAnswer("best choices", text, why.copy, "★", paid, detail=detail)
    yield from _section("best", "The best total as a formula", _formulas(game, work), None)


def _formulas(game: ContinuousGame, work: Working) -> list[str]:
    lines = [f"`{name} = {formula}`" for name, formula in work.choices.items()]
    payers = ["Each"] if game.rule.headcount else [x.replace("`", "'") for x in game.players]
    lines += [f"{name} gets `{formula}`" for name, formula in zip(payers, work.payoffs)]
    lines += [f"The total is `{work.total}`"] if work.total else []
    if needs := listed([f"`{x}`" for x in work.conditions]):
        lines.append(
            f"This holds while {needs}."
            if work.sufficient
            else f"These formulas assume {needs}, and are checked at the values given."
        )
    return lines


def _choices(said: str) -> str:
    """Mark each `x = 40` as a formula."""
    return re.sub(r"\w+(\(.*?\))? = [-\d/]+(?=, |$)", r"`\g<0>`", said)


def _typeset(line: str) -> Text:
    """What is between backticks reads as in a textbook, and keeps its source for a handout."""
    text = Text()
    for n, part in enumerate(line.split("`")):
        text.append(*((textbook(part), Style(meta={"formula": part})) if n % 2 else (part,)))
    return text


def _section(key: str, title: str, lines: list[str], shown: object) -> Iterator[TableAnswer]:
    if lines:
        yield TableAnswer(f"{key} {title}", Text(title))
    yield from (TableAnswer(f"{key} {title} {x}", _typeset(x), tuple, subject=shown) for x in lines)


def _working(solution: ContinuousSolution, equilibrium: ContinuousEquilibrium) -> list[Text]:
    return [*map(_typeset, solution.working(equilibrium).steps), Text(_PROOF)]


def grim_lines(solution: ContinuousSolution, grim: ContinuousGrim, decimals: bool) -> Iterator[str]:
    number = partial(fitted_text, width=12 if decimals else 100, decimals=decimals)
    game, place = solution.game, solution.said(ContinuousEquilibrium(grim.choices, ()), number)
    if grim.threshold is None:
        yield f"No patience lets grim trigger keep them at {place}."
    else:
        least = number(grim.threshold)
        yield f"Grim trigger keeps them at {place} if the chance δ of going on is at least {least}."
    for name, x in zip(["Each"] if game.rule.headcount else game.players, grim.players):
        kept, grabbed, punished = map(number, (x.kept, x.grabbed, x.punished))
        yield (
            f"{name} gets {kept} a round. Its best reply, at {number(x.choice)}, would pay "
            f"{grabbed} once, and then its worst listed equilibrium {punished} a round."
        )
        if x.punished < x.kept < x.grabbed:
            yield f" {kept} ≥ (1-δ)·({grabbed}) + δ·({punished}), so δ ≥ {number(x.threshold)}"


def draw(
    solution: ContinuousSolution, chosen: TableAnswer | None, size: tuple[int, int], look: Look
) -> Canvas:
    canvas, (width, height), subject = Canvas(*size), size, chosen and chosen.subject
    if not _layers(solution, subject or next(iter(solution.equilibria), None))[0]:
        (canvas := Canvas(width, 2)).paragraphs(0, 0, width, [Text(_NO_PICTURE, look.muted)])
        return canvas
    plot, key = _replies(solution, subject, (width, height - 2), look, Plot)
    canvas.paste(0, 0, plot.finish())
    *lines, (_, colour, marked) = key
    replies = Text("  ").join(Text(f"─ {name}", colour) for _, colour, name in lines)
    canvas.paragraphs(0, height - 2, width, [*filter(None, [replies]), Text(f"● {marked}", colour)])
    return canvas


def replies_figure(solution: ContinuousSolution, ending: str) -> bytes:
    require_figure(ending)
    if not _layers(solution, next(iter(solution.equilibria), None))[0]:
        raise InputError(_NO_PICTURE)
    figure, key = _replies(solution, None, SIZE, LIGHT, Figure)
    return bytes(figure.save(ending, solution.game.title, key))


def _replies(
    solution: ContinuousSolution, shown: object, size: tuple[int, int], look: Look, surface: Any
) -> tuple[Any, list[tuple[str, str, str]]]:
    """The picture, and its key."""
    (across, up), layers = _layers(solution, shown or next(iter(solution.equilibria), None))
    x = Axis.around(across.low, across.high, size[0] // 10, across.title)
    y = Axis.around(up.low, up.high, size[1] // 3, up.title)
    plot, (*curves, marked) = surface(*size, x, y, look), layers
    key = [("-", look.player(n), name) for n, name in enumerate(curves) if layers[name]]
    key.append(("o", look.good, marked))
    for _, colour, name in key:
        for corners in map(convex_hull, layers[name]):
            trace = plot.stipple if len(corners) > 2 else plot.line
            trace(*np.array(corners, dtype=float).T, colour)
    for corner in (corner for part in layers[marked] for corner in part):
        plot.mark(*map(float, corner), "●", f"bold {look.good}")
    return plot, key


@lru_cache(maxsize=8)
def _layers(
    solution: ContinuousSolution, shown: ContinuousEquilibrium | None
) -> tuple[list[Axis], dict[str, list[list[Pair]]]]:
    """The first real choice that matters against the last. Others stay as they are in `shown`."""
    game, search = solution.game, Search(solution.game, solution.game.choosers)
    names = [x.name for x in game.choosers] + (["sum(others)"] if game.rule.headcount else [])
    idle, layers = shown.idle if shown else (), dict[str, list[list[Pair]]]()
    real = [n for n, name in enumerate(names) if n not in game.finite and name not in idle]
    if len(names) > 1 and len(real) < 2:
        return [], layers
    first, last = free = real[0], real[-1]
    ends = [tuple(map(as_fraction, search.ends[n])) for n in free]

    def place(choices: Mix) -> Pair:
        up = sum(choices[1:], Fraction()) if game.rule.headcount else choices[last]
        return choices[first], up

    if last:
        marks = [[*map(place, x.corners or [x.choices])] for x in solution.equilibria]
        caption = "equilibrium; other choices held there" if len(real) > 2 else "equilibrium"
        for n in free:
            found = best_replies(search, n, free, shown.choices if shown else ())
            parts = [[*map(place, part)] for part in found]
            if last == 1 and parts and all(len(x) == 1 and x in marks for x in parts):
                caption += f"; {names[n]} has no other best reply"
            else:
                layers[f"{names[n]}'s best reply"] = parts
        layers[caption] = marks
    else:  # A lone player has no one to reply to, so its payoff is drawn.
        (low, high), names = ends[0], [names[0], "payoff"]
        xs = (low + (high - low) * Fraction(n, 100) for n in range(101))
        path = [(x, as_fraction(search.payoffs(tuple(exact(x)))[0])) for x in xs]
        layers["payoff"] = [[*pair] for pair in pairwise(path)]
        layers["best"] = [[(x.choices[0], x.payoffs[0])] for x in solution.equilibria]
        ends[1] = min(y for _, y in path), max(y for _, y in path)
    titles = f"{names[first]} →", f"↑ {names[last or -1]}"
    return [Axis(float(a), float(b), (), title) for (a, b), title in zip(ends, titles)], layers
