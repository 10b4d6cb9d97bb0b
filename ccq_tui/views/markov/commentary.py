"""Each move in words, and the match as a timeline."""

from rich.text import Text

from ccq_tui.engine.agents.sampling import DRAW
from ccq_tui.engine.markov.board import WAYS, Event
from ccq_tui.engine.markov.game import PLAYERS, MarkovGame
from ccq_tui.engine.play.kinds.markov_rules import MarkovSeries, MarkovState, Move, rules_of
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.look import Look
from ccq_tui.views.markov.pitch import first_mover, position_of
from ccq_tui.views.markov.plain import state_name

MOVE_NAMES = {"N": "↑ N", "S": "↓ S", "E": "→ E", "W": "← W", "stick": "stay"}


def move_name(game: MarkovGame, state: int, player: int, action: int) -> str:
    """Moves that only run into a wall are all called `stay`."""
    if not game.board:
        return game.action_names(player)[action]
    same = game.same_moves(state, player)
    name = game.actions[player][same[action]]
    return "stay" if same.count(same[action]) > 1 and not game.zero_sum else MOVE_NAMES[name]


def commentary(game: MarkovGame, move: Move, look: Look) -> Text:
    text = Text(f"{move.number:>3} ", look.muted)
    for player in (0, 1):
        chosen = move_name(game, move.before, player, move.actions[player])
        text.append(f"{PLAYERS[player]} {chosen:<4} ", look.players[player])
    text.append(" ")
    crashed = any(event.kind in ("lost ball", "collision") for event in move.events)
    notable = crashed or move.winner is not None
    return text.append(story(game, move), f"bold {look.ink}" if notable else look.ink)


def introduction(series: MarkovSeries) -> list[str]:
    """For people, before the first move."""
    rules, seat = rules_of(series), series.person
    if not (series.people and rules.game.board):
        return []
    first = f" The first to {rules.goals} goals wins." if rules.goals else ""
    if seat is None:
        ends, stay = "Each heads for a goal.", ("", "")
        if rules.goals:
            ends = "A attacks the left end, and B the right."
            stay = ", and stays with z", ", and stays with space"
        keys = f"A moves with w a s d{stay[0]}. B moves with the arrows{stay[1]}."
        return [ends + first, f"{keys} Neither move is shown until both have chosen."]
    if not rules.goals:
        return []
    clock = f"With no goal in {rules.clock} moves, the other side kicks off."
    return [
        f"You are {PLAYERS[seat]}: take the ball to the {('left', 'right')[seat]} end.{first}",
        "Arrows move and space stays. You both choose at once, and a coin says who moves first. "
        "Whoever runs into the other loses the ball, so stand in its way to steal. "
        + (clock if rules.clock else "Kick-offs alternate."),
    ]


def scoreboard(series: MarkovSeries, finished: int, look: Look) -> Text:
    """Games won or, where both can win, points, once so many moves have been made."""
    state = series.turns[finished - 1].after if finished else MarkovState(0)
    points = [*(x + y for x, y in zip(state.earlier, state.payoffs)), 0]
    a, b, drawn = state.tally if rules_of(series).game.zero_sum else points
    styles, draws = [f"bold {x}" for x in look.players], f" ({drawn} drawn)" if drawn else ""
    return Text.assemble((f"A {a:g}", styles[0]), " : ", (f"{b:g} B", styles[1]), draws)


def final_score(series: MarkovSeries, look: Look) -> tuple[str, str]:
    """The banner of a match that has been won."""
    winner, (a, b, _) = rules_of(series).winner(series.state) or 0, series.state.tally
    yours = "YOU WIN" if series.person == winner else "YOU LOSE"
    who = f"{PLAYERS[winner]} WINS" if series.person is None else yours
    return f"{who}  {a} : {b}", look.players[winner]


