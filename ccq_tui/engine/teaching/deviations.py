"""Why something is no equilibrium: who would switch, and for how much."""

from ccq_tui.engine.table.checker import incentives
from ccq_tui.engine.table.game import Matrix, MatrixGame
from ccq_tui.engine.teaching.goal import number


def cell_name(game: MatrixGame, cell: tuple[int, int]) -> str:
    return f"({game.names(0)[cell[0]]}, {game.names(1)[cell[1]]})"


def from_cell(
    game: MatrixGame, cell: tuple[int, int], players: tuple[int, ...] = (0, 1), strict: bool = False
) -> str:
    """Who would leave the cell, in words, or else empty. With `strict`, a tie counts too."""
    for player in players:
        paid = [line[cell[1 - player]] for line in game.own_view(player)]
        own, others = paid[cell[player]], [n for n in range(len(paid)) if n != cell[player]]
        best = max(others, key=paid.__getitem__, default=None)
        if best is not None and (paid[best] > own or (strict and paid[best] == own)):
            return (
                f"At {cell_name(game, cell)}, {game.player(player)} gets {number(own)}, and would "
                f"get {number(paid[best])}{' too' if paid[best] == own else ''} by switching to "
                f"{game.names(player)[best]}."
            )
    return ""


def from_advice(game: MatrixGame, joint: Matrix, player: int | None = None) -> str:
    """The most tempting way to disobey, for one player or either. Empty if there is none."""
    broken = [x for x in incentives(game, joint, broken=True) if player in (None, x.player)]
    if not (found := max(broken, key=lambda x: x.gain, default=None)):
        return ""
    line = [row[found.told] for row in joint] if found.player else joint[found.told]
    paid = game.against(found.player, tuple(chance / found.chance for chance in line))
    names = game.names(found.player)
    return (
        f"When told {names[found.told]}, {game.player(found.player)} averages "
        f"{number(paid[found.told])} by obeying, but {number(paid[found.instead])} by playing "
        f"{names[found.instead]}."
    )
