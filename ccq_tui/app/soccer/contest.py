"""A match on show, with all that is worked out about it."""

from ccq_tui.app.shared.lists import Option
from ccq_tui.app.soccer.playback import Playback
from ccq_tui.engine.learning.markov.shipped import game_solution
from ccq_tui.engine.markov.game import PLAYERS
from ccq_tui.engine.play.markov_match import Match
from ccq_tui.engine.play.markov_review import review
from ccq_tui.engine.play.prospects import Prospects


class Contest:
    """Make it in a job's thread."""

    def __init__(self, match: Match) -> None:
        self.playback, self.solution = Playback(match), game_solution(match.game)
        self._prospects = Prospects(match, self.solution) if match.goals and self.solution else None
        self._known: tuple[Match, list[tuple[float, float]]] = match, []
        self.noted: Option | None = None  # a line of the review, keyed by its move
        self._verdict: tuple[Match | None, str] = None, ""

    @property
    def chances(self) -> list[tuple[float, float]]:
        """Of winning: at the start, and after each move that has been shown."""
        if not self._prospects:
            return []
        (before, known), match = self._known, self.playback.match
        if match is not before:  # Moves may have been taken back.
            kept = sum(old is new for old, new in zip(before.moves, match.moves))
            self._known = match, (known := known[:kept])
        known += [self._prospects.after(match, n) for n in range(len(known), len(match.moves) + 1)]
        return known[: self.playback.finished + 1]

    @property
    def rules(self) -> list[str]:
        """For a person, before the first move."""
        match = self.playback.match
        if not match.goals or (seat := match.person) is None:
            return []
        return [
            f"You are {PLAYERS[seat]}: take the ball to the {('left', 'right')[seat]} end. The "
            f"first to {match.goals} goals wins.",
            "Arrows move and space stays. You both choose at once, and a coin says who moves "
            "first. Whoever runs into the other loses the ball, so stand in its way to steal. "
            + (
                f"With no goal in {match.clock} moves, the other side kicks off."
                if match.clock
                else "Kick-offs alternate."
            ),
        ]

    @property
    def verdict(self) -> str:
        """On a person's play."""
        match = self.playback.match
        if self._verdict[0] is not match and match.person is not None:
            self._verdict = match, str(review(match, match.person))
        return self._verdict[1]
