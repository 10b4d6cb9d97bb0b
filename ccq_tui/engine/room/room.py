"""A room: who is in it, who plays whom in each round, and when time is up."""

import hashlib
import re
import secrets
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import batched, chain
from typing import Any

from ccq_tui.engine.catalogue.portable import unpacked
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.tabular import Record, Tabular
from ccq_tui.engine.core.text import visible
from ccq_tui.engine.play.rules import Score
from ccq_tui.engine.room.group import Played, Player, RoomGroup
from ccq_tui.engine.room.terms import MAX_NAME, MAX_PLAYERS, OF_THE_GAME, RoomTerms

type Event = Sequence[Any]  # its kind, and then what it needs, as plain data
_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # None can be taken for another.


def new_code() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(6))


def typed_code(text: str) -> str:
    """Case and spaces do not matter."""
    if not re.fullmatch(r"[A-Z0-9-]{1,20}", code := "".join(text.split()).upper()):
        raise InputError("A code has up to 20 letters and digits.")
    return code


def typed_name(text: str) -> str:
    name = " ".join(visible(text).split())
    if not 0 < len(name) <= MAX_NAME:
        raise InputError(f"A name has from 1 to {MAX_NAME} characters.")
    return name


class Room(Tabular):
    """Each change is an event, which waits in `unsaved` to be stored. `apply` restores one.

    `changed` gathers the players who have news. The `stage` is lobby, playing, between or over.
    """

    def __init__(
        self, game: Mapping[str, Any], clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.packed, self.game, self.terms = game, unpacked(game), RoomTerms()
        self.rules, self.clock = self.terms.rules(self.game), clock
        self.stage, self.round, self.locked, self.held = "lobby", 0, False, False
        self.began = 0.0  # this round, by the clock
        self.csv, self.csv_digest = "", ""  # where the results go, and what was last written there
        self.groups: list[RoomGroup] = []
        self.results: list[list[Played]] = []  # of each round that is over
        self.unsaved: list[Event] = []
        self.changed: set[Player] = set()
        self._everyone: list[Player] = []  # by number, with those who were removed
        self._by_key: dict[str, Player] = {}
        self._agent, self._next_round_at = self.rules.roster.random(), 0.0
        self._fault: InputError | None = None
        self._playing = 0  # groups that have yet to finish this round

    @property
    def players(self) -> list[Player]:
        return [x for x in self._everyone if not x.removed]

    @property
    def awaited(self) -> list[Player]:
        return [x for group in self.groups for n in group.series.to_move if (x := group.players[n])]

    @property
    def have_moved(self) -> list[bool]:
        return [moved for group in self.groups for moved in group.have_moved()]

    @property
    def deserted(self) -> bool:
        return not any(x.present and not x.removed for x in self._everyone)

    @property
    def due(self) -> float | None:
        """When `tick` will next have something to do. The clock stops if `held` or `deserted`."""
        if self.held or self.deserted:
            return None
        if self.stage == "between":
            return self._next_round_at
        return min((x.deadline for x in self.groups if not x.series.round_over), default=None)

    def length_of(self, group: RoomGroup) -> int:
        """For how many rounds it plays together."""
        first, together = group.first_round, self.terms.together
        return max(min(together - first % together, self.terms.rounds - first), 1)

    def set_terms(self, terms: RoomTerms) -> None:
        if self.round and any(getattr(terms, x) != getattr(self.terms, x) for x in OF_THE_GAME):
            raise InputError("The game's own rules cannot change once it has begun.")
        if terms.rounds < self.round:
            raise InputError(f"Round {self.round} has already begun.")
        self._do("terms", vars(terms))

    def find(self, token: str) -> Player | None:
        return self._by_key.get(_key(token))

    def admit(self, name: str, token: str) -> Player:
        """Add a player who has given the code. From now on only the token identifies them."""
        name, players = typed_name(name), self.players
        namesake = next((x for x in players if x.name.casefold() == name.casefold()), None)
        if namesake and namesake.freed:
            self._do("reseat", namesake.number, _key(token))
            return namesake
        if namesake:
            ask = "If that is you, ask the host to free your seat. If not, choose another."
            raise InputError(f"Someone here has that name. {ask}")
        if self.locked or self.stage == "over":
            raise InputError("The room is locked." if self.locked else "The game is over.")
        if len(players) >= MAX_PLAYERS or len(self._everyone) >= 4 * MAX_PLAYERS:
            raise InputError("The room is full.")
        self._do("join", name, _key(token))
        return self._everyone[-1]

    def arrive(self, player: Player) -> None:
        """The first one back in a deserted room gives everyone a new chance."""
        if self.deserted:
            self._restart_clock()
            for other in self._everyone:
                other.idle = False
        player.present, player.idle, player.freed = True, False, False
        self.changed.add(player)

    def hold(self, held: bool) -> None:
        self.held = held
        self._restart_clock()

    def _restart_clock(self) -> None:
        self._next_round_at = self.clock() + self.terms.pause
        for group in self.groups:
            group.deadline = self.clock() + self.terms.seconds
        self.changed.update(self._everyone)

    def note_csv(self, path: str, digest: str) -> None:
        self._do("csv", path, digest)

    def remove(self, player: Player) -> None:
        self._do("remove", player.number)

    def lock(self, locked: bool) -> None:
        self._do("lock", locked)

    def move(self, player: Player, number: int, move: int) -> None:
        """Make the player's move with this number. One that has been made already is ignored."""
        self.changed.add(player)
        if number < player.moves:
            return
        moves = player.group.series.moves(player.seat) if player.group else ()
        if player.removed or number > player.moves or not moves:
            raise InputError("It is not your move.")
        if not 0 <= move < len(moves):
            raise InputError("That is not one of the moves.")
        assert player.group
        self._do("move", self.groups.index(player.group), player.seat, move, False)

    def go_on(self) -> None:
        """Begin the next round now. During one, end a pause, or else have agents finish it."""
        if self.stage in ("lobby", "between"):
            self._deal()
        elif not self.held:
            for group in self.groups:
                while group.series.to_move:
                    self._stand_in(group, group.series.to_move, closed=True)
        self.hold(False)

    def tick(self) -> None:
        """Do what is due: agents' moves, or the next round."""
        if self._fault:
            raise self._fault
        now = self.clock()
        if self.stage == "between" and self.due is not None and now >= self.due:
            self._deal()
        for group in self.groups if self.stage == "playing" and not self.deserted else ():
            late = now >= group.deadline and not self.held
            self._stand_in(group, group.series.to_move if late else ())

    def _stand_in(self, group: RoomGroup, late: Sequence[int], closed: bool = False) -> None:
        for seat in late:
            if (player := group.players[seat]) and not player.idle:
                player.idle, player.closed = True, closed
        while moves := group.agents_moves(self._agent):
            for seat, move in moves.items():
                self._do("move", self.groups.index(group), seat, move, True)

    def _deal(self) -> None:
        """Newcomers take agents' seats first. Those who have gone are put together."""
        if not (players := self.players):
            raise InputError("Nobody has joined yet.")
        stay = self.round % self.terms.together
        kept = [x.players for x in self.groups] if stay else []
        seats = [x.number if x and not x.removed else None for group in kept for x in group]
        rng, size = secrets.SystemRandom(), len(self.rules.roster.players)
        rng.shuffle(players)
        players.sort(key=lambda x: x.idle and not x.present)
        free = iter([x.number for x in players if not (stay and x.group)])
        seats = [next(free, None) if x is None else x for x in seats]
        for batch in batched(free, size, strict=False):
            seats += rng.sample([*batch, *[None] * (size - len(batch))], size)
        seeds = [secrets.randbits(63) for _ in range(len(seats) // size - len(kept))]
        self._do("round", seats, seeds)

    def _do(self, *event: Any) -> None:
        self.apply(event)
        self.unsaved.append(event)

    def apply(self, event: Event) -> None:
        match event:
            case "terms", values:
                self._use(RoomTerms(**values))
            case "join", name, key:
                self._by_key[key] = Player(len(self._everyone), name)
                self._everyone.append(self._by_key[key])
            case "reseat", number, key:
                self._by_key = {k: x for k, x in self._by_key.items() if x.number != number}
                self._by_key[key] = self._everyone[number]
            case "csv", str(path), str(digest):
                self.csv, self.csv_digest = path, digest
            case "remove", number:
                self._everyone[number].removed = True
                self.changed.add(self._everyone[number])
            case "lock", locked:
                self.locked = locked
            case "round", seats, seeds:
                self._begin([None if x is None else self._everyone[x] for x in seats], seeds)
            case "move", number, seat, move, stand_in:
                self._act(self.groups[number], seat, move, stand_in)
            case _:
                raise InputError("This is no event of a room.")

    def _use(self, terms: RoomTerms) -> None:
        if not self.round:
            self.rules = terms.rules(self.game)
            self._agent = self.rules.roster.random()
        self.terms = terms
        if self.stage in ("between", "over"):
            self.stage = "between" if self.round < terms.rounds else "over"
        self.changed.update(self._everyone)

    def _begin(self, seats: Sequence[Player | None], seeds: Sequence[int]) -> None:
        """There is a seed for each new group. Any groups before those stay together."""
        size = len(self.rules.roster.players)
        del self.groups[len(seats) // size - len(seeds) :]
        for group in self.groups:
            group.next_round()
        self.groups += [RoomGroup(self.rules, self.round, seed) for seed in seeds]
        self.round, self.stage, self._playing = self.round + 1, "playing", len(self.groups)
        self.began = self.clock()
        for group, players in zip(self.groups, batched(seats, size, strict=True), strict=True):
            group.players = list(players)
            for seat, player in enumerate(players):
                if player:
                    player.group, player.seat = group, seat
                    player.idle &= not player.present
        self.changed.update(self._everyone)
        for group in self.groups:
            self._turned(group)

    def _act(self, group: RoomGroup, seat: int, move: int, stand_in: bool) -> None:
        try:
            ended = group.act(seat, move, stand_in)
        except InputError as error:  # A payoff cannot be worked out, so the room cannot go on.
            self._fault = error
            raise
        if player := group.players[seat]:
            player.moves += 1
            self.changed.add(player)
        if ended:
            self._turned(group)

    def _turned(self, group: RoomGroup) -> None:
        """The group has come to a new turn, or to the end of its round."""
        players = [x for x in group.players if x]
        group.deadline = self.clock() + self.terms.seconds
        if not group.series.round_over:
            # Where there are secrets, even the moment of another's move is one.
            movers = group.series.to_move if self.rules.secret else range(len(group.players))
            self.changed.update(x for seat in movers if (x := group.players[seat]))
            return
        self.changed.update(players)
        played = group.played()
        for player in players:
            player.last = played
            player.score += played.end.payoffs[player.seat]
        self._playing -= 1
        if not self._playing:
            self.results.append([x.played() for x in self.groups])
            self.stage = "between" if self.round < self.terms.rounds else "over"
            self._next_round_at = self.clock() + self.terms.pause
            self.changed.update(self._everyone)

    def leaders(self) -> list[tuple[Player, Score]]:
        """By what each has earned in the rounds in which no agent moved for them."""
        totals: dict[Player, Score] = dict.fromkeys(self.players, Fraction())
        for played in chain(*self.results):
            for seat, player in enumerate(played.players):
                if player in totals and seat not in played.stood_in:
                    totals[player] += played.end.payoffs[seat]
        return sorted(totals.items(), key=lambda x: -x[1])

    def records(self) -> Iterator[Record]:
        for number, results in enumerate(self.results, 1):
            for group, played in enumerate(results, 1):
                yield from ({"round": number, "group": group, **row} for row in played.rows())


def _key(token: str) -> str:
    """What is stored in place of a token."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
