"""What each screen can be asked to show. Games and agents are built-in names, or objects."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar

if TYPE_CHECKING:
    from ccq_tui.engine.agents.agent import Agent
    from ccq_tui.engine.centipede.game import Centipede
    from ccq_tui.engine.learning.markov.learners import Learner
    from ccq_tui.engine.learning.markov.run import Run
    from ccq_tui.engine.markov.game import MarkovGame
    from ccq_tui.engine.play.roster import Entrant
    from ccq_tui.engine.table.formulas.sheet import Sheet
    from ccq_tui.engine.table.game import MatrixGame
    from ccq_tui.engine.teaching.course import Course
    from ccq_tui.engine.tree.game import Tree


@dataclass(frozen=True)
class CentipedeRequest:
    """`values` are those of the screen's form."""

    PAGE: ClassVar = "centipede"
    values: Mapping[str, str] = field(default_factory=dict)
    game: "Centipede | None" = None


@dataclass(frozen=True)
class TableRequest:
    PAGE: ClassVar = "equilibria"
    game: "MatrixGame | Sheet | str"


@dataclass(frozen=True)
class ArenaRequest:
    """`play` has values for the form that says who plays."""

    PAGE: ClassVar = "arena"
    game: "MatrixGame | str"
    play: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class TreeRequest:
    """A preset's name, a tree, or what an outline's file holds."""

    PAGE: ClassVar = "trees"
    game: "str | Tree | bytes"


@dataclass(frozen=True)
class MatchRequest:
    """A name is one that the screen offers, such as `exact` or `person`."""

    PAGE: ClassVar = "soccer"
    game: "MarkovGame | str"
    a: "Agent | Entrant | str | None" = None
    b: "Agent | Entrant | str | None" = None


@dataclass(frozen=True)
class LadderRequest:
    """The first rung that is yet to be won."""

    PAGE: ClassVar = "soccer"


@dataclass(frozen=True)
class LabRequest:
    PAGE: ClassVar = "lab"
    game: "MarkovGame | Centipede | Tree | str"
    runs: "tuple[Run, ...]" = ()


@dataclass(frozen=True)
class TournamentRequest:
    PAGE: ClassVar = "tournament"
    game: "MarkovGame | str"


@dataclass(frozen=True)
class ChallengesRequest:
    PAGE: ClassVar = "challenges"
    course: "Course"


@dataclass(frozen=True)
class PracticeRequest:
    PAGE: ClassVar = "practice"
    code: str


Request = (
    CentipedeRequest
    | TableRequest
    | ArenaRequest
    | TreeRequest
    | MatchRequest
    | LadderRequest
    | LabRequest
    | TournamentRequest
    | ChallengesRequest
    | PracticeRequest
)


@dataclass(frozen=True)
class Own:
    """What the user named on the command line, which every screen then offers."""

    game: "MarkovGame | None" = None
    agents: "tuple[Entrant, ...]" = ()
    learners: "tuple[Learner, ...]" = ()
