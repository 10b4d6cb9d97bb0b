"""A game's rule and story for a player to read, with values in place of its parameters."""

import ast
import re
from collections.abc import Mapping

from ccq_tui.engine.catalogue.sheet import Sheet
from ccq_tui.engine.core.numbers import typed_text
from ccq_tui.engine.table.formulas.syntax import OTHERS, Formula

_SUMMARIES = {"sum": "total", "mean": "average", "min": "lowest", "max": "highest"}
_WORDS = {
    "**": "^", "*": "×", "-": "−", "==": "=", "!=": "≠", "<=": "≤", ">=": "≥",
    " else": ", or else", "ABS": "the size of ", "MIN": "the least of ",
    "MAX": "the greatest of ", "FLOOR": "the floor of ", "IF": "if ",
}  # fmt: skip


def story_told(sheet: Sheet, story: str) -> str:
    """The story, and then the payoffs: "You earn 10 − your choice + 0.4 × the others' total."."""
    rule, values = sheet.parsed_rule, dict(sheet.parameters)
    # Only a lone letter is surely a parameter, and "a" only where it is no article.
    letter = r"(?<![\w'.])(?![aAI] (?!less|minus|plus|times)\w)\w(?![\w']|\.\w)"
    lines = [re.sub(letter, lambda x: values.get(x[0], x[0]), story)]
    earners = [f"{x} earns" for x in sheet.players]
    choices = [f"{x}'s choice" for x in sheet.players]
    if len(rule.payoffs) == 1:
        earners, choices = ["You earn"], ["your choice", "your partner's choice"]
    names = {name: f"the others' {_SUMMARIES[word]}" for word, name in OTHERS.items()}
    names |= {x: f"({text})" if "/" in text or "-" in text else text for x, text in values.items()}
    names |= dict(zip((x.name for x in rule.ranges), choices))
    lines += [f"{who} {_said(x, names)}." for who, x in zip(earners, rule.payoffs)]
    lines += [f"Here {name} is {_said(x, names)}." for name, x in rule.definitions]
    return "\n".join(lines)


def _said(formula: Formula, names: Mapping[str, str]) -> str:
    def word(token: re.Match[str]) -> str:
        atom = formula.atoms.get(token[0], _WORDS.get(token[0], token[0]))
        return names.get(atom, atom) if isinstance(atom, str) else typed_text(atom)

    said = re.sub(r"_\d+|[A-Z]+| else|[-*<>=!]+", word, ast.unparse(formula.tree))
    if re.search("[<>≤≥=≠]", said) and "if " not in said:
        return f"{said}, where a comparison counts 1 if true and 0 if not"
    return said
