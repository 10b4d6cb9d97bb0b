"""Strategies as a table and a chart of choice against what is known."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil
from typing import Any

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import typed_text
from ccq_tui.engine.table.formulas.sweep import as_numbers
from ccq_tui.engine.tree.equilibrium import Equilibrium
from ccq_tui.engine.tree.strategy import TreeStrategy
from ccq_tui.views.canvas import Canvas, clip
from ccq_tui.views.figure import SIZE, Figure, require_figure
from ccq_tui.views.look import LIGHT
from ccq_tui.views.plot import Axis, Plot
from ccq_tui.views.sweep import mix_text
from ccq_tui.views.tree.words import TreeWords

Group = Sequence[TreeStrategy]  # of players who face the same cases, and so share a table


def strategy_groups(play: Equilibrium) -> list[Group]:
    """A player with only one information set is left out."""
    groups: dict[object, list[TreeStrategy]] = {}
    for own in map(play.strategy, range(len(play.tree.players))):
        if len(own.plans) > 1:
            moves = play.tree.sets[play.tree.own_sets[own.player][0]].moves
            groups.setdefault((moves, *(x.known for x in own.plans)), []).append(own)
    return list(groups.values())


def dominance_text(play: Equilibrium, words: TreeWords) -> Text:
    own = list(map(play.strategy, range(len(play.tree.players))))
    said = [f"{x.choice} = {x.knows[0]}" for x in own if x.plans and x.truthful]
    summary = " and ".join(said) if len(said) == len(own) else play.summary
    verdict = "weakly dominant, as no choice pays more whatever the others do", words.look.good
    return Text.assemble((summary, "bold"), "  ", words.payoffs(play.payoffs), "  ", verdict)


def strategy_table(group: Group, words: TreeWords, most: int) -> Iterator[Text]:
    """Up to `most` lines. Where play does not reach every case, those it reaches are marked."""
    columns = [[_known(group), *_cases(group)]]
    for own in group:
        mark = "" if all(x.on_path for x in own.plans) else " ← played"
        cells = (mix_text(x.mix, words.number) + (mark if x.on_path else "") for x in own.plans)
        columns.append([f"{words.tree.names[own.player]}'s {own.choice}", *cells])
    count = len(columns[0])
    shown = count if count <= most else max(most - 1, 1)
    widths = [max(map(cell_len, column[:shown])) + 2 for column in columns]
    inks = [words.look.muted, *(words.look.player(own.player) for own in group)]
    for row in range(shown):
        cells = (set_cell_size(column[row], width) for column, width in zip(columns, widths))
        line = Text.assemble(*((x, ink if row else f"bold {ink}") for x, ink in zip(cells, inks)))
        line.rstrip()
        yield line
    if shown < count:
        yield Text(f"and {count - shown:,} more", words.look.muted)


def draw_strategies(
    group: Group, words: TreeWords, size: tuple[int, int], surface: Any = Plot
) -> Any:
    """A dot for each move that is made, and a line through the average choice."""
    tree, look, cases = words.tree, words.look, _cases(group)
    keys = (key for own in group for key in tree.own_sets[own.player])
    moves = list(dict.fromkeys(move for key in keys for move in tree.sets[key].names))
    x, across = _axis(cases, size[0] // 8, f"{_known(group)} →")
    y, up = _axis(moves, size[1] // 3, f"↑ {' or '.join(dict.fromkeys(x.choice for x in group))}")
    plot, dots = surface(*size, x, y, look), dict[tuple[float, float], str]()
    for own in group:
        colour = look.player(own.player)
        if len(own.knows) == 1 and as_numbers(cases) and as_numbers(moves):
            means = [sum(up[move] * p for move, p in plan.mix.items()) for plan in own.plans]
            plot.line(list(across.values()), means, colour, dashed=own is not group[0])
        for case, plan in zip(cases, own.plans):
            for dot in ((across[case], up[move]) for move in plan.mix):
                dots[dot] = look.accent if dot in dots else colour
    for dot, colour in dots.items():
        plot.mark(*dot, "●", colour)
    return plot.finish()


def draw_table_and_chart(group: Group, words: TreeWords, width: int, height: int) -> Canvas:
    canvas, lines = Canvas(width, height), list(strategy_table(group, words, height))
    for y, line in enumerate(lines):
        canvas.write(1, y, line)
    left = max(line.cell_len for line in lines) + 4
    if width - left >= 20 and height >= 6:
        canvas.paste(left, 0, draw_strategies(group, words, (width - left, height)))
    return canvas


def strategy_figure(play: Equilibrium | None, ending: str, group: int = 0) -> bytes:
    require_figure(ending)
    if not (play and (groups := strategy_groups(play))):
        raise InputError("The chart needs an equilibrium, and a player with two information sets.")
    words, shown = TreeWords(play.tree, LIGHT), groups[group % len(groups)]
    figure: Figure = draw_strategies(shown, words, SIZE, Figure)
    key = [("o", LIGHT.player(x.player), play.tree.names[x.player]) for x in shown]
    if len(shown) > 1:
        key.append(("o", LIGHT.accent, "both" if len(shown) == 2 else "several"))
    return figure.save(ending, play.tree.title, key)


def _known(group: Group) -> str:
    return " or ".join(dict.fromkeys(", ".join(own.knows) for own in group))


def _cases(group: Group) -> list[str]:
    return [
        ", ".join(typed_text(x) if isinstance(x, Fraction) else x for x in plan.known)
        for plan in group[0].plans
    ]


def _axis(labels: Sequence[str], room: int, title: str) -> tuple[Axis, dict[str, float]]:
    """An axis, and each label's place on it. Labels that are not numbers are spaced evenly."""
    numbers = () if "," in labels[0] else as_numbers(labels)
    numbers = numbers if all(abs(x) < 1e300 for x in numbers) else ()
    places = dict(zip(labels, map(float, numbers or range(len(labels)))))
    low, high = min(places.values()), max(places.values())
    margin, every = (high - low) / 30 or 1, ceil(len(labels) / max(room, 2))
    ticks = [(places[label], clip(label, 16)) for label in labels[::every]]
    return Axis(low - margin, high + margin, ticks, title), places
