"""Classic crowds, as rules. The lines that start with # are the story."""

from ccq_tui.engine.catalogue.sheet import SheetGame
lazy from ccq_tui.engine.catalogue.tables.rules import rule_sheet

PRESETS = {
    "public-goods": """
title: Public goods
# Give some of your 10 tokens and keep the rest. Each one given pays r to all.
# All gain if all give, but each does better by keeping their own.
players: n; x in 0..10; 10 - x + r*(x + sum(others)); n = 4; r = 0.4""",
    "volunteers-dilemma": """
title: Volunteer's dilemma
# 1 is to help, at a cost of c, and 0 is to wait. If anyone helps, all gain b.
# The more bystanders there are, the likelier it is that nobody helps.
players: n; x in {0, 1}; b*(x + sum(others) > 0) - c*x; n = 5; b = 2; c = 1""",
    "beauty-contest": """
title: Beauty contest
# Guess p times the average of all the guesses. You lose what you miss it by.
# Outguessing each other ends at the bottom, though people start near 35.
players: n; x in 0..100; -abs(x - p*(x + sum(others))/n); n = 10; p = 2/3""",
    "el-farol": """
title: El Farol bar
# 0 is home. 1 is the bar, which pays 1 if at most c of all go, or else -1.
# If everyone expects it to be empty, it is packed. From Arthur (1994).
players: n; x in {0, 1}; x*(1 if x + sum(others) <= c*n else -1); n = 10; c = 0.6""",
    "commons": """
title: The commons
# Choose how many cows to graze. Each is worth a, less b times the average herd.
# Your cows thin everyone's grass, so together you graze too many.
players: n; x in 0..12; x*(a - b*(x + sum(others))/n); n = 5; a = 12; b = 1""",
    "braess": """
title: Braess's roads
# 0 takes one bridge plus 45 minutes, and 1 both plus t. Traffic slows a bridge.
# All take both bridges, yet all would gain if the link between them shut.
players: n; x in {0, 1}; bridge = 40*(1 + (n - 1 + sum(others))/2)/n
-(2*bridge + t if x = 1 else bridge + 45); n = 20; t = 0""",
}


def preset_crowd(name: str) -> SheetGame:
    return rule_sheet(PRESETS[name]).game()
