"""A problem set on some tables and trees, with its worked key, as LaTeX or Markdown."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from rich.text import Text

from ccq_tui.engine.catalogue.tables.export import write_latex, write_markdown
from ccq_tui.engine.catalogue.tables.latex import to_latex
from ccq_tui.engine.catalogue.trees.export import write_forest, write_outline
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.text import markdown_text
from ccq_tui.engine.table.formulas.syntax import statements
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.engine.tree.game import Tree
from ccq_tui.views.questions import Question, setting_of, table_questions, tree_questions

MAX_SIDE, MAX_NODES = 20, 100  # of a table or a tree that is printed
_PREAMBLE = r"""\documentclass{article}
\usepackage[T1]{fontenc}
\usepackage[margin=2.5cm]{geometry}
\usepackage{amssymb,adjustbox,forest}
\renewcommand{\labelenumi}{(\alph{enumi})}
\renewcommand{\arraystretch}{1.3}
\setlength{\parindent}{0pt}
\begin{document}"""


def handout(games: Sequence[MatrixGame | Tree], title: str, key: bool, latex: bool) -> str:
    problems = [(game, _questions(game)) for game in games]
    style = _Latex() if latex else _Markdown()
    parts = [style.heading(title, 1)]
    for number, (game, questions) in enumerate(problems, 1):
        stated = style.heading(_title(number, game), 2), style.text(setting_of(game))
        asked = style.items([style.text(x.text)] for x in questions)
        parts.append(style.together.format("\n\n".join([*stated, style.game(game), asked])))
    parts += [style.new_page, style.heading(f"{title}: key", 1)] if key else []
    for number, (game, questions) in enumerate(problems if key else (), 1):
        worked = (list(map(style.line, x.working())) for x in questions)
        parts += [style.heading(_title(number, game), 2), style.items(worked)]
    return style.document("\n\n".join(parts))


def _questions(game: MatrixGame | Tree) -> list[Question]:
    if isinstance(game, Tree):
        if game.nodes > MAX_NODES:
            limit = f"up to {MAX_NODES} nodes, not {game.nodes:,}"
            raise InputError(f"A tree in a handout has {limit}.")
        return tree_questions(game)
    if max(game.shape) > MAX_SIDE and not (game.sheet and game.sheet.rule):
        raise InputError(f"A table in a handout has a rule, or up to {MAX_SIDE} strategies a side.")
    if not (questions := list(table_questions(game))):
        raise InputError("A table of {}x{} is too large for a key to answer.".format(*game.shape))
    return questions


def _title(number: int, game: MatrixGame | Tree) -> str:
    return f"Problem {number}" + (f": {game.title}" if game.title else "")


def _rule(game: MatrixGame | Tree) -> list[str]:
    return statements(game.sheet.rule) if isinstance(game, MatrixGame) and game.sheet else []


def _indent(line: Text) -> int:
    return len(line.plain) - len(line.plain.lstrip(" "))


class _Markdown:
    new_page, together = "---", "{}"

    def text(self, text: str) -> str:
        return re.sub(r"^(\d*)([-+.)=])(?= |$)", r"\1\\\2", markdown_text(text))

    def heading(self, text: str, level: int) -> str:
        return f"{'#' * level} {self.text(text)}"

    def line(self, line: Text) -> str:
        text = self.text(line.plain.strip())
        return "&emsp;" * _indent(line) + (f"**{text}**" if line.style == "bold" else text)

    def game(self, game: MatrixGame | Tree) -> str:
        if isinstance(game, MatrixGame) and not _rule(game):
            return write_markdown(replace(game, title="")).partition("\n\n")[0].rstrip()
        text = write_outline(replace(game, title="", story="")) if isinstance(game, Tree) else ""
        return "\n".join(f"    {line}" for line in _rule(game) or text.splitlines())

    def items(self, items: Iterable[list[str]]) -> str:
        return "\n\n".join(f"({x}) " + "  \n".join(lines) for x, lines in zip("abcdefgh", items))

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
        text = self.text(line.plain.strip())
        text = f"\\textbf{{{text}}}" if line.style == "bold" else text
        return r"\hspace*{1em}" * _indent(line) + text

    def game(self, game: MatrixGame | Tree) -> str:
        if rule := _rule(game):
            lines = "\\par\n".join(_printable(to_latex(line)) for line in rule)
            return f"\\begin{{quote}}\\ttfamily\n{lines}\n\\end{{quote}}"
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
    source = source.translate(str.maketrans(_SIGNS))
    return re.sub(
        r"[^\n -~¡-ÿĀ-ĥĨ-ķĹ-ľŁ-ňŊ-ťŨ-ž–—‘’“”€]", lambda x: f"{{[U+{ord(x[0]):04X}]}}", source
    )
