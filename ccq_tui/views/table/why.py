"""The working behind each answer, with the game's own numbers."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby, islice
from operator import mul
from typing import Any

import numpy as np
from rich.text import Text

from ccq_tui.engine.table.checker import incentives
from ccq_tui.engine.table.correlated import Selection
from ccq_tui.engine.table.dominance import Removal, Survivors
from ccq_tui.engine.table.game import Matrix, Mix, marginals, whole_weights
from ccq_tui.engine.table.nash import Nash
from ccq_tui.engine.table.security import Security
from ccq_tui.engine.table.stability import Stability
from ccq_tui.views.look import Look
from ccq_tui.views.table.words import TableWords

MAX_CONSTRAINTS = 480  # all of a 16x16 game's
_LISTED, _EQUATIONS = 16, 8  # strategies
_WORKED, _CASES = 6, 4  # strategies that a player drops in a round, and cases for each
# In plain words, and then at more length.
SELECTIONS = {
    "utilitarian": ("best total", "the referee's advice with the largest total"),
    "egalitarian": ("fairest", "the referee's advice that is best for the worse off"),
    "republican": ("best for one", "the referee's advice that is best for the better off"),
    "libertarian": ("each its own", "each player acts on the advice that is best for itself"),
}


def why_nash(nash: Nash, words: TableWords, look: Look) -> Iterator[Text]:
    game = words.game
    for player in (0, 1):
        other, colour = nash.mixes[1 - player], look.players[player]
        earnings = game.against(player, other)
        best = [n for n, earned in enumerate(earnings) if earned == nash.payoffs[player]]
        if game.shape == (2, 2) and len(best) == 2 and all(other):
            yield from _indifference(player, other, words, look)
        elif len(best) <= _EQUATIONS and 1 < sum(map(bool, other)) <= _EQUATIONS:
            yield from _equations(player, best, other, words, look)
        yield Text(f"{game.player(player)}, against {words.mix(1 - player, other)}:", colour)
        shown = sorted(range(len(earnings)), key=lambda n: -earnings[n])[: _LISTED // 2]
        for n in sorted(shown) if len(earnings) > _LISTED else range(len(earnings)):
            paid = words.weighted(other, game.own_view(player)[n], earnings[n])
            verdict = ("  ✓", look.good) if n in best else ""
            yield Text.assemble(f" {words.names[player][n]} pays {paid}", verdict)
        if len(earnings) > _LISTED:
            rest = len(earnings) - len(shown)
            yield Text(f" and none of the other {rest:,} pays more", look.muted)
    yield Text("Each plays only best replies (✓), so neither gains by changing alone.", look.muted)


def _equations(
    player: int, best: list[int], other: Mix, words: TableWords, look: Look
) -> Iterator[Text]:
    """At an extreme equilibrium, indifference among all best replies settles the other's mix."""
    game, played = words.game, [n for n, chance in enumerate(other) if chance]
    chances = [f"{'qp'[player]}{place}" for place in range(1, len(played) + 1)]
    moves = ", ".join(words.names[1 - player][n] for n in played)
    given = f"If {game.player(1 - player)} plays {moves} with chances {', '.join(chances)}"
    heading = f"{given}, {game.player(player)} is indifferent when these are equal:"
    yield Text(heading, look.players[player])
    for reply in best:
        line = game.own_view(player)[reply]
        terms = (f"{words.number(line[n])}·{chance}" for n, chance in zip(played, chances))
        yield Text(f" {words.names[player][reply]}: {' + '.join(terms).replace('+ -', '- ')}")
    solved = (f"{chance} = {words.number(other[n])}" for n, chance in zip(played, chances))
    yield Text(f" with {' + '.join(chances)} = 1, so {', '.join(solved)}", "bold")


def _indifference(player: int, other: Mix, words: TableWords, look: Look) -> Iterator[Text]:
    (a, b), (c, d) = words.game.own_view(player)
    x, rival = "p" if player else "q", words.game.player(1 - player)
    given = f"If {rival} plays {words.names[1 - player][0]} with chance {x}"
    yield Text(f"{given}, {words.game.player(player)} is indifferent when", look.players[player])

    def side(first: Fraction, second: Fraction) -> str:
        sign = "-" if second < 0 else "+"
        return f"{words.number(first)}·{x} {sign} {words.number(abs(second))}·(1-{x})"

    yield Text(f" {side(a, b)} = {side(c, d)}")
    yield Text(f" so {x} = {words.number(other[0])}", "bold")


