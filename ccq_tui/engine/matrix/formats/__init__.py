"""Reading games from text and files."""

import re
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from ccq_tui.engine.errors import InputError
from ccq_tui.engine.matrix.formats.nfg import parse_nfg
from ccq_tui.engine.matrix.formats.table import parse_table
from ccq_tui.engine.matrix.game import MatrixGame

MAX_BYTES = 1_000_000


def parse_game(text: str, zero_sum: bool = False) -> MatrixGame:
    """Read Gambit's .nfg or any kind of table. The text itself says which it is."""
    _require_small(len(text))
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    if re.match(r"\s*EFG\s+2\b", text):
        raise InputError("This is a game tree (.efg). Export its normal form as .nfg first.")
    game = parse_nfg(text) if re.match(r"\s*NFG\s+\d", text, re.I) else parse_table(text, zero_sum)
    for i, j in game.cells():
        if zero_sum and sum(game.cell(i, j)) != 0:
            raise InputError(
                f"Row {i + 1}, column {j + 1} does not add up to zero: leave out --zero-sum."
            )
    return game


def read_stream(stream: BinaryIO) -> str:
    from ftfy import guess_bytes

    data = stream.read(MAX_BYTES + 1)
    _require_small(len(data))
    with suppress(UnicodeDecodeError):
        if "\0" not in (text := guess_bytes(data)[0]):
            return text
    raise InputError("This is not a text file. Save the table as CSV.")


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as stream:
            return read_stream(stream)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error


def read_game(path: str | Path, zero_sum: bool = False) -> MatrixGame:
    """Read a .nfg, CSV, TSV or text file."""
    return parse_game(read_text(Path(path)), zero_sum)


def _require_small(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"The input is past the limit of {MAX_BYTES:,} bytes.")
