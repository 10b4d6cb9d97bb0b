"""The game tree, as much of it as fits around the play."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil

from ccq_tui.engine.centipede.game import Centipede
from ccq_tui.engine.centipede.induction import backward_induction
from ccq_tui.engine.core.numbers import fitted_text
from ccq_tui.engine.play.kinds.tree_rules import TreeRules
from ccq_tui.engine.play.series import AnySeries
from ccq_tui.views.canvas import Canvas, clip, pile, window
from ccq_tui.views.centipede import narration
from ccq_tui.views.look import Look
from ccq_tui.views.play.words import amount

_MARGIN = 9


@dataclass(frozen=True)
class TreeMarks:
    """What to highlight: heavy edges for `passes` and `takes`, and rows of `notes` beneath."""

    focus: int
    current: int | None = None
    ending: int | None = None
    passes: frozenset[int] = frozenset()
    takes: frozenset[int] = frozenset()
    notes: Mapping[str, Mapping[int, str]] = field(default_factory=dict)


def draw_tree(
    game: Centipede, names: tuple[str, str], marks: TreeMarks, width: int, height: int, look: Look
) -> Canvas:
    """Draw the nodes around the focus. Each column is a target, as its node's number."""
    canvas, count, room = Canvas(width, height), game.nodes + 1, width - _MARGIN
    near = window(marks.focus, count, room // 5)
    longest = max(len(fitted_text(x, 9, decimals=True)) for n in near for x in game.endings[n])
    pitch = max(longest + 1, 5, min(room // count, 16))
    shown = window(marks.focus, count, room // pitch)
    left = _MARGIN + max(0, room - pitch * len(shown)) // 2
    paid = [x for node in shown for x in game.endings[node]]
    tall = min(max(height - 9, 0), 14) if min(paid) >= 0 < max(paid) else 0  # of the pots
    spare = height - tall - bool(tall)
    leg = max(1, min(spare - 8, 4))
    spine = height - spare + 2 + max(0, spare - 7 - leg) // 2
    payoffs = spine + leg + 1
    for player, colour in enumerate(look.players):
        canvas.right(left - 1, payoffs + player, clip(names[player], _MARGIN - 1), f"bold {colour}")
    for row, title in enumerate(marks.notes, payoffs + 2):
        canvas.right(left - 1, row, title, look.muted)
    canvas.right(left - 1, spine - 2, "move", look.muted)
    if tall:
        canvas.right(left - 1, spine - 3, "pot", look.muted)

    def draw_pot(node: int, x: int) -> None:
        """A pile as tall as both payoffs together. It turns gold when it is reached."""
        here = marks.current if marks.ending is None else marks.ending
        colour = look.gold if here is not None and node <= here else look.faint
        blocks = pile(ceil(8 * tall * pots[node] / max(pots.values())))
        for row, block in enumerate(blocks):
            canvas.centre(x, pitch, spine - 3 - row, block * max(1, pitch - 4 | 1), colour)
        style = f"bold {look.gold}" if node == here else look.muted
        size = fitted_text(pots[node], pitch - 1, decimals=True)
        canvas.centre(x, pitch, spine - 3 - len(blocks), size, style)

    def draw_node(node: int, x: int) -> None:
        middle, colour = x + (pitch - 1) // 2, look.players[node % 2]
        taken = node in marks.takes or node == marks.ending
        stem, corner, style = ("┃", "┓", look.accent) if taken else ("│", "╮", look.faint)
        for y in range(spine + 1, payoffs):
            canvas.put(middle, y, stem, style)
        if node == game.nodes:
            canvas.centre(x, pitch, spine - 2, "end", look.muted)
            canvas.put(middle, spine, corner, style)
            return
        edge, style = ("━", look.accent) if node in marks.passes else ("─", look.faint)
        canvas.put(middle + 1, spine, edge * (pitch - 1), style)
        canvas.centre(x, pitch, spine - 2, str(node + 1), look.muted)
        canvas.centre(x, pitch, spine - 1, f"P{node % 2 + 1}", colour)
        if node == marks.current:
            canvas.put(middle - 1, spine, " ◆ ", f"bold reverse {colour}")
        else:
            canvas.put(middle, spine, "●" if node in marks.passes or taken else "○", colour)

    pots = {node: sum(game.endings[node], Fraction()) for node in shown}
    for node, x in zip(shown, range(left, left + pitch * len(shown), pitch)):
        if tall:
            draw_pot(node, x)
        draw_node(node, x)
        if node == marks.ending:
            canvas.fill(x, payoffs, pitch, 2, look.tint(look.accent, 0.3))
        for row, (value, colour) in enumerate(zip(game.endings[node], look.players), payoffs):
            style = f"{colour} bold underline" if node == marks.ending else colour
            canvas.centre(x, pitch, row, fitted_text(value, pitch - 1, decimals=True), style)
        for row, notes in enumerate(marks.notes.values(), payoffs + 2):
            canvas.centre(x, pitch, row, notes.get(node, ""), look.ink)
        canvas.target(x, 0, pitch, height, node)
    if shown[0]:
        canvas.right(left + (pitch - 1) // 2, spine, f"◀ {shown[0]} ┄┄", look.muted)
    if shown.stop < count:
        canvas.right(width, spine, "┄▶", look.muted)
    return canvas


def play_marks(series: AnySeries, looking: int | None, with_chances: bool) -> TreeMarks:
    """Mark the round so far and, once it is over, what each agent would have done."""
    node, rules = narration.node(series), series.rules
    focus, passes = node if looking is None else looking, frozenset(range(node))
    if not series.round_over:
        return TreeMarks(focus, node, passes=passes)
    assert isinstance(rules, TreeRules)
    plans, chances = {}, {}
    for n in window(focus, rules.roster.game.nodes, 80):
        if agent := series.policies[n % 2]:
            move = rules.intended(agent, series.state.round, 2 * n, series.dice)
            plans[n], chances[n] = ("take", "pass")[move], f"{float(agent.profile[n][0]):.0%}"
    notes = {"its plan": plans, "it takes": chances if with_chances else {}}
    return TreeMarks(focus, None, node, passes, notes={k: v for k, v in notes.items() if v})


def draw_rounds(series: AnySeries, names: tuple[str, str], width: int, look: Look) -> Canvas:
    """What each round has paid each player."""
    canvas, paid = Canvas(width, 2), [end.payoffs for end in series.endings]
    step = 2 + max([4, *(len(amount(x)) for pair in paid[-30:] for x in pair)])
    shown = window(len(paid) - 1, series.length or 1, (width - 10) // step)
    left = (width + 8 - step * len(shown)) // 2
    for player, colour in enumerate(look.players):
        canvas.right(left - 1, player, names[player], f"bold {colour}")
        for column, number in enumerate(shown, 1):
            text = amount(paid[number][player]) if number < len(paid) else "·"
            canvas.right(left + column * step, player, text, look.faint if text == "·" else colour)
    return canvas


def induction_marks(game: Centipede, node: int) -> TreeMarks:
    """Mark the best choices from the last node back to this one."""
    steps = dict(list(enumerate(backward_induction(game).steps))[node:])
    takes = frozenset(n for n, step in steps.items() if step.may_take)
    passes = frozenset(n for n, step in steps.items() if step.may_pass)
    best = {n: "pass" if n not in takes else "tie" if n in passes else "take" for n in steps}
    return TreeMarks(node, node, None, passes, takes, {"best": best})
