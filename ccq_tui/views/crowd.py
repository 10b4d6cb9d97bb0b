"""A crowd's answers, and its picture."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np
from rich.text import Text

from ccq_tui.engine.core.numbers import fitted_text
from ccq_tui.engine.core.text import listed, plural
from ccq_tui.engine.crowd.game import Crowd
from ccq_tui.engine.crowd.roots import binomial_average
from ccq_tui.engine.crowd.solution import CrowdSolution, Split, Symmetric
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.figure import SIZE, Figure, require_figure
from ccq_tui.views.look import LIGHT, Look
from ccq_tui.views.plot import Axis, Plot
from ccq_tui.views.table.answers import TableAnswer, unlisted

_MOST = 12  # lines of a list
_WRITTEN_OUT = 100  # players, up to which a mix's equation is worked out


def description(game: Crowd) -> str:
    return f"{plural(game.size, 'player')}, {plural(len(game.choices), 'choice')}"


def answers(solution: CrowdSolution, look: Look, digits: int) -> Iterator[TableAnswer]:
    words = CrowdWords(solution, look, digits)
    yield TableAnswer("verdict", Text(words.verdict()))
    for number, found in enumerate(solution.symmetric[:_MOST]):
        text, why = Text(words.mix(found)), partial(words.why_symmetric, found)
        yield TableAnswer(f"symmetric {number}", text, why, "●", [found.payoff], subject=found)
    yield from _more("symmetric", solution.symmetric)
    if solution.pure:
        yield TableAnswer(
            "pure", Text("If nobody mixes: how many choose what, and the average payoff")
        )
        for split in solution.pure[:_MOST]:
            yield words.split_answer("pure", split, "◆")
        yield from _more("pure", solution.pure)
    yield from words.best_answers()
    if solution.dominance:
        left = [solution.game.names[x] for x in solution.survivors]
        said = f"Only {words.some(left)} {'survive' if len(left) > 1 else 'survives'}"
        yield TableAnswer("dominance", Text("Strict dominance"))
        yield TableAnswer("survivors", Text(said), words.why_dominance)
    if solution.other_sizes:
        yield TableAnswer("sizes", Text("The same rule with other numbers of players"))
    yield from (CrowdWords(x, look, 8).size_answer() for x in solution.other_sizes)


def _more(key: str, found: Sequence[object]) -> Iterator[TableAnswer]:
    if len(found) > _MOST:
        yield unlisted(f"more {key}", len(found) - _MOST)


class CrowdWords:
    def __init__(self, solution: CrowdSolution, look: Look, digits: int) -> None:
        self.solution, self.size, self.names = solution, solution.game.size, solution.game.names
        self.choice = solution.game.rule.ranges[0].name
        self.number = partial(fitted_text, width=min(digits, 24), decimals=look.decimals)

    def some(self, parts: Sequence[str], word: str = "and") -> str:
        return listed(parts, word) if len(parts) <= 5 else ", ".join([*parts[:3], "…", parts[-1]])

    def verdict(self) -> str:
        solution, found = self.solution, self.solution.symmetric
        for pair in solution.continua:
            return f"Every mix of {listed([self.names[x] for x in pair])} is an equilibrium."
        if len(solution.survivors) == 1:
            return f"In the only equilibrium, everyone chooses {self.names[solution.survivors[0]]}."
        if not found:
            return "All play alike only in a mixed equilibrium, which was not found."
        if solution.complete and len(found) <= 1:
            return f"If all play alike, there is one equilibrium: {self.mix(found[0])}."
        count = "is one equilibrium" if len(found) <= 1 else f"are {len(found):,} equilibria"
        more = "" if solution.complete else ", and perhaps more that are mixed"
        return f"If all play alike, there {count}{more}."

    def mix(self, found: Symmetric) -> str:
        first, *rest = used = [self.names[x] for x in found.support]
        chances, x = [self.number(p) for p in found.mix if p], self.choice
        if len(rest) > 1:
            return f"{x} = {self.some([f'{n} ({p})' for n, p in zip(used, chances)], 'or')}"
        return (
            f"{x} = {rest[0]} with chance {chances[1]}, else {first}" if rest else f"{x} = {first}"
        )

    def why_symmetric(self, found: Symmetric) -> Iterator[Text]:
        used, paid = found.support, self.number(found.payoff)
        earned = self.solution.earned(found.mix)
        if len(used) > 1 and len(self.names) <= 2 and self.size <= _WRITTEN_OUT:
            yield from self.indifference(found)
        if len(used) > 1:
            yield Text(f"When the others mix so, each choice in the mix earns {paid} on average.")
        else:
            yield Text(f"When all the others choose {self.names[used[0]]}, it pays you {paid}.")
        for rival in [x for x in np.argsort(-earned, kind="stable") if x not in used][:1]:
            less = earned[rival] if len(used) > 1 else self.solution.against(rival, used * 2)[0]
            yield Text(f"The best of the rest is {self.names[rival]}, for {self.number(less)}.")
        for choice in used[:_MOST] if len(used) > 1 else ():
            chance = found.mix[choice]
            nobody = float(1 - chance) ** self.size
            yield Text(
                f"{self.names[choice]} has chance {self.number(chance)}, so on average "
                f"{self.number(chance * self.size)} choose it."
                + (f" {100 * nobody:.3g}% of the time, nobody does." if nobody >= 0.01 else "")
            )

    def indifference(self, found: Symmetric) -> Iterator[Text]:
        """The equation for a mix of two choices, in whichever one's chance gives fewer terms."""
        lines, forms = self.solution.lines, []
        for own in (1, 0):
            leads = [a - b for a, b in zip(lines[own], lines[1 - own])]
            lead = binomial_average(leads if own else leads[::-1])
            forms.append((sum(map(bool, lead.coeffs())), own, lead))
        terms, own, lead = min(forms, key=lambda form: form[0])
        if terms <= 5:
            name, formula = self.names[own], lead.str(var="p").replace("*", "·")
            formula = re.sub(r"\((-[\d/]+)\)", r"\1", formula).replace("+ -", "- ")
            yield Text(f"Let each of the others choose {name} with chance p.")
            other = self.names[1 - own]
            yield Text(f"Then what you gain by choosing {name} and not {other} is {formula}.")
            yield Text(f"That is 0 at p = {self.number(found.mix[own])}.".replace("= ≈", "≈ "))

    def split(self, split: Split) -> str:
        parts = [(count, name) for count, name in zip(split.counts, self.names) if count]
        return ", ".join(f"{self.choice} = {name} for {n:,}" for n, name in reversed(parts))

    def split_answer(self, key: str, split: Split, mark: str) -> TableAnswer:
        def why() -> Iterator[Text]:
            if key == "best":
                yield Text("Add up everyone's payoffs for each split. No other has a larger total.")
            for own, paid in enumerate(split.payoffs):
                if paid is not None and key == "best":
                    yield Text(f"One who chooses {self.names[own]} gets {self.number(paid)}.")
                elif paid is not None:
                    instead = self.solution.lines[1 - own][split.counts[1] - own]
                    yield Text(
                        f"One who chooses {self.names[own]} gets {self.number(paid)}, and by "
                        f"switching alone would get {self.number(instead)}."
                    )
            yield Text(f"The total is {self.number(split.total)}, or {self.number(each)} each.")

        each, text = split.total / self.size, Text(self.split(split))
        return TableAnswer(f"{key} {split.counts}", text, why, mark, [each], subject=split)

    def best_answers(self) -> Iterator[TableAnswer]:
        solution = self.solution
        if solution.optimum:
            yield TableAnswer("best", Text("The social optimum, which pays most on average"))
            yield from (self.split_answer("best", x, "★") for x in solution.optimum[:_MOST])
            yield from _more("best", solution.optimum)
            return
        paid = max(solution.common_payoffs)
        best = solution.common_payoffs.index(paid)
        reply = int(solution.alike[:, best].argmax())
        tempted = solution.alike[reply, best] > solution.alike[best, best]
        said = f"one who switched to {self.names[reply]} would" if tempted else "nobody could"
        why = [Text(f"No common choice pays more than {self.number(paid)}, and {said} gain.")]
        yield TableAnswer("best", Text("The best choice to agree on"))
        yield TableAnswer("agreed", Text(f"All choose {self.names[best]}"), why.copy, "★", [paid])

    def why_dominance(self) -> Iterator[Text]:
        yield Text("A choice goes if another pays more, whatever is left for the others to choose.")
        for number, gone in enumerate(self.solution.dominance, 1):
            pairs = [f"{self.names[better]} beats {self.names[x]}" for x, better in gone.items()]
            yield Text(f"Round {number}: {self.some(pairs)}.")

    def size_answer(self) -> TableAnswer:
        found = self.solution.symmetric
        said = "any mix" if self.solution.continua else "; ".join(map(self.mix, found[:3]))
        said += "; …" if len(found) > 3 else ""
        if (pure := self.solution.pure) and any(all(x.counts) for x in pure):
            counts = self.some([f"{x.counts[1]:,}" for x in pure], "or")
            said += f". If nobody mixes, {self.choice} = {self.names[1]} for {counts} of them"
        why = [Text(f"With {self.mix(x)}, each gets {self.number(x.payoff)}.") for x in found]
        return TableAnswer(f"size {self.size}", Text(f"{self.size} players: {said}"), why.copy)


