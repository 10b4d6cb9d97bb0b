"""A series of rounds as a person sees it."""

from collections.abc import Iterator, Sequence

import numpy as np
from rich.text import Text

from ccq_tui.engine.core.text import plural
from ccq_tui.engine.play.bout import Bout
from ccq_tui.views.canvas import Canvas, clip, window, wrapped
from ccq_tui.views.look import Look
from ccq_tui.views.plot import Axis, Plot
from ccq_tui.views.table.words import TableWords


def names(bout: Bout) -> list[str]:
    """Of whoever sits in each seat."""
    if len(bout.people) == 2:
        return [bout.table.player(0), bout.table.player(1)]
    opponent = bout.opponent
    other = "Mystery" if opponent and opponent.secret and not bout.finished else None
    other = other or (opponent.title if opponent else "Agent")
    return [other, "You"] if bout.seat else ["You", other]


def whisper(bout: Bout, words: TableWords, look: Look) -> Iterator[Text]:
    if advice := bout.advice:
        yield Text.assemble("The referee whispers: ", (f"“{advice}”", f"bold {look.accent}"))
        belief, other = bout.belief(bout.to_move, bout.told), 1 - bout.to_move
        most = max(belief)
        heard = words.names[other][belief.index(most)]
        often = f"hears {heard} {plural(most.numerator, 'time')} in {most.denominator}"
        if most.denominator > 100:
            often = f"hears {heard} {float(most):.0%} of the time"
        yield Text(
            f"When you hear that, the other {f'always hears {heard}' if most == 1 else often}.",
            look.muted,
        )


def last_round(bout: Bout, words: TableWords, look: Look) -> Text:
    """What happened, and for one who disobeyed, what obeying would have paid."""
    played, who = bout.rounds[-1], names(bout)
    text = Text()
    for player, paid in enumerate(bout.table.cell(*played.played)):
        move = words.names[player][played.played[player]]
        text.append(f"{who[player]}: {move}, for {words.number(paid)}.  ", look.players[player])
    for player in bout.people if played.advice else ():
        assert played.advice
        if played.played[player] != (told := played.advice[player]):
            gain, _ = bout.gained(played, player)
            obeying = words.number(bout.paid(player, told, played.played[1 - player]))
            heard = words.names[1 - player][played.advice[1 - player]]
            lead = "Ouch! " if gain < 0 else ""
            said = f"The other was told {heard}, and obeying would have paid"
            if len(bout.people) == 2:
                said = f"{who[player]} disobeyed. {who[1 - player]} was told {heard}, and obeying"
                said += f" would have paid {who[player]}"
            text.append(
                f"{lead}{said} {obeying}. ",
                f"bold {look.bad if gain < 0 else look.ink}",
            )
    return text


def account(bout: Bout, player: int, words: TableWords) -> str:
    real, average = bout.account(player)
    who = "you" if len(bout.people) == 1 else bout.table.player(player)
    if all(x.advice and x.played[player] == x.advice[player] for x in bout.rounds):
        return f"So far {who} {'have' if who == 'you' else 'has'} obeyed."
    said = f"Disobeying has {'cost' if real < 0 else 'gained'} {who} {words.number(abs(real))}."
    luck = f" Luck aside, it {'cost' if average < 0 else 'gained'} {words.number(abs(average))}."
    return said + (" That is the average, too." if real == average else luck)


def review(bout: Bout, words: TableWords, look: Look) -> Iterator[Text]:
    if (opponent := bout.opponent) and opponent.secret:
        yield Text(f"It was {opponent.title}. {opponent.description}", "bold")
    if found := bout.review():
        yield Text(
            f"The best plan totals {round(found.par, 2) + 0:g} on average. You got "
            f"{words.number(bout.score(bout.seat))}.",
            "bold",
        )
        yield from () if bout.referee else [Text(str(found))]
    for player in () if found else bout.people:
        best, total = bout.hindsight(player)
        yield Text(
            f"Against the same moves, always {words.names[player][best]} would have earned "
            f"{words.number(total)}. {names(bout)[player]} got {words.number(bout.score(player))}."
        )
    if bout.referee:
        yield Text(
            "This advice is a correlated equilibrium: on average, disobeying never pays."
            if bout.is_correlated
            else "This advice is no correlated equilibrium: someone can gain by disobeying.",
            look.good if bout.is_correlated else look.bad,
        )


