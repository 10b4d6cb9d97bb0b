"""Where real people's games ended, in the three-turn doubling game."""

from dataclasses import dataclass

from ccq_tui.engine.centipede.game import Centipede

THEIR_GAME = Centipede.of(3, "doubling")
_FIELD = "Palacios-Huerta and Volij, 'Field Centipedes', 2009"


@dataclass(frozen=True)
class Subjects:
    title: str
    source: str
    endings: tuple[int, ...]


POPULATIONS = {
    "students-1992": Subjects(
        "Students, 1992", f"McKelvey and Palfrey 1992, via {_FIELD}", (2, 18, 56, 108, 71, 22, 4)
    ),
    "students-2009": Subjects("Students, 2009", _FIELD, (3, 6, 14, 12, 4, 1, 0)),
    "chess-players": Subjects("Chess players", _FIELD, (145, 44, 17, 4, 1, 0, 0)),
}
