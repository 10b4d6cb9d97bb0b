"""The games and agents that dialogs offer."""

from ccq_tui.app.shared.lists import Option
from ccq_tui.engine.markov.games import GAMES
from ccq_tui.engine.markov.roster import AGENTS
from ccq_tui.engine.text import visible
from ccq_tui.storage.library import saved_runs

_ABOUT = {
    "soccer": "Greenwald and Hall's pitch. Zero-sum.",
    "soccer-4x5": "Littman's larger pitch. Zero-sum.",
    "gg1": "Two goals and crossing paths: coordination.",
    "gg2": "One goal behind barriers: who gives way?",
    "gg3": "Chicken on a grid. The CE learners differ here.",
}
GAME_OPTIONS = [Option(name, title, _ABOUT.get(name, "")) for name, (title, _) in GAMES.items()]


def agent_options(game: str) -> list[Option]:
    return [Option(name, *about) for name, about in AGENTS.items()] + [
        Option(str(path), visible(path.stem), "Saved in the Lab.") for path in saved_runs(game)
    ]
