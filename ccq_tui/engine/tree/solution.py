"""Everything that can be said about one tree. A part that is None or cut short has a note."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cached_property, partial
from typing import Any

from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import fitted_text
from ccq_tui.engine.core.tabular import MaybeNone, Record, Tabular, exact_json
from ccq_tui.engine.table.formulas.sweep import Chooser, Point, Sweepable
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.engine.tree.bayesian import Supported, perfect_bayesian
from ccq_tui.engine.tree.equilibrium import Equilibrium, NashOutcome
from ccq_tui.engine.tree.game import OutOfReach, Tree
from ccq_tui.engine.tree.induction import Induction
from ccq_tui.engine.tree.normal_form import MAX_LISTED, NormalForm
from ccq_tui.engine.tree.one_equilibrium import one_equilibrium
from ccq_tui.engine.tree.sequences import Sequences, SolvedTable
from ccq_tui.engine.tree.signalling import is_signalling, pure_equilibria, signalling
from ccq_tui.engine.tree.strategy import dominant_profile, first_choices, played_mixes
from ccq_tui.engine.tree.subgames import Straying, Subgames, perfect_equilibria
from ccq_tui.engine.tree.threats import empty_threat

_COVERED = 200_000  # nodes, over all the perfect equilibria that are looked through
_SPELLED_OUT, _LARGEST = 500_000, 12_500  # nodes over all of one list in JSON, and sets in one


class TreeSolution(Sweepable, Tabular):
    """Each part is worked out when first asked for. `notes` then says why any is missing or cut."""

    game: Tree

    def __init__(self, game: Tree) -> None:
        self.game = game
        self.notes: dict[str, str] = {}

    @cached_property
    def sequences(self) -> Sequences:
        return Sequences(self.game)

    @property
    def perfect_recall(self) -> bool:
        return self.game.perfect_information or self.sequences.forgetful is None

    @cached_property
    def induction(self) -> Induction | None:
        if not self.game.perfect_information:
            return None
        return self._attempt("induction", lambda: Induction(self.game))

    @cached_property
    def subgame_perfect(self) -> tuple[Equilibrium, ...] | MaybeNone:
        """One for each payoff, and then the others with the same payoffs, up to a limit."""
        found = self._attempt("subgame_perfect", self._each_payoff) or []
        if self.game.nodes > 1 and (found or self.game.perfect_information):
            self._attempt("subgame_perfect", partial(self._add_the_rest, found))
        if self.game.perfect_information:
            found.sort(key=lambda x: x.payoffs, reverse=True)
        return tuple(found) or None

    @property
    def subgame_perfect_complete(self) -> bool:
        return bool(self.subgame_perfect) and "subgame_perfect" not in self.notes

    def _each_payoff(self) -> list[Equilibrium]:
        """One equilibrium for each pure perfect payoff or, with hidden moves, each extreme one."""
        tree = self.game
        if not tree.perfect_information:
            return [Equilibrium.of(tree, x) for x in self._subgames.perfect()]
        if not (induction := self.induction):
            raise OutOfReach(self.notes["induction"])
        return [
            Equilibrium(tree, tuple(map(Fraction, x)), partial(induction.profile, x))
            for x in induction.outcomes[0]
        ]

    def _add_the_rest(self, found: list[Equilibrium]) -> None:
        tree, first = self.game, {x.payoffs: x for x in found}
        if self.induction and not self.induction.tied:
            return
        subgames = None if tree.perfect_information else self._subgames
        gaps = subgames.partial if subgames else {}
        rest = ", but has every payoff that a pure one gives." if first and not gaps else "."
        for count, solved in enumerate(perfect_equilibria(tree, subgames)):
            x = Equilibrium.of(tree, solved) if subgames else Equilibrium(tree, *solved)
            new = x.payoffs not in first or first[x.payoffs].profile != x.profile
            if count * tree.nodes > _COVERED or (new and len(found) >= MAX_LISTED):
                raise OutOfReach(f"The list stops at {len(found):,}{rest}")
            if new:
                found.append(x)
        if gaps:
            raise OutOfReach(gaps[0])

    @cached_property
    def normal_form(self) -> MatrixGame | MaybeNone:
        """The reduced normal form of a two-player tree."""
        if (count := len(self.game.players)) == 2 and self._normal_form:
            return self._normal_form.table
        wrong = f"A table needs two players, and this tree has {count}."
        self.notes["normal_form"] = self.notes["nash"] if count == 2 else wrong
        return None

    @cached_property
    def nash(self) -> tuple[Equilibrium, ...] | MaybeNone:
        """The extreme equilibria of the reduced normal form, as behaviour strategies.

        If those cannot all be had, the subgame perfect ones make up the list.
        """
        tree, form = self.game, self._normal_form
        listed, note = (form and self._attempt("nash", lambda: form.equilibria)) or ([], "")
        found = [Equilibrium.of(tree, x) for x in listed]
        if note:
            self.notes["nash"] = note
        if "nash" in self.notes and len(found) <= MAX_LISTED:
            ends = {x.ending for x in found}
            more = [*self._pure_signals(), *(self.subgame_perfect or ())]
            for x in more[: min(1 + _COVERED // tree.nodes, MAX_LISTED)]:
                if x.ending not in ends:
                    found.append(x)
                ends.add(x.ending)
        return tuple(found) or None

    def _pure_signals(self) -> list[Equilibrium]:
        """A signalling game's pooling and separating outcomes, as far as they can be tried."""
        found: list[Equilibrium] = []
        with suppress(OutOfReach):
            for solved in pure_equilibria(self.game) if is_signalling(self.game) else ():
                found.append(Equilibrium(self.game, *solved))
        return found

    @property
    def nash_complete(self) -> bool:
        return bool(self.nash) and "nash" not in self.notes

    @cached_property
    def outcomes(self) -> tuple[NashOutcome, ...] | MaybeNone:
        """The Nash equilibria by outcome, with the subgame perfect ones first."""
        if self.nash is None:
            return None
        groups: dict[object, list[Equilibrium]] = {}
        for nash in self.nash:
            groups.setdefault(nash.ending, []).append(nash)
        return tuple(sorted(map(self._outcome, groups.values()), key=lambda x: not x.perfect))

    @cached_property
    def optimal(self) -> Equilibrium | None:
        """Optimal play, in a two-player constant-sum tree."""
        tree = self.game
        if len(tree.players) != 2 or not tree.constant_sum:
            return None
        if tree.perfect_information:
            return self.subgame_perfect[0] if self.subgame_perfect else None
        found = self._attempt("value", lambda: one_equilibrium(self.sequences))
        return found and Equilibrium(tree, *found)

    @property
    def value(self) -> Fraction | None:
        """The value to player 1, in a two-player constant-sum tree."""
        return self.optimal.payoffs[0] if self.optimal else None

    @cached_property
    def _normal_form(self) -> NormalForm | None:
        return self._attempt("nash", lambda: NormalForm(self.sequences))

    @cached_property
    def _subgames(self) -> Subgames:
        optimal = None if self.game.perfect_information or self._normal_form else self.optimal
        known = SolvedTable(optimal.payoffs, optimal.profile) if optimal else None
        return Subgames(self.sequences, self._normal_form, known)

    def _outcome(self, group: list[Equilibrium]) -> NashOutcome:
        tree, first, threat, bayesian = self.game, group[0], None, None
        # Those that come from the subgames are perfect as they stand.
        perfect = first if "nash" in self.notes and first in (self.subgame_perfect or ()) else None
        if perfect and tree.perfect_information:
            return NashOutcome(tuple(group), perfect, None, None)
        verdict = self._attempt("threats", lambda: self._subgames.judge(first.profile))
        if isinstance(verdict, Straying):
            threat = empty_threat(self._subgames, first.profile, verdict)
        elif verdict is not None:
            beliefs = partial(perfect_bayesian, self._subgames, verdict)
            bayesian = None if tree.perfect_information else self._attempt("beliefs", beliefs)
            profile = bayesian.profile if isinstance(bayesian, Supported) else verdict
            perfect = Equilibrium(tree, first.payoffs, profile)
        kind = partial(signalling, tree, (perfect or first).profile)
        signals = self._attempt("signalling", kind) if is_signalling(tree) else None
        return NashOutcome(tuple(group), perfect, threat, signals, bayesian)

    def _attempt[T](self, part: str, work: Callable[[], T]) -> T | None:
        checkpoint()
        try:
            return work()
        except InputError as error:
            self.notes[part] = str(error)
            return None

    @cached_property
    def dominant(self) -> Equilibrium | MaybeNone:
        """With hidden moves, play in which each choice is best whatever the others choose."""
        tree = self.game
        if tree.perfect_information or not (profile := dominant_profile(tree)):
            return None
        ending = Equilibrium(tree, (), profile).ending
        shares = ([chance * x for x in tree.payoffs[leaf]] for leaf, chance in ending)
        return Equilibrium(tree, tuple(sum(own, Fraction()) for own in zip(*shares)), profile)

    def choosers(self) -> list[Chooser]:
        return first_choices(self.game)

    def points(self, value: Fraction) -> Iterator[Point]:
        """One for each subgame perfect outcome or, if those are not known, each Nash outcome."""
        if not (found := self.subgame_perfect or self.nash or (self.optimal and [self.optimal])):
            raise OutOfReach(self.notes["subgame_perfect"])
        for x in {x.ending: x for x in (self.dominant, *found) if x}.values():
            complete = self.subgame_perfect_complete
            yield self._point(
                value, played_mixes(self.game, x.reach), x.payoffs, complete, x.summary
            )

    def records(self) -> Iterator[Record]:
        parts = {
            "optimal": self.optimal and [self.optimal],
            "subgame perfect": self.subgame_perfect,
            "Nash": self.nash,
        }
        columns = [f"payoff {name}" for name in self.game.names]
        for kind, equilibria in parts.items():
            for x in equilibria or ():
                yield {"kind": kind, "play": x.summary, **dict(zip(columns, x.payoffs))}

    def to_json(self) -> dict[str, Any]:
        """What `solve --json` prints."""
        tree, optimal, nash = self.game, self.optimal, self.nash
        verdicts = {x: one.verdicts() for one in self.outcomes or () for x in one.equilibria}
        return exact_json(
            title=tree.title,
            players=tree.names,
            warnings=tree.warnings,
            nodes=tree.nodes,
            infosets=list(map(len, tree.own_sets)),
            perfect_recall=self.perfect_recall,
            perfect_information=tree.perfect_information,
            value=self.value,
            dominant=self.dominant and next(_plays((self.dominant,))),
            optimal=optimal and {"payoffs": optimal.payoffs, "strategies": optimal.records()},
            nash=nash and [play | verdicts[x] for x, play in zip(nash, _plays(nash))],
            nash_complete=self.nash_complete,
            subgame_perfect=self.subgame_perfect and list(_plays(self.subgame_perfect)),
            subgame_perfect_complete=self.subgame_perfect_complete,
            notes=self.notes,
        )

    def __repr__(self) -> str:
        lines = [repr(self.game)]
        lines += [f"  Value {fitted_text(self.value, 15)}"] if self.value is not None else []
        lines += [f"  Subgame perfect: {x}" for x in (self.subgame_perfect or ())[:20]]
        for x in self.outcomes or ():
            if x.threat:
                lines.append(f"  Nash: {x.shown}, on an empty threat: {x.threat}")
        return "\n".join([*lines, *(f"  {note}" for note in dict.fromkeys(self.notes.values()))])


def _plays(found: tuple[Equilibrium, ...]) -> Iterator[dict[str, Any]]:
    """Each one's payoffs and, while the list is short enough, its strategies."""
    for number, x in enumerate(found):
        short = number * x.tree.nodes < _SPELLED_OUT and len(x.tree.members) < _LARGEST
        yield {"payoffs": x.payoffs, "strategies": x.records() if short else None}
