"""Repeated tables whose state also holds what a strategy remembers of earlier rounds."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import product

import numpy as np

from ccq_tui.engine.agents.agent import Agent
from ccq_tui.engine.agents.strategies import transitions
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.markov.rules import Model


def remembering(game: MarkovGame, memories: Iterable[str]) -> MarkovGame:
    """The same repeated table, with just these memories in its state.

    A state is the last round's two moves, and then for each memory, Row's state of it and Column's.
    """
    if (names := tuple(sorted(set(memories)))) == game.memories:
        return game
    if ("remembering", names) not in game.cache:
        game.cache["remembering", names] = _rebuilt(game, names)
    found: MarkovGame = game.cache["remembering", names]
    return found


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


def _rebuilt(game: MarkovGame, names: tuple[str, ...]) -> MarkovGame:
    assert game.table
    steps = [[transitions(game.table, name, player) for player in (0, 1)] for name in names]
    cells = list(product(*game.actions))
    # With the last round left out, these are all the states of the memories that play can reach.
    held, after = [((0, 0),) * len(names)], {}
    for now in held:
        after[now] = [
            tuple((a.item(x, cell), b.item(y, cell)) for (a, b), (x, y) in zip(steps, now))
            for cell in range(len(cells))
        ]
        held += sorted(set(after[now]) - set(held))
    rounds = sorted({pair for line in after.values() for pair in enumerate(line)})
    states = (game.states[0], *((*cells[cell], *now) for cell, now in rounds))
    index = {state: number for number, state in enumerate(states)}
    leads_to = np.array([
        [index[(*cell, *then)] for cell, then in zip(cells, after[now])]
        for now in (held[0], *(now for _, now in rounds))
    ])  # fmt: skip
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
