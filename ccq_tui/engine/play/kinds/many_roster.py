"""Who can play a crowd, or a table of three or more players."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache, partial

import numpy as np

from ccq_tui.engine.agents.sampling import Totals
from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.errors import InputError, located
from ccq_tui.engine.core.numbers import parse_number
from ccq_tui.engine.core.text import visible
from ccq_tui.engine.crowd.game import Crowd
from ccq_tui.engine.crowd.others import expected_payoffs
from ccq_tui.engine.crowd.solution import CrowdSolution
from ccq_tui.engine.many.game import ManyTable
from ccq_tui.engine.play.kinds.many_agents import Chances, ManyAgent, OwnCode, chances_of
from ccq_tui.engine.play.roster import EQUILIBRIUM, RANDOM, Entrant, Policies, Roster, fixed
from ccq_tui.engine.play.settings import Conditions
lazy from ccq_tui.engine.many.solution import ManySolution

MAX_SEATS = 1000
_SEARCHED = 27  # cells, past which a table's first equilibrium will do


class ManyRoster(Roster[ManyAgent]):
    """`labels[seat]` names a seat's moves."""

    SUSPECTS = EQUILIBRIUM, RANDOM
    game: Crowd | ManyTable

    def __init__(self, game: Crowd | ManyTable, rounds: int = 1) -> None:
        self.game, self.title, self.players = game, game.title or "Your game", game.players
        self.rounds, self.alike = Conditions(rounds=rounds).length, isinstance(game, Crowd)
        if len(self.players) > MAX_SEATS:
            raise InputError(
                f"A crowd is played by up to {MAX_SEATS:,}, and not {len(self.players):,}."
            )
        if isinstance(game, Crowd):
            self.labels: Sequence[tuple[str, ...]] = [game.names] * game.size
            self.solution = CrowdSolution(game)
            self._paid, self.constant_sum = self.solution.alike, False
            self._against = lru_cache(256)(lambda groups: expected_payoffs(game, dict(groups)))
        else:
            seats = range(len(game.shape))
            self.players, self._paid = tuple(map(game.player, seats)), game.payoffs.astype(float)
            self.labels = list(map(game.names, seats))
            self.constant_sum = len(set(game.payoffs.sum(axis=0).flat)) == 1
        self.stakes = float(np.ptp(self._paid)) or 1.0
        self.tolerance = self.stakes / 1000

    def paid(self, moves: Sequence[int]) -> tuple[Fraction, ...]:
        if isinstance(self.game, ManyTable):
            return self.game.cell(*moves)
        by_choice = self.game.outcome(np.bincount(moves))
        return tuple(by_choice[move] for move in moves)

    def worths(self, policies: Policies[ManyAgent], seat: int) -> Floats:
        """What each of a seat's moves earns on average, against the agents in the others."""
        mixes = [agent(n) for n, agent in enumerate(policies) if agent and n != seat]
        if self.alike:
            return self._against(frozenset(Counter(mixes).items()))
        found = np.moveaxis(self._paid[seat], seat, 0)
        for mix in reversed(mixes):
            found = found @ mix
        return np.asarray(found)

    def _agents(self) -> Iterator[Entrant[ManyAgent]]:
        about = "Plays a Nash equilibrium of one round, whatever has happened."
        yield fixed(EQUILIBRIUM, "Equilibrium", about, self._theory)
        for move in (self.labels[0][0], self.labels[0][-1]) if self.alike else ():
            steady = partial(self._steady, [move])
            yield fixed(f"always:{move}", f"Always {move}", "Never changes its choice.", steady)

    def _theory(self) -> ManyAgent:
        """Play the equilibrium that pays most, among those that are found."""
        if isinstance(self.game, Crowd):
            found = [(x.payoff, [x.mix] * self.game.size) for x in self.solution.symmetric]
        else:
            solution = ManySolution(self.game)
            some = solution.nash if self.game.size <= _SEARCHED else [solution.one_equilibrium()]
            found = [(sum(x.payoffs), list(x.mixes)) for x in some if x]
        if not found:
            raise InputError("No equilibrium of this game was found. Choose another agent.")
        return self._steady(max(found, key=lambda pair: pair[0])[1])

    def _steady(self, answers: Sequence[object]) -> ManyAgent:
        """From a move or a mix for each seat. A crowd's are all the same."""
        if self.alike:
            mix = chances_of(answers[0], self.labels[0])
            return lambda seat: mix
        return list(map(chances_of, answers, self.labels)).__getitem__

    def own(self, source: object, name: str) -> Entrant[ManyAgent] | None:
        """From `always:MOVE`, `mix:1/4,3/4`, a list or a mapping of chances, or a user's code."""
        if callable(source):
            return OwnCode(self.game, self.labels, source, name).entrant(self.rounds == 1)
        if isinstance(source, str):
            how, _, said = source.partition(":")
            if (how := how.strip().lower()) not in ("always", "mix"):
                return None
            name = visible(f"{how.title()} {said.strip()}")
            with located(f"For {name},"):
                source = said.strip() if how == "always" else _typed_mix(said)
        else:
            name = "Mix" if name == "Policy" else name

        def mix(labels: tuple[str, ...]) -> Chances:
            with located(f"For {name},"):
                return chances_of(source, labels)

        known = lru_cache(mix)  # In a table, it need fit only the seats that it takes.
        return fixed(name, name, "Your own.", lambda: lambda seat: known(self.labels[seat]))

    def random(self) -> ManyAgent:
        return self._steady([[1 / len(x)] * len(x) for x in self.labels])

    def best_response(self, policies: Policies[ManyAgent], seat: int) -> ManyAgent:
        worths = self.worths(policies, seat)
        best = np.argmax(worths >= worths.max() - 1e-12 * self.stakes)
        mix = tuple(float(move == best) for move in range(len(worths)))
        return lambda seat: mix

    def _by_seat(self, agents: Sequence[ManyAgent]) -> Iterator[tuple[Chances, Floats]]:
        """Each seat's mix and worths. In a crowd, those who play alike are worked out once."""
        known: dict[object, Floats] = {}
        for seat, agent in enumerate(agents):
            mix = agent(seat)
            if (key := mix if self.alike else seat) not in known:
                known[key] = self.worths(agents, seat)
            yield mix, known[key]

    def expected(self, seatings: Sequence[Sequence[ManyAgent]]) -> list[Totals]:
        return [Totals(tuple(self.rounds * x for x in self._values(agents))) for agents in seatings]

    def _values(self, agents: Sequence[ManyAgent]) -> tuple[float, ...]:
        values = (float(worths @ mix) for mix, worths in self._by_seat(agents))
        return tuple(float(f"{x:.12g}") if abs(x) > 1e-12 * self.stakes else 0.0 for x in values)

    def self_play(self, policy: ManyAgent) -> tuple[float, ...]:
        return self._values([policy] * len(self.players))

    def exploitability(self, policy: ManyAgent) -> float:
        seats = self._by_seat([policy] * len(self.players))
        gains = (float(worths.max() - worths @ mix) for mix, worths in seats)
        return float(f"{sum(gain for gain in gains if gain > 1e-9 * self.stakes):.11g}")


def _typed_mix(text: str) -> object:
    """From `1/4,3/4`, or from `0=1/4,10=3/4`."""
    parts = [part.rpartition("=") for part in text.split(",")]
    chances = [parse_number(chance) for _, _, chance in parts]
    moves = [move.strip() for move, _, _ in parts]
    if any(moves) and len(set(filter(None, moves))) < len(moves):
        raise InputError("name each move once, as in mix:0=1/4,10=3/4, or name none")
    return dict(zip(moves, chances)) if any(moves) else chances
