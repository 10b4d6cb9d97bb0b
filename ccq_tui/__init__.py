"""A game-theory playground. Names load on first use, so importing this costs nothing."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ccq_tui.engine.agents.agent import Agent as Agent
    from ccq_tui.engine.api.markov import agent as agent
    from ccq_tui.engine.api.markov import evaluate as evaluate
    from ccq_tui.engine.api.markov import odds as odds
    from ccq_tui.engine.api.playing import match as match
    from ccq_tui.engine.api.playing import tournament as tournament
    from ccq_tui.engine.api.repeated import evolve as evolve
    from ccq_tui.engine.api.repeated import play as play
    from ccq_tui.engine.api.repeated import repeat as repeat
    from ccq_tui.engine.api.solving import read_game as read_game
    from ccq_tui.engine.api.solving import solve as solve
    from ccq_tui.engine.api.solving import write_game as write_game
    from ccq_tui.engine.api.training import env as env
    from ccq_tui.engine.api.training import sweep as sweep
    from ccq_tui.engine.api.training import train as train
    from ccq_tui.engine.catalogue.resolver import game as game
    from ccq_tui.engine.centipede.game import Centipede as Centipede
    from ccq_tui.engine.centipede.induction import backward_induction as backward_induction
    from ccq_tui.engine.centipede.quantal import fit_lambda as fit_lambda
    from ccq_tui.engine.centipede.settings import Schedule as Schedule
    from ccq_tui.engine.core.errors import InputError as InputError
    from ccq_tui.engine.learning.bandits.training import BanditRun as BanditRun
    from ccq_tui.engine.learning.bandits.training import train_bandits as train_bandits
    from ccq_tui.engine.learning.cfr.training import TreeRun as TreeRun
    from ccq_tui.engine.learning.dynamics.run import DynamicsRun as DynamicsRun
    from ccq_tui.engine.learning.markov.protocol import LearnerProtocol as LearnerProtocol
    from ccq_tui.engine.learning.markov.protocol import Seat as Seat
    from ccq_tui.engine.learning.markov.protocol import Step as Step
    from ccq_tui.engine.learning.markov.run import Run as Run
    from ccq_tui.engine.learning.markov.saved import load_run as load_run
    from ccq_tui.engine.learning.markov.saved import save_run as save_run
    from ccq_tui.engine.learning.markov.sweep import Sweep as Sweep
    from ccq_tui.engine.learning.markov.verdict import Verdict as Verdict
    from ccq_tui.engine.markov.game import MarkovGame as MarkovGame
    from ccq_tui.engine.markov.rules import Outcome as Outcome
    from ccq_tui.engine.table.game import MatrixGame as MatrixGame
    from ccq_tui.engine.teaching.course import challenges as challenges
    from ccq_tui.engine.teaching.practice import practice as practice
    from ccq_tui.engine.teaching.results import class_results as class_results
    from ccq_tui.engine.tree.game import Tree as Tree
else:
    _MODULES = {
        "api.playing": "match tournament",
        "api.solving": "read_game solve write_game",
        "api.training": "env sweep train",
        "api.repeated": "evolve play repeat",
        "learning.bandits.training": "BanditRun train_bandits",
        "learning.cfr.training": "TreeRun",
        "learning.dynamics.run": "DynamicsRun",
        "learning.markov.sweep": "Sweep",
        "learning.markov.verdict": "Verdict",
        "centipede.settings": "Schedule",
        "centipede.game": "Centipede",
        "centipede.induction": "backward_induction",
        "centipede.quantal": "fit_lambda",
        "teaching.course": "challenges",
        "teaching.practice": "practice",
        "teaching.results": "class_results",
        "core.errors": "InputError",
        "api.markov": "agent evaluate odds",
        "agents.agent": "Agent",
        "markov.game": "MarkovGame",
        "learning.markov.protocol": "LearnerProtocol Seat Step",
        "markov.rules": "Outcome",
        "learning.markov.run": "Run",
        "learning.markov.saved": "load_run save_run",
        "table.game": "MatrixGame",
        "catalogue.resolver": "game",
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
