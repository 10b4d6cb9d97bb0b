"""A problem set on some games, with its worked key, as LaTeX or Markdown."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import count, starmap
from string import ascii_lowercase
from typing import Any
from unicodedata import normalize

from rich.style import Style
from rich.text import Text

from ccq_tui.engine.catalogue.sheet import Sheet, SheetGame
from ccq_tui.engine.catalogue.tables.export import write_latex, write_markdown
from ccq_tui.engine.catalogue.tables.latex import to_latex
from ccq_tui.engine.catalogue.trees.export import write_outline
from ccq_tui.engine.catalogue.trees.picture import write_forest
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.text import listed, markdown_text
from ccq_tui.engine.many.game import ManyTable
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.engine.tree.game import Tree
from ccq_tui.views.mathematics import rule_lines, statement
from ccq_tui.views.questions import Question, other_questions, tree_questions
from ccq_tui.views.table.questions import table_questions

MAX_SIDE, MAX_NODES = 20, 100  # of a table or a tree that is printed
MAX_RULE_NODES = 2000  # of a tree that is stated by its rule
_PREAMBLE = r"""\documentclass{article}
\usepackage[T1]{fontenc}
\usepackage[margin=2.5cm]{geometry}
\usepackage{amsmath,amssymb,adjustbox,forest}
\renewcommand{\labelenumi}{(\alph{enumi})}
\renewcommand{\arraystretch}{1.3}
\setlength{\parindent}{0pt}\setlength{\lineskiplimit}{3pt}\setlength{\lineskip}{3pt}
\begin{document}\raggedright"""


def handout(
    games: Sequence[SheetGame], title: str, topics: Sequence[Sequence[str]], key: bool, latex: bool
) -> str:
    """`topics` has those to ask about for each game. With none, it gets the usual questions."""
    offered = [list(_questions(game)) for game in games]
    for topic in {x for own in topics for x in own}:
        if not any(
            topic in own and x.topic == topic for own, some in zip(topics, offered) for x in some
        ):
            raise InputError(f"A key cannot answer {topic} for the games that it was asked of.")
    problems = list(zip(games, map(_chosen, count(1), topics, offered)))
    style = _Latex() if latex else _Markdown()
    parts = [style.heading(title, 1)]
    for number, (game, questions) in enumerate(problems, 1):
        stated = style.heading(_title(number, game), 2), style.text(_setting(game))
        rule = game.sheet if isinstance(game.sheet, Sheet) and game.sheet.rule else None
        drawn = "\n\n".join(starmap(style.equation, rule_lines(rule))) if rule else style.game(game)
        asked = style.items([style.text(x.text)] for x in questions)
        parts.append(style.together.format("\n\n".join([*stated, drawn, asked])))
    parts += [style.new_page, style.heading(f"{title}: key", 1)] if key else []
    for number, (game, questions) in enumerate(problems if key else (), 1):
        worked = (list(map(style.line, x.working())) for x in questions)
        parts += [style.heading(_title(number, game), 2), style.items(worked)]
    return style.document("\n\n".join(parts))


def _questions(game: SheetGame) -> Iterable[Question]:
    has_rule = isinstance(game.sheet, Sheet) and game.sheet.rule
    if isinstance(game, Tree):
        if game.nodes > (most := MAX_RULE_NODES if has_rule else MAX_NODES):
            raise InputError(f"A tree in a handout has up to {most:,} nodes, not {game.nodes:,}.")
        return tree_questions(game)
    if isinstance(game, MatrixGame | ManyTable) and max(game.shape) > MAX_SIDE and not has_rule:
        raise InputError(f"A table in a handout has a rule, or up to {MAX_SIDE} strategies a side.")
    return table_questions(game) if isinstance(game, MatrixGame) else other_questions(game)


def _chosen(number: int, topics: Sequence[str], offered: list[Question]) -> list[Question]:
    """The questions on these topics, in their order."""
    if not offered:
        raise InputError(f"Problem {number} is too large for a key to answer.")
    named = [x for topic in topics for x in offered if x.topic == topic]
    if found := named if topics else [x for x in offered if x.usual]:
        return found
    fitting = listed(list(dict.fromkeys(x.topic for x in offered)), "or")
    raise InputError(f"Problem {number} would have no question. It can be asked about {fitting}.")


def _setting(game: SheetGame) -> str:
    """A story's second line gives the answer away, so only its first is told."""
    sheet = game.sheet
    story = game.story if isinstance(game, Tree) else game.sheet.story if game.sheet else ""
    if isinstance(sheet, Sheet) and sheet.rule:
        seen = any(choice.knows for choice in sheet.parsed_rule.ranges)
        told = "Each player knows only what is stated." if seen else "All choose at once."
    elif isinstance(game, Tree):
        sets = "" if game.perfect_information else " Nodes with one label are an information set."
        told = f"Payoffs are to {', '.join(game.names)}, in that order.{sets}"
    elif isinstance(game, MatrixGame):
        row, column = map(game.player, (0, 1))
        told = f"{row} picks a row and {column} a column, at once. {row}'s payoff comes first."
    else:
        told = "All choose at once."
    values = [f"Take {', '.join(sheet.settings)}."] if sheet and sheet.names else []
    return " ".join([*story.splitlines()[:1], told, *values])


