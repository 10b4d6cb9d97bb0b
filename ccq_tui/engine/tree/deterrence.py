"""Whether some play off the path keeps every player on it.

That is a zero-sum tree. One side picks a player and strays for it. The other moves off the path.
"""

from collections.abc import Mapping, Sequence

from ccq_tui.engine.table.game import pure_mix, spread
from ccq_tui.engine.tree.game import CHANCE, LEAF, Infoset, OutOfReach, Payoffs, Tree
from ccq_tui.engine.tree.sequences import Profile, Sequences, expected, is_exact, mix_at
lazy from ccq_tui.engine.tree.zero_sum import solve_zero_sum

Allowed = Mapping[int, Sequence[int]]  # the moves that may be made at some sets off the path
_STRAYER, _PUNISHER, _PICK = 0, 1, 0


def require_exact(profile: Profile) -> None:
    if not is_exact(profile):
        raise OutOfReach("An approximate equilibrium cannot be judged off its path.")


def deterrence(tree: Tree, profile: Profile, allowed: Allowed) -> tuple[Profile, list[int]]:
    """The profile with the best deterrent at these sets, and the players that it fails to keep."""
    require_exact(profile)
    if all(sum(mix_at(tree, profile, key)[x] for x in allowed[key]) == 1 for key in allowed):
        gainers = Sequences(tree).gainers(profile)
        if not (gainers and allowed):
            return profile, gainers
    duel = Sequences(_duel(tree, profile, allowed))
    if duel.forgetful is not None:
        raise OutOfReach("Several players move in turn off the path.")
    ((gain, _), play), found = solve_zero_sum(duel), dict(profile)
    for key, moves in allowed.items():
        mix = play.get(_key(key, _PUNISHER), pure_mix(0, len(moves)))
        found[key] = spread(mix, moves, len(tree.sets[key].moves))
    return found, [player for player, chance in enumerate(play[_PICK]) if chance and gain > 0]


def _duel(tree: Tree, profile: Profile, allowed: Allowed) -> Tree:
    """A copy of the tree for each player, which pays the strayer what that player gains."""
    sets, set_of, payoffs = {_PICK: Infoset(_STRAYER, tree.names)}, [_PICK], list[Payoffs]([()])
    for player, earned in enumerate(expected(tree, profile)):
        waiting = [0]
        while waiting:
            key, paid = tree.set_of[node := waiting.pop()], tree.payoffs[node]
            payoffs.append(paid and (paid[player] - earned, earned - paid[player]))
            if paid:
                set_of.append(LEAF)
                continue
            side = _STRAYER if tree.sets[key].player == player else CHANCE
            ahead = tree.children[node]
            if side == CHANCE and key in allowed:
                side, ahead = _PUNISHER, [ahead[move] for move in allowed[key]]
            chances = tuple(mix_at(tree, profile, key)) if side == CHANCE else ()
            set_of.append(_key(key, side))
            sets[set_of[-1]] = Infoset(side, ("",) * len(ahead), chances=chances)
            waiting += reversed(ahead)
    return Tree(("", ""), sets, set_of, payoffs)


def _key(key: int, side: int) -> int:
    """A set's key in the duel, where it may belong to either side or to chance."""
    return 3 * key + side + 2
