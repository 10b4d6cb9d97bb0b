"""A table as a Markov game, so that every learner can train on it."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from itertools import batched, product

import numpy as np

from ccq_tui.engine.agents.agent import Agent, from_mixes
from ccq_tui.engine.agents.strategies import LAST_ROUND, Strategy, together, transitions
from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.errors import InputError, require_between
from ccq_tui.engine.markov.game import MarkovGame, once_per_game
from ccq_tui.engine.markov.rules import Model, Outcome
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.engine.table.roles import float_payoffs
lazy from ccq_tui.engine.table.solution import Solution

START = "start"
MAX_CELLS, MAX_NOISY_CELLS = 256, 36


def repeat(
    table: MatrixGame, noise: float = 0, discount: float = 0.9, one_shot: bool = False
) -> MarkovGame:
    """A state is "start", or the pair of moves that came out last."""
    require_between("Noise", noise, 0, 0.5)
    most = MAX_NOISY_CELLS if noise else 128**2 if one_shot else MAX_CELLS
    if table.size > most:
        how = "with noise" if noise else "once" if one_shot else "repeatedly"
        raise InputError(
            f"Learners play a table of up to {most:,} cells {how}, not {table.size:,}."
        )
    names, paid = (table.names(0), table.names(1)), float_payoffs(table).transpose(1, 2, 0).tolist()
    slips = [trembles(count, noise) for count in table.shape]

    @cache
    def outcomes(a: str, b: str) -> list[Outcome]:
        chances = np.outer(slips[0][names[0].index(a)], slips[1][names[1].index(b)])
        return [
            Outcome(chances[i, j], (names[0][i], names[1][j]), tuple(paid[i][j]), one_shot)
            for i, j in np.argwhere(chances).tolist()
        ]

    rounds = [] if one_shot else [(a, b) for a in names[0] for b in names[1]]
    kind, title = "once" if one_shot else "repeated", table.title or "Your table"
    game = MarkovGame.from_rules(
        f"{title.lower()} {kind}", lambda _, a, b: outcomes(a, b), states=[START, *rounds],
        actions=names, start=START, discount=discount, title=f"{title}, {kind}",
    )  # fmt: skip
    return replace(game, table=table)


def trembles(count: int, noise: float) -> Floats:
    """The chance that each intended move comes out as each move."""
    others = (1 - np.eye(count)) / max(count - 1, 1)
    return np.asarray(np.eye(count) * (1 - noise) + others * noise if count > 1 else np.eye(1))


def strategy_agent(game: MarkovGame, strategy: Strategy) -> Agent:
    """One that looks further back than the last round is an agent of a game that does so too."""
    table, noisy = game.table, game.model.chance.min() < 1
    assert table
    if strategy.without_noise and not noisy:
        strategy = replace(strategy, rule=strategy.without_noise, memory=LAST_ROUND)
    if strategy.memory == LAST_ROUND or not game.rounds:
        states = [transitions(table, LAST_ROUND, p)[0, game.last_cells] for p in (0, 1)]
    else:
        game = remembering(game, [strategy.memory])
        states = list(np.transpose([state[2] for state in game.rounds]))
    a, b = (strategy.mixes(table, p)[[0, *states[p]]] for p in (0, 1))
    return from_mixes(game, strategy.title, a, b)


def usual_equilibrium(table: MatrixGame) -> tuple[Floats, Floats]:
    """The best paid, and in a symmetric table, of those that treat both alike."""
    if not (found := (solution := Solution(table)).nash):
        raise InputError(solution.notes["nash"])
    best = max(found, key=lambda x: (table.symmetric and x.row == x.column, sum(x.payoffs)))
    return np.array(best.row, dtype=float), np.array(best.column, dtype=float)


def equilibrium_agent(game: MarkovGame) -> Agent:
    assert game.table
    a, b = (np.tile(mix, (game.shape[0], 1)) for mix in usual_equilibrium(game.table))
    return from_mixes(game, "Equilibrium", a, b)


def remembering(game: MarkovGame, memories: Iterable[str]) -> MarkovGame:
    """The same repeated table, with just these memories in its state.

    A state is the last round's two moves, and then for each memory, Row's state of it and Column's.
    """
    names = tuple(sorted(set(memories)))
    return game if names == game.memories else _rebuilt(game, names)


def common_game(game: MarkovGame, *agents: Agent | None) -> MarkovGame:
    """The one in which all of these agents can play."""
    return remembering(game, sum((x.game.memories for x in agents if x), game.memories))


def lifted(agent: Agent, game: MarkovGame) -> Agent:
    """The same agent in a game that remembers more, which it ignores."""
    if agent.game.memories == game.memories:
        return agent
    kept = [0, 1, *(2 + game.memories.index(name) for name in agent.game.memories)]
    own = [0, *(agent.game.index[tuple(x[n] for n in kept)] for x in game.rounds)]
    return Agent(
        game=game, name=agent.name, joint=agent.joint[own], discount=agent.discount,
        q=None if agent.q is None else agent.q[own], signalled=agent.signalled,
        values=None if agent.values is None else agent.values[own],
    )  # fmt: skip


@once_per_game
def _rebuilt(game: MarkovGame, names: tuple[str, ...]) -> MarkovGame:
    assert game.table
    cells = list(product(*game.actions))
    last = np.tile(np.arange(1, len(cells) + 1), (len(cells) + 1, 1))  # It remembers the last cell.
    held, leads_to = together(last, *(transitions(game.table, x, p) for x in names for p in (0, 1)))
    rounds = ((*cells[n - 1], *batched(rest, 2, strict=True)) for n, *rest in held[1:].tolist())
    states = (game.states[0], *rounds)
    index = {state: number for number, state in enumerate(states)}
    # Moves come out and pay alike in every state, so the start's outcomes serve for all.
    first, count = game.model.first[: len(cells) + 1], len(states)
    outcomes = slice(first.item(-1))
    came_out = game.last_cells[game.model.target[outcomes] - 1]
    model = Model(
        np.append(0, np.tile(np.diff(first), count).cumsum()),
        leads_to.take(came_out, axis=1).ravel(),
        np.tile(game.model.chance[outcomes], count),
        np.tile(game.model.reward[outcomes], (count, 1)),
    )
    events = [()] * len(model.target)
    return replace(game, states=states, index=index, model=model, events=events, memories=names)
