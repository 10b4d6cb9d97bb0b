"""What the agents think in one state: their mixes, values, Q tables and signal."""

import numpy as np

from ccq_tui.engine.arrays import Floats
from ccq_tui.engine.markov.agent import Agent
from ccq_tui.engine.markov.game import PLAYERS, MarkovGame
from ccq_tui.engine.markov.match import Match
from ccq_tui.engine.markov.value_iteration import Solved
from ccq_tui.views.canvas import Canvas, bar, clip
from ccq_tui.views.look import Look
from ccq_tui.views.markov.commentary import move_name


def draw_mixes(
    match: Match, state: int, exact: Solved, hidden: bool, width: int, height: int, look: Look
) -> Canvas:
    """`hidden` keeps an agent's next move from the person who has to answer it."""
    canvas, game, room = Canvas(width, height), match.game, (height + 1) // 2
    for player, agent in enumerate(match.agents):
        y, colour = player * room, look.players[player]
        canvas.put(0, y, f" {PLAYERS[player]} ", f"bold reverse {colour}")
        canvas.put(4, y, clip(agent.name if agent else "You", width - 4), f"bold {colour}")
        if agent and not hidden:
            lines = _mix_lines(agent, state, player, width, height // 2 - 2)
        else:
            lines = [
                "Hidden: i shows it" if agent else "←↑↓→ move" + ", space stays" * game.zero_sum
            ]
        for row, line in enumerate(lines, y + 1):
            canvas.put(0, row, clip(line, width), colour)
        truth = points(game, exact.values[state, player])
        # A general-sum game has many equilibria, and so no one true value.
        worth = f"best play is worth {truth}" if game.zero_sum else ""
        if agent and agent.values is not None:
            worth = f"value {points(game, agent.values[state, player])}"
            worth += f", exact {truth}" if game.zero_sum else ""
        canvas.put(0, y + 1 + len(lines), clip(worth, width), look.muted)
    return canvas


def _mix_lines(agent: Agent, state: int, player: int, width: int, rows: int) -> list[str]:
    """A bar for each move or, without room for that, all of them on one line."""
    mix = agent.merged_mix(state, player)
    likely = [
        (move_name(agent.game, state, player, action), float(mix[action]))
        for action in np.argsort(-mix, kind="stable").tolist()
        if mix[action] >= 0.005
    ]
    if len(likely) > rows:
        roomy = ", ".join(f"{name} {p:.0%}" for name, p in likely)
        tight = " ".join(f"{name[0].replace('s', '·')}{p:.0%}" for name, p in likely)
        return [roomy if len(roomy) <= width else tight]
    return [f"{name:<5}{bar(p, width - 10):<{width - 10}}{p:5.0%}" for name, p in likely]


def inspected(match: Match, seat: int, exact: Agent) -> tuple[str, Floats]:
    """Whose tables stand for a seat: its agent's, or the exact ones if it has none."""
    agent = match.agents[seat]
    source = agent if agent and agent.q is not None else exact
    assert source.q is not None
    return source.name, source.q


def draw_inspector(
    match: Match, state: int, exact: Agent, width: int, height: int, look: Look
) -> Canvas:
    """Both seats' Q tables, and the chance of each joint action."""
    canvas, game, maps = Canvas(width, height), match.game, []
    cell = min(max((width - 12) // 15, 5), 7)
    for seat in (0, 1):
        name, q = inspected(match, seat, exact)
        maps.append(_heat_map(game, f"Q for {PLAYERS[seat]}: {name}", q[state, seat], cell, look))
    a, b = match.agents
    if a and b:
        joint = a.joint[state] if match.signalled else np.outer(a.mix(0)[state], b.mix(1)[state])
        rows, columns = (np.eye(len(game.actions[p]))[game.same_moves(state, p)] for p in (0, 1))
        joint = rows.T @ joint @ columns  # Moves that do the same count as one, as in the mixes.
        title = "Shared CE signal, %" if match.signalled else "No signal: joint %"
        maps.append(_heat_map(game, title, 100 * joint, cell - 1, look, chances=True))
    gap, x = max(width - sum(heat.width for heat in maps), 0) // (len(maps) + 1), 0
    for heat in maps:
        canvas.paste(x + gap, 0, heat)
        x += gap + heat.width
    return canvas


def _heat_map(
    game: MarkovGame, title: str, values: Floats, cell: int, look: Look, chances: bool = False
) -> Canvas:
    canvas = Canvas(3 + 5 * cell - chances, len(values) + 2)
    canvas.put(0, 0, clip(title, canvas.width - 1), f"bold {look.ink}")
    names = [[name[:2].replace("st", "·") for name in side] for side in game.actions]
    canvas.put(0, 1, "A╲B", look.muted)
    for j, name in enumerate(names[1]):
        canvas.right(2 + (j + 1) * cell, 1, name, look.players[1])
    scale = float(abs(values).max()) or 1
    for i, line in enumerate(values.tolist()):
        canvas.put(0, 2 + i, names[0][i], look.players[0])
        for j, value in enumerate(line):
            colour = look.accent if chances else look.good if value > 0 else look.bad
            canvas.fill(2 + j * cell, 2 + i, cell, 1, look.tint(colour, 0.45 * abs(value) / scale))
            text = f"{value:.0f}" if scale > 5 else f"{value:.2f}".replace("0.", ".", 1)
            canvas.right(
                2 + (j + 1) * cell, 2 + i, "·" if chances and value < 0.5 else text[:cell], look.ink
            )
    return canvas


def points(game: MarkovGame, value: float) -> str:
    """As many decimals as suit the size of the game's rewards."""
    places = 1 if abs(game.model.reward).max() > 5 else 3
    return f"{round(value, places) + 0:.{places}f}"
