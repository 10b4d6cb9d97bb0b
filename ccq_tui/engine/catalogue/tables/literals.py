"""Matrices in brackets, as Python, NumPy, Nashpy and MATLAB write them. Nothing is run."""

import ast
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from ccq_tui.engine.catalogue.layouts.grid import DIVIDER, Grid, GridRow, Line, as_text, numbered
from ccq_tui.engine.catalogue.layouts.payoffs import is_pair, is_payoff
from ccq_tui.engine.catalogue.tables.spaced import words_of
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import PLAIN_SIGNS
from ccq_tui.engine.core.text import quoted

_PROMPT = re.compile(r"\s*(>>>|\.\.\.:?(?= )|(In |Out)\[\d+\]:)?\s*")
_NAME = re.compile(r"([^\[({=:\"'\t|]*?)\s*(?:=|:|<-)\s*")
_OPENING = re.compile(r"-?([\w.]*\(\s*)*([\[{]|\(\s*\()")
_SIDEWAYS = re.compile(r"\b(left|l)\b.*\b(right|r)\b", re.I)
_WRAPPERS = {"array", "asarray", "matrix", "Matrix", "tensor", "float64", "int64", "print"}


def parse_literals(lines: list[Line]) -> Grid | None:
    """None if the text is not made of such matrices."""
    found: dict[object, list[GridRow]] = {}  # Assigning to a name again replaces its rows.
    known: dict[str, Any] = {}
    for number, (place, text) in enumerate(_statements(lines)):
        named = _NAME.match(text)
        name, source = (named[1], text[named.end() :]) if named else ("", text)
        uses_known = any(word in known for word in re.findall(r"\w+", source))
        changed = re.match(r"(\w+)(\[.*\] *[-+*/]?=| *[-+*/@]=)", text)
        if changed and (target := changed[1]) in known:
            raise InputError(f"{place} changes {target}. Give the numbers that it ends up with.")
        if re.match(r"(import|from \S+ import) ", text) and not name:
            continue
        if re.match(r"[\w.]*Game\(", source) and uses_known:
            found, name = {}, ""  # Its arguments say which matrices make the game.
        elif not ((_OPENING.match(source) and _is_matrix(source)) or (name and uses_known)):
            if sum(is_payoff(word[0]) + is_pair(word[0]) for word in words_of(text)) > 1:
                return None
            found[number] = [GridRow(place, [as_text(text)])]
            continue
        if (value := _evaluate(place, source, known)) is None:
            return None
        known[name.split()[-1] if name.strip() else "_"] = value
        last = [row for rows in found.values() for row in rows][-1:]
        follows = not name and any(row.filled and not row.text.startswith("'") for row in last)
        caption = [GridRow(place, [as_text(name)])] if name else []
        found[name if name.isidentifier() else number] = caption + _rows(place, value, follows)
    return Grid([row for rows in found.values() for row in rows]) if known else None


def _statements(lines: list[Line]) -> Iterator[Line]:
    """Lines joined until their brackets close."""
    start, parts, depth = "", list[str](), 0
    for place, line in lines:
        text = line[_PROMPT.match(line).end() :].rstrip()  # type: ignore[union-attr]
        if depth or "[" in text:
            text = re.sub(r"\s*[#%] .*", "", text)
        start, depth = start if depth else place, depth + _depth(text)
        parts.append(text)
        if depth <= 0:
            whole, parts, depth = "\n".join(parts), [], 0
            for statement in re.split(r"(?<=[\])]) *[;,] *(?=\w+ *= *[\[n])", whole):
                yield start, statement.rstrip(";")
    if parts:
        yield start, "\n".join(parts)


def _depth(text: str) -> int:
    return sum(map(text.count, "[({")) - sum(map(text.count, "])}"))


def _is_matrix(source: str) -> bool:
    """Whether brackets hold a matrix, and not a row of pairs or a list of labels."""
    depth = 0
    for bracket in re.finditer(r"[\[\](){}]", source):
        depth += _depth(bracket[0])
        if depth == 0 and re.search(r"[\[(]\W*\d|^\s*[,;\t|]", source[bracket.end() :]):
            return False
    return bool(re.search(r"(?<![\w'\"])\d", source))


def _evaluate(place: str, source: str, known: dict[str, Any]) -> Any:
    source = source.translate(PLAIN_SIGNS)
    if re.fullmatch(r"\[[^\[\]()]*[;\n][^\[\]()]*\]'?", source):  # MATLAB
        lines = filter(str.strip, re.split(r"[;\n]", source.strip("[]'")))
        table = [re.split(r"\s*,\s*|\s+", line.strip(" \t,")) for line in lines]
        return _transposed(table) if source.endswith("'") else table
    source = re.sub(r"^(-?\w+)'$", r"\1.T", source)
    if "," not in source and "[" in source:  # as NumPy prints
        source = re.sub(r"(?<=[^\s\[(])\s+(?=[^\s\])])", ",", source)
    try:
        tree = ast.parse(f"({source})", mode="eval").body
        return _value(tree, f"({source})".encode().split(b"\n"), known)
    except InputError as error:
        raise InputError(f"{place}: {error}.") from None
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        if not re.search(r"\[\s*[\[(]", source):
            return None
        cause = error.msg if isinstance(error, SyntaxError) else "it is not a list of rows"
        raise InputError(f"{place} starts a matrix that cannot be read: {cause}.") from None


