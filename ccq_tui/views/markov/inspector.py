"""What the agents think in one state: their mixes, values, Q tables, signal and chances."""

import re
from collections.abc import Sequence

import numpy as np
from rich.text import Text

from ccq_tui.engine.agents.agent import Agent
from ccq_tui.engine.agents.value_iteration import Solved
from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.markov.game import PLAYERS, MarkovGame
from ccq_tui.engine.play.kinds.markov_rules import MarkovSeries, rules_of, signal
from ccq_tui.views.canvas import Canvas, bar, clip, wrapped
from ccq_tui.views.look import Look
from ccq_tui.views.markov.commentary import move_name
from ccq_tui.views.plot import Axis, Plot


def draw_mixes(
    series: MarkovSeries,
    names: Sequence[str],
    state: int,
    exact: Solved | None,
    hidden: bool,
    width: int,
    height: int,
    look: Look,
    with_values: bool = True,
    described: bool = False,
) -> Canvas:
    """`hidden` keeps an agent's next move from the person who has to answer it."""
    canvas, game, room = Canvas(width, height), rules_of(series).game, (height + 1) // 2
    for player, agent in enumerate(series.policies):
        y, colour = player * room, look.players[player]
        canvas.put(0, y, f" {PLAYERS[player]} ", f"bold reverse {colour}")
        canvas.put(4, y, clip(names[player], width - 4), f"bold {colour}")
        if agent and not hidden:
            lines = _mix_lines(agent, state, player, width, height // 2 - 1 - with_values)
        elif agent:
            lines = ["Its mix is hidden."]
        else:
            lines = _how_to_move(series, player) if player in series.people else []
        for row, line in zip(range(y + 1, y + room), lines):
            canvas.put(0, row, clip(line, width), colour)
        # A general-sum game has many equilibria, and so no one true value.
        truth = points(game, exact.values[state, player]) if exact and game.zero_sum else ""
        worth = f"best play is worth {truth}" if truth else ""
        if agent and agent.values is not None and not hidden:
            worth = f"expects {points(game, agent.values[state, player])}"
            worth += f", exact {truth}" if truth else ""
        notes = [Text(clip(worth, width))] if with_values and worth else []
        about = wrapped(Text(x.description), width) if (x := series.entrants[player]) else []
        if described and 1 + len(lines) + len(notes) + len(about) <= min(room, height - y):
            notes += about
        for row, note in zip(range(y + 1 + len(lines), y + room), notes):
            canvas.put(0, row, note.plain, look.muted)
    return canvas


def _how_to_move(series: MarkovSeries, seat: int) -> list[str]:
    """A person's keys and, between two people, whether the move has been chosen."""
    game, left_hand = rules_of(series).game, seat == 0 and series.person is None
    keys, stay = ("w a s d", "z") if left_hand else ("←↑↓→", "space")
    how = f"{keys} move, {stay} stays" if "stick" in game.actions[seat] else f"{keys} move"
    chosen = [] if series.view(seat)["chosen"] is None else ["✓ has chosen"]
    return [how if game.board else "←↑↓→ pick, Enter plays", *chosen]


def _mix_lines(agent: Agent, state: int, player: int, width: int, rows: int) -> list[str]:
    """A bar for each move or, without room for that, all of them on one line."""
    mix = agent.merged_mix(state, player)
    likely = [
        (move_name(agent.game, state, player, action), float(mix[action]))
        for action in np.argsort(-mix, kind="stable").tolist()
        if mix[action] >= 0.005
    ]
    if len(likely) > rows and agent.game.board:
        roomy = ", ".join(f"{name} {p:.0%}" for name, p in likely)
        tight = " ".join(f"{name[0].replace('s', '·')}{p:.0%}" for name, p in likely)
        return [roomy if len(roomy) <= width else tight]
    shown = likely if len(likely) <= rows else likely[: max(rows - 1, 0)]
    label = min(max([4, *(len(name) for name, _ in shown)]) + 1, width // 2)
    room = width - label - 5
    lines = [f"{clip(name, label - 1):<{label}}{bar(p, room):<{room}}{p:5.0%}" for name, p in shown]
    return lines if shown is likely else [*lines, f"and {len(likely) - len(shown)} more"]


def inspected(series: MarkovSeries, seat: int, exact: Agent | None) -> tuple[str, Floats]:
    """Whose tables stand for a seat: its agent's, the exact ones, or else the rewards alone."""
    for source in (series.policies[seat], exact):
        if source and source.q is not None:
            return source.name, source.q
    return "One move", np.moveaxis(rules_of(series).game.rewards, 3, 1)


def draw_inspector(
    series: MarkovSeries, state: int, exact: Agent | None, width: int, height: int, look: Look
) -> Canvas:
    """Both seats' Q tables, and the chance of each joint action, for the likeliest actions."""
    canvas, game, maps = Canvas(width, height), rules_of(series).game, []
    label, cell = 2, min(max((width - 12) // 15, 5), 7)
    if not game.board:
        label, longest = (min(max(map(len, game.action_names(p))), 7) for p in (0, 1))
        cell = max(longest + 1, 6)
    most = height - 2, 5 if game.board else max((width // 3 - label - 1) // cell, 1)
    shown, names = [], []
    for seat, agent in enumerate(series.policies):
        mix = agent.mix(seat)[state] if agent else game.uniform(seat)[state]
        shown.append(sorted(np.argsort(-mix, kind="stable")[: most[seat]].tolist()))
        every = [x.replace("stick", "·") if game.board else x for x in game.action_names(seat)]
        names.append([every[action] for action in shown[-1]])
    cells = np.ix_(*shown)

    def heat_map(title: str, values: Floats, wide: int, chances: bool = False) -> Canvas:
        heat = Canvas(max(label + 1 + len(names[1]) * wide, 22), len(values) + 2)
        heat.put(0, 0, clip(title, heat.width - 1), f"bold {look.ink}")
        heat.put(0, 1, "A╲B", look.muted)
        for j, name in enumerate(names[1], 1):
            heat.right(label + j * wide, 1, clip(name, wide - 1), look.players[1])
        scale = float(abs(values).max(initial=0)) or 1
        for y, (name, line) in enumerate(zip(names[0], values.tolist()), 2):
            heat.put(0, y, clip(name, label), look.players[0])
            for j, value in enumerate(line):
                colour = look.accent if chances else look.good if value > 0 else look.bad
                tint = look.tint(colour, 0.45 * abs(value) / scale)
                heat.fill(label + j * wide, y, wide, 1, tint)
                text = "·" if chances and value < 0.5 else _figure(value, scale, wide - 1)
                heat.right(label + (j + 1) * wide, y, text, look.ink)
        return heat

    for seat in (0, 1):
        name, q = inspected(series, seat, exact)
        maps.append(heat_map(f"Q for {PLAYERS[seat]}: {name}", q[state, seat][cells], cell))
    a, b = series.policies
    if a and b:
        joint = a.joint[state] if signal((a, b)) else np.outer(a.mix(0)[state], b.mix(1)[state])
        rows, columns = (np.eye(len(game.actions[p]))[game.same_moves(state, p)] for p in (0, 1))
        joint = rows.T @ joint @ columns  # Moves that do the same count as one, as in the mixes.
        narrow = cell - 1 if game.board else cell
        title = "Shared CE signal, %" if signal((a, b)) else "No signal: joint %"
        maps.append(heat_map(title, 100 * joint[cells], narrow, chances=True))
    gap, x = max(width - sum(heat.width for heat in maps), 0) // (len(maps) + 1), 0
    for heat in maps:
        canvas.paste(x + gap, 0, heat)
        x += gap + heat.width
    return canvas


def _figure(value: float, scale: float, room: int) -> str:
    """With as many decimals as suit the table and fit, or else as a power of ten."""
    for places in [0] if scale > 5 else [2, 1] if scale >= 0.05 or not value else []:
        if len(text := re.sub(r"\b0\.", ".", f"{round(value, places) + 0:.{places}f}")) <= room:
            return text
    return re.sub(r"e\+?(-?)0?", r"e\1", f"{value:.0e}")


def points(game: MarkovGame, value: float) -> str:
    """As many decimals as suit the size of the game's rewards."""
    places = 1 if game.reward_scale > 5 else 3
    return f"{round(value, places) + 0:.{places}f}"


def percent(chance: float) -> str:
    """Only what is certain is rounded to 0% or 100%."""
    if 1e-9 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{chance:.0%}"


def draw_chances(
    series: MarkovSeries, chances: list[tuple[float, float]], width: int, height: int, look: Look
) -> Canvas:
    """The last as a bar and, where there is room, A's after each move, with the goals."""
    canvas, now = Canvas(width, height), chances[-1]
    names = ["You" if series.person == seat else PLAYERS[seat] for seat in (0, 1)]
    canvas.put(0, 0, f"{names[0]} {percent(now[0])}", f"bold {look.players[0]}")
    canvas.right(width, 0, f"{percent(now[1])} {names[1]}", f"bold {look.players[1]}")
    if sum(now) < 0.5:
        canvas.centre(0, width, 0, "deadlock", look.muted)
    canvas.put(0, 1, "·" * width, look.faint)
    canvas.put(0, 1, "█" * round(now[0] * width), look.players[0])
    canvas.right(width, 1, "▒" * (width - round((1 - now[1]) * width)), look.players[1])
    if height >= 9:
        curve = [a for a, _ in chances]
        moves = Axis.around(0, max(len(series.turns), 20), 3, "move")
        shares = Axis(0, 1, [(0, "0"), (0.5, "50"), (1, "100")], f"{names[0]}, %")
        plot = Plot(width, height - 3, moves, shares, look)
        plot.line([moves.low, moves.high], [0.5, 0.5], look.faint, dashed=True)
        plot.line([0, *range(len(curve))], [curve[0], *curve], look.accent)
        for end in (x for x in series.endings if x.count < len(curve)):
            if end.last and (winner := end.last.winner) is not None and winner < 2:
                plot.mark(end.count, curve[end.count], PLAYERS[winner], look.players[winner])
        canvas.paste(0, 3, plot.finish())
    return canvas