def _title(number: int, game: SheetGame) -> str:
    return f"Problem {number}" + (f": {game.title}" if game.title else "")


def _indent(line: Text) -> int:
    return len(line.plain) - len(line.plain.lstrip(" "))


def _mixed(line: Text, words: Callable[[str], str], mathematics: Callable[[str], str]) -> str:
    """A line's words, with each formula that it marks set as mathematics."""
    parts, done, plain = [], _indent(line), line.plain.rstrip()
    for start, end, style in line.spans:
        if isinstance(style, Style) and (source := statement(style.meta.get("formula", ""))):
            parts += [words(plain[done:start]), mathematics(source)]
            done = end
    return "".join([*parts, words(plain[done:])])


class _Markdown:
    new_page, together = "---", "{}"

    def text(self, text: str) -> str:
        return re.sub(r"^(\d*)([-+.)=])(?= |$)", r"\1\\\2", markdown_text(text))

    def heading(self, text: str, level: int) -> str:
        return f"{'#' * level} {self.text(text)}"

    def line(self, line: Text) -> str:
        text = _mixed(line, self.text, "${}$".format)
        return "&emsp;" * _indent(line) + (f"**{text}**" if line.style == "bold" else text)

    def equation(self, words: str, mathematics: str) -> str:
        return f"{self.text(words)} ${mathematics}$."

    def game(self, game: Any) -> str:
        if not isinstance(game, Tree):
            return write_markdown(replace(game, title="")).partition("\n\n")[0].rstrip()
        text = write_outline(replace(game, title="", story=""))
        return "\n".join(f"    {line}" for line in text.splitlines())

    def items(self, items: Iterable[list[str]]) -> str:
        return "\n\n".join(
            f"({x}) " + "  \n".join(lines) for x, lines in zip(ascii_lowercase, items)
        )

    def document(self, body: str) -> str:
        return body + "\n"


class _Latex:
    new_page = r"\newpage"
    together = "\\begin{{minipage}}{{\\linewidth}}\n{}\n\\end{{minipage}}\\bigskip"

    def text(self, text: str) -> str:
        """The built-in fonts have Latin letters only, so any other is named by its code."""
        plain = re.sub(r"(?<![\w)])-(?=[\d.])|(?<= )-(?= )", "−", text)
        return _printable(to_latex(plain))

    def heading(self, text: str, level: int) -> str:
        return f"\\{'sub' * (level - 1)}section*{{{self.text(text)}}}"

    def line(self, line: Text) -> str:
        text = _mixed(line, self.text, lambda x: f"\\mbox{{${_printable(x)}$}}")
        text = f"\\textbf{{{text}}}" if line.style == "bold" else text
        return r"\hspace*{1em}" * _indent(line) + text

    def equation(self, words: str, mathematics: str) -> str:
        return f"\\smallskip\\quad {self.text(words)} $\\displaystyle {_printable(mathematics)}$."

    def game(self, game: Any) -> str:
        source = write_forest(game) if isinstance(game, Tree) else write_latex(game)
        drawn = _printable(re.sub(r"(?m)^%.*\n", "", source))
        box = r"{adjustbox}{max width=\linewidth, max totalheight=0.7\textheight}"
        return f"\\begin{{center}}\\begin{box}\n{drawn}\\end{{adjustbox}}\\end{{center}}"

    def items(self, items: Iterable[list[str]]) -> str:
        body = "\n".join("\\item " + "\\par\n".join(lines) for lines in items)
        return f"\\begin{{enumerate}}\\setlength{{\\parskip}}{{0pt}}\n{body}\n\\end{{enumerate}}"

    def document(self, body: str) -> str:
        return f"{_PREAMBLE}\n\n{body}\n\n\\end{{document}}\n"


_SIGNS = {
    "✓": r"\ensuremath{\checkmark}", "✗": r"\ensuremath{\times}", "×": r"\ensuremath{\times}",
    "·": r"\ensuremath{\cdot}", "÷": r"\ensuremath{\div}", "†": r"\dag{}", "…": r"\dots{}",
    "•": r"\textbullet{}", "→": r"\ensuremath{\to}",
}  # fmt: skip


def _printable(source: str) -> str:
    raised = r"\textsuperscript{{{}}}"
    source = re.sub("[⁰¹²³⁴-⁹]+", lambda x: raised.format(normalize("NFKC", x[0])), source)
    source = source.translate(str.maketrans(_SIGNS))
    return re.sub(
        r"[^\n -~¡-ÿĀ-ĥĨ-ķĹ-ľŁ-ňŊ-ťŨ-ž–—‘’“”€]", lambda x: f"{{[U+{ord(x[0]):04X}]}}", source
    )
