"""A game-theory playground. Names load on first use, so importing this costs nothing."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ccq_tui.engine.agents.agent import Agent as Agent
    from ccq_tui.engine.agents.sampling import Odds as Odds
    from ccq_tui.engine.api.playing import agent as agent
    from ccq_tui.engine.api.playing import evaluate as evaluate
    from ccq_tui.engine.api.playing import evolve as evolve
    from ccq_tui.engine.api.markov import agent as agent
    from ccq_tui.engine.api.markov import evaluate as evaluate
    from ccq_tui.engine.api.markov import odds as odds
    from ccq_tui.engine.api.markov_solution import MarkovSolution as MarkovSolution
    from ccq_tui.engine.api.playing import match as match
    from ccq_tui.engine.api.playing import odds as odds
    from ccq_tui.engine.api.playing import play as play
    from ccq_tui.engine.api.playing import repeat as repeat
    from ccq_tui.engine.api.playing import tournament as tournament
    from ccq_tui.engine.api.repeated import evolve as evolve
    from ccq_tui.engine.api.repeated import play as play
    from ccq_tui.engine.api.repeated import repeat as repeat
    from ccq_tui.engine.api.solving import backward_induction as backward_induction
    from ccq_tui.engine.api.solving import fit_lambda as fit_lambda
    from ccq_tui.engine.api.solving import read_game as read_game
    from ccq_tui.engine.api.solving import solve as solve
    from ccq_tui.engine.api.solving import write_game as write_game
    from ccq_tui.engine.api.training import env as env
    from ccq_tui.engine.api.training import sweep as sweep
    from ccq_tui.engine.api.training import train as train
    from ccq_tui.engine.catalogue.resolver import game as game
    from ccq_tui.engine.centipede.game import Centipede as Centipede
    from ccq_tui.engine.centipede.settings import Schedule as Schedule
    from ccq_tui.engine.core.errors import InputError as InputError
    from ccq_tui.engine.learning.bandits.training import train_bandits as train_bandits
    from ccq_tui.engine.learning.markov.protocol import Seat as Seat
    from ccq_tui.engine.learning.markov.protocol import Step as Step
    from ccq_tui.engine.learning.markov.run import Run as Run
    from ccq_tui.engine.learning.markov.saved import load_run as load_run
    from ccq_tui.engine.learning.markov.saved import save_run as save_run
    from ccq_tui.engine.markov.game import MarkovGame as MarkovGame
    from ccq_tui.engine.markov.rules import Outcome as Outcome
    from ccq_tui.engine.play.account import Account as Account
    from ccq_tui.engine.play.match import Match as Match
    from ccq_tui.engine.play.population import Population as Population
    from ccq_tui.engine.play.roster import Evaluation as Evaluation
    from ccq_tui.engine.play.series import Series as Series
    from ccq_tui.engine.play.tournament import Tournament as Tournament
    from ccq_tui.engine.table.checker import Incentive as Incentive
    from ccq_tui.engine.table.correlated import Selection as Selection
    from ccq_tui.engine.table.dominance import Dominance as Dominance
    from ccq_tui.engine.table.folk import Grim as Grim
    from ccq_tui.engine.table.formulas.sweep import ParameterSweep as ParameterSweep
    from ccq_tui.engine.table.game import MatrixGame as MatrixGame
    from ccq_tui.engine.table.nash import Nash as Nash
    from ccq_tui.engine.table.security import Security as Security
    from ccq_tui.engine.table.solution import Solution as Solution
    from ccq_tui.engine.table.stability import Stability as Stability
    from ccq_tui.engine.teaching.course import challenges as challenges
    from ccq_tui.engine.teaching.practice import practice as practice
    from ccq_tui.engine.teaching.results import class_results as class_results
    from ccq_tui.engine.tree.equilibrium import Equilibrium as Equilibrium
    from ccq_tui.engine.tree.equilibrium import NashOutcome as NashOutcome
    from ccq_tui.engine.tree.game import Tree as Tree
    from ccq_tui.engine.tree.solution import TreeSolution as TreeSolution
else:
    _MODULES = {
        "api.playing": "agent evaluate evolve match odds play repeat tournament",
        "agents.sampling": "Odds",
        "play.account": "Account",
        "play.match": "Match",
        "play.population": "Population",
        "play.roster": "Evaluation",
        "play.series": "Series",
        "play.tournament": "Tournament",
        "api.solving": "read_game solve write_game",
        "api.playing": "match tournament",
        "api.solving": "backward_induction fit_lambda read_game solve write_game",
        "api.markov_solution": "MarkovSolution",
        "table.solution": "Solution",
        "table.nash": "Nash",
        "table.correlated": "Selection",
        "table.dominance": "Dominance",
        "table.security": "Security",
        "table.stability": "Stability",
        "table.checker": "Incentive",
        "table.folk": "Grim",
        "table.formulas.sweep": "ParameterSweep",
        "tree.solution": "TreeSolution",
        "tree.equilibrium": "Equilibrium NashOutcome",
        "api.training": "env sweep train",
        "learning.bandits.training": "train_bandits",
        "centipede.settings": "Schedule",
        "centipede.game": "Centipede",
        "teaching.course": "challenges",
        "teaching.practice": "practice",
        "teaching.results": "class_results",
        "core.errors": "InputError",
        "agents.agent": "Agent",
        "markov.game": "MarkovGame",
        "learning.markov.protocol": "Seat Step",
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
