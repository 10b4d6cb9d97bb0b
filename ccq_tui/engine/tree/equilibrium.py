"""An equilibrium of a tree, and an outcome that several may share."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from ccq_tui.engine.numbers import fitted_text
from ccq_tui.engine.tabular import Record, Records, Tabular
from ccq_tui.engine.tree.game import Payoffs, Tree
from ccq_tui.engine.tree.sequences import Profile, reach

if TYPE_CHECKING:
    from ccq_tui.engine.tree.signalling import Signalling
    from ccq_tui.engine.tree.threats import Slip, Threat


@dataclass(frozen=True, eq=False, repr=False)
class Equilibrium(Tabular):
    """A large tree can have thousands, so a `source` may be work that is yet to be done."""

    tree: Tree
    payoffs: Payoffs
    source: Profile | Callable[[], Profile]

    @cached_property
    def profile(self) -> Profile:
        """By the key of each information set, but for those that a player's own moves rule out."""
        return self.source() if callable(self.source) else self.source

    @cached_property
    def reach(self) -> list[Fraction]:
        return reach(self.tree, self.profile)

    @cached_property
    def played(self) -> list[int]:
        """The information sets on its path."""
        return [
            key for key, nodes in self.tree.members.items() if any(self.reach[x] for x in nodes)
        ]

    def belief(self, key: int) -> dict[int, Fraction] | None:
        """By Bayes' rule, the chance of each of a set's nodes. Off the path it gives none."""
        nodes = self.tree.members[key]
        total = sum(self.reach[node] for node in nodes)
        return {node: Fraction(self.reach[node], total) for node in nodes} if total else None

    def records(self) -> list[Record]:
        """Each set at which it says what to do, with its beliefs if the set has several nodes."""
        tree, found = self.tree, Records()
        for key, nodes in tree.members.items():
            if key in self.profile:
                belief = self.belief(key) if nodes[1:] else None
                found.append({
                    "player": tree.names[tree.sets[key].player],
                    "infoset": tree.numbers[key],
                    "where": tree.set_name(key),
                    "moves": dict(zip(tree.sets[key].names, self.profile[key])),
                    "on_path": any(self.reach[node] for node in nodes),
                    "beliefs": belief and list(belief.values()),
                })  # fmt: skip
        return found

    def mix_text(self, key: int) -> str:
        """Such as "Fight", or "1/3 Bet + 2/3 Check"."""
        moves = [(p, name) for p, name in zip(self.profile[key], self.tree.sets[key].names) if p]
        return (
            " + ".join(f"{fitted_text(p, 9)} {name}" for p, name in moves)
            if moves[1:]
            else moves[0][1]
        )

    @property
    def summary(self) -> str:
        """The moves on its path, each after its set or the last uncertain move before it."""
        tree, reach, texts = self.tree, self.reach, []
        nodes = [next(x for x in tree.members[key] if reach[x]) for key in self.played[:100]]
        for node in sorted(nodes, key=lambda node: len(tree.path(node, 20)))[:6]:
            if tree.sets[key := tree.set_of[node]].label or tree.members[key][1:]:
                where = tree.set_name(key)
            else:
                unsure = [x for x in tree.path(node, 20) if reach[x] < reach[tree.parent[x]]]
                where = f"{tree.move_to(unsure[-1])}:" if unsure else ""
            texts.append(f"{where} {self.mix_text(key)}".strip())
        return ", ".join(texts) + (", …" if nodes[6:] else "") or "Nobody moves"

    def __repr__(self) -> str:
        return f"{self.summary} pays ({', '.join(fitted_text(x, 15) for x in self.payoffs)})"


@dataclass(frozen=True)
class Outcome:
    """The extreme Nash equilibria that end in the same leaves with the same chances.

    It has a subgame `perfect` equilibrium or else a `threat`, unless that could not be decided.
    """

    equilibria: tuple[Equilibrium, ...]
    perfect: Equilibrium | None
    threat: "Threat | None"
    signalling: "Signalling | None"

    @property
    def shown(self) -> Equilibrium:
        return self.perfect or self.equilibria[0]

    @cached_property
    def senseless(self) -> "Slip | None":
        """A move that no belief could justify, if each of these equilibria plans such a one."""
        from ccq_tui.engine.tree.threats import senseless_move

        if not self.perfect or self.signalling or self.shown.tree.perfect_information:
            return None
        slips = [senseless_move(x.tree, x.profile) for x in (self.shown, *self.equilibria)]
        return slips[0] if all(slips) else None

    @property
    def is_perfect(self) -> bool | None:
        return bool(self.perfect) if self.perfect or self.threat else None
