"""What each of a player's moves cost, against the best reply to the opponent that it faced."""

from dataclasses import dataclass

import numpy as np

from ccq_tui.engine.agents.agent import independent
from ccq_tui.engine.agents.value_iteration import response_tables
from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.text import plural
from ccq_tui.engine.markov.board import WAYS
from ccq_tui.engine.play.account import Account, Slip
from ccq_tui.engine.play.markov_match import Match
from ccq_tui.engine.play.prospects import by_moves_left

_SLIGHT = 0.005  # of a goal


@dataclass(frozen=True)
class Mistake:
    index: int
    seat: int
    played: int
    better: int
    cost: float


@dataclass(frozen=True)
class Review:
    """One side's play in a soccer match, in goals. Under a clock, a draw counts a half.

    `read` is the part of the account's luck that was lost to an opponent who guessed the moves.
    `swings` give each move's luck: how the coin fell, and the other's mix.
    """

    mistakes: list[Mistake]
    account: Account
    read: float
    swings: list[float]
    kick_offs: int

    def __str__(self) -> str:
        """The parts add up to the goals scored."""
        account, luck = self.account, self.account.luck + self.read
        slips = f"{plural(len(account.slips), 'mistake')} cost you {goals(account.cost)}"
        parts = [slips if account.slips else "You made no mistake"]
        if abs(self.read) >= _SLIGHT:
            parts.append(
                f"{'being read cost' if self.read > 0 else 'fooling it won'} {goals(self.read)}"
            )
        lucky = f"luck {'gave' if luck > 0 else 'took'} {goals(luck)}"
        return (
            f"From {plural(self.kick_offs, 'kick-off')}, the best play averages "
            f"{goals(account.par)}. "
            f"{', '.join(parts)}, and {lucky if abs(luck) >= _SLIGHT else 'luck played no part'}."
        )


def goals(amount: float) -> str:
    text = f"{round(abs(amount), 2):g}"
    return f"{text} goal" if text == "1" else f"{text} goals"


def mistakes(match: Match) -> list[Mistake]:
    """A person's, or else both agents', costliest first. How the chances fell plays no part."""
    seats = (0, 1) if match.person is None else (match.person,)
    if match.goals:
        found = [mistake for seat in seats for mistake in review(match, seat).mistakes]
    else:
        found = _discounted_mistakes(match, seats)
    return sorted(found, key=lambda mistake: -mistake.cost)


def _discounted_mistakes(match: Match, seats: tuple[int, ...]) -> list[Mistake]:
    game, (a, b) = match.game, match.agents
    mixes = [agent.mix(seat) if agent else game.uniform(seat) for seat, agent in enumerate((a, b))]
    joint = a.joint if a and match.signalled else independent(*mixes)
    q = response_tables(game, joint)
    found, noise = [], 1e-6 * abs(q).max()
    for seat in seats:
        for index, move in enumerate(match.moves):
            table, chances = (
                np.moveaxis(x, seat, 0) for x in (q[move.before, seat], joint[move.before])
            )
            played = move.actions[seat]
            earnings = table @ chances[played] / chances[played].sum()
            if (cost := earnings.max() - earnings[played]) > noise:
                found.append(Mistake(index, seat, played, int(earnings.argmax()), float(cost)))
    return found


def review(match: Match, seat: int) -> Review:
    """A game that is still going on counts for what the best reply would make of it."""
    game, opponent = match.game, match.agents[1 - seat]
    assert opponent
    # With no clock a draw counts nothing, or the best reply would dawdle up to the move limit.
    drawn, mix = 0.5 if match.clock else 0.0, opponent.mix(1 - seat)
    paid = game.model.reward[:, seat]
    gains = np.where(paid, (paid > 0) - drawn, 0.0)
    values = by_moves_left(game, gains, np.expand_dims(mix, 1 + seat), match.limit)
    tables: dict[int, Floats] = {}
    found, swings, par, score, read = [], [], 0.0, 0.0, 0.0
    for index, move in enumerate(match.moves):
        left = min(match.limit - move.number, len(values) - 1)
        if left not in tables:
            tables[left] = game.backed_up(gains, values[left])
        table, played = np.moveaxis(tables[left][move.before], seat, 0), move.actions[seat]
        earnings = table @ mix[move.before]
        guessed = table[played] @ move.reply if move.reply else earnings[played]
        ended = move.winner is not None
        reached = (move.winner == seat) - drawn if any(move.rewards) else values[left][move.after]
        par += drawn + earnings.max() if move.number == 1 else 0
        last = ended or index + 1 == len(match.moves) or match.moves[index + 1].number == 1
        score += drawn + reached if last else 0
        read += earnings[played] - guessed
        swings.append(float(reached - guessed))
        if (cost := earnings.max() - earnings[played]) > _SLIGHT:
            found.append(Mistake(index, seat, played, int(earnings.argmax()), float(cost)))
    slips = tuple(_slip(match, mistake) for mistake in found)
    return Review(
        found,
        Account(float(score), float(par), slips),
        float(read),
        swings,
        sum(x.number == 1 for x in match.moves),
    )


def _slip(match: Match, mistake: Mistake) -> Slip:
    same = match.game.same_moves(match.moves[mistake.index].before, mistake.seat)
    played, better = (
        WAYS[match.game.actions[mistake.seat][same[x]]] for x in (mistake.played, mistake.better)
    )
    game, number = match.place_of(mistake.index)
    return Slip(f"at move {number} after kick-off {game}", played, better, mistake.cost)
