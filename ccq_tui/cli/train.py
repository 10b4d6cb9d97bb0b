"""Train a learner on a Markov game, CFR+ on a tree, or the paper's bandits on the centipede."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from ccq_tui.cli import arguments
from ccq_tui.engine.centipede.settings import PAYOFFS, RUNS, TURNS, Schedule
from ccq_tui.engine.errors import InputError
from ccq_tui.engine.markov.settings import SEEDS, Settings
from ccq_tui.engine.settings import SEED

_MARKOV: dict[str, dict[str, Any]] = {
    "learner": {"metavar": "NAME", "help": f"cfr for a tree, or else {arguments.LEARNER_HELP}"},
    **arguments.PARTNERS,
    "out": {"metavar": "FILE", "type": Path, "help": "save the run, or one for each seed"},
    **{setting.name: arguments.details(setting) for setting in (SEEDS, *Settings.declared())},
}
_CENTIPEDE = {
    setting.name: arguments.details(setting)
    for setting in (TURNS, PAYOFFS, RUNS, SEED, *Schedule.declared())
}
_TREE = {name: _MARKOV[name] for name in ("learner", "steps", "until", "out")}


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = arguments.DEFAULTS_NOTE
    parser.add_argument("game", metavar="GAME", help=f"a tree, centipede, {arguments.GAME_HELP}")
    for name in sorted(_MARKOV.keys() & _CENTIPEDE.keys()):
        usual, other = _MARKOV[name]["help"], _CENTIPEDE[name]["help"]
        about = usual if usual == other else f"{usual} In the centipede: {other}"
        details: dict[str, Any] = {**_MARKOV[name], "help": about}
        parser.add_argument(arguments.flag(name), **details)
    parser.add_argument("--csv", metavar="FILE", type=Path, help="write the learning curves")
    arguments.add_force(parser)
    arguments.add_json(parser)
    for title, ours, theirs in (
        ("Markov games", _MARKOV, _CENTIPEDE),
        ("centipede", _CENTIPEDE, _MARKOV),
    ):
        group = parser.add_argument_group(title)
        for name in (name for name in ours if name not in theirs):
            group.add_argument(arguments.flag(name), **ours[name])


def run(options: Namespace) -> None:
    from ccq_tui.engine.centipede.game import Centipede
    from ccq_tui.engine.resolver import resolve

    game = resolve(options.game, "Markov game", "centipede", "tree")
    if isinstance(game, Centipede) and str(options.learner).lower().startswith("cfr"):
        game = Centipede.of(options.turns or game.turns, options.payoffs or game.family).tree
        options.turns = options.payoffs = None
    ours = {"Markov game": _MARKOV, "centipede": _CENTIPEDE, "tree": _TREE}[game.KIND]
    for name in (_MARKOV | _CENTIPEDE).keys() - ours.keys():
        if getattr(options, name) is not None:
            raise InputError(f"{arguments.flag(name)} does not apply to {options.game}.")
    if options.out and options.csv and options.out.resolve() == options.csv.resolve():
        raise InputError("--out and --csv name the same file.")
    if options.csv:
        arguments.require_writable(options.csv, options.force)
    if isinstance(game, Centipede):
        from ccq_tui.cli.train_bandits import train_and_report

        train_and_report(game, options)
    elif game.KIND == "tree":
        from ccq_tui.cli.train_tree import train_tree

        train_tree(game, options)
    else:
        from ccq_tui.cli.train_learner import teach_and_report

        teach_and_report(game, options)
