"""A soccer player's account in goals: the luck of each move, and the cost of being read."""

from ccq_tui.engine.core.text import plural
from ccq_tui.engine.play.kinds.markov_rules import MarkovSeries, rules_of
from ccq_tui.engine.play.rules import Facing

_SLIGHT = 0.005  # of a goal


def goals(amount: float) -> str:
    text = f"{round(abs(amount), 2):g}"
    return f"{text} goal" if text == "1" else f"{text} goals"


def swings(series: MarkovSeries, seat: int) -> list[tuple[float, float]]:
    """For each move, what the coin and the other's mix brought, and what being guessed cost."""
    rules, found = rules_of(series), []
    for index, turn in enumerate(series.turns):
        policies = series.faced[turn.round]
        best, other = rules.best_play(Facing(seat, policies)), policies[1 - seat]
        assert other and best
        earned = best.table(turn.before)[turn.moves[seat]]
        usual = earned @ other.joint[turn.before.at].sum(axis=seat)
        guessed = earned @ rules.mix(other, turn.before, 1 - seat, series.turns[:index])
        reached = best.prospect(turn.after) - rules.drawn
        found.append((float(reached - guessed), float(usual - guessed)))
    return found


def in_goals(series: MarkovSeries, seat: int) -> str:
    """The games that are over, in parts that add up to the goals scored."""
    account, over = series.review(seat), len(series.endings)
    assert account
    read = sum(x for (_, x), turn in zip(swings(series, seat), series.turns) if turn.round < over)
    slips = f"{plural(len(account.slips), 'mistake')} cost you {goals(account.cost)}"
    parts, luck = [slips if account.slips else "You made no mistake"], account.luck + read
    if abs(read) >= _SLIGHT:
        parts.append(f"{'being read cost' if read > 0 else 'fooling it won'} {goals(read)}")
    kick_off = "kick-off" if series.round_over else "finished kick-off"
    lucky = f"luck {'gave' if luck > 0 else 'took'} {goals(luck)}"
    return (
        f"From {plural(over, kick_off)}, the best play averages {goals(account.par)}. "
        f"{', '.join(parts)}, and {lucky if abs(luck) >= _SLIGHT else 'luck played no part'}."
    )