def _value(node: ast.expr, source: list[bytes], known: dict[str, Any]) -> Any:
    """Nested lists, tuples and dictionaries, with the source text of each number."""
    value = partial(_value, source=source, known=known)
    match node:
        case ast.List(items):
            return list(map(value, items))
        case ast.Tuple(items):
            return tuple(map(value, items))
        case ast.Dict(keys, values):
            return {value(k): value(v) for k, v in zip(keys, values) if k}
        case ast.Constant(str(text)):
            return text
        case ast.Name(name) if name in known:
            return known[name]
        case ast.Attribute(inner, "T") | ast.Call(ast.Attribute(inner, "transpose"), []):
            return _transposed(value(inner))
        case ast.UnaryOp(ast.USub(), inner) if not isinstance(operand := value(inner), str):
            return [[x[1:] if x[0] == "-" else f"-{x}" for x in line] for line in _matrix(operand)]
        case ast.Call(ast.Name(name) | ast.Attribute(_, name), [first, *others], keywords):
            named = {keyword.arg: keyword.value for keyword in keywords}
            if name in ("Fraction", "F"):
                return "/".join(map(str, map(value, [first, *others])))
            if name == "Game":
                return tuple(map(value, [first, *others])) if others else value(first)
            if name == "DataFrame" and {"index", "columns"} <= named.keys():
                lines = zip(value(named["index"]), _matrix(value(first)), strict=True)
                return {i: dict(zip(value(named["columns"]), x, strict=True)) for i, x in lines}
            if name in {*_WRAPPERS, "DataFrame"}:
                return value(first)
    line = source[node.lineno - 1]
    end = node.end_col_offset if node.end_lineno == node.lineno else None
    text = line[node.col_offset : end].decode()
    if "[" in text or any(word in known for word in re.findall(r"\w+", text)):
        raise InputError(f"{quoted(text)} is a calculation. Give the numbers that it makes")
    return text


def _matrix(value: Any) -> list[list[Any]]:
    lines = value if isinstance(value, list | tuple) else [value]
    if not all(isinstance(line, list | tuple) and len(line) == len(lines[0]) for line in lines):
        raise InputError("a matrix's rows must be lists of one length")
    return list(map(list, lines))


def _transposed(value: Any) -> list[list[Any]]:
    return list(map(list, zip(*_matrix(value))))


def _rows(place: str, value: Any, follows: bool, name: str = "row") -> list[GridRow]:
    if isinstance(value, dict):
        return _from_dictionary(place, value)
    if isinstance(value, str) or not value:
        raise InputError(f"{place} is not a list of rows.")
    levels = _levels(value)
    if levels == 1 or (levels == 2 and _are_pairs(value) and (follows or isinstance(value, list))):
        return [GridRow(place, list(map(cell_text, value)))]
    if levels > 2 and len(value) == 2 and not _is_table_of_pairs(place, value):
        first, second = (_rows(place, value[n], False, f"matrix {n + 1}, row") for n in (0, 1))
        return [*first, GridRow(place, [DIVIDER]), *second]
    lines = [line if isinstance(line, list | tuple) else [line] for line in value]
    rows = numbered(f"{place}, {name}", (map(cell_text, line) for line in lines))
    return [GridRow(place, [DIVIDER]), *rows] if follows else rows


def _is_table_of_pairs(place: str, value: Any) -> bool:
    """Whether two lists of lists are two rows of pairs, and not two matrices."""
    cells = [cell for line in value for cell in line]
    if isinstance(value[0], list) and any(isinstance(cell, tuple) for cell in cells):
        return True
    if isinstance(value, tuple) and isinstance(value[0], list):
        return False
    if sum(len(cell) == 2 for cell in cells if not isinstance(cell, str)) * 2 <= len(cells):
        return False
    raise InputError(
        f"{place} could be two rows of pairs, or two matrices. Write each pair as (3, 1) in rows "
        "of square brackets, or name the matrices, as in A = [[3, 0], [5, 1]]."
    )


def _from_dictionary(place: str, table: dict[Any, Any]) -> list[GridRow]:
    if all(isinstance(key, tuple) for key in table):
        outcomes = [[*map(as_text, key), cell_text(paid)] for key, paid in table.items()]
        return numbered(f"{place}, entry", outcomes)
    if all(isinstance(line, dict) for line in table.values()):
        columns = list(dict.fromkeys(key for line in table.values() for key in line))
        outer, inner = (_SIDEWAYS.search(" ".join(map(str, keys))) for keys in (table, columns))
        if outer and not inner:  # As pandas writes one, with the columns outermost.
            turned = {c: {key: line.get(c, "") for key, line in table.items()} for c in columns}
            return _from_dictionary(place, turned)
        header = ["Row \\ Column", *(as_text(str(name)) for name in columns)]
        body = (
            [as_text(str(k)), *(cell_text(x.get(c, "")) for c in columns)] for k, x in table.items()
        )
        return [GridRow(place, header), *numbered(f"{place}, row", body)]
    if len(table) != 2 or any(_levels(matrix) != 2 for matrix in table.values()):
        raise InputError(f"{place} is a dictionary of neither outcomes, rows nor two matrices.")
    rows = []
    for key, matrix in table.items():
        rows += [GridRow(place, [as_text(str(key))]), *_rows(place, matrix, False, f"{key}, row")]
    return rows


def _levels(value: Any) -> int:
    return 1 + max(map(_levels, value), default=0) if isinstance(value, list | tuple) else 0


def _are_pairs(line: Any) -> bool:
    return any(isinstance(cell, tuple) for cell in line) and len(line[0]) == 2


def cell_text(value: object) -> str:
    if isinstance(value, list | tuple | np.ndarray):
        return f"({', '.join(map(cell_text, value))})"
    return str(value).strip()
