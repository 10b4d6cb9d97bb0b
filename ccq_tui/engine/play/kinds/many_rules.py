"""A round in which any number of seats move at once: a crowd, or a table of three or more."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Self

import numpy as np

from ccq_tui.engine.core.tabular import Record, plain
from ccq_tui.engine.crowd.game import Crowd
from ccq_tui.engine.play.kinds.many_agents import ManyAgent
from ccq_tui.engine.play.kinds.many_roster import ManyRoster
from ccq_tui.engine.play.roster import Policies, Seats
from ccq_tui.engine.play.rules import Dice, Facing, Rules, Turn


@dataclass(frozen=True)
class ManyState:
    """`played` and `paid` are of the latest round that is over, which may be this one."""

    to_move: tuple[int, ...]
    played: tuple[int, ...] = ()
    paid: tuple[Fraction, ...] = ()

    @property
    def payoffs(self) -> tuple[Fraction, ...]:
        return (Fraction(),) * len(self.to_move) if self.to_move else self.paid


class ManyRules(Rules[ManyState, ManyAgent]):
    roster: ManyRoster

    def __init__(self, roster: ManyRoster) -> None:
        self.roster, self.slight = roster, 1e-9 * roster.stakes

    def seated(self, entrants: Seats[ManyAgent]) -> tuple[Self, Seats[ManyAgent]]:
        """An agent whose moves do not fit its seat is refused before anyone plays."""
        for seat, entrant in enumerate(entrants):
            if entrant and entrant.make and not entrant.learn:
                entrant.make()(seat)
        return self, entrants

    def begin(self, last: ManyState | None, dice: Dice) -> ManyState:
        seats = tuple(range(len(self.roster.players)))
        return ManyState(seats, last.played, last.paid) if last else ManyState(seats)

    def legal(self, state: ManyState, seat: int) -> tuple[str, ...]:
        return self.roster.labels[seat]

    def choose(
        self, state: ManyState, policies: Policies[ManyAgent], turns: object, dice: Dice
    ) -> dict[int, int]:
        return {seat: dice.pick(agent(seat)) for seat, agent in enumerate(policies) if agent}

    def after(self, state: ManyState, moves: Mapping[int, int], dice: Dice) -> ManyState:
        played = tuple(moves[seat] for seat in state.to_move)
        return ManyState((), played, self.roster.paid(played))

    def view(self, state: ManyState, seat: int | None) -> dict[str, Any]:
        """`last_round` has the seat's own `choice` and `payoff`, and in a table all the `choices`.

        In a crowd it has the others' `counts` by choice, and a `summary`: their mean, and their
        sum, min and max if the payoff turns on those. To an onlooker, everyone is an other.
        """
        if not state.played:
            return {"last_round": None}
        game, labels = self.roster.game, self.roster.labels
        found: dict[str, Any] = dict.fromkeys(("choice", "payoff", "choices", "counts", "summary"))
        if seat is not None:
            found |= {"choice": labels[seat][state.played[seat]], "payoff": state.paid[seat]}
        if isinstance(game, Crowd):
            counts = Counter(state.played) - Counter([] if seat is None else [state.played[seat]])
            made = {game.choices[move]: count for move, count in counts.items()}
            total = sum(choice * count for choice, count in made.items())
            summary = {
                "sum": total,
                "mean": total / counts.total(),
                "min": min(made),
                "max": max(made),
            }
            found["counts"] = {game.names[move]: counts[move] for move in sorted(counts)}
            found["summary"] = {x: n for x, n in summary.items() if x in (*game.uses, "mean")}
        else:
            found["choices"] = [own[move] for own, move in zip(labels, state.played)]
        return {"last_round": plain(found)}

    def record(self, turns: Sequence[Turn[ManyState]], end: ManyState) -> Record:
        found: dict[str, object] = {}
        for seat, (move, paid) in enumerate(zip(end.played, end.paid)):
            found[f"move_{seat + 1}"] = self.roster.labels[seat][move]
            found[f"payoff_{seat + 1}"] = float(paid)
        return found

    def observed(self, turns: Sequence[Turn[ManyState]], seat: int) -> ManyAgent:
        """In a crowd, each is expected to choose as the whole crowd has."""
        seen = [x.after.played if self.roster.alike else [x.after.played[seat]] for x in turns]
        width = len(self.roster.labels[seat])
        counts = np.bincount(np.array(seen, int).ravel(), minlength=width) + 1 / width
        mix = tuple((counts / counts.sum()).tolist())
        return lambda seat: mix

    def worths(
        self, state: ManyState, facing: Facing[ManyAgent], played: int | None
    ) -> list[float]:
        return list(self.roster.worths(facing.policies, facing.seat).tolist())

    def par(self, start: ManyState, end: ManyState, facing: Facing[ManyAgent]) -> float:
        return max(self.worths(start, facing, None))

    def whole_par(self, start: ManyState, facing: Facing[ManyAgent]) -> float:
        return (facing.left + 1) * self.par(start, start, facing)
