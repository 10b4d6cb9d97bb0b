"""One equilibrium of a tree with perfect recall, whose table may be far too large to write out."""

from fractions import Fraction
from math import prod

from ccq_tui.engine.tree.game import Budget, OutOfReach
from ccq_tui.engine.tree.normal_form import MAX_CELLS, NormalForm, Strategy, choosers
from ccq_tui.engine.tree.sequences import Profile, Sequences, SolvedTable, is_exact
lazy from ccq_tui.engine.tree.lemke import lemke
lazy from ccq_tui.engine.tree.zero_sum import solve_zero_sum

MAX_WORK = 3_000_000  # in cells of tables and nodes visited
_TOO_MANY = "A search by best replies outgrew the largest table that it can solve."
_SLACK = 1e-9  # of the payoffs' range, which a best reply may gain on an approximate equilibrium


def one_equilibrium(form: Sequences) -> SolvedTable:
    tree = form.tree
    if len(tree.players) == 2 and tree.constant_sum:
        return solve_zero_sum(form)
    return lemke(form, pair) if len(pair := choosers(form)) == 2 else _by_best_replies(form)


def _by_best_replies(form: Sequences) -> SolvedTable:
    """The double oracle method: solve the table of the best replies so far, until none is new."""
    tree, players = form.tree, range(len(form.sizes))
    budget = Budget(MAX_WORK, _TOO_MANY)
    pools = [[_best_reply(form, {}, player)[1]] for player in players]
    while (cells := prod(map(len, pools))) <= MAX_CELLS:
        budget.spend(len(players) * (cells + tree.nodes))
        paid, profile = found = NormalForm(form, pools).one()
        slack = 0 if is_exact(profile) else _SLACK * tree.payoff_range
        replies = [_best_reply(form, profile, player) for player in players]
        if not (gainers := [p for p in players if replies[p][0] - paid[p] > slack]):
            return found
        for player in gainers:
            pools[player].append(replies[player][1])
    raise OutOfReach(_TOO_MANY)


def _best_reply(form: Sequences, profile: Profile, player: int) -> tuple[Fraction, Strategy]:
    earned, reply = form.best_reply(profile, player)
    return earned, {sequence for sequence, x in enumerate(form.plan(reply, player)) if x}
