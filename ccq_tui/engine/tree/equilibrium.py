"""An equilibrium of a tree, and an outcome that several may share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.core.errors import require_whole
from ccq_tui.engine.core.numbers import fitted_text
from ccq_tui.engine.core.tabular import MaybeNone, Record, Records, Tabular
from ccq_tui.engine.tree.bayesian import Supported, Unsupported
from ccq_tui.engine.tree.game import Payoffs, Tree
from ccq_tui.engine.tree.sequences import Profile, SolvedTable, is_exact, reach, sets_reached
from ccq_tui.engine.tree.signalling import Signalling
from ccq_tui.engine.tree.strategy import TreeStrategy
from ccq_tui.engine.tree.threats import Beaten, Threat, senseless_move


@dataclass(frozen=True, eq=False, repr=False)
class Equilibrium(Tabular):
    """A large tree can have thousands, so `source` may be a function that makes the profile."""

    tree: Tree
    payoffs: Payoffs
    source: Profile | Callable[[], Profile]

    @classmethod
    def of(cls, tree: Tree, solved: SolvedTable) -> Equilibrium:
        """If any of its mixes is approximate, then all of its numbers are floats."""
        if is_exact(solved.profile):
            return cls(tree, *solved)
        paid: tuple[Any, ...] = tuple(map(float, solved.payoffs))
        return cls(tree, paid, {key: tuple(map(float, x)) for key, x in solved.profile.items()})

    @cached_property
    def profile(self) -> Profile:
        """The mix at each information set, except those that a player's own moves rule out."""
        return self.source() if callable(self.source) else self.source

    @cached_property
    def reach(self) -> list[Fraction]:
        checkpoint()
        return reach(self.tree, self.profile)

    @cached_property
    def ending(self) -> tuple[tuple[int, Fraction], ...]:
        """The leaves at which it ends, with their chances."""
        return tuple((x, p) for x, p in enumerate(self.reach) if p and self.tree.payoffs[x])

    @cached_property
    def played(self) -> list[int]:
        """The information sets on its path."""
        return sets_reached(self.tree, self.reach)

    def belief(self, key: int) -> dict[int, Fraction] | None:
        """By Bayes' rule, the chance of each of a set's nodes. Off the path it gives none."""
        nodes = self.tree.members[key]
        total = sum((self.reach[node] for node in nodes), Fraction())
        return {node: self.reach[node] / total for node in nodes} if total else None

    def strategy(self, player: int) -> TreeStrategy:
        """A player's choice for each thing that it may know. Players count from 0."""
        seat = require_whole("player", player, 0, len(self.tree.players) - 1)
        return TreeStrategy.of(self.tree, seat, self.profile, self.reach)

    def records(self) -> list[Record]:
        """A row for each set in the profile, with the beliefs there if it has several nodes."""
        return Records(self.record(key) for key in self.tree.members if key in self.profile)

    def record(self, key: int, belief: Sequence[Fraction] | None = None) -> Record:
        """The row for one set. `belief` is held there if Bayes' rule gives none."""
        tree, nodes = self.tree, self.tree.members[key]
        by_rule = self.belief(key) if len(nodes) > 1 else None
        return {
            "player": tree.names[tree.sets[key].player],
            "infoset": tree.numbers[key],
            "where": tree.set_name(key),
            "moves": dict(zip(tree.sets[key].names, self.profile[key])),
            "on_path": any(self.reach[node] for node in nodes),
            "beliefs": list(by_rule.values()) if by_rule else belief,
        }

    @cached_property
    def summary(self) -> str:
        """The first moves on its path."""
        tree, keys = self.tree, self.played[:100]
        keys.sort(key=lambda key: len(tree.path(tree.members[key][0], 20)))
        return self.moves_text(keys, 6) or "Nobody moves"

    def moves_text(self, keys: Sequence[int], most: int) -> str:
        """Such as "Guest: Beer if Strong, Beer if Weak; Rival: Leave at [beer]"."""
        tree, text, last = self.tree, "", None
        for key in keys[:most]:
            infoset, (node, *others) = tree.sets[key], tree.members[key]
            if others and not infoset.label and tree.sheet and tree.numbers[key] == 1:
                where = ""  # In a rule, the player knows nothing yet.
            elif infoset.label or others or not self.reach[node]:
                where = tree.set_place(key)
            else:
                steps = (x for x in tree.path(node) if self.reach[x] < self.reach[tree.parent[x]])
                where = " and ".join(map(tree.move_to, steps))
                where = where and f"if {where}"
            text += ", " if infoset.player == last else f"; {tree.names[infoset.player]}: "
            text += f"{infoset.mix_text(self.profile[key])} {where}".strip()
            last = infoset.player
        return text[2:] + ("; …" if keys[most:] else "")

    def __repr__(self) -> str:
        return f"{self.summary} pays ({', '.join(fitted_text(x, 15) for x in self.payoffs)})"


@dataclass(frozen=True)
class NashOutcome:
    """The extreme Nash equilibria that end in the same leaves with the same chances.

    It has a subgame `perfect` equilibrium or else a `threat`, unless that could not be decided.
    With hidden moves, `bayesian` has the beliefs that support it, or why there are none.
    """

    equilibria: tuple[Equilibrium, ...]
    perfect: Equilibrium | None
    threat: Threat | None
    signalling: Signalling | MaybeNone
    bayesian: Supported | Unsupported | None = None

    @property
    def shown(self) -> Equilibrium:
        return self.perfect or self.equilibria[0]

    @cached_property
    def senseless(self) -> Beaten | None:
        """A last move that the equilibrium on show plans, and that no belief could justify."""
        tree, profile = self.shown.tree, self.shown.profile
        if not self.perfect or self.signalling or tree.perfect_information or not is_exact(profile):
            return None
        proved = isinstance(self.bayesian, Supported) and self.bayesian.profile is profile
        return None if proved else senseless_move(tree, profile)

    @property
    def is_perfect(self) -> bool | None:
        return bool(self.perfect) if self.perfect or self.threat else None

    @property
    def is_bayesian(self) -> bool | None:
        """Whether some perfect Bayesian equilibrium ends this way. It is None if undecided."""
        if self.threat or self.shown.tree.perfect_information:
            return self.is_perfect
        if self.bayesian:
            return isinstance(self.bayesian, Supported)
        return self.signalling.sustained if self.signalling else None

    def verdicts(self) -> dict[str, object]:
        """What `solve --json` says of each of its equilibria."""
        signals, numbers = self.signalling, self.shown.tree.numbers
        off_path = [
            {"infoset": numbers[x.infoset], "types": x.types, "beliefs": x.regions}
            for x in (signals.off_path if signals else ())
        ]
        support = self.bayesian if isinstance(self.bayesian, Supported) else None
        return {
            "subgame_perfect_outcome": self.is_perfect,
            "perfect_bayesian_outcome": self.is_bayesian,
            "supporting_beliefs": support
            and [self.shown.record(*x) for x in support.beliefs.items()],
            "threat": self.threat and str(self.threat),
            "signalling": signals
            and {"kind": signals.kind, "intuitive": signals.intuitive, "off_path": off_path},
        }
