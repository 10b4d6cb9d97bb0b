"""A rule as text, and the line that keeps a table's formulas in a file of numbers."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from string import digits
from unicodedata import normalize
from urllib.parse import quote, unquote

from ccq_tui.engine.catalogue.layouts.notes import backwards, crossed, owner
from ccq_tui.engine.catalogue.sheet import Sheet
from ccq_tui.engine.catalogue.tables.notation import continues, with_calls_expanded, with_products
from ccq_tui.engine.core.errors import InputError, is_readable, located
from ccq_tui.engine.core.text import numbered_players, plural, quoted, visible
from ccq_tui.engine.many.game import ManyTable
from ccq_tui.engine.table.formulas.parametric import read_value
from ccq_tui.engine.table.formulas.ranges import RANGE, range_statements
from ccq_tui.engine.table.formulas.rule import DEFINITION, PLAYERS, Rule, parse_rule
from ccq_tui.engine.table.formulas.syntax import NAME, parse_formula, split_formulas, statements
from ccq_tui.engine.table.game import MatrixGame

MARK = "ccq-tui formulas, version 1: "
_LOSS = re.compile(r"(\w+_)?(loss|losses|costs?|disutility|regret)(_\w+|\w?)", re.I)
_HEADER = re.compile(r"\s*(title(?=\s*:)|players(?=[\s:=][^,;(#]+,))\s*[:=]?(.*)", re.I)
_HAS_RANGE = re.compile(r"\.\.|\b(in|from) ?[\[{]")


def rule_sheet(text: str, zero_sum: bool = False) -> Sheet:
    """A title and the players may come first. A name that is set to a number is a parameter."""
    headers, story, parts = _sections(text)
    with located("In the rule,"):
        parts = with_calls_expanded(with_products(parts))
    rule, values = list[str](), dict[str, str]()
    for statement in parts:
        found = None if RANGE.fullmatch(statement) else DEFINITION.fullmatch(statement)
        if not (found and is_readable(read_value, found[2])):
            rule.append(statement)
        elif values.setdefault(found[1], found[2]) != found[2]:
            raise InputError(f"In the rule, {found[1]} is given two values.")
    with located("In the rule,"):
        for name in values.keys() & {x[1] for x in map(DEFINITION.fullmatch, rule) if x}:
            raise InputError(f"{name} is defined twice")
        named = [name.strip() for name in headers.get("players", "").split(",")]
        if len(named) > 2 and len(set(named)) < len(named):  # Someone chooses twice.
            rule.insert(0, f"players: {headers.pop('players')}")
        players = _players("; ".join(rule), headers.get("players"))
        read = parse_rule("; ".join(rule))
        rule = _seated(rule, players) if len(read.ranges) == 2 else _paid_in_order(rule, players)
        read = parse_rule("; ".join(rule))
        used, payoffs = read.names, read.payoffs
        _refuse_losses(read)
        if lone := read.is_shared:
            _refuse_missed_comma(read)
        if zero_sum and lone:
            rule = [x for x in rule if payoffs[0].text not in (x, x.partition("=")[2].strip())]
            rule.append(f"{payoffs[0].text}, -({payoffs[0].text})")
    for name in values.keys() - used:
        hint = " Give each player's payoff, with a comma between." if lone else ""
        raise InputError(f"In the rule, {name} is given a value, but is no parameter of it.{hint}")
    told = players, headers.get("title", ""), "\n".join(story)
    return Sheet((), (("?",), ("?",)), *told, rule="; ".join(rule)).with_values(values)


def _players(text: str, given: str | None) -> tuple[str, ...]:
    """The players' names: those that are given, or in the rule's text. A crowd's have none."""
    rule = parse_rule(text)
    count = 0 if rule.headcount else len(rule.ranges)
    for found in filter(None, map(PLAYERS.fullmatch, statements(text))):
        if "," in found[1] and given is None:
            return tuple(dict.fromkeys(map(str.strip, found[1].split(","))))
    if given is None:
        usual = ("Row", "Column") if rule.kind == "table" else ()
        return usual or numbered_players(count)
    if len(names := tuple(map(str.strip, given.removesuffix(",").split(",")))) != count:
        raise InputError(f"{len(names)} players are named, for {plural(len(rule.ranges), 'range')}")
    return names


