"""Results as tables: a DataFrame on request, and HTML in a notebook."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from itertools import islice
from typing import Any

from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.text import visible

Record = Mapping[str, object]
_SHOWN = 60  # rows


class Tabular:
    def records(self) -> Iterable[Record]:
        """The rows of the table, each with the same keys."""
        raise NotImplementedError

    def to_frame(self) -> Any:
        """The result as a pandas DataFrame."""
        try:
            import pandas
        except ImportError:
            raise InputError(
                "to_frame needs pandas: pip install pandas. See also records()."
            ) from None
        return pandas.DataFrame(list(self.records()))

    def _repr_html_(self) -> str:
        rows = list(islice(self.records(), _SHOWN + 1))
        lines = [
            _line("th", rows[0] if rows else ()),
            *(_line("td", x.values()) for x in rows[:_SHOWN]),
        ]
        more = f"<p>The first {_SHOWN} rows. to_frame() has them all.</p>" if rows[_SHOWN:] else ""
        return f"<table>{''.join(lines)}</table>{more}"


class Records(list[Record], Tabular):
    def records(self) -> Iterable[Record]:
        return self


def aligned(records: Sequence[Record]) -> str:
    """As plain text, under a header. The first column is set left, and the others right."""
    rows = [list(records[0]), *([visible(_text(x, 3)) for x in row.values()] for row in records)]
    first, *widths = (max(map(len, column)) for column in zip(*rows))
    return "\n".join(
        "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows
    )


def _text(cell: object, digits: int) -> str:
    if isinstance(cell, float):
        return f"{float(f'{cell:.{digits}g}'):g}"
    return "" if cell is None else str(cell)


def _line(tag: str, cells: Iterable[object]) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(_text(x, 6))}</{tag}>" for x in cells) + "</tr>"
