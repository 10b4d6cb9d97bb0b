"""Classic games, each with a two-line story."""

from ccq_tui.engine.catalogue.sheet import Sheet
from ccq_tui.engine.table.game import MatrixGame
lazy from ccq_tui.engine.catalogue.tables.rules import rule_sheet


def _sheet(title: str, rows: str, columns: str, table: str, story: str, **values: str) -> Sheet:
    """With no `columns`, they are named as the rows are."""
    pairs = ([cell.partition(",") for cell in line.split()] for line in table.split(";"))
    cells = tuple(tuple((a, b) for a, _, b in line) for line in pairs)
    labels = tuple(rows.split("|")), tuple((columns or rows).split("|"))
    return Sheet(cells, labels, ("Row", "Column"), title, story, tuple(values.items()))


def preset_sheet(name: str) -> Sheet:
    return TABLES[name] if name in TABLES else rule_sheet(RULES[name])


def preset_game(name: str) -> MatrixGame:
    return preset_sheet(name).table()


TABLES = {
    "traffic-light": _sheet(
        "Traffic light", "Go|Stop", "", "-10,-10 3,1; 1,3 -1,-1",
        "Two cars reach a crossing, and each would rather be the one to go.\n"
        "A light that both trust beats guessing. From Greenwald and Hall (2003).",
    ),
    "prisoners-dilemma": _sheet(
        "Prisoners' dilemma", "Stay silent|Confess", "", "3,3 0,5; 5,0 1,1",
        "Two suspects are questioned apart, and confessing always pays.\n"
        "Both confess, though both would be better off silent.",
    ),
    "paper-dilemma": _sheet(
        "Whybra's dilemma", "Help police|Refuse", "", "3,3 5,0; 0,5 1,1",
        "In Whybra (2022), to cooperate (C) means to help the police.\n"
        "Helping is dominant and good for both, so no dilemma is left.",
    ),
    "chicken": _sheet(
        "Chicken", "Swerve|Dare", "", "6,6 2,7; 7,2 0,0",
        "Two drivers race at each other, and whoever swerves alone loses face.\n"
        "A referee's private advice pays more in total than any Nash equilibrium.",
    ),
    "battle-of-the-sexes": _sheet(
        "Battle of the sexes", "Opera|Football", "", "3,2 0,0; 0,0 2,3",
        "A couple want an evening together, but at different places.\n"
        "Tossing one coin for both is fair; tossing one each is wasteful.",
    ),
    "stag-hunt": _sheet(
        "Stag hunt", "Stag|Hare", "", "4,4 0,3; 3,0 3,3",
        "A stag takes two hunters, while anyone can catch a hare.\n"
        "The better equilibrium needs trust, and the worse one is safe.",
    ),
    "matching-pennies": _sheet(
        "Matching pennies", "Heads|Tails", "", "1,-1 -1,1; -1,1 1,-1",
        "Row wins if the coins match, and Column wins if they differ.\n"
        "Any habit can be exploited, so both must toss.",
    ),
    "coordination": _sheet(
        "Which side of the road", "Left|Right", "", "1,1 0,0; 0,0 1,1",
        "Nobody minds which side they drive on, as long as it is the same.\n"
        "Theory alone cannot choose between the two conventions.",
    ),
    "hawk-dove": _sheet(
        "Hawk and dove", "Hawk|Dove", "", "(V-C)/2,(V-C)/2 V,0; 0,V V/2,V/2",
        "Two animals contest a prize worth V, and losing a fight costs C.\n"
        "The mixed equilibrium is the share of hawks that evolution settles on.",
        V="4", C="6",
    ),
    "inspection": _sheet(
        "Inspection", "Work|Shirk", "Inspect|Trust", "2,1 2,2; 0,-1 4,-4",
        "A worker may shirk, and the boss may pay to check.\n"
        "Raise the penalty: the boss checks less, and shirking stays the same.",
    ),
    "entry": _sheet(
        "Market entry", "Stay out|Enter", "Fight|Share", "0,2 0,2; -1,-1 1,1",
        "A monopolist threatens a price war that would hurt it too.\n"
        "The empty threat holds up a whole segment of equilibria.",
    ),
    "rock-paper-scissors": _sheet(
        "Rock, paper, scissors", "Rock|Paper|Scissors", "",
        "0,0 -1,1 1,-1; 1,-1 0,0 -1,1; -1,1 1,-1 0,0",
        "Each throw beats one and loses to another.\n"
        "In a zero-sum game, a referee cannot change what anyone earns.",
    ),
    "shapley": _sheet(
        "Shapley's game", "Rock|Paper|Scissors", "", "0,0 0,1 1,0; 1,0 0,0 0,1; 0,1 1,0 0,0",
        "Rock, paper, scissors, where a tie is as bad as a loss.\n"
        "A referee who never calls a tie lifts both from 1/3 to 1/2.",
    ),
    "mixed-dominance": _sheet(
        "Beaten by a mix", "Top|Middle|Bottom", "Left|Right", "3,1 0,0; 1,2 1,3; 0,2 3,1",
        "Middle looks safe, and neither Top nor Bottom beats it alone.\n"
        "A coin toss between them does, and then the game unravels.",
    ),
    "travellers-dilemma": _sheet(
        "Traveller's dilemma", "2|3|4|5", "",
        "2,2 4,0 4,0 4,0; 0,4 3,3 5,1 5,1; 0,4 1,5 4,4 6,2; 0,4 1,5 2,6 5,5",
        "Both are paid the lower claim, and the lower claimant takes 2 from the other.\n"
        "Undercutting drives both claims to the bottom.",
    ),
    "centipede-table": _sheet(
        "Two-turn centipede", "TT|TP|PT|PP", "",
        "1,0 1,0 1,0 1,0; 1,0 1,0 1,0 1,0; 0,1 0,1 2,0 2,0; 0,1 0,1 0,2 1,1",
        "A strategy says Take or Pass for each of a player's two turns.\n"
        "Every equilibrium ends at once; only TT against TT is subgame perfect.",
    ),
}  # fmt: skip

