"""Greenwald and Hall's table of scores in the three grid games."""

from collections import Counter
from itertools import product

from ccq_tui.engine.agents.odds import odds
from ccq_tui.engine.agents.sampling import Odds
from ccq_tui.engine.agents.value_iteration import fixed_point
from ccq_tui.engine.api.training import train
from ccq_tui.engine.core.cancel import share_of_progress
from ccq_tui.engine.learning.markov.learners import Q_LEARNERS, Learner
from ccq_tui.engine.learning.markov.run import Run
from ccq_tui.engine.markov.stage_game import stage_game
from ccq_tui.engine.table.solution import Solution
from ccq_tui.reproduce.report import Finding

Scores = tuple[int, int] | None  # None for endless collisions
GAMES = ("gg1", "gg2", "gg3")
PUBLISHED: dict[str, tuple[Scores, Scores, Scores]] = {
    "q": ((100, 100), (49, 100), (100, 125)),
    "foe-q": ((0, 0), (67, 68), (120, 120)),
    "friend-q": (None, None, None),
    "uce-q": ((100, 100), (50, 100), (116, 116)),
    "ece-q": ((100, 100), (51, 100), (117, 117)),
    "rce-q": ((100, 100), (100, 49), (125, 100)),
    "lce-q": ((100, 100), (100, 51), None),
}


def run(seeds: int) -> Finding:
    method = (
        f"Default settings, {seeds} seeds. Scores are the learned policies' exact undiscounted "
        "means, the lower first. A claim holds if four seeds in five come within 3 points, in "
        "either seating."
    )
    header = "game", "learner", "seed", "score_a", "score_b", "endless"
    found = Finding("grid-games", "Grid games (Greenwald and Hall 2003)", method, [header])
    for (column, name), (learner, published) in product(enumerate(GAMES), PUBLISHED.items()):
        with share_of_progress(1 / len(GAMES) / len(PUBLISHED)):
            runs = list(train(name, learner, seeds=seeds))
        results = [odds(run, run) for run in runs]
        scores = list(map(_scores, results))
        agree = [_agrees(score, published[column]) for score in scores]
        counted = Counter(score and (min(score), max(score)) for score in scores).most_common()
        measured = "; ".join(f"{_text(score)} in {count} of {seeds}" for score, count in counted)
        subject, holds = f"{name.upper()}, {runs[0].name}", sum(agree) >= 0.8 * seeds
        found.claim(subject, _text(published[column]), measured, holds)
        if not holds:
            found.notes.append(_explain(subject, Q_LEARNERS[learner], runs, agree))
        found.rows += [[name, learner, n, *x.scores, x.endless] for n, x in enumerate(results)]
    return found


def _scores(result: Odds) -> Scores:
    if result.endless > 0.5 and max(result.scores) < 0:
        return None
    return round(result.scores[0]), round(result.scores[1])


def _agrees(ours: Scores, theirs: Scores) -> bool:
    if ours is None or theirs is None:
        return ours is theirs
    return all(abs(a - b) <= 3 for a, b in zip(sorted(ours), sorted(theirs)))


def _text(scores: Scores) -> str:
    return "{}, {}".format(*scores) if scores else "endless collisions"


def _explain(subject: str, learner: Learner, runs: list[Run], agree: list[bool]) -> str:
    game = runs[0].game

    def equilibria(wanted: bool) -> str:
        tables = [
            stage_game(game, run.q[game.home], "")
            for run, ok in zip(runs, agree)
            if ok == wanted and run.q is not None
        ]
        counts = {len({nash.payoffs for nash in Solution(table).nash}) for table in tables}
        return " or ".join(map(str, sorted(counts))) or "no"

    limit = fixed_point(game, learner.rule, learner.selection)
    verdict = f"gives {_text(_scores(odds(limit, limit)))}" if limit else "does not settle"
    return (
        f"**{subject}** depends on the seed, and Greenwald and Hall report one run. The start "
        f"state's learned table has {equilibria(True)} equilibrium in the seeds that agree, and "
        f"{equilibria(False)} in those that do not. With one, there is nothing to disagree about; "
        "with several, players who each pick their favourite can clash. Value iteration, which "
        f"has no noise to break the symmetry, {verdict}."
    )
