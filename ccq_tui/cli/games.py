"""Finding a table or a tree from the command line, with the options that say how to read it."""

import re
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from typing import Any

from ccq_tui.cli import arguments, output
from ccq_tui.engine.catalogue.tables.reading import Reading
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.settings import Setting
from ccq_tui.engine.core.text import quoted
from ccq_tui.engine.core.user_code import is_reference
lazy from ccq_tui.engine.catalogue.layouts.grid import LoneMatrixError
lazy from ccq_tui.engine.catalogue.resolver import BUILT_IN, Kind, resolve
lazy from ccq_tui.engine.play.kinds.choosing import rules_for
lazy from ccq_tui.engine.table.formulas.parametric import UnknownNames


def add_reading(parser: ArgumentParser) -> None:
    about = "give a parameter its value, as in V=2; may be repeated"
    parser.add_argument("--set", metavar="NAME=VALUE", action="append", default=[], help=about)
    about = "read one matrix, of the row player's payoffs; the other gets"
    parser.add_argument("--zero-sum", action="store_true", help=f"{about} their negatives")
    parser.add_argument("--symmetric", action="store_true", help=f"{about} the same, swapped")


def add_discount(parser: ArgumentParser) -> None:
    setting = Setting(None, "", "A Markov game's discount.", unset="its own", name="discount")
    parser.add_argument("--discount", dest="game_discount", **arguments.details(setting))


def reading(options: Namespace) -> Reading:
    settings = (x for text in options.set for x in re.split(r"[,;]\s*(?=\w+ ?=)", text))
    parameters, discount = dict(map(named, settings)), vars(options).get("game_discount")
    return Reading(options.zero_sum, options.symmetric, parameters, discount=discount)


def named(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not (equals and name.strip()):
        raise InputError(f"{quoted(text)} needs a name and a value, as in V=2.")
    return name.strip(), value.strip()


def find_game(source: str, how: Reading, *kinds: Kind, ask: bool = False) -> Any:
    """With `ask`, a table that lacks some parameter's value comes back as its sheet."""
    try:
        return resolve(source, *kinds, reading=how)
    except UnknownNames as error:
        if ask:
            return error.sheet
        flags = " ".join(f"--set {name}=1" for name in error.sheet.unknown[:4])
        raise InputError(f"{error} If that is no slip, add values, as in {flags}.") from None
    except LoneMatrixError as error:
        # Where the table may just be damaged, the option would solve another game.
        if error.doubt:
            advice = "For one zero-sum matrix, see ccq-tui solve --help."
        else:
            advice = "Or add --zero-sum, if that player gets the negatives, or --symmetric."
        raise InputError(f"{error} {advice}") from None


def any_game(options: Namespace) -> Any:
    return find_game(options.game, reading(options), *BUILT_IN)


def get_ready(game: Any, agents: Sequence[str], always: bool = False) -> None:
    """Refuse a bad name at once, and then compile the learners if anyone needs them."""
    roster = rules_for(game).roster
    named = [roster.entrant(x) for x in agents if not is_reference(x)]
    if always or not all(entrant.ready for entrant in named):
        output.compile_kernels()
