"""Classic games, each with a two-line story."""

from ccq_tui.engine.catalogue.presets.rules import RULES
from ccq_tui.engine.table.formulas.sheet import Sheet
from ccq_tui.engine.table.game import MatrixGame
lazy from ccq_tui.engine.catalogue.tables.rules import rule_sheet


def _sheet(title: str, rows: str, columns: str, table: str, story: str, **values: str) -> Sheet:
    """With no `columns`, they are named as the rows are."""
    pairs = ([cell.partition(",") for cell in line.split()] for line in table.split(";"))
    cells = tuple(tuple((a, b) for a, _, b in line) for line in pairs)
    labels = tuple(rows.split("|")), tuple((columns or rows).split("|"))
    return Sheet(cells, labels, ("Row", "Column"), title, story, tuple(values.items()))


def preset_sheet(name: str) -> Sheet:
    if name in TABLES:
        return TABLES[name]
    return rule_sheet(RULES[name])


def preset_game(name: str) -> MatrixGame:
    return preset_sheet(name).game()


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
PRESETS = (*TABLES, *RULES)
