"""A solution as a list of answers, each with a line of its own and its working."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from rich.text import Text

from ccq_tui.engine.matrix.game import Matrix, Pair
from ccq_tui.engine.matrix.nash import Nash
from ccq_tui.engine.matrix.solution import Solution
from ccq_tui.engine.matrix.two_by_two import continua
from ccq_tui.engine.text import plural
from ccq_tui.views.look import Look
from ccq_tui.views.matrix import why
from ccq_tui.views.matrix.words import Words


@dataclass(frozen=True)
class Answer:
    """One entry in the list. A heading has no `why`, and `mark` stands for it in the pictures."""

    key: str
    text: Text
    why: Callable[[], Iterable[Text]] | None = None
    mark: str = ""
    payoffs: Pair | None = None
    source: Matrix | Nash | None = None
    cells: Collection[tuple[int, int]] = ()
    detail: str = ""

    @property
    def joint(self) -> Matrix | None:
        """The chance of each cell, made on demand, as a game may have thousands of equilibria."""
        return self.source.joint if isinstance(self.source, Nash) else self.source


def nash_answers(
    solution: Solution, words: Words, look: Look, limit: int | None = None
) -> Iterator[Answer]:
    found = solution.nash
    components = 1 + max(nash.component for nash in found)
    heading = plural(len(found), "Nash equilibrium", "Nash equilibria")
    if components < len(found):
        heading = f"Nash: {len(found):,} extreme, in {plural(components, 'component')}"
    yield Answer("nash", Text(heading))
    pure = len(solution.pure)
    shown = found[: max(limit, pure + limit // 2) if limit else limit]
    grouped = 1 < components < len(found)
    for number, nash in enumerate(shown):
        if (
            grouped
            and number >= pure
            and (number == pure or nash.component != found[number - 1].component)
        ):
            yield Answer(f"component {number}", Text(f"Mixed, in component {nash.component + 1}"))
        working = partial(why.why_nash, nash, words, look)
        text = _nash_text(nash, number < pure, words, look)
        detail = f"in component {nash.component + 1}" if grouped and number < pure else ""
        yield Answer(f"nash {number}", text, working, "●", nash.payoffs, nash, detail=detail)
    if len(found) > len(shown):
        yield Answer("more", Text(f"… {len(found) - len(shown):,} more: ccq-tui solve lists all"))
    for index, ranges in enumerate(continua(found) if solution.game.shape == (2, 2) else ()):
        yield _continuum(index, Text(words.continuum(ranges)))


def _continuum(index: int, sentence: Text) -> Answer:
    reason = "A player who is indifferent may mix freely, as long as the other's reply stays best."
    return Answer(f"continuum {index}", sentence, lambda: [sentence, Text(reason)], "~")


def _nash_text(nash: Nash, pure: bool, words: Words, look: Look) -> Text:
    mixes = [words.mix(player, mix) for player, mix in enumerate(nash.mixes)]
    if pure:
        return Text(", ").join(Text(*part) for part in zip(mixes, look.players))
    if mixes[0] == mixes[1]:
        return Text(f"Both: {mixes[0]}")
    return Text("\n").join(
        Text(f"{words.game.player(player)}: {mixes[player]}", look.players[player])
        for player in (0, 1)
    )


def correlated_answers(solution: Solution, words: Words, look: Look) -> Iterator[Answer]:
    yield Answer("correlated", Text("Correlated equilibria"))
    for name, selection in solution.correlated.items():
        text = Text(name)
        if not selection.is_equilibrium:
            text.append(" ✗ not CE", look.bad)
        elif not selection.unique:
            text.append(" (tied)", look.muted)
        working = partial(why.why_selection, name, selection, words, look)
        shown = selection.payoffs, selection.joint
        yield Answer(
            name, text, working, name[0].upper(), *shown, detail=words.joint(selection.joint)
        )


def other_answers(solution: Solution, words: Words, look: Look) -> Iterator[Answer]:
    yield Answer("other", Text("More about this game"))
    dominance, security = solution.dominance, solution.security
    rows, columns = dominance.survivors
    removed = plural(len(dominance.steps), "strategy", "strategies")
    nothing = "Nothing is strictly dominated" if dominance.weak else "Nothing is dominated"
    yield Answer(
        "dominance",
        Text(f"Dominance removes {removed}" if dominance.steps else nothing),
        partial(why.why_dominance, dominance, words, look),
        cells={(i, j) for i in rows for j in columns} if dominance.steps else (),
        detail=", ".join(words.strategy(step.player, step.strategy) for step in dominance.steps),
    )
    strictly = {(step.player, step.strategy) for step in dominance.steps}
    if weak := [x for x in dominance.weak if (x.player, x.strategy) not in strictly]:
        yield Answer(
            "weak",
            Text(f"{plural(len(weak), 'strategy is', 'strategies are')} weakly dominated"),
            partial(why.why_weak, weak, words, look),
            detail=", ".join(words.strategy(x.player, x.strategy) for x in weak),
        )
    title = "Security levels"
    if solution.value is not None:
        title = "Value (constant sum)" if sum(words.game.cell(0, 0)) else "Value (zero-sum)"
    levels = security[0].level, security[1].level
    yield Answer(
        "security", Text(title), partial(why.why_security, security, words, look), payoffs=levels
    )
    lines = [
        f"{words.cell(*cell)} pays {words.pair(words.game.cell(*cell))}" for cell in solution.pareto
    ]
    yield Answer(
        "pareto",
        Text(plural(len(lines), "Pareto-optimal cell")),
        partial(_listing, "No other cell helps one player at no cost to the other.", lines, look),
        cells=solution.pareto,
        detail=", ".join(words.cell(*cell) for cell in solution.pareto),
    )
    if (vertices := solution.vertices) is not None:
        intro = "Every correlated equilibrium is an average of these."
        yield Answer(
            "vertices",
            Text(f"CE polytope: {plural(len(vertices), 'vertex', 'vertices')}"),
            lambda: _listing(intro, map(words.joint, vertices), look),
        )


def polygon_answers(solution: Solution, words: Words, look: Look) -> Iterator[Answer]:
    corners = solution.polygon
    intro = "Correlated equilibria pay exactly the points within these corners."
    yield Answer(
        "polygon",
        Text(f"CE payoffs: {plural(len(corners), 'corner')}"),
        lambda: _listing(intro, map(words.pair, corners), look),
    )


def checked_answers(joint: Matrix, words: Words, look: Look) -> Iterator[Answer]:
    working = partial(why.why_joint, joint, words, look)
    yield Answer(
        "checked", Text("Your distribution"), working, "?", words.game.expected(joint), joint
    )


def _listing(intro: str, lines: Iterable[str], look: Look) -> Iterator[Text]:
    yield Text(intro, look.muted)
    yield from (Text(f"• {line}") for line in lines)


PARTS: dict[str, Callable[[Solution, Words, Look], Iterable[Answer]]] = {
    "nash": nash_answers,
    "correlated": correlated_answers,
    "other": other_answers,
    "polygon": polygon_answers,
}
