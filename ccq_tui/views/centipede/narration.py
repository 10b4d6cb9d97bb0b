"""The centipede in sentences, with the real payoffs."""

from fractions import Fraction
from statistics import fmean

from rich.text import Text

from ccq_tui.engine.centipede.game import Centipede
from ccq_tui.engine.centipede.induction import backward_induction
from ccq_tui.engine.centipede.quantal import fit_lambda
from ccq_tui.engine.centipede.review import BestReply, best_reply
from ccq_tui.engine.centipede.series import Round, Series
from ccq_tui.engine.numbers import decimal_text, fitted_text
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
    taker = f"{names[ending % 2]} took at node {ending + 1}"
    paid = ", ".join(f"{name} {amount(x)}" for name, x in zip(names, game.endings[ending]))
    return f"{'Everyone passed' if ending == game.nodes else taker}: {paid}."


def round_verdict(series: Series) -> str:
    """Describe the costliest of a person's choices in the last round, against an agent."""
    played = series.rounds[-1]
    if not (reply := _best_reply(series, played)) or not (costs := reply.costs(played.ending)):
        return ""
    worst = max(costs, key=costs.__getitem__)
    if not costs[worst]:
        return "You chose what pays best, on average, against this opponent."
    take, passing = _figure(worst.take), _figure(worst.passing)
    if worst.node == played.ending:
        return f"Taking paid {take}. Against this opponent, passing is worth {passing} on average."
    return (
        f"Passing at node {worst.node + 1} is worth {passing} on average. Taking would pay {take}."
    )


def series_verdict(series: Series) -> str:
    """Judge a person's choices against an agent, with the luck taken out."""
    replies = [(reply, r.ending) for r in series.rounds if (reply := _best_reply(series, r))]
    if not replies:
        return "Series over."
    if not any(reply.costs(ending) for reply, ending in replies):
        return "Series over. You never got to move."
    par = fmean(reply.par for reply, _ in replies)
    lost = fmean(sum(reply.costs(ending).values()) for reply, ending in replies)
    if not lost:
        return f"Series over. You played the best reply, worth {_figure(par)} a round on average."
    nodes = {reply.takes_at for reply, _ in replies}
    node = nodes.pop()
    plan = "always passing" if node is None else f"taking at node {node + 1}"
    return (
        f"Series over. Luck aside, your choices were worth {_figure(par - lost)} a round.\n"
        f"The best reply to this opponent{'' if nodes else f', {plan},'} is worth {_figure(par)}."
    )


def likeness(series: Series) -> str:
    """How like backward induction the people's choices are, or the agents' if no person played."""
    seats = [seat for seat in (0, 1) if series.players[seat] is None]
    if seats == [1] and series.endings[0] == len(series.rounds):
        return ""
    fit = fit_lambda(series.game, series.endings, seats or (0, 1))
    lambda_ = "∞" if fit.at_limit else f"{fit.lambda_:.3g}"
    return f"lambda {lambda_} (0 is a coin, ∞ is backward induction)"


def _best_reply(series: Series, played: Round) -> BestReply | None:
    for seat in (0, 1):
        if series.players[seat] is None and (chances := played.chances[1 - seat]):
            return best_reply(series.game, seat, chances)
    return None


def _figure(value: float) -> str:
    return decimal_text(Fraction(value), 3)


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
    if step.may_take and step.may_pass:
        choice = "may do either"
    else:
        choice = "takes" if step.may_take else "passes"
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