def draw(
    solution: CrowdSolution, chosen: TableAnswer | None, size: tuple[int, int], look: Look
) -> Canvas:
    canvas: Canvas = _picture(solution, chosen, size, look, Plot).finish()
    return canvas


def replies_figure(solution: CrowdSolution, ending: str) -> bytes:
    require_figure(ending)
    return bytes(_picture(solution, None, SIZE, LIGHT, Figure).save(ending, solution.game.title))


def _picture(
    solution: CrowdSolution,
    chosen: TableAnswer | None,
    size: tuple[int, int],
    look: Look,
    surface: Any,
) -> Any:
    """With two choices it is Schelling's diagram, and otherwise the best reply to each choice."""
    game, subject = solution.game, chosen.subject if chosen else None
    if len(game.choices) == 2:
        paid, others = np.array(solution.lines, dtype=float), game.size - 1
        across = Axis.around(
            0, others, min(size[0] // 10, others), f"others who choose {game.names[1]}"
        )
        up = Axis.around(paid.min(), paid.max(), size[1] // 3, "What each choice pays you")
        plot = surface(*size, across, up, look)
        for choice, line in enumerate(paid):
            plot.line(range(game.size), line, look.player(choice), dashed=not choice)
            at = others * (1 + 5 * choice) // 7
            plot.label(
                at, line[at], f" choose {game.names[choice]} ", f"bold {look.player(choice)}"
            )
        if isinstance(subject, Symmetric):
            spot: tuple[Fraction | float, ...] = subject.mix[1] * others, subject.payoff
        elif isinstance(subject, Split):
            spot = (at := max(subject.counts[1] - 1, 0)), paid[int(subject.counts[1] > 0), at]
    else:
        choices = np.array(game.choices, dtype=float)
        ends = choices.min(), choices.max()
        across = Axis.around(*ends, size[0] // 10, "all the others' choice")
        plot = surface(*size, across, Axis.around(*ends, size[1] // 3, "Your best reply"), look)
        plot.line(ends, ends, look.faint, dashed=True)
        replies, theirs = np.nonzero(solution.alike == solution.alike.max(axis=0))
        plot.dots(choices[theirs], choices[replies], look.player(0))
        for reply, their in zip(choices[replies], choices[theirs]) if len(choices) <= 30 else ():
            plot.mark(their, reply, "•", look.player(0))
        if isinstance(subject, Symmetric):
            spot = (choices @ np.array(subject.mix, dtype=float),) * 2
    if chosen and subject:
        plot.mark(float(spot[0]), float(spot[1]), chosen.mark, chosen.mark_style(None, look))
    return plot
