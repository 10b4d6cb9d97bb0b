"""Who can take a seat in a tree. An agent is a profile, of which it plays its seat's part."""

from ccq_tui.engine.learning.cfr.settings import Iterations
from ccq_tui.engine.tree.game import OutOfReach
from ccq_tui.engine.tree.sequences import Profile
from ccq_tui.engine.tree.solution import TreeSolution

# Title and description.
AGENTS = {
    "equilibrium": ("Equilibrium", "Plays the answer that is chosen in the list."),
    "trained": ("Trained", "Taught itself by CFR+."),
    "quantal": ("Quantal response", "Errs, but less when it matters."),
    "random": ("Random", "Every move is as likely."),
}


def make_agent(name: str, solution: TreeSolution, training: int, lambda_: float) -> Profile:
    tree = solution.game
    if name == "trained":
        from ccq_tui.engine.learning.cfr.training import train_cfr

        return train_cfr(tree, Iterations(steps=training)).profile
    if name == "quantal":
        from ccq_tui.engine.tree.quantal import quantal_profile

        return quantal_profile(tree, lambda_)
    if name == "random":
        return {}
    if (
        found := [solution.optimal]
        if solution.optimal
        else solution.subgame_perfect or solution.nash
    ):
        return found[0].profile
    raise OutOfReach(f"{next(iter(solution.notes.values()))} Choose another opponent.")
