"""The guided tour: for each stop, what to show, and what to say."""

from ccq_tui.app.requests import CentipedeRequest, LabRequest, MatchRequest, Request, TableRequest

_CENTIPEDE = {"one": "person", "two": "perfect", "turns": "2", "payoffs": "linear", "rounds": "3"}
_PEOPLE = {"one": "person", "two": "students-1992", "rounds": "5"}

STOPS: tuple[tuple[Request | str, str], ...] = (
    (
        CentipedeRequest(_CENTIPEDE),
        "The pot grows while you both pass. Press p to pass or t to take, and see whether this "
        "opponent can be trusted.",
    ),
    (
        "centipede",
        "It always takes. Press w, then ← a few times, to see backward induction prove it right.",
    ),
    (
        CentipedeRequest(_PEOPLE),
        "Real students are more trusting. Play a few rounds against them: does passing pay now?",
    ),
    (
        TableRequest("traffic-light"),
        "Two cars at a crossing. Press a to step through the answers: each lights up in the "
        "table, with its working. y plays it.",
    ),
    (
        TableRequest("chicken"),
        "Here a referee (U) beats every Nash equilibrium (●) in total. Type over a payoff, or "
        "press ] and [, and watch them move.",
    ),
    (
        MatchRequest("soccer", "uce-q", "q"),
        "Two agents that taught themselves. Where no move is safe, the bars show A tossing a "
        "coin. Space pauses, and i looks inside.",
    ),
    (
        MatchRequest("soccer", "person", "exact"),
        "Now you are A, and B has the ball. Stand in its way to steal it, then carry it left. "
        "Afterwards, w shows your mistakes.",
    ),
    (
        LabRequest("soccer"),
        "Last, train your own: press t for a million steps, and watch the charts grow. F1 "
        "explains any screen.",
    ),
)
