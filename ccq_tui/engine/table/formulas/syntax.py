"""Reading a formula. Python's parser gives its shape, and nothing is ever run."""

import ast
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from unicodedata import normalize

from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import PLAIN_SIGNS, VULGAR, parse_number
from ccq_tui.engine.core.text import quoted

MAX_LENGTH, MAX_TOKENS = 1000, 200
NAME = r"[^\W\d]\w*"
FUNCTIONS = {"min": (2, 99), "max": (2, 99), "abs": (1, 1), "floor": (1, 1), "if": (3, 3)}
# What a crowd's payoff may use, and the name that stands for each in a formula.
OTHERS = {word: f"{word}_of_others" for word in ("sum", "mean", "min", "max")}
_OF_OTHERS = re.compile(r"(?<![^\W\d])(sum|mean|min|max|average|avg) ?\( ?others? ?\)", re.I)
_WORDS = ("if", "else", "and", "or", "not")
_INEXACT = ("sqrt", "log", "ln", "exp", "sin", "cos")
_SIGNS = str.maketrans({"×": "*", "·": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!="})
_FRACTION = re.compile(rf"(?:(?<![\w.])[\d.]++ ?)?(?:{VULGAR})")
_TOKEN = re.compile(
    rf"(?P<number>(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)|(?P<name>{NAME})|\*\*|[<>=!]=|<>|\S"
)
_EXPONENT = re.compile(r"(?<!\w)(\d++\.?\d*+)(?=[eE][-+]?\d)([eE]\d*)([-+]\d+)?")
_OPERATORS = {"^": "**", "=": "==", "<>": "!="} | {
    sign: sign for sign in ("+", "-", "*", "/", "**", "<", ">", "<=", ">=", "==", "!=", *"(),")
}
_NODES = (
    ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.Call, ast.Name, ast.Load,
    ast.operator, ast.unaryop, ast.boolop, ast.cmpop,
)  # fmt: skip


@dataclass(frozen=True)
class Formula:
    """In the `tree`, each name or number is a stand-in for one of the `atoms`."""

    text: str
    tree: ast.expr
    atoms: dict[str, str | Fraction]

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(x for x in self.atoms.values() if isinstance(x, str)))

    def renamed(self, names: Mapping[str, str]) -> Formula:
        atoms = {k: names.get(x, x) if isinstance(x, str) else x for k, x in self.atoms.items()}
        return Formula(self.text, self.tree, atoms)


def spelt(name: str) -> str:
    """A formula's name as a person writes it, such as `sum(others)`."""
    return next((f"{word}(others)" for word, own in OTHERS.items() if own == name), name)


@lru_cache(maxsize=4096)
def parse_formula(text: str) -> Formula:
    """`2V` is a product, `^` a power and `=` a comparison. A leading `=` is passed over."""
    plain = text.translate(PLAIN_SIGNS).translate(_SIGNS).strip().removeprefix("=")
    plain = re.sub(r"\|([^|]+)\|", r" abs(\1)", plain[: MAX_LENGTH + 1])
    plain = _OF_OTHERS.sub(lambda x: f" {OTHERS.get(x[1].lower(), OTHERS['mean'])}", plain)
    if re.search(r"\b(sum|mean|min|max)\((\w+, ?others\b|others,)", plain):
        raise InputError("others stands alone in its brackets, as in min(x, min(others))")
    plain = _FRACTION.sub(lambda x: f"({parse_number(x[0])})", plain)
    plain = re.sub("[⁺⁻]?[⁰¹²³⁴-⁹]+", lambda x: f"^({normalize('NFKC', x[0])})", plain)
    plain = plain.translate(PLAIN_SIGNS)
    tokens = list(_TOKEN.finditer(plain))
    if len(plain) > MAX_LENGTH or len(tokens) > MAX_TOKENS:
        raise InputError(f"a formula has up to {MAX_LENGTH:,} characters and {MAX_TOKENS} parts")
    atoms: dict[str, str | Fraction] = {}
    source = _source(text, tokens, atoms)
    try:
        tree = ast.parse(" ".join(source), mode="eval").body
    except SyntaxError, MemoryError:
        ended = source and source[-1][0] in "_)" and source.count("(") <= source.count(")")
        fault = "is not a formula such as (V-C)/2" if ended else "is not finished"
        raise InputError(f"{quoted(text)} {fault}") from None
    for node in ast.walk(tree):
        if not isinstance(node, _NODES) or isinstance(node, ast.Call) != _is_call(node):
            raise InputError(f"{quoted(text)} is not a formula such as (V-C)/2")
    return Formula(text, tree, atoms)


def _source(text: str, tokens: list[re.Match[str]], atoms: dict[str, str | Fraction]) -> list[str]:
    source: list[str] = []
    for token, following in pairwise([*tokens, None]):
        assert token
        word, called = token[0].lower(), bool(following and following[0] == "(")
        after_value = bool(source) and source[-1][0] in "_)"
        if word in _WORDS and not (word == "if" and called and not after_value):
            source.append(word)
            continue
        if word in ("nan", "inf", "infinity") or (called and word in _INEXACT):
            product = ". For ln(a) + ln(b), a*b has the same best replies" if word[0] == "l" else ""
            raise InputError(f"{quoted(token[0])} has no exact value{product}")
        if not token.lastgroup and word not in _OPERATORS:
            raise InputError(f"{quoted(text)} is not a number such as 3 or 1/3, or a formula")
        if after_value and (token.lastgroup or word == "("):
            if token["number"]:
                raise InputError(f"{quoted(text)} lacks a sign before {word}")
            if source[-2:-1] == ["/"] and source[-1] != ")":
                raise InputError(f"{quoted(text)} could divide or multiply: add brackets or a *")
            source.append("*")
        if word in FUNCTIONS:
            if not called:
                raise InputError(f"{word} needs brackets after it")
            source.append(word.upper())
        elif token.lastgroup:
            source.append(stand_in := f"_{len(atoms)}")
            atoms[stand_in] = token["name"] or parse_number(word)
        else:
            source.append(_OPERATORS[word])
    return source


def _is_call(node: ast.AST) -> bool:
    """Whether it calls a function, with as many arguments as that takes."""
    if not (isinstance(node, ast.Call) and isinstance(node.func, ast.Name)):
        return False
    least, most = FUNCTIONS[name := node.func.id.lower()]
    if not least <= len(node.args) <= most:
        wanted = f"at least {least} values" if least < most else f"{least}, not {len(node.args)}"
        raise InputError(f"{name} takes {wanted}")
    return True


def tokens_named(text: str, names: Collection[str] | None = None) -> list[re.Match[str]]:
    """Where a text has these names, or any name. One may follow a number, as in `2q`."""
    return [x for x in _TOKEN.finditer(text) if x["name"] and (names is None or x[0] in names)]


def refuse_exponents(text: str, names: Collection[str]) -> None:
    """Refuse a number such as `3e-1` or `2e1` where `e` or `e1` is also a name."""
    for number, name, rest in _EXPONENT.findall(text):
        if name in names:
            raise InputError(
                f"{quoted(number + name + rest)} could be one number, or use {name}: write "
                f"{number}*{name}{rest}, or the number in full"
            )


def split_outside_brackets(text: str, separators: str) -> list[str]:
    cuts, depth = [-1], 0
    for sign in re.finditer(rf"[][(){{}}{separators}]", text):
        depth += (sign[0] in "([{") - (sign[0] in ")]}")
        if sign[0] in separators and depth <= 0:
            cuts.append(sign.start())
    return [text[start + 1 : end] for start, end in pairwise([*cuts, len(text)])]


def in_brackets(text: str) -> str:
    """What the bracket at the start of the text encloses."""
    return split_outside_brackets(text, r")\]")[0][1:]


def split_formulas(text: str) -> list[str]:
    """Split a list of formulas at its commas. It may have brackets around it."""
    parts = split_outside_brackets(text := text.strip(), ",")
    if text[:1] + text[-1:] in ("()", "[]") and in_brackets(text) == text[1:-1]:
        inner = split_outside_brackets(text[1:-1], ",")
        parts = inner if len(inner) > 1 else parts
    return [part.strip() for part in parts]


def statements(text: str) -> list[str]:
    parts = (x for line in text.split("\n") for x in split_outside_brackets(line, ";"))
    return [" ".join(part.split()) for part in parts if part.strip()]


def read_payoff(text: str) -> Fraction | Formula:
    try:
        return parse_number(text)
    except InputError:
        if re.fullmatch(r"[-+]?([\d.,\s]+([eE][-+]?\d*)?(/[-+]?[\d\s]*)?)?", text):
            raise
    return parse_formula(text)
