"""A game given by ranges and a payoff rule: `x in 0..9; y in 0..9; x*y - x, x*y - y`."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from math import prod

import numpy as np

from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import as_fraction, typed_text
from ccq_tui.engine.core.text import listed, plural, quoted
from ccq_tui.engine.table.formulas import syntax
from ccq_tui.engine.table.formulas.evaluation import Undefined, Values, evaluate, exact
from ccq_tui.engine.table.formulas.parametric import TypedKind
from ccq_tui.engine.table.formulas.ranges import (
    RANGE,
    Parameters,
    Range,
    parse_range,
    range_statements,
)
from ccq_tui.engine.table.formulas.syntax import (
    NAME,
    OTHERS,
    Formula,
    parse_formula,
    split_formulas,
)
from ccq_tui.engine.table.game import Matrix, Mix, require_size

MAX_WORK = 10_000_000  # names and numbers in the formulas, times cells
MAX_RANGES = 24
DEFINITION = re.compile(rf"(?!abs\(|floor\()({NAME})(?:\({NAME}(?:, ?{NAME})*\))? ?=(?!=) ?(.+)")
PLAYERS = re.compile(r"players ?: ?(.+)", re.I)  # how many there are, or who makes each choice


@dataclass(frozen=True)
class Rule:
    """`ranges` are the choices, and `seats` has the player who makes each, counted from 0.

    If two players have one payoff, the second's is the same with the two choices swapped.
    A crowd has a `headcount`, one range and one payoff, whose names may include `OTHERS`.
    Each of the `definitions` comes after those that it uses.
    """

    ranges: tuple[Range, ...]
    seats: tuple[int, ...]
    draws: tuple[Range, ...]
    headcount: Formula | None
    definitions: tuple[tuple[str, Formula], ...]
    payoffs: tuple[Formula, ...]
    payoff_names: tuple[str, ...]  # if they were given as u1 = ...

    @property
    def kind(self) -> TypedKind:
        if any(x.real for x in self.ranges):
            return "continuous game"
        if self.headcount:
            return "crowd"
        if self.draws or len(self.ranges) == 1 or any(x.knows for x in self.ranges):
            return "tree"
        return "table" if len(self.ranges) == 2 else "many-player table"

    @property
    def is_shared(self) -> bool:
        """Whether two players have one payoff between them."""
        return len(self.payoffs) <= max(self.seats)

    @property
    def names(self) -> list[str]:
        """The names of the rule's parameters."""
        steps = *self.draws, *self.ranges
        own = {*(x.name for x in steps), *dict(self.definitions), *OTHERS.values()}
        used = [
            *(self.headcount.names if self.headcount else ()),
            *(name for step in steps for name in step.names),
            *(name for formula in self.formulas for name in formula.names),
        ]
        return [name for name in dict.fromkeys(used) if name not in own]

    @property
    def formulas(self) -> list[Formula]:
        return [*dict(self.definitions).values(), *self.payoffs]

    @property
    def order_of_play(self) -> list[Range]:
        """The draws, and then the choices, each after those that its player knows."""
        needs = {x.name: x.knows for x in self.ranges}
        needs |= {name: tuple(formula.names) for name, formula in self.definitions}
        choices, earlier = {x.name for x in self.ranges}, dict[str, set[str]]()
        for name in _sorted(needs, "the choices go in a circle"):
            earlier[name] = {y for x in needs.get(name, ()) for y in (x, *earlier[x])} & choices
        return [*self.draws, *sorted(self.ranges, key=lambda x: len(earlier[x.name]))]

    def with_each_payoff(self) -> Rule:
        """The same rule, with a second player's payoff written out if the two shared one."""
        if not self.is_shared:
            return self
        x, y = (side.name for side in self.ranges)
        other = {x: y, y: x} | {name: f"{name}'" for name, _ in self.definitions}
        more = tuple((other[name], formula.renamed(other)) for name, formula in self.definitions)
        payoffs = *self.payoffs, self.payoffs[0].renamed(other)
        return replace(self, definitions=self.definitions + more, payoffs=payoffs)

    def labels(self, parameters: Parameters) -> tuple[tuple[str, ...], ...]:
        found = tuple(tuple(map(typed_text, x.values(parameters))) for x in self.ranges)
        require_size(len(found[0]), len(found[1]))
        return found

    def matrices(self, parameters: Parameters) -> tuple[Matrix, Matrix]:
        """Each player's payoffs, in a table of two."""
        x, y = (side.name for side in self.ranges)
        rows, columns = (side.values(parameters) for side in self.ranges)
        require_size(len(rows), len(columns))

        def tables(first: Mix, second: Mix) -> list[Matrix]:
            _, paid = self.on_grid({x: first, y: second}, parameters)
            lines = (own.reshape(len(first), -1) for own in paid)
            return [tuple(tuple(map(as_fraction, line)) for line in own) for own in lines]

        a, *b = tables(rows, columns)
        if b:
            return a, b[0]
        (swapped,) = [a] if rows == columns else tables(columns, rows)
        return a, tuple(zip(*swapped))

    def on_grid(
        self, grid: Mapping[str, Mix], parameters: Parameters
    ) -> tuple[dict[str, Values], list[Values]]:
        """The names and the payoffs at every combination of values. The last varies fastest."""
        cells = prod(map(len, grid.values()))
        if cells * sum(len(x.atoms) for x in self.formulas) > MAX_WORK:
            raise InputError("the rule is too long for so large a game: shorten one of them")
        axes = np.meshgrid(*(exact(*values) for values in grid.values()), indexing="ij")
        return self.at({name: axis.ravel() for name, axis in zip(grid, axes)}, parameters)

    def at(
        self, given: Mapping[str, Values], parameters: Parameters
    ) -> tuple[dict[str, Values], list[Values]]:
        """The names and the payoffs in some cells, given the choices and draws in each."""
        cells = max(map(len, given.values()))
        scope = {name: exact(value) for name, value in parameters.items()} | dict(given)
        try:
            for name, formula in self.definitions:
                scope[name] = evaluate(formula, scope, cells)
            return scope, [evaluate(formula, scope, cells) for formula in self.payoffs]
        except Undefined as error:
            here = {x: np.broadcast_to(own, cells)[error.cell] for x, own in given.items()}
            values = [f"{syntax.spelt(x)} = {typed_text(as_fraction(v))}" for x, v in here.items()]
            raise InputError(f"at {listed(values)}, {error}") from None