def _sections(text: str) -> tuple[dict[str, str], list[str], list[str]]:
    """The title and the players, the story, and the statements."""
    headers, story, code = dict[str, str](), [], list[str]()
    text = re.sub(r"(?i)(players ?: ?\d\d?),(?=\d{3}\b)", r"\1", text)  # as in players: 1,000
    for line in filter(str.strip, text.split("\n")):
        uncommented = line.partition(" #")[0].expandtabs()
        if header := _HEADER.fullmatch(line):
            key = header[1].lower()
            value, _, rest = (
                header[2].partition(";") if _HAS_RANGE.search(line) else (header[2], "", "")
            )
            if headers.setdefault(key, visible(value)) != visible(value):
                raise InputError(f"The rule has two lines that start with {key}. Keep one.")
            code += statements(rest)
        elif line.lstrip().startswith("#"):
            story.append(visible(line.lstrip("# ")))
        elif not (code or "title" in headers) and _is_title(line, text):
            headers["title"] = visible(line)
        elif code and continues(code[-1], uncommented):
            code[-1] += f" {uncommented}"
        else:
            code.append(uncommented)
    parts = []
    for statement in statements("\n".join(code)):
        several = split_formulas(statement)  # as in a = 90, c = 15
        parts += several if all(map(DEFINITION.fullmatch, several)) else [statement]
    return headers, story, parts


def _is_title(line: str, text: str) -> bool:
    """Whether a first line is a title, and not a payoff made of the rule's own names."""
    if re.search(r"=|\.\.|[{…∈]|\d to |\bin ?\[|^\s*players ?:", line, re.I):
        return False
    known = set(re.findall(rf"\b({NAME})(?=(?:, ?\w+)? *(?:=|∈|in\b))", text))
    with suppress(InputError):
        parts = (x for part in statements(line.partition(" #")[0]) for x in split_formulas(part))
        names = {name for part in parts for name in parse_formula(part).names}
        return not names & known or ("*" not in line and any(len(x) > 2 for x in names - known))
    return "*" not in line.strip("* ")


def _seated(parts: list[str], players: Sequence[str]) -> list[str]:
    """The rule, with the row player's choice and payoff first."""
    rule = parse_rule("; ".join(parts))
    choices = [side.name for side in rule.ranges]
    paid = _payoff_names(rule, choices, players)
    if len(paid) == 2 and (crosswise := crossed(paid, choices, initials=True)) is not None:
        paid = paid[::-1] if crosswise else paid
        swapped = backwards(paid, players)
        if backwards(choices, players) if swapped is None else swapped:
            others = [x for x in parts if not RANGE.fullmatch(x)]
            paid, parts = paid[::-1], range_statements(parts)[::-1] + others
    elif backwards(choices, players):
        raise InputError(
            f"the row player's range comes first, and that seems to be {choices[1]}. Put it first, "
            f"or name the payoffs u_{choices[0]} and u_{choices[1]}"
        )
    elif len(paid) == 2:
        if (swapped := backwards(paid, players)) is None:
            raise InputError(
                f"{paid[0]} and {paid[1]} are never used, and their names do not say whose payoffs "
                "they are. End with the two payoffs, the row player's first, and a comma between"
            )
        paid = paid[::-1] if swapped else paid
    return parts if paid == list(rule.payoff_names) else [*parts, ", ".join(paid)]


def _paid_in_order(parts: list[str], players: Sequence[str]) -> list[str]:
    """The rule, with payoffs such as `u_z`, `u1` or `u_Ann` put in the order of the ranges."""
    rule = parse_rule("; ".join(parts))
    if len(rule.payoff_names) < 2:
        _refuse_disorder(rule)
        return parts
    marks = [normalize("NFKC", name).casefold() for name in rule.payoff_names]
    numbers = [str(n + 1) for n in range(len(players))]
    firsts = [rule.ranges[rule.seats.index(seat)].name for seat in range(len(players))]
    for owners in (firsts, players, numbers):
        mine = (rf"(u|v|pi|π|payoff|profit)?{x}|.*_{x}" for x in map(re.escape, owners))
        found = [
            [x for x, y in zip(rule.payoff_names, marks) if re.fullmatch(p, y, re.I)] for p in mine
        ]
        if all(len(names) == 1 for names in found):
            if owners is numbers:
                _refuse_disorder(rule)
            return [*parts, ", ".join(names[0] for names in found)]
    raise InputError(
        f"{', '.join(rule.payoff_names)} are never used, and their names do not say whose payoffs "
        "they are. End with the payoffs, in the order of the ranges, with commas between"
    )


def _refuse_disorder(rule: Rule) -> None:
    """Payoffs go to the ranges in order, which cannot be meant if those are `q2, q1, q3`."""
    names = [side.name for side in rule.ranges]
    stems = {name.rstrip(digits) for name in names}
    numbered = len(stems) == 1 and not stems & set(names)
    usual = (
        sorted(names, key=lambda x: (len(x), x)) if numbered else [x for x in "xyz" if x in names]
    )
    if len(set(rule.seats)) == len(names) and usual != [x for x in names if x in usual]:
        raise InputError(
            f"payoffs go to the ranges in order, and those are {', '.join(names)}. Reorder the "
            f"ranges, or name each payoff after its choice, as in u_{names[0]}"
        )


