"""What a host decides, and the limits of a room."""

from dataclasses import dataclass
from typing import Any

from ccq_tui.engine.catalogue.resolver import Game
from ccq_tui.engine.core.settings import Declared, Setting, declare
from ccq_tui.engine.play.kinds.choosing import rules_for, unused
from ccq_tui.engine.play.rules import AnyRules
from ccq_tui.engine.play.settings import ROUNDS

MAX_PLAYERS, MAX_NAME = 500, 24
USUAL_MOVES = 50
OF_THE_GAME = "group", "referee", "max_moves"  # the terms that only some kinds of game take


@dataclass(frozen=True)
class RoomTerms(Declared):
    rounds: int = declare(ROUNDS)
    matching: str = declare(Setting(
        "random", "Partners", "Who plays whom.",
        choices={"random": "New ones each round", "fixed": "Fixed"},
    ))  # fmt: skip
    rematch: int | None = declare(Setting(
        None, "Rematch after", "Fixed partners are dealt again after so many rounds.",
        (1, 1000), whole=True, unset="never", when=("matching", "fixed"),
    ))  # fmt: skip
    seconds: float = declare(Setting(
        30.0, "Seconds a move", "After that long, an agent stands in.", (0.1, 3600)
    ))  # fmt: skip
    pause: float = declare(Setting(
        5.0, "Pause", "The seconds between rounds.", (0, 3600)
    ))  # fmt: skip
    group: int | None = declare(Setting(
        None, "Size of a group", "The number of players in each copy of a crowd.",
        (2, MAX_PLAYERS), whole=True, unset="as the game says",
    ))  # fmt: skip
    referee: str | None = declare(Setting(
        None, "Referee", 'A selection such as egalitarian, or a distribution: "0 1/2; 1/2 0".',
        free=True, unset="none",
    ))  # fmt: skip
    max_moves: int | None = declare(Setting(
        None, "Moves a round", "A Markov game is cut off after so many.", (1, 1000), whole=True,
        unset=str(USUAL_MOVES),
    ))  # fmt: skip

    @property
    def together(self) -> int:
        """For how many rounds partners stay together."""
        return 1 if self.matching == "random" else self.rematch or int(ROUNDS.between[1])

    def rules(self, game: Game) -> AnyRules:
        options: dict[str, Any] = {name: getattr(self, name) for name in OF_THE_GAME}
        if not unused(game, ["max_moves"]):
            options["max_moves"] = self.max_moves or USUAL_MOVES
        return rules_for(game, **options)
