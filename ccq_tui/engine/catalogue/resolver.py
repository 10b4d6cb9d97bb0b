"""The one way from a GAME, however it is given, to an object. Past it, nothing looks at a name."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Literal, Unpack, cast, get_args, overload

from ccq_tui.engine.catalogue.presets import boards, continuous, crowds, many, tables, trees
from ccq_tui.engine.catalogue.presets.names import (
    CentipedeName,
    ContinuousName,
    CrowdName,
    ManyName,
    MarkovName,
    TableName,
    TreeName,
)
from ccq_tui.engine.catalogue.sheet import SheetGame
from ccq_tui.engine.catalogue.tables.reading import AS_IT_STANDS, Reading, ReadingOptions
from ccq_tui.engine.centipede.game import Centipede
from ccq_tui.engine.centipede.settings import PAYOFFS, TURNS
from ccq_tui.engine.continuous.game import ContinuousGame
from ccq_tui.engine.core import user_code
from ccq_tui.engine.core.errors import InputError, located, require_between
from ccq_tui.engine.core.files import is_file, read_file
from ccq_tui.engine.core.numbers import parse_number
from ccq_tui.engine.core.spelling import known_as, suggestion
from ccq_tui.engine.core.text import quoted
from ccq_tui.engine.crowd.game import Crowd
from ccq_tui.engine.many.game import ManyTable
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.table.formulas.parametric import TypedKind
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.engine.tree.game import Tree
lazy from ccq_tui.engine.catalogue.tables import parse, workbook
lazy from ccq_tui.engine.catalogue.tables.arrays import table_of
lazy from ccq_tui.engine.catalogue.trees.parse import (
    MAX_BYTES,
    is_efg,
    is_tree,
    parse_tree,
    resembles_outline,
    tree_text,
)

Game = MarkovGame | Centipede | SheetGame
Kind = Literal["Markov game", "centipede"] | TypedKind
TYPED: tuple[Kind, ...] = get_args(TypedKind)  # the kinds that text or a file can hold

_CENTIPEDES = {"centipede": PAYOFFS.default} | {name: name for name in PAYOFFS.choices}
# By kind and name, a function that gives the game. No two games have the same name.
BUILT_IN: dict[Kind, Mapping[str, Callable[[], Game]]] = {
    "Markov game": {name: preset.build for name, preset in boards.GAMES.items()},
    "centipede": {name: partial(Centipede.of, TURNS.default, x) for name, x in _CENTIPEDES.items()}
    | {"centipede-1992": partial(Centipede.of, 3, "doubling")},
    "table": {name: partial(tables.preset_game, name) for name in tables.PRESETS},
    "tree": {name: partial(getattr, preset, "game") for name, preset in trees.PRESETS.items()}
    | {"centipede-tree": lambda: tree("centipede")},
    "many-player table": {name: partial(many.preset_many, name) for name in many.PRESETS},
    "crowd": {name: partial(crowds.preset_crowd, name) for name in crowds.PRESETS},
    "continuous game": {name: partial(continuous.preset_game, name) for name in continuous.RULES},
}
_MAKERS = {name: make for named in BUILT_IN.values() for name, make in named.items()}
_SAVE = "Save the table as CSV, .xlsx or .ods."
_COPY = "Copy the table out of it, and paste that."
_SIGNATURES = {
    r"%PDF-": f"a PDF. {_COPY}",
    r"\W?PNG\r|GIF8|\ufffd.{1,6}(JFIF|Exif)": "a picture. Type the table out.",
    r"\ufffd+\x11": f"an old Office file, such as .xls. {_SAVE}",
    r"PK\x03\x04.*word/(_rels/)?document|\{\\rtf": f"a word processor's document. {_COPY}",
    r"PK\x03\x04.{26}(run\.json|\w+\.npy)": "a saved run or a NumPy archive, and not a game.",
    r"\s*(<\?xml[^>]*>\s*)?<(?i:!doctype html|html|body|table|div)\b": f"HTML. {_COPY}",
    r"\s*<(\?xml|(?!(b|i|u|em|ins|strong)>)(?P<tag>[\w:]+)[ >].*</(?P=tag)>\s*$)": f"XML. {_SAVE}",
}
_LIKENESSES = {
    r"^\[\[challenges?\]\]": "a set of challenges. Open it with ccq-tui challenges FILE.",
    r"^\[\[?[a-zA-Z][\w.-]*\]\]?\s*\n[\w-]+ *=": "a file of settings (TOML or INI), not a game.",
    r"^[^\W\d]\w* ?(>=|≥) ?\d+ *(;|$)": "a rule. Give each choice two ends, as in x in [0, 1000].",
    r'^\s*"(nbformat|cell_type)":': f"a Jupyter notebook. {_COPY}",
    r"^(def \w+\(|class \w+[(:]|(from [\w.]+ )?import \w(?![\s\S]*\[\s*[\[(]))": (
        "Python source. Name a game in it as my.py:name."
    ),
}


@overload
def game(source: TableName | MatrixGame, **options: Unpack[ReadingOptions]) -> MatrixGame: ...
@overload
def game(source: TreeName | Tree) -> Tree: ...
@overload
def game(source: CentipedeName | Centipede) -> Centipede: ...
@overload
def game(source: ManyName | ManyTable, **options: Unpack[ReadingOptions]) -> ManyTable: ...
@overload
def game(source: CrowdName | Crowd, **options: Unpack[ReadingOptions]) -> Crowd: ...
@overload
def game(
    source: ContinuousName | ContinuousGame, **options: Unpack[ReadingOptions]
) -> ContinuousGame: ...
@overload
def game(source: MarkovName | MarkovGame) -> MarkovGame: ...
@overload
def game(source: object, *, discount: float) -> MarkovGame: ...
@overload
def game(source: object, **options: Unpack[ReadingOptions]) -> Game: ...
def game(
    source: object,
    *,
    zero_sum: bool = False,
    symmetric: bool = False,
    parameters: Mapping[str, object] | None = None,
    discount: float | None = None,
) -> Game:
    """A game from a built-in name, a file, typed text, `my.py:name` or an object.

    A Markov game can be had at another `discount`. Its name then says so, as in soccer@0.95.
    """
    reading = Reading(zero_sum, symmetric, parameters or {}, discount=discount)
    return resolve(source, *BUILT_IN, reading=reading)


def markov_game(source: object) -> MarkovGame:
    return cast(MarkovGame, resolve(source, "Markov game"))


def table(source: object) -> MatrixGame:
    return cast(MatrixGame, resolve(source, "table"))


def centipede(source: object) -> Centipede:
    return cast(Centipede, resolve(source, "centipede"))


def tree(source: object) -> Tree:
    return cast(Tree, resolve(source, "tree"))


def written(text: str) -> Game:
    """From a built-in name or a typed game. It opens no file, so the text may be a stranger's."""
    if make := _MAKERS.get(text.strip().lower()):
        return make()
    if not re.search(r"[,;\n]", text.strip()):
        raise InputError(f"There is no built-in game {quoted(text)}. Name one, or type one out.")
    return from_content(text)