def _payoff_names(rule: Rule, choices: list[str], players: Sequence[str]) -> list[str]:
    """The names that define the payoffs. One may use the other, as in `u2 = -u1`."""
    if len(rule.payoff_names) != 1:
        return list(rule.payoff_names)
    (last,) = rule.payoff_names
    for name, _ in rule.definitions:
        swapped = backwards(pair := [name, last], players, loosely=False)
        named = swapped is not None or crossed(pair, choices) is not None
        if named and not (swapped and len(last) == 1):  # In `u = x*v`, v is no payoff.
            return pair
    second = rf".*(\D2|_{choices[1]})|u_?(b|{choices[1]})"
    if owner(last, players) == 1 or re.fullmatch(second, normalize("NFKC", last), re.I):
        raise InputError(f"{last} is the column player's payoff. Give the row player's too")
    return [last]


def _refuse_losses(rule: Rule) -> None:
    """Each player seeks the largest payoff, so a loss needs its minus sign."""
    names = list(rule.payoff_names) or [payoff.text for payoff in rule.payoffs]
    for name in filter(_LOSS.fullmatch, names):
        signed = ", ".join(f"-{x}" if _LOSS.fullmatch(x) else x for x in names)
        raise InputError(
            f"{name} would be made as large as possible. To make it small, end with the line "
            f"{signed}. If more of it is better, rename it"
        )


def _refuse_missed_comma(rule: Rule) -> None:
    """Two payoffs with nothing between them would be read as one product."""
    x, y = (side.name for side in rule.ranges)
    varying, column = {x, y}, {y}
    for name, formula in rule.definitions:
        for group in (group for group in (varying, column) if group & set(formula.names)):
            group.add(name)
    whole = rule.payoffs[0].text
    for text in (whole, whole[1:-1]) if whole[0] + whole[-1] == "()" else (whole,):
        for gap in re.finditer(r" (?![-+−] |=)|(?<=\))(?=[\w(])|(?<=[^\W\d])(?=\()", text):
            left, right = text[: gap.start()], text[gap.end() :]
            try:
                ours, theirs = (set(parse_formula(half).names) for half in (left, right))
            except InputError:
                continue
            if right[0] in "-+−":  # A sum, unless each half could stand alone.
                doubtful = all(re.search(r"[\w)] ?[-+*/(]", half) for half in (left, right))
            elif not gap[0]:
                twins = left.startswith(f"{x}(") and right.startswith(f"{y}(")
                doubtful = twins or ("*" in left and "*" in right and bool(theirs & column))
            else:
                factor = left == x and right[0] == "("  # as in x (a - x - y)
                doubtful = "*" in text or (bool(theirs & column) and not factor)
            if doubtful and ours & varying and theirs & varying:
                raise InputError(
                    f"a comma may be missing before {quoted(right)}. Put one between two payoffs, "
                    "or else write the product or sum as a*b or a - b"
                )


def rule_text(sheet: Sheet) -> str:
    """What `rule_sheet` reads."""
    lines = [f"title: {sheet.title}"] if sheet.title else []
    if sheet.players != _players(sheet.rule, None):
        names = ", ".join(name.replace(",", " ") for name in sheet.players)
        lines.append(f"players: {names}" + ("" if len(sheet.players) > 1 else ","))
    return "\n".join([*lines, *statements(sheet.rule), *sheet.settings]) + "\n"


def with_headcount(sheet: Sheet, size: int) -> Sheet:
    """A crowd's, for another number of players."""
    count = sheet.parsed_rule.headcount
    if count and count.names == [count.text]:
        return sheet.with_values({count.text: size})
    if not count or count.names:
        raise InputError("The number of players is a formula. Set its parameters instead.")
    parts = (f"players: {size}" if PLAYERS.fullmatch(x) else x for x in statements(sheet.rule))
    return replace(sheet, rule="; ".join(parts))


def hidden_formulas(sheet: Sheet) -> str:
    cells = (f"({', '.join(cell)})" for line in sheet.cells for cell in line)
    text = "; ".join([sheet.rule or "; ".join(cells), *sheet.settings])
    return MARK + quote(text, safe=" ;,=()*/+^{}")


def with_hidden_formulas[T: MatrixGame | ManyTable](game: T, hidden: str) -> T:
    """The formulas are used only if they still give the table's numbers."""
    with suppress(InputError, ValueError):
        parts = statements(text := unquote(hidden))
        if parts and parts[0].startswith("("):
            paid = [tuple(split_formulas(part)) for part in parts[: game.size]]
            width = game.shape[1]
            cells = tuple(tuple(paid[n : n + width]) for n in range(0, game.size, width))
            values = dict(part.split(" = ") for part in parts[game.size :])
            sheet = Sheet(cells, game.labels, game.players, game.title).with_values(values)
        else:
            sheet = replace(rule_sheet(text), players=game.players, title=game.title)
        if sheet.game() == game:
            return replace(game, sheet=sheet)
    return replace(game, skipped=(*game.skipped, "formulas that no longer give these numbers"))