def why_selections(group: dict[str, Selection], words: TableWords, look: Look) -> Iterator[Text]:
    """For some selections that all pick one distribution."""
    for name, selection in group.items():
        if name == "coarse":
            yield Text("It has the best total among coarse equilibria too.", look.muted)
            continue
        yield Text(f"{name.title()}: {SELECTIONS[name][1]}.", look.muted)
        if not selection.unique:
            rule = "egalitarian" if name == "utilitarian" else "utilitarian"
            yield Text(f"The optimum is not unique: the {rule} rule breaks the tie.", look.muted)
    yield Text(words.joint(selection.joint), look.accent)
    yield from why_joint(selection.joint, words, look)


def why_joint(joint: Matrix, words: TableWords, look: Look) -> Iterator[Text]:
    """Say whether a distribution is a CE, and give each incentive constraint with its slack."""
    game = words.game
    found, broken = incentives(game, joint), list(islice(incentives(game, joint, True), 10_000))
    if broken:
        broken.sort(key=lambda incentive: -incentive.gain)
        yield Text("✗ Not a correlated equilibrium.", f"bold {look.bad}")
        yield from (Text(words.deviation(incentive)) for incentive in broken[:MAX_CONSTRAINTS])
    else:
        yield Text("✓ A correlated equilibrium: nobody gains by disobeying.", look.good)
    views, last = (game.own_view(0), game.own_view(1)), None
    for incentive in islice(found, MAX_CONSTRAINTS):
        player, told = incentive.player, incentive.told
        if (player, told) != last:
            row = [line[told] for line in joint] if player else joint[told]
            belief, last = tuple(p / incentive.chance for p in row), (player, told)
            heading = f"{game.player(player)}, told {words.names[player][told]}, expects "
            yield Text(heading + words.mix(1 - player, belief) + ":", look.players[player])
            yield Text(f" obeying pays {words.weighted(belief, views[player][told])}")
        pays = words.weighted(belief, views[player][incentive.instead])
        slack, gains = words.number(abs(incentive.gain)), incentive.gain > 0
        verdict = (f"✗ {slack} more", look.bad) if gains else (f"✓ {slack} less", look.good)
        yield Text.assemble(f" {words.names[player][incentive.instead]} pays {pays}  ", verdict)
    count = sum(sum(map(bool, told)) * (len(told) - 1) for told in marginals(joint))
    if count > MAX_CONSTRAINTS:
        yield Text(f"… and {count - MAX_CONSTRAINTS:,} more constraints.", look.muted)


def why_coarse(coarse: Selection, words: TableWords, look: Look) -> Iterator[Text]:
    game, when = words.game, "before hearing the advice"
    yield Text(f"Coarse: the best total if each can only opt out {when}.", look.muted)
    yield Text(words.joint(coarse.joint), look.accent)
    for player, other in enumerate(marginals(coarse.joint)[::-1]):
        most = max(earnings := game.against(player, other))
        gets = f"{game.player(player)} gets {words.number(coarse.payoffs[player])}"
        best = f"{words.number(most)}, with {words.names[player][earnings.index(most)]}"
        yield Text(f"{gets}, and by opting out at most {best}.", look.players[player])
    yield from islice(why_joint(coarse.joint, words, look), 1 if coarse.is_equilibrium else 2)


def why_security(
    levels: tuple[Security, Security], words: TableWords, look: Look
) -> Iterator[Text]:
    for player, security in enumerate(levels):
        sure = f"{words.game.player(player)} is sure of {words.number(security.level)}"
        yield Text(f"{sure} with {words.mix(player, security.mix)}:", look.players[player])
        lines = zip(words.names[1 - player], zip(*words.game.own_view(player)))
        for name, line in islice(lines, _LISTED):
            yield Text(f" against {name}: {words.weighted(security.mix, line)}")
        if rest := words.names[1 - player][_LISTED:]:
            yield Text(f" and at least as much against the other {len(rest):,}", look.muted)


