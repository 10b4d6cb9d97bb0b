"""Classic games in real numbers. The lines that start with # are the story."""

from ccq_tui.engine.catalogue.sheet import SheetGame
lazy from ccq_tui.engine.catalogue.tables.rules import rule_sheet

RULES = {
    "cournot-real": """title: Cournot duopoly
# Two firms pick output. The price is a less the total, and a unit costs c.
# Their best replies cross once, where each supplies a third of a - c.
x in [0, a]; y in [0, a]; x*(a - c - x - y); a = 120; c = 0""",
    "stackelberg-real": """title: Stackelberg duopoly
# One firm commits to its output, and the other then replies.
# The leader floods the market, and earns twice what the follower does.
x in [0, a]; y in [0, a] knowing x; x*(a - c - x - y); a = 120; c = 0""",
    "oligopoly": """title: Oligopoly
# Each of n firms chooses its output. The price is a less the total.
# Add firms, and the price falls towards the cost c.
players: n; x in [0, a]; x*(a - c - x - sum(others)); n = 5; a = 120; c = 0""",
    "rubinstein": """title: Rubinstein bargaining
# Offers alternate for ever. Each demands the most that the other takes rather than wait a turn.
# This is the stationary equilibrium. A payoff is the share of whoever proposes first.
x, y in [0, 1]; x*(1 - x >= d2*y), y*(1 - y >= d1*x); d1 = 0.9; d2 = 0.8""",
}


def preset_game(name: str) -> SheetGame:
    return rule_sheet(RULES[name]).game()
