"""Rewriting a rule's textbook notation as plain formulas: wrapped lines, `2e1` and `C(q)`."""

import re

from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import PLAIN_SIGNS
from ccq_tui.engine.core.text import plural, quoted
from ccq_tui.engine.table.formulas import syntax
from ccq_tui.engine.table.formulas.ranges import RANGE, range_statements
from ccq_tui.engine.table.formulas.rule import DEFINITION


def continues(above: str, line: str) -> bool:
    """Whether a line goes on with the formula above. After a minus, only its indent can tell."""
    last, start = above.rpartition(";")[2].strip(), line.translate(PLAIN_SIGNS).lstrip()
    if DEFINITION.fullmatch(start) or RANGE.fullmatch(start):
        return False
    unclosed = sum(map(last.count, "({")) > sum(map(last.count, ")}"))
    if unclosed or re.search(r"([-−+*×·/^,=<>]|\b(if|else|and|or))$", last):
        return True
    if not last or RANGE.fullmatch(last):
        return False
    indented = len(line) - len(start) > len(above) - len(above.lstrip())
    spaced, named = re.match(r"[-+] ", start), DEFINITION.fullmatch(last)
    if (spaced and not indented) or (indented and start.startswith("(") and not named):
        raise InputError(
            f"In the rule, {quoted(line)} could go on from the line above, or be a payoff. End "
            "that line with a sign if it goes on, or else with a semicolon."
        )
    if start.startswith(("-", "+")):  # After `c = 2`, a line such as `-c*x` is a payoff.
        return indented and bool(spaced or not re.search(r"^\w+ ?= ?[\d.]+$", last))
    return bool(re.match(r"[*×·/^,]|(if|else|and|or) ", start))


def with_products(parts: list[str]) -> list[str]:
    """Write `2e1` as `2*e1` if `e1` is a name. `3e-1` beside a name `e` is refused."""
    names = {token[0] for part in parts for token in syntax.tokens_named(part)}

    def product(found: re.Match[str]) -> str:
        return f"{found[1]}*{found[2]}" if found[2] in names else found[0]

    parts = [re.sub(r"(?<![\w/.])([\d.]++)([eE]\d+)", product, part) for part in parts]
    for part in parts:  # In `e = 1e-3`, the name cannot be meant.
        syntax.refuse_exponents(part, names - {part.partition("=")[0].strip()})
    return parts


def with_calls_expanded(parts: list[str]) -> list[str]:
    """Given `C(q) = 2q`, write `C(x)` as `(2(x))`. A function that is then unused is dropped."""
    functions = _Functions(parts)
    expanded = []
    for part in parts:
        found = None if RANGE.fullmatch(part) else DEFINITION.fullmatch(part)
        head = part[: found.start(2)] if found else ""
        expanded.append((found[1] if found else "", head, functions.expand(part[len(head) :])))
    needed = {token[0] for *_, body in expanded for token in syntax.tokens_named(body)}
    spent = {x for x in functions.called - needed if set(functions.takes[x]) != functions.choices}
    return [head + body for name, head, body in expanded if name not in spent]


class _Functions:
    """A rule's definitions, and the arguments that each `takes`, if it has any."""

    def __init__(self, parts: list[str]) -> None:
        found = [x for x in map(DEFINITION.fullmatch, parts) if x and not RANGE.fullmatch(x[0])]
        self.bodies = {x[1]: x[2] for x in found}
        self.takes = {x[1]: re.findall(syntax.NAME, x[0][x.end(1) : x.start(2)]) for x in found}
        for x in (x for x in found if self.takes[x[1]] and self.bodies[x[1]] != x[2]):
            raise InputError(f"{x[1]} is defined twice")
        self.choices = {statement.split()[0] for statement in range_statements(parts)}
        self.called: set[str] = set()
        self.varying = set(self.choices)  # and the names that depend on them
        uses = {x[1]: {token[0] for token in syntax.tokens_named(x[2])} for x in found}
        while more := {x for x in uses.keys() - self.varying if uses[x] & self.varying}:
            self.varying |= more

    def expand(self, text: str, within: tuple[str, ...] = ()) -> str:
        """`within` has the functions whose bodies are being expanded."""
        for token in reversed(syntax.tokens_named(text, self.bodies)):
            name, rest = token[0], text[token.end() :].lstrip()
            if not rest.startswith("(") or len(text) > syntax.MAX_LENGTH:
                continue
            inner = syntax.in_brackets(rest)
            if self.takes[name] and rest[len(inner) + 1 :]:
                value = self._value(name, syntax.split_formulas(inner), within)
                text = f"{text[: token.start()]}({value}){rest[len(inner) + 2 :]}"
            elif name in self.varying and set(re.split(" ?[+,] ?", inner.strip())) <= self.varying:
                raise InputError(
                    f"{name}({inner}) could be a product, or {name} itself: write {name}*({inner}) "
                    f"or {name}, or define a function, as in C(q) = 2q"
                )
        return text

    def _value(self, name: str, given: list[str], within: tuple[str, ...]) -> str:
        takes, body = self.takes[name], self.bodies[name]
        if len(given) != len(takes):
            raise InputError(f"{name} takes {plural(len(takes), 'value')}, not {len(given)}")
        if name in within or len(within) > 5:
            raise InputError(f"{name} is used in its own definition, or too deep among others")
        self.called.add(name)
        if given == takes and set(takes) <= self.varying:
            return name
        derived = self.varying - self.choices if self.varying & set(takes) else set()
        for token in reversed(syntax.tokens_named(body)):
            word, before, after = token[0], body[: token.start()], body[token.end() :]
            if word in takes:
                body = f"{before}({given[takes.index(word)]}){after}"
            elif word in derived and not (self.takes[word] and after.startswith("(")):
                raise InputError(
                    f"{name} is given other values, which would not reach {word}: write {word} "
                    "out in full there, or make it a function too"
                )
        return self.expand(body, (*within, name))
