"""A game-theory playground. Names load on first use, so importing this costs nothing."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ccq_tui.engine.api import match as match
    from ccq_tui.engine.api import read_game as read_game
    from ccq_tui.engine.api import solve as solve
    from ccq_tui.engine.api import tournament as tournament
    from ccq_tui.engine.api import train as train
    from ccq_tui.engine.api import write_game as write_game
    from ccq_tui.engine.arena.api import evolve as evolve
    from ccq_tui.engine.arena.api import play as play
    from ccq_tui.engine.arena.api import repeat as repeat
    from ccq_tui.engine.centipede.bandit import train_bandits as train_bandits
    from ccq_tui.engine.centipede.game import Centipede as Centipede
    from ccq_tui.engine.centipede.induction import backward_induction as backward_induction
    from ccq_tui.engine.centipede.quantal import fit_lambda as fit_lambda
    from ccq_tui.engine.centipede.settings import Schedule as Schedule
    from ccq_tui.engine.challenges.course import challenges as challenges
    from ccq_tui.engine.challenges.practice import practice as practice
    from ccq_tui.engine.challenges.results import class_results as class_results
    from ccq_tui.engine.errors import InputError as InputError
    from ccq_tui.engine.markov.agent import Agent as Agent
    from ccq_tui.engine.markov.api import agent as agent
    from ccq_tui.engine.markov.api import env as env
    from ccq_tui.engine.markov.api import evaluate as evaluate
    from ccq_tui.engine.markov.api import odds as odds
    from ccq_tui.engine.markov.api import sweep as sweep
    from ccq_tui.engine.markov.game import MarkovGame as MarkovGame
    from ccq_tui.engine.markov.protocol import Seat as Seat
    from ccq_tui.engine.markov.protocol import Step as Step
    from ccq_tui.engine.markov.rules import Outcome as Outcome
    from ccq_tui.engine.markov.run import Run as Run
    from ccq_tui.engine.markov.saved import load_run as load_run
    from ccq_tui.engine.markov.saved import save_run as save_run
    from ccq_tui.engine.matrix.game import MatrixGame as MatrixGame
    from ccq_tui.engine.resolver import game as game
    from ccq_tui.engine.tree.game import Tree as Tree
else:
    _MODULES = {
        "api": "match read_game solve tournament train write_game",
        "arena.api": "evolve play repeat",
        "centipede.bandit": "train_bandits",
        "centipede.settings": "Schedule",
        "centipede.game": "Centipede",
        "centipede.induction": "backward_induction",
        "centipede.quantal": "fit_lambda",
        "challenges.course": "challenges",
        "challenges.practice": "practice",
        "challenges.results": "class_results",
        "errors": "InputError",
        "markov.api": "agent env evaluate odds sweep",
        "markov.agent": "Agent",
        "markov.game": "MarkovGame",
        "markov.protocol": "Seat Step",
        "markov.rules": "Outcome",
        "markov.run": "Run",
        "markov.saved": "load_run save_run",
        "matrix.game": "MatrixGame",
        "resolver": "game",
        "tree.game": "Tree",
    }
    _HOMES = {name: module for module, names in _MODULES.items() for name in names.split()}
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'ccq_tui' has no attribute {name!r}")
        return getattr(import_module(f"ccq_tui.engine.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
