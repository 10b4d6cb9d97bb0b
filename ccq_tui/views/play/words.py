"""A series in sentences, for the play screen and the command line alike."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from math import fsum
from typing import Any

from rich.text import Text

from ccq_tui.engine.core.numbers import fitted_text
from ccq_tui.engine.core.text import plural
from ccq_tui.engine.play.account import figure
from ccq_tui.engine.play.kinds.many_rules import ManyRules
from ccq_tui.engine.play.kinds.table_rules import TableRules
from ccq_tui.engine.play.rules import Score
from ccq_tui.engine.play.series import YOU, AnySeries
from ccq_tui.engine.tree.game import CHANCE
from ccq_tui.views.canvas import clip
from ccq_tui.views.look import Look
lazy from ccq_tui.views.markov.commentary import commentary

View = Mapping[str, Any]


def amount(value: Score, look: Look | None = None) -> str:
    """As a decimal, unless only a fraction is exact and fractions are wanted."""
    if not isinstance(value, Fraction):
        return f"{value + 0:g}"
    return fitted_text(
        value, 10, decimals=not (look and not look.decimals and 100 % value.denominator)
    )


def standing(series: AnySeries, names: Sequence[str], look: Look) -> Text:
    """The round and the scores."""
    stage = f"Round {len(series.faced)}" + (f"/{series.length}" if series.length else "")
    totals = [(name, series.score(n)) for n, name in enumerate(names[:4])]
    if series.rules.roster.alike:
        look = replace(look, decimals=True)
        everyone = fsum(float(x) for end in series.endings for x in end.payoffs)
        totals[max(series.people[:2], default=-1) + 1 :] = [
            ("Average", round(everyone / len(names), 2))
        ]
    scores = (
        Text(f"{clip(name, 14)} {amount(total, look)}", f"bold {look.player(n)}")
        for n, (name, total) in enumerate(totals)
    )
    return Text(f"{'Series over' if series.finished else stage}  ") + Text(" : ").join(scores)


def situation(series: AnySeries, view: View, names: Sequence[str], look: Look) -> Iterator[Text]:
    """What a seat knows as it chooses, told from its view alone."""
    rules = series.rules
    if isinstance(rules, TableRules) and view["advice"]:
        yield Text.assemble(
            "The referee whispers: ", (f"“{view['advice']}”", f"bold {look.accent}")
        )
        belief = list(map(Fraction, view["belief"]))
        most = max(belief)
        heard = rules.table.names(1 - view["seat"])[belief.index(most)]
        often = f"hears {heard} {plural(most.numerator, 'time')} in {most.denominator}"
        if most.denominator > 100:
            often = f"hears {heard} {float(most):.0%} of the time"
        often = f"always hears {heard}" if most == 1 else often
        yield Text(f"When you hear that, the other {often}.", look.muted)
    elif view.get("seen"):
        yield moves_seen(view["seen"], view["seats"], names, look)
    elif "state" in view:
        yield Text(f"{position(view)}.")


def position(view: View) -> str:
    if not view["cells"]:
        return f"The state is {view['state']}"
    places = [f"{x} is at row {i}, column {j}" for x, (i, j) in zip("AB", view["cells"])]
    if view["ball"] is not None:
        places[view["ball"]] += " with the ball"
    return ", and ".join(places)


def moves_seen(
    steps: Sequence[View], seats: Sequence[int], names: Sequence[str], look: Look
) -> Text:
    """A tree's last moves. One that is hidden is a question mark."""

    def told(player: int, moves: Sequence[str]) -> Text:
        who = ("Chance", look.muted)
        if player != CHANCE:
            who = names[seats[player]], look.player(seats[player])
        return Text.assemble(who, f": {'?' if len(moves) > 1 else moves[0]}")

    return Text("  ▸ ").join(told(x["player"], x["moves"]) for x in steps[-12:])


def events(series: AnySeries, since: int, told: int, look: Look) -> Iterator[Text]:
    """What has happened from the turn with this index on, after so many rounds have been told."""
    rules, game, names = series.rules, series.rules.roster.game, series.names(revealed=False)
    for number, turns in enumerate(series.by_round()[told:], told):
        if game.KIND == "Markov game":
            moves = (x.after.last for x in turns if x.before.count >= since)
            yield from (commentary(game, move, look) for move in moves)
        if number < len(series.endings):
            if "seen" in (view := rules.view(series.endings[number], None)):
                yield moves_seen(view["seen"], view["seats"], names, look)
            yield outcome(series, names, look, number)


