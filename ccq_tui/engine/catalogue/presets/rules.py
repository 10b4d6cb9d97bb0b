"""Classic games that are given by a rule. Lines that start with # are the two-line story."""

_AUCTION = "x in 0..10; y in 0..10; win = 1 if x > y else 1/2 if x = y else 0"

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
