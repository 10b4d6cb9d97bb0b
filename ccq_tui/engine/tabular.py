"""Results as tables: a DataFrame on request, and HTML in a notebook."""

from collections.abc import Iterable, Mapping
from html import escape
from itertools import islice
from typing import Any

from ccq_tui.engine.errors import InputError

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


def _line(tag: str, cells: Iterable[object]) -> str:
    texts = (f"{x:.6g}" if isinstance(x, float) else "" if x is None else str(x) for x in cells)
    return "<tr>" + "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts) + "</tr>"
