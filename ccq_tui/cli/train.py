"""Train on a Markov game or a table, CFR+ on a tree, or bandits on the centipede."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from ccq_tui.cli import arguments, games
from ccq_tui.engine.centipede.settings import PAYOFFS, RUNS, TURNS, Schedule
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.settings import SEED
from ccq_tui.engine.learning.dynamics.settings import DYNAMICS, DynamicsSettings, rule_named
from ccq_tui.engine.learning.markov.learners import kinds_for
from ccq_tui.engine.learning.markov.settings import SEEDS, Settings
from ccq_tui.engine.play.settings import Conditions
lazy from ccq_tui.cli import train_bandits, training

_RULES = ", ".join(DYNAMICS)
_MARKOV: dict[str, dict[str, Any]] = {
    "learner": {
        "metavar": "NAME",
        "help": f"{arguments.LEARNER_HELP}; for a tree, cfr; for a table, also {_RULES}",
    },
    **arguments.PARTNERS,
    "out": {"metavar": "FILE", "type": Path, "help": "save the run, or one for each seed"},
    **{setting.name: arguments.details(setting) for setting in (SEEDS, *Settings.declared())},
}
_CENTIPEDE = {
    setting.name: arguments.details(setting)
    for setting in (TURNS, PAYOFFS, RUNS, SEED, *Schedule.declared())
}
_TREE = {name: _MARKOV[name] for name in ("learner", "steps", "until", "out")}
_REPEATED: dict[str, dict[str, Any]] = {
    "noise": arguments.details(Conditions.declared()[-1]),
    "one_shot": {"action": "store_true", "help": "a Markov learner plays it once, with no memory"},
}
_DYNAMICS: dict[str, dict[str, Any]] = {
    **{x.name: arguments.details(x) for x in DynamicsSettings.declared() if x.name not in _MARKOV},
    "figure": {"metavar": "FILE", "type": Path, "help": "draw the dynamics, as .svg, .png or .pdf"},
    "plane": {"metavar": "FILE", "type": Path, "help": "draw what their average play pays"},
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = arguments.DEFAULTS_NOTE
    about = f"a table, a tree, centipede, {arguments.GAME_HELP}"
    parser.add_argument("game", metavar="GAME", help=about)
    for name in sorted(_MARKOV.keys() & _CENTIPEDE.keys()):
        usual, other = _MARKOV[name]["help"], _CENTIPEDE[name]["help"]
        about = usual if usual == other else f"{usual} In the centipede: {other}"
        details: dict[str, Any] = {**_MARKOV[name], "help": about}
        parser.add_argument(arguments.flag(name), **details)
    parser.add_argument("--csv", metavar="FILE", type=Path, help="write the learning curves")
    games.add_reading(parser)
    arguments.add_force(parser)
    arguments.add_json(parser)
    for title, ours, theirs in (
        ("Markov games", _MARKOV, _CENTIPEDE),
        ("centipede", _CENTIPEDE, _MARKOV),
        ("tables", _REPEATED | _DYNAMICS, {}),
    ):
        group = parser.add_argument_group(title)
        for name in (name for name in ours if name not in theirs):
            group.add_argument(arguments.flag(name), **ours[name])


def run(options: Namespace) -> None:
    rule, kinds = rule_named(options.learner), kinds_for(options.learner)
    kinds = kinds if rule else ("centipede", *kinds)
    game = games.find_game(options.game, games.reading(options), *kinds)
    if game.KIND == "centipede" and str(options.learner).lower().startswith("cfr"):
        game = game.of(options.turns or game.turns, options.payoffs or game.family).tree
        options.turns = options.payoffs = None
    ours = {"centipede": _CENTIPEDE, "tree": _TREE, "table": _MARKOV | _REPEATED}
    names = {"learner", "steps", "seed", *_DYNAMICS} if rule else ours.get(game.KIND, _MARKOV)
    others = (_MARKOV | _CENTIPEDE | _REPEATED | _DYNAMICS).keys() - names
    subject = f"this learner in {options.game}" if game.KIND == "table" else ""
    arguments.refuse(options, others, subject)
    if options.out and options.csv and options.out.resolve() == options.csv.resolve():
        raise InputError("--out and --csv name the same file.")
    arguments.require_files(options, "csv", figures=("figure", "plane"))
    if game.KIND == "centipede":
        train_bandits.train_and_report(game, options)
        return
    if rule:
        training.dynamics(game, options)
    elif game.KIND == "tree":
        training.cfr(game, options)
    else:
        training.markov(game, options)
