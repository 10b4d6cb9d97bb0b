"""The one way from a GAME, however it is given, to an object. Past it, nothing looks at a name."""

import os
import re
import sys
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from ccq_tui.engine.catalogue.foreign import refuse_by_likeness, refuse_by_signature
from ccq_tui.engine.catalogue.presets.boards import GAMES
from ccq_tui.engine.catalogue.tables.reading import AS_IT_STANDS, Reading
from ccq_tui.engine.catalogue.trees.parse import (
    MAX_BYTES,
    is_efg,
    is_tree,
    parse_tree,
    resembles_outline,
)
from ccq_tui.engine.core import user_code
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.files import is_file, read_file
from ccq_tui.engine.core.text import quoted

if TYPE_CHECKING:
    from ccq_tui.engine.centipede.game import Centipede
    from ccq_tui.engine.markov.game import MarkovGame
    from ccq_tui.engine.table.game import MatrixGame
    from ccq_tui.engine.tree.game import Tree

Game: TypeAlias = "MarkovGame | MatrixGame | Centipede | Tree"
Kind = Literal["Markov game", "table", "centipede", "tree"]
_KINDS: tuple[Kind, ...] = "Markov game", "centipede", "table", "tree"


def game(
    source: object,
    *,
    zero_sum: bool = False,
    symmetric: bool = False,
    parameters: Mapping[str, object] | None = None,
) -> Game:
    """A game from a built-in name, a file, typed text, `my.py:name` or an object."""
    found: Game = resolve(source, *_KINDS, reading=Reading(zero_sum, symmetric, parameters or {}))
    return found


def markov_game(source: object) -> "MarkovGame":
    found: MarkovGame = resolve(source, "Markov game")
    return found


def table(source: object) -> "MatrixGame":
    found: MatrixGame = resolve(source, "table")
    return found


def centipede(source: object) -> "Centipede":
    found: Centipede = resolve(source, "centipede")
    return found


def tree(source: object) -> "Tree":
    found: Tree = resolve(source, "tree")
    return found


def written(text: str) -> Game:
    """From a built-in name or a typed game. It opens no file, so the text may be a stranger's."""
    for kind in _KINDS:
        if make := _built_in(kind).get(text.strip().lower()):
            found: Game = make()
            return found
    if not re.search(r"[,;\n]", text.strip()):
        raise InputError(f"There is no built-in game {quoted(text)}. Name one, or type one out.")
    return from_content(text)


def resolve(source: object, *kinds: Kind, reading: Reading = AS_IT_STANDS) -> Any:
    """A game of one of these kinds. Where two kinds share a name, the first has it."""
    found = source
    if isinstance(source, str) and user_code.is_reference(source):
        found = user_code.made(source)
    elif isinstance(source, str | os.PathLike):
        found = _from_text(source, kinds, reading)
    if isinstance(found, str):  # A user's file may hold a game as text.
        found = from_content(found, reading)
    if "table" in kinds and not hasattr(found, "KIND"):
        from ccq_tui.engine.catalogue.tables.objects import table_of

        found = table_of(found, reading)
    kind = getattr(found, "KIND", None) if not isinstance(found, type) else None
    if kind == "centipede" and kind not in kinds and "tree" in kinds:
        found, kind = getattr(found, "tree", None), "tree"
    if kind not in kinds:
        given = quoted(str(source)) if isinstance(source, str | os.PathLike) else "This"
        what = f"a {kind}" if kind else f"of type {type(found).__name__}"
        raise InputError(f"{given} is {what}, where a {' or a '.join(kinds)} is needed.")
    return _with_parameters(found, reading) if reading.parameters else found


def _with_parameters(found: Any, reading: Reading) -> Any:
    if found.KIND != "table":
        if reading.shared:
            return found
        raise InputError(f"Only a table has parameters, and this is a {found.KIND}.")
    from ccq_tui.engine.table.formulas.sheet import Sheet

    sheet = Sheet.of(found)
    sheet.require_parameters(() if reading.shared else reading.parameters)
    changed = sheet.with_values({x: v for x, v in reading.parameters.items() if x in sheet.names})
    return found if changed == sheet else replace(changed.game(), skipped=found.skipped)


