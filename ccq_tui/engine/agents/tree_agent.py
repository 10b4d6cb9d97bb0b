"""An agent for a tree, and what it earns."""

from collections.abc import Sequence
from dataclasses import dataclass

from ccq_tui.engine.tree.game import Tree
from ccq_tui.engine.tree.sequences import Profile, mix_at


@dataclass(frozen=True, eq=False)
class TreeAgent:
    """Its `profile` covers every seat, and is even where it says nothing.

    One that draws a whole plan for each round has that as its `plan`.
    """

    profile: Profile
    plan: Profile | None = None


def combined(tree: Tree, agents: Sequence[TreeAgent | None]) -> Profile:
    """Each player's part of the agent in its place, in floats. A player with none is left out."""
    return {
        key: tuple(map(float, mix_at(tree, agent.profile, key)))
        for keys, agent in zip(tree.own_sets, agents)
        if agent
        for key in keys
    }
