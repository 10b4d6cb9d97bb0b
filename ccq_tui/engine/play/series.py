"""Rounds of any game, between people and agents."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, partial
from itertools import groupby
from typing import Any

from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.core.errors import InputError, require_whole
from ccq_tui.engine.core.tabular import Record, Tabular, plain
from ccq_tui.engine.play.account import Account, Slip, slips_in
from ccq_tui.engine.play.roster import MYSTERY, Policies, Seats
from ccq_tui.engine.play.rules import Dice, Facing, Rules, Score, State, Turn, move_number

LOG_VERSION = 1
PERSON, YOU = "person", "You"  # in place of an agent's name, and of its title


class Series[S: State, Policy](Tabular):
    """A seat with no entrant is a person's, at this keyboard or elsewhere.

    People `act`, agents `step`, and `next_round` follows a round that is over. `move` does all
    three, for a program that plays. With no `length`, the series goes on until the rules end it.
    """

    remote = False  # whether it only follows a series that is played in a room elsewhere

    def __init__(
        self, rules: Rules[S, Policy], entrants: Seats[Policy], length: int | None, seed: int | Dice
    ) -> None:
        if len(entrants) != len(players := rules.roster.players):
            raise InputError(f"This game has {len(players)} seats, not {len(entrants)}.")
        self._given = rules, entrants
        self.rules, seated = rules.seated(entrants)
        self.length, self.dice = length, seed if isinstance(seed, Dice) else Dice(seed)
        self.mysteries = [n for n, x in enumerate(seated) if x and x.key == MYSTERY]
        self.entrants = [x and self.rules.roster.unmasked(x, self.dice.stream) for x in seated]
        self.people = tuple(seat for seat, x in enumerate(seated) if x is None)
        self._learners = [x.learn(self.dice.seed) if x and x.learn else None for x in self.entrants]
        self.turns: list[Turn[S]] = []
        self.endings: list[S] = []  # the last state of each round that is over
        self.faced: list[Policies[Policy]] = []  # each round's policies
        self._chosen: dict[int, int] = {}
        self._placings: dict[int, int] = {}  # by the number of turns before each
        self._begin(self.prepare())
        self._start = self.state

    @property
    def to_move(self) -> tuple[int, ...]:
        """The seats that have yet to choose. Several may, at once."""
        return tuple(seat for seat in self.state.to_move if seat not in self._chosen)

    @property
    def waiting(self) -> tuple[int, ...]:
        """The people among them."""
        return tuple(seat for seat in self.to_move if self.entrants[seat] is None)

    @property
    def person(self) -> int | None:
        """The seat of a lone person."""
        return self.people[0] if len(self.people) == 1 else None

    @property
    def round_over(self) -> bool:
        return not self.state.to_move

    @property
    def finished(self) -> bool:
        last = len(self.endings) == self.length
        return self.round_over and (last or self.rules.is_won(self.state))

    @property
    def policies(self) -> Policies[Policy]:
        """The agents' for this round, by seat."""
        return self.faced[-1]

    @cached_property
    def adapts(self) -> bool:
        """Whether some agent changes its policy from round to round."""
        open_seats = sum(x is None or x.responds for x in self.entrants)
        responds = any(x and x.responds for x in self.entrants)
        return any(self._learners) or (responds and (open_seats > 1 or self.rules.rotate))

    def names(self, revealed: bool | None = None) -> list[str]:
        """Of whoever holds each seat. A mystery is named once the series is finished."""
        hidden = () if (self.finished if revealed is None else revealed) else set(self.mysteries)
        players = self.rules.roster.players
        players = ("Person",) * len(players) if self.rules.rotate else players
        found = [
            "Mystery" if seat in hidden else x.title if x else players[seat]
            for seat, x in enumerate(self.entrants)
        ]
        if self.person is not None:
            found[self.person] = YOU
        counts = Counter(found)
        return [x if counts[x] == 1 else f"{x} {n + 1}" for n, x in enumerate(found)]

    def _require_seat(self, seat: int) -> None:
        require_whole("The seat", seat, 0, len(self.entrants) - 1)

    def score(self, seat: int) -> Score:
        """All that it has earned, in this round too."""
        self._require_seat(seat)
        total = sum((end.payoffs[seat] for end in self.endings), Fraction())
        return total if self.round_over else total + self.state.payoffs[seat]

    def chosen(self, seat: int) -> int | None:
        """Its move in a turn that still waits for others."""
        return self._chosen.get(seat)

    def moves(self, seat: int) -> tuple[str, ...]:
        """The names of its legal moves. It has none unless it is to move."""
        return self.rules.legal(self.state, seat) if seat in self.to_move else ()

    @property
    def legal(self) -> tuple[str, ...]:
        """The moves of the person who is to move."""
        return self.moves(self.waiting[0]) if self.waiting else ()

    @property
    def advice(self) -> str | None:
        """What a referee tells the person who is to move."""
        return self.view(self.waiting[0]).get("advice") if self.waiting else None

    def view(self, seat: int | None = None) -> dict[str, Any]:
        """What a seat may know, as plain data. With no seat, what an onlooker may."""
        if seat is not None:
            self._require_seat(seat)
        return {
            "seat": seat,
            "names": self.names(),
            "round": len(self.faced),
            "rounds": self.length,
            "round_over": self.round_over,
            "finished": self.finished,
            "scores": plain([self.score(n) for n in range(len(self.entrants))]),
            "legal": [] if seat is None else list(self.moves(seat)),
            "chosen": None if seat is None else self.chosen(seat),
            **self.rules.view(self.state, seat),
        }

    def worths(self, seat: int) -> Sequence[float] | None:
        """What each of its moves earns on average against the agents faced, if that is known."""
        if seat not in self.to_move or not self._has_par(seat):
            return None
        return self.rules.worths(self.state, self._facing(seat, len(self.endings)), None)

    def _has_par(self, seat: int) -> bool:
        """There is none against a person."""
        self._require_seat(seat)
        return set(self.people) <= {seat}

    def _facing(self, seat: int, number: int) -> Facing[Policy]:
        return Facing(seat, self.faced[number], self.length - number - 1 if self.length else 0)

    def act(self, seat: int, move: int | str) -> None:
        """Make a person's move, by its name or its number from 0.

        It stays hidden until everyone who moves at once has chosen.
        """
        if seat not in self.waiting:
            raise InputError("The series is over." if self.finished else "It is not your move.")
        self._chosen[seat] = move_number(move, self.rules.legal(self.state, seat))
        if not self.waiting:
            self.step()

    def step(self) -> None:
        """Let the agents that are to move do so, once no person has yet to."""
        if self.round_over or self.waiting:
            raise InputError("No agent is to move.")
        moves = self.rules.choose(self.state, self.policies, self.turns, self.dice) | self._chosen
        self._play(moves)

    def _play(self, moves: Mapping[int, int]) -> None:
        after = self.rules.after(self.state, moves, self.dice)
        self.turns.append(Turn(len(self.endings), self.state, moves, after))
        self._reach(after)

    def prepare(self) -> Policies[Policy]:
        """The policies for the next round. Where agents adapt, this can take a while."""
        if self.faced and not self.adapts:
            return self.policies
        known = [
            learner(self.turns, seat) if learner else x.make() if x and x.make else None
            for seat, (x, learner) in enumerate(zip(self.entrants, self._learners))
        ]
        found, alike = list(known), self.rules.roster.alike
        pooled = self.rules.observed(self.turns, 0) if alike else None

        def observed(seat: int) -> Policy:
            return pooled or self.rules.observed(self.turns, seat)

        responders = [n for n, x in enumerate(self.entrants) if x and x.responds]
        for seat in responders:
            if alike and seat != responders[0]:  # They all face the same crowd.
                found[seat] = found[responders[0]]
                continue
            others = [observed(n) if x is None and n != seat else x for n, x in enumerate(known)]
            found[seat] = self.rules.responding(others, seat, len(self.faced))
        return found

    def next_round(self, policies: Policies[Policy] | None = None) -> None:
        if self.finished or not self.round_over:
            raise InputError("The series is over." if self.finished else "The round is not over.")
        self._begin(policies or self.prepare())

    def advance(self) -> None:
        """Play on until a person is to move, or the series is finished."""
        while not (self.finished or self.waiting):
            checkpoint()
            if self.round_over:
                self.next_round()
            else:
                self.step()

    def move(self, move: int | str) -> None:
        """Make the move of the person who is to move, and play on to the next such choice."""
        self.act(next(iter(self.waiting), -1), move)
        self.advance()

    def _begin(self, policies: Policies[Policy]) -> None:
        self.faced.append(policies)
        self._reach(self.rules.begin(self.endings[-1] if self.endings else None, self.dice))

    def _reach(self, state: S) -> None:
        self.state, self._chosen = state, {}
        if self.round_over:
            self.endings.append(state)

    def take_back(self, count: int) -> None:
        """Go back to just before the turn with this index."""
        if not self.rules.editable:
            raise InputError("In this game a move cannot be taken back.")
        if count < len(self.turns):
            turn = self.turns[count]
            del self.turns[count:], self.endings[turn.round :], self.faced[turn.round + 1 :]
            self._placings = {n: x for n, x in self._placings.items() if n <= count}
            self._reach(turn.before)

    def place(self, position: int) -> None:
        """Go on with this round from another position, in a game that allows that."""
        if self.round_over:
            raise InputError("The round is over.")
        self._reach(self.rules.placed(self.state, position))
        self._placings[len(self.turns)] = position

    @property
    def log(self) -> dict[str, Any]:
        """All that has happened, as plain data. It holds every secret, and `replay` reads it."""
        turns = [*(turn.moves for turn in self.turns), self._chosen]
        return {
            "version": LOG_VERSION,
            "game": self.rules.roster.title,
            "seats": [x and x.key for x in self._given[1]],
            "seed": self.dice.seed,
            "rounds": self.length,
            "begun": len(self.faced),
            "moves": [[list(pair) for pair in sorted(moves.items())] for moves in turns],
            "placings": [list(pair) for pair in self._placings.items()],
            "scores": self.view()["scores"],
        }

    def replay(self, log: Mapping[str, Any]) -> Series[S, Policy]:
        """The series that a log describes, with this one's rules and agents."""
        mine = self.log
        if mine.keys() - log or any(log[x] != mine[x] for x in ("version", "game", "seats")):
            raise InputError("That log is of another game, other agents or a newer ccq-tui.")
        again, placings = Series(*self._given, log["rounds"], log["seed"]), dict(log["placings"])
        for count, moves in enumerate(map(dict, log["moves"])):
            while again.round_over and len(again.faced) < log["begun"]:
                again.next_round()
            if count in placings:
                again.place(placings[count])
            if moves and not again.waiting:
                again.step()
            else:
                for seat in (x for x in again.waiting if x in moves):
                    again.act(seat, moves[seat])
        if again.log != dict(log):
            raise InputError("That log does not replay: its moves or scores are not this game's.")
        return again

    def slips(self, seat: int) -> list[Slip] | None:
        """Each move that cost something, by what could be known. None if that cannot be told."""
        if not self._has_par(seat):
            return None
        return slips_in(self.turns, seat, self.rules, partial(self._facing, seat))

    def review(self, seat: int | None = None) -> Account | None:
        """The rounds that are over, as par, mistakes and luck, by default for a lone person."""
        seat = self.person if seat is None else seat
        if seat is None or (slips := self.slips(seat)) is None:
            return None
        rules, par, over = self.rules, 0.0, len(self.endings)
        for n, (turns, end) in enumerate(zip(self.by_round(), self.endings)):
            start = turns[0].before if turns else end
            if (best := rules.par(start, end, self._facing(seat, n))) is None:
                return None
            par += best
        score = sum(rules.earned(end, seat) for end in self.endings)
        par = par if abs(par) > 1e-8 * rules.roster.stakes else 0.0
        return Account(score, par, tuple(x for x in slips if self.turns[x.turn].round < over))

    def par(self, seat: int | None = None) -> float | None:
        """What the best choices average in a whole series of a table or a tree.

        It is known in advance only against agents that do not adapt.
        """
        seat = self.person if seat is None else seat
        if seat is None or not self._has_par(seat) or self.adapts:
            return None
        return self.rules.whole_par(self._start, self._facing(seat, 0))

    def account(self, seat: int) -> tuple[Fraction, Fraction]:
        """Under a referee, what disobeying has brought, and what it brings on average."""
        self._require_seat(seat)
        gains = [self.rules.gained(end, seat) for end in self.endings]
        return sum((x for x, _ in gains), Fraction()), sum((x for _, x in gains), Fraction())

    def by_round(self) -> list[list[Turn[S]]]:
        """The turns of each round that has begun. Chance may end a round in which nobody moves."""
        found = {number: list(x) for number, x in groupby(self.turns, lambda turn: turn.round)}
        return [found.get(number, []) for number in range(len(self.faced))]

    def records(self) -> Iterator[Record]:
        for number, (turns, end) in enumerate(zip(self.by_round(), self.endings), 1):
            yield {"round": number, **self.rules.record(turns, end)}

    def __repr__(self) -> str:
        scores = ", ".join(f"{x} {float(self.score(n)):g}" for n, x in enumerate(self.names()))
        stage = "finished" if self.finished else f"round {len(self.faced)}"
        return f"Series({self.rules.roster.title}, {stage}: {scores})"


AnySeries = Series[Any, Any]
