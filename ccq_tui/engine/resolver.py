"""The one way from a GAME, however it is given, to an object. Past it, nothing looks at a name."""

import os
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from ccq_tui.engine import user_code
from ccq_tui.engine.errors import InputError
from ccq_tui.engine.files import is_file
from ccq_tui.engine.markov.games import GAMES
from ccq_tui.engine.text import quoted

if TYPE_CHECKING:
    from ccq_tui.engine.centipede.game import Centipede
    from ccq_tui.engine.markov.game import MarkovGame
    from ccq_tui.engine.matrix.game import MatrixGame

Game: TypeAlias = "MarkovGame | MatrixGame | Centipede"
Kind = Literal["Markov game", "table", "centipede"]
_KINDS: tuple[Kind, ...] = "Markov game", "centipede", "table"


def game(source: object, *, zero_sum: bool = False) -> Game:
    """A game from a built-in name, a file, a typed table, `my.py:name` or an object."""
    found: Game = resolve(source, *_KINDS, zero_sum=zero_sum)
    return found


def markov_game(source: object) -> "MarkovGame":
    found: MarkovGame = resolve(source, "Markov game")
    return found


def table(source: object, zero_sum: bool = False) -> "MatrixGame":
    found: MatrixGame = resolve(source, "table", zero_sum=zero_sum)
    return found


def centipede(source: object) -> "Centipede":
    found: Centipede = resolve(source, "centipede")
    return found


def resolve(source: object, *kinds: Kind, zero_sum: bool = False) -> Any:
    """A game of one of these kinds. Where two kinds share a name, the first has it."""
    found = source
    if isinstance(source, str) and user_code.is_reference(source):
        found = user_code.made(source)
    elif isinstance(source, str | os.PathLike):
        found = _from_text(source, kinds, zero_sum)
    if "table" in kinds and not hasattr(found, "KIND"):
        from ccq_tui.engine.matrix.objects import table_of

        found = table_of(found, zero_sum)
    kind = getattr(found, "KIND", None) if not isinstance(found, type) else None
    if kind not in kinds:
        given = quoted(str(source)) if isinstance(source, str | os.PathLike) else "This"
        what = f"a {kind}" if kind else f"of type {type(found).__name__}"
        raise InputError(f"{given} is {what}, where a {' or a '.join(kinds)} is needed.")
    return found


def _from_text(source: str | os.PathLike[str], kinds: tuple[Kind, ...], zero_sum: bool) -> Game:
    text = os.fspath(source)
    is_name = isinstance(source, str) and re.fullmatch(r"[\w-]+", text)
    for kind in dict.fromkeys((*kinds, *_KINDS)) if is_name else ():
        if make := _built_in(kind).get(text.lower()):
            found: Game = make()
            return found
    from ccq_tui.engine.matrix.formats import parse_game, read_game, read_stream

    if source == "-":
        return parse_game(read_stream(sys.stdin.buffer), zero_sum)
    for path in (text, text.removeprefix(" ")):  # The command line puts a space before a minus.
        if is_file(path):
            return read_game(Path(path), zero_sum)
    if not isinstance(source, str) or re.fullmatch(r"[^,;\n]*\.[a-z]+", text, re.I):
        raise InputError(f"There is no file {text}.")
    if (
        "table" in kinds
        and re.search(r"\d", text)
        and re.search(r"[,;\n\[&]|^NFG |^[^a-df-z]*$", text, re.I)
    ):
        return parse_game(text, zero_sum)
    names = ", ".join(dict.fromkeys(name for kind in kinds for name in _built_in(kind)))
    typed = "type a table, " if "table" in kinds else ""
    raise InputError(
        f"There is no game {quoted(text)}. Give my.py:name, {typed}or choose from {names}."
    )


def _built_in(kind: Kind) -> dict[str, Any]:
    """Each name, with a function that gives its game."""
    if kind == "Markov game":
        return {name: built_in.build for name, built_in in GAMES.items()}
    if kind == "table":
        from ccq_tui.engine.matrix.presets import PRESETS

        return {name: lambda preset=preset: preset.game for name, preset in PRESETS.items()}
    from ccq_tui.engine.centipede.game import Centipede
    from ccq_tui.engine.centipede.settings import PAYOFFS, TURNS

    families = {"centipede": PAYOFFS.default, **{name: name for name in PAYOFFS.choices}}
    return {name: lambda x=x: Centipede.of(TURNS.default, x) for name, x in families.items()}