def draw_bout(
    bout: Bout, chosen: int, words: TableWords, size: tuple[int, int], look: Look
) -> Canvas:
    """Each move on offer is a target, as its number."""
    canvas, (width, height) = Canvas(*size), size
    texts = review(bout, words, look) if bout.finished else whisper(bout, words, look)
    lines = [line for text in texts for line in wrapped(text, width - 2)]
    if not bout.finished:
        who = "Your" if len(bout.people) == 1 else f"{bout.table.player(bout.to_move)}'s"
        lines.append(Text(f"{who} move:", f"bold {look.players[bout.to_move]}"))
    told = (
        Text(account(bout, p, words)) for p in (bout.people if bout.referee and bout.rounds else ())
    )
    below = [line for text in told for line in wrapped(text, width - 2)]
    for y, line in enumerate(lines):
        canvas.write(1, y, line)
    for y, line in enumerate(below, height - 3 - len(below)):
        canvas.write(1, y, line)
    moves = () if bout.finished else words.names[bout.to_move]
    keyed = not are_numbers(moves)
    shown = window(chosen, len(moves), height - len(lines) - len(below) - 4) if moves else ()
    for y, move in enumerate(shown, len(lines)):
        text = f" {move + 1 if move < 9 and keyed else ' '}  {clip(moves[move], width - 8)} "
        canvas.put(2, y, text, f"bold reverse {look.accent}" if move == chosen else "bold")
        canvas.target(0, y, width, 1, move)
    top = len(lines) + len(shown) + 1
    if (room := height - 4 - len(below) - top) >= 12:
        canvas.paste(1, top, _totals(bout, width - 2, room, look))
    _draw_history(canvas, bout, words, look)
    return canvas


def _totals(bout: Bout, width: int, height: int, look: Look) -> Canvas:
    """Each player's score after each round."""
    paid = [(0, 0), *(bout.table.cell(*x.played) for x in bout.rounds)]
    totals = np.array(paid, dtype=float).cumsum(axis=0)
    rounds = Axis.around(0, bout.length, min(bout.length, 5), "round")
    plot = Plot(width, height, rounds, Axis.around(totals.min(), totals.max(), 4, "score"), look)
    for player in (1, 0) if bout.rounds else ():
        plot.line(range(len(totals)), totals[:, player], look.players[player], dashed=bool(player))
    return plot.finish()


def are_numbers(moves: Sequence[str]) -> bool:
    """Such a move is typed, and not picked by its place in the list."""
    return all(move[:1].isdigit() for move in moves)


def short_names(names: tuple[str, ...]) -> list[str]:
    """As few first characters as tell them apart, or else their numbers."""
    for length in (1, 2, 3):
        if len({name[:length] for name in names}) == len(names):
            return [name[:length] for name in names]
    return [str(number) for number in range(1, len(names) + 1)]


def _draw_history(canvas: Canvas, bout: Bout, words: TableWords, look: Look) -> None:
    """A move that went against the advice is reversed."""
    short = [short_names(side) for side in words.names]
    step = 1 + max(len(name) for side in short for name in side)
    left = 2 + min(max(map(len, names(bout))), 12)
    for player, name in enumerate(names(bout)):
        y, colour = canvas.height - 2 + player, look.players[player]
        canvas.put(1, y, clip(name, 12), colour)
        room = max((canvas.width - left) // step, 1)
        for n, played in enumerate(bout.rounds[-room:]):
            strayed = played.advice and played.advice[player] != played.played[player]
            style = f"bold reverse {look.bad}" if strayed else f"bold {colour}"
            canvas.put(left + n * step, y, short[player][played.played[player]], style)
        for n in range(len(bout.rounds), min(bout.length, room)):
            canvas.put(left + n * step, y, "·", look.faint)