def outcome(series: AnySeries, names: Sequence[str], look: Look, number: int = -1) -> Text:
    """What a round paid and, for one who disobeyed, what obeying would have."""
    rules, end = series.rules, series.endings[number]
    if isinstance(rules, ManyRules):
        return Text(_all_at_once(series, names, end), "bold")
    if not isinstance(rules, TableRules):
        paid = (f"{name} {amount(end.payoffs[n], look)}" for n, name in enumerate(names))
        return Text(f"{', '.join(paid)}. ", "bold")
    text, moves = Text(), (rules.table.names(0), rules.table.names(1))
    for seat in (0, 1):
        move, earned = moves[seat][end.played[seat]], amount(end.payoffs[seat], look)
        text.append(f"{names[seat]}: {move}, for {earned}.  ", look.player(seat))
    for seat in (x for x in series.people if end.advice and end.advice[x] != end.played[x]):
        gain, heard = rules.gained(end, seat)[0], moves[1 - seat][end.advice[1 - seat]]
        said = f"The other was told {heard}, and obeying would have paid"
        if series.person is None:
            said = f"{names[seat]} disobeyed. {names[1 - seat]} was told {heard}, and obeying"
            said += f" would have paid {names[seat]}"
        said = f"{'Ouch! ' if gain < 0 else ''}{said} {amount(end.payoffs[seat] - gain, look)}. "
        text.append(said, f"bold {look.bad if gain < 0 else look.ink}")
    return text


def _all_at_once(series: AnySeries, names: Sequence[str], end: Any) -> str:
    """A crowd's round is told by what a few people did, and a summary of the rest."""
    roster, seats = series.rules.roster, range(len(names))
    said = [
        f"{names[n]}: {series.rules.legal(end, n)[end.played[n]]}, for {amount(end.paid[n])}."
        for n in (series.people[:4] if roster.alike else seats)
    ]
    if roster.alike:
        said.append(the_others(series, end, series.person))
    return "  ".join(said)


def the_others(series: AnySeries, end: Any, seat: int | None) -> str:
    """What the rest of a crowd did in a round or, with no seat, all of it."""
    last = series.rules.view(end, seat)["last_round"]
    parts = [f"{x} {amount(Fraction(n))}" for x, n in last["summary"].items()]
    if len(series.rules.roster.game.choices) <= 3:
        parts = [f"{count:,} chose {name}" for name, count in last["counts"].items()]
    return f"{'In all' if seat is None else 'The others'}: {', '.join(parts)}."


def obedience(series: AnySeries, seat: int, look: Look) -> str:
    """How a person has done by the referee's advice."""
    real, average = series.account(seat)
    who = "you" if (name := series.names()[seat]) == YOU else name
    if all(x.played[seat] == x.advice[seat] for x in series.endings):
        return f"So far {who} {'have' if who == 'you' else 'has'} obeyed."
    said = f"Disobeying has {'cost' if real < 0 else 'gained'} {who} {amount(abs(real), look)}."
    luck = f" Luck aside, it {'cost' if average < 0 else 'gained'} {amount(abs(average), look)}."
    return said + (" That is the average, too." if real == average else luck)


def unmasking(series: AnySeries, guess: str = "") -> str:
    """Who the mysteries were."""
    found = [*dict.fromkeys(x for seat in series.mysteries if (x := series.entrants[seat]))]
    if not found:
        return ""
    verdict = "Right! " if guess in (x.key for x in found) else "No. " if guess else ""
    about = "" if len(found) > 1 else f" {found[0].description}"
    return f"{verdict}The mystery was {' and '.join(x.title for x in found)}.{about}"


def lesson(series: AnySeries, look: Look) -> str:
    """What a table's series has to teach, beside its account."""
    if not isinstance(rules := series.rules, TableRules):
        return ""
    if rules.referee:
        if rules.is_correlated:
            return "This advice is a correlated equilibrium: on average, disobeying never pays."
        return "This advice is no correlated equilibrium: someone can gain by disobeying."
    said = []
    for seat in series.people if series.person is None or series.adapts else ():
        totals = [
            sum((line[x.played[1 - seat]] for x in series.endings), Fraction())
            for line in rules.table.own_view(seat)
        ]
        said.append(
            f"Against the same moves, always {rules.table.names(seat)[totals.index(max(totals))]} "
            f"would have earned {amount(max(totals), look)}. {series.names()[seat]} got "
            f"{amount(series.score(seat), look)}."
        )
    return " ".join(said)


def closing(series: AnySeries, look: Look) -> Iterator[str]:
    """All that there is to say once a series is over."""
    yield unmasking(series)
    if found := series.review():
        par, score = figure(found.par), figure(found.score)
        yield f"The best choices total {par} on average. You got {score}."
        yield f"{found} {found.worst or ''}".strip()
    yield lesson(series, look)
    if getattr(series.rules, "referee", None):
        yield from (obedience(series, seat, look) for seat in series.people)


def onward(step: str, look: Look) -> Text:
    """The key that goes on, and what it does."""
    return Text.assemble((" space ", f"bold reverse {look.accent}"), f" {step}") if step else Text()


def are_numbers(moves: Sequence[str]) -> bool:
    """Such a move is typed, and not picked by its place in the list."""
    return all(move[:1].isdigit() for move in moves)
