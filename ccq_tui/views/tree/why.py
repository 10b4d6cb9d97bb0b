"""The reasons for a tree's answers, in the game's own numbers."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice

from rich.text import Text

from ccq_tui.engine.core.text import plural
from ccq_tui.engine.tree.bayesian import Supported, Unsupported
from ccq_tui.engine.tree.equilibrium import Equilibrium, NashOutcome
from ccq_tui.engine.tree.game import CHANCE
from ccq_tui.engine.tree.induction import Induction
from ccq_tui.engine.tree.sequences import reach, values
from ccq_tui.engine.tree.signalling import Signalling
from ccq_tui.engine.tree.solution import TreeSolution
from ccq_tui.views.tree.words import TreeWords

_SETS, _MOVES = 1000, 12  # the most that are written out
_EVEN = 4  # equal beliefs, past which they are summed up


def optimal(solution: TreeSolution, play: Equilibrium, words: TreeWords) -> Iterator[Text]:
    for player in (0, 1):
        yield Text.assemble(
            "Against this play, even a best reply earns ", words.player(player),
            f" only {words.number(play.payoffs[player])}.",
        )  # fmt: skip
    yield Text("The two payoffs have a constant sum, so each can also be sure of that much.\n")
    yield from _choices(solution, play, words)


def outcome(solution: TreeSolution, found: NashOutcome, words: TreeWords) -> Iterator[Text]:
    tree, look = solution.game, words.look
    if threat := found.threat:
        name, pair = words.player(threat.player), len(tree.players) == 2
        other = words.player(1 - threat.player) if pair else "everyone else"
        yield Text("It is a Nash equilibrium: nobody gains by changing their plan alone.")
        held, least = words.number(threat.held), words.number(threat.least)
        yield Text.assemble(
            "But it keeps ", name, " away by a threat. What ", other,
            f" plans {tree.place(threat.node)} would hold ", name,
            f" to {held}, and any subgame perfect play there gives at least {least}.",
        )  # fmt: skip
        if slip := threat.slip:
            moves, where = tree.mover(slip.node).names, words.where(tree.set_of[slip.node])
            yield Text.assemble(
                f"Once {where.replace('after', 'past', 1)}, ",
                words.player(tree.mover(slip.node).player),
                f" would get {words.number(slip.cost)} more by {moves[slip.better]} than by "
                f"{moves[slip.move]}, with perfect play from there on.",
            )  # fmt: skip
    elif found.perfect:
        yield Text("It is subgame perfect: an equilibrium in every subgame, reached or not.")
    if found.senseless:
        yield Text(f"Yet no belief justifies this plan: {words.senseless(found.senseless)}.")
    if isinstance(found.bayesian, Supported):
        yield from _supported(found.bayesian, words)
    elif found.bayesian:
        yield from _unsupported(found.bayesian, words)
    if signals := found.signalling:
        yield Text(_KINDS[signals.kind])
        for unseen in signals.off_path:
            yield Text(f"Off the path, Bayes' rule says nothing: {words.off_path(unseen)}.")
        yield from _intuition(signals, words) if signals.sustained else ()
    if (count := len(found.equilibria)) > 1:
        alike = f"{count} extreme Nash equilibria end this way, and differ only off the path."
        yield Text(alike, look.muted)
    yield Text()
    yield from _choices(solution, found.shown, words, bool(found.perfect))


_KINDS = {
    "pooling": "It is pooling: the types all signal alike, so the signal tells nothing.",
    "separating": "It is separating: no two types send the same signal.",
    "partly pooling": "It is partly pooling: the signal tells something, but not always the type.",
}


def _supported(support: Supported, words: TreeWords) -> Iterator[Text]:
    tree = words.tree
    how = (
        "With these replies off the path, nobody strays:"
        if support.beliefs
        else "Bayes' rule gives every belief."
    )
    yield Text(f"The outcome is perfect Bayesian: each move is best, given a belief. {how}")
    for key, belief in islice(support.beliefs.items(), _SETS):
        infoset, cases = tree.sets[key], words.cases(tree.members[key])
        chances = [f"{x}: {words.number(p)}" for x, p in zip(cases, belief)]
        yield Text.assemble(
            "  ", words.player(infoset.player),
            f" plays {infoset.mix_text(support.profile[key])} {words.where(key)}",
            f", believing {_some(chances)}" if len(chances) > 1 else "",
        )  # fmt: skip


def _unsupported(verdict: Unsupported, words: TreeWords) -> Iterator[Text]:
    yield Text(f"The outcome is not perfect Bayesian: {words.unsupported(verdict)}.")
    for key, moves in islice(verdict.replies.items(), _SETS):
        name = words.player(words.tree.sets[key].player)
        yield Text.assemble(
            "  For ", name, f" {words.where(key)}, only {words.moves(key, moves)} can be best."
        )


def _intuition(signals: Signalling, words: TreeWords) -> Iterator[Text]:
    if signals.intuitive:
        yield Text(
            "It passes the intuitive criterion: no type is sure to gain by an unused signal, once "
            "the types that could only lose by it are ruled out."
        )
    for unseen in signals.off_path:
        if x := unseen.objection:
            key = unseen.infoset
            yield Text.assemble(
                f"It fails the intuitive criterion. {' and '.join(x.losers)} could only lose by "
                f"the signal {words.where(key)}. With that ruled out, ",
                words.player(words.tree.sets[key].player),
                f" would reply {words.moves(key, x.replies)}, so {x.gainer} gains by sending it.",
            )  # fmt: skip


def _choices(
    solution: TreeSolution, play: Equilibrium, words: TreeWords, perfect: bool = False
) -> Iterator[Text]:
    """At each set, what the mover believes and what each move is worth."""
    tree, look = solution.game, words.look
    keys = [key for key in dict.fromkeys([*play.played, *tree.members]) if key in play.profile]
    if everywhere := perfect and tree.perfect_information:
        ahead = values(tree, play.profile)
    else:
        players = range(len(tree.players))
        worth = [solution.sequences.worth(play.profile, player) for player in players]
        allowed = [reach(tree, play.profile, aiming=player) for player in players]
    for key in islice(keys, _SETS):
        nodes, player, belief = tree.members[key], tree.sets[key].player, play.belief(key)
        plays = "plays" if belief else "off the path, would play"
        move = tree.sets[key].mix_text(play.profile[key])
        yield Text.assemble(words.player(player), f" {words.where(key)}: {plays} ", (move, "bold"))
        if belief and len(nodes) > 1:
            total = words.number(sum(play.reach[node] for node in nodes))
            shares = [
                f"{x}: {words.number(play.reach[n])} ÷ {total} = {words.number(belief[n])}"
                for x, n in zip(words.cases(nodes), nodes)
                if belief[n]
            ]
            even = shares[_EVEN:] and len(set(filter(None, belief.values()))) == 1
            said = f"the {len(shares)} possible cases are equally likely" if even else _some(shares)
            yield Text(f"  By Bayes' rule, {said}", look.muted)
        if everywhere:
            paid = [ahead[child][player] for child in tree.children[nodes[0]]]
        elif belief:
            share = sum(allowed[player][node] for node in nodes)
            paid = [worth[player][x] / Fraction(share) for x in solution.sequences.moves(key)]
        else:
            continue
        pays = [f"{x} pays {words.number(y)}" for x, y in zip(tree.sets[key].names, paid)]
        yield Text(f"  {_some(pays)}")
    if len(keys) > _SETS:
        yield Text(f"And {plural(len(keys) - _SETS, 'more information set')}.", look.muted)


def _some(parts: Sequence[str]) -> str:
    return "; ".join(parts[:_MOVES]) + ("; …" if len(parts) > _MOVES else "")


def induction_step(induction: Induction, node: int, words: TreeWords) -> Text:
    """What is settled at a node, once everything after it has been."""
    tree, infoset = induction.tree, induction.tree.mover(node)
    place = tree.place(node)
    lead = Text.assemble(place[0].upper(), place[1:], ", ", words.player(infoset.player))
    found = induction.outcomes[node]
    result = Text(" or ").join(Text.assemble("(", words.payoffs(x), ")") for x in found[:4])
    result = Text.assemble("So this node is worth ", result, " or others." if found[4:] else ".")
    if infoset.player == CHANCE:
        return Text.assemble(lead, " moves. Its branches are averaged by their chances. ", result)

    options = []
    for name, child in zip(infoset.names, tree.children[node]):
        paid = [x[infoset.player] for x in induction.outcomes[child]]
        low, high = words.number(min(paid)), words.number(max(paid))
        options.append(f"{low} by {name}" if low == high else f"from {low} to {high} by {name}")
    best = [infoset.names[move] for move in induction.optimal_moves(node)]
    choice = f"may choose {' or '.join(best[:_MOVES])}" if len(best) > 1 else f"chooses {best[0]}"
    return Text.assemble(lead, f" gets {_some(options)}, and ", (choice, "bold"), ". ", result)
