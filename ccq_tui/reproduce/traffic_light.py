"""The correlated-Q paper's worked example."""

from fractions import Fraction

from ccq_tui.engine.api.solving import solve
from ccq_tui.engine.core.numbers import exact_text
from ccq_tui.reproduce.report import Finding
from ccq_tui.views.table.words import TableWords

FAIR_LIGHT = ((0, Fraction(1, 2)), (Fraction(1, 2), 0))


def run(seeds: int) -> Finding:
    method = (
        "Exact arithmetic, on Greenwald and Hall's table. Their text pays 5 for going alone, "
        "where the table pays 3."
    )
    header = "kind", "go_go", "go_stop", "stop_go", "stop_stop"
    found = Finding("traffic-light", "The traffic light (Dornala)", method, [header])
    solution = solve("traffic-light")
    words, chosen = TableWords(solution.game), solution.correlated
    vertices, deviations = solution.vertices or (), solution.deviations(FAIR_LIGHT)
    found.claim("Nash equilibria", "2", str(len(solution.nash)), len(solution.nash) == 2)
    measured = f"{len(deviations)} profitable deviations"
    found.claim("The fair light is a correlated equilibrium", "yes", measured, not deviations)
    measured, single = f"a polytope with {len(vertices)} vertices", len(vertices) == 1
    found.claim("The constraints alone give the fair light", "one solution", measured, single)
    found.notes = [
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
    for kind, joint in joints:
        found.rows.append([kind, *(exact_text(p) for line in joint for p in line)])
    return found
