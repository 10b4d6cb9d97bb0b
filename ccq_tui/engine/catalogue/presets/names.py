"""The built-in games' names as types, so that a type checker knows which kind each name gives."""

from typing import Literal

MarkovName = Literal["soccer", "soccer-4x5", "gg1", "gg2", "gg3"]
CentipedeName = Literal["centipede", "linear", "doubling", "centipede-1992"]
CrowdName = Literal[
    "public-goods", "volunteers-dilemma", "beauty-contest", "el-farol", "commons", "braess"
]
ContinuousName = Literal["cournot-real", "stackelberg-real", "oligopoly", "rubinstein"]
ManyName = Literal["three-firms", "three-pennies", "odd-one-out"]
TreeName = Literal[
    "entry-tree", "ultimatum", "trust", "stackelberg", "alternating-offers", "chain-store",
    "pirates-gold", "seltens-horse", "beer-quiche", "job-market", "bayesian-entry", "kuhn-poker",
    "leduc-poker", "first-price-private", "second-price-private", "centipede-tree",
]  # fmt: skip
TableName = Literal[
    "traffic-light", "prisoners-dilemma", "paper-dilemma", "chicken", "battle-of-the-sexes",
    "stag-hunt", "matching-pennies", "coordination", "hawk-dove", "inspection", "entry",
    "rock-paper-scissors", "shapley", "mixed-dominance", "travellers-dilemma", "centipede-table",
    "cournot", "bertrand", "hotelling", "first-price-auction", "second-price-auction",
    "all-pay-auction", "travellers-dilemma-full", "divide-the-dollar", "minimum-effort",
]  # fmt: skip