def resolve(source: object, *kinds: Kind, reading: Reading = AS_IT_STANDS) -> Game:
    """A game of one of these kinds. Where a tree will do, a centipede gives its tree."""
    found = source
    if isinstance(source, str) and user_code.is_reference(source):
        found = user_code.made(source)
    elif isinstance(source, str | os.PathLike):
        found = _from_text(source, kinds, reading)
    if isinstance(found, str):  # A user's file may hold a game as text.
        found = from_content(found, reading)
    if "table" in kinds and not isinstance(found, Game):
        found = table_of(found, reading)
    if isinstance(found, Centipede) and "centipede" not in kinds and "tree" in kinds:
        found = found.tree
    if isinstance(found, Game) and found.KIND in kinds:
        found = _discounted(found, reading.discount)
        return _with_parameters(found, reading) if reading.parameters else found
    given = quoted(str(source)) if isinstance(source, str | os.PathLike) else "This"
    what = f"a {found.KIND}" if isinstance(found, Game) else f"of type {type(found).__name__}"
    needed = " or a ".join(kinds)
    raise InputError(f"{given} is {what}, where a {needed} is needed.{other_form(source, kinds)}")


def other_form(source: object, kinds: Iterable[Kind]) -> str:
    """A sentence for an error, if the game is also built in as one of these kinds."""
    given = source.lower() if isinstance(source, str) else ""
    stem = re.sub("-(table|tree)$", "", given) if given in _MAKERS else ""
    for kind in kinds:
        for name in BUILT_IN[kind].keys() & {stem, f"{stem}-{kind}"}:
            return f" As a {kind}, it is called {name}."
    return ""


def _with_parameters(found: Game, reading: Reading) -> Game:
    if isinstance(found, MarkovGame | Centipede) or not (sheet := found.sheet):
        if reading.shared:
            return found
        name = quoted(str(next(iter(reading.parameters))))
        raise InputError(f"This game has no parameter {name}. It has none.")
    sheet.require_parameters(() if reading.shared else reading.parameters)
    if (changed := sheet.with_own_values(reading.parameters)) == sheet:
        return found
    made: Game = changed.game()
    if isinstance(made, MatrixGame | ManyTable) and isinstance(found, MatrixGame | ManyTable):
        return replace(made, skipped=found.skipped)
    return made


