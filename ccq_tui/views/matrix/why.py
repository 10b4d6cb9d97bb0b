"""The working behind each answer, with the game's own numbers."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import islice

from rich.text import Text

from ccq_tui.engine.matrix.checker import Incentive, incentives
from ccq_tui.engine.matrix.correlated import Selection
from ccq_tui.engine.matrix.dominance import Dominance, WeaklyDominated
from ccq_tui.engine.matrix.game import Matrix, Mix
from ccq_tui.engine.matrix.nash import Nash
from ccq_tui.engine.matrix.security import Security
from ccq_tui.views.look import Look
from ccq_tui.views.matrix.words import Words

MAX_CONSTRAINTS = 480  # all of a 16x16 game's
_AIMS = {
    "utilitarian": "The referee's advice with the largest total.",
    "egalitarian": "The referee's advice that is best for the worse off.",
    "republican": "The referee's advice that is best for the better off.",
    "libertarian": "Each player acts on the advice that is best for itself.",
}


def why_nash(nash: Nash, words: Words, look: Look) -> Iterator[Text]:
    game = words.game
    for player in (0, 1):
        own, other, colour = nash.mixes[player], nash.mixes[1 - player], look.players[player]
        if game.shape == (2, 2) and all(own) and all(other):
            yield from _indifference(player, other, words, look)
        yield Text(f"{game.player(player)}, against {words.mix(1 - player, other)}:", colour)
        earnings = game.against(player, other)
        for name, line, earned in zip(words.names[player], game.own_view(player), earnings):
            verdict = ("  ✓", look.good) if earned == max(earnings) else ""
            yield Text.assemble(f" {name} pays {words.weighted(other, line)}", verdict)
    yield Text("Each plays only best replies (✓), so neither gains by changing alone.", look.muted)


def _indifference(player: int, other: Mix, words: Words, look: Look) -> Iterator[Text]:
    (a, b), (c, d) = words.game.own_view(player)
    x, rival = "p" if player else "q", words.game.player(1 - player)
    yield Text(
        f"If {rival} plays {words.names[1 - player][0]} with chance {x}, "
        f"{words.game.player(player)} is indifferent when",
        look.players[player],
    )

    def side(first: Fraction, second: Fraction) -> str:
        sign = "-" if second < 0 else "+"
        return f"{words.number(first)}·{x} {sign} {words.number(abs(second))}·(1-{x})"

    yield Text(f" {side(a, b)} = {side(c, d)}")
    yield Text(f" so {x} = {words.number(other[0])}", "bold")


def why_selection(name: str, selection: Selection, words: Words, look: Look) -> Iterator[Text]:
    yield Text(_AIMS[name], look.muted)
    yield Text(words.joint(selection.joint), look.accent)
    if not selection.unique:
        rule = "egalitarian" if name == "utilitarian" else "utilitarian"
        yield Text(f"The optimum is not unique: the {rule} rule breaks the tie.", look.muted)
    yield from why_joint(selection.joint, words, look)


def why_joint(joint: Matrix, words: Words, look: Look) -> Iterator[Text]:
    """Say whether a distribution is a CE, and give each incentive constraint with its slack."""
    game = words.game
    found = incentives(game, joint)
    if broken := sorted((i for i in found if i.gain > 0), key=lambda i: -i.gain):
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
        yield _constraint(
            incentive, words.weighted(belief, views[player][incentive.instead]), words, look
        )
    if len(found) > MAX_CONSTRAINTS:
        yield Text(f"… and {len(found) - MAX_CONSTRAINTS:,} more constraints.", look.muted)


def _constraint(incentive: Incentive, pays: str, words: Words, look: Look) -> Text:
    slack = f"slack {words.number(-incentive.gain)}"
    verdict = (f"✗ {slack}", look.bad) if incentive.gain > 0 else (f"✓ {slack}", look.good)
    return Text.assemble(
        f" {words.names[incentive.player][incentive.instead]} pays {pays}  ", verdict
    )


def why_dominance(dominance: Dominance, words: Words, look: Look) -> Iterator[Text]:
    if not dominance.steps:
        yield Text("No strategy is always beaten by another, or by a mix of others.")
    for number, step in enumerate(dominance.steps, 1):
        player, names = step.player, words.names[step.player]
        drop = f"{words.game.player(player)} drops {names[step.strategy]}"
        yield Text(f"{number}. {drop} for {words.mix(player, step.by)}", look.players[player])
        view = words.game.own_view(player)
        for other in step.against[:4]:
            earned_by = words.weighted(step.by, tuple(line[other] for line in view))
            beaten = words.number(view[step.strategy][other])
            yield Text(f" against {words.names[1 - player][other]}: {earned_by} > {beaten}")
        if len(step.against) > 4:
            yield Text(f" and so against the other {len(step.against) - 4}", look.muted)
    for player, survivors in enumerate(dominance.survivors):
        left = ", ".join(words.names[player][index] for index in survivors)
        yield Text(f"{words.game.player(player)} keeps {left}.")


def why_weak(dominated: Iterable[WeaklyDominated], words: Words, look: Look) -> Iterator[Text]:
    yield Text("Something else never pays less, and sometimes pays more.", look.muted)
    for weak in dominated:
        player, view = weak.player, words.game.own_view(weak.player)
        by = words.mix(player, weak.by)
        yield Text(f"{words.strategy(player, weak.strategy)}, by {by}:", look.players[player])
        for name, line in zip(words.names[1 - player], zip(*view)):
            beaten = line[weak.strategy]
            sign = ">" if sum(p * x for p, x in zip(weak.by, line)) > beaten else "="
            yield Text(
                f" against {name}: {words.weighted(weak.by, line)} {sign} {words.number(beaten)}"
            )


def why_security(levels: tuple[Security, Security], words: Words, look: Look) -> Iterator[Text]:
    for player, security in enumerate(levels):
        sure = f"{words.game.player(player)} is sure of {words.number(security.level)}"
        yield Text(f"{sure} with {words.mix(player, security.mix)}:", look.players[player])
        for name, line in zip(words.names[1 - player], zip(*words.game.own_view(player))):
            yield Text(f" against {name}: {words.weighted(security.mix, line)}")
