"""A player's own copy of a series that is played in a room. It never learns a secret."""

from collections import deque
from collections.abc import Callable, Mapping
from secrets import randbits
from typing import Any

from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.play.roster import Entrant
from ccq_tui.engine.play.rules import AnyRules, Dice
from ccq_tui.engine.play.series import Series


class ToldDice(Dice):
    """They fall as the host's did. Where nothing has been told, a draw is only a stopgap."""

    def __init__(self) -> None:
        super().__init__(randbits(63))
        self.told = deque[int]()

    def fell(self, drawn: int, among: range) -> int:
        return among[among.index(self.told.popleft())] if self.told else drawn


class Mirror(Series[Any, Any]):
    """It plays back a group's tape. Its own seat's moves go to `send`, and return on the tape."""

    remote = True

    def __init__(
        self, rules: AnyRules, seat: int, send: Callable[[int], None], agent: Entrant[Any] | None
    ) -> None:
        self.seat, self._send, self._told = range(len(rules.roster.players))[seat], send, ToldDice()
        entrants = [agent if n == seat else None for n in range(len(rules.roster.players))]
        super().__init__(rules, entrants, None, self._told)
        self.people = (self.seat,)

    @property
    def finished(self) -> bool:
        """Only the room knows."""
        return False

    @property
    def waiting(self) -> tuple[int, ...]:
        return self.people if self.seat in self.to_move else ()

    def _has_par(self, seat: int) -> bool:
        return False

    def act(self, seat: int, move: int | str) -> None:
        if seat not in self.waiting:
            raise InputError("It is not your move.")
        self._chosen[seat] = int(move)
        self._send(int(move))

    def agents_move(self) -> int:
        """What the agent in its seat chooses now."""
        moves = self.rules.choose(self.state, self.policies, self.turns, Dice(randbits(63)))
        return moves[self.seat]

    def follow(self, news: Mapping[str, Any], chosen: int | None) -> None:
        """Catch up with `RoomGroup.news`. In a round with secrets, only a view is known."""
        for step in news["tape"]:
            self._told.told = deque(step["draws"])
            if "round" in step:
                self._open(step["round"])
            else:
                moves = dict(step["moves"])
                self._play({n: self._checked(n, moves[n]) for n in self.state.to_move})
        if view := news["view"]:
            self._open(news["round"])
            del self.endings[news["round"] :]
            self.state = self.rules.supposed(self.state, self.seat, view)
        self._chosen = {} if chosen is None else {self.seat: self._checked(self.seat, chosen)}

    def _checked(self, seat: int, move: int) -> int:
        return range(len(self.rules.legal(self.state, seat)))[move]

    def _open(self, number: int) -> None:
        """Begin the round with this number, in place of any stopgap for it."""
        policies = self.faced[number] if number < len(self.faced) else self.prepare()
        del self.endings[number:], self.faced[number:]
        self._begin(policies)
