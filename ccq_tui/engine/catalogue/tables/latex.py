"""LaTeX tables, arrays, matrices and sgame games, and text to and from LaTeX.

A command that is not known here stays in its cell, so the cell is refused and never misread.
"""

import re

from ccq_tui.engine.catalogue.layouts.grid import DIVIDER, Grid, GridRow, as_text, corner_of
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import plain_fraction

GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
    "upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
)
_MATHS = dict(zip(GREEK_NAMES.split(), "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΥΦΨΩ", strict=True)) | {
    "varsigma": "ς", "leq": "≤", "geq": "≥", "neq": "≠", "approx": "≈", "infty": "∞", "ast": "∗",
    "star": "⋆", "in": "∈", "emptyset": "∅", "wedge": "∧", "vee": "∨", "prime": "′", "ell": "ℓ",
    "leftrightarrow": "↔", "Rightarrow": "⇒", "surd": "√",
}  # fmt: skip
_SIGNS = {
    "textbackslash": "\\", "textasciitilde": "~", "textasciicircum": "^", "textless": "<",
    "textgreater": ">", "textbar": "|",
}  # fmt: skip
_READ_ONLY = {"pounds": "£", "euro": "€", "dagger": "†", "backslash": "\\", "textminus": "-"}
_READ = _MATHS | _SIGNS | _READ_ONLY
_WRITE = {
    **{ord(c): f"\\{c}" for c in "&%$#_{}"},
    **{ord(c): f"{{{c}}}" for c in "[]*"},  # which \\ would take for its own arguments
    **{ord(sign): f"\\{name}{{}}" for name, sign in _SIGNS.items()},
    **{ord(sign): f"\\ensuremath{{\\{name}}}" for name, sign in _MATHS.items()},
    **dict(zip(map(ord, "οΑΒΕΖΗΙΚΜΝΟΡΤΧ"), "oABEZHIKMNOPTX")),
    **{0x2080 + digit: f"\\textsubscript{{{digit}}}" for digit in range(10)},
    **{0x2400 + code: f"\\textasciicircum{{}}{code}" for code in range(0x20)},
    ord("−"): r"\ensuremath{-}",
    0xFFFD: "?",
}

_GROUP = r"\{((?:\\.|[^{}\\]|\{(?:\\.|[^{}\\]|\{[^{}]*+\})*+\})*+)\}"
_OPTION = r"(?:\[[^\]\n]*+\])"
_BEGIN = re.compile(
    rf"\\begin\{{(?:(?:tabular[x*]\}}{_GROUP}|(?:tabular|array|longtable)\}}){_OPTION}?\s*+{_GROUP}"
    rf"|game\}}\{{\d+\}}\{{\d+\}}(?P<options>{_OPTION}*+)|(?P<matrix>\w*matrix)\}})"
)
_END = re.compile(r"\\end\{(?:tabular[x*]?|array|longtable|game|\w*matrix)\}")
_PREAMBLE = re.compile(rf"\\(begin|end|usepackage|documentclass)\b({_OPTION}|{_GROUP})*")
_CORNER = re.compile(rf"\s*\\(?:diagbox|backslashbox){_OPTION}?{_GROUP}{_GROUP}\s*")
_WHOLE, _NUMBER = r"(?:\{(\d+)\}|(\d))", r"\s*(?:\{\s*(-?[\d.]+)\s*\}|(\d))"  # as arguments
_MIXED = re.compile(rf"(?<![\w.^])(\d++)(?: |\\,)?\\[dts]?(?:nice)?frac{_WHOLE}{_WHOLE}")
_FRACTION = re.compile(rf"(?<![\d.])(?<!\d )\\[dts]?(?:nice)?frac{_NUMBER}{_NUMBER}")
_LAYOUT = re.compile(
    rf"\\(?:cline|cmidrule|hhline|noalign|[hv]?phantom|[hv]space|(?:cell|row|text)?color|colorbox"
    rf"|label|rotatebox)\b\*?{_OPTION}?(?:\(\w*\))?{_GROUP}"
    rf"|\\multirow{_OPTION}?{_GROUP}(?:\*|{_GROUP})"
    r"|\\(?:hline|toprule|midrule|bottomrule|left|right|bf|it|rm|sf|bfseries|itshape|centering"
    r"|small|large|displaystyle|quad|qquad)\b\.?|\\[()\[\]!]"
)


def is_latex(text: str) -> bool:
    leads = (text[text.rfind("\n", 0, x.start()) + 1 : x.start()] for x in _BEGIN.finditer(text))
    begun = any(not re.search(r'["|]', lead) for lead in leads)  # and not quoted in a cell
    ends = (line[-40:] for line in text.split("\n") if "&" in line)
    return begun or any(re.search(r"\\\\ *(\\hline *)?$", end) for end in ends)


