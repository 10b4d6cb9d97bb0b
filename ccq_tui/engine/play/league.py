"""Matches and tournaments on a repeated table, from exact probabilities."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ccq_tui.engine.agents.agent import Agent, joint_policy
from ccq_tui.engine.agents.memory import common_game, lifted
from ccq_tui.engine.agents.repeat import MAX_NOISY_CELLS, repeat
from ccq_tui.engine.agents.strategies import STRATEGIES
from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.tabular import Captioned, Record
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.play.roster import get_entrant, pair_up
from ccq_tui.engine.play.settings import Conditions
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.engine.table.roles import Roles, float_payoffs, roles
from ccq_tui.engine.tree.game import distinct

CLASSICS = (*STRATEGIES, "random")
MAX_ENTRANTS = 40
_INSTEAD = "For a table of results, such as win rates, solve --zero-sum finds the best mix."


class Contest:
    """A table under some conditions. A large one is cut down to cooperating and defecting.

    `caveat` is the `note`, where the table has other moves too. Every result shows it.
    """

    def __init__(self, table: MatrixGame, conditions: Conditions) -> None:
        self.conditions, self.note = conditions, roles(table).sentence(table)
        size, flaw = "{}x{}".format(*table.shape), _no_dilemma(table)
        self.is_cut = table.size > MAX_NOISY_CELLS
        if self.is_cut:
            if flaw:
                raise InputError(
                    f"A {size} table is repeated as a dilemma, with one move to cooperate and one "
                    f"to defect, but here {flaw}. {_INSTEAD}"
                )
            table = table.part(*(sorted(set(side)) for side in zip(*roles(table))))
            self.note += f" The rest of the {size} table is left out."
        elif max(table.shape) > 2:
            self.note += f" The classic strategies play no other move of the {size} table."
            self.note += f" It is no dilemma, as {flaw}. {_INSTEAD}" if flaw else ""
        self.caveat = "" if size == "2x2" else f" {self.note}"
        self.table, self.game = table, repeat(table, conditions.noise, conditions.discount)

    @cached_property
    def roles(self) -> Roles:
        return roles(self.table)

    def visits(self, game: MarkovGame, joints: Floats) -> Floats:
        """For each pair's joint policy, how often each cell comes out in a match, on average."""
        moves, states, going_on = _chains(game, joints), game.shape[0], self.conditions.going_on
        if going_on is not None:
            total = np.linalg.solve(np.eye(states) - going_on * moves, moves)
        else:
            total, power = np.zeros_like(moves), np.broadcast_to(np.eye(states), moves.shape)
            for bit in f"{int(self.conditions.length):b}":  # The sum of its powers, by doubling.
                total, power = total + power @ total, power @ power
                if bit == "1":
                    total = total + (power := power @ moves)
        cells = total[:, 0, 1:] @ np.eye(self.table.size)[game.last_cells]
        return np.asarray(cells.reshape(-1, *self.table.shape))

    def totals(self, visits: Floats) -> Floats:
        """Both players' scores, and then the share of moves that cooperate."""
        (row, column), paid = self.roles.cooperate, np.array(self.table.payoffs, dtype=float)
        kind = (visits[:, row].sum(axis=1) + visits[:, :, column].sum(axis=1)) / 2
        scores = np.einsum("nij,pij->np", visits, paid)
        return np.column_stack([scores, kind / self.conditions.length])

    def sample(self, a: Agent, b: Agent, seed: int, most: int = 10**6) -> list[tuple[int, int]]:
        """The moves that came out in one match."""
        rng, going_on = np.random.default_rng(seed), self.conditions.going_on
        length = int(self.conditions.length) if going_on is None else rng.geometric(1 - going_on)
        (moves,) = _chains(a.game, joint_policy(a, b))
        ladders, state, cells = moves.cumsum(axis=1)[:, :-1], 0, []
        for draw in rng.random(min(length, most)).tolist():
            state = int(ladders[state].searchsorted(draw, "right"))
            cells.append(divmod(a.game.last_cells.item(state - 1), self.table.shape[1]))
        return cells


def _no_dilemma(table: MatrixGame) -> str:
    """Why the table is plainly none, or nothing."""
    paid, (cooperate, defect) = float_payoffs(table), roles(table)
    a, b = paid - paid.mean(axis=(1, 2), keepdims=True)
    # Not only at -1, as measured win rates add up to a constant only roughly.
    if (a * b).sum() < -0.9 * np.linalg.norm(a) * np.linalg.norm(b):
        return "one player's gain is the other's loss"
    if sum(table.cell(*cooperate)) <= sum(table.cell(*defect)):
        return "cooperating pays no more than defecting"
    return ""


def _chains(game: MarkovGame, joints: Floats) -> Floats:
    """For each joint policy, the chance of going from each state to each."""
    states, rows, columns = game.shape
    by_state = joints.reshape(-1, states, rows * columns).swapaxes(0, 1)
    return np.asarray(by_state @ game.transitions.reshape(states, -1, states)).swapaxes(0, 1)