def why_stable(found: Iterable[Stability], words: TableWords, look: Look) -> Iterator[Text]:
    yield Text("A population is stable if any few mutants earn less than the rest.", look.muted)

    def earns(own: Mix, other: Mix) -> str:
        return words.number(sum(map(mul, own, words.game.against(0, other)), Fraction()))

    for judged in islice(found, 200):
        residents, mutants = judged.mix, judged.invader
        if mutants is None:
            yield Text(f"{words.mix(0, residents)} is stable.", look.good)
            yield from _resisted(residents, words)
            continue
        yield Text(f"{words.mix(0, residents)} is invaded by {words.mix(0, mutants)}.", look.bad)
        yield Text(
            f" Against residents, both earn {earns(mutants, residents)}. Against mutants, mutants "
            f"earn {earns(mutants, mutants)} and residents {earns(residents, mutants)}."
        )


def _resisted(residents: Mix, words: TableWords) -> Iterator[Text]:
    """How each pure mutant fares: against the residents, and if that is a tie, against itself."""
    earned, own = words.game.against(0, residents), words.game.payoffs[0]
    for mutant in [n for n, chance in enumerate(residents) if chance < 1][:_CASES]:
        name, (theirs, ours) = (
            words.names[0][mutant],
            map(words.number, (earned[mutant], max(earned))),
        )
        if earned[mutant] < max(earned):
            yield Text(f" Against residents, {name} earns {theirs}, and they earn {ours}.")
            continue
        ours = words.weighted(residents, tuple(line[mutant] for line in own))
        theirs = words.number(own[mutant][mutant])
        yield Text(
            f" {name} ties against residents. Against {name} it earns {theirs}, and they {ours}."
        )


def why_removal(
    steps: Sequence[Removal], survivors: Survivors, weak: bool, words: TableWords[Any], look: Look
) -> Iterator[Text]:
    if weak:
        meaning = "never pays more than some other, and sometimes less"
        yield Text(f"A weakly dominated strategy {meaning}.", look.muted)
    elif not steps:
        yield Text("No strategy is always beaten by another, or by a mix of others.")
    for round_, in_round in groupby(steps, lambda step: step.round):
        yield Text(f"Round {round_}", "bold")
        for player, group in groupby(in_round, lambda step: step.player):
            own, name, colour = list(group), words.game.player(player), look.player(player)
            if len(own) > _WORKED:
                dropped = words.listed(player, [step.strategy for step in own])
                yield Text(f"{name} drops {dropped}. For example:", colour)
            for step in own[-1:] if len(own) > _WORKED else own:
                strategy = words.names[player][step.strategy]
                yield Text(f"{name} drops {strategy} for {words.mix(player, step.by)}", colour)
                yield from cases(step, words, look)
    for player, left in enumerate(survivors):
        yield Text(f"{words.game.player(player)} keeps {words.listed(player, left)}.")
    if weak:
        yield Text("Removing them in another order could leave others.", look.muted)


def cases(step: Removal, words: TableWords[Any], look: Look) -> Iterator[Text]:
    """Show the cases in which the removed strategy pays less, and those in which it ties."""
    game, player = words.game, step.player
    view = np.moveaxis(game.integers[player], player, 0).reshape(len(step.by), -1)
    paid = view[:, step.against]
    played = [n for n, chance in enumerate(step.by) if chance]
    weights, scale = whole_weights([step.by[n] for n in played])
    ahead = weights @ paid[played] > scale * paid[step.strategy]
    worse, tied = ([x for x, a in zip(step.against, ahead) if a == side] for side in (True, False))
    for other in worse[:_CASES]:
        column = tuple(Fraction(x, game.denominator) for x in view[:, other])
        earned, beaten = words.weighted(step.by, column), words.number(column[step.strategy])
        yield Text(f" against {words.faced(player, [other])}: {earned} > {beaten}")
    if len(worse) > _CASES:
        yield Text(f" and so against {words.faced(player, worse[_CASES:])}", look.muted)
    if tied:
        yield Text(f" and they tie against {words.faced(player, tied)}", look.muted)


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