def parse_latex(text: str) -> Grid:
    title = re.match(r"\s*% (.*)\n\\begin", text)
    rows = [GridRow("Line 1", [as_text(title[1])])] if title else []
    text = re.sub(r"(?<!\\)((?:\\\\)*+)%.*", r"\1", text)
    if not _BEGIN.search(text):
        return Grid(rows + _table(text, 0, len(text)))
    position = 0
    while begin := _BEGIN.search(text, position):
        place = _place(text, begin.start())
        if not (end := _END.search(text, begin.end())):
            raise InputError(f"{place} begins a table that has no \\end.")
        before, after = text[position : begin.start()][-60:], text[end.end() :].lstrip()
        scaled = re.search(r"([-\d]|\d\s*\})\s*$", before) and not before.endswith("\n")
        transposed = re.search(r"(\^[^=]{1,10}|')\s*=[^=]{0,20}$", before) or after.startswith("^")
        if begin["matrix"] and (scaled or transposed):
            raise InputError(f"{place} scales or transposes a matrix. Write it out as it is meant.")
        between = _outside(text, position, begin.start())
        if position and not between:
            between = [GridRow(place, [DIVIDER])]
        table = _table(text, begin.end(), end.start())
        players = re.findall(r"\[(.*?)\]", begin["options"] or "")
        if len(players) > 1 and table and not table[0].cells[0]:
            table[0].cells[0] = corner_of(map(latex_text, players[:2]))
        rows += between + table
        position = end.end()
    return Grid([*rows, GridRow("", []), *_outside(text, position, len(text))])


def mixed_numbers(source: str) -> str:
    r"""With `2\frac{1}{2}` as `\frac{5}{2}`."""

    def improper(found: re.Match[str]) -> str:
        plain = plain_fraction(f"{found[1]} {found[2] or found[3]}/{found[4] or found[5]}")
        return found[0] if " " in plain else "\\frac{{{}}}{{{}}}".format(*plain.split("/"))

    return _MIXED.sub(improper, source)


def latex_text(source: str) -> str:
    """A cell's source as the text that it prints."""
    source = _LAYOUT.sub("", source)
    source = re.sub(r"(?<![\w-])--(?=\d+(?![\d-]))(?=.*,)|(?<=[, ])--(?=\d)", "-", source)
    source = re.sub(r"(?<=[a-z])<[\d,+-]+>(?=\{)", "", source)  # Beamer's overlays
    if corner := _CORNER.fullmatch(source):
        return corner_of(map(latex_text, corner.groups()))
    source = _FRACTION.sub(lambda x: f"{x[1] or x[2]}/{x[3] or x[4]}", mixed_numbers(source))

    def printed(token: re.Match[str]) -> str:
        name, sign = token["name"], token["sign"]
        if name in _READ:
            return _READ[name]
        if name:
            # A command with one argument is taken for emphasis, as \underline and \mathbf are.
            arithmetic = re.search("frac|sqrt|binom|cancel|sout|script|overline|bar", name)
            emphasis = source[token.end() : token.end() + 1] == "{" and not arithmetic
            return "" if emphasis else token[0]
        if sign:
            return " " if sign in ",;: " else sign if sign in "&%$#_{}" else token[0]
        return " " if token[0] == "~" else ""

    text = re.sub(r"\\(?P<name>[a-zA-Z]+) *+|\\(?P<sign>.)|[{}$~]", printed, source)
    return re.sub(r"\s*\n\s*", " ", text).strip()


def to_latex(text: str) -> str:
    return text.translate(_WRITE)


def _table(text: str, start: int, stop: int) -> list[GridRow]:
    rows, counted, number = [], 0, 1  # Lines are counted as they come, as there may be 100,000.
    body = re.sub(r"\\tabularnewline|\\cr\b", lambda m: "\\\\".ljust(len(m[0])), text[start:stop])
    for match in re.finditer(r"((?:[^\\]|\\[^\\])*+)(?:\\\\\*?(?:\[[-\d.]+\w+\])?|\\?$)", body):
        cells, line = [], " " + match[1].replace("\\>", "&")
        for source in re.findall(r"(?:^|&)((?:\\.|[^&\\])*+)", line, re.S):
            spanning = re.search(rf"\\multicolumn\{{(\d{{1,3}})\}}{_GROUP}", source)
            cell = latex_text(source.replace(spanning[0], "") if spanning else source)
            cells += [as_text(cell) if cell.startswith("'") else cell]
            cells += [""] * (int(spanning[1]) - 1 if spanning else 0)
        if any(cells):
            end = start + match.start() + len(match[1].rstrip())
            counted, number = end, number + text.count("\n", counted, end)
            rows.append(GridRow(f"Line {number}", cells))
    if len({row.place for row in rows}) < len(rows):
        return [GridRow(f"{row.place}, row {n}", row.cells) for n, row in enumerate(rows, 1)]
    return rows


def _outside(text: str, start: int, stop: int) -> list[GridRow]:
    """The prose around the tables. A row that strayed there is kept as one."""
    rows = []
    for line in re.finditer(r".+", text[start:stop]):
        place = _place(text, start + line.start())
        prose = _PREAMBLE.sub("", line[0])
        if re.search(r"\d.*&.*\d", prose):
            rows += _table(text, start + line.start(), start + line.end())
        elif re.match(r"\W*\w", prose := latex_text(prose)) and not prose.startswith("\\"):
            rows.append(GridRow(place, [as_text(prose.strip(" =,"))]))
    return rows


def _place(text: str, position: int) -> str:
    return f"Line {text.count(chr(10), 0, position) + 1}"