def _from_text(source: str | os.PathLike[str], kinds: tuple[Kind, ...], reading: Reading) -> Game:
    text = os.fspath(source)
    if isinstance(source, str) and (make := _MAKERS.get(text.lower())):
        return make()
    as_tree = ".tree" if "table" not in kinds and "tree" in kinds else ""
    if source == "-":
        return from_content(sys.stdin.buffer.read(MAX_BYTES + 1), reading, as_tree)
    for path in (text, text.removeprefix(" ")):  # The command line puts a space before a minus.
        if is_file(path):
            ending = Path(path).suffix
            ending = ending if ending.lower() == ".rule" else as_tree or ending
            return from_content(read_content(Path(path)), reading, ending)
    name, at, discount = text.partition("@")
    if isinstance(source, str) and (known := known_as(name, _MAKERS)):
        with located("After the @,"):
            number = float(parse_number(discount)) if at else None
        return _discounted(_MAKERS[known](), number)
    if not isinstance(source, str) or re.fullmatch(r"[^,;\n]*\.[a-z]+", text, re.I):
        raise InputError(f"There is no file {text}.")
    if parse.is_rule(text) and not is_tree(text):
        return from_content(text, reading)
    if "\n" in text.strip() and (as_tree or is_tree(text) or resembles_outline(text)):
        return from_content(text, reading, as_tree)
    numbers = re.search(r"\d", text) and re.search(r"[,\[&]|^NFG |^[^a-df-z]*$", text, re.I)
    if "table" in kinds and (numbers or re.search(r"\S[;\n]|,\S+ \S+,", text.strip())):
        return from_content(text, reading)
    names = ", ".join(name for kind in kinds for name in BUILT_IN[kind])
    typed = "type a table, " if "table" in kinds else ""
    missing = f"There is no game {quoted(text)}.{suggestion(name, _MAKERS)}"
    raise InputError(f"{missing} Give my.py:name, {typed}or choose from {names}.")


def _discounted(found: Game, discount: float | None) -> Game:
    if discount is None:
        return found
    if not isinstance(found, MarkovGame):
        raise InputError(f"Only a Markov game has a discount, and this is a {found.KIND}.")
    require_between("The discount", discount, 0, 1)
    return found.at_discount(float(discount))


def read_content(path: Path) -> bytes:
    return read_file(path, MAX_BYTES)


def from_content(
    content: str | bytes, reading: Reading = AS_IT_STANDS, ending: str = ""
) -> SheetGame:
    """The content says whether it is a table or a tree, unless the file's ending does."""
    _refuse_by_signature(content)
    if ending.lower() in (".tree", ".efg") or is_efg(content):
        return parse_tree(content, reading.parameters)
    try:
        return _table_or_tree(content, reading)
    except InputError:
        _refuse_by_likeness(content)
        raise


def _table_or_tree(content: str | bytes, reading: Reading) -> SheetGame:
    if not reading.means_table and is_tree(content):
        return parse_tree(content, reading.parameters)
    try:
        return parse.parse_game(content, reading)
    except InputError:
        zipped = isinstance(content, bytes) and workbook.is_workbook(content)
        if reading.means_table or zipped or not resembles_outline(content):
            raise
        if parse.is_rule(tree_text(content)):
            raise
    return parse_tree(content, reading.parameters)


def _refuse_by_signature(content: str | bytes) -> None:
    """Refuse a file whose first bytes show that it is no game, such as a PDF."""
    start = _start(content)
    if re.search(r"^\|.*\|\s*$", start, re.M) and start.lstrip().startswith("<"):
        return  # A Markdown table may be wrapped in HTML.
    for pattern, kind in _SIGNATURES.items():
        if re.match(pattern, start, re.S):
            raise InputError(f"This seems to be {kind}")


def _refuse_by_likeness(content: str | bytes) -> None:
    """Say what unreadable text looks like, such as settings, source code or prose."""
    start = _start(content)
    for pattern, kind in _LIKENESSES.items():
        if re.search(pattern, start, re.M):
            raise InputError(f"This seems to be {kind}") from None
    sentences = re.search(r"([^\W\d]+,? ){5}[^\W\d]+[.?!]", start)
    if sentences and not re.search(r"\d[ ,;|&\t]+\W?\d|[=\t]|\.\.|^ +\S|: *\W?\d", start, re.M):
        raise InputError(
            "This seems to be prose, with no payoffs in rows. A table looks like: 3,3 0,5; 5,0 1,1"
        ) from None


def _start(content: str | bytes) -> str:
    start = content[:5000]
    text = start if isinstance(start, str) else start.decode("utf-8", "replace")
    return text.removeprefix("\ufeff")
