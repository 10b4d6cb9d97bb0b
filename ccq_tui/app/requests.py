"""What each screen can be asked to show. Games and agents are built-in names, or objects."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ccq_tui.app.loading import PLAY_PAGES

if TYPE_CHECKING:
    from ccq_tui.engine.catalogue.resolver import Game
    from ccq_tui.engine.catalogue.sheet import Sheet, SheetGame
    from ccq_tui.engine.centipede.game import Centipede
    from ccq_tui.engine.learning.markov.learners import Learner
    from ccq_tui.engine.learning.markov.run import Run
    from ccq_tui.engine.markov.game import MarkovGame
    from ccq_tui.engine.play.roster import Entrant
    from ccq_tui.engine.play.settings import Conditions
    from ccq_tui.engine.table.formulas.parametric import Parametric
    from ccq_tui.engine.table.game import MatrixGame
    from ccq_tui.engine.teaching.course import Course
    from ccq_tui.engine.tree.game import Tree
    from ccq_tui.network.client import Client
    from ccq_tui.network.server import Server


class Request:
    @property
    def PAGE(self) -> str:
        raise NotImplementedError


@dataclass(frozen=True)
class PlayRequest(Request):
    """A seat is a name that the screen offers, such as `person`, or else an agent itself.

    `values` are those of the screen's form, and `options` go to the game's rules as they are.
    Among `friends`, every seat is a person's.
    """

    game: Game
    seats: Sequence[object] = ()
    values: Mapping[str, str] = field(default_factory=dict)
    options: Mapping[str, object] = field(default_factory=dict)
    friends: bool = False

    @property
    def PAGE(self) -> str:
        return PLAY_PAGES[self.game.KIND]


@dataclass(frozen=True)
class LadderRequest(Request):
    """By default, the first rung that is yet to be won."""

    PAGE = "soccer"
    rung: int | None = None


@dataclass(frozen=True)
class ArenaRequest(Request):
    PAGE = "arena"
    game: MatrixGame | str
    conditions: Conditions | None = None


@dataclass(frozen=True)
class TournamentRequest(Request):
    """A table is repeated under these conditions."""

    PAGE = "tournament"
    game: Game | str
    conditions: Conditions | None = None


@dataclass(frozen=True)
class TableRequest(Request):
    PAGE = "equilibria"
    game: SheetGame | Sheet | str
    own: bool = False  # whether it is kept among the user's games, even if it is never edited


@dataclass(frozen=True)
class TreeRequest(Request):
    """A preset's name, a tree, the text of one that lacks values, or what a file holds."""

    PAGE = "trees"
    game: str | Tree | Parametric | bytes
    own: bool = False


@dataclass(frozen=True)
class LabRequest(Request):
    PAGE = "lab"
    game: MarkovGame | Centipede | Tree | str
    runs: tuple[Run, ...] = ()


@dataclass(frozen=True)
class ChallengesRequest(Request):
    PAGE = "challenges"
    course: Course


@dataclass(frozen=True)
class PracticeRequest(Request):
    PAGE = "practice"
    code: str


@dataclass(frozen=True)
class HostRequest(Request):
    """A game to open a room for, or a server that is ready to listen."""

    PAGE = "host"
    room: Game | Server


@dataclass(frozen=True)
class JoinRequest(Request):
    PAGE = "join"
    client: Client


@dataclass(frozen=True)
class Own:
    """What the user named on the command line, which every screen then offers."""

    game: Game | None = None
    agents: tuple[Entrant[Any], ...] = ()
    learners: tuple[Learner, ...] = ()