@lru_cache(maxsize=64)
def parse_rule(text: str) -> Rule:
    parts, definitions, payoffs = syntax.statements(text), dict[str, Formula](), list[Formula]()
    if len(ranges := range_statements(parts)) > MAX_RANGES:
        raise InputError(f"there may be {MAX_RANGES} ranges. For many like players, use a crowd")
    steps, counts = list(map(parse_range, ranges)), list[Formula]()
    movers: list[str] = []
    for statement in (part for part in parts if not RANGE.fullmatch(part)):
        if (found := PLAYERS.fullmatch(statement)) and "," in found[1]:
            movers = [name.strip() for name in found[1].split(",")]
        elif found:
            counts.append(parse_formula(found[1]))
        elif found := DEFINITION.fullmatch(statement):
            if found[1] in definitions:
                raise InputError(f"{found[1]} is defined twice")
            definitions[found[1]] = parse_formula(found[2])
        elif _has_decimal_comma(statement):
            raise InputError(
                "write decimals with a point, and a space after a comma between payoffs"
            )
        else:
            payoffs += map(parse_formula, split_formulas(statement))
    choices, draws = [x for x in steps if not x.drawn], [x for x in steps if x.drawn]
    headcount = _headcount(counts, choices, draws)
    seats, choices = _seated(movers, choices)
    paid = {(seat, payoff.text) for seat, payoff in zip(seats, payoffs)}
    if len(payoffs) == len(seats) and len(paid) == len(set(seats)):
        payoffs = list(dict(zip(seats, payoffs)).values())  # Each was repeated with its player.
    _check_steps(steps, definitions, headcount)
    used = {name for formula in (*definitions.values(), *payoffs) for name in formula.names}
    used.update(name for choice in choices for name in choice.knows)
    spare = [name for name in definitions if name not in used]
    order = _sorted({x: f.names for x, f in definitions.items()}, "the definitions go in a circle")
    if not payoffs and len(spare) > (count := len(set(seats))):
        most = "two" if count == 2 else count
        raise InputError(f"{', '.join(spare)} are never used, and only {most} can be payoffs")
    if not payoffs:
        payoffs = [definitions.pop(name) for name in spare]
    elif spare:
        raise InputError(f"{spare[0]} is defined, but never used")
    working = tuple((name, definitions[name]) for name in order if name in definitions)
    rule = Rule(
        tuple(choices), seats, tuple(draws), headcount, working, tuple(payoffs), tuple(spare)
    )
    _check_payoffs(rule)
    _ = rule.order_of_play  # It refuses a circle.
    return rule


