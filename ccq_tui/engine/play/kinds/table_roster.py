"""Who can play a table, round after round."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from ccq_tui.engine.agents.machines import Machine, Repetition
from ccq_tui.engine.agents.repeat import MAX_CELLS, MAX_NOISY_CELLS, repeat, usual_equilibrium
from ccq_tui.engine.agents.sampling import Totals
from ccq_tui.engine.agents.strategies import STRATEGIES, Strategy, own_strategy, transitions
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.files import is_file
from ccq_tui.engine.core.tabular import Record, Records
from ccq_tui.engine.learning.markov.learners import LEARNERS
from ccq_tui.engine.play.roster import (
    EQUILIBRIUM,
    RANDOM,
    Entrant,
    Policies,
    Roster,
    fixed,
    opponent,
)
from ccq_tui.engine.play.settings import Conditions
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.engine.table.roles import roles
lazy from ccq_tui.engine.agents.exploitability import exploitability
lazy from ccq_tui.engine.play.kinds.markov_roster import MarkovRoster

_INSTEAD = "For a table of results, such as win rates, solve --zero-sum finds the best mix."
_USUAL = Conditions()


class TableRoster(Roster[Machine]):
    """Its tournaments go by the mean score, as Axelrod's did."""

    by_mean = True

    def __init__(self, table: MatrixGame, conditions: Conditions = _USUAL) -> None:
        self.game = self.table = table
        self.title, self.players = table.title or "Your table", (table.player(0), table.player(1))
        self.conditions, self.rounds, self._roles = conditions, conditions.length, roles(table)
        self.repetition = Repetition(table, conditions.noise, int(self.rounds), conditions.going_on)
        self.paid = paid = self.repetition.paid
        self.constant_sum = bool(np.ptp(paid.sum(axis=0)) <= 1e-12 * abs(paid).max())
        self.stakes = float(np.ptp(paid, axis=(1, 2)).max()) or 1.0
        self.tolerance = self.stakes / 1000
        self._learnable = table.size <= (MAX_NOISY_CELLS if conditions.noise else MAX_CELLS)
        self._after = cache(lambda memory: [transitions(table, memory, p) for p in (0, 1)])
        self._size, self._flaw = "{}x{}".format(*table.shape), self._why_no_dilemma()
        self._has_classics = table.size <= MAX_NOISY_CELLS or not self._flaw
        self.note = self._roles.sentence(table) if self._has_classics else ""
        if self.note and max(table.shape) > 2:
            self.note += f" The classic strategies play no other move of the {self._size} table."
            self.note += f" It is no dilemma, as {self._flaw}. {_INSTEAD}" if self._flaw else ""
            self.caveat = self.note

    @property
    def heading(self) -> str:
        return f"{self.title}: {self.conditions}"

    def _why_no_dilemma(self) -> str:
        """Nothing, unless it is plainly none."""
        a, b = self.paid - self.paid.mean(axis=(1, 2), keepdims=True)
        # Not only at -1, as measured win rates add up to a constant only roughly.
        if (a * b).sum() < -0.9 * np.linalg.norm(a) * np.linalg.norm(b):
            return "one player's gain is the other's loss"
        kind, unkind = (sum(self.table.cell(*cell)) for cell in self._roles)
        return "cooperating pays no more than defecting" if kind <= unkind else ""

    def _require_classics(self) -> None:
        if not self._has_classics:
            raise InputError(
                "The classic strategies play a table as a dilemma, with one move to cooperate and "
                f"one to defect, but in this {self._size} table {self._flaw}. {_INSTEAD}"
            )

    @property
    def suspects(self) -> Sequence[str]:
        # A seed draws the same mystery in every release, so newer strategies stay out.
        classics = [name for name in STRATEGIES if name != "tit-for-two-tats"]
        return ["adaptive", *(classics if self._has_classics else [EQUILIBRIUM]), RANDOM]

    def usual_entrants(self) -> list[str]:
        self._require_classics()
        return [*STRATEGIES, RANDOM]

    def _agents(self) -> Iterator[Entrant[Machine]]:
        about = "Plays a Nash equilibrium of one round, whatever has happened."
        mixes = partial(usual_equilibrium, self.table)
        yield fixed(EQUILIBRIUM, "Equilibrium", about, lambda: Machine.steady(*mixes()))
        about = "Learns your habits, and best replies to them."
        yield Entrant("adaptive", "Learner", about, learn=lambda _: self._adapt)
        for name, strategy in STRATEGIES.items() if self._has_classics else ():
            yield self._playing(name, strategy)
        for name, x in LEARNERS.items() if self._learnable else ():
            yield fixed(name, x.title, x.description, partial(self._learned, name), ready=False)

    def entrant(self, source: object) -> Entrant[Machine]:
        """Here `exact` is the repeated game's solution, and not one round's equilibrium."""
        found = super().entrant(source)
        if isinstance(source, str) and found.key == "exact" and self._learnable:
            return replace(found, make=cache(partial(self._learned, "exact")), ready=False)
        return found

    def _playing(self, key: str, strategy: Strategy) -> Entrant[Machine]:
        def machine() -> Machine:
            mixes = [strategy.mixes(self.table, player) for player in (0, 1)]
            return Machine(mixes, self._after(strategy.memory))

        return fixed(key, strategy.title, strategy.description, machine, source=strategy.source)

    @cached_property
    def repeated(self) -> MarkovRoster:
        """The roster of the table as a Markov game, in which learners train."""
        return MarkovRoster(repeat(self.table, self.conditions.noise, self.conditions.discount))

    def _learned(self, name: str) -> Machine:
        return Machine.of(self.repeated.entrant(name).policy())

    def own(self, source: object, name: str) -> Entrant[Machine] | None:
        if isinstance(source, str):
            if source.lower() in STRATEGIES:
                self._require_classics()
            if strategy := own_strategy(source):
                return self._playing(source, strategy)
            if not (source.lower() in LEARNERS or is_file(Path(source))):
                return None
        if (found := self.repeated.own(source, name)) is None:
            return None
        adopted: Entrant[Any] = found
        return replace(adopted, make=cache(lambda: Machine.of(found.policy())))

    def mixing(self, title: str, mix: Iterable[float], player: int) -> Entrant[Machine]:
        """One that plays this mix as that player, and at random as the other."""
        mixes = [x[0] for x in self.random().mixes]
        mixes[player] = np.array(list(mix), dtype=float)
        return fixed("mix", title, "", lambda: Machine.steady(*mixes))

    def _adapt(self, turns: Sequence[Any], player: int) -> Machine:
        """It expects what you did after rounds like the last, or else what you mostly do."""
        cells = [turn.after.played for turn in turns]
        view = self.paid[1].T if player else self.paid[0]
        expected = np.full(view.shape[1], 0.1)
        for move, count in Counter(cell[1 - player] for cell in cells).items():
            expected[move] += count / len(cells)
        for before, after in pairwise(cells):
            expected[after[1 - player]] += before == cells[-1]
        earned = view @ expected
        best = earned >= earned.max() - 1e-9 * np.ptp(view)
        return self.mixing("", best / best.sum(), player).policy()

    def random(self) -> Machine:
        return Machine.steady(*(np.full(count, 1 / count) for count in self.table.shape))

    def best_response(self, policies: Policies[Machine], seat: int) -> Machine:
        other = opponent(policies, seat)
        reply = partial(self.repetition.best_reply, other, discount=self.conditions.discount)
        return Machine([reply(player)[0] for player in (0, 1)], other.after[::-1])

    def expected(self, seatings: Sequence[Sequence[Machine]]) -> list[Totals]:
        visits, (row, column) = self.repetition.visits(seatings), self._roles.cooperate
        kind = np.stack([visits[:, row].sum(axis=1), visits[:, :, column].sum(axis=1)], axis=1)
        scores = np.einsum("nij,pij->np", visits, self.paid).round(9) + 0
        pairs = zip(scores.tolist(), (kind / self.rounds).round(12).tolist())
        return [Totals(tuple(pair), cooperates=tuple(shares)) for pair, shares in pairs]

    def length(self, seed: int) -> int:
        return self.repetition.length(np.random.default_rng(seed))

    def moves(self, policies: Sequence[Machine], seed: int) -> Records:
        rows, columns = self.table.names(0), self.table.names(1)

        def record(number: int, cell: int) -> Record:
            i, j = divmod(cell, len(columns))
            paid = dict(zip(("row_payoff", "column_payoff"), self.paid[:, i, j].tolist()))
            return {"round": number, "row": rows[i], "column": columns[j], **paid}

        cells = self.repetition.sample(policies, seed)
        return Records(record(*x) for x in enumerate(cells, 1))

    def exploitability(self, policy: Machine) -> float:
        discount = self.conditions.discount
        if policy.agent:
            return (1 - discount) * exploitability(policy.agent)
        best = sum(self.repetition.best_reply(policy, p, discount)[1] for p in (0, 1))
        gain = (1 - discount) * best - sum(self.self_play(policy))
        return round(gain, 12) if gain > 1e-9 * self.stakes else 0.0

    def self_play(self, policy: Machine) -> tuple[float, ...]:
        """The average for a round, with later rounds discounted."""
        discount = self.conditions.discount
        endless = Repetition(self.table, self.conditions.noise, 0, discount)
        totals = np.einsum("ij,pij->p", endless.visits([(policy, policy)])[0], self.paid)
        return tuple((((1 - discount) * totals).round(12) + 0).tolist())