def banner(move: Move, look: Look) -> tuple[str, str] | None:
    if move.winner is None:
        return None
    if move.winner == DRAW:
        goals = sum(event.kind == "goal" for event in move.events)
        drawn = "TIME!  A draw" if move.cut_off else "DRAW"
        return "BOTH SCORE" if goals == 2 else drawn, look.accent
    if move.cut_off or not any(event.kind.endswith("goal") for event in move.events):
        shout = "TIME!  " if move.cut_off else ""
        return f"{shout}{PLAYERS[move.winner]} wins", look.players[move.winner]
    own = any(event.kind == "own goal" for event in move.events)
    shout = "OWN GOAL" if own else "G O A L"
    return f"{shout}!  for {PLAYERS[move.winner]}", look.players[move.winner]


def story(game: MarkovGame, move: Move) -> str:
    """In the order that the coin gave."""
    if not game.board:
        told = f"{state_name(game, move.before)} → {state_name(game, move.after)}"
    elif Event("collision", 0) in move.events:
        told = "They collided, and both bounced back."
    else:
        first = first_mover(move)
        order = (1, 0) if first == 1 else (0, 1)
        deeds = [_deed(game, move, player) for player in order]
        if first is not None and deeds[0].endswith("!"):
            deeds.pop()
        joint = "; " if first is None else ", then "
        told = joint.join(f"{PLAYERS[p]} {deed}" for p, deed in zip(order, deeds))
        told = told.replace("!;", "!") + ("" if told.endswith("!") else ".")
    if any(move.rewards) and not (game.zero_sum and game.board):
        paid = "({:+g}, {:+g})".format(*move.rewards)
        # Long names of states would push the rewards out of sight.
        told = f"{told} {paid}" if game.board else f"{paid}  {told}"
    return f"{told} Time is up." if move.cut_off else told


def _moved(game: MarkovGame, move: Move, player: int) -> bool:
    before, after = (position_of(game, state) for state in (move.before, move.after))
    return before.cells[player] != after.cells[player]


def _lost_in_goal(game: MarkovGame, move: Move, player: int) -> bool:
    """Whether the ball went in as this player lost it, and was not carried in afterwards."""
    carried = move.events[0] == Event("first", player) and _moved(game, move, 1 - player)
    ended = move.after >= game.shape[0]
    return ended and move.events[-2:-1] == (Event("lost ball", player),) and not carried


def _deed(game: MarkovGame, move: Move, player: int) -> str:
    other, events, moved = PLAYERS[1 - player], move.events, _moved(game, move, player)
    if Event("lost ball", player) in events:
        if not _lost_in_goal(game, move, player):
            return f"ran into {other} and lost the ball"
        return f"ran into {other} and lost the ball: {events[-1].kind}!"
    if moved and not (game.zero_sum and _lost_in_goal(game, move, 1 - player)):
        if Event("goal", player) in events:
            return "scored!"
        if Event("own goal", player) in events:
            return "scored an own goal!"
    if Event("blocked", player) in events:
        return f"bumped into {other}"
    if Event("barrier", player) in events:
        return "hit the barrier"
    return f"went {WAYS[game.actions[player][move.actions[player]]]}" if moved else "stayed"


def draw_timeline(series: MarkovSeries, shown: int, label: str, width: int, look: Look) -> Canvas:
    """Goals show as the scorer's letter. Each place is a target, as a number of moves."""
    canvas, count = Canvas(width, 1), len(series.turns)
    start = canvas.put(1, 0, label, f"bold {look.accent}") + 1
    canvas.target(0, 0, start, 1, "play")
    tail = f" {shown}/{count} "
    room, span = max(width - start - len(tail) - 1, 1), max(count, 20)

    def column(moves: int) -> int:
        return start + moves * room // span

    canvas.put(start, 0, "┄" * (room + 1), look.faint)
    canvas.put(start, 0, "─" * (column(count) - start), look.muted)
    canvas.put(start, 0, "━" * (column(shown) - start), look.accent)
    for end in series.endings:
        if end.last and (winner := end.last.winner) is not None:
            canvas.put(column(end.count), 0, "AB="[winner], (*look.players, look.muted)[winner])
    canvas.put(column(shown), 0, "●", f"bold {look.ink}")
    canvas.right(width, 0, tail, look.muted)
    for x in range(room + 1):
        canvas.target(start + x, 0, 1, 1, min(round(x * span / room), count))
    return canvas
