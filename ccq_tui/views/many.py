"""The answers for a table of three or more players."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from math import prod

import numpy as np
from rich.text import Text

from ccq_tui.engine.core.text import listed, size_text
from ccq_tui.engine.many.correlated import ManySelection
from ccq_tui.engine.many.game import ManyTable
from ccq_tui.engine.many.nash import Continuum, ManyNash
from ccq_tui.engine.many.solution import ManySolution
from ccq_tui.views.look import Look
from ccq_tui.views.table import why
from ccq_tui.views.table.answers import TableAnswer, note, removal_answers, unlisted
from ccq_tui.views.table.words import TableWords

type Words = TableWords[ManyTable]
_MOST, _STRATEGIES = 1000, 12  # lines of a list, and of a player's working


def description(game: ManyTable) -> str:
    return f"{len(game.shape)} players, {size_text(game.shape)}"


def answers(solution: ManySolution, look: Look, digits: int) -> Iterator[TableAnswer]:
    for part in PARTS.values():
        yield from part(solution, TableWords(solution.game, look.decimals, digits), look)


def _nash_answers(solution: ManySolution, words: Words, look: Look) -> Iterator[TableAnswer]:
    yield TableAnswer("nash", Text(solution.verdict))
    for number, continuum in enumerate(solution.continua[:_MOST]):
        working = partial(_why_continuum, continuum, words, look)
        text, cells = _continuum_text(continuum, words, look), list(product(*continuum.strategies))
        yield TableAnswer(f"continua {number}", text, working, "~", cells=cells)
    if solution.continua:
        yield TableAnswer("nash single", Text("Examples, and any that stand alone"))
    for number, nash in enumerate(shown := solution.nash[:_MOST]):
        used = ([n for n, chance in enumerate(mix) if chance] for mix in nash.mixes)
        chances = {x: prod(mix[n] for mix, n in zip(nash.mixes, x)) for x in product(*used)}
        texts = [words.mix(player, mix) for player, mix in enumerate(nash.mixes)]
        text = _by_player(texts, words, look, named=not nash.is_pure)
        working = partial(_why_nash, nash, words, look)
        yield TableAnswer(
            f"nash {number}", text, working, "●", nash.payoffs, cells=chances, subject=nash
        )
    count = max(len(solution.nash), len(solution.pure)) + len(solution.continua[_MOST:])
    if count > len(shown):
        yield unlisted("more", count - len(shown))
    for part in filter(solution.notes.get, ("nash", "grid")):
        yield note(f"nash {part}", solution.notes[part])


def _by_player(texts: Sequence[str], words: Words, look: Look, named: bool = True) -> Text:
    if named and len(set(texts)) == 1:
        return Text(f"Each: {texts[0]}")
    lines = (f"{words.game.player(n)}: {text}" if named else text for n, text in enumerate(texts))
    return Text("\n" if named else ", ").join(Text(x, look.player(n)) for n, x in enumerate(lines))


def _continuum_text(continuum: Continuum, words: Words, look: Look) -> Text:
    texts = []
    for names, used, letters in zip(words.names, continuum.strategies, continuum.chances):
        parts = [f"{names[x]} with chance {letter}" for x, letter in zip(used, letters)]
        if parts and not continuum.conditions:
            texts.append(f"any mix of {listed([names[x] for x in used])}")
        else:
            texts.append(", ".join([*parts, f"{'else ' if parts else ''}{names[used[-1]]}"]))
    where = listed(continuum.conditions)
    return _by_player(texts, words, look) + (where and f"\nwhere {where}")


def _why_continuum(continuum: Continuum, words: Words, look: Look) -> Iterator[Text]:
    yield Text("Those who mix stay indifferent, and the others' choices stay best. For example:")
    example = [words.mix(player, mix) for player, mix in enumerate(continuum.example.mixes)]
    yield from _by_player(example, words, look).split("\n")
    yield from _why_nash(continuum.example, words, look)


def _why_nash(nash: ManyNash, words: Words, look: Look) -> Iterator[Text]:
    for player, mix in enumerate(nash.mixes):
        earned = words.game.against(player, nash.mixes)
        yield Text(f"{words.game.player(player)}, against the others' play:", look.player(player))
        best = sorted(range(len(mix)), key=lambda n: (not mix[n], -earned[n]))
        for n in sorted(best[:_STRATEGIES]):
            line = f" {words.names[player][n]} pays {words.number(earned[n])}"
            yield Text.assemble(line, ("  ✓" if mix[n] else "", look.good))
        if rest := best[_STRATEGIES:]:
            yield Text(f" and none of the other {len(rest):,} pays more", look.muted)
    yield Text("Each plays (✓) only best replies, so nobody gains by changing alone.", look.muted)


def _correlated_answers(solution: ManySolution, words: Words, look: Look) -> Iterator[TableAnswer]:
    yield TableAnswer("correlated", Text("Correlated equilibria"))
    found = solution.correlated or {}
    same = len({(best.cells, best.chances) for best in found.values()}) == 1
    for name, best in list(found.items())[: 1 if same else None]:
        chances = dict(sorted(zip(best.cells, best.chances), key=lambda pair: -pair[1]))
        terms = (f"{words.number(p)} {words.cell(*cell)}" for cell, p in chances.items())
        detail = words.some(terms, len(chances)) if best.cells[1:] else words.cell(*best.cells[0])
        text = Text("best total, fairest" if same else why.SELECTIONS[name][0])
        text.append("" if best.unique else " (tied)", look.muted)
        working = partial(_why_selection, name, best, words, look)
        yield TableAnswer(
            name, text, working, name[0].upper(), best.payoffs, None, chances, detail, name
        )
    if not solution.correlated:
        yield note("correlated note", solution.notes["correlated"])


def _why_selection(name: str, best: ManySelection, words: Words, look: Look) -> Iterator[Text]:
    yield Text(f"{name.title()}: {why.SELECTIONS[name][1]}.", look.muted)
    yield Text("✓ A correlated equilibrium: nobody gains by disobeying.", look.good)
    cells, chances = np.array(best.cells), np.array(best.chances)
    for player, names in enumerate(words.names):
        for told in np.unique(cells[:, player]):
            advised = cells[:, player] == told
            own = np.moveaxis(words.game.payoffs[player], player, 0)
            earned = own[:, *np.delete(cells[advised], player, 1).T] @ chances[advised]
            obeying, *others = np.roll(earned / sum(chances[advised]), -told)
            who = f"{words.game.player(player)}, told {names[told]}"
            rival = f", and at most {words.number(max(others))} otherwise" if others else ""
            yield Text(f"{who}, expects {words.number(obeying)}{rival}", look.player(player))


def _dominance_answers(solution: ManySolution, words: Words, look: Look) -> Iterator[TableAnswer]:
    yield TableAnswer("dominance heading", Text("Dominance"))
    yield from removal_answers(solution.dominance, words, look)
    if "dominance" in solution.notes:
        yield note("dominance note", solution.notes["dominance"])


PARTS = {"nash": _nash_answers, "correlated": _correlated_answers, "other": _dominance_answers}
