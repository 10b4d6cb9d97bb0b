"""A round of a tree as the players see it: chance's moves as cards, and the rest as a list."""

import re
from collections.abc import Sequence
from itertools import accumulate, takewhile

from rich.cells import cell_len
from rich.text import Text

from ccq_tui.engine.play.tree_series import Seen, Series
from ccq_tui.engine.tree.game import CHANCE
from ccq_tui.views.canvas import Canvas, clip, window, wrapped
from ccq_tui.views.plot import Axis, Plot
from ccq_tui.views.tree.words import TreeWords, player_colour

_SUITS = dict(zip("shdc", "♠♥♦♣"))


def draw_round(
    series: Series, names: Sequence[str], chosen: int, words: TreeWords, size: tuple[int, int]
) -> Canvas:
    """`names` are the entrants'. Each of the mover's choices is a target, as its number."""
    canvas, tree, look, width = Canvas(*size), series.tree, words.look, size[0]
    seen = series.seen()
    cards = [x for x in seen if tree.mover(tree.parent[x.node]).player == CHANCE]
    x, y = 1, 4 if cards else 0
    for card in cards[-6:]:
        x = _draw_card(canvas, x, card, words) + 2
    moves = []
    for step in (x for x in seen if x not in cards):
        player = tree.mover(tree.parent[step.node]).player
        move = "?" if step.options[1:] else step.options[0]
        moves.append(
            Text.assemble((names[series.seats[player]], player_colour(player, look)), f": {move}")
        )
    lines = wrapped(Text("  ▸ ").join(moves[-12:]), width - 2)[-2:] if moves else []
    if series.round_over:
        lines += [Text(), *wrapped(result(series, names, words), width - 2)]
    else:
        key = tree.set_of[series.node]
        label = f" {words.where(key)}" if tree.sets[key].label else ""
        who = "You are " if names[series.to_move] == "You" else f"{names[series.to_move]}, you are "
        lines += [
            Text(),
            Text(f"Your move{label}:")
            if tree.mover_name(series.node) == "You"
            else Text.assemble(who, words.player(tree.sets[key].player), f"{label}. Your move:"),
        ]
    for row, line in enumerate(lines, y):
        canvas.write(1, row, line)
    if not series.round_over:
        _draw_choices(canvas, tree.mover(series.node).names, chosen, y + len(lines), words)
    return canvas


def _draw_card(canvas: Canvas, x: int, card: Seen, words: TreeWords) -> int:
    """A move's first word is the face. Its caption is the words that all of the options end in."""
    look, options = words.look, [option.split() or [option] for option in card.options]
    columns = zip(*(option[:0:-1] for option in options))
    caption = " ".join(x[0] for x in takewhile(lambda x: len(set(x)) == 1, columns))
    caption = clip(" ".join(caption.split()[::-1]), 14)
    face = re.sub(r"^([AKQJT2-9]|10)([shdc])$", lambda m: m[1] + _SUITS[m[2]], options[0][0])
    face = "" if card.options[1:] else clip(face, 12)
    inner = max(cell_len(face) + 2, 5)
    style = f"bold {look.bad if face[-1:] in ('♥', '♦') else look.ink}"
    frame = look.ink if face else look.accent
    for y, line in enumerate(
        (f"╭{'─' * inner}╮", f"│{(' ' if face else '▒') * inner}│", f"╰{'─' * inner}╯")
    ):
        canvas.put(x, y, line, frame)
    canvas.centre(x + 1, inner, 1, face or " ? ", style)
    room = max(inner + 2, cell_len(caption))
    canvas.centre(x, room, 3, caption, look.muted)
    return x + room


def _draw_choices(
    canvas: Canvas, moves: Sequence[str], chosen: int, top: int, words: TreeWords
) -> None:
    rows: list[list[tuple[int, int, str]]] = [[]]
    x = 1
    for number, move in enumerate(moves):
        text = f" {f'{number + 1} ' if number < 9 else ''}{clip(move, 20)} "
        if rows[-1] and x + cell_len(text) > canvas.width:
            rows.append([])
            x = 1
        rows[-1].append((number, x, text))
        x += cell_len(text) + 1
    focus = next(y for y, row in enumerate(rows) if row[-1][0] >= chosen)
    for y, shown in enumerate(window(focus, len(rows), canvas.height - top), top):
        for number, x, text in rows[shown]:
            canvas.fill(x, y, cell_len(text), 1, words.look.tint(words.look.accent, 0.2))
            canvas.put(
                x, y, text, f"bold reverse {words.look.accent}" if number == chosen else "bold"
            )
            canvas.target(x, y, cell_len(text), 1, number)


def result(series: Series, names: Sequence[str], words: TreeWords) -> Text:
    """What the round paid, and whether a lone person chose well."""
    tree, look, played = series.tree, words.look, series.rounds[-1]
    paid = [f"{name} {words.number(series.paid(played, n))}" for n, name in enumerate(names)]
    text = Text(f"{', '.join(paid)}. ", "bold")
    if choices := series.choices(played):
        if (
            (worst := max(choices, key=lambda choice: choice.cost)).cost
            >= 0.005 * tree.payoff_range
            > 0
        ):
            moves = tree.mover(worst.node).names
            beats = f"{moves[worst.best]} beats {moves[worst.move]} by {worst.cost:.3g}"
            note = f"Against this opponent, {beats} on average."
            return Text.assemble(text, (note, look.bad))
        return Text.assemble(
            text, ("Well played: no other choice does much better on average.", look.good)
        )
    return text


def summary(series: Series, person: int | None, words: TreeWords) -> str:
    """For a lone person, the score as par, less what their choices gave up, plus luck."""
    pars = [series.par(played) for played in series.rounds]
    if person is None or not pars or None in pars:
        return ""
    par, score = sum(filter(None, pars)), float(series.score(person))
    lost = sum(choice.cost for played in series.rounds for choice in series.choices(played))
    luck = round(score - par + lost, 9)
    return (
        f"Best play averages {round(par, 2) + 0:g}. Your choices cost {round(lost, 2):g}, and luck "
        f"{'cost' if luck < 0 else 'added'} {round(abs(luck), 2):g}."
    )


def draw_scores(series: Series, words: TreeWords, size: tuple[int, int]) -> Canvas:
    """Each entrant's running total, in the colour of the seat that it began in."""
    totals = [
        [0.0, *accumulate(float(series.paid(played, n)) for played in series.rounds)]
        for n in range(len(series.entrants))
    ]
    low, high = (f(map(f, totals)) for f in (min, max))
    rounds = Axis(0, series.length, [(n, str(n)) for n in (0, series.length)])
    plot = Plot(*size, rounds, Axis.around(low, high, size[1] // 3), words.look)
    for n, total in enumerate(totals):
        plot.line(range(len(total)), total, player_colour(n, words.look))
    return plot.finish()
