"""The centipede in sentences, with the real payoffs."""

from collections import Counter
from fractions import Fraction

from rich.text import Text

from ccq_tui.engine.centipede.game import Centipede
from ccq_tui.engine.centipede.induction import backward_induction
from ccq_tui.engine.centipede.quantal import fit_lambda
from ccq_tui.engine.core.numbers import decimal_text
from ccq_tui.engine.play.account import figure
from ccq_tui.engine.play.roster import EQUILIBRIUM
from ccq_tui.engine.play.rules import Score
from ccq_tui.engine.play.series import YOU, AnySeries
from ccq_tui.views.look import Look
from ccq_tui.views.play.words import amount


def node(series: AnySeries) -> int:
    """Where the round stands or, once it is over, its ending."""
    return int(series.state.node) // 2


def endings(series: AnySeries) -> list[int]:
    """How many rounds have had each ending."""
    counts = Counter(end.node // 2 for end in series.endings)
    return [counts[ending] for ending in range(series.rules.roster.game.nodes + 1)]


def score(series: AnySeries, look: Look) -> Text:
    a, b = ((f" {amount(series.score(n))} ", f"bold {look.players[n]}") for n in (0, 1))
    return Text.assemble(f"Round {len(series.faced)}/{series.length} ", a, ":", b)


def prompt(series: AnySeries, names: tuple[str, str]) -> str:
    game, here = series.rules.roster.game, node(series)
    seat = here % 2
    passed = f"{names[1 - seat]} passed. " if here else ""
    if not series.waiting:
        return f"{passed}{names[seat]} is choosing…"
    now, next_up = (amount(game.endings[n][seat]) for n in (here, here + 1))
    ask = passed + ("Take" if names[seat] == YOU else f"{names[seat]}: take")
    if here + 1 == game.nodes:
        return f"{ask} {now}, or pass and end the game with {next_up}."
    later = amount(game.endings[here + 2][seat])
    return f"{ask} {now} now, or pass and hope for {later}, at the risk of {next_up}."


def outcome(series: AnySeries, names: tuple[str, str], number: int = -1) -> str:
    game, ending = series.rules.roster.game, series.endings[number].node // 2
    taker = f"{names[ending % 2]} took at move {ending + 1}"
    paid = ", ".join(f"{name} {amount(x)}" for name, x in zip(names, game.endings[ending]))
    return f"{'Everyone passed' if ending == game.nodes else taker}: {paid}."


def record(score: Score, best: Fraction | None) -> str:
    if best is None:
        return "Your first score in this series."
    if score > best:
        return f"A new best! It was {amount(best)}."
    return f"Your best so far is {amount(best)}."


def lesson(series: AnySeries) -> str:
    """Set what backward induction tells a lone person beside the best reply to their opponent."""
    roster, seat = series.rules.roster, series.person
    assert seat is not None
    other = series.policies[1 - seat]
    if seat and other and other.profile[0][0] == 1:
        return "This opponent always takes at once, so you never get to move."
    agents = roster.entrant(EQUILIBRIUM).policy(), roster.best_response(series.policies, seat)
    theory, best = (
        x.scores[seat]
        for x in roster.expected([(other, x) if seat else (x, other) for x in agents])
    )
    takes = ([n for n in range(seat, roster.game.nodes, 2) if x.profile[n][0]] for x in agents)
    advice, reply = (f"take at move {nodes[0] + 1}" if nodes else "always pass" for nodes in takes)
    if best - theory <= 1e-9 * abs(best):
        return f"Theory says to {advice}, and against this opponent nothing does better."
    return (
        f"Theory says to {advice}, for {figure(theory)} a round, but this opponent does not "
        f"follow it: {reply}, and you average {figure(best)}."
    )


def likeness(series: AnySeries) -> str:
    """How like backward induction the people's choices are, or the agents' if no person played."""
    seats, counts = series.people, endings(series)
    if not series.endings or (seats == (1,) and counts[0] == len(series.endings)):
        return ""
    fit = fit_lambda(series.rules.roster.game, counts, seats or (0, 1))
    lambda_ = "∞" if fit.at_limit else f"{fit.lambda_:.3g}"
    return (
        f"{'Your' if seats else 'Their'} moves fit lambda {lambda_}, on a scale of precision "
        "that runs from 0, a coin toss, to ∞, the reasoning above."
    )


def induction_step(game: Centipede, node: int) -> str:
    solved = backward_induction(game)
    step, seat = solved.steps[node], node % 2
    mover, taking = f"P{seat + 1}", amount(game.endings[node][seat])
    worst, best = (amount(game.endings[step.after_pass[n]][seat]) for n in (0, -1))
    sequel, spread = step.after_pass[0], worst if worst == best else f"{worst} to {best}"
    if len(step.after_pass) > 1:
        onward = f"passing pays {spread}, as later ties fall"
    elif sequel == game.nodes:
        onward = f"passing leads to the end and pays {worst}"
    else:
        taker = f"P{sequel % 2 + 1}"
        onward = f"after a pass {taker} takes at move {sequel + 1}, leaving {mover} {worst}"
    if step.may_take and step.may_pass:
        choice = "may do either"
    else:
        choice = "takes" if step.may_take else "passes"
    text = f"Move {node + 1}: taking pays {mover} {taking}; {onward}.\nSo {mover} {choice}."
    if node:
        return text
    if solved.equilibria > 1:
        count = decimal_text(Fraction(solved.equilibria))
        return f"{text} Ties give {count} subgame perfect equilibria in pure strategies."
    a, b = map(amount, game.endings[solved.endings[0]])
    return f"{text} The one subgame perfect equilibrium pays {a} and {b}."
