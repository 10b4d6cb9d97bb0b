"""The players of one series in a room, and the record of each of their rounds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from secrets import randbits
from typing import Any

from ccq_tui.engine.core.tabular import Record
from ccq_tui.engine.play.rules import AnyRules, Dice, Score, Turn
from ccq_tui.engine.play.series import AnySeries, Series

_SPELLED_OUT = 8  # seats, up to which a row also has all that its group did


@dataclass(eq=False)
class Player:
    """`moves` counts those made in its name, and so is the number of its next one.

    An agent plays on for one who is `idle`: the time ran out, or the host `closed` the round.
    A seat that the host has `freed` goes to the next who joins with its name.
    """

    number: int
    name: str
    removed: bool = False
    present: bool = False
    idle: bool = False
    closed: bool = False
    freed: bool = False
    moves: int = 0
    score: Score = Fraction()
    group: RoomGroup | None = None
    seat: int = 0
    last: Played | None = None

    @property
    def away(self) -> bool:
        return self.removed or self.idle


@dataclass(frozen=True, eq=False)
class Played:
    """A series' round. `stand_ins` has the turn and the seat of each move that an agent made."""

    series: AnySeries
    number: int
    players: Sequence[Player | None]
    turns: Sequence[Turn[Any]]
    end: Any
    stand_ins: frozenset[tuple[int, int]]

    @property
    def stood_in(self) -> set[int]:
        """The seats in which an agent moved."""
        return {seat for _, seat in self.stand_ins}

    def own_moves(self) -> Iterator[tuple[Any, int, int]]:
        """The state, the seat and the move of each choice that a player made."""
        for index, turn in enumerate(self.turns):
            for seat, move in turn.moves.items():
                if (index, seat) not in self.stand_ins:
                    yield turn.before, seat, move

    def rows(self) -> Iterator[Record]:
        """One for each player. `agents` counts the other seats in which an agent moved."""
        rules, stood_in = self.series.rules, [seat for _, seat in self.stand_ins]
        shared = rules.record(self.turns, self.end) if len(self.players) <= _SPELLED_OUT else {}
        for seat, player in enumerate(self.players):
            own = (x for x in self.turns if seat in x.moves)
            names = (rules.legal(x.before, seat)[x.moves[seat]] for x in own)
            if player:
                yield {
                    "name": player.name,
                    "seat": seat + 1,
                    "choices": " / ".join(names),
                    "payoff": float(self.end.payoffs[seat]),
                    "stand_in": stood_in.count(seat),
                    "agents": len(set(stood_in) - {seat}),
                    **shared,
                }


class NotedDice(Dice):
    """Keeps how its draws fell, so that they can be told without the seed."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._fallen: list[int] = []

    def fell(self, drawn: int, among: range) -> int:
        self._fallen.append(drawn)
        return drawn

    def take_notes(self) -> list[int]:
        notes, self._fallen = self._fallen, []
        return notes


class RoomGroup:
    """A seat with no player is an agent's. To the series, every seat is a person's.

    The `tape` has each round's start and each turn, with how chance fell in it, once that is no
    secret. A `Mirror` plays it back.
    """

    def __init__(self, rules: AnyRules, first_round: int, seed: int) -> None:
        self.players: list[Player | None] = [None] * len(rules.roster.players)
        self._dice, self.first_round, self.deadline = NotedDice(seed), first_round, 0.0
        self.series: AnySeries = Series(rules, [None] * len(self.players), None, self._dice)
        self.tape: list[dict[str, Any]] = []
        self._unsaid: list[dict[str, Any]] = []
        self._stand_ins: set[tuple[int, int]] = set()
        self._first_turn = 0  # of this round
        self._moved: set[int] = set()  # the seats that have, in this round
        self._note({"round": 0})

    def _note(self, step: dict[str, Any]) -> None:
        self._unsaid.append(step | {"draws": self._dice.take_notes()})
        if self.series.round_over or not self.series.rules.secret:
            self.tape += self._unsaid
            self._unsaid = []

    def next_round(self) -> None:
        self._stand_ins, self._moved, self._first_turn = set(), set(), len(self.series.turns)
        self.series.next_round()
        self._note({"round": len(self.series.faced) - 1})

    def act(self, seat: int, move: int, stand_in: bool) -> bool:
        """Make a move. Returns whether it was the last of its turn."""
        turns, count = self.series.turns, len(self.series.turns)
        self.series.act(seat, move)
        self._moved.add(seat)
        if stand_in:
            self._stand_ins.add((count - self._first_turn, seat))
        if ended := len(turns) > count:
            self._note({"moves": sorted(turns[-1].moves.items())})
        return ended

    def have_moved(self) -> list[bool]:
        """For each player, whether they have moved in this round and have no move waiting."""
        over, done = self.series.round_over, self._moved.difference(self.series.to_move)
        return [over or seat in done for seat, x in enumerate(self.players) if x]

    def agent_chose(self, seat: int) -> bool:
        """Whether the seat's move in this turn was an agent's."""
        return (len(self.series.turns) - self._first_turn, seat) in self._stand_ins

    def agents_moves(self, policy: object) -> dict[int, int]:
        """For each seat that is to move and is empty, or whose player is away."""
        series, players = self.series, self.players
        if not (seats := {n for n in series.to_move if (x := players[n]) is None or x.away}):
            return {}
        policies = [policy if n in seats else None for n in range(len(players))]
        moves = series.rules.choose(series.state, policies, series.turns, Dice(randbits(63)))
        return {seat: moves[seat] for seat in seats}

    def news(self, seat: int, known: int) -> dict[str, Any]:
        """For a seat's mirror, which has so much of the tape already."""
        series = self.series
        hidden = series.rules.secret and not series.round_over
        view = series.rules.view(series.state, seat) if hidden else None
        return {
            "seat": seat,
            "round": len(series.faced) - 1,
            "tape": self.tape[known:],
            "view": view,
            "chosen": series.chosen(seat),
        }

    def played(self) -> Played:
        """The round that has just ended."""
        series, stand_ins = self.series, frozenset(self._stand_ins)
        number, turns = len(series.faced) - 1, series.turns[self._first_turn :]
        return Played(series, number, tuple(self.players), turns, series.state, stand_ins)
