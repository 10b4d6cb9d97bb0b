"""Results as tables: a DataFrame on request, and HTML in a notebook."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from html import escape
from itertools import islice
from typing import Any

from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import exact_text
from ccq_tui.engine.core.text import visible

Record = Mapping[str, object]
# `X | MaybeNone` is None only in rare cases, so a type checker lets it pass for an X.
type MaybeNone = Any
_SHOWN, _WIDEST = 60, 500  # rows and columns


class Tabular:
    def records(self) -> Iterable[Record]:
        """The rows of the table, each with the same keys."""
        raise NotImplementedError

    def to_frame(self) -> Any:
        """The result as a pandas DataFrame."""
        try:
            import pandas
        except ImportError:
            message = "to_frame needs pandas: pip install pandas. See also records()."
            raise InputError(message) from None
        return pandas.DataFrame(list(self.records()))

    def _repr_html_(self) -> str:
        rows = list(islice(self.records(), _SHOWN + 1))
        lines = [_line("th", rows[0] if rows else ())]
        lines += [_line("td", x.values()) for x in rows[:_SHOWN]]
        more = f"<p>The first {_SHOWN} rows. to_frame() has them all.</p>" if rows[_SHOWN:] else ""
        if rows and len(rows[0]) > _WIDEST:
            more += f"<p>The first {_WIDEST} columns. to_frame() has them all.</p>"
        return f"<table>{''.join(lines)}</table>{more}"


class Captioned(Tabular):
    """A result whose repr, with any caveat, a notebook shows above its table."""

    def _repr_html_(self) -> str:
        return f"<p>{escape(repr(self))}</p>{super()._repr_html_()}"


class Records(list[Record], Tabular):
    def records(self) -> Iterable[Record]:
        return self


def plain(value: Any) -> Any:
    """Convert a value for JSON, with each fraction as a string."""
    if isinstance(value, Fraction):
        return exact_text(value)
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    return plain(vars(value)) if hasattr(value, "__dataclass_fields__") else value


def exact_json(**fields: object) -> dict[str, Any]:
    return {name: plain(value) for name, value in fields.items()}


def aligned(records: Sequence[Record]) -> str:
    """Records as a plain table. The first column is aligned left, and the others right."""
    rows = [list(records[0]), *([visible(_text(x, 3)) for x in row.values()] for row in records)]
    first, *widths = (max(map(len, column)) for column in zip(*rows))
    return "\n".join(
        "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows
    )


def _text(cell: object, digits: int) -> str:
    if isinstance(cell, float):
        return f"{float(f'{cell:.{digits}g}'):g}"
    if isinstance(cell, Fraction):
        return exact_text(cell)
    return "" if cell is None else str(cell)


def _line(tag: str, cells: Iterable[object]) -> str:
    texts = (escape(_text(x, 6)) for x in islice(cells, _WIDEST))
    return "<tr>" + "".join(f"<{tag}>{text}</{tag}>" for text in texts) + "</tr>"
