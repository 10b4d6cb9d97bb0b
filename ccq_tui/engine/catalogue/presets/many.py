"""Classic tables of three players, as rules. The lines that start with # are the story."""

from ccq_tui.engine.catalogue.sheet import SheetGame
lazy from ccq_tui.engine.catalogue.tables.rules import rule_sheet

PRESETS = {
    "three-firms": """
title: Three firms
# Each firm picks a quantity. The price is a, less all that the three make.
# Each makes about a quarter of a, and a cartel would make far less.
x in 0..6; y in 0..6; z in 0..6; p = a - x - y - z; x*p, y*p, z*p; a = 12""",
    "three-pennies": """
title: Three pennies
# The first would match the second, who would match the third. The third would
# differ from the first. Somebody always wants to change, so all three mix.
x in {0, 1}; y in {0, 1}; z in {0, 1}; 1*(x = y), 1*(y = z), 1*(z != x)""",
    "odd-one-out": """
title: Odd one out
# Each picks 0 or 1, and whoever is alone in their choice wins.
# If two always differ, the third cannot win, and may mix in any way at all.
x in {0, 1}; y in {0, 1}; z in {0, 1}; (x != y)*(x != z), (y != x)*(y != z), (z != x)*(z != y)""",
}


def preset_many(name: str) -> SheetGame:
    return rule_sheet(PRESETS[name]).game()