@dataclass(frozen=True, repr=False)
class Match(Captioned):
    """`scores` are expected totals. Its records are one match's rounds, drawn from the seed."""

    contest: Contest
    agents: tuple[Agent, Agent]
    scores: tuple[float, float]
    cooperation: float
    seed: int

    def records(self) -> Iterator[Record]:
        table = self.contest.table
        rows, columns = table.names(0), table.names(1)
        for number, (i, j) in enumerate(self.contest.sample(*self.agents, self.seed), 1):
            paid = dict(zip(("row_payoff", "column_payoff"), map(float, table.cell(i, j))))
            yield {"round": number, "row": rows[i], "column": columns[j], **paid}

    def __repr__(self) -> str:
        scores = " to ".join(f"{x.name} {y:.6g}" for x, y in zip(self.agents, self.scores))
        return f"Match({scores}, {self.contest.conditions}){self.contest.caveat}"


def play_match(contest: Contest, a: object, b: object, seed: int = 0) -> Match:
    pair = pair_up(get_entrant(contest.game, a), get_entrant(contest.game, b))
    ((first, second, kind),) = _against_all(contest, pair[0], pair[1:]).round(9).tolist()
    return Match(contest, pair, (first, second), kind, seed)


@dataclass(frozen=True, repr=False)
class League(Captioned):
    """`scores[i, j]` is what i totals against j, over both seats. Each also meets its own twin."""

    contest: Contest
    names: tuple[str, ...]
    descriptions: tuple[str, ...]
    agents: tuple[Agent, ...]
    scores: Floats
    cooperation: Floats

    @cached_property
    def means(self) -> Floats:
        return np.asarray(self.scores.mean(axis=1))

    @property
    def ranking(self) -> list[int]:
        return sorted(range(len(self.names)), key=lambda n: -float(f"{self.means[n]:.10g}"))

    def rank(self, entrant: int) -> int:
        return 1 + int((self.means > self.means[entrant] + self._dust).sum())

    @property
    def _dust(self) -> float:
        return 1e-9 * float(abs(self.scores).max())

    @property
    def verdict(self) -> str:
        best = [n for n in self.ranking if self.rank(n) == 1]
        if len(best) > 1:
            who = (
                "All"
                if len(best) == len(self.names)
                else f"{self.names[best[0]]} and {len(best) - 1} more"
            )
            return f"{who} tie for first."
        beaten = int((self.scores[best[0]] > self.scores[:, best[0]] + self._dust).sum())
        each = self.means[best[0]] / self.contest.conditions.length
        how = (
            f"outscores {beaten} of its {len(self.names) - 1} rivals"
            if beaten
            else "never outscores a rival"
        )
        return f"{self.names[best[0]]} wins, with {each:.3g} a round. Head to head, it {how}."

    def records(self) -> Iterator[Record]:
        for n in self.ranking:
            yield {
                "rank": self.rank(n), "name": self.names[n], "score": float(self.means[n]),
                "cooperation": float(self.cooperation[n].mean()),
                **{f"against {x}": float(y) for x, y in zip(self.names, self.scores[n])},
            }  # fmt: skip

    def __repr__(self) -> str:
        about = f"{len(self.names)} strategies, {self.contest.conditions}"
        return f"League({about}): {self.verdict}{self.contest.caveat}"


def play_league(contest: Contest, sources: Iterable[object] = ()) -> League:
    entrants = [get_entrant(contest.game, x) for x in list(sources) or CLASSICS]
    if not 2 <= len(entrants) <= MAX_ENTRANTS:
        raise InputError(f"A tournament has from 2 to {MAX_ENTRANTS} entrants.")
    if any(entrant.responds for entrant in entrants):
        raise InputError("A best response cannot meet its own twin, so play it in a match instead.")
    agents = tuple(entrant.agent() for entrant in entrants)
    totals = np.array([_against_all(contest, agent, agents) for agent in agents])
    scores = (totals[..., 0] + totals[..., 1].T) / 2
    kind = (totals[..., 2] + totals[..., 2].T) / 2
    names, about = distinct([x.title for x in entrants]), tuple(x.description for x in entrants)
    return League(contest, names, about, agents, scores.round(9), kind)


def _against_all(contest: Contest, row: Agent, columns: Sequence[Agent]) -> Floats:
    """Those that remember alike are played together, in the smallest game that serves."""
    totals = np.zeros((len(columns), 3))
    for memories in {x.game.memories for x in columns}:
        checkpoint()
        group = [n for n, x in enumerate(columns) if x.game.memories == memories]
        game = common_game(contest.game, row, columns[group[0]])
        first = lifted(row, game)
        joints = np.array([joint_policy(first, lifted(columns[n], game)) for n in group])
        totals[group] = contest.totals(contest.visits(game, joints))
    return totals
