"""The arguments that several commands take. A setting's flag comes from its declaration."""

import errno
import os
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from ast import literal_eval
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from ccq_tui.engine.catalogue.presets.boards import GAMES
from ccq_tui.engine.core.errors import InputError, is_readable
from ccq_tui.engine.core.numbers import parse_number
from ccq_tui.engine.core.settings import Setting
from ccq_tui.engine.core.text import quoted
from ccq_tui.engine.learning.markov.learners import LEARNERS
from ccq_tui.engine.learning.markov.settings import Settings
lazy from ccq_tui.views.figure import require_figure

GAME_HELP = f"{', '.join(GAMES)}, one at another discount as in soccer@0.95, or my.py:name"
LEARNER_HELP = f"{', '.join(LEARNERS)}, or my.py:name"
ANY_GAME_HELP = "a built-in game, a file, a typed table or tree, or my.py:name"
AGENT_HELP = "random, equilibrium, best-response, or one of the game's own"
AGENTS_BY_GAME = (
    "A table also has tit-for-tat, grim, adaptive and others, or five chances: 1,1,0,1,0. A tree "
    "has trained and quantal, and the centipede bandit and learning. A table, a tree or a Markov "
    "game takes a learner's name, a saved run or my.py:name, and a tree a policy in a .json file. "
    "A crowd, or a table of three or more, has always:MOVE and mix:1/4,3/4, and takes my.py:name."
)
DEFAULTS_NOTE = "soccer-4x5 has its own defaults for --steps, --alpha-end and --epsilon-end."
_KEYWORDS = {"game", "learners", "seeds", "opponent", "measure", *vars(Settings())}
PARTNERS: dict[str, dict[str, Any]] = {
    "learner_b": {"metavar": "NAME", "help": "another learner for B's seat"},
    "opponent": {"metavar": "AGENT", "help": "train against this fixed agent"},
}
OWN: dict[str, Any] = {
    "metavar": "NAME=VALUE",
    "action": "append",
    "help": "a keyword of your learner's class, as in rate=0.1, or in a sweep rate=0.1,0.5",
}


def flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def add_settings(parser: Any, settings: Iterable[Setting]) -> None:
    """Add an option for each setting to a parser or group. Each defaults to None."""
    for setting in settings:
        parser.add_argument(flag(setting.name), **details(setting))


def details(setting: Setting, several: bool = False) -> dict[str, Any]:
    def parse(text: str) -> object:
        try:
            return setting.parse_all(text) if several else setting.parse(text)
        except InputError as error:
            raise ArgumentTypeError(str(error)) from None

    kind = "|".join(setting.choices) or ("TEXT" if setting.free else "N" if setting.whole else "X")
    return {
        "metavar": kind,
        "type": parse,
        "help": f"{setting.help} Default: {setting.text or setting.unset}.",
    }


def own(options: Namespace) -> dict[str, list[Any]]:
    """The values of each of a learner's own settings."""
    found: dict[str, list[Any]] = {}
    for text in options.own or ():
        name, _, values = map(str.strip, text.partition("="))
        if not (name.isidentifier() and values):
            raise InputError(f"--own {quoted(text)} needs a name and a value, as in rate=0.1.")
        if name in _KEYWORDS:
            raise InputError(f"--own cannot set {name}, which is one of the run's own settings.")
        # A comma within brackets is part of a value.
        words = re.split(r"[,\s]+(?![^(\[]*[)\]])", values.strip(", "))
        found.setdefault(name, []).extend(map(_literal, words))
    return found


def one_each(options: Namespace) -> dict[str, Any]:
    found = own(options)
    for name in (name for name, values in found.items() if len(values) > 1):
        raise InputError(f"Give {name} one value here, or use ccq-tui sweep for several.")
    return {name: value for name, (value,) in found.items()}


def _literal(word: str) -> object:
    """As Python reads it, or a fraction, or else the word itself."""
    with suppress(ValueError, SyntaxError, TypeError):
        return literal_eval(word.title() if word.lower() in ("true", "false", "none") else word)
    return float(parse_number(word)) if is_readable(parse_number, word) else word


def given(options: Namespace, settings: Iterable[Setting]) -> dict[str, Any]:
    values = {setting.name: getattr(options, setting.name) for setting in settings}
    return {name: value for name, value in values.items() if value is not None}


def value(options: Namespace, setting: Setting) -> Any:
    return given(options, [setting]).get(setting.name, setting.default)


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def add_force(parser: ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="replace files that exist")


def add_figure(parser: Any, name: str, about: str) -> None:
    parser.add_argument(
        flag(name), metavar="FILE", type=Path, help=f"{about}, as .svg, .png or .pdf"
    )


def require_files(options: Namespace, *names: str, figures: Iterable[str] = ()) -> None:
    """Those of these options that are given must name files that can be written."""
    for name in (name for name in (*names, *figures) if getattr(options, name)):
        if name not in names:
            require_figure(getattr(options, name).suffix)
        require_writable(getattr(options, name), options.force)


def refuse(options: Namespace, names: Iterable[str], subject: str = "") -> None:
    for name in names:
        if (given := getattr(options, name)) is not None and given is not False:
            raise InputError(f"{flag(name)} does not apply to {subject or options.game}.")


def require_writable(path: Path, force: bool) -> None:
    """Refuse a path that cannot be written, before the work is done and not after."""
    if os.path.isdir(path):
        raise InputError(f"{path} is a folder.")
    if not force and os.path.lexists(path):
        raise FileExistsError(errno.EEXIST, "File exists", str(path))
    if not (os.access(path.parent, os.W_OK) and path.parent.is_dir()):
        raise InputError(f"Cannot write {path}: its folder is missing or read-only.")
