"""The centipede in sentences, with the real payoffs."""

from fractions import Fraction

from rich.text import Text

from ccq_tui.engine.centipede.game import Centipede
from ccq_tui.engine.centipede.induction import backward_induction
from ccq_tui.engine.centipede.quantal import fit_lambda
from ccq_tui.engine.centipede.series import Series, best_reply
from ccq_tui.engine.numbers import decimal_text, fitted_text
from ccq_tui.views.look import Look

YOU = "You"


def amount(value: Fraction) -> str:
    return fitted_text(value, 10, decimals=True)


def score(series: Series, look: Look) -> Text:
    playing = len(series.rounds) + (not series.round_over)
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
    game, played = series.game, series.rounds[-1]
    ending = played.ending
    how = (
        "Everyone passed"
        if ending == game.nodes
        else f"{names[ending % 2]} took at node {ending + 1}"
    )
    text = (
        f"{how}: "
        + ", ".join(f"{n} {amount(x)}" for n, x in zip(names, game.endings[ending]))
        + "."
    )
    for seat in (0, 1):
        if series.players[seat] is None and (plan := played.plans[1 - seat]):
            best = best_reply(game, seat, plan)
            if game.endings[best][seat] == game.endings[ending][seat]:
                return f"{text}\nThat was the best reply to its plan."
            reply = (
                f"taking at node {best + 1}"
                if best % 2 == seat and best < game.nodes
                else "passing"
            )
            return (
                f"{text}\nYour best reply, {reply}, would have earned "
                f"{amount(game.endings[best][seat])}."
            )
    return text


def verdict(series: Series) -> str:
    """How rational the people's choices look, or the agents' if no person played."""
    seats = [seat for seat in (0, 1) if series.players[seat] is None]
    whose = "your" if len(seats) == 1 else "this"
    if seats == [1] and series.endings[0] == len(series.rounds):
        return "You never got to move, so there is no lambda to fit."
    fit = fit_lambda(series.game, series.endings, seats or (0, 1))
    if fit.at_limit:
        return f"{whose.capitalize()} play was as rational as it gets: lambda is infinite."
    return f"Lambda {fit.lambda_:.3g} fits {whose} play (0 is random, large is rational)."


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
            f"after a pass P{sequel % 2 + 1} takes at node {sequel + 1}, leaving {mover} {worst}"
        )
    choice = (
        "may do either"
        if step.may_take and step.may_pass
        else "takes"
        if step.may_take
        else "passes"
    )
    text = f"Node {node + 1}: taking pays {mover} {taking}; {onward}.\nSo {mover} {choice}."
    if node:
        return text
    if solved.equilibria > 1:
        return (
            f"{text} Ties give {decimal_text(Fraction(solved.equilibria))} subgame perfect "
            "equilibria in pure strategies."
        )
    a, b = map(amount, game.endings[solved.endings[0]])
    return f"{text} The one subgame perfect equilibrium pays {a} and {b}."
