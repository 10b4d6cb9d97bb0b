"""The centipede in sentences, with the real payoffs."""

from fractions import Fraction

from rich.text import Text

from ccq_tui.engine.centipede.game import Centipede
from ccq_tui.engine.centipede.induction import backward_induction
from ccq_tui.engine.centipede.quantal import fit_lambda
from ccq_tui.engine.core.numbers import decimal_text, fitted_text
from ccq_tui.engine.play.account import figure
from ccq_tui.engine.play.centipede_review import best_reply, plan_worth
from ccq_tui.engine.play.centipede_series import Series
from ccq_tui.views.look import Look

YOU = "You"


def amount(value: Fraction) -> str:
    return fitted_text(value, 10, decimals=True)


def score(series: Series, look: Look) -> Text:
    playing = len(series.rounds) if series.round_over else len(series.rounds) + 1
    a, b = ((f" {amount(x)} ", f"bold {colour}") for x, colour in zip(series.scores, look.players))
    return Text.assemble(f"Round {playing}/{series.length} ", a, ":", b)


def prompt(series: Series, names: tuple[str, str]) -> str:
    game, node = series.game, series.node
    seat = node % 2
    passed = f"{names[1 - seat]} passed. " if node else ""
    if series.agent_to_move:
        return f"{passed}{names[seat]} is choosing…"
    now, next_up = (amount(game.endings[n][seat]) for n in (node, node + 1))
    ask = passed + ("Take" if names[seat] == YOU else f"{names[seat]}: take")
    if node + 1 == game.nodes:
        return f"{ask} {now}, or pass and end the game with {next_up}."
    later = amount(game.endings[node + 2][seat])
    return f"{ask} {now} now, or pass and hope for {later}, at the risk of {next_up}."


def outcome(series: Series, names: tuple[str, str]) -> str:
    game, ending = series.game, series.rounds[-1].ending
    taker = f"{names[ending % 2]} took at move {ending + 1}"
    paid = ", ".join(f"{name} {amount(x)}" for name, x in zip(names, game.endings[ending]))
    return f"{'Everyone passed' if ending == game.nodes else taker}: {paid}."


def lesson(series: Series) -> str:
    """Set what backward induction tells a lone person beside the best reply to their opponent."""
    game, seat = series.game, series.person
    assert seat is not None
    chances = series.rounds[-1].chances[1 - seat] or []
    if seat and chances[0] == 1:
        return "This opponent always takes at once, so you never get to move."
    takes = backward_induction(game).takes
    advice = next((node for node in range(seat, game.nodes, 2) if takes[node]), None)
    reply, theory = best_reply(game, seat, chances), plan_worth(game, seat, chances, advice)
    if reply.par - theory <= 1e-9 * abs(reply.par):
        return f"Theory says to {_plan(advice)}, and against this opponent nothing does better."
    return (
        f"Theory says to {_plan(advice)}, for {figure(theory)} a round, but this opponent does "
        f"not follow it: {_plan(reply.takes_at)}, and you average {figure(reply.par)}."
    )


def _plan(takes_at: int | None) -> str:
    return "always pass" if takes_at is None else f"take at move {takes_at + 1}"


def likeness(series: Series) -> str:
    """How like backward induction the people's choices are, or the agents' if no person played."""
    seats = [seat for seat in (0, 1) if series.players[seat] is None]
    if not series.rounds or (seats == [1] and series.endings[0] == len(series.rounds)):
        return ""
    fit = fit_lambda(series.game, series.endings, seats or (0, 1))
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
    sequel = step.after_pass[0]
    if len(step.after_pass) > 1:
        onward = (
            f"passing pays {worst if worst == best else f'{worst} to {best}'}, as later ties fall"
        )
    elif sequel == game.nodes:
        onward = f"passing leads to the end and pays {worst}"
    else:
        onward = (
            f"after a pass P{sequel % 2 + 1} takes at move {sequel + 1}, leaving {mover} {worst}"
        )
    if step.may_take and step.may_pass:
        choice = "may do either"
    else:
        choice = "takes" if step.may_take else "passes"
    text = f"Move {node + 1}: taking pays {mover} {taking}; {onward}.\nSo {mover} {choice}."
    if node:
        return text
    if solved.equilibria > 1:
        return (
            f"{text} Ties give {decimal_text(Fraction(solved.equilibria))} subgame perfect "
            "equilibria in pure strategies."
        )
    a, b = map(amount, game.endings[solved.endings[0]])
    return f"{text} The one subgame perfect equilibrium pays {a} and {b}."
