"""The correlated-Q paper's worked example."""

from fractions import Fraction

from ccq_tui.engine.api.solving import solve
from ccq_tui.engine.core.numbers import exact_text
from ccq_tui.reproduce.finding import Claim, Finding, Report
from ccq_tui.views.table.words import TableWords

FAIR_LIGHT = ((0, Fraction(1, 2)), (Fraction(1, 2), 0))


def run(seeds: int, report: Report) -> Finding:
    solution = solve("traffic-light")
    words, vertices, chosen = (
        TableWords(solution.game),
        solution.vertices or (),
        solution.correlated,
    )
    claims = [
        Claim("Nash equilibria", "2", str(len(solution.nash)), len(solution.nash) == 2),
        Claim(
            "The fair light is a correlated equilibrium",
            "yes",
            f"{len(solution.deviations(FAIR_LIGHT))} profitable deviations",
            not solution.deviations(FAIR_LIGHT),
        ),
        Claim(
            "The constraints alone give the fair light",
            "one solution",
            f"a polytope with {len(vertices)} vertices",
            len(vertices) == 1,
        ),
    ]
    notes = [
        "Greenwald and Hall miss the mixed equilibrium, in which each plays "
        f"{words.mix(0, solution.nash[-1].row)}. It takes a selection rule to single out a light: "
        f"the egalitarian one gives {words.joint(chosen['egalitarian'].joint)}, and the "
        f"libertarian one {words.joint(chosen['libertarian'].joint)}."
    ]
    joints = [
        *(("nash", nash.joint) for nash in solution.nash),
        *((name, selection.joint) for name, selection in chosen.items()),
        *(("vertex", vertex) for vertex in vertices),
    ]
    rows = [["kind", "go_go", "go_stop", "stop_go", "stop_stop"]]
    rows += [[kind, *(exact_text(p) for line in joint for p in line)] for kind, joint in joints]
    report(1)
    method = (
        "Exact arithmetic, on Greenwald and Hall's table. Their text pays 5 for going alone, "
        "where the table pays 3."
    )
    return Finding("traffic-light", "The traffic light (Dornala)", method, claims, notes, rows)
