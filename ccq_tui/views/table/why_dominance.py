"""The working behind dominance, a round at a time."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rich.text import Text

from ccq_tui.engine.table.dominance import Removal, Survivors
from ccq_tui.engine.table.game import whole_weights
from ccq_tui.views.look import Look
from ccq_tui.views.table.words import TableWords

_WORKED, _CASES = 6, 4  # strategies in a player's round, and cases for each


def why_removal(
    steps: Sequence[Removal], survivors: Survivors, weak: bool, words: TableWords, look: Look
) -> Iterator[Text]:
    if weak:
        meaning = "never pays more than some other, and sometimes less"
        yield Text(f"A weakly dominated strategy {meaning}.", look.muted)
    elif not steps:
        yield Text("No strategy is always beaten by another, or by a mix of others.")
    for round_, in_round in groupby(steps, lambda step: step.round):
        yield Text(f"Round {round_}", "bold")
        for player, group in groupby(in_round, lambda step: step.player):
            own, name, colour = list(group), words.game.player(player), look.players[player]
            if own[_WORKED:]:
                dropped = words.listed(player, [step.strategy for step in own])
                yield Text(f"{name} drops {dropped}. For example:", colour)
            for step in own[-1:] if own[_WORKED:] else own:
                strategy = words.names[player][step.strategy]
                yield Text(f"{name} drops {strategy} for {words.mix(player, step.by)}", colour)
                yield from _cases(step, words, look)
    for player, left in enumerate(survivors):
        yield Text(f"{words.game.player(player)} keeps {words.listed(player, left)}.")
    if weak:
        yield Text("Removing them in another order could leave others.", look.muted)


def _cases(step: Removal, words: TableWords, look: Look) -> Iterator[Text]:
    """Show the cases in which the removed strategy pays less, and those in which it ties."""
    game, player = words.game, step.player
    paid = (game.integers[1].T if player else game.integers[0])[:, step.against]
    played = [n for n, chance in enumerate(step.by) if chance]
    weights, scale = whole_weights([step.by[n] for n in played])
    ahead = weights @ paid[played] > scale * paid[step.strategy]
    worse, tied = ([x for x, a in zip(step.against, ahead) if a == side] for side in (True, False))
    view = game.own_view(player)
    for other in worse[:_CASES]:
        earned = words.weighted(step.by, tuple(line[other] for line in view))
        beaten = words.number(view[step.strategy][other])
        yield Text(f" against {words.names[1 - player][other]}: {earned} > {beaten}")
    if worse[_CASES:]:
        yield Text(f" and so against {words.listed(1 - player, worse[_CASES:])}", look.muted)
    if tied:
        yield Text(f" and they tie against {words.listed(1 - player, tied)}", look.muted)


def why_dominant(player: int, strategy: int, words: TableWords, look: Look) -> Iterator[Text]:
    """Compare a dominant strategy with others: for bids, with a lower and a higher one."""
    names, view = words.names[player], words.game.own_view(player)
    dominant = words.strategy(player, strategy)
    yield Text(f"{dominant} is dominant: nothing ever pays more.", look.players[player])
    others = [n for n in range(len(names)) if n != strategy]
    if words.numeric[player]:
        others = sorted({max(strategy - 2, 0), min(strategy + 2, len(names) - 1)} - {strategy})
    for other in others[:_CASES]:
        worse = [n for n, (a, b) in enumerate(zip(view[other], view[strategy])) if a < b]
        case = max(worse, key=lambda n: view[strategy][n] - view[other][n])
        some = f"differs only against {words.listed(1 - player, worse)}, where it pays less"
        where = "always pays less" if len(worse) == len(view[other]) else some
        less = " < ".join(words.number(view[n][case]) for n in (other, strategy))
        yield Text(f" {names[other]} {where}: against {words.names[1 - player][case]}, {less}")