def _seated(movers: list[str], choices: list[Range]) -> tuple[tuple[int, ...], list[Range]]:
    """Who makes each choice. One who makes several remembers the earlier ones, and what it knew."""
    if movers and len(movers) != len(choices):
        raise InputError(f"{len(movers)} players are named, for {plural(len(choices), 'range')}")
    players, memory, remembering = list(dict.fromkeys(movers)), dict[int, tuple[str, ...]](), []
    seats = tuple(map(players.index, movers) if movers else range(len(choices)))
    for seat, choice in zip(seats, choices):
        knows = tuple(dict.fromkeys((*choice.knows, *memory.get(seat, ()))))
        remembering.append(replace(choice, knows=knows))
        memory[seat] = *knows, choice.name
    return seats, remembering


def _headcount(counts: list[Formula], choices: list[Range], draws: list[Range]) -> Formula | None:
    """A crowd's number of players. Beside a range for each player, it just has to be right."""
    if len(counts) > 1:
        raise InputError("the number of players is given twice")
    if not counts or (len(choices) > 1 and counts[0].text == str(len(choices))):
        return None
    if len(choices) > 1:
        raise InputError(
            f"there are {len(choices)} ranges, and players: {counts[0].text}. A crowd has one "
            "range, as in players: 30; x in 0..10; x*(10 - mean(others))"
        )
    if draws or any(x.knows for x in choices):
        raise InputError(
            "a crowd's players choose at once, and have no private draws. To use from or knowing, "
            "give each player a range"
        )
    return counts[0]


def _check_steps(
    steps: list[Range], definitions: dict[str, Formula], headcount: Formula | None
) -> None:
    names = [step.name for step in steps]
    if steps and all(step.drawn for step in steps):
        raise InputError("from is a draw by chance. A player's choice takes in, as in x in 0..10")
    if not steps or len(set(names)) < len(names):
        raise InputError("each choice needs a range and its own name, as in x in 0..10; y in 0..10")
    for name in set(names) & definitions.keys():
        raise InputError(f"{name} has both a range and a definition")
    varying = {*names, *definitions, *OTHERS.values()}
    for name in (x for step in steps for x in step.names if x in varying):
        raise InputError(f"a range can use only parameters, and not {quoted(syntax.spelt(name))}")
    for name in varying.intersection(headcount.names if headcount else ()):
        raise InputError(f"the number of players cannot depend on {syntax.spelt(name)}")
    for step in steps:
        for name in (x for x in step.knows if x not in varying):
            raise InputError(f"{step.name} is chosen knowing {name}, which is no choice or draw")


def _check_payoffs(rule: Rule) -> None:
    players, given = len(set(rule.seats)), plural(len(rule.payoffs), "formula")
    if rule.headcount and len(rule.payoffs) != 1:
        raise InputError(f"a crowd has one payoff, which is everyone's, and not {given}")
    if rule.seats == (0, 1) and not rule.draws:
        if len(rule.payoffs) not in (1, 2):
            raise InputError(f"give the two payoffs, or one for both, and not {given}")
    elif len(rule.payoffs) != players:
        firsts = listed([rule.ranges[rule.seats.index(seat)].name for seat in range(players)])
        twice = ". If a player chooses twice, name each choice's, as in players: Ann, Bob, Ann"
        hint = twice if len(rule.payoffs) < players == len(rule.ranges) > 2 else ""
        raise InputError(f"give {plural(players, 'payoff')}, for {firsts}, and not {given}{hint}")
    used = {name for formula in rule.formulas for name in formula.names}
    if not rule.headcount and used & set(OTHERS.values()):
        raise InputError("others is for a crowd. Start with its size, as in players: 30")
    if rule.headcount and "others" in used:
        raise InputError("write others as sum(others), mean(others), min(others) or max(others)")
    letters = {step.name for step in (*rule.ranges, *rule.draws)}
    for name in (name for name in rule.names if set(name) <= letters):
        raise InputError(f"{name} is one name: for a product, write {'*'.join(name)}")


def _has_decimal_comma(statement: str) -> bool:
    """Whether what divides two payoffs may be a decimal comma. That in `max(0,9-x)` is not."""
    first, *others = split_formulas(statement)
    after_zero = re.search(r"(?<![\w.])0$", first)
    return bool(len(others) == 1 and after_zero and re.search(rf"{re.escape(first)},\d", statement))


def _sorted(needs: Mapping[str, Iterable[str]], complaint: str) -> list[str]:
    """Order the names so that each comes after those that it needs, and otherwise as given."""
    try:
        return list(TopologicalSorter(needs).static_order())
    except CycleError as error:
        raise InputError(f"{complaint}: {' needs '.join(reversed(error.args[1]))}") from None
