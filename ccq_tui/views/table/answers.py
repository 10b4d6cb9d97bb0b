"""A solution as a list of answers, each with a line of its own and its working."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial
from itertools import product
from typing import Any

from rich.text import Text

from ccq_tui.engine.core.text import plural, textbook
from ccq_tui.engine.table.correlated import Selection
from ccq_tui.engine.table.dominance import Dominance, dominant_strategy
from ccq_tui.engine.table.game import Matrix, Mix, pure_mix, support
from ccq_tui.engine.table.game import product as matrix_product
from ccq_tui.engine.table.nash import Nash, continua
from ccq_tui.engine.table.security import against_replies
from ccq_tui.engine.table.solution import Solution
from ccq_tui.views.look import Look
from ccq_tui.views.table import why
from ccq_tui.views.table.words import TableWords

_WHY_CONTINUUM = (
    "A player who is indifferent may mix freely, as long as the other's reply stays best."
)
_WHY_VALUE = (
    "Each player can make sure of the value alone, and what one gains the other loses. So no "
    "referee can pay either of them more or less."
)
# The words other than its own name with which the key of an answer on a topic can start.
_TOPICS = {
    "nash": ("component", "continuum", "continua", "symmetric", "verdict"),
    "correlated": (*why.SELECTIONS, "coarse", "vertices", "polygon"),
    "dominance": ("weak", "dominant", "survivors"),
    "value": ("security",),
    "optimum": ("best", "agreed"),
    "size": ("sizes",),
}
_FIRST = "utilitarian", "egalitarian"
_MOST = 1000  # lines of a list


@dataclass(frozen=True)
class TableAnswer:
    """One entry in the list. A heading has no `why`, and `mark` stands for it in the pictures."""

    key: str
    text: Text
    why: Callable[[], Iterable[Text]] | None = None
    mark: str = ""
    payoffs: Sequence[Fraction | float] | None = None
    source: Matrix | Nash | None = None
    cells: Collection[tuple[int, ...]] = ()  # past two players, a mapping gives their chances
    detail: str = ""
    term: str = ""  # its name in the literature
    is_note: bool = False
    subject: object = None  # what it is about, for the picture of a game that is no table of two

    @property
    def topic(self) -> str:
        """What `solve --why` and `handout --ask` know it by."""
        word = self.key.split()[0]
        return next((topic for topic, words in _TOPICS.items() if word in words), word)

    @cached_property
    def joint(self) -> Matrix | None:
        """The chance of each cell, made on demand, as a game may have thousands of equilibria."""
        return self.source.joint if isinstance(self.source, Nash) else self.source

    @cached_property
    def played(self) -> list[tuple[int, int]]:
        if isinstance(self.source, Nash):
            rows, columns = ([n for n, p in enumerate(x) if p] for x in self.source.mixes)
            return list(product(rows, columns))
        return support(self.source or ())

    def mark_style(self, chosen: TableAnswer | None, look: Look) -> str:
        colour = look.good if self.mark == "●" else look.ink
        return f"bold {colour} reverse" if self is chosen else f"bold {colour}"

    def chance(self, *cell: int) -> Fraction:
        if isinstance(self.cells, Mapping):
            return self.cells.get(cell, Fraction())  # type: ignore[no-any-return]
        return self.joint[cell[0]][cell[1]] if self.joint else Fraction()


def nash_answers(
    solution: Solution, words: TableWords, look: Look, limit: int | None = None
) -> Iterator[TableAnswer]:
    found, pure = solution.nash, min(len(solution.pure), len(solution.nash))
    components = len({nash.component for nash in found})
    yield TableAnswer("nash", Text(_nash_heading(solution, components)))
    weak = {(x.player, x.strategy) for x in solution.dominance.weak}
    shown = found[: max(limit, pure + limit // 2) if limit else limit]
    doubts = [[(p, n) for p, n in sorted(weak) if nash.mixes[p][n]] for nash in shown]
    if any(doubts):
        yield note("weak mark", "† uses a weakly dominated strategy")
    grouped = 1 < components < len(found)
    # Of the pure ones, those that rest on no weakly dominated strategy come first.
    for number in (*sorted(range(pure), key=lambda n: bool(doubts[n])), *range(pure, len(shown))):
        nash, component = found[number], (found[number].component or 0) + 1
        starts = number == pure or (number > pure and nash.component != found[number - 1].component)
        if grouped and starts:
            yield TableAnswer(f"component {number}", Text(f"Mixed, in component {component}"))
        working = partial(_nash_working, nash, doubts[number], words, look)
        text = _nash_text(nash, number < pure, words, look)
        text = Text.assemble(("† ", look.bad), text) if doubts[number] else text
        detail = f"in component {component}" if grouped and number < pure else ""
        yield TableAnswer(f"nash {number}", text, working, "●", nash.payoffs, nash, detail=detail)
    if len(found) > len(shown):
        yield note("more", f"… {len(found) - len(shown):,} more: ccq-tui solve --all lists them")
    if len(solution.pure) > pure:
        yield note("more", f"… {len(solution.pure) - pure:,} more pure ones: --json lists all")
    yield from _notes(solution, "nash", "grid")
    for index, ranges in enumerate(continua(found) if solution.game.shape == (2, 2) else ()):
        lines = Text(words.continuum(ranges)), Text(_WHY_CONTINUUM)
        yield TableAnswer(f"continuum {index}", lines[0], partial(list, lines), "~")
    yield from formula_answers(solution)


def formula_answers(solution: Solution) -> Iterator[TableAnswer]:
    if found := solution.mixed_formula:
        yield TableAnswer("nash formula", Text("The mix as a formula, near these values"))
        lines, mixed = [], solution.nash[-1]
        for n, (mix, paid) in enumerate(zip((found["row"], found["column"]), found["payoffs"])):
            chances = (f"{x} with {textbook(p)}" for x, p in zip(solution.game.names(n), mix))
            lines.append(f"{', '.join(chances)}; gets {textbook(paid)}")
        names = ["Both"] if lines[0] == lines[1] else map(solution.game.player, (0, 1))
        for n, (name, line) in enumerate(zip(names, lines)):
            yield TableAnswer(f"nash formula {n}", Text(f"{name}: {line}"), tuple, source=mixed)


def _nash_heading(solution: Solution, components: int) -> str:
    count = len(solution.nash)
    if not solution.nash_complete:
        return f"Nash: at least {max(count, len(solution.pure)):,}" if count else "Nash equilibria"
    if components < count:
        return f"Nash: {count:,} extreme, in {plural(components, 'component')}"
    return plural(count, "Nash equilibrium", "Nash equilibria")


def _nash_working(
    nash: Nash, weak: list[tuple[int, int]], words: TableWords, look: Look
) -> Iterator[Text]:
    for player, strategy in weak[:4]:
        yield Text(f"† {words.strategy(player, strategy)} is weakly dominated.", look.bad)
    for player in (0, 1) if words.game.shape != (2, 2) else ():
        own = dominant_strategy(words.game, player)
        if own is not None and nash.mixes[player][own] == 1:
            yield from why.why_dominant(player, own, words, look)
    yield from why.why_nash(nash, words, look)


def note(key: str, text: str) -> TableAnswer:
    return TableAnswer(key, Text(text), is_note=True)


def unlisted(key: str, count: int) -> TableAnswer:
    return note(key, f"… {count:,} more: ccq-tui solve --json lists them")


def _notes(solution: Solution, *parts: str) -> Iterator[TableAnswer]:
    return (note(f"no {x}", solution.notes[x]) for x in parts if x in solution.notes)


def _nash_text(nash: Nash, pure: bool, words: TableWords, look: Look) -> Text:
    mixes = [words.mix(player, mix) for player, mix in enumerate(nash.mixes)]
    if pure:
        return Text(", ").join(Text(*part) for part in zip(mixes, look.players))
    if mixes[0] == mixes[1]:
        return Text(f"Both: {mixes[0]}")
    lines = (Text(f"{words.game.player(n)}: {mixes[n]}", look.players[n]) for n in (0, 1))
    return Text("\n").join(lines)


def correlated_answers(solution: Solution, words: TableWords, look: Look) -> Iterator[TableAnswer]:
    """The best and the fairest, and then under More the other selections. Each is listed once."""
    yield TableAnswer("correlated", Text("Correlated equilibria"))
    alike: dict[Matrix, dict[str, Selection]] = {}
    if solution.has_needless_referee:
        lines, paid = [Text(_WHY_VALUE)], solution.nash[0].payoffs
        yield TableAnswer("correlated value", Text("All pay the value"), lambda: lines, "", paid)
    else:
        for name, found in {**(solution.correlated or {}), "coarse": solution.coarse}.items():
            if found:
                alike.setdefault(found.joint, {})[name] = found
    listed = [_selection_answer(group, words, look) for group in alike.values()]
    yield from (answer for answer in listed if answer.key in _FIRST)
    yield from _notes(solution, "correlated")
    yield TableAnswer("other", Text("More about this game"))
    yield from (answer for answer in listed if answer.key not in _FIRST)
    if "correlated" not in solution.notes:
        yield from _notes(solution, "coarse")


def _selection_answer(group: dict[str, Selection], words: TableWords, look: Look) -> TableAnswer:
    """For the selections that pick one distribution. The first gives it its key."""
    (key, first), *_ = group.items()
    names = [name for name in group if name in _FIRST] or [key]
    text = Text(", ".join(why.SELECTIONS[x][0] if x != "coarse" else "best total" for x in names))
    if not first.is_equilibrium and key != "coarse":
        text.append(" ✗ not CE", look.bad)
    elif not first.unique and key != "coarse":
        text.append(" (tied)", look.muted)
    working, mark = partial(why.why_selections, group, words, look), key[0].upper()
    if key == "coarse":
        working, mark = partial(why.why_coarse, first, words, look), ""
    term, detail = ", ".join(group), words.joint(first.joint)
    return TableAnswer(key, text, working, mark, first.payoffs, first.joint, (), detail, term)


def removal_answers(
    dominance: Dominance, words: TableWords[Any], look: Look
) -> Iterator[TableAnswer]:
    strictly = {(step.player, step.strategy) for step in dominance.steps}
    kinds = [("dominance", dominance.steps, dominance.survivors)]
    if any((x.player, x.strategy) not in strictly for x in dominance.weak_steps):
        kinds.append(("weak", dominance.weak_steps, dominance.weak_survivors))
    for key, steps, survivors in kinds:
        name = "Weak dominance" if key == "weak" else "Dominance"
        text = "Nothing is strictly dominated" if len(kinds) > 1 else "Nothing is dominated"
        if steps:
            text = f"{name} removes {len(steps):,}, in {plural(steps[-1].round, 'round')}"
        elif not dominance.complete:
            text = "No strategy always beats another"
        players = range(len(survivors))
        dropped = [(n, sorted(x.strategy for x in steps if x.player == n)) for n in players]
        named = (f"{words.game.player(n)}'s {words.listed(n, x)}" for n, x in dropped if x)
        working = partial(why.why_removal, steps, survivors, key == "weak", words, look)
        left = set(product(*survivors)) if steps else ()
        yield TableAnswer(key, Text(text), working, cells=left, detail="; ".join(named))


def _dominance_answers(solution: Solution, words: TableWords, look: Look) -> Iterator[TableAnswer]:
    yield from removal_answers(dominance := solution.dominance, words, look)
    if not (dominance.steps or dominance.complete):
        yield from _notes(solution, "dominance")
    for player in (0, 1):
        if (own := dominant_strategy(words.game, player)) is not None:
            text = f"{words.strategy(player, own)} is dominant"
            working = partial(why.why_dominant, player, own, words, look)
            yield TableAnswer(f"dominant {player}", Text(text), working)


def stability_answers(solution: Solution, words: TableWords, look: Look) -> Iterator[TableAnswer]:
    if found := solution.stability:
        stable = [words.mix(0, x.mix) for x in found if x.invader is None]
        count = f"Evolutionarily stable: {len(stable)} of {len(found)}"
        text = Text(count if stable else "Nothing is evolutionarily stable")
        working = partial(why.why_stable, found, words, look)
        yield TableAnswer("stable", text, working, detail=words.some(stable, len(stable), "; "))
    yield from _notes(solution, "stable")


def other_answers(solution: Solution, words: TableWords, look: Look) -> Iterator[TableAnswer]:
    yield from _dominance_answers(solution, words, look)
    if security := solution.security:
        title = "Security levels"
        if solution.value is not None:
            title = "Value (constant sum)" if sum(words.game.cell(0, 0)) else "Value (zero-sum)"
        working = partial(why.why_security, security, words, look)
        levels = security[0].level, security[1].level
        yield TableAnswer("security", Text(title), working, payoffs=levels)
    yield from stability_answers(solution, words, look)
    cells, intro = solution.pareto, "No other cell helps one player at no cost to the other."

    def pays(cell: tuple[int, int]) -> str:
        return f"{words.cell(*cell)} pays {words.pair(words.game.cell(*cell))}"

    answer = _list("pareto", plural(len(cells), "Pareto-optimal cell"), intro, cells, pays, look)
    named = words.some((words.cell(*cell) for cell in cells), len(cells))
    yield replace(answer, cells=set(cells), detail=named)
    if not solution.has_needless_referee and (vertices := solution.vertices) is not None:
        text = f"CE polytope: {plural(len(vertices), 'vertex', 'vertices')}"
        intro = "Every correlated equilibrium is an average of these."
        yield _list("vertices", text, intro, vertices, words.joint, look)
    yield from _notes(solution, "security")


def polygon_answers(solution: Solution, words: TableWords, look: Look) -> Iterator[TableAnswer]:
    if solution.has_needless_referee:
        return
    if not (corners := solution.outline):
        yield from _notes(solution, "outline") if solution.correlated else ()
        return
    text = f"CE payoffs: {plural(len(corners), 'corner')}"
    intro = "Correlated equilibria pay exactly the points within these corners."
    if not solution.outline_complete:
        text = f"CE payoffs: {plural(len(corners), 'corner that shows', 'corners that show')}"
        intro = (
            "Correlated equilibria pay all within these corners, and too little outside to show."
        )
    yield _list("polygon", text, intro, corners, words.pair, look)


def mix_answer(mix: Mix, words: TableWords, look: Look) -> TableAnswer:
    """A mix of the row player's, against the reply that leaves it least."""
    game, paid = words.game, against_replies(words.game, mix)
    worst = paid.index(min(paid))

    def working() -> Iterator[Text]:
        yield Text(f"It is sure of {words.number(paid[worst])} on average.", "bold")
        for column, earned in enumerate(paid):
            total = words.weighted(mix, tuple(line[column] for line in game.payoffs[0]), earned)
            style = look.bad if column == worst else ""
            yield Text(f"Against {words.names[1][column]}: {total}", style)

    joint = matrix_product(mix, pure_mix(worst, len(paid)))
    text = Text("Your mix, at its worst")
    return TableAnswer("mix", text, working, "?", game.expected(joint), joint)


def checked_answers(joint: Matrix, words: TableWords, look: Look) -> Iterator[TableAnswer]:
    working, paid = partial(why.why_joint, joint, words, look), words.game.expected(joint)
    yield TableAnswer("checked", Text("Your distribution"), working, "?", paid, joint)


def _list[T](
    key: str, text: str, intro: str, items: Sequence[T], line: Callable[[T], str], look: Look
) -> TableAnswer:
    """An answer whose working is a line for each item."""

    def working() -> Iterator[Text]:
        yield Text(intro, look.muted)
        yield from (Text(f"• {line(item)}") for item in items[:_MOST])
        if len(items) > _MOST:
            yield Text("… and more.", look.muted)

    return TableAnswer(key, Text(text), working)


PARTS: dict[str, Callable[[Solution, TableWords, Look], Iterable[TableAnswer]]] = {
    "nash": nash_answers,
    "correlated": correlated_answers,
    "other": other_answers,
    "polygon": polygon_answers,
}