_AUCTION = "x in 0..10; y in 0..10; win = 1 if x > y else 1/2 if x = y else 0"
# In a rule, the lines that start with # are the story.
RULES = {
    "cournot": """
title: Cournot
# Two firms choose output. The price is a less the total, and a unit costs c.
# Each supplies a third of the market. Both would do better with a quarter.
x in 0..100; y in 0..100; x*(a - c - x - y); a = 100; c = 0""",
    "bertrand": """
title: Bertrand
# Two firms name prices, and the cheaper sells a less its price. A unit costs c.
# Undercutting drives both prices down to the cost, or a step above.
x in 0..20; y in 0..20; share = 1 if x < y else 1/2 if x = y else 0
share*(x - c)*max(a - x, 0); a = 20; c = 4""",
    "hotelling": """
title: Hotelling
# Two stalls pick spots on a beach of length L. Everyone buys from the nearer.
# They end up back to back in the middle, as parties do.
x in 0..L; y in 0..L; (x + y)/2 if x < y else L/2 if x = y else L - (x + y)/2; L = 20""",
    "first-price-auction": f"""
title: First-price auction
# The higher bid wins and is paid. The prize is worth v to Row and w to Column.
# Bidding your value earns nothing, so the keener bidder just outbids the other.
{_AUCTION}; win*(v - x), (1 - win)*(w - y); v = 8; w = 5""",
    "second-price-auction": f"""
title: Second-price auction
# The higher bid wins, and pays the lower. It is worth v to Row and w to Column.
# Your bid decides whether you win, and never the price. So bid your true value.
{_AUCTION}; win*(v - y), (1 - win)*(w - x); v = 8; w = 5""",
    "all-pay-auction": f"""
title: All-pay auction
# The higher bid wins a prize worth v, and both pay their bids, as lobbyists do.
# Any sure bid can be beaten, so both mix, and between them spend the prize.
{_AUCTION}; win*v - x; v = 9""",
    "travellers-dilemma-full": """
title: Traveller's dilemma, 2 to 100
# Both are paid the lower claim, and the lower claimant takes R from the other.
# Undercutting unravels all the way to 2, though people mostly claim near 100.
x in 2..100; y in 2..100; x + R if x < y else x if x = y else y - R; R = 2""",
    "divide-the-dollar": """
title: Divide the dollar
# Each demands a share of M. Both are paid if the demands fit, or else neither.
# Every exact split is an equilibrium, and so is each demanding everything.
x in 0..M; y in 0..M; x if x + y <= M else 0; M = 10""",
    "minimum-effort": """
title: Minimum effort
# A team earns what its laziest member puts in, and each unit of effort costs c.
# Any common effort is an equilibrium. The highest pays best, and risks most.
x in 1..7; y in 1..7; min(x, y) - c*x; c = 0.5""",
}
PRESETS = (*TABLES, *RULES)