def _from_text(source: str | os.PathLike[str], kinds: tuple[Kind, ...], reading: Reading) -> Game:
    text = os.fspath(source)
    is_name = isinstance(source, str) and re.fullmatch(r"[\w-]+", text)
    for kind in dict.fromkeys((*kinds, *_KINDS)) if is_name else ():
        if make := _built_in(kind).get(text.lower()):
            found: Game = make()
            return found
    as_tree = ".tree" if "table" not in kinds and "tree" in kinds else ""
    if source == "-":
        return from_content(sys.stdin.buffer.read(MAX_BYTES + 1), reading, as_tree)
    for path in (text, text.removeprefix(" ")):  # The command line puts a space before a minus.
        if is_file(path):
            return from_content(read_content(Path(path)), reading, as_tree or Path(path).suffix)
    if not isinstance(source, str) or re.fullmatch(r"[^,;\n]*\.[a-z]+", text, re.I):
        raise InputError(f"There is no file {text}.")
    if "\n" in text.strip() and (as_tree or is_tree(text) or resembles_outline(text)):
        return from_content(text, reading, as_tree)
    numbers = re.search(r"\d", text) and re.search(r"[,\[&]|^NFG |^[^a-df-z]*$", text, re.I)
    if "table" in kinds and (numbers or re.search(r"\S[;\n]|,\S+ \S+,", text.strip())):
        return from_content(text, reading)
    names = ", ".join(dict.fromkeys(name for kind in kinds for name in _built_in(kind)))
    typed = "type a table, " if "table" in kinds else ""
    raise InputError(
        f"There is no game {quoted(text)}. Give my.py:name, {typed}or choose from {names}."
    )


def read_content(path: Path) -> bytes:
    return read_file(path, MAX_BYTES)


def from_content(
    content: str | bytes, reading: Reading = AS_IT_STANDS, ending: str = ""
) -> "MatrixGame | Tree":
    """The content says whether it is a table or a tree, unless the file's ending does."""
    refuse_by_signature(content)
    if ending.lower() in (".tree", ".efg") or is_efg(content):
        return parse_tree(content)
    try:
        return _table_or_tree(content, reading)
    except InputError:
        refuse_by_likeness(content)
        raise


def _table_or_tree(content: str | bytes, reading: Reading) -> "MatrixGame | Tree":
    if not reading.means_table and is_tree(content):
        return parse_tree(content)
    from ccq_tui.engine.catalogue.tables.parse import parse_game
    from ccq_tui.engine.catalogue.tables.workbook import is_workbook

    try:
        return parse_game(content, reading)
    except InputError:
        zipped = isinstance(content, bytes) and is_workbook(content)
        if reading.means_table or zipped or not resembles_outline(content):
            raise
    return parse_tree(content)


def _built_in(kind: Kind) -> dict[str, Any]:
    """Each name, with a function that gives its game."""
    if kind == "Markov game":
        return {name: built_in.build for name, built_in in GAMES.items()}
    if kind == "tree":
        from ccq_tui.engine.catalogue.presets.trees import PRESETS as TREES

        found = {name: lambda preset=preset: preset.game for name, preset in TREES.items()}
        # Two names are a table's first.
        return found | {"entry-tree": found["entry"], "centipede-tree": lambda: tree("linear")}
    if kind == "table":
        from ccq_tui.engine.catalogue.presets.tables import PRESETS, preset_sheet

        return {name: lambda name=name: preset_sheet(name).game() for name in PRESETS}
    from ccq_tui.engine.centipede.game import Centipede
    from ccq_tui.engine.centipede.settings import PAYOFFS, TURNS

    families = {"centipede": PAYOFFS.default, **{name: name for name in PAYOFFS.choices}}
    return {name: lambda x=x: Centipede.of(TURNS.default, x) for name, x in families.items()}
